"""Lasting IDs for the rows of entered games and adjustments, so that a form stays with its own row.

The files have no IDs, and a row's number changes when an earlier one goes. So each reading of a table is
matched with the one before, whether another tab or another program has changed it in between.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from flask import abort, request

from elobatch.app.hashes import short_hash
from elobatch.app.visit import words
from elobatch.model.problems.messages import ChangedMeanwhile

Record = TypeVar("Record", bound=tuple[Hashable, ...])


def fingerprint(record: object) -> str:
    """Return a short hash of a record, which a form carries to show what it was filled from."""
    return short_hash(record)


class KnownRow(NamedTuple, Generic[Record]):
    """Where a record was when its table was last read, and what it said."""

    table: str
    row: int | None
    """None once it is gone."""
    record: Record

    @property
    def version(self) -> str:
        """Return what a form carries to show that it was filled from this record, or after it had gone."""
        return "gone" if self.row is None else fingerprint(self.record)


_CLUES: tuple[Callable[[KnownRow[Any]], Hashable], ...] = (
    lambda each: each.row is not None and (each.row, each.record),  # untouched
    lambda each: each.row is not None and (each.record,),  # shifted
    lambda each: each.row is not None and each.record[:3],  # changed, but not in its leading fields
    lambda each: each.row is not None and (each.row,),  # changed in its place
    lambda each: (each.record,),  # removed, and brought back
)
"""What a row may share with its earlier self, the surest first."""


class RowIds(Generic[Record]):
    """The IDs of one kind of record, which count up from 1."""

    def __init__(self) -> None:
        self.known: dict[int, KnownRow[Record]] = {}
        self._lock = Lock()

    @property
    def latest(self) -> int:
        """Return the highest ID so far."""
        return len(self.known)

    def row_of(self, id: int) -> KnownRow[Record]:
        """Return where the record with this ID was last seen, or abort with 404."""
        return self.known.get(id) or abort(404)

    def unchanged(self, id: int, if_changed: Callable[[Record], str]) -> KnownRow[Record]:
        """Return where a record is, once its table has been read anew.

        Raises ChangedMeanwhile unless it is as the posted form showed it. `if_changed` words that.
        """
        if (known := self.row_of(id)).version != request.form["seen"]:
            raise ChangedMeanwhile(words("edit.removed") if known.row is None else if_changed(known.record))
        return known

    def identify(self, table: str, records: Mapping[int, Record]) -> dict[int, Record]:
        """Return a table's records by their IDs, in the order of its rows."""
        with self._lock:
            earlier = {id: each for id, each in self.known.items() if each.table == table}
            rows = [KnownRow(table, row, record) for row, record in records.items()]
            ids: dict[KnownRow[Record], int] = {}
            for clue in _CLUES:
                waiting = defaultdict(list)
                for id, each in earlier.items():
                    waiting[clue(each)].append(id)
                for each in rows:
                    if each not in ids and waiting[clue(each)]:
                        ids[each] = waiting[clue(each)].pop(0)
                        del earlier[ids[each]]
            self.known |= {id: each._replace(row=None) for id, each in earlier.items()}
            for each in rows:
                self.known[ids.setdefault(each, self.latest + 1)] = each
            return {ids[each]: each.record for each in rows}

    def note_move(self, id: int, table: str, row: int | None) -> None:
        """Record where an edit has put a row, or with None that it has removed it."""
        with self._lock:
            self.known[id] = self.known[id]._replace(table=table, row=row)

    def rewind(self, known: Mapping[int, KnownRow[Record]]) -> None:
        """Record that an undo has put these rows back where they were."""
        with self._lock:
            self.known |= known
