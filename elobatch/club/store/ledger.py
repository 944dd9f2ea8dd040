"""The record of every list as it was published."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from pathlib import Path

import pandas as pd

import elobatch
from elobatch.club.store.database import Database
from elobatch.model.choices import Pool
from elobatch.model.days import parse_month
from elobatch.model.problems.messages import Problem
from elobatch.model.ratings.club import (
    HISTORY,
    PLAYED,
    AppliedAdjustment,
    Correction,
    EarlierRating,
    Lists,
    ListsOnDemand,
    LoggedRun,
    Membership,
    PublishedPerson,
    Revision,
    Standing,
)
from elobatch.model.ratings.lines import GameLine

_LAST_SUCCESS = "SELECT max(run) FROM runs WHERE outcome != 'failed'"
_LAST_UPDATE = "SELECT max(run) FROM runs WHERE outcome IN ('published', 'unchanged')"
# The columns that have a field of the same name in a report. A report may gain others.
_PROBLEMS = ("severity", "code", "file", "sheet", "cell", "line", "message")
_GAMES = (
    *("event", "event_key", "player", "player_key", "opponent", "opponent_key", "partner", "round", "date"),
    *("score", "opponent_rating", "rated", "reason", "k", "expected", "change_exact"),
    *("pool", "colour", "rating", "difference", "used_difference", "result", "home"),
)


class Ledger(Database):
    def __init__(self, path: Path | None = None) -> None:
        """Open the ledger at `path`, or an empty one. Raise Refusal if it is damaged or too new."""
        super().__init__()
        with self._opening(path):
            if not self.is_sealed:
                self._check()

    def _check(self) -> None:
        """SQLite's check, all that a ledger with no seal gets, passes a garbled column. Find it now."""
        of_members = (self.people, self.memberships, self.earlier, self.adjustments)
        of_runs = (self.runs, self.appearance, self.last_success, self.seen, self.guesses, self.checksums)
        for read in (*of_members, *of_runs, self.played):
            read()
        self._select(_GAMES, "games LIMIT 1")
        self._select(Standing._fields, "standings LIMIT 1")
        pools = set(self.history("pool")["pool"].unique())
        if not pools <= set(Pool) or any(parse_month(period) is None for period in self.lists):
            raise sqlite3.DatabaseError("a list is garbled")

    def revisions(self) -> dict[str, Revision]:
        """The latest revision of each month, oldest first."""
        rows = self._select(Revision._fields, "current_lists ORDER BY period")
        return {row[0]: Revision(*row) for row in rows}

    @cached_property
    def lists(self) -> Lists:
        """Each month's list in its latest revision, oldest first."""
        revisions = self.revisions()
        return ListsOnDemand(revisions, lambda period: self.standings(period, revisions[period].number))

    def history(self, *names: str) -> pd.DataFrame:
        """The lines of all those lists, with these columns of HISTORY or else all."""
        return self._frame("standings", {name: HISTORY[name] for name in names or HISTORY})

    def standings(self, period: str, number: int) -> list[Standing]:
        source = """standings WHERE list = (SELECT list FROM lists
            WHERE period = ? AND number = ? AND NOT withdrawn) ORDER BY position"""
        return list(map(Standing._make, self._select(Standing._fields, source, period, number)))

    def games(self, period: str, member: Standing | None = None) -> list[GameLine]:
        source = """games WHERE list = (SELECT list FROM current_lists WHERE period = ?)
            AND player_key = coalesce(?, player_key) AND pool = coalesce(?, pool) ORDER BY position"""
        rows = self._select(_GAMES, source, period, member and member.key, member and member.pool)
        return [GameLine(**dict(zip(_GAMES, row, strict=True))) for row in rows]

    def played(self) -> pd.DataFrame:
        return self._frame("games", PLAYED)

    def _frame(self, table: str, columns: Mapping[str, type]) -> pd.DataFrame:
        """Return these columns of all months, oldest first. Texts are categories, and numbers floats."""
        lists = "SELECT list, period FROM current_lists"
        query = (
            f"SELECT {', '.join(columns)} FROM ({lists}) JOIN {table} USING (list) ORDER BY period, position"
        )
        dtypes = {name: "category" if kind is str else "float64" for name, kind in columns.items()}
        return pd.read_sql(query, self._db).astype(dtypes)

    def adjustments(self) -> dict[str, list[AppliedAdjustment]]:
        found = defaultdict(list)
        source = "current_lists JOIN adjustments USING (list) ORDER BY adjustments.rowid"
        for period, *row in self._select(("period", *AppliedAdjustment._fields), source):
            found[period].append(AppliedAdjustment(*row))
        return found

    def updated(self) -> str:
        return str(self._one("SELECT max(time) FROM current_lists JOIN runs USING (run)"))[:10]

    def people(self) -> list[PublishedPerson]:
        return list(
            map(PublishedPerson._make, self._select(PublishedPerson._fields, "people ORDER BY rowid"))
        )

    def corrections(self, period: str, number: int) -> list[Correction]:
        source = """corrections WHERE period = ?
            AND run = (SELECT run FROM lists WHERE period = ? AND number = ? AND NOT withdrawn)"""
        return list(map(Correction._make, self._select(Correction._fields, source, period, period, number)))

    def appearance(self) -> str:
        """What the files in lists/ were last made to show."""
        return str(self._one(f"SELECT max(look) FROM runs WHERE run = ({_LAST_SUCCESS})"))

    def set_appearance(self, appearance: str) -> None:
        self._db.execute(f"UPDATE runs SET look = ? WHERE run = ({_LAST_SUCCESS})", [appearance])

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
        adjusted: Iterable[AppliedAdjustment],
    ) -> None:
        vars(self).pop("lists", None)
        self._insert("lists", Revision._fields, [revision], run=run)
        number = self._one("SELECT max(list) FROM lists")
        self._insert("adjustments", AppliedAdjustment._fields, adjusted, list=number)
        for table, names, lines in (("standings", Standing._fields, standings), ("games", _GAMES, games)):
            rows = ((position, *row) for position, row in enumerate(map(attrgetter(*names), lines)))
            self._insert(table, ("position", *names), rows, list=number)

    def remember(self, people: Iterable[PublishedPerson]) -> None:
        upsert = """INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
            SET name = excluded.name, fide_id = excluded.fide_id, id = excluded.id"""
        self._db.executemany(upsert, people)

    def withdraw(self, run: int, after: str) -> None:
        self._db.execute("UPDATE lists SET withdrawn = ? WHERE period > ? AND NOT withdrawn", (run, after))
        vars(self).pop("lists", None)

    def withdrawn(self) -> set[str]:
        """The months that were, and have not been published again."""
        return {period for (period,) in self._select(("period",), "lists")} - self.lists.keys()

    def names_of(self, keys: Collection[str]) -> set[str]:
        among = "IN (SELECT value FROM json_each(:keys))"
        query = f"""SELECT name FROM people WHERE key {among}
            UNION SELECT name FROM standings WHERE key {among}
            UNION SELECT player FROM games WHERE player_key {among}"""
        return {name for (name,) in self._db.execute(query, {"keys": json.dumps(list(keys))})}

    def memberships(self) -> list[Membership]:
        return list(map(Membership._make, self._select(Membership._fields, "memberships ORDER BY key")))

    def earlier(self) -> list[EarlierRating]:
        return list(
            map(EarlierRating._make, self._select(EarlierRating._fields, "earlier ORDER BY period, key"))
        )

    def set_memberships(self, memberships: Iterable[Membership]) -> None:
        self._refill("memberships", Membership._fields, memberships)

    def set_earlier(self, earlier: Iterable[EarlierRating]) -> None:
        self._refill("earlier", EarlierRating._fields, earlier)

    def checksums(self) -> dict[str, str]:
        return dict(self._select(("name", "checksum"), "files"))

    def set_checksums(self, checksums: dict[str, str]) -> None:
        self._refill("files", ("name", "checksum"), sorted(checksums.items()))
