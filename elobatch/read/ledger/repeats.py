"""Accounting for a game that stands twice: sent in by both players, copied, or merged over two rows."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import decided
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Finding
from elobatch.model.ratings.codes import GameKind
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.builders.lay_out import rows_of_partners
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.games.repeats import repeated_runs, row_hashes
from elobatch.read.ledger import Doubt
from elobatch.read.recipes.roles import GAME_DETAILS, RESULT_MEANINGS
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning


def doubts_of_repeats(table: Table, parsed: ParsedTable, unused: list[int], rows: Array) -> list[Doubt]:
    """Return the gravest doubt, if there is any, about games of a list that may stand twice."""
    doubts = [
        *_of_merged_results(table, rows),
        *_of_reports(table, parsed),
        *_of_copies(table, unused, rows),
        *_of_pasted_rows(table, parsed),
    ]
    return sorted(doubts, key=lambda each: each.finding.severity)[:1]


def _of_reports(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a doubt about the rows of a form that tell a game again, from another sender."""
    is_open = table.recipe.doubled is None and not table.recipe.reports
    is_a_form = bool(table.columns_headed("labels.timestamp"))
    if not (is_open and is_a_form) or (senders := _column_of_senders(table)) is None:
        return
    games, names = parsed.tournament.games, table.columns(Meaning.NAME)
    games = games[decided(games)].fillna({"round": 0})
    seats = ["entrant", "colour", "round"]
    if again := _sent_again(table, senders, games, [*seats, "score", "margin"]):
        details = {"count": len(again), **table.game_in(again[0], names)}
        finding = Finding("error", "repeated-games.senders", table.grid.place(again[0], senders), details)
        yield Doubt(finding, [table.recipe_skipping(again), replace(table.recipe, doubled=False)])
    # In a rematch the colours change.
    elif table.headings[names[0]].coloured and (again := _sent_again(table, senders, games, seats)):
        place = table.grid.place(again[0], senders)
        finding = Finding("warning", "repeated-games.disagree", place, table.game_in(again[0], names))
        yield Doubt(finding, [replace(table.recipe, doubled=False), table.recipe_skipping(again[:1])])


def _sent_again(table: Table, senders: int, games: pd.DataFrame, facts: list[str]) -> list[int]:
    """Return the rows whose players have the same `facts` as in a recent row of another sender."""
    # A report may come the next morning, unless the form asks for the day of the game.
    timestamps = table.columns_headed("labels.timestamp")
    delay = pd.Timedelta(days=sum(at in timestamps for at in table.columns(Meaning.DATE)))
    told, days = defaultdict[int, set[Hashable]](set), dict(zip(games["row"], games["day"], strict=True))
    for row, *of_a_player in games[["row", *facts]].itertuples(index=False):
        told[row].add(tuple(of_a_player))  # Without colours, each sender may put their own name first.
    earlier, again = defaultdict[Hashable, list[tuple[int, set[str]]]](list), []
    for row in sorted(told):
        sender, alike = table.grid.text(row, senders), earlier[frozenset(told[row])]
        recent = (sent_by for first, sent_by in alike if not abs(days[row] - days[first]) > delay)
        # A sender's second report of the same result is a second game.
        if sent_by := next((each for each in recent if sender not in each), None):
            sent_by.add(sender)
            again.append(int(row))
        else:
            alike.append((row, {sender}))
    return again


def _column_of_senders(table: Table) -> int | None:
    """Return the column that says who sent each row, by an e-mail address or a player's name, or None."""
    players = set[str]().union(*(table.profile(at).people for at in table.columns(Meaning.NAME)))
    for column in table.columns(Meaning.UNKNOWN, Meaning.REPORTER):
        known = ["@" in text or text in players for text in table.profile(column).texts]
        if known and np.mean(known) >= thresholds.MOST:
            return column
    return None


def _of_copies(table: Table, unused: list[int], rows: Array) -> Iterator[Doubt]:
    """Yield a question about the rows that repeat another's game, down to its ID or its many statistics."""
    if table.recipe.doubled is not None:
        return
    ids = [at for at in unused if vocabulary.is_word_for("labels.game_id", table.title(at))]
    ids += table.holding(ColumnKind.LINKS, unused)
    figures = table.holding(ColumnKind.NUMBERS, unused) if len(unused) >= thresholds.BEYOND_CHANCE else []
    varied = [at for at in figures if len(table.profile(at).distinct) > thresholds.FEW]
    rows = np.unique(rows) if ids or varied else rows[:0]
    is_a_copy = np.zeros(len(rows), bool)
    for column in ids:
        is_a_copy |= _repeat_their_id(table, column, rows)
    if len(varied) >= thresholds.BEYOND_CHANCE:
        has_figures = np.count_nonzero(table.grid.block(rows, varied), axis=1) >= thresholds.BEYOND_CHANCE
        is_a_copy |= has_figures & _are_repeats(table, rows, varied)
    if is_a_copy.any():
        again = rows[is_a_copy].tolist()
        details = {"count": len(again), **table.game_in(again[0], table.columns(Meaning.NAME))}
        finding = Finding("error", "repeated-games.copies", table.grid.place(again[0]), details)
        yield Doubt(finding, [table.recipe_skipping(again), replace(table.recipe, doubled=False)])


def _repeat_their_id(table: Table, column: int, rows: Array) -> Array:
    """Return a mask of the rows that repeat a game with its ID, if hardly any other games share one."""
    ids = table.cells(column, rows)
    has_one = ids.parse(lambda text: bool(text) and " " not in text, bool)
    is_a_copy = has_one & _are_repeats(table, rows, [column])
    firsts = ids.codes[has_one & ~is_a_copy]
    are_unique = len(set(firsts)) > max(thresholds.FEW, thresholds.NEARLY_ALL * len(firsts) - 1)
    return np.asarray(is_a_copy & are_unique)


def _are_repeats(table: Table, rows: Array, columns: list[int]) -> Array:
    """Return a mask of the rows that tell the same game as an earlier one, and equal it in these columns."""
    return (
        pd.DataFrame(table.grid.block(rows, [*_columns_of_a_game(table), *columns])).duplicated().to_numpy()
    )


def _columns_of_a_game(table: Table) -> list[int]:
    """Return the columns that say who played, when, how it ended, and which game of a match it was."""
    legs = table.columns_headed("words.leg")
    return legs + table.columns(Meaning.NAME, Meaning.WINNER, *RESULT_MEANINGS, *GAME_DETAILS)


def _of_pasted_rows(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a question if a run of games stands twice, with the same rounds and days if it has any."""
    if table.recipe.doubled is not None:
        return
    games = parsed.tournament.games
    seats = np.flatnonzero(games["kind"].to_numpy() == GameKind.PLAYED.value)
    seats = seats[np.diff(games["row"].to_numpy()[seats], prepend=-1) != 0]
    rows, days = games["row"].to_numpy()[seats], games["day"].to_numpy()[seats].view(np.int64)
    rounds = games["round"].fillna(0).to_numpy(int)[seats]
    have_rounds_or_days = bool(len(rows) and (rounds.any() or np.ptp(days)))
    columns = range(table.grid.width) if have_rounds_or_days else _columns_of_a_game(table)
    told = row_hashes(np.column_stack([table.grid.block(rows, columns), rounds, days]))
    if not pd.Index(told).has_duplicates:
        return
    again = rows[_in_repeated_runs(told, have_rounds_or_days=have_rounds_or_days)]
    # A few who play each other in turn may well repeat their results, and get only a warning.
    if len(table.grid.distinct(table.grid.block(again, table.columns(Meaning.NAME)))) > thresholds.FEW:
        finding = Finding("error", "repeated-games.run", table.grid.place(again[0]), {"count": len(again)})
        yield Doubt(finding, [table.recipe_skipping(again.tolist()), replace(table.recipe, doubled=False)])


def _in_repeated_runs(games: Array, *, have_rounds_or_days: bool) -> Array:
    """Return the positions of the games that repeat a run of earlier ones.

    A short run is enough if they have rounds or days, unless single games recur anyway.
    """
    if have_rounds_or_days:
        short = _in_runs(games, thresholds.FEW, only_varied=True)
        if len(short) >= thresholds.MOST * pd.Index(games).duplicated().sum():
            return short
    return _in_runs(games, min(thresholds.BEYOND_CHANCE, len(games) // 2), only_varied=have_rounds_or_days)


def _in_runs(games: Array, length: int, *, only_varied: bool) -> Array:
    """Return the positions of the games in runs of this length that have stood before."""
    if not thresholds.FEW <= length <= len(games) // 2:
        return np.arange(0)
    runs = repeated_runs(games, length)
    # One result three times running is a match, and no list that was pasted twice.
    return np.unique(runs[np.diff(games[runs]).all(axis=1)] if only_varied else runs)


def _of_merged_results(table: Table, rows: Array) -> Iterator[Doubt]:
    """Yield a question about the rows that have names of their own, and a result merged from above."""
    results, recipe = ResultColumns.of(table)[0].all, table.recipe
    shared = table.grid.only_repeat(results) if recipe.partners_below is None else []
    if shared and (again := np.intersect1d(shared, rows).tolist()):
        finding = Finding("error", "repeated-games.merged", table.grid.place(again[0], results[0]))
        as_partners, apart = (replace(recipe, partners_below=each) for each in (True, False))
        partners = table.rows[rows_of_partners(table, table.columns(Meaning.NAME))]
        may_be_partners = bool(np.isin(again, partners).all())
        yield Doubt(finding, [*[as_partners] * may_be_partners, table.recipe_skipping(again), apart])
