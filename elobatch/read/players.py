"""Tables of players: finding them in a file that is given as one, and reading them."""

import pandas as pd

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Area, Layout
from elobatch.model.problems.findings import Refusal
from elobatch.read.builders.lay_out import lay_out
from elobatch.read.builders.player_columns import name_column
from elobatch.read.builders.players_table import read_players_table
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.ledger.columns import doubts_of_columns, unused_columns
from elobatch.read.propose.given import marked_areas, recipe_for
from elobatch.read.propose.headings import heads_a_list, overruled
from elobatch.read.propose.players import headed_roles
from elobatch.read.propose.proposal import Guess, proposal_of
from elobatch.read.propose.tables.blocks import headed_tables
from elobatch.read.propose.tables.frame import find_frame
from elobatch.read.recipes.book import is_for_games
from elobatch.read.reports import report_of
from elobatch.read.table import Table, plain_table
from elobatch.read.vocabulary import Meaning
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.answers import answer_from


def read_players(grids: list[Grid], context: ReadContext, *, members: bool) -> list[pd.DataFrame]:
    """Read a file given as a players table, even one of names alone. Raise Refusal if it has none."""
    grids = [context.recipes.applied_to(grid, context.findings) for grid in grids if not grid.hidden]
    found = [each for grid in grids for each in find_players(grid, context)]
    if not found:
        raise Refusal("no-players")
    # A workbook's own Players sheet wins over its crosstable.
    lists = [each for each in found if not each.block.columns(Meaning.ROUND)] or found
    return [read_listed(each, context, members=members) for each in lists]


def find_players(grid: Grid, context: ReadContext) -> list[Verdict]:
    """Return the tables on a sheet that can be read as players, each with what the user has said of it."""
    verdicts = (
        Verdict(block, recipe_for(block, area, context, players=True), EventHeader(), area=area)
        for view, rows, area in marked_areas(grid, context)
        for block in _tables_in(view, rows, area, context)
    )
    return [each for each in verdicts if _names_a_player_in_each_row(each, context)]


def _tables_in(grid: Grid, rows: Array, area: Area | None, context: ReadContext) -> list[Table]:
    """Return the tables in these rows: those with known headings, or else one under any other."""
    book = context.recipes
    entries = [each for each in book.for_area(grid, area) if not is_for_games(each)]
    heading_row = next((each.heading_row for each in entries), None)
    if heading_row is None and (headed := headed_tables(grid, rows)):
        return headed
    named = [text for columns in (book.choices, *(each.columns for each in entries)) for _, text in columns]
    plain = plain_table(grid, Meaning.NAME, rows=rows) if heading_row is None else None
    return list(filter(None, [plain or find_frame(grid, rows, named, heading_row)]))


def _names_a_player_in_each_row(verdict: Verdict, context: ReadContext) -> bool:
    """True if a table has a name or an ID in each row, and is neither a game list nor to be skipped."""
    if verdict.given.layout is Layout.SKIP or heads_a_list(overruled(verdict.block, verdict.given)):
        return False
    table = as_players(verdict, context)
    return name_column(table) is not None or bool(table.columns(Meaning.FIDE_ID, Meaning.ID))


def as_players(verdict: Verdict, context: ReadContext) -> Table:
    """Return a table laid out as one of players, by its headings and its recipe."""
    table = overruled(verdict.block, verdict.given)
    proposal = proposal_of(table, Layout.PLAYERS, [Guess(headed_roles(table))])
    return lay_out(verdict.block, proposal.recipe, context)


def read_listed(verdict: Verdict, context: ReadContext, *, members: bool = False) -> pd.DataFrame:
    """Read one table of players, report how, and warn of any column that was passed over and may matter."""
    table = as_players(verdict, context)
    listed, used, rows = read_players_table(table, context, members=members)
    if not len(rows):
        return listed
    context.table_reports.append(report_of(table, verdict, "players", used, rows))
    for finding, recipes in doubts_of_columns(table, unused_columns(table, used), rows, context):
        answers = []
        for recipe in recipes:
            read_players_table(lay_out(verdict.block, recipe, context), trial := context.trial())
            answers += [] if trial.findings.error_count else [answer_from(recipe, verdict, context)]
        context.findings.record(finding, answers=answers)
    return listed
