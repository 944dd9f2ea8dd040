"""What the user has given for a sheet and its tables, from which the guessing starts."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.model.inputs.recipe import Area, Recipe
from elobatch.read.context import ReadContext
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.propose.tables.blocks import heads_games
from elobatch.read.recipes.roles import GAME_ROLES, PLAYER_ROLES, ROLES, columns_headed, locate, names_sides
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning


def marked_areas(grid: Grid, context: ReadContext) -> Iterator[tuple[Grid, Array, Area | None]]:
    """Yield the grid, its filled rows and the area for each `rows` of a recipe, and then for all the rest."""
    rest, is_ruled = grid, _ruled_rows(grid)

    def with_text(rows: Array) -> Array:
        return np.asarray(rows[~is_ruled[rows]])

    for area in dict.fromkeys(each.rows for each in context.recipes.for_sheet(grid) if each.rows):
        has_columns = area.left is not None or area.right is not None
        view = rest.within(area.left or 0, area.right) if has_columns else grid
        yield view, with_text(area.top + np.flatnonzero(rest.codes[area.slices].any(axis=1))), area
        rest = rest.within(0, None)
        rest.codes[area.slices] = BLANK
    rows = with_text(np.flatnonzero(rest.codes.any(axis=1)))
    yield (grid if rest is grid or (rest.codes[rows] == grid.codes[rows]).all() else rest), rows, None


def _ruled_rows(grid: Grid) -> Array:
    """Return a mask of the rows that only draw a line, with signs such as `-----` or `*****`."""
    is_a_sign = np.array([not text.strip("-=_*~") for text in grid.texts])
    is_a_line = is_a_sign & (np.array(list(map(len, grid.texts))) > 2)
    if not is_a_line.any():
        return np.zeros(grid.height, bool)
    return np.asarray(is_a_sign[grid.codes].all(axis=1) & is_a_line[grid.codes].any(axis=1))


def recipe_for(block: Table, marked: Area | None, context: ReadContext, *, players: bool = False) -> Recipe:
    """Return all that the user has said of a table. With `players`, it is known to be a table of players.

    A letter in `--column` would fit any table, so it is heeded only for the roles that such a table has.
    """
    book, titles = context.recipes, block.titles
    entry = book.entry_for(block.grid, marked, titles, players=players)
    if not book.choices:
        return entry
    by_heading = [each for each in book.choices if columns_headed(each[1], titles)]
    is_list = heads_a_list(block) or names_sides(by_heading)
    if not players and (is_list or len(block.columns(Meaning.NAME, Meaning.SURNAME)) != 1):
        return book.with_choices(entry, titles, ROLES, GAME_ROLES if is_list else ROLES)
    given = book.with_choices(entry, titles, PLAYER_ROLES if players else ROLES, PLAYER_ROLES)
    if heads_games(block):
        return given
    # A letter to ignore in a list of games would take the members' ratings with it.
    by_letter = (each for each in book.choices if each[0] == "ignore" and each not in by_heading)
    stray = [each for each in by_letter if locate([each], titles).keys() - block.columns(Meaning.UNKNOWN)]
    return replace(given, columns=tuple(each for each in given.columns if each not in stray))
