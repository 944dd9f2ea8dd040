"""What the title regulations say of a player's result."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from elobatch.model.problems.findings import Phrase

TITLE_HOLDERS = ("GM", "IM", "WGM", "WIM", "FM", "WFM")
"""Those that count as titles for a norm."""
NO_FEDERATION = "FID"
INTERNATIONAL_OPEN = "1.4.3d"


class Verdict(StrEnum):
    MADE = "made"
    OPEN = "open"
    MISSED = "missed"


class Clause(NamedTuple):
    article: str
    met: bool | None
    """None for what may still be met, and for a doubt."""
    says: Phrase


class Target(NamedTuple):
    """So many points from the remaining games will do, if the unknown opponents average this or more."""

    points: float
    average: int


class Norm(NamedTuple):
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
    """Of the opponents in the games that count, after the floor, by position on the card."""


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
    found: Sequence[Norm] = ()
    gaps: Sequence[UndecidedNorm] = ()
    international: InternationalCounts | None = None
    unchecked: Phrase | None = None
    """Why some or all results were not examined."""

    @property
    def made(self) -> list[Norm]:
        return [norm for norm in self.found if norm.status is Verdict.MADE]
