"""A grid's tables and their layouts: by the user's word, then by the headings, then by the cells."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from elobatch.model.inputs.grid import Grid
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.columns.named import GAME_ROLES, ROLES, NamedColumn, apply_named_columns
from elobatch.read.context import ReadContext
from elobatch.read.layouts import Layout, layout_of
from elobatch.read.layouts.player_columns import name_column, settle_ambiguous_headings
from elobatch.read.search.by_cells import recognise
from elobatch.read.search.by_headings import find_tables
from elobatch.read.search.frame import find_frame
from elobatch.read.search.one_cell import with_sides_apart
from elobatch.read.table import Shape, Table, plain_table, settle_sides
from elobatch.read.vocabulary import Heading, Meaning, SideLabel

Surveyed = tuple[Table, Layout | None]

_SIDES = ("white", "black", "winner", "loser")
_OF_A_PLAYER = ROLES.keys() - GAME_ROLES.keys()


def survey(grid: Grid, context: ReadContext) -> list[Surveyed]:
    tables = [
        _as_chosen(settle_ambiguous_headings(table), context, _lettered(table, context))
        for table in find_tables(grid)
    ]
    surveyed = [(table, layout_of(table)) for table in tables]
    if any(layout for _, layout in surveyed) or vocabulary.is_word_for(
        "words.players_sheet", grid.sheet or ""
    ):
        return surveyed
    headed = [table.heading_row or 0 for table in tables]
    found = _by_its_cells(grid, headed, context)
    if found is None and (apart := with_sides_apart(grid)):
        found = _by_its_cells(apart, headed, context)
    if found is None:
        return surveyed
    top = found.top
    others = [
        replace(each, rows=np.setdiff1d(each.rows, [top, *found.rows]))
        for each in tables
        if each.heading_row != top
    ]
    return [(found, layout_of(found)), *((table, None) for table in others)]


def _by_its_cells(grid: Grid, headed: list[int], context: ReadContext) -> Table | None:
    """It ends where the next of the tables that are `headed` begins."""
    frame = find_frame(grid, context.named_columns)
    if frame is None or not len(frame.rows):
        return None
    end = min((row for row in headed if row > frame.rows[0]), default=grid.height)
    frame = replace(frame, rows=frame.rows[frame.rows < end])
    if grid.split is not None:
        frame.headings[grid.split] = Heading(Meaning.IGNORED)
    frame = _as_chosen(settle_ambiguous_headings(frame), context, ROLES)
    return frame if frame.shape is Shape.ROW_PER_GAME and layout_of(frame) else recognise(frame, context)


def players_tables(grid: Grid, context: ReadContext) -> list[Table]:
    found = find_tables(grid) or filter(
        None, [plain_table(grid, Meaning.NAME) or find_frame(grid, context.named_columns)]
    )
    tables = (settle_ambiguous_headings(table) for table in found if table.shape is Shape.ROW_PER_PLAYER)
    named_columns = (_as_chosen(table, context, _OF_A_PLAYER, roles=_OF_A_PLAYER) for table in tables)
    return [
        table
        for table in named_columns
        if name_column(table) is not None or table.columns(Meaning.FIDE_ID, Meaning.ID)
    ]


def _lettered(table: Table, context: ReadContext) -> Collection[str]:
    """A letter fits any table, so it is heeded only for the roles that such a table has."""
    is_list = table.shape is Shape.ROW_PER_GAME or context.named_columns.find(table.titles, _SIDES, ())
    return {*GAME_ROLES, "k", "ignore"} if is_list else _OF_A_PLAYER


def _is_stray(choice: NamedColumn, table: Table, column: int) -> bool:
    role, text = choice
    by_letter = squash(text) != squash(table.title(column))
    return role == "ignore" and by_letter and table.headings[column].meaning is not Meaning.UNKNOWN


def _as_chosen(
    table: Table, context: ReadContext, lettered: Collection[str], roles: Collection[str] = ROLES
) -> Table:
    found = context.named_columns.find(table.titles, roles, lettered)
    if table.shape is Shape.ROW_PER_PLAYER and not table.columns(Meaning.ROUND):
        # A letter that is meant for a list of games must not take the members' ratings with it.
        found = {column: each for column, each in found.items() if not _is_stray(each, table, column)}
    if not found:
        return table
    headings = apply_named_columns(table.headings, found)
    if context.sport.scores:  # a match has no colours
        headings = [
            each._replace(side=SideLabel.PLAIN) if column in found and each.coloured else each
            for column, each in enumerate(headings)
        ]
    has_sides = any(role in _SIDES for role, _ in found.values())
    return replace(
        table, headings=settle_sides(headings), shape=Shape.ROW_PER_GAME if has_sides else table.shape
    )
