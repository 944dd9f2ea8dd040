"""Finding tables by their headings, and the rows that belong to each."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array, are_in
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import Area
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.recipes.roles import SIDE_FACTS
from elobatch.read.table import Table, has_rounds, headings_in, names_head_columns
from elobatch.read.values import cells, dates
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import is_result
from elobatch.read.values.pairing_text import is_a_whole_game
from elobatch.read.vocabulary import NAMES, Heading, Meaning

_PERSON = (*NAMES, Meaning.SURNAME, Meaning.FIDE_ID, Meaning.ID, Meaning.ID_OR_NUMBER)


def headed_tables(grid: Grid, rows: Array, lists: Sequence[Collection[str]] = ()) -> list[Table]:
    """Return every table among these filled rows that has known headings, from the top down.

    `lists` has the headings of each game list that a recipe describes. A heading that only repeats does not
    start a new table.
    """
    described = {row for titles in lists for row in rows_with_headings(grid, rows, titles)}
    uppers = _starts(grid, rows, described)
    by_top: dict[int, Table] = {}
    for each in uppers:
        lower = _with_lower_heading(each, rows)
        by_top.setdefault(lower.top, lower)
    starts = list(by_top.values())
    if spanning := {each.top for each in uppers} - {each.top for each in starts}:
        rows = np.setdiff1d(rows, list(spanning))
    tables: list[Table] = []
    tops = [table.top for table in starts]
    for table, top, bottom in zip(starts, tops, [*tops[1:], grid.height], strict=False):
        own = rows[np.searchsorted(rows, top + 1) : np.searchsorted(rows, bottom)]
        if tables and _continues(tables[-1], table, own, is_described=top in described):
            tables[-1] = replace(tables[-1], rows=np.concatenate([tables[-1].rows, own]))
        elif tables:
            tables.append(replace(table, title_rows=_short_rows_at_the_end(tables[-1]), rows=own))
        else:
            above = rows[rows < top]
            table = replace(table, title_rows=above[-thresholds.MOST_TITLE_ROWS :].tolist(), rows=own)
            tables.append(_with_games_above(table, above))
    return tables


def heads_games(table: Table) -> bool:
    """True if the headings are those of a game list or a crosstable."""
    named = table.unsided(*_PERSON)[:1]
    of_players = (has_rounds(table.headings) or names_head_columns(table.grid, table.top, at) for at in named)
    return heads_a_list(table) or any(of_players)


def rows_with_headings(grid: Grid, rows: Array, titles: Collection[str]) -> list[int]:
    """Return those of `rows` that have all these headings."""
    for title in titles:
        rows = rows[are_in(grid.squashed, {squash(title)})[grid.codes[rows]].any(axis=1)]
    found: list[int] = rows.tolist()
    return found


def side_by_side(
    grid: Grid, rows: Array, left: int = 0, right: int | None = None
) -> Iterator[tuple[Grid, Area]]:
    """Yield the grid whole, or else in strips of columns, if tables stand beside each other in these rows."""
    starts = _starts(grid, rows, ()) if grid.width > 4 else []  # A list and a ranking need five columns.
    spans = [(min(columns), max(columns)) for table in starts if (columns := _worded_columns(table))]
    within = {table.top: cut for table in starts if (cut := _cut_within(table, rows))}
    whole = [span for table, span in zip(starts, spans, strict=False) if table.top not in within]
    between = [first for first, _ in whole if any(last < first for _, last in whole)]
    cuts = [at for at in (*within.values(), *between) if not any(start < at <= end for start, end in whole)]
    top = () if starts else grid.codes[rows[: thresholds.SEARCHED_ROWS]].T
    of_games = [at for at, codes in enumerate(top) if grid.parse(codes, is_a_whole_game, bool).sum() > 1]
    cuts += of_games[1:]
    cuts = cuts or [cut for row in rows[:1].tolist() if (cut := _cut_where_sides_repeat(grid, row))]
    cuts = cuts or [cut for table in starts[:1] if (cut := _cut_before_bare_games(table, rows))]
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
    beyond = range(max(_worded_columns(table), default=0) + 1, grid.width) if heads_a_list(table) else ()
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


def _starts(grid: Grid, rows: Array, described: Collection[int]) -> list[Table]:
    """Return a table with no rows as yet for each of `rows` that is a row of headings."""
    known = vocabulary.headings()
    marks = are_in(grid.squashed, known.keys())
    for code in np.flatnonzero(marks).tolist():
        marks[code] = known[grid.squashed[code]].meaning in (*_PERSON, Meaning.BOARD)
    starts: list[Table] = []
    for row in sorted({*rows[np.asarray(marks[grid.codes].any(axis=1))[rows]].tolist(), *described}):
        table = Table(grid, headings_in(grid, row), row, [], rows[:0])
        has_boards = bool(table.columns(Meaning.BOARD)) and len(table.columns(Meaning.RATING)) == 2
        # A player may be called Team A, so a side's heading alone proves nothing.
        is_a_heading = heads_games(table) or (table.unsided(*_PERSON) and len(_worded_columns(table)) > 1)
        if has_boards and not heads_a_list(table) and (boards := _board_pairings(table)):
            starts.append(boards)
        elif row in described or (is_a_heading and (not starts or has_boards or not _holds_data(table))):
            starts.append(table)
    return starts


def _with_lower_heading(table: Table, rows: Array) -> Table:
    """Return a list under the next row, if that heads the columns which its own headings span.

    `Pair 1` above `Player, Player` still says whose side they are.
    """
    grid, below = table.grid, table.top + 1
    if not heads_a_list(table) or below not in rows:
        return table
    lower = replace(table, heading_row=below, headings=headings_in(grid, below))
    spanned = [at for at, title in enumerate(lower.titles) if title and table.is_unheaded(at)]
    if len(_worded_columns(lower)) < 2 or len(spanned) < 2 or not _stands_out(lower):
        return table
    headings, above = list(lower.headings), Heading()
    for column, title in enumerate(lower.titles):
        above, own = table.headings[column] if table.title(column) else above, headings[column].meaning
        is_a_partner = (
            above.meaning is Meaning.PAIR and own not in SIDE_FACTS and not lower.is_harmless(column)
        )
        is_a_name = above.names_a_side and (own in NAMES or is_a_partner)
        says_it_again = own is Meaning.UNKNOWN and table.title(column) and column + 1 not in spanned
        if (title and is_a_name) or says_it_again:
            headings[column] = above
    return replace(lower, headings=headings)


def _stands_out(table: Table) -> bool:
    """True if a row is all words, unlike those below it, and none of its words comes again among them."""
    grid, own = table.grid, table.grid.codes[table.top]
    below = grid.codes[table.top + 1 : table.top + thresholds.SAMPLED_CELLS]
    below = below[(below != own).any(axis=1)]  # A heading may repeat.
    are_words = all(title[:1].isalpha() for title in table.filled_titles) and not _holds_data(table)
    has_figures_below = grid.parse(below, lambda text: text[:1].isdigit(), bool).any()
    return are_words and bool(has_figures_below) and not np.isin(own[own != BLANK], below).any()


def _worded_columns(table: Table) -> list[int]:
    """Return the columns with a known heading that is no bare number."""
    unknown = table.columns(Meaning.UNKNOWN)
    return [at for at, title in enumerate(table.titles) if at not in unknown and not title.isdigit()]


def _holds_data(table: Table) -> bool:
    """True for a row of results that spells headings by chance, with a team called Guest for example."""
    texts = (text for text in table.titles if len(text) > 2)
    return any(re.fullmatch("[0-9]{4,}", text) or dates.readings(text) or is_result(text) for text in texts)


def _board_pairings(table: Table) -> Table | None:
    """Return the table of a match that is headed `Bo. | Team | Rtg | - | Team | Rtg | 3:1`, or None."""
    kept = table.columns(Meaning.BOARD, Meaning.RATING)
    headings = [each if column in kept else Heading() for column, each in enumerate(table.headings)]
    ratings = table.columns(Meaning.RATING)
    are_named = len([at for at in table.columns(Meaning.NAME) if at + 1 in ratings]) > 1
    if are_named or ratings[1] + 1 == len(headings):
        return None
    for side, column in enumerate(ratings, 1):
        headings[column - 1] = Heading(Meaning.NAME, side)
    headings[ratings[1] + 1] = Heading(Meaning.RESULT)
    return replace(table, headings=headings)


def _with_games_above(table: Table, above: Array) -> Table:
    """Return the table with any games above its heading, where sorting a list in Excel may have put them."""
    names, result = table.columns(*NAMES), table.column(Meaning.RESULT, Meaning.SCORE, Meaning.SET)
    if not heads_a_list(table) or result is None or not len(above):
        return table
    games = (table.grid.block(above, names) != BLANK).all(axis=1)
    games &= table.grid.parse(table.grid.codes[above, result], is_result, bool)
    if not games.any():
        return table
    first = above[games.argmax()]
    titles = [row for row in table.title_rows if row < first]
    return replace(table, title_rows=titles, rows=np.concatenate([above[above >= first], table.rows]))


def _continues(before: Table, table: Table, rows: Array, *, is_described: bool) -> bool:
    """True if a heading only repeats: in a game list, or where the players' numbers go on."""
    has_boards = len(table.columns(*NAMES)) > 1 and table.columns(Meaning.BOARD)
    is_list = is_described or heads_a_list(table) or has_boards
    # A list's repeat may lack a heading or two.
    pairs = zip(before.headings, table.headings, table.titles, strict=True)
    differs = any(old != new and (title or not is_list) for old, new, title in pairs)
    if differs or (is_described and before.titles != table.titles):
        return False
    if is_list or not len(rows):
        return True
    counter = table.column(Meaning.RANK, Meaning.NUMBER, Meaning.ID_OR_NUMBER)
    return counter is not None and cells.whole_number(table.grid.text(rows[0], counter)) != 1


def _short_rows_at_the_end(table: Table) -> list[int]:
    """Return the rows that are the next table's titles."""
    long = np.flatnonzero(np.count_nonzero(table.grid.codes[table.rows], axis=1) > 2)
    return list(map(int, table.rows[long.max(initial=-1) + 1 :]))
