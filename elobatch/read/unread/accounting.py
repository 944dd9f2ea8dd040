"""Reporting how a table's rows and columns were read, and warning of skipped ones that look important."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import column_name
from elobatch.model.inputs.table_report import TableReport
from elobatch.model.text import shorten
from elobatch.read.columns.kinds import (
    ColumnKind,
    holds_times,
    kind_of_column,
    names_the_winner,
    says_who_won,
)
from elobatch.read.columns.named import ROLES
from elobatch.read.context import ReadContext
from elobatch.read.table import Shape, Table, headings_in
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.vocabulary import NAMES, Heading, Meaning, MeaningSource

ColumnWarning = tuple[str, str, int | None]
"""A problem's key, the role that the column may have, and the row to point at, if not the top one."""

_SAMPLED_ROWS = 2000
_NEED_NO_HEADING = {"date", "white", "black", "result"}


def report_table(
    table: Table,
    layout: str,
    roles: Mapping[int, str],
    rows: Array,
    context: ReadContext,
    explained: Collection[int] = (),
) -> None:
    """Add a TableReport to the context, and warn of guessed columns, unread results and struck-through rows.

    `layout`, `roles`, `rows` and `explained` are as in a `ParsedTable`.
    """
    grid = table.grid
    others = (column for column in range(len(table.headings)) if column not in roles and column != grid.split)
    unused = list(filter(table.filled, others))
    skipped = np.setdiff1d(table.rows, rows) if len(rows) < len(table.rows) else rows[:0]
    by_role = {
        role: [column for column in sorted(roles) if roles[column] == role]
        for _, role in sorted(roles.items())
    }
    columns = [(role, _describe_columns(table, *each)) for role, each in by_role.items()]
    place = grid.place(table.top, min(roles, default=0))
    context.table_reports.append(
        TableReport(
            place,
            layout,
            len(rows),
            columns,
            [_describe_columns(table, each) for each in unused],
            (skipped + 1).tolist(),
            {grid.in_file(column): role for column, role in roles.items()},
            table.heading_row,
        )
    )

    _warn_of_guesses(table, by_role, unused, context)
    for column in unused:
        _warn_of_column(replace(table, rows=rows), column, layout, set(by_role), context)
    unexplained = np.setdiff1d(skipped, [*explained, *grid.only_repeat(roles)]) if len(skipped) else skipped
    for row in unexplained[:_SAMPLED_ROWS].tolist():
        kinds = [kind_of_cell(grid.text(row, column)) for column in roles]
        if CellKind.ROUND in kinds or (CellKind.RESULT in kinds and kinds.count(CellKind.WORDS) > 1):
            context.findings.warning("results-not-read.skipped", grid.place(row, min(roles)))
    struck = {row: column for row, column in sorted(grid.struck, reverse=True) if column in roles}
    for row in np.intersect1d(list(struck), rows).tolist() if struck and layout != "players" else ():
        place = grid.place(row, struck[int(row)])
        context.findings.warning("struck-through", place, value=shorten(grid.text(row, struck[int(row)])))


def _describe_columns(table: Table, *columns: int) -> str:
    """Return columns as a message names them: `C "Name"`, or `F-K` for a run of rounds."""
    columns = tuple(map(table.grid.in_file, columns))
    if len(columns) > 2 and columns[-1] - columns[0] == len(columns) - 1:
        return f"{column_name(columns[0])}-{column_name(columns[-1])}"
    titles = (shorten(table.title(column), 30) for column in columns)
    return ", ".join(
        f'{column_name(column)} "{title}"' if title else column_name(column)
        for column, title in zip(columns, titles, strict=True)
    )


def _warn_of_guesses(
    table: Table, by_role: dict[str, list[int]], unused: list[int], context: ReadContext
) -> None:
    """Warn once if columns' roles were guessed from their cells, giving the option that confirms them."""
    guessed = {
        role: each for role, each in by_role.items() if table.headings[each[0]].basis is MeaningSource.CELLS
    }
    guessed = {role: each for role, each in guessed.items() if role != "round"}
    if table.grid.split is not None:
        key = "columns-assumed.one-cell"
    elif "white" in guessed and table.heading_row is not None:
        # Under headings that are not known, the result could be the second side's.
        key = "side-assumed.columns"
    elif guessed and (unused or table.heading_row is not None or by_role.keys() - _NEED_NO_HEADING):
        key = "columns-assumed"
    elif _heading_may_be_a_game(table, by_role, context):
        key = "columns-assumed.heading"
    else:
        return
    role = "white" if "white" in guessed else next(iter(guessed or by_role))
    column = by_role[role][0]
    taken = [f"{role} = {_describe_columns(table, *each)}" for role, each in guessed.items()]
    # Naming the guessed columns confirms them all in one go.
    confirming = {role: each for role, each in guessed.items() if role in ROLES} or {role: [column]}
    option = context.named_columns.suggest(
        (role, column, table.title(column)) for role, each in confirming.items() for column in each
    )
    context.findings.warning(key, table.grid.place(table.top, column), columns=taken, option=option)


def _heading_may_be_a_game(table: Table, by_role: dict[str, list[int]], context: ReadContext) -> bool:
    """True if the heading row of a list of only winners and losers may itself be a game.

    Over nothing but names, a row of unknown headings looks like any other.
    """
    if (
        table.heading_row is None
        or by_role.keys() != {"winner", "loser"}
        or context.named_columns.headings_among(table.titles)
    ):
        return False
    return all(heading == Heading() for heading in headings_in(table.grid, table.heading_row))


def _warn_of_column(table: Table, column: int, layout: str, roles: set[str], context: ReadContext) -> None:
    """Warn if an unused column seems to matter, and say how to use it or ignore it."""
    if table.headings[column].meaning is Meaning.IGNORED or table.is_harmless(column):
        return
    doubt = (
        _unused_column_warning_for_games
        if table.shape is Shape.ROW_PER_GAME
        else _unused_column_warning_for_players
    )
    if found := doubt(table, column, layout, roles, context):
        key, role, row = found
        use, ignore = (
            context.named_columns.suggest([(each, column, table.title(column))]) for each in (role, "ignore")
        )
        place = table.grid.place(table.top if row is None else row, column)
        context.findings.warning(key, place, column=_describe_columns(table, column), use=use, ignore=ignore)


def _unused_column_warning_for_games(
    table: Table, column: int, layout: str, roles: set[str], context: ReadContext
) -> ColumnWarning | None:
    """Return the warning for a game list's unused column that looks like results, ratings, K or pools."""
    kind, meaning = kind_of_column(table, column), table.headings[column].meaning
    if (
        kind is ColumnKind.POOLS
        and context.sport.pools
        and not context.pool
        and not roles & {"pool", "time-control"}
    ):
        return "pool-assumed.column", "pool", None
    if meaning is not Meaning.UNKNOWN:
        return None
    # Even one chess result may be a return game.
    for index in () if context.sport.scores else table.cells(column).where(is_chess_result):
        return "results-not-read.column", "result", table.rows[index]
    if "winner" not in roles and names_the_winner(table, column, table.columns(*NAMES)):
        return "results-not-read.winner", "winner", None
    if says_who_won(table, column):
        return "results-not-read.winner", "result", None
    if kind in (ColumnKind.RESULTS, ColumnKind.SCORES) and not holds_times(table, column):
        return "results-not-read.column", "set" if "set" in roles else "result", None
    if kind is ColumnKind.RATINGS:
        is_second = "white-rating" in roles or any(
            kind_of_column(table, each) is kind for each in range(column)
        )
        side = "black" if is_second and "black-rating" not in roles else "white"
        return "rating-columns.unknown", f"{side}-rating", None
    return ("rating-columns.k", "k", None) if kind is ColumnKind.K else None


def _unused_column_warning_for_players(
    table: Table, column: int, layout: str, roles: set[str], context: ReadContext
) -> ColumnWarning | None:
    """Return the warning for an unused column in a table of players that looks like a round, ratings or K."""
    kind, meaning = kind_of_column(table, column), table.headings[column].meaning
    is_list, has_ratings = layout == "players", any(role.endswith("rating") for role in roles)
    # Age groups such as W12 repeat, and opponents do not.
    if kind is ColumnKind.ROUNDS and not is_list and 2 * len(table.cells(column).texts) > len(table.rows):
        return "results-not-read.round", "ignore", None
    # Some clubs call their rating Points or Rank.
    misnamed = is_list and not has_ratings and meaning in (Meaning.POINTS, Meaning.SCORE, Meaning.RANK)
    if kind is ColumnKind.RATINGS and (meaning is Meaning.UNKNOWN or misnamed):
        return "rating-columns.unknown", "peak" if is_list and has_ratings else "rating", None
    return ("rating-columns.k", "k", None) if kind is ColumnKind.K and meaning is Meaning.UNKNOWN else None
