"""From a file's grids to its events and players tables."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from elobatch.model.codes import Kind
from elobatch.model.findings import Findings, Refusal
from elobatch.model.grid import Grid
from elobatch.model.marks import UNSAVED_FORMULA
from elobatch.model.tournament import Tournament
from elobatch.read import leftovers, vocabulary
from elobatch.read.details import Details, read_details
from elobatch.read.layouts import Layout, layout_of
from elobatch.read.layouts.player_columns import clarify, name_column
from elobatch.read.layouts.players_table import TELLING, read_players_table
from elobatch.read.reading import Reading
from elobatch.read.table import Shape, Table, plain_table
from elobatch.read.table_search import find_tables
from elobatch.read.vocabulary import Meaning


@dataclass
class Contents:
    """What one file holds."""

    tournaments: list[Tournament] = field(default_factory=list)
    players: list[pd.DataFrame] = field(default_factory=list)
    unread: list[Grid] = field(default_factory=list)
    """Sheets that seem to hold results in no known layout."""
    seems: str = "unknown"
    """For a file with no games: the variant of the `no-games` problem."""


def read_sheets(grids: list[Grid], reading: Reading) -> Contents:
    """Every visible sheet, or only the games of the one that the options name."""
    wanted = _wanted_sheet(grids, reading.sheet)
    tables = {grid: list(map(clarify, find_tables(grid))) for grid in grids}
    details = Details()
    for grid in grids:
        if vocabulary.says("words.details_sheet", grid.sheet or "") and not tables[grid]:
            details = read_details(grid, range(min(grid.height, 100)), reading, titled=False)

    contents = Contents()
    for grid in grids:
        if grid is wanted or not (wanted or grid.hidden):
            _read_sheet(grid, tables[grid], details, contents, reading)
        elif not wanted and _aside(tables[grid], reading).tournaments:
            reading.findings.warning("hidden-sheet", grid.place())
        elif not grid.hidden and not _aside(tables[grid], reading).tournaments:
            _read_tables(tables[grid], details, Contents(players=contents.players), reading)
    if contents.unread and not contents.tournaments:
        return Contents(seems="layout")
    for grid in contents.unread:
        reading.findings.warning("results-not-read", grid.place())
    return contents


def read_players(grids: list[Grid], reading: Reading, also: Collection[Meaning]) -> list[pd.DataFrame]:
    """The tables of a file that was given as a players table, even one with names alone."""
    found = []
    for grid in grids:
        tables = () if grid.hidden else find_tables(grid) or filter(None, [plain_table(grid, Meaning.NAME)])
        found += [clarify(table) for table in tables if table.shape is Shape.ROW_PER_PLAYER]
    if not found:
        raise Refusal("no-players")
    # A workbook's own Players sheet wins over its crosstable.
    lists = [table for table in found if not table.columns(Meaning.ROUND)] or found
    return [read_players_table(table, reading, also) for table in lists]


def _wanted_sheet(grids: list[Grid], name: str | None) -> Grid | None:
    sheets = {grid.sheet.casefold(): grid for grid in grids if grid.sheet is not None}
    if name is None or not sheets:
        return None
    if name.casefold() not in sheets:
        raise Refusal("unknown-sheet", value=name, sheets=", ".join(grid.sheet or "" for grid in grids))
    return sheets[name.casefold()]


def _aside(tables: list[Table], reading: Reading) -> Contents:
    """What a sheet holds that was not asked for. Its problems are nobody's concern."""
    contents = Contents()
    _read_tables(tables, Details(), contents, replace(reading, findings=Findings()))
    return contents


def _read_sheet(
    grid: Grid, tables: list[Table], details: Details, contents: Contents, reading: Reading
) -> None:
    """Read its tables, and account for whatever else it holds."""
    before, needed = len(contents.tournaments), reading.formulas_needed
    of_games = _read_tables(tables, details, contents, reading)
    left_over = leftovers.unread_results(grid, of_games, reading.sport)
    if len(contents.tournaments) == before:
        if len(left_over) or leftovers.holds_a_result(grid):
            contents.unread.append(grid)
    elif len(left_over):
        place = grid.place(left_over[0], np.flatnonzero(grid.codes[left_over[0]])[0])
        reading.findings.warning("results-not-read.rows", place, count=len(left_over))
    none_was_needed = reading.formulas_needed == needed
    if tables and none_was_needed and grid.sheet is not None and UNSAVED_FORMULA in grid.texts:
        count = int(np.count_nonzero(grid.codes == grid.texts.index(UNSAVED_FORMULA)))
        reading.findings.warning("formula-without-value.unused", grid.find(UNSAVED_FORMULA), count=count)


def _read_tables(tables: list[Table], details: Details, contents: Contents, reading: Reading) -> list[Table]:
    """Returns those that are tables of games."""
    of_games = []
    for table in tables:
        if layout := layout_of(table):
            details = read_details(table.grid, table.title_rows, reading).over(details)
            _read_games(table, layout, details, contents, reading)
            of_games.append(table)
        else:
            _read_list(table, contents, reading)
    return of_games


def _read_games(table: Table, layout: Layout, details: Details, contents: Contents, reading: Reading) -> None:
    try:
        if (second := leftovers.second_table(table)) is not None:
            raise Refusal("side-by-side", table.grid.place(table.heading_row, second))
        tournament = layout.read(details, reading)
    except Refusal as refusal:
        reading.findings.error(refusal.key, refusal.place, **refusal.details)
        return
    if tournament and (tournament.games["kind"].to_numpy() != Kind.ABSENT.value).any():
        contents.tournaments.append(tournament)
    else:
        contents.seems = "unplayed"


def _read_list(table: Table, contents: Contents, reading: Reading) -> None:
    """A players table is used without a word, so nothing that may hold games can pass for one."""
    if not vocabulary.says("words.players_sheet", table.grid.sheet or ""):
        if table.columns(Meaning.RESULT, Meaning.SET) or leftovers.has_rounds_in_some_notation(table):
            contents.unread.append(table.grid)
            return
        if table.columns(Meaning.POINTS, Meaning.SCORE):
            contents.seems = "standings"
            return
    # Any table may have an ID column.
    if name_column(table) is not None or table.columns(*TELLING):
        players = read_players_table(table, reading)
        if len(players):
            contents.players.append(players)
