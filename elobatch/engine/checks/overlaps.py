"""Two files or sheets that differ, but hold mostly the same games, as a sync client's copy does."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.engine.events.dates_and_pools import named_pools
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.days import Month
from elobatch.model.events.tournament import Event, Tournament
from elobatch.model.frames import DAY, either
from elobatch.model.problems.findings import Place

_FEWEST_SHARED_GAMES = 3
_COPY_SHARE = 0.5
_COPY_SHARE_IF_UNDATED = 0.8
"""The same people may meet every week, so with no day to go by, nearly all the results must agree too."""


class Overlap(NamedTuple):
    """Two files or sheets that hold mostly the same games."""

    copy: Place
    """The file or sheet that is the likelier copy, since it has the longer name."""
    original: Place
    by_month: Counter[str]
    """The games that count twice."""

    @property
    def details(self) -> dict[str, object]:
        """Return the details for the message: both places, and how many games count twice."""
        return {"file": self.copy, "other": self.original, "count": self.by_month.total()}


def find_overlaps(tournament: Tournament, games: pd.DataFrame, months: Mapping[int, Month]) -> list[Overlap]:
    """Return the pairs of sheets or files with mostly the same games, by day, pool, players and colours.

    A game with no day of its own takes its event's, and must have the same result too. `games` has each
    game once: its `event`, `day`, `home` and `score`, a number for its `players`, and whether it `counts`.
    `months` has the month of any undated event for which one is known.
    """
    events, event = tournament.events, games["event"].to_numpy()
    places = list(dict.fromkeys(each.origin.place() for each in events))
    number_of = {place: number for number, place in enumerate(places)}
    sheet = np.array([number_of[each.origin.place()] for each in events])[event]
    day = either(games["day"].to_numpy(), np.array([each.end or each.start for each in events], DAY)[event])
    facts = games[["players", "home"]].assign(
        day=either(day, np.array([months.get(number) for number in range(len(events))], DAY)[event]),
        pool=np.array(list(map(_pool_of, events)))[event],
        score=games["score"].where(games["day"].isna()),
    )
    again = facts.assign(sheet=sheet, event=event, counts=games["counts"], dated=~np.isnat(day))
    again = again[facts.duplicated(keep=False)]
    again["nth"] = again.groupby([*facts, "sheet"], dropna=False).cumcount()
    pairs = again.merge(again, on=[*facts, "nth"], suffixes=("", "_other")).query("sheet < sheet_other")
    sizes, overlaps = np.bincount(sheet, minlength=len(places)), []
    for _, shared in pairs.groupby(["sheet", "sheet_other"]):
        both = shared[["sheet", "sheet_other"]].to_numpy()[0]
        original, copy = sorted(
            (places[each] for each in both), key=lambda each: len(f"{each.file}{each.sheet}")
        )
        twice = shared.loc[shared["counts"] & shared["counts_other"], "day"]
        if len(twice) and _seems_a_copy(shared, sizes[both].min(), _are_named_alike(copy, original), events):
            overlaps.append(Overlap(copy, original, Counter(map(str, days.months_of(twice)))))
    return overlaps


def _seems_a_copy(shared: pd.DataFrame, smaller_size: int, named_alike: bool, events: list[Event]) -> bool:
    """True if two sheets share enough of the smaller one's games for one to be a copy of the other."""
    if named_alike:
        return len(shared) > _COPY_SHARE * smaller_size
    one, other = (events[each] for each in shared[["event", "event_other"]].to_numpy()[0])
    # The same four may play a Morning quad and an Afternoon quad.
    if one.row_per_player and other.row_per_player and one.titled and other.titled and one.name != other.name:
        return False
    most = _COPY_SHARE if shared["dated"].all() else _COPY_SHARE_IF_UNDATED
    return len(shared) >= _FEWEST_SHARED_GAMES and len(shared) > most * smaller_size


def _are_named_alike(copy: Place, original: Place) -> bool:
    """True if one file or sheet is named like a copy of the other, as `Games (2)` is of `Games`."""
    if copy.file == original.file:
        return bool(re.fullmatch(rf"{re.escape(str(original.sheet))} ?(\([0-9]+\)|_[0-9]+)", str(copy.sheet)))
    return is_named_as_a_copy(str(copy.file), str(original.file))


def is_named_as_a_copy(name: str, original: str) -> bool:
    """True for `x (1).csv`, `Copy of x.csv` or `x.csv.bak` of `x.csv`, but not for `x2.csv`."""
    stem = re.escape(PurePath(original).stem)
    return bool(re.search(rf"(?<![^\W_]){stem}(?![^\W_])", PurePath(name).name, re.I))


def _pool_of(event: Event) -> int:
    """Return the position in POOLS of the event's pool: as stated, else as named, else standard."""
    return POOLS.index(event.pool or [*named_pools(event), Pool.STANDARD][0])
