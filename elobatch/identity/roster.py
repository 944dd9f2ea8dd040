"""The people of a run, and what tells them apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import COMPANY, FACTS, Tournament, seated
from elobatch.model.frames import NOBODY, Array, first_rows, take
from elobatch.model.problems.findings import Findings, Place


class DistinguishingMarks(NamedTuple):
    """What tells people apart: different IDs of one kind, or two rows of one table."""

    fide_id: str
    id: str
    tables: frozenset[int]


def can_be_one(marks: Sequence[DistinguishingMarks]) -> bool:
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
        return person < len(self._first_entrant)

    def place(self, person: int) -> Place:
        if self.plays(person):
            return self.tournament.entrant_place(self._first_entrant[person])
        place: Place = self.listed["place"][self.listed["person"] == person].iloc[0]
        return place

    def facts(self, listed: pd.DataFrame, findings: Findings) -> pd.DataFrame:
        """What these listed rows say of each person. Where they disagree the first wins, with a warning."""
        several = listed[listed["person"].duplicated(keep=False)]
        for fact in (each for each in FACTS if each != "hidden") if len(several) else ():
            given = several.dropna(subset=fact).rename(columns={fact: "value"})[["person", "value", "place"]]
            both = given.merge(given.drop_duplicates("person"), on="person", suffixes=("", "_used"))
            for person, value, place, used, there in both[both["value"] != both["value_used"]].to_numpy():
                figures = {"value": _shown(value), "used": _shown(used)}
                findings.warning("lists-disagree", place, name=self.names[person], there=there, **figures)
        facts = listed.groupby("person")[list(FACTS)].first().reindex(range(len(self)))
        # A yes in any table hides a member.
        return facts.assign(hidden=self.listed.groupby("person")["hidden"].max())


def _shown(fact: Any) -> object:
    return fact.date() if isinstance(fact, pd.Timestamp) else fact


def who_met(games: pd.DataFrame, person: Array, among: Iterable[int]) -> set[tuple[int, int]]:
    """The pairs, of those `among`, who were in one game. `person` is each entrant's."""
    wanted = np.isin(person, list(among))
    own, *company = (each.tolist() for each in seated(games[wanted[games["entrant"]]], person, NOBODY))
    return {pair for others in company for pair in zip(own, others, strict=True)}


def check_self_pairings(roster: Roster, findings: Findings) -> None:
    games, person = roster.tournament.games, roster.of_entrant.astype(np.int32)
    own = person[games["entrant"]]
    for seat in (games[name] for name in COMPANY if games[name].count()):
        # A game list has two rows for the one line.
        wrong = games[take(person, seat, NOBODY) == own].drop_duplicates(["event", "row", "column"])
        for game, entrant in wrong["entrant"].items():
            place = roster.tournament.result_place(game)
            findings.error("self-pairing", place, name=roster.names[person[entrant]])
