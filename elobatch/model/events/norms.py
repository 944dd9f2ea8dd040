"""What the title regulations say of a player's result."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from elobatch.model.problems.findings import Phrase

TITLE_HOLDERS = ("GM", "IM", "WGM", "WIM", "FM", "WFM")
"""The titles that make an opponent a title holder for a norm."""
NO_FEDERATION = "FID"
INTERNATIONAL_OPEN = "1.4.3d"


class Verdict(StrEnum):
    """Whether a norm is made, can still be made, or is missed."""

    MADE = "made"
    OPEN = "open"
    MISSED = "missed"


class Clause(NamedTuple):
    """One article of the title regulations, whether a result meets it, and the explanation."""

    article: str
    met: bool | None
    """None for what may still be met, and for a doubt."""
    says: Phrase


class Target(NamedTuple):
    """The points from the remaining games that make a norm, if unknown opponents reach this average."""

    points: float
    average: int


class Norm(NamedTuple):
    """One player's result judged for one title: the verdict, its figures and its reasons."""

    card: int
    norm: str
    status: Verdict
    games: int
    score: float
    average: int
    performance: int
    required: float | None
    reasons: Sequence[Clause]
    needs: float | None = None
    failed: str | None = None
    credited: int | None = None
    exemption: str | None = None
    remaining: int = 0
    """The games to come."""
    targets: Sequence[Target] = ()
    ratings: Mapping[int, int] = {}
    """The opponents' ratings in the games that count, after the floor, by position on the card."""


class UndecidedNorm(NamedTuple):
    """A norm that hangs on something that the files do not say."""

    card: int
    norm: str
    lacking: str
    """`title`, `federation`, `host` or `sex`."""
    whose: Sequence[int] = ()
    """The cards that lack it. Empty if all do."""


class InternationalCounts(NamedTuple):
    """The counts of 1.4.3d, each in its worst round."""

    players: int
    federations: int
    titled: int


class Norms(NamedTuple):
    """All that the norm check found in one event."""

    found: Sequence[Norm] = ()
    gaps: Sequence[UndecidedNorm] = ()
    international: InternationalCounts | None = None
    unchecked: Phrase | None = None
    """Why some or all results were not examined."""

    @property
    def made(self) -> list[Norm]:
        """Return the norms that were achieved, leaving out the open and the missed."""
        return [norm for norm in self.found if norm.status is Verdict.MADE]
