"""The user's own table in a workbook, every cell at its own address."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from functools import cached_property
from pathlib import PurePath

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.addresses import cell_name, cell_position
from elobatch.model.inputs.grid import BLANK, Grid, Value
from elobatch.model.problems.messages import Problem
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.cells import Cell
from elobatch.render.workbook.pages import Printing
from elobatch.render.workbook.titled_table import column_width

RowAndColumn = tuple[int, int]

_EXCEL_ROWS = 1_048_576
_ROWS_TO_A_STRAY_CELL = 1000


@dataclass
class AnnotatedTable:
    """A user's table, with the notes, colours and columns to add when it is copied into a workbook."""

    grid: Grid
    heading_rows: set[int] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    """Texts to stress where they stand above a table."""
    notes: dict[RowAndColumn, list[str]] = field(default_factory=lambda: defaultdict(list))
    looks: dict[RowAndColumn, styles.Restyle | None] = field(default_factory=dict)
    fills: dict[RowAndColumn, str] = field(default_factory=dict)
    added_headings: list[str] = field(default_factory=list)
    added: dict[int, list[Cell]] = field(default_factory=dict)
    """Our columns on the right, by row."""
    added_for_a_wall: int = 0
    """How many of our columns, from the left, are printed with a table for the wall."""
    footnote: str = ""

    @property
    def name(self) -> str:
        """Return the name of the table's sheet, or else of its file without the suffix."""
        return self.grid.sheet or PurePath(self.grid.file).stem

    @property
    def fits(self) -> bool:
        """True if the table has no more rows than an Excel sheet holds. A text file may have more."""
        return self.grid.height <= _EXCEL_ROWS

    def add_columns(self, headings: list[str], rows: dict[int, list[Cell]]) -> None:
        """Add our columns on the right, given their headings and each row's cells.

        Tables of one kind share their columns; one of another kind gets its own, further right.
        """
        if headings[0] not in self.added_headings:
            self.added_headings += headings
        before = [Cell(None)] * self.added_headings.index(headings[0])
        self.added |= {row: before + cells for row, cells in rows.items()}

    def cell_of(self, problem: Problem) -> str | None:
        """Return the name of the cell where a problem shows, or None if it is not in this table."""
        if (problem.file, problem.sheet) != (self.grid.file, self.grid.sheet):
            return None
        if problem.cell or self.grid.lines is None:
            return problem.cell or "A1"
        return cell_name(int(np.argmax(self.grid.lines == problem.line)), 0)

    def mark(self, problems: Iterable[Problem]) -> None:
        """Give each of this table's cells that has a problem a note and the colour of its severity."""
        for problem in problems:
            if problem.cell and self.cell_of(problem):
                spot = cell_position(problem.cell)
                self.notes[spot].append(problem.message)
                self.fills.setdefault(spot, styles.PROBLEM_FILLS[problem.severity])

    def write(self, sheet: Sheet) -> None:
        """Write the table and its annotations. A stray cell far below the table is kept, but not printed."""
        grid = self.grid
        in_table = (grid.codes != BLANK).sum(axis=1) > 2
        if not in_table.any():
            in_table[:] = grid.codes.any(axis=1)
        in_table[[*self.added, *self.heading_rows]] = True
        column_styles = self._lay_out(sheet, in_table)
        values = [_typed(value, text) for value, text in zip(grid.values, grid.texts, strict=True)]

        def write_row(row: int) -> None:
            cells = []
            for column, code in enumerate(grid.codes[row, : len(column_styles)].tolist()):
                style = self._style(row, grid.texts[code], column_styles[column] if in_table[row] else None)
                cells.append(self._cell(values[code], style, (row, column)))
            sheet.skip_to(row)
            (sheet.add_wrapped if row in self.heading_rows else sheet.add)(*cells, *self._our_cells(row))

        rows = np.union1d(np.flatnonzero(in_table | grid.codes.any(axis=1)), [row for row, _ in self.notes])
        last_in_table = int(np.flatnonzero(in_table).max(initial=0))
        after_a_gap = (np.diff(rows, prepend=0) > _ROWS_TO_A_STRAY_CELL) & (rows > last_in_table)
        is_near = ~np.logical_or.accumulate(after_a_gap)
        for row in rows[is_near].astype(int).tolist():
            write_row(row)
        if self.footnote and sheet.height + 2 <= _EXCEL_ROWS:
            sheet.add()
            sheet.add_paragraph(self.footnote, styles.SUBTITLE)
        filter_from = min(self.heading_rows) + 1 if len(self.heading_rows) == 1 else None
        sheet.finish(filter_from=filter_from, filter_to=last_in_table + 1)
        for row in rows[~is_near].astype(int).tolist():
            write_row(row)

    def _lay_out(self, sheet: Sheet, in_table: Array) -> list[styles.Style]:
        """Set the widths of the columns, and return the style of each of the user's."""
        grid = self.grid
        # A title may reach over empty columns, which then need no room.
        width = int(np.flatnonzero(grid.codes.any(axis=0)).max(initial=0)) + 1
        texts = [grid.text_array[grid.distinct(grid.codes[in_table, at])].tolist() for at in range(width)]
        widths = [min(max(map(len, each), default=0) + 3, 42) for each in texts]
        added_widths = [
            column_width(
                heading, (cells[number].value for cells in self.added.values() if number < len(cells))
            )
            for number, heading in enumerate(self.added_headings)
        ]
        heading_row = min(self.heading_rows, default=None)
        # On a wall, the rating changes have a page of their own.
        unprinted = len(added_widths) - self.added_for_a_wall
        sheet.lay_out(
            [*widths, *added_widths],
            heading_row=None if heading_row is None else heading_row + 1,
            lines=grid.height + 4,
            unprinted_columns=unprinted if sheet.printing is Printing.FOR_A_WALL else 0,
        )
        return list(map(_column_style, texts))

    def _style(self, row: int, text: str, in_table: styles.Style | None) -> styles.Style:
        """Return a cell's style as a title, a heading or data.

        `in_table` is its column's style, or None outside the table.
        """
        if in_table is None:
            return styles.SECTION if text in self.titles else styles.PLAIN
        if row in self.heading_rows:
            return styles.HEADING._replace(wrap=False, align=in_table.align, indent=in_table.indent)
        return in_table

    def _our_cells(self, row: int) -> list[Cell]:
        """Return the cells that we add on the right of this row: headings or figures."""
        if row in self.heading_rows:
            return [Cell(heading, styles.OUR_HEADING) for heading in self.added_headings]
        added = self.added.get(row, [])
        # With no row to head our columns, their headings are notes on the first one.
        if added and not self.heading_rows and row == self._first_added_row:
            return [
                cell._replace(note=heading) for cell, heading in zip(added, self.added_headings, strict=False)
            ]
        return added

    @cached_property
    def _first_added_row(self) -> int:
        """Return the first row that has cells of ours."""
        return min(self.added)

    def _cell(self, value: Value | None, style: styles.Style, spot: RowAndColumn) -> Cell | None:
        """Return the cell to write at `spot`, with its note, fill and format, or None for a plain blank."""
        if isinstance(value, date | time | timedelta):
            style = style._replace(format=styles.DATE.format if isinstance(value, date) else "[h]:mm")
        if restyle := self.looks.get(spot):
            style = restyle(style)
        if spot in self.fills:
            style = style._replace(fill=self.fills[spot])
        if value is None and style == styles.PLAIN:
            return None
        return Cell(value, style, "\n\n".join(self.notes[spot]) if spot in self.notes else None)


def _typed(value: Value, text: str) -> Value | None:
    """Return the value to write: None for a blank, and a number for a plain one that was text, as in CSV."""
    if not text:
        return None
    if isinstance(value, str) and re.fullmatch(r"(0|[1-9][0-9]{0,9})(\.[0-9]?[1-9])?", text):
        return float(text)
    return value


def _column_style(texts: list[str]) -> styles.Style:
    """Return a style for a column with these texts: names go left, and results and figures are centred."""
    wordy = 2 * sum(sum(map(str.isalpha, text)) > 3 for text in texts[:200]) > len(texts[:200])
    return styles.TEXT if wordy else styles.Style(align="center", ruled=True)
