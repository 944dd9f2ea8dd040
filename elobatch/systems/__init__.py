"""Rating systems: arrays in, arrays and reason codes out, with no files, clock or wording.

The command line loads this for the names, so a system itself is loaded only when it is used.
"""

from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elobatch.systems.interface import RatingSystem


class System(StrEnum):
    """The name of a rating system. Each is a module here, whose `SYSTEM` is a `RatingSystem`."""

    FIDE = "fide"
    ELO = "elo"
    GLICKO2 = "glicko2"

    @property
    def rules(self) -> "RatingSystem":
        """Import the system's module, and return its `RatingSystem`."""
        system: RatingSystem = import_module(f"{__name__}.{self}").SYSTEM
        return system
