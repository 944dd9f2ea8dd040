"""The committee's own tables: adjustments, and ratings from before the first month."""

import re
from datetime import date
from math import nan
from typing import NamedTuple

import numpy as np

from elobatch.identity.names import Spellings
from elobatch.identity.near import look_up
from elobatch.identity.roster import Roster
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.findings import Findings, Place, Refusal, Severity
from elobatch.model.frames import NOBODY
from elobatch.model.source import Source
from elobatch.read import vocabulary
from elobatch.read.files import Inputs
from elobatch.read.reading import Reading
from elobatch.read.records import Column
from elobatch.read.table import Table, plain_table
from elobatch.read.values import cells, dates
from elobatch.read.vocabulary import Meaning


class Adjustment(NamedTuple):
    day: date
    person: int
    pool: Pool
    rating: float
    """What it is set to, or NaN."""
    change: float
    reason: str
    place: Place


class PastRating(NamedTuple):
    person: int
    period: str
    rating: float


def read_adjustments(source: Source, roster: Roster, inputs: Inputs) -> list[Adjustment]:
    reading, findings = inputs.reading, inputs.reading.findings
    table = _table(source, inputs, "bad-adjustment.table", Meaning.DATE, Meaning.NAME)
    if table is None:
        return []
    when, names, ratings, pools = (
        _cells(table, table.column(each))
        for each in (Meaning.DATE, Meaning.NAME, Meaning.RATING, Meaning.POOL)
    )
    changes, reasons = (_cells(table, _labelled(table, key)) for key in ("change", "reason"))
    errors = findings.error_count
    figures = (
        days.dates_of(reading.days(when)),
        _people(table, roster, findings, "error"),
        reading.parse(
            pools, lambda text: vocabulary.pool_named_in(text) if text else Pool.STANDARD, "bad-pool", object
        ),
        np.where(ratings.blank, nan, reading.ratings(ratings)).tolist(),
        reading.parse(changes, lambda text: _change(text, reading), "bad-adjustment.change").tolist(),
        reading.texts(reasons),
    )
    for row in range(len(table.rows)):
        if dates.is_unknown(when.text(row)):
            findings.error("bad-adjustment.date", when.place(row))
        if ratings.blank[row] == changes.blank[row] or figures[3][row] == 0:
            column = (
                ratings
                if ratings.position is not None
                else changes
                if changes.position is not None
                else names
            )
            findings.error(
                "bad-adjustment" if ratings.text(row) and changes.text(row) else "bad-adjustment.neither",
                column.place(row),
            )
    if findings.error_count > errors:
        return []
    return [
        Adjustment(day, person, Pool(pool or Pool.STANDARD), rating, change, reason, names.place(row))
        for row, (day, person, pool, rating, change, reason) in enumerate(zip(*figures, strict=True))
        if day
    ]


def read_history(source: Source, roster: Roster, inputs: Inputs) -> list[PastRating]:
    table = _table(source, inputs, "bad-history", Meaning.NAME)
    if table is None:
        return []
    reading, found = inputs.reading, []
    settled = reading.settle(
        table.titles, lambda text: table.grid.place(table.heading_row, table.titles.index(text))
    )
    people = _people(table, roster, reading.findings, "warning")
    for column, title in enumerate(table.titles):
        if month := _month(title, settled.get(title)):
            ratings = reading.ratings(table.cells(column)).tolist()
            found += [
                PastRating(person, month, each)
                for person, each in zip(people, ratings, strict=True)
                if person != NOBODY and each > 0
            ]
        elif table.filled(column) and column not in table.columns(
            Meaning.NAME, Meaning.ID, Meaning.ID_OR_NUMBER
        ):
            reading.findings.warning(
                "bad-history.month", table.grid.place(table.heading_row, column), value=title
            )
    return found


def _table(source: Source, inputs: Inputs, fault: str, *needed: Meaning) -> Table | None:
    """None for a file with nothing in it."""
    grids = [grid for grid in inputs.open_grids(source) if grid.codes.any() and not grid.hidden]
    table = next(filter(None, (plain_table(grid, *needed) for grid in grids)), None)
    if grids and table is None:
        raise Refusal(fault)
    return table


def _labelled(table: Table, key: str) -> int | None:
    fitting = (at for at, title in enumerate(table.titles) if vocabulary.says(f"labels.{key}", title))
    return next(fitting, None)


def _cells(table: Table, column: int | None) -> Column:
    return Column.in_grid(table.grid, table.rows, column)


def _change(text: str, reading: Reading) -> float | None:
    if not text:
        return nan
    sign, digits = re.findall(r"^([+-]?) ?(.*)", cells.plain(text))[0]
    size = cells.number(digits)
    if size is None or size > reading.scale.highest or (reading.scale.official and size % 1):
        return None
    return -size if sign == "-" else size


def _month(title: str, day: date | None) -> str | None:
    """From a date, `2024-09`, `9/2024` or `Sep 2024`."""
    if day:
        return str(days.month_of(day))
    found = re.fullmatch(r"((?:19|20)[0-9]{2})\W+(\w+)|(\w+)\W+(?:de )?((?:19|20)[0-9]{2})", title.lower())
    year, word = (found[1] or found[4], found[2] or found[3]) if found else ("", "")
    number = cells.whole_number(word) or vocabulary.month_number(word)
    return f"{year}-{number:02}" if 1 <= number <= 12 else None


def _people(table: Table, roster: Roster, findings: Findings, severity: Severity) -> list[int]:
    """Each row's person by name or alias, and among namesakes by ID. A part of a name will not do."""
    names = _cells(table, table.column(Meaning.NAME))
    ids = _cells(table, table.column(Meaning.ID, Meaning.ID_OR_NUMBER, Meaning.FIDE_ID))
    known, owners = roster.spellings["name"].tolist(), roster.spellings["person"].to_numpy()
    groups = np.array(Spellings([*known, *names.texts]).same_names())
    people = []
    for row, code in enumerate(names.codes.tolist()):
        name, own_id = names.text(row), ids.text(row)
        fitting = set(owners[groups[: len(known)] == groups[len(known) + code]].tolist()) if name else set()
        if len(fitting) > 1:
            fitting = {
                each for each in fitting if own_id and own_id in (roster.ids[each], roster.fide_ids[each])
            } or fitting
        if len(fitting) > 1:
            findings.add(severity, "ambiguous-name.decision", names.place(row), name=name)
        elif not fitting:
            within, near = look_up(name, known)
            others = "; ".join(dict.fromkeys([*(known[each] for each in within), *near]))
            key = "unknown-member.decision-near" if others else "unknown-member.decision"
            findings.add(severity, key, names.place(row), value=name, others=others)
        people.append(fitting.pop() if len(fitting) == 1 else NOBODY)
    return people
