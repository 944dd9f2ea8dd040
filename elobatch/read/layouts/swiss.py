"""A Swiss crosstable: a row per player and a column per round."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Self

from elobatch.model.frames import Array
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.layouts.parsed_table import ParsedTable
from elobatch.read.layouts.player_columns import crosstable_of, name_column
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.notations import Notation, choose_notation
from elobatch.read.vocabulary import Meaning

ColumnsByRound = dict[int, list[int]]
"""Each round's columns: one, or three in Swiss-Manager's export."""


@dataclass(frozen=True)
class Swiss:
    """The layout of a Swiss crosstable, with each round's columns and the notation of their cells."""

    table: Table
    rounds: ColumnsByRound
    notation: Notation

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """Return the layout if the table has columns of rounds in a known notation, or None."""
        rounds = _find_rounds(table)
        texts = Counter(
            text for columns in rounds.values() for text in _joined_texts(table, table.rows, columns)
        )
        notation = choose_notation(texts)
        return cls(table, rounds, notation) if notation else None

    def read(self, header: EventHeader, context: ReadContext) -> ParsedTable:
        """Read the crosstable into a tournament, checking each cell against the opponent's."""
        crosstable = crosstable_of(self.table, self.rounds.values(), header, context)
        rows = crosstable.players.rows
        texts = {
            number: (each[0], _joined_texts(self.table, rows, each)) for number, each in self.rounds.items()
        }
        crosstable.add_rounds(texts, self.notation)
        roles = crosstable.players.roles() | dict.fromkeys(chain(*self.rounds.values()), "round")
        return ParsedTable(crosstable.tournament(crosstable.numbering(), rounds={}), "swiss", roles, rows)


@dataclass(frozen=True)
class UnknownRounds:
    """The layout of a table whose columns are headed as rounds, but are empty or in no known notation."""

    table: Table
    rounds: ColumnsByRound

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """Return the layout if the table has any columns of rounds, or None."""
        rounds = _find_rounds(table)
        return cls(table, rounds) if rounds else None

    def read(self, header: EventHeader, context: ReadContext) -> None:
        """Report why the first filled round is unreadable: raise NoGames if it names no opponents.

        Otherwise record an error for the unknown notation. Empty rounds are no problem.
        """
        for position in [column for column, *_ in self.rounds.values() if self.table.filled(column)][:1]:
            column = self.table.cells(position)
            first = column.where(bool)[0]
            if all(
                cells.number(text) is not None or len(text) < 2
                for text in column.texts[:20]
                if kind_of_cell(text) is not CellKind.WORDS
            ):
                raise NoGames(NoGamesCause.OPPONENTS, column.place(first))
            context.bad_cell("unknown-result.notation", column.place(first), column.text(first))


def _find_rounds(table: Table) -> ColumnsByRound:
    """Return each round's columns: those headed as rounds, and any other whose cells are plainly a round."""
    found: list[tuple[int, list[int]]] = []
    taken: set[int] = set()
    for column in table.columns(Meaning.ROUND, Meaning.UNKNOWN) if name_column(table) is not None else ():
        if column in taken:
            continue
        columns = [column, column + 1, column + 2] if _is_split(table, column) else [column]
        if table.headings[column].number or _looks_like_a_round(table, columns):
            found.append((table.headings[column].number, columns))
            taken.update(columns)
    numbers = [number for number, _ in found]
    if 0 in numbers or len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(found) + 1))
    return dict(zip(numbers, (columns for _, columns in found), strict=True))


def _joined_texts(table: Table, rows: Array, columns: list[int]) -> list[str]:
    """Return, for each row, its cells in `columns` joined by spaces."""
    fields = table.grid.text_array[table.grid.codes[rows[:, None], columns]]
    return [" ".join(filter(None, row)) for row in fields.tolist()]


def _is_split(table: Table, column: int) -> bool:
    """True if a round's colour and result follow `column` in two columns without headings of their own."""
    if column + 2 >= len(table.headings):
        return False
    if any(table.title(column + step) not in ("", table.title(column)) for step in (1, 2)):
        return False
    middle = [text.lower() for text in _joined_texts(table, table.rows, [column + 1]) if text.strip("-")]
    return 2 * sum(text in ("w", "b", "s", "n", "p") for text in middle) > len(middle)


def _looks_like_a_round(table: Table, columns: list[int]) -> bool:
    """True if most cells name an opponent, each a different one, which age groups such as W12 do not."""
    texts = Counter(filter(None, _joined_texts(table, table.rows[:60], columns)))
    notation = choose_notation(texts)
    if notation is None:
        return False
    opponents = {cell.opponent for cell in map(notation.read, texts) if cell and cell.opponent}
    return len(opponents) >= max(2, 0.6 * texts.total()) and min(opponents) <= len(table.rows)
