"""A game list: a row per game. It may hold many events."""

from dataclasses import replace

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.text import squash
from elobatch.read.builders.game_list.captions import read_captions
from elobatch.read.builders.game_list.columns import ResultColumns, seats_of
from elobatch.read.builders.game_list.logs import from_first_side, second_reports
from elobatch.read.builders.game_list.marks import obey_marks
from elobatch.read.builders.game_list.results import read_results, report_unreadable
from elobatch.read.builders.game_list.rows import find_nobodies, sort_rows
from elobatch.read.builders.game_list.teams import with_teams_of_matches
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.builders.split_ratings import report_split_ratings
from elobatch.read.columns.name_cells import split_names, with_given_names
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.games.pairings import Pairings
from elobatch.read.games.repeats import row_hashes
from elobatch.read.games.seating import nobodies_among
from elobatch.read.recipes.roles import GAME_DETAILS
from elobatch.read.table import Table
from elobatch.read.values import fill_down
from elobatch.read.values.time_control import marked_as_seconds, those_in_seconds
from elobatch.read.values.yearless import turn_of_the_year, with_years
from elobatch.read.vocabulary import Meaning, SideLabel, heading_of


def read_game_list(table: Table, header: EventHeader, context: ReadContext) -> ParsedTable:
    """Read a list of games into a tournament, obeying its captions and its marks of forfeits and the like."""
    grid, seats = table.grid, seats_of(table, context)
    names = [seat[Meaning.NAME] for seat in seats]
    first_side, (columns, *more_games) = table.headings[names[0]], ResultColumns.of(table)
    restated, nobodies = grid.only_repeat([*names, *columns.all]), find_nobodies(table, names)
    restated += _doubled_rows(table) if table.recipe.doubled else []
    whole, table = table, table.without(restated)
    results = read_results(table, names, columns, context)
    rows = sort_rows(table, names, results, nobodies, context)
    results = results.take(rows.kept)
    report_unreadable(table, columns, results, context)
    for each in more_games:
        of_games = replace(table, rows=np.unique(results.rows))
        results = results.with_more(read_results(of_games, names, each, context))
        report_unreadable(table, each, results.take(results.columns == each.all[0]), context)
    captions = read_captions(table, rows.captions, results.rows, context)
    from_first_side(table, names, results, context)
    cancelled = obey_marks(table, names, results, captions.statuses, context)
    report_split_ratings(table, context)
    games = _details_of_games(table, results.rows, context)
    report_marks = {}
    if table.recipe.reports:
        again, is_paired = second_reports(table, names, results, games, context)
        is_rematch = np.isin(results.rows + 1, table.recipe.rematches)
        report_marks = {"lone_report": ~is_paired[~again], "rematch": is_rematch[~again]}
        restated += results.rows[again].tolist()
        results, captions = results.take(~again), captions.take(~again)
        games = Records(grid, results.rows, {key: each.take(~again) for key, each in games.columns.items()})
    elif table.recipe.reports is None and table.headings[names[-1]].side is SideLabel.OPPONENT:
        report_marks = {"perhaps_report": np.ones(len(results.rows), bool)}

    # Elsewhere a number begins a name, as in 1. FC Köln.
    numbered = first_side.coloured or bool(table.columns(Meaning.BOARD))
    written = [with_given_names(Records.in_grid(grid, results.rows, seat)) for seat in seats]
    players = split_names(written, context, numbered=numbered)
    for seat, records in zip(seats, players, strict=True):
        if records.columns.keys() != seat.keys():  # The names were split, and `BYE 0 - 0` with them.
            nobodies |= set(filter(table.is_nobody, nobodies_among(records[Meaning.NAME].texts.tolist())))
    pairings = Pairings(
        Records(grid, results.rows, {**games.columns, Meaning.RESULT: results.texts}),
        with_teams_of_matches(whole, names, results.texts.position or 0, players),
        results.outcomes,
        row_hashes(grid.codes[results.rows]) + results.columns,  # A row may have several games.
        context,
        coloured=first_side.coloured and not more_games,
        has_home=first_side.side in (SideLabel.PLAIN, SideLabel.COLOUR),
        pairs_expected=heading_of(squash(table.title(names[0]))).meaning is Meaning.PAIR,
        captions=captions.facts,
        nobodies=nobodies,
        cancelled=cancelled,
        report_marks=report_marks,
        may_repeat=bool(more_games) or table.recipe.doubled is False or _has_a_link_for_each(table),
    )
    explained = [*restated, *rows.explained, *filter(captions.understood.get, captions.understood)]
    tournament = pairings.tournament(header, table.heading_row)
    scores = results.scores() if context.sport.scores else []
    read = _columns_read(table)
    return ParsedTable(tournament, "list", read, results.rows, explained, captions.understood, scores)


def _doubled_rows(table: Table) -> list[int]:
    """Return the rows that repeat the one before in every column that is read."""
    codes = table.grid.block(table.rows, _columns_read(table))
    rows: list[int] = table.rows[1:][(codes[1:] == codes[:-1]).all(axis=1)].tolist()
    return rows


def _has_a_link_for_each(table: Table) -> bool:
    """True if the games have links and no two the same, so that none is a copy."""
    links = table.holding(
        ColumnKind.LINKS, (at for at in table.columns(Meaning.UNKNOWN) if at < table.grid.width)
    )
    return any(len(table.cells(column).texts) == len(table.rows) for column in links)


def _columns_read(table: Table) -> list[int]:
    unread = (Meaning.UNKNOWN, Meaning.IGNORED, Meaning.BOARD)
    return [column for column, each in enumerate(table.headings) if each.meaning not in unread]


def _details_of_games(table: Table, rows: Array, context: ReadContext) -> Records:
    """Return the date, round, event and so on of these rows, with what is written once for a group in all."""
    grid, filled_down = table.grid, table.recipe.fill_down or ()
    games = Records.in_grid(grid, rows, {meaning: table.column(meaning) for meaning in GAME_DETAILS})
    columns = dict(games.columns)
    for meaning in (each for each in games.columns if each.role in filled_down):
        columns[meaning] = _filled_down(table, meaning, rows)
    if (first_month := table.recipe.first_month) and Meaning.DATE in columns:
        columns[Meaning.DATE] = _with_years(columns[Meaning.DATE], first_month, context)
    if table.recipe.words and Meaning.POOL in columns:
        pools = columns[Meaning.POOL]
        columns[Meaning.POOL] = pools.with_texts(list(map(table.recipe.meaning_of, pools.texts)))
    controls = games[Meaning.TIME_CONTROL]
    if seconds := those_in_seconds(controls.texts):
        marked = [marked_as_seconds(text) if text in seconds else text for text in controls.texts]
        columns[Meaning.TIME_CONTROL] = controls.with_texts(marked)
    return replace(games, columns=columns)


def _filled_down(table: Table, meaning: Meaning, rows: Array) -> Column:
    """Return a column's cells in these rows, with the one above for each blank within an event."""
    above = table.with_skipped(rows)
    if meaning is Meaning.DATE and len(above) > len(rows):  # A skipped row may be a total.
        has_a_date = Column.in_grid(table.grid, above, table.column(meaning)).parse(
            lambda text: any(map(str.isdigit, text)), bool
        )
        above = above[has_a_date | np.isin(above, rows)]
    written, events = (
        Column.in_grid(table.grid, above, table.column(each)) for each in (meaning, Meaning.EVENT)
    )
    starts_an_event = ~events.parse(fill_down.is_as_above, bool) & (events.codes != np.roll(events.codes, 1))
    is_own = ~written.parse(fill_down.is_as_above, bool) | starts_an_event
    source = fill_down.sources(is_own)[above.searchsorted(rows)]
    return replace(written, rows=above[source], codes=written.codes[source])


def _with_years(days: Column, first_month: str, context: ReadContext) -> Column:
    """Return a column of dates with their years, and record an error if they outrun their twelve months."""
    at = turn_of_the_year(days.texts[days.codes].tolist(), first_month, context.date_order)
    if at is not None:
        context.findings.error("bad-date.another-year", days.place(at), value=days.text(at))
    return days.with_texts(with_years(days.texts, first_month, context.date_order))
