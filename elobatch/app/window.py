"""The part of a user's file that is on screen: its problems at their cells, and how it was read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from elobatch.app.cards import message_of
from elobatch.model.inputs.addresses import cell_name, cell_position, column_name
from elobatch.model.inputs.corrections import CellAddress, Corrections, corrected
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import NamedColumn
from elobatch.model.inputs.table_report import TableReport, report_at
from elobatch.model.problems.findings import Finding
from elobatch.model.text import squash
from elobatch.read.containers.text import TextFile
from elobatch.read.recipes.roles import MENU_ROLES, SIDE_ROLES, is_letter

ROWS = 50
_MOST_COLUMNS = 60
_ROWS_ABOVE = 8
"""Rows that are shown above the one asked for."""


class ScreenCell(NamedTuple):
    """A cell of a user's file as shown on screen, with any problem in it."""

    name: str
    text: str
    mark: str = ""
    """`error`, `warning` or `corrected`."""
    message: str = ""
    alike: int = 1
    """For a cell with an error, how many in its column have the same text."""


class ScreenRow(NamedTuple):
    """A numbered row of a user's file as shown on screen."""

    number: int
    cells: list[ScreenCell]
    mark: str = ""
    """`heading` or `skipped`."""


class Menu(NamedTuple):
    """The menu above a column, in which the user chooses its role."""

    letter: str
    called: str
    """What a choice calls the column: its heading if that tells it from the others, or else its letter."""
    read_as: str | None
    chosen: str | None


class Window(NamedTuple):
    """The rows of a file that are on screen, with the selected cell and the columns' menus."""

    file: str
    sheet: str | None
    rows: list[ScreenRow]
    at: ScreenCell
    earlier: str | None
    later: str | None
    """Cells that bring the rows before and after into view."""
    menus: Sequence[Menu] = ()
    """Lines of text have none."""
    report: TableReport | None = None
    roles: Iterable[str] = MENU_ROLES
    names: str | None = None
    """The letter of the column of names, which stays in view."""

    def without_blank_row(self) -> "Window":
        """Return the window without the row below the table, for a file that can take no more."""
        return self if self.later else self._replace(rows=self.rows[:-1])


@dataclass(frozen=True)
class ShownFiles:
    """What is known of the files that may be shown: problems, table reports, roles and corrections."""

    findings: Sequence[Finding]
    table_reports: Sequence[TableReport]
    choices: Sequence[NamedColumn]
    corrections: Corrections
    has_letters_in_recipe: bool = False
    """Whether the menu of a column with no heading changes the recipe, and not the `choices`."""


def on_grid(grid: Grid, at: tuple[int, int] | None, shown_files: ShownFiles) -> Window:
    """Return the part of a sheet to show around the row and column `at`, or around its first problem."""
    findings = [each for each in shown_files.findings if each.place[:2] == (grid.file, grid.sheet)]
    marked = _by_cell((cell_position(each.place.cell), each) for each in findings if each.place.cell)
    row, column = at or next(iter(marked), (0, 0))
    if not grid.codes.size:
        grid = corrected(grid, {CellAddress(grid.sheet, 0, 0): ""})  # an empty sheet shows one cell
    row, column = min(row, grid.height), min(column, grid.width)
    report = report_at(shown_files.table_reports, grid.file, grid.sheet, cell_name(row, column))
    heading = report.heading_row if report else None
    left = 0 if column < _MOST_COLUMNS else column - _ROWS_ABOVE
    # One blank column on the right has room for what a table lacks, such as its dates.
    columns = range(left, min(left + _MOST_COLUMNS, grid.width + 1))

    def cell(row: int, column: int) -> ScreenCell:
        """Return a cell for the screen, marked if it has a problem or was corrected."""
        name = cell_name(row, column)
        text = grid.text(row, column) if row < grid.height and column < grid.width else ""
        mark = "corrected" if CellAddress(grid.sheet, row, column) in shown_files.corrections else ""
        screen_cell = _marked(ScreenCell(name, text, mark), marked.get((row, column)))
        if screen_cell.mark != "error" or not text:
            return screen_cell
        return screen_cell._replace(alike=int((grid.codes[:, column] == grid.codes[row, column]).sum()))

    def whole(row: int) -> ScreenRow:
        """Return a row for the screen, marked if it is the heading or was skipped."""
        is_skipped = report is not None and row + 1 in report.skipped
        mark = "heading" if row == heading else "skipped" if is_skipped else ""
        return ScreenRow(row + 1, [cell(row, each) for each in columns], mark)

    # One blank row below the table has room for a game that is missing.
    shown, earlier, later = _around(row, grid.height + 1)
    kept_in_view = [heading] if heading is not None and heading < shown.start else []
    titles = [""] * grid.codes.shape[1] if heading is None else grid.row(heading)
    said = report.said.columns if report and shown_files.has_letters_in_recipe else ()
    choices = [*shown_files.choices, *(each for each in said if is_letter(each[1]))]
    menus = [_menu(each, titles, report, choices) for each in columns if each < grid.width]
    rows = list(map(whole, [*kept_in_view, *shown]))
    return Window(
        grid.file,
        grid.sheet,
        rows,
        cell(row, column),
        earlier,
        later,
        menus,
        report,
        names=_names_column(report),
    )


def on_lines(text: TextFile, at: tuple[int, int] | None, findings: Sequence[Finding]) -> Window:
    """Return the lines of a text around the row and column `at`, or else its first finding, or its top.

    This is for TRF, PGN, and text that makes no table. Each line is a cell of column A.
    """
    in_file = (each for each in findings if each.place.file == text.file)
    marked = _by_cell(((each.place.line - 1, 0), each) for each in in_file if each.place.line)
    row = (at or next(iter(marked), (0, 0)))[0]
    with text.open() as file:
        height = sum(1 for _ in file)
    row = min(row, max(height - 1, 0))
    shown, earlier, later = _around(row, max(height, 1))
    with text.open() as file:
        lines = list(islice(file, shown.start, shown.stop)) or [""]
    cells = {
        at: _marked(ScreenCell(cell_name(at, 0), line.rstrip("\n")), marked.get((at, 0)))
        for at, line in zip(shown, lines, strict=True)
    }
    rows = [ScreenRow(at + 1, [cell]) for at, cell in cells.items()]
    return Window(text.file, None, rows, cells[row], earlier, later)


def _around(row: int, height: int) -> tuple[range, str | None, str | None]:
    """Return the rows to show around `row`, and the cells to link to for earlier and later rows, if any."""
    top = 0 if row < ROWS - _ROWS_ABOVE else row - _ROWS_ABOVE
    shown = range(top, min(top + ROWS, height))
    earlier = cell_name(max(top - ROWS + _ROWS_ABOVE, 0), 0) if top else None
    later = cell_name(min(shown.stop + _ROWS_ABOVE, height - 1), 0) if shown.stop < height else None
    return shown, earlier, later


def _by_cell(placed: Iterable[tuple[tuple[int, int], Finding]]) -> dict[tuple[int, int], list[Finding]]:
    """Group findings by their row and column."""
    grouped = defaultdict(list)
    for position, finding in placed:
        grouped[position].append(finding)
    return grouped


def _marked(cell: ScreenCell, findings: list[Finding] | None) -> ScreenCell:
    """Return the cell with the first finding's severity and all their messages, if there are any."""
    if not findings:
        return cell
    return cell._replace(
        mark=findings[0].severity, message=" ".join(dict.fromkeys(map(message_of, findings)))
    )


def _names_column(report: TableReport | None) -> str | None:
    """Return the letter of the first column of a table that was read as names, if any was."""
    named = (
        at for at, role in sorted(report.roles.items() if report else ()) if role in ("name", *SIDE_ROLES)
    )
    return next(map(column_name, named), None)


def _menu(column: int, titles: list[str], report: TableReport | None, choices: Sequence[NamedColumn]) -> Menu:
    """Return a column's menu, with the role that it was read as and any that the user chose."""
    letter, title = column_name(column), titles[column]
    is_telling = squash(title) and list(map(squash, titles)).count(squash(title)) == 1
    chosen = next(((role, text) for role, text in choices if text in (letter, title)), None)
    called = chosen[1] if chosen else title if is_telling else letter
    return Menu(letter, called, report and report.roles.get(column), chosen and chosen[0])
