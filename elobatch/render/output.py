"""Files that appear whole or not at all."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from elobatch.locales.words import Words
from elobatch.model.problems.messages import OutputError

_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8)
_CAUSES = {errno.ENOSPC: "full", errno.EFBIG: "full", errno.EDQUOT: "full", errno.ENOENT: "no-folder"}


@contextmanager
def writing(target: Path, words: Words) -> Iterator[None]:
    """Turn a failure to write into an OutputError that names `target` and says what to do."""
    try:
        yield
    except OutputError:
        raise
    except OSError as error:
        cause = "locked" if isinstance(error, PermissionError) else _CAUSES.get(error.errno or 0, "other")
        # With no room anywhere, Python says that it finds no folder for temporary files.
        if cause == "no-folder" and target.parent.is_dir():
            cause = "other" if error.filename else "full"
        message = words(f"cannot-write.{cause}", file=target, cause=error.strerror or error)
        raise OutputError(message) from error


@contextmanager
def replacing(target: Path, words: Words) -> Iterator[Path]:
    """Yield a path to write, which takes the place of `target` if the block succeeds."""
    real = Path(os.path.realpath(target))
    draft = real.with_name(f".elobatch-{secrets.token_hex(4)}.tmp")
    with writing(target, words):
        try:
            yield draft
            flush(draft)
            if real.is_file():
                shutil.copymode(real, draft)
            rename(draft, real)
        finally:
            with suppress(OSError):
                draft.unlink()


def rename(source: Path, target: Path) -> None:
    """Rename `source` over `target`, retrying if it is locked.

    On Windows a virus scanner holds a new file for a moment.
    """
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def flush(path: Path) -> None:
    """Force the file's content to disk.

    Without this, a power cut soon after a rename can leave an empty file.
    """
    with path.open("r+b") as file:
        os.fsync(file.fileno())
