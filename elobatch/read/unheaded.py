"""Tables that have no known heading, and are told by their cells."""

from dataclasses import replace

import numpy as np

from elobatch.model.grid import Grid
from elobatch.read import vocabulary
from elobatch.read.looks import Look, look_of
from elobatch.read.table import Shape, Table, headings_in, names_head_columns
from elobatch.read.vocabulary import Heading, Meaning

_MEANINGS = {Look.DATE: Meaning.DATE} | dict.fromkeys((Look.POINT, Look.RESULT, Look.SCORE), Meaning.RESULT)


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
        by_letters = Meaning.NAME if any(map(str.isalpha, text)) else None
        meaning = (
            Meaning.RESULT
            if vocabulary.says("words.draw", text)
            else _MEANINGS.get(look_of(text), by_letters)
        )
        if meaning is None:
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
