"""From a file's grids to its events and players tables: which layout reads which table."""

import re
from dataclasses import dataclass, field

import numpy as np

from elobatch.model.codes import Kind
from elobatch.model.findings import Findings, Refusal
from elobatch.model.grid import Grid
from elobatch.model.marks import UNSAVED_FORMULA
from elobatch.model.tournament import PlayersTable, Results
from elobatch.read import vocabulary
from elobatch.read.details import Details, read_details
from elobatch.read.layouts import round_robin, swiss
from elobatch.read.layouts.game_list import read_game_list
from elobatch.read.layouts.people import clarify, name_column
from elobatch.read.layouts.players_table import FACTS, read_players_table
from elobatch.read.leftovers import second_table, unread_results
from elobatch.read.reading import Reading
from elobatch.read.table_search import find_tables
from elobatch.read.tables import Shape, Table, plain_table
from elobatch.read.vocabulary import Meaning

_LOOKS_LIKE_A_GAME = re.compile(r"1 ?- ?0|0 ?- ?1|½ ?- ?½|1/2 ?- ?1/2|[0-9]{1,4} ?[wb] ?[10½]")


@dataclass
class Contents:
    """What one file holds."""

    results: list[Results] = field(default_factory=list)
    players: list[PlayersTable] = field(default_factory=list)
    unread: list[Grid] = field(default_factory=list)
    """Sheets that seem to hold results in no known layout."""
    seems: str = "unknown"
    """For a file with no games: the variant of the `no-games` problem."""


def read_sheets(grids: list[Grid], reading: Reading) -> Contents:
    """Every visible sheet, or only the games of the one that the options name."""
    wanted = reading.options.sheet if grids and grids[0].sheet is not None else None
    chosen = [grid for grid in grids if wanted is None or (grid.sheet or "").casefold() == wanted.casefold()]
    if wanted is not None and not chosen:
        raise Refusal("unknown-sheet", value=wanted, sheets=", ".join(grid.sheet or "" for grid in grids))
    tables = {grid: find_tables(grid) for grid in grids}
    shared = Details()
    for grid in grids:
        if vocabulary.says("words.details_sheet", grid.sheet or "") and not tables[grid]:
            shared = read_details(grid, range(min(grid.height, 100)), reading, titled=False)

    contents = Contents()
    for grid in grids:
        if grid in chosen and (wanted or not grid.hidden):
            _read_sheet(grid, tables[grid], shared, contents, reading)
            continue
        aside = Contents()
        _read_tables(tables[grid], shared, aside, Reading(reading.options, Findings()))
        if grid.hidden and aside.results and not wanted:
            reading.findings.warning("hidden-sheet", grid.place())
        elif not grid.hidden and aside.players and not aside.results:
            _read_tables(tables[grid], shared, contents, reading)
    if contents.results:
        for grid in contents.unread:
            reading.findings.warning("results-not-read", grid.place())
    elif contents.unread:
        return Contents(seems="layout")
    return contents


def read_players(grids: list[Grid], reading: Reading) -> list[PlayersTable]:
    """The tables of a file that was given as a players table, even one with names alone."""
    found = []
    for grid in grids:
        tables = () if grid.hidden else find_tables(grid) or filter(None, [plain_table(grid, Meaning.NAME)])
        found += [clarify(table) for table in tables if table.shape is Shape.ROW_PER_PLAYER]
    if not found:
        raise Refusal("no-players")
    # A workbook's own Players sheet wins over its crosstable.
    lists = [table for table in found if not table.columns(Meaning.ROUND)] or found
    return [read_players_table(table, reading) for table in lists]


def _read_sheet(
    grid: Grid, tables: list[Table], details: Details, contents: Contents, reading: Reading
) -> None:
    """Read its tables, and account for whatever else it holds."""
    before, needed = len(contents.results), reading.formulas_needed
    of_games = _read_tables(tables, details, contents, reading)
    left_over = unread_results(grid, of_games, match_scores=not reading.options.fide)
    if len(contents.results) == before:
        contents.unread += [grid] if len(left_over) or _holds_results(grid) else []
    elif len(left_over):
        place = grid.place(left_over[0], np.flatnonzero(grid.codes[left_over[0]])[0])
        reading.findings.warning("results-not-read.rows", place, count=len(left_over))
    if tables and reading.formulas_needed == needed:
        _warn_of_unsaved_formulas(grid, reading)


def _read_tables(tables: list[Table], details: Details, contents: Contents, reading: Reading) -> list[Table]:
    """Returns those that are tables of games."""
    of_games = []
    for table in tables:
        rounds: swiss.Rounds = {}
        if table.shape is Shape.ROW_PER_PLAYER:
            table = clarify(table)
            rounds = {} if name_column(table) is None else swiss.find_rounds(table)
            if not rounds and not round_robin.named_opponents(table):
                _read_list(table, contents, reading)
                continue
        of_games += [table] if len(table.rows) else []
        details = read_details(table.grid, table.title_rows, reading).over(details)
        try:
            results = _read_games(table, rounds, details, reading)
        except Refusal as refusal:
            reading.findings.error(refusal.key, refusal.place, **refusal.details)
            continue
        if results and (results.games.kind != Kind.ABSENT).any():
            contents.results.append(results)
        else:
            contents.seems = "unplayed"
    return of_games


def _read_list(table: Table, contents: Contents, reading: Reading) -> None:
    """A players table is used without a word, so nothing that may hold games can pass for one."""
    if not vocabulary.says("words.players_sheet", table.grid.sheet or ""):
        if table.columns(Meaning.RESULT, Meaning.SET) or _has_rounds_in_some_notation(table):
            contents.unread.append(table.grid)
            return
        if table.columns(Meaning.POINTS, Meaning.SCORE):
            contents.seems = "standings"
            return
    # Any table may have an ID column.
    if name_column(table) is not None or table.columns(*FACTS):
        players = read_players_table(table, reading)
        contents.players += [players] if players.players else []


def _has_rounds_in_some_notation(table: Table) -> bool:
    """Two unknown columns side by side, of short, varied cells that mix digits with something else."""
    coded = []
    for column in table.columns(Meaning.UNKNOWN):
        texts = {table.grid.text(row, column) for row in table.rows[:40]}
        mixed = [
            text
            for text in texts
            if len(text) < 8 and re.search("[0-9]", text) and re.search("[^0-9.,]", text)
        ]
        coded += [column] * (len(mixed) > max(2, 0.7 * len(table.rows[:40])))
    return any(column + 1 in coded for column in coded)


def _read_games(table: Table, rounds: swiss.Rounds, details: Details, reading: Reading) -> Results | None:
    if (second := second_table(table)) is not None:
        raise Refusal("side-by-side", table.grid.place(table.heading_row, second))
    if table.shape is Shape.ROW_PER_GAME:
        return read_game_list(table, details, reading) if len(table.rows) else None
    if notation := swiss.find_notation(table, rounds):
        return swiss.read_swiss(table, rounds, notation, details, reading)
    if opponents := round_robin.named_opponents(table):
        return round_robin.read_round_robin(table, opponents, details, reading, by_name=True)
    filled = [column for column, *_ in rounds.values() if table.filled(column)]
    if not filled:
        return None
    if opponents := round_robin.numbered_opponents(table):
        return round_robin.read_round_robin(table, opponents, details, reading, by_name=False)
    row = table.rows[table.grid.codes[table.rows, filled[0]].argmax()]
    reading.bad_cell("unknown-result.notation", table.grid, int(row), filled[0])
    return None


def _holds_results(grid: Grid) -> bool:
    return any(len(text) < 12 and _LOOKS_LIKE_A_GAME.fullmatch(text) for text in grid.texts)


def _warn_of_unsaved_formulas(grid: Grid, reading: Reading) -> None:
    if grid.sheet is not None and UNSAVED_FORMULA in grid.texts:
        found = np.argwhere(grid.codes == grid.texts.index(UNSAVED_FORMULA))
        reading.findings.warning("formula-without-value.unused", grid.place(*found[0]), count=len(found))
