"""Trying an edit on a copy of the club, to see whose ratings it would move."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from elobatch.club.edit.editor import Editor
from elobatch.club.store.folder import Folder
from elobatch.club.update import UpdateOutcome, live_list
from elobatch.model.problems.findings import no_progress
from elobatch.model.ratings.club import Standing


class Move(NamedTuple):
    """A line of the live list, with its rating before and after an edit. None means unlisted or unrated."""

    line: Standing
    was: float | None
    now: float | None


def live_list_after(editor: Editor, edit: Callable[[Editor], None]) -> UpdateOutcome:
    """Return the live list as it would be after the edit, leaving the club as it is.

    Raises whatever the edit raises, and InputError if the club would have errors.
    """
    folder = editor.folder
    with TemporaryDirectory() as scratch:
        copy = Folder(Path(scratch))
        for path in filter(Path.is_file, [*folder.inputs(), folder.ledger, folder.hidden]):
            target = copy.root / path.relative_to(folder.root)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, target)
        edit(Editor(copy, editor.settings, editor.words))
        return live_list(copy, editor.settings, no_progress)


def moves_between(before: Sequence[Standing], after: Sequence[Standing]) -> list[Move]:
    """Return the lines that come, go or show another rating, the largest move first."""
    old, new = ({(each.key, each.pool): each for each in lines} for lines in (before, after))
    moves = []
    for member, line in (old | new).items():
        was, now = (lines[member].rating if member in lines else None for lines in (old, new))
        if round(was or 0) != round(now or 0):
            moves.append(Move(line, was, now))
    return sorted(moves, key=lambda each: -abs((each.now or 0) - (each.was or 0)))
