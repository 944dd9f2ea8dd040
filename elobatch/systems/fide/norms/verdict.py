"""Whether a norm is made, open or missed."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import ceil

from elobatch.model.events.norms import Clause, Norm, Target, Verdict
from elobatch.model.problems.findings import Phrase
from elobatch.systems.fide.norms import clauses, figures
from elobatch.systems.fide.norms.candidate import ONE_SHORT, Candidate, WayToNorm
from elobatch.systems.fide.norms.figures import NormGame

_LARGEST_PERFORMANCE_SHORTFALL = 100
_FEWEST_FOR_A_PERFORMANCE = 5
"""In fewer games a perfect score is common, and means little."""


def judge(candidate: Candidate) -> Norm | None:
    """Return the candidate's norm as made, open or missed, or None if the result is nowhere near it."""
    if not candidate.played or _is_hopeless(candidate):
        return None
    if way := candidate.made():
        return _made_norm(candidate, way)
    return (_open_norm(candidate) if candidate.remaining else None) or _missed_norm(candidate)


def _is_hopeless(candidate: Candidate) -> bool:
    """True if a player with no games left cannot reach the performance with any choice of games.

    This quick bound spares most of an open the search.
    """
    standard, games = candidate.standard, candidate.played
    if candidate.remaining:
        return False
    fewest = min(candidate.context.fewest_games - 1, len(games))
    strongest = sorted((max(game.opponent.rating, standard.floor) for game in games), reverse=True)[:fewest]
    ends = range(fewest, len(games) + 1)
    best_dp = max(figures.dp(figures.score_in(games[:end]), end) for end in ends)
    return figures.mean(strongest) + best_dp < standard.performance


def _build_norm(
    candidate: Candidate, status: Verdict, games: Sequence[NormGame], reasons: list[Clause]
) -> Norm:
    """Build a Norm with this verdict, and with the score, average and performance of these games."""
    required = candidate.required(games)
    return Norm(
        candidate.card,
        candidate.standard.title,
        status,
        len(games),
        figures.score_in(games) / 2,
        candidate.average(games),
        candidate.performance(games),
        None if required is None else required / 2,
        reasons,
    )


def _made_norm(candidate: Candidate, way: WayToNorm) -> Norm:
    """Build the Norm for a norm made in this way, with its clauses and the games credited."""
    games = way.selection.games
    reasons = [
        *clauses.on_games(candidate, games, way.shortened_by),
        *clauses.on_opponents(candidate, games, way.exemption),
        *clauses.on_figures(candidate, games),
        *clauses.doubts_if_made(candidate, games),
    ]
    ratings = {
        game.at: rating
        for game, rating in zip(games, candidate.ratings(games), strict=True)
        if game.at is not None
    }
    norm = _build_norm(candidate, Verdict.MADE, games, reasons)
    return norm._replace(credited=candidate.credited(way), exemption=way.exemption, ratings=ratings)


def _open_norm(candidate: Candidate) -> Norm | None:
    """Return the Norm with what is needed from the remaining games, or None if it is out of reach."""
    context, remaining = candidate.context, candidate.remaining
    unpaired = context.unpaired(candidate.card)
    if (
        unpaired
        and candidate.performance(candidate.played)
        < candidate.standard.performance - _LARGEST_PERFORMANCE_SHORTFALL
    ):
        return None
    games = candidate.games + context.best_to_come(candidate.card)
    way = candidate.way_with(games, 2 * remaining)
    if way is None:
        return None
    norm = _build_norm(candidate, Verdict.OPEN, candidate.played, [])._replace(
        required=None, remaining=remaining
    )
    assumed = (
        []
        if context.event_cards.stage.rounds
        else [Clause("1.4.1", None, Phrase("norm.doubt-rounds", {"count": context.rounds}))]
    )
    if unpaired:
        exemption = context.exemption(candidate.card)
        reasons = [*clauses.on_opponents(candidate, candidate.games, exemption, unpaired), *assumed]
        return norm._replace(
            reasons=reasons, exemption=way.exemption, targets=list(_targets(candidate, unpaired))
        )
    needs = bisect_left(range(2 * remaining), True, key=lambda each: bool(candidate.way_with(games, each)))
    way = candidate.way_with(games, needs) or way
    chosen = way.selection.games
    reasons = [
        *clauses.on_games(candidate, chosen, way.shortened_by),
        *clauses.on_opponents(candidate, chosen, way.exemption),
    ]
    required = (candidate.required(chosen) or 0) / 2
    return norm._replace(
        reasons=reasons + assumed, needs=needs / 2, exemption=way.exemption, required=required
    )


def _targets(candidate: Candidate, unpaired: int) -> Iterator[Target]:
    """Yield each score from the remaining games, with the average that the unpaired opponents then need.

    No game is ignored, and no further opponent is below the floor.
    """
    standard, size = candidate.standard, len(candidate.games) + unpaired
    known, so_far = sum(candidate.ratings(candidate.games)), figures.score_in(candidate.played)
    lowest = (
        figures.mean([game.opponent.rating for game in candidate.context.best_to_come(candidate.card)]) + 1
    )
    for to_come in range(2 * candidate.remaining + 1):
        if average := figures.least_average(standard, so_far + to_come, size):
            needed = max(ceil((figures.least_total(average, size) - known) / unpaired), standard.floor)
            if needed < lowest:
                lowest = needed
                yield Target(to_come / 2, needed)


def _missed_norm(candidate: Candidate) -> Norm | None:
    """Return the Norm with the article that it fails on, or None if the performance was not reached."""
    reaching = candidate.reaching()
    if reaching is None or len(reaching) < _FEWEST_FOR_A_PERFORMANCE:
        return None
    context = candidate.context
    # With rounds to come, or in a round robin, it is the whole field that fails.
    met = candidate.games + context.best_to_come(candidate.card) if candidate.remaining else reaching
    one_short = candidate.is_one_short(met) and candidate.may_be_one_short
    exemption = context.exemption(candidate.card)
    reasons = [
        *clauses.on_games(candidate, met, ONE_SHORT if one_short else None),
        *clauses.on_opponents(candidate, candidate.games if context.event_cards.cycles else met, exemption),
        *clauses.on_figures(candidate, reaching),
    ]
    if all(clause.met is not False for clause in reasons):
        reasons.append(Clause("1.4.8", False, Phrase("norm.out-of-reach")))
    failed = next(clause.article for clause in reasons if clause.met is False)
    reasons += clauses.doubts_if_missed(candidate, failed)
    return _build_norm(candidate, Verdict.MISSED, reaching, reasons)._replace(
        failed=failed, remaining=candidate.remaining
    )
