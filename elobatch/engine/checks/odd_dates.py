"""Dates that the rest of their file shows to be most likely mistyped."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from elobatch.model import days
from elobatch.model.events.tournament import Tournament, decided, read_as
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Place
from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.values import dates

_SIX_MONTHS = np.timedelta64(181, "D")
_A_MONTH = np.timedelta64(31, "D")
_FEWEST_OTHERS = 3
_MOST_SHARE = 0.25
"""Of the other games. More than that are no slip."""
_SEARCHED_ROWS = 500


class OddDate(NamedTuple):
    game: int
    """A row of the tournament's games."""
    day: date
    place: Place
    is_far: bool
    """True if it is six months from the others, and False if only outside the month in the file's name."""


def find_odd_dates(tournament: Tournament) -> list[OddDate]:
    games = tournament.games
    in_a_list = ~tournament.by_event("row_per_player", bool)[games["event"]]
    dated = games.loc[in_a_list & decided(games) & games["day"].notna(), ["event", "row", "day"]]
    dated = dated.drop_duplicates(["event", "row"])
    files = np.array([each.origin.file for each in tournament.events], object)
    labels, all_days, found = dated.index.to_numpy(), dated["day"].to_numpy(), []
    for file, rows in dated.groupby(files[dated["event"]]).indices.items():
        own = all_days[rows]
        far, astray = _far_from_the_others(own), _outside_named_month(own, str(file))
        for at in np.flatnonzero(far | astray).tolist():
            game, day = labels[rows[at]], own[at].item().date()
            found.append(OddDate(game, day, date_place(tournament, game, day), bool(far[at])))
    return found


def _far_from_the_others(own: Array) -> Array:
    """Mark the days that six months part from a body of games that lie close together.

    A file may go on after a long break, so a later game is marked only if it is alone or in the future.
    """
    in_order, far = np.sort(own), np.zeros(len(own), bool)
    groups = np.split(in_order, np.flatnonzero(np.diff(in_order) >= _SIX_MONTHS) + 1)
    body = max(groups, key=len)
    if len(groups) > 1 and len(body) >= _FEWEST_OTHERS and np.median(np.diff(body)) <= _A_MONTH:
        for group in groups:
            is_no_sequel = group[0] < body[0] or group[0] > np.datetime64(days.today())
            is_few = len(group) <= _MOST_SHARE * len(body) or (
                group[0] == group[-1] and len(group) < len(body)
            )
            if len(group) == 1 or (is_no_sequel and is_few):
                far |= np.isin(own, group)
    return far


def _outside_named_month(own: Array, file: str) -> Array:
    """Mark the few days outside a month that the file's name gives, and that has nearly all its games."""
    months = days.months_of(own)
    distinct, counts = np.unique(months, return_counts=True)
    usual, outside = distinct[counts.argmax()], len(own) - counts.max()
    is_slip = counts.max() > 1 and 0 < outside <= max(1, _MOST_SHARE * counts.max())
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
    grid, own = tournament.events[read_as(row)[0]].origin, int(row["row"].iloc[0])
    if isinstance(grid, Grid):
        for above in range(own, max(own - _SEARCHED_ROWS, -1), -1):
            for column, text in enumerate(grid.row(above)):
                if any(day in dates.readings(each).values() for each in (text, *dates.find_dates(text))):
                    return grid.place(above, column)
    return tournament.result_place(game)
