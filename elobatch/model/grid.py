"""A table as the user saved it: what every container yields and every layout reads."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, TypeVar

import numpy as np

from elobatch.model import limits
from elobatch.model.columns import Array, codes_of
from elobatch.model.problems import Place, Refusal
from elobatch.model.text import squash_all, tidy_all

Value = str | float | date | time | timedelta
Parsed = TypeVar("Parsed")

BLANK = 0
_BATCH = 512


@dataclass(eq=False)
class Grid:
    """Cells as codes into their distinct values, so that each value is parsed once."""

    file: str
    sheet: str | None
    codes: Array
    values: list[Value]
    hidden: bool = False
    lines: Array | None = None
    """In a text file, the line on which each row starts."""
    has_cells: bool = True
    """False for TRF and PGN, where users know only lines."""
    texts: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.texts = tidy_all([value if type(value) is str else _as_text(value) for value in self.values])
        if self.texts.count("") > 1:
            self.codes[np.isin(self.codes, [code for code, text in enumerate(self.texts) if not text])] = (
                BLANK
            )
        if max(map(len, self.texts)) > limits.CELL_LENGTH:
            longest = max(range(len(self.texts)), key=lambda code: len(self.texts[code]))
            raise Refusal("too-large.cell", self.place(*np.argwhere(self.codes == longest)[0]))

    @classmethod
    def from_rows(cls, file: str, sheet: str | None, rows: Iterable[Sequence[Value]], **rest: Any) -> "Grid":
        """Rows may differ in length. Raises Refusal as soon as they pass a limit."""
        code_of: dict[Value, int] = defaultdict(count(BLANK + 1).__next__, {"": BLANK})
        blocks, height, width = [], 0, 1
        remaining = iter(rows)
        while batch := list(islice(remaining, _BATCH)):
            blocks.append(block := _block_of(batch, code_of))
            height, width = height + len(batch), max(width, block.shape[1])
            if key := limits.passed_by(height, width):
                last_row = height - len(batch) + int(block[:, -1].nonzero()[0][-1]) if block.size else height
                raise Refusal(key, Place(file, sheet, limits.cell_name(last_row, width - 1)))
        codes = np.zeros((height, width), np.int32)
        for number, block in enumerate(blocks):
            codes[number * _BATCH : number * _BATCH + len(block), : block.shape[1]] = block
        return cls(file, sheet, codes, list(code_of), **rest)

    @property
    def height(self) -> int:
        return len(self.codes)

    @cached_property
    def text_array(self) -> Array:
        return np.array(self.texts, object)

    @cached_property
    def squashed(self) -> list[str]:
        return squash_all(self.texts)

    def text(self, row: int, column: int | None) -> str:
        return "" if column is None else self.texts[int(self.codes[row, column])]

    def row(self, row: int) -> list[str]:
        return [self.texts[code] for code in self.codes[row].tolist()]

    def distinct(self, codes: Array) -> list[int]:
        found: list[int] = np.flatnonzero(np.bincount(codes.ravel(), minlength=1)).tolist()
        return found

    def parse(self, codes: Array, parser: Callable[[str], Parsed], dtype: Any) -> Array:
        """`parser`'s result for each cell, calling it once for each distinct value."""
        distinct = self.distinct(codes)
        parsed = np.zeros(len(self.texts), dtype)
        parsed[distinct] = [parser(self.texts[code]) for code in distinct]
        result: Array = parsed[codes]
        return result

    def rows_where(self, rows: Array, column: int, test: Callable[[str], bool]) -> Array:
        """Those of `rows` whose cell in `column` passes `test`."""
        found: Array = rows[self.parse(self.codes[rows, column], test, bool)]
        return found

    def spot(self, row: int, column: int) -> Place:
        """For a message that names the file and sheet already."""
        return self.place(row, column)._replace(file=None, sheet=None)

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        if row is None:
            return Place(self.file, self.sheet)
        cell = limits.cell_name(int(row), int(column or 0)) if self.has_cells else None
        return Place(self.file, self.sheet, cell, None if self.lines is None else int(self.lines[row]))


def _block_of(rows: list[Sequence[Value]], code_of: dict[Value, int]) -> Array:
    """The codes of some rows, as far as the last column that holds anything."""
    cells = codes_of(code_of, list(chain.from_iterable(rows)))
    lengths = list(map(len, rows))
    if min(lengths) == max(lengths):
        block = cells.reshape(len(rows), lengths[0])
    else:
        block = np.zeros((len(rows), max(lengths)), np.int32)
        block[np.arange(block.shape[1]) < np.array(lengths)[:, None]] = cells
    if block[:, -1:].any():
        return block
    return block[:, : np.flatnonzero(block.any(axis=0)).max(initial=-1) + 1].copy()


def _as_text(value: Value) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)
