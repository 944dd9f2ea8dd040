"""Rows whose values have a meaning and a place, whether they came from a table, a TRF or a PGN file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import LineOrigin, Origin
from elobatch.model.frames import Array
from elobatch.model.inputs import limits
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Place, Refusal
from elobatch.model.text import tidy
from elobatch.read.vocabulary import Meaning


@dataclass(frozen=True, eq=False)
class Column:
    """A column of texts, each row held as a code into the distinct texts so that each is parsed once."""

    origin: Origin
    rows: Array
    position: int | None
    """None for a column that the file does not have, which is blank."""
    codes: Array
    texts: Array

    @classmethod
    def in_grid(cls, grid: Grid, rows: Array, position: int | None) -> "Column":
        """Return these rows of a grid's column, or a blank column if `position` is None."""
        if position is None:
            return cls.absent(grid, rows)
        codes, used = pd.factorize(grid.codes[:, position].take(rows))
        return cls(grid, rows, position, codes.astype(np.int32), grid.text_array[used])

    @classmethod
    def absent(cls, origin: Origin, rows: Array) -> "Column":
        """Return a blank column, to stand for one that the file does not have."""
        return cls(origin, rows, None, np.zeros(len(rows), np.int32), np.array([""], object))

    def take(self, chosen: Array) -> "Column":
        """Return the column with only the rows for which `chosen` is true."""
        if chosen.all():
            return self
        codes, used = pd.factorize(self.codes[chosen])
        return Column(self.origin, self.rows[chosen], self.position, codes, self.texts[used])

    def with_texts(self, texts: Sequence[str]) -> "Column":
        """Return the column with its distinct texts replaced by `texts`, merging any that are now equal."""
        codes, distinct = pd.factorize(np.array(texts, object))
        return Column(self.origin, self.rows, self.position, codes[self.codes], distinct)

    def parse(self, parser: Callable[[str], object], dtype: Any = object) -> Array:
        """Return `parser`'s value for each row, calling it once for each distinct text."""
        return np.array(list(map(parser, self.texts)), dtype)[self.codes]

    def where(self, test: Callable[[str], object]) -> list[int]:
        """Return the index of each row whose text passes `test`."""
        return self.holding([bool(test(text)) for text in self.texts])

    def holding(self, chosen: list[bool]) -> list[int]:
        """Return the index of each row whose text is chosen. `chosen` has a flag for each distinct text."""
        found: list[int] = np.flatnonzero(np.array(chosen)[self.codes]).tolist() if any(chosen) else []
        return found

    @property
    def blank(self) -> Array:
        """Return a mask of the rows that are empty."""
        return np.asarray((self.texts == "")[self.codes])

    def text(self, index: int) -> str:
        return str(self.texts[self.codes[index]])

    def place(self, index: int) -> Place:
        return self.origin.place(self.rows[index], self.position)

    def find(self, text: str) -> Place:
        """Return the place of the first cell that holds `text`."""
        return self.place(self.where(text.__eq__)[0])


@dataclass(frozen=True, eq=False)
class Records:
    """Some rows of a file, as columns keyed by their meaning.

    A meaning that it lacks gives a blank column.
    """

    origin: Origin
    rows: Array
    columns: Mapping[Meaning, Column]

    @classmethod
    def in_grid(cls, grid: Grid, rows: Array, positions: Mapping[Meaning, int | None]) -> "Records":
        """Return these rows of a grid, with a column for each meaning that has a position."""
        present = {meaning: position for meaning, position in positions.items() if position is not None}
        return cls(grid, rows, {meaning: Column.in_grid(grid, rows, at) for meaning, at in present.items()})

    @classmethod
    def on_lines(cls, file: str, lines: Sequence[int], texts: Mapping[Meaning, Sequence[str]]) -> "Records":
        """Return records from the fields on these lines of a text file, without any that is always blank."""
        origin, rows = LineOrigin(file), np.array(lines, np.intp)
        for line, row in zip(lines, zip(*texts.values(), strict=True), strict=False):
            if max(map(len, row)) > limits.CELL_LENGTH:
                raise Refusal("too-large.cell", origin.place(line))
        given = {key: np.array(list(map(tidy, each)), object) for key, each in texts.items() if any(each)}
        columns = {meaning: Column(origin, rows, 0, *pd.factorize(each)) for meaning, each in given.items()}
        return cls(origin, rows, columns)

    def with_names(self, row: int, names: Sequence[str]) -> "Records":
        """Return the records with one more for each of these names, which all stand in one row."""
        rows, columns = np.append(self.rows, [row] * len(names)), {}
        for meaning, each in self.columns.items():
            texts = np.append(each.texts[each.codes], names if meaning is Meaning.NAME else [""] * len(names))
            columns[meaning] = Column(self.origin, rows, each.position, *pd.factorize(texts))
        return Records(self.origin, rows, columns)

    def with_columns(self, more: Mapping[Meaning, Column]) -> "Records":
        return Records(self.origin, self.rows, {**self.columns, **more})

    @property
    def positions(self) -> list[int]:
        """Return the columns of the file that the records come from."""
        return [column.position or 0 for column in self.columns.values()]

    def __getitem__(self, meaning: Meaning) -> Column:
        return self.columns.get(meaning) or self._absent

    @cached_property
    def _absent(self) -> Column:
        return Column.absent(self.origin, self.rows)

    def __contains__(self, meaning: Meaning) -> bool:
        return meaning in self.columns
