"""Signs that a game list says more, or something else, than what was read from it."""

import re

import numpy as np

from elobatch.model.frames import Array, combinations_of
from elobatch.model.inputs.grid import BLANK
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import fold, shorten
from elobatch.read import vocabulary
from elobatch.read.columns.kinds import names_the_winner
from elobatch.read.context import ReadContext
from elobatch.read.layouts.game_list.columns import ResultColumns
from elobatch.read.layouts.split_ratings import report_split_ratings
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning, MeaningSource, SideLabel

_SAMPLED_ROWS = 2000


def report_doubts(
    table: Table, names: list[int], results: ResultColumns, rows: Array, outcomes: Array, context: ReadContext
) -> None:
    is_played = outcomes["kind"] == GameKind.PLAYED.value
    played = rows[is_played]
    _shared_results(table, results, played, context)
    report_split_ratings(table, context)
    _unused_names(table, names, context)
    _assumed_side(table, names, results, context)
    for column in table.columns(Meaning.UNKNOWN, Meaning.RATED) if len(played) else ():
        if column in results.all:
            continue
        _remarks(table, names, column, played, outcomes["first"][is_played] == 0.5, context)
        if results.single == [column - 1]:
            _split_result(table, column, played, context)


def _shared_results(table: Table, results: ResultColumns, rows: Array, context: ReadContext) -> None:
    """One merged result for two rows of names: they may be partners."""
    shared = table.grid.only_repeat(results.all)
    for row in np.intersect1d(shared, rows)[:1].tolist() if shared else ():
        context.findings.warning("repeated-games.merged", table.grid.place(int(row), results.all[0]))


def _unused_names(table: Table, names: list[int], context: ReadContext) -> None:
    """A column that is not read, and yet holds players: a partner under a merged or unknown heading."""
    if not table.columns(Meaning.UNKNOWN):
        return
    codes = table.grid.codes[table.rows[:_SAMPLED_ROWS]]
    seated = codes[:, names]

    def is_unheaded_text(column: int) -> bool:
        if not table.is_unheaded(column):
            return False
        texts = [table.grid.texts[code] for code in codes[:, column].tolist()]
        return 2 * sum(text[:1].isalpha() and not text.isupper() for text in texts) > len(texts)

    beside = [column + 1 for column in names]
    for column in table.columns(Meaning.UNKNOWN):
        others = codes[(codes[:, column] != BLANK) & (codes[:, [column]] != seated).all(axis=1), column]
        players = 2 * np.isin(others, seated).sum() > len(codes)
        if names_the_winner(table, column, names):
            continue  # the account of the table says so
        if players or (column == beside[0] and all(map(is_unheaded_text, beside))):
            context.findings.warning("unused-names", table.grid.place(table.heading_row, column))


def _assumed_side(table: Table, names: list[int], results: ResultColumns, context: ReadContext) -> None:
    """With Away left of Home, `3-1` could be either's win."""
    first, title, heading = names[0], table.title(names[0]), table.headings[names[0]]
    # White and Player 1 come first wherever they stand.
    by_order = all(table.headings[each].side is SideLabel.PLAIN for each in names)
    backwards = first > names[-1] and by_order and heading.basis is MeaningSource.HEADING and "1" not in title
    unsided = results.sets or any(not table.headings[column].number for column in results.single)
    if backwards and unsided and results.winner is None:
        context.findings.warning("side-assumed", table.grid.place(table.heading_row, first), value=title)


def _remarks(
    table: Table, names: list[int], column: int, rows: Array, drawn: Array, context: ReadContext
) -> None:
    """ "Forfeit" or "cancelled" beside a played result, "draw" beside a win, or "no" under Rated."""
    forfeits = vocabulary.known("words.forfeit")
    about_rating = table.headings[column].meaning is Meaning.RATED

    def objects(text: str) -> bool:
        if about_rating:
            return vocabulary.is_word_for("words.no", text) or vocabulary.is_word_for("words.unrated", text)
        if vocabulary.is_word_for("words.lost_on_time", text):
            return False
        long_words = (word for word in fold(text).replace(",", " ").split() if len(word) > 6)
        put_off = len(text) > 3 and vocabulary.is_word_for("words.postponed", text)
        return put_off or vocabulary.is_word_for("words.forfeit", text) or not forfeits.isdisjoint(long_words)

    grid, remarks = table.grid, table.cells(column, rows)
    says_draw = remarks.parse(lambda text: len(text) > 3 and vocabulary.is_word_for("words.draw", text), bool)
    doubts = {"remark-ignored": remarks.parse(objects, bool), "remark-ignored.draw": says_draw & ~drawn}
    for key, doubtful in doubts.items():
        for row in rows[doubtful].tolist():
            name, opponent, value = (grid.text(row, each) for each in (names[0], names[-1], column))
            context.findings.warning(
                key, grid.place(row, column), name=name, opponent=opponent, value=shorten(value)
            )


def _split_result(table: Table, column: int, rows: Array, context: ReadContext) -> None:
    """A bare 1 or 0 that may go on in the next cell: half of a score, or `0,5` cut at its comma."""
    grid = table.grid
    rows = rows[grid.codes[rows, column] != BLANK]
    _, examples = combinations_of(grid.codes[rows, column - 1], grid.codes[rows, column])
    pairs = {
        row: (cells.with_halves(grid.text(row, column - 1)), cells.with_halves(grid.text(row, column)))
        for row in sorted(rows[examples].tolist())
    }
    if all(left == "0" and re.fullmatch("50?( ?[-:] ?0)?", right) for left, right in pairs.values()):
        for row in rows.tolist():
            context.findings.error("split-result.draw", grid.place(row, column - 1))
    elif table.is_unheaded(column) and all(
        left in ("1", "½", "0") and re.fullmatch("[0-9½]", right) for left, right in pairs.values()
    ):
        doubtful = [row for row, pair in pairs.items() if "".join(pair) not in ("10", "½½", "01")]
        for row in doubtful[:1]:
            context.findings.warning("split-result", grid.place(row, column - 1), value=pairs[row][0])
