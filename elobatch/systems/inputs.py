"""What the rules need to know of one rating period. A rating or K of 0 is none; scores are half points."""

from dataclasses import dataclass

import numpy as np

from elobatch.model.codes import UNKNOWN
from elobatch.model.columns import NOBODY, Array, Columns, column


@dataclass(frozen=True, eq=False)
class Players(Columns):
    """A row for each player in each pool."""

    birth_year: Array = column(np.int32)
    previous_games: Array = column(np.int32, UNKNOWN)
    peak: Array = column(np.float64)
    current_rating: Array = column(np.float64)
    pooled_games: Array = column(np.int64)
    pooled_score: Array = column(np.int64)
    pooled_ratings: Array = column(np.int64)
    """The sum of the opponents' ratings in the pooled games."""
    debuted: Array = column(bool)
    """An earlier period had the first event, so none is dropped now."""


@dataclass(frozen=True, eq=False)
class Entries(Columns):
    """A row for each player in each event, sorted by player and then by the events' order."""

    player: Array = column(np.intp)
    pool: Array = column(np.int8)
    start: Array = column(np.int32)
    rating: Array = column(np.float64)
    k: Array = column(np.float64)
    k_reason: Array = column(np.int8)


@dataclass(frozen=True, eq=False)
class Sides(Columns):
    """A row for each player in each pairing. The first four columns point into `Entries`."""

    entry: Array = column(np.intp)
    opponent: Array = column(np.intp, NOBODY)
    partner: Array = column(np.int32, NOBODY)
    opponent_partner: Array = column(np.int32, NOBODY)
    kind: Array = column(np.int8)
    score: Array = column(np.int8, UNKNOWN)
