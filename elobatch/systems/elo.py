"""Plain logistic Elo, for singles and doubles: no clamp, cap, floor or first rating."""

from collections import deque
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import groupby
from math import inf, isnan
from operator import itemgetter
from typing import TypeVar

import numpy as np

from elobatch.model.events.sport import MATCHES, RatingScale
from elobatch.model.frames import NOBODY, Array, either, take
from elobatch.model.ratings.codes import GameKind, KReason
from elobatch.systems.interface import (
    DEFAULT_K,
    Arithmetic,
    Entries,
    Figures,
    RatedPeriod,
    RatingSystem,
    RuleOptions,
    Shift,
    Sides,
    State,
    round_half_away,
    side_mean,
    stakes,
)

_LARGEST_TABULATED_MARGIN = 99

Figure = TypeVar("Figure", float, Array)


class Elo(RatingSystem):
    """The plain Elo system, with optional home advantage, margin of victory and game-by-game updates."""

    sport = MATCHES
    scale = RatingScale("elo", 0, 100_000, official=False)
    method = ("games", "expected", "change", "margin", "doubles")
    club_method = (*RatingSystem.club_method, "margin")
    heeds = frozenset({"k", "start_rating", "home_advantage", "margin", "update"})

    def rate(self, state: State, entries: Entries, sides: Sides, rule_options: RuleOptions) -> RatedPeriod:
        """Rate one period: each played game changes a rating by K × (score − expected score)."""
        before, rating = entries.ratings(state, rule_options)
        k = either(entries.k, DEFAULT_K)
        counts = sides.kind == GameKind.PLAYED
        weight = k[sides.entry] * (margin_factor(sides.margin) if rule_options.margin else 1)
        advantage = rule_options.home_advantage * np.broadcast_to(sides.home, len(counts)).astype(float)

        own, partner, *rivals = (take(rating, seat) for seat in sides.seats)
        opponent = side_mean(*rivals)
        edge = side_mean(own, partner) - opponent + advantage
        shifted = []
        if sides.turn is not None:
            sequence = _RunningRatings(before, sides.shifts)
            sequence.play(entries, weight, sides, sides.turn, own, opponent, edge)
            shifted = sequence.amounts
        expected = np.where(counts, expected_score(edge), 0)
        score = np.where(counts, sides.score, 0)
        change = weight * (score - expected)

        figures = {"games": counts, "score": score, "expected": expected, "change_exact": change}
        by_entry = {name: np.bincount(sides.entry, each, len(k)) for name, each in figures.items()}
        totals = {name: entries.total(each) for name, each in by_entry.items()}
        gain = totals["change_exact"] if rule_options.carried else round_half_away(totals["change_exact"])
        latest = entries.last(np.ones(len(k), bool))
        k_reason = np.where(np.isnan(entries.k), KReason.ELO_DEFAULT, entries.k_reason)
        players = totals | {"rating": before, "change": gain, "new_rating": before + gain}
        players |= dict.fromkeys(("k", "k_uncapped"), take(k, latest))
        players["k_reason"] = take(k_reason, latest, KReason.NONE)
        by_side = {"reason": sides.kind, "rating": own, "opponent_rating": opponent, "k": weight}
        by_side |= {"difference": edge - advantage, "expected": expected, "change_exact": change}
        if rule_options.home_advantage:
            by_side["used_difference"] = edge
        after = np.where(latest == NOBODY, state.rating, before + gain)
        for shift, amount in zip(sides.shifts, shifted, strict=True):
            after[shift.player] += amount
        of_sides = partial(_with_stakes, by_side, edge)
        return RatedPeriod(State(after), players, by_entry | {"rating": rating, "k": k}, of_sides, shifted)

    def arithmetic(self, start: date, month: np.datetime64, *, standard: bool) -> Arithmetic:
        return Arithmetic()

    def constants(self, on: date, *, standard: bool) -> dict[str, object]:
        """Return the default K and the margin factors, for the calculator's script."""
        return {"k": DEFAULT_K, "margins": margin_factor(np.arange(_LARGEST_TABULATED_MARGIN + 1)).tolist()}


SYSTEM = Elo()


def expected_score(difference: Figure) -> Figure:
    """Return the expected score, from 0 to 1, of a player who is rated `difference` points higher."""
    expected: Figure = 1 / (1 + 10 ** (-difference / 400))
    return expected


def margin_factor(margin: Array) -> Array:
    """Return what K is multiplied by, for a win by so many goals or sets."""
    return np.select([margin <= 1, margin == 2], [1, 1.5], (11 + margin) / 8)


def _with_stakes(figures: Figures, edge: Array) -> Figures:
    """Return the figures with what a win, a draw and a loss would change in each unplayed game."""
    return figures | stakes(figures["reason"] == GameKind.NOT_PLAYED, figures["k"], expected_score(edge))


class _RunningRatings:
    """Ratings that move after every game. Each needs the one before it, so this cannot be a lookup."""

    def __init__(self, before: Array, shifts: Sequence[Shift]) -> None:
        self.before, self.waiting = before, deque(shifts)
        self.moved = [0.0] * len(before)
        self.amounts: list[float] = []

    def play(
        self, entries: Entries, k: Array, sides: Sides, turn: Array, own: Array, opponent: Array, edge: Array
    ) -> None:
        """Go through the games in order of play, moving the ratings after each.

        `own`, `opponent` and `edge` are changed in place by what earlier games and shifts have moved.
        """
        rows, moved = np.flatnonzero(sides.kind == GameKind.PLAYED), self.moved
        rows = rows[np.argsort(turn[rows], kind="stable")]
        seats = [take(entries.player, seat[rows], NOBODY).tolist() for seat in sides.seats]
        for number, game in groupby(
            zip(turn[rows].tolist(), rows.tolist(), *seats, strict=True), itemgetter(0)
        ):
            self._apply_shifts_up_to(number)
            changes = []
            for _, row, player, mate, rival, rival_mate in game:
                ours = moved[player] if mate == NOBODY else (moved[player] + moved[mate]) / 2
                theirs = moved[rival] if rival_mate == NOBODY else (moved[rival] + moved[rival_mate]) / 2
                own[row] += moved[player]
                opponent[row] += theirs
                edge[row] += ours - theirs
                surplus = float(sides.score[row]) - expected_score(float(edge[row]))
                changes.append((player, float(k[row]) * surplus))
            for player, change in changes:
                moved[player] += change
        self._apply_shifts_up_to(inf)

    def _apply_shifts_up_to(self, turn: float) -> None:
        """Apply the waiting rating adjustments that come before this turn, and record their amounts."""
        while self.waiting and self.waiting[0].turn <= turn:
            _, player, rating, change = self.waiting.popleft()
            amount = change if isnan(rating) else rating - float(self.before[player]) - self.moved[player]
            self.moved[player] += amount
            self.amounts.append(amount)
