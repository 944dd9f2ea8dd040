"""What lies where in a club's folder, and the lock that keeps two updates apart."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal, get_args

from filelock import FileLock, Timeout

from elobatch.locales.words import Words
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import OutputError
from elobatch.model.text import tidy
from elobatch.read.files import is_passed_over
from elobatch.render.output import writing

LOCK_WAIT_SECONDS = 10.0

TABLE_SUFFIXES = (".csv", ".xlsx", ".xlsm", ".xls", ".ods")
_TABLE_OR_BACKUP = re.compile(r"\.(csv|xls|ods|bak|old|orig|txt|tsv)", re.I)
TableName = Literal["members", "rounds", "adjustments", "history"]


class Folder:
    """A club's folder, with the paths of the files in it."""

    STAGING = ".publishing"

    def __init__(self, root: Path) -> None:
        self.root = root
        self.settings = root / "club.toml"
        self.recipe = root / "recipe.toml"
        self.results = root / "results"
        self.ledger = root / "ledger.sqlite"
        self.lists = root / "lists"
        self.set_aside = root / "set-aside"
        self.hidden = root / "hidden.txt"
        self.last_run = root / "last-run.txt"
        self.failure = root / "UPDATE-FAILED.txt"

    def stagings(self) -> list[Path]:
        """Return the staging folders in which runs that did not finish made their files."""
        return sorted(self.root.glob(f"{self.STAGING}*"))

    def source(self, path: Path, *, in_folder: bool = False) -> Source:
        """Return a file as a Source, named by its path within the club's folder.

        A warning is then the same wherever the folder is.
        """
        return Source(tidy(path.relative_to(self.root).as_posix()), path, in_folder)

    def has_lists(self) -> bool:
        """True if a list has been published, and not all are withdrawn."""
        return any(self.lists.glob("*.xlsx"))

    def inputs(self) -> list[Path]:
        """Return the paths of all that an update reads: settings, recipes, tables and result files."""
        tables = (each.path for stem in get_args(TableName) for each in self.tables(stem) if each.path)
        return [
            self.settings,
            *filter(Path.is_file, [self.recipe]),
            *tables,
            *filter(Path.is_file, self.results.rglob("*")),
        ]

    def tables(self, stem: TableName) -> list[Source]:
        """Return the club's tables with this name, such as `members.csv` and `Members.xlsx`."""
        named = (path for path in sorted(self.root.iterdir()) if path.stem.lower() == stem)
        return [self.source(path) for path in named if path.suffix.lower() in TABLE_SUFFIXES]

    def other_files(self) -> list[Path]:
        """Return the tables and backups beside club.toml that no update reads."""
        read = {each.path for stem in get_args(TableName) for each in self.tables(stem)}
        files = (path for path in sorted(self.root.iterdir()) if path.is_file() and path not in read)
        return [
            path for path in files if _TABLE_OR_BACKUP.search(path.name) and not is_passed_over(path.name)
        ]

    @contextmanager
    def locked(self, words: Words) -> Iterator[None]:
        """Hold the club's update lock during the block. Raise OutputError if another run keeps it.

        It is the system's own lock, which ends with its process however that dies.
        """
        # A lock file that a backup or another user has spoilt is passed over, by every run alike.
        paths = (self.root / f".update{number or ''}.lock" for number in count())
        lock = FileLock(next(filter(_can_be_locked, paths)), timeout=LOCK_WAIT_SECONDS)
        with writing(Path(lock.lock_file), words):
            try:
                lock.acquire()
            except Timeout:
                raise OutputError(words("cannot-write.busy")) from None
        try:
            yield
        finally:
            lock.release()


def _can_be_locked(path: Path) -> bool:
    """True if the path is free, or is a plain file that we may read and write, and is no link."""
    return not path.is_symlink() and (
        not path.exists() or (path.is_file() and os.access(path, os.R_OK | os.W_OK))
    )
