"""Rate chess crosstables by FIDE's rules, and keep a club's ranking list.

`__all__` is the whole public surface. Its names load on first use, so that `--help` stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elobatch.api.club import Club, ClubHistory, ClubList, ClubSeason
    from elobatch.api.rating import Report, rate
    from elobatch.model.problems.messages import InputError, OutputError, Problem

__version__ = "1.2.0"
__all__ = [
    "Club",
    "ClubHistory",
    "ClubList",
    "ClubSeason",
    "InputError",
    "OutputError",
    "Problem",
    "Report",
    "rate",
]


def __getattr__(name: str) -> object:
    for home in ("model.problems.messages", "api.rating", "api.club") if name in __all__ else ():
        if found := getattr(import_module(f"elobatch.{home}"), name, None):
            return found
    raise AttributeError(f"module 'elobatch' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
