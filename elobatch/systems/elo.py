"""Plain logistic Elo, for singles and doubles: no clamp, cap, floor or first rating."""

from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

import numpy as np

from elobatch.model.codes import Kind, KReason, Status
from elobatch.model.frames import NOBODY, Array, either, take
from elobatch.model.sport import MATCHES, Scale
from elobatch.systems.interface import (
    Entries,
    Figures,
    Rated,
    RatingSystem,
    Sides,
    State,
    Tuning,
    round_half_away,
    stakes,
)

DEFAULT_K = 20

Figure = TypeVar("Figure", float, Array)


class Elo(RatingSystem):
    sport = MATCHES
    scale = Scale("elo", 0, 100_000, official=False)
    method = ("games", "expected", "change", "doubles")
    game_by_game = True

    def rate(self, state: State, entries: Entries, sides: Sides, tuning: Tuning) -> Rated:
        latest_given = take(entries.rating, entries.last(~np.isnan(entries.rating)))
        before = either(state["rating"], latest_given, tuning.start_rating)
        rating = either(entries.rating, before[entries.player])
        k = either(entries.k, DEFAULT_K)
        counts = sides.kind == Kind.PLAYED

        own, partner, *rivals = (take(rating, seat) for seat in sides.seats)
        opponent = _mean(*rivals)
        difference = _mean(own, partner) - opponent
        if sides.turn is not None:
            _play_in_order(entries, k, sides, sides.turn, own, opponent, difference)
        expected = np.where(counts, expected_score(difference), 0)
        score = np.where(counts, sides.score, 0)
        change = k[sides.entry] * (score - expected)

        figures = {"games": counts, "score": score, "expected": expected, "change_exact": change}
        by_entry = {name: np.bincount(sides.entry, each, len(k)) for name, each in figures.items()}
        totals = {name: entries.total(each) for name, each in by_entry.items()}
        gain = totals["change_exact"] if tuning.carried else round_half_away(totals["change_exact"])
        latest = entries.last(np.ones(len(k), bool))
        k_reason = np.where(np.isnan(entries.k), KReason.ELO_DEFAULT, entries.k_reason)
        players = totals | {"rating": before, "change": gain, "new_rating": before + gain}
        players |= dict.fromkeys(("k", "k_uncapped"), take(k, latest))
        players |= {
            "k_reason": take(k_reason, latest, KReason.NONE),
            "status": np.full(len(gain), Status.RATED),
        }
        by_side = {"reason": sides.kind, "rating": own, "opponent_rating": opponent, "difference": difference}
        by_side |= {"expected": expected, "change_exact": change}
        after = np.where(latest == NOBODY, state["rating"], before + gain)
        of_sides = partial(_with_stakes, by_side, k[sides.entry])
        return Rated({"rating": after}, players, by_entry | {"rating": rating, "k": k}, of_sides)


SYSTEM = Elo()


def expected_score(difference: Figure) -> Figure:
    expected: Figure = 1 / (1 + 10 ** (-difference / 400))
    return expected


def _with_stakes(figures: Figures, k: Array) -> Figures:
    return figures | stakes(figures["reason"] == Kind.NOT_PLAYED, k, expected_score(figures["difference"]))


def _mean(first: Array, second: Array) -> Array:
    return np.where(np.isnan(second), first, (first + second) / 2)


def _play_in_order(
    entries: Entries, k: Array, sides: Sides, turn: Array, own: Array, opponent: Array, difference: Array
) -> None:
    """Add to `own`, `opponent` and `difference` what earlier games have moved.

    Each game needs the one before it, so this is the one rule that cannot be a lookup.
    """
    rows = np.flatnonzero(sides.kind == Kind.PLAYED)
    rows = rows[np.argsort(turn[rows], kind="stable")]
    seats = [take(entries.player, seat[rows], NOBODY).tolist() for seat in sides.seats]
    moved = [0.0] * entries.player_count
    for _, game in groupby(zip(turn[rows].tolist(), rows.tolist(), *seats, strict=True), itemgetter(0)):
        changes = []
        for _, row, player, mate, rival, rival_mate in game:
            ours = moved[player] if mate == NOBODY else (moved[player] + moved[mate]) / 2
            theirs = moved[rival] if rival_mate == NOBODY else (moved[rival] + moved[rival_mate]) / 2
            own[row] += moved[player]
            opponent[row] += theirs
            difference[row] += ours - theirs
            surplus = float(sides.score[row]) - expected_score(float(difference[row]))
            changes.append((player, float(k[sides.entry[row]]) * surplus))
        for player, change in changes:
            moved[player] += change
