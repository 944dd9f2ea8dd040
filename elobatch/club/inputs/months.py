"""Which month each of a club's games belongs to."""

import re
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

import numpy as np

from elobatch.engine.events.months import spans_of
from elobatch.model import days
from elobatch.model.days import Month
from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import DAY, Array, either, positions
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Refusal
from elobatch.read.files import Inputs
from elobatch.read.table import plain_table
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning

_MONTH_IN_A_NAME = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])(?![0-9])")
_ROUND_MEANINGS = (Meaning.FILE, Meaning.ROUND, Meaning.DATE)


def date_rounds(tournament: Tournament, source: Source, inputs: Inputs) -> Tournament:
    """Return the tournament with its undated games dated by round or by sheet, from rounds.csv."""
    files = [event.origin.file.casefold() for event in tournament.events]
    sheets = [
        f"{event.origin.file}/{event.origin.sheet or ''}".casefold().strip() for event in tournament.events
    ]
    dated: dict[tuple[str, int | None], date | None] = {}
    with inputs.guarding(source):
        dated = _read_rounds(source, set(files), set(sheets), inputs)
    games = tournament.games
    rounds = zip(games["event"].tolist(), positions(games["round"]).tolist(), strict=True)
    of_round = np.array([dated.get((files[event], number)) for event, number in rounds], DAY)
    of_sheet = np.array([dated.get((each, None)) for each in sheets], DAY)[games["event"]]
    games = games.assign(day=either(games["day"].to_numpy(), either(of_round, of_sheet)))
    events = {}
    for number, (first, last) in spans_of(games).items():
        event = tournament.events[number]
        start, end = min(event.start or first, first), max(event.end or last, last)
        events[number] = replace(event, start=start, end=end)
    return replace(tournament, games=games).with_events(events)


def _read_rounds(
    source: Source, files: set[str], sheets: set[str], inputs: Inputs
) -> dict[tuple[str, int | None], date | None]:
    """Return the rounds table's dates by file and round, and record a problem for each bad row.

    A row that names a sheet, as `Nights.xlsx/Week 1`, has no round.
    """
    table, findings = plain_table(inputs.open_grids(source)[0], *_ROUND_MEANINGS), inputs.context.findings
    if table is None:
        raise Refusal("bad-rounds-table")
    names, rounds, dates = (table.cells(table.columns(meaning)[0]) for meaning in _ROUND_MEANINGS)
    dated: dict[tuple[str, int | None], date | None] = {}
    for row, day in enumerate(days.dates_of(inputs.context.days(dates))):
        file = re.sub(r"^(\./)?(results/)?", "results/", names.text(row).replace("\\", "/").casefold())
        number = cells.round_number(rounds.text(row)) or None
        is_a_sheet = not rounds.text(row) and file not in files
        if not (number or is_a_sheet) or dated.setdefault((file, number), day) != day:
            findings.error("bad-rounds-table.row", rounds.place(row))
        elif file not in (sheets if is_a_sheet else files):
            findings.warning("rounds-file-missing", names.place(row), value=names.text(row))
    return dated


def months_in_paths(tournament: Tournament) -> dict[int, Month]:
    """Map each undated event to the `YYYY-MM` in its file's name, or else in the nearest folder's."""
    by_event = {}
    for number, event in enumerate(tournament.events):
        names = reversed(PurePosixPath(event.origin.file).parts)
        if not event.start and (month := next(filter(None, map(_MONTH_IN_A_NAME.search, names)), None)):
            by_event[number] = np.datetime64(month[0])
    return by_event


def last_days(tournament: Tournament, path_months: dict[int, Month]) -> Array:
    """Return each event's end date, or else its start, or else the first day of its path's month."""
    ends = [
        each.end or each.start or path_months.get(number) for number, each in enumerate(tournament.events)
    ]
    return np.array(ends, DAY)


def days_of_games(tournament: Tournament, path_months: dict[int, Month], findings: Findings) -> Array:
    """Return each game's own day, or else its event's last, or else the first of its path's month.

    Records an error for an event with no date at all. Warns of future games, and of undated games in an event
    that spans months.
    """
    games, events = tournament.games, tournament.events
    ends = last_days(tournament, path_months)
    for number in np.unique(games["event"][games["day"].isna()]):
        event = events[number]
        if np.isnat(ends[number]):
            findings.error("no-month", event.origin.place(), event=event.name)
        elif event.start and event.end and days.month_of(event.start) != days.month_of(event.end):
            month = days.month_of(event.end)
            findings.warning("undated-rounds", event.origin.place(), event=event.name, period=month)
    day = either(games["day"].to_numpy(), ends[games["event"]])
    future = games.assign(day=day)[day > np.datetime64(days.today())].drop_duplicates("event")
    for game, when in future["day"].items():
        findings.warning("future-game", tournament.result_place(game), day=when.date())
    return day
