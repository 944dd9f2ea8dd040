"""The people of a run, and what tells them apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from elobatch.model.columns import NOBODY, Array, first_rows, pick
from elobatch.model.findings import Findings, Place
from elobatch.model.tournament import SEATS, ListedPlayer, Results


class Marks(NamedTuple):
    """What tells people apart: different IDs of one kind, or two rows of one table."""

    fide_id: str
    id: str
    tables: frozenset[int]


def can_be_one(marks: Sequence[Marks]) -> bool:
    fide_ids, ids, tables = zip(*marks, strict=True)
    one_row_each = sum(map(len, tables)) == len(frozenset().union(*tables))
    return one_row_each and len(set(fide_ids) - {""}) < 2 and len(set(ids) - {""}) < 2


@dataclass(frozen=True, eq=False)
class Roster:
    """The people, numbered as they first appear: in the events, then in the players tables."""

    names: Array
    fide_ids: Array
    ids: Array
    of_entrant: Array
    listed: list[ListedPlayer]
    of_listed: Array
    spellings: list[str]
    """Every way in which somebody's name or alias is written, once for each person."""
    of_spelling: Array
    sorted_words: Array
    """The words of each person's name, in order, for finding near misses."""
    tables: list[frozenset[int]]
    results: Results

    def __len__(self) -> int:
        return len(self.names)

    def marks(self, person: int) -> Marks:
        return Marks(self.fide_ids[person], self.ids[person], self.tables[person])

    @cached_property
    def _first_entrant(self) -> Array:
        return first_rows(self.of_entrant, len(self))

    def plays(self, person: int) -> bool:
        return bool(self._first_entrant[person] != NOBODY)

    def place(self, person: int) -> Place:
        if self.plays(person):
            return self.results.entrant_place(self._first_entrant[person])
        return self.listed[int(np.argmax(self.of_listed == person))].place


def who_met(results: Results, person: Array, among: Iterable[int]) -> set[tuple[int, int]]:
    """The pairs, of those `among`, who were in one game. `person` is each entrant's."""
    wanted = np.isin(person, list(among))
    games = results.games.take(np.flatnonzero(wanted[results.games.entrant]))
    pairs: set[tuple[int, int]] = set()
    for seat in SEATS[1:]:
        rows = pick(wanted, getattr(games, seat), False)
        pairs.update(
            zip(
                person[games.entrant[rows]].tolist(), person[getattr(games, seat)[rows]].tolist(), strict=True
            )
        )
    return pairs


def check_self_pairings(results: Results, roster: Roster, findings: Findings) -> None:
    games, person = results.games, roster.of_entrant.astype(np.int32)
    own = person[games.entrant]
    for seat in (getattr(games, name) for name in SEATS[1:]):
        for row in np.flatnonzero((pick(person, seat, NOBODY) == own) & (games.entrant <= seat)).tolist():
            # A game list has two rows for the one line.
            if (
                not row
                or games.row[row - 1] != games.row[row]
                or games.entrant[row - 1] != games.entrant[row]
            ):
                findings.error("self-pairing", results.result_place(row), name=roster.names[own[row]])
