"""What `check` writes: the input tables with the faulty cells marked. Once mended, it is ordinary input."""

from pathlib import Path

from elobatch.engine.pipeline import Run
from elobatch.render.workbook.annotated_table import AnnotatedTable
from elobatch.render.workbook.book import new_book
from elobatch.render.workbook.problems_sheet import write_problems


def write(path: Path, run: Run) -> None:
    """Write a workbook of the input tables with their faulty cells marked, and a sheet of the problems."""
    words = run.words
    with new_book(path, words) as book:
        shown = [AnnotatedTable(grid) for grid in run.grids if not grid.hidden and grid.codes.any()]
        copies = {book.reserve(copy.name): copy for copy in shown if copy.fits}
        for title, copy in copies.items():
            rows = (event.heading_row for event in run.events.values() if event.origin is copy.grid)
            copy.heading_rows = {row for row in rows if row is not None}
            copy.mark(run.problems)
            copy.write(book.sheet(title))
        if run.problems or not copies:
            write_problems(book.sheet(book.reserve(words("sheet.problems"))), run.problems, copies)
