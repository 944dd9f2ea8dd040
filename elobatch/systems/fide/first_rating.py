"""7.1.4 and 8.2: an unrated player's first rating."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array
from elobatch.systems.fide.conversion import divide_half_up, dp
from elobatch.systems.fide.state import FideState
from elobatch.systems.interface import Entries, Figures

_GAMES_NEEDED = 5
_POOLED_MONTHS = 26
_HIGHEST_FIRST_RATING = 2200
_IMAGINARY_OPPONENT = 1800


class Tally(NamedTuple):
    """The totals of games against rated opponents."""

    games: Array
    half_points: Array
    opponent_ratings: Array
    """Their sum."""


def begin(facts: Mapping[str, Array]) -> tuple[Array, Array]:
    """Return a first state's `pooled` games and `debuted` flags, from the columns of a players table."""
    games, score, average = (np.nan_to_num(facts[f"pooled_{each}"]) for each in ("games", "score", "average"))
    earlier = np.column_stack([games, 2 * score, np.floor(games * average + 0.5)]).astype(np.int64)
    return earlier[:, np.newaxis], games > 0


def period_totals(state: FideState, entries: Entries, tally: Tally) -> tuple[Array, Array]:
    """Return each player's totals towards a first rating in this period, and their games left out.

    The totals are a row of a Tally's figures.
    """
    # 8.2.1: a first event without a point is left out.
    debut = (tally.games > 0) & (entries.so_far(tally.games > 0) == 1) & ~state.debuted[entries.player]
    dropped = debut & (tally.half_points == 0)
    kept = np.column_stack([entries.total(np.where(dropped, 0, each)) for each in tally])
    return kept.astype(np.int64), entries.total(np.where(dropped, tally.games, 0))


def first_ratings(state: FideState, period: Array, half_point_bonus: Array) -> Figures:
    """Return each player's first rating and its workings from all games so far, even if too few yet.

    Where there is a `half_point_bonus`, the method is that of before March 2024.
    """
    pooled = Tally(*(state.pooled.sum(axis=1) + period).T)
    is_earlier = half_point_bonus > 0
    # 8.2.2: two draws against imaginary opponents are added.
    draws = np.where(is_earlier, 0, 2)
    games = np.maximum(pooled.games + draws, 1)
    average = divide_half_up(pooled.opponent_ratings + draws * _IMAGINARY_OPPONENT, games)
    above_half = pooled.half_points - pooled.games
    by_table = dp(pooled.half_points + draws, games)
    bonus = np.where(is_earlier & (above_half >= 0), half_point_bonus * above_half, by_table)
    return {
        "first_games": pooled.games,
        "first_games_needed": np.maximum(_GAMES_NEEDED - pooled.games, 0),
        "first_added_draws": draws,
        "first_average": average,
        "first_dp": bonus,
        "first_rating": np.where(
            is_earlier, average + bonus, np.minimum(average + bonus, _HIGHEST_FIRST_RATING)
        ),
    }


def aged(pooled: Array, months: int) -> Array:
    """Return a state's `pooled` games after so many months with none, without those that have expired."""
    empty = min(months, _POOLED_MONTHS) if pooled.shape[1] else 0
    return np.pad(pooled, ((0, 0), (0, empty), (0, 0)))[:, 1 - _POOLED_MONTHS :]


def carry(state: FideState, period: Array, played: Array, *, unrated: Array) -> tuple[Array, Array]:
    """Return the next state's `pooled` games towards a first rating, and its `debuted` flags.

    Games expire after 26 months. Whoever has or had a rating starts afresh.
    """
    theirs = np.hstack([state.pooled[unrated], period[unrated, np.newaxis]])[:, 1 - _POOLED_MONTHS :]
    # Months in which nobody has games that still count need not be carried on.
    oldest = np.flatnonzero(theirs.any(axis=(0, 2))).min(initial=theirs.shape[1])
    pooled = np.zeros((len(unrated), *theirs[:, oldest:].shape[1:]), theirs.dtype)
    pooled[unrated] = theirs[:, oldest:]
    return pooled, unrated & (state.debuted | played)
