"""Ratings that their own comma cut in two, in a CSV file typed by hand: `1,850` and `1500,5`."""

import re

import numpy as np

from elobatch.model.frames import Array
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.vocabulary import ALL_RATINGS, Meaning


def report_split_ratings(table: Table, context: ReadContext) -> None:
    """Report ratings that a comma cut into two cells: an error for `1,850`, and a warning for `1500,5`."""
    grid, width = table.grid, len(table.headings)
    if grid.sheet is not None:
        return

    def matching(rows: Array, column: int, pattern: str) -> Array:
        return rows[table.cells(column, rows).where(re.compile(pattern).fullmatch)]

    def split(rows: Array, column: int, before: str, after: str) -> dict[int, str]:
        found = matching(matching(rows, column, before), column + 1, after) if column + 1 < width else ()
        return {row: f"{grid.text(row, column)},{grid.text(row, column + 1)}" for row in map(int, found)}

    # `1500,5` may be a rating and a K, unless it has pushed a number out from under the headings.
    beyond = 1 + max((column for column in range(width) if table.title(column)), default=width)
    too_long = matching(table.rows, beyond, "[0-9.]+") if beyond < width else np.arange(0)
    for column in table.columns(*ALL_RATINGS, Meaning.PEAK):
        for row, value in split(table.rows, column, "[123]", r"[0-9]{3}(\.[0-9]+)?").items():
            context.findings.error("split-rating", grid.place(row, column), value=value)
        for row, value in split(too_long, column, "[0-9]{3,4}", "[0-9]{1,2}").items():
            context.findings.warning("split-rating.decimal", grid.place(row, column), value=value)
