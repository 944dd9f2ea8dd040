"""Accounting for a game that stands twice: sent in by both players, copied, or merged over two rows."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from elobatch.model.events.tournament import decided
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Finding
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.games.repeats import row_hashes
from elobatch.read.ledger import Doubt, skipping_rows
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning

_A_DAY = pd.Timedelta(days=1)


def doubts_of_repeats(table: Table, parsed: ParsedTable, unused: list[int], rows: Array) -> list[Doubt]:
    """Return the first question, if there is any, about games of a list that may stand twice."""
    doubts = chain(
        _of_merged_results(table, rows),
        _of_reports(table, parsed),
        _of_copies(table, unused, rows),
        _of_a_repeated_run(table, parsed),
    )
    return list(islice(doubts, 1))


def _of_reports(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question about the rows that repeat another's game within a day, but have another sender."""
    is_a_form = any(vocabulary.is_word_for("labels.timestamp", title) for title in table.titles)
    is_open = is_a_form and table.recipe.doubled is None and not table.recipe.reports
    if not is_open or (senders := _column_of_senders(table)) is None:
        return
    games, names = parsed.tournament.games, table.columns(Meaning.NAME)
    games = games[decided(games)]
    # Without colours, each sender may put their own name first.
    seats = games[["entrant", "score", "colour"]].apply(tuple, axis="columns").groupby(games["row"])
    days = games.groupby("row")["day"].first()
    unconfirmed, again = defaultdict[Hashable, list[int]](list), []
    for row, game in zip(days.index.tolist(), seats.agg(frozenset), strict=True):
        recent = (each for each in unconfirmed[game] if not abs(days[row] - days[each]) > _A_DAY)
        if others := [
            each for each in recent if table.grid.text(each, senders) != table.grid.text(row, senders)
        ]:
            unconfirmed[game].remove(others[0])
            again.append(row)
        else:
            unconfirmed[game].append(row)
    if again:
        details = {"count": len(again), **table.game_in(again[0], names)}
        finding = Finding("error", "repeated-games.senders", table.grid.place(again[0], senders), details)
        yield Doubt(finding, [skipping_rows(table, again), replace(table.recipe, doubled=False)])


def _column_of_senders(table: Table) -> int | None:
    """Return the column that says who sent each row, by an e-mail address or a player's name, or None."""
    players = set[str]().union(*(table.profile(at).people for at in table.columns(Meaning.NAME)))
    for column in table.columns(Meaning.UNKNOWN, Meaning.REPORTER):
        known = ["@" in text or text in players for text in table.profile(column).texts]
        if known and np.mean(known) >= thresholds.MOST:
            return column
    return None


def _of_copies(table: Table, unused: list[int], rows: Array) -> Iterator[Doubt]:
    """Yield a question about the rows that repeat another, down to its link or its many statistics."""
    if table.recipe.doubled is not None:
        return
    figures = table.holding(ColumnKind.NUMBERS, unused) if len(unused) >= thresholds.BEYOND_CHANCE else []
    varied = [at for at in figures if len(table.profile(at).distinct) > thresholds.FEW]
    ids = [at for at in unused if vocabulary.is_word_for("labels.game_id", table.title(at))]
    ids += table.holding(ColumnKind.LINKS, unused)
    if len(varied) < thresholds.BEYOND_CHANCE and not ids:
        return
    rows = np.unique(rows)
    uncounted = [at for at in range(table.grid.width) if table.profile(at).kind is not ColumnKind.COUNTER]
    is_a_copy = pd.DataFrame(table.grid.block(rows, sorted({*uncounted, *ids}))).duplicated().to_numpy()
    is_telling = np.count_nonzero(table.grid.block(rows, varied), axis=1) >= thresholds.BEYOND_CHANCE
    for column in ids:
        own = table.cells(column, rows)
        is_an_id = own.parse(lambda text: bool(text) and " " not in text, bool)
        firsts = own.codes[is_an_id & ~is_a_copy]
        is_telling |= is_an_id & (
            len(set(firsts)) > max(thresholds.FEW, thresholds.NEARLY_ALL * len(firsts) - 1)
        )
    if again := rows[is_a_copy & is_telling].tolist():
        details = {"count": len(again), **table.game_in(again[0], table.columns(Meaning.NAME))}
        finding = Finding("error", "repeated-games.copies", table.grid.place(again[0]), details)
        yield Doubt(finding, [skipping_rows(table, again), replace(table.recipe, doubled=False)])


def _of_a_repeated_run(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question if a long run of games stands twice in a list that has no dates or rounds to tell."""
    games, run = parsed.tournament.games, thresholds.BEYOND_CHANCE
    if table.recipe.doubled is not None or games["day"].nunique() > 1 or (games["round"] > 0).any():
        return
    games = games[decided(games)]
    facts = pd.util.hash_pandas_object(games[["entrant", "opponent", "score"]], index=False)
    of_rows = facts.groupby(games["row"]).sum()
    if len(of_rows) < 2 * run:
        return
    runs = sliding_window_view(of_rows.to_numpy(), run)
    again = np.flatnonzero(pd.Index(row_hashes(runs.view(np.int64), np.zeros(1, np.int64))).duplicated())
    again = again[(np.diff(np.sort(runs[again]), axis=1) != 0).all(axis=1)]  # Two may well repeat a result.
    if rows := of_rows.index[np.unique(again[:, None] + np.arange(run))].tolist():
        finding = Finding("error", "repeated-games.run", table.grid.place(rows[0]), {"count": len(rows)})
        yield Doubt(finding, [skipping_rows(table, rows), replace(table.recipe, doubled=False)])


def _of_merged_results(table: Table, rows: Array) -> Iterator[Doubt]:
    """Yield a question about the rows that have names of their own, and a result merged from above."""
    results, recipe = ResultColumns.of(table)[0].all, table.recipe
    shared = table.grid.only_repeat(results) if recipe.partners_below is None else []
    if shared and (again := np.intersect1d(shared, rows).tolist()):
        finding = Finding("error", "repeated-games.merged", table.grid.place(again[0], results[0]))
        as_partners, apart = (replace(recipe, partners_below=each) for each in (True, False))
        yield Doubt(finding, [as_partners, skipping_rows(table, again), apart])
