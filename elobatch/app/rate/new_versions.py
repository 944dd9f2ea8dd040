"""Carrying the user's corrections over to a newer version of a file, such as the one with the last round."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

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


def with_corrections_kept(before: Draft, after: Draft) -> tuple[Draft, list[str]]:
    """Return the draft `after` with each replaced file's corrections, and sentences on any that are lost.

    A correction follows its row, if the new version has that row just once, and unchanged.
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
        was, now = _rows_by_text(had[sheet]), _rows_by_text(has[sheet])
        mended = corrected(had[sheet], old.corrections)
        for cell in (each for each in cells if each.sheet == sheet):
            text, meant = _text_of(had[sheet], cell.row), _text_of(mended, cell.row)
            # Of several rows that are alike, the nth is still the nth.
            if text and len(now[text]) == len(was[text]):
                yield cell, cell._replace(row=now[text][was[text].index(cell.row)])
            elif meant and now[meant]:
                yield cell, None


def _rows_by_text(grid: Grid) -> defaultdict[str, list[int]]:
    rows = defaultdict(list)
    for row in range(grid.height):
        rows[_text_of(grid, row)].append(row)
    return rows


def _text_of(grid: Grid, row: int) -> str:
    return "\t".join(grid.row(row)).rstrip("\t") if row < grid.height else ""


def _sheets_of(source: Source, draft: Draft) -> dict[str | None, Grid]:
    """Return a file's sheets as they were given, or none if it is no table."""
    with suppress(Refusal):
        grids = containers.grids_of(containers.open_source(source, draft.options.encodings))
        return {each.sheet: each for each in grids}
    return {}
