"""Finding the games of a list whose cells have slipped into the wrong columns."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.recipes.roles import RESULT_MEANINGS
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import NOT_PLAYED, read_outcome
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.vocabulary import Meaning

_MOST_CELLS_OF_A_CAPTION = 3
_FIGURES = (Meaning.DATE, Meaning.ROUND, Meaning.BOARD, Meaning.RATING, Meaning.K, *RESULT_MEANINGS)


def slipped_cells(table: Table, games: Array, others: Array, sport: Sport) -> Iterator[tuple[int, int]]:
    """Yield a row and a column for those `others` that have a name where the rows of `games` have none.

    Such a row lacks a cell or has one too many, and so would pass for a note or a bye.
    """
    grid, names = table.grid, table.columns(Meaning.NAME)
    is_a_name = partial(_may_be_a_name, sport=sport)
    unheaded = [column for column in range(grid.width) if table.is_unheaded(column)]
    rows = others[_could_be_games(grid, grid.codes[others, : grid.width], unheaded, sport)]
    plays = np.zeros(len(grid.texts), bool)
    plays[grid.block(games, names)] = True
    plays &= grid.text_array != ""
    # Somebody who is in no other row is known for a player only by the figure that took their place,
    # or by a cell that has been pushed past those of the games.
    displaced = grid.parse(grid.block(rows, names), _is_no_name, bool).any(axis=1)
    beyond = (column for column in unheaded if not grid.codes[games, column].any())
    sticks_out = grid.block(rows, beyond).any(axis=1)
    suspects = {*table.columns(*_FIGURES), *unheaded} if len(rows) and len(games) else set()
    for column in sorted(suspects, reverse=True):
        if not plays[grid.codes[games, column]].any():
            codes = grid.codes[rows, column]
            moved = displaced if column in unheaded else displaced | sticks_out
            has_a_name = plays[codes] | (moved & grid.parse(codes, is_a_name, bool))
            yield from ((row, column) for row in rows[has_a_name].tolist())
    for column in names:
        sentences = table.cells(column, others).where(is_a_whole_game)
        yield from ((row, column) for row in others[sentences].tolist())
    # Whoever has no opponent may be named as the winner, but nobody else, unless the row says `bye`.
    for column in table.columns(Meaning.WINNER):
        for row in others[table.cells(column, others).where(is_a_name)].tolist():
            written = [grid.text(row, each) for each in names]
            seated = [text for text in written if not cells.is_nobody(text)]
            called = set(fold(" ".join([*seated, *map(table.title, names)])).split())
            says_bye = any(vocabulary.is_word_for("words.bye", text) for text in written)
            if seated and not says_bye and not set(fold(grid.text(row, column)).split()) <= called:
                yield row, column


def _could_be_games(grid: Grid, codes: Array, unheaded: list[int], sport: Sport) -> Array:
    """Return a mask of the rows with too many cells for a caption, some of them under a heading."""

    def may_be_a_result(text: str) -> bool:
        return (text.isdigit() and len(text) <= 3) or read_outcome(text, sport) not in (None, NOT_PLAYED)

    filled, has_result = np.count_nonzero(codes, axis=1), grid.parse(codes, may_be_a_result, bool).any(axis=1)
    headed = np.delete(codes, unheaded, axis=1)
    fills_the_table = filled >= max(headed.shape[1], 2)  # One cell is a title, even over one heading.
    is_no_caption = (filled > _MOST_CELLS_OF_A_CAPTION) | ((filled == _MOST_CELLS_OF_A_CAPTION) & has_result)
    return np.asarray((fills_the_table | is_no_caption) & headed.any(axis=1))


def is_a_word(text: str) -> bool:
    """True for text that says something, and is no filler, total, bye or error value."""
    is_filler = cells.is_nobody(text) or cells.is_error_value(text)
    is_label = vocabulary.is_word_for("words.versus", text) or vocabulary.opens_with("words.total", text)
    return kind_of_cell(text) is CellKind.WORDS and not (is_filler or is_label)


def _is_no_name(text: str) -> bool:
    """True for a figure, but not a 0 or a dash, which is how some programs write a bye."""
    return text != "0" and cells.is_figures(text) and not cells.is_nobody(text)


def _may_be_a_name(text: str, sport: Sport) -> bool:
    is_unrated = vocabulary.is_word_for("words.unrated", text)
    return is_a_word(text) and not (is_unrated or read_outcome(text, sport))
