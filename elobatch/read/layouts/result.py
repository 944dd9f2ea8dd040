"""What a layout gives back."""

from collections.abc import Mapping
from typing import NamedTuple

from elobatch.model.frames import Array
from elobatch.model.tournament import Tournament


class Read(NamedTuple):
    tournament: Tournament
    layout: str
    """A key of the locales' `[layout]`."""
    roles: Mapping[int, str]
    """The columns that were read, in the words of `--column`."""
    rows: Array
