"""The columns, remarks and captions which say that a game was forfeited, cancelled, drawn or not rated."""

from collections.abc import Callable

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import GridCells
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
    return vocabulary.is_word_for(("words.no", "words.unrated", "words.not_rated"), text)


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
    counted = table.columns(Meaning.DRAW) if table.recipe.cells is GridCells.WINS else []
    for column in (at for at in table.columns(*_MARKS) if at not in counted):
        (status, test), marks = _MARKS[table.headings[column].meaning], table.cells(column, results.rows)
        context.texts(marks)
        meant = marks.with_texts([_as_a_mark(text, table.recipe.meaning_of(text)) for text in marks.texts])
        # In a column of ticks, a blank is the no.
        only_ticks = test is says_no and any(marks.texts) and not any(map(says_no, marks.texts))
        marked = marks.blank if only_ticks else meant.parse(test, bool)
        if status is Status.FORFEIT:
            marked = marked | _names_who_stayed_away(table, names, marks)
        is_clear = meant.parse(lambda text: cells.yes_or_no(text) is not None or says_no(text), bool)
        unclear = np.flatnonzero(~marked & ~is_clear & (test is _says_yes))
        for index in unclear[np.unique(marks.codes[unclear], return_index=True)[1]].tolist():
            _warn_of("remark-ignored", table, names, marks, index, context)
        said.append((status, marked))
    for column in table.columns(Meaning.REMARK):
        said += _read_remarks(table, names, table.cells(column, results.rows), results, context)
    struck = table.struck_cells([*names, *table.columns(*_RESULTS)], results.rows)
    for row, column in struck.items():
        value = shorten(table.grid.text(row, column))
        context.findings.warning("struck-through.cancelled", table.grid.place(row, column), value=value)
    said += [(Status.CANCELLED, np.isin(results.rows, list(struck)))] if struck else []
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


def _as_a_mark(text: str, meant: str) -> str:
    """Return what a mark means. A `1` or a `No` stays so, though it is a result or a colour elsewhere."""
    is_for_marks = status_of(meant) or not meant.strip("-") or cells.yes_or_no(text) is None
    return meant if is_for_marks else text


def _names_who_stayed_away(table: Table, names: list[int], marks: Column) -> Array:
    """Return a mask of the marks that name one of their row's sides, by player or by heading."""
    called = set().union(*map(table.words_for_side, names))
    seated = table.grid.text_array[table.grid.block(marks.rows, names)]
    is_a_player = (seated == marks.texts[marks.codes][:, np.newaxis]).any(axis=1) & ~marks.blank
    return np.asarray(is_a_player | marks.parse(lambda text: squash(text) in called, bool))


def _warn_of(key: str, table: Table, names: list[int], marks: Column, at: int, context: ReadContext) -> None:
    """Warn that a game's mark or remark changed nothing."""
    game, word = table.game_in(marks.rows[at], names), marks.text(at)
    context.findings.warning(key, marks.place(at), **game, value=shorten(word), word=word)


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
        _warn_of(key, table, names, written, index, context)
    return [(each, statuses == each) for each in Status]
