"""Dates as people write them. Day and month are settled from all the dates of a column together."""

import math
import re
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from elobatch.model.choices import DateOrder
from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.values.fill_down import is_ditto

TIME_OF_DAY = r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?"
_NUMERIC = r"(?<![0-9])([0-9]{1,4}) ?([./-]) ?([0-9]{1,2}) ?[./-] ?([0-9]{4}|[0-9]{1,2})(?![0-9])"
_WORD = r"[^\W\d]{3,10}\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|er|º|\.)?"
_WORDED = (
    rf"(?<!\w)(?:{_DAY}[ /-](?:de )?{_WORD}|{_WORD} {_DAY}),?[ /-](?:de )?(?:[0-9]{{4}}|[0-9]{{2}})(?![0-9])"
)
_DATE = re.compile(f"{_NUMERIC}|{_WORDED}", re.I)
PLAIN_DATE = rf"{_NUMERIC}|{_WORDED}(?<=[0-9]{{4}})|\b[0-9]{{1,2}}-{_WORD}-[0-9]{{2}}\b"
"""One that can be told among names and scores. `Jan 11-21` may be a player and a set."""
_AT = r"(T|[^\W\d]{1,2} |a las |[-–—] )?"
_ZONE = "( ?(GMT|UTC)[0-9:+-]*)?"
_AROUND_A_DATE = re.compile(
    rf"'?([^\W\d]+\.?,? )?\.?(,? ?{_AT}{TIME_OF_DAY}[0-9:.+\- ]*[a-zA-Z. ]{{0,5}}{_ZONE})?"
)
_FIRST_OF_RANGE = re.compile(r"(?<![0-9./-])([0-9]{1,2})\.? ?(?:-|–|to|al|au|bis|a) ?$")
EXCEL_EPOCH = date(1899, 12, 30)


class DateDoubt(Enum):
    """What remains in doubt about the order of day, month and year in some dates."""

    NONE = auto()
    ORDER = auto()
    """Another order fits as well."""
    NO_DATE = auto()
    """A lone 26/09/22: too little to go on."""


class ParsedDates(NamedTuple):
    """Some texts read as dates, with any doubt about their order and a text that shows it."""

    days: dict[str, date]
    """The day of each text. Texts that are no dates are left out."""
    doubt: DateDoubt = DateDoubt.NONE
    example: str = ""


def is_unknown(text: str) -> bool:
    """True if a date is left open: a blank, a dash, a ditto mark, or PGN's `2026.??.??`."""
    return not text.strip("-–— ") or "?" in text or is_ditto(text)


def find_dates(line: str) -> list[str]:
    """Return the text of each date in a line of prose. `3-5 Oct 2026` gives two."""
    found: list[str] = []
    position = 0
    while match := _DATE.search(line, position):
        if not readings(match[0]):
            position = match.start() + 1  # `Open 2 2026` must not hide the date in `Open 2 2026-03-08`
            continue
        position = match.end()
        first = None if found else _FIRST_OF_RANGE.search(line[: match.start()])
        if first and re.match(r"[0-9]{1,2}\D", match[0]):
            found.append(re.sub(r"^[0-9]+", first[1], match[0]))
        found.append(match[0])
    return found


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[DateOrder, date]:
    """Return the day that `text` means under each order of day, month and year that fits it.

    The result is empty if it is no date.
    """
    if re.fullmatch(r"[2-6][0-9]{4}([.,][0-9]+)?", text):
        return dict.fromkeys(DateOrder, EXCEL_EPOCH + timedelta(int(text[:5])))
    if re.fullmatch(r"1[0-9]{9}([0-9]{3})?", text):  # Seconds or milliseconds since 1970, as web sites give.
        return dict.fromkeys(DateOrder, date(1970, 1, 1) + timedelta(seconds=int(text[:10])))
    if re.fullmatch(r"[0-9]{8}", text):
        return _in_every_order(text[:4], text[4:6], text[6:])
    match = _DATE.search(text[:80])
    if not match or not _AROUND_A_DATE.fullmatch(text[: match.start()] + text[match.end() :]):
        return {}
    if not match[1]:
        day, year = re.findall(r"[0-9]+", match[0])
        month = max(vocabulary.month_number(word) for word in re.findall(r"[^\W\d]+", fold(match[0])))
        return _in_every_order(year, str(month), day)
    first, second, third = match[1], match[3], match[4]
    if len(first) == 4:
        return _in_every_order(first, second, third)
    days = {
        DateOrder.DMY: _valid_date(third, second, first),
        DateOrder.MDY: _valid_date(third, first, second),
        DateOrder.YMD: _valid_date(first, second, third),
    }
    return {order: day for order, day in days.items() if day}


def settle(texts: Iterable[str], given: DateOrder | None) -> ParsedDates:
    """Parse all `texts` as dates in one order of day and month: the given one, or else the best fit."""
    dates = {text: found for text in texts if (found := readings(text))}
    fits = {order: sum(order in found for found in dates.values()) for order in DateOrder}
    orders = [order for order in DateOrder if fits[order] == max(fits.values())]

    def read(order: DateOrder) -> dict[str, date]:
        return {text: found[order] for text, found in dates.items() if order in found}

    def differing(first: DateOrder, second: DateOrder) -> list[str]:
        return [text for text, day in read(second).items() if dates[text].get(first) != day]

    # The given order yields only to dates that cannot be read in it, such as 24/09/2010 under mdy.
    if given and (given in orders or any(given in dates[text] for text in differing(given, orders[0]))):
        return ParsedDates(read(given))
    doubtful = {order: differing(orders[0], order) for order in orders[1:]}
    # Nobody writes the month first with dots.
    month_first = [text for text in doubtful.get(DateOrder.MDY, []) if not re.search(r"\d\. ?\d+\.", text)]
    if year_first := doubtful.get(DateOrder.YMD):
        if len(dates) == 1:
            return ParsedDates({}, DateDoubt.NO_DATE, year_first[0])
        either_way = read(orders[0]), read(DateOrder.YMD)
        closest = min(either_way, key=lambda days: max(days.values()) - min(days.values()))
        return ParsedDates(closest, DateDoubt.ORDER, year_first[0])
    if month_first:
        return ParsedDates(read(orders[0]), DateDoubt.ORDER, month_first[0])
    return ParsedDates(read(orders[0]))


def month_named(text: str) -> str | None:
    """Return the `YYYY-MM` of a text such as `2024-09`, `9/2024` or `Sep 2024`, or None."""
    matched = re.fullmatch(r"((?:19|20)[0-9]{2})\W+(\w+)|(\w+)\W+(?:de )?((?:19|20)[0-9]{2})", text.lower())
    year, word = (matched[1] or matched[4], matched[2] or matched[3]) if matched else ("", "")
    number = int(word) if re.fullmatch("[0-9]{1,2}", word) else vocabulary.month_number(word)
    return f"{year}-{number:02}" if 1 <= number <= 12 else None


def made_by_excel(text: str) -> bool:
    """True if the text is a date or a time, such as Excel makes of the results `1-0`, `1/2` and `1:0`."""
    if readings(text) or re.fullmatch(rf"{TIME_OF_DAY}( [AP]M)?|1[89][0-9]{{2}}-.*", text):
        return True
    return _short_date(text) is not None


def score_behind_excel_time(text: str) -> str:
    """Return `3:1` for `03:01:00`, and `25:23` for `1 day, 1:23:00`. Any other text is returned as it is."""
    found = re.fullmatch("(?:([1-4]) days?, )?([0-9]{1,2}):([0-5][0-9])(?::00)?", text)
    return f"{24 * int(found[1] or 0) + int(found[2])}:{int(found[3])}" if found else text


def score_behind_excel_date(text: str) -> float | None:
    """Return the score behind a date that Excel made: 0.5 from `1/2`, 1 from `1-0`, or else None."""
    days = list(readings(text).values())
    pairs = [{day.day, day.month} for day in days] + [_short_date(text)]
    if {1, 2} in pairs:
        return 0.5
    return 1 if {0, 1} in pairs or date(2000, 1, 1) in days else None


def _short_date(text: str) -> set[int] | None:
    """Return the two numbers in a date such as `Jan-00` or `01-feb`, the month being one, or None."""
    parts = sorted(fold(text).split())
    if len(parts) != 2 or not re.fullmatch("[0-9]{1,2}", parts[0]):
        return None
    month = vocabulary.month_number(parts[1])
    return {int(parts[0]), month} if month else None


def _in_every_order(year: str, month: str, day: str) -> dict[DateOrder, date]:
    """Return an unambiguous date as the reading of every order, or no readings if it is invalid."""
    found = _valid_date(year, month, day)
    return dict.fromkeys(DateOrder, found) if found else {}


def _valid_date(year: str, month: str, day: str) -> date | None:
    """Return the date if it is valid and within 1900 to 2099, or None. A two-digit year is 1970 to 2069."""
    if len(year) == 2:
        year = ("20" if int(year) < 70 else "19") + year
    try:
        return date(int(year), int(month), int(day)) if 1900 <= int(year) < 2100 else None
    except ValueError:
        return None


def lack_years(texts: Collection[str]) -> bool:
    """True if most texts are a day and a month alone, such as `16-08` or `Mon 3rd October`."""

    def lacks_a_year(text: str) -> bool:
        figures = re.findall("[0-9]+", text)
        names_a_month = any(map(vocabulary.month_number, re.findall(r"[^\W\d]+", fold(text))))
        return len(figures) + names_a_month == 2 and all(len(each) < 3 for each in figures)

    return 2 * sum(map(lacks_a_year, texts)) > len(texts)


def is_time_of_day(text: str) -> bool:
    """True for `9:30`, `19:30` and `19:30:00`."""
    return bool(re.fullmatch(TIME_OF_DAY, text))


def seconds_in(text: str) -> float:
    """Return the seconds since midnight of a time stamp such as `2026-03-07 19:30:05`, or NaN."""
    found = re.search("([0-9]{1,2}):([0-9]{2}):([0-9]{2})", text)
    return 3600 * int(found[1]) + 60 * int(found[2]) + int(found[3]) if found else math.nan
