"""Glickman's Glicko-2, for singles and doubles. Greek letters are his, and are on his scale."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np

from elobatch.model.events.sport import MATCHES, RatingScale
from elobatch.model.frames import NOBODY, Array, either, take
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.interface import (
    STAKE_SCORES,
    Entries,
    Figures,
    RatedPeriod,
    RatingSystem,
    RuleOptions,
    Sides,
    State,
    round_half_away,
    side_mean,
)

SCALE = 173.7178
HIGHEST_DEVIATION = 350
START_VOLATILITY = 0.06
HIGHEST_VOLATILITY = 0.1
"""Our own limit. Without it, a month of upsets makes the volatility, and with it the rating, run away."""
TAU = 0.5
_TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class GlickoState(State):
    """Each player's rating, rating deviation and volatility."""

    deviation: Array
    volatility: Array

    def certainty(self) -> tuple[Array, Array]:
        return self.deviation, self.volatility


class Sums(NamedTuple):
    """What a player's games add up to."""

    information: Array
    """1 / v."""
    surplus: Array
    """The sum of g × (score − E)."""


class Glicko2(RatingSystem):
    """The Glicko-2 system, in which each rating has a deviation and a volatility."""

    sport = MATCHES
    scale = RatingScale("elo", 0, 100_000, official=False, has_deviation=True)
    method = club_method = ("games", "expected", "change", "deviation", "doubles")
    can_be_worked_back = False  # A month can move a rating by hundreds, so many starts lead to one end.
    heeds = frozenset({"start_rating"})

    def begin(self, facts: Mapping[str, Array]) -> State:
        """Return the first state from a players table, with defaults for deviation and volatility."""
        deviation = np.minimum(either(facts["deviation"], HIGHEST_DEVIATION), HIGHEST_DEVIATION)
        return GlickoState(facts["rating"], deviation, either(facts["volatility"], START_VOLATILITY))

    def rate(self, state: State, entries: Entries, sides: Sides, rule_options: RuleOptions) -> RatedPeriod:
        """Rate one period's games together, updating each rating, deviation and volatility."""
        assert isinstance(state, GlickoState)
        before, rating = entries.ratings(state, rule_options)
        phi, sigma, player = state.deviation / SCALE, state.volatility, entries.player[sides.entry]
        own, partner, *rivals = (take(rating, seat) for seat in sides.seats)
        opponent = side_mean(*rivals)
        difference = side_mean(own, partner) - opponent
        variance = side_mean(*(take(phi[entries.player] ** 2, seat) for seat in sides.seats[2:]))
        g = 1 / np.sqrt(1 + 3 * variance / np.pi**2)
        expected = 0.5 + 0.5 * np.tanh(g * difference / SCALE / 2)  # The logistic curve, with no overflow.

        counts = sides.kind == GameKind.PLAYED
        of_games = Sums(g**2 * expected * (1 - expected), g * (sides.score - expected))
        sums = Sums(*(np.bincount(player, np.where(counts, each, 0), len(phi)) for each in of_games))
        new_phi, new_sigma = _new_phi_and_sigma(phi, sigma, sums)
        change = SCALE * new_phi[player] ** 2 * of_games.surplus

        figures = {"games": counts, "score": sides.score, "expected": expected, "change_exact": change}
        by_entry = {
            name: np.bincount(sides.entry, np.where(counts, each, 0), len(rating))
            for name, each in figures.items()
        }
        totals = {name: entries.total(each) for name, each in by_entry.items()}
        gain = totals["change_exact"] if rule_options.carried else round_half_away(totals["change_exact"])
        certainty = {"deviation": np.minimum(SCALE * new_phi, HIGHEST_DEVIATION), "volatility": new_sigma}
        players = totals | certainty | {"rating": before, "change": gain, "new_rating": before + gain}
        present = entries.last(np.ones(len(rating), bool)) != NOBODY
        after = GlickoState(np.where(present, before + gain, state.rating), **certainty)
        by_side = {"reason": sides.kind, "rating": own, "opponent_rating": opponent, "difference": difference}
        by_side |= {"expected": expected, "change_exact": change}
        so_far = Sums(*(each[player] for each in sums))
        of_sides = partial(
            _with_stakes, by_side, g, phi[player], sigma[player], so_far, totals["change_exact"][player]
        )
        return RatedPeriod(after, players, by_entry | {"rating": rating}, of_sides)

    def after_a_pause(self, state: State, months: int) -> State:
        """Return the state with every deviation grown by so many months' volatility."""
        assert isinstance(state, GlickoState)
        grown = np.sqrt(state.deviation**2 + months * (SCALE * state.volatility) ** 2)
        return replace(state, deviation=np.minimum(grown, HIGHEST_DEVIATION))

    def constants(self, on: date, *, standard: bool) -> dict[str, object]:
        """Return the scale, starting values, limits and tau, for the calculator's script."""
        return {
            "scale": SCALE,
            "deviation": HIGHEST_DEVIATION,
            "volatility": START_VOLATILITY,
            "highestVolatility": HIGHEST_VOLATILITY,
            "tau": TAU,
        }


SYSTEM = Glicko2()


def _new_phi_and_sigma(phi: Array, sigma: Array, sums: Sums) -> tuple[Array, Array]:
    """Return the deviation (phi) and volatility (sigma) after a period. Without games, only phi grows."""
    played, new_sigma = sums.information > 0, sigma.copy()
    v = 1 / sums.information[played]
    new_sigma[played] = _new_volatility(phi[played], sigma[played], v, v * sums.surplus[played])
    new_sigma = np.minimum(new_sigma, np.maximum(sigma, HIGHEST_VOLATILITY))
    return 1 / np.sqrt(1 / (phi**2 + new_sigma**2) + sums.information), new_sigma


def _new_volatility(phi: Array, sigma: Array, v: Array, delta: Array) -> Array:
    """Return every player's new volatility: step 5 of Glickman's paper, by the Illinois method."""
    start, spread, excess = np.log(sigma**2), phi**2 + v, delta**2 - phi**2 - v

    def f(y: Array) -> Array:
        """Evaluate the paper's f, whose root is the logarithm of the new volatility squared."""
        return np.asarray(
            np.exp(y) * (excess - np.exp(y)) / (2 * (spread + np.exp(y)) ** 2) - (y - start) / TAU**2
        )

    a, b = start, np.log(excess, where=excess > 0, out=start - TAU)
    while (short := (excess <= 0) & (f(b) < 0)).any():
        b = np.where(short, b - TAU, b)
    f_a, f_b = f(a), f(b)
    while (moving := (np.abs(b - a) > _TOLERANCE) & (f_a != f_b)).any():
        c = np.where(moving, a + (a - b) * f_a / np.where(moving, f_b - f_a, 1), b)
        f_c = f(c)
        crossed = moving & (f_c * f_b <= 0)
        a, f_a = np.where(crossed, b, a), np.where(crossed, f_b, np.where(moving, f_a / 2, f_a))
        b, f_b = c, f_c
    return np.asarray(np.exp(a / 2))


def _with_stakes(
    figures: Figures, g: Array, phi: Array, sigma: Array, so_far: Sums, change: Array
) -> Figures:
    """Return the figures with what a win, a draw and a loss would change in each unplayed game.

    One more game changes the weight of all the others too. The arrays have a row for each side.
    """
    pending = np.flatnonzero(figures["reason"] == GameKind.NOT_PLAYED)
    g, expected, stakes = g[pending], figures["expected"][pending], {}
    information = so_far.information[pending] + g**2 * expected * (1 - expected)
    for name, score in STAKE_SCORES.items():
        surplus = so_far.surplus[pending] + g * (score - expected)
        new_phi, _ = _new_phi_and_sigma(phi[pending], sigma[pending], Sums(information, surplus))
        stakes[name] = np.full(len(phi), np.nan)
        stakes[name][pending] = SCALE * new_phi**2 * surplus - change[pending]
    return figures | stakes
