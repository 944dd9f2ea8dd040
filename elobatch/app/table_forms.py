"""Reading the forms of a table on screen, for Rate and for a club alike."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from flask import abort, request

from elobatch.app import window
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.corrections import CellAddress, Corrections
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.inputs.recipe import NamedColumn
from elobatch.model.inputs.source import Source
from elobatch.model.inputs.table_report import TableReport, report_at
from elobatch.model.problems.findings import Refusal
from elobatch.read import containers
from elobatch.read.containers.encodings import Encodings
from elobatch.read.containers.text import TextFile
from elobatch.read.recipes.roles import ROLES
from elobatch.read.values.fill_down import is_as_above


def asked_position() -> tuple[int, int] | None:
    """Return the row and column of the request's cell `at`, such as B7, or None if it names none."""
    name = request.values.get("at", "")
    return cell_position(name) if re.fullmatch("[A-Z]{1,3}[1-9][0-9]{0,7}", name) else None


def asked_grid(grids: Sequence[Grid]) -> Grid | None:
    """Return the sheet of one file that the request names, or else its first visible one with content."""
    asked = [each for each in grids if each.sheet == request.values.get("sheet")]
    return next(iter(asked or sorted(grids, key=lambda each: each.hidden or not each.codes.any())), None)


def asked_window(
    source: Source, grids: Sequence[Grid], encodings: Encodings, shown_files: window.ShownFiles
) -> window.Window | None:
    """Return the part of a file to show, around the requested cell, as a table or as lines of text.

    Return None if the file is neither.
    """
    if grid := asked_grid(grids):
        return window.on_grid(grid, asked_position(), shown_files)
    text = as_text(source, encodings)
    return window.on_lines(text, asked_position(), shown_files.findings) if text else None


def as_text(source: Source, encodings: Encodings) -> TextFile | None:
    """Return the source opened as a text file, or None if it is not text or cannot be opened."""
    with suppress(Refusal, OSError):
        opened = containers.open_source(source, encodings)
        return opened if isinstance(opened, TextFile) else None
    return None


def posted_corrections(grid: Grid, reports: Sequence[TableReport] = ()) -> Corrections:
    """Return the cells that the form changes: one, all alike in its column, or a whole row emptied."""
    row, column = asked_position() or abort(400)
    if row > grid.height or column > grid.width:
        abort(400)
    if "empty-row" in request.form:
        emptied = {CellAddress(grid.sheet, row, each): "" for each in range(grid.codes.shape[1])}
        return {
            **emptied,
            **_handed_down(grid, row, report_at(reports, grid.file, grid.sheet, request.values["at"])),
        }
    text = request.form["value"].strip()
    # Digits become a number, as in a spreadsheet, but nothing becomes a date.
    value: Value = float(text) if re.fullmatch("0|[1-9][0-9]{0,8}", text) else text
    rows = [row]
    if "all-alike" in request.form:
        rows = np.flatnonzero(grid.codes[:, column] == grid.codes[row, column]).tolist()
    return {CellAddress(grid.sheet, each, column): value for each in rows}


def _handed_down(grid: Grid, row: int, report: TableReport | None) -> Corrections:
    """Return the cells that give the next row what this one says for its whole group, such as the date."""
    below = row + 1 + np.flatnonzero(grid.codes[row + 1 :].any(axis=1))[:1]
    if not (report and report.recipe and len(below)):
        return {}
    columns = (at for at, role in report.roles.items() if role in (report.recipe.fill_down or ()))
    blank = (at for at in columns if grid.codes[row, at] and is_as_above(grid.text(below[0], at)))
    return {CellAddress(grid.sheet, int(below[0]), at): grid.values[grid.codes[row, at]] for at in blank}


def with_posted_choices(choices: Sequence[NamedColumn]) -> tuple[NamedColumn, ...]:
    """Return the chosen roles of columns, updated from the posted form.

    A column has one role. A blank role takes the choice back.
    """
    posted = list(zip(request.form.getlist("role"), request.form.getlist("column"), strict=False))
    named = {column for _, column in posted}
    return (
        *(each for each in choices if each[1] not in named),
        *(each for each in posted if each[0] in ROLES),
    )
