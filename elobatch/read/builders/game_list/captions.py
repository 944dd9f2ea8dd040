"""The rows between games that say their round, their day, their pool, or that they do not count."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from elobatch.model.choices import POOLS, Pool
from elobatch.model.frames import DAY, Array
from elobatch.model.inputs.grid import BLANK
from elobatch.model.text import fold, shorten
from elobatch.read import vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import round_of_caption
from elobatch.read.games.pairings import CaptionFacts
from elobatch.read.recipes.roles import RESULT_MEANINGS
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.dates import is_time_of_day
from elobatch.read.values.remarks import Status, status_of
from elobatch.read.vocabulary import Meaning

_MOST_ROUNDS_IN_TITLES = 2
"""With more above a table, they are a timetable."""


def only_names_a_round(table: Table, row: int, names: list[int]) -> bool:
    """True if a row only names a round.

    `Round`, `2`, a date, a time and a venue may each have a cell, and stand where names and results do.
    """
    texts = {column: text for column, text in enumerate(table.grid.row(row)) if text}
    rest = [column for column, text in texts.items() if not (dates.readings(text) or is_time_of_day(text))]
    is_dated = len(rest) < len(texts)
    has_venue = len(rest) > 1 and rest[-1] not in names and kind_of_cell(texts[rest[-1]]) is CellKind.WORDS
    if is_dated and has_venue:
        rest.pop()
    line = " ".join(texts[column] for column in rest)
    return len(line.split()) == 2 and bool(round_of_caption(line))


class Captions(NamedTuple):
    """What the captions say of each game."""

    facts: CaptionFacts | None
    statuses: Array | None
    """A Status or None for each game, if any caption has one."""
    understood: dict[int, bool]
    """The row of each caption, and whether it names a round."""

    def take(self, chosen: Array) -> "Captions":
        """Return what is said of the games for which `chosen` is true."""
        facts = self.facts and CaptionFacts(*(each[chosen] for each in self.facts))
        return Captions(facts, None if self.statuses is None else self.statuses[chosen], self.understood)


class _Caption(NamedTuple):
    """What one caption says."""

    round: int = 0
    day: str = ""
    pool: Pool | None = None
    status: Status | None = None


def read_captions(table: Table, candidates: list[int], rows: Array, context: ReadContext) -> Captions:
    """Return what the captions among the `candidates` say of the games in `rows`, which stand under them.

    A round, a day or a pool holds until another is named. A word such as `Forfeits` holds until any caption,
    and if it has a date, only for that day.
    """
    found = {row: caption for row in sorted(candidates) if any(caption := _read_caption(table, row))}
    timetable = [row for row in table.title_rows if row in found and found[row].round]
    if len({found[row].round for row in timetable}) > _MOST_ROUNDS_IN_TITLES:
        found = {row: each for row, each in found.items() if row not in timetable}
    if not found:
        return Captions(None, None, {})
    settled = context.settle(
        [each.day for each in found.values() if each.day],
        lambda text: table.grid.place(next(row for row in found if found[row].day == text)),
    )

    def spread(said: Mapping[int, object], nothing: object, dtype: Any) -> Array:
        return np.array([nothing, *said.values()], dtype)[np.searchsorted(list(said), rows)]

    timed = {row: each for row, each in found.items() if each.round or each.day}
    pools = {row: POOLS.index(each.pool) for row, each in found.items() if each.pool}
    facts = CaptionFacts(
        spread({row: each.round for row, each in timed.items()}, 0, np.int16),
        spread({row: settled.get(each.day) for row, each in timed.items()}, None, DAY),
        spread(pools, np.nan, np.float32),
    )
    statuses = dict.fromkeys(candidates) | {row: each.status for row, each in found.items()}
    for row, each in found.items():
        if each.status and each.day and (later := _first_of_another_day(table, rows[rows > row], each.day)):
            statuses[later - 1] = statuses.get(later - 1) if later - 1 != row else None
    statuses = dict(sorted(statuses.items()))
    _warn_of_far_reaching_words(table, statuses, rows, context)
    understood = {row: bool(each.round) for row, each in found.items()}
    return Captions(facts, spread(statuses, None, object) if any(statuses.values()) else None, understood)


def _warn_of_far_reaching_words(
    table: Table, statuses: Mapping[int, Status | None], rows: Array, context: ReadContext
) -> None:
    """Warn of each word such as `Cancelled` that holds for games of several days. It may be meant for one."""
    column, tops = table.column(Meaning.DATE), list(statuses)
    for top, bottom in zip(tops, [*tops[1:], table.grid.height], strict=True) if column is not None else ():
        under = rows[(rows > top) & (rows <= bottom)] if statuses[top] else rows[:0]
        if len(set(table.grid.codes[under, column]) - {BLANK}) > 1:
            at = int(table.grid.codes[top].nonzero()[0][0])
            details = {"value": shorten(table.grid.text(top, at)), "count": len(under)}
            context.findings.warning("not-played.caption", table.grid.place(top, at), **details)


def _first_of_another_day(table: Table, rows: Array, day: str) -> int | None:
    """Return the first of these rows that has a date of its own which is not this one, or None."""
    column, same = table.column(Meaning.DATE), set(dates.readings(day).values())
    if column is None:
        return None
    days = table.cells(column, rows)
    others = days.where(lambda text: text and same.isdisjoint(dates.readings(text).values()))
    return int(rows[others[0]]) if others else None


def _read_caption(table: Table, row: int) -> _Caption:
    """Return what a row says as a caption, which is nothing if it is none."""
    texts = [table.recipe.meaning_of(text) for text in table.grid.row(row)[: table.grid.width] if text]
    line = " ".join(sorted(texts, key=lambda text: bool(dates.readings(text))))
    is_title = row in table.title_rows
    number = round_of_caption(line)
    if number:
        # In `Round 2 March 10, 2026` the 2 is no day.
        rest = re.sub(f"0*{number}", "", line, count=1)
        day = next(iter(dates.find_dates(rest) or dates.find_dates(line)), "")
    elif is_title:  # Any other date up there may be that of the printing.
        day = next((text for text in texts if dates.find_dates(text) and dates.readings(text)), "")
        day = day if day == texts[0] else ""
    else:
        day = next((text for text in texts if dates.readings(text) and cells.number(text) is None), "")
    in_prose = day or next(iter(dates.find_dates(line)), "")
    words = [word for word in fold(line.replace(in_prose, "")).replace(",", " ").split() if word.isalpha()]
    words = [word for word in words if not vocabulary.is_word_for("words.of_a_caption", word)][bool(number) :]
    status = status_of(" ".join(words))
    pool = vocabulary.pool_named_in(words[0]) if len(words) == 1 else None
    is_last_title = is_title and row == table.title_rows[-1]
    if is_title and not (is_last_title and table.heading_row is None):
        return _Caption(number, day)
    day = in_prose if pool or status else day
    if not day and any(table.grid.text(row, column) for column in table.columns(*RESULT_MEANINGS)):
        status = None  # Under Result it speaks of its own row, and not of those below.
    return _Caption(number, day, pool, None if status is Status.DRAW else status)
