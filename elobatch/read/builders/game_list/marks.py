"""The columns, remarks and captions which say that a game was forfeited, cancelled, drawn or not rated."""

from collections.abc import Callable

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import shorten, squash
from elobatch.read import vocabulary
from elobatch.read.builders.game_list.results import Results
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import NOT_PLAYED, read_outcome, sets_in
from elobatch.read.values.remarks import Status, is_standard_chess, status_mentioned_in, status_of
from elobatch.read.vocabulary import Meaning, SideLabel

_DRAWN = GameKind.PLAYED, 0.5, 0.5
_RESULTS = (Meaning.RESULT, Meaning.SCORE, Meaning.WINNER)
_ORDER = (Status.DRAW, Status.VARIANT, Status.NOT_RATED, Status.FORFEIT, Status.CANCELLED)
"""Of two things that are said of one game, the later wins."""


def _says_yes(text: str) -> bool:
    """True for a yes, or a word such as `w.o.` or `cancelled`."""
    return bool(cells.yes_or_no(text) or status_of(text))


def says_no(text: str) -> bool:
    """True for a no, or a word such as `unrated`, but not for a blank."""
    return any(vocabulary.is_word_for(f"words.{key}", text) for key in ("no", "unrated", "not_rated"))


_MARKS: dict[Meaning, tuple[Status, Callable[[str], bool]]] = {
    Meaning.DRAW: (Status.DRAW, _says_yes),
    Meaning.VARIANT: (Status.VARIANT, lambda text: not is_standard_chess(text)),
    Meaning.RATED: (Status.NOT_RATED, says_no),
    Meaning.FORFEIT: (Status.FORFEIT, _says_yes),
    Meaning.PLAYED: (Status.CANCELLED, says_no),
    Meaning.CANCELLED: (Status.CANCELLED, _says_yes),
}
"""What each column of marks can say, and the test of a cell that says it."""


def obey_marks(
    table: Table, names: list[int], results: Results, captions: Array | None, context: ReadContext
) -> Array:
    """Change the outcomes as the marks, remarks and `captions` say, and return the cancelled games' rows."""
    said = [(each, captions == each) for each in Status if captions is not None]
    for column in table.columns(*_MARKS):
        (status, test), marks = _MARKS[table.headings[column].meaning], table.cells(column, results.rows)
        context.texts(marks)
        meant = marks.with_texts(list(map(table.recipe.meaning_of, marks.texts)))
        # In a column of ticks, a blank is the no.
        only_ticks = test is says_no and any(marks.texts) and not any(map(says_no, marks.texts))
        marked = marks.blank if only_ticks else meant.parse(test, bool)
        if status is Status.FORFEIT:
            marked = marked | _names_who_stayed_away(table, names, marks)
        if test is _says_yes:
            _warn_of_unclear_marks(table, names, marks, ~marked & meant.parse(_is_unclear, bool), context)
        said.append((status, marked))
    for column in table.columns(Meaning.REMARK):
        said += _read_remarks(table, names, table.cells(column, results.rows), results, context)
    if table.grid.struck:
        telling = {table.grid.in_file(each) for each in (*names, *table.columns(*_RESULTS))}
        said.append((Status.CANCELLED, _struck_through(table, telling, results, context)))
    said.append((Status.CANCELLED, results.texts.parse(status_of) == Status.CANCELLED))
    outcomes = results.outcomes
    for status, marked in sorted(said, key=lambda each: _ORDER.index(each[0])):
        played = marked & np.isin(outcomes["kind"], [GameKind.PLAYED, GameKind.NOT_RATED])
        if status is Status.CANCELLED:
            outcomes[marked] = NOT_PLAYED
        elif status is Status.DRAW:
            outcomes[marked & (played | (outcomes["kind"] == GameKind.NOT_PLAYED))] = _DRAWN
        elif status is Status.FORFEIT:
            outcomes["kind"][played] = GameKind.FORFEIT
            is_nil_all = results.texts.parse(lambda text: sets_in(text) == [(0, 0)], bool)
            outcomes[played & is_nil_all] = GameKind.FORFEIT, 0, 0
        elif status is Status.NOT_RATED or context.scale.official:
            outcomes["kind"][played] = GameKind.NOT_RATED
    cancelled = (results.rows[marked] for status, marked in said if status is Status.CANCELLED)
    return np.concatenate([results.rows[:0], *cancelled])


def _names_who_stayed_away(table: Table, names: list[int], marks: Column) -> Array:
    """Return a mask of the marks that name one of their row's sides, by player or by heading."""
    called = set().union(*map(table.words_for_side, names))
    seated = table.grid.text_array[table.grid.block(marks.rows, names)]
    is_a_player = (seated == marks.texts[marks.codes][:, np.newaxis]).any(axis=1) & ~marks.blank
    return np.asarray(is_a_player | marks.parse(lambda text: squash(text) in called, bool))


def _is_unclear(text: str) -> bool:
    return cells.yes_or_no(text) is None and not vocabulary.is_word_for("words.unrated", text)


def _warn_of_unclear_marks(
    table: Table, names: list[int], marks: Column, unclear: Array, context: ReadContext
) -> None:
    """Warn of the first of each mark that is neither a yes nor a no. It marks nothing."""
    indices = np.flatnonzero(unclear)
    for index in indices[np.unique(marks.codes[indices], return_index=True)[1]].tolist():
        details = table.game_in(marks.rows[index], names) | {"value": shorten(marks.text(index))}
        context.findings.warning("remark-ignored", marks.place(index), **details, word=marks.text(index))


def _read_remarks(
    table: Table, names: list[int], written: Column, results: Results, context: ReadContext
) -> list[tuple[Status, Array]]:
    """Return each status with a mask of the remarks that say just that, and warn of those that only hint."""
    remarks = written.with_texts(list(map(table.recipe.meaning_of, written.texts)))

    def status(text: str) -> Status | None:
        is_a_draw = text not in written.texts and read_outcome(text, context.sport) == _DRAWN
        return Status.DRAW if is_a_draw else status_of(text)

    statuses, outcomes = remarks.parse(status), results.outcomes
    hints = remarks.parse(lambda text: None if status(text) else status_mentioned_in(text))
    # Under Winner and Loser a remark is the only way to write a draw. Beside a result it contradicts that.
    if table.headings[names[0]].side is not SideLabel.OUTCOME:
        contradicts = (statuses == Status.DRAW) & (outcomes["kind"] == GameKind.PLAYED)
        hints[contradicts], statuses[contradicts] = Status.DRAW, None
    hints[(hints == Status.DRAW) & (outcomes["first"] == 0.5)] = None
    for index in np.flatnonzero(hints.astype(bool) & (outcomes["kind"] == GameKind.PLAYED)).tolist():
        key = "remark-ignored.draw" if hints[index] is Status.DRAW else "remark-ignored"
        details = table.game_in(results.rows[index], names) | {"value": shorten(written.text(index))}
        context.findings.warning(key, written.place(index), **details, word=written.text(index))
    return [(each, statuses == each) for each in Status]


def _struck_through(table: Table, columns: set[int], results: Results, context: ReadContext) -> Array:
    """Return a mask of the games with a struck name or result, and say of each that it is cancelled."""
    grid = table.grid
    struck = {row: column for row, column in sorted(grid.struck, reverse=True) if column in columns}
    for row in np.intersect1d(list(struck), results.rows).astype(int).tolist():
        value = shorten(grid.text(row, struck[row]))
        context.findings.warning("struck-through.cancelled", grid.place(row, struck[row]), value=value)
    return np.isin(results.rows, list(struck))
