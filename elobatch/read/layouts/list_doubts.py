"""Signs that a game list says more, or something else, than what was read from it."""

import re

import numpy as np

from elobatch.model.codes import Kind
from elobatch.model.columns import Array, group
from elobatch.model.grid import BLANK
from elobatch.model.text import fold, shorten, squash
from elobatch.read import cells, vocabulary
from elobatch.read.layouts.list_columns import ResultColumns, Seat
from elobatch.read.layouts.list_rows import Pairings
from elobatch.read.layouts.split_ratings import report_split_ratings
from elobatch.read.outcomes import is_chess_result
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import NAMES, Meaning

_SAMPLED_ROWS = 2000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def report_doubts(
    table: Table, seats: list[Seat], results: ResultColumns, pairings: Pairings, reading: Reading
) -> None:
    played = pairings.take(np.flatnonzero(pairings.kind == Kind.PLAYED.value))
    report_split_ratings(table, reading)
    _unused_names(table, seats, reading)
    _assumed_side(table, seats, results, reading)
    _repeated_games(table, seats[0].name, played, reading)
    for column in table.columns(Meaning.UNKNOWN, Meaning.RATED) if len(played) else ():
        if column in results.all:
            continue
        _remarks(table, seats, column, played.row, reading)
        _more_results(table, column, played.row, reading)
        if results.single == [column - 1]:
            _split_result(table, column, played.row, reading)


def _unused_names(table: Table, seats: list[Seat], reading: Reading) -> None:
    """A column that is not read, and yet holds players: a partner under a merged or unknown heading."""
    codes = table.grid.codes[table.rows[:_SAMPLED_ROWS]]
    seated = codes[:, [seat.name for seat in seats]]

    def is_unheaded_text(column: int) -> bool:
        if not table.is_unheaded(column):
            return False
        texts = [table.grid.texts[code] for code in codes[:, column].tolist()]
        return 2 * sum(text[:1].isalpha() and not text.isupper() for text in texts) > len(texts)

    beside = [seat.name + 1 for seat in seats]
    for column in table.columns(Meaning.UNKNOWN):
        others = codes[(codes[:, column] != BLANK) & (codes[:, [column]] != seated).all(axis=1), column]
        players = 2 * np.isin(others, seated).sum() > len(codes)
        if players or (column == beside[0] and all(map(is_unheaded_text, beside))):
            reading.findings.warning("unused-names", table.grid.place(table.heading_row, column))


def _assumed_side(table: Table, seats: list[Seat], results: ResultColumns, reading: Reading) -> None:
    """Under unknown headings, or with Away left of Home, `3-1` could be either's win."""
    first, title = seats[0].name, table.title(seats[0].name)
    # Board pairings are headed by the teams' names.
    known = vocabulary.heading_of(squash(title)).meaning in NAMES or table.columns(Meaning.BOARD)
    # White and Player 1 come first wherever they stand.
    backwards = first > seats[-1].name and not table.headings[first].coloured and "1" not in title
    unsided = results.sets or any(not table.headings[column].number for column in results.single)
    if ((title and not known) or backwards) and unsided and results.winner is None:
        reading.findings.warning("side-assumed", table.grid.place(table.heading_row, first), value=title)


def _remarks(table: Table, seats: list[Seat], column: int, rows: Array, reading: Reading) -> None:
    """A note such as "forfeit" beside a played result, or "no" under Rated."""
    forfeits = vocabulary.known("words.forfeit")
    about_rating = table.headings[column].meaning is Meaning.RATED

    def objects(text: str) -> bool:
        if about_rating:
            return vocabulary.says("words.no", text) or vocabulary.says("words.unrated", text)
        long_words = (word for word in fold(text).replace(",", " ").split() if len(word) > 6)
        return vocabulary.says("words.forfeit", text) or not forfeits.isdisjoint(long_words)

    grid = table.grid
    for row in grid.rows_where(rows, column, objects).tolist():
        name, opponent, value = (grid.text(row, each) for each in (seats[0].name, seats[-1].name, column))
        reading.findings.warning(
            "remark-ignored", grid.place(row, column), name=name, opponent=opponent, value=shorten(value)
        )


def _more_results(table: Table, column: int, rows: Array, reading: Reading) -> None:
    """A return game, or a second list. Under Elo a headed column of scores is more likely half time."""
    grid = table.grid
    if reading.options.fide or table.is_unheaded(column):
        found = grid.rows_where(rows, column, is_chess_result)
        if len(found):
            reading.findings.warning("results-not-read.column", grid.place(found[0], column))


def _split_result(table: Table, column: int, rows: Array, reading: Reading) -> None:
    """A bare 1 or 0 that may go on in the next cell: half of a score, or `0,5` cut at its comma."""
    grid = table.grid
    rows = rows[grid.codes[rows, column] != BLANK]
    _, examples = group(grid.codes[rows, column - 1], grid.codes[rows, column])
    pairs = {
        row: (cells.with_halves(grid.text(row, column - 1)), cells.with_halves(grid.text(row, column)))
        for row in sorted(rows[examples].tolist())
    }
    if all(left == "0" and re.fullmatch("50?( ?[-:] ?0)?", right) for left, right in pairs.values()):
        for row in rows.tolist():
            reading.findings.error("split-result.draw", grid.place(row, column - 1))
    elif table.is_unheaded(column) and all(
        left in ("1", "½", "0") and re.fullmatch("[0-9½]", right) for left, right in pairs.values()
    ):
        doubtful = [row for row, pair in pairs.items() if "".join(pair) not in ("10", "½½", "01")]
        for row in doubtful[:1]:
            reading.findings.warning("split-result", grid.place(row, column - 1), value=pairs[row][0])


def _repeated_games(table: Table, name_column: int, games: Pairings, reading: Reading) -> None:
    """Rows that were pasted twice.

    Two people may well repeat a result on one day, so a single row counts only within a round, and without
    rounds it takes three games in a row, of different players.
    """
    codes = table.grid.codes.take(games.row, axis=0)
    prints = _fingerprints(games.round, games.day, *codes.T)
    names = codes[:, name_column].copy()
    varied = (names[:-2] != names[1:-1]) & (names[1:-1] != names[2:]) & (names[:-2] != names[2:])
    prints ^= prints >> np.uint64(32)  # or the rows' sums could cancel out
    of_three = _fingerprints(prints[:-2], prints[1:-1], prints[2:])
    for values, eligible in ((prints, games.round > 0), (of_three, varied & (games.day[:-2] > 0))):
        rows = np.flatnonzero(eligible)
        if repeat := _first_repeat(values[rows]):
            first, again = (games.row[rows[each]] for each in repeat)
            there = table.grid.spot(first, name_column)
            reading.findings.warning("repeated-games", table.grid.place(again, name_column), there=there)
            return


def _fingerprints(*columns: Array) -> Array:
    """A hash of each row."""
    prints = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        np.add(prints, column, out=prints, dtype=np.uint64, casting="unsafe")
        prints *= _MIXER
    return prints


def _first_repeat(values: Array) -> tuple[int, int] | None:
    """Where a value first comes again, after where it first came."""
    if np.diff(np.sort(values)).all():
        return None
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    again = int(np.argmax(first[which] != np.arange(len(values))))
    return int(first[which[again]]), again
