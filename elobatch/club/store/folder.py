"""What lies where in a club's folder, and the lock that keeps two updates apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from elobatch.locales.words import Words
from elobatch.model.problems import OutputError
from elobatch.model.source import Source
from elobatch.model.text import tidy
from elobatch.render.output import writing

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
        named = (path for path in sorted(self.root.iterdir()) if path.stem.lower() == stem)
        return [self.source(path) for path in named if path.suffix.lower() in suffixes]

    @contextmanager
    def locked(self, words: Words) -> Iterator[None]:
        """The system's own lock, which ends with its process however that dies."""
        lock = FileLock(self.root / ".update.lock", timeout=LOCK_WAIT_SECONDS)
        with writing(Path(lock.lock_file), words):
            try:
                lock.acquire()
            except Timeout:
                raise OutputError(words("cannot-write.busy")) from None
        try:
            yield
        finally:
            lock.release()
