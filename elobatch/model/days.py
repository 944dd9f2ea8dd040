"""Days and months as whole numbers, so that they fit in arrays. Day 0 is unknown."""

import re
from datetime import date

import numpy as np

from elobatch.model.columns import Array

_EPOCH = date(1970, 1, 1).toordinal()


def today() -> int:
    return date.today().toordinal()


def iso(day: int) -> str | None:
    return date.fromordinal(day).isoformat() if day else None


def month_of(day: int) -> int:
    """Months since the year 0."""
    known = date.fromordinal(day)
    return known.year * 12 + known.month - 1


def months_of(days: Array) -> Array:
    return (days - _EPOCH).astype("datetime64[D]").astype("datetime64[M]").astype(np.int32) + 1970 * 12


def first_day(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def month_name(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def parse_month(text: str) -> int | None:
    """The month that `2026-11` names."""
    found = re.fullmatch(r"((?:19|20)\d\d)-(0[1-9]|1[0-2])", text)
    return int(found[1]) * 12 + int(found[2]) - 1 if found else None
