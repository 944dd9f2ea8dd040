"""A game list: a row per game. It may hold many events."""

from dataclasses import dataclass
from typing import Self

from elobatch.model.frames import combinations_of
from elobatch.read.columns.name_cells import split_names, with_given_names
from elobatch.read.columns.records import Records
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.games.pairings import Pairings, nobodies_among
from elobatch.read.layouts.game_list import logs
from elobatch.read.layouts.game_list.captions import read_captions
from elobatch.read.layouts.game_list.columns import ResultColumns, Seat, date_column, find_seats
from elobatch.read.layouts.game_list.doubts import report_doubts
from elobatch.read.layouts.game_list.rows import find_games, find_nobodies
from elobatch.read.layouts.game_list.teams import with_teams_of_matches
from elobatch.read.layouts.parsed_table import ParsedTable
from elobatch.read.table import Shape, Table, has_results
from elobatch.read.vocabulary import Meaning, SideLabel

_GAME_DETAIL_COLUMNS = (Meaning.ROUND, Meaning.EVENT, Meaning.EVENT_DATE, Meaning.POOL, Meaning.TIME_CONTROL)


@dataclass(frozen=True)
class GameList:
    table: Table

    @classmethod
    def of(cls, table: Table) -> Self | None:
        return cls(table) if table.shape is Shape.ROW_PER_GAME and has_results(table.headings) else None

    def read(self, header: EventHeader, context: ReadContext) -> ParsedTable | None:
        table, grid = self.table, self.table.grid
        if not len(table.rows):
            return None
        seats = find_seats(table, context)
        names = [seat[Meaning.NAME] for seat in seats]
        columns, nobodies = ResultColumns.of(table, names), find_nobodies(table, names)
        restated = grid.only_repeat([*names, *columns.all])
        table = table.without(restated)
        results, outcomes, captions, slipped = find_games(table, names, columns, nobodies, context)
        if table.headings[names[-1]].side is SideLabel.OPPONENT:
            kept = logs.once_each(table, names, results, outcomes, context)
            restated += results.rows[~kept].tolist()
            results, outcomes = results.take(kept), outcomes[kept]
            logs.warn_if_for_white(table, results, context)
        rows = results.rows
        report_doubts(table, names, columns, rows, outcomes, context)
        facts = {meaning: table.column(meaning) for meaning in _GAME_DETAIL_COLUMNS}
        games = Records.in_grid(grid, rows, facts | {Meaning.DATE: date_column(table)})
        # Elsewhere a number begins a name, as in 1. FC Köln.
        numbered = table.headings[names[0]].coloured or bool(table.columns(Meaning.BOARD))
        written = [with_given_names(Records.in_grid(grid, rows, seat)) for seat in seats]
        players = split_names(written, context, numbered=numbered)
        for seat, records in zip(seats, players, strict=True):
            if records.columns.keys() != seat.keys():  # the names were split, and `BYE 0 - 0` with them
                nobodies |= nobodies_among(records[Meaning.NAME].texts.tolist())
        players = with_teams_of_matches(self.table, names, results.position or 0, players)
        pairings = Pairings(
            Records(grid, rows, {**games.columns, Meaning.RESULT: results}),
            players,
            outcomes,
            combinations_of(*grid.codes[rows].T)[0],
            context,
            coloured=table.headings[names[0]].coloured,
            has_home=table.headings[names[-1]].side in (SideLabel.PLAIN, SideLabel.COLOUR),
            pairs_expected=table.headings[names[0]].meaning is Meaning.PAIR,
            captions=read_captions(table, captions, rows, context),
            nobodies=nobodies,
        )
        roles = games.roles() | columns.roles() | self._roles_of(seats)
        return ParsedTable(
            pairings.tournament(header, table.heading_row), "list", roles, rows, restated + slipped
        )

    def _roles_of(self, seats: list[Seat]) -> dict[int, str]:
        by_outcome = self.table.headings[seats[0][Meaning.NAME]].side is SideLabel.OUTCOME
        sides = ("winner", "loser") if by_outcome else ("white", "black")
        return {
            column: sides[2 * number // len(seats)] + ("" if meaning is Meaning.NAME else f"-{meaning.role}")
            for number, seat in enumerate(seats)
            for meaning, column in seat.items()
        }
