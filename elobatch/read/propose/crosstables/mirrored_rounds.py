"""Finding a crosstable's rounds in any notation: they are the columns in which players name each other."""

import re
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array
from elobatch.read import thresholds
from elobatch.read.builders.swiss import joined_texts
from elobatch.read.propose.headings import free_columns
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning

_NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.,])[0-9]+(?![0-9]|[.,][0-9])")
_MAY_HEAD_A_ROUND = (Meaning.ROUND, Meaning.NAME, Meaning.RESULT, Meaning.COLOUR, Meaning.SCORE)


class Round(NamedTuple):
    """One round's columns, and each player's opponent and word: the cell with `#` for that opponent."""

    columns: list[int]
    opponents: Array
    """Each one's position among the players, or -1."""
    words: list[str]
    numbered_in: int | None
    """The column of the numbers by which opponents go, if any has them."""


class _Naming(NamedTuple):
    """A way in which a cell may name an opponent: by the first or the last match of a pattern."""

    positions: dict[str, int]
    pattern: re.Pattern[str]
    is_last: bool = False
    column: int | None = None

    def found_in(self, text: str) -> str:
        return str((self.pattern.findall(text) or [""])[-1 if self.is_last else 0])

    def position_in(self, text: str) -> int:
        return self.positions.get(self.found_in(text).lstrip("0"), -1)


def word_for(text: str, opponent: str, *, is_last: bool = False) -> str:
    """Return a round's cell with `#` in place of the opponent."""
    before, _, after = text.rpartition(opponent) if is_last else text.partition(opponent)
    return f"{before}#{after}"


def find_mirrored_rounds(table: Table, rows: Array, named: int) -> list[Round]:
    """Return the rounds of the players in these rows, under the naming that pairs the most of them."""
    free = free_columns(table, *_MAY_HEAD_A_ROUND)
    columns = sorted({*free, *table.columns(Meaning.ROUND, Meaning.ROUND_PART)} - {named})
    found = (_rounds_under(naming, table, rows, columns) for naming in _namings(table, rows, named))
    return max(found, key=lambda rounds: sum(int((each.opponents >= 0).sum()) for each in rounds))


def _namings(table: Table, rows: Array, named: int) -> list[_Naming]:
    """Return the ways to name an opponent: by row, by a column of numbers, or by name."""
    numberings: dict[int | None, dict[str, int]] = {None: {str(at + 1): at for at in range(len(rows))}}
    for column in (*table.columns(Meaning.NUMBER, Meaning.RANK), *range(named)):
        written = table.cells(column, rows).parse(cells.whole_number)
        numbers = {str(number): at for at, number in enumerate(written)}
        if len(numbers) == len(rows) and numbers not in numberings.values():
            numberings[column] = numbers
    names = {text: at for at, text in enumerate(table.cells(named, rows).parse(str))}
    any_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    by_number = [
        _Naming(each, _NUMBER, last, at) for at, each in numberings.items() for last in (False, True)
    ]
    return [*by_number, _Naming(names, any_name)]


def _rounds_under(naming: _Naming, table: Table, rows: Array, columns: list[int]) -> list[Round]:
    """Return those of `columns` that mirror, each with any neighbours that go with it."""
    met: dict[int, Array] = {}
    own = np.arange(len(rows))
    for column in columns:
        named = table.cells(column, rows).parse(naming.position_in, int)
        mirrored = (named >= 0) & (named[named] == own) & (named != own)
        # One cell may be a bye that scores 1.
        if mirrored.sum() >= max(2, thresholds.NEARLY_ALL * ((named >= 0).sum() - 1)):
            met[column] = np.where(mirrored, named, -1)
    rounds, free = [], set(columns) - set(met)
    for column, opponents in met.items():
        parts = [column]
        for step in (1, -1):
            at = column + step
            while at in free and _goes_with(table, rows, at, opponents):
                parts.append(at)
                free.remove(at)
                at += step
        # A cell of another form is a bye, though it may have a figure: `1k` among `1 (15s)`.
        words, forms = [], set(map(_form, table.cells(column, rows[opponents >= 0]).texts))
        for row, opponent in zip(rows.tolist(), opponents.tolist(), strict=True):
            texts = {at: table.grid.text(row, at) for at in sorted(parts)}
            if opponent >= 0:
                rival = naming.found_in(texts[column])
                texts[column] = word_for(texts[column], rival, is_last=naming.is_last)
            elif naming.position_in(texts[column]) >= 0 and _form(texts[column]) in forms:
                texts[column] = "#?"  # The builder reports a cell that is not mirrored.
            words.append(" ".join(filter(None, texts.values())))
        rounds.append(Round(sorted(parts), opponents, words, naming.column))
    return rounds


def _form(text: str) -> str:
    """Return a cell with `#` for each score or number, and `a` for each word."""
    return re.sub(r"[^\W\d½]+", "a", re.sub(r"[0-9½]+(?:[.,]5)?", "#", text))


def _goes_with(table: Table, rows: Array, column: int, opponents: Array) -> bool:
    """True if each player's cell in a column tells what the opponent's is, as a result or a colour does."""
    texts = joined_texts(table, rows, [column])
    pairs = {(texts[one], texts[other]) for one, other in enumerate(opponents.tolist()) if other >= 0}
    opposite = dict(pairs)
    are_short = all(len(each) <= thresholds.LONGEST_MARK for each in opposite)
    are_marks = are_short and all((cells.number(each) or 0) <= thresholds.FEW for each in opposite)
    return any(opposite) and are_marks and len(opposite) == len(pairs) <= thresholds.MOST_MARKS
