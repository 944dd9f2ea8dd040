"""A workbook and its sheets: legal titles, frozen headings, and pages that print well."""

import errno
import io
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl import Workbook
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.properties import PageSetupProperties

from elobatch.locales.words import Words
from elobatch.model import marks
from elobatch.model.text import shorten, tidy
from elobatch.render.workbook.stream import Cell, Stream, abandon

_TITLE_LENGTH = 31
_LINE_POINTS = 15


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
        title, number = _cut(legal, _TITLE_LENGTH), 1
        while title.casefold() in self._titles:
            number += 1
            title = f"{_cut(legal, _TITLE_LENGTH - len(str(number)) - 3)} ({number})"
        self._titles.add(title.casefold())
        return title

    def sheet(self, title: str) -> "Sheet":
        return Sheet(self.workbook.create_sheet(title), self.words)


def _cut(title: str, length: int) -> str:
    """Between words if it can: "May 2025" must not become "May 2"."""
    # Excel counts an emoji as two characters.
    kept = title.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")
    if kept == title:
        return title
    whole_words = title[: len(kept) + 1].rpartition(" ")[0].rstrip("' -–,")
    return whole_words if 2 * len(whole_words) > length else kept.rstrip("' ")


@contextmanager
def new_book(path: Path, words: Words) -> Iterator[Book]:
    """Yield a book, and save it at `path`. A full disk is an OSError, whichever library meets it."""
    book, packed = Book(words), io.BytesIO()
    try:
        yield book
        book.workbook.save(packed)
    except (OSError, etree.SerialisationError) as error:
        for sheet in book.workbook.worksheets:
            abandon(sheet)
        raise error if isinstance(error, OSError) else OSError(errno.ENOSPC, str(error)) from None
    path.write_bytes(packed.getvalue())


class Sheet:
    def __init__(self, worksheet: Any, words: Words) -> None:
        self.worksheet, self.words = worksheet, words
        self.title: str = worksheet.title
        self.height = 0
        self._widths: Sequence[float] = ()
        self._stream = Stream(worksheet)

    def lay_out(
        self, widths: Sequence[float], *, heading_row: int | None = None, frozen_columns: int = 0
    ) -> None:
        """Call before the first row. The sheet prints one page wide, with its heading on every page."""
        sheet, self._widths = self.worksheet, widths
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width
        if heading_row:
            sheet.print_title_rows = f"{heading_row}:{heading_row}"
            sheet.freeze_panes = f"{get_column_letter(frozen_columns + 1)}{heading_row + 1}"
            # Frozen under a long preamble, a laptop's screen would have nothing left to scroll.
            if heading_row > 8:
                sheet.sheet_view.topLeftCell, sheet.sheet_view.pane.ySplit = f"A{heading_row}", 1
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.paperSize, sheet.page_setup.fitToHeight = 9, 0
        sheet.page_setup.orientation = "landscape" if sum(widths) > 125 else "portrait"
        sheet.page_margins.left = sheet.page_margins.right = 0.4
        sheet.page_margins.top, sheet.page_margins.bottom, sheet.page_margins.footer = 0.5, 0.7, 0.3
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"

    def add(self, *cells: Cell | None) -> None:
        self.height += 1
        self._stream.append(cells)

    def add_wrapped(self, *cells: Cell | None) -> None:
        """A row as tall as its wrapped text needs: phones and Excel do not work that out on opening."""
        wrapping = (
            (cell, width)
            for cell, width in zip(cells, self._widths, strict=False)
            if cell and cell.style.wrap
        )
        lines = max((_lines_needed(str(cell.value or ""), width) for cell, width in wrapping), default=1)
        if lines > 1:
            self.worksheet.row_dimensions[self.height + 1].height = min(_LINE_POINTS * lines + 3, 400)
        self.add(*cells)

    def finish(self, *, filter_from: int | None = None, filter_to: int | None = None) -> None:
        last_column = get_column_letter(len(self._widths))
        self.worksheet.print_area = f"A1:{last_column}{max(self.height, 1)}"
        if filter_from:
            self.worksheet.auto_filter.ref = f"A{filter_from}:{last_column}{filter_to or self.height}"


def _lines_needed(text: str, width: float) -> int:
    return len(textwrap.wrap(text, max(int(width) - 2, 1), break_on_hyphens=False))
