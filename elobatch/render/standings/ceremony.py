"""The prizes in the order in which they are handed over."""

from typing import NamedTuple

from elobatch.engine.pipeline import Run
from elobatch.engine.prizes import what_to_supply
from elobatch.locales.words import Words
from elobatch.model.events.prizes import MAIN_LIST, Category, Currency
from elobatch.model.problems.messages import say


class PrizeLine(NamedTuple):
    """A prize with its winner, or with the reason why it has none."""

    category: Category
    row: int
    """In the table of prizes."""
    prize: str
    amount: float | None
    currency: Currency
    player: str = ""
    place: int | None = None
    points: float | None = None
    remark: str = ""


def ceremony(run: Run, event: int, words: Words) -> list[PrizeLine]:
    """Return the categories' prizes and then the main list's, each from the last to the first."""
    winners, cards, standings = run.prizes[event], run.cards_of(event).cards, run.standings_of(event)
    assert standings is not None
    lines = []
    for award in winners.awards:
        table = standings.main if award.is_to_a_team else standings.players
        row, first = table.by_competitor[award.competitor], award.prizes[0]
        remark = words("prize.shared" if award.cents else "prize.shared-trophy") if award.is_shared else ""
        figures = award.cents / 100 or None, winners.prizes[first].currency, row.name, row.place, row.points
        lines.append(
            PrizeLine(winners.prizes[first].category, first, winners.name_of(award), *figures, remark)
        )
    awarded = {row for award in winners.awards for row in award.prizes}
    undecided = {each.prize: say(what_to_supply(each, cards), words) for each in winners.undecided}
    for at, prize in enumerate(winners.prizes):
        if at not in awarded:
            remark = (
                words("prize.undecided", supply=undecided[at])
                if at in undecided
                else words("prize.unclaimed")
            )
            money = prize.cents / 100 or None, prize.currency
            lines.append(PrizeLine(prize.category, at, prize.name, *money, remark=remark))
    categories = list(dict.fromkeys([MAIN_LIST, *(each.category for each in winners.prizes)]))
    return sorted(
        lines, key=lambda each: (categories.index(each.category), each.row, each.place or 0), reverse=True
    )


def totals(run: Run, event: int, words: Words) -> str:
    """Return a line that says how the main prizes are shared, and how much of the fund is handed out."""
    winners = run.prizes[event]
    paid, fund = (sum(each.cents for each in part) / 100 for part in (winners.awards, winners.prizes))
    share = words(f"prize.share.{run.options.share or 'place'}")
    if not fund:
        return ""
    currency = next(each.currency for each in winners.prizes if each.cents)
    total = words("prize.total", paid=amount(paid, currency, words), fund=amount(fund, currency, words))
    return f"{total} {share}"


def amount(value: float | None, currency: Currency, words: Words) -> str:
    """Return a sum of money, with its currency, and its cents if it has any."""
    return "" if value is None else currency.around(words.number(value, 2 if value % 1 else 0))
