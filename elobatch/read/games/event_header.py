"""An event's name, dates, pool and other details, from the lines above its table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import chain, takewhile
from pathlib import PurePath
from typing import NamedTuple

from elobatch.model.choices import Pool
from elobatch.model.events.details import NO_DETAILS, EventDetails, StatedTieBreaks
from elobatch.model.events.tournament import Event, Origin
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Place
from elobatch.model.text import fold, squash, tidy
from elobatch.read import vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.values import cells, dates, personal, time_control

_DETAIL_LABELS = ("venue", "host", "arbiter", "rounds", "format", "round_days", "tiebreaks")
"""Keys of the vocabulary's `[labels]`."""
_LABEL = re.compile(".*:(?![MG]P)")
"""A cell with a colon, but for a team's tie-break such as `BH:MP`."""


@dataclass(frozen=True)
class EventHeader:
    """What a file says of an event apart from its games: its name, dates, pool and other details."""

    name: str = ""
    start: date | None = None
    end: date | None = None
    pool: Pool | None = None
    details: EventDetails = NO_DETAILS
    unread_control: str = ""

    def over(self, other: "EventHeader") -> "EventHeader":
        """Return this header, with `other` filling its gaps."""
        dated = self if self.start or self.end else other
        details = self.details.over(other.details)
        name, control = self.name or other.name, self.unread_control or other.unread_control
        return EventHeader(name, dated.start, dated.end, self.pool or other.pool, details, control)

    def event(
        self, origin: Origin, heading_row: int | None, *, has_ratings: bool, row_per_player: bool = False
    ) -> Event:
        """Return the Event that this header describes, named after its file and sheet if it has no name."""
        return Event(
            self.name or _default_event_name(origin),
            origin,
            heading_row,
            row_per_player,
            has_ratings,
            self.pool,
            start=self.start or self.end,
            end=self.end,
            titled=bool(self.name),
            unread_control="" if self.pool else self.unread_control,
            details=self.details,
        )


@cache
def details_of_time_control(control: str) -> EventDetails:
    """Return event details that hold only this time control, as written and as parsed."""
    return EventDetails(time_control=control, clock=time_control.clock_of(control))


def pools_named(title: str, origin: Origin) -> list[Pool]:
    """Return the pools that an event's title and the names of its sheet and file speak of.

    A file called `Rapid and blitz` leaves the choice between those two to each event in it.
    """
    in_title = vocabulary.pools_named_in(f"{title} {origin.sheet or ''}")
    in_file_name = vocabulary.pools_named_in(PurePath(origin.file).stem)
    named = in_title if in_title and in_title <= in_file_name else in_title | in_file_name
    return [pool for pool in Pool if pool in named]


def _default_event_name(origin: Origin) -> str:
    """Return a name for an untitled event: its file's, with its sheet's if that says anything."""
    stem = tidy(PurePath(origin.file).stem)
    # Names such as Sheet1 and Hoja1 say nothing.
    return stem if not origin.sheet or re.fullmatch(r"[^\W\d]+1", origin.sheet) else f"{stem}: {origin.sheet}"


def round_of_caption(line: str) -> int:
    """Return the round's number in `Round 2 on 2026/08/08` or `2. Runde am ...`, or 0 for any other line."""
    names = vocabulary.known("headings.round")
    if vocabulary.opens_with("labels.pairings", line):  # `Paarungsliste der 3. Runde`
        return cells.round_number(line) if not names.isdisjoint(fold(line).split()) else 0
    if (found := re.match(r" *([^\W\d]+) *([0-9]{1,3})\b", fold(line))) and found[1] in names:
        return int(found[2])
    # With the number first it may be a title: `3rd Open`, `5th Round Robin`.
    found = re.match(r"([0-9]{1,3})[^\W\d]{0,2} +([^\W\d]+)(.*)", fold(line))
    is_dated = re.search(r" [0-9]{1,2}[./][0-9]{1,2}\b", line)  # The year may be left out.
    is_caption = found and found[2] in names and (not found[3].strip() or dates.find_dates(line) or is_dated)
    return int(found[1]) if found and is_caption else 0


class _Line(NamedTuple):
    """A row above a table, as a label and its value."""

    text: str
    first_cell: str
    label: str
    value: str
    place: Place
    later_cells: tuple[str, ...]
    """Those after the value, up to the next label."""

    @property
    def whole_value(self) -> str:
        """Return the value together with the later cells, as a list."""
        return ", ".join([self.value, *self.later_cells])

    def is_labelled(self, key: str) -> bool:
        """True if the label, up to any bracket, is one of the vocabulary's words under `key`."""
        return vocabulary.is_word_for(key, self.label.partition("(")[0])


def read_event_header(
    grid: Grid, rows: Iterable[int], context: ReadContext, *, titled: bool = True
) -> EventHeader:
    """Read an event's name, dates, pool and other details from these rows of a grid.

    With `titled`, the first line that is no labelled fact serves as the name.
    """
    lines = list(filter(None, (_labelled_line(grid, row) for row in rows)))
    if not lines:
        return EventHeader()
    names, starts, ends, controls = (
        [line for line in lines if line.is_labelled(key)]
        for key in ("labels.name", "labels.start", "labels.end", "headings.time_control")
    )
    pools = [
        each for each in lines if each.is_labelled("headings.pool") and vocabulary.pool_named_in(each.value)
    ]
    facts = {
        key: [line for line in lines if line.value and line.is_labelled(f"labels.{key}")]
        for key in _DETAIL_LABELS
    }
    labelled = {*names, *starts, *ends, *controls, *pools, *chain(*facts.values())}
    others = [line for line in lines if line not in labelled and not _is_noise(line.text)]
    bare_dates = [line for line in others if _is_only_dates(line.text)]
    titles = [line.first_cell for line in others if titled and line not in bare_dates]

    first, last = (_labelled_dates(each, context, anywhere=titled) for each in (starts, ends))
    first = first or [(text, line.place) for line in bare_dates for text in dates.find_dates(line.text)]
    hints = [
        *(vocabulary.pool_named_in(line.value) for line in pools),
        *(vocabulary.pool_named_in(line.label) for line in controls),
        *(time_control.pool_of(line.value) for line in controls),
    ]
    name = next(filter(None, [*(line.value for line in names), *titles]), "")
    control = next((line.value for line in controls), "")
    event_details = _event_details({key: found[0] for key, found in facts.items() if found}, context).over(
        details_of_time_control(control)
    )
    return EventHeader(
        name, *read_span(first, last, context), next(filter(None, hints), None), event_details, control
    )


def _event_details(lines: dict[str, _Line], context: ReadContext) -> EventDetails:
    """Return the venue, host, arbiter, rounds, dates, format and tie-breaks that these lines give."""
    venue, host, arbiter, rounds, kind, days, tiebreaks = (
        lines[key].value if key in lines else "" for key in _DETAIL_LABELS
    )
    written = dates.find_dates(lines["round_days"].text) if days else []
    settled = context.settle(written, lambda _: lines["round_days"].place)
    return EventDetails(
        venue,
        personal.federation_in(host),
        arbiter,
        cells.whole_number(rounds) or 0,
        tuple(map(settled.get, written)),
        vocabulary.format_named_in(kind),
        double=vocabulary.has_word("formats.double", kind),
        tiebreaks=StatedTieBreaks(lines["tiebreaks"].whole_value, lines["tiebreaks"].place)
        if tiebreaks
        else None,
    )


def _labelled_line(grid: Grid, row: int) -> _Line | None:
    """Return a grid's row split into a label and a value, or None if it is empty."""
    filled = [(column, text) for column, text in enumerate(grid.row(row)) if text]
    if not filled:
        return None
    label, _, value = filled[0][1].partition(":")
    column, value = (filled[0][0], value.strip()) if value.strip() or len(filled) < 2 else filled[1]
    later = tuple(
        takewhile(lambda text: not _LABEL.match(text), (text for at, text in filled if at > column))
    )
    line = _Line(
        " ".join(text for _, text in filled), filled[0][1], label, value, grid.place(row, column), later
    )
    # Commas that were typed in the value have cut it into cells.
    is_cut = grid.lines is not None and ":" in filled[0][1]
    return line._replace(value=line.whole_value, later_cells=()) if is_cut else line


def _is_noise(line: str) -> bool:
    """True if a line is a program's boilerplate, a round's caption or a footnote, and so no event's title."""
    if re.match(r"\*{1,3} ?[=:)]|[a-z_]+:( |$)", line):  # The latter is a setting of a Markdown page.
        return True
    return squash(line).startswith(tuple(vocabulary.known("labels.noise"))) or bool(round_of_caption(line))


def _labelled_dates(lines: list[_Line], context: ReadContext, *, anywhere: bool) -> list[tuple[str, Place]]:
    """Return the text and place of each date in these lines, warning of a value that has none.

    With `anywhere`, the whole line is searched and not only its value.
    """
    dated = []
    for line in lines:
        prose = line.text if anywhere else line.value
        found = [line.value] if dates.readings(line.value) else dates.find_dates(prose)
        dated += [(text, line.place) for text in found]
        if line.value and not found:
            context.findings.warning("unread-date", line.place, value=line.value)
    return dated


def _is_only_dates(line: str) -> bool:
    """True if a line only gives dates: `3 Oct 2026` or `Date 3 to 5 Oct 2026`, not `Printed 3 Oct 2026`."""
    if not (found := dates.find_dates(line)):
        return False
    before, _, after = line.rpartition(found[-1])
    opening = re.split("[0-9]", before.partition(found[0])[0])[0]
    return not squash(after) and (not squash(opening) or vocabulary.is_word_for("labels.start", opening))


def read_span(
    starts: list[tuple[str, Place]], ends: list[tuple[str, Place]], context: ReadContext
) -> tuple[date | None, date | None]:
    """Return an event's first and last day, reading all the dates in one order of day and month.

    One date alone is the first. An end before the start is dropped, with a warning.
    """
    places = dict(starts + ends)
    settled = context.settle(places, places.__getitem__)
    days = [day for text, _ in starts + ends if (day := settled.get(text))]
    if len(days) > 1 and days[-1] < days[0]:
        last = (starts + ends)[-1]
        context.findings.warning("unread-date.backwards", last[1], value=last[0])
        return days[0], None
    return (days[0] if days else None), (days[-1] if len(days) > 1 else None)
