"""1.4.6 to 1.4.9: from the opponents' ratings and a score to a performance, in whole numbers."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from elobatch.systems.fide import conversion

UNRATED = 1400
_LEAST_PERCENTAGE = 35


class NormRequirements(NamedTuple):
    """What one title's norm needs: performance, average, rating floor and opponents' titles."""

    title: str
    performance: int
    average: int
    floor: int
    quota_titles: tuple[str, ...]
    pointless_for: tuple[str, ...]


STANDARDS = (
    NormRequirements("GM", 2600, 2380, 2200, ("GM",), ("GM",)),
    NormRequirements("IM", 2450, 2230, 2050, ("GM", "IM"), ("GM", "IM")),
    NormRequirements("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM"), ("GM", "WGM")),
    NormRequirements("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM"), ("GM", "IM", "WGM", "WIM")),
)


class Opponent(NamedTuple):
    """What the norm rules need to know of an opponent."""

    card: int
    """Below 0 for somebody who is yet to be paired."""
    rating: int
    titles: frozenset[str]
    federation: str | None


class NormGame(NamedTuple):
    """One game of a norm candidate, played or to come."""

    at: int | None
    """Its position on the player's card, once it is paired."""
    opponent: Opponent
    half_points: int | None
    """None while it is to come."""


def score_in(games: Sequence[NormGame]) -> int:
    """Return the score in these games, in half points."""
    return sum(game.half_points or 0 for game in games)


def floored(games: Sequence[NormGame], standard: NormRequirements, *, double: bool) -> list[int]:
    """Return the opponents' ratings, with the lowest raised to the norm's floor (1.4.6c).

    In a double round robin it is raised in both games.
    """
    ratings = [game.opponent.rating for game in games]
    lowest = ratings.index(min(ratings))
    for at, game in enumerate(games):
        if at == lowest or (double and game.opponent.card == games[lowest].opponent.card):
            ratings[at] = max(ratings[at], standard.floor)
    return ratings


def mean(ratings: Sequence[int]) -> int:
    """Return the average rating as a whole number, with halves rounded up (1.4.7)."""
    return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings))


def least_total(average: int, games: int) -> int:
    """Return the least sum of so many ratings whose mean rounds to `average`."""
    return average * games - games // 2


@cache
def dp(half_points: int, games: int) -> int:
    """Return the rating difference dp that FIDE's table gives for this score in so many games."""
    return int(conversion.dp(np.array(half_points), np.array(games)))


def is_enough(half_points: int, games: int) -> bool:
    """True if the score is at least 35%, unrounded (1.4.8b)."""
    return 50 * half_points >= _LEAST_PERCENTAGE * games


def least_average(standard: NormRequirements, half_points: int, games: int) -> int | None:
    """Return the lowest average of opponents with which this score makes the norm, as in the Annex.

    Return None if the score is too low against any opponents.
    """
    if not is_enough(half_points, games):
        return None
    return max(standard.average, standard.performance - dp(half_points, games))


def required(standard: NormRequirements, average: int, games: int) -> int | None:
    """Return the fewest half points that make the norm against this average, as in the Annex.

    Return None if the opponents are too weak.
    """
    needed = ((each, least_average(standard, each, games)) for each in range(2 * games + 1))
    return next((half_points for half_points, least in needed if least and average >= least), None)
