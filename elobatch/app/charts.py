"""Where the marks of a chart stand, in per cent of its width and height. Templates draw them as SVG."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MARGIN = 4


class Bar(NamedTuple):
    """A horizontal bar's left edge and length, in per cent of the chart's width."""

    start: float
    length: float


class Axis(NamedTuple):
    """A chart's axis: the range of its values, and where its ticks are."""

    low: float
    high: float
    ticks: list[float]

    @classmethod
    def around(cls, values: Sequence[float]) -> "Axis":
        """Return an axis that covers the values, with a few round ticks."""
        low, high = min(values), max(max(values), min(values) + 5)
        unit = 10 ** math.floor(math.log10((high - low) / 5))
        step = next(unit * each for each in (1, 2, 5, 10, 20) if (high - low) / (unit * each) <= 6)
        first, last = math.floor(low / step), math.ceil(high / step)
        return cls(first * step, last * step, [each * step for each in range(first, last + 1)])

    def across(self, value: float) -> float:
        """Return a value's horizontal position, in per cent from the chart's left edge."""
        return round(_MARGIN + (100 - 2 * _MARGIN) * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        """Return a value's vertical position, in per cent from the chart's top.

        Higher values are higher up.
        """
        return round(100 - self.across(value), 2)


def bars(values: Sequence[float]) -> list[Bar]:
    """Return a bar from the middle for each value, scaled to the longest: gains right, losses left."""
    longest = max(map(abs, values), default=0) or 1
    lengths = [round(50 * value / longest, 2) for value in values]
    return [Bar(50 + min(length, 0), abs(length)) for length in lengths]


class Course(NamedTuple):
    """A player's rating after each of some months, and the axes that they are drawn on."""

    ratings: Mapping[str, float]
    start: float | None
    """The rating before the first of the months, if there was one."""
    months: Axis
    heights: Axis

    @classmethod
    def of(cls, ratings: Mapping[str, float], start: float | None = None) -> "Course | None":
        """Return the course of these ratings by month, or None if they are too few for a line."""
        numbers = list(map(_month_number, ratings))
        if len(numbers) < 2:
            return None
        months = Axis(numbers[0] - 1 if start else numbers[0], numbers[-1], [])
        return cls(ratings, start, months, Axis.around([*filter(None, [start]), *ratings.values()]))

    def across(self, month: str) -> float:
        return self.months.across(_month_number(month))


def _month_number(month: str) -> int:
    return 12 * int(month[:4]) + int(month[5:])
