"""Guessing the columns of a round-robin grid, and what its cells say."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, count

import numpy as np

from elobatch.model.events.sport import MATCHES, Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import GridCells, Layout
from elobatch.model.text import squash
from elobatch.read import thresholds
from elobatch.read.builders.player_columns import name_column
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.grid_cells import is_diagonal, results_in_grid_cell
from elobatch.read.values.outcomes import sets_in
from elobatch.read.vocabulary import Meaning, MeaningSource

_POINTS_FOR_A_WIN_AND_A_DRAW = ((1, 0), (1, 0.5), (2, 1), (3, 1))


def guess_grid(table: Table, named: int, sport: Sport) -> Iterator[list[Guess]]:
    """Yield guesses at a grid, if there is one: of plain results first, and then of each other kind."""
    said = [at for at in table.columns(Meaning.RESULT) if table.headings[at].basis is MeaningSource.USER]
    headed = said or _headed_by_names(table, named) or _headed_by_numbers(table)
    columns = headed or _around_a_diagonal(table, named)
    if len(columns) < 2:
        return
    is_said = headed and (name_column(table) is not None or table.recipe.layout is Layout.GRID)
    plain = Guess(
        dict.fromkeys(columns, "result"), Trust.SAID if is_said else Trust.PROVED, column=columns[0]
    )
    if table.recipe.cells or table.recipe.words:
        yield [plain]
        return
    grid = table.grid
    rows = table.rows[grid.block(table.rows, columns).any(axis=1) & (grid.codes[table.rows, named] > 0)]
    texts = grid.text_array[grid.block(rows, columns)]
    signs = np.isin(texts, ["+", "-"]).sum()
    if "+" in texts and signs >= 2 * thresholds.FEW and not any("1" in text for text in texts.ravel()):
        doubt = plain._replace(trust=Trust.DOUBTFUL, doubt="only-forfeits")
        yield [doubt._replace(words=(("+", "1"), ("-", "0"))), doubt._replace(words=(("+", "+"),))]
        return
    yield [plain]
    for trusts in _other_kinds(table, rows, columns, sport):
        yield [
            plain._replace(trust=trust, doubt="result-columns.grid", keys={"cells": kind})
            for kind, trust in trusts.items()
        ]


def _other_kinds(
    table: Table, rows: Array, columns: list[int], sport: Sport
) -> Iterator[dict[GridCells, Trust]]:
    """Yield groups of what else a grid's cells may be, if not results that mirror, the likeliest first."""
    size, texts = len(columns), table.grid.text_array[table.grid.block(rows, columns)]
    # Without a half, the cells may as well be two points for a win and one for a draw.
    has_halves = any((cells.number(text) or 0) % 1 for text in texts.ravel() if not is_diagonal(text))
    if has_halves and len(rows) > 2:
        yield {GridCells.SUMS: Trust.PROVED}
    scores = games = Trust.DOUBTFUL
    if len(rows) >= size:
        square = texts[:size]
        may_be_sums = max(cells.number(text) or 0 for text in square.ravel()) <= 2
        if sport.scores and not may_be_sums and _scores_are_borne_out(table, rows[:size], square, columns):
            scores = Trust.PROVED
        if any(all(map(is_diagonal, square[half(size)])) for half in (np.tril_indices, np.triu_indices)):
            games = Trust.ASSUMED  # Only one half is filled in.
    if sport.scores and any(sets_in(text) for text in texts.ravel() if "/" not in text):
        games = Trust.ASSUMED  # A cell has both sides' goals.
    if all(cells.with_halves(text) in ("1", "½", "0") or is_diagonal(text) for text in texts.ravel()):
        yield {GridCells.GAMES: games, GridCells.SCORES: scores, GridCells.SUMS: Trust.DOUBTFUL}
    else:
        yield {GridCells.SCORES: scores, GridCells.GAMES: games, GridCells.SUMS: Trust.DOUBTFUL}


def _scores_are_borne_out(table: Table, rows: Array, square: Array, columns: list[int]) -> bool:
    """True if another column has each player's wins or points, as comparing the mirrored cells gives them.

    A table that counts each pair's wins looks the same, but its totals are only the sums of its rows.
    """
    numbers = [None if is_diagonal(text) else cells.number(text) for text in square.ravel()]
    scores = np.array(numbers, float).reshape(square.shape)
    wins, draws = (scores > scores.T).sum(axis=1), ((scores == scores.T) & (scores > 0)).sum(axis=1)
    for column in set(range(len(table.headings))) - set(columns):
        stated = table.cells(column, rows).parse(lambda text: cells.number(text) or 0, float)
        if wins.any() and any(
            (stated == win * wins + draw * draws).all() for win, draw in _POINTS_FOR_A_WIN_AND_A_DRAW
        ):
            return True
    return False


def _headed_by_names(table: Table, named: int) -> list[int]:
    """Return the columns that are headed by the name of a player in the table."""
    titles = {at: squash(title) for at, title in enumerate(table.titles) if at != named and title}
    names = {table.grid.squashed[code] for code in table.grid.distinct(table.grid.codes[table.rows, named])}
    headed = {column: title for column, title in titles.items() if title and title in names}
    return _with_second_columns(table, list(headed)) if len(set(headed.values())) > 1 else []


def _headed_by_numbers(table: Table) -> list[int]:
    """Return the columns headed by a bare number, unless most players' own cells are filled, as in rounds."""
    grid, counter = table.grid, table.column(Meaning.NUMBER)
    bare = [
        column for column in table.columns(Meaning.ROUND) if re.fullmatch(r"[0-9]+[.a]?", table.title(column))
    ]
    of_number = {table.headings[column].number: column for column in reversed(bare)}
    rows = table.rows[grid.block(table.rows, bare).any(axis=1)].tolist()

    def filled(numbers: Iterable[int | None]) -> int:
        own = (
            grid.text(row, of_number[each])
            for row, each in zip(rows, numbers, strict=False)
            if each in of_number
        )
        return sum(not is_diagonal(text) for text in own)

    by_number = (
        len(rows) if counter is None else filled(cells.whole_number(grid.text(row, counter)) for row in rows)
    )
    has_diagonal = 2 * min(filled(count(1)), by_number) <= min(len(rows), len(of_number))
    return _with_second_columns(table, bare) if rows and has_diagonal else []


def _with_second_columns(table: Table, firsts: list[int]) -> list[int]:
    """Return the columns, and each one's next if that is always unheaded or headed like `3b`."""
    seconds = [column + 1 for column in firsts if column + 1 < len(table.headings)]
    are_legs = all(at not in firsts and re.fullmatch("([0-9]+b)?", table.title(at).lower()) for at in seconds)
    return sorted(firsts + seconds) if are_legs and len(firsts) > 1 else firsts


def _around_a_diagonal(table: Table, named: int) -> list[int]:
    """Return the columns of a square of results whose diagonal is empty or crossed, whatever heads them."""
    grid, width = table.grid, len(table.headings)
    rows = [
        row
        for row in table.rows[: 2 * width].tolist()
        if grid.text(row, named) and np.count_nonzero(grid.codes[row]) > 1
    ]
    for left in range(named + 1, width - len(rows) + 1) if len(rows) > 1 else ():
        if not all(is_diagonal(grid.text(row, left + at)) for at, row in enumerate(rows)):
            continue
        square = [grid.row(row)[left : left + len(rows)] for row in rows]
        games = ((square[one][other], square[other][one]) for one, other in combinations(range(len(rows)), 2))
        begun = [game for game in games if any(game)]
        sound = sum(
            all(results_in_grid_cell(text, MATCHES) or cells.number(text) is not None for text in game)
            for game in begun
        )
        if len(begun) > (not square[0][0]) and sound > thresholds.MOST * len(begun):
            return list(range(left, left + len(rows)))
    return []
