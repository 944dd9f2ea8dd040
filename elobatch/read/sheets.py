"""From a file's sheets to its events and players tables, with a question wherever a reading is in doubt."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from elobatch.model.events.tournament import Tournament
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.marks import UNSAVED_FORMULA
from elobatch.model.inputs.recipe import Layout
from elobatch.model.inputs.table_report import Unread
from elobatch.model.problems.findings import Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.read import questions, thresholds, vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader, read_event_header
from elobatch.read.ledger.like_games import rows_like_games
from elobatch.read.no_games import NoGames, NoGamesCause
from elobatch.read.players import read_listed
from elobatch.read.propose.tables.blocks import headed_tables
from elobatch.read.reports import report_of, report_of_unread
from elobatch.read.survey import survey
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.doubts import raise_doubts
from elobatch.read.weigh.fates import Fate, settle_fates
from elobatch.read.weigh.own_sheets import name_owners
from elobatch.read.weigh.precedents import follow_precedents


@dataclass
class FileContents:
    """What one file holds."""

    tournaments: list[Tournament] = field(default_factory=list)
    players: list[pd.DataFrame] = field(default_factory=list)
    why_no_games: NoGames = field(default_factory=lambda: NoGames(NoGamesCause.UNKNOWN))
    is_skipped: bool = False
    """Whether recipes skip all of it."""


def read_sheets(grids: list[Grid], context: ReadContext) -> FileContents:
    """Return the tournaments and players tables in a file's visible sheets, or in the one that is wanted."""
    header, by_sheet = EventHeader(), {}
    grids = [context.recipes.applied_to(grid, context.findings) for grid in grids]
    for grid in (details := [each for each in grids if _only_describes_the_event(each, context)]):
        rows = range(min(grid.height, thresholds.MOST_TITLE_ROWS))
        header = read_event_header(grid, rows, context, titled=False).over(header)
    for grid in (each for each in _wanted_sheets(grids, context) if each not in details):
        verdicts = survey(grid, header, context)
        is_named = any(each.sheet == grid.sheet for each in context.recipes.for_sheet(grid))
        if grid.hidden and not is_named and not context.sheet:
            questions.warn_of_hidden_games(verdicts, context)
        else:
            by_sheet[grid] = verdicts
    verdicts = [each for of_a_sheet in by_sheet.values() for each in of_a_sheet]
    name_owners(verdicts, context)
    follow_precedents(verdicts, context)
    fates = settle_fates(verdicts, context)
    contents = FileContents(is_skipped={each.given.layout for each in verdicts} == {Layout.SKIP})
    for grid, of_a_sheet in by_sheet.items():
        own = context.trial()
        gave_anything = [_read_table(each, fates[each], contents, own) for each in of_a_sheet]
        if any(gave_anything) and not own.findings.has("formula-without-value"):
            _warn_of_unsaved_formulas(grid, own)
        context.findings.add_all(own.findings)
    return contents


def _only_describes_the_event(grid: Grid, context: ReadContext) -> bool:
    """True for a sheet such as the template's Event, which has the event's details and no table."""
    if not vocabulary.is_word_for("words.details_sheet", grid.sheet or ""):
        return False
    rows = np.flatnonzero(grid.codes.any(axis=1))
    return not headed_tables(grid, rows) and not len(rows_like_games(grid, rows, context.sport))


def _wanted_sheets(grids: list[Grid], context: ReadContext) -> list[Grid]:
    """Return all the sheets, or the one that the options name with any that is called a list of players.

    Raise Refusal if a workbook has no such sheet.
    """
    if context.sheet is None or all(grid.sheet is None for grid in grids):
        return grids
    if not any(map(context.wants_games_of, grids)):
        sheets = ", ".join(grid.sheet or "" for grid in grids)
        raise Refusal("unknown-sheet", value=context.sheet, sheets=sheets)

    def is_a_list(grid: Grid) -> bool:
        keys = ("words.players_sheet", "words.list_sheet")
        return not grid.hidden and vocabulary.is_word_for(keys, grid.sheet or "")

    return [grid for grid in grids if context.wants_games_of(grid) or is_a_list(grid)]


def _read_table(verdict: Verdict, fate: Fate, contents: FileContents, context: ReadContext) -> bool:
    """Add a table's games or players to the contents, or ask about it, or list it. True if it gave any."""
    unread: Unread | None = Unread.QUESTION
    match fate:
        case Fate.GAMES:
            unread = _take_games(verdict, contents, context)
        case Fate.PLAYERS:
            listed = read_listed(verdict, context)
            contents.players += [listed] if len(listed) else []
            unread = None if len(listed) else Unread.OTHER
        case Fate.FAILURE:
            questions.report_failure(verdict, context)
        case Fate.QUESTION:
            questions.ask(verdict, context)
        case Fate.MOSTLY_REPEATED:
            questions.ask_about_repetition(verdict, context)
        case Fate.HARDLY_GAMES:
            contents.why_no_games, unread = questions.refusal_for(verdict, context), Unread.OTHER
        case Fate.UNEXPLAINED:
            questions.warn_of_unexplained(verdict, context)
        case Fate.SUMMARY:
            refusal, unread = verdict.taken and verdict.taken.refusal, Unread.SUMMARY
            if contents.why_no_games.cause is not NoGamesCause.LAYOUT:  # That has answers to offer.
                standings = NoGames(NoGamesCause.STANDINGS)
                contents.why_no_games = refusal if isinstance(refusal, NoGames) else standings
        case Fate.SKIPPED:
            unread = Unread.SKIPPED
        case Fate.NOTHING:
            unread = Unread.OTHER
    # One line will do for all the other text that stands together on a sheet.
    last = [(each.layout, each.place[:2]) for each in context.table_reports[-1:]]
    if unread and (unread is not Unread.OTHER or last != [(unread, verdict.block.grid.place()[:2])]):
        context.table_reports.append(report_of_unread(verdict, unread))
    return not unread


def _take_games(verdict: Verdict, contents: FileContents, context: ReadContext) -> Unread | None:
    """Add the tournament of the reading that was taken, with all its findings. If it has none, return why."""
    reading = verdict.taken
    assert reading is not None
    context.findings.add_all(reading.findings)
    raise_doubts(verdict, context)
    parsed = reading.parsed
    if not parsed or (parsed.tournament.games["kind"].to_numpy() == GameKind.ABSENT.value).all():
        contents.why_no_games = NoGames(NoGamesCause.UNPLAYED)
        return Unread.UNPLAYED
    context.findings.add_all(verdict.title_findings)
    contents.tournaments.append(parsed.tournament)
    report = report_of(reading.table, verdict, parsed.layout, parsed.columns, parsed.rows)
    context.table_reports.append(report)
    return None


def _warn_of_unsaved_formulas(grid: Grid, context: ReadContext) -> None:
    """Warn if a sheet has formulas with no value, though no rating needed one."""
    if grid.sheet is not None and UNSAVED_FORMULA in grid.texts:
        count = int(np.count_nonzero(grid.codes == grid.texts.index(UNSAVED_FORMULA)))
        context.findings.warning("formula-without-value.unused", grid.find(UNSAVED_FORMULA), count=count)
