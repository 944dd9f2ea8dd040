"""Where a table lies whose headings are missing or unknown."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import chain

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.heading_row import has_rounds, headings_in, names_head_columns
from elobatch.read.recipes.roles import comparable
from elobatch.read.table import Table
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import is_result_in_words
from elobatch.read.values.pairing_text import are_a_pairing_and_its_result, is_a_whole_game
from elobatch.read.vocabulary import Heading, Meaning

_HEADS_WORDS = (Meaning.RESULT, Meaning.WINNER, Meaning.DATE, Meaning.SCORE)
_PLAINEST = {CellKind.RESULT, CellKind.ROUND}
_GAME_CELL_KINDS = {*_PLAINEST, CellKind.SCORE, CellKind.DIAGONAL}


def find_frame(
    grid: Grid, rows: Array, named: Collection[str] = (), heading_row: int | None = None
) -> Table | None:
    """Return the table that runs from the first data in these filled rows to their end, or None.

    Its heading is the row that has the most of the `named` headings, or else the row above if that can be
    one. A recipe's `heading_row` decides instead, counting from 1, with 0 for none.
    """
    top = rows[: thresholds.SEARCHED_ROWS].tolist()
    wide = [row for row in top if np.count_nonzero(grid.codes[row]) > 1 and not _is_labelled(grid, row)]
    lines = [row for row in top if any(map(is_a_whole_game, grid.row(row)))]
    if is_of_lines := np.count_nonzero(grid.codes[rows].any(axis=0)) == 1 or len(lines) > 2 * len(wide):
        wide = lines
    heading: int | None
    if heading_row:
        heading = first = heading_row - 1
    elif not wide:
        return None
    elif is_of_lines:
        above = [row for row in top if row < wide[0] and heading_row is None]
        heading, first = _row_with_titles(grid, above, named), wide[0]
    elif heading_row == 0:
        heading, first = None, _first_data_row(grid, wide, has_heading=False)
    else:
        first = _first_data_row(grid, wide, has_heading=True)
        heading = _heading_of_frame(grid, wide, first, named)
    if heading is None:
        return bare_table(grid, rows[rows >= first], [row for row in top if row < first])
    if heading not in rows:
        return None
    rows = rows[(rows > heading) & (grid.codes[rows] != grid.codes[heading]).any(axis=1)]
    return Table(grid, headings_in(grid, heading), heading, [row for row in top if row < heading], rows)


def bare_table(grid: Grid, rows: Array, title_rows: Collection[int] = ()) -> Table:
    """Return these rows as a table with no headings."""
    return Table(grid, [Heading()] * grid.width, None, list(title_rows), rows)


def paragraphs(grid: Grid, rows: Array, named: Collection[str]) -> list[Table]:
    """Return a table for each run of long rows, with the short ones above it for its titles.

    There are none if the runs are too many to be tables of their own.
    """
    cells_in = np.count_nonzero(grid.codes[rows], axis=1)
    lone_cells = grid.codes[rows].max(axis=1) * (cells_in == 1)
    is_a_game = grid.parse(lone_cells, is_a_whole_game, bool)  # Alone, it may be a diagram's title.
    is_long = (cells_in > 2) | (is_a_game & (np.roll(is_a_game, 1) | np.roll(is_a_game, -1)))
    # A rule under a heading leaves one blank row.
    goes_on = np.append(is_long[1:] & (np.diff(rows) == 1), False)
    has_a_rule = np.append(is_long[1:] & (np.diff(rows) == 2), False)
    is_heading = is_long & ~np.roll(is_long & goes_on, 1) & has_a_rule
    # Tables may follow each other with no gap, each under a row of mere words.
    has_figures = grid.parse(grid.codes[rows], _is_a_figure, bool).any(axis=1)
    goes_on &= np.roll(has_figures, -1) | ~has_figures | ~np.roll(has_figures, -2)
    ends = np.flatnonzero(is_long & ~goes_on & ~is_heading)[:-1] + 1
    runs = np.split(rows, ends) if len(ends) < thresholds.MOST_TABLES else []
    return [find_frame(grid, run, named) or bare_table(grid, run) for run in runs]


def with_frame_below(block: Table, named: Collection[str]) -> list[Table]:
    """Return a table in two, if one with other columns seems to begin among its rows. Otherwise none."""
    grid, rows = block.grid, block.rows
    frame = find_frame(grid, np.append(block.top, rows), named)
    if not len(rows) or frame is None or not len(frame.rows) or frame.top <= rows[0]:
        return []
    upper = rows[rows < frame.top]
    last_long = upper[np.count_nonzero(grid.codes[upper], axis=1) > thresholds.FEW].max(initial=-1)
    return [replace(block, rows=upper), replace(frame, title_rows=upper[upper > last_long].tolist()[-2:])]


def _heading_of_frame(grid: Grid, rows: list[int], first: int, named: Collection[str]) -> int | None:
    """Return the row of headings among `rows`, or None. The data seem to begin at the row `first`."""
    if (titled := _row_with_titles(grid, rows, named)) is not None:
        return titled
    # Above a crosstable in an unknown notation, the heading still counts its rounds.
    numbered = (row for row in rows if Heading(Meaning.ROUND, 4) in headings_in(grid, row))
    of_rounds = (row for row in numbered if _counts_rounds(grid, row))
    if not _holds_a_game(grid, first) and (counting := next(of_rounds, None)) is not None:
        return counting
    above = [row for row in rows if row < first]
    # Games yet to be played may stand between it and the first result.
    for row in (each for each in above if not _has_digits(grid, each)):
        # Of two rows of headings, the lower says more.
        if _heads_two_sides(grid, row) and not (row + 1 in above and _heads_two_sides(grid, row + 1)):
            return row
    if above and _heads(grid, above[-1], first) and not _holds_a_game(grid, above[-1]):
        return above[-1]
    # Over nothing but words, a heading passes for data, unless it has a known word or names a grid's players.
    for row in (
        each for each in rows[: rows.index(first) + 1][-2:] if not any(map(_is_a_figure, grid.row(each)))
    ):
        is_known = any(each.meaning in _HEADS_WORDS for each in headings_in(grid, row))
        if is_known or any(names_head_columns(grid, row, column) for column in range(min(grid.width, 3))):
            return row
    return None


def _heads_two_sides(grid: Grid, row: int) -> bool:
    """True for a row with words such as White and Black, which are not the names of those who play below."""
    sides = {at: each.number for at, each in enumerate(headings_in(grid, row)) if each.names_a_side}
    below = grid.codes[row + 1 : row + thresholds.SEARCHED_ROWS]
    recurs = np.isin(grid.codes[row, list(sides)], below[(below != grid.codes[row]).any(axis=1)]).all()
    return {1, 2} <= set(sides.values()) and not (recurs and any(map(_is_a_figure, grid.row(row))))


def _is_labelled(grid: Grid, row: int) -> bool:
    """True for a title such as `Tie-breaks: DE, SB`, which is spread over several cells."""
    return bool(re.match(r"[^\d:]{3,30}:( \S|$)", grid.text(row, 0))) and not _holds_a_game(grid, row)


def _row_with_titles(grid: Grid, rows: list[int], named: Collection[str]) -> int | None:
    """Return the row with the most of the named headings. A lone letter may as well be a cell."""
    wanted = set(map(comparable, named))
    candidates = (row for row in rows if wanted and not _holds_a_game(grid, row))
    counts = {row: len(wanted.intersection(map(comparable, grid.row(row)))) for row in candidates}
    best = max(counts, key=counts.__getitem__, default=None)
    by_chance = len(wanted) > 1 and all(len(each) == 1 for each in wanted)
    return best if best is not None and counts[best] > by_chance else None


def _first_data_row(grid: Grid, rows: list[int], *, has_heading: bool) -> int:
    """Return the first of these rows that is neither a title nor a heading."""
    if rows[1:] and vocabulary.is_word_for(("headings.points", "headings.score"), grid.text(rows[-1], 0)):
        rows = rows[:-1]  # A grid's totals may be its only figures.
    # Standings above the games have a bare 1 or 0 too.
    plain = (row for row in rows if _has_a_plain_result(grid.row(row)))
    first = next((row for row in chain(plain, rows) if _holds_a_game(grid, row)), None)
    if first is None:
        first = next((row for row in rows if _has_digits(grid, row) and not _counts_rounds(grid, row)), None)
    if first is None:  # Over nothing but names, a heading is the row whose words never come again.
        again = np.isin(grid.codes[rows[0]][grid.codes[rows[0]] != BLANK], grid.codes[rows[0] + 1 :])
        return rows[0] if again.any() or not has_heading else rows[:2][-1]
    return _top_of_the_games(grid, rows[: rows.index(first)], first)


def _has_a_plain_result(texts: list[str]) -> bool:
    return not _PLAINEST.isdisjoint(map(kind_of_cell, texts)) or are_a_pairing_and_its_result(texts)


def _top_of_the_games(grid: Grid, above: list[int], first: int) -> int:
    """Return the highest row from which games run down to `first`, whatever their results."""
    named = [at for at, text in enumerate(grid.row(first)) if kind_of_cell(text) is CellKind.WORDS][:2]
    for row in reversed(above):
        are_numbered = _is_a_figure(grid.text(row, 0)) and _is_a_figure(grid.text(first, 0))
        names = (grid.text(row, column) for column in named[: 2 - are_numbered])
        has_names = all(kind_of_cell(text) is CellKind.WORDS for text in names)
        if has_names and _is_one_more_game(grid, row, first, named):
            first = row
        elif has_names or np.count_nonzero(grid.codes[row]) >= thresholds.CELLS_OF_A_GAME:
            break  # Any other row is a caption, which may stand between two rounds.
    return first


def _is_one_more_game(grid: Grid, row: int, first: int, named: list[int]) -> bool:
    """True if a row with words in the `named` columns is like the games from `first` on, and no heading."""
    if _heads_two_sides(grid, row):
        return False
    below = grid.codes[first : first + thresholds.SAMPLED_CELLS]
    below = below[(below != grid.codes[row]).any(axis=1)]  # A heading may repeat.
    recur = np.isin(grid.codes[row, named], below[:, named])
    has_figures = any(map(_is_a_figure, grid.row(row)))
    is_apart = grid.codes[row + 1 : first].any()
    if is_apart and not ((recur.all() and has_figures) or _holds_a_game(grid, row)):
        return False
    if has_figures and np.count_nonzero(grid.codes[row]) >= thresholds.CELLS_OF_A_GAME:
        return bool(recur.any()) or not _counts_rounds(grid, row)
    heads_sets = sum(each.meaning is Meaning.SET for each in headings_in(grid, row)) > 1
    return bool(recur.any()) and not heads_sets


def _holds_a_game(grid: Grid, row: int) -> bool:
    """True if a row has words, and something like a result."""
    texts = list(filter(None, grid.row(row)))
    if texts[1:] and (any(map(is_a_whole_game, texts)) or are_a_pairing_and_its_result(texts)):
        return True
    looks = set(map(kind_of_cell, texts))
    if len(texts) < 3 or not any(map(str.isalpha, "".join(texts))):
        return False
    if (
        looks.isdisjoint(_GAME_CELL_KINDS)
        and sum(map(_is_a_figure, texts)) <= 1
        and _heads_two_sides(grid, row)
    ):
        return False  # Any figure is the number of the row.
    in_words = _has_digits(grid, row) and any(len(text) > 2 and is_result_in_words(text) for text in texts)
    has_a_point = CellKind.POINT in looks and not _counts_rounds(grid, row)
    # Headings that count begin with 1, but the winner of a double round robin may have only 2s.
    has_a_point |= "1" not in texts and texts.count("2") >= thresholds.FEW
    return in_words or has_a_point or bool(looks & _GAME_CELL_KINDS)


def _counts_rounds(grid: Grid, row: int) -> bool:
    """True for `1, 2, 3` in a row, with no other figure beside them."""
    # A figure in brackets is somebody's points or start number.
    cells = [
        each for each in zip(grid.row(row), headings_in(grid, row), strict=True) if each[0][:1] not in "(["
    ]
    figures = [heading for text, heading in cells if text[:1].isdigit()]
    bare = [at for at, (text, _) in enumerate(cells) if text.isdigit()]
    between = cells[bare[0] : bare[-1]] if bare else []
    if any(heading == Heading() and kind_of_cell(text) is CellKind.WORDS for text, heading in between):
        return False  # It is a game, such as `1 | Owls | Bats | 2`.
    return has_rounds([heading for _, heading in cells]) and all(
        each.meaning is Meaning.ROUND for each in figures
    )


def _has_digits(grid: Grid, row: int) -> bool:
    return any(text[:1].isdigit() for text in grid.row(row))


def _is_a_figure(text: str) -> bool:
    """True for digits with no letters. A heading has both: `1.Rd`, `1st player`."""
    return text[:1].isnumeric() and not any(map(str.isalpha, text))


def _heads(grid: Grid, row: int, first: int) -> bool:
    """True if a row has no date, and has cells over most of those in the `first` row of data."""
    over, under = grid.codes[row] != BLANK, grid.codes[first] != BLANK
    dated = any(kind_of_cell(text) is CellKind.DATE for text in grid.row(row))
    return not dated and 2 * (over & under).sum() > under.sum()
