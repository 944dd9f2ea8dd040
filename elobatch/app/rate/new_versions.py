"""Carrying the user's corrections over to a newer version of a file, such as the one with the last round."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from elobatch.app.rate.desk import Draft
from elobatch.app.visit import words
from elobatch.model.inputs.addresses import cell_name
from elobatch.model.inputs.corrections import CellAddress, corrected
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal
from elobatch.model.text import shorten
from elobatch.read import containers
from elobatch.read.recipes import carried
from elobatch.read.recipes.anchors import correction_of, row_of


def with_corrections_kept(before: Draft, after: Draft) -> tuple[Draft, list[str]]:
    """Return the draft `after` with each replaced file's corrections, and sentences on any that are lost.

    A correction follows its row as one in a recipe does, if the cell still has what was corrected.
    """
    earlier, said = {each.name: each for each in before.sources}, []
    for new in after.sources:
        old = earlier.get(new.name)
        if old is None or old.content is new.content:
            continue
        if new.name in before.rewritten:
            said.append(words("step.corrections-lost", file=new.name))
        elif cells := [each for each in old.corrections if each.sheet != carried.SHEET]:
            moves = dict(_moves(cells, old, _sheets_of(old, before), _sheets_of(new, after)))
            kept = {there: old.corrections[cell] for cell, there in moves.items() if there}
            after = after.with_sources([replace(new, corrections={**kept, **new.corrections})])
            if lost := [cell_name(each.row, each.column) for each in cells if each not in moves]:
                said.append(words("step.cells-lost", file=new.name, cells=shorten(", ".join(lost))))
    return after, said


def _moves(
    cells: list[CellAddress], old: Source, had: dict[str | None, Grid], has: dict[str | None, Grid]
) -> Iterator[tuple[CellAddress, CellAddress | None]]:
    """Yield each corrected cell with its address in the new version, or with None if that has it right."""
    for sheet in had.keys() & has.keys():
        was, now, mended = had[sheet], has[sheet], corrected(had[sheet], old.corrections)
        taken: set[int] = set()
        own = sorted(each for each in cells if each.sheet == sheet)
        for _, group in groupby(own, lambda each: each.row):
            in_a_row = list(group)
            meant = _text_at(mended, in_a_row[0])
            row = _row_in(now, was, in_a_row[0], meant, taken)
            if row is None:
                row = _row_in(now, mended, in_a_row[0], meant, taken)
            if row is None:
                continue
            taken.add(row)
            for cell in in_a_row:
                there = cell._replace(row=row)
                if _text_at(now, there) == _text_at(mended, cell):
                    yield cell, None
                elif _text_at(now, there) == _text_at(was, cell):
                    yield cell, there


def _row_in(newer: Grid, grid: Grid, cell: CellAddress, meant: str, taken: set[int]) -> int | None:
    """Return where a cell's row stands in a newer version, if it is there. A blank row cannot be known."""
    if cell.row >= grid.height or not grid.codes[cell.row].any():
        return None
    return row_of(correction_of(grid, cell.row, cell.column, meant), newer, taken)


def _text_at(grid: Grid, cell: CellAddress) -> str:
    return grid.text(cell.row, cell.column) if cell.row < grid.height and cell.column < grid.width else ""


def _sheets_of(source: Source, draft: Draft) -> dict[str | None, Grid]:
    """Return a file's sheets as they were given, or none if it is no table."""
    with suppress(Refusal):
        grids = containers.grids_of(containers.open_source(source, draft.options.encodings))
        return {each.sheet: each for each in grids}
    return {}
