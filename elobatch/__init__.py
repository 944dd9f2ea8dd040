"""Rate chess crosstables by FIDE's rules, and keep a club's ranking list.

`__all__` is the whole public surface. Its names load on first use, so that `--help` stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elobatch.api.club import Club, ClubHistory, ClubList
    from elobatch.api.rating import Report, rate
    from elobatch.model.problems import InputError, OutputError, Problem

__version__ = "1.0.0"
__all__ = ["Club", "ClubHistory", "ClubList", "InputError", "OutputError", "Problem", "Report", "rate"]

_HOMES = {
    "Club": "api.club",
    "ClubHistory": "api.club",
    "ClubList": "api.club",
    "InputError": "model.problems",
    "OutputError": "model.problems",
    "Problem": "model.problems",
    "Report": "api.rating",
    "rate": "api.rating",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'elobatch' has no attribute {name!r}")
    return getattr(import_module(f"elobatch.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
