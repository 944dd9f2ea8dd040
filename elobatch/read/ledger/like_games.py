"""Telling which rows look like games, before any column has a role."""

import re

import numpy as np

from elobatch.model.events.sport import MATCHES, Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.read import thresholds
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.grid_cells import results_in_grid_cell
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.values.pairing_text import LONGEST_LINE, are_a_pairing_and_its_result, split_pairing

_UP_TO_THE_LAST_WORD = re.compile(r".*[^\W\d½]{2}", re.S)


def rows_like_games(grid: Grid, rows: Array, sport: Sport) -> Array:
    """Return those of `rows` that pair names with a result, or have a name and the cells of a crosstable."""
    codes = grid.codes[rows, : grid.width]
    kinds = grid.parse(codes, kind_of_cell, np.int8)
    counted = (CellKind.WORDS, CellKind.ROUND, CellKind.POINT, CellKind.DIAGONAL)
    words, rounds, points, diagonals = ((kinds == kind).sum(axis=1) for kind in counted)
    # Left of every name, 1-2 is a shared rank.
    is_result = np.isin(kinds, [CellKind.RESULT, CellKind.SCORE] if sport.scores else [CellKind.RESULT])
    results = (is_result & np.logical_or.accumulate(kinds == CellKind.WORDS, axis=1)).any(axis=1)
    # A bare 1 or 0 may be anything, so it counts only where players turn up on both sides.
    bare = (points > 0) & (words > 1)
    at_rows, at_columns = np.nonzero(kinds[bare] == CellKind.WORDS)
    placed, _ = np.unique([codes[bare][at_rows, at_columns], at_columns], axis=1)
    bare &= np.count_nonzero(np.bincount(placed) > 1) >= thresholds.FEW
    like_a_crosstable = (words > 0) & ((rounds > 1) | ((diagonals == 1) & (points > 0)))
    # A row of a grid has a score against each opponent.
    like_a_crosstable |= (words > 0) & (is_result.sum(axis=1) >= thresholds.FEW)
    like_a_crosstable |= (words > 0) & _have_crosses_on_a_slant(grid, codes, is_result)
    # One or two games in a cell of their own may be titles, such as a diagram's.
    lines = np.array(grid.parse(codes * (kinds == CellKind.WORDS), _is_a_game_of_chess, bool).any(axis=1))
    for at in np.flatnonzero(is_result.any(axis=1) & (words < 2))[: thresholds.SAMPLED_CELLS].tolist():
        lines[at] |= are_a_pairing_and_its_result(grid.row(rows[at]))
    lone_cells = codes.max(axis=1, initial=BLANK) * (np.count_nonzero(codes, axis=1) == 1)
    lines |= grid.parse(lone_cells, _is_a_line_of_a_crosstable, bool)
    lines &= lines.sum() >= thresholds.FEW
    found: Array = rows[(results & (words > 1)) | bare | like_a_crosstable | lines]
    return found


def _have_crosses_on_a_slant(grid: Grid, codes: Array, is_result: Array) -> Array:
    """Return a mask of the rows with results or figures and one `X`, a column further in each."""
    is_a_cross = grid.parse(codes, lambda text: text in ("X", "x"), bool)
    figures = (is_result | grid.parse(codes, lambda text: text.isdigit() and len(text) < 3, bool)).sum(axis=1)
    is_like_a_grid = (is_a_cross.sum(axis=1) == 1) & (figures > 1)
    steps = np.diff(is_a_cross[is_like_a_grid].argmax(axis=1)) if is_like_a_grid.any() else np.zeros(0)
    return np.asarray(is_like_a_grid & (np.count_nonzero(steps == 1) > max(1, len(steps) / 2)))


def _is_a_line_of_a_crosstable(text: str) -> bool:
    """True for `Ada * 1 ½` or `Ada 2w1 3b½` in one cell, as a page has it in a block of code."""
    name = _UP_TO_THE_LAST_WORD.match(text[:LONGEST_LINE])
    marks = text[name.end() : LONGEST_LINE].split() if name else []
    diagonals = sum(set(mark.lower()) in ({"*"}, {"x"}) for mark in marks)
    results = sum(bool(results_in_grid_cell(mark, MATCHES)) for mark in marks if mark not in ("+", "-"))
    # One that begins with a letter may be a move, or a count of wins.
    rounds = sum(kind_of_cell(mark) is CellKind.ROUND for mark in marks if not mark[0].isalpha())
    return (diagonals == 1 and results > 1) or rounds > 1


def _is_a_game_of_chess(text: str) -> bool:
    return is_chess_result(split_pairing(text).result)
