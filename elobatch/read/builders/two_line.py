"""US Chess's crosstable, which has a player's ID, rating and colours on a second line."""

import re

import numpy as np
import pandas as pd

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.builders.player_columns import name_column, player_records
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import Crosstable
from elobatch.read.games.event_header import EventHeader
from elobatch.read.table import Table
from elobatch.read.values.notations import US_STYLE
from elobatch.read.vocabulary import Meaning

_SECOND_LINE = re.compile(r"(?P<id>[0-9]{5,9}) ?/ ?[A-Z]{1,2}: ?(?P<rating>[0-9]+|Unr\w*)")


def first_lines(table: Table) -> Array:
    """Return the first of each player's two rows, which is none unless IDs and ratings follow the names."""
    named = name_column(table)
    if named is None or not table.columns(Meaning.ROUND):
        return table.rows[:0]
    rows: Array = table.rows[table.cells(named).where(_SECOND_LINE.match)] - 1
    return rows


def read_two_lines(table: Table, header: EventHeader, context: ReadContext) -> ParsedTable:
    """Read the crosstable into a tournament, taking IDs, ratings and colours from the second rows."""
    grid, named = table.grid, name_column(table)
    rows, rounds = first_lines(table), table.columns(Meaning.ROUND)
    players = player_records(table, rows, None, Meaning.NUMBER)
    facts = pd.Series([grid.text(row + 1, named) for row in rows]).str.extract(_SECOND_LINE)
    parts = {Meaning(part): facts[part].to_numpy(object) for part in _SECOND_LINE.groupindex}
    below = {part: Column(grid, rows + 1, named, *pd.factorize(texts)) for part, texts in parts.items()}
    if context.for_fide and context.has_fide_list:
        del below[Meaning.RATING]
    elif context.scale.official:
        context.findings.warning("national-rating", below[Meaning.RATING].place(0), value="US Chess")
    players = players.with_columns(below)
    crosstable = Crosstable(players, context, header, table.heading_row)
    texts = ((column, [_round_text(grid, row, column) for row in rows]) for column in rounds)
    crosstable.add_rounds(dict(enumerate(texts, 1)), US_STYLE)
    tournament = crosstable.tournament(crosstable.numbering(), rounds={})
    return ParsedTable(tournament, "two-line", [*players.positions, *rounds], np.union1d(rows, rows + 1))


def _round_text(grid: Grid, row: int, column: int) -> str:
    """Return a player's cell for a round, with the colour from the row below added if it is a game."""
    result, colour = grid.text(row, column), grid.text(row + 1, column)
    found = US_STYLE.read(result)
    return f"{result} {colour}" if found and found.opponent and colour in ("W", "B") else result
