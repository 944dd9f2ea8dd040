"""A table within a grid, and what its columns mean."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.text import squash, squash_all
from elobatch.read import vocabulary
from elobatch.read.columns.records import Column
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel

SEARCHED_ROWS = 50
"""How many filled rows may come before a table that has no known heading."""

_CHANGE = re.compile(r"\+ ?/? ?-|[±%]")
"""`Rtg +/-` is no rating."""


class Shape(Enum):
    """What one row of a table stands for: a game or a player."""

    ROW_PER_GAME = auto()
    ROW_PER_PLAYER = auto()


@dataclass(frozen=True, eq=False)
class Table:
    """A block of rows in a grid, with the meaning of each column and the title rows above it."""

    grid: Grid
    shape: Shape
    headings: list[Heading]
    heading_row: int | None
    title_rows: list[int]
    rows: Array
    """The filled rows under the heading, without its repeats."""

    def columns(self, *meanings: Meaning) -> list[int]:
        """Return every column that has one of `meanings`, from left to right."""
        return [column for column, heading in enumerate(self.headings) if heading.meaning in meanings]

    def column(self, *meanings: Meaning) -> int | None:
        """Return the first column of the first of `meanings` that the table has, or None."""
        return next((column for meaning in meanings for column in self.columns(meaning)), None)

    def filled(self, column: int | None) -> bool:
        """True if the column exists and has any cell that is not blank."""
        return column is not None and bool(self.grid.codes[self.rows, column].any())

    def cells(self, column: int, rows: Array | None = None) -> Column:
        """Return a column's cells, in `rows` or else in all the table's rows."""
        return Column.in_grid(self.grid, self.rows if rows is None else rows, column)

    def without(self, rows: list[int]) -> "Table":
        """Return the table with these rows left out."""
        return replace(self, rows=np.setdiff1d(self.rows, rows)) if rows else self

    def title(self, column: int) -> str:
        """Return the text of a column's heading, or "" if the table has no heading row."""
        return "" if self.heading_row is None else self.grid.text(self.heading_row, column)

    @property
    def top(self) -> int:
        """Return the heading row, or the first row if there is none."""
        return int(self.rows[0]) if self.heading_row is None else self.heading_row

    @property
    def titles(self) -> list[str]:
        return list(map(self.title, range(len(self.headings))))

    def is_unheaded(self, column: int) -> bool:
        """True if the table has this column, with no heading and no known meaning."""
        exists = 0 <= column < len(self.headings)
        return exists and self.headings[column].meaning is Meaning.UNKNOWN and not self.title(column)

    def is_harmless(self, column: int) -> bool:
        """True if the heading names what no rating needs, such as a performance or a half-time score."""
        title = self.title(column)
        return bool(_CHANGE.search(title)) or vocabulary.has_word("labels.harmless", title)


def has_results(headings: list[Heading]) -> bool:
    """True if any of a game list's columns says who won."""
    return any(
        each.meaning in (Meaning.RESULT, Meaning.SCORE, Meaning.SET, Meaning.WINNER)
        or (each.meaning is Meaning.POINTS and each.number)
        or (each.meaning in NAMES and each.side is SideLabel.OUTCOME)
        for each in headings
    )


def has_rounds(headings: list[Heading]) -> bool:
    """True if the headings name at least two different rounds."""
    return len({each.number for each in headings if each.meaning is Meaning.ROUND} - {0}) > 1


def plain_table(grid: Grid, *needed: Meaning) -> Table | None:
    """Return the table under the first row that has all the `needed` headings, or None."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    for row in filled[:SEARCHED_ROWS].tolist():
        headings = headings_in(grid, row)
        if set(needed) <= {heading.meaning for heading in headings}:
            return Table(grid, Shape.ROW_PER_PLAYER, headings, row, [], filled[filled > row])
    return None


def headings_in(grid: Grid, row: int) -> list[Heading]:
    """Return the meaning of each cell in a row, taken as a row of headings."""
    headings = [vocabulary.heading_of(word) for word in squash_all(grid.row(row))]
    # Bare numbers head rounds or opponents only as far as they count up from 1.
    last = 0
    for column, text in enumerate(grid.row(row)):
        if _CHANGE.search(text):
            headings[column] = Heading()
        elif headings[column].meaning is Meaning.ROUND and not any(map(str.isalpha, text)):
            if headings[column].number in (last or 1, last + 1):
                last = headings[column].number
            else:
                headings[column] = Heading()
    return settle_sides(headings)


def settle_sides(headings: list[Heading]) -> list[Heading]:
    """Return the headings with their sides settled by the other headings in the row.

    Beside a Loser, the Winner is a side. Beside an Opponent, what names no side is the first's.
    """
    names = [each for each in headings if each.meaning in NAMES]
    plain = sum(each.side is not SideLabel.OUTCOME for each in names)
    if any(each.side is SideLabel.OUTCOME and each.number == 2 for each in names) and plain < 2:
        winner = Heading(Meaning.NAME, 1, SideLabel.OUTCOME)
        return [winner if each.meaning is Meaning.WINNER else each for each in headings]
    headings = [_beside_other_sides(each) if each.side is SideLabel.OUTCOME else each for each in headings]
    opposed = {each.meaning for each in headings if each.side is SideLabel.OPPONENT}
    return [
        each._replace(number=1) if each.meaning in opposed and not each.number else each for each in headings
    ]


def _beside_other_sides(heading: Heading) -> Heading:
    """Return what a Winner or Loser heading means if other columns name the sides: the result, or nothing."""
    is_winner = heading.meaning in NAMES and heading.number == 1
    return Heading(Meaning.WINNER if is_winner else Meaning.UNKNOWN, basis=heading.basis)


def names_head_columns(grid: Grid, row: int, name_column: int) -> bool:
    """True if the names down `name_column` come again across `row`, as in a round robin."""
    across = [squash(text) for text in grid.row(row)[name_column + 1 :] if any(map(str.isalpha, text))]
    below = grid.codes[row + 1 : row + 1 + 2 * len(across) + 2, name_column]
    down = [squash(grid.texts[code]) for code in below.tolist() if code != BLANK]
    return len(down) > 1 and down[0] != down[1] and len(set(down) & set(across)) >= max(2, len(down) / 2)
