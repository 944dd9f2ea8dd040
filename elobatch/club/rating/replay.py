"""A club's history: a loop over months, each rated as `rate` rates a period."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import cast

import numpy as np
import pandas as pd

from elobatch.club.inputs.decisions import Adjustment
from elobatch.club.inputs.event_ratings import ratings_in_events
from elobatch.club.inputs.files import ClubFiles
from elobatch.club.rating import adjusting
from elobatch.club.settings.table import Newcomers, NonMembers, Settings
from elobatch.engine.prepare import rating_in
from elobatch.engine.rating.month_loop import MonthLoop
from elobatch.engine.rating.participants import Participants
from elobatch.engine.rating.period import EntryTerms, Period, entries_of
from elobatch.engine.rating.turns import turns_of
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool, UpdateInterval
from elobatch.model.days import Month
from elobatch.model.events.tournament import CERTAINTY, POOLED
from elobatch.model.frames import DAY, Array, either, first_rows
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.club import AppliedAdjustment
from elobatch.model.ratings.codes import GameKind, KReason
from elobatch.systems.interface import ESTABLISHED_GAMES, Shift, State

_FAR_AHEAD_DAYS = 366


@dataclass(frozen=True, eq=False)
class ReplayedMonth:
    """How things stood after a month. The arrays have a row for each player of the Participants."""

    month: Month
    rows: slice
    """The month's rows in the table of the club's games."""
    period: Period
    rating: Array
    in_pool: Array
    last_played: Array
    certainty: tuple[Array, Array]
    """The deviation and the volatility."""
    opening_certainty: tuple[Array, Array]
    decided: list[Adjustment]
    adjusted: list[AppliedAdjustment]
    """The points that the `decided` adjustments and a new season's reset added."""


class Replay(MonthLoop):
    """A club's ratings as they are carried forward from month to month, through games and adjustments."""

    def __init__(
        self, files: ClubFiles, participants: Participants, settings: Settings, findings: Findings
    ) -> None:
        self.findings = findings
        self.files, self.participants, self.settings, self.system = (
            files,
            participants,
            settings,
            settings.system.rules,
        )
        players = participants.players.join(files.people, on="person")
        self.member, self.k = players["member"].to_numpy(), players["k"].to_numpy()
        self.standard_player = players["standard_player"].to_numpy()
        self.outsider = ~self.member & (settings.non_members is NonMembers.GUEST)
        self._ratings_in_events = ratings_in_events(files, findings)
        super().__init__(self.system, self._initial_state(players))
        self.started = ~np.isnan(self.state.rating)
        rated_in = [players[f"{pool}_rating"] > 0 for pool in POOLS[1:]]
        self.in_pool = np.choose(players["pool"], [self.member, *rated_in])
        self.last_played = days.months_of(players["played_before"]).copy()

    def _initial_state(self, players: pd.DataFrame) -> State:
        """Return the rating system's state before the first month, from the members table's figures."""
        standard = players["pool"].to_numpy() == 0
        current = np.where(standard, players["current_rating"], np.nan)
        rating = either(rating_in(players["pool"].to_numpy(), players), current)
        rated = rating > 0
        facts = {"rating": np.where(rated, rating, np.nan), "birth_year": players["birth_year"].to_numpy()}
        # These columns name no pool, so they hold in standard; the games also wherever there is a rating.
        facts["previous_games"] = np.where(standard | rated, players["previous_games"], np.nan)
        facts |= {name: np.where(standard, players[name], np.nan) for name in ("peak", *POOLED, *CERTAINTY)}
        facts["previous_games"] = either(facts["previous_games"], np.where(rated, ESTABLISHED_GAMES, 0))
        return self.system.begin(facts)

    def months(self, first: Month, last: Month) -> Iterator[ReplayedMonth]:
        """Rate each month from `first` to `last`, adjustments included, and yield how things then stand."""
        game_months, due = self.files.months, self._adjustments_by_month(first)
        for month in self.going_through(np.arange(first, last + days.months(1), days.months(1))):
            rows, settings = (
                slice(*np.searchsorted(game_months, [month, month + days.months(1)])),
                self.settings.in_month(month),
            )
            opening = self.state
            adjusted = self._begin_season(month, settings)
            between_games = [each for each in due[month] if self._follows_a_game(each, rows, settings)]
            adjusted += [
                self._adjust(each, rows, settings) for each in due[month] if each not in between_games
            ]
            period = self._rate_month(month, rows, settings, between_games)
            adjusted += map(self._applied_adjustment, between_games, period.rated.shifted)
            for each in between_games:
                self._check_adjusted_rating(each, self.state.rating[self._player_of(each)])
            if month == self.settings.opening_month:  # Even with no games, a month makes a deviation grow.
                self.state = opening
            rating = self.state.rating.copy()
            if settings.newcomers is Newcomers.START:
                rating[self.member & ~self.started] = settings.start_rating
            yield ReplayedMonth(
                month,
                rows,
                period,
                rating,
                in_pool=self.in_pool.copy(),
                last_played=self.last_played.copy(),
                certainty=self.state.certainty(),
                opening_certainty=opening.certainty(),
                decided=due[month],
                adjusted=adjusted,
            )

    def _adjustments_by_month(self, first: Month) -> dict[Month, list[Adjustment]]:
        """Return the adjustments grouped by month, and record a problem for each doubtful one.

        Those of guests and those before the club's `start` are left out. Others before `first` move to it.
        """
        due = defaultdict(list)
        for each in sorted(self.files.adjustments, key=lambda each: each.day):
            month = days.month_of(each.day)
            if self.outsider[self._player_of(each)]:
                self.findings.error(
                    "bad-adjustment.guest", each.place, name=self.files.roster.names[each.person]
                )
            elif self.settings.start is not None and month < self.settings.start:
                self.findings.warning("bad-adjustment.early", each.place, period=str(self.settings.start))
            else:
                due[max(month, first)].append(each._replace(day=max(each.day, days.first_day(first))))
            if each.pool is not Pool.STANDARD and not self.settings.separate_pools:
                self.findings.warning("bad-adjustment.pool", each.place)
            if (each.day - days.today()).days > _FAR_AHEAD_DAYS:
                self.findings.warning("future-game.adjustment", each.place, day=each.day)
        return due

    def _player_of(self, adjustment: Adjustment) -> int:
        """Return the index of the player, a person in one pool, whom the adjustment is for."""
        if not self.settings.separate_pools:
            return adjustment.person
        return adjustment.person * len(POOLS) + POOLS.index(adjustment.pool)

    def _applied_adjustment(self, adjustment: Adjustment, amount: float) -> AppliedAdjustment:
        """Return the record that this adjustment moved its player's rating by `amount`."""
        return self._change_record(self._player_of(adjustment), adjustment.day, amount, adjustment.reason)

    def _change_record(self, player: int, day: date, amount: float, reason: str | None) -> AppliedAdjustment:
        """Return the record that a player's rating moved by `amount` on that day, outside any game."""
        key, pool = (self.participants.players[name].iat[player] for name in ("key", "pool"))
        return AppliedAdjustment(str(key), POOLS[cast(int, pool)].value, day.isoformat(), amount, reason)

    def _begin_season(self, month: Month, settings: Settings) -> list[AppliedAdjustment]:
        """Move all ratings towards the start rating if `regress` is due this month. Return the changes."""
        if month == self.settings.opening_month or not (share := self.settings.regress_in(month)):
            return []
        before = self.state.rating
        after = adjusting.regressed(before, share, settings.start_rating, whole=self.system.scale.official)
        self.state = replace(self.state, rating=after)
        moved = np.flatnonzero(np.abs(after - before) > 0).tolist()
        return [
            self._change_record(each, days.first_day(month), float(after[each] - before[each]), None)
            for each in moved
        ]

    def _follows_a_game(self, adjustment: Adjustment, rows: slice, settings: Settings) -> bool:
        """True if ratings change after every game, and the player played earlier in the month.

        Any other adjustment can be applied as the month begins.
        """
        if settings.update is not UpdateInterval.GAME:
            return False
        earlier = self.files.tournament.games["counts_on"].to_numpy()[rows] < np.datetime64(adjustment.day)
        return self._player_of(adjustment) in self._players_in(rows)[earlier]

    def _adjust(self, adjustment: Adjustment, rows: slice, settings: Settings) -> AppliedAdjustment:
        """Apply an adjustment before the month's games, and return the record of it.

        If the new rating would be impossible, record an error and change it by 0.
        """
        player = self._player_of(adjustment)
        # A newcomer first gets the rating that they would have started on.
        is_their_game = self._players_in(rows) == player
        self._admit(
            np.array([player]), np.append(self._ratings_in_events[rows][is_their_game], np.nan)[:1], settings
        )
        rating = self.state.rating.copy()
        before = float(either(rating[player], adjustment.rating))
        amount = adjusting.amount_of(adjustment, before)
        rating[player] = before + amount
        if self._check_adjusted_rating(adjustment, rating[player]):
            self.state = replace(self.state, rating=rating)
            return self._applied_adjustment(adjustment, amount)
        return self._applied_adjustment(adjustment, 0)

    def _check_adjusted_rating(self, adjustment: Adjustment, rating: float) -> bool:
        """True if the rating after an adjustment is on the scale. If it is not, record an error."""
        if not (is_possible := self.system.scale.has_rating(rating)):
            key = "bad-adjustment.unrated" if np.isnan(rating) else "bad-adjustment.range"
            self.findings.error(key, adjustment.place, name=self.files.roster.names[adjustment.person])
        return is_possible

    def _players_in(self, rows: slice) -> Array:
        """Return the player's index for each of these rows of the club's games."""
        entrants = self.files.tournament.games["entrant"].to_numpy()[rows]
        return np.asarray(self.participants.entrants["player"].to_numpy()[entrants])

    def _shift(self, adjustment: Adjustment, rows: slice) -> Shift:
        """Return an adjustment as a Shift, timed before the month's first game on or after its day."""
        later = self.files.tournament.games["counts_on"].to_numpy()[rows] >= np.datetime64(adjustment.day)
        turn = self._turns[rows][later].min() if later.any() else np.inf
        return Shift(turn, self._player_of(adjustment), adjustment.rating, adjustment.change)

    def _rate_month(
        self, month: Month, rows: slice, settings: Settings, between_games: list[Adjustment]
    ) -> Period:
        """Rate a month's games as one period, carry the new ratings forward, and return the period."""
        period_games = self.participants.seat(rows)
        if settings.update is UpdateInterval.GAME:
            shifts = [self._shift(each, rows) for each in between_games]
            period_games = replace(
                period_games, sides=period_games.sides._replace(turn=self._turns[rows], shifts=shifts)
            )
        player, sides = period_games.entries["player"].to_numpy(), period_games.sides
        a_game = first_rows(sides.entry)
        in_event = self._ratings_in_events[rows][a_game]
        self._admit(player, in_event, settings)
        terms = EntryTerms(
            self._event_starts[rows][a_game],
            np.where(self.outsider[player], in_event, self.state.rating[player]),
            np.full(len(player), settings.k) if settings.k else self.k[player],
            np.full(len(player), (KReason.OPTION if settings.k else KReason.PLAYERS).value),
        )
        rated = self.rate_month(entries_of(period_games, terms), sides, settings.rule_options)
        self.state = replace(self.state, rating=np.where(self.outsider, np.nan, self.state.rating))
        self.last_played[player[sides.entry[sides.kind != GameKind.FORFEIT.value]]] = month
        return Period(period_games, terms, rated)

    def _admit(self, player: Array, in_event: Array, settings: Settings) -> None:
        """Give a starting rating to those who play in a pool for the first time."""
        self.in_pool[player] = True
        new = np.flatnonzero(~self.started[player] & ~self.outsider[player])
        newcomers, first = np.unique(player[new], return_index=True)
        fallback = settings.start_rating if settings.newcomers is Newcomers.START else np.nan
        rating = self.state.rating
        rating[newcomers] = either(rating[self.standard_player[newcomers]], in_event[new[first]], fallback)
        self.started[newcomers] = True

    @cached_property
    def _event_starts(self) -> Array:
        """Return, for each game, the day on which its event counts as starting.

        An event that began in an earlier month starts anew with this month's first game.
        """
        games = self.files.tournament.games
        start, month = self.files.tournament.by_event("start", DAY)[games["event"]], games["month"].to_numpy()
        first_game = games.groupby(["month", "event"])["day"].transform("min").to_numpy()
        return either(np.where(start >= month, start, np.fmax(first_game, start)), month)

    @cached_property
    def _turns(self) -> Array:
        """Return each game's turn in the order of play: by date, then round, then file and row."""
        return turns_of(self.files.tournament, self.files.tournament.games["counts_on"].to_numpy())
