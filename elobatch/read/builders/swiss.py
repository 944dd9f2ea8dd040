"""A Swiss crosstable: a row per player and a column per round."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import chain

from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import GridCells
from elobatch.model.text import squash
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.builders.player_columns import crosstable_of
from elobatch.read.builders.two_line import first_lines, read_two_lines
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import Crosstable
from elobatch.read.games.event_header import EventHeader
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.table import Table
from elobatch.read.values import cells, notations
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.notations import NOTATIONS, Notation, RoundCell, choose_notation
from elobatch.read.vocabulary import Meaning, heading_of

ColumnsByRound = dict[int, list[int]]
"""Each round's columns: one, or more if the opponent, the colour and the result have a cell each."""


def read_swiss(table: Table, header: EventHeader, context: ReadContext) -> ParsedTable | None:
    """Read the crosstable into a tournament, checking each cell against the opponent's."""
    if len(first_lines(table)):
        return read_two_lines(table, header, context)
    rounds = _rounds_of(table)

    def texts_in(rows: Array) -> list[list[str]]:
        texts = [joined_texts(table, rows, each) for each in rounds.values()]
        return notations.from_running_totals(texts) if table.recipe.cells is GridCells.TOTALS else texts

    written = Counter(chain(*texts_in(table.rows)))
    if not (notation := choose_notation(written) or (table.recipe.words and NOTATIONS[0])):
        _report_unreadable_rounds(table, rounds, context)
        return None
    crosstable = crosstable_of(table, rounds.values(), header, context)
    rows = crosstable.players.rows
    texts = {number: (rounds[number][0], each) for number, each in zip(rounds, texts_in(rows), strict=True)}
    crosstable.add_rounds(texts, notation, _reader_of_cells(table, notation, crosstable))
    columns = [*crosstable.players.positions, *chain(*rounds.values())]
    return ParsedTable(crosstable.tournament(crosstable.numbering(), rounds={}), "swiss", columns, rows)


def joined_texts(table: Table, rows: Array, columns: list[int]) -> list[str]:
    """Return, for each row, its cells in `columns` joined by spaces."""
    fields = table.grid.text_array[table.grid.codes[rows[:, None], columns]]
    return [" ".join(filter(None, row)) for row in fields.tolist()]


def group_rounds(begins_a_round: dict[int, bool]) -> list[list[int]]:
    """Return the columns of each round. One that begins none belongs to the round on its left."""
    rounds: list[list[int]] = []
    for column in sorted(begins_a_round):
        if begins_a_round[column] or not rounds:
            rounds.append([])
        rounds[-1].append(column)
    return rounds


def _rounds_of(table: Table) -> ColumnsByRound:
    """Return each round's columns. The rounds count up from 1, unless their headings number them all."""
    columns = table.columns(Meaning.ROUND, Meaning.ROUND_PART)
    rounds = group_rounds({at: table.headings[at].meaning is Meaning.ROUND for at in columns})
    headings = (heading_of(squash(table.title(each[0]))) for each in rounds)
    numbers = [each.number if each.meaning is Meaning.ROUND else 0 for each in headings]
    if 0 in numbers or len(set(numbers)) < len(numbers):
        numbers = list(range(1, len(rounds) + 1))
    return dict(zip(numbers, rounds, strict=True))


def _reader_of_cells(
    table: Table, notation: Notation, crosstable: Crosstable
) -> Callable[[str], RoundCell | None]:
    """Return a parser of a round's text, which tries the recipe's words before the notation.

    In a word, `#` stands for the opponent's number or name.
    """
    # A longer word is the more exact: `#w+` before `#+`.
    words = sorted(table.recipe.words, key=lambda each: ("#" in each[0], -len(each[0])))
    parts = ((map(re.escape, word.partition("#")), meant) for word, meant in words)
    patterns = [(re.compile(f"{a}({mark and '.+'}){b}", re.I), mark, meant) for (a, mark, b), meant in parts]
    by_name = {squash(name): number for number, name in enumerate(crosstable.names, 1)} if words else {}

    def read(text: str) -> RoundCell | None:
        for pattern, has_opponent, meant in patterns:
            if found := pattern.fullmatch(text):
                opponent = cells.whole_number(found[1]) or by_name.get(squash(found[1])) or 0
                if opponent or not has_opponent:
                    return notations.round_in_words(meant, opponent)
        return notation.read(text)

    return read


def _report_unreadable_rounds(table: Table, rounds: ColumnsByRound, context: ReadContext) -> None:
    """Report why the first filled round is unreadable: raise NoGames if it names no opponents.

    Otherwise record an error for the unknown notation. Empty rounds are no problem.
    """
    for position in [column for column, *_ in rounds.values() if table.filled(column)][:1]:
        column = table.cells(position)
        first = column.where(bool)[0]
        figures = (text for text in column.texts if kind_of_cell(text) is not CellKind.WORDS)
        if all(cells.number(text) is not None or len(text) < 2 for text in figures):
            raise NoGames(NoGamesCause.OPPONENTS, column.place(first))
        context.bad_cell("unknown-result.notation", column.place(first), column.text(first))
