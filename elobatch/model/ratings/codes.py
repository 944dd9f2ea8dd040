"""The reasons that the rules give. The report puts them into words."""

from enum import IntEnum
from functools import cached_property


class Code(IntEnum):
    """A small integer for arrays, with a text label for output."""

    @cached_property
    def label(self) -> str:
        """Return the name used in JSON, the ledger and the locale files, such as `not-played`."""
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
    CARRIED = 14
    """A list gave it for an earlier month."""
    UNDER_18 = 15
    OVER_18 = 16
    """These two only tell the rules what a full birth date says of the event's first day."""

    @property
    def source(self) -> str | None:
        """Return the JSON's coarser `k_source`: who gave K, `derived` or `assumed`. None with no K."""
        if self is KReason.NONE:
            return None
        if self <= KReason.FIDE_LIST:
            return self.label
        return "derived" if self <= KReason.ESTABLISHED or self is KReason.CARRIED else "assumed"


class Status(Code):
    """Whether a player is rated after a period, has just earned a rating, or has lost it."""

    RATED = 0
    UNRATED = 1
    FIRST_RATING = 2
    BELOW_FLOOR = 3
