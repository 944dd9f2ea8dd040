"""The refusal of a file or table in which no games were found."""

from enum import StrEnum, auto

from elobatch.model.problems.findings import NOWHERE, Place, Refusal


class NoGamesCause(StrEnum):
    """Why there are no games. Each has its wording under `no-games`."""

    UNKNOWN = auto()
    EMPTY = auto()
    UNPLAYED = auto()
    STANDINGS = auto()
    """The table has points, but no results."""
    OPPONENTS = auto()
    """The rounds do not say whom anybody met."""
    LAYOUT = auto()
    """There seem to be results, but in no known layout."""


class NoGames(Refusal):
    """A refusal because a file or table has no games, with the cause."""

    def __init__(self, cause: NoGamesCause, place: Place = NOWHERE, /, **details: object) -> None:
        super().__init__(f"no-games.{cause}", place, **details)
        self.cause = cause
