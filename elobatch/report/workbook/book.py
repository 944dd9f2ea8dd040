"""The one way in which cells reach a workbook, so that users' text is always text."""

import errno
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from openpyxl import Workbook
from openpyxl.cell import Cell as StoredCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.properties import PageSetupProperties

from elobatch import limits, marks
from elobatch.locales import Words
from elobatch.report.workbook import styles
from elobatch.report.workbook.styles import Style
from elobatch.text import shorten, tidy

CellValue = str | float | date | time | timedelta | None

_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TITLE_LENGTH = 31
_LINE_POINTS = 15
_MOST_LINKS = 65_000
"""Excel refuses to open a sheet with many more."""


class Cell(NamedTuple):
    value: CellValue
    style: Style = styles.PLAIN
    note: str | None = None
    link: str | None = None


def address(title: str, cell: str = "A1") -> str:
    return f"{quote_sheetname(title)}!{cell}"


class Book:
    """Sheets are streamed, so each is written from top to bottom; their order is that of `sheet` calls."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.workbook = Workbook(write_only=True)
        self.workbook.properties.creator = "elobatch"
        self._titles: set[str] = {"history"}  # reserved by Excel

    def mark_as_result(self, sources: Iterable[str]) -> None:
        self.workbook.properties.keywords = marks.RESULT_KEYWORD
        self.workbook.properties.subject = shorten(tidy(", ".join(sources)), 250)

    def reserve(self, name: str) -> str:
        """A legal sheet title that no other has."""
        legal = tidy(re.sub(r"[\\/?*\[\]:]", " ", name)).strip("' ") or self.words("sheet.table")
        # Excel counts an emoji as two characters.
        legal = legal.encode("utf-16-le")[: 2 * _TITLE_LENGTH].decode("utf-16-le", "ignore").strip("' ")
        title, number = legal, 1
        while title.casefold() in self._titles:
            number += 1
            title = f"{legal[: _TITLE_LENGTH // (1 if legal.isascii() else 2) - 7].rstrip()} ({number})"
        self._titles.add(title.casefold())
        return title

    def sheet(self, title: str) -> "Sheet":
        return Sheet(self.workbook.create_sheet(title), self.words)


@contextmanager
def new_book(path: Path, words: Words) -> Iterator[Book]:
    """Yield a book, and save it at `path`. A full disk is an OSError, whichever library meets it."""
    book, packed = Book(words), io.BytesIO()
    try:
        yield book
        book.workbook.save(packed)
    except (OSError, etree.SerialisationError) as error:
        # Left open, each sheet's stream would fail again, noisily, when it is collected.
        sheet: Any
        for sheet in book.workbook.worksheets:
            for stream in (sheet._rows, sheet._writer):
                with suppress(Exception):
                    stream.close()
        raise error if isinstance(error, OSError) else OSError(errno.ENOSPC, str(error)) from None
    path.write_bytes(packed.getbuffer())


class Sheet:
    def __init__(self, worksheet: Any, words: Words) -> None:
        self.worksheet, self.words = worksheet, words
        self.title: str = worksheet.title
        self.height = 0
        self._widths: Sequence[float] = ()
        self._links = 0
        self._styled: dict[Style, Any] = {}
        # openpyxl tells a cell from a value by catching an exception, which takes a third of its time.
        worksheet._values_to_row = self._stored_cells

    def lay_out(
        self, widths: Sequence[float], *, heading_row: int | None = None, frozen_columns: int = 0
    ) -> None:
        """Call before the first row. The sheet prints one page wide, with its heading on every page."""
        sheet, self._widths = self.worksheet, widths
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width
        if heading_row:
            sheet.print_title_rows = f"{heading_row}:{heading_row}"
            # Frozen under a long preamble, a laptop's screen would have nothing left to scroll.
            if heading_row > 8:
                sheet.sheet_view.topLeftCell = f"A{heading_row}"
            sheet.freeze_panes = f"{get_column_letter(frozen_columns + 1)}{heading_row + 1}"
            if heading_row > 8:
                sheet.sheet_view.pane.ySplit = 1
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.paperSize, sheet.page_setup.fitToHeight = 9, 0
        sheet.page_setup.orientation = "landscape" if sum(widths) > 125 else "portrait"
        sheet.page_margins.left = sheet.page_margins.right = 0.4
        sheet.page_margins.top, sheet.page_margins.bottom, sheet.page_margins.footer = 0.5, 0.7, 0.3
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"

    def add(self, *cells: Cell | None) -> None:
        self.height += 1
        self.worksheet.append(cells)

    def add_wrapped(self, *cells: Cell | None) -> None:
        """A row as tall as its wrapped text needs: phones and Excel do not work that out on opening."""
        lines = max(
            (
                _lines_needed(str(cell.value), width)
                for cell, width in zip(cells, self._widths, strict=False)
                if cell and cell.style.wrap and cell.value
            ),
            default=1,
        )
        if lines > 1:
            self.worksheet.row_dimensions[self.height + 1].height = min(_LINE_POINTS * lines + 3, 400)
        self.add(*cells)

    def finish(self, *, filter_from: int | None = None, filter_to: int | None = None) -> None:
        last_column = get_column_letter(len(self._widths))
        self.worksheet.print_area = f"A1:{last_column}{max(self.height, 1)}"
        if filter_from:
            self.worksheet.auto_filter.ref = f"A{filter_from}:{last_column}{filter_to or self.height}"

    def _stored_cells(self, cells: Sequence[Cell | None], row: int) -> Iterator[Any]:
        """Each cell is written before the next is asked for, so one object serves all of a style."""
        for column, cell in enumerate(cells, 1):
            if cell is None:
                continue
            value, style, note, link = cell
            if note or link:
                stored = self._annotated(style, note, link, limits.cell_name(row - 1, column - 1))
            else:
                stored = self._styled.get(style) or self._new_style(style)
            if type(value) is str:
                text = value if value.isprintable() else _ILLEGAL_IN_XML.sub(" ", value)
                stored._value, stored.data_type = text[: limits.CELL_LENGTH], "s"
            else:
                stored._value, stored.data_type = (
                    value,
                    "d" if isinstance(value, date | time | timedelta) else "n",
                )
            stored.row, stored.column = row, column
            yield stored

    def _annotated(self, style: Style, note: str | None, link: str | None, name: str) -> Any:
        stored = StoredCell(
            self.worksheet, 1, 1, style_array=(self._styled.get(style) or self._new_style(style))._style
        )
        if note:
            height = 20 * sum(_lines_needed(line, 50) for line in note.split("\n")) + 12
            stored.comment = Comment(_ILLEGAL_IN_XML.sub(" ", note[:4000]), "elobatch", min(height, 600), 360)
        if link and self._links < _MOST_LINKS:
            self._links += 1
            stored.hyperlink = Hyperlink(name, location=link)
            stored.hyperlink.ref = name
        return stored

    def _new_style(self, style: Style) -> Any:
        stored = self._styled[style] = StoredCell(self.worksheet, 1, 1)
        stored.number_format = style.format
        stored.font = Font(
            "Calibri", style.size, style.bold, color=style.colour, u="single" if style.underline else None
        )
        stored.alignment = Alignment(style.align, "center", wrapText=style.wrap or None, indent=style.indent)
        if style.fill:
            stored.fill = PatternFill("solid", fgColor=style.fill)
        if style.ruled:
            stored.border = Border(bottom=Side("thin", color="D9DEE5"))
        return stored


def _lines_needed(text: str, width: float) -> int:
    lines, used = 1, -1
    for word in text.split():
        if used > 0 and used + 1 + len(word) > width - 2:
            lines, used = lines + 1, -1
        used += 1 + len(word)
        if used > width:
            lines, used = lines + int(used // width), int(used % width)
    return lines
