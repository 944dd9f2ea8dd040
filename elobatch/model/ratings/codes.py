"""The reasons that the rules give. The report puts them into words."""

from enum import IntEnum
from functools import cached_property


class Code(IntEnum):
    @cached_property
    def label(self) -> str:
        """The name in JSON, in the ledger and in the locale files."""
        return self.name.lower().replace("_", "-")


class GameKind(Code):
    """What a file says of a game."""

    PLAYED = 0
    BYE = 1
    NOT_PLAYED = 2
    FORFEIT = 3
    NOT_RATED = 4
    ABSENT = 5
    """No game: the row only keeps a player with none in the event."""


class Reason(Code):
    """Why a game does not count. It continues `GameKind`, whose values it shares."""

    COUNTS = 0
    BYE = 1
    NOT_PLAYED = 2
    FORFEIT = 3
    NOT_RATED = 4
    ABSENT = 5
    UNRATED_OPPONENT = 6
    UNRATED_PLAYER = 7
    GAP_600 = 8
    TIME_CONTROL = 9


class KReason(Code):
    """Where a K comes from."""

    NONE = 0
    OPTION = 1
    EVENT = 2
    PLAYERS = 3
    FIDE_LIST = 4
    REACHED_2400 = 5
    JUNIOR = 6
    NEWCOMER = 7
    ESTABLISHED = 8
    ASSUMED = 9
    STANDARD_RATING = 10
    ELO_DEFAULT = 11
    TITLE = 12
    AGE_GROUP = 13

    @property
    def source(self) -> str | None:
        """The coarser `k_source` of the JSON."""
        if self is KReason.NONE:
            return None
        if self <= KReason.FIDE_LIST:
            return self.label
        return "derived" if self <= KReason.ESTABLISHED else "assumed"


class Status(Code):
    RATED = 0
    UNRATED = 1
    FIRST_RATING = 2
    BELOW_FLOOR = 3
