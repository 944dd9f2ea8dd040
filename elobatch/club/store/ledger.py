"""The record of every list as it was published."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
import orjson
import pandas as pd

import elobatch
from elobatch.club.store.database import Database, refusing_damage
from elobatch.model.choices import Pool
from elobatch.model.club import (
    PLAYED,
    Adjusted,
    Correction,
    Earlier,
    Identity,
    LoggedRun,
    Membership,
    Revision,
    Standing,
)
from elobatch.model.days import parse_month
from elobatch.model.frames import FEW
from elobatch.model.lines import GameLine
from elobatch.model.problems import Problem

_LAST_SUCCESS = "SELECT max(run) FROM runs WHERE outcome != 'failed'"
_LAST_UPDATE = "SELECT max(run) FROM runs WHERE outcome IN ('published', 'unchanged')"
# The columns that have a field of the same name in a report. A report may gain others.
_PROBLEMS = ("severity", "code", "file", "sheet", "cell", "line", "message")
_GAMES = (
    *("event", "event_key", "player", "player_key", "opponent", "opponent_key", "partner", "round", "date"),
    *("score", "opponent_rating", "rated", "reason", "k", "expected", "change_exact"),
    *("pool", "colour", "rating", "difference", "used_difference", "result", "home"),
)


_BILLION = 10**9


def _sql_for_json(column: str) -> str:
    """Its numbers are rounded to whole billionths, because SQLite is slow to write a fraction."""
    value = f"CAST(round({column} * {_BILLION}) AS INTEGER)" if PLAYED[column] is float else column
    return f"json_group_array({value})"


def _from_json(column: str, text: str) -> Any:
    values = orjson.loads(text)
    if PLAYED[column] is float:
        return np.array(values, float) / _BILLION
    codes, distinct = pd.factorize(np.fromiter(values, object, len(values)), size_hint=FEW)
    return pd.Categorical.from_codes(codes, pd.Index(distinct, dtype=object))


class Ledger(Database):
    def __init__(self, copy: sqlite3.Connection) -> None:
        """Of what `database.load` gives. Raises Refusal if it is damaged."""
        super().__init__(copy)
        with refusing_damage(copy):
            self._check()

    def _check(self) -> None:
        """Read all that a run relies on now, so that damage inside a sound file cannot surprise it later."""
        self.people()
        self.runs()
        self.checksums()
        self._one("SELECT count(*) FROM games")
        pools = {each.pool for standings in self.lists.values() for each in standings}
        if not pools <= set(Pool) or any(parse_month(period) is None for period in self.lists):
            raise sqlite3.DatabaseError("a list is garbled")

    def revisions(self) -> dict[str, Revision]:
        """The latest revision of each month, oldest first."""
        rows = self._select(Revision._fields, "current_lists ORDER BY period")
        return {row[0]: Revision(*row) for row in rows}

    @cached_property
    def lists(self) -> dict[str, list[Standing]]:
        """Each month's list in its latest revision, oldest first."""
        return {period: self.standings(period, latest.number) for period, latest in self.revisions().items()}

    def standings(self, period: str, number: int) -> list[Standing]:
        source = """standings WHERE list = (SELECT list FROM lists
            WHERE period = ? AND number = ? AND NOT withdrawn) ORDER BY position"""
        return list(map(Standing._make, self._select(Standing._fields, source, period, number)))

    def games(self, period: str, member: Standing | None = None) -> list[GameLine]:
        source = """games WHERE list = (SELECT list FROM current_lists WHERE period = ?)
            AND player_key = coalesce(?, player_key) AND pool = coalesce(?, pool) ORDER BY position"""
        rows = self._select(_GAMES, source, period, member and member.key, member and member.pool)
        return [GameLine(**dict(zip(_GAMES, row, strict=True))) for row in rows]

    def played(self, since: str = "") -> pd.DataFrame:
        """A column at a time: as rows, ten years would take three times as long."""
        source = "current_lists JOIN games USING (list) WHERE period >= ?"
        (texts,) = self._select(list(map(_sql_for_json, PLAYED)), source, since)
        columns = {name: _from_json(name, text) for name, text in zip(PLAYED, texts, strict=True)}
        return pd.DataFrame(columns, copy=False)

    def adjustments(self) -> dict[str, list[Adjusted]]:
        found = defaultdict(list)
        source = "current_lists JOIN adjustments USING (list) ORDER BY adjustments.rowid"
        for period, *row in self._select(("period", *Adjusted._fields), source):
            found[period].append(Adjusted(*row))
        return found

    def updated(self) -> str:
        return str(self._one("SELECT max(time) FROM current_lists JOIN runs USING (run)"))[:10]

    def people(self) -> list[Identity]:
        return list(map(Identity._make, self._select(Identity._fields, "people ORDER BY rowid")))

    def corrections(self, period: str, number: int) -> list[Correction]:
        source = """corrections WHERE period = ?
            AND run = (SELECT run FROM lists WHERE period = ? AND number = ? AND NOT withdrawn)"""
        return list(map(Correction._make, self._select(Correction._fields, source, period, period, number)))

    def appearance(self) -> str:
        """What the files in lists/ were last made to show."""
        return str(self._one(f"SELECT max(look) FROM runs WHERE run = ({_LAST_SUCCESS})"))

    def last_success(self) -> tuple[str, str]:
        """When the last good update ran, and in which release."""
        rows = self._select(("time", "version"), f"runs WHERE run = ({_LAST_UPDATE})")
        return (rows[0][0], rows[0][1]) if rows else ("", elobatch.__version__)

    def seen(self) -> set[tuple[str, str, str]]:
        return set(self._db.execute("SELECT code, file, details FROM seen"))

    def add_seen(self, warnings: Iterable[tuple[str, str, str]]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", warnings)

    def guesses(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT file, encoding FROM guesses"))

    def add_guesses(self, guesses: dict[str, str]) -> None:
        self._db.executemany("INSERT OR REPLACE INTO guesses VALUES (?, ?)", guesses.items())

    def runs(self) -> list[LoggedRun]:
        corrections: dict[int, list[Correction]] = defaultdict(list)
        problems: dict[int, list[Problem]] = defaultdict(list)
        for run, *row in self._select(("run", *Correction._fields), "corrections ORDER BY rowid"):
            corrections[run].append(Correction(*row))
        for run, *row in self._select(("run", *_PROBLEMS), "problems ORDER BY rowid"):
            problems[run].append(Problem(**dict(zip(_PROBLEMS, row, strict=True))))
        rows = self._select(("run", "time", "outcome", "summary"), "runs ORDER BY run")
        return [LoggedRun._make((*row, corrections[run], problems[run])) for run, *row in rows]

    def add_run(self, run: LoggedRun, appearance: str) -> int:
        number: int = self._one("SELECT coalesce(max(run), 0) + 1 FROM runs")
        row = run.time, elobatch.__version__, run.outcome, run.summary, appearance
        self._insert("runs", ("time", "version", "outcome", "summary", "look"), [row], run=number)
        self._insert("corrections", Correction._fields, run.corrections, run=number)
        self._insert("problems", _PROBLEMS, map(attrgetter(*_PROBLEMS), run.problems), run=number)
        return number

    def add_list(
        self,
        run: int,
        revision: Revision,
        standings: list[Standing],
        games: Iterable[GameLine],
        adjusted: Iterable[Adjusted],
    ) -> None:
        self.lists = dict(sorted((self.lists | {revision.period: standings}).items()))
        self._insert("lists", Revision._fields, [revision], run=run)
        number = self._one("SELECT max(list) FROM lists")
        self._insert("adjustments", Adjusted._fields, adjusted, list=number)
        for table, names, lines in (("standings", Standing._fields, standings), ("games", _GAMES, games)):
            rows = ((position, *row) for position, row in enumerate(map(attrgetter(*names), lines)))
            self._insert(table, ("position", *names), rows, list=number)

    def remember(self, people: Iterable[Identity]) -> None:
        upsert = """INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
            SET name = excluded.name, fide_id = excluded.fide_id, id = excluded.id"""
        self._db.executemany(upsert, people)

    def withdraw(self, run: int, after: str) -> None:
        self._db.execute("UPDATE lists SET withdrawn = ? WHERE period > ? AND NOT withdrawn", (run, after))
        self.lists = {period: standings for period, standings in self.lists.items() if period <= after}

    def withdrawn(self) -> set[str]:
        """The months that were, and have not been published again."""
        return {period for (period,) in self._select(("period",), "lists")} - self.lists.keys()

    def names_of(self, keys: Collection[str]) -> set[str]:
        among = "IN (SELECT value FROM json_each(:keys))"
        query = f"""SELECT name FROM people WHERE key {among}
            UNION SELECT name FROM standings WHERE key {among}
            UNION SELECT player FROM games WHERE player_key {among}"""
        return {name for (name,) in self._db.execute(query, {"keys": orjson.dumps(list(keys)).decode()})}

    def memberships(self) -> list[Membership]:
        return list(map(Membership._make, self._select(Membership._fields, "memberships ORDER BY key")))

    def earlier(self) -> list[Earlier]:
        return list(map(Earlier._make, self._select(Earlier._fields, "earlier ORDER BY period, key")))

    def set_members(self, memberships: Iterable[Membership], earlier: Iterable[Earlier]) -> None:
        self._refill("memberships", Membership._fields, memberships)
        self._refill("earlier", Earlier._fields, earlier)

    def checksums(self) -> dict[str, str]:
        return dict(self._select(("name", "checksum"), "files"))

    def set_checksums(self, checksums: dict[str, str]) -> None:
        self._refill("files", ("name", "checksum"), sorted(checksums.items()))
