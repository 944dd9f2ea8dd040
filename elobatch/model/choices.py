"""The closed sets that users choose from. The command line loads them, so this imports nothing heavy."""

from enum import StrEnum


class Pool(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


POOLS = tuple(Pool)
"""Arrays hold a pool as its position here."""


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class RatingsFrom(StrEnum):
    EVENT = "event"
    LIST = "list"


class NormEvent(StrEnum):
    NATIONAL = "national"
    ZONAL = "zonal"
    TEAM_CHAMPIONSHIP = "team-championship"
    WORLD_CUP = "world-cup"


class Scheduler(StrEnum):
    CRON = "cron"
    SYSTEMD = "systemd"
    WINDOWS = "windows"
    LAUNCHD = "launchd"
    GITHUB = "github"
