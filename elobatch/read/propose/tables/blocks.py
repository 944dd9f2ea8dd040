"""Finding tables by their headings, and the rows that belong to each."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from elobatch.model.frames import Array, are_in
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.heading_row import has_results, has_rounds, headings_in, names_head_columns
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.recipes.roles import SIDE_FACTS
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import is_result
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel

_PERSON = (*NAMES, Meaning.SURNAME, Meaning.FIDE_ID, Meaning.ID, Meaning.ID_OR_NUMBER)
_OUTCOMES = (Meaning.RESULT, Meaning.WINNER)


def headed_tables(grid: Grid, rows: Array, lists: Sequence[Collection[str]] = ()) -> list[Table]:
    """Return every table among these filled rows that has known headings, from the top down.

    `lists` has the headings of each game list that a recipe describes. A heading that only repeats does not
    start a new table.
    """
    described = {row for titles in lists for row in rows_with_headings(grid, rows, titles)}
    uppers = table_starts(grid, rows, described)
    by_top: dict[int, Table] = {}
    for each in uppers:
        lower = _with_lower_heading(each, rows)
        by_top.setdefault(lower.top, lower)
    starts = list(by_top.values())
    if spanning := {each.top for each in uppers} - {each.top for each in starts}:
        rows = np.setdiff1d(rows, list(spanning))
    subheadings = [lower for upper, lower in pairwise(starts) if _is_a_subheading(upper, lower)]
    starts = [each for each in starts if each not in subheadings]
    rows = np.setdiff1d(rows, [each.top for each in subheadings]) if subheadings else rows
    tables: list[Table] = []
    tops = [table.top for table in starts]
    for table, top, bottom in zip(starts, tops, [*tops[1:], grid.height], strict=False):
        own = rows[np.searchsorted(rows, top + 1) : np.searchsorted(rows, bottom)]
        if tables and _continues(tables[-1], table, own, is_described=top in described):
            tables[-1] = replace(tables[-1], rows=np.concatenate([tables[-1].rows, own]))
        elif tables:
            captions = _captions_of_the_next(tables[-1], top)
            tables[-1] = replace(tables[-1], rows=np.setdiff1d(tables[-1].rows, captions))
            tables.append(replace(table, title_rows=_short_rows_at_the_end(tables[-1]) + captions, rows=own))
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


def table_starts(grid: Grid, rows: Array, described: Collection[int]) -> list[Table]:
    """Return a table with no rows as yet for each of `rows` that is a row of headings."""
    known = vocabulary.headings()
    marks = are_in(grid.squashed, known.keys())
    for code in np.flatnonzero(marks).tolist():
        marks[code] = known[grid.squashed[code]].meaning in (*_PERSON, Meaning.BOARD, *_OUTCOMES)
    starts: list[Table] = []
    for row in sorted({*rows[np.asarray(marks[grid.codes].any(axis=1))[rows]].tolist(), *described}):
        table = Table(grid, headings_in(grid, row), row, [], rows[:0])
        has_boards = bool(table.columns(Meaning.BOARD)) and len(table.columns(Meaning.RATING)) == 2
        # A player may be called Team A, so a side's heading alone proves nothing.
        is_a_heading = heads_games(table) or (table.unsided(*_PERSON) and len(worded_columns(table)) > 1)
        is_a_log = any(each.names_a_side and each.side is SideLabel.OPPONENT for each in table.headings)
        is_a_heading = is_a_heading or (is_a_log and table.columns(Meaning.RESULT) and not starts)
        # Games under standings must not be read by the standings' headings, whatever their sides are called.
        follows_standings = bool(starts) and not (heads_games(starts[-1]) or has_results(starts[-1].headings))
        is_a_heading = is_a_heading or (
            follows_standings and table.columns(*_OUTCOMES) and worded_columns(table)[1:]
        )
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
    if len(worded_columns(lower)) < 2 or len(spanned) < 2 or not _is_unlike_the_rows_below(lower):
        return table
    headings, above = list(lower.headings), Heading()
    for column, title in enumerate(lower.titles):
        above, own = table.headings[column] if table.title(column) else above, headings[column].meaning
        is_a_partner = (
            above.meaning is Meaning.PAIR and own not in SIDE_FACTS and not lower.is_harmless(column)
        )
        is_a_name = above.names_a_side and (own in NAMES or is_a_partner)
        says_it_again = own is Meaning.UNKNOWN and table.title(column) and column + 1 not in spanned
        is_a_sides_score = above.meaning in (Meaning.SET, Meaning.SCORE) and own in NAMES
        if (title and is_a_name) or says_it_again or is_a_sides_score:
            headings[column] = above
    return replace(lower, headings=headings)


def _is_a_subheading(upper: Table, lower: Table) -> bool:
    """True if a row only divides the columns of a grid's heading, as into a first and a return game."""
    person = upper.unsided(*_PERSON)[:1]
    is_merged = any(upper.title(at) == lower.title(at) for at in person) and lower.top == upper.top + 1
    has_names = len(lower.columns(*NAMES)) > 1
    return is_merged and heads_games(upper) and not (heads_games(lower) or has_names)


def _is_unlike_the_rows_below(table: Table) -> bool:
    """True if a row is all words, unlike those below it, and none of its words comes again among them."""
    grid, own = table.grid, table.grid.codes[table.top]
    below = grid.codes[table.top + 1 : table.top + thresholds.SAMPLED_CELLS]
    below = below[(below != own).any(axis=1)]  # A heading may repeat.
    are_words = all(title[:1].isalpha() for title in table.filled_titles) and not _holds_data(table)
    has_figures_below = grid.parse(below, lambda text: text[:1].isdigit(), bool).any()
    return are_words and bool(has_figures_below) and not np.isin(own[own != BLANK], below).any()


def worded_columns(table: Table) -> list[int]:
    """Return the columns with a known heading that is no bare number."""
    unknown = table.columns(Meaning.UNKNOWN)
    return [at for at, title in enumerate(table.titles) if at not in unknown and not title.isdigit()]


def _holds_data(table: Table) -> bool:
    """True for a row of results that spells headings by chance, with a team called Guest for example."""
    texts = (text for text in table.titles if len(text) > 2)
    return any(re.fullmatch("[0-9]{4,}", text) or dates.readings(text) or is_result(text) for text in texts)


def _board_pairings(table: Table) -> Table | None:
    """Return the table of a match whose teams head the players, or None.

    That is `Bo. | Owls | Rtg | - | Bats | Rtg | 3:1`, or `Board | Rating | Owls | V | Bats | Rating`.
    """
    kept = table.columns(Meaning.BOARD, Meaning.RATING)
    headings = [each if column in kept else Heading() for column, each in enumerate(table.headings)]
    ratings = table.columns(Meaning.RATING)
    are_named = len([at for at in table.columns(Meaning.NAME) if at + 1 in ratings]) > 1
    versus = [at for at, title in enumerate(table.titles) if vocabulary.is_word_for("words.versus", title)]
    others = [at for at, title in enumerate(table.titles) if title and at not in (*kept, *versus)]
    if len(versus) == 1 and len(others) == 2 and others[0] < versus[0] < others[1]:
        teams = {column: Heading(Meaning.NAME, side) for side, column in enumerate(others, 1)}
        return replace(table, headings=headings).with_headings(teams | {versus[0]: Heading(Meaning.RESULT)})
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


def _captions_of_the_next(table: Table, next_heading: int) -> list[int]:
    """Return a crosstable's last row if it names nobody, and stands between a gap and the next heading."""
    codes, row = table.grid.codes, next_heading - 1
    is_apart = row in table.rows[1:] and np.count_nonzero(codes[row - 1]) <= 1
    is_nameless = not codes[row, table.unsided(*_PERSON)].any()
    return [row] if is_apart and is_nameless and has_rounds(table.headings) else []


def _short_rows_at_the_end(table: Table) -> list[int]:
    """Return the rows that are the next table's titles."""
    long = np.flatnonzero(np.count_nonzero(table.grid.codes[table.rows], axis=1) > 2)
    return list(map(int, table.rows[long.max(initial=-1) + 1 :]))
