"""The record of every list as it was published. It is worked on in memory, and replaced whole."""

import errno
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cached_property
from importlib.resources import files
from operator import attrgetter
from pathlib import Path
from typing import Any

import elobatch
from elobatch.locales.words import Words
from elobatch.model.choices import Pool
from elobatch.model.club import Correction, Identity, LoggedRun, Revision, Standing
from elobatch.model.days import parse_month
from elobatch.model.findings import Refusal
from elobatch.model.lines import GameLine
from elobatch.model.problems import Problem
from elobatch.render.output import replacing

UPGRADES = [files(__package__).joinpath(f"migrations/{version}.sql").read_text("utf-8") for version in (1, 2)]
"""The script that takes a ledger from version n to n + 1. A new ledger is version 0."""

_APPLICATION = int.from_bytes(b"elob")
_LAST_SUCCESS = "SELECT max(run) FROM runs WHERE outcome != 'failed'"
# The columns that have a field of the same name in a report. A report may gain others.
_PROBLEMS = ("severity", "code", "file", "sheet", "cell", "line", "message")
_GAMES = (
    *("event", "event_key", "player", "player_key", "opponent", "opponent_key", "partner", "round", "date"),
    *("score", "opponent_rating", "rated", "reason", "k", "expected", "change_exact"),
    *("pool", "colour", "rating", "difference", "used_difference"),
)


class Ledger:
    def __init__(self, path: Path | None = None) -> None:
        """The ledger at `path`, or an empty one. Raises Refusal if it is damaged or from a later release."""
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        try:
            if path:
                self._load(path)
            self._db.execute(f"PRAGMA application_id = {_APPLICATION}")
            for version in range(self._one("PRAGMA user_version"), len(UPGRADES)):
                self._db.executescript(f"{UPGRADES[version]}; PRAGMA user_version = {version + 1}")
            self._check()
        except (sqlite3.Error, ValueError) as error:
            self.close()
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN):
                raise Refusal("unreadable-file", cause=str(error)) from None
            raise Refusal("damaged-ledger", cause=str(error)) from None

    def _load(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as stored:
            (version,) = stored.execute("PRAGMA user_version").fetchone()
            if version > len(UPGRADES):
                raise Refusal("later-release")
            if stored.execute("PRAGMA application_id").fetchone() != (_APPLICATION,) or version < 1:
                raise sqlite3.DatabaseError("file is not a ledger")
            stored.backup(self._db)
        if (verdict := self._one("PRAGMA integrity_check(1)")) != "ok":
            raise sqlite3.DatabaseError(verdict)

    def _check(self) -> None:
        """Read all that a run relies on now, so that damage inside a sound file cannot surprise it later."""
        self.people()
        self.runs()
        self._one("SELECT count(*) FROM games")
        pools = {each.pool for standings in self.lists.values() for each in standings}
        if not pools <= set(Pool) or any(parse_month(period) is None for period in self.lists):
            raise sqlite3.DatabaseError("a list is garbled")

    def close(self) -> None:
        self._db.close()

    def save(self, path: Path, words: Words) -> None:
        with replacing(path, words) as draft:
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self._db.backup(copy)
            except sqlite3.Error as error:
                code = errno.ENOSPC if error.sqlite_errorcode == sqlite3.SQLITE_FULL else errno.EIO
                raise OSError(code, str(error)) from None

    def revisions(self) -> dict[str, Revision]:
        """The latest revision of each month, oldest first."""
        rows = self._select(Revision._fields, "current_lists ORDER BY period")
        return {row[0]: Revision(*row) for row in rows}

    @cached_property
    def lists(self) -> dict[str, list[Standing]]:
        """Each month's list in its latest revision, oldest first."""
        return {period: self.standings(period, latest.number) for period, latest in self.revisions().items()}

    def standings(self, period: str, number: int) -> list[Standing]:
        source = """standings WHERE list = (SELECT list FROM lists WHERE period = ? AND number = ?)
            ORDER BY position"""
        return list(map(Standing._make, self._select(Standing._fields, source, period, number)))

    def games(self, period: str, member: Standing | None = None) -> list[GameLine]:
        source = """games WHERE list = (SELECT list FROM current_lists WHERE period = ?)
            AND player_key = coalesce(?, player_key) AND pool = coalesce(?, pool) ORDER BY position"""
        rows = self._select(_GAMES, source, period, member and member.key, member and member.pool)
        return [GameLine(**dict(zip(_GAMES, row, strict=True))) for row in rows]

    def people(self) -> list[Identity]:
        return list(map(Identity._make, self._select(Identity._fields, "people ORDER BY rowid")))

    def corrections(self, period: str, number: int) -> list[Correction]:
        source = """corrections WHERE period = ?
            AND run = (SELECT run FROM lists WHERE period = ? AND number = ?)"""
        return list(map(Correction._make, self._select(Correction._fields, source, period, period, number)))

    def appearance(self) -> object:
        """The language and name under which the lists were last written."""
        return self._one(f"SELECT max(look) FROM runs WHERE run = ({_LAST_SUCCESS})")

    def last_success(self) -> tuple[str, str]:
        """When it ran, and in which release."""
        rows = self._select(("time", "version"), f"runs WHERE run = ({_LAST_SUCCESS})")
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
        self, run: int, revision: Revision, standings: list[Standing], games: Iterable[GameLine]
    ) -> None:
        self.lists = dict(sorted((self.lists | {revision.period: standings}).items()))
        self._insert("lists", Revision._fields, [revision], run=run)
        number = self._one("SELECT max(list) FROM lists")
        for table, names, lines in (("standings", Standing._fields, standings), ("games", _GAMES, games)):
            rows = ((position, *row) for position, row in enumerate(map(attrgetter(*names), lines)))
            self._insert(table, ("position", *names), rows, list=number)

    def remember(self, people: Iterable[Identity]) -> None:
        upsert = """INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
            SET name = excluded.name, fide_id = excluded.fide_id, id = excluded.id"""
        self._db.executemany(upsert, people)

    def _one(self, query: str) -> Any:
        return self._db.execute(query).fetchone()[0]

    def _select(self, columns: Sequence[str], source: str, *values: object) -> list[Any]:
        return self._db.execute(f"SELECT {', '.join(columns)} FROM {source}", values).fetchall()

    def _insert(self, table: str, columns: Sequence[str], rows: Iterable[Any], **shared: int) -> None:
        names = [*shared, *columns]
        query = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
        self._db.executemany(query, ((*shared.values(), *row) for row in rows))
