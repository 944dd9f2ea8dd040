"""Building games or players from a table as its recipe says. Nothing here guesses what a column holds."""

from elobatch.model.inputs.recipe import Layout
from elobatch.read.builders.game_list import read_game_list
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.builders.round_robin import read_grid
from elobatch.read.builders.swiss import read_swiss
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.table import Table

_BUILDERS = {Layout.GAMES: read_game_list, Layout.SWISS: read_swiss, Layout.GRID: read_grid}


def build(table: Table, header: EventHeader, context: ReadContext) -> ParsedTable | None:
    """Return the games of a table that has been laid out, or None if it has none yet.

    Faults of single cells are recorded. What spoils the whole table raises Refusal.
    """
    assert table.recipe.layout is not None
    return _BUILDERS[table.recipe.layout](table, header, context) if len(table.rows) else None
