"""Telling the new rows of a table's next version from those that the club has corrected in its copy."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from elobatch.model.inputs.grid import Grid
from elobatch.read.values import dates, fill_down
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell

Row = tuple[str, ...]
_NEIGHBOURS = 20
"""How far from its own place a row's other version is looked for, unless it has the same day."""


class Comparison(NamedTuple):
    """How the rows of a new version stand to those of the club's copy."""

    added: list[int]
    """The positions of those that are new."""
    differing: dict[int, Row]
    """The positions of the others that the club lacks, with the row that it has instead."""
    lacking: list[Row]
    """The club's rows that the new version has nothing for."""


def rows_of(grid: Grid) -> list[Row]:
    """Return the filled cells of each row of a sheet."""
    return [tuple(filter(None, grid.row(row))) for row in range(grid.height)]


def filled_down(grid: Grid, columns: Collection[int]) -> Grid:
    """Return a sheet whose rows each have what these columns say once for their group, such as the date."""
    codes, is_filled = grid.codes.copy(), grid.codes.any(axis=1)
    for column in (each for each in columns if each < grid.width):
        source = fill_down.sources(~grid.parse(codes[:, column], fill_down.is_as_above, bool))
        codes[is_filled, column] = codes[source, column][is_filled]
    return replace(grid, codes=codes)


def filled_in(ours: Grid, theirs: Grid, results: Collection[int]) -> dict[int, int]:
    """Map each row that a new version has given a result, as a fixture gets its score, to its place there."""

    def is_completed(row: int, new_row: int) -> bool:
        cells = enumerate(zip_longest(ours.row(row), theirs.row(new_row), fillvalue=""))
        changed = {column: own for column, (own, given) in cells if own != given}
        return not any(changed.values()) and any(column in results for column in changed)

    old, new = (Counter(rows_of(each)) for each in (ours, theirs))
    waiting = [at for at, row in enumerate(rows_of(ours)) if row[1:] and old[row] > new[row]]
    filled: dict[int, int] = {}
    for at in (at for at, row in enumerate(rows_of(theirs)) if new[row] > old[row]):
        near = (row for row in waiting if abs(row - at) <= _NEIGHBOURS and row not in filled)
        if completed := [row for row in near if is_completed(row, at)]:
            filled[min(completed, key=lambda row: abs(row - at))] = at
    return filled


def compare(old: list[Row], new: list[Row], *, lacks_the_oldest: bool) -> Comparison:
    """Pair each row that the club's copy lacks with any of its own that is a correction of it.

    A row that the club has emptied stands for whichever is left in its place.
    """
    lacking, unmatched = Counter(old) - Counter(new), list(_unmatched(old, new))
    of_day = defaultdict(list)
    for row in filter(_days_in, lacking):
        of_day[_days_in(row)].append(row)
    cells = Counter(cell for row in old for cell in set(row))
    constant = {cell for cell, count in cells.items() if count >= len(old) - 1}
    differing: dict[int, Row] = {}
    for most_changes in (1, 2):  # The likest are paired first.
        for at, neighbours in (each for each in unmatched if each[0] not in differing):
            row, same_day = new[at], of_day[_days_in(new[at])]
            # Where the export has moved on, the same players on another day are a later game.
            near = [] if lacks_the_oldest else neighbours
            alike = (
                each
                for each in [*same_day, *near]
                if lacking[each] > 0 and _is_a_correction(each, row, most_changes, constant)
            )
            if found := next(alike, None):
                differing[at], lacking[found] = found, lacking[found] - 1
    for at, neighbours in unmatched:
        if at not in differing and neighbours[:1] == [()]:
            differing[at] = ()
    added = [at for at, _ in unmatched if at not in differing]
    return Comparison(added, dict(sorted(differing.items())), list(filter(None, lacking.elements())))


def _unmatched(old: list[Row], new: list[Row]) -> Iterator[tuple[int, list[Row]]]:
    """Yield the position of each row that only `new` has, with the old rows near it, nearest first."""
    left = Counter(new) - Counter(old)
    for kind, top, bottom, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for at in range(first, last) if kind != "equal" else ():
            if new[at] and left[new[at]]:
                left[new[at]] -= 1
                place = top + at - first
                around = range(max(top, place - _NEIGHBOURS), min(bottom, place + _NEIGHBOURS))
                nearest = sorted(around, key=lambda each: abs(each - place))
                yield at, [old[each] for each in nearest if old[each] or each == place]


def _is_a_correction(old: Row, new: Row, most_changes: int, constant: set[str]) -> bool:
    """True if two rows differ in one cell, or within `most_changes`, keep their day and a player."""
    changes = max((Counter(old) - Counter(new)).total(), (Counter(new) - Counter(old)).total())
    if changes <= 1:
        return bool(old)
    shared = set(old) & set(new) - constant
    has_a_player = any(kind_of_cell(each) is CellKind.WORDS for each in shared)
    return changes <= min(most_changes, len(new) / 2) and _days_in(old) == _days_in(new) and has_a_player


def _days_in(row: Row) -> Row:
    return tuple(filter(dates.readings, row))
