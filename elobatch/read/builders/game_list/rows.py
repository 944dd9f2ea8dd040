"""Which rows of a game list are games or byes, and why each of the others is none."""

import re
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from elobatch.model.events.sport import CHESS
from elobatch.model.frames import Array, are_in
from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import PLAYER
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import shorten
from elobatch.read import vocabulary
from elobatch.read.builders.game_list.captions import only_names_a_round
from elobatch.read.builders.game_list.results import Results
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import round_of_caption
from elobatch.read.games.seating import by_side, nobodies_among
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import (
    NOT_PLAYED,
    UNREADABLE,
    ParsedResult,
    is_chess_result,
    match_total,
    read_outcome,
    sets_in,
)
from elobatch.read.vocabulary import Meaning

_SQUEEZED_ROW = re.compile(
    r"[,;|\s](1 ?- ?0|0 ?- ?1|½ ?- ?½|1/2 ?- ?1/2)([,;|\s]|$)|([,;|][^,;|]*){2,}[,;|][0-9]"
)
_SHORTEST_USER_NAME = 5
_FEWEST_BOARDS = 4
_HEADINGS_OF_A_LIST = 3
_SHARE_THAT_IS_USUAL = 0.95


class SortedRows(NamedTuple):
    """What each row of a game list is."""

    kept: Array
    """A mask of the games and byes."""
    captions: list[int]
    """The rows that may be captions, with the titles above the table."""
    explained: list[int]
    """Totals, the teams of a match, and rows that have been reported."""


def find_nobodies(table: Table, names: list[int]) -> set[str]:
    """Return the texts in place of a name that are no player: a bye, or a stray number among names."""
    grid = table.grid
    counts = np.bincount(grid.block(table.rows, names).ravel("F"))
    seated = np.flatnonzero(counts)
    texts = grid.text_array[seated].tolist()
    written = ((text, code) for code, text in zip(seated, texts, strict=True) if not text[:1].isalpha())
    figures = {text: counts[code] for text, code in written if cells.is_figures(text) or _was_a_score(text)}
    # Members may go by their numbers, and a number that recurs, or a long one, is a name.
    all_numbers = 2 * sum(map(str.isdigit, figures)) > len(texts)
    numbers = {text for text in figures if text.isdigit() and text != "0"}
    named = {text for text in numbers if len(text) >= (_SHORTEST_USER_NAME if figures[text] == 1 else 2)}
    stray = figures.keys() - (numbers if all_numbers else named)
    suspects = nobodies_among(texts, [grid.squashed[code] for code in seated.tolist()]) | stray
    return {text for text in suspects if table.recipe.meaning_of(text) != PLAYER}


def _was_a_score(text: str) -> bool:
    """True for a date such as `03-Jan`, which Excel makes of 3-1. A team may be called 2 Mayo."""
    return "-" in text[1:3] and dates.made_by_excel(text)


def sort_rows(
    table: Table, names: list[int], results: Results, nobodies: set[str], context: ReadContext
) -> SortedRows:
    """Sort the table's rows into games and the rest, recording an error for any that is half a game."""
    rows = _Rows(table, names, results, nobodies, context)
    no_games = rows.totals() | rows.match_headings() | rows.repeated_headings() | rows.headings_of_boards()
    kept = rows.paired & ~no_games
    captions, explained = list(table.title_rows), table.rows[no_games].tolist()
    for index in np.flatnonzero(~kept).tolist():
        row = int(table.rows[index])
        if no_games[index] and results.texts.text(index):
            continue
        if no_games[index] or rows.is_caption(index):
            captions.append(row)
        elif rows.report_misplaced_cells(index):
            explained.append(row)
        elif rows.is_bye(index):
            kept[index] = True
            if results.outcomes["kind"][index] == UNREADABLE.kind:
                results.outcomes[index] = _outcome_of_a_bye(results.texts.text(index))
        else:
            captions.append(row)
    return SortedRows(kept, captions, explained)


def _outcome_of_a_bye(text: str) -> ParsedResult:
    """Return the outcome of a row with no opponent that says `bye`, or has only its player's score."""
    if cells.is_nobody(text):
        return NOT_PLAYED
    first, parted, second = (each.strip() for each in text.partition(":"))
    alone = read_outcome(first or second, CHESS) if parted and not (first and second) else None
    if alone is None:
        return UNREADABLE
    return alone if first else ParsedResult(alone.kind, alone.second, alone.first)


@dataclass
class _Rows:
    """The rows of one game list, with what is known of their names and results."""

    table: Table
    names: list[int]
    results: Results
    nobodies: set[str]
    context: ReadContext

    def __post_init__(self) -> None:
        grid = self.table.grid
        self.seated = grid.block(self.table.rows, self.names)
        self.present = by_side((~are_in(grid.texts, self.nobodies))[self.seated])
        self.filled = by_side(self.seated != BLANK)
        self.paired = self.present[:, 0] & self.present[:, 1]
        kinds = self.results.outcomes["kind"]
        self.decided = self.paired & ((kinds == GameKind.PLAYED.value) | (kinds == GameKind.FORFEIT.value))

    @cached_property
    def appearances(self) -> Array:
        """Return, for each row, the most decided games that any of its names has in other rows."""
        counts = np.bincount(self.seated[self.decided].ravel(), minlength=len(self.table.grid.texts))
        counts[BLANK] = 0
        return np.asarray(counts[self.seated].max(axis=1) - self.decided)

    def _lacking(self, *meanings: Meaning) -> Array:
        """Return a mask of the rows with a blank where nearly every game has a cell of these meanings."""
        filled = self.table.grid.block(self.table.rows, self.table.columns(*meanings)) != BLANK
        games = filled[self.decided & ((self.appearances > 0) | ~self.appearances.any())]
        is_usual = games.sum(axis=0) >= _SHARE_THAT_IS_USUAL * len(games)
        return np.asarray((is_usual & ~filled).any(axis=1) & self.decided.any())

    def _are_counted_as_boards(self) -> Array:
        """Return a mask of the rows that are numbered between two boards. A running number proves nothing."""
        column = self.table.column(Meaning.BOARD)
        boards = Column.in_grid(self.table.grid, self.table.rows, column).parse(cells.whole_number, float)
        begins_again = np.count_nonzero(boards == 1) > 1
        steps = np.diff(boards, prepend=np.nan, append=np.nan) == 1
        return np.asarray(steps[:-1] & steps[1:] & begins_again)

    def totals(self) -> Array:
        """Return a mask of the rows that sum up others: a team's score, a total or an average."""
        grid, outcomes = self.table.grid, self.results.outcomes
        totals = np.zeros(len(outcomes), bool)
        points = self.results.texts.parse(match_total, float)
        nameless, has_boards = np.asarray(~self.present.any(axis=1)), bool(self.table.columns(Meaning.BOARD))
        are_of_chess = not self.context.sport.scores or 2 * (points == 1).sum() > self.decided.sum()
        may_be_teams = has_boards or are_of_chess
        if len(matches := np.flatnonzero((points > 1) & (nameless | may_be_teams))):
            earned = np.append(0, np.nancumsum(outcomes["first"] + outcomes["second"], dtype=float))
            above = earned[matches] - earned[np.append(0, matches[:-1] + 1)]
            # A match's boards go on to the next match, or end at a caption before it.
            ends = np.append(matches[1:], len(outcomes))
            may_be_captions = nameless | (~self.paired & self.results.texts.blank)
            breaks = np.append(np.flatnonzero(may_be_captions), len(outcomes))
            sooner = np.minimum(ends, breaks[np.searchsorted(breaks, matches, "right")])
            won = np.append(0, np.cumsum(np.abs(outcomes["first"] - outcomes["second"]) == 1))
            # In France a drawn board scores nothing.
            below = [each[end] - each[matches + 1] for each in (earned, won) for end in (ends, sooner)]
            heads_boards = (np.stack(below) == points[matches]).any(axis=0)
            # Teams head every match, the first too, and no team is a player.
            boards = self.seated[np.setdiff1d(np.flatnonzero(self.decided), matches)]
            play = np.isin(self.seated[matches], boards[boards != BLANK]).any(axis=1)
            are_teams = ~self.decided[: matches[0]].any() & ~play & ~self._are_counted_as_boards()[matches]
            ends_boards = (above == points[matches]) | self._lacking(Meaning.BOARD)[matches]
            totals[matches] = np.where(nameless[matches], ends_boards, are_teams & heads_boards)
            # Beside a total may stand the teams, or a remark in place of one name.
            has_a_remark = ~self.paired[matches] & ~play & (points[matches] >= _FEWEST_BOARDS)
            numbers = grid.block(self.table.rows[matches], self.table.columns(Meaning.BOARD))
            is_a_match = (points[matches] >= _FEWEST_BOARDS) | (numbers == BLANK).any(axis=1)
            has_teams = ~play & is_a_match & are_of_chess
            totals[matches] |= (has_a_remark | has_teams) & (above == points[matches])
        words = vocabulary.known("words.total")
        if words.isdisjoint(grid.squashed):
            return totals
        says_so = are_in(grid.squashed, words)[self.seated]
        return np.asarray(totals | says_so.all(axis=1) | (says_so.any(axis=1) & ~self.decided))

    def repeated_headings(self) -> Array:
        """Return a mask of the rows that repeat the result's heading, with the sides' or several more."""
        table = self.table
        if table.heading_row is None:
            return np.zeros(len(table.rows), bool)
        result, headings = self.results.texts.position or 0, table.grid.codes[table.heading_row]
        is_headed = self.paired & (table.grid.codes[table.rows, result] == headings[result])
        is_same = table.grid.codes[table.rows[is_headed]] == headings
        # Each match may have its own teams above the names.
        has_titles = (is_same & (headings != BLANK)).sum(axis=1) >= _HEADINGS_OF_A_LIST
        is_headed[is_headed] = is_same[:, self.names].all(axis=1) | (has_titles & (headings[result] != BLANK))
        return np.asarray(is_headed)

    def headings_of_boards(self) -> Array:
        """Return a mask of the rows such as `Board | Owls | Bats | 3-1`, whatever their boards add up to."""
        boards = self.table.grid.block(self.table.rows, self.table.columns(Meaning.BOARD))
        is_a_heading = self.table.grid.parse(boards, partial(vocabulary.is_word_for, "headings.board"), bool)
        return np.asarray(
            is_a_heading.any(axis=1) & self.paired & ~self.results.texts.parse(is_chess_result, bool)
        )

    def match_headings(self) -> Array:
        """Return a mask of the rows with two names and no result that are no games to come.

        Either a heading such as `Score` stands between them, or neither name plays and the row lacks
        the board that games have, or begins with a date or a label.
        """
        undecided = self.paired & ~self.decided
        if not undecided.any():
            return np.asarray(undecided)
        grid = self.table.grid
        labelled = grid.parse(self.seated[:, 0] * undecided, _is_a_date_or_label, bool)
        opening = grid.codes[self.table.rows, 0] * undecided
        is_a_note = grid.parse(opening, lambda text: text.endswith(":"), bool) & self.results.texts.blank
        has_no_result = self.results.outcomes["kind"] == GameKind.NOT_PLAYED.value
        is_apart = self._lacking(Meaning.BOARD) | labelled
        is_headed = self.results.texts.parse(_heads_results, bool)
        return np.asarray(
            undecided & ((has_no_result & is_apart & (self.appearances == 0)) | is_headed | is_a_note)
        )

    def is_caption(self, index: int) -> bool:
        """True if a row that pairs nobody only names a round or a total."""
        table, row = self.table, int(self.table.rows[index])
        if only_names_a_round(table, row, self.names):
            return True
        filled = list(filter(None, table.grid.row(row)))
        is_a_round = not self.results.texts.text(index) and bool(round_of_caption(" ".join(filled)))
        is_a_total = vocabulary.is_word_for(("words.total", "headings.points"), filled[0])
        return not self.filled[index].all() and (is_a_round or is_a_total)

    def report_misplaced_cells(self, index: int) -> bool:
        """Record an error if a game is in one cell, or has a result or a number for a name. True if so."""
        grid, row, findings = self.table.grid, int(self.table.rows[index]), self.context.findings
        filled, errors = list(filter(None, grid.row(row)[: grid.width])), findings.error_count
        if len(filled) == 1 and not self.filled[index].all() and _SQUEEZED_ROW.search(filled[0][:1000]):
            findings.error("unreadable-row", grid.place(row), value=shorten(filled[0]))
        for column in self.names if len(filled) > 1 else ():
            text = grid.text(row, column)
            if text not in self.nobodies or cells.is_nobody(text) or text == "0":
                continue
            is_a_figure = kind_of_cell(text) in (CellKind.RESULT, CellKind.SCORE, CellKind.DATE)
            if (is_a_figure or _was_a_score(text)) and self.present[index].any():
                self.context.bad_cell("unreadable-row.shifted", grid.place(row, column), text)
            elif self.present[index].any() and self.results.outcomes["kind"][index] == GameKind.PLAYED:
                findings.error("missing-name.number", grid.place(row, column), value=text)
        return findings.error_count > errors

    def is_bye(self, index: int) -> bool:
        """True if a row that pairs nobody is a bye, or a game that lacks a name, and no note or count."""
        grid, row = self.table.grid, int(self.table.rows[index])
        kind, result = self.results.outcomes["kind"][index], self.results.texts.text(index)
        if not self.present[index].any():
            is_an_empty_board = sets_in(result) == [(0, 0)] and not self.filled[index].any()
            return (
                not (self.filled[index].all() or is_an_empty_board)
                and kind == GameKind.PLAYED
                and result != ""
            )
        texts = [grid.text(row, column) for column in self.names]
        if self.filled[index].all():
            return any(text == "0" or (text and cells.is_nobody(text)) for text in texts)
        if np.count_nonzero(grid.codes[row, : grid.width]) == 1:
            return False
        if self.appearances[index] or kind in (GameKind.PLAYED, GameKind.FORFEIT):
            return True
        anchors = self.table.columns(Meaning.DATE, Meaning.ROUND, Meaning.BOARD)
        is_anchored = any(grid.text(row, column)[:1].isdigit() for column in anchors)
        return (is_anchored or cells.is_nobody(result or "x")) and not any(map(_is_a_date_or_label, texts))


def _heads_results(text: str) -> bool:
    return vocabulary.is_word_for(("headings.result", "headings.score"), text)


def _is_a_date_or_label(text: str) -> bool:
    """True for a date, or for what begins a signature, such as `Arbiter:`."""
    return text.endswith(":") or bool(dates.find_dates(text)) or vocabulary.is_word_for("labels.footer", text)
