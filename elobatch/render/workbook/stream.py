"""Rows into an openpyxl sheet. This is the only code that relies on openpyxl's insides.

Its own way, an object for each cell, takes four fifths of the time that a workbook needs. So rows are
made here as XML, and openpyxl keeps the styles, notes, links, charts and the file around them.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl.cell import Cell as StyleHolder
from openpyxl.comments.comment_sheet import CommentRecord
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._writer import WorksheetWriter, create_temporary_file
from openpyxl.worksheet.hyperlink import Hyperlink

from elobatch.model import limits
from elobatch.render.workbook import styles
from elobatch.render.workbook.styles import Style

CellValue = str | float | date | time | timedelta | None

_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_RETURN = re.compile("\r\n?")
_MOST_LINKS = 65_000
"""Excel refuses to open a sheet with many more."""
_serial: Callable[[date | time | timedelta], float] = to_excel
_NOTE_CHARACTERS, _NOTE_PIXELS = 50, 360


class Cell(NamedTuple):
    value: CellValue
    style: Style = styles.PLAIN
    note: str | None = None
    link: str | None = None


class Stream:
    def __init__(self, worksheet: Any) -> None:
        self._sheet = worksheet
        self._style_ids: dict[Style, int] = {}
        self._letters: list[str] = []
        self.skipped_rows = 0
        self._path = create_temporary_file()
        self._file = Path(self._path).open("wb")  # noqa: SIM115

    def append(self, cells: Sequence[Cell | None]) -> None:
        self._begin()
        self._sheet.append(cells)

    def close(self) -> None:
        self._begin()
        self._sheet.close()
        self._file.close()

    def abandon(self) -> None:
        """Close a sheet that was not finished. Left open, it would fail, noisily, when collected."""
        for stream in (self._sheet._rows, self._sheet._writer, self._file):
            with suppress(Exception):
                stream.close()

    def _begin(self) -> None:
        """openpyxl writes what surrounds the rows to the same file, and later packs that by its name."""
        sheet = self._sheet
        if sheet._writer is None:
            sheet._writer = WorksheetWriter(sheet, self._file)
            sheet._writer.out = self._path
            sheet._writer.write_top()
            sheet._values_to_row, sheet._writer.write_row = lambda cells, _: cells, self._write_row

    def _write_row(self, surroundings: Any, cells: Sequence[Cell | None], number: int) -> None:
        number += self.skipped_rows
        self._letters += map(get_column_letter, range(len(self._letters) + 1, len(cells) + 1))
        dimensions = self._sheet.row_dimensions.get(number)
        height = f' ht="{dimensions.height}" customHeight="1"' if dimensions else ""
        parts = []
        for letter, cell in zip(self._letters, cells, strict=False):
            if cell is None:
                continue
            value, style, note, link = cell
            start = f'<c r="{letter}{number}" s="{self._style_ids.get(style) or self._add_style(style)}"'
            if value is None:
                parts.append(f"{start}/>")
            elif isinstance(value, str):
                # Text has its own cell type, so it is never a formula.
                text = _element("t", 'xml:space="preserve"', _escaped(value))
                parts.append(f'{start} t="inlineStr"><is>{text}</is></c>')
            else:
                figure = value if isinstance(value, int | float) else _serial(value)
                parts.append(f"{start}><v>{figure}</v></c>")
            if note:
                self._add_note(f"{letter}{number}", note)
            if link and len(self._sheet._hyperlinks) < _MOST_LINKS:
                self._sheet._hyperlinks.append(Hyperlink(f"{letter}{number}", location=link))
        row = _element("row", f'r="{number}"{height}', "".join(parts))
        surroundings.flush()
        self._file.write(row.encode("ascii", "xmlcharrefreplace"))

    def _add_note(self, cell: str, note: str) -> None:
        lines = sum(len(line) // _NOTE_CHARACTERS + 1 for line in note.split("\n"))
        record = CommentRecord(cell, author="elobatch", height=min(20 * lines + 20, 600), width=_NOTE_PIXELS)
        record.text.t = _ILLEGAL_IN_XML.sub(" ", note[:4000])
        self._sheet._comments.append(record)

    def _add_style(self, style: Style) -> int:
        holder = StyleHolder(self._sheet, 1, 1)
        holder.number_format = style.format
        underline: Any = "single" if style.underline else None
        holder.font = Font("Calibri", style.size, style.bold, color=style.colour, u=underline)
        holder.alignment = Alignment(style.align, "center", wrapText=style.wrap or None, indent=style.indent)
        if style.fill:
            holder.fill = PatternFill("solid", fgColor=style.fill)
        if style.ruled:
            holder.border = Border(
                top=Side("medium", color=styles.MUTED) if style.opening else None,
                bottom=Side("thin", color="D9DEE5"),
            )
        self._style_ids[style] = holder.style_id
        return holder.style_id


def _element(tag: str, attributes: str, content: str) -> str:
    return f"<{tag} {attributes}>{content}</{tag}>" if content else f"<{tag} {attributes}/>"


def _escaped(text: str) -> str:
    text = text if text.isprintable() else _ILLEGAL_IN_XML.sub(" ", _RETURN.sub("\n", text))
    return text[: limits.CELL_LENGTH].replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
