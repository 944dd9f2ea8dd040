"""Finding the tables in a grid, and what their columns mean."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from elobatch.choices import System
from elobatch.columns import Array
from elobatch.grid import BLANK, Grid
from elobatch.readers import cells, dates, vocabulary
from elobatch.readers.outcomes import NOT_PLAYED, read_outcome
from elobatch.readers.vocabulary import NAMES, Heading, Meaning
from elobatch.text import squash, squash_all

_SEARCHED_ROWS = 50
"""How many filled rows may come before a table that has no known heading."""
_TIME_OF_DAY = re.compile("([01]?[0-9]|2[0-3]):[0-5][05]")
"""It could be a score, but a timetable must not pass for a list of games."""
_PERSON = (*NAMES, Meaning.SURNAME)
_IDS = (Meaning.FIDE_ID, Meaning.ID, Meaning.ID_OR_NUMBER)


class Shape(Enum):
    ROW_PER_GAME = auto()
    ROW_PER_PLAYER = auto()


@dataclass(frozen=True, eq=False)
class Table:
    grid: Grid
    shape: Shape
    headings: list[Heading]
    heading_row: int | None
    title_rows: list[int]
    rows: Array
    """The filled rows under the heading, without its repeats."""

    def columns(self, *meanings: Meaning) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if heading.meaning in meanings]

    def column(self, *meanings: Meaning) -> int | None:
        """The first column of the first of `meanings` that the table has."""
        return next((column for meaning in meanings for column in self.columns(meaning)), None)

    def filled(self, column: int | None) -> bool:
        return column is not None and bool(self.grid.codes[self.rows, column].any())

    def title(self, column: int) -> str:
        return "" if self.heading_row is None else self.grid.text(self.heading_row, column)


def find_tables(grid: Grid) -> list[Table]:
    """Every table, top to bottom. A heading that only repeats does not start a new one."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    starts = [start for row in _rows_with_a_known_heading(grid) if (start := _read_heading(grid, row))]
    starts[1:] = [table for table in starts[1:] if not _holds_data(table)]
    if not any(table.columns(*_PERSON) for table in starts):
        first_rows = filled[:_SEARCHED_ROWS].tolist()
        unheaded = _grid_of_names(grid, first_rows) or _list_without_heading(grid, first_rows)
        if unheaded:
            top = unheaded.rows[0] if unheaded.heading_row is None else unheaded.heading_row
            return [replace(unheaded, title_rows=[row for row in first_rows if row < top])]
    tables: list[Table] = []
    tops = [table.heading_row or 0 for table in starts]
    for table, top, bottom in zip(starts, tops, [*tops[1:], grid.height], strict=False):
        rows = filled[np.searchsorted(filled, top + 1) : np.searchsorted(filled, bottom)]
        if tables and _continues(tables[-1], table, rows):
            tables[-1] = replace(tables[-1], rows=np.concatenate([tables[-1].rows, rows]))
        else:
            above = _short_rows_at_the_end(tables[-1]) if tables else filled[filled < top][-200:].tolist()
            table = replace(table, title_rows=above, rows=rows)
            tables.append(table if tables else _with_games_above(table, filled[filled < top]))
    return tables


def plain_table(grid: Grid, *needed: Meaning) -> Table | None:
    """The table under the first row that has all the `needed` headings."""
    filled = np.flatnonzero(grid.codes.any(axis=1))
    for row in filled[:_SEARCHED_ROWS].tolist():
        headings = _headings(grid, row)
        if set(needed) <= {heading.meaning for heading in headings}:
            return Table(grid, Shape.ROW_PER_PLAYER, headings, row, [], filled[filled > row])
    return None


def _rows_with_a_known_heading(grid: Grid) -> list[int]:
    known, wanted = vocabulary.headings(), (*_PERSON, *_IDS, Meaning.BOARD)
    marks = np.array([word in known and known[word].meaning in wanted for word in grid.squashed])
    rows: list[int] = np.flatnonzero(marks[grid.codes].any(axis=1)).tolist()
    return rows


def _headings(grid: Grid, row: int) -> list[Heading]:
    headings = [vocabulary.heading_of(word) for word in squash_all(grid.row(row))]
    # Bare numbers head rounds or opponents only as far as they count up from 1.
    last = 0
    for column, text in enumerate(grid.row(row)):
        if re.search(r"\+ ?/? ?-|[±%]", text):  # `Rtg +/-` is no rating
            headings[column] = Heading()
        elif headings[column].meaning is Meaning.ROUND and not any(map(str.isalpha, text)):
            if headings[column].number in (last or 1, last + 1):
                last = headings[column].number
            else:
                headings[column] = Heading()
    return headings


def _read_heading(grid: Grid, row: int) -> Table | None:
    table = Table(grid, Shape.ROW_PER_GAME, _headings(grid, row), row, [], np.arange(0))
    names = max((table.columns(*NAMES[:2]), table.columns(Meaning.TEAM)), key=len)
    scores = table.columns(Meaning.RESULT, Meaning.SCORE, Meaning.SET)
    sided_points = [column for column in table.columns(Meaning.POINTS) if table.headings[column].number]
    if len(names) > 1 and (scores or sided_points) and not _has_rounds(table):
        return table
    if table.columns(Meaning.BOARD) and len(table.columns(Meaning.RATING)) == 2:
        return _board_pairings(table)
    # A player may be called Team A, and a row of results holds numbers, so those two prove nothing.
    unsided = [column for column in table.columns(*_PERSON, *_IDS) if not table.headings[column].number]
    worded = [
        column
        for column, heading in enumerate(table.headings)
        if heading.meaning is not Meaning.UNKNOWN and not grid.text(row, column).isdigit()
    ]
    named_grid = _has_rounds(table) or names_head_columns(grid, row, unsided[0]) if unsided else False
    if unsided and (len(worded) > 1 or named_grid):
        return replace(table, shape=Shape.ROW_PER_PLAYER)
    return None


def _holds_data(table: Table) -> bool:
    """A row of results may spell two headings by chance, with a team called Guest or a federation RES."""
    texts = table.grid.row(table.heading_row or 0)
    return not (table.shape is Shape.ROW_PER_GAME and table.columns(Meaning.BOARD)) and any(
        re.fullmatch("[0-9]{4,}", text) or dates.readings(text) or (len(text) > 2 and _is_result(text))
        for text in texts
    )


def _with_games_above(table: Table, above: Array) -> Table:
    """Sorting a list in Excel can take its heading into the middle."""
    names, result = table.columns(*NAMES), table.column(Meaning.RESULT, Meaning.SCORE, Meaning.SET)
    if table.shape is not Shape.ROW_PER_GAME or result is None:
        return table
    games = (table.grid.codes[above[:, None], names] != BLANK).all(axis=1)
    games &= table.grid.parse(table.grid.codes[above, result], _is_result, bool)
    if not games.any():
        return table
    first = above[games.argmax()]
    titles = [row for row in table.title_rows if row < first]
    return replace(table, title_rows=titles, rows=np.concatenate([above[above >= first], table.rows]))


def _is_result(text: str) -> bool:
    return read_outcome(text, System.ELO) not in (None, NOT_PLAYED)


def _has_rounds(table: Table) -> bool:
    return len({table.headings[column].number for column in table.columns(Meaning.ROUND)} - {0}) > 1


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


def names_head_columns(grid: Grid, row: int, name_column: int) -> bool:
    """Whether the names down `name_column` come again across `row`, as in a round robin."""
    across = [squash(text) for text in grid.row(row)[name_column + 1 :] if any(map(str.isalpha, text))]
    below = grid.codes[row + 1 : row + 1 + 2 * len(across) + 2, name_column]
    down = [squash(grid.texts[code]) for code in below.tolist() if code != BLANK]
    return len(down) > 1 and down[0] != down[1] and len(set(down) & set(across)) >= max(2, len(down) / 2)


def _grid_of_names(grid: Grid, rows: list[int]) -> Table | None:
    """A round robin whose column of names has no heading."""
    for row in rows:
        for column in range(min(4, grid.codes.shape[1])):
            if names_head_columns(grid, row, column) and not _is_game(grid.row(row)):
                headings = _headings(grid, row)
                headings[column] = Heading(Meaning.NAME)
                below = row + 1 + np.flatnonzero(grid.codes[row + 1 :].any(axis=1))
                return Table(grid, Shape.ROW_PER_PLAYER, headings, row, [], below)
    return None


def _list_without_heading(grid: Grid, rows: list[int]) -> Table | None:
    headings = next(filter(None, (_is_game(grid.row(row)) for row in rows)), None)
    if not headings:
        return None
    table = Table(grid, Shape.ROW_PER_GAME, headings, None, [], np.arange(0))
    # The list starts with the first row that has two names and a digit, even if its result is bad.
    first = next(
        row
        for row in rows
        if all(grid.text(row, column) for column in table.columns(Meaning.NAME))
        and (_is_game(grid.row(row)) or any(map(str.isdigit, "".join(grid.row(row)))))
    )
    return replace(table, rows=first + np.flatnonzero(grid.codes[first:].any(axis=1)))


def _is_game(texts: list[str]) -> list[Heading] | None:
    """Headings for a row that begins with two names and a result, and perhaps a date, in any order."""
    headings = [Heading()] * len(texts)
    found: list[Meaning] = []
    for column, text in [(column, text) for column, text in enumerate(texts) if text][:4]:
        if dates.readings(text):
            meaning = Meaning.DATE
        elif _is_result(text) and not _TIME_OF_DAY.fullmatch(text):
            meaning = Meaning.RESULT
        elif any(map(str.isalpha, text)):
            meaning = Meaning.NAME
        else:
            break
        found.append(meaning)
        headings[column] = Heading(meaning)
    if sorted(found) == [Meaning.DATE, Meaning.NAME, Meaning.NAME, Meaning.RESULT]:
        return headings
    # Without a date, a bare 1 or 0 is too little to tell a game from a list of players.
    two_sided = any(
        len(text) > 2 and each.meaning is Meaning.RESULT for text, each in zip(texts, headings, strict=True)
    )
    return headings if two_sided and sorted(found) == [Meaning.NAME, Meaning.NAME, Meaning.RESULT] else None
