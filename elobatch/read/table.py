"""A table within a grid, and what its columns mean."""

import re
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.grid import BLANK, Grid
from elobatch.model.text import squash, squash_all
from elobatch.read import vocabulary
from elobatch.read.records import Column
from elobatch.read.vocabulary import Heading, Meaning

SEARCHED_ROWS = 50
"""How many filled rows may come before a table that has no known heading."""


class Shape(Enum):
    ROW_PER_GAME = auto()
    ROW_PER_PLAYER = auto()


@dataclass(frozen=True, eq=False)
class Table:
    grid: Grid
    shape: Shape
    headings: list[Heading]
    heading_row: int | None
    title_rows: list[int]
    rows: Array
    """The filled rows under the heading, without its repeats."""

    def columns(self, *meanings: Meaning) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if heading.meaning in meanings]

    def column(self, *meanings: Meaning) -> int | None:
        """The first column of the first of `meanings` that the table has."""
        return next((column for meaning in meanings for column in self.columns(meaning)), None)

    def filled(self, column: int | None) -> bool:
        return column is not None and bool(self.grid.codes[self.rows, column].any())

    def cells(self, column: int, rows: Array | None = None) -> Column:
        return Column.in_grid(self.grid, self.rows if rows is None else rows, column)

    def title(self, column: int) -> str:
        return "" if self.heading_row is None else self.grid.text(self.heading_row, column)

    def is_unheaded(self, column: int) -> bool:
        """Whether the table has this column, with nothing to say what it holds."""
        exists = 0 <= column < len(self.headings)
        return exists and self.headings[column].meaning is Meaning.UNKNOWN and not self.title(column)


def plain_table(grid: Grid, *needed: Meaning) -> Table | None:
    """The table under the first row that has all the `needed` headings."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    for row in filled[:SEARCHED_ROWS].tolist():
        headings = headings_in(grid, row)
        if set(needed) <= {heading.meaning for heading in headings}:
            return Table(grid, Shape.ROW_PER_PLAYER, headings, row, [], filled[filled > row])
    return None


def headings_in(grid: Grid, row: int) -> list[Heading]:
    headings = [vocabulary.heading_of(word) for word in squash_all(grid.row(row))]
    # Bare numbers head rounds or opponents only as far as they count up from 1.
    last = 0
    for column, text in enumerate(grid.row(row)):
        if re.search(r"\+ ?/? ?-|[±%]", text):  # `Rtg +/-` is no rating
            headings[column] = Heading()
        elif headings[column].meaning is Meaning.ROUND and not any(map(str.isalpha, text)):
            if headings[column].number in (last or 1, last + 1):
                last = headings[column].number
            else:
                headings[column] = Heading()
    return headings


def names_head_columns(grid: Grid, row: int, name_column: int) -> bool:
    """Whether the names down `name_column` come again across `row`, as in a round robin."""
    across = [squash(text) for text in grid.row(row)[name_column + 1 :] if any(map(str.isalpha, text))]
    below = grid.codes[row + 1 : row + 1 + 2 * len(across) + 2, name_column]
    down = [squash(grid.texts[code]) for code in below.tolist() if code != BLANK]
    return len(down) > 1 and down[0] != down[1] and len(set(down) & set(across)) >= max(2, len(down) / 2)
