"""Rate chess crosstables by FIDE's rules, and keep a club's ranking list.

`__all__` is the whole public surface. Its names load on first use, so that `--help` stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elobatch.api import Report, rate
    from elobatch.club.api import Club, ClubHistory, ClubList
    from elobatch.problems import InputError, OutputError, Problem

__version__ = "1.0.0"
__all__ = ["Club", "ClubHistory", "ClubList", "InputError", "OutputError", "Problem", "Report", "rate"]

_HOMES = {
    "Club": "club.api",
    "ClubHistory": "club.api",
    "ClubList": "club.api",
    "InputError": "problems",
    "OutputError": "problems",
    "Problem": "problems",
    "Report": "api",
    "rate": "api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'elobatch' has no attribute {name!r}")
    return getattr(import_module(f"elobatch.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
