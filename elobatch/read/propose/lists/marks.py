"""Guessing the columns of a game list that mark some games as forfeited, cancelled, drawn or not rated."""

from collections.abc import Iterable, Iterator

from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.marks import says_no
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess
from elobatch.read.propose.results.codes import DRAW
from elobatch.read.propose.results.deciders import is_plainly_level
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import MARKS, Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.remarks import Status, is_standard_chess, status_mentioned_in, status_of
from elobatch.read.vocabulary import NAMES, Meaning


def guess_marks(sides: Sides, taken: Roles) -> Iterator[list[Guess]]:
    """Yield the rival guesses for each column of marks or remarks that is not `taken`."""
    table = sides.table
    only_wins = {"winner", "loser"} <= set(taken.values())  # Nothing else could show a draw.
    said = (at for at in table.columns(*MARKS, Meaning.REMARK) if table.is_said(at))
    yield [Guess({column: table.headings[column].meaning.role for column in said})]
    free = [
        each
        for each in free_columns(table, Meaning.RATED, Meaning.RESULT, Meaning.GAMES)
        if each not in taken
    ]
    # Whatever else a heading says of a column that a list has no use for, a walkover may stand in it.
    unused = set(free_columns(table, *set(Meaning) - {Meaning.IGNORED, *NAMES})) - {*free, *taken}
    yield [Guess({at: "remark" for at in sorted(unused) if _says_unplayed(table.cells(at).texts)})]
    for column in free:
        texts = list(filter(None, table.cells(column).texts))
        meaning = _mark_in(table, column, texts)
        has_blanks = bool(table.cells(column, sides.games).blank.any())
        if meaning in (Meaning.RATED, Meaning.PLAYED) and has_blanks and not any(map(says_no, texts)):
            # A blank among ticks may be a no, or nobody may have bothered.
            doubt = Guess({}).doubted("remark-ignored.blank", column)
            yield [doubt.beside({column: role}) for role in (meaning.role, "ignore")]
        elif only_wins and not meaning and _may_mark_draws(table, column, texts, has_blanks=has_blanks):
            doubt = Guess({}).doubted("result-columns.level", column)
            words = tuple((text, "draw") for text in texts if cells.yes_or_no(text) is None)
            yield [doubt._replace(roles={column: "draw"}, words=words), doubt.beside({column: "ignore"})]
        elif table.profile(column).is_yes_or_no and status_of(table.title(column)) is Status.NOT_RATED:
            words = tuple((text, "not rated") for text in texts if cells.yes_or_no(text))
            yield [Guess({column: "remark"}, words=words)]
        elif meaning:
            yield [Guess({column: meaning.role})]
        elif void := _void_statuses(table, column, taken):
            yield [Guess({column: "remark"}, words=tuple((text, "cancelled") for text in void))]
        elif _says_unplayed(texts):
            yield [Guess({column: "remark"})]  # People write `forfeit` wherever there is room.
        elif not table.is_harmless(column) and table.profile(column).kind is not ColumnKind.RATINGS:
            is_constant = not has_blanks and len(texts) == 1 and len(table.rows) > 1
            yield _guess_remarks(column, texts, only_wins=only_wins, is_constant=is_constant)


def _void_statuses(table: Table, column: int, taken: Roles) -> list[str]:
    """Return a Status column's words such as `declined`. Elsewhere it may be a gambit or a draw that was.

    `Scheduled` counts only if no such game has a winner, as somebody may have forgotten to change it.
    """
    if not vocabulary.is_word_for("labels.status", table.title(column)):
        return []
    results = [at for at, role in taken.items() if role.endswith(("result", "score", "set", "winner"))]
    is_decided = table.grid.parse(table.grid.block(table.rows, results), _is_more_than_nil, bool).any(axis=1)
    statuses = table.cells(column)
    decided = set(statuses.texts[statuses.codes[is_decided]])
    keys = ("words.void_status", "words.open_status")
    return [
        text for text in statuses.texts if vocabulary.is_word_for(keys[0] if text in decided else keys, text)
    ]


def _is_more_than_nil(text: str) -> bool:
    """True unless a result is blank, 0-0, or the `D` that a program makes of that."""
    return bool(text.strip("0.:- ")) and text != "D"


def _may_mark_draws(table: Table, column: int, texts: list[str], *, has_blanks: bool) -> bool:
    """True if a column's heading speaks of draws, or it has none and a letter beside some games."""
    if table.title(column):
        return bool(texts) and vocabulary.has_word("labels.draw", table.title(column))
    return bool(texts) and has_blanks and all(len(text) == 1 and not text.isdigit() for text in texts)


def _says_unplayed(texts: Iterable[str]) -> bool:
    """True if some of a column's texts are such as `cancelled`, and others are not.

    `WO` may be a club, and `Default` a venue, unless all the others have figures.
    """
    written = set(filter(None, texts))
    unplayed = {each for each in written if status_of(each) in (Status.FORFEIT, Status.CANCELLED)}
    others = written - unplayed
    is_among_figures = all(each[0].isdigit() for each in others)

    def is_plain(text: str) -> bool:
        return not text.isalpha() or (len(text) > thresholds.LONGEST_MARK and text.casefold() != "default")

    return len(written) > 1 and (
        any(map(is_plain, unplayed)) or bool(unplayed and others and is_among_figures)
    )


def _mark_in(table: Table, column: int, texts: list[str]) -> Meaning | None:
    """Return what a column marks, if its heading says so and its cells agree."""
    if table.headings[column].meaning is Meaning.RATED:
        return Meaning.RATED
    headed = (each for each in MARKS[:-1] if vocabulary.is_word_for(f"labels.{each}", table.title(column)))
    meaning = next(headed, None)
    if meaning is Meaning.VARIANT:
        are_variants = any(is_standard_chess(text) or status_of(text) is Status.VARIANT for text in texts)
        return meaning if are_variants else None
    return meaning if meaning is Meaning.FORFEIT or table.profile(column).is_yes_or_no else None


def _guess_remarks(column: int, texts: list[str], *, only_wins: bool, is_constant: bool) -> list[Guess]:
    """Return the guess that a column holds remarks, if any speaks of a forfeit, a draw or the like."""
    hints = {text: status for text in texts if not status_of(text) and (status := status_mentioned_in(text))}
    statuses, remarks = set(map(status_of, texts)) - {None}, Guess({column: "remark"})
    draws = [text for text, status in hints.items() if status is Status.DRAW]
    draws += [text for text in texts if is_plainly_level(text) and not status_of(text) and text not in hints]
    if draws and only_wins:
        doubt = remarks.doubted("remark-ignored.unclear", column)
        return [doubt._replace(words=tuple((text, meant) for text in draws)) for meant in (DRAW, "")]
    is_a_setting = is_constant and statuses == {Status.FORFEIT}  # `default` in every row is no forfeit.
    return [remarks if (hints or statuses) and not is_a_setting else Guess({})]
