"""Rating month after month, each on the ratings that are given for it or that the month before left."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from elobatch.engine.rating.participants import PeriodGames
from elobatch.engine.rating.period import EntryTerms
from elobatch.model import days
from elobatch.model.events.tournament import UNRATED
from elobatch.model.frames import NOBODY, Array, either, take
from elobatch.systems.interface import (
    Entries,
    Figures,
    RatedPeriod,
    RatingSystem,
    RuleOptions,
    Sides,
    State,
    round_half_away,
)


class RatedMonth(NamedTuple):
    """One month's part of the games, and what the rules made of it."""

    month: "days.Month"
    """NaT if no game has a date."""
    rows: slice | Array
    """Its rows of the sides."""
    entries: Entries
    """With the ratings that they were played on."""
    sides: Sides
    players: Array
    """Those who took part."""
    rated: RatedPeriod
    """Its `players` has only those, and its state is not kept."""


class Course:
    """The players' ratings as they are carried from month to month."""

    def __init__(self, system: RatingSystem, state: State, rule_options: RuleOptions) -> None:
        self.system, self.state = system, state
        self.rule_options = rule_options._replace(carried=True)
        self._last_given = np.full(len(state.rating), np.nan)
        self._origin = np.full(len(state.rating), np.nan)
        """The rating that each player last began from. Whole points are counted from there."""

    def months(self, games: PeriodGames, terms: EntryTerms) -> Iterator[RatedMonth]:
        """Rate games that are seated by month, and yield each month that has any."""
        month, player = days.months_of(games.entries["month"]), games.entries["player"].to_numpy()
        is_standard = games.entries["pool"].to_numpy() == 0
        firsts = np.unique(month.astype(np.int64), return_index=True)[1].tolist()
        for (first, end), rows in zip(
            pairwise([*firsts, len(month)]), _rows_from(games.sides, firsts), strict=True
        ):
            if first:
                self._move_on(month[first - 1], month[first])
            own = slice(first, end)
            entries = Entries(
                len(self.state.rating), player[own], is_standard[own], *(each[own] for each in terms)
            )
            yield self._rate(month[first], rows, entries, _part_of(games.sides, rows, first))

    def _move_on(self, last: "days.Month", month: "days.Month") -> None:
        """Carry the state from the end of one month to the start of a later one."""
        state = self.system.after_a_pause(self.state, int(month.astype(int) - last.astype(int)) - 1)
        self.state = replace(state, rating=self.system.rescaled(state.rating, last, month))

    def _rate(self, month: "days.Month", rows: slice | Array, entries: Entries, sides: Sides) -> RatedMonth:
        """Rate one month, and keep the new ratings."""
        carried = self._take_in(take(entries.rating, entries.last(entries.rating > 0)))
        rating = either(entries.rating, carried[entries.player])
        entries = entries._replace(rating=np.where(rating == UNRATED, np.nan, rating))
        of_the_day = days.month_of(days.today()) if np.isnat(month) else month
        rated = self.system.rate(self.state, entries, sides, self.rule_options._replace(month=of_the_day))
        self.state, players = rated.state, np.unique(entries.player)
        figures = self._in_whole_points(
            {name: each[players] for name, each in rated.players.items()}, players
        )
        return RatedMonth(
            month, rows, entries, sides, players, rated._replace(state=State(players[:0]), players=figures)
        )

    def _take_in(self, given: Array) -> Array:
        """Begin afresh from each rating that differs from the one given before: it holds the changes since.

        The first that is given leaves a `Current rating` in place. Return what each player plays on where
        nothing is given.
        """
        is_current = np.isnan(self._origin) & ~np.isnan(self.state.rating)
        is_new = (given > 0) & (given != self._last_given) & ~is_current
        carried = np.where(is_new & ~np.isnan(self.state.rating), given, self.state.rating)
        self.state = replace(self.state, rating=np.where(is_new, np.nan, self.state.rating))
        self._origin[is_new] = np.nan
        self._last_given = either(given, self._last_given)
        return carried

    def _in_whole_points(self, figures: Figures, players: Array) -> Figures:
        """Return a month's figures as shown, in which the changes add up though fractions are carried."""
        origin = self._origin[players] = either(
            self._origin[players], figures["rating"], figures["new_rating"]
        )
        before, after, new = (
            origin + round_half_away(each - origin)
            for each in (figures["rating"], figures["rating"] + figures["change"], figures["new_rating"])
        )
        return figures | {"rating": before, "change": (after - before).round(), "new_rating": new}


def _rows_from(sides: Sides, firsts: list[int]) -> list[slice | Array]:
    """Return each month's rows of the sides, given its first entry."""
    if len(firsts) == 1:
        return [slice(None)]
    month = np.searchsorted(firsts, sides.entry, "right") - 1
    return list(np.split(np.argsort(month, kind="stable"), np.cumsum(np.bincount(month))[:-1]))


def _part_of(sides: Sides, rows: slice | Array, first: int) -> Sides:
    """Return these rows of the sides, with their entries counted from the `first`."""
    part = Sides._make(each[rows] if isinstance(each, np.ndarray) else each for each in sides)
    if not first:
        return part
    return Sides._make((*(np.where(seat == NOBODY, NOBODY, seat - first) for seat in part[:4]), *part[4:]))
