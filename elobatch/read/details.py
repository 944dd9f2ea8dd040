"""An event's name, dates and pool, from the lines above its table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

from elobatch.model.choices import Pool
from elobatch.model.findings import Place
from elobatch.model.grid import Grid
from elobatch.model.text import fold, squash, tidy
from elobatch.model.tournament import Event, Layout
from elobatch.read import dates, time_control, vocabulary
from elobatch.read.reading import Reading


@dataclass(frozen=True)
class Details:
    name: str = ""
    start: int = 0
    end: int = 0
    pool: Pool | None = None

    def over(self, other: "Details") -> "Details":
        """These details, with `other` filling their gaps."""
        dated = self if self.start or self.end else other
        return Details(self.name or other.name, dated.start, dated.end, self.pool or other.pool)

    def event(self, grid: Grid, layout: Layout, heading_row: int | None, *, has_ratings: bool) -> Event:
        stem = tidy(PurePath(grid.file).stem)
        # Names such as Sheet1 and Hoja1 say nothing.
        untitled = (
            stem if not grid.sheet or re.fullmatch(r"[^\W\d]+1", grid.sheet) else f"{stem}: {grid.sheet}"
        )
        start = self.start or self.end
        return Event(
            self.name or untitled, grid, layout, heading_row, self.pool, start, self.end, has_ratings
        )


def round_of_caption(line: str) -> int:
    """The round in `Round 2 on 2026/08/08` or `2. Runde am ...`; 0 for any other line."""
    names = vocabulary.known("headings.round")
    if (found := re.match(r" *([^\W\d]+) *([0-9]{1,3})\b", fold(line))) and found[1] in names:
        return int(found[2])
    # With the number first it may be a title: `3rd Open`, `5th Round Robin`.
    found = re.match(r"([0-9]{1,3})[^\W\d]{0,2} +([^\W\d]+)(.*)", fold(line))
    is_caption = found and found[2] in names and (not found[3].strip() or dates.find_dates(line))
    return int(found[1]) if found and is_caption else 0


def read_details(grid: Grid, rows: Iterable[int], reading: Reading, *, titled: bool = True) -> Details:
    """With `titled`, the first line that is no labelled fact is the name."""
    name = title = ""
    named_pool = timed_pool = None
    dated: dict[str, list[tuple[str, Place]]] = {"start": [], "end": [], "bare": []}
    for row in rows:
        filled = [(column, text) for column, text in enumerate(grid.row(row)) if text]
        if not filled:
            continue
        label, _, value = filled[0][1].partition(":")
        column, value = (filled[0][0], value.strip()) if value.strip() or len(filled) < 2 else filled[1]
        place, key = grid.place(row, column), squash(label.partition("(")[0])
        line = " ".join(text for _, text in filled)
        if key in vocabulary.known("labels.name"):
            name = name or value
        elif key in vocabulary.known("labels.start") or key in vocabulary.known("labels.end"):
            end = key in vocabulary.known("labels.end")
            found = [value] if dates.readings(value) else dates.find_dates(value if not titled else line)
            dated["end" if end else "start"] += [(text, place) for text in found]
            if value and not found:
                reading.findings.warning("unread-date", place, value=value)
        elif key in vocabulary.known("headings.time_control"):
            named_pool = named_pool or vocabulary.pool_named_in(label)
            timed_pool = timed_pool or time_control.pool_of(value)
        elif key in vocabulary.known("headings.pool") and (pool := vocabulary.pool_named_in(value)):
            named_pool = pool
        elif squash(line).startswith(tuple(vocabulary.known("labels.noise"))) or round_of_caption(line):
            continue
        elif (found := dates.find_dates(line)) and _is_only_dates(line, found):
            dated["bare"] += [(text, place) for text in found]
        elif not title:
            title = filled[0][1]
    start, end_day = read_span(dated["start"] or dated["bare"], dated["end"], reading)
    return Details(name or (title if titled else ""), start, end_day, named_pool or timed_pool)


def _is_only_dates(line: str, found: list[str]) -> bool:
    """`3 Oct 2026` or `Date 3 to 5 Oct 2026`, but not `Printed 3 Oct 2026`."""
    before, _, after = line.rpartition(found[-1])
    opening = re.split("[0-9]", before.partition(found[0])[0])[0]
    return not squash(after) and (not squash(opening) or vocabulary.says("labels.start", opening))


def read_span(
    starts: list[tuple[str, Place]], ends: list[tuple[str, Place]], reading: Reading
) -> tuple[int, int]:
    """First and last day, from dates that are settled together. The last is 0 if only one is given."""
    places = dict(starts + ends)
    settled = reading.settle(places, places.__getitem__)
    found = [day for text, _ in starts + ends if (day := settled.get(text))]
    if len(found) > 1 and found[-1] < found[0]:
        last = (starts + ends)[-1]
        reading.findings.warning("unread-date.backwards", last[1], value=last[0])
        return found[0], 0
    return (found[0] if found else 0), (found[-1] if len(found) > 1 else 0)
