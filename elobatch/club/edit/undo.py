"""Taking an edit back, by giving its files the contents that they had."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from elobatch.club.edit.editor import Editor
from elobatch.model.problems.messages import OutputError


def restore(editor: Editor, contents: Mapping[Path, bytes | None]) -> None:
    """Give each file this content, and delete those that have None."""
    differing = {path: old for path, old in contents.items() if old != _content_of(path)}
    for path in differing:
        editor.check_is_closed(path)
    # Deleting comes last, so that a failure leaves a moved file twice rather than nowhere.
    for path, old in sorted(differing.items(), key=lambda each: each[1] is None):
        if old is None:
            editor.delete(path)
        else:
            editor.write(path, old)


@contextmanager
def all_or_nothing(editor: Editor) -> Iterator[None]:
    """Put back every file that the block has changed, if it then fails."""
    try:
        yield
    except Exception:
        with suppress(OutputError):  # The first failure is the one to explain.
            restore(editor, editor.before)
        raise


def _content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
