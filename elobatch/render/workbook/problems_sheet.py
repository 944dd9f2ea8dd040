"""Problems: each with a link to its cell."""

from collections.abc import Mapping, Sequence

from elobatch.model.findings import Place
from elobatch.model.problems import Problem, say
from elobatch.render.workbook.book import Sheet, address
from elobatch.render.workbook.copies import Copy
from elobatch.render.workbook.titled_table import Column, filled, write_table


def write_problems(sheet: Sheet, problems: Sequence[Problem], copies: Mapping[str, Copy]) -> None:
    """`copies` are the user's tables in this workbook, by sheet title."""
    words = sheet.words

    def link(problem: Problem) -> str | None:
        return next(
            (address(title, cell) for title, copy in copies.items() if (cell := copy.cell_of(problem))), None
        )

    def spot(problem: Problem) -> str | None:
        """Kept short, as LibreOffice does not wrap a link."""
        within = say(Place(cell=problem.cell, line=problem.line), words)
        return within or (words("sheet.table") if link(problem) else None)

    columns = [
        Column(words("column.severity"), lambda problem: words(f"severity.{problem.severity}")),
        Column(
            words("column.file"),
            lambda problem: say(Place(problem.file, problem.sheet), words) or None,
            optional=True,
            widest=32,
        ),
        Column(words("column.where"), spot, optional=True, link=link),
        Column(words("column.message"), lambda problem: problem.message, widest=84),
        Column(words("column.code"), lambda problem: problem.code),
    ]
    subtitle = words("subtitle.problems") if any(map(link, problems)) else ""
    write_table(
        sheet, words("sheet.problems"), subtitle, filled(columns, problems), problems, frozen_columns=0
    )
