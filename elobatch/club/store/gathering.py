"""Columns of a table, over every month. As rows, ten years would take three times as long to fetch."""

import sqlite3
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
import orjson
import pandas as pd

from elobatch.model.frames import FEW

_BILLION = 10**9


class Gathering:
    """SQLite writes each column as a JSON array. Texts become categories, and numbers keep nine decimals."""

    def __init__(self, db: sqlite3.Connection, table: str, columns: Mapping[str, type]) -> None:
        self._db, self._table, self._columns = db, table, columns
        self._lists: list[int] = []
        self._parts: list[dict[str, str]] = []
        """Each has the arrays of some of those lists."""

    def catch_up(self) -> None:
        """A published list never changes, so only those that are new since the last time are read."""
        lists = [each for (each,) in self._db.execute("SELECT list FROM current_lists ORDER BY period")]
        if lists[: len(self._lists)] != self._lists:  # one has been revised or withdrawn
            self._lists, self._parts = [], []
        if lists == self._lists:
            return
        arrays = ", ".join(map(self._as_array, self._columns))
        new = "SELECT list, period FROM current_lists ORDER BY period LIMIT -1 OFFSET ?"
        # Only a CROSS JOIN is sure to keep that order.
        query = f"SELECT {arrays} FROM ({new}) CROSS JOIN {self._table} USING (list)"
        found = self._db.execute(query, [len(self._lists)]).fetchone()
        self._parts.append(dict(zip(self._columns, found, strict=True)))
        self._lists = lists

    def frame(self, *names: str) -> pd.DataFrame:
        """These columns or else all, with the rows in their lists' order, oldest first."""
        self.catch_up()
        return pd.DataFrame({name: self._parsed(name) for name in names or self._columns}, copy=False)

    def _as_array(self, name: str) -> str:
        kind = self._columns[name]
        whole = f"round({name} * {_BILLION})" if kind is float else name  # SQLite is slow to write a fraction
        return f"json_group_array({name if kind is str else f'CAST({whole} AS INTEGER)'})"

    def _parsed(self, name: str) -> Any:
        kind = self._columns[name]
        values = chain.from_iterable(orjson.loads(part[name]) for part in self._parts)
        if kind is str:
            codes, distinct = pd.factorize(np.fromiter(values, object), size_hint=FEW)
            return pd.Categorical.from_codes(codes, pd.Index(distinct, dtype=object))
        return np.fromiter(values, float) / (_BILLION if kind is float else 1)
