"""What reading yields, whatever the file was: events, who entered them, and their games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from functools import cached_property

import numpy as np

from elobatch.model.choices import Pool
from elobatch.model.codes import UNKNOWN, Kind
from elobatch.model.columns import NOBODY, Array, Columns, column, pick
from elobatch.model.findings import Place
from elobatch.model.grid import Grid


class Colour(IntEnum):
    NONE = 0
    WHITE = 1
    BLACK = 2


class Layout(Enum):
    CROSSTABLE = auto()
    """A row for each player, so two rows are two people."""
    GAME_LIST = auto()


@dataclass(frozen=True, eq=False)
class Event:
    name: str
    grid: Grid
    layout: Layout
    heading_row: int | None
    pool: Pool | None = None
    """None where nothing says."""
    start: int = 0
    end: int = 0
    has_ratings: bool = False


@dataclass(frozen=True, eq=False)
class Entrants(Columns):
    """A row for each name in each event, with the cell where it first stands."""

    event: Array = column(np.int32)
    name: Array = column(object, "")
    fide_id: Array = column(object, "")
    id: Array = column(object, "")
    federation: Array = column(object, "")
    birth_year: Array = column(np.int32)
    row: Array = column(np.int32)
    name_column: Array = column(np.int16)


SEATS = ("entrant", "opponent", "partner", "opponent_partner")


@dataclass(frozen=True, eq=False)
class Games(Columns):
    """A row for each player in each pairing, with the cell of its result. SEATS point into `Entrants`."""

    entrant: Array = column(np.int32)
    opponent: Array = column(np.int32, NOBODY)
    partner: Array = column(np.int32, NOBODY)
    opponent_partner: Array = column(np.int32, NOBODY)
    kind: Array = column(np.int8)
    score: Array = column(np.int8, UNKNOWN)
    """In half points."""
    colour: Array = column(np.int8)
    round: Array = column(np.int16)
    day: Array = column(np.int32)
    rating: Array = column(np.float64, np.nan)
    """As this row gives it: 0 is unrated, and NaN is not given."""
    k: Array = column(np.float64)
    row: Array = column(np.int32)
    result_column: Array = column(np.int16)
    rating_column: Array = column(np.int16, NOBODY)

    def renumbered(self, entrant: Array) -> "Games":
        return replace(self, **{seat: pick(entrant, getattr(self, seat), NOBODY) for seat in SEATS})

    @property
    def decided(self) -> Array:
        """Rows with an opponent and a result."""
        decided: Array = (self.opponent != NOBODY) & (self.kind != Kind.NOT_PLAYED.value)
        return decided

    @property
    def leads(self) -> Array:
        """One row of each decided pairing, for counting games."""
        lowest = self.decided
        for seat in (self.opponent, self.partner, self.opponent_partner):
            lowest &= (seat == NOBODY) | (self.entrant < seat)
        return lowest


@dataclass(frozen=True, eq=False)
class Results:
    """Any number of events, in one set of columns."""

    events: list[Event]
    entrants: Entrants
    games: Games

    @classmethod
    def concat(cls, parts: Sequence["Results"]) -> "Results":
        if len(parts) == 1:
            return parts[0]
        events: list[Event] = []
        entrants, games, seated = [], [], 0
        for part in parts:
            entrants.append(replace(part.entrants, event=part.entrants.event + len(events)))
            games.append(part.games.renumbered(np.arange(len(part.entrants), dtype=np.int32) + seated))
            events += part.events
            seated += len(part.entrants)
        return cls(events, Entrants.concat(entrants), Games.concat(games))

    @cached_property
    def event_of_game(self) -> Array:
        event: Array = self.entrants.event[self.games.entrant]
        return event

    @cached_property
    def events_with_games(self) -> Array:
        return np.flatnonzero(np.bincount(self.event_of_game))

    def keeping(self, rows: Array) -> "Results":
        """Only these games. Entrants and events keep their numbers, even those left with none."""
        return self if rows.all() else replace(self, games=self.games.take(rows))

    def entrant_place(self, entrant: int) -> Place:
        grid = self.events[int(self.entrants.event[entrant])].grid
        return grid.place(self.entrants.row[entrant], self.entrants.name_column[entrant])

    def result_place(self, game: int) -> Place:
        grid = self.events[int(self.event_of_game[game])].grid
        return grid.place(self.games.row[game], self.games.result_column[game])

    def rating_place(self, game: int) -> Place:
        if self.games.rating_column[game] == NOBODY:
            return self.entrant_place(self.games.entrant[game])
        grid = self.events[int(self.event_of_game[game])].grid
        return grid.place(self.games.row[game], self.games.rating_column[game])


@dataclass(frozen=True, eq=False)
class PlayerFacts(Columns):
    """What a list says of each player. NaN is not given, and a rating of 0 is unrated."""

    rating: Array = column(np.float64, np.nan)
    standard_rating: Array = column(np.float64, np.nan)
    rapid_rating: Array = column(np.float64, np.nan)
    blitz_rating: Array = column(np.float64, np.nan)
    current_rating: Array = column(np.float64, np.nan)
    k: Array = column(np.float64, np.nan)
    birth_year: Array = column(np.float64, np.nan)
    previous_games: Array = column(np.float64, np.nan)
    peak: Array = column(np.float64, np.nan)
    pooled_games: Array = column(np.float64, np.nan)
    pooled_score: Array = column(np.float64, np.nan)
    pooled_average: Array = column(np.float64, np.nan)
    joined: Array = column(np.float64, np.nan)
    left: Array = column(np.float64, np.nan)
    guest: Array = column(np.float64, np.nan)


@dataclass(frozen=True)
class ListedPlayer:
    """Who a row of a players table is about."""

    name: str
    aliases: tuple[str, ...]
    fide_id: str
    id: str
    federation: str
    place: Place


@dataclass(frozen=True, eq=False)
class PlayersTable:
    players: list[ListedPlayer]
    facts: PlayerFacts
