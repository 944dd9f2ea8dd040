"""The rules that depend on the day an event starts. Articles are those of B.02 as it stood on that day."""

from datetime import date
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array

CLAMP = 400
NEVER = 10_000
REFORM = date(2024, 3, 1)
"""The rules of this day also stand in for those that we lack, and are the earliest that a club uses."""
_FIRST_FOR_RAPID_AND_BLITZ = date(2022, 10, 1)
_HALVES_GO_AWAY_FROM_ZERO = np.datetime64("2018-10")
_RAISED_BELOW = 2000


class Edition(NamedTuple):
    """One version of FIDE's rating regulations, and the day on which it came into force."""

    since: date
    floor: int = 1400
    """7.2.1, and before the reform 7.21."""
    caps_k: bool = True
    """8.3.3: K times the games of a period may not pass 700."""
    junior_until_birthday: bool = False
    """8.56: K is 40 until the 18th birthday, and not to the end of that year."""
    clamps_once: bool = False
    """8.3.1: the stronger player's difference is clamped in only one game of an event."""
    half_point_bonus: int = 0
    """8.23, later 8.2.3: what a first rating gains for each half point above 50%. With 0, 8.2.2 applies."""
    rates_round_robins_apart: bool = False
    """8.22: a round robin rated its unrated players among the rest. We do not."""
    unclamped_from: int = NEVER
    """Standard, 8.3.1: the clamp does not apply to a player with this rating or more."""
    unrated_gap: int = NEVER
    """Rapid and blitz: a game with this gap or more is not rated..."""
    unrated_gap_above: int = NEVER
    """...if either player is above this rating."""


_OF_2017 = Edition(
    date(2017, 7, 1),
    floor=1000,
    junior_until_birthday=True,
    half_point_bonus=20,
    rates_round_robins_apart=True,
)
EDITIONS = (
    _OF_2017._replace(since=date(2014, 7, 1), caps_k=False, half_point_bonus=15),
    _OF_2017,
    Edition(date(2022, 1, 1), floor=1000, clamps_once=True, half_point_bonus=20),
    Edition(REFORM),
    Edition(date(2024, 12, 1), unrated_gap=600, unrated_gap_above=2600),
    Edition(date(2025, 10, 1), unclamped_from=2650, unrated_gap=600, unrated_gap_above=2600),
)
_SINCE = np.array([edition.since for edition in EDITIONS], "datetime64[D]")


def are_known(start: Array, standard: Array) -> Array:
    """Return a mask of the events, by their first day and their pool, for which we have the rules."""
    return np.asarray(start >= np.where(standard, _SINCE[0], np.datetime64(_FIRST_FOR_RAPID_AND_BLITZ)))


def edition_of(start: Array, standard: Array, *, from_the_reform: bool = False) -> Array:
    """Return the position in EDITIONS of each event's rules, or of the reform's where we have none."""
    day = np.where(are_known(start, standard), start, np.datetime64(REFORM)).astype(_SINCE.dtype)
    return (
        np.searchsorted(_SINCE, np.maximum(day, np.datetime64(REFORM)) if from_the_reform else day, "right")
        - 1
    )


def rule(name: str, edition: Array) -> Array:
    """Return one field of `Edition` for each of these positions in EDITIONS."""
    return np.take([getattr(each, name) for each in EDITIONS], edition)


def largest_difference(edition: Array, standard: Array, rating: Array) -> Array:
    """Return the largest rating difference that counts for each entry: 400, or no limit (8.3.1)."""
    return np.where(standard & (rating >= rule("unclamped_from", edition)), NEVER, CLAMP).astype(np.int16)


def gap_too_wide(edition: Array, own: Array, opponent: Array) -> Array:
    """Return a mask of the rapid or blitz games whose rating gap leaves them unrated for both players."""
    gap, above = rule("unrated_gap", edition), rule("unrated_gap_above", edition)
    too_wide: Array = (np.abs(own - opponent) >= gap) & (np.maximum(own, opponent) > above)
    return too_wide


def halves_go_up(month: "np.datetime64 | None") -> bool:
    """True if a month's change of -1.5 is -1. FIDE's lists show this, and its text does not."""
    return month is not None and bool(_SINCE[0] <= month < _HALVES_GO_AWAY_FROM_ZERO)


def raised_by_the_reform(rating: Array) -> Array:
    """Return the ratings as the list of March 2024 had them: those below 2000 gained 40% of the gap."""
    return np.asarray(rating + np.floor(0.4 * np.fmax(_RAISED_BELOW - rating, 0) + 0.5))
