"""Rating month after month, each on the ratings that are given for it or that the month before left."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from elobatch.engine.rating.month_loop import MonthLoop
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


class Bases(NamedTuple):
    """For each entry, what may replace the carried rating as the one that a month's change is added to."""

    given: Array
    """A rating that its event has not given just before, or NaN."""
    stands_in: Array
    """True if that is from another month's list, and so says nothing of what a later one holds."""
    current: Array
    """The `Current rating`, or NaN."""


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


class Course(MonthLoop):
    """The months of `rate`, in which a rating that is given takes the place of one that is carried."""

    def __init__(self, system: RatingSystem, state: State, rule_options: RuleOptions) -> None:
        super().__init__(system, state)
        self.rule_options = rule_options
        self._last_given = np.full(len(state.rating), np.nan)
        self._origin = np.full(len(state.rating), np.nan)
        """The rating that each player last began from. Whole points are counted from there."""

    def months(self, games: PeriodGames, terms: EntryTerms, bases: Bases) -> Iterator[RatedMonth]:
        """Rate games that are seated by month, and yield each month that has any."""
        month, player = days.months_of(games.entries["month"]), games.entries["player"].to_numpy()
        is_standard = games.entries["pool"].to_numpy() == 0
        firsts = np.unique(month.astype(np.int64), return_index=True)[1].tolist()
        parts = zip(pairwise([*firsts, len(month)]), _rows_from(games.sides, firsts), strict=True)
        for current, ((first, end), rows) in zip(self.going_through(month[firsts]), parts, strict=True):
            rescaled = self.system.rescaled(self.state.rating, month[max(first - 1, 0)], current)
            self.state = replace(self.state, rating=rescaled)
            own = slice(first, end)
            entries = Entries(
                len(self.state.rating), player[own], is_standard[own], *(each[own] for each in terms)
            )
            entries = self._begin_month(entries, Bases._make(each[own] for each in bases))
            yield self._rate(current, rows, entries, _part_of(games.sides, rows, first))

    def _rate(self, month: "days.Month", rows: slice | Array, entries: Entries, sides: Sides) -> RatedMonth:
        """Rate one month, and keep the new ratings."""
        of_the_day = days.month_of(days.today()) if np.isnat(month) else month
        rated = self.rate_month(entries, sides, self.rule_options._replace(month=of_the_day))
        players = np.unique(entries.player)
        figures = self._in_whole_points(
            {name: each[players] for name, each in rated.players.items()}, players
        )
        return RatedMonth(
            month, rows, entries, sides, players, rated._replace(state=State(players[:0]), players=figures)
        )

    def _begin_month(self, entries: Entries, bases: Bases) -> Entries:
        """Set the ratings that the month's changes are added to, and return the entries with all theirs.

        A given rating that differs from the one given before has taken in the changes since.
        """
        latest, carried = entries.last(bases.given > 0), self.state.rating
        given, current = take(bases.given, latest), take(bases.current, entries.last(bases.current > 0))
        is_new = (given > 0) & (given != self._last_given)
        self._last_given = np.where(
            take(bases.stands_in, latest, False), np.nan, either(given, self._last_given)
        )
        self._origin[is_new | (current > 0)] = np.nan
        has_played = ~np.isnan(carried)
        # With no rating in its state, a system goes by the player's latest event.
        is_as_played = ~has_played & (given == take(entries.rating, latest))
        base = np.where(is_new & ~is_as_played, given, carried)
        self.state = replace(self.state, rating=either(current, base))
        rating = either(entries.rating, np.where(has_played, base, np.nan)[entries.player])
        return entries._replace(rating=np.where(rating == UNRATED, np.nan, rating))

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
    if part.turn is not None and (part.turn == NOBODY).all():
        part = part._replace(turn=None)
    return part.reseated(lambda seat: seat - first) if first else part
