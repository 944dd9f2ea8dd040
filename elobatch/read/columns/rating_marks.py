"""The marks F, N and E (FIDE, national, estimated), in a column of their own beside the ratings."""

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.read import vocabulary
from elobatch.read.columns.records import Column
from elobatch.read.values import cells

_MARKS = {"F", "N", "E", ""}


def marks_beside(ratings: Column) -> tuple[Array, bool]:
    """Return a mask of the ratings with an N or E in the next column, and whether any rating has an F.

    That column must hold only marks, under no heading or one such as `Type`: a group or a sex may be F too.
    """
    grid, position, rows = ratings.origin, ratings.position, ratings.rows
    nothing = np.zeros(len(rows), bool), False
    if not isinstance(grid, Grid) or position is None or position + 1 >= grid.codes.shape[1] or not len(rows):
        return nothing
    if _texts_of(grid, rows, position + 1) - _MARKS:
        return nothing
    above = (row for row in range(rows[0] - 1, -1, -1) if cells.rating(grid.text(row, position)) is None)
    headings = next(map(grid.row, above), [""] * grid.codes.shape[1])
    heading = headings[position + 1]
    if heading and not vocabulary.has_word("labels.rating_kind", heading):
        return nothing
    # In a game list, the F may be in the other side's column.
    alike = [_texts_of(grid, rows, at) for at, each in enumerate(headings) if each == heading]
    national = grid.parse(grid.codes[rows, position + 1], lambda text: text.upper() in ("N", "E"), bool)
    return national, any("F" in texts and texts <= _MARKS for texts in alike)


def _texts_of(grid: Grid, rows: Array, column: int) -> set[str]:
    return {grid.texts[code].upper() for code in grid.distinct(grid.codes[rows, column])}
