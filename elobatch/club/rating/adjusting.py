"""Moving ratings by decision: a new season's reset, and the committee's adjustments."""

import hashlib
from collections.abc import Sequence
from math import isnan

import numpy as np

from elobatch.club.inputs.decisions import Adjustment
from elobatch.model.frames import Array


def regressed(rating: Array, share: float, towards: float, *, whole: bool) -> Array:
    """Return the ratings moved by `share` of the way to `towards`, rounded half up if `whole`."""
    moved = rating + share * (towards - rating)
    # The floats' noise must not leave a true half short.
    return np.asarray(np.floor(moved + 0.5 + 1e-9) if whole else moved)


def amount_of(adjustment: Adjustment, rating: float) -> float:
    """Return the points that an adjustment adds to `rating`, whether it gives a change or a new rating."""
    return adjustment.change if isnan(adjustment.rating) else adjustment.rating - rating


def digest(adjustments: Sequence[Adjustment], keys: Array) -> str:
    """Return a hash of the adjustments, whatever their order, or "" if there are none."""
    facts = [
        (str(each.day), keys[each.person], str(each.pool), each.rating, each.change, each.reason)
        for each in adjustments
    ]
    return hashlib.sha256(ascii(sorted(map(ascii, facts))).encode()).hexdigest() if facts else ""
