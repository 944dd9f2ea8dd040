"""The part of a user's file that is on screen: its problems at their cells, and how it was read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from elobatch.app.cards import message_of, suggestions_in
from elobatch.model.inputs.corrections import CellAddress, Corrections, corrected
from elobatch.model.inputs.grid import Grid, cell_name, cell_position, column_name
from elobatch.model.inputs.table_report import TableReport
from elobatch.model.problems.findings import Finding
from elobatch.model.text import squash
from elobatch.read.columns.named import ROLES, NamedColumn
from elobatch.read.containers.text import TextFile

ROWS = 50
_COLUMNS = 60
_ABOVE = 8
"""Rows that are shown above the one asked for."""


class ScreenCell(NamedTuple):
    name: str
    text: str
    mark: str = ""
    """`error`, `warning` or `corrected`."""
    message: str = ""
    alike: int = 1
    """Of a cell with an error: how many in its column have the same text."""


class ScreenRow(NamedTuple):
    number: int
    cells: list[ScreenCell]
    mark: str = ""
    """`heading` or `skipped`."""


class Menu(NamedTuple):
    letter: str
    called: str
    """What a choice calls the column: its heading if that tells it from the others, or else its letter."""
    read_as: str | None
    chosen: str | None


class Window(NamedTuple):
    file: str
    sheet: str | None
    rows: list[ScreenRow]
    at: ScreenCell
    earlier: str | None
    later: str | None
    """Cells that bring the rows before and after into view."""
    menus: Sequence[Menu] = ()
    """Lines of text have none."""
    account: TableReport | None = None
    roles: Iterable[str] = ROLES


@dataclass(frozen=True)
class ShownFiles:
    """What is known of the files that may be shown."""

    findings: Sequence[Finding]
    accounts: Sequence[TableReport]
    choices: Sequence[NamedColumn]
    corrections: Corrections


def on_grid(grid: Grid, at: tuple[int, int] | None, context: ShownFiles) -> Window:
    """Around the row and column `at`; by default, the first problem."""
    findings = [each for each in context.findings if each.place[:2] == (grid.file, grid.sheet)]
    marked = _by_cell((cell_position(each.place.cell), each) for each in findings if each.place.cell)
    row, column = at or next(iter(marked), (0, 0))
    if not grid.codes.size:
        grid = corrected(grid, {CellAddress(grid.sheet, 0, 0): ""})  # an empty sheet shows one cell
    row, column = min(row, grid.height - 1), min(column, grid.codes.shape[1] - 1)
    account = _account_at(grid, row, context.accounts)
    heading = account.heading_row if account else _likely_heading(grid, findings, context.choices)
    left = 0 if column < _COLUMNS else column - _ABOVE
    columns = range(left, min(left + _COLUMNS, grid.codes.shape[1]))

    def cell(row: int, column: int) -> ScreenCell:
        name, text = cell_name(row, column), grid.text(row, column) if row < grid.height else ""
        mark = "corrected" if CellAddress(grid.sheet, row, column) in context.corrections else ""
        found = _marked(ScreenCell(name, text, mark), marked.get((row, column)))
        if found.mark != "error" or not text:
            return found
        return found._replace(alike=int((grid.codes[:, column] == grid.codes[row, column]).sum()))

    def whole(row: int) -> ScreenRow:
        is_skipped = account is not None and row + 1 in account.skipped
        mark = "heading" if row == heading else "skipped" if is_skipped else ""
        return ScreenRow(row + 1, [cell(row, each) for each in columns], mark)

    # One blank row below the table has room for a game that is missing.
    shown, earlier, later = _around(row, grid.height + 1)
    kept_in_view = [heading] if heading is not None and heading < shown.start else []
    titles = [""] * grid.codes.shape[1] if heading is None else grid.row(heading)
    menus = [_menu(each, titles, account, context.choices) for each in columns]
    rows = list(map(whole, [*kept_in_view, *shown]))
    return Window(grid.file, grid.sheet, rows, cell(row, column), earlier, later, menus, account)


def on_lines(text: TextFile, at: tuple[int, int] | None, findings: Sequence[Finding]) -> Window:
    """For TRF, PGN, and text that makes no table. Each line is a cell of column A."""
    own = (each for each in findings if each.place.file == text.file)
    marked = _by_cell(((each.place.line - 1, 0), each) for each in own if each.place.line)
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
    top = 0 if row < ROWS - _ABOVE else row - _ABOVE
    shown = range(top, min(top + ROWS, height))
    earlier = cell_name(max(top - ROWS + _ABOVE, 0), 0) if top else None
    later = cell_name(min(shown.stop + _ABOVE, height - 1), 0) if shown.stop < height else None
    return shown, earlier, later


def _by_cell(placed: Iterable[tuple[tuple[int, int], Finding]]) -> dict[tuple[int, int], list[Finding]]:
    found = defaultdict(list)
    for position, finding in placed:
        found[position].append(finding)
    return found


def _marked(cell: ScreenCell, findings: list[Finding] | None) -> ScreenCell:
    if not findings:
        return cell
    return cell._replace(
        mark=findings[0].severity, message=" ".join(dict.fromkeys(map(message_of, findings)))
    )


def _account_at(grid: Grid, row: int, accounts: Sequence[TableReport]) -> TableReport | None:
    """A sheet may hold several tables."""
    own = [each for each in accounts if each.place[:2] == (grid.file, grid.sheet)]
    begun = [each for each in own if cell_position(each.place.cell or "A1")[0] <= row]
    return begun[-1] if begun else next(iter(own), None)


def _likely_heading(grid: Grid, findings: Sequence[Finding], choices: Sequence[NamedColumn]) -> int | None:
    """Of a table that could not be read: the row with a heading that a problem or the user has named."""
    suggestions = (each for finding in findings for each in suggestions_in(finding.details))
    named = {title for each in suggestions for _, _, title in each.columns if title}
    named |= {text for _, text in choices if not text.isupper()}
    return next((row for row in range(min(grid.height, ROWS)) if named & set(grid.row(row))), None)


def _menu(
    column: int, titles: list[str], account: TableReport | None, choices: Sequence[NamedColumn]
) -> Menu:
    letter, title = column_name(column), titles[column]
    is_telling = squash(title) and list(map(squash, titles)).count(squash(title)) == 1
    chosen = next(((role, text) for role, text in choices if text in (letter, title)), None)
    called = chosen[1] if chosen else title if is_telling else letter
    return Menu(letter, called, account and account.roles.get(column), chosen and chosen[0])
