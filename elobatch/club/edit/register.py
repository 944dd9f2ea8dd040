"""A headed table that is kept a row at a time: members, adjustments, or entered games."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from elobatch.club.edit.editor import Editor
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.inputs.source import Source

RowValues = Mapping[str, Value]
"""By their keys in the locales' `[heading]`."""


def blank_table(editor: Editor, path: Path, *fields: str) -> Source:
    """A file that is yet to be written, with only its headings."""
    words = editor.clubs_words
    headings = words("list-separator").join(words(f"heading.{field}") for field in fields)
    return Source(editor.folder.source(path).name, f"{headings}\r\n".encode("utf-8-sig"))


@dataclass(frozen=True)
class Register:
    editor: Editor
    source: Source
    grid: Grid
    heading_row: int
    columns: Mapping[str, int | None]
    """Each field's, if the table has it."""

    def record(self, row: int) -> dict[str, str]:
        return {field: self.grid.text(row, column) for field, column in self.columns.items()}

    def records(self) -> dict[int, dict[str, str]]:
        below = range(self.heading_row + 1, self.grid.height)
        return {row: self.record(row) for row in below if self.grid.codes[row].any()}

    @property
    def next_row(self) -> int:
        return self.grid.height

    def draft(self, row: int, fields: RowValues) -> Source:
        """A field with no column gets one on the right."""
        cells: dict[CellAddress, Value] = {}
        sheet, free = self.grid.sheet, self.grid.codes.shape[1]
        for field, value in fields.items():
            column = self.columns[field]
            if column is None and value != "":
                column, free = free, free + 1
                cells[CellAddress(sheet, self.heading_row, column)] = self.editor.clubs_words(
                    f"heading.{field}"
                )
            if column is not None:
                cells[CellAddress(sheet, row, column)] = value
        return self.editor.draft(self.source, cells)

    def add(self, fields: RowValues) -> None:
        self.change(self.next_row, fields)

    def change(self, row: int, fields: RowValues) -> None:
        self.editor.save(self.draft(row, fields))

    def remove(self, row: int) -> None:
        cells = {CellAddress(self.grid.sheet, row, column): "" for column in range(self.grid.codes.shape[1])}
        self.editor.save(self.editor.draft(self.source, cells))
