"""What a column holds, by its cells alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import combinations
from statistics import median

from elobatch.model.choices import Pool
from elobatch.model.inputs.grid import BLANK
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import is_result_in_words
from elobatch.read.values.times import is_time_of_day
from elobatch.read.vocabulary import NAMES, Meaning

_SAMPLED_CELLS = 200
_USUAL_K = {10, 15, 16, 20, 24, 25, 30, 32, 40}


class ColumnKind(Enum):
    """What a column holds, judged by its cells and not by its heading."""

    OTHER = auto()
    NAMES = auto()
    DATES = auto()
    POOLS = auto()
    RESULTS = auto()
    """Chess results, or results in words."""
    SCORES = auto()
    POINTS = auto()
    """1, ½ and 0."""
    ROUNDS = auto()
    RATINGS = auto()
    K = auto()
    COUNTER = auto()
    NUMBERS = auto()


ColumnsByKind = dict[ColumnKind, list[int]]
"""Columns, by what they hold."""

_COLUMN_KIND_OF_CELLS = {
    CellKind.DATE: ColumnKind.DATES,
    CellKind.RESULT: ColumnKind.RESULTS,
    CellKind.SCORE: ColumnKind.SCORES,
    CellKind.ROUND: ColumnKind.ROUNDS,
}


def sample(table: Table, column: int) -> list[str]:
    """Return the texts of a column's first filled cells, skipping caption rows, which have only one cell."""
    codes = table.grid.codes
    rows = table.rows[codes[table.rows, column] != BLANK][: 2 * _SAMPLED_CELLS]
    return [
        table.grid.text(row, column) for row in rows[(codes[rows] != BLANK).sum(axis=1) > 1][:_SAMPLED_CELLS]
    ]


def kind_of_column(table: Table, column: int) -> ColumnKind:
    """Return what at least half of a sample of the column's cells hold, or OTHER."""
    texts = sample(table, column)
    kinds = Counter(map(_column_kind_of_text, texts))
    if kinds[ColumnKind.RESULTS] > kinds[ColumnKind.SCORES]:  # The others are forfeits and byes.
        kinds[ColumnKind.RESULTS] += kinds.pop(ColumnKind.SCORES, 0) + kinds.pop(ColumnKind.POINTS, 0)
    elif kinds[ColumnKind.SCORES]:
        kinds[ColumnKind.SCORES] += kinds.pop(ColumnKind.RESULTS, 0)
    if kinds[ColumnKind.NUMBERS] and 2 * (kinds[ColumnKind.NUMBERS] + kinds[ColumnKind.POINTS]) > len(texts):
        return _kind_of_numbers(texts)
    # Words are the last resort, so that a bad result does not turn the others into a name.
    ranked = sorted(kinds, key=lambda kind: (-kinds[kind], kind is ColumnKind.NAMES))
    return next((kind for kind in ranked if 2 * kinds[kind] >= len(texts)), ColumnKind.OTHER)


def _column_kind_of_text(text: str) -> ColumnKind:
    """Return the kind of column that one cell's text points to."""
    cell_kind = kind_of_cell(text)
    if cell_kind in _COLUMN_KIND_OF_CELLS:
        return _COLUMN_KIND_OF_CELLS[cell_kind]
    if cell_kind is CellKind.POINT:
        return ColumnKind.POINTS
    if any(vocabulary.is_word_for(f"words.{pool}", text) for pool in Pool):
        return ColumnKind.POOLS
    if is_result_in_words(text):
        return ColumnKind.RESULTS if len(text) > 1 else ColumnKind.OTHER
    if cells.number(text.removesuffix(".")) is not None or cells.rating(text):
        return ColumnKind.NUMBERS if text != "x" else ColumnKind.OTHER
    is_code = any(vocabulary.is_word_for(key, text) for key in ("codes.titles", "words.versus"))
    is_code |= text.isupper() and vocabulary.is_word_for("codes.federations", text)
    return ColumnKind.NAMES if any(map(str.isalpha, text)) and not is_code else ColumnKind.OTHER


def _kind_of_numbers(texts: list[str]) -> ColumnKind:
    """Return whether a column of numbers is a row counter, K-factors, ratings or just numbers."""
    figures = [figure for text in texts if (figure := cells.rating(text.removesuffix(".")))]
    if not figures:
        return ColumnKind.NUMBERS
    if len(figures) > 1 and figures == [figures[0] + step for step in range(len(figures))]:
        return ColumnKind.COUNTER
    if set(figures) <= _USUAL_K and {20, 40} & set(figures):
        return ColumnKind.K
    # A season's year hardly varies.
    is_a_year = len(figures) > 2 and min(figures) > 2000 and max(figures) - min(figures) < 10
    return (
        ColumnKind.RATINGS
        if median(figures) >= 500 and max(figures) <= 3500 and not is_a_year
        else ColumnKind.NUMBERS
    )


def columns_share_players(table: Table, first: int, second: int) -> bool:
    """True if over a fifth of one column's names recur in the other, as on the two sides of a game list."""
    ours, theirs = set(sample(table, first)), set(sample(table, second))
    return len(ours & theirs) > 0.2 * min(len(ours), len(theirs))


def columns_by_kind(table: Table, columns: Iterable[int]) -> ColumnsByKind:
    """Group the columns by the kind of cells that they hold. Every kind has a list, perhaps empty."""
    by_kind: ColumnsByKind = {each: [] for each in ColumnKind}
    for column in columns:
        by_kind[kind_of_column(table, column)].append(column)
    return by_kind


def is_yes_or_no(table: Table, column: int) -> bool:
    return all(cells.yes_or_no(text) is not None for text in sample(table, column))


def holds_times(table: Table, column: int) -> bool:
    return all(is_time_of_day(text) for text in sample(table, column))


def says_who_won(table: Table, column: int) -> bool:
    """True if the column holds results in words, such as W and L, or yes and no under a heading like Won."""
    texts = sample(table, column)
    if is_result_in_words(table.title(column)) and not vocabulary.is_word_for(
        "words.draw", table.title(column)
    ):
        return is_yes_or_no(table, column)
    return all(map(is_result_in_words, texts)) and any(
        vocabulary.is_word_for("words.loss", text) for text in texts
    )


def names_the_winner(table: Table, column: int, sides: Sequence[int]) -> bool:
    """True if the cells name one of their row's `sides`, by player or heading, and not always the same."""
    grid, titles = table.grid, [squash(table.title(side)) for side in sides]
    codes = grid.codes[table.rows[:_SAMPLED_CELLS]]
    written = {grid.squashed[code] for code in grid.distinct(codes[:, column])}
    if written.isdisjoint([*titles, *(grid.squashed[code] for code in grid.distinct(codes[:, sides]))]):
        return False
    named: Counter[int | None] = Counter()
    for row in table.rows[:_SAMPLED_CELLS].tolist():
        if (text := squash(grid.text(row, column))) and not vocabulary.is_word_for("words.draw", text):
            called = zip(sides, titles, strict=True)
            fitting = (side for side, title in called if text in (title, squash(grid.text(row, side))))
            named[next(fitting, None)] += 1
    return len(named.keys() - {None}) > 1 and 4 * named[None] < named.total()


def has_two_sides(table: Table) -> bool:
    """True if the same people appear in two columns of names, as in a game list."""
    names = columns_by_kind(table, table.columns(Meaning.UNKNOWN, *NAMES)[:20])[ColumnKind.NAMES]
    varied = [each for each in names if len(set(sample(table, each))) > 2 and not table.is_harmless(each)]
    return any(columns_share_players(table, *pair) for pair in combinations(varied, 2))
