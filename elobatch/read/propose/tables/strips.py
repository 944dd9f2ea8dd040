"""Cutting a sheet into strips of columns, where its tables stand side by side."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import Area
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.propose.tables.blocks import heads_games, table_starts, worded_columns
from elobatch.read.propose.tables.frame import bare_table
from elobatch.read.table import Table, has_rounds, headings_in
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.vocabulary import Meaning


def side_by_side(
    grid: Grid, rows: Array, left: int = 0, right: int | None = None
) -> Iterator[tuple[Grid, Area]]:
    """Yield the grid whole, or else in strips of columns, if headings show tables beside each other."""
    starts = table_starts(grid, rows, ()) if grid.width > 4 else []  # A list and a ranking need five columns.
    headed = (
        worded_columns(each) + each.columns(Meaning.ROUND) * has_rounds(each.headings) for each in starts
    )
    spans = [(min(columns), max(columns)) for columns in headed if columns]
    within = {table.top: cut for table in starts if (cut := _cut_within(table, rows))}
    whole = [span for table, span in zip(starts, spans, strict=False) if table.top not in within]
    between = [first for first, _ in whole if any(last < first for _, last in whole)]
    cuts = [at for at in (*within.values(), *between) if not any(start < at <= end for start, end in whole)]
    top = () if starts else grid.codes[rows[: thresholds.SEARCHED_ROWS]].T
    of_games = [at for at, codes in enumerate(top) if grid.parse(codes, is_a_whole_game, bool).sum() > 1]
    cuts += of_games[1:]
    cuts = cuts or [cut for row in rows[:1].tolist() if (cut := _cut_where_sides_repeat(grid, row))]
    if not cuts:
        yield grid, Area(left=left, right=right) if left or right is not None else Area()
        return
    for first, last in ((left, min(cuts) - 1), (min(cuts), right)):
        strip = grid.within(first, last)
        yield from side_by_side(strip, rows[strip.codes[rows].any(axis=1)], first, last)


def _cut_within(table: Table, rows: Array) -> int | None:
    """Return the column where a second table begins under the same row of headings, or None.

    Its headings begin again, or follow an empty column.
    """
    grid, titles = table.grid, table.titles
    headed = [column for column, title in enumerate(titles) if title]
    for cut in headed[1:]:
        has_gutter = not titles[cut - 1] and not grid.codes[rows[rows > table.top], cut - 1].any()
        if not has_gutter and titles[cut] != titles[headed[0]]:
            continue
        halves = range(cut), range(cut, len(titles))
        left, right = (replace(table, headings=headings_in(grid, table.top, each)) for each in halves)
        if heads_games(left) and heads_games(right):
            return cut
        for games, other in ((left, right), (right, left)) if has_gutter else ():
            names = [other.headings[column] for column in other.columns(Meaning.NAME)]
            is_complete = heads_a_list(games) or (games is left and heads_games(games))
            if is_complete and len(names) == 1 and not names[0].number:
                return cut
    return None


def _cut_where_sides_repeat(grid: Grid, row: int) -> int | None:
    """Return the column where headings such as Home and Away begin again, with all that is beside them.

    Some programs add `.1` to a heading that stands twice.
    """
    titles = [re.sub(r"\.[0-9]$", "", title) for title in grid.row(row)[: grid.width]]
    first = next((column for column, title in enumerate(titles) if title), 0)
    for cut in (at for at in range(first + thresholds.FEW, len(titles)) if titles[at] == titles[first]):
        repeated = [one for one, other in zip(titles[first:cut], titles[cut:], strict=False) if one == other]
        # `Player 1, Player 2` twice over are the partners of two sides.
        named = (vocabulary.heading_of(squash(title)) for title in repeated if not title[-1:].isdigit())
        has_both_sides = {each.number for each in named if each.names_a_side} == {1, 2}
        if has_both_sides and len(repeated) >= thresholds.FEW:
            return cut
    return None


def _second_of_two_alike(table: Table, used: Array) -> list[int]:
    """Return the middle of the `used` columns, if both halves are wide and have names in the same places."""
    half = len(used) // 2
    if len(used) % 2 or half <= thresholds.FEW + 1:
        return []
    left, right = ([bool(table.profile(at).people) for at in each] for each in np.split(used, 2))
    return [used[half]] if left == right and any(left) else []


def groups_of_columns(grid: Grid, rows: Array) -> list[range]:
    """Return the runs of columns that may be tables of their own: empty ones part them, or they are alike.

    A run with no names goes with the neighbour whose rows are filled most alike.
    """
    is_filled = grid.codes[rows, : grid.width] != BLANK
    used = np.flatnonzero(is_filled[is_filled.sum(axis=1) > 1].any(axis=0))  # A title may stand anywhere.
    runs = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    table = bare_table(grid, rows)
    named = [run for run in runs if len(runs) > 1 and table.holding(ColumnKind.NAMES, run)]

    def rows_apart(run: Array, other: Array) -> int:
        return int((is_filled[:, run].any(axis=1) != is_filled[:, other].any(axis=1)).sum())

    starts = [0] if named else [0, *_second_of_two_alike(table, used)]
    for left, right in pairwise(named):
        between = (run for run in runs if left[0] < run[0] < right[0])
        starts += [next((run for run in between if rows_apart(run, right) < rows_apart(run, left)), right)[0]]
    return [range(*each) for each in pairwise([*map(int, starts), grid.width])]
