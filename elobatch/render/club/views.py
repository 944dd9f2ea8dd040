"""What the workbooks and the page both show."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.model.ratings.club import Lists, MemberInPool, Standing, members_in
from elobatch.systems.interface import round_half_away


class Movement(NamedTuple):
    standing: Standing
    places: int | None
    """Gained since the month before; None if either month has no rank."""
    new: bool


def movements(lists: Lists, period: str) -> list[Movement]:
    earlier = [each for each in lists if each < period]
    before = {(each.key, each.pool): each.rank for each in lists[earlier[-1]]} if earlier else {}
    found = []
    for each in lists[period]:
        was, new = before.get((each.key, each.pool)), bool(earlier) and (each.key, each.pool) not in before
        found.append(Movement(each, was - each.rank if was and each.rank else None, new))
    return found


def ratings_over(history: pd.DataFrame, periods: list[str]) -> dict[MemberInPool, list[int | None]]:
    """The rating shown for each member in each of `periods`."""
    lines = history.loc[history["period"].isin(periods), ["period", "key", "pool", "rating"]]
    (member, members), rated = members_in(lines), lines["rating"].notna().to_numpy()
    month = pd.Index(periods).get_indexer(pd.Index(lines["period"]))
    table = np.full((len(members), len(periods)), None, object)
    table[member[rated], month[rated]] = round_half_away(lines["rating"].to_numpy()[rated]).astype(np.int64)
    return dict(zip(members, table.tolist(), strict=True))
