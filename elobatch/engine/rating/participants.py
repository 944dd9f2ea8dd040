"""From entrants and games to the players, entries and sides that a rating system takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from elobatch.identity.roster import Roster
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.events.tournament import OTHER_PLAYERS, Event, Tournament
from elobatch.model.frames import DAY, NOBODY, Array, positions, texts
from elobatch.systems.interface import Sides


class Participants:
    """Everybody who may be rated, in any number of periods."""

    def __init__(
        self,
        tournament: Tournament,
        roster: Roster,
        pools: Sequence[Pool],
        undated: date,
        keys: Array | None = None,
    ) -> None:
        """Make a player row for each person in each pool, and index the games for `seat`.

        Any pool but `pools` counts as standard. An event with no start is ordered as on `undated`.
        """
        self.tournament, self.roster = tournament, roster
        person, pool = np.divmod(np.arange(len(roster) * len(pools)), len(pools))
        ids = {"fide_id": roster.fide_ids, "id": roster.ids}
        people = {name: np.where(each == "", np.array(None), each) for name, each in ids.items()}
        people |= {"name": roster.names} if keys is None else {"name": roster.names, "key": keys}
        self.players = pd.DataFrame(
            {"person": person, "pool": pool, "standard_player": np.arange(len(pool)) - pool}
            | {name: texts(values[person]) for name, values in people.items()},
            copy=False,
        )
        """A row for each person in each pool (a position in POOLS). A system's state has the same rows."""

        events, event = tournament.events, tournament.entrants["event"].to_numpy()
        pool = np.array([POOLS.index(each.pool) if each.pool in pools else 0 for each in events], np.intp)[
            event
        ]
        player = roster.of_entrant * len(pools) + pool
        self.entrants = pd.DataFrame(
            {"event": event, "person": roster.of_entrant, "pool": pool, "player": player}
        )
        in_order = sorted(range(len(events)), key=lambda number: _chronological_key(events[number], undated))
        self._entry_order = player * len(events) + np.argsort(in_order)[event]

        # A club calls `seat` for every month, and fetching a frame's column takes longer than using it.
        games = tournament.games
        self._game_columns = [
            games[name].to_numpy() for name in ("entrant", "kind", "score", "home", "margin")
        ]
        self._other_players = {seat: positions(games[seat]) for seat in OTHER_PLAYERS if games[seat].count()}

    def seat(self, rows: slice | Array = slice(None)) -> "PeriodGames":
        """Return these rows of the tournament's games as one period, with its entries and sides."""
        entrant, kind, score, home, margin = (column[rows] for column in self._game_columns)
        is_present = np.zeros(len(self._entry_order), bool)
        is_present[entrant] = True
        present = np.flatnonzero(is_present)
        _, first, entry = np.unique(self._entry_order[present], return_index=True, return_inverse=True)
        entry_of = _entry_of(len(self._entry_order) + 1, present, entry)  # NOBODY finds the spare at the end.
        nobody = np.broadcast_to(np.int32(NOBODY), len(entrant))
        opponent, partner, second = (
            entry_of.take(self._other_players[seat][rows]) if seat in self._other_players else nobody
            for seat in OTHER_PLAYERS
        )
        sides = Sides(
            entry_of.take(entrant).astype(np.intp), opponent, partner, second, kind, score, home, margin
        )
        entries = self.entrants.take(present[first]).reset_index(drop=True)
        return PeriodGames(self, rows, sides, entries, present, entry)


@dataclass(frozen=True, eq=False)
class PeriodGames:
    """The games of one rating period, and who plays in them."""

    participants: Participants
    rows: slice | Array
    """Which of the tournament's games these are."""
    sides: Sides
    """Row for row with `games`."""
    entries: pd.DataFrame
    """A row for each `player` in each `event`, as a system takes them, with the `person` and `pool`."""
    present: Array
    """The entrants who have any of these games."""
    entry_of_present: Array

    @cached_property
    def entry_of_entrant(self) -> Array:
        """Return each entrant's row in `entries`, or NOBODY for one with no games in this period."""
        return _entry_of(len(self.participants.entrants), self.present, self.entry_of_present)

    @cached_property
    def games(self) -> pd.DataFrame:
        """Return the tournament's game rows that belong to this period."""
        return self.participants.tournament.games[self.rows]

    def by_month(self) -> "PeriodGames":
        """Return the games with an entry for each player in each event in each month, sorted by month.

        An entry also has its `month`, its `start` and the `whole` entry of which it is a part.
        """
        games, sides, size = self.games, self.sides, len(self.entries)
        month, months = pd.factorize(games["month"].to_numpy(), sort=True, use_na_sentinel=False)
        starts = self.participants.tournament.by_event("start", DAY)
        if len(months) == 1:
            start = starts[self.entries["event"]]
            return replace(
                self, entries=self.entries.assign(month=months[0], start=start, whole=np.arange(size))
            )
        # A part is an entry in one month, as one number.
        parts = np.unique(np.concatenate([(month * size + seat)[seat != NOBODY] for seat in sides.seats]))
        sides = sides.reseated(lambda seat: np.searchsorted(parts, month * size + seat))
        entries = self.entries.take(parts % size).reset_index(drop=True)
        entries = entries.assign(month=months[parts // size], whole=parts % size)
        # An event that goes on into another month begins anew with that month's first game.
        first_day = games.groupby(["event", "month"])["day"].min()
        begins_anew = entries.groupby("event")["month"].transform("min") < entries["month"]
        own_day = entries.join(first_day, on=["event", "month"])["day"].fillna(entries["month"]).to_numpy(DAY)
        start = starts[entries["event"]]
        # With --period, an event has the start of its last part.
        entries["start"] = np.where(
            begins_anew | (days.months_of(start) > days.months_of(entries["month"])), own_day, start
        )
        return replace(self, sides=sides, entries=entries)


def _entry_of(entrants: int, present: Array, entry: Array) -> Array:
    """Return an array that maps each entrant to its entry, with NOBODY for those not `present`."""
    entries = np.full(entrants, NOBODY, np.int32)
    entries[present] = entry
    return entries


def _chronological_key(event: Event, undated: date) -> tuple[date, date, str]:
    """Return an event's sort key: its start (or else `undated`), its end and its name."""
    start = event.start or undated
    return start, event.end or start, event.name_as_read or event.name
