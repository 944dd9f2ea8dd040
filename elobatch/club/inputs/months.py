"""Which month each of a club's games belongs to."""

import re
from datetime import date
from pathlib import PurePosixPath

import numpy as np

from elobatch.model import days
from elobatch.model.days import Month
from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import DAY, Array, either
from elobatch.model.problems.findings import Findings
from elobatch.read.values import dates

_MONTH_IN_A_NAME = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])(?![0-9])")


def months_in_names(tournament: Tournament) -> dict[int, Month]:
    """Map each undated event to the month that its sheet is called by, or else its file or nearest folder."""
    by_event = {}
    for number, event in enumerate(tournament.events):
        names = reversed(PurePosixPath(event.origin.file).parts)
        in_path = next(filter(None, map(_MONTH_IN_A_NAME.search, names)), None)
        sheet = event.origin.sheet or ""
        # In figures alone, such as 2011-12 or 2026-1, it may be a season or half a year.
        of_sheet = dates.month_named(sheet) if any(map(str.isalpha, sheet)) else None
        month = of_sheet or (in_path and in_path[0])
        if month and not event.start:
            by_event[number] = np.datetime64(month)
    return by_event


def last_days(tournament: Tournament, event_months: dict[int, Month]) -> Array:
    """Return each event's end date, or else its start, or else the first day of its month."""
    ends = [
        each.end or each.start or event_months.get(number) for number, each in enumerate(tournament.events)
    ]
    return np.array(ends, DAY)


def days_of_games(tournament: Tournament, event_months: dict[int, Month], findings: Findings) -> Array:
    """Return each game's own day, or else its event's last, or else the first of its event's month.

    Records an error for an event with no date at all. Warns of future games, and of undated games in an event
    that spans months.
    """
    games, events = tournament.games, tournament.events
    ends = last_days(tournament, event_months)
    for number in np.unique(games["event"][games["day"].isna()]):
        event = events[number]
        if np.isnat(ends[number]):
            findings.error("no-month", event.origin.place(), event=event.name, day=_day_in(event.name))
        elif event.start and event.end and days.month_of(event.start) != days.month_of(event.end):
            month = days.month_of(event.end)
            findings.warning("undated-rounds", event.origin.place(), event=event.name, period=month)
    day = either(games["day"].to_numpy(), ends[games["event"]])
    future = games.assign(day=day)[day > np.datetime64(days.today())].drop_duplicates("event")
    for game, when in future["day"].items():
        findings.warning("future-game", tournament.result_place(game), day=when.date())
    return day


def _day_in(title: str) -> date | None:
    """Return the one day that a title plainly has, to suggest. It may be the day of printing."""
    found = dates.settle(dates.find_dates(title), None)
    return min(found.days.values()) if len(found.days) == 1 and found.doubt is dates.DateDoubt.NONE else None
