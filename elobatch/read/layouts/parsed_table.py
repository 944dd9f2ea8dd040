"""What a layout gives back."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import Array


class ParsedTable(NamedTuple):
    """The tournament that a layout read from a table, with the columns and rows that it used."""

    tournament: Tournament
    layout: str
    """A key of the locales' `[layout]`."""
    roles: Mapping[int, str]
    """The columns that were read, in the words of `--column`."""
    rows: Array
    explained: Collection[int] = ()
    """Rows that need no warning for being left out: they repeat another row, or were already reported."""
