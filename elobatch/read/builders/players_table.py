"""A table of facts about players: a start list, a club's members."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import CERTAINTY, LISTED, POOLED, RATINGS
from elobatch.model.frames import Array, frame_of
from elobatch.read.builders.footers import is_note, sums_up
from elobatch.read.builders.hidden_column import hidden_columns, read_hidden
from elobatch.read.builders.player_columns import (
    RATING_HEADINGS,
    given_name_column,
    name_column,
    player_records,
    rating_column,
)
from elobatch.read.builders.split_ratings import report_split_ratings
from elobatch.read.columns.player_details import read_profiles
from elobatch.read.context import ReadContext
from elobatch.read.games.odd_values import warn_of_far_ratings, warn_of_unsorted_rating
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning

PLAYER_FACT_MEANINGS = (*map(Meaning, RATINGS), Meaning.FIDE_RATING, Meaning.K, Meaning.BIRTH_YEAR)
"""The columns that show a row, or a table, to be of players."""
_MEMBERSHIP = (Meaning.JOINED, Meaning.LEFT, Meaning.GUEST, Meaning.GROUP)
"""Other lists use these words for other things."""
_OWN_RATINGS_FIRST = (Meaning.RATING, Meaning.NATIONAL_RATING, Meaning.FIDE_RATING)

_NUMBERS: dict[Meaning, Callable[[str], float | None]] = {
    Meaning.PREVIOUS_GAMES: cells.count,
    Meaning.POOLED_GAMES: cells.whole_number,
    Meaning.POOLED_SCORE: cells.number,
    Meaning.POOLED_AVERAGE: cells.rating,
    Meaning.DEVIATION: lambda text: cells.number(text) or None,
    Meaning.VOLATILITY: lambda text: figure if 0 < (figure := cells.number(text) or 0) < 1 else None,
}


class ParsedPlayers(NamedTuple):
    """A table of players as a frame of LISTED, with the columns and rows that went into it."""

    listed: pd.DataFrame
    columns: list[int]
    rows: Array


def read_players_table(table: Table, context: ReadContext, *, members: bool = False) -> ParsedPlayers:
    """Read a table of players, recording problems with its cells.

    A table of `members` also says who belongs when, and has ratings of its own.
    """
    rows = _player_rows(table, context)
    numbers = [each for each in _NUMBERS if each not in CERTAINTY or context.scale.has_deviation]
    wanted = (*map(Meaning, RATINGS[1:]), *numbers, Meaning.ALIASES, *(_MEMBERSHIP if members else ()))
    rated_in = rating_column(table, context, _OWN_RATINGS_FIRST if members else RATING_HEADINGS)
    players = player_records(table, rows, rated_in, *wanted)
    facts = context.people(players)
    for name in RATINGS:
        column = players[Meaning(name)]
        facts[name] = np.where(column.blank, np.nan, context.ratings(column))
        warn_of_far_ratings([(column, facts[name])], context)
    warn_of_unsorted_rating(players[Meaning.RATING], facts["rating"], context)
    for meaning, parser in _NUMBERS.items():
        facts[meaning] = context.parse(players[meaning], partial(_unless_blank, parser), "bad-number")
    listed = frame_of(
        LISTED,
        len(rows),
        **facts,
        **read_profiles(players, context),
        aliases=context.texts(players[Meaning.ALIASES]),
        k=context.k_factors(players[Meaning.K]),
        joined=context.days(players[Meaning.JOINED]),
        left=context.days(players[Meaning.LEFT]),
        guest=context.parse(players[Meaning.GUEST], cells.yes_or_no, "bad-yes-no"),
        hidden=read_hidden(table, rows, context, members=members),
        group=context.texts(players[Meaning.GROUP]),
        place=np.fromiter(map(players[Meaning.NAME].place, range(len(rows))), object),
    )
    listed["guest"] = listed["guest"].replace(0, np.nan)
    are_several = sum(map(table.filled, table.columns(*RATING_HEADINGS))) > 1
    if members and are_several and rated_in is not None and not table.columns(Meaning.RATING):
        place = table.grid.place(table.heading_row, rated_in)
        context.findings.warning("rating-columns", place, value=table.title(rated_in))

    _check_pooled(table, rows, listed, context)
    report_split_ratings(table, context)
    games = table.column(Meaning.GAMES)
    if table.filled(games) and Meaning.PREVIOUS_GAMES not in players:
        context.findings.warning("games-column-ignored", table.grid.place(table.heading_row, games))
    points = players[Meaning.POINTS].position
    columns = [column for column in players.positions if column != points and table.filled(column)]
    return ParsedPlayers(listed, [*columns, *(hidden_columns(table) if members else ())], rows)


def _unless_blank(parser: Callable[[str], float | None], text: str) -> float | None:
    """Return `parser`'s value for the text, or NaN if it is blank."""
    return parser(text) if text else np.nan


def _player_rows(table: Table, context: ReadContext) -> Array:
    """Return the rows with a name or an ID, but not footers. A row with figures and neither is an error."""
    grid, named, given = table.grid, name_column(table), given_name_column(table)
    identifying = [*([] if named is None else [named]), *table.columns(Meaning.FIDE_ID, Meaning.ID)]
    facts = table.columns(*PLAYER_FACT_MEANINGS)
    if not identifying:
        context.findings.error("missing-name.column", grid.place(table.top))
        return table.rows[:0]
    rows = []
    for row in table.without(grid.only_repeat(identifying + facts)).rows.tolist():
        if grid.codes[row, identifying].any():
            name, is_bare = grid.text(row, named), not grid.codes[row, facts + identifying[1:]].any()
            is_a_footer = sums_up(table, row, name) or (is_bare and is_note(table, row, name))
            # Sum and Mean are surnames too.
            if not is_a_footer or (name and given is not None and grid.codes[row, given]):
                rows.append(row)
        elif grid.codes[row, facts].any() and not any(sums_up(table, row, each) for each in grid.row(row)):
            context.findings.error("missing-name", grid.place(row, named))
    return np.array(rows, np.intp)


def _check_pooled(table: Table, rows: Array, listed: pd.DataFrame, context: ReadContext) -> None:
    """Record an error where a player's pooled games, score and average cannot be right, and blank them."""
    games, score, average = (listed[name] for name in POOLED)
    sound = (games > 0) & (score <= games) & (score * 2 % 1 == 0) & average.between(100, 3500)
    for row in rows[~sound & ((games > 0) | (score > 0))].tolist():
        context.findings.error("bad-pooled-games", table.grid.place(row, table.column(*map(Meaning, POOLED))))
    # The rules still run, to find the other problems.
    listed.loc[~sound, list(POOLED)] = np.nan
