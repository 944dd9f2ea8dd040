"""A Swiss crosstable: a row per player and a column per round."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from elobatch.model.columns import Array
from elobatch.model.tournament import Colour, Results
from elobatch.read import dates
from elobatch.read.details import Details
from elobatch.read.layouts.crosstable import FOOTBALL_POINTS, Crosstable
from elobatch.read.layouts.mirror import Claim
from elobatch.read.notations import Notation, choose_notation, colour_key
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Meaning

Rounds = dict[int, list[int]]
"""Each round's columns: one, or three in Swiss-Manager's export."""


def find_rounds(table: Table) -> Rounds:
    """The columns headed as rounds, and any other whose cells are plainly a round."""
    found: list[tuple[int, list[int]]] = []
    taken: set[int] = set()
    for column, heading in enumerate(table.headings):
        if column in taken or heading.meaning not in (Meaning.ROUND, Meaning.UNKNOWN):
            continue
        columns = [column, column + 1, column + 2] if _is_split(table, column) else [column]
        if heading.number or _looks_like_a_round(table, columns):
            found.append((heading.number, columns))
            taken.update(columns)
    numbers = [number for number, _ in found]
    if 0 in numbers or len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(found) + 1))
    return dict(zip(numbers, (columns for _, columns in found), strict=True))


def find_notation(table: Table, rounds: Rounds) -> Notation | None:
    return choose_notation(
        Counter(text for columns in rounds.values() for text in _texts(table, table.rows, columns))
    )


def read_swiss(
    table: Table,
    rounds: Rounds,
    notation: Notation,
    details: Details,
    reading: Reading,
    days: Mapping[int, int] | None = None,
    points: Sequence[float] = FOOTBALL_POINTS,
) -> Results:
    crosstable = Crosstable.of(table, [column for columns in rounds.values() for column in columns], reading)
    read = cache(notation.read)
    texts = {number: _texts(table, crosstable.rows, columns) for number, columns in rounds.items()}
    colours = colour_key({found.colour for column in texts.values() for found in map(read, column) if found})
    for number, (column, *_) in rounds.items():
        begun = any(texts[number])
        for position, text in enumerate(texts[number]):
            # Some programs leave a half-point bye blank.
            if text == notation.silent_bye or (not text and begun and not notation.silent_bye):
                crosstable.unknown_points.add(position)
            if not text:
                continue
            if found := read(text):
                colour = colours.get(found.colour, Colour.NONE)
                crosstable.claims.append(Claim(position, number, *found[:3], colour, column, text))
            else:
                key = "excel-date" if dates.made_by_excel(text) else "unknown-result.swiss"
                crosstable.reject(key, position, column, value=text, example=notation.example)
    numbering = crosstable.choose_numbering(crosstable.numberings())
    return crosstable.results(numbering, details, rounds=days or {}, points=points)


def _texts(table: Table, rows: Array, columns: list[int]) -> list[str]:
    fields = table.grid.text_array[table.grid.codes[rows[:, None], columns]]
    return [" ".join(filter(None, row)) for row in fields.tolist()]


def _is_split(table: Table, column: int) -> bool:
    """Whether a colour and a result follow in two columns without headings of their own."""
    if column + 2 >= len(table.headings) or {table.title(column + 1), table.title(column + 2)} - {
        "",
        table.title(column),
    }:
        return False
    middle = [text.lower() for text in _texts(table, table.rows, [column + 1]) if text.strip("-")]
    return 2 * sum(text in ("w", "b", "s", "n", "p") for text in middle) > len(middle)


def _looks_like_a_round(table: Table, columns: list[int]) -> bool:
    """Most cells name an opponent, and each a different one: a column of age groups such as W12 does not."""
    texts = Counter(filter(None, _texts(table, table.rows[:60], columns)))
    notation = choose_notation(texts)
    if notation is None:
        return False
    opponents = {found.opponent for found in map(notation.read, texts) if found and found.opponent}
    return len(opponents) >= max(2, 0.6 * texts.total()) and min(opponents) <= len(table.rows)
