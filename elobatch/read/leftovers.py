"""Results that stand in a sheet but in no table that was read. A lost game must never be silent."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import partial

import numpy as np

from elobatch.model.columns import Array
from elobatch.model.grid import Grid
from elobatch.read import cells
from elobatch.read.layouts.round_robin import named_opponents
from elobatch.read.notations import NOTATIONS
from elobatch.read.outcomes import is_chess_result
from elobatch.read.tables import Shape, Table, names_head_columns
from elobatch.read.vocabulary import NAMES, Meaning

_MATCH_SCORE = re.compile(r"([0-9]{1,2} ?- ?[0-9]{1,2}(\([0-9]+\))?[ ,]*){1,5}")


class _Look(IntEnum):
    OTHER = 0
    WORDS = auto()
    RESULT = auto()
    ROUND = auto()
    """Of a Swiss table."""
    POINT = auto()
    DIAGONAL = auto()


def second_table(table: Table) -> int | None:
    """The column of names of another table of games, to the right of this one under the same heading row."""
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


def unread_results(grid: Grid, read: Iterable[Table], *, match_scores: bool) -> Array:
    """The rows that look like games, though they have no player in any of the tables that were `read`."""
    unread = np.asarray(grid.codes.any(axis=1))
    for table in read:
        # This takes in the repeats of a heading, which may show a match's total.
        rows = slice(min(table.rows[0], table.heading_row or table.rows[0]), table.rows[-1] + 1)
        unread[rows] &= ~grid.codes[rows, table.columns(*NAMES, Meaning.SURNAME)].any(axis=1)
    codes = grid.codes[unread]
    looks = grid.parse(codes, partial(_look, match_scores=match_scores), np.int8)
    words, rounds, points, diagonals = (
        (looks == look).sum(axis=1) for look in (_Look.WORDS, _Look.ROUND, _Look.POINT, _Look.DIAGONAL)
    )
    # Left of every name, 1-2 is a shared rank.
    results = ((looks == _Look.RESULT) & np.logical_or.accumulate(looks == _Look.WORDS, axis=1)).any(axis=1)
    # A bare 1 or 0 may be anything, so it counts only where players turn up on both sides.
    bare = (points > 0) & (words > 1)
    bare &= _words_change_columns(codes[bare], looks[bare])
    of_a_list = (results & (words > 1)) | bare
    of_a_crosstable = (words > 0) & ((rounds > 1) | ((diagonals == 1) & (points > 0)))
    rows_found: Array = np.flatnonzero(unread)[of_a_list | of_a_crosstable]
    return rows_found


def _words_change_columns(codes: Array, looks: Array) -> bool:
    """More words than a yes and a no must do so."""
    rows, columns = np.nonzero(looks == _Look.WORDS)
    words, _ = np.unique([codes[rows, columns], columns], axis=1)
    return bool(np.count_nonzero(np.bincount(words) > 1) > 2)


def _look(text: str, *, match_scores: bool) -> _Look:
    if not any(map(str.isdigit, text)) and sum(map(str.isalpha, text)) > 1:
        return _Look.WORDS
    if len(text) > 30:
        return _Look.OTHER
    mark = cells.with_halves(text)
    if mark in ("*", "1", "½", "0"):
        return _Look.DIAGONAL if mark == "*" else _Look.POINT
    if is_chess_result(text) or (match_scores and _MATCH_SCORE.fullmatch(mark)):
        return _Look.RESULT
    if len(text) < 9 and not text.isdigit():
        rounds = filter(None, (notation.read(text) for notation in NOTATIONS))
        if any(each.opponent for each in rounds):
            return _Look.ROUND
    return _Look.WORDS if sum(map(str.isalpha, text)) > 2 else _Look.OTHER
