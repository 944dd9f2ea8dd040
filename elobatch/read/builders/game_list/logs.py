"""Logs and forms, in which a row is told from one player's side, and a game may be told twice."""

import numpy as np

from elobatch.model.choices import DateOrder
from elobatch.model.frames import Array, combinations_of
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.builders.game_list.results import Results
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.games.second_reports import Reports
from elobatch.read.table import Table
from elobatch.read.values import dates
from elobatch.read.values.outcomes import turn_round
from elobatch.read.vocabulary import Meaning


def says_black(text: str) -> bool:
    """True if a cell of a Colour column says Black."""
    return vocabulary.is_word_for(("sides.black", "words.black"), text)


def from_first_side(table: Table, names: list[int], results: Results) -> None:
    """Turn round the results that are told from the second side: White's, or that of the log's owner."""
    turned = np.zeros(len(results.rows), bool)
    if table.columns(Meaning.RESULT_FOR_WHITE) and (colour := table.column(Meaning.COLOUR)) is not None:
        turned = table.cells(colour, results.rows).parse(says_black, bool)
    elif owner := table.recipe.owner:
        for column in names[len(names) // 2 :]:
            turned |= table.cells(column, results.rows).parse(squash) == squash(owner)
    turn_round(results.outcomes, turned)


def second_reports(
    table: Table, names: list[int], results: Results, games: Records, context: ReadContext
) -> tuple[Array, Array]:
    """Return masks of the rows that report a game again, and of both reports. Check that they agree."""
    grid, half, outcomes = table.grid, len(names) // 2, results.outcomes
    spelt = np.unique(grid.squashed, return_inverse=True)[1][grid.block(results.rows, names)]
    sides = [(frozenset(each[:half]), frozenset(each[half:])) for each in spelt.tolist()]
    occasions = combinations_of(games[Meaning.ROUND].codes, games[Meaning.EVENT].codes)[0]
    days = day_numbers(games[Meaning.DATE], context.date_order)
    is_again, is_paired = np.zeros((2, len(sides)), bool)
    reports = Reports(
        sides,
        occasions,
        days,
        outcomes["first"],
        outcomes["second"],
        is_rematch=np.isin(results.rows + 1, table.recipe.rematches),
        colours=_colours(table, results.rows),
        kinds=outcomes["kind"],
    )
    for first, again, agree in reports.pairs():
        is_again[again] = is_paired[[first, again]] = True
        if not agree:
            game, there = table.game_in(results.rows[again], names), results.texts.place(first).within_sheet
            context.findings.error("rows-disagree.log", results.texts.place(again), there=there, **game)
    return is_again, is_paired


def day_numbers(cells: Column, order: DateOrder | None) -> Array:
    """Return a number for each cell's day, which counts up by days, or 0 if it has none."""
    settled = dates.settle(cells.texts, order).days
    return cells.parse(lambda text: settled[text].toordinal() if text in settled else 0, int)


def _colours(table: Table, rows: Array) -> Array | None:
    """Return 1 for each row's White and -1 for its Black, or None unless all the rows have a colour."""
    column = table.column(Meaning.COLOUR)
    if column is None or table.cells(column, rows).blank.any():
        return None
    return np.where(table.cells(column, rows).parse(says_black, bool), -1, 1)
