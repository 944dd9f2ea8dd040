"""Which rows of a game list are games, and their results."""

import re
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array, are_in, combinations_of
from elobatch.model.inputs.grid import BLANK
from elobatch.model.problems.findings import Place
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import shorten
from elobatch.read import vocabulary
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import round_of_caption
from elobatch.read.games.pairings import by_side, nobodies_among
from elobatch.read.layouts.game_list.captions import only_names_a_round
from elobatch.read.layouts.game_list.columns import ResultColumns
from elobatch.read.layouts.game_list.sets import warn_of_odd_sets
from elobatch.read.layouts.game_list.slips import report_slips
from elobatch.read.layouts.game_list.winners import add_winners, decided_by_sides
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import (
    NOT_PLAYED,
    RETIRED,
    UNREADABLE,
    match_total,
    read_outcomes,
)
from elobatch.read.vocabulary import Meaning, SideLabel

_SQUEEZED_ROW = re.compile(
    r"[,;|\s](1 ?- ?0|0 ?- ?1|½ ?- ?½|1/2 ?- ?1/2)([,;|\s]|$)|([,;|][^,;|]*){2,}[,;|][0-9]"
)


def find_nobodies(table: Table, names: list[int]) -> set[str]:
    """The texts in place of a name that are no player: a bye, or a stray number among names."""
    grid = table.grid
    counts = np.bincount(grid.block(table.rows, names).ravel("F"))
    seated = np.flatnonzero(counts)
    texts = grid.text_array[seated].tolist()
    figures = {
        text: counts[code]
        for code, text in zip(seated.tolist(), texts, strict=True)
        if not text[:1].isalpha() and (cells.is_figures(text) or _was_a_score(text))
    }
    # Members may go by their numbers, and a team that plays again and again may be called 1860.
    all_numbers = 2 * sum(map(str.isdigit, figures)) > len(texts)
    stray = {
        text
        for text, count in figures.items()
        if text == "0" or not text.isdigit() or (count < 3 and not all_numbers)
    }
    return nobodies_among(texts, [grid.squashed[code] for code in seated.tolist()]) | stray


def _was_a_score(text: str) -> bool:
    """Excel makes `03-Jan` of 3-1. A team may be called 2 Mayo."""
    return "-" in text[1:3] and dates.made_by_excel(text)


class Found(NamedTuple):
    results: Column
    """Of the rows that are games or byes."""
    outcomes: Array
    captions: list[int]
    """The rows that may be."""
    slipped: list[int]
    """These have been reported."""


def find_games(
    table: Table, names: list[int], columns: ResultColumns, nobodies: set[str], context: ReadContext
) -> Found:
    grid, rows = table.grid, table.rows
    codes, examples = combinations_of(*(grid.codes[rows, each] for each in columns.all or [0]))
    texts = np.array([columns.text(grid.row(row)) for row in rows[examples].tolist()], object)
    results = Column(grid, rows, (columns.all or names)[0], codes, texts)
    outcomes = read_outcomes(results, context.sport)
    if columns.single and table.headings[columns.single[0]].number == 2:  # `Black score`
        outcomes[["first", "second"]] = outcomes[["second", "first"]].copy()
    if context.sport.scores:
        warn_of_odd_sets(results, outcomes["kind"] == GameKind.PLAYED, context)

    seated = grid.block(rows, names)
    is_player = ~are_in(grid.texts, nobodies)
    present, filled = by_side(is_player[seated]), by_side(seated != BLANK)
    keep = present[:, 0] & present[:, 1]
    if table.headings[names[0]].side is SideLabel.OUTCOME:
        outcomes = decided_by_sides(table, results, keep, context)
    elif columns.winner is not None:
        add_winners(table, names, columns, outcomes, keep, context)
    totals = _team_totals(table, results, outcomes, ~(filled[:, 0] | filled[:, 1]), context)
    totals |= _averages(table, seated, keep, outcomes)
    one_sided = np.flatnonzero(~keep & ~totals).tolist()
    keep &= ~totals
    headings = {index for index in one_sided if only_names_a_round(table, rows[index], names)}
    one_sided = [index for index in one_sided if index not in headings]
    slipped = report_slips(table, names, rows[keep], rows[one_sided], context) if one_sided else []
    captions = [*table.title_rows, *rows[list(headings)].tolist()]
    for index in one_sided:
        side_is_blank = not filled[index].all()
        if _is_no_game(table, int(rows[index]), results.text(index), side_is_blank, context):
            captions.append(int(rows[index]))
            continue
        keep[index] = present[index].any() or (side_is_blank and outcomes["kind"][index] == GameKind.PLAYED)
        if outcomes["kind"][index] == UNREADABLE.kind and cells.is_nobody(results.text(index)):
            outcomes[index] = NOT_PLAYED
        for text, place in ((grid.text(rows[index], each), grid.place(rows[index], each)) for each in names):
            if text in nobodies:
                _check_figures(text, place, context, is_bye=keep[index])

    for index in np.flatnonzero(keep & (outcomes["kind"] == RETIRED.kind)).tolist():
        context.bad_cell("unknown-result.retired", results.place(index), results.text(index))
    for index in np.flatnonzero(keep & (outcomes["kind"] == UNREADABLE.kind)).tolist():
        _reject(table, int(rows[index]), columns, results.text(index), context)
    return Found(results.take(keep), outcomes[keep], sorted(captions), slipped)


def _is_no_game(table: Table, row: int, result: str, side_is_blank: bool, context: ReadContext) -> bool:
    """A caption, a footer or a total."""
    filled = [text for text in table.grid.row(row) if text]
    if len(filled) == 1 and _SQUEEZED_ROW.search(filled[0][:1000]):
        context.findings.error("unreadable-row", table.grid.place(row), value=shorten(filled[0]))
        return True
    is_caption = not result and (len(filled) == 1 or bool(round_of_caption(" ".join(filled))))
    return side_is_blank and (is_caption or vocabulary.is_word_for("words.total", filled[0]))


def _team_totals(
    table: Table, results: Column, outcomes: Array, nameless: Array, context: ReadContext
) -> Array:
    """Rows whose score is the sum of the boards under them, or with no names, of those above."""
    totals = np.zeros(len(outcomes), bool)
    points = results.parse(match_total, float)
    matches = np.flatnonzero(points > 1)
    if len(matches):
        earned = np.append(0, np.nancumsum(outcomes["first"] + outcomes["second"], dtype=float))
        above = earned[matches] - earned[np.append(0, matches[:-1] + 1)]
        below = earned[np.append(matches[1:], len(outcomes))] - earned[matches + 1]
        has_boards = not context.sport.scores or bool(table.columns(Meaning.BOARD))
        totals[matches] = (has_boards & (below == points[matches])) | (
            nameless[matches] & (above == points[matches])
        )
    return totals


def _averages(table: Table, seated: Array, both_present: Array, outcomes: Array) -> Array:
    """Rows that say Total or Average for a name, unless that is somebody who plays a game."""
    totals = vocabulary.known("words.total")
    if totals.isdisjoint(table.grid.squashed):
        return np.zeros(len(seated), bool)
    says_so = are_in(table.grid.squashed, totals)[seated]
    return np.asarray(
        says_so.all(axis=1) | (says_so.any(axis=1) & ~(both_present & (outcomes["kind"] == GameKind.PLAYED)))
    )


def _check_figures(text: str, place: Place, context: ReadContext, *, is_bye: bool) -> None:
    """Where a name should be. A row that lacks a cell has its result there."""
    has_slipped = kind_of_cell(text) in (CellKind.RESULT, CellKind.SCORE, CellKind.DATE) or _was_a_score(text)
    if has_slipped and not cells.is_nobody(text):
        context.bad_cell("unreadable-row.shifted", place, text)
    elif is_bye and text != "0" and not cells.is_nobody(text):
        context.findings.warning("missing-name.number", place, value=text)


def _reject(table: Table, row: int, columns: ResultColumns, text: str, context: ReadContext) -> None:
    grid = table.grid
    filled = [each for each in columns.figures if grid.codes[row, each] != BLANK]
    for each in filled:
        if cells.is_error_value(cell := grid.text(row, each)) or dates.made_by_excel(cell):
            return context.bad_cell("excel-date", grid.place(row, each), cell)
    return context.bad_cell(f"unknown-result.{context.sport.name}", grid.place(row, filled[0]), text)
