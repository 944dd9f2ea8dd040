"""Adding the rows of a table's new version to the club's copy, which keeps its own corrections."""

from itertools import zip_longest
from typing import NamedTuple

from elobatch.club.edit.editor import Editor
from elobatch.club.moving_in.compared_games import games_in, has_moved_on
from elobatch.club.moving_in.compared_rows import Row, compare, filled_down, filled_in, rows_of
from elobatch.club.store.rewriting import can_be_rewritten
from elobatch.model.inputs.corrections import CellAddress, Corrections
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import shorten
from elobatch.read.files import Inputs
from elobatch.read.recipes.roles import RESULT_MEANINGS, heading_for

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


class Merged(NamedTuple):
    """The club's copy with the new rows, and where it still differs from the new version."""

    draft: Source
    differing: list[Difference]
    lacking: list[str]


def with_new_rows(editor: Editor, old: Source, before: Inputs, after: Inputs) -> Merged | None:
    """Return a one-table file with the rows that its new version adds, and the blanks that it fills.

    So the club keeps its own corrections, and the rows that an export no longer reaches back to. Returns None
    if the new version has all of the old, or if the file cannot be saved.
    """
    results, of_groups = _columns_of_results_and_groups(before)
    ours, theirs = (filled_down(each.grids[0], of_groups) for each in (before, after))
    had, has = games_in(before), games_in(after)
    lacks_the_oldest = has_moved_on(had, has)
    new_rows, filled = rows_of(theirs), filled_in(ours, theirs, results)
    old_rows = [new_rows[filled[at]] if at in filled else row for at, row in enumerate(rows_of(ours))]
    added, corrected, lacking = compare(old_rows, new_rows, lacks_the_oldest=lacks_the_oldest)
    if (not corrected and not had - has) or not can_be_rewritten(old):
        return None
    differing = [Difference.of(at, new_rows[at], old_row) for at, old_row in corrected.items()]
    named = [] if lacks_the_oldest else [shorten(" | ".join(each), _LONGEST_ROW) for each in lacking]
    cells = {
        CellAddress(ours.sheet, at, column): theirs.values[code]
        for at, row in (*filled.items(), *enumerate(added, ours.height))
        for column, code in enumerate(theirs.codes[row].tolist())
        if code and column not in of_groups
    }
    for column in (each for each in of_groups if each < theirs.width):
        cells |= _values_of_groups(ours, theirs, added, column)
    try:
        return Merged(editor.draft(old, cells) if cells else old, differing, named)
    except UsageError:
        return None


def _columns_of_results_and_groups(inputs: Inputs) -> tuple[list[int], list[int]]:
    """Return a file's columns that say who won, and those that are written once for a group of games."""
    reports = [each for each in inputs.context.table_reports if each.recipe]
    roles = {column: role for each in reports for column, role in each.roles.items()}
    once = {role for each in reports if each.recipe for role in each.recipe.fill_down or ()}
    results = [
        at for at, role in roles.items() if role == "winner" or heading_for(role).meaning in RESULT_MEANINGS
    ]
    return results, [column for column, role in roles.items() if role in once]


def _values_of_groups(ours: Grid, theirs: Grid, added: list[int], column: int) -> Corrections:
    """Return the cells that begin each group, such as a night, among the rows that are added at the end."""
    cells, last = {}, ours.text(ours.height - 1, column)
    for at, row in enumerate(added, ours.height):
        if theirs.text(row, column) != last:
            cells[CellAddress(ours.sheet, at, column)] = theirs.values[theirs.codes[row, column]]
            last = theirs.text(row, column)
    return cells
