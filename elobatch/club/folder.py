"""What lies where in a club's folder, and the lock that keeps two updates apart."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from elobatch.locales import Words
from elobatch.model.problems import OutputError
from elobatch.model.source import Source
from elobatch.model.text import tidy

LOCK_WAIT_SECONDS = 10.0


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = root / "club.toml"
        self.results = root / "results"
        self.ledger = root / "ledger.sqlite"
        self.lists = root / "lists"
        self.last_run = root / "last-run.txt"
        self.staging = root / ".publishing"

    def source(self, path: Path, *, in_folder: bool = False) -> Source:
        """Named from the folder down, so that a warning is the same wherever the folder is."""
        return Source(tidy(path.relative_to(self.root).as_posix()), path, in_folder)

    def tables(self, stem: str) -> list[Source]:
        """`members.csv`, `Members.xlsx` and the like."""
        suffixes = (".csv", ".xlsx", ".xlsm", ".xls", ".ods")
        found = (
            path
            for path in self.root.iterdir()
            if path.stem.lower() == stem and path.suffix.lower() in suffixes
        )
        return [self.source(path) for path in sorted(found)]

    @contextmanager
    def locked(self, words: Words) -> Iterator[None]:
        """SQLite's own lock works on every system, and ends with its process however that dies."""
        path = self.root / ".update.lock"
        try:
            lock = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        except sqlite3.Error as error:
            raise OutputError(words("cannot-write.other", file=path, cause=error)) from None
        with closing(lock):
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                cause = "busy" if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else "other"
                raise OutputError(words(f"cannot-write.{cause}", file=path, cause=error)) from None
            yield
