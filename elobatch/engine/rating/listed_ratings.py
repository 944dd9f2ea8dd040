"""What FIDE's lists give each entry: from the list of its own month, or failing that the nearest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.frames import NOBODY, Array
from elobatch.read.formats.fide_list import FideList


class InFideList(NamedTuple):
    """A figure for each entry, or NaN."""

    rating: Array
    k: Array
    standard_rating: Array
    source: Array
    """The position of the list that gives the rating, or NOBODY."""
    month: Array
    """That list's month, or NaT."""


def in_fide_lists(
    lists: Sequence[FideList], players: pd.DataFrame, player: Array, start: Array
) -> InFideList:
    """Return the figures of the entries that these rows of `players` make on these days."""
    found = np.full((len(player), 3), np.nan)
    figures = [_figures_in(each, players) for each in lists]
    months, source = days.months_of(start), np.full(len(player), NOBODY)
    for month in np.unique(months) if lists else ():
        rows = np.flatnonzero(months == month)
        for at in sorted(range(len(lists)), key=lambda at: _distance(lists[at].month, month)):
            listed = figures[at][player[rows]]
            source[rows[np.isnan(found[rows, 0]) & ~np.isnan(listed[:, 0])]] = at
            found[rows] = np.where(np.isnan(found[rows]), listed, found[rows])
    rating, k, standard = found.T
    return InFideList(
        rating, k, standard, source, np.array([*(each.month for each in lists), None], days.MONTH)[source]
    )


def _distance(listed: str | None, month: days.Month) -> tuple[bool, bool, int]:
    """Return a key that puts a month's own list first, then earlier, later and undated ones."""
    ahead = int((np.datetime64(listed) - month).astype(int)) if listed else 0
    return listed is None, ahead > 0, abs(ahead)


def _figures_in(fide_list: FideList, players: pd.DataFrame) -> Array:
    """Return each player's rating, K and standard rating in one list."""
    by_id = {entry.fide_id: entry for entry in fide_list.entries}
    figures = np.full((len(players), 3), np.nan)
    for player, fide_id, number in players.loc[
        players["fide_id"].isin(by_id), ["fide_id", "pool"]
    ].itertuples():
        entry, pool = by_id[fide_id], POOLS[number]
        rating, standard = (entry.ratings.get(each, np.nan) for each in (pool, Pool.STANDARD))
        figures[player] = rating, entry.k.get(pool, np.nan), standard
    return figures
