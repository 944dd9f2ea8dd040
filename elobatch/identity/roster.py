"""The people of a run, and what tells them apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import FACTS, OTHER_PLAYERS, Tournament, seated
from elobatch.model.frames import NOBODY, Array, first_rows, take
from elobatch.model.problems.findings import Findings, Place


class DistinguishingMarks(NamedTuple):
    """What tells people apart: different IDs of one kind, or two rows of one table."""

    fide_id: str
    id: str
    tables: frozenset[int]


def can_be_one(marks: Sequence[DistinguishingMarks]) -> bool:
    """True if these can be one person: no two have different IDs of a kind, or are rows of one table."""
    fide_ids, ids, tables = zip(*marks, strict=True)
    one_row_each = sum(map(len, tables)) == len(frozenset().union(*tables))
    return one_row_each and len(set(fide_ids) - {""}) < 2 and len(set(ids) - {""}) < 2


@dataclass(frozen=True, eq=False)
class Roster:
    """The people, numbered as they first appear: in the events, then in the players tables."""

    names: Array
    fide_ids: Array
    ids: Array
    sorted_words: Array
    """The words of each person's name, in order, for finding near misses."""
    tables: Sequence[frozenset[int]]
    tournament: Tournament
    of_entrant: Array
    listed: pd.DataFrame
    """The rows of the players tables, each with its `table` and `person`."""
    spellings: pd.DataFrame
    """Every `name` or alias that a `person` is written as."""

    def __len__(self) -> int:
        return len(self.names)

    def marks(self, person: int) -> DistinguishingMarks:
        return DistinguishingMarks(self.fide_ids[person], self.ids[person], self.tables[person])

    @cached_property
    def _first_entrant(self) -> Array:
        return first_rows(self.of_entrant)

    def plays(self, person: int) -> bool:
        """True if the person is entered in an event, and not only listed in a players table."""
        return person < len(self._first_entrant)

    def place(self, person: int) -> Place:
        """Return where the person first appears: in an event, or else in a players table."""
        if self.plays(person):
            return self.tournament.entrant_place(self._first_entrant[person])
        place: Place = self.listed["place"][self.listed["person"] == person].iloc[0]
        return place

    def facts(self, listed: pd.DataFrame, findings: Findings) -> pd.DataFrame:
        """Return a row of facts for each person, merged from these rows of players tables.

        Where they disagree the first wins, with a warning.
        """
        several = listed[listed["person"].duplicated(keep=False)]
        for fact in (each for each in FACTS if each != "hidden") if len(several) else ():
            given = several.dropna(subset=fact).rename(columns={fact: "value"})[["person", "value", "place"]]
            both = given.merge(given.drop_duplicates("person"), on="person", suffixes=("", "_used"))
            for person, value, place, used, there in both[both["value"] != both["value_used"]].to_numpy():
                figures = {"value": _for_display(value), "used": _for_display(used)}
                findings.warning("lists-disagree", place, name=self.names[person], there=there, **figures)
        facts = listed.groupby("person")[list(FACTS)].first().reindex(range(len(self)))
        # A yes in any table hides a member.
        return facts.assign(hidden=self.listed.groupby("person")["hidden"].max())


def _for_display(fact: Any) -> object:
    """Return a timestamp as a plain date, and any other value as it is."""
    return fact.date() if isinstance(fact, pd.Timestamp) else fact


def who_met(games: pd.DataFrame, person: Array, among: Iterable[int]) -> set[tuple[int, int]]:
    """Return the pairs (one of `among`, an opponent or partner of theirs).

    `person` gives each entrant's person.
    """
    wanted = np.isin(person, list(among))
    players, *company = (each.tolist() for each in seated(games[wanted[games["entrant"]]], person, NOBODY))
    return {pair for others in company for pair in zip(players, others, strict=True)}


def check_self_pairings(roster: Roster, findings: Findings) -> None:
    """Record an error for each game in which somebody is their own opponent or partner."""
    games, person = roster.tournament.games, roster.of_entrant.astype(np.int32)
    player = person[games["entrant"]]
    for seat in (games[name] for name in OTHER_PLAYERS if games[name].count()):
        # A game list has two rows for the one line.
        wrong = games[take(person, seat, NOBODY) == player].drop_duplicates(["event", "row", "column"])
        for game, entrant in wrong["entrant"].items():
            place = roster.tournament.result_place(game)
            findings.error("self-pairing", place, name=roster.names[person[entrant]])
