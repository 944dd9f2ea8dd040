"""Cutting a sheet into strips of columns, where its tables stand side by side."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import Area
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.heading_row import has_rounds, headings_in
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.propose.tables.blocks import heads_games, table_starts, worded_columns
from elobatch.read.propose.tables.frame import bare_table
from elobatch.read.recipes.roles import GAME_DETAILS
from elobatch.read.table import Table
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.values.remarks import status_of
from elobatch.read.vocabulary import Meaning

_NARROWEST_CROSSTABLE = 5
_MOST_SETTINGS = 8


def side_by_side(
    grid: Grid, rows: Array, left: int = 0, right: int | None = None
) -> Iterator[tuple[Grid, Area]]:
    """Yield the grid whole, or else in strips of columns, if headings show tables beside each other."""
    starts = table_starts(grid, rows, ()) if grid.width > 4 else []  # A list and a ranking need five columns.
    spans = [(min(columns), max(columns)) for columns in map(_headed_columns, starts) if columns]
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


def _headed_columns(table: Table) -> list[int]:
    """Return the columns with a known heading, which may be a bare number only if it counts on."""
    return worded_columns(table) + (table.columns(Meaning.ROUND) if has_rounds(table.headings) else [])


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
                return (
                    cut if games is right else _last_gutter(table, rows, cut, other.columns(Meaning.NAME)[0])
                )
    return None


def _last_gutter(table: Table, rows: Array, first: int, last: int) -> int:
    """Return the last column up to `last` that follows an empty one. A Forfeit before it is the games'."""
    is_filled = np.asarray(table.grid.codes[rows[rows >= table.top]].any(axis=0))
    return max(column for column in range(first, last + 1) if is_filled[column] and not is_filled[column - 1])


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


def _cut_between_twin_tables(table: Table, used: Array) -> list[int]:
    """Return the middle of the `used` columns, if both halves have names in the same places.

    Narrow halves are a list's two sides, unless each has results of chess.
    """
    half = len(used) // 2
    halves = used[:half], used[half:]
    if len(used) % 2 or not half:
        return []
    if half < _NARROWEST_CROSSTABLE and not all(has_results_of_chess(table, each) for each in halves):
        return []
    are_alike = all(
        bool(table.profile(left).people) == bool(table.profile(right).people)
        for left, right in zip(*halves, strict=True)
    )
    return [used[half]] if are_alike else []


def has_results_of_chess(table: Table, columns: Iterable[int]) -> bool:
    """True if one of these columns has mostly results such as `1-0`, which are no one side's score."""
    profiles = map(table.profile, table.holding(ColumnKind.RESULTS, columns))
    return any(is_chess_result(text) for each in profiles for text in each.distinct)


def groups_of_columns(grid: Grid, rows: Array) -> list[range]:
    """Return the runs of columns that may be tables of their own: empty ones part them, or they are alike.

    A run with no names goes with the one on its left, unless it fills just the rows of the one on its right.
    """
    is_filled = grid.codes[rows, : grid.width] != BLANK
    used = np.flatnonzero(is_filled[is_filled.sum(axis=1) > 1].any(axis=0))  # A title may stand anywhere.
    runs = np.split(used, np.flatnonzero(np.diff(used) > 1) + 1)
    table = bare_table(grid, rows)
    named = [run for run in runs if len(runs) > 1 and table.holding(ColumnKind.NAMES, run)]

    def rows_apart(run: Array, other: Array) -> int:
        return int((is_filled[:, run].any(axis=1) != is_filled[:, other].any(axis=1)).sum())

    starts = [0] if named else [0, *_cut_between_twin_tables(table, used)]
    for left, right in pairwise(named):
        between = (run for run in runs if left[0] < run[0] < right[0])
        fitting = (run for run in between if rows_apart(run, right) < min(2, rows_apart(run, left)))
        starts.append(next(fitting, right)[0])
    return [range(*each) for each in pairwise([*map(int, starts), grid.width])]


def lists_players(table: Table, columns: range, players: set[str]) -> bool:
    """True if the columns have a full row for each of some players, and nothing of the games beside them."""
    named = [at for at in columns if table.profile(at).people]
    if len(named) != 1 or not table.profile(named[0]).is_all_different or _speaks_of_games(table, columns):
        return False
    folded, names = set(map(str.casefold, players)), table.cells(named[0])
    codes = table.grid.codes[table.rows[names.where(lambda text: text.casefold() in folded)]]
    if len(codes) <= max(1, thresholds.SOME * min(len(table.profile(named[0]).people), len(players))):
        return False
    filled = np.count_nonzero(codes[:, [at for at in columns if table.filled(at)]], axis=0)
    # A column of winners has one of its own row's players.
    is_in_its_row = (codes[:, named] == np.delete(codes, columns, axis=1)).any(axis=1)
    return bool(filled.min() > thresholds.MOST * len(codes) and is_in_its_row.mean() < thresholds.NEARLY_ALL)


def lists_settings(table: Table, columns: range) -> bool:
    """True for a box such as `K factor | 32`, by which the sheet works out ratings of its own."""
    filled = list(filter(table.filled, columns))
    if len(filled) != 2 or _speaks_of_games(table, columns):
        return False
    labels, figures = (table.profile(column).texts for column in filled)
    are_figures = len(figures) <= _MOST_SETTINGS and all(text[0].isdigit() for text in figures)
    return are_figures and any(
        vocabulary.is_word_for(("headings.k", "headings.rating"), each) for each in labels
    )


def _speaks_of_games(table: Table, columns: range) -> bool:
    """True if any cell is a word such as `Forfeit`, `Date` or `White K`, which the games may need."""
    grid = table.grid
    texts = (grid.texts[code] for code in grid.distinct(grid.block(table.rows, columns)))
    headings = {text: vocabulary.heading_of(squash(text)) for text in texts if text[:1].isalpha()}
    of_games = (*GAME_DETAILS, Meaning.RATED, Meaning.WINNER)
    return any(each.number or each.meaning in of_games or status_of(text) for text, each in headings.items())
