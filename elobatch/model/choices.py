"""The closed sets that users choose from. The command line loads them, so this imports nothing heavy."""

from enum import StrEnum


class Pool(StrEnum):
    """A rating list, by speed of play."""

    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


POOLS = tuple(Pool)
"""Arrays hold a pool as its position here."""


class DateOrder(StrEnum):
    """The order of day, month and year in a written date."""

    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class RatingsFrom(StrEnum):
    """Whose rating is used where an event's file and a rating list disagree."""

    EVENT = "event"
    LIST = "list"


class NormEvent(StrEnum):
    """A kind of event to which special norm rules apply."""

    NATIONAL = "national"
    ZONAL = "zonal"
    TEAM_CHAMPIONSHIP = "team-championship"
    WORLD_CUP = "world-cup"


class Scheduler(StrEnum):
    """A service that can run a club's update regularly."""

    CRON = "cron"
    SYSTEMD = "systemd"
    WINDOWS = "windows"
    LAUNCHD = "launchd"
    GITHUB = "github"


class UpdateInterval(StrEnum):
    """How often ratings change: once a month, or after every game."""

    MONTH = "month"
    GAME = "game"


class TieBreakRules(StrEnum):
    """An edition of FIDE's tie-break regulations, C.07. They differ in how unplayed rounds count."""

    OF_2026 = "2026"
    OF_2024 = "2024"
    VIRTUAL = "virtual"


class Share(StrEnum):
    """How players who are level on points share the main prizes."""

    PLACE = "place"
    EQUAL = "equal"
    HORT = "hort"
