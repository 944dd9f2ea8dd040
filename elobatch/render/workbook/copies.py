"""The user's own table in a workbook, every cell at its own address."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from pathlib import PurePath

import numpy as np

from elobatch.model.grid import BLANK, Grid, Value, cell_name, cell_position
from elobatch.model.problems import Problem
from elobatch.render.workbook import styles
from elobatch.render.workbook.book import Sheet
from elobatch.render.workbook.stream import Cell
from elobatch.render.workbook.titled_table import fit

Spot = tuple[int, int]

_EXCEL_ROWS = 1_048_576


@dataclass
class Copy:
    """A grid, and what to add to it."""

    grid: Grid
    heading_rows: set[int] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    """Texts to stress where they stand above a table."""
    notes: dict[Spot, list[str]] = field(default_factory=lambda: defaultdict(list))
    looks: dict[Spot, styles.Look | None] = field(default_factory=dict)
    fills: dict[Spot, str] = field(default_factory=dict)
    added_headings: list[str] = field(default_factory=list)
    added: dict[int, list[Cell]] = field(default_factory=dict)
    """Our columns on the right, by row."""

    @property
    def name(self) -> str:
        return self.grid.sheet or PurePath(self.grid.file).stem

    @property
    def fits(self) -> bool:
        """A text file may have more rows than a sheet."""
        return self.grid.height <= _EXCEL_ROWS

    def add_columns(self, headings: list[str], rows: dict[int, list[Cell]]) -> None:
        """Tables of one kind share their columns; one of another kind gets its own, further right."""
        if headings[0] not in self.added_headings:
            self.added_headings += headings
        before = [Cell(None)] * self.added_headings.index(headings[0])
        self.added |= {row: before + cells for row, cells in rows.items()}

    def cell_of(self, problem: Problem) -> str | None:
        """Where a problem shows in this copy."""
        if (problem.file, problem.sheet) != (self.grid.file, self.grid.sheet):
            return None
        if problem.cell or self.grid.lines is None:
            return problem.cell or "A1"
        return cell_name(int(np.argmax(self.grid.lines == problem.line)), 0)

    def mark(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            if problem.cell and self.cell_of(problem):
                spot = cell_position(problem.cell)
                self.notes[spot].append(problem.message)
                self.fills.setdefault(spot, styles.PROBLEM_FILLS[problem.severity])

    def write(self, sheet: Sheet) -> None:
        grid = self.grid
        in_table = (grid.codes != BLANK).sum(axis=1) > 2
        if not in_table.any():
            in_table[:] = True
        in_table[[*self.added, *self.heading_rows]] = True
        # A title may reach over empty columns, which then need no room.
        width = int(np.flatnonzero(grid.codes.any(axis=0)).max(initial=0)) + 1
        values = [_typed(value, text) for value, text in zip(grid.values, grid.texts, strict=True)]
        used = [grid.distinct(grid.codes[in_table, column]) for column in range(width)]
        widths = [min(max(len(grid.texts[code]) for code in codes) + 3, 42) if codes else 3 for codes in used]
        looks = [_column_style([grid.texts[code] for code in codes]) for codes in used]
        added_widths = [
            fit(heading, (cells[number].value for cells in self.added.values() if number < len(cells)))
            for number, heading in enumerate(self.added_headings)
        ]
        heading_row = min(self.heading_rows, default=None)
        sheet.lay_out([*widths, *added_widths], heading_row=None if heading_row is None else heading_row + 1)

        first_added = min(self.added, default=None)
        for row, codes in enumerate(grid.codes[:, :width].tolist()):
            cells: list[Cell | None] = []
            for column, code in enumerate(codes):
                style = looks[column] if in_table[row] else styles.PLAIN
                if not in_table[row] and grid.texts[code] in self.titles:
                    style = styles.SECTION
                if row in self.heading_rows:
                    style = styles.HEADING._replace(wrap=False, align=style.align, indent=style.indent)
                cells.append(self._cell(values[code], style, (row, column)))
            if row in self.heading_rows:
                ours = (Cell(heading, styles.OUR_HEADING) for heading in self.added_headings)
                sheet.add_wrapped(*cells, *ours)
                continue
            added = self.added.get(row, [])
            if heading_row is None and row == first_added:  # no row to head our columns
                headed = zip(added, self.added_headings, strict=False)
                added = [cell._replace(note=heading) for cell, heading in headed]
            sheet.add(*cells, *added)
        filter_from = min(self.heading_rows) + 1 if len(self.heading_rows) == 1 else None
        sheet.finish(filter_from=filter_from, filter_to=int(np.flatnonzero(in_table).max(initial=0)) + 1)

    def _cell(self, value: Value | None, style: styles.Style, spot: Spot) -> Cell | None:
        if isinstance(value, date | time | timedelta):
            style = style._replace(format=styles.DATE.format if isinstance(value, date) else "[h]:mm")
        if look := self.looks.get(spot):
            style = look(style)
        if spot in self.fills:
            style = style._replace(fill=self.fills[spot])
        if value is None and style == styles.PLAIN:
            return None
        return Cell(value, style, "\n\n".join(self.notes[spot]) if spot in self.notes else None)


def _typed(value: Value, text: str) -> Value | None:
    """A CSV file's plain numbers become numbers."""
    if not text:
        return None
    if isinstance(value, str) and re.fullmatch(r"(0|[1-9][0-9]{0,9})(\.[0-9]?[1-9])?", text):
        return float(text)
    return value


def _column_style(texts: list[str]) -> styles.Style:
    """Names to the left, and results and figures in the middle."""
    wordy = 2 * sum(sum(map(str.isalpha, text)) > 3 for text in texts[:200]) > len(texts[:200])
    return styles.TEXT if wordy else styles.Style(align="center", ruled=True)
