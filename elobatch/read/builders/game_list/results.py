"""The result of each row of a game list."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from elobatch.model.frames import Array, combinations_of, first_rows
from elobatch.model.inputs.grid import BLANK
from elobatch.model.ratings.codes import GameKind
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.builders.game_list.sets import warn_of_odd_sets
from elobatch.read.builders.game_list.winners import add_winners, decided_by_sides
from elobatch.read.builders.parsed_table import WrittenScore
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import (
    NOT_PLAYED,
    RESULTS_WITHOUT_A_DASH,
    RETIRED,
    UNREADABLE,
    is_result_in_words,
    sets_in,
    turn_round,
)
from elobatch.read.values.remarks import is_a_bare_forfeit
from elobatch.read.vocabulary import Meaning, SideLabel


@dataclass(frozen=True, eq=False)
class Results:
    """Each game's result as it is written, and as it is read."""

    texts: Column
    outcomes: Array
    """Of dtype OUTCOME."""
    columns: Array
    """The column of each, which varies only if a row has several games."""

    @property
    def rows(self) -> Array:
        return self.texts.rows

    def take(self, chosen: Array) -> "Results":
        """Return the results for which `chosen` is true."""
        return Results(self.texts.take(chosen), self.outcomes[chosen], self.columns[chosen])

    def scores(self) -> list[WrittenScore]:
        """Return each distinct result of the games that were played."""
        played = self.texts.take(self.outcomes["kind"] == GameKind.PLAYED.value)
        counts, firsts = np.bincount(played.codes), np.sort(first_rows(played.codes)).tolist()
        return [
            WrittenScore(played.text(at), int(counts[played.codes[at]]), played.place(at)) for at in firsts
        ]

    def with_more(self, more: "Results") -> "Results":
        """Return these results with those of `more` that are filled in, each after its row's others."""
        parts = self, more.take(~more.texts.blank)
        rows = np.concatenate([each.rows for each in parts])
        order = np.argsort(rows, kind="stable")
        texts = np.concatenate([each.texts.texts[each.texts.codes] for each in parts])[order]
        return Results(
            Column(self.texts.origin, rows[order], self.texts.position, *pd.factorize(texts)),
            np.concatenate([each.outcomes for each in parts])[order],
            np.concatenate([each.columns for each in parts])[order],
        )


def read_results(table: Table, names: list[int], columns: ResultColumns, context: ReadContext) -> Results:
    """Return what each of the table's rows says of a result, whether or not the row is a game."""
    grid, rows, position = table.grid, table.rows, (columns.all or names)[0]
    codes, examples = combinations_of(*(grid.codes[rows, each] for each in columns.figures or [0]))
    examples = rows[examples].tolist() if columns.figures else rows[:1].tolist()
    written = [columns.text(grid.row(row)) for row in examples]
    # Beside a winner, a blank is no result of its own.
    written = [table.recipe.meaning_of(each) if each or columns.winner is None else each for each in written]
    texts = Column(grid, rows, position, codes * bool(columns.figures), np.array(written, object))
    if table.headings[names[0]].side is SideLabel.OUTCOME:
        outcomes = decided_by_sides(table, names, texts, context)
    else:
        outcomes = context.outcomes(texts)
        if columns.figures:  # Where Drew plays, `Drew` may say that he won.
            is_a_name = (grid.block(rows, names) == grid.codes[rows, position][:, None]).any(axis=1)
            is_a_word = texts.parse(lambda text: len(text) > 1 and is_result_in_words(text), bool)
            outcomes[is_a_name & is_a_word] = UNREADABLE
        if columns.figures and all(table.headings[each].number == 2 for each in columns.figures):
            turn_round(outcomes)
        if columns.winner is not None:
            add_winners(table, names, columns, texts, outcomes, context)
        # A walkover is not rated, whoever won it.
        is_a_walkover = texts.parse(is_a_bare_forfeit, bool)
        outcomes[is_a_walkover & (outcomes["kind"] == UNREADABLE.kind)] = NOT_PLAYED
    return Results(texts, outcomes, np.broadcast_to(position, len(rows)))


def report_unreadable(table: Table, columns: ResultColumns, results: Results, context: ReadContext) -> None:
    """Record an error for each game whose result cannot be read, and a warning for each odd one."""
    grid, texts, kinds = table.grid, results.texts, results.outcomes["kind"]
    for index in np.flatnonzero(kinds == RETIRED.kind).tolist():
        context.bad_cell("unknown-result.retired", texts.place(index), texts.text(index))
    for index in np.flatnonzero(kinds == UNREADABLE.kind).tolist():
        row = int(results.rows[index])
        filled = [each for each in columns.figures if grid.codes[row, each] != BLANK]
        written = ((at, grid.text(row, at)) for at in filled)
        spoilt = [at for at, text in written if cells.is_error_value(text) or dates.made_by_excel(text)]
        if spoilt:
            context.bad_cell("excel-date", grid.place(row, spoilt[0]), grid.text(row, spoilt[0]))
        else:
            place = grid.place(row, (filled or columns.all)[0])
            text = texts.text(index)
            # A score needs another rating system, and not a meaning.
            word = "" if sets_in(text) else text
            context.bad_cell(f"unknown-result.{context.sport.name}", place, text, word=word)
    played = kinds == GameKind.PLAYED.value
    is_a_shoot_out = columns.tie_break and columns.sides and not columns.sets
    if context.sport.scores and not is_a_shoot_out:
        warn_of_odd_sets(texts, played, context)
    for column in (each for each in columns.single if each + 1 < grid.width and each + 1 not in columns.all):
        _check_for_a_split(table, column, results.rows[played], context)


def _check_for_a_split(table: Table, column: int, rows: Array, context: ReadContext) -> None:
    """Report a bare 1 or 0 that may go on in the next cell: half of a score, or `0,5` cut at its comma."""
    grid = table.grid
    if table.headings[column + 1].meaning not in (Meaning.UNKNOWN, Meaning.IGNORED):
        return
    rows = rows[grid.codes[rows, column + 1] != BLANK]
    _, examples = combinations_of(grid.codes[rows, column], grid.codes[rows, column + 1])
    written = ((row, grid.row(row)[column : column + 2]) for row in sorted(rows[examples].tolist()))
    pairs = {row: " ".join(map(cells.with_halves, texts)) for row, texts in written}
    if all(re.fullmatch("0 50?( ?[-:] ?0)?", each) for each in pairs.values()):
        for row in rows.tolist():
            context.findings.error("split-result.draw", grid.place(row, column))
    elif table.is_unheaded(column + 1) and all(re.fullmatch("[1½0] [0-9½]", one) for one in pairs.values()):
        doubtful = [row for row, pair in pairs.items() if pair not in RESULTS_WITHOUT_A_DASH]
        for row in doubtful[:1]:
            context.findings.warning("split-result", grid.place(row, column), value=pairs[row][0])
