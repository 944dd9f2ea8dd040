"""The rules that depend on the day an event starts."""

from datetime import date
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array

CLAMP = 400
_NEVER = 10_000


class Edition(NamedTuple):
    """One version of FIDE's rating regulations, and the day on which it came into force."""

    since: date
    unclamped_from: int = _NEVER
    """Standard, 8.3.1: the clamp does not apply to a player with this rating or more."""
    unrated_gap: int = _NEVER
    """Rapid and blitz: a game with this gap or more is not rated..."""
    unrated_gap_above: int = _NEVER
    """...if either player is above this rating."""


EDITIONS = (
    Edition(date(2024, 3, 1)),
    Edition(date(2024, 12, 1), unrated_gap=600, unrated_gap_above=2600),
    Edition(date(2025, 10, 1), unclamped_from=2650, unrated_gap=600, unrated_gap_above=2600),
)


def edition_of(start: Array) -> Array:
    """Return the position in EDITIONS of the rules in force on each day.

    An event from before them all takes the first.
    """
    return np.searchsorted(np.array([edition.since for edition in EDITIONS[1:]], start.dtype), start, "right")


def largest_difference(edition: Array, standard: Array, rating: Array) -> Array:
    """Return the largest rating difference that counts for each entry: 400, or no limit (8.3.1)."""
    unclamped = standard & (rating >= np.take([each.unclamped_from for each in EDITIONS], edition))
    return np.where(unclamped, _NEVER, CLAMP).astype(np.int16)


def gap_too_wide(edition: Array, own: Array, opponent: Array) -> Array:
    """Return a mask of the rapid or blitz games whose rating gap leaves them unrated for both players."""
    gap = np.take([each.unrated_gap for each in EDITIONS], edition)
    above = np.take([each.unrated_gap_above for each in EDITIONS], edition)
    too_wide: Array = (np.abs(own - opponent) >= gap) & (np.maximum(own, opponent) > above)
    return too_wide
