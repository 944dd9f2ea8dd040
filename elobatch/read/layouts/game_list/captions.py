"""The rows between games that say their round or their day."""

import re

import numpy as np

from elobatch.model.frames import DAY, Array
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import round_of_caption
from elobatch.read.table import Table
from elobatch.read.values import dates
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.times import is_time_of_day


def only_names_a_round(table: Table, row: int, names: list[int]) -> bool:
    """`Round`, `2`, a date, a time and a venue may each have a cell, and stand where names and results do."""
    texts = {column: text for column, text in enumerate(table.grid.row(row)) if text}
    rest = [column for column, text in texts.items() if not (_is_a_date(text) or is_time_of_day(text))]
    is_dated = len(rest) < len(texts)
    if (
        is_dated
        and len(rest) > 1
        and rest[-1] not in names
        and kind_of_cell(texts[rest[-1]]) is CellKind.WORDS
    ):
        rest.pop()  # the venue
    line = " ".join(texts[column] for column in rest)
    return len(line.split()) == 2 and bool(round_of_caption(line))


def read_captions(
    table: Table, captions: list[int], rows: Array, context: ReadContext
) -> tuple[Array, Array] | None:
    """Each game's round and day, from the last `Round 2 on 2026/08/08` or lone date above it."""
    found: dict[int, tuple[int, str]] = {}
    for row in captions:
        line = " ".join(sorted(filter(None, table.grid.row(row)), key=_is_a_date))
        if number := round_of_caption(line):
            found[row] = number, _date_of_round(line, number)
        elif dates.readings(line) and (row not in table.title_rows or dates.find_dates(line) == [line]):
            found[row] = 0, line
    if not found:
        return None
    settled = context.settle(
        [text for _, text in found.values() if text],
        lambda text: table.grid.place(next(row for row in found if found[row][1] == text)),
    )
    above = np.searchsorted(list(found), rows)
    numbers = np.array([0, *(number for number, _ in found.values())], np.int16)
    days = np.array([None, *(settled.get(text) for _, text in found.values())], DAY)
    return numbers[above], days[above]


def _is_a_date(text: str) -> bool:
    return bool(dates.readings(text))


def _date_of_round(line: str, number: int) -> str:
    """The round is no day, neither in `Round 2 - 08.03.2026` nor in `Round 2 March 10, 2026`."""
    without_it = re.sub(f"0*{number}", "", line, count=1)
    return next(iter(dates.find_dates(without_it) or dates.find_dates(line)), "")
