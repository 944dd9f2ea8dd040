"""Finding the tables in a grid: their heading rows, and which rows belong to each."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array, are_in
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.read import vocabulary
from elobatch.read.table import Shape, Table, has_results, has_rounds, headings_in, names_head_columns
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import is_result
from elobatch.read.vocabulary import NAMES, Heading, Meaning

_PERSON = (*NAMES, Meaning.SURNAME)
_IDS = (Meaning.FIDE_ID, Meaning.ID, Meaning.ID_OR_NUMBER)


def find_tables(grid: Grid) -> list[Table]:
    """Every table, top to bottom. A heading that only repeats does not start a new one."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    starts = [start for row in _rows_with_a_known_heading(grid) if (start := _read_heading(grid, row))]
    starts[1:] = [table for table in starts[1:] if not _holds_data(table)]
    stacks = _stacks(starts)
    found = []
    for stack in stacks:
        beside = [column for other in stacks if other is not stack for column in other.columns]
        own = np.flatnonzero(np.delete(grid.codes, beside, axis=1).any(axis=1)) if beside else filled
        found += _with_their_rows(stack.tables, own)
    return found


class _Stack(NamedTuple):
    """Tables that stand above each other."""

    columns: set[int]
    tables: list[Table]


def _stacks(starts: list[Table]) -> list[_Stack]:
    """Only a table in the same columns ends another: standings beside a list must not cut it short."""
    stacks: list[_Stack] = []
    for table in starts:
        stack = next((each for each in stacks if each.columns.intersection(_worded_columns(table))), None)
        if stack is None:
            beside = {column for other in stacks for column in other.columns}
            headings = [Heading() if column in beside else each for column, each in enumerate(table.headings)]
            table, stack = replace(table, headings=headings), _Stack(set(), [])
            stacks.append(stack)
        headed = [column for column, each in enumerate(table.headings) if each.meaning is not Meaning.UNKNOWN]
        stack.columns.update(range(headed[0], headed[-1] + 1))
        stack.tables.append(table)
    return stacks


def _with_their_rows(stack: list[Table], filled: Array) -> list[Table]:
    tables: list[Table] = []
    tops = [table.heading_row or 0 for table in stack]
    for table, top, bottom in zip(stack, tops, [*tops[1:], stack[0].grid.height], strict=True):
        rows = filled[np.searchsorted(filled, top + 1) : np.searchsorted(filled, bottom)]
        if tables and _continues(tables[-1], table, rows):
            tables[-1] = replace(tables[-1], rows=np.concatenate([tables[-1].rows, rows]))
        else:
            above = _short_rows_at_the_end(tables[-1]) if tables else filled[filled < top][-200:].tolist()
            table = replace(table, title_rows=above, rows=rows)
            tables.append(table if tables else _with_games_above(table, filled[filled < top]))
    return tables


def _rows_with_a_known_heading(grid: Grid) -> list[int]:
    headings = vocabulary.headings()
    marks = are_in(grid.squashed, headings.keys())
    for code in np.flatnonzero(marks).tolist():
        marks[code] = headings[grid.squashed[code]].meaning in (*_PERSON, *_IDS, Meaning.BOARD)
    rows: list[int] = np.flatnonzero(marks[grid.codes].any(axis=1)).tolist()
    return rows


def _read_heading(grid: Grid, row: int) -> Table | None:
    table = Table(grid, Shape.ROW_PER_GAME, headings_in(grid, row), row, [], np.arange(0))
    names = max((table.columns(*NAMES[:2]), table.columns(Meaning.TEAM)), key=len)
    if len(names) > 1 and has_results(table.headings) and not has_rounds(table.headings):
        return table
    if table.columns(Meaning.BOARD) and len(table.columns(Meaning.RATING)) == 2:
        return _board_pairings(table)
    # A player may be called Team A, and a row of results holds numbers, so those two prove nothing.
    unsided = [column for column in table.columns(*_PERSON, *_IDS) if not table.headings[column].number]
    is_grid = unsided and (has_rounds(table.headings) or names_head_columns(grid, row, unsided[0]))
    if is_grid or (unsided and len(_worded_columns(table)) > 1):
        return replace(table, shape=Shape.ROW_PER_PLAYER)
    return None


def _worded_columns(table: Table) -> list[int]:
    return [
        column
        for column, heading in enumerate(table.headings)
        if heading.meaning is not Meaning.UNKNOWN and not table.title(column).isdigit()
    ]


def _holds_data(table: Table) -> bool:
    """A row of results may spell two headings by chance, with a team called Guest or a federation RES."""
    texts = table.grid.row(table.heading_row or 0)
    return not (table.shape is Shape.ROW_PER_GAME and table.columns(Meaning.BOARD)) and any(
        re.fullmatch("[0-9]{4,}", text) or dates.readings(text) or (len(text) > 2 and is_result(text))
        for text in texts
    )


def _with_games_above(table: Table, above: Array) -> Table:
    """Sorting a list in Excel can take its heading into the middle."""
    names, result = table.columns(*NAMES), table.column(Meaning.RESULT, Meaning.SCORE, Meaning.SET)
    if table.shape is not Shape.ROW_PER_GAME or result is None:
        return table
    games = (table.grid.codes[above[:, None], names] != BLANK).all(axis=1)
    games &= table.grid.parse(table.grid.codes[above, result], is_result, bool)
    if not games.any():
        return table
    first = above[games.argmax()]
    titles = [row for row in table.title_rows if row < first]
    return replace(table, title_rows=titles, rows=np.concatenate([above[above >= first], table.rows]))


def _board_pairings(table: Table) -> Table | None:
    """chess-results heads a match `Bo. | Team | Rtg | - | Team | Rtg | 3:1`, with the players below."""
    headings = [
        each if each.meaning in (Meaning.BOARD, Meaning.RATING) else Heading() for each in table.headings
    ]
    ratings = table.columns(Meaning.RATING)
    if ratings[1] + 1 == len(headings):
        return None
    for side, column in enumerate(ratings, 1):
        headings[column - 1] = Heading(Meaning.NAME, side)
    headings[ratings[1] + 1] = Heading(Meaning.RESULT)
    return replace(table, headings=headings)


def _continues(before: Table, table: Table, rows: Array) -> bool:
    if before.shape is not table.shape or before.headings != table.headings:
        return False
    if table.shape is Shape.ROW_PER_GAME or not len(rows):
        return True
    counter = table.column(Meaning.RANK, Meaning.NUMBER, Meaning.ID_OR_NUMBER)
    if counter is None:
        return False
    return cells.whole_number(table.grid.text(rows[0], counter)) != 1


def _short_rows_at_the_end(table: Table) -> list[int]:
    """The next table's title lines."""
    long = np.flatnonzero((table.grid.codes[table.rows] != BLANK).sum(axis=1) > 2)
    rows: list[int] = table.rows[long[-1] + 1 if len(long) else 0 :].tolist()
    return rows
