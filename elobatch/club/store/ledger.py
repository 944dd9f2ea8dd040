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
_PROBLEM_COLUMNS = ("severity", "code", "file", "sheet", "cell", "line", "message")
_GAME_COLUMNS = (
    *("event", "event_key", "player", "player_key", "opponent", "opponent_key", "partner", "round", "date"),
    *("score", "opponent_rating", "rated", "reason", "k", "expected", "change_exact"),
    *("pool", "colour", "rating", "difference", "used_difference", "result", "home"),
)


class Ledger(Database):
    """A club's database of published lists, games, people and runs. Changes stay in memory until saved."""

    def __init__(self, path: Path | None = None) -> None:
        """Open the ledger at `path`, or an empty one. Raise Refusal if it is damaged or too new."""
        super().__init__()
        with self._opening(path):
            if not self.is_sealed:
                self._check_readable()

    def _check_readable(self) -> None:
        """Read from every table, and raise an error if one is garbled.

        A ledger with no seal gets only SQLite's own check, which passes a garbled column.
        """
        of_members = (self.people, self.memberships, self.earlier, self.adjustments)
        of_runs = (self.runs, self.appearance, self.last_success, self.seen, self.guesses, self.checksums)
        for read in (*of_members, *of_runs, self.played):
            read()
        self._select(_GAME_COLUMNS, "games LIMIT 1")
        self._select(Standing._fields, "standings LIMIT 1")
        pools = set(self.history("pool")["pool"].unique())
        if not pools <= set(Pool) or any(parse_month(period) is None for period in self.lists):
            raise sqlite3.DatabaseError("a list is garbled")

    def revisions(self) -> dict[str, Revision]:
        """Return the latest revision of each published month, oldest first."""
        rows = self._select(Revision._fields, "current_lists ORDER BY period")
        return {row[0]: Revision(*row) for row in rows}

    @cached_property
    def lists(self) -> Lists:
        """Return each published month's list in its latest revision, oldest first."""
        revisions = self.revisions()
        return ListsOnDemand(revisions, lambda period: self.standings(period, revisions[period].number))

    def history(self, *names: str) -> pd.DataFrame:
        """Return the lines of all current lists as one table, with these columns of HISTORY or else all."""
        return self._frame("standings", {name: HISTORY[name] for name in names or HISTORY})

    def standings(self, period: str, number: int) -> list[Standing]:
        """Return the lines of a month's list in revision `number`, in their published order."""
        source = """standings WHERE list = (SELECT list FROM lists
            WHERE period = ? AND number = ? AND NOT withdrawn) ORDER BY position"""
        return list(map(Standing._make, self._select(Standing._fields, source, period, number)))

    def games(self, period: str, member: Standing | None = None) -> list[GameLine]:
        """Return a month's published game lines: all, or only those of `member` in their pool."""
        source = """games WHERE list = (SELECT list FROM current_lists WHERE period = ?)
            AND player_key = coalesce(?, player_key) AND pool = coalesce(?, pool) ORDER BY position"""
        rows = self._select(_GAME_COLUMNS, source, period, member and member.key, member and member.pool)
        return [GameLine(**dict(zip(_GAME_COLUMNS, row, strict=True))) for row in rows]

    def all_games(self) -> pd.DataFrame:
        """Return the game lines of all current lists as one table, with every column and the `period`."""
        source = "current_lists JOIN games USING (list) ORDER BY period, position"
        return pd.DataFrame(
            self._select(("period", *_GAME_COLUMNS), source), columns=("period", *_GAME_COLUMNS)
        )

    def played(self) -> pd.DataFrame:
        """Return the game lines of all current lists as one table, with the columns of PLAYED."""
        return self._frame("games", PLAYED)

    def _frame(self, table: str, columns: Mapping[str, type]) -> pd.DataFrame:
        """Return these columns of a table for all current lists, oldest first.

        Texts are categories, and numbers floats.
        """
        lists = self._db.execute("SELECT list FROM current_lists ORDER BY period").fetchall()
        # List by list, the rows are in order already, and SQLite need not sort them.
        one_list = "SELECT list, period FROM lists WHERE list = ?"
        query = f"SELECT {', '.join(columns)} FROM ({one_list}) JOIN {table} USING (list) ORDER BY position"
        rows = [row for number in lists for row in self._db.execute(query, number)]
        dtypes = {name: "category" if kind is str else "float64" for name, kind in columns.items()}
        return pd.DataFrame(rows, columns=list(columns), dtype=object).astype(dtypes)

    def adjustments(self) -> dict[str, list[AppliedAdjustment]]:
        """Return the adjustments that each published month applied, by month."""
        by_month = defaultdict(list)
        source = "current_lists JOIN adjustments USING (list) ORDER BY adjustments.rowid"
        for period, *row in self._select(("period", *AppliedAdjustment._fields), source):
            by_month[period].append(AppliedAdjustment(*row))
        return by_month

    def updated(self) -> str:
        """Return the date, as YYYY-MM-DD, on which any current list was last published."""
        return str(self._one("SELECT max(time) FROM current_lists JOIN runs USING (run)"))[:10]

    def people(self) -> list[PublishedPerson]:
        """Return the key, latest name and IDs of everybody whom the ledger knows."""
        return list(
            map(PublishedPerson._make, self._select(PublishedPerson._fields, "people ORDER BY rowid"))
        )

    def corrections(self, period: str, number: int) -> list[Correction]:
        """Return the rating corrections that revision `number` of a month made."""
        source = """corrections WHERE period = ?
            AND run = (SELECT run FROM lists WHERE period = ? AND number = ? AND NOT withdrawn)"""
        return list(map(Correction._make, self._select(Correction._fields, source, period, period, number)))

    def appearance(self) -> str:
        """Return the last good run's fingerprint of what the files in lists/ show besides ratings."""
        return str(self._one(f"SELECT max(look) FROM runs WHERE run = ({_LAST_SUCCESS})"))

    def set_appearance(self, appearance: str) -> None:
        """Replace the last good run's fingerprint of what the files in lists/ show besides ratings."""
        self._db.execute(f"UPDATE runs SET look = ? WHERE run = ({_LAST_SUCCESS})", [appearance])

    def last_success(self) -> tuple[str, str]:
        """Return the time and the release of the last good update, or "" and this release if none."""
        rows = self._select(("time", "version"), f"runs WHERE run = ({_LAST_UPDATE})")
        return (rows[0][0], rows[0][1]) if rows else ("", elobatch.__version__)

    def seen(self) -> set[tuple[str, str, str]]:
        """Return the code, file and details of each warning that has been marked as seen."""
        return set(self._db.execute("SELECT code, file, details FROM seen"))

    def add_seen(self, warnings: Iterable[tuple[str, str, str]]) -> None:
        """Mark these warnings, each a code, a file and details, as seen."""
        self._db.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", warnings)

    def guesses(self) -> dict[str, str]:
        """Return the encoding that each file was last guessed to be in."""
        return dict(self._db.execute("SELECT file, encoding FROM guesses"))

    def add_guesses(self, guesses: dict[str, str]) -> None:
        """Record the encoding that each of these files was guessed to be in."""
        self._db.executemany("INSERT OR REPLACE INTO guesses VALUES (?, ?)", guesses.items())

    def runs(self) -> list[LoggedRun]:
        """Return every logged run with its corrections and problems, oldest first."""
        corrections: dict[int, list[Correction]] = defaultdict(list)
        problems: dict[int, list[Problem]] = defaultdict(list)
        for run, *row in self._select(("run", *Correction._fields), "corrections ORDER BY rowid"):
            corrections[run].append(Correction(*row))
        for run, *row in self._select(("run", *_PROBLEM_COLUMNS), "problems ORDER BY rowid"):
            problems[run].append(Problem(**dict(zip(_PROBLEM_COLUMNS, row, strict=True))))
        rows = self._select(("run", "time", "outcome", "summary"), "runs ORDER BY run")
        return [LoggedRun._make((*row, corrections[run], problems[run])) for run, *row in rows]

    def add_run(self, run: LoggedRun, appearance: str) -> int:
        """Log a run with its corrections and problems, and return its number."""
        number: int = self._one("SELECT coalesce(max(run), 0) + 1 FROM runs")
        row = run.time, elobatch.__version__, run.outcome, run.summary, appearance
        self._insert("runs", ("time", "version", "outcome", "summary", "look"), [row], run=number)
        self._insert("corrections", Correction._fields, run.corrections, run=number)
        self._insert(
            "problems", _PROBLEM_COLUMNS, map(attrgetter(*_PROBLEM_COLUMNS), run.problems), run=number
        )
        return number

    def add_list(
        self,
        run: int,
        revision: Revision,
        standings: list[Standing],
        games: Iterable[GameLine],
        adjusted: Iterable[AppliedAdjustment],
    ) -> None:
        """Store one revision of a month's list, with its games and adjustments, as published by `run`."""
        vars(self).pop("lists", None)
        self._insert("lists", Revision._fields, [revision], run=run)
        number = self._one("SELECT max(list) FROM lists")
        self._insert("adjustments", AppliedAdjustment._fields, adjusted, list=number)
        for table, names, lines in (
            ("standings", Standing._fields, standings),
            ("games", _GAME_COLUMNS, games),
        ):
            rows = ((position, *row) for position, row in enumerate(map(attrgetter(*names), lines)))
            self._insert(table, ("position", *names), rows, list=number)

    def remember(self, people: Iterable[PublishedPerson]) -> None:
        """Add these people, or update the name and IDs of those whose key is already known."""
        upsert = """INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
            SET name = excluded.name, fide_id = excluded.fide_id, id = excluded.id"""
        self._db.executemany(upsert, people)

    def withdraw(self, run: int, after: str) -> None:
        """Mark every list of a month later than `after` as withdrawn by `run`."""
        self._db.execute("UPDATE lists SET withdrawn = ? WHERE period > ? AND NOT withdrawn", (run, after))
        vars(self).pop("lists", None)

    def withdrawn(self) -> set[str]:
        """Return the months that were withdrawn, and have not been published again."""
        return {period for (period,) in self._select(("period",), "lists")} - self.lists.keys()

    def names_of(self, keys: Collection[str]) -> set[str]:
        """Return every name under which the people with these keys have been recorded."""
        among = "IN (SELECT value FROM json_each(:keys))"
        query = f"""SELECT name FROM people WHERE key {among}
            UNION SELECT name FROM standings WHERE key {among}
            UNION SELECT player FROM games WHERE player_key {among}"""
        return {name for (name,) in self._db.execute(query, {"keys": json.dumps(list(keys))})}

    def memberships(self) -> list[Membership]:
        """Return the groups and hidden names of everybody who has either."""
        return list(map(Membership._make, self._select(Membership._fields, "memberships ORDER BY key")))

    def earlier(self) -> list[EarlierRating]:
        """Return the stored ratings from before the club's first month, oldest first."""
        return list(
            map(EarlierRating._make, self._select(EarlierRating._fields, "earlier ORDER BY period, key"))
        )

    def set_memberships(self, memberships: Iterable[Membership]) -> None:
        """Replace the whole record of who is hidden and who is in which groups."""
        self._refill("memberships", Membership._fields, memberships)

    def set_earlier(self, earlier: Iterable[EarlierRating]) -> None:
        """Replace the stored ratings from before the club's first month."""
        self._refill("earlier", EarlierRating._fields, earlier)

    def checksums(self) -> dict[str, str]:
        """Return the recorded checksum of each file in lists/, by name."""
        return dict(self._select(("name", "checksum"), "files"))

    def set_checksums(self, checksums: dict[str, str]) -> None:
        """Replace the recorded checksums of the files in lists/."""
        self._refill("files", ("name", "checksum"), sorted(checksums.items()))
