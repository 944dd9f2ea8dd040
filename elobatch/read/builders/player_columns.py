"""The columns that say who a row is about, in a crosstable or a players table."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from elobatch.model.choices import Pool
from elobatch.model.frames import Array
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.builders.footers import is_note, is_set_apart
from elobatch.read.columns.name_cells import split_names, with_joined_names
from elobatch.read.columns.player_details import PROFILE_MEANINGS
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import Crosstable
from elobatch.read.games.event_header import EventHeader, pools_named
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.grid_cells import is_diagonal
from elobatch.read.vocabulary import Meaning

RATING_HEADINGS = (Meaning.FIDE_RATING, Meaning.RATING, Meaning.NATIONAL_RATING)
"""The first of these that a table has wins."""
_PLAYER_COLUMNS = (
    Meaning.FIDE_ID,
    Meaning.ID,
    Meaning.FEDERATION,
    Meaning.BIRTH_YEAR,
    Meaning.K,
    *PROFILE_MEANINGS,
)


def name_column(table: Table) -> int | None:
    """Return the column that names each row: surname, name, pair or team, in that order of choice."""
    return table.column(Meaning.SURNAME, Meaning.NAME, Meaning.PAIR, Meaning.TEAM)


def given_name_column(table: Table) -> int | None:
    """Return the column of given names, if it is separate from that of surnames.

    `Name` is the surname beside `Vorname`, and `Nombre` the given name beside `Apellidos`.
    """
    given = table.column(Meaning.GIVEN_NAME, Meaning.NAME)
    return None if given == name_column(table) else given


def rating_column(
    table: Table, context: ReadContext, ranked: Iterable[Meaning] = RATING_HEADINGS
) -> int | None:
    """Return the one column to take ratings from: the first filled one, by the order of `ranked`, or None.

    Warn if it holds national ratings, or if another column has the same meaning.
    """
    for meaning in usable_ratings(ranked, context):
        columns = [column for column in table.columns(meaning) if table.filled(column)]
        if columns:
            warn_if_national(table, columns[0], context)
            if len(columns) > 1:
                place = table.grid.place(table.heading_row, columns[0])
                context.findings.warning("rating-columns", place, value=table.title(columns[0]))
            return columns[0]
    return None


def usable_ratings(ranked: Iterable[Meaning], context: ReadContext) -> list[Meaning]:
    """Return the `ranked` meanings, without national ratings where FIDE's list can give the real ones."""
    superseded = context.for_fide and context.has_fide_list
    return [each for each in ranked if not (superseded and each is Meaning.NATIONAL_RATING)]


def warn_if_national(table: Table, column: int, context: ReadContext) -> None:
    """Warn if the column holds national ratings and FIDE's rules are in use."""
    if column in table.columns(Meaning.NATIONAL_RATING) and context.scale.official:
        place = table.grid.place(table.heading_row, column)
        context.findings.warning("national-rating", place, value=table.title(column))


def player_records(table: Table, rows: Array, rated_in: int | None, *others: Meaning) -> Records:
    """Return these rows as records of players: names, IDs, points, profile and any `others` columns.

    The ratings come from the column `rated_in`.
    """
    named = name_column(table)
    chosen = {
        Meaning.NAME: named,
        Meaning.GIVEN_NAME: given_name_column(table),
        Meaning.RATING: rated_in,
        Meaning.POINTS: table.column(Meaning.POINTS, Meaning.SCORE),
        Meaning.TEAM: next((column for column in table.columns(Meaning.TEAM) if column != named), None),
    }
    if Meaning.RANK in others:
        chosen[Meaning.FINAL_PLACE] = table.column(Meaning.FINAL_PLACE, Meaning.RANK)
    players = Records.in_grid(
        table.grid, rows, {each: table.column(each) for each in (*_PLAYER_COLUMNS, *others)} | chosen
    )
    if (
        named is not None
        and named + 1 in table.columns(Meaning.NAME)
        and named in table.columns(Meaning.NAME)
    ):
        return with_joined_names(players, table.cells(named + 1, rows), " ")
    return players


def crosstable_of(
    table: Table,
    results: Iterable[list[int]],
    header: EventHeader,
    context: ReadContext,
    *,
    named: Collection[str] = (),
    visitors: Sequence[str] = (),
) -> Crosstable:
    """Return a Crosstable of the table's players, without its footers, and with no results added yet.

    `results` are the columns of each round or opponent. The rating column is chosen to suit the event's pool.
    A row with one of the squashed names in `named` is a player's, even if it has no results. The `visitors`
    have no row, and are named only in the headings.
    """
    grid, names = table.grid, name_column(table)
    result_columns = list(chain(*results))
    counters = table.columns(Meaning.NUMBER, Meaning.RANK)
    facts = table.columns(Meaning.RATING, Meaning.FIDE_RATING, Meaning.POINTS, Meaning.FIDE_ID)

    def is_player(row: int) -> bool:
        texts = grid.row(row)
        has_results = any(texts[column] for column in result_columns)
        numbered = any(cells.whole_number(texts[column]) for column in counters)
        if not numbered and vocabulary.is_word_for(
            ("words.total", "headings.points", "headings.score"), next(filter(None, texts), "")
        ):
            return False
        if not grid.text(row, names):
            # A program may print an empty row for the bye, with only its number and its own cell.
            return not all(is_diagonal(texts[at]) for at in result_columns) and sum(map(bool, texts)) > 1
        # A row called Bye keeps the others in their places.
        is_the_bye = vocabulary.is_word_for("words.bye", grid.text(row, names)) and sum(map(bool, texts)) > 1
        if has_results or numbered or is_the_bye or squash(grid.text(row, names)) in named:
            return True
        is_footer = is_set_apart(table, row) or any(texts[column][:1].isalpha() for column in counters)
        return (
            not is_footer
            and any(texts[column] for column in facts)
            and not is_note(table, row, texts[names or 0])
        )

    rated_in = rating_column(table, context)
    by_pool = {pool: column for pool in Pool for column in table.columns(Meaning(f"{pool}_rating"))}
    if rated_in is None and len(by_pool) == 1 and not header.pool:
        # Papi shows the rapid ratings of a blitz event too.
        header = replace(header, pool=vocabulary.pool_named_in(header.name) or next(iter(by_pool)))
    if rated_in is None:
        rated_in = by_pool.get(
            context.pool or header.pool or [*pools_named(header.name, grid), Pool.STANDARD][0]
        )
    if rated_in is None and len(by_pool) == 1 and Pool.STANDARD not in by_pool and not context.has_fide_list:
        rated_in = next(iter(by_pool.values()))
        if context.sport.pools:
            place = grid.place(table.heading_row, rated_in)
            context.findings.warning("rating-columns.pool", place, value=table.title(rated_in))
    own_rows = table.without(grid.only_repeat([names or 0, *result_columns])).rows
    rows = np.array(list(filter(is_player, own_rows.tolist())), np.intp)
    [players] = split_names([player_records(table, rows, rated_in, Meaning.NUMBER, Meaning.RANK)], context)
    players = players.with_names(table.top, visitors) if visitors else players
    return Crosstable(players, context, header, table.heading_row)
