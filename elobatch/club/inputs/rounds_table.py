"""rounds.csv, in which a club gives the dates and pools that its files of results leave out."""

import re
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from elobatch.engine.events.months import spans_of
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.days import Month
from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import DAY, either, positions
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal
from elobatch.read.columns.records import Column
from elobatch.read.files import Inputs
from elobatch.read.table import plain_table
from elobatch.read.values import cells
from elobatch.read.values.dates import month_named
from elobatch.read.vocabulary import Meaning, pool_named_in

NEEDED_COLUMNS = (Meaning.FILE, Meaning.ROUND, Meaning.DATE)


@dataclass
class _Stated:
    """What the table says of each file, and of each sheet by a name such as `nights.xlsx/week 1`."""

    days: dict[tuple[str, int | None], date | None] = field(default_factory=dict)
    """By file and round, or by sheet and None."""
    months: dict[str, Month] = field(default_factory=dict)
    """By sheet."""
    pools: dict[str, Pool] = field(default_factory=dict)

    def add_date(self, file: str, round: int | None, day: date | None, month: str | None) -> bool:
        """Note the day of a round or a sheet, or else a sheet's month. False if it has another already."""
        is_the_only_day = self.days.setdefault((file, round), day) == day
        if month is None:
            return is_the_only_day
        given = np.datetime64(month)
        return bool(self.months.setdefault(file, given) == given) and is_the_only_day


def with_days_and_pools(
    tournament: Tournament, source: Source, inputs: Inputs
) -> tuple[Tournament, dict[int, Month]]:
    """Return the tournament with the table's days and pools, wherever it has none of its own.

    Also return the month that the table gives to each event which still has no date.
    """
    files = [event.origin.file.casefold() for event in tournament.events]
    sheets = [
        f"{event.origin.file}/{event.origin.sheet or ''}".casefold().strip() for event in tournament.events
    ]
    stated = _Stated()
    with inputs.guarding(source):
        stated = _read(source, set(files), set(sheets), inputs)
    games = tournament.games
    rounds = zip(games["event"].tolist(), positions(games["round"]).tolist(), strict=True)
    of_round = np.array([stated.days.get((files[event], number)) for event, number in rounds], DAY)
    of_sheet = np.array([stated.days.get((each, None)) for each in sheets], DAY)[games["event"]]
    games = games.assign(day=either(games["day"].to_numpy(), either(of_round, of_sheet)))
    events = [
        replace(event, pool=event.pool or stated.pools.get(sheet) or stated.pools.get(file))
        for event, file, sheet in zip(tournament.events, files, sheets, strict=True)
    ]
    for number, (first, last) in spans_of(games).items():
        event = events[number]
        start, end = min(event.start or first, first), max(event.end or last, last)
        events[number] = replace(event, start=start, end=end)
    undated = ((number, sheet) for number, sheet in enumerate(sheets) if not events[number].start)
    months = {number: stated.months[sheet] for number, sheet in undated if sheet in stated.months}
    return replace(tournament, games=games, events=events), months


def _read(source: Source, files: set[str], sheets: set[str], inputs: Inputs) -> _Stated:
    """Return what the table says, and record a problem for each bad row."""
    context, findings = inputs.context, inputs.context.findings
    table = plain_table(inputs.open_grids(source)[0], *NEEDED_COLUMNS)
    if table is None:
        raise Refusal("bad-rounds-table")
    names, rounds, dates, pools = (
        Column.in_grid(table.grid, table.rows, table.column(each)) for each in (*NEEDED_COLUMNS, Meaning.POOL)
    )
    in_pools = context.parse(pools, lambda text: pool_named_in(text) if text else "", "bad-pool", object)
    months = dates.parse(month_named)
    whole_dates = dates.with_texts(["" if month_named(text) else text for text in dates.texts])
    stated = _Stated()
    for row, (day, pool) in enumerate(zip(days.dates_of(context.days(whole_dates)), in_pools, strict=True)):
        file = re.sub(r"^(\./)?(results/)?", "results/", names.text(row).replace("\\", "/").casefold())
        number = cells.round_number(rounds.text(row)) or None
        is_a_sheet = not rounds.text(row) and file not in files
        gives_only_a_pool = pools.text(row) and not rounds.text(row) and not dates.text(row)
        if pool and (number or stated.pools.setdefault(file, pool) != pool):
            findings.error("bad-rounds-table.pool", pools.place(row))
        elif not gives_only_a_pool and not (
            (is_a_sheet or (number and not months[row])) and stated.add_date(file, number, day, months[row])
        ):
            findings.error("bad-rounds-table.row", rounds.place(row))
        elif file not in (sheets if is_a_sheet else files):
            findings.warning("rounds-file-missing", names.place(row), value=names.text(row))
    return stated
