"""Two files that differ, but hold mostly the same games, as a sync client's or a browser's copy does."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.engine.events import named_pools
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.days import Month
from elobatch.model.frames import DAY, either
from elobatch.model.tournament import Event, Tournament

_SEVERAL = 3
_MOST = 0.5
_MOST_OF_THE_UNDATED = 0.8
"""The same people may meet every week, so with no day to go by, nearly all the results must agree too."""


class Overlap(NamedTuple):
    file: str
    """The likelier copy, which has the longer name."""
    other: str
    by_month: Counter[str]
    """The games that count twice."""

    @property
    def details(self) -> dict[str, object]:
        return {"file": self.file, "other": self.other, "count": self.by_month.total()}


def find_overlaps(tournament: Tournament, games: pd.DataFrame, months: Mapping[int, Month]) -> list[Overlap]:
    """Compare the files' games by day, pool, players and colours, whatever their results.

    `games` has each game once: its `event`, `day`, `home` and `score`, a number for its `players`, and
    whether it `counts`. `months` has the month of any undated event for which one is known.
    """
    events = tournament.events
    file_of_event, files = pd.factorize(np.array([each.origin.file for each in events], object))
    of_events = np.array([each.end or each.start for each in events], DAY)
    day = either(games["day"].to_numpy(), of_events[games["event"]])
    in_path = np.array([months.get(number) for number in range(len(events))], DAY)
    facts = games[["players", "home"]].assign(
        day=either(day, in_path[games["event"]]),
        pool=np.array(list(map(_pool_of, events)))[games["event"]],
        score=games["score"].where(np.isnat(day)),
    )
    sizes = np.bincount(file_of_event[games["event"]], minlength=len(files))
    again = facts.assign(file=file_of_event[games["event"]], counts=games["counts"])[
        facts.duplicated(keep=False)
    ]
    again["nth"] = again.groupby([*facts, "file"], dropna=False).cumcount()
    pairs = again.merge(again, on=[*facts, "nth"], suffixes=("", "_other")).query("file < file_other")
    found = []
    for _, shared in pairs.groupby(["file", "file_other"]):
        first, second = shared[["file", "file_other"]].to_numpy()[0]
        other, file = sorted((files[first], files[second]), key=len)
        twice = shared.loc[shared["counts"] & shared["counts_other"], "day"]
        is_named_alike = is_named_as_a_copy(file, other)
        most = _MOST if is_named_alike or shared["score"].isna().all() else _MOST_OF_THE_UNDATED
        is_several = len(shared) >= _SEVERAL or is_named_alike
        if len(twice) and is_several and len(shared) > most * min(sizes[first], sizes[second]):
            found.append(Overlap(file, other, Counter(map(str, days.months_of(twice)))))
    return found


def is_named_as_a_copy(name: str, original: str) -> bool:
    """True for `x (1).csv`, `Copy of x.csv` or `x.csv.bak` of `x.csv`, but not for `x2.csv`."""
    stem = re.escape(PurePath(original).stem)
    return bool(re.search(rf"(?<![^\W_]){stem}(?![^\W_])", PurePath(name).name, re.I))


def _pool_of(event: Event) -> int:
    return POOLS.index(event.pool or [*named_pools(event), Pool.STANDARD][0])
