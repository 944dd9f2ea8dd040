"""Which rows of a game list are games, and their results."""

import re

import numpy as np

from elobatch.model.codes import Kind
from elobatch.model.frames import DAY, Array, combinations_of
from elobatch.model.grid import BLANK
from elobatch.model.text import shorten
from elobatch.read import cells, dates, vocabulary
from elobatch.read.details import round_of_caption
from elobatch.read.layouts.game_list.columns import ResultColumns
from elobatch.read.layouts.game_list.winners import add_winners
from elobatch.read.outcomes import NOT_PLAYED, UNREADABLE, is_chess_result, match_total, read_outcomes
from elobatch.read.pairings import are_players, by_side
from elobatch.read.reading import Reading
from elobatch.read.records import Column
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning

_SQUEEZED_ROW = re.compile(
    r"[,;|\s](1 ?- ?0|0 ?- ?1|½ ?- ?½|1/2 ?- ?1/2)([,;|\s]|$)|([,;|][^,;|]*){2,}[,;|][0-9]"
)


def find_games(
    table: Table, names: list[int], columns: ResultColumns, reading: Reading
) -> tuple[Column, Array, list[int]]:
    """The results of the rows that are games or byes, their outcomes, and the rows that may be captions."""
    grid, rows = table.grid, table.rows
    codes, examples = combinations_of(*(grid.codes[rows, each] for each in columns.all))
    texts = np.array([columns.text(grid.row(row)) for row in rows[examples].tolist()], object)
    results = Column(grid, rows, columns.all[0], codes, texts)
    outcomes = read_outcomes(results, reading.sport)
    if columns.single and table.headings[columns.single[0]].number == 2:  # `Black score`
        outcomes[["first", "second"]] = outcomes[["second", "first"]].copy()

    seated = grid.codes[rows[:, None], names]
    present, filled = by_side(are_players(grid.text_array, grid.squashed)[seated]), by_side(seated != BLANK)
    keep = present[:, 0] & present[:, 1]
    if columns.winner is not None:
        add_winners(table, names, columns, outcomes, keep, reading)
    one_sided = np.flatnonzero(~keep).tolist()
    keep &= ~_team_totals(table, results, outcomes, reading)
    captions = list(table.title_rows)
    for index in one_sided:
        side_is_blank = not filled[index].all()
        if _is_no_game(table, int(rows[index]), results.text(index), side_is_blank, reading):
            captions.append(int(rows[index]))
            continue
        keep[index] = present[index].any() or (side_is_blank and outcomes["kind"][index] == Kind.PLAYED)
        if outcomes["kind"][index] == UNREADABLE.kind and cells.is_nobody(results.text(index)):
            outcomes[index] = NOT_PLAYED

    for index in np.flatnonzero(keep & (outcomes["kind"] == UNREADABLE.kind)).tolist():
        _reject(table, int(rows[index]), columns, results.text(index), reading)
    _check_shifted(table, names, rows[keep & (outcomes["kind"] == Kind.NOT_PLAYED.value)], reading)
    return results.take(keep), outcomes[keep], captions


def _is_no_game(table: Table, row: int, result: str, side_is_blank: bool, reading: Reading) -> bool:
    """A caption, a footer or a total."""
    filled = [text for text in table.grid.row(row) if text]
    if len(filled) == 1 and _SQUEEZED_ROW.search(filled[0][:1000]):
        reading.findings.error("unreadable-row", table.grid.place(row), value=shorten(filled[0]))
        return True
    is_caption = not result and (len(filled) == 1 or bool(round_of_caption(" ".join(filled))))
    return side_is_blank and (is_caption or vocabulary.says("words.total", filled[0]))


def _team_totals(table: Table, results: Column, outcomes: Array, reading: Reading) -> Array:
    """Rows whose score is the sum of the boards under them."""
    totals = np.zeros(len(outcomes), bool)
    points = results.parse(match_total, float)
    matches = np.flatnonzero(points > 1)
    if len(matches) and (not reading.sport.scores or table.columns(Meaning.BOARD)):
        earned = np.append(0, np.nancumsum(outcomes["first"] + outcomes["second"], dtype=float))
        ends = np.append(matches[1:], len(outcomes))
        totals[matches] = earned[ends] - earned[matches + 1] == points[matches]
    return totals


def _check_shifted(table: Table, names: list[int], undecided: Array, reading: Reading) -> None:
    """A row that lacks a cell has its result among the names."""
    for column in (table.cells(each, undecided) for each in names):
        for index in column.where(is_chess_result):
            reading.bad_cell("unreadable-row.shifted", column.place(index), column.text(index))


def _reject(table: Table, row: int, columns: ResultColumns, text: str, reading: Reading) -> None:
    grid = table.grid
    filled = [each for each in columns.figures if grid.codes[row, each] != BLANK]
    for each in filled:
        if cells.is_broken(cell := grid.text(row, each)) or dates.made_by_excel(cell):
            return reading.bad_cell("excel-date", grid.place(row, each), cell)
    return reading.bad_cell(f"unknown-result.{reading.sport.name}", grid.place(row, filled[0]), text)


def read_captions(
    table: Table, captions: list[int], rows: Array, reading: Reading
) -> tuple[Array, Array] | None:
    """Each game's round and day, from the last `Round 2 on 2026/08/08` or lone date above it."""
    found: dict[int, tuple[int, str]] = {}
    for row in captions:
        line = " ".join(filter(None, table.grid.row(row)))
        if number := round_of_caption(line):
            found[row] = number, next(iter(dates.find_dates(line)), "")
        elif dates.readings(line) and (row not in table.title_rows or dates.find_dates(line) == [line]):
            found[row] = 0, line
    if not found:
        return None
    settled = reading.settle(
        [text for _, text in found.values() if text],
        lambda text: table.grid.place(next(row for row in found if found[row][1] == text)),
    )
    above = np.searchsorted(list(found), rows)
    numbers = np.array([0, *(number for number, _ in found.values())], np.int16)
    days = np.array([None, *(settled.get(text) for _, text in found.values())], DAY)
    return numbers[above], days[above]
