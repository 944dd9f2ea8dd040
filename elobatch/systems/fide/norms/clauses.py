"""Each article as it applies to some games, and where the regulations leave room for doubt."""

from collections.abc import Iterator, Sequence

from elobatch.model.events.norms import INTERNATIONAL_OPEN, Clause
from elobatch.model.problems.findings import Phrase
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.fide.norms import figures
from elobatch.systems.fide.norms.candidate import FEWEST_IN_A_DOUBLE, MOST_ROUNDS_A_DAY, Candidate
from elobatch.systems.fide.norms.context import LEAST_INTERNATIONAL, USUAL_GAMES, is_international
from elobatch.systems.fide.norms.figures import NormGame
from elobatch.systems.fide.norms.opponents import OpponentMix, meets

_ARTICLES = ("1.4.3", "1.4.4", "1.4.4", "1.4.5", "1.4.5")
"""The article for each field of OpponentMix."""
_LEAST_MINUTES = 120


def _clause(article: str, met: bool | None, key: str, /, **details: object) -> Clause:
    """Build a Clause whose explanation is the message `norm.<key>` with these details."""
    return Clause(article, met, Phrase(f"norm.{key}", details))


def on_games(candidate: Candidate, games: Sequence[NormGame], shortened_by: str | None) -> Iterator[Clause]:
    """Yield the clauses on the games themselves: their number, rounds a day, forfeits and those ignored."""
    fewest = candidate.context.fewest_games
    if (busiest := candidate.most_games_in_a_day) > MOST_ROUNDS_A_DAY:
        yield _clause("1.1.3", False, "rounds-a-day", count=busiest, most=MOST_ROUNDS_A_DAY)
    if candidate.forfeited_in_a_round_robin:
        yield _clause("1.4.1", False, "forfeited")
    if shortened_by:
        yield _clause(shortened_by, True, f"by-{shortened_by}")
    else:
        yield _clause("1.4.1", len(games) >= fewest, "games", count=len(games), least=fewest)
    pairings = candidate.context.event_cards.cards[candidate.card].pairings
    ignored = [game.at for game in candidate.played if game not in games and game.at is not None]
    if ignored:
        names = [candidate.context.event_cards.opponent_in(pairings[at]).name for at in ignored]
        yield _clause("1.4.1e-f", True, "ignored", count=len(names), names=names)


def on_opponents(
    candidate: Candidate, games: Sequence[NormGame], exemption: str | None, unpaired: int = 0
) -> Iterator[Clause]:
    """Yield the clauses on the opponents' federations and titles (1.4.3 to 1.4.5).

    What is lacking is left open if the `unpaired` rounds may still bring it.
    """
    conditions = candidate.conditions._replace(exempt=bool(exemption))
    opponents = conditions.counted(games)
    size = len(opponents) + unpaired
    mix, limits = conditions.mix(opponents), conditions.limits(size)
    if exemption:
        yield _clause(exemption, True, f"exempt-{exemption}")
    titles = Phrase(f"norm.quota-of.{candidate.standard.title}")
    for article, name, count, limit, met in zip(
        _ARTICLES, OpponentMix._fields, mix, limits, meets(mix, limits), strict=True
    ):
        if article == "1.4.5" or conditions.heeds_federations(size):
            may_come = not met and 0 < limit - count <= unpaired
            key, details = name.replace("_", "-"), {"count": count, "limit": limit, "titles": titles}
            yield _clause(
                article,
                None if may_come else met,
                f"{key}-to-come" if may_come else key,
                more=limit - count,
                **details,
            )
    if candidate.field_is_too_small:
        yield _clause("1.4.5", False, "small-double", least=FEWEST_IN_A_DOUBLE)


def on_figures(candidate: Candidate, games: Sequence[NormGame]) -> Iterator[Clause]:
    """Yield the clauses on the rating floor, average, performance and least score (1.4.6 and 1.4.8)."""
    standard, cards = candidate.standard, candidate.context.event_cards.cards
    pairs = zip(games, candidate.ratings(games), strict=True)
    for opponent in {game.opponent for game, rating in pairs if rating != game.opponent.rating}:
        yield _clause(
            "1.4.6",
            True,
            "floor",
            name=cards[opponent.card].name,
            rating=opponent.rating,
            floor=standard.floor,
        )
    average, performance, score = (
        candidate.average(games),
        candidate.performance(games),
        figures.score_in(games),
    )
    yield _clause("1.4.8", average >= standard.average, "average", value=average, least=standard.average)
    yield _clause(
        "1.4.8",
        performance >= standard.performance,
        "performance",
        value=performance,
        least=standard.performance,
    )
    if not figures.is_enough(score, len(games)):
        yield _clause("1.4.8", False, "percentage", score=score / 2, games=len(games))


def doubts_if_made(candidate: Candidate, games: Sequence[NormGame]) -> Iterator[Clause]:
    """Yield reasons why FIDE might refuse a norm that is made: an unrated game, or a short clock."""
    event_cards = candidate.context.event_cards
    pairings, clock = event_cards.cards[candidate.card].pairings, event_cards.event.details.clock
    if any(pairings[game.at].kind is GameKind.NOT_RATED for game in games if game.at is not None):
        yield _clause("1.4.2", None, "doubt-not-rated")
    if clock and clock.minutes < _LEAST_MINUTES:
        yield _clause("1.1", None, "doubt-clock", minutes=clock.minutes, least=_LEAST_MINUTES)


def doubts_if_missed(candidate: Candidate, failed: str) -> Iterator[Clause]:
    """Yield reasons why a norm that failed on the article `failed` might be valid after all."""
    context, event_cards = candidate.context, candidate.context.event_cards
    if candidate.forfeited_in_a_round_robin:
        yield _clause("1.4.1e", None, "doubt-forfeit")
    elif failed == "1.4.1" and event_cards.cycles == 1 and len(event_cards.cards) == USUAL_GAMES:
        yield _clause("1.4.1c", None, "doubt-rest")
    elif (
        failed == "1.4.1"
        and not event_cards.event.details.rounds
        and not event_cards.cycles
        and context.rounds < USUAL_GAMES
    ):
        yield _clause("1.4.1", None, "doubt-over")
    pairings = event_cards.cards[candidate.card].pairings
    unexplained = len(pairings) < USUAL_GAMES or any(
        each.kind is GameKind.BYE and each.score is None for each in pairings
    )
    if (
        unexplained
        and not event_cards.cycles
        and context.rounds == USUAL_GAMES
        and candidate.is_one_short(candidate.games)
    ):
        yield _clause("1.4.1c", None, "doubt-bye")
    for pairing in () if event_cards.stage.unfinished else pairings:
        if pairing.kind is GameKind.NOT_PLAYED and pairing.opponent is not None:
            yield _clause("1.4.1", None, "doubt-no-result", name=event_cards.opponent_in(pairing).name)
    if (
        failed in ("1.4.3", "1.4.4")
        and not context.last_paired
        and len(event_cards.cards) > LEAST_INTERNATIONAL.players
    ):
        yield _clause(INTERNATIONAL_OPEN, None, "doubt-no-rounds")
    if failed in ("1.4.3", "1.4.4") and is_international(context.count_international(mildly=True)):
        yield _clause(INTERNATIONAL_OPEN, None, "doubt-international")
    if failed == "1.4.5" and "WGM" in candidate.standard.quota_titles:
        met = (event_cards.cards[game.opponent.card] for game in candidate.games)
        if names := [
            each.name
            for each in met
            if each.title in ("FM", "CM") and each.woman_title is None and each.sex in ("w", None)
        ]:
            yield _clause("1.4.5", None, "doubt-two-titles", names=list(dict.fromkeys(names)))
