"""What `check` writes: the input tables with the faulty cells marked. Once mended, it is ordinary input."""

from pathlib import Path, PurePath

from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.render.workbook.book import new_book
from elobatch.render.workbook.copies import Copy
from elobatch.render.workbook.problems_sheet import write_problems


def write(path: Path, run: Run) -> None:
    words = Words(run.options.lang)
    with new_book(path, words) as book:
        copies = {
            book.reserve(grid.sheet or PurePath(grid.file).stem): Copy(grid)
            for grid in run.grids
            if not grid.hidden and grid.codes.any()
        }
        for title, copy in copies.items():
            copy.heading_rows = {
                each.heading_row
                for each in run.events.values()
                if each.origin is copy.grid and each.heading_row is not None
            }
            copy.mark(run.problems)
            copy.write(book.sheet(title))
        if run.problems or not copies:
            write_problems(book.sheet(book.reserve(words("sheet.problems"))), run.problems, copies)
