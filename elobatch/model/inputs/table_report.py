"""How a table was read, so that a user can check it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area, Recipe
from elobatch.model.problems.findings import Place


class Unread(StrEnum):
    """Why a table gave neither games nor players. Each has its wording under `[account]`."""

    SKIPPED = "skip"
    SUMMARY = auto()
    UNPLAYED = auto()
    QUESTION = auto()
    OTHER = auto()


class TableReport(NamedTuple):
    """How one table was read: its layout, its columns' roles, and what was left out."""

    place: Place
    layout: str
    """A key of the locales' `[layout]`. For a table that gave nothing, it is why, as an `Unread`."""
    grid: Grid
    said: Recipe
    """What the user has said of it so far, as an entry for this table alone."""
    recipe: Recipe | None = None
    """The entry that reads it in this way. A table that an open question is about has none."""
    rows: int = 0
    """How many were read."""
    columns: Sequence[tuple[str, str]] = ()
    """Each role, and the columns behind it."""
    unused: Sequence[str] = ()
    skipped: Sequence[int] = ()
    """Filled rows under the heading that were not read, counted from 1."""
    roles: Mapping[int, str] = {}
    """The role of each column that was read, by its number in the file."""
    heading_row: int | None = None
    as_games: Recipe | None = None
    """For a table that was taken for a summary, any entry that would read games from it."""


def report_at(reports: Iterable[TableReport], file: str, sheet: str | None, cell: str) -> TableReport | None:
    """Return the report of the table that a cell is in, or else of its sheet's first, or None."""
    row, column = cell_position(cell)
    on_sheet = [each for each in reports if each.place[:2] == (file, sheet)]
    areas = ((each, each.said.rows or Area()) for each in on_sheet)
    begun = [each for each, area in areas if area.top <= row and (area.left or 0) <= column]
    return max(begun, key=_top_left, default=next(iter(on_sheet), None))


def _top_left(report: TableReport) -> tuple[int, int]:
    area = report.said.rows or Area()
    return area.left or 0, area.top
