"""Cells that a user has changed on screen."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from elobatch.model.inputs.grid import Grid, Value


class CellAddress(NamedTuple):
    sheet: str | None
    row: int
    column: int


Corrections = Mapping[CellAddress, Value]


def corrected(grid: Grid, corrections: Corrections) -> Grid:
    """Return the grid with the corrections for its sheet applied. It grows for a cell beyond its edge."""
    cells = {
        (spot.row, spot.column): value for spot, value in corrections.items() if spot.sheet == grid.sheet
    }
    if not cells:
        return grid
    tops: dict[tuple[int, int], tuple[int, int]] = {}
    for row, column in sorted(grid.repeated):
        tops[row, column] = tops.get((row - 1, column), (row - 1, column))
    # A merged cell is corrected in all its rows.
    cells = {repeat: cells[top] for repeat, top in tops.items() if top in cells} | cells
    rows, columns = np.maximum(np.max(list(cells), axis=0) + 1 - grid.codes.shape, 0).tolist()
    codes = np.pad(grid.codes, ((0, rows), (0, columns)))
    code_of = {value: code for code, value in enumerate(grid.values)}
    values = list(grid.values)
    for cell, value in cells.items():
        codes[cell] = code_of.setdefault(value, len(values))
        values += [value] if codes[cell] == len(values) else []
    parted = {repeat for repeat, top in tops.items() if repeat in cells and codes[repeat] != codes[top]}
    # Readers search the values too, so one that no cell has any more must go.
    used, codes = np.unique(np.append(codes, [0]), return_inverse=True)
    lines = (
        None if grid.lines is None else np.append(grid.lines, grid.lines.max(initial=0) + 1 + np.arange(rows))
    )
    return replace(
        grid,
        codes=codes[:-1].reshape(grid.height + rows, -1).astype(np.int32),
        values=[values[code] for code in used.tolist()],
        lines=lines,
        struck=set(grid.struck) - cells.keys(),
        repeated=set(grid.repeated) - parted,
    )
