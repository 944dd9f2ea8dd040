"""1.1: the least time on the clock for which a standard game is rated."""

import numpy as np

from elobatch.model.frames import Array

LEAST_MINUTES = {2400: 120, 1800: 90, 0: 60}
"""Each player's minutes for 60 moves, by the rating that either of the two has reached."""


def is_too_short(minutes: Array, own: Array, opponent: Array) -> Array:
    """Mark the games whose clock gives too little. One whose minutes are NaN is not among them."""
    higher = np.maximum(own, opponent)
    least = np.select([higher >= level for level in LEAST_MINUTES], list(LEAST_MINUTES.values()))
    return np.asarray(minutes < least)
