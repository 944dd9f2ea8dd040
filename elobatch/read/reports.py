"""The report of how a table was read, or why it was not."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import Area, Layout
from elobatch.model.inputs.table_report import TableReport, Unread
from elobatch.read.ledger.columns import unused_columns
from elobatch.read.recipes.roles import columns_by_role, locate
from elobatch.read.table import Table
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.answers import pinned_entry, skipping


def report_of(table: Table, verdict: Verdict, layout: str, used: Collection[int], rows: Array) -> TableReport:
    """Return the report of a table from which these columns and rows were read."""
    recipe, grid = table.recipe, table.grid
    all_roles = locate(recipe.columns, verdict.block.titles)
    roles = {column: role for column, role in all_roles.items() if column in used}
    is_skipped = np.zeros(grid.height, bool)
    is_skipped[[*(row - 1 for row in recipe.skip_rows if row <= grid.height)]] = True
    is_skipped[table.rows], is_skipped[rows] = True, False
    if table.heading_row is None:
        recipe = replace(recipe, heading_row=0)
    return TableReport(
        grid.place(table.top, min(roles, default=0)),
        layout,
        verdict.block.grid,
        pinned_entry(verdict.given, verdict),
        pinned_entry(replace(recipe, corrections=grid.corrections), verdict),
        len(rows),
        [(role, table.describe(*columns)) for role, columns in columns_by_role(roles).items()],
        [table.describe(column) for column in unused_columns(table, roles)],
        (np.flatnonzero(is_skipped) + 1).tolist(),
        roles,
        table.heading_row,
    )


def report_of_unread(verdict: Verdict, reason: Unread) -> TableReport:
    """Return the report of a table that gave nothing."""
    block, is_for_good = verdict.block, verdict.given.layout is Layout.SKIP
    entry = (verdict.given if verdict.given.columns else skipping(verdict).entry) if is_for_good else None
    place, said = (
        block.grid.place(block.top, (verdict.area or Area()).left or 0),
        pinned_entry(verdict.given, verdict),
    )
    reading = verdict.likeliest if reason is Unread.SUMMARY else None
    as_games = pinned_entry(reading.table.recipe, verdict) if reading and reading.fits else None
    return TableReport(
        place, reason, block.grid, said, entry, heading_row=block.heading_row, as_games=as_games
    )
