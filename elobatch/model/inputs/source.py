"""A name and its content, so that a file, an upload and a DataFrame go the same way."""

import errno
import hashlib
import io
import stat
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from elobatch.model.inputs.corrections import Corrections


@dataclass(frozen=True, eq=False)
class Source:
    """One input: its name, and its content as a path, bytes or a DataFrame."""

    name: str
    """How problems name it."""
    content: Path | bytes | pd.DataFrame
    in_folder: bool = False
    """Found in a folder, where a file with no games is no error."""
    corrections: Corrections = field(default_factory=dict)
    """Cells to read otherwise than the file has them."""

    @classmethod
    def of(cls, path: Path, *, in_folder: bool = False) -> "Source":
        """Return the source for a file on disk, named by its path."""
        return cls(str(path), path, in_folder)

    @property
    def path(self) -> Path | None:
        """Return the file's path, or None if the content is in memory."""
        return self.content if isinstance(self.content, Path) else None

    def open(self) -> io.BytesIO | io.BufferedReader:
        """Open the content as a binary stream, a DataFrame as CSV. Raise OSError for a pipe or device."""
        if isinstance(self.content, pd.DataFrame):
            return io.BytesIO(self.content.to_csv().encode())
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(self.content.stat().st_mode):
            raise OSError(errno.EINVAL, "not an ordinary file")
        return self.content.open("rb")

    def size(self) -> int:
        """Return the content's length in bytes."""
        with self.open() as file:
            return file.seek(0, io.SEEK_END)

    def checksum(self) -> str:
        """Return the content's SHA-256, or "" if it cannot be read."""
        try:
            with self.open() as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return ""
