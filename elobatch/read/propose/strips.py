"""Cutting a sheet into strips of columns, where its tables stand side by side."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.blocks import heads_games, table_starts, worded_columns
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.table import Table, headings_in
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.vocabulary import Meaning


def side_by_side(
    grid: Grid, rows: Array, left: int = 0, right: int | None = None
) -> Iterator[tuple[Grid, Area]]:
    """Yield the grid whole, or else in strips of columns, if tables stand beside each other in these rows."""
    starts = table_starts(grid, rows, ()) if grid.width > 4 else []  # A list and a ranking need five columns.
    spans = [(min(columns), max(columns)) for table in starts if (columns := worded_columns(table))]
    within = {table.top: cut for table in starts if (cut := _cut_within(table, rows))}
    whole = [span for table, span in zip(starts, spans, strict=False) if table.top not in within]
    between = [first for first, _ in whole if any(last < first for _, last in whole)]
    cuts = [at for at in (*within.values(), *between) if not any(start < at <= end for start, end in whole)]
    top = () if starts else grid.codes[rows[: thresholds.SEARCHED_ROWS]].T
    of_games = [at for at, codes in enumerate(top) if grid.parse(codes, is_a_whole_game, bool).sum() > 1]
    cuts += of_games[1:]
    cuts = cuts or [cut for row in rows[:1].tolist() if (cut := _cut_where_sides_repeat(grid, row))]
    cuts = cuts or [cut for table in starts[:1] if (cut := _cut_before_bare_games(table, rows))]
    cuts = cuts or ([] if starts else _cuts_between_bare_lists(grid, rows))
    if not cuts:
        yield grid, Area(left=left or None, right=right)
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


def _cut_before_bare_games(table: Table, rows: Array) -> int | None:
    """Return the column where a list goes on without headings, beyond an empty column, or None.

    Most of the rows there have two names and a result, and some name is also in the list.
    """
    grid, own = table.grid, rows[rows >= table.top][: thresholds.SAMPLED_CELLS]
    beyond = range(max(worded_columns(table), default=0) + 1, grid.width) if heads_a_list(table) else ()
    gutter = next((at for at in beyond if not grid.codes[own, at].any()), None)
    if gutter is None:
        return None
    filled = own[grid.codes[own, gutter:].any(axis=1)]
    kinds = grid.parse(grid.codes[filled, gutter:], kind_of_cell, np.int8)
    words = grid.codes[filled, gutter:][kinds == CellKind.WORDS]
    are_games = ((kinds == CellKind.WORDS).sum(axis=1) > 1) & np.isin(words, grid.codes[own, :gutter]).any()
    are_games &= np.isin(kinds, [CellKind.RESULT, CellKind.SCORE]).any(axis=1)
    is_unheaded = len(filled) and (filled[0] != table.top or are_games[0])
    return gutter + 1 if is_unheaded and are_games.mean() >= thresholds.MOST else None


def _cuts_between_bare_lists(grid: Grid, rows: Array) -> list[int]:
    """Return the column after each empty one that has games of chess, in as many columns, on either side."""
    codes = grid.codes[rows[: thresholds.SEARCHED_ROWS], : grid.width]
    gutters = [
        at for at in np.flatnonzero(~codes.any(axis=0)).tolist() if thresholds.FEW <= at < grid.width - 1
    ]
    halves = {at + 1: np.split(codes, [at], axis=1) for at in gutters}
    alike = (
        cut for cut, (left, right) in halves.items() if left.any(axis=0).sum() == right.any(axis=0).sum()
    )
    return [cut for cut in alike if all(_are_games_of_chess(grid, each) for each in halves[cut])]


def _are_games_of_chess(grid: Grid, codes: Array) -> bool:
    """True if most of these rows have two names, and a result in one cell or two."""
    codes = codes[codes.any(axis=1)]
    kinds, figures = grid.parse(codes, kind_of_cell, np.int8), grid.parse(codes, cells.number, float)
    share_a_point = figures[:, 1:] + figures[:, :-1] == 1
    has_a_result = (kinds == CellKind.RESULT).any(axis=1) | share_a_point.any(axis=1)
    games = np.count_nonzero(has_a_result & ((kinds == CellKind.WORDS).sum(axis=1) > 1))
    return bool(games >= max(thresholds.FEW, thresholds.MOST * len(codes)))
