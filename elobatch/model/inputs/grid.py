"""A table as the user saved it: what every container yields and every layout reads."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from elobatch.model.frames import Array
from elobatch.model.inputs import limits
from elobatch.model.inputs.addresses import cell_name
from elobatch.model.inputs.marks import without_text_formula
from elobatch.model.inputs.recipe import Correction
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.text import squash_all, tidy_all

Value = str | float | date | time | timedelta

BLANK = 0
Merged = tuple[int, int, int, int]
"""The row and column of a merged cell's top left corner, and then of its bottom right."""


@dataclass(eq=False)
class Grid:
    """One sheet or text table. Its cells are codes into its distinct values, so each is parsed once."""

    file: str
    sheet: str | None
    codes: Array
    values: list[Value]
    hidden: bool = False
    lines: Array | None = None
    """In a text file, the line on which each row starts."""
    struck: Collection[tuple[int, int]] = ()
    """The row and column of each cell that is struck through."""
    bold: Collection[tuple[int, int]] = ()
    corrections: tuple[Correction, ...] = ()
    """Those of a recipe that have been made in it."""
    repeated: Collection[tuple[int, int]] = ()
    """The row and column of each cell that only repeats a merged one above it."""
    derived_from: tuple[int, ...] = ()
    """For each of the last columns, which the file does not have, the file's column that it was made from."""
    texts: list[str] = field(init=False)

    def __post_init__(self) -> None:
        """Make each value's tidy text, blank the cells of mere spaces, and refuse an overlong cell."""
        texts = [
            without_text_formula(value) if type(value) is str else _as_text(value) for value in self.values
        ]
        self.texts = tidy_all(texts)
        if self.texts.count("") > 1:
            only_spaces = np.array([not text for text in self.texts])
            self.codes[only_spaces[self.codes]] = BLANK
        if len(longest := max(self.texts, key=len)) > limits.CELL_LENGTH:
            raise Refusal("too-large.cell", self.find(longest))

    @classmethod
    def from_rows(cls, file: str, sheet: str | None, rows: Iterable[Sequence[Value]], **rest: Any) -> "Grid":
        """Build a grid from rows of any lengths. Raise Refusal as soon as they pass a size limit."""
        code_of: dict[Value, int] = defaultdict(count(BLANK + 1).__next__, {"": BLANK})
        place = Place(file, sheet)
        cells, lengths, height, width = array("i"), array("i"), 0, 1
        for number, row in enumerate(rows):
            codes = list(map(code_of.__getitem__, row))
            while codes and codes[-1] == BLANK:
                codes.pop()
            if codes or number > limits.CELLS:
                height = number + 1
                if len(codes) > width or height * width > limits.CELLS:
                    width = max(width, len(codes))
                    check_range(height, width, place, len(codes) - 1)
            cells.fromlist(codes)
            lengths.append(len(codes))
        table = np.zeros((height, width), np.int32)
        table[np.arange(width) < np.array(lengths[:height], np.int32)[:, None]] = cells
        return cls(file, sheet, table, list(code_of), **rest)

    def fill_merged(self, merged: Collection[Merged]) -> "Grid":
        """Repeat each merged cell in the rows that hold anything. Old values that it covers are dropped."""
        for top, column, bottom, right in merged:
            self.codes[top : top + 1, column + 1 : right + 1] = BLANK
            self.codes[top + 1 : bottom + 1, column : right + 1] = BLANK
        filled, repeated = np.asarray(self.codes.any(axis=1)), set[tuple[int, int]]()
        for top, column, bottom, _ in merged:
            if top < self.height and column < self.codes.shape[1] and self.codes[top, column] != BLANK:
                rows = top + 1 + np.flatnonzero(filled[top + 1 : bottom + 1])
                self.codes[rows, column] = self.codes[top, column]
                repeated.update((row, column) for row in rows.tolist())
        self.repeated = repeated
        return self

    def are_bold(self, rows: Array, column: int) -> Array:
        """Return a mask of the rows whose cell in a column is in bold type."""
        return np.array([(row, column) in self.bold for row in rows.tolist()], bool)

    def only_repeat(self, columns: Collection[int]) -> list[int]:
        """Return the rows that have nothing in these columns but what is merged from above."""
        return [
            row
            for row in sorted({row for row, column in self.repeated if column in columns})
            if all((row, each) in self.repeated or self.codes[row, each] == BLANK for each in columns)
        ]

    @property
    def height(self) -> int:
        return len(self.codes)

    @cached_property
    def text_array(self) -> Array:
        """Return the distinct texts as an array that cell codes can index."""
        return np.array(self.texts, object)

    @cached_property
    def squashed(self) -> list[str]:
        """Return the distinct texts in lower case, without accents, spaces or punctuation, by code."""
        return squash_all(self.texts)

    @cached_property
    def squashed_codes(self) -> Array:
        """Return a new code for each code, shared by texts that differ only in case, accents or signs."""
        return pd.factorize(np.array(self.squashed, object))[0]

    def text(self, row: int, column: int | None) -> str:
        """Return a cell's text, or an empty one if `column` is None."""
        return "" if column is None else self.texts[int(self.codes[row, column])]

    def row(self, row: int) -> list[str]:
        """Return the text of each cell in a row."""
        return [self.texts[code] for code in self.codes[row].tolist()]

    def block(self, rows: Array, columns: Iterable[int]) -> Array:
        """Return the codes of the cells in these rows and columns."""
        return np.asarray(self.codes[rows[:, np.newaxis], np.fromiter(columns, np.intp)])

    def distinct(self, codes: Array) -> list[int]:
        """Return the distinct codes among these, in ascending order."""
        used: list[int] = np.flatnonzero(np.bincount(codes.ravel(), minlength=1)).tolist()
        return used

    def parse(self, codes: Array, parser: Callable[[str], object], dtype: Any) -> Array:
        """Return `parser`'s result for each cell's text, calling it once for each distinct value."""
        distinct = self.distinct(codes)
        parsed = np.zeros(len(self.texts), dtype)
        parsed[distinct] = [parser(self.texts[code]) for code in distinct]
        result: Array = parsed[codes]
        return result

    def with_derived(self, *columns: tuple[int, Array]) -> "Grid":
        """Return the grid with more columns, each given as its source and a text for each row."""
        codes, texts = pd.factorize(np.concatenate([[""], *(each for _, each in columns)]))
        added = np.where(codes[1:], codes[1:] + len(self.values) - 1, BLANK).reshape(len(columns), -1).T
        return replace(
            self,
            codes=np.hstack([self.codes, added.astype(np.int32)]),
            values=[*self.values, *texts[1:].tolist()],
            derived_from=(*self.derived_from, *(self.in_file(source) for source, _ in columns)),
        )

    def within(self, left: int, right: int | None) -> "Grid":
        """Return the grid with only the columns from `left` to `right` filled, or to the last for None."""
        codes, kept = np.zeros_like(self.codes), slice(left, None if right is None else right + 1)
        codes[:, kept] = self.codes[:, kept]
        return replace(self, codes=codes)

    @property
    def width(self) -> int:
        """Return the number of the file's own columns."""
        return int(self.codes.shape[1]) - len(self.derived_from)

    def in_file(self, column: int) -> int:
        """Return the file's column for a column of the grid, which may be a derived one."""
        return column if column < self.width else self.derived_from[column - self.width]

    def find(self, text: str) -> Place:
        """Return the place of the first cell that has exactly this text."""
        return self.place(*np.argwhere(self.codes == self.texts.index(text))[0])

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        """Return the place of a cell, for a message, or that of the whole sheet if there is no row."""
        if row is None:
            return Place(self.file, self.sheet)
        cell = cell_name(int(row), self.in_file(int(column or 0)))
        return Place(self.file, self.sheet, cell, None if self.lines is None else int(self.lines[row]))


def check_range(height: int, width: int, place: Place, column: int | None = None) -> None:
    """Refuse a used range beyond the limits, at the cell of its last row that took it there."""
    if width > limits.COLUMNS or height * width > limits.CELLS:
        key = "too-large.columns" if width > limits.COLUMNS else "too-large.range"
        cell = place.cell if column is None else cell_name(height - 1, max(column, 0))
        raise Refusal(key, place._replace(cell=cell))


def _as_text(value: Value) -> str:
    """Return a cell's value as text: a timestamp as its ISO date, and a float to 15 significant digits."""
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)
