"""A workbook and its sheets: legal titles, frozen headings, and pages that print well."""

import errno
import io
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl import Workbook
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties

from elobatch.locales.words import Words
from elobatch.model import marks
from elobatch.model.text import shorten, tidy
from elobatch.render.workbook import sheet_titles, styles
from elobatch.render.workbook.pages import Pages
from elobatch.render.workbook.stream import Cell, Stream
from elobatch.render.workbook.styles import Style

_LINE_POINTS = 15
_TALLEST_ROW = 400
_WIDEST_UPRIGHT, _WIDEST_DENSE = 135, 160
_FULL_PAGE = 98
"""In characters."""
_LARGEST_ZOOM = 2


def address(title: str, cell: str = "A1") -> str:
    return f"{quote_sheetname(title)}!{cell}"


class Book:
    """Sheets are streamed, so each is written from top to bottom; their order is that of `sheet` calls."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.workbook = Workbook(write_only=True)
        self.workbook.properties.creator = "elobatch"
        self._titles: set[str] = {"history"}  # reserved by Excel
        self.streams: list[Stream] = []

    def mark_as_result(self, sources: Iterable[str]) -> None:
        self.workbook.properties.keywords = marks.RESULT_KEYWORD
        self.workbook.properties.subject = shorten(tidy(", ".join(sources)), 250)

    def reserve(self, name: str) -> str:
        """A legal sheet title that no other has."""
        legal = sheet_titles.legal(name) or self.words("sheet.table")
        title, number = sheet_titles.cut(legal), 1
        while title.casefold() in self._titles:
            number += 1
            title = f"{sheet_titles.cut(legal, sheet_titles.LENGTH - len(str(number)) - 3)} ({number})"
        self._titles.add(title.casefold())
        return title

    def sheet(self, title: str) -> "Sheet":
        sheet = Sheet(self.workbook.create_sheet(title), self.words)
        self.streams.append(sheet.stream)
        return sheet


@contextmanager
def new_book(path: Path, words: Words) -> Iterator[Book]:
    """Yield a book, and save it at `path`. A full disk is an OSError, whichever library meets it."""
    book, packed = Book(words), io.BytesIO()
    try:
        yield book
        for stream in book.streams:
            stream.close()
        book.workbook.save(packed)
    except etree.SerialisationError as error:
        raise OSError(errno.ENOSPC, str(error)) from None
    finally:
        for stream in book.streams:
            stream.abandon()
    path.write_bytes(packed.getvalue())


class Sheet:
    def __init__(self, worksheet: Any, words: Words) -> None:
        self.worksheet, self.words = worksheet, words
        self.title: str = worksheet.title
        self.height = 0
        self._widths: Sequence[float] = ()
        self.stream, self._pages = Stream(worksheet), Pages()
        self.zoom = 1.0

    def magnify(self, width: float) -> None:
        """Call before `lay_out`, to enlarge everything until so many characters fill the page."""
        self.zoom = min(max(_FULL_PAGE / width, 1), _LARGEST_ZOOM)

    @property
    def width(self) -> float:
        return sum(self._widths)

    def lay_out(
        self,
        widths: Sequence[float],
        *,
        heading_row: int | None = None,
        frozen_columns: int = 0,
        dense: bool = False,
    ) -> None:
        """Call before the first row. The sheet prints one page wide, with its heading on every page.

        A `dense` one takes smaller letters to save paper.
        """
        sheet, self._widths = self.worksheet, widths
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width * self.zoom
        if heading_row:
            sheet.print_title_rows = f"{heading_row}:{heading_row}"
            sheet.freeze_panes = f"{get_column_letter(frozen_columns + 1)}{heading_row + 1}"
            # Frozen under a long preamble, a laptop's screen would have nothing left to scroll.
            if heading_row > 8:
                sheet.sheet_view.topLeftCell, sheet.sheet_view.pane.ySplit = f"A{heading_row}", 1
        sheet.sheet_view.showGridLines = False
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        sheet.page_setup.paperSize, sheet.page_setup.fitToHeight = 9, 0
        landscape = self.width > (_WIDEST_DENSE if dense else _WIDEST_UPRIGHT)
        sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = _LINE_POINTS * self.zoom, True
        repeated = 3 * _LINE_POINTS if heading_row else 0
        self._pages = Pages(self.width * self.zoom, landscape=landscape, repeated=repeated)
        sheet.page_margins.left = sheet.page_margins.right = 0.4
        sheet.page_margins.top, sheet.page_margins.bottom, sheet.page_margins.footer = 0.5, 0.7, 0.3
        sheet.oddFooter.left.text, sheet.oddFooter.right.text = "&A", "&P / &N"

    def add(self, *cells: Cell | None, points: float | None = None) -> None:
        """A row, which is so many `points` tall."""
        self.height += 1
        if points:
            self.worksheet.row_dimensions[self.height].height = min(points * self.zoom, _TALLEST_ROW)
        self._pages.add((points or _LINE_POINTS) * self.zoom)
        if self.zoom > 1:
            cells = tuple(
                each and each._replace(style=styles.magnified(each.style, self.zoom)) for each in cells
            )
        self.stream.append(cells)

    def skip_to(self, row: int) -> None:
        """Leave rows empty, so that the next one added is this one, counted from 0."""
        self.stream.skipped_rows += row - self.height
        self._pages.add((row - self.height) * _LINE_POINTS * self.zoom)
        self.height = row

    def add_wrapped(self, *cells: Cell | None) -> None:
        """A row as tall as its wrapped text needs: phones and Excel do not work that out on opening."""
        self.add(*cells, points=_points_needed(zip(cells, self._widths, strict=False)))

    def add_spanning(self, *spans: tuple[Cell, int]) -> None:
        """A row whose cells each reach over some columns."""
        cells: list[Cell] = []
        widths = []
        for cell, count in spans:
            first, row = len(cells), self.height + 1
            self.worksheet.merged_cells.ranges.add(CellRange(None, first + 1, row, first + count, row))
            widths.append((cell, sum(self._widths[first : first + count])))
            cells += [cell, *[Cell(None, cell.style)] * (count - 1 if cell.style.ruled else 0)]
        self.add(*cells, points=_points_needed(widths))

    def add_paragraph(self, text: str, style: Style) -> None:
        self.add_spanning((Cell(text, style._replace(wrap=True)), len(self._widths)))

    def begin_block(self) -> None:
        """The rows from here to the next block stay on one page, if they fit on one."""
        self._pages.begin_block(self.height)

    @property
    def rows_left(self) -> int:
        """On the printed page."""
        return int(self._pages.room_left / (_LINE_POINTS * self.zoom))

    @property
    def row_centimetres(self) -> float:
        return _LINE_POINTS * self.zoom * 2.54 / 72

    def begin_page(self) -> None:
        self._pages.begin_page(self.height)

    def finish(self, *, filter_from: int | None = None, filter_to: int | None = None) -> None:
        last_column = get_column_letter(len(self._widths))
        self.worksheet.print_area = f"A1:{last_column}{max(self.height, 1)}"
        if filter_from:
            self.worksheet.auto_filter.ref = f"A{filter_from}:{last_column}{filter_to or self.height}"
        self.worksheet.row_breaks.brk = [Break(row) for row in self._pages.breaks()]


def _points_needed(cells: Iterable[tuple[Cell | None, float]]) -> float | None:
    """For cells and their widths. None if an ordinary row will do."""
    needed = max((_text_points(cell, width) for cell, width in cells if cell and cell.style.wrap), default=0)
    return needed + 3 if needed > _LINE_POINTS else None


def _text_points(cell: Cell, width: float) -> float:
    scale = cell.style.size / styles.PLAIN.size
    room = max(int(width / scale) - 2, 1)
    lines = sum(
        1 if len(line) <= room else len(textwrap.wrap(line, room, break_on_hyphens=False))
        for line in str(cell.value or "").split("\n")
    )
    return lines * _LINE_POINTS * scale
