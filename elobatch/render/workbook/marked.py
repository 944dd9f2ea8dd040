"""The input tables with their faulty cells marked, as `check` writes them and the app gives them back.

Such a workbook is ordinary input, and is read as its tables were: it keeps their merged, struck and bold
cells and hidden sheets, and carries the recipes by which they were read.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from elobatch.engine.pipeline import Run
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Recipe
from elobatch.read.recipes import carried
from elobatch.render.workbook.annotated_table import AnnotatedTable
from elobatch.render.workbook.book import Book, Sheet, new_book
from elobatch.render.workbook.cells import Cell, write_cell
from elobatch.render.workbook.problems_sheet import write_problems


def write(path: Path, run: Run) -> None:
    """Write a workbook of the input tables with their faulty cells marked, and a sheet of the problems."""
    with new_book(path, run.words) as book:
        copies = {book.reserve(copy.name): copy for copy in _copies_of(run.grids)}
        _write_copies(book, run, copies)
        if run.problems or not copies:
            write_problems(book.sheet(book.reserve(run.words("sheet.problems"))), run.problems, copies)
        _carry(book, _recipe_rows(run, copies))


def write_corrected(path: Path, run: Run, file: str, settings: Iterable[Sequence[str]]) -> None:
    """Write one file's tables as a workbook that also carries these rows of the app's settings."""
    with new_book(path, run.words) as book:
        copies = _write_one_file(book, run, (grid for grid in run.grids if grid.file == file))
        _carry(book, [*_recipe_rows(run, copies), *settings])


def write_tables(path: Path, run: Run, grids: Iterable[Grid]) -> dict[Grid, str]:
    """Write one file's tables as a workbook that carries nothing, and return the title of each."""
    with new_book(path, run.words) as book:
        return {copy.grid: title for title, copy in _write_one_file(book, run, grids).items()}


def _write_one_file(book: Book, run: Run, grids: Iterable[Grid]) -> dict[str, AnnotatedTable]:
    """Write a file's tables under their own sheets' names, and return the copies by their titles."""
    # A sheet's name can say what it holds, which `Table1` does not.
    unnamed = run.words("sheet.table") + "1"
    copies = {book.reserve(copy.grid.sheet or unnamed): copy for copy in _copies_of(grids)}
    _write_copies(book, run, copies)
    return copies


def _copies_of(grids: Iterable[Grid]) -> list[AnnotatedTable]:
    """Return a copy of each of the user's sheets that holds anything, the visible ones first."""
    copies = (AnnotatedTable(grid) for grid in grids if grid.codes.any() and grid.sheet != carried.SHEET)
    return sorted((copy for copy in copies if copy.fits), key=lambda copy: copy.grid.hidden)


def _write_copies(book: Book, run: Run, copies: Mapping[str, AnnotatedTable]) -> None:
    """Write each copy as a sheet of its title, with all that its reading depends on."""
    for title, copy in copies.items():
        grid, sheet = copy.grid, book.sheet(title)
        rows = (event.heading_row for event in run.events.values() if event.origin is grid)
        copy.heading_rows = {row for row in rows if row is not None}
        copy.mark(run.problems)
        copy.looks = dict.fromkeys(grid.bold, lambda style: style._replace(bold=True))
        for top, bottom, column in _merged_ranges(grid):
            sheet.worksheet.merge_range(top, column, bottom, column, "")
        copy.write(sheet)
        _strike(sheet, grid)
        if grid.hidden:
            _hide(sheet)


def _strike(sheet: Sheet, grid: Grid) -> None:
    """Write a grid's struck cells again, as text that is struck through."""
    struck = sheet.book.workbook.add_format({"font_strikeout": True})
    for row, column in grid.struck:
        write_cell(sheet.worksheet, row, column, Cell(grid.text(row, column)), struck)


def _merged_ranges(grid: Grid) -> Iterator[tuple[int, int, int]]:
    """Yield the top row, bottom row and column of each run of cells that repeat a merged one."""
    bottoms: dict[tuple[int, int], int] = {}
    for row, column in sorted(grid.repeated):
        top = row - 1
        while top > 0 and ((top, column) in grid.repeated or not grid.codes[top, column]):
            top -= 1
        if grid.codes[top, column] == grid.codes[row, column]:
            bottoms[top, column] = row
    return ((top, bottom, column) for (top, column), bottom in bottoms.items())


def _recipe_rows(run: Run, copies: Mapping[str, AnnotatedTable]) -> list[Sequence[str]]:
    """Return a row to carry for each table of which the user has said anything."""
    titles = {copy.grid.place()[:2]: title for title, copy in copies.items()}
    entries = (
        replace(entry, file=None, sheet=titles[report.place[:2]])
        for report in run.table_reports
        if report.place[:2] in titles
        for entry in (report.said, Recipe(corrections=report.grid.corrections))
    )
    said = (each for each in entries if each != Recipe(sheet=each.sheet, rows=each.rows))
    return [(carried.RECIPE, each.as_toml()) for each in dict.fromkeys(said)]


def _carry(book: Book, rows: Sequence[Sequence[str]]) -> None:
    """Write the hidden sheet with these rows, if there are any."""
    if rows:
        sheet = book.sheet(book.reserve(carried.SHEET))
        for row in rows:
            sheet.add(*map(Cell, row))
        _hide(sheet)


def _hide(sheet: Sheet) -> None:
    """Hide a sheet, unless it is the first: a workbook needs one that can be seen."""
    if sheet.worksheet.index:
        sheet.worksheet.hide()
