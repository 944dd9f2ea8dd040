"""The ledger's file. It is checked and migrated as it opens, worked on in memory, and replaced whole."""

import errno
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from elobatch.club.store import seal
from elobatch.locales.words import Words
from elobatch.model.problems.findings import Refusal
from elobatch.render.output import replacing

UPGRADES = [
    files(__package__).joinpath(f"migrations/{version}.sql").read_text("utf-8") for version in (1, 2, 3)
]
"""The script that takes a ledger from version n to n + 1. A new ledger is version 0."""

_APPLICATION_ID = int.from_bytes(b"elob")
_TRANSIENT_ERRORS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_NOMEM,
)
_PRIMARY_CODE_MASK = 0xFF


class Database:
    """An in-memory copy of the ledger's SQLite file, which is saved back whole."""

    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self.is_sealed = False
        """True if its file's checksum shows that it is whole."""

    @contextmanager
    def _opening(self, path: Path | None) -> Iterator[None]:
        """Load the file, if there is one, and migrate it to the current version before the block runs.

        Raises Refusal if the file, or what the block reads of it, is damaged or from a later release.
        """
        try:
            if path:
                self._load(path)
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            for version in range(self._one("PRAGMA user_version"), len(UPGRADES)):
                self._db.executescript(f"{UPGRADES[version]}; PRAGMA user_version = {version + 1}")
            yield
        except (sqlite3.Error, ValueError, OSError) as error:
            self.close()
            # A failing disk or network says nothing about the file, which may be sound.
            is_transient = (
                isinstance(error, OSError)
                or getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK in _TRANSIENT_ERRORS
            )
            raise Refusal("unreadable-file" if is_transient else "damaged-ledger", cause=str(error)) from None

    def _load(self, path: Path) -> None:
        """Copy the file into memory. Raise an error if it is no ledger, is damaged, or is too new."""
        with closing(sqlite3.connect(path)) as stored:
            (version,) = stored.execute("PRAGMA user_version").fetchone()
            if version > len(UPGRADES):
                raise Refusal("later-release")
            if stored.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,) or version < 1:
                raise sqlite3.DatabaseError("file is not a ledger")
            stored.backup(self._db)
        self.is_sealed = seal.vouches_for(path)
        if self.is_sealed:
            return
        # SQLite reads a last page that is cut short as if it ended in zeros.
        if path.stat().st_size < self._one("PRAGMA page_count") * self._one("PRAGMA page_size"):
            raise sqlite3.DatabaseError("its end is missing")
        if (verdict := self._one("PRAGMA integrity_check(1)")) != "ok":
            raise sqlite3.DatabaseError(verdict)

    def close(self) -> None:
        self._db.close()

    def save(self, path: Path, words: Words) -> None:
        """Replace the file atomically with the database, followed by its checksum."""
        with replacing(path, words) as draft:
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    copy.execute("PRAGMA synchronous = OFF")  # `replacing` flushes it.
                    self._db.backup(copy)
            except sqlite3.Error as error:
                code = errno.ENOSPC if error.sqlite_errorcode == sqlite3.SQLITE_FULL else errno.EIO
                raise OSError(code, str(error)) from None
            seal.add(draft)

    def _one(self, query: str) -> Any:
        """Return the first value of the query's first row."""
        return self._db.execute(query).fetchone()[0]

    def _select(self, columns: Sequence[str], source: str, *values: object) -> list[Any]:
        """Return the rows of `SELECT columns FROM source`, with `values` for its placeholders."""
        return self._db.execute(f"SELECT {', '.join(columns)} FROM {source}", values).fetchall()

    def _insert(self, table: str, columns: Sequence[str], rows: Iterable[Any], **shared: int) -> None:
        """Insert the rows into a table. Each keyword is a further column with one value for all rows."""
        names = [*shared, *columns]
        query = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
        self._db.executemany(query, ((*shared.values(), *row) for row in rows))

    def _refill(self, table: str, columns: Sequence[str], rows: Iterable[Any]) -> None:
        """Replace all the rows of a table with these."""
        self._db.execute(f"DELETE FROM {table}")
        self._insert(table, columns, rows)
