"""What the rules return. Figures are in points, and NaN where there is none."""

from dataclasses import dataclass

import numpy as np

from elobatch.model.columns import Array, Columns, column


@dataclass(frozen=True, eq=False)
class RatedPlayers(Columns):
    status: Array = column(np.int8)
    rating: Array = column(np.float64, np.nan)
    k: Array = column(np.float64, np.nan)
    k_uncapped: Array = column(np.float64, np.nan)
    k_reason: Array = column(np.int8)
    points: Array = column(np.float64)
    games: Array = column(np.int64)
    score: Array = column(np.float64)
    expected: Array = column(np.float64, np.nan)
    change_exact: Array = column(np.float64, np.nan)
    change: Array = column(np.float64, np.nan)
    change_if_k40: Array = column(np.float64, np.nan)
    new_rating: Array = column(np.float64, np.nan)
    performance: Array = column(np.float64, np.nan)


@dataclass(frozen=True, eq=False)
class FirstRatings(Columns):
    """Each unrated player's way to a first rating, with the pooled games."""

    games: Array = column(np.int64)
    half_points: Array = column(np.int64)
    opponent_ratings: Array = column(np.int64)
    games_needed: Array = column(np.int64)
    dropped_games: Array = column(np.int64)
    average: Array = column(np.int64)
    dp: Array = column(np.int64)
    rating: Array = column(np.int64)
    """What the games so far give, whether or not it can be published."""


@dataclass(frozen=True, eq=False)
class RatedEntries(Columns):
    rating: Array = column(np.float64, np.nan)
    k: Array = column(np.float64, np.nan)
    games: Array = column(np.int64)
    score: Array = column(np.float64)
    expected: Array = column(np.float64, np.nan)
    change_exact: Array = column(np.float64, np.nan)


@dataclass(frozen=True, eq=False)
class RatedSides(Columns):
    """A rating of 0 is none here, and the last four columns hold only where the game counts."""

    reason: Array
    rating: Array
    opponent_rating: Array
    difference: Array
    used_difference: Array
    expected_hundredths: Array
    change_hundredths: Array


@dataclass(frozen=True)
class Rated:
    players: RatedPlayers
    first_ratings: FirstRatings
    entries: RatedEntries
    sides: RatedSides
