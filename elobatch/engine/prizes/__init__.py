"""Who wins which prize."""

from collections.abc import Mapping, Sequence

from elobatch.engine.options import Options
from elobatch.engine.prizes.conditions import Conditions, Contender
from elobatch.engine.prizes.money import hand_out_money
from elobatch.engine.prizes.trophies import hand_out_trophies
from elobatch.engine.standings import EventStandings
from elobatch.model.choices import Share
from elobatch.model.events.pairing_cards import PairingCard
from elobatch.model.events.prizes import MAIN_LIST, Award, Fact, Prize, PrizeList, Undecided
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Phrase
from elobatch.model.text import squash
from elobatch.read.arbiter.prizes import read_prizes
from elobatch.read.files import Inputs

_NAMES_SHOWN = 5


def prize_tables(inputs: Inputs, options: Options) -> dict[str, list[Prize]]:
    """Return the prizes by the results file that they are for: the option's, or else each workbook's own."""
    tables, findings = {}, inputs.context.findings
    if options.prizes:
        with inputs.guarding(options.prizes):
            prizes = read_prizes(inputs.open_grids(options.prizes), findings)
            return {
                event.origin.file: prizes for each in inputs.tournaments for event in each.events if prizes
            }
    for grid in () if options.prizes else inputs.prize_sheets:
        with inputs.guarding(Source(grid.file, b"")):
            tables[grid.file] = read_prizes([grid], findings)
    return {file: prizes for file, prizes in tables.items() if prizes}


def prize_list(
    prizes: Sequence[Prize], standings: EventStandings, cards: Sequence[PairingCard], share: Share
) -> PrizeList:
    """Return the winners of one event's prizes, in the table's order. Those who never came win nothing.

    In a team event the main list is the teams', and the categories are the players'.
    """
    conditions = Conditions(prizes, cards)
    players = [
        conditions.contender(row.competitor, row.place, row.points)
        for row in standings.players.rows
        if any(
            each.on_the_board or (each.opponent is not None and each.score)
            for each in cards[row.competitor].pairings
        )
    ]
    by_row = dict(enumerate(prizes))
    for_teams = {row: each for row, each in by_row.items() if standings.teams and each.category == MAIN_LIST}
    awards, undecided = _handed_out(
        {row: each for row, each in by_row.items() if row not in for_teams}, players, share
    )
    if standings.teams:
        teams = [
            Contender(row.competitor, row.place, row.points, frozenset([MAIN_LIST]), {})
            for row in standings.teams.rows
        ]
        awards += [each._replace(is_to_a_team=True) for each in _handed_out(for_teams, teams, share)[0]]
    return PrizeList(prizes, sorted(awards, key=lambda each: each.prizes[0]), sorted(undecided))


def _handed_out(
    prizes: Mapping[int, Prize], contenders: Sequence[Contender], share: Share
) -> tuple[list[Award], list[Undecided]]:
    """Return the awards of these rows of the table, money and trophies, and those that are undecided."""
    money, open_money = hand_out_money(prizes, contenders, share)
    trophies, open_trophies = hand_out_trophies(prizes, contenders)
    return [*money, *trophies], [*open_money, *open_trophies]


def what_to_supply(undecided: Undecided, cards: Sequence[PairingCard]) -> list[Phrase]:
    """Return a phrase for each kind of fact that a prize hangs on, with the first players who lack it."""
    names: Mapping[Fact, list[str]] = {
        fact: [cards[competitor].name for competitor, lacking in undecided.lacking if lacking is fact]
        for fact in Fact
    }
    return [
        Phrase(f"supply.{fact}", {"names": _first_of(lacking)}) for fact, lacking in names.items() if lacking
    ]


def _first_of(names: list[str]) -> list[str | Phrase]:
    more = [Phrase("supply.more", {"count": len(names) - _NAMES_SHOWN})] if len(names) > _NAMES_SHOWN else []
    return [*names[:_NAMES_SHOWN], *more]


def check_prizes(winners: PrizeList, cards: Sequence[PairingCard], findings: Findings) -> None:
    """Warn at the first undecided prize of each category, and at any for a team that has no player here."""
    teams = {squash(card.team): card.team for card in cards if card.team}
    for prize in winners.prizes:
        if teams and prize.category.team and squash(prize.category.team) not in teams:
            findings.warning(
                "bad-prize.team", prize.place, value=prize.category.team, known=sorted(teams.values())
            )
    first = {winners.prizes[each.prize].category: each for each in reversed(winners.undecided)}
    for undecided in reversed(first.values()):
        prize = winners.prizes[undecided.prize]
        findings.warning(
            "prize-undecided", prize.place, value=prize.name, supply=what_to_supply(undecided, cards)
        )
