"""Plain logistic Elo, for singles and doubles: no clamp, cap, floor or first rating."""

from typing import TypeVar

import numpy as np

from elobatch.model.codes import Kind, KReason
from elobatch.model.columns import NOBODY, Array, last_rows, pick, total
from elobatch.systems.inputs import Entries, Players, Sides
from elobatch.systems.outputs import FirstRatings, Rated, RatedEntries, RatedPlayers, RatedSides

DEFAULT_K = 20

Figure = TypeVar("Figure", float, Array)


def expected_score(difference: Figure) -> Figure:
    expected: Figure = 1 / (1 + 10 ** (-difference / 400))
    return expected


def round_half_away(points: Figure) -> Figure:
    # The floats' noise must not leave a true half short.
    rounded: Figure = (abs(points) + 0.5 + 5e-10) // 1 * (1 - 2 * (points < 0)) + 0.0
    return rounded


def rate_period(
    players: Players, entries: Entries, sides: Sides, start_rating: float, pairing: Array | None = None
) -> Rated:
    """Rate a period on the ratings at each event's start.

    Given `pairing`, which numbers the sides' games in the order of play, ratings move after every game.
    """
    player, size = entries.player, len(players)
    given = pick(entries.rating, last_rows(player, size, np.flatnonzero(entries.rating)), start_rating)
    before = np.where(players.current_rating > 0, players.current_rating, given)
    rating = np.where(entries.rating != 0, entries.rating, before[player])
    k = np.where(entries.k > 0, entries.k, DEFAULT_K)
    counts = sides.kind == Kind.PLAYED.value

    own, partner, rival, rival_partner = (
        pick(rating, rows, np.nan)
        for rows in (sides.entry, sides.partner, sides.opponent, sides.opponent_partner)
    )
    opponent = _mean(rival, rival_partner)
    difference = _mean(own, partner) - opponent
    if pairing is not None:
        _play_in_order(player, k, sides, pairing, own, opponent, difference)
    expected = np.where(counts, expected_score(difference), 0)
    score = sides.score * counts / 2
    change = k[sides.entry] * (score - expected)

    games, scored, expectation, changed = (
        total(sides.entry, each, len(entries)) for each in (counts, score, expected, change)
    )
    latest = last_rows(player, size)
    change_exact = total(player, changed, size)
    rounded = round_half_away(change_exact)
    return Rated(
        RatedPlayers.build(
            size,
            rating=before,
            k=k[latest],
            k_uncapped=k[latest],
            k_reason=np.where(entries.k > 0, entries.k_reason, KReason.ELO_DEFAULT)[latest],
            points=total(player[sides.entry], np.maximum(sides.score, 0), size) / 2,
            games=total(player, games, size),
            score=total(player, scored, size),
            expected=total(player, expectation, size),
            change_exact=change_exact,
            change=rounded,
            new_rating=before + rounded,
        ),
        FirstRatings.build(size),
        RatedEntries(rating, k, games, scored, expectation, changed),
        RatedSides(
            sides.kind, own, np.nan_to_num(opponent), difference, difference, 100 * expected, 100 * change
        ),
    )


def _mean(first: Array, second: Array) -> Array:
    return np.where(np.isnan(second), first, (first + second) / 2)


def _play_in_order(
    player: Array, k: Array, sides: Sides, pairing: Array, own: Array, opponent: Array, difference: Array
) -> None:
    """Add to `own`, `opponent` and `difference` what earlier games have moved.

    Each game needs the one before it, so this is the one rule that cannot be a lookup.
    """
    rows = np.flatnonzero(sides.kind == Kind.PLAYED)
    rows = rows[np.argsort(pairing[rows], kind="stable")]
    seats = (sides.entry, sides.partner, sides.opponent, sides.opponent_partner)
    people = [pick(player, seat[rows], NOBODY).tolist() for seat in seats]
    moved = [0.0] * (int(player.max(initial=0)) + 1)
    waiting: list[tuple[int, float]] = []
    current = None
    for row, game, me, mate, rival, rival_mate in zip(
        rows.tolist(), pairing[rows].tolist(), *people, strict=True
    ):
        if game != current:
            for who, change in waiting:
                moved[who] += change
            waiting, current = [], game
        ours = moved[me] if mate == NOBODY else (moved[me] + moved[mate]) / 2
        theirs = moved[rival] if rival_mate == NOBODY else (moved[rival] + moved[rival_mate]) / 2
        own[row] += moved[me]
        opponent[row] += theirs
        difference[row] += ours - theirs
        surplus = int(sides.score[row]) / 2 - expected_score(float(difference[row]))
        waiting.append((me, float(k[sides.entry[row]]) * surplus))
