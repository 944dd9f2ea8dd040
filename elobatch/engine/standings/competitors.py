"""Those who are to be ranked in one table: an event's players, or its teams."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from elobatch.model.events.standings import Placing
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.problems.findings import Phrase
from elobatch.systems.tiebreaks.contest import Contest


class Field(NamedTuple):
    """The competitors with their points and rounds, and what their file says of their order."""

    rows: list[Placing]
    """By competitor, and with no places yet."""
    contest: Contest
    official_places: Sequence[int] = ()
    """The file's, by competitor, if it has any that agree with the points."""
    printed: Mapping[str, Sequence[float | None]] = {}
    """The file's own tie-break columns, by their headings."""
    lacks: frozenset[str] = frozenset()
    """What the file does not show, of `rounds`, `colours` and `numbers`."""
    usual: Sequence[TieBreak] = ()
    """The tie-breaks that such an event usually has, to be shown if it announces none."""
    play_off_places: Mapping[int, int] = {}
    """The places that the file gives to some competitors only, as after a play-off or lots."""
    notes: Sequence[Phrase] = ()

    @property
    def points(self) -> list[float]:
        return [row.points for row in self.rows]

    @property
    def is_of_teams(self) -> bool:
        return self.contest.secondary is not None


def agree_with_points(placed: Sequence[tuple[int, float]]) -> bool:
    """True if, of these pairs of a place and points, nobody stands above or beside one with more points."""
    return bool(placed) and all(
        points == points_above if place == place_above else points <= points_above
        for (place_above, points_above), (place, points) in pairwise(sorted(placed))
    )
