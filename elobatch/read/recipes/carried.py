"""The hidden sheet in which a corrected workbook carries what the user said about it.

Each row has its kind in column A. A row of the kind `recipe` has one entry in column B.
"""

from collections.abc import Iterable
from dataclasses import replace

from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.text import tidy
from elobatch.read.recipes.parsing import Entry, read_recipes

SHEET, RECIPE = "elobatch", "recipe"


def carried_entries(grids: Iterable[Grid], findings: Findings) -> list[Entry]:
    """Return the entries that a workbook carries, each for that workbook alone, and record their mistakes."""
    return [
        _entry_at(grid.place(row, 1), entry)
        for grid in grids
        if grid.sheet == SHEET and grid.width > 1
        for row in range(grid.height)
        if grid.text(row, 0) == RECIPE
        for entry in read_recipes(grid.file, str(grid.values[grid.codes[row, 1]]), findings)
    ]


def _entry_at(place: Place, entry: Entry) -> Entry:
    """Return the entry for the file in which it stands, with its cell as the place of any problem."""
    return Entry(replace(entry.recipe, file=tidy(place.file or "")), lambda _: place)
