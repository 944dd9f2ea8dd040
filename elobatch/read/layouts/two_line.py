"""US Chess's crosstable, which has a player's ID, rating and colours on a second line."""

import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from elobatch.model.frames import Array
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import Crosstable
from elobatch.read.games.event_header import EventHeader
from elobatch.read.layouts.parsed_table import ParsedTable
from elobatch.read.layouts.player_columns import name_column, player_records
from elobatch.read.table import Table
from elobatch.read.values.notations import US_STYLE
from elobatch.read.vocabulary import Meaning

_SECOND_LINE = re.compile(r"(?P<id>[0-9]{5,9}) ?/ ?[A-Z]{1,2}: ?(?P<rating>[0-9]+|Unr\w*)")


@dataclass(frozen=True)
class TwoLine:
    """The layout of a US Chess crosstable, which has two rows for each player."""

    table: Table
    named: int
    rows: Array
    """The first of each player's two rows."""

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """Return the layout if the table has rounds, and an ID and rating under the names, or None."""
        named = name_column(table)
        if named is None or not table.columns(Meaning.ROUND):
            return None
        seconds = table.rows[table.cells(named).where(_SECOND_LINE.match)]
        return cls(table, named, seconds - 1) if len(seconds) else None

    def read(self, header: EventHeader, context: ReadContext) -> ParsedTable:
        """Read the crosstable into a tournament, taking IDs, ratings and colours from the second rows."""
        table, grid, rounds = self.table, self.table.grid, self.table.columns(Meaning.ROUND)
        players = player_records(table, self.rows, None, Meaning.NUMBER)
        facts = pd.Series([grid.text(row + 1, self.named) for row in self.rows]).str.extract(_SECOND_LINE)
        below = {
            Meaning(part): Column(
                grid, self.rows + 1, self.named, *pd.factorize(facts[part].to_numpy(object))
            )
            for part in _SECOND_LINE.groupindex
        }
        if context.for_fide and context.has_fide_list:
            del below[Meaning.RATING]
        elif context.scale.official:
            context.findings.warning("national-rating", below[Meaning.RATING].place(0), value="US Chess")
        crosstable = Crosstable(
            replace(players, columns={**players.columns, **below}), context, header, table.heading_row
        )
        crosstable.add_rounds(
            {
                number: (column, [self._round_text(row, column) for row in self.rows])
                for number, column in enumerate(rounds, 1)
            },
            US_STYLE,
        )
        tournament = crosstable.tournament(crosstable.numbering(), rounds={})
        roles = players.roles() | dict.fromkeys(rounds, "round") | {self.named: "name, id, rating"}
        return ParsedTable(tournament, "two-line", roles, np.union1d(self.rows, self.rows + 1))

    def _round_text(self, row: int, column: int) -> str:
        """Return a player's cell for a round, with the colour from the row below added if it is a game."""
        result, colour = self.table.grid.text(row, column), self.table.grid.text(row + 1, column)
        found = US_STYLE.read(result)
        return f"{result} {colour}" if found and found.opponent and colour in ("W", "B") else result
