"""What a club publishes and remembers."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from elobatch.model.findings import Finding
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
    adjustment: float
    """By the committee or a new season, apart from the `change` from games."""
    deviation: float | None
    # The rest explains the above, and is not in the JSON.
    status: str
    score: float
    expected: float | None
    k: float | None
    k_uncapped: float | None
    k_reason: str
    first_games_needed: int
    volatility: float | None

    def record(self) -> dict[str, object]:
        """The published fields. SQLite gives `active` back as a number."""
        return dict(zip(STANDING_FIELDS, self._replace(active=bool(self.active)), strict=False))


STANDING_FIELDS = Standing._fields[: Standing._fields.index("deviation") + 1]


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
    decisions: str
    """A digest of the month's adjustments; empty if it has none."""
    scores: str
    """A digest of its matches' scores and home sides; empty where they were not kept."""


class Adjusted(NamedTuple):
    key: str
    pool: str
    day: str
    amount: float
    reason: str | None
    """None for a new season's."""


class Membership(NamedTuple):
    key: str
    groups: str
    """Separated by `|`."""
    hidden: str
    """If the member is: every name that they go by, separated likewise."""


class Earlier(NamedTuple):
    """A rating from before the first list."""

    key: str
    period: str
    rating: float


PLAYED: dict[str, type] = {
    **dict.fromkeys(("period", "date", "event", "player_key", "pool", "opponent", "opponent_key"), str),
    **dict.fromkeys(("partner", "result", "reason"), str),
    **dict.fromkeys(("score", "home", "opponent_rating", "difference", "change_exact"), float),
}
"""What a season's table and the page need of each game. In a frame, the texts are categories."""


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
    adjusted: list[Adjusted]


class LoggedRun(NamedTuple):
    time: str
    outcome: str
    """`published`, `unchanged`, `withdrawn` or `failed`."""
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

    def adjustments(self) -> dict[str, list[Adjusted]]: ...

    def people(self) -> list[Identity]: ...

    def memberships(self) -> list[Membership]: ...

    def names_of(self, keys: Collection[str]) -> set[str]:
        """Every name that these members were published under."""

    def earlier(self) -> list[Earlier]: ...

    def updated(self) -> str:
        """The day on which a list was last published."""


def renamed(standings: Iterable[Standing], people: Iterable[Identity]) -> list[Standing]:
    """Under the names that the members have now."""
    names = {each.key: each.name for each in people}
    return [each._replace(name=names.get(each.key, each.name)) for each in standings]


@dataclass(frozen=True)
class Outcome:
    """What `update` and `list` return."""

    period: str | None = None
    standings: list[Standing] = field(default_factory=list)
    published: list[Revision] = field(default_factory=list)
    rebuilt: list[str] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """The problems, before they were put into words."""

    @property
    def changed(self) -> bool:
        return bool(self.published or self.withdrawn)
