"""What the workbooks and the page both show."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.model.ratings.club import Lists, MemberInPool, Standing, members_in
from elobatch.systems.interface import round_half_away


class Movement(NamedTuple):
    """A member's row on a rating list, with the places gained and whether the member is new to it."""

    standing: Standing
    places: int | None
    """The places gained since the month before; None if either month has no rank."""
    new: bool


def movements(lists: Lists, period: str) -> list[Movement]:
    """Return a month's list, with each member's places gained since the list before and whether new."""
    earlier = [each for each in lists if each < period]
    before = {(each.key, each.pool): each.rank for each in lists[earlier[-1]]} if earlier else {}
    rows = []
    for each in lists[period]:
        was, new = before.get((each.key, each.pool)), bool(earlier) and (each.key, each.pool) not in before
        rows.append(Movement(each, was - each.rank if was and each.rank else None, new))
    return rows


def ratings_over(history: pd.DataFrame, periods: list[str]) -> dict[MemberInPool, list[int | None]]:
    """Return each member's rounded rating in each of `periods`, with None where there is none."""
    lines = history.loc[history["period"].isin(periods), ["period", "key", "pool", "rating"]]
    (member, members), rated = members_in(lines), lines["rating"].notna().to_numpy()
    month = pd.Index(periods).get_indexer(pd.Index(lines["period"]))
    table = np.full((len(members), len(periods)), None, object)
    table[member[rated], month[rated]] = round_half_away(lines["rating"].to_numpy()[rated]).astype(np.int64)
    return dict(zip(members, table.tolist(), strict=True))
