"""Problems: each with a link to its cell."""

from collections.abc import Mapping, Sequence

from elobatch.model.problems.findings import Place
from elobatch.model.problems.messages import Problem, say
from elobatch.render.workbook import styles
from elobatch.render.workbook.annotated_table import AnnotatedTable
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.titled_table import column, write_table


def write_problems(sheet: Sheet, problems: Sequence[Problem], copies: Mapping[str, AnnotatedTable]) -> None:
    """Write the Problems sheet: a row for each error or warning, with a link to its cell.

    `copies` are the user's tables in this workbook, by sheet title.
    """
    words = sheet.words

    def link(problem: Problem) -> str | None:
        """Return the address of the problem's cell in this workbook, or None if it has none."""
        cells = ((title, copy.cell_of(problem)) for title, copy in copies.items())
        return next((address(title, cell) for title, cell in cells if cell), None)

    def spot(problem: Problem) -> str | None:
        """Return the problem's cell or line in words.

        It is kept short, as LibreOffice does not wrap a link.
        """
        within = say(Place(cell=problem.cell, line=problem.line), words)
        return within or (words("sheet.table") if link(problem) else None)

    columns = [
        column("severity", lambda problem: words(f"severity.{problem.severity}")),
        column("file", lambda each: say(Place(each.file, each.sheet), words), optional=True, widest=32),
        column(
            "where", spot, optional=True, link=link, style_of=lambda each: styles.LINK if link(each) else None
        ),
        column("message", widest=84),
        column("code"),
    ]
    subtitle = words("subtitle.problems") if any(map(link, problems)) else ""
    write_table(sheet, words("sheet.problems"), subtitle, columns, problems)
