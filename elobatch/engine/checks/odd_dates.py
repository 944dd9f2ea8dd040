"""Dates that the rest of their file shows to be most likely mistyped."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from elobatch.model import days
from elobatch.model.events.tournament import Event, Tournament, decided, source_events
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Place
from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.values import dates

_SIX_MONTHS = np.timedelta64(181, "D")
_A_MONTH = np.timedelta64(31, "D")
_FEWEST_OTHERS = 3
_FEWEST_DAYS_OF_A_SEASON = 4
_LARGEST_SHARE_OF_TYPOS = 0.25
"""As a share of the other games. More odd dates than that are no slip."""
_SEARCHED_ROWS = 500


class OddDate(NamedTuple):
    """A game whose date looks mistyped, and the cell that gives the date."""

    game: int
    """A row of the tournament's games."""
    day: date
    place: Place
    is_far: bool
    """True if it is six months from the others, and False if only outside the month in the file's name."""


def find_odd_dates(tournament: Tournament) -> list[OddDate]:
    """Return the listed games dated far from the rest of their file, or outside the month it is named for."""
    games = tournament.games
    in_a_list = ~tournament.by_event("row_per_player", bool)[games["event"]]
    dated = games.loc[in_a_list & decided(games) & games["day"].notna(), ["event", "row", "day"]]
    dated = dated.drop_duplicates(["event", "row"])
    files = np.array([each.origin.file for each in tournament.events], object)
    labels, all_days, odd_dates = dated.index.to_numpy(), dated["day"].to_numpy(), []
    for file, rows in dated.groupby(files[dated["event"]]).indices.items():
        file_days = all_days[rows]
        far, astray = _far_from_the_others(file_days), _outside_named_month(file_days, str(file))
        for at in np.flatnonzero(far | astray).tolist():
            game, day = labels[rows[at]], file_days[at].item().date()
            odd_dates.append(OddDate(game, day, date_place(tournament, game, day), bool(far[at])))
    return odd_dates


def years_ahead(events: Sequence[Event]) -> list[Event]:
    """Return the events of the year after next or later."""
    return [each for each in events if each.start and each.start.year >= days.today().year + 2]


def _far_from_the_others(file_days: Array) -> Array:
    """Return a mask of the days that lie six months or more from the file's main, close-set run of games.

    A file may go on after a long break, so a later game is marked only if it is alone or in the future.
    """
    in_order, far = np.sort(file_days), np.zeros(len(file_days), bool)
    groups = np.split(in_order, np.flatnonzero(np.diff(in_order) >= _SIX_MONTHS) + 1)
    body = max(groups, key=len)
    if len(groups) > 1 and len(body) >= _FEWEST_OTHERS and np.median(np.diff(body)) <= _A_MONTH:
        for group in groups:
            is_no_sequel = group[0] < body[0] or group[0] > np.datetime64(days.today())
            is_few = len(group) <= _LARGEST_SHARE_OF_TYPOS * len(body) or (
                group[0] == group[-1] and len(group) < len(body)
            )
            is_a_season = (
                group[-1] - group[0] >= _SIX_MONTHS / 2 and len(np.unique(group)) >= _FEWEST_DAYS_OF_A_SEASON
            )
            if len(group) == 1 or (is_no_sequel and is_few and not is_a_season):
                far |= np.isin(file_days, group)
    return far


def _outside_named_month(file_days: Array, file: str) -> Array:
    """Return a mask of the few days outside the month that the file's name gives and most games are in."""
    months = days.months_of(file_days)
    distinct, counts = np.unique(months, return_counts=True)
    usual, outside = distinct[counts.argmax()], len(file_days) - counts.max()
    is_slip = counts.max() > 1 and 0 < outside <= max(1, _LARGEST_SHARE_OF_TYPOS * counts.max())
    named = set(_months_named_in(PurePath(file).stem)) if is_slip else set()
    return np.asarray((months != usual) & (named == {days.first_day(usual).month}))


def _months_named_in(name: str) -> Iterator[int]:
    """Yield the number of each month in a name such as `2026-03`, `03.2026` or `March`."""
    year, month = "(?:19|20)[0-9]{2}", "(0[1-9]|1[0-2])"
    for pattern in (f"(?<![0-9]){year}[-_. ]?{month}(?![0-9])", f"(?<![0-9]){month}[-_. ]{year}(?![0-9])"):
        yield from map(int, re.findall(pattern, name))
    yield from filter(None, map(vocabulary.month_number, re.findall(r"[^\W\d]+", fold(name))))


def date_place(tournament: Tournament, game: Any, day: date) -> Place:
    """Return the cell that dates a game: in its own row or the nearest above, or else its result."""
    row = tournament.games.loc[[game]]
    grid, game_row = tournament.events[source_events(row)[0]].origin, int(row["row"].iloc[0])
    if isinstance(grid, Grid):
        for above in range(game_row, max(game_row - _SEARCHED_ROWS, -1), -1):
            for column, text in enumerate(grid.row(above)):
                if any(day in dates.readings(each).values() for each in (text, *dates.find_dates(text))):
                    return grid.place(above, column)
    return tournament.result_place(game)
