"""Games that were pasted into a list twice."""

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from elobatch.model.frames import Array, combinations_of
from elobatch.read import thresholds
from elobatch.read.columns.records import Column
from elobatch.read.values import dates
from elobatch.read.values.outcomes import sets_in

_MOMENT = 60
"""In so many seconds nobody fills in a form again."""
_LARGE_ODD_NUMBER = 0x5851F42D4C957F2D


def row_hashes(codes: Array) -> Array:
    """Return a number for each row, which is the same for equal rows."""
    return np.asarray(codes @ np.full(codes.shape[1], _LARGE_ODD_NUMBER).cumprod())


def repeated_runs(games: Array, length: int) -> Array:
    """Return a row of positions for each run of so many `games` that has stood before, in the same order."""
    stands_twice = pd.Index(games).duplicated(keep=False)
    windows = sliding_window_view(stands_twice, length) if length <= len(games) else np.zeros((0, 0))
    runs = np.flatnonzero(windows.all(axis=1))[:, np.newaxis] + np.arange(length)
    return np.asarray(runs[pd.DataFrame(games[runs]).duplicated().to_numpy()])


def first_repeat(
    games: Array, rows: Array, names: Array, rounds: Array, days: Array
) -> tuple[int, int] | None:
    """Return the index of the first game that seems pasted twice, and that of its copy, or None.

    Two people may well repeat a result on one day, so a single row counts only within a round, and without
    rounds it takes three games in a row, of different players.
    """
    if not pd.Index(rows[games]).has_duplicates:
        return None
    told, _ = combinations_of(rounds[games], days[games].view(np.int64), rows[games])
    singles, threes = np.flatnonzero(pd.Index(told).duplicated()), repeated_runs(told, thresholds.FEW)
    are_varied = np.diff(np.sort(names[games[threes]])).all(axis=1) & ~np.isnat(days[games[threes[:, 0]]])
    copies = np.append(singles[rounds[games[singles]] > 0], threes[are_varied, 0])
    if not len(copies):
        return None
    return int(games[np.argmax(told == told[copies[0]])]), int(games[copies[0]])


def same_as_the_one_before(games: Array, *facts: Array) -> list[int]:
    """Return those of `games` that equal the previous one in all the `facts`, which are given by row."""
    same = np.logical_and.reduce([each[games[1:]] == each[games[:-1]] for each in facts])
    return list(map(int, games[1:][same]))


def sent_twice(repeats: list[int], stamps: Column, results: Column, days: Array) -> list[int]:
    """Return those of the games that repeat the one before on its day, in every set or only seconds later.

    If there are many, the matches of an evening were typed in one go.
    """

    def is_too_alike(at: int) -> bool:
        seconds = abs(dates.seconds_in(stamps.text(at)) - dates.seconds_in(stamps.text(at - 1)))
        return 0 < seconds <= _MOMENT or len(sets_in(results.text(at))) > 1

    close = [at for at in repeats if days[at] == days[at - 1] and is_too_alike(at)]
    return close if len(close) <= thresholds.FEW else []
