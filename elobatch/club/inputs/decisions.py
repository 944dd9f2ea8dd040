"""The committee's own tables: adjustments, and ratings from before the first month."""

import re
from collections.abc import Iterator
from datetime import date
from math import nan
from typing import NamedTuple

import numpy as np

from elobatch.identity.names import Spellings
from elobatch.identity.near import look_up
from elobatch.identity.roster import Roster
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.frames import NOBODY
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Place, Refusal, Severity
from elobatch.read import vocabulary
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.files import Inputs
from elobatch.read.table import Table, plain_table
from elobatch.read.values import cells, dates
from elobatch.read.vocabulary import Meaning

IDS = (Meaning.ID, Meaning.ID_OR_NUMBER, Meaning.FIDE_ID)


class Adjustment(NamedTuple):
    """A committee's decision to set a person's rating, or to change it by some points, on a given day."""

    day: date
    person: int
    pool: Pool
    rating: float
    """The rating to set, or NaN if `change` is given."""
    change: float
    reason: str
    place: Place


class PastRating(NamedTuple):
    """A person's rating in an earlier month, from the history table."""

    person: int
    period: str
    rating: float


def read_adjustments(source: Source, roster: Roster, inputs: Inputs) -> list[Adjustment]:
    """Return the adjustments in every sheet of an adjustments file."""
    tables = _tables(source, inputs, "bad-adjustment.table", Meaning.DATE, Meaning.NAME)
    return [each for table in tables for each in _adjustments_in(table, roster, inputs.context)]


def _adjustments_in(table: Table, roster: Roster, context: ReadContext) -> list[Adjustment]:
    """Return a table's adjustments. If any row is faulty, record the errors and return an empty list."""
    findings, errors = context.findings, context.findings.error_count
    when, names, pools, ratings = (
        _cells(table, table.column(each))
        for each in (Meaning.DATE, Meaning.NAME, Meaning.POOL, Meaning.RATING)
    )
    changes, reasons = (_cells(table, column_labelled(table, key)) for key in ("change", "reason"))
    figures_in = next(each for each in (ratings, changes, names) if each.position is not None)
    for row in range(len(table.rows)):
        rating, change = ("" if _is_blank(text) else text for text in (ratings.text(row), changes.text(row)))
        if dates.is_unknown(when.text(row)):
            findings.error("bad-adjustment.date", when.place(row))
        if rating and change:
            findings.error("bad-adjustment", figures_in.place(row))
        elif cells.plain(rating).startswith(("+", "-")) or (not change and cells.rating(rating) == 0):
            findings.error("bad-adjustment.neither", figures_in.place(row))
    on_days, people = days.dates_of(context.days(when)), _person_of_each_row(table, roster, findings, "error")
    in_pools = context.parse(
        pools, lambda text: vocabulary.pool_named_in(text) if text else "", "bad-pool", object
    )
    added = context.parse(
        changes, lambda text: _parse_change(text, context), "bad-adjustment.change"
    ).tolist()
    set_to = (
        []
        if findings.error_count > errors
        else np.where(ratings.parse(_is_blank, bool), nan, context.ratings(ratings)).tolist()
    )
    if findings.error_count > errors:
        return []
    return [
        Adjustment(
            day,
            people[row],
            Pool(in_pools[row] or Pool.STANDARD),
            set_to[row],
            added[row],
            reasons.text(row),
            names.place(row),
        )
        for row, day in enumerate(on_days)
        if day
    ]


def read_history(source: Source, roster: Roster, inputs: Inputs) -> list[PastRating]:
    """Return the earlier ratings in every sheet of a history file, which has a column for each month."""
    tables = _tables(source, inputs, "bad-history", Meaning.NAME)
    return [each for table in tables for each in _history_in(table, roster, inputs.context)]


def _history_in(table: Table, roster: Roster, context: ReadContext) -> Iterator[PastRating]:
    """Yield a rating for each known person and each column headed by a month. Warn of other columns."""
    settled = context.settle(
        table.titles, lambda text: table.grid.place(table.heading_row, table.titles.index(text))
    )
    people = _person_of_each_row(table, roster, context.findings, "warning")
    # Two who were merged have a row each, and the one that has the member's own name wins.
    names = _cells(table, table.column(Meaning.NAME))
    known = (row for row, person in enumerate(people) if person != NOBODY)
    own_names_last = sorted(known, key=lambda row: names.text(row) == roster.names[people[row]])
    for column, title in enumerate(table.titles):
        if month := month_in_heading(title, settled.get(title)):
            ratings = context.ratings(table.cells(column)).tolist()
            by_person = {people[row]: ratings[row] for row in own_names_last if ratings[row] > 0}
            yield from (PastRating(person, month, each) for person, each in by_person.items())
        elif table.filled(column) and column not in table.columns(Meaning.NAME, *IDS):
            context.findings.warning(
                "bad-history.month", table.grid.place(table.heading_row, column), value=title
            )


def _tables(source: Source, inputs: Inputs, fault: str, *needed: Meaning) -> list[Table]:
    """Return a table from each sheet that has the `needed` columns, and warn of other filled sheets.

    Raises Refusal with the key `fault` if no sheet has them.
    """
    grids = [grid for grid in inputs.open_grids(source) if grid.codes.any()] if source.size() else []
    tables = {grid: plain_table(grid, *needed) for grid in grids}
    if not any(tables.values()):
        raise Refusal(fault)
    for grid in (grid for grid, table in tables.items() if table is None):
        inputs.context.findings.warning(fault, grid.place())
    return list(filter(None, tables.values()))


def column_labelled(table: Table, key: str) -> int | None:
    """Return the first column whose heading is a word for `labels.<key>` in any language, or None."""
    fitting = (at for at, title in enumerate(table.titles) if vocabulary.is_word_for(f"labels.{key}", title))
    return next(fitting, None)


def _cells(table: Table, column: int | None) -> Column:
    """Return a column's cells in the table's rows, all blank if `column` is None."""
    return Column.in_grid(table.grid, table.rows, column)


def _is_blank(text: str) -> bool:
    """True if the text is empty or has only dashes."""
    return not cells.plain(text).strip("-")


def _parse_change(text: str, context: ReadContext) -> float | None:
    """Return the signed number of points in a Change cell: NaN if it is blank, None if it is invalid."""
    if _is_blank(text):
        return nan
    sign, digits = re.findall(r"^([+-]?) ?(.*)", cells.plain(text))[0]
    size = cells.number(digits)
    if size is None or size > context.scale.highest or (context.scale.official and size % 1):
        return None
    return -size if sign == "-" else size


def month_in_heading(title: str, day: date | None) -> str | None:
    """Return the `YYYY-MM` of `day`, or else of the month that a heading names, or None."""
    return str(days.month_of(day)) if day else dates.month_named(title)


def _person_of_each_row(table: Table, roster: Roster, findings: Findings, severity: Severity) -> list[int]:
    """Return each row's person, found by name or alias, and among namesakes by ID.

    A part of a name will not do. A row that fits nobody or several gets NOBODY, and a problem is recorded.
    """
    names = _cells(table, table.column(Meaning.NAME))
    ids = _cells(table, table.column(*IDS))
    known, owners = roster.spellings["name"].tolist(), roster.spellings["person"].to_numpy()
    groups = Spellings([*known, *names.texts]).same_names()
    people = []
    for row, code in enumerate(names.codes.tolist()):
        name, own_id = names.text(row), ids.text(row)
        fitting = set(owners[groups[: len(known)] == groups[len(known) + code]].tolist()) if name else set()
        with_id = {each for each in fitting if own_id in (roster.ids[each], roster.fide_ids[each])}
        if own_id and with_id:
            fitting = with_id
        elif own_id and fitting and own_id in (*roster.ids, *roster.fide_ids):
            findings.add(severity, "unknown-member.other-id", ids.place(row), name=name, id=own_id)
        if len(fitting) > 1:
            findings.add(severity, "ambiguous-name.decision", names.place(row), name=name)
        elif not fitting:
            within, near = look_up(name, known)
            others = "; ".join(dict.fromkeys([*(known[each] for each in within), *near]))
            key = "unknown-member.decision-near" if others else "unknown-member.decision"
            findings.add(severity, key, names.place(row), value=name, others=others)
        people.append(fitting.pop() if len(fitting) == 1 else NOBODY)
    return people
