"""The ways in which a game list's headings give its result."""

import re
from itertools import chain, count, groupby, islice, takewhile
from statistics import median

from elobatch.read import vocabulary
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import RESULT_MEANINGS, Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, sets_in
from elobatch.read.vocabulary import Meaning, SideLabel


def headed_results(sides: Sides) -> list[Roles]:
    """Return each way in which the user or the headings give the result, the plainest first."""
    table = sides.table
    named = table.columns(Meaning.WINNER)[:1]
    winner = {column: "loser" if table.headings[column].number == 2 else "winner" for column in named}
    tie_break = _spanned(sides, table.columns(Meaning.TIE_BREAK)[-2:], Meaning.TIE_BREAK)
    if said := list(filter(table.is_said, table.columns(*RESULT_MEANINGS))):
        return [winner | tie_break | {at: _role(sides, at, table.headings[at].meaning) for at in said}]
    shared = winner | (tie_break if table.columns(Meaning.SET, Meaning.RESULT, Meaning.SCORE) else {})
    sets = sorted((table.headings[column].number, column) for column in table.columns(Meaning.SET))
    for _, of_a_set in groupby(sets, lambda each: each[0]):
        shared |= _spanned(sides, [column for _, column in of_a_set], Meaning.SET)
    points = [column for column in table.columns(Meaning.POINTS) if table.headings[column].number]
    if any(re.match("-[0-9]", text) for column in points for text in table.profile(column).distinct):
        points = []  # They are the changes of rating.
    groups = table.columns(Meaning.RESULT), table.columns(Meaning.SCORE), points
    has_winner = "winner" in winner.values()
    ways = [shared | way for each in groups for way in _ways_to_read(sides, each, has_winner=has_winner)]
    return ways or ([shared] if shared else [])


def _ways_to_read(sides: Sides, columns: list[int], *, has_winner: bool) -> list[Roles]:
    """Return the ways to read some columns that are all headed Result, or all Score, or all Points."""
    table = sides.table
    if has_winner:  # Words such as `mate` and `resigned` then only tell how it ended.
        columns = [column for column in columns if table.profile(column).kind is not ColumnKind.NAMES]
    unsided = [column for column in columns if not table.headings[column].number]
    if len(unsided) == 1 and not has_winner and table.names_the_winner(unsided[0], sides.names):
        return [{unsided[0]: "winner"}]
    if len(unsided) == 1 and (sets := _sets_under_one_heading(table, unsided[0]))[1:]:
        return [dict.fromkeys(sets, "set")]
    are_alike = len({table.profile(column).kind is ColumnKind.RESULTS for column in columns}) == 1
    if len(unsided) == 1 or (
        len(unsided) == len(columns) == 2 and are_alike and _are_figures(table, columns)
    ):
        return [_spanned(sides, unsided, Meaning.SCORE)]
    figures = [column for column in unsided if _are_figures(table, [column])]
    if len(figures) == 2 < len(unsided):  # Each side's own score stands beside the whole one.
        wholes = [{column: "result"} for column in unsided if column not in figures]
        return [*wholes, _spanned(sides, figures, Meaning.SCORE)]
    if unsided or not _are_figures(table, columns):  # Any one may be the result, or each a game.
        whole = unsided or columns
        return [*({column: "result"} for column in whole), dict.fromkeys(whole, "result")]
    roles = {column: _role(sides, column, Meaning.SCORE) for column in columns[:2]}
    if (
        len(columns) == 1
        and sides.label is SideLabel.OPPONENT
        and (other := _counterpart(table, columns[0])) is not None
    ):
        roles[other] = sides.role(table.headings[columns[0]].number == 1, Meaning.SCORE)
    return [roles] if roles else []


def _sets_under_one_heading(table: Table, column: int) -> list[int]:
    """Return a column that is headed Sets, with the unheaded ones after it, as far as they hold scores."""
    if not vocabulary.is_word_for("words.sets", table.title(column)):
        return []
    spanned = [column, *takewhile(table.is_unheaded, count(column + 1))]
    columns = list(takewhile(lambda at: table.profile(at).kind is ColumnKind.SCORES, spanned))
    # The sets won and the points scored go to other heights than two sets do.
    heights = [
        median(max(chain([0], *sets_in(text))) for text in table.profile(at).texts) for at in columns[:2]
    ]
    return columns if heights and max(heights) - min(heights) < min(heights) / 2 else []


def _counterpart(table: Table, column: int) -> int | None:
    """Return the column that is headed as the other side's score, as `Goals us` is beside the opponent's."""
    other_side = "words.theirs" if table.headings[column].number == 1 else "words.ours"
    score = vocabulary.known("labels.score").intersection(vocabulary.words_in(table.title(column)))
    alike = (at for at in free_columns(table) if score.intersection(vocabulary.words_in(table.title(at))))
    theirs = [at for at in alike if vocabulary.has_word(other_side, table.title(at))]
    return theirs[0] if len(theirs) == 1 and table.profile(theirs[0]).kind in FIGURES else None


def _role(sides: Sides, column: int, meaning: Meaning) -> str:
    """Return the role of a column that has this meaning, for the side that its heading names, if any."""
    number = sides.table.headings[column].number
    return sides.role(min(number, 2) - 1, meaning) if number else meaning.role


def _are_figures(table: Table, columns: list[int]) -> bool:
    """True unless a column holds whole results, such as `1-0`. Then it is not one side's score."""
    texts = (text for column in columns for text in table.profile(column).distinct if "/" not in text)
    return not any(sets_in(text) or is_chess_result(text) for text in texts)


def _spanned(sides: Sides, columns: list[int], meaning: Meaning) -> Roles:
    """Return the roles of a score's columns: one for both sides, or one for each."""
    spanned = _under_one_heading(sides.table, columns[0], meaning) if len(columns) == 1 else columns[:2]
    if len(spanned) < 2:
        return dict.fromkeys(spanned, "result" if meaning is Meaning.SCORE else meaning.role)
    # Scores that name no side stand in the order of the names.
    in_order = spanned if sides.names == sorted(sides.names) else spanned[::-1]
    roles = {column: sides.role(side, meaning) for side, column in enumerate(in_order)}
    return {columns[0]: "ignore"} | roles


def _under_one_heading(table: Table, column: int, meaning: Meaning) -> list[int]:
    """Return the two columns of figures if a heading spans `3 | - | 1` or `3 | 1`, or else just its own."""

    def marks(column: int) -> set[str]:
        return {cells.plain(text) for text in table.profile(column).distinct}

    # A printed form is made of narrow columns, most of which are merged away.
    following = list(islice(filter(marks, takewhile(table.is_unheaded, count(column + 1))), 2))
    before = [column - 1] * table.is_unheaded(column - 1)
    for three in ([column, *following], [*before, column, *following[:1]]):
        if len(three) == 3 and marks(three[1]) in ({"-"}, {":"}, {"x"}) and all(map(marks, three)):
            return three[::2]
    if not table.is_unheaded(column + 1) or not marks(column + 1):
        return [column]
    ours, theirs = marks(column), marks(column + 1)
    is_whole = ours <= ({"1", "0"} if meaning is Meaning.SCORE else set())  # A bare 1 needs no second number.
    return [column, column + 1] if not is_whole and all(map(str.isdigit, ours | theirs)) else [column]
