"""Dates such as `17 Sep`, whose year a recipe gives as the first of their twelve months."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from elobatch.model.choices import DateOrder
from elobatch.read.values import dates

_LEAP_YEAR, _MONTHS, _JULY = 2000, 12, 7
_MONTHS_LATE = 2
"""A result may be typed so long after later ones."""


def with_years(texts: Collection[str], first_month: str, order: DateOrder | None) -> list[str]:
    """Return the texts with the year that puts each day in the twelve months from `first_month`."""
    year, month = map(int, first_month.split("-"))
    months = _months_of(texts, order)
    return [_with_year(each, year + (months[each] < month)) if each in months else each for each in texts]


def turn_of_the_year(texts: Sequence[str], first_month: str, order: DateOrder | None) -> int | None:
    """Return the position of the first date that jumps back by months, as another year's would, or None.

    A list may have its newest first.
    """
    months, month = _months_of(set(texts), order), int(first_month.partition("-")[2])
    since = {at: (months[text] - month) % _MONTHS for at, text in enumerate(texts) if text in months}
    steps = {later: since[later] - since[earlier] for earlier, later in pairwise(since)}
    direction = -1 if sum((each > 0) - (each < 0) for each in steps.values()) < 0 else 1
    return next((at for at, step in steps.items() if step * direction < -_MONTHS_LATE), None)


def likely_first_months(
    texts: Collection[str], title: str, this_month: str, order: DateOrder | None
) -> list[str]:
    """Return the two likeliest first months of some dates: by a year in their title, or else the latest.

    A season begins after its longest break.
    """
    months = sorted(set(_months_of(texts, order).values()))
    if not months:
        return []
    before = dict(zip(months, [months[-1], *months[:-1]], strict=True))
    first = max(months, key=lambda each: (each - before[each]) % _MONTHS)
    if named := re.search(r"(?<![0-9])((?:19|20)[0-9]{2})([/–-][0-9]{2})?", title):
        year, is_a_season = int(named[1]), bool(named[2])
        years = sorted([year, year + 1], reverse=first < _JULY) if is_a_season else [year, year - 1]
    else:
        year, month = map(int, this_month.split("-"))
        latest = year - (before[first] > month) - (before[first] < first)
        years = [latest, latest - 1]
    return [f"{each}-{first:02}" for each in years]


def _months_of(texts: Collection[str], order: DateOrder | None) -> dict[str, int]:
    """Return the month of each text that is a day with no year."""
    tried = {text: _with_year(text, _LEAP_YEAR) for text in texts if dates.lack_years([text])}
    days = dates.settle(tried.values(), order).days
    return {text: days[each].month for text, each in tried.items() if each in days}


def _with_year(text: str, year: int) -> str:
    separator = re.search("[0-9]([./-])", text)
    return f"{text.rstrip('. ')}{separator[1] if separator else ' '}{year}"
