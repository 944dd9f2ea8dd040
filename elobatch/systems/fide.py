"""One rating period under FIDE's rules, worked out in whole hundredths."""

import numpy as np

from elobatch.model.codes import Kind, KReason, Reason, Status
from elobatch.model.columns import Array, last_rows, pick, total
from elobatch.systems import editions
from elobatch.systems.first_rating import first_ratings
from elobatch.systems.inputs import Entries, Players, Sides
from elobatch.systems.k_factor import HIGHEST_K, cap, find_k
from elobatch.systems.outputs import Rated, RatedEntries, RatedPlayers, RatedSides
from elobatch.systems.tables import divide_half_up, dp, expected_hundredths, round_hundredths

FLOOR = 1400
_MANY_GAMES = np.int32(2**25)


def rate_period(players: Players, entries: Entries, sides: Sides, *, floor: bool = True) -> Rated:
    """Rate every game on the ratings at its event's start, and round each player's sum once."""
    player, size = entries.player, len(players)
    shown = entries.rating.astype(np.int16)
    basis = _next_rated(player, shown)
    rating = np.where(shown[basis] > 0, shown[basis], players.current_rating[player]).astype(np.int16)
    edition = editions.edition_of(entries.start)

    own, opponent = rating.take(sides.entry), pick(shown, sides.opponent, 0)
    reason = _reasons(entries, edition, sides, own, opponent)
    limit = editions.largest_difference(edition, entries.pool == 0, rating).take(sides.entry)
    difference = own - opponent
    used_difference = np.minimum(np.maximum(difference, -limit), limit)
    expected = expected_hundredths(used_difference)

    # An unrated player's games against rated opponents lead to a first rating.
    tallied = (reason == Reason.COUNTS.value) | (reason == Reason.UNRATED_PLAYER.value)
    games, score, expectation, opposition, points = _tally(sides, tallied, expected, opponent, len(entries))
    latest = last_rows(player, size, np.flatnonzero(rating))
    rated = latest >= 0
    counts = (rating > 0) | ~rated[player]
    games, score, expectation, opposition = (
        each * counts for each in (games, score, expectation, opposition)
    )
    period_games, period_score = total(player, games, size), total(player, score, size)

    k_uncapped, k_reason = (each[basis] for each in find_k(players, entries, rating))
    k = cap(k_uncapped, period_games[player])
    assumed = (k_reason == KReason.ASSUMED) & (rating > 0)
    k_if_40 = cap(np.where(assumed, HIGHEST_K, k_uncapped), period_games[player])
    surplus = 50 * score - expectation
    change_exact = total(player, k * surplus, size)
    change = round_hundredths(change_exact)

    before = np.where(players.current_rating > 0, players.current_rating, rating[latest])
    after = before + change
    first = first_ratings(players, player, games, score, opposition)
    status = np.select(
        [
            rated & floor & (before >= FLOOR) & (after < FLOOR),  # 7.2.1
            rated,
            (first.games_needed == 0) & (first.rating >= FLOOR),
        ],
        [Status.BELOW_FLOOR, Status.RATED, Status.FIRST_RATING],
        Status.UNRATED,
    )
    return Rated(
        RatedPlayers(
            status=status,
            rating=_only(rated, before),
            k=_only(rated, k[latest]),
            k_uncapped=_only(rated, k_uncapped[latest]),
            k_reason=k_reason[latest] * rated,
            points=total(player, points, size) / 2,
            games=period_games,
            score=period_score / 2,
            expected=_only(rated, total(player, expectation, size) / 100),
            change_exact=_only(rated, change_exact / 100),
            change=_only(rated, change),
            change_if_k40=_only(
                total(player, assumed, size) > 0, round_hundredths(total(player, k_if_40 * surplus, size))
            ),
            new_rating=np.where(
                status == Status.RATED, after, _only(status == Status.FIRST_RATING, first.rating)
            ),
            performance=_performance(period_games, period_score, total(player, opposition, size)),
        ),
        first,
        RatedEntries(
            rating=_only(rating > 0, rating),
            k=_only(rating > 0, k),
            games=games,
            score=score / 2,
            expected=_only(rating > 0, expectation / 100),
            change_exact=_only(rating > 0, k * surplus / 100),
        ),
        RatedSides(
            reason=reason,
            rating=own,
            opponent_rating=opponent,
            difference=difference,
            used_difference=used_difference,
            expected_hundredths=expected,
            change_hundredths=np.multiply(
                k.astype(np.int16).take(sides.entry), 50 * sides.score - expected, dtype=np.int32
            ),
        ),
    )


def _next_rated(player: Array, rating: Array) -> Array:
    """8.2.4: an unrated entry borrows from the player's next rated one. Any other is its own basis."""
    rows = np.arange(len(player))
    following = np.minimum.accumulate(np.where(rating > 0, rows, len(rows) - 1)[::-1])[::-1]
    return np.where((player[following] == player) & (rating[following] > 0), following, rows)


def _reasons(entries: Entries, edition: Array, sides: Sides, own: Array, opponent: Array) -> Array:
    """5.1 and 8.3.1: only played games between rated players count."""
    reason = sides.kind.copy()
    played = sides.kind == Kind.PLAYED.value
    reason[played & (own == 0)] = Reason.UNRATED_PLAYER
    reason[played & (opponent == 0)] = Reason.UNRATED_OPPONENT
    if entries.pool.any():
        fast = np.flatnonzero((reason == Reason.COUNTS.value) & (entries.pool > 0).take(sides.entry))
        too_wide = editions.gap_too_wide(edition[sides.entry[fast]], own[fast], opponent[fast])
        reason[fast[too_wide]] = Reason.GAP_600
    return reason


def _tally(sides: Sides, tallied: Array, expected: Array, opponent: Array, size: int) -> tuple[Array, ...]:
    """For each entry: its tallied games, half points, expectation and opponents' ratings; all half points."""
    rest = np.flatnonzero(~tallied)
    # Two sums in one pass: the games are counted in the low bits, and the half points above them.
    score, games = np.divmod(total(sides.entry, tallied * (1 + _MANY_GAMES * sides.score), size), _MANY_GAMES)
    return (
        games,
        score,
        total(sides.entry, expected * tallied, size),
        total(sides.entry, opponent * tallied, size),
        score + total(sides.entry[rest], np.maximum(sides.score[rest], 0), size),
    )


def _performance(games: Array, half_points: Array, opponent_ratings: Array) -> Array:
    """C.07 10.2, with no clamp."""
    divisor = np.maximum(games, 1)
    return _only(games > 0, divide_half_up(opponent_ratings, divisor) + dp(half_points, divisor))


def _only(known: Array, values: Array) -> Array:
    return np.where(known, values, np.nan)
