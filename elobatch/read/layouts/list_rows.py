"""Which rows of a game list are games, and their results, rounds and dates."""

import re
from dataclasses import dataclass

import numpy as np

from elobatch.model.codes import UNKNOWN, Kind
from elobatch.model.columns import Array, Columns, column, group
from elobatch.model.grid import BLANK
from elobatch.model.text import shorten
from elobatch.read import cells, dates, vocabulary
from elobatch.read.details import round_of_caption
from elobatch.read.layouts.list_columns import ResultColumns, Seat, date_column
from elobatch.read.layouts.list_winners import with_winners
from elobatch.read.outcomes import NOT_PLAYED, is_chess_result, match_total, read_outcome
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Meaning

_UNREADABLE = -1
_SQUEEZED_ROW = re.compile(
    r"[,;|\s](1 ?- ?0|0 ?- ?1|½ ?- ?½|1/2 ?- ?1/2)([,;|\s]|$)|([,;|][^,;|]*){2,}[,;|][0-9]"
)


@dataclass(frozen=True, eq=False)
class Pairings(Columns):
    """A row for each game or bye."""

    row: Array = column(np.intp)
    kind: Array = column(np.int8)
    first_score: Array = column(np.int8)
    second_score: Array = column(np.int8)
    first_present: Array = column(bool)
    second_present: Array = column(bool)
    round: Array = column(np.int16)
    day: Array = column(np.int32)


def read_pairings(table: Table, seats: list[Seat], results: ResultColumns, reading: Reading) -> Pairings:
    grid, rows = table.grid, table.rows
    names = grid.codes[rows[:, None], [seat.name for seat in seats]]
    present = np.asarray(_are_players(table, names).reshape(len(rows), 2, len(seats) // 2).any(axis=2))

    which, examples = group(*([grid.codes[rows, each] for each in results.figures] or [0 * rows]))
    texts = [results.text(grid.row(row)) for row in rows[examples].tolist()]
    outcomes = [read_outcome(text, reading.options.system) for text in texts]
    read = np.array([each or (_UNREADABLE, 0, 0) for each in outcomes], np.int8).reshape(-1, 3)
    kind, first, second = read[which].T.copy()
    if results.single and table.headings[results.single[0]].number == 2:  # `Black score`
        first, second = second, first
    if results.winner is not None:
        games = np.flatnonzero(present.all(axis=1) & (kind != _UNREADABLE))
        scored = np.column_stack([kind, first, second])[games]
        kind[games], first[games], second[games] = with_winners(
            table, seats, results, rows[games], scored, reading
        ).T

    keep = present.all(axis=1) & ~_team_totals(table, which, texts, first + second, reading)
    captions = list(table.title_rows)
    for index in np.flatnonzero(~present.all(axis=1)).tolist():
        row, text = int(rows[index]), texts[which[index]]
        side_is_blank = not names[index].reshape(2, -1).any(axis=1).all()
        if _is_no_game(table, row, text, side_is_blank, reading):
            captions.append(row)
        elif (
            side_is_blank
            and kind[index] == Kind.PLAYED
            and not (present[index].any() and text in ("1", "½", "0"))
        ):
            blank = next(seat.name for seat in seats if not grid.text(row, seat.name))
            reading.findings.error("missing-name", grid.place(row, blank))
        elif present[index].any():
            keep[index] = True
            if kind[index] == _UNREADABLE and cells.is_nobody(text):
                kind[index], first[index], second[index] = NOT_PLAYED
            if kind[index] != _UNREADABLE:
                kind[index] = Kind.BYE

    for index in np.flatnonzero(keep & (kind == _UNREADABLE)).tolist():
        _reject(table, int(rows[index]), results, texts[which[index]], reading)
    _check_shifted(table, seats, rows[keep & (first == UNKNOWN)], reading)
    rows = rows[keep]
    round_column = table.column(Meaning.ROUND)
    captioned_round, captioned_day = _read_captions(table, captions, rows, reading)
    own_round = (
        0
        if round_column is None
        else grid.parse(grid.codes[rows, round_column], cells.round_number, np.int16)
    )
    own_day = reading.days(grid, rows, date_column(table))
    pairings = Pairings.build(
        len(rows),
        row=rows,
        # An unreadable result keeps its players in the checks that follow.
        kind=np.where(kind == _UNREADABLE, Kind.NOT_PLAYED.value, kind)[keep],
        first_score=np.where(kind == _UNREADABLE, UNKNOWN, first)[keep],
        second_score=np.where(kind == _UNREADABLE, UNKNOWN, second)[keep],
        first_present=present[keep, 0],
        second_present=present[keep, 1],
        round=np.where(own_round, own_round, captioned_round),
        day=np.where(own_day, own_day, captioned_day),
    )
    short = (kind == Kind.PLAYED.value) & (first + second < 2)
    for key, wrong in (("not-played", kind == Kind.NOT_PLAYED.value), ("score-below-one", short)):
        for row in table.rows[keep & wrong].tolist():
            name, opponent = grid.text(row, seats[0].name), grid.text(row, seats[-1].name)
            reading.findings.warning(key, grid.place(row, results.all[0]), name=name, opponent=opponent)
    return pairings


def _are_players(table: Table, names: Array) -> Array:
    grid, doubtful = table.grid, {"", *vocabulary.known("words.nobody")}
    words = zip(grid.squashed, grid.texts, strict=True)
    return np.array([word not in doubtful or not cells.is_nobody(text) for word, text in words]).take(names)


def _is_no_game(table: Table, row: int, result: str, side_is_blank: bool, reading: Reading) -> bool:
    """A caption, a footer or a total."""
    filled = [text for text in table.grid.row(row) if text]
    if len(filled) == 1 and _SQUEEZED_ROW.search(filled[0][:1000]):
        reading.findings.error("unreadable-row", table.grid.place(row), value=shorten(filled[0]))
        return True
    lone = len(filled) == 1 and not result
    return side_is_blank and (
        lone
        or vocabulary.says("words.total", filled[0])
        or (not result and bool(round_of_caption(" ".join(filled))))
    )


def _team_totals(table: Table, which: Array, texts: list[str], half_points: Array, reading: Reading) -> Array:
    """Rows whose score is the sum of the boards under them."""
    totals = np.zeros(len(which), bool)
    if not reading.options.fide and table.column(Meaning.BOARD) is None:
        return totals
    points = np.array([match_total(text) or 0 for text in texts])[which]
    matches = np.flatnonzero(points > 1)
    earned = np.concatenate([[0], np.cumsum(np.maximum(half_points, 0))]) / 2
    ends = np.append(matches[1:], len(which))[: len(matches)]
    totals[matches] = earned[ends] - earned[matches + 1] == points[matches]
    return totals


def _check_shifted(table: Table, seats: list[Seat], undecided: Array, reading: Reading) -> None:
    """A row that lacks a cell has its result among the names."""
    grid, columns = table.grid, [seat.name for seat in seats]
    for index, seat in np.argwhere(
        grid.parse(grid.codes[undecided[:, None], columns], is_chess_result, bool)
    ):
        reading.bad_cell("unreadable-row.shifted", grid, undecided[index], columns[seat])


def _reject(table: Table, row: int, results: ResultColumns, text: str, reading: Reading) -> None:
    filled = [each for each in results.figures if table.grid.codes[row, each] != BLANK]
    for each in filled:
        cell = table.grid.text(row, each)
        if cells.is_broken(cell) or dates.made_by_excel(cell):
            return reading.bad_cell("excel-date", table.grid, row, each)
    key = f"unknown-result.{reading.options.system}"
    return reading.bad_cell(key, table.grid, row, filled[0], value=shorten(text))


def _read_captions(table: Table, captions: list[int], rows: Array, reading: Reading) -> tuple[Array, Array]:
    """Each game's round and day, from the last `Round 2 on 2026/08/08` or lone date above it."""
    found: dict[int, tuple[int, str]] = {}
    for row in captions:
        line = " ".join(filter(None, table.grid.row(row)))
        if number := round_of_caption(line):
            found[row] = number, next(iter(dates.find_dates(line)), "")
        elif dates.readings(line) and (row not in table.title_rows or dates.find_dates(line) == [line]):
            found[row] = 0, line
    settled = reading.settle(
        [text for _, text in found.values() if text],
        lambda text: table.grid.place(next(row for row in found if found[row][1] == text)),
    )
    above = np.searchsorted(list(found), rows)
    numbers = np.array([0, *(number for number, _ in found.values())], np.int16)
    days = np.array([0, *(settled.get(text, 0) for _, text in found.values())], np.int32)
    return numbers[above], days[above]
