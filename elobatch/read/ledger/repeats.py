"""Accounting for a game that stands twice: sent in by both players, copied, or merged over two rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import decided
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Finding
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.ledger import Doubt, skipping_rows
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning


def doubts_of_reports(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question about the rows that repeat another's game and day, but were sent by somebody else."""
    is_a_form = any(vocabulary.is_word_for("labels.timestamp", title) for title in table.titles)
    is_open = is_a_form and table.recipe.doubled is None and not table.recipe.reports
    if not is_open or (senders := _column_of_senders(table)) is None:
        return
    games, names = parsed.tournament.games, table.columns(Meaning.NAME)
    games = games[decided(games)].drop_duplicates("row")
    rows = games["row"].to_numpy()
    sent = pd.DataFrame(table.grid.block(rows, names)).assign(
        day=games["day"].array, score=games["score"].array
    )
    # A sender's second report of the same result is a second game.
    by_sender = sent.assign(sender=table.grid.codes[rows, senders])
    again = rows[sent.assign(nth=by_sender.groupby(list(by_sender), dropna=False).cumcount()).duplicated()]
    if len(again):
        details = {"count": len(again), **table.game_in(again[0], names)}
        finding = Finding("error", "repeated-games.senders", table.grid.place(again[0], senders), details)
        yield Doubt(finding, [skipping_rows(table, again.tolist()), replace(table.recipe, doubled=False)])


def _column_of_senders(table: Table) -> int | None:
    """Return the column that says who sent each row, by an e-mail address or a player's name, or None."""
    players = set[str]().union(*(table.profile(at).people for at in table.columns(Meaning.NAME)))
    for column in table.columns(Meaning.UNKNOWN, Meaning.REPORTER):
        known = ["@" in text or text in players for text in table.profile(column).texts]
        if known and np.mean(known) >= thresholds.MOST:
            return column
    return None


def doubts_of_copies(table: Table, unused: list[int], rows: Array) -> Iterator[Doubt]:
    """Yield a question about the rows that repeat another in so many figures that it can be no rematch."""
    figures = table.holding(ColumnKind.NUMBERS, unused) if len(unused) >= thresholds.BEYOND_CHANCE else []
    varied = [at for at in figures if len(table.profile(at).distinct) > thresholds.FEW]
    if len(varied) < thresholds.BEYOND_CHANCE or table.recipe.doubled is not None:
        return
    rows = np.unique(rows)
    has_figures = np.count_nonzero(table.grid.block(rows, varied), axis=1) >= thresholds.BEYOND_CHANCE
    again = rows[pd.DataFrame(table.grid.codes[rows]).duplicated().to_numpy() & has_figures]
    if len(again):
        details = {"count": len(again), **table.game_in(again[0], table.columns(Meaning.NAME))}
        finding = Finding("error", "repeated-games.copies", table.grid.place(again[0]), details)
        yield Doubt(finding, [skipping_rows(table, again.tolist()), replace(table.recipe, doubled=False)])


def doubts_of_merged_results(table: Table, rows: Array) -> Iterator[Doubt]:
    """Yield a question about the rows that have names of their own, and a result merged from above."""
    results, recipe = ResultColumns.of(table)[0].all, table.recipe
    shared = table.grid.only_repeat(results) if recipe.partners_below is None else []
    if shared and (again := np.intersect1d(shared, rows).tolist()):
        finding = Finding("error", "repeated-games.merged", table.grid.place(again[0], results[0]))
        as_partners, apart = (replace(recipe, partners_below=each) for each in (True, False))
        yield Doubt(finding, [as_partners, skipping_rows(table, again), apart])
