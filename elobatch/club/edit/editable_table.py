"""A headed table that is kept a row at a time: members, adjustments, or entered games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from elobatch.club.edit.editor import Editor
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.inputs.source import Source
from elobatch.model.text import squash

RowValues = Mapping[str, Value]
"""A row's values by field. The fields are the keys of the locales' `[heading]`."""


def blank_table(editor: Editor, path: Path, *fields: str) -> Source:
    """Return an unsaved CSV file that has only these fields' headings, in the club's language."""
    words = editor.clubs_words
    headings = words("list-separator").join(words(f"heading.{field}") for field in fields)
    return Source(editor.folder.source(path).name, f"{headings}\r\n".encode("utf-8-sig"))


def _as_written(value: Value) -> Value:
    """Return a workbook's value as the forms would write it: a day with no time, or a float."""
    if isinstance(value, datetime):
        return value.date()
    return float(value) if isinstance(value, int) else value


@dataclass(frozen=True, eq=False)
class EditableTable:
    """A headed table in one of the club's files, open for adding, changing and removing rows."""

    editor: Editor
    source: Source
    grid: Grid
    heading_row: int
    columns: Mapping[str, int | None]
    """Each field's column, or None if the table lacks it."""

    def record(self, row: int) -> dict[str, str]:
        """Return a row's texts by field."""
        return {field: self.grid.text(row, column) for field, column in self.columns.items()}

    def values(self, row: int) -> RowValues:
        """Return a row's filled cells by field, with numbers and dates as such."""
        codes = {field: self.grid.codes[row, at] for field, at in self.columns.items() if at is not None}
        return {field: _as_written(self.grid.values[code]) for field, code in codes.items() if code}

    def records(self) -> dict[int, dict[str, str]]:
        """Return every filled row below the headings: its number, mapped to its texts by field."""
        below = range(self.heading_row + 1, self.grid.height)
        return {row: self.record(row) for row in below if self.grid.codes[row].any()}

    def rows_naming(
        self,
        names: Sequence[str],
        ids: Sequence[str],
        name_field: str = "name",
        id_fields: Sequence[str] = ("id",),
    ) -> list[int]:
        """Return the rows whose name is one of these, and whose first ID, or "" for none, is too."""
        wanted = set(map(squash, names))
        return [
            row
            for row, each in self.records().items()
            if squash(each[name_field]) in wanted and next(filter(None, map(each.get, id_fields)), "") in ids
        ]

    @property
    def next_row(self) -> int:
        """Return the number of the first row after the end of the sheet."""
        return self.grid.height

    def draft(self, row: int, fields: RowValues) -> Source:
        """Return an unsaved copy of the file with these values in the row."""
        return self.draft_rows({row: fields})

    def draft_rows(self, rows: Mapping[int, RowValues]) -> Source:
        """Return an unsaved copy of the file with these values in these rows.

        A field with no column gets one on the right.
        """
        cells: dict[CellAddress, Value] = {}
        sheet, columns, free = self.grid.sheet, dict(self.columns), count(self.grid.codes.shape[1])
        for row, fields in rows.items():
            for field, value in fields.items():
                if columns[field] is None and value != "":
                    columns[field] = added = next(free)
                    heading = self.editor.clubs_words(f"heading.{field}")
                    cells[CellAddress(sheet, self.heading_row, added)] = heading
                if (column := columns[field]) is not None:
                    cells[CellAddress(sheet, row, column)] = value
        return self.editor.draft(self.source, cells)

    def add(self, fields: RowValues) -> None:
        """Append a row with these values, and save the file."""
        self.change(self.next_row, fields)

    def change(self, row: int, fields: RowValues) -> None:
        """Write these values into the row, and save the file."""
        self.editor.save(self.draft(row, fields))

    def change_rows(self, rows: Mapping[int, RowValues]) -> None:
        """Write these values into these rows, and save the file if there are any."""
        if rows:
            self.editor.save(self.draft_rows(rows))

    def remove(self, *rows: int) -> None:
        """Empty every cell of these rows, and save the file."""
        columns = range(self.grid.codes.shape[1])
        cells = {CellAddress(self.grid.sheet, row, column): "" for row in rows for column in columns}
        self.editor.save(self.editor.draft(self.source, cells))
