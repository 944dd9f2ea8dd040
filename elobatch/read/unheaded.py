"""Tables that have no known heading, and are told by their cells."""

import re
from dataclasses import replace

import numpy as np

from elobatch.model.grid import Grid
from elobatch.read import dates
from elobatch.read.outcomes import is_result
from elobatch.read.tables import Shape, Table, headings_in, names_head_columns
from elobatch.read.vocabulary import Heading, Meaning

_TIME_OF_DAY = re.compile("([01]?[0-9]|2[0-3]):[0-5][05]")
"""It could be a score, but a timetable must not pass for a list of games."""


def find_unheaded(grid: Grid, rows: list[int]) -> Table | None:
    """The table that starts in one of `rows`, if any."""
    table = _grid_of_names(grid, rows) or _list_without_heading(grid, rows)
    if table is None:
        return None
    top = table.rows[0] if table.heading_row is None else table.heading_row
    return replace(table, title_rows=[row for row in rows if row < top])


def _grid_of_names(grid: Grid, rows: list[int]) -> Table | None:
    """A round robin whose column of names has no heading."""
    for row in rows:
        for column in range(min(4, grid.codes.shape[1])):
            if names_head_columns(grid, row, column) and not _is_game(grid.row(row)):
                headings = headings_in(grid, row)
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
    used = table.columns(Meaning.NAME, Meaning.DATE, Meaning.RESULT)
    unknown_heading = first - 1 if first and grid.codes[first - 1, used].all() else None
    below = first + np.flatnonzero(grid.codes[first:].any(axis=1))
    return replace(table, heading_row=unknown_heading, rows=below)


def _is_game(texts: list[str]) -> list[Heading] | None:
    """Headings for a row that begins with two names and a result, and perhaps a date, in any order."""
    headings = [Heading()] * len(texts)
    found: list[Meaning] = []
    for column, text in [(column, text) for column, text in enumerate(texts) if text][:4]:
        if dates.readings(text):
            meaning = Meaning.DATE
        elif is_result(text) and not _TIME_OF_DAY.fullmatch(text):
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
