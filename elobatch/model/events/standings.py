"""An event's final order, of players or of teams, with the working behind every place."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from elobatch.model.choices import TieBreakRules
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.problems.findings import Phrase


class RoundKind(StrEnum):
    """What a round was for one competitor, by the categories of C.07, 16.2."""

    PLAYED = auto()
    PENDING = auto()
    FORFEIT_WIN = auto()
    FORFEIT_LOSS = auto()
    AWARDED_BYE = auto()
    """The pairing gave it, or it is worth a win."""
    REQUESTED_BYE = auto()
    """Also a round before a late entry or after a withdrawal."""
    FREE = auto()
    """A round with no opponent in a round robin, which adds nothing."""


class RoundResult(NamedTuple):
    """One round of one competitor, who is a player or a team."""

    round: int
    """Where the games have no rounds, they are counted in the order of play."""
    kind: RoundKind
    opponent: int | None = None
    """A position among the competitors."""
    points: float = 0
    conceded: float = 0
    is_black: bool = False
    boards: tuple[float, ...] = ()
    """A team's points on each board."""

    @property
    def rival(self) -> int:
        """Return the opponent of a round that must have one."""
        assert self.opponent is not None
        return self.opponent

    @property
    def is_voluntary(self) -> bool:
        """True for a round in which the competitor was not there to play (16.1.2)."""
        return self.kind in (RoundKind.REQUESTED_BYE, RoundKind.FORFEIT_LOSS)


class Term(NamedTuple):
    """What one round adds to a tie-break."""

    result: RoundResult
    value: float
    opponent_score: float | None = None
    """Where the value rests on it: the opponent's score as it counts, or that of a stand-in."""
    is_cut: bool = False


class Working(NamedTuple):
    """One competitor's value in one tie-break, and how it came about."""

    value: float | None
    terms: Sequence[Term] = ()
    merit: tuple[float, ...] | None = None
    """What ranks competitors, the highest first, if that is not the value."""


class PlacesFrom(StrEnum):
    """Where the places of a table come from."""

    FILE = auto()
    TIEBREAKS = auto()
    POINTS = auto()


class Placing(NamedTuple):
    """One row of the standings."""

    competitor: int
    """A position among the event's cards, or among its teams."""
    name: str
    number: int | None
    place: int
    points: float
    figures: Sequence[float | None] = ()
    """One for each of the table's headings."""
    workings: Sequence[Working] = ()
    """One for each of the table's tie-breaks."""
    path: tuple[int, ...] = ()
    """The place that we work out after the points, and after each of those tie-breaks."""
    record: Sequence[RoundResult] = ()
    match_points: float | None = None
    game_points: float | None = None


@dataclass(frozen=True)
class Standings:
    """The players or the teams of one event, from the winner down."""

    rows: list[Placing]
    places_from: PlacesFrom
    edition: TieBreakRules
    order: Sequence[TieBreak] = ()
    """As announced."""
    tiebreaks: Sequence[TieBreak] = ()
    """Those that were worked out: of the order, or with none the usual ones, which decide nothing."""
    headings: Sequence[str] = ()
    """The codes of the tie-breaks, or the headings of the file's own columns."""
    notes: Sequence[Phrase] = ()
    of_teams: bool = False
    has_rounds: bool = True
    is_prearranged: bool = False

    @cached_property
    def by_competitor(self) -> dict[int, Placing]:
        return {row.competitor: row for row in self.rows}

    def deciding_step(self, upper: Placing, lower: Placing) -> int | None:
        """Return the position of the tie-break that puts one ahead of another on equal points, or None."""
        steps = zip(upper.path[1:], lower.path[1:], strict=True)
        step = next((step for step, (ours, theirs) in enumerate(steps) if ours != theirs), None)
        return (
            step
            if upper.path[0] == lower.path[0] and upper.path < lower.path and upper.place < lower.place
            else None
        )
