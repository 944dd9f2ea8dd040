"""Today, and months. A month is NumPy's, so that it can be counted with, and prints as `2026-11`."""

import re
from datetime import date
from typing import Any, TypeAlias

import numpy as np

from elobatch.model.frames import Array

Month: TypeAlias = "np.datetime64[Any]"

MONTH = "datetime64[M]"


def today() -> date:
    return date.today()


def month_of(day: date) -> Month:
    return np.datetime64(day, "M")


def months_of(days: Any) -> Array:
    """Return the month of each day, as a NumPy array."""
    return np.asarray(days).astype(MONTH)


def dates_of(days: Any) -> list[date | None]:
    """Convert NumPy days to Python dates, with None for a missing one."""
    dates: list[date | None] = np.asarray(days).astype("datetime64[D]").tolist()
    return dates


def months(count: int) -> "np.timedelta64[Any]":
    """Return a span of `count` months, to add or subtract. NumPy deprecates a bare number there."""
    return np.timedelta64(count, "M")


def first_day(month: Month) -> date:
    return date.fromisoformat(f"{month}-01")


def parse_month(text: str) -> "Month | None":
    """Parse a month such as `2026-11`, from 1900 to 2099. Return None for any other text."""
    return np.datetime64(text) if re.fullmatch(r"(19|20)[0-9]{2}-(0[1-9]|1[0-2])", text) else None
