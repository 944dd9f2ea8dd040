"""Pairing the two reports of a game that each side has told."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from elobatch.model.frames import Array
from elobatch.read import thresholds

_DAYS_APART = 3
"""Two players' reports of each other within so many days are of one game."""


class ReportPair(NamedTuple):
    """The positions of one game's two reports, and whether they give it the same result."""

    first: int
    again: int
    agree: bool


@dataclass(frozen=True, eq=False)
class Reports:
    """Games as one side tells them. Each field has an item for each report."""

    sides: Sequence[tuple[object, object]]
    """Who reports, and their opponent."""
    occasions: Array
    """What two reports of one game must share, such as a round."""
    days: Array
    own_scores: Array
    rivals_scores: Array
    is_rematch: Array | None = None
    """Whether the user has said that a report which disagrees is of another game."""
    colours: Array | None = None
    """1 for White and -1 for Black."""
    kinds: Array | None = None
    """Whether it was played or forfeited, as a `GameKind`."""

    def pairs(self) -> Iterator[ReportPair]:
        """Yield each two reports of one game, the earlier first."""
        for first, again in self._matches():
            agree = self.own_scores[first] == self.rivals_scores[again]
            agree &= self.kinds is None or self.kinds[first] == self.kinds[again]
            if agree or self.is_rematch is None or not self.is_rematch[[first, again]].any():
                yield ReportPair(first, again, bool(agree))

    def _matches(self) -> Iterator[tuple[int, int]]:
        """Yield the reports that face each other: those that agree first, and those of one day before others.

        Reports of different days in which both players had the same colour are of two games.
        """
        days, matched = self.days, np.isnan(self.own_scores)
        for days_apart, must_agree in ((0, True), (_DAYS_APART, True), (_DAYS_APART, False)):
            waiting: dict[object, list[int]] = defaultdict(list)
            for index in (each for each in np.argsort(days, kind="stable").tolist() if not matched[each]):
                sides, occasion = self.sides[index], self.occasions[index]
                colour = self.colours[index] if self.colours is not None and days_apart else 0
                others = waiting[sides[::-1], occasion, self.rivals_scores[index] * must_agree, -colour]
                while others and days[index] - days[others[0]] > days_apart:
                    others.pop(0)
                if others:
                    matched[[others[0], index]] = True
                    yield others.pop(0), index
                else:
                    waiting[sides, occasion, self.own_scores[index] * must_agree, colour].append(index)


def are_most_told_twice(pairs: int, rows: int) -> bool:
    """True if so many agreeing pairs, days apart, are too many for rematches in a log of so many rows."""
    return bool(2 * pairs >= thresholds.MOST * rows > 0)
