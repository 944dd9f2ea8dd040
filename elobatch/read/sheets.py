"""From a file's grids to its events and players tables."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import Tournament
from elobatch.model.inputs.grid import Grid, cell_position
from elobatch.model.inputs.marks import UNSAVED_FORMULA
from elobatch.model.problems.findings import Findings, Phrase, Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.read import vocabulary
from elobatch.read.columns.kinds import has_two_sides
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, read_event_header
from elobatch.read.layouts import Layout
from elobatch.read.layouts.player_columns import name_column
from elobatch.read.layouts.players_table import PLAYER_FACT_MEANINGS, read_players_table
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.search.frame import find_frame
from elobatch.read.search.suggestions import likely_roles, suggest_columns
from elobatch.read.search.survey import Surveyed, players_tables, survey
from elobatch.read.table import Table
from elobatch.read.unread import leftovers
from elobatch.read.unread.accounting import report_table
from elobatch.read.vocabulary import Meaning, SideLabel

_MANY_ERRORS = 4


@dataclass
class FileContents:
    """What one file holds."""

    tournaments: list[Tournament] = field(default_factory=list)
    players: list[pd.DataFrame] = field(default_factory=list)
    unread: dict[Grid, None] = field(default_factory=dict)
    """Sheets that seem to hold results in no known layout."""
    why_no_games: NoGames = field(default_factory=lambda: NoGames(NoGamesCause.UNKNOWN))


def read_sheets(grids: list[Grid], context: ReadContext) -> FileContents:
    """Return the tournaments and players tables in a file's visible sheets, warning of unread results.

    If the options name a sheet, games are taken from that one only.
    """
    wanted = _wanted_sheet(grids, context.sheet)
    tables = {grid: survey(grid, context) for grid in grids}
    header = EventHeader()
    for grid in grids:
        if vocabulary.is_word_for("words.details_sheet", grid.sheet or "") and not tables[grid]:
            header = read_event_header(grid, range(min(grid.height, 100)), context, titled=False)

    contents = FileContents()
    for grid in grids:
        if grid is wanted or not (wanted or grid.hidden):
            _read_sheet(grid, tables[grid], header, contents, context)
        elif not wanted and _trial_read(tables[grid], context).tournaments:
            context.findings.warning("hidden-sheet", grid.place())
        elif not grid.hidden and not _trial_read(tables[grid], context).tournaments:
            _read_tables(tables[grid], header, FileContents(players=contents.players), context)

    if (
        not contents.tournaments
        and not contents.players
        and contents.why_no_games.cause is NoGamesCause.UNKNOWN
    ):
        contents.unread |= {
            grid: None for grid in grids if not grid.hidden and _has_names_side_by_side(grid, context)
        }
    for grid in contents.unread:
        advice = suggest_columns(find_frame(grid, context.named_columns), context)
        if not contents.tournaments:
            known = contents.why_no_games.cause is NoGamesCause.OPPONENTS
            return FileContents(
                why_no_games=contents.why_no_games
                if known
                else NoGames(NoGamesCause.LAYOUT, grid.place(), advice=advice)
            )
        context.findings.warning("results-not-read", grid.place(), advice=advice)
    return contents


def read_players(grids: list[Grid], context: ReadContext, *, members: bool) -> list[pd.DataFrame]:
    """Read the tables of a file given as a players table, even of names alone.

    Raise Refusal if it has none.
    """
    tables = [table for grid in grids if not grid.hidden for table in players_tables(grid, context)]
    if not tables:
        raise Refusal("no-players")
    # A workbook's own Players sheet wins over its crosstable.
    lists = [table for table in tables if not table.columns(Meaning.ROUND)] or tables
    return [read_players_table(table, context, members=members) for table in lists]


def _wanted_sheet(grids: list[Grid], name: str | None) -> Grid | None:
    """Return the sheet called `name`, in any case, or raise Refusal.

    None if there is no name or no workbook.
    """
    sheets = {grid.sheet.casefold(): grid for grid in grids if grid.sheet is not None}
    if name is None or not sheets:
        return None
    if name.casefold() not in sheets:
        raise Refusal("unknown-sheet", value=name, sheets=", ".join(grid.sheet or "" for grid in grids))
    return sheets[name.casefold()]


def _has_names_side_by_side(grid: Grid, context: ReadContext) -> bool:
    """True if a sheet has columns that look like the two sides of a game list."""
    frame = find_frame(grid, context.named_columns)
    return bool(frame and likely_roles(frame, context))


def _trial_read(tables: list[Surveyed], context: ReadContext) -> FileContents:
    """Return what the tables hold, discarding their problems, since their sheet was not asked for."""
    contents = FileContents()
    _read_tables(tables, EventHeader(), contents, replace(context, findings=Findings(), table_reports=[]))
    return contents


def _read_sheet(
    grid: Grid, tables: list[Surveyed], header: EventHeader, contents: FileContents, context: ReadContext
) -> None:
    """Read a sheet's tables into `contents`, and report any results or unsaved formulas left over."""
    before, needed = len(contents.tournaments), context.formulas_needed
    _read_tables(tables, header, contents, context)
    game_tables = [table for table, layout in tables if layout]
    left_over = leftovers.unread_results(
        game_tables[0].grid if game_tables else grid, game_tables, context.sport
    )
    if len(contents.tournaments) == before:
        frame = None if tables else find_frame(grid, context.named_columns)
        suspect = len(left_over) or leftovers.holds_a_result(grid) or (frame and has_two_sides(frame))
        if suspect and not (game_tables and context.findings.error_count):
            contents.unread[grid] = None
    elif len(left_over):
        place = grid.place(left_over[0], np.flatnonzero(grid.codes[left_over[0]])[0])
        context.findings.warning("results-not-read.rows", place, count=len(left_over))
    none_was_needed = context.formulas_needed == needed
    if tables and none_was_needed and grid.sheet is not None and UNSAVED_FORMULA in grid.texts:
        count = int(np.count_nonzero(grid.codes == grid.texts.index(UNSAVED_FORMULA)))
        context.findings.warning("formula-without-value.unused", grid.find(UNSAVED_FORMULA), count=count)


def _read_tables(
    tables: list[Surveyed], header: EventHeader, contents: FileContents, context: ReadContext
) -> None:
    """Read each table into `contents`: as games if it has a layout, or else as a list of players."""
    for table, layout in tables:
        if layout:
            header = read_event_header(table.grid, table.title_rows, context).over(header)
            _read_games(table, layout, header, contents, context)
        else:
            # Sevilla puts the standings between the title and the games.
            if header == EventHeader() and any(layout for _, layout in tables):
                header = read_event_header(table.grid, table.title_rows, context)
            _read_as_players(table, contents, context)


def _read_games(
    table: Table, layout: Layout, header: EventHeader, contents: FileContents, context: ReadContext
) -> None:
    """Read one table of games and add its tournament to `contents`, or record why it has none."""
    table_context = replace(context, findings=context.findings.apart())
    try:
        if (second := leftovers.second_table(table)) is not None:
            raise Refusal("side-by-side", table.grid.place(table.heading_row, second))
        parsed = layout.read(header, table_context)
        _refuse_if_most_rows_fail(table, table_context)
    except NoGames as refusal:
        contents.why_no_games, contents.unread[table.grid] = refusal, None
        return
    except Refusal as refusal:
        context.findings.error(refusal.key, refusal.place, **refusal.details)
        return
    finally:
        context.formulas_needed = table_context.formulas_needed
    context.findings.add_all(table_context.findings)
    if parsed and (parsed.tournament.games["kind"] != GameKind.ABSENT.value).any():
        contents.tournaments.append(parsed.tournament)
        report_table(table, parsed.layout, parsed.roles, parsed.rows, context, parsed.explained)
    else:
        contents.why_no_games = NoGames(NoGamesCause.UNPLAYED)


def _refuse_if_most_rows_fail(table: Table, context: ReadContext) -> None:
    """Raise one Refusal if most rows fail in the same column, since the layout must then be wrong."""
    if example := context.findings.typical_error(at_least=max(_MANY_ERRORS, 0.6 * len(table.rows))):
        first = Phrase(f"problem.{example.key}", {"cell": example.place.cell, **example.details})
        failing = cell_position(example.place.cell)[1] if example.place.cell else None
        raise Refusal(
            f"{example.code}.most",
            example.place,
            first=first,
            advice=suggest_columns(table, context, failing),
        )


def _read_as_players(table: Table, contents: FileContents, context: ReadContext) -> None:
    """Add a table with no layout to `contents` as a players table, unless it may hold games or standings.

    A players table is used with no warning, so nothing that may hold games can pass for one.
    """
    if not vocabulary.is_word_for("words.players_sheet", table.grid.sheet or ""):
        has_sides = any(each.side is SideLabel.OPPONENT for each in table.headings) or has_two_sides(table)
        if (
            has_sides
            or table.columns(Meaning.RESULT, Meaning.SET)
            or leftovers.has_rounds_in_some_notation(table)
        ):
            contents.unread[table.grid] = None
            return
        if table.columns(Meaning.POINTS, Meaning.SCORE):
            contents.why_no_games = NoGames(NoGamesCause.STANDINGS)
            return
    # Any table may have an ID column.
    if name_column(table) is not None or table.columns(*PLAYER_FACT_MEANINGS):
        players = read_players_table(table, context)
        if len(players):
            contents.players.append(players)
