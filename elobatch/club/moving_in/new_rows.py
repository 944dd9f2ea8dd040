"""Adding the rows of a table's new version to the club's copy, which keeps its own corrections."""

from collections import Counter
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from elobatch.club.edit.editor import Editor
from elobatch.club.moving_in.compared_games import games_in, has_moved_on
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import shorten
from elobatch.read.files import Inputs

Row = tuple[str, ...]
_LONGEST_ROW = 120


class Difference(NamedTuple):
    """A row of a new version, with the cells that the club's copy lacks, and those that it has instead."""

    row: int
    theirs: str
    ours: str

    @classmethod
    def of(cls, position: int, new: Row, old: Row) -> "Difference":
        differing = [pair for pair in zip_longest(new, old, fillvalue="") if pair[0] != pair[1]]
        theirs, ours = (shorten(" | ".join(filter(None, side))) for side in zip(*differing, strict=True))
        return cls(position + 1, theirs or "–", ours or "–")


class Comparison(NamedTuple):
    """How the rows of a new version stand to those of the club's copy."""

    added: list[int]
    """The positions of those that are new."""
    differing: list[Difference]
    lacking: list[Row]
    """The club's rows that the new version has nothing for."""


class Merged(NamedTuple):
    """The club's copy with the new rows, and where it still differs from the new version."""

    draft: Source
    differing: list[Difference]
    lacking: list[str]


def rows_of(grid: Grid) -> list[Row]:
    """Return the filled cells of each row of a sheet."""
    return [tuple(filter(None, grid.row(row))) for row in range(grid.height)]


def with_new_rows(editor: Editor, old: Source, before: Inputs, after: Inputs) -> Merged | None:
    """Return a one-table file with the rows that its new version adds.

    So the club keeps its own corrections, and the rows that an export no longer reaches back to. Returns None
    if the new version has all of the old, or if the file cannot be saved.
    """
    (ours,), (theirs,) = before.grids, after.grids
    had, has = games_in(before), games_in(after)
    lacks_the_oldest = has_moved_on(had, has)
    added, differing, lacking = _compare(rows_of(ours), rows_of(theirs), lacks_the_oldest=lacks_the_oldest)
    if not differing and not had - has:
        return None
    named = [] if lacks_the_oldest else [shorten(" | ".join(each), _LONGEST_ROW) for each in lacking]
    cells = {
        CellAddress(ours.sheet, ours.height + at, column): theirs.values[code]
        for at, row in enumerate(added)
        for column, code in enumerate(theirs.codes[row].tolist())
        if code
    }
    try:
        return Merged(editor.draft(old, cells) if cells else old, differing, named)
    except UsageError:
        return None


def _compare(old: list[Row], new: list[Row], *, lacks_the_oldest: bool) -> Comparison:
    """Tell the rows that are new from those that stand in the place of an old one.

    That is a row which the club has emptied, or one with mostly the same cells. But where the export no
    longer has the oldest games, a like row with another first cell is a later game.
    """
    unmatched, lacking = Counter(new) - Counter(old), Counter(old) - Counter(new)
    added, differing = [], []
    for kind, top, bottom, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for at, was in zip_longest(range(first, last), old[top:bottom]) if kind != "equal" else ():
            if at is None or not new[at] or not unmatched[row := new[at]]:
                continue
            unmatched[row] -= 1
            is_like = (
                was and 2 * len({*was} & {*row}) >= len(row) and (was[0] == row[0] or not lacks_the_oldest)
            )
            if was == () or is_like:
                differing.append(Difference.of(at, row, was or ()))
                lacking[was or ()] -= 1
            else:
                added.append(at)
    return Comparison(added, differing, list(filter(None, lacking.elements())))
