"""An event's prizes, and who wins them. Money is counted in cents."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from elobatch.model.problems.findings import NOWHERE, Place


class Category(NamedTuple):
    """The conditions of a prize. With none, it is of the main list."""

    rating_below: float | None = None
    rating_from: float | None = None
    unrated: bool | None = None
    """Alone, a yes is for the unrated only. Beside a rating it lets them in too."""
    born_from: date | None = None
    born_until: date | None = None
    sex: str | None = None
    federation: str | None = None
    team: str | None = None


MAIN_LIST = Category()


class Currency(NamedTuple):
    """What a table writes before or after its amounts, with any space between."""

    before: str = ""
    after: str = ""

    @property
    def sign(self) -> str:
        return (self.before + self.after).strip()

    def around(self, figure: str) -> str:
        return f"{self.before}{figure}{self.after}"


NO_CURRENCY = Currency()


class Prize(NamedTuple):
    """One row of the table of prizes."""

    name: str
    cents: int
    """0 for a trophy."""
    category: Category = MAIN_LIST
    named_place: int | None = None
    """The place that its name gives, as `Third` or `Bronze medal` does."""
    place: Place = NOWHERE
    currency: Currency = NO_CURRENCY


class Fact(StrEnum):
    """What must be known of a player to tell whether a prize is open to them."""

    RATING = auto()
    BIRTH = auto()
    SEX = auto()
    FEDERATION = auto()
    TEAM = auto()


class Award(NamedTuple):
    """What one player or team wins: a trophy, or their one sum of money."""

    competitor: int
    prizes: tuple[int, ...]
    """Rows of the table: one, or all those that are shared."""
    cents: int
    is_shared: bool = False
    is_to_a_team: bool = False


class Undecided(NamedTuple):
    """A prize that a missing fact could change."""

    prize: int
    lacking: Sequence[tuple[int, Fact]]
    """Each competitor in doubt, the best placed first, with what to supply."""


class PrizeList(NamedTuple):
    """One event's table of prizes, with the winners and what is still undecided."""

    prizes: Sequence[Prize]
    awards: Sequence[Award]
    undecided: Sequence[Undecided]

    def name_of(self, award: Award) -> str:
        """Return the name of an award's prize, or the names of those that it shares."""
        return " / ".join(dict.fromkeys(self.prizes[each].name for each in award.prizes))
