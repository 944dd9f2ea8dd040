"""The ways in which a table may hold games."""

from typing import Protocol, Self

from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.layouts.game_list import GameList
from elobatch.read.layouts.parsed_table import ParsedTable
from elobatch.read.layouts.round_robin import RoundRobin
from elobatch.read.layouts.swiss import Swiss, UnknownRounds
from elobatch.read.layouts.two_line import TwoLine
from elobatch.read.table import Table


class Layout(Protocol):
    """One way in which a table may hold games, such as a game list or a Swiss crosstable."""

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """Return this layout fitted to the table, or None if the table is laid out otherwise."""

    def read(self, header: EventHeader, context: ReadContext) -> ParsedTable | None:
        """Parse the table, or return None if it has no games yet. Raise Refusal for what spoils it all."""


LAYOUTS: tuple[type[Layout], ...] = (GameList, TwoLine, Swiss, RoundRobin, UnknownRounds)
"""The registry. The first that knows a table reads it."""


def layout_of(table: Table) -> Layout | None:
    """Return the first layout that recognises the table, or None."""
    return next(filter(None, (layout.of(table) for layout in LAYOUTS)), None)
