"""A game list: a row per game. It may hold many events."""

from dataclasses import dataclass
from typing import Self

from elobatch.model.codes import Kind
from elobatch.model.tournament import Tournament
from elobatch.read.details import Details
from elobatch.read.layouts.game_list.columns import ResultColumns, date_column, find_seats
from elobatch.read.layouts.game_list.doubts import report_doubts
from elobatch.read.layouts.game_list.rows import find_games, read_captions
from elobatch.read.pairings import Pairings
from elobatch.read.reading import Reading
from elobatch.read.records import Records
from elobatch.read.table import Shape, Table
from elobatch.read.vocabulary import Meaning

_OF_A_GAME = (Meaning.ROUND, Meaning.EVENT, Meaning.EVENT_DATE, Meaning.POOL, Meaning.TIME_CONTROL)


@dataclass(frozen=True)
class GameList:
    table: Table

    @classmethod
    def of(cls, table: Table) -> Self | None:
        return cls(table) if table.shape is Shape.ROW_PER_GAME else None

    def read(self, details: Details, reading: Reading) -> Tournament | None:
        table, grid = self.table, self.table.grid
        if not len(table.rows):
            return None
        seats = find_seats(table, reading)
        names = [seat[Meaning.NAME] for seat in seats]
        result_columns = ResultColumns.of(table, names)
        results, outcomes, captions = find_games(table, names, result_columns, reading)
        rows = results.rows
        report_doubts(table, names, result_columns, rows[outcomes["kind"] == Kind.PLAYED.value], reading)
        facts = {meaning: table.column(meaning) for meaning in _OF_A_GAME} | {
            Meaning.DATE: date_column(table)
        }
        pairings = Pairings(
            Records(grid, rows, {**Records.in_grid(grid, rows, facts).columns, Meaning.RESULT: results}),
            [Records.in_grid(grid, rows, seat) for seat in seats],
            outcomes,
            grid.codes[rows],
            reading,
            coloured=table.headings[names[0]].coloured,
            pairs_expected=table.headings[names[0]].meaning is Meaning.PAIR,
            captions=read_captions(table, captions, rows, reading),
        )
        return pairings.tournament(details, table.heading_row)
