"""What a column holds, by its cells alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import combinations
from statistics import median

from elobatch.model.choices import Pool
from elobatch.model.grid import BLANK
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.looks import Look, look_of
from elobatch.read.values.outcomes import is_result_in_words
from elobatch.read.values.times import is_time_of_day
from elobatch.read.vocabulary import NAMES, Meaning

_SAMPLE = 200
_USUAL_K = {10, 15, 16, 20, 24, 25, 30, 32, 40}


class Holds(Enum):
    OTHER = auto()
    NAMES = auto()
    DATES = auto()
    POOLS = auto()
    RESULTS = auto()
    """Of chess, or in words."""
    SCORES = auto()
    POINTS = auto()
    """1, ½ and 0."""
    ROUNDS = auto()
    RATINGS = auto()
    K = auto()
    COUNTER = auto()
    NUMBERS = auto()


Free = dict[Holds, list[int]]
"""Columns, by what they hold."""

_OF_A_LOOK = {
    Look.DATE: Holds.DATES,
    Look.RESULT: Holds.RESULTS,
    Look.SCORE: Holds.SCORES,
    Look.ROUND: Holds.ROUNDS,
}


def sample(table: Table, column: int) -> list[str]:
    """The first filled cells, without those of captions."""
    codes = table.grid.codes
    rows = table.rows[codes[table.rows, column] != BLANK][: 2 * _SAMPLE]
    return [table.grid.text(row, column) for row in rows[(codes[rows] != BLANK).sum(axis=1) > 1][:_SAMPLE]]


def holds(table: Table, column: int) -> Holds:
    texts = sample(table, column)
    kinds = Counter(map(_kind, texts))
    if kinds[Holds.RESULTS] > kinds[Holds.SCORES]:  # the others are forfeits and byes
        kinds[Holds.RESULTS] += kinds.pop(Holds.SCORES, 0) + kinds.pop(Holds.POINTS, 0)
    elif kinds[Holds.SCORES]:
        kinds[Holds.SCORES] += kinds.pop(Holds.RESULTS, 0)
    if kinds[Holds.NUMBERS] and 2 * (kinds[Holds.NUMBERS] + kinds[Holds.POINTS]) > len(texts):
        return _kind_of_numbers(texts)
    # Words are the last resort, so that a bad result does not turn the others into a name.
    ranked = sorted(kinds, key=lambda kind: (-kinds[kind], kind is Holds.NAMES))
    return next((kind for kind in ranked if 2 * kinds[kind] >= len(texts)), Holds.OTHER)


def _kind(text: str) -> Holds:
    look = look_of(text)
    if look in _OF_A_LOOK:
        return _OF_A_LOOK[look]
    if look is Look.POINT:
        return Holds.POINTS
    if any(vocabulary.says(f"words.{pool}", text) for pool in Pool):
        return Holds.POOLS
    if is_result_in_words(text):
        return Holds.RESULTS if len(text) > 1 else Holds.OTHER
    if cells.number(text.removesuffix(".")) is not None or cells.rating(text):
        return Holds.NUMBERS if text != "x" else Holds.OTHER
    is_code = any(vocabulary.says(key, text) for key in ("codes.titles", "words.versus"))
    is_code |= text.isupper() and vocabulary.says("codes.federations", text)
    return Holds.NAMES if any(map(str.isalpha, text)) and not is_code else Holds.OTHER


def _kind_of_numbers(texts: list[str]) -> Holds:
    figures = [figure for text in texts if (figure := cells.rating(text.removesuffix(".")))]
    if not figures:
        return Holds.NUMBERS
    if len(figures) > 1 and figures == [figures[0] + step for step in range(len(figures))]:
        return Holds.COUNTER
    if set(figures) <= _USUAL_K and {20, 40} & set(figures):
        return Holds.K
    # A season's year hardly varies.
    is_a_year = len(figures) > 2 and min(figures) > 2000 and max(figures) - min(figures) < 10
    return (
        Holds.RATINGS if median(figures) >= 500 and max(figures) <= 3500 and not is_a_year else Holds.NUMBERS
    )


def recur(table: Table, first: int, second: int) -> bool:
    """Whether people turn up in both columns, as they do on the two sides of a list."""
    ours, theirs = set(sample(table, first)), set(sample(table, second))
    return len(ours & theirs) > 0.2 * min(len(ours), len(theirs))


def by_holdings(table: Table, columns: Iterable[int]) -> Free:
    found: Free = {each: [] for each in Holds}
    for column in columns:
        found[holds(table, column)].append(column)
    return found


def is_yes_or_no(table: Table, column: int) -> bool:
    return all(cells.yes_or_no(text) is not None for text in sample(table, column))


def holds_times(table: Table, column: int) -> bool:
    return all(is_time_of_day(text) for text in sample(table, column))


def says_who_won(table: Table, column: int) -> bool:
    """W and L, or yes and no under Won."""
    texts = sample(table, column)
    if is_result_in_words(table.title(column)) and not vocabulary.says("words.draw", table.title(column)):
        return is_yes_or_no(table, column)
    return all(map(is_result_in_words, texts)) and any(vocabulary.says("words.loss", text) for text in texts)


def names_the_winner(table: Table, column: int, sides: Sequence[int]) -> bool:
    """Whether its cells name one of their row's `sides`, by player or heading, and not always the same."""
    grid, titles = table.grid, [squash(table.title(side)) for side in sides]
    codes = grid.codes[table.rows[:_SAMPLE]]
    written = {grid.squashed[code] for code in grid.distinct(codes[:, column])}
    if written.isdisjoint([*titles, *(grid.squashed[code] for code in grid.distinct(codes[:, sides]))]):
        return False
    named: Counter[int | None] = Counter()
    for row in table.rows[:_SAMPLE].tolist():
        if (text := squash(grid.text(row, column))) and not vocabulary.says("words.draw", text):
            called = zip(sides, titles, strict=True)
            fitting = (side for side, title in called if text in (title, squash(grid.text(row, side))))
            named[next(fitting, None)] += 1
    return len(named.keys() - {None}) > 1 and 4 * named[None] < named.total()


def has_two_sides(table: Table) -> bool:
    """Whether the same people stand in two columns."""
    names = by_holdings(table, table.columns(Meaning.UNKNOWN, *NAMES)[:20])[Holds.NAMES]
    varied = [each for each in names if len(set(sample(table, each))) > 2 and not table.is_harmless(each)]
    return any(recur(table, *pair) for pair in combinations(varied, 2))
