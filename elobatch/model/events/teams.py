"""What a TRF says of a team event besides its players' games."""

from collections.abc import Mapping
from typing import NamedTuple

from elobatch.model.events.scoring import Scoring, SpecialPoints
from elobatch.model.problems.findings import NOWHERE, Place

TeamAndRound = tuple[int, int]
"""A team's start number, and a round."""


class Team(NamedTuple):
    """One team, with any totals and place that its file states."""

    number: int
    name: str
    players: tuple[int, ...]
    """Their start numbers, in the order of the boards."""
    match_points: float | None = None
    game_points: float | None = None
    final_place: int | None = None
    nickname_and_strength: str = ""
    """As a TRF has them, to be written back."""
    place: Place = NOWHERE


class TeamFacts(NamedTuple):
    """A team event's teams and scoring, and the matches that its games do not show."""

    teams: tuple[Team, ...] = ()
    match_scoring: Scoring | None = None
    special_match_points: tuple[SpecialPoints, ...] = ()
    special_game_points: tuple[SpecialPoints, ...] = ()
    by_game_points: bool = False
    """Whether game points, and not match points, come first."""
    colours: str = ""
    """Of the team that has White, on each board: `WBWB`."""
    allocated_byes: frozenset[TeamAndRound] = frozenset()
    allocated_points: tuple[float, float] | None = None
    """The match points and game points of such a bye."""
    requested_byes: Mapping[TeamAndRound, float] = {}
    """Each with its score: 0, ½ or 1."""
    forfeits: Mapping[TeamAndRound, tuple[int, float]] = {}
    """Each with the other team, and this one's score."""
    line_ups: Mapping[TeamAndRound, tuple[int, ...]] = {}
    """The players by board, where they were not in the usual order. An empty board has 0."""
    unopposed: Mapping[tuple[int, int], str] = {}
    """TRF's letter for each player's round with no opponent, which may be a bye or an empty board."""
