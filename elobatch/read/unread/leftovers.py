"""Results that stand in a sheet but in no table that was read. A lost game must never be silent."""

from collections.abc import Iterable

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.read.layouts.round_robin import named_opponents
from elobatch.read.table import Shape, Table, names_head_columns
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.vocabulary import NAMES, Meaning

_GAME_CELL_KINDS = {CellKind.POINT, CellKind.RESULT, CellKind.SCORE, CellKind.ROUND}


def second_table(table: Table) -> int | None:
    """Return the name column of a second table of games to the right, under the same heading row, or None."""
    names = table.columns(*NAMES)
    if table.shape is Shape.ROW_PER_GAME:
        sides = [table.headings[column] for column in names]
        titles = list(map(table.title, names))
        repeats = len(names) > 3 and titles[:2] == titles[2:4] and titles[0] != titles[1]
        # Doubles may repeat their headings too, but have no colours and one result.
        return names[2] if repeats and (sides[0].coloured or table.columns(Meaning.RESULT)[1:]) else None
    for first in table.columns(Meaning.ROUND)[:1]:
        again = [
            each for each in range(first, len(table.headings)) if table.title(each) == table.title(first)
        ]
        if between := [column for column in names if first < column < again[-1]]:
            return between[0]
    if opponents := named_opponents(table):
        beyond = range(max(map(min, opponents.values())) + 1, len(table.headings))
        return next(
            (each for each in beyond if names_head_columns(table.grid, table.heading_row or 0, each)), None
        )
    return None


def unread_results(grid: Grid, read: Iterable[Table], sport: Sport) -> Array:
    """Return the rows that look like games, but have no player in any of the tables that were `read`."""
    unread = np.asarray(grid.codes.any(axis=1))
    for table in (each for each in read if len(each.rows)):
        # This takes in the repeats of a heading, which may show a match's total.
        rows = slice(min(table.rows[0], table.heading_row or table.rows[0]), table.rows[-1] + 1)
        unread[rows] &= ~grid.codes[rows, table.columns(*NAMES, Meaning.SURNAME)].any(axis=1)
    if not unread.any():
        return np.arange(0)
    codes = grid.codes[unread]
    kinds = grid.parse(codes, kind_of_cell, np.int8)
    if _GAME_CELL_KINDS.isdisjoint(grid.distinct(kinds)):
        return np.arange(0)
    words, rounds, points, diagonals = (
        (kinds == kind).sum(axis=1)
        for kind in (CellKind.WORDS, CellKind.ROUND, CellKind.POINT, CellKind.DIAGONAL)
    )
    # Left of every name, 1-2 is a shared rank.
    is_result = np.isin(kinds, [CellKind.RESULT, CellKind.SCORE] if sport.scores else [CellKind.RESULT])
    results = (is_result & np.logical_or.accumulate(kinds == CellKind.WORDS, axis=1)).any(axis=1)
    # A bare 1 or 0 may be anything, so it counts only where players turn up on both sides.
    bare = (points > 0) & (words > 1)
    bare &= _words_recur_across_columns(codes[bare], kinds[bare])
    like_a_game = (results & (words > 1)) | bare
    like_a_crosstable_row = (words > 0) & ((rounds > 1) | ((diagonals == 1) & (points > 0)))
    rows_found: Array = np.flatnonzero(unread)[like_a_game | like_a_crosstable_row]
    return rows_found


def _words_recur_across_columns(codes: Array, kinds: Array) -> bool:
    """True if three or more texts appear in several columns, as names do. A yes and a no are too few."""
    rows, columns = np.nonzero(kinds == CellKind.WORDS)
    words, _ = np.unique([codes[rows, columns], columns], axis=1)
    return bool(np.count_nonzero(np.bincount(words) > 1) > 2)


def holds_a_result(grid: Grid) -> bool:
    """True if any cell is a chess result such as `1-0`."""
    return any(len(text) < 12 and kind_of_cell(text) is CellKind.RESULT for text in grid.texts)


def has_rounds_in_some_notation(table: Table) -> bool:
    """True if two unknown columns side by side hold short, varied codes, as rounds do in any notation."""
    rows, codes = table.rows[:40], (CellKind.CODE, CellKind.ROUND, CellKind.SCORE, CellKind.RESULT)
    coded = [
        column
        for column in table.columns(Meaning.UNKNOWN)
        if sum(kind_of_cell(text) in codes for text in table.cells(column, rows).texts)
        > max(2, 0.7 * len(rows))
    ]
    return any(column + 1 in coded for column in coded)
