"""What reading yields, whatever the file was: events, who entered them, and their games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from elobatch.model.choices import Pool
from elobatch.model.events.details import NO_DETAILS, EventDetails
from elobatch.model.frames import DAY, Array, frame_of, positions, take
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Place
from elobatch.model.ratings.codes import GameKind

UNRATED = 0.0
"""The rating of somebody whom a file calls unrated. Where it does not say, the rating is missing."""

ENTRANTS = {
    "event": "int32",
    "part": "Int32",
    **dict.fromkeys(("name", "fide_id", "id", "federation"), "object"),
    "birth_year": "float32",
    "row": "int32",
    "column": "int16",
}
"""A row for each name in each event, with the cell where it first stands."""

PROFILE = (
    "title",
    "woman_title",
    "sex",
    "age_group",
    "birth_date",
    "team",
    "final_place",
    "number",
    "points",
)
"""More columns of entrants and of players tables, each only where a file has it.

An empty text says that there is none, such as no title. A missing one says that it is not known.
"""

OTHER_PLAYERS = ("opponent", "partner", "opponent_partner")
GAMES = {
    "event": "int32",
    "part": "Int32",
    "entrant": "int32",
    **dict.fromkeys(OTHER_PLAYERS, "Int32"),
    "kind": "int8",
    "score": "float32",
    "colour": "int8",
    "allocated": "bool",
    "cancelled": "bool",
    "home": "int8",
    "margin": "int16",
    "round": "Int16",
    "day": DAY,
    "rating": "float64",
    "k": "float64",
    "minutes": "float32",
    "row": "int32",
    "column": "int16",
    "rating_column": "Int16",
}
"""A row for each player in each pairing, with the cell of its result. Players are rows of the entrants.

A bye is `allocated` if the pairing gave it, and the player did not ask for it. `home` is 1 for the first
side and -1 for the second. `minutes` are the `certain_minutes` of the game's own time control. Matches also
have a `result`, which is the score with this side first. A reserve has an `other_team` in the games that they
did not play for their first.
"""

REPORT_MARKS = ("lone_report", "rematch", "perhaps_report")
"""More columns of a log's or a form's games, until it is known who is who. They mark the side that told it.

The opponents seem not to have told a `lone_report`. A recipe says that a `rematch` is not their game of
another result. A `perhaps_report` is of a log of which nothing says whether both sides tell a game.
"""

RATINGS = ("rating", *(f"{pool}_rating" for pool in Pool), "current_rating", "peak")
POOLED = ("pooled_games", "pooled_score", "pooled_average")
CERTAINTY = ("deviation", "volatility")
FACTS = {
    **dict.fromkeys(
        (*RATINGS, "k", "birth_year", "previous_games", *POOLED, "guest", "hidden", *CERTAINTY), "float64"
    ),
    **dict.fromkeys(("joined", "left"), DAY),
}
LISTED = {
    **dict.fromkeys(("name", "aliases", "fide_id", "id", "federation", "group", "place"), "object"),
    **FACTS,
}
"""A players table: a row for each player, with what it says of them."""


class Colour(IntEnum):
    NONE = 0
    WHITE = 1
    BLACK = 2


class LineOrigin(NamedTuple):
    """A file that is no table, such as TRF or PGN. Its rows are line numbers."""

    file: str
    sheet: None = None

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        """Return the place of this line, or of the whole file if there is none. `column` is ignored."""
        return Place(self.file or None, line=int(row) if row else None)


Origin = Grid | LineOrigin


@dataclass(frozen=True, eq=False)
class Event:
    """One tournament or list of games: its name, dates and details, and where it was read."""

    name: str
    origin: Origin
    heading_row: int | None = None
    row_per_player: bool = False
    """As in a crosstable, so that two rows are two people."""
    has_ratings: bool = False
    pool: Pool | None = None
    start: date | None = None
    end: date | None = None
    titled: bool = False
    """Its name is its own, not its file's."""

    unread_control: str = ""
    """A time control that gave no pool."""
    details: EventDetails = NO_DETAILS
    grid: bool = False
    """Read from a round robin's grid, where an empty cell is a game to come."""
    partial: bool = False
    """Some of its games belong to another period."""
    name_as_read: str = ""
    """Set if it is shown under another name, which must not change its order among one day's events."""

    @property
    def table(self) -> tuple[Origin, int | None]:
        """Return the origin and heading row, which identify the table that the event was read from.

        The events of one game list share it.
        """
        return self.origin, self.heading_row


@dataclass(frozen=True, eq=False)
class Tournament:
    """Any number of events, with their entrants and games in frames of ENTRANTS and GAMES.

    Once several events are found to be rounds of one, a row's `part` is the event that it was read as.
    """

    events: list[Event]
    entrants: pd.DataFrame
    games: pd.DataFrame

    @classmethod
    def concat(cls, parts: Sequence["Tournament"]) -> "Tournament":
        """Join what several tables or files gave, numbering their events and entrants on from each other."""
        if not parts:
            return cls([], frame_of(ENTRANTS, 0), frame_of(GAMES, 0))
        entrants = pd.concat([part.entrants for part in parts], ignore_index=True)
        games = pd.concat([part.games for part in parts], ignore_index=True)
        sizes = np.array([(len(each.events), len(each.entrants), len(each.games)) for each in parts])
        events_before, entrants_before, _ = (sizes.cumsum(axis=0) - sizes).astype(np.int32).T
        entrants["event"] += np.repeat(events_before, sizes[:, 1])
        games["event"] += np.repeat(events_before, sizes[:, 2])
        for seat in ("entrant", *OTHER_PLAYERS):
            games[seat] += np.repeat(entrants_before, sizes[:, 2])
        return cls([event for part in parts for event in part.events], entrants, games)

    def keeping(self, rows: Any) -> "Tournament":
        """Return the tournament with only the games that the mask `rows` selects.

        Everything keeps its number, even an event that is left with no games.
        """
        return self if rows.all() else replace(self, games=self.games[rows])

    def events_with_games(self) -> dict[int, Event]:
        """Return the events that have any games, by number."""
        return {number: self.events[number] for number in sorted(self.games["event"].unique().tolist())}

    def with_events(self, changed: Mapping[int, Event]) -> "Tournament":
        """Return a copy in which the events with these numbers are replaced."""
        return replace(self, events=[changed.get(number, event) for number, event in enumerate(self.events)])

    def by_event(self, field: str, dtype: Any) -> Array:
        """Return an array of one attribute of every event."""
        return np.array([getattr(event, field) for event in self.events], dtype)

    def entrant_place(self, entrant: Any) -> Place:
        """Return the cell or line where the entrant's name first stands."""
        return self._place(self.entrants, entrant, "column")

    def result_place(self, game: Any) -> Place:
        """Return the cell or line of this game's result."""
        return self._place(self.games, game, "column")

    def name_place(self, game: Any) -> Place:
        """Return the cell of the player's name in this game's row, or else that of the result."""
        place, entrant = self.result_place(game), self.games.at[game, "entrant"]
        grid = self.events[source_events(self.games.loc[[game]])[0]].origin
        row, name = self.games.at[game, "row"], str(self.entrants.at[entrant, "name"])
        texts = grid.row(cast(int, row)) if isinstance(grid, Grid) else []
        return grid.place(cast(int, row), texts.index(name)) if name in texts else place

    def rating_place(self, game: Any) -> Place:
        """Return the cell of the player's rating for this game, or else that of the entrant's name."""
        if pd.isna(self.games.at[game, "rating_column"]):
            return self.entrant_place(self.games.at[game, "entrant"])
        return self._place(self.games, game, "rating_column")

    def _place(self, frame: Any, label: int, column: str) -> Place:
        """Return where a row of entrants or games stands in its file.

        `column` names the frame's column that holds the file's column number.
        """
        part = frame.at[label, "part"]
        origin: Origin = self.events[frame.at[label, "event"] if pd.isna(part) else part].origin
        return origin.place(frame.at[label, "row"], frame.at[label, column])


def seated(games: pd.DataFrame, values: Array, nobody: object) -> list[Array]:
    """Look up a value of each entrant for every game's player, opponent, partner and opponent's partner.

    Return four arrays in that order, with `nobody` where a game has no such player.
    """
    return [take(values, games[seat], nobody) for seat in ("entrant", *OTHER_PLAYERS)]


def source_events(rows: pd.DataFrame) -> Array:
    """Return the number of the event that each entrant or game was read as, before rounds were joined."""
    return positions(rows["part"] if rows["part"].count() else rows["event"])


def decided(games: pd.DataFrame) -> Array:
    """Return a mask of the rows that have an opponent and a result."""
    return np.asarray(
        ~games["opponent"].array.isna() & (games["kind"].to_numpy() != GameKind.NOT_PLAYED.value)
    )


def count_games(games: pd.DataFrame) -> int:
    """Count the games that have an opponent and a result, each once, though it has a row for each player."""
    has_opponent, has_partner = (~games[seat].array.isna() for seat in ("opponent", "partner"))
    return count_decided_games(games["kind"].to_numpy(), has_opponent, has_partner)


def count_decided_games(kind: Array, has_opponent: Array, has_partner: Array) -> int:
    """Count the games with an opponent and a result. Each has a row for each of its two or four players."""
    rows = has_opponent & (kind != GameKind.NOT_PLAYED.value)
    return int(np.count_nonzero(rows & ~has_partner) // 2 + np.count_nonzero(rows & has_partner) // 4)
