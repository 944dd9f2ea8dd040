"""From a file's grids to its events and players tables."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from elobatch.model.codes import Kind
from elobatch.model.findings import Findings, Phrase, Refusal
from elobatch.model.grid import Grid, cell_position
from elobatch.model.marks import UNSAVED_FORMULA
from elobatch.model.tournament import Tournament
from elobatch.read import leftovers, vocabulary
from elobatch.read.accounting import account_for
from elobatch.read.details import Details, read_details
from elobatch.read.holdings import has_two_sides
from elobatch.read.layouts import Layout
from elobatch.read.layouts.player_columns import name_column
from elobatch.read.layouts.players_table import TELLING, read_players_table
from elobatch.read.no_games import Cause, NoGames
from elobatch.read.reading import Reading
from elobatch.read.search.frame import find_frame
from elobatch.read.search.survey import Surveyed, players_tables, survey
from elobatch.read.search.way_out import likely_roles, way_out
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning, Side

_MANY_ERRORS = 4


@dataclass
class Contents:
    """What one file holds."""

    tournaments: list[Tournament] = field(default_factory=list)
    players: list[pd.DataFrame] = field(default_factory=list)
    unread: dict[Grid, None] = field(default_factory=dict)
    """Sheets that seem to hold results in no known layout."""
    why_no_games: NoGames = field(default_factory=lambda: NoGames(Cause.UNKNOWN))


def read_sheets(grids: list[Grid], reading: Reading) -> Contents:
    """Every visible sheet, or only the games of the one that the options name."""
    wanted = _wanted_sheet(grids, reading.sheet)
    tables = {grid: survey(grid, reading) for grid in grids}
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

    if not contents.tournaments and not contents.players and contents.why_no_games.cause is Cause.UNKNOWN:
        contents.unread |= {
            grid: None for grid in grids if not grid.hidden and _has_names_side_by_side(grid, reading)
        }
    for grid in contents.unread:
        advice = way_out(find_frame(grid, reading.chosen), reading)
        if not contents.tournaments:
            known = contents.why_no_games.cause is Cause.OPPONENTS
            return Contents(
                why_no_games=contents.why_no_games
                if known
                else NoGames(Cause.LAYOUT, grid.place(), advice=advice)
            )
        reading.findings.warning("results-not-read", grid.place(), advice=advice)
    return contents


def read_players(grids: list[Grid], reading: Reading, *, members: bool) -> list[pd.DataFrame]:
    """The tables of a file that was given as a players table, even one with names alone."""
    found = [table for grid in grids if not grid.hidden for table in players_tables(grid, reading)]
    if not found:
        raise Refusal("no-players")
    # A workbook's own Players sheet wins over its crosstable.
    lists = [table for table in found if not table.columns(Meaning.ROUND)] or found
    return [read_players_table(table, reading, members=members) for table in lists]


def _wanted_sheet(grids: list[Grid], name: str | None) -> Grid | None:
    sheets = {grid.sheet.casefold(): grid for grid in grids if grid.sheet is not None}
    if name is None or not sheets:
        return None
    if name.casefold() not in sheets:
        raise Refusal("unknown-sheet", value=name, sheets=", ".join(grid.sheet or "" for grid in grids))
    return sheets[name.casefold()]


def _has_names_side_by_side(grid: Grid, reading: Reading) -> bool:
    frame = find_frame(grid, reading.chosen)
    return bool(frame and likely_roles(frame, reading))


def _aside(tables: list[Surveyed], reading: Reading) -> Contents:
    """What a sheet holds that was not asked for. Its problems are nobody's concern."""
    contents = Contents()
    _read_tables(tables, Details(), contents, replace(reading, findings=Findings(), accounts=[]))
    return contents


def _read_sheet(
    grid: Grid, tables: list[Surveyed], details: Details, contents: Contents, reading: Reading
) -> None:
    """Read its tables, and account for whatever else it holds."""
    before, needed = len(contents.tournaments), reading.formulas_needed
    _read_tables(tables, details, contents, reading)
    of_games = [table for table, layout in tables if layout]
    left_over = leftovers.unread_results(of_games[0].grid if of_games else grid, of_games, reading.sport)
    if len(contents.tournaments) == before:
        frame = None if tables else find_frame(grid, reading.chosen)
        suspect = len(left_over) or leftovers.holds_a_result(grid) or (frame and has_two_sides(frame))
        if suspect and not (of_games and reading.findings.error_count):
            contents.unread[grid] = None
    elif len(left_over):
        place = grid.place(left_over[0], np.flatnonzero(grid.codes[left_over[0]])[0])
        reading.findings.warning("results-not-read.rows", place, count=len(left_over))
    none_was_needed = reading.formulas_needed == needed
    if tables and none_was_needed and grid.sheet is not None and UNSAVED_FORMULA in grid.texts:
        count = int(np.count_nonzero(grid.codes == grid.texts.index(UNSAVED_FORMULA)))
        reading.findings.warning("formula-without-value.unused", grid.find(UNSAVED_FORMULA), count=count)


def _read_tables(tables: list[Surveyed], details: Details, contents: Contents, reading: Reading) -> None:
    for table, layout in tables:
        if layout:
            details = read_details(table.grid, table.title_rows, reading).over(details)
            _read_games(table, layout, details, contents, reading)
        else:
            # Sevilla puts the standings between the title and the games.
            if details == Details() and any(layout for _, layout in tables):
                details = read_details(table.grid, table.title_rows, reading)
            _read_list(table, contents, reading)


def _read_games(table: Table, layout: Layout, details: Details, contents: Contents, reading: Reading) -> None:
    own = replace(reading, findings=reading.findings.apart())
    try:
        if (second := leftovers.second_table(table)) is not None:
            raise Refusal("side-by-side", table.grid.place(table.heading_row, second))
        read = layout.read(details, own)
        _refuse_if_most_rows_fail(table, own)
    except NoGames as refusal:
        contents.why_no_games, contents.unread[table.grid] = refusal, None
        return
    except Refusal as refusal:
        reading.findings.error(refusal.key, refusal.place, **refusal.details)
        return
    finally:
        reading.formulas_needed = own.formulas_needed
    reading.findings.add_all(own.findings)
    if read and (read.tournament.games["kind"] != Kind.ABSENT.value).any():
        contents.tournaments.append(read.tournament)
        account_for(table, read.layout, read.roles, read.rows, reading, read.explained)
    else:
        contents.why_no_games = NoGames(Cause.UNPLAYED)


def _refuse_if_most_rows_fail(table: Table, reading: Reading) -> None:
    """Then the layout is wrong, not the cells, and one error says so."""
    if example := reading.findings.typical_error(at_least=max(_MANY_ERRORS, 0.6 * len(table.rows))):
        first = Phrase(f"problem.{example.key}", {"cell": example.place.cell, **example.details})
        failing = cell_position(example.place.cell)[1] if example.place.cell else None
        raise Refusal(
            f"{example.code}.most", example.place, first=first, advice=way_out(table, reading, failing)
        )


def _read_list(table: Table, contents: Contents, reading: Reading) -> None:
    """A players table is used without a word, so nothing that may hold games can pass for one."""
    if not vocabulary.says("words.players_sheet", table.grid.sheet or ""):
        has_sides = any(each.side is Side.OPPONENT for each in table.headings) or has_two_sides(table)
        if (
            has_sides
            or table.columns(Meaning.RESULT, Meaning.SET)
            or leftovers.has_rounds_in_some_notation(table)
        ):
            contents.unread[table.grid] = None
            return
        if table.columns(Meaning.POINTS, Meaning.SCORE):
            contents.why_no_games = NoGames(Cause.STANDINGS)
            return
    # Any table may have an ID column.
    if name_column(table) is not None or table.columns(*TELLING):
        players = read_players_table(table, reading)
        if len(players):
            contents.players.append(players)
