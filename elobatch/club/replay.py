"""A club's history, played through month by month with the rules that `rate` uses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from elobatch.club.evidence import Evidence
from elobatch.club.settings import Newcomers, NonMembers, Settings, Update
from elobatch.engine.rated import Period
from elobatch.engine.seating import Seating, order_of_play, seat
from elobatch.engine.sources import either, pool_ratings, pooled_games
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool, System
from elobatch.model.codes import Kind, KReason, Status
from elobatch.model.columns import Array, extremes, first_rows, group, pick
from elobatch.model.tournament import Layout
from elobatch.systems import elo, fide
from elobatch.systems.first_rating import POOLED_MONTHS
from elobatch.systems.inputs import Entries, Players
from elobatch.systems.k_factor import ESTABLISHED_GAMES
from elobatch.systems.outputs import Rated


@dataclass(frozen=True, eq=False)
class Month:
    """How things stood after a month. The arrays have a row for each person and a column for each pool."""

    number: int
    rows: Array
    """Its games, as rows of the evidence."""
    period: Period | None
    rating: Array
    """NaN for the unrated."""
    in_pool: Array
    last_played: Array
    """A month; 0 for never."""


def replay(evidence: Evidence, settings: Settings, first: int, last: int) -> Iterator[Month]:
    club = _Club(evidence, settings, first)
    order = np.argsort(evidence.month, kind="stable")
    bounds = np.searchsorted(evidence.month[order], np.arange(first, last + 2))
    for number, (start, end) in enumerate(pairwise(bounds), first):
        yield club.play(number, order[start:end], settings.in_month(number))


class _Club:
    """What is carried from month to month."""

    def __init__(self, evidence: Evidence, settings: Settings, first_month: int) -> None:
        self.evidence, facts, events = evidence, evidence.facts, evidence.results.events
        self.outsider = ~evidence.member & (settings.non_members is NonMembers.GUEST)
        given = pool_ratings(facts)
        given[:, 0] = either(given[:, 0], facts.current_rating)
        self.rating = np.where(given > 0, given, np.nan)
        self.started = given > 0
        self.games = np.where(self.started, ESTABLISHED_GAMES, 0)
        stated = ~np.isnan(facts.previous_games)[:, None] & (self.started | (np.arange(len(POOLS)) == 0))
        self.games = np.where(stated, facts.previous_games[:, None], self.games).astype(np.int64)
        self.peak = np.fmax(np.nan_to_num(facts.peak)[:, None] * self.started, self.rating)
        self.peak[:, 0] = np.fmax(self.peak[:, 0], facts.peak)
        self.last_played = np.zeros(given.shape, np.int32)
        self.in_pool = (
            np.column_stack([getattr(facts, f"{pool}_rating") > 0 for pool in POOLS])
            & settings.separate_pools
        )
        self.in_pool[:, 0] = evidence.member
        earlier = np.zeros((*given.shape, 3), np.int64)
        earlier[:, 0] = np.column_stack(list(pooled_games(facts).values()))
        self.pooled = {first_month - 1: earlier}
        """By month: the unrated's games, half points and opponents' ratings."""
        self.debuted = earlier[..., 0] > 0

        self.pools = np.array(
            [POOLS.index(each.pool or Pool.STANDARD) * settings.separate_pools for each in events], np.int8
        )
        self.event_starts = np.array([each.start for each in events], np.int32)
        self.order = order_of_play([(each.start, each.end or each.start, each.name) for each in events])

    def play(self, month: int, rows: Array, settings: Settings) -> Month:
        period = self._rate(month, rows, settings) if len(rows) else None
        rating = self.rating.copy()
        if settings.newcomers is Newcomers.START:
            rating[~self.started & self.evidence.member[:, None]] = settings.start_rating
        return Month(month, rows, period, rating, self.in_pool.copy(), self.last_played.copy())

    def _rate(self, month: int, rows: Array, settings: Settings) -> Period:
        results, roster, facts = self.evidence.results, self.evidence.roster, self.evidence.facts
        seating = seat(
            results.games.take(rows), results.entrants.event, roster.of_entrant, self.pools, self.order
        )
        person, slot = seating.person, (seating.person, seating.pool)
        in_event = pick(seating.games.rating, seating.earliest(seating.games.rating > 0), 0)
        self._admit(seating, in_event[first_rows(seating.player, len(person))], settings)

        self.pooled = {when: sums for when, sums in self.pooled.items() if month - when < POOLED_MONTHS}
        pooled = sum((sums[slot] for sums in self.pooled.values()), np.zeros((len(person), 3), np.int64))
        players = Players.build(
            len(person),
            birth_year=np.nan_to_num(facts.birth_year[person]),
            previous_games=self.games[slot],
            peak=self.peak[slot],
            pooled_games=pooled[:, 0],
            pooled_score=pooled[:, 1],
            pooled_ratings=pooled[:, 2],
            debuted=self.debuted[slot],
        )
        # An event that began in an earlier month starts anew with this month's first game.
        first_days, _ = extremes(seating.event[seating.sides.entry], len(results.events), seating.games.day)
        starts = np.where(
            self.event_starts < days.first_day(month),
            np.maximum(first_days, self.event_starts),
            self.event_starts,
        )
        entries = Entries.build(
            len(seating.player),
            player=seating.player,
            pool=seating.pool[seating.player],
            start=np.where(starts, starts, days.first_day(month))[seating.event],
            rating=np.where(
                self.outsider[person][seating.player],
                in_event,
                np.nan_to_num(self.rating[slot])[seating.player],
            ),
            k=settings.k or np.nan_to_num(facts.k[person])[seating.player],
            k_reason=KReason.OPTION if settings.k else KReason.PLAYERS,
        )
        if settings.system is System.FIDE:
            rated = fide.rate_period(
                players, entries, seating.sides, floor=settings.newcomers is Newcomers.FIDE
            )
        else:
            pairing = self._order_of_games(rows) if settings.update is Update.GAME else None
            rated = elo.rate_period(players, entries, seating.sides, settings.start_rating, pairing)
            # Carried unrounded.
            exact = rated.players.change_exact
            rated = replace(
                rated, players=replace(rated.players, change=exact, new_rating=rated.players.rating + exact)
            )
        self._carry(month, seating, rated, pooled)
        return Period(results.events, roster.names, roster.fide_ids, roster.ids, seating, rated)

    def _admit(self, seating: Seating, first_event_rating: Array, settings: Settings) -> None:
        """Give a starting rating to those who play in a pool for the first time."""
        slot = seating.person, seating.pool
        new = ~self.started[slot] & ~self.outsider[seating.person]
        fallback = settings.start_rating if settings.newcomers is Newcomers.START else np.nan
        start = either(
            self.rating[seating.person, 0], np.where(first_event_rating, first_event_rating, fallback)
        )
        self.rating[slot] = np.where(new, start, self.rating[slot])
        self.peak[slot] = np.fmax(self.peak[slot], self.rating[slot])
        self.started[slot] |= new
        self.in_pool[slot] = True

    def _carry(self, month: int, seating: Seating, rated: Rated, pooled: Array) -> None:
        slot, players, first = (seating.person, seating.pool), rated.players, rated.first_ratings
        self.rating[slot] = np.where(self.outsider[seating.person], np.nan, players.new_rating)
        self.peak[slot] = np.fmax(self.peak[slot], self.rating[slot])
        self.games[slot] += players.games - first.dropped_games * np.isnan(players.rating)
        played = seating.player[seating.sides.entry[seating.sides.kind != Kind.FORFEIT]]
        self.last_played[seating.person[played], seating.pool[played]] = month

        # Whoever has a rating, or has just lost it, starts any next first rating afresh.
        unrated = players.status == Status.UNRATED
        self.debuted[slot] = unrated & (self.debuted[slot] | (players.games > 0))
        for sums in self.pooled.values():
            sums[seating.person[~unrated], seating.pool[~unrated]] = 0
        if unrated.any():
            totals = np.column_stack([first.games, first.half_points, first.opponent_ratings])
            self.pooled[month] = np.zeros((*self.rating.shape, 3), np.int64)
            self.pooled[month][slot] = (totals - pooled) * unrated[:, None]

    def _order_of_games(self, rows: Array) -> Array:
        """Number the pairings by date, then round, then file and row."""
        results = self.evidence.results
        games, event = results.games.take(rows), results.event_of_game[rows]
        first_event_of: dict[object, int] = {}
        sheet = np.array(
            [
                first_event_of.setdefault((each.grid, each.heading_row), number)
                for number, each in enumerate(results.events)
            ]
        )
        listed = np.array([each.layout is Layout.GAME_LIST for each in results.events])[event]
        # A crosstable has a game on two rows, and a double round robin has two games on the same two.
        opponents_row = np.where(listed, games.row, results.entrants.row[games.opponent])
        pair, first = group(games.entrant, games.opponent, games.round)
        order = np.argsort(pair, kind="stable")
        leg = (np.argsort(order) - np.argsort(order)[first][pair]) * ~listed
        top, bottom = np.minimum(games.row, opponents_row), np.maximum(games.row, opponents_row)
        return group(self.evidence.day[rows], games.round, sheet[event], leg, top, bottom)[0]
