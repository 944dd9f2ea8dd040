"""The columns of a game list, grouped by their roles: each player's, and those of the result."""

import re
from dataclasses import dataclass, replace
from itertools import chain

from elobatch.model.inputs.recipe import GridCells
from elobatch.model.problems.findings import Refusal
from elobatch.read import vocabulary
from elobatch.read.builders.player_columns import RATING_HEADINGS, usable_ratings, warn_if_national
from elobatch.read.context import ReadContext
from elobatch.read.recipes.roles import SIDE_FACTS
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import lead_in, sets_in
from elobatch.read.values.sums import games_of_sum, games_of_tally
from elobatch.read.vocabulary import Meaning

Seat = dict[Meaning, int]
"""One player's columns."""


def _by_side(table: Table, meaning: Meaning) -> list[list[int]]:
    """Return the columns of a meaning that are of no side, of the first side and of the second."""
    columns = table.columns(meaning)
    return [[column for column in columns if table.headings[column].number == side] for side in range(3)]


def seats_of(table: Table, context: ReadContext) -> list[Seat]:
    """Return two seats, or four whose first two are one side. Raise Refusal for any other number."""
    _, first, second = _by_side(table, Meaning.NAME)
    names = first + second
    if len(first) != len(second) or len(first) not in (1, 2):
        place = table.grid.place(table.top, max(names, default=0))
        raise Refusal("name-columns", place, titles=table.describe(*names))
    if len(names) == 4 and not context.sport.pairs:
        raise Refusal("name-columns.doubles", table.grid.place(table.top, names[2]))
    seats: list[Seat] = [{} for _ in names]
    # The best kind of rating comes last, and so wins.
    filled = {table.headings[at].meaning for at in table.columns(*RATING_HEADINGS) if table.filled(at)}
    ratings = [each for each in usable_ratings(RATING_HEADINGS, context)[::-1] if each in filled]
    for meaning in (Meaning.NAME, *(each for each in SIDE_FACTS if each not in RATING_HEADINGS), *ratings):
        neither, *sides = _by_side(table, meaning)
        for at, seat in enumerate(seats):
            side, partner = divmod(at, len(first))
            # Partners share a column if their side has only one, and everybody may share one K.
            if columns := sides[side] or (neither if meaning is Meaning.K else []):
                seat[Meaning.RATING if meaning in ratings else meaning] = columns[: partner + 1][-1]
    read = {seat.get(Meaning.RATING) for seat in seats}
    for column in [at for at in table.columns(Meaning.NATIONAL_RATING) if at in read][:1]:
        warn_if_national(table, column, context)
    return seats


@dataclass(frozen=True)
class ResultColumns:
    """Where one game's result stands: in one column, in one for each side or set, or as the winner's name."""

    single: list[int]
    sides: list[int]
    sets: list[list[int]]
    """Each set's column, or its two."""
    winner: int | None
    tie_break: list[int]
    yes_or_no: bool
    """The single column is headed Won."""
    of_sum: int | None = None
    """Which of two games it is, if the columns have their sum."""
    are_times: bool = False
    """Whether a spreadsheet has made times of the scores."""
    of_tally: int | None = None
    """Which game it is, if the `sides` count each one's wins."""
    draws: int | None = None
    """The column that then counts the draws."""

    @classmethod
    def of(cls, table: Table) -> list["ResultColumns"]:
        """Return the columns of each game in a row. Several `result` columns are several games."""
        results, scores = _by_side(table, Meaning.RESULT), _by_side(table, Meaning.SCORE)
        sets, tie_break = _by_side(table, Meaning.SET), _by_side(table, Meaning.TIE_BREAK)
        whole = [*results[0], *scores[0], *table.columns(Meaning.RESULT_FOR_WHITE)]
        sided = [*(scores[1] or results[1])[:1], *(scores[2] or results[2])[:1]]
        single, sides = (whole[:1] or sided, []) if len(sided) < 2 else ([], sided)
        paired = list(map(list, zip(sets[1], sets[2], strict=False)))
        each_set = sorted(paired + [[at] for at in chain(*sets) if at not in chain(*paired)])
        yes_or_no = any(vocabulary.has_word("words.win", table.title(column)) for column in single)
        first = cls(single, sides, each_set, table.column(Meaning.WINNER), list(chain(*tie_break)), yes_or_no)
        first = replace(first, are_times=table.recipe.cells is GridCells.TIMES)
        if table.recipe.cells is GridCells.SUMS and first.figures:
            return [replace(first, of_sum=game) for game in range(2)]
        if table.recipe.cells is GridCells.WINS and sides:
            first = replace(first, draws=table.column(Meaning.DRAW))
            most = max((len(first._tally(table.grid.row(row))) for row in table.rows), default=0)
            return [replace(first, of_tally=game) for game in range(max(most, 1))]
        return [
            first,
            *(cls([column], [], [], None, [], False, are_times=first.are_times) for column in results[0][1:]),
        ]

    @property
    def figures(self) -> list[int]:
        return [
            *self.single,
            *self.sides,
            *chain(*self.sets),
            *self.tie_break,
            *([] if self.draws is None else [self.draws]),
        ]

    @property
    def all(self) -> list[int]:
        return self.figures if self.winner is None else [*self.figures, self.winner]

    def text(self, texts: list[str]) -> str:
        """Return the game's result in a row of texts, as one cell would give it."""
        if self.of_tally is not None:
            return "".join(self._tally(texts)[self.of_tally :][:1])
        written = self._written(list(map(dates.score_behind_excel_time, texts)) if self.are_times else texts)
        return written if self.of_sum is None else games_of_sum(written)[self.of_sum]

    def _tally(self, texts: list[str]) -> list[str]:
        won, lost = (texts[column] for column in self.sides)
        return games_of_tally(won, lost, "" if self.draws is None else texts[self.draws])

    def _written(self, texts: list[str]) -> str:
        sets = ["-".join(texts[column] for column in each) for each in self.sets]
        sets = [text for text in sets if text.strip("-–—") and (text != "0-0" or len(self.sets) == 1)]
        scores = [texts[column] for column in self.sides]
        whole = " : ".join(scores) if any(scores) else "".join(texts[column] for column in self.single)
        if in_words := _result_of_words(*scores) if scores else None:
            return in_words
        if self.yes_or_no and whole and (won := cells.yes_or_no(whole)) is not None:
            return str(int(won))
        # A result beside the sets wins if it has figures: it may mark a walkover, or only name the winner.
        text = whole if not sets or any(map(str.isdigit, whole)) or "+" in whole else " ".join(sets)
        # A tie-break decides a match that is level. Any other belongs to one of the sets.
        tie_break = "-".join(texts[column] for column in self.tie_break).strip("-–—")
        is_level = bool(tie_break) and bool(sets_in(text)) and not lead_in(sets_in(text))
        return f"{text} {tie_break}" if is_level else text


def _result_of_words(first: str, second: str) -> str | None:
    """Return the result that each side's word or tick gives, as `win` beside `resigned` does, or None."""
    ticks = [cells.yes_or_no(each) for each in (first, second)]
    has_marks = (first + second).strip("-") and not any(map(str.isdigit, first + second))
    if has_marks and None not in ticks and not all(ticks):
        return f"{ticks[0]:d}-{ticks[1]:d}" if any(ticks) else "*"
    if not all(re.match(r"[0-9]*[^\W\d½]{3}|[^\W\d½]", each) for each in (first, second)):  # As in `50move`.
        return None
    if all(vocabulary.is_word_for(("words.missing", "words.postponed"), each) for each in (first, second)):
        return "*"
    wins = [vocabulary.is_word_for("words.win", each) for each in (first, second)]
    draws = [vocabulary.is_word_for("words.draw", each) for each in (first, second)]
    if sum(wins) == 1 and any(vocabulary.is_word_for("words.forfeit", each) for each in (first, second)):
        return "+:-" if wins[0] else "-:+"
    if all(draws):
        return "1/2-1/2"
    return f"{wins[0]:d}-{wins[1]:d}" if wins[0] != wins[1] and not any(draws) else None
