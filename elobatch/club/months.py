"""Which month each of a club's games belongs to."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from elobatch.model import days
from elobatch.model.columns import Array, extremes, first_rows
from elobatch.model.findings import Findings, Refusal
from elobatch.model.source import Source
from elobatch.model.tournament import Results
from elobatch.read import cells
from elobatch.read.files import Inputs
from elobatch.read.tables import plain_table
from elobatch.read.vocabulary import Meaning

_MONTH_IN_A_NAME = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}-[0-9]{2}(?![0-9])")


def date_rounds(results: Results, source: Source, inputs: Inputs) -> Results:
    """Give the undated games of a season-long event their round's date, from rounds.csv."""
    reading, day, events = inputs.reading, results.games.day.copy(), list(results.events)
    files = np.array([event.grid.file.casefold() for event in events], object)
    with inputs.guarding(source):
        grid = inputs.open_grids(source)[0]
        table = plain_table(grid, Meaning.FILE, Meaning.ROUND, Meaning.DATE)
        if table is None:
            raise Refusal("bad-rounds-table")
        dated: dict[tuple[str, int], int] = {}
        for row, on in zip(
            table.rows.tolist(),
            reading.days(grid, table.rows, table.column(Meaning.DATE)).tolist(),
            strict=True,
        ):
            name = grid.text(row, table.column(Meaning.FILE))
            file = "results/" + name.replace("\\", "/").casefold().removeprefix("./").removeprefix("results/")
            number = cells.round_number(grid.text(row, table.column(Meaning.ROUND)))
            if not number or dated.setdefault((file, number), on) != on:
                reading.findings.error("bad-rounds-table.row", grid.place(row, table.column(Meaning.ROUND)))
            elif not (files == file).any():
                reading.findings.warning(
                    "rounds-file-missing", grid.place(row, table.column(Meaning.FILE)), value=name
                )
            else:
                day[(files == file)[results.event_of_game] & (results.games.round == number) & (day == 0)] = (
                    on
                )
    starts, ends = extremes(results.event_of_game, len(events), day)
    for number in np.flatnonzero(starts).tolist():
        event = events[number]
        events[number] = replace(
            event,
            start=int(min(event.start or starts[number], starts[number])),
            end=int(max(event.end, ends[number])),
        )
    return Results(events, results.entrants, replace(results.games, day=day))


def months_in_paths(results: Results) -> dict[int, int]:
    """For undated events: the `YYYY-MM` in the file's name, or else in the nearest folder's."""
    found = {}
    for number, event in enumerate(results.events):
        names = reversed(PurePosixPath(event.grid.file).parts if not event.start else ())
        months = (days.parse_month(text) for name in names for text in _MONTH_IN_A_NAME.findall(name))
        if month := next(filter(None, months), None):
            found[number] = month
    return found


def days_of_games(results: Results, path_months: dict[int, int], findings: Findings) -> Array:
    """Each game's own day, or else its event's last, or else the first of its path's month; 0 with none."""
    games, event = results.games, results.event_of_game
    last_days = [
        each.end or each.start or (days.first_day(path_months[number]) if number in path_months else 0)
        for number, each in enumerate(results.events)
    ]
    day = np.where(games.day, games.day, np.array(last_days, np.int32)[event])
    for number in np.unique(event[games.day == 0]).tolist():
        each = results.events[number]
        if not last_days[number]:
            findings.error("no-month", each.grid.place(), event=each.name)
        elif each.end and days.month_of(each.start) != days.month_of(each.end):
            findings.warning(
                "undated-rounds",
                each.grid.place(),
                event=each.name,
                period=days.month_name(days.month_of(each.end)),
            )
    future = first_rows(event, len(results.events), np.flatnonzero(day > days.today()))
    for row in future[future >= 0].tolist():
        findings.warning("future-game", results.result_place(row), day=days.iso(int(day[row])))
    return day
