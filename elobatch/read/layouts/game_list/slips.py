"""Rows that lack a cell, or have one too many, and so pass for a note or a bye."""

from collections.abc import Iterator

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.text import fold, shorten
from elobatch.read import vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import NOT_PLAYED, read_outcome
from elobatch.read.vocabulary import Meaning

Cells = Iterator[tuple[int, int]]
"""The row and column of each."""

_MOST_OF_A_CAPTION = 3
"""Cells, as in `Matchday 2`, its date and its time."""
_FIGURES = (
    *(Meaning.DATE, Meaning.ROUND, Meaning.BOARD, Meaning.RATING, Meaning.K),
    *(Meaning.RESULT, Meaning.SCORE, Meaning.SET, Meaning.POINTS),
)


def report_slips(
    table: Table, names: list[int], games: Array, others: Array, context: ReadContext
) -> list[int]:
    """Warn of those `others` that have a name where the rows of `games` have none, and return them."""
    found = dict(_winners_who_did_not_play(table, names, others, context.sport))
    for row, column in _names_out_of_place(table, names, games, others, context.sport):
        found.setdefault(row, column)
    for row, column in sorted(found.items()):
        value = shorten(table.grid.text(row, column))
        context.findings.warning("results-not-read.slipped", table.grid.place(row, column), value=value)
    return list(found)


def _names_out_of_place(table: Table, names: list[int], games: Array, others: Array, sport: Sport) -> Cells:
    grid = table.grid
    unheaded = [each for each in range(len(table.headings)) if table.is_unheaded(each)]
    rows = others[_could_be_games(grid, grid.codes[others], unheaded, sport)]
    if not len(rows) or not len(games):
        return
    plays = np.zeros(len(grid.texts), bool)
    plays[grid.block(games, names)] = True
    plays &= grid.text_array != ""
    # Somebody who is in no other row is known for a player only by the figure that took their place,
    # or by a cell that has been pushed past those of the games.
    displaced = grid.parse(grid.block(rows, names), _is_no_name, bool).any(axis=1)
    spare = [column for column in unheaded if not grid.codes[games, column].any()]
    sticks_out = grid.codes[rows][:, spare].any(axis=1)
    for column in sorted({*table.columns(*_FIGURES), *unheaded}):
        if not plays[grid.codes[games, column]].any():
            codes = grid.codes[rows, column]
            moved = displaced if column in unheaded else displaced | sticks_out
            for row in rows[plays[codes] | (moved & _are_names(grid, codes, sport))].tolist():
                yield row, column


def _winners_who_did_not_play(table: Table, names: list[int], rows: Array, sport: Sport) -> Cells:
    """Whoever has no opponent may be named as the winner, but nobody else, unless the row says `bye`."""
    grid = table.grid
    for column in set(table.columns(Meaning.WINNER)) - set(names):
        for row in rows[_are_names(grid, grid.codes[rows, column], sport)].tolist():
            written = [grid.text(row, each) for each in names]
            if any(vocabulary.is_word_for("words.bye", text) for text in written):
                continue
            seated = [text for text in written if not cells.is_nobody(text)]
            sides = " ".join([*seated, *map(table.title, names)])
            if seated and not set(fold(grid.text(row, column)).split()) <= set(fold(sides).split()):
                yield row, column


def _could_be_games(grid: Grid, codes: Array, unheaded: list[int], sport: Sport) -> Array:
    """A caption or footer has few cells, and no result. A table to the side is under no heading."""

    def may_be_a_result(text: str) -> bool:
        is_goals = text.isdigit() and len(text) <= 3
        return is_goals or read_outcome(text, sport) not in (None, NOT_PLAYED)

    filled, has_result = np.count_nonzero(codes, axis=1), grid.parse(codes, may_be_a_result, bool).any(axis=1)
    headed = np.delete(codes, unheaded, axis=1)
    fills_the_table = filled >= max(headed.shape[1], 2)  # one cell is a title, even over one heading
    is_no_caption = (filled > _MOST_OF_A_CAPTION) | ((filled == _MOST_OF_A_CAPTION) & has_result)
    return np.asarray((fills_the_table | is_no_caption) & headed.any(axis=1))


def _is_no_name(text: str) -> bool:
    """Not a 0 or a dash, which is how some programs write a bye."""
    return text != "0" and cells.is_figures(text) and not cells.is_nobody(text)


def _are_names(grid: Grid, codes: Array, sport: Sport) -> Array:
    def is_a_name(text: str) -> bool:
        is_known = (
            cells.is_nobody(text)
            or vocabulary.is_word_for("words.unrated", text)
            or read_outcome(text, sport)
        )
        return (
            kind_of_cell(text) is CellKind.WORDS
            and not is_known
            and not vocabulary.opens_with("words.total", text)
        )

    return grid.parse(codes, is_a_name, bool)
