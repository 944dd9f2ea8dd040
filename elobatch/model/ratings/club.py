"""What a club publishes and remembers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol

import pandas as pd

from elobatch.model.frames import Array, distinct_rows
from elobatch.model.problems.findings import Finding
from elobatch.model.problems.messages import Problem
from elobatch.model.ratings.lines import GameLine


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
    opening_deviation: float | None
    """As the month began. Lists from before the ledger's version 3 lack it, and the volatility too."""
    opening_volatility: float | None

    def record(self) -> dict[str, object]:
        """Return the published fields as a dict, with `active` as a bool, as SQLite gives a number."""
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
    """A digest of the month's games, whatever files they stood in."""
    decisions: str
    """A digest of the month's adjustments; empty if it has none."""
    scores: str
    """A digest of its matches' scores and home sides; empty where they were not kept."""


class AppliedAdjustment(NamedTuple):
    """A change to a member's rating by the committee or a new season, and not by games."""

    key: str
    pool: str
    day: str
    amount: float
    reason: str | None
    """None for a new season's."""


class Membership(NamedTuple):
    """The groups that a member belongs to, and whether they are hidden from publication."""

    key: str
    groups: str
    """Separated by `|`."""
    hidden: str
    """Every name that a hidden member goes by, separated likewise. Empty for anybody else."""


class EarlierRating(NamedTuple):
    """A rating from before the first list."""

    key: str
    period: str
    rating: float


PLAYED: dict[str, type] = {
    **dict.fromkeys(("period", "date", "event", "player_key", "pool", "opponent", "opponent_key"), str),
    **dict.fromkeys(("player", "partner", "result", "reason"), str),
    **dict.fromkeys(("score", "rating", "opponent_rating", "difference", "change_exact"), float),
    "home": int,
}
"""What a season's table and the page need of each game. In a frame, the texts are categories."""


HISTORY: dict[str, type] = {
    **dict.fromkeys(("period", "key", "pool", "name", "fide_id", "id", "status", "k_reason"), str),
    **dict.fromkeys(("rank", "games", "active", "first_games_needed"), int),
    **dict.fromkeys(("rating", "change", "deviation"), float),
}
"""What the page, the seasons and the table of months need of a Standing. The IDs are only checked."""

MemberInPool = tuple[str, str]
"""A key and a pool."""


def members_in(rows: pd.DataFrame, key: str = "key") -> tuple[Array, list[MemberInPool]]:
    """Return each row's position among the distinct (key, pool) pairs, and those pairs."""
    member, first = distinct_rows(rows, key, "pool")
    return member, list(rows[[key, "pool"]].take(first).itertuples(index=False, name=None))


Lists = Mapping[str, list[Standing]]
"""By period, oldest first."""


class ListsOnDemand(Lists):
    """Monthly lists by period, each made on first use, as a run needs only the last few."""

    def __init__(self, periods: Iterable[str], make: Callable[[str], list[Standing]]) -> None:
        self._periods, self._make = list(periods), cache(make)

    def __getitem__(self, period: str) -> list[Standing]:
        if period not in self:
            raise KeyError(period)
        return self._make(period)

    def __contains__(self, period: object) -> bool:
        return period in self._periods

    def __iter__(self) -> Iterator[str]:
        return iter(self._periods)

    def __len__(self) -> int:
        return len(self._periods)


class PublishedPerson(NamedTuple):
    """Whom a key stands for, as last published."""

    key: str
    name: str
    fide_id: str
    id: str


class Correction(NamedTuple):
    """A published rating that has changed since: what it was, and what it is now."""

    period: str
    key: str
    name: str
    pool: str
    was: float | None
    now: float | None


class MemberMonth(NamedTuple):
    """One member's standing, games and adjustments in one month."""

    period: str
    standing: Standing
    games: list[GameLine]
    adjusted: list[AppliedAdjustment]


class LoggedRun(NamedTuple):
    """One entry in the log of a club's updates."""

    time: str
    outcome: str
    """`published`, `unchanged`, `withdrawn`, `hidden` or `failed`."""
    summary: str
    corrections: list[Correction]
    problems: list[Problem]


class Archive(Protocol):
    """Read access to all that a club has published."""

    @property
    def lists(self) -> Lists:
        """Return each month's list in its latest revision, oldest first."""

    def revisions(self) -> dict[str, Revision]:
        """Return the latest revision of each month's list, by period."""

    def games(self, period: str) -> list[GameLine]:
        """Return the published games of one month, a line for each player in each."""

    def history(self) -> pd.DataFrame:
        """Return the lines of all the `lists`, with the columns of HISTORY, to nine decimals."""

    def played(self) -> pd.DataFrame:
        """Return every month's games, with the columns of PLAYED."""

    def adjustments(self) -> dict[str, list[AppliedAdjustment]]:
        """Return the rating adjustments that were applied, by period."""

    def people(self) -> list[PublishedPerson]:
        """Return each member's key, name and IDs, as last published."""

    def memberships(self) -> list[Membership]:
        """Return the members' groups, and who is hidden."""

    def names_of(self, keys: Collection[str]) -> set[str]:
        """Return every name that these members were published under."""

    def earlier(self) -> list[EarlierRating]:
        """Return the ratings from before the first list."""

    def updated(self) -> str:
        """Return the day on which a list was last published."""


def renamed(standings: Iterable[Standing], people: Iterable[PublishedPerson]) -> list[Standing]:
    """Return the standings under the names that the members have now."""
    names = {each.key: each.name for each in people}
    return [each._replace(name=names.get(each.key, each.name)) for each in standings]


@dataclass(frozen=True)
class ClubOutcome:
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
        """True if any list was published or withdrawn."""
        return bool(self.published or self.withdrawn)
