"""Cells say more than headings: the roles of columns that no heading explains."""

from dataclasses import replace
from itertools import combinations

from elobatch.model.problems.findings import Findings, Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.read.columns.kinds import (
    ColumnKind,
    ColumnsByKind,
    columns_by_kind,
    columns_share_players,
    is_yes_or_no,
    sample,
)
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.layouts import layout_of
from elobatch.read.layouts.player_columns import RATING_HEADINGS, name_column
from elobatch.read.table import Shape, Table, has_results, names_head_columns
from elobatch.read.values import cells
from elobatch.read.vocabulary import NAMES, Heading, Meaning, MeaningSource


def recognise(table: Table, context: ReadContext) -> Table | None:
    """The table with all that a layout needs, if its cells leave little doubt."""
    unknown = [column for column in table.columns(Meaning.UNKNOWN) if not table.is_harmless(column)]
    free = columns_by_kind(table, unknown)
    return _as_crosstable(table, free, context) or _as_game_list(table, free, context)


def _with_roles(table: Table, roles: dict[int, Heading]) -> Table:
    guessed = {column: heading._replace(basis=MeaningSource.CELLS) for column, heading in roles.items()}
    return replace(table, headings=[guessed.get(column, each) for column, each in enumerate(table.headings)])


def _as_crosstable(table: Table, free: ColumnsByKind, context: ReadContext) -> Table | None:
    """Its games must mirror each other."""
    named, roles = name_column(table), {}
    if named is None:
        # The report's title may head the names, and may be any word.
        names = (
            free[ColumnKind.NAMES] or columns_by_kind(table, table.columns(Meaning.UNKNOWN))[ColumnKind.NAMES]
        )
        named = max(names, key=lambda column: len(set(sample(table, column))), default=None)
        if named is None:
            return None
        roles[named] = Heading(Meaning.NAME)
        if table.heading_row is not None and names_head_columns(table.grid, table.heading_row, named):
            headings = [roles.get(column, each) for column, each in enumerate(table.headings)]
            return replace(table, headings=headings)  # no guess: the same names head the columns
    if not table.columns(*RATING_HEADINGS):
        roles |= dict.fromkeys(free[ColumnKind.RATINGS][:1], Heading(Meaning.RATING))
    if not table.columns(Meaning.NUMBER, Meaning.ID_OR_NUMBER):
        numbers = [column for column in free[ColumnKind.NUMBERS] if column < named]
        roles |= dict.fromkeys(numbers[-1:], Heading(Meaning.NUMBER))
    # K1 and K2 head rounds in Finnish.
    misheaded = (
        each
        for each, heading in enumerate(table.headings)
        if heading.number and heading.meaning is not Meaning.ROUND
    )
    roles |= dict.fromkeys(columns_by_kind(table, misheaded)[ColumnKind.ROUNDS], Heading())
    table = _with_roles(replace(table, shape=Shape.ROW_PER_PLAYER), roles)
    trial = replace(context, findings=Findings(), table_reports=[])
    try:
        read = layout.read(EventHeader(), trial) if (layout := layout_of(table)) else None
    except Refusal:
        return None
    mirrored = (read.tournament.games["kind"] == GameKind.PLAYED).sum() if read else 0
    return table if mirrored > 3 * trial.findings.error_count else None


def _as_game_list(table: Table, free: ColumnsByKind, context: ReadContext) -> Table | None:
    """Two columns of names beside results."""
    known = table.columns(*NAMES)
    sides = known if len(known) > 1 else _two_sides(table, known, free[ColumnKind.NAMES])
    if not sides:
        return None
    roles = {column: Heading(Meaning.NAME) for column in sides if column not in known}
    if not table.columns(Meaning.DATE):
        roles |= dict.fromkeys(free[ColumnKind.DATES][:1], Heading(Meaning.DATE))
    if not table.columns(*RATING_HEADINGS) and len(free[ColumnKind.RATINGS]) == len(sides):
        roles |= dict.fromkeys(free[ColumnKind.RATINGS], Heading(Meaning.RATING))
    if not has_results(table.headings):
        # A bare 1 or 0 may be anything, unless something else speaks of games.
        likely = (
            len(known) > 1
            or (not known and free[ColumnKind.DATES])
            or columns_share_players(table, *sides[:2])
        )
        if not (results := _results(table, free, points=bool(likely))):
            return None
        roles |= results
    return _with_roles(replace(table, shape=Shape.ROW_PER_GAME), roles)


def _two_sides(table: Table, known: list[int], free: list[int]) -> list[int]:
    """People change sides, or each plays once. Beside a known column of names, only the first will do."""
    if not known and len(free) == 2:
        return free
    pairs = [pair for pair in combinations(sorted(known + free)[:8], 2) if set(known) <= set(pair)]
    fitting = [
        pair for pair in pairs if columns_share_players(table, *pair) and not is_yes_or_no(table, pair[0])
    ]
    if not fitting and not known:
        fitting = [pair for pair in pairs if all(_all_differ(sample(table, column)) for column in pair)]
    return list(fitting[0]) if len(fitting) == 1 else []


def _all_differ(texts: list[str]) -> bool:
    names = [text for text in texts if not cells.is_nobody(text)]
    return len(set(names)) == len(names)


def _results(table: Table, free: ColumnsByKind, *, points: bool) -> dict[int, Heading]:
    if whole := free[ColumnKind.RESULTS] or free[ColumnKind.SCORES]:
        is_sets = len(whole) > 1 and not free[ColumnKind.RESULTS]
        return {} if is_sets else {whole[0]: Heading(Meaning.RESULT)}
    for pair in combinations(free[ColumnKind.POINTS][:8], 2):
        sums = [
            sum(cells.number(table.grid.text(row, each)) or 0 for each in pair) for row in table.rows[:50]
        ]
        if 2 * sums.count(1) > len(sums):
            return dict.fromkeys(pair, Heading(Meaning.SCORE))
    # Beside another column of figures, it is rather one side's goals.
    alone = (
        points
        and len(free[ColumnKind.POINTS]) == 1
        and not {free[ColumnKind.POINTS][0] + step for step in (-1, 1)} & {*free[ColumnKind.NUMBERS]}
    )
    return {free[ColumnKind.POINTS][0]: Heading(Meaning.RESULT)} if alone else {}
