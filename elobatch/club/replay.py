"""A club's history: a loop over months, each rated as `rate` rates a period."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from elobatch.club.files import ClubFiles
from elobatch.club.settings import Newcomers, NonMembers, Settings, Update
from elobatch.engine.lineup import Lineup
from elobatch.engine.period import Period, Terms, rate_period
from elobatch.engine.prepare import rating_in
from elobatch.model.choices import POOLS
from elobatch.model.codes import Kind, KReason
from elobatch.model.days import MONTH, Month
from elobatch.model.frames import DAY, Array, either, take
from elobatch.model.tournament import CERTAINTY, POOLED, UNRATED, read_as
from elobatch.systems.interface import ESTABLISHED_GAMES, State, Tuning


@dataclass(frozen=True, eq=False)
class Replayed:
    """How things stood after a month. The arrays have a row for each player of the lineup."""

    month: Month
    rows: slice
    """Of the club's games."""
    period: Period
    rating: Array
    in_pool: Array
    last_played: Array


class Replay:
    def __init__(self, files: ClubFiles, lineup: Lineup, settings: Settings) -> None:
        self.files, self.lineup, self.settings, self.system = files, lineup, settings, settings.system.rules
        players = lineup.players.join(files.people, on="person")
        self.member, self.k = players["member"].to_numpy(), players["k"].to_numpy()
        self.standard_player = players["standard_player"].to_numpy()
        self.outsider = ~self.member & (settings.non_members is NonMembers.GUEST)
        self.state = self._begin(players)
        self.started = ~np.isnan(self.state["rating"])
        rated_in = [players[f"{pool}_rating"] > 0 for pool in POOLS[1:]]
        self.in_pool = np.choose(players["pool"], [self.member, *rated_in])
        self.last_played = np.full(len(players), np.datetime64("NaT"), MONTH)

    def _begin(self, players: pd.DataFrame) -> State:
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

    def months(self, first: Month, last: Month) -> Iterator[Replayed]:
        of_games = self.files.months
        for month in np.arange(first, last + 1):
            rows, settings = (
                slice(*np.searchsorted(of_games, [month, month + 1])),
                self.settings.in_month(month),
            )
            period = self._rate(month, rows, settings)
            rating = self.state["rating"].copy()
            if settings.newcomers is Newcomers.START:
                rating[self.member & ~self.started] = settings.start_rating
            yield Replayed(month, rows, period, rating, self.in_pool.copy(), self.last_played.copy())

    def _rate(self, month: Month, rows: slice, settings: Settings) -> Period:
        seating = self.lineup.seat(self.files.tournament.games[rows])
        if settings.update is Update.GAME:
            seating = replace(seating, sides=seating.sides._replace(turn=self._turns[rows]))
        player, sides = seating.entries["player"].to_numpy(), seating.sides
        _, a_game = np.unique(sides.entry, return_index=True)
        in_event = self._ratings_in_events[rows][a_game]
        self._admit(player, in_event, settings)
        terms = Terms(
            self._starts[rows][a_game],
            np.where(self.outsider[player], in_event, self.state["rating"][player]),
            np.full(len(player), settings.k) if settings.k else self.k[player],
            np.full(len(player), KReason.OPTION if settings.k else KReason.PLAYERS),
        )
        tuning = Tuning(settings.start_rating, floor=settings.newcomers is Newcomers.FIDE, carried=True)
        period = rate_period(seating, terms, self.system, self.state, tuning)
        after = period.rated.state
        self.state = after | {"rating": np.where(self.outsider, np.nan, after["rating"])}
        self.last_played[player[sides.entry[sides.kind != Kind.FORFEIT]]] = month
        return period

    def _admit(self, player: Array, in_event: Array, settings: Settings) -> None:
        """Give a starting rating to those who play in a pool for the first time."""
        self.in_pool[player] = True
        new = np.flatnonzero(~self.started[player] & ~self.outsider[player])
        newcomers, first = np.unique(player[new], return_index=True)
        fallback = settings.start_rating if settings.newcomers is Newcomers.START else np.nan
        rating = self.state["rating"]
        rating[newcomers] = either(rating[self.standard_player[newcomers]], in_event[new[first]], fallback)
        self.started[newcomers] = True

    @cached_property
    def _ratings_in_events(self) -> Array:
        """For each game, the earliest rating that its event gives the player in that month."""
        games = self.files.tournament.games
        by_day = games.replace({"rating": {UNRATED: np.nan}}).sort_values("day", kind="stable")
        earliest = by_day.groupby(["month", "event", "person"])["rating"].transform("first")
        return earliest[games.index].to_numpy()

    @cached_property
    def _starts(self) -> Array:
        """For each game. An event that began in an earlier month starts anew with this month's first game."""
        games = self.files.tournament.games
        start, month = self.files.tournament.by_event("start", DAY)[games["event"]], games["month"].to_numpy()
        first_game = games.groupby(["month", "event"])["day"].transform("min").to_numpy()
        return either(np.where(start >= month, start, np.fmax(first_game, start)), month)

    @cached_property
    def _turns(self) -> Array:
        """Number the pairings by date, then round, then file and row."""
        tournament = self.files.tournament
        games = tournament.games.fillna({"round": 0})
        table, _ = pd.factorize(pd.Series([event.table for event in tournament.events], dtype=object))
        # A crosstable has a game on two rows, and a double round robin has two games on the same two.
        on_two_rows = tournament.by_event("row_per_player", bool)[games["event"]]
        other_row = np.where(on_two_rows, take(tournament.entrants["row"], games["opponent"]), games["row"])
        leg = games.groupby(["month", "entrant", "opponent", "round"]).cumcount()
        order = games[["counts_on", "round"]].assign(
            table=table[read_as(games)],
            leg=leg.where(on_two_rows, 0),
            top=np.minimum(games["row"], other_row),
            bottom=np.maximum(games["row"], other_row),
        )
        return order.groupby(list(order)).ngroup().to_numpy()
