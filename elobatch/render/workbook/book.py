"""A workbook and its sheets: legal titles, frozen headings, and pages that print well."""

import io
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_range_abs

from elobatch.locales.words import Words
from elobatch.model.inputs import marks
from elobatch.model.text import shorten, tidy
from elobatch.render.own_files import sign_workbook
from elobatch.render.workbook import sheet_titles, styles
from elobatch.render.workbook.cells import Cell, format_of, write_cell
from elobatch.render.workbook.pages import Pages, Printing, on_one_page
from elobatch.render.workbook.styles import Style

_LINE_POINTS = 15
_TALLEST_ROW = 400
_WIDEST_UPRIGHT, _WIDEST_DENSE = 135, 160
_FULL_PAGE = 98
"""These three widths are in characters."""
_LARGEST_ZOOM = 2
_SCREEN_PERCENT = 130
_CHARACTER_PIXELS = 7
_A4 = 9
_MOST_LINKS = 65_000
"""Excel refuses to open a sheet with many more."""


def address(title: str, cell: str = "A1") -> str:
    """Return a reference to a cell on the sheet with this title, such as `'My sheet'!A1`."""
    return f"{quote_sheetname(title)}!{cell}"


class Book:
    """A workbook being written.

    Its sheets stand in the order of the `sheet` calls, and each is written from top to bottom.
    """

    def __init__(self, workbook: Workbook, words: Words) -> None:
        self.workbook, self.words = workbook, words
        self.format = cache(lambda style: workbook.add_format(format_of(style)))
        self.censor: Callable[[str], str] = lambda text: text
        """It is applied to every text of a cell, a note or a sheet's title."""
        self._titles: set[str] = {"history"}  # Excel reserves it.
        workbook.set_properties({"author": "elobatch"})

    def mark_as_result(self, sources: Iterable[str]) -> None:
        """Record that this is a result of these files, so that it is never read as an input."""
        subject = shorten(tidy(", ".join(sources)), 250)
        self.workbook.set_properties(
            {"author": "elobatch", "keywords": marks.RESULT_KEYWORD, "subject": subject}
        )

    def reserve(self, name: str) -> str:
        """Return a legal sheet title made from `name` that no other sheet has, and mark it as taken."""
        legal = sheet_titles.legal(self.censor(name)) or self.words("sheet.table")
        title, number = sheet_titles.cut(legal), 1
        while title.casefold() in self._titles:
            number += 1
            title = f"{sheet_titles.cut(legal, sheet_titles.LENGTH - len(str(number)) - 3)} ({number})"
        self._titles.add(title.casefold())
        return title

    def sheet(self, title: str, printing: Printing = Printing.IN_PAGES) -> "Sheet":
        """Add a sheet with a title from `reserve`, and return it."""
        return Sheet(self, title, printing)


@contextmanager
def new_book(path: Path, words: Words) -> Iterator[Book]:
    """Yield a book, and save it at `path`. It is made in memory, so a full disk is a plain OSError."""
    packed = io.BytesIO()
    workbook = Workbook(packed, {"in_memory": True})
    yield Book(workbook, words)
    workbook.close()
    sign_workbook(packed)
    path.write_bytes(packed.getvalue())


class Sheet:
    """A worksheet that is written row by row, and keeps track of where its printed pages end."""

    def __init__(self, book: Book, title: str, printing: Printing) -> None:
        self.book, self.title, self.words, self.printing = book, title, book.words, printing
        self.worksheet = book.workbook.add_worksheet(title)
        self.height, self.zoom = 0, 1.0
        self._row_points: float = _LINE_POINTS
        self._printed_columns = 0
        self._widths: Sequence[float] = ()
        self._pages, self._link_count = Pages(), 0

    def magnify(self, width: float) -> None:
        """Set the zoom, at most double, at which `width` characters fill the page.

        Call it before `lay_out`.
        """
        self.zoom = min(max(_FULL_PAGE / width, 1), _LARGEST_ZOOM)

    @property
    def width(self) -> float:
        """Return the total width of the columns that are printed, in characters."""
        return sum(self._widths[: self._printed_columns])

    def lay_out(
        self,
        widths: Sequence[float],
        *,
        heading_row: int | None = None,
        frozen_columns: int = 0,
        dense: bool = False,
        lines: int = 1,
        unprinted_columns: int = 0,
    ) -> None:
        """Set the column widths, frozen panes and print settings. Call it before the first row.

        The sheet prints one page wide, with its heading on every page. A `dense` one takes smaller letters to
        save paper. One for a wall goes by how many `lines` it will have. A column with no width is hidden.
        """
        sheet, self._widths = self.worksheet, widths
        self._printed_columns = len(widths) - unprinted_columns
        one_page = (
            on_one_page(self.width, lines * _LINE_POINTS) if self.printing is Printing.FOR_A_WALL else None
        )
        self._row_points = _LINE_POINTS * (one_page.spacing if one_page else 1)
        if one_page and one_page.scale > 1:
            # Fitting to a page only ever shrinks, so the letters grow and the screen is zoomed out.
            self.zoom = one_page.scale
            sheet.set_zoom(min(round(_SCREEN_PERCENT / self.zoom), 100))
        for column, width in enumerate(widths):
            pixels = round(width * self.zoom * _CHARACTER_PIXELS)
            sheet.set_column_pixels(column, column, pixels or None, options={"hidden": not width})
        if heading_row and self.printing is not Printing.LEFT_OUT:
            sheet.repeat_rows(heading_row - 1)
        if heading_row:
            # Frozen under a long preamble, a laptop's screen would have nothing left to scroll.
            top = heading_row - 1 if heading_row > 8 else 0
            sheet.set_top_left_cell(top, 0)
            sheet.freeze_panes(heading_row - top, frozen_columns, heading_row, frozen_columns)
        sheet.hide_gridlines(2)
        sheet.set_default_row(self._row_points * self.zoom)
        landscape = (
            one_page.landscape if one_page else self.width > (_WIDEST_DENSE if dense else _WIDEST_UPRIGHT)
        )
        (sheet.set_landscape if landscape else sheet.set_portrait)()
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 1 if one_page else 0)
        sheet.set_margins(left=0.4, right=0.4, top=0.5, bottom=0.7)
        if self.printing is not Printing.LEFT_OUT:
            sheet.set_footer("&L&A&R&P / &N", {"margin": 0.3})
        repeated = 3 * _LINE_POINTS if heading_row else 0
        self._pages = Pages(self.width * self.zoom, landscape=landscape, repeated=repeated)

    def print_across(self, pages: int) -> None:
        """Print so many pages wide, with the first column on each."""
        self.worksheet.fit_to_pages(pages, 0)
        self.worksheet.repeat_columns(0)

    def add(self, *cells: Cell | None, points: float | None = None) -> None:
        """Add a row, which is so many `points` tall."""
        if points:
            self.worksheet.set_row(self.height, min(max(points, self._row_points) * self.zoom, _TALLEST_ROW))
        for column, cell in enumerate(cells):
            if cell is None:
                continue
            if cell.link:
                self._link_count += 1
                cell = cell if self._link_count <= _MOST_LINKS else cell._replace(link=None)
            if isinstance(cell.value, str) and (censored := self.book.censor(cell.value)) != cell.value:
                cell = cell._replace(value=censored)
            if cell.note:
                cell = cell._replace(note=self.book.censor(cell.note))
            style = styles.magnified(cell.style, self.zoom) if self.zoom > 1 else cell.style
            write_cell(self.worksheet, self.height, column, cell, self.book.format(style))
        self.height += 1
        self._pages.add((points or _LINE_POINTS) * self.zoom)

    def skip_to(self, row: int) -> None:
        """Leave rows empty, so that the next one added is this one, counted from 0."""
        self._pages.add((row - self.height) * _LINE_POINTS * self.zoom)
        self.height = row

    def add_wrapped(self, *cells: Cell | None, least_points: float = 0) -> None:
        """Add a row as tall as its wrapped text needs. Phones and Excel do not work that out on opening."""
        self.add(
            *cells, points=max(_points_needed(zip(cells, self._widths, strict=False)) or 0, least_points)
        )

    def add_spanning(self, *spans: tuple[Cell, int]) -> None:
        """Add a row of merged cells, each given with the number of columns that it spans."""
        cells: list[Cell] = []
        widths = []
        for cell, count in spans:
            first = len(cells)
            if count > 1:
                self.worksheet.merge_range(self.height, first, self.height, first + count - 1, "")
            widths.append((cell, sum(self._widths[first : first + count])))
            cells += [cell, *[Cell(None, cell.style)] * (count - 1 if cell.style.ruled else 0)]
        self.add(*cells, points=_points_needed(widths))

    def add_paragraph(self, text: str, style: Style) -> None:
        """Add a row of wrapped text that spans all the columns."""
        self.add_spanning((Cell(text, style._replace(wrap=True)), self._printed_columns))

    def begin_block(self) -> None:
        """Start a block of rows that print on one page if they fit. It lasts until the next block."""
        self._pages.begin_block(self.height)

    @property
    def rows_left(self) -> int:
        """Return how many more ordinary rows fit on the current printed page."""
        return int(self._pages.room_left / (_LINE_POINTS * self.zoom))

    @property
    def row_centimetres(self) -> float:
        """Return the height of an ordinary row in centimetres."""
        return _LINE_POINTS * self.zoom * 2.54 / 72

    def begin_page(self) -> None:
        """Make the next row start a new printed page."""
        self._pages.begin_page(self.height)

    def name_column(self, name: str, column: int, first_row: int) -> None:
        """Give formulas a name for a column's cells, from `first_row` to the last so far, counted from 0."""
        cells = xl_range_abs(first_row, column, max(self.height - 1, first_row), column)
        self.book.workbook.define_name(name, f"={address(self.title, cells)}")

    def finish(self, *, filter_from: int | None = None, filter_to: int | None = None) -> None:
        """Set the print area and the page breaks, and any filter on these rows, counted from 1."""
        last_column = len(self._widths) - 1
        if filter_from:
            self.worksheet.autofilter(filter_from - 1, 0, (filter_to or self.height) - 1, last_column)
        self.worksheet.set_h_pagebreaks(self._pages.breaks())
        if self.printing is Printing.LEFT_OUT:
            # No setting keeps a visible sheet from being printed, but an empty area prints nothing.
            self.worksheet.print_area(*(self.height + 1, last_column + 1) * 2)
        else:
            self.worksheet.print_area(0, 0, max(self.height - 1, 0), self._printed_columns - 1)


def _points_needed(cells: Iterable[tuple[Cell | None, float]]) -> float | None:
    """Return the row height in points for these cells and widths, or None if an ordinary row will do."""
    needed = max((_text_points(cell, width) for cell, width in cells if cell and cell.style.wrap), default=0)
    return needed + 3 if needed > _LINE_POINTS else None


def _text_points(cell: Cell, width: float) -> float:
    """Return the height in points of a cell's text when wrapped to `width` characters."""
    scale = cell.style.size / styles.PLAIN.size
    room = max(int(width / scale) - 2, 1)
    lines = sum(
        1 if len(line) <= room else len(textwrap.wrap(line, room, break_on_hyphens=False))
        for line in str(cell.value or "").split("\n")
    )
    return lines * _LINE_POINTS * scale
