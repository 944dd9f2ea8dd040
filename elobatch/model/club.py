"""What a club publishes and remembers."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from elobatch.model.lines import GameLine
from elobatch.model.problems import Problem


class Standing(NamedTuple):
    """A member's line in one month's list."""

    rank: int | None
    key: str
    name: str
    fide_id: str | None
    id: str | None
    pool: str
    rating: float | None
    change: float | None
    games: int
    active: bool
    # The rest explains the above, and is not in the JSON.
    status: str
    score: float
    expected: float | None
    k: float | None
    k_uncapped: float | None
    k_reason: str
    first_games_needed: int

    def record(self) -> dict[str, object]:
        """The published fields. SQLite gives `active` back as a number."""
        return dict(zip(STANDING_FIELDS, self._replace(active=bool(self.active)), strict=False))


STANDING_FIELDS = Standing._fields[: Standing._fields.index("active") + 1]


class Revision(NamedTuple):
    """One revision of one month's list."""

    period: str
    number: int
    system: str
    start: str | None
    """The `start` setting that it was made under."""
    games: int
    digest: str
    """Of the month's games, whatever files they stood in."""


class Identity(NamedTuple):
    """Whom a key stands for, as last published."""

    key: str
    name: str
    fide_id: str
    id: str


class Correction(NamedTuple):
    period: str
    key: str
    name: str
    pool: str
    was: float | None
    now: float | None


class MemberMonth(NamedTuple):
    period: str
    standing: Standing
    games: list[GameLine]


class LoggedRun(NamedTuple):
    time: str
    outcome: str
    """`published`, `unchanged` or `failed`."""
    summary: str
    corrections: list[Correction]
    problems: list[Problem]


class Archive(Protocol):
    """All that has been published."""

    @property
    def lists(self) -> dict[str, list[Standing]]:
        """Each month's list in its latest revision, oldest first."""

    def revisions(self) -> dict[str, Revision]: ...

    def games(self, period: str) -> list[GameLine]: ...


@dataclass(frozen=True)
class Outcome:
    """What `update` and `list` return."""

    period: str | None = None
    standings: list[Standing] = field(default_factory=list)
    published: list[Revision] = field(default_factory=list)
    rebuilt: list[str] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
