"""What the workbooks and the page both show."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from elobatch.model.club import Standing
from elobatch.render.club.wording import shown

Member = tuple[str, str]
"""A key and a pool."""
Lists = Mapping[str, Sequence[Standing]]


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


def ratings_over(lists: Lists, periods: list[str]) -> dict[Member, list[int | None]]:
    """The rating shown for each member in each of `periods`."""
    series: dict[Member, list[int | None]] = defaultdict(lambda: [None] * len(periods))
    for position, period in enumerate(periods):
        for each in lists[period]:
            series[each.key, each.pool][position] = shown(each.rating)
    return series
