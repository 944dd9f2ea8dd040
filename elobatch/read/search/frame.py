"""Where a table lies whose headings are missing or unknown."""

from itertools import chain

import numpy as np

from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.read.columns.named import NamedColumns
from elobatch.read.table import SEARCHED_ROWS, Shape, Table, has_rounds, headings_in
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import is_result_in_words
from elobatch.read.vocabulary import Heading, Meaning

_GAME_CELL_KINDS = (CellKind.RESULT, CellKind.SCORE, CellKind.ROUND, CellKind.DIAGONAL)


def find_frame(grid: Grid, named_columns: NamedColumns) -> Table | None:
    """From the first row of data to the end, under the row above it if that can be a heading."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    top = filled[:SEARCHED_ROWS].tolist()
    wide = [row for row in top if np.count_nonzero(grid.codes[row]) > 1]
    if not wide:
        return None
    heading_row = _row_with_titles(grid, wide, named_columns)
    if heading_row is None:
        first = _first_data_row(grid, wide)
        above = [row for row in wide if row < first][-1:]
        heading_row = next(
            (row for row in above if _heads(grid, row, first) and not _holds_a_game(grid, row)), None
        )
    start = first if heading_row is None else heading_row + 1
    rows, titles = filled[filled >= start], [row for row in top if row < start and row != heading_row]
    if heading_row is None:
        return Table(grid, Shape.ROW_PER_PLAYER, [Heading()] * grid.codes.shape[1], None, titles, rows)
    repeats = (grid.codes[rows] == grid.codes[heading_row]).all(axis=1)
    return Table(
        grid, Shape.ROW_PER_PLAYER, headings_in(grid, heading_row), heading_row, titles, rows[~repeats]
    )


def _row_with_titles(grid: Grid, rows: list[int], named_columns: NamedColumns) -> int | None:
    """The one with most of the headings that the user named. A lone letter may as well be a cell."""
    counts = {
        row: len(named_columns.headings_among(grid.row(row))) for row in rows if not _holds_a_game(grid, row)
    }
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best is not None and counts[best] else None


def _first_data_row(grid: Grid, rows: list[int]) -> int:
    # Standings above the games have a bare 1 or 0 too.
    plain = (
        row
        for row in rows
        if any(kind_of_cell(text) in (CellKind.RESULT, CellKind.ROUND) for text in grid.row(row))
    )
    first = next((row for row in chain(plain, rows) if _holds_a_game(grid, row)), None)
    if first is None:
        first = next((row for row in rows if _has_digits(grid, row) and not _counts_rounds(grid, row)), None)
    if first is None:  # names alone: a heading is the row whose words never come again
        again = np.isin(grid.codes[rows[0]][grid.codes[rows[0]] != BLANK], grid.codes[rows[0] + 1 :])
        return rows[0] if again.any() else rows[:2][-1]
    # Games above it whose results are bad, or yet to come, must not pass for titles.
    named = [column for column, text in enumerate(grid.row(first)) if kind_of_cell(text) is CellKind.WORDS][
        :2
    ]
    for row in reversed(rows[: rows.index(first)]):
        alike = all(kind_of_cell(grid.text(row, column)) is CellKind.WORDS for column in named)
        below = grid.codes[first : first + 200]
        below = below[(below != grid.codes[row]).any(axis=1)]  # a heading may repeat
        recurs = np.isin(grid.codes[row, named], below[:, named]).any()
        is_apart = grid.codes[row + 1 : first].any() and not _holds_a_game(grid, row)
        if not alike or is_apart or _counts_rounds(grid, row) or not (recurs or _has_figures(grid, row)):
            break
        first = row
    return first


def _holds_a_game(grid: Grid, row: int) -> bool:
    texts = list(filter(None, grid.row(row)))
    looks = set(map(kind_of_cell, texts))
    if len(texts) < 3 or not any(map(str.isalpha, "".join(texts))):
        return False
    in_words = _has_digits(grid, row) and any(len(text) > 2 and is_result_in_words(text) for text in texts)
    return (
        in_words
        or not looks.isdisjoint(_GAME_CELL_KINDS)
        or (CellKind.POINT in looks and not _counts_rounds(grid, row))
    )


def _counts_rounds(grid: Grid, row: int) -> bool:
    """`1, 2, 3` in a row, with no other figure beside them."""
    headings = headings_in(grid, row)
    figures = [each for text, each in zip(grid.row(row), headings, strict=True) if text[:1].isdigit()]
    return has_rounds(headings) and all(each.meaning is Meaning.ROUND for each in figures)


def _has_digits(grid: Grid, row: int) -> bool:
    return any(text[:1].isdigit() for text in grid.row(row))


def _has_figures(grid: Grid, row: int) -> bool:
    """A heading may have digits too, but with letters: `1.Rd`, `1st player`."""
    return any(text[:1].isdigit() and not any(map(str.isalpha, text)) for text in grid.row(row))


def _heads(grid: Grid, row: int, first: int) -> bool:
    over, under = grid.codes[row] != BLANK, grid.codes[first] != BLANK
    dated = any(kind_of_cell(text) is CellKind.DATE for text in grid.row(row))
    return not dated and 2 * (over & under).sum() > under.sum()
