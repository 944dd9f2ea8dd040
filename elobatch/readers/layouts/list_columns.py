"""Which column of a game list belongs to whom."""

from dataclasses import dataclass

import numpy as np

from elobatch.grid import BLANK
from elobatch.problems import Refusal
from elobatch.readers.reading import Reading
from elobatch.readers.tables import Table
from elobatch.readers.vocabulary import Meaning


@dataclass(frozen=True)
class Seat:
    """One player's columns."""

    name: int
    rating: int | None
    k: int | None
    fide_id: int | None
    id: int | None
    federation: int | None


def find_seats(table: Table, reading: Reading) -> list[Seat]:
    """Two seats, or four whose first two are one side. Raises Refusal for any other number."""
    names = table.columns(Meaning.NAME, Meaning.PAIR)
    if len(names) < 2:
        names = table.columns(Meaning.NAME, Meaning.PAIR, Meaning.TEAM)
    sides = [table.headings[column].number for column in names]
    if all(sides):
        names.sort(key=lambda column: table.headings[column].number)
    colours = {table.headings[column].coloured for column in names}
    if len(names) not in (2, 4) or (len(names) == 4 and len(colours) > 1):
        titles = ", ".join(map(table.title, names))
        raise Refusal("name-columns", table.grid.place(table.heading_row, names[-1]), titles=titles)
    if len(names) == 4 and reading.options.fide:
        raise Refusal("name-columns.doubles", table.grid.place(table.heading_row, names[2]))

    def spread(*meanings: Meaning, shared: bool = False) -> list[int | None]:
        """The columns of the first meaning that has any, one for each seat."""
        for meaning in meanings:
            columns = table.columns(meaning)
            if any(map(table.filled, columns)):
                return _assign(table, names, columns, shared)
        return [None] * len(names)

    ratings = spread(Meaning.FIDE_RATING, Meaning.RATING, Meaning.NATIONAL_RATING)
    national = [column for column in table.columns(Meaning.NATIONAL_RATING) if column in ratings]
    if national and reading.options.fide and not reading.for_club:
        place = table.grid.place(table.heading_row, national[0])
        reading.problems.warning("national-rating", place, value=table.title(national[0]))
    facts = zip(
        names,
        ratings,
        spread(Meaning.K, shared=True),
        spread(Meaning.FIDE_ID),
        spread(Meaning.ID, Meaning.ID_OR_NUMBER),
        spread(Meaning.FEDERATION),
        strict=True,
    )
    return [Seat(*columns) for columns in facts]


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


@dataclass(frozen=True)
class ResultColumns:
    """Where the result stands: in one column, in one for each side, or in one for each set."""

    single: list[int]
    sides: list[int]
    sets: list[int]

    @classmethod
    def of(cls, table: Table) -> "ResultColumns":
        def number(column: int) -> int:
            return table.headings[column].number

        single: list[int] = []
        sides: list[int] = []
        for meaning in (Meaning.RESULT, Meaning.SCORE, Meaning.POINTS):
            columns = [
                each for each in table.columns(meaning) if number(each) or meaning is not Meaning.POINTS
            ]
            unsided = [column for column in columns if not number(column)]
            if len(unsided) == 1 or len(columns) == 1:
                single = unsided or columns
            elif len(columns) == 2:
                sides = sorted(columns, key=number)
            elif columns:
                raise Refusal("result-columns", table.grid.place(table.heading_row, columns[-1]))
            if columns:
                break
        return cls(single, sides, sorted(table.columns(Meaning.SET), key=number))

    @property
    def all(self) -> list[int]:
        return self.single + self.sides + self.sets

    def text(self, texts: list[str]) -> str:
        """The result of a row, as one cell would give it."""
        sets = [texts[column] for column in self.sets if texts[column].strip("-–—")]
        scores = [texts[column] for column in self.sides]
        if sets and all(text.isdigit() for text in sets) and len(sets) % 2 == 0:
            sets = [f"{ours}-{theirs}" for ours, theirs in zip(sets[::2], sets[1::2], strict=True)]
        whole = " : ".join(scores) if any(scores) else "".join(texts[column] for column in self.single)
        # A result beside the sets wins if it has figures: it may mark a walkover, or only name the winner.
        return whole if not sets or any(map(str.isdigit, whole)) or "+" in whole else " ".join(sets)


def warn_of_unused_names(table: Table, seats: list[Seat], reading: Reading) -> None:
    """A column that is not read, and yet holds players: a partner under a merged or unknown heading."""
    codes = table.grid.codes[table.rows[:2000]]
    seated = codes[:, [seat.name for seat in seats]]

    def is_unheaded_text(column: int) -> bool:
        if (
            column >= codes.shape[1]
            or table.title(column)
            or table.headings[column].meaning is not Meaning.UNKNOWN
        ):
            return False
        texts = [table.grid.texts[code] for code in codes[:, column].tolist()]
        return 2 * sum(text[:1].isalpha() and not text.isupper() for text in texts) > len(texts)

    beside = [seat.name + 1 for seat in seats]
    for column in table.columns(Meaning.UNKNOWN):
        others = codes[(codes[:, column] != BLANK) & (codes[:, [column]] != seated).all(axis=1), column]
        players = 2 * np.isin(others, seated).sum() > len(codes)
        if players or (column == beside[0] and all(map(is_unheaded_text, beside))):
            reading.problems.warning("unused-names", table.grid.place(table.heading_row, column))
