"""A checksum after the last page of the ledger's file, where SQLite does not look.

SQLite's own check finds a broken structure, but not a changed letter or figure.
"""

import hashlib
import sqlite3
from pathlib import Path

_LENGTH = hashlib.sha256().digest_size
_SMALLEST_PAGE = 512


def add(path: Path) -> None:
    """Append the SHA-256 of the file's contents to the file."""
    with path.open("r+b") as file:
        file.write(hashlib.file_digest(file, "sha256").digest())


def vouches_for(path: Path) -> bool:
    """True if the file ends in a correct checksum. Raise DatabaseError if it ends in a wrong one.

    False if it has none, as in version 1 or in a copy that SQLite made.
    """
    content = memoryview(path.read_bytes())
    if len(content) % _SMALLEST_PAGE == 0:
        return False
    if hashlib.sha256(content[:-_LENGTH]).digest() != content[-_LENGTH:]:
        raise sqlite3.DatabaseError("it has changed since it was saved")
    return True
