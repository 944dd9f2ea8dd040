"""Which column of a game list belongs to whom."""

from dataclasses import dataclass
from itertools import chain, groupby

from elobatch.model.problems.findings import Refusal
from elobatch.read import vocabulary
from elobatch.read.columns.kinds import ColumnKind, kind_of_column, names_the_winner
from elobatch.read.context import ReadContext
from elobatch.read.layouts.player_columns import (
    RATING_HEADINGS,
    titles_beside,
    usable_ratings,
    warn_if_national,
)
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import lead_in, sets_in
from elobatch.read.vocabulary import Meaning

Seat = dict[Meaning, int]
"""One player's columns."""


def _name_columns(table: Table, context: ReadContext) -> list[int]:
    names = table.columns(Meaning.NAME, Meaning.PAIR)
    if len(names) < 2:
        names = table.columns(Meaning.NAME, Meaning.PAIR, Meaning.TEAM)
    titles = list(map(table.title, names))
    # `Player 1, Player 2` twice over counts the partners, not the sides.
    partners = len(titles) == 4 and titles[:2] == titles[2:] and titles[0][-1:].isdigit()
    if all(table.headings[column].number for column in names) and not partners:
        names.sort(key=lambda column: table.headings[column].number)
    colours = {table.headings[column].coloured for column in names}
    if len(names) not in (2, 4) or (len(names) == 4 and len(colours) > 1):
        place = table.grid.place(table.heading_row, max(names, default=0))
        raise Refusal("name-columns", place, titles=", ".join(titles))
    parts = [
        each for each in table.columns(Meaning.SURNAME, Meaning.GIVEN_NAME) if not table.headings[each].number
    ]
    if len(parts) > 1:
        raise Refusal("name-columns.split", table.grid.place(table.heading_row, parts[0]))
    if len(names) == 4 and not context.sport.pairs:
        raise Refusal("name-columns.doubles", table.grid.place(table.heading_row, names[2]))
    return names


def find_seats(table: Table, context: ReadContext) -> list[Seat]:
    """Two seats, or four whose first two are one side. Raises Refusal for any other number."""
    names = _name_columns(table, context)

    def spread(*meanings: Meaning, shared: bool = False) -> list[int | None]:
        """The columns of the first meaning that has any, one for each seat."""
        for meaning in meanings:
            columns = table.columns(meaning)
            if any(map(table.filled, columns)):
                return _assign(table, names, columns, shared)
        return [None] * len(names)

    usable = usable_ratings(RATING_HEADINGS, context)
    ratings = spread(*usable)
    given = list(filter(table.filled, table.columns(*usable)))
    # An unknown column of ratings gets a warning of its own.
    if (
        None in ratings
        and given
        and all(
            kind_of_column(table, each) is not ColumnKind.RATINGS for each in table.columns(Meaning.UNKNOWN)
        )
    ):
        place = table.grid.place(table.heading_row, given[0])
        context.findings.warning("rating-columns.sides", place, value=table.title(names[ratings.index(None)]))
    if used := [column for column in ratings if column is not None]:
        warn_if_national(table, min(used), context)
    facts = {
        Meaning.NAME: [*names],
        Meaning.GIVEN_NAME: spread(Meaning.GIVEN_NAME),
        Meaning.RATING: ratings,
        Meaning.K: spread(Meaning.K, shared=True),
        Meaning.FIDE_ID: spread(Meaning.FIDE_ID),
        Meaning.ID: spread(Meaning.ID, Meaning.ID_OR_NUMBER),
        Meaning.FEDERATION: spread(Meaning.FEDERATION),
        Meaning.TITLE: spread(Meaning.TITLE)
        if table.columns(Meaning.TITLE)
        else [titles_beside(table, name) for name in names],
        Meaning.TEAM: spread(Meaning.TEAM) if _has_players_teams(table, names) else [None] * len(names),
    }
    return [
        {meaning: column for meaning, column in zip(facts, columns, strict=True) if column is not None}
        for columns in zip(*facts.values(), strict=True)
    ]


def _has_players_teams(table: Table, names: list[int]) -> bool:
    """Beside White and Black, a home team may be either's."""
    teams = [table.headings[column] for column in table.columns(Meaning.TEAM) if column not in names]
    return bool(teams) and all(
        not each.number or each.side is table.headings[names[0]].side for each in teams
    )


def _assign(table: Table, names: list[int], columns: list[int], shared: bool) -> list[int | None]:
    numbered = [column for column in columns if table.headings[column].number]
    if not numbered:
        if len(columns) == len(names):
            return [columns[sorted(names).index(name)] for name in names]
        return [columns[0] if shared else None] * len(names)
    numbered.sort(key=lambda column: table.headings[column].number)
    if len(numbered) == len(names):
        return [*numbered]
    of_side = {table.headings[column].number: column for column in reversed(numbered)}
    return [of_side.get(2 * seat // len(names) + 1) for seat in range(len(names))]


def date_column(table: Table) -> int | None:
    """Beside `Date`, a `Day` may be the day of the week."""

    def dated(column: int) -> bool:
        return any(dates.readings(table.grid.text(row, column)) for row in table.rows[:50])

    return max(table.columns(Meaning.DATE), key=dated, default=None)


@dataclass(frozen=True)
class ResultColumns:
    """Where the result stands: in one column, in one for each side or set, or as the winner's name."""

    single: list[int]
    sides: list[int]
    sets: list[list[int]]
    """Each set's column, or its two."""
    winner: int | None
    tie_break: list[int]
    yes_or_no: bool
    """The single column is headed Won."""

    @classmethod
    def of(cls, table: Table, names: list[int]) -> "ResultColumns":
        def number(column: int) -> int:
            return table.headings[column].number

        columns: list[int] = []
        for meaning in (Meaning.RESULT, Meaning.SCORE, Meaning.POINTS):
            columns = columns or [
                each for each in table.columns(meaning) if number(each) or meaning is not Meaning.POINTS
            ]
        winner = table.column(Meaning.WINNER)
        if winner is None and len(columns) == 1 and names_the_winner(table, columns[0], names):
            winner = columns.pop()
        unsided = [column for column in columns if not number(column)]
        if len(unsided) == 1:
            columns = _under_one_heading(table, unsided[0], bare=("1", "0"))
        if len(columns) > 2:
            raise Refusal("result-columns", table.grid.place(table.heading_row, columns[-1]))
        # Scores that name no side stand in the order of the names.
        columns.sort(key=lambda column: (number(column), column if names[0] < names[-1] else -column))
        single, sides = (columns, []) if len(columns) < 2 else ([], columns)
        sets = [
            list(grouped) for _, grouped in groupby(sorted(table.columns(Meaning.SET), key=number), number)
        ]
        sets = [each if len(each) > 1 else _under_one_heading(table, each[0], bare=()) for each in sets]
        tie_break = table.columns(Meaning.TIE_BREAK)[-2:]
        if len(tie_break) == 1:
            tie_break = _under_one_heading(table, tie_break[0], bare=())
        yes_or_no = any(vocabulary.is_word_for("words.win", table.title(column)) for column in single)
        return cls(single, sides, sets, winner, tie_break, yes_or_no)

    @property
    def figures(self) -> list[int]:
        return [*self.single, *self.sides, *chain(*self.sets), *self.tie_break]

    @property
    def all(self) -> list[int]:
        return self.figures if self.winner is None else [*self.figures, self.winner]

    def text(self, texts: list[str]) -> str:
        """The result of a row, as one cell would give it."""
        sets = ["-".join(texts[column] for column in each) for each in self.sets]
        sets = [text for text in sets if text.strip("-–—")]
        scores = [texts[column] for column in self.sides]
        whole = " : ".join(scores) if any(scores) else "".join(texts[column] for column in self.single)
        if self.yes_or_no and whole and (won := cells.yes_or_no(whole)) is not None:
            return str(int(won))
        # A result beside the sets wins if it has figures: it may mark a walkover, or only name the winner.
        text = whole if not sets or any(map(str.isdigit, whole)) or "+" in whole else " ".join(sets)
        # A tie-break decides a match whose sets are level. Any other belongs to one of the sets.
        tie_break = "-".join(texts[column] for column in self.tie_break).strip("-–—")
        is_level = bool(tie_break) and len(sets_in(text)) > 1 and not lead_in(sets_in(text))
        return f"{text} {tie_break}" if is_level else text

    def roles(self) -> dict[int, str]:
        roles = dict.fromkeys(self.single, "result") | dict.fromkeys(chain(*self.sets, self.tie_break), "set")
        roles |= dict(zip(self.sides, ("white-score", "black-score"), strict=False))
        return roles if self.winner is None else roles | {self.winner: "winner"}


def _under_one_heading(table: Table, column: int, *, bare: tuple[str, ...]) -> list[int]:
    """The column; or each side's, where a merged heading spans `3 | - | 1` or `3 | 1`.

    `bare` are the numbers that need no second, being a result already.
    """

    def marks(column: int) -> set[str]:
        return {cells.plain(text) for text in table.cells(column).texts if text}

    for first in (column, column - 1):
        span = range(first, first + 3)
        unheaded = all(each == column or table.is_unheaded(each) for each in span)
        if unheaded and marks(first + 1) in ({"-"}, {":"}) and marks(first) and marks(first + 2):
            return [first, first + 2]
    if table.is_unheaded(column + 1):
        ours, theirs = marks(column), marks(column + 1)
        if theirs and ours.difference(bare) and all(map(str.isdigit, ours | theirs)):
            return [column, column + 1]
    return [column]
