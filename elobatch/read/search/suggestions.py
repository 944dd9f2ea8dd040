"""For a table that cannot be read: its headings, and the `--column` options that its cells suggest."""

from itertools import combinations

from elobatch.model.problems.findings import Phrase
from elobatch.model.text import shorten
from elobatch.read.columns.kinds import (
    ColumnKind,
    ColumnsByKind,
    columns_by_kind,
    columns_share_players,
    names_the_winner,
    sample,
)
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.values.outcomes import sets_in
from elobatch.read.vocabulary import NAMES, Meaning

Roles = list[tuple[str, int]]

_LISTED_HEADINGS = 15
_OF_THE_GAME = (Meaning.UNKNOWN, Meaning.RESULT, Meaning.SCORE, Meaning.POINTS, Meaning.SET, Meaning.WINNER)


def suggest_columns(table: Table | None, context: ReadContext, failing: int | None = None) -> Phrase:
    """`failing` is a column most of whose cells were refused."""
    if table is None:
        return Phrase("way-out.unclear")
    if failing is not None and _can_do_without(table, failing):
        key, roles = "ignore", [("ignore", failing)]
    else:
        roles = likely_roles(table, context)
        key = context.sport.name if roles else "unclear"
    options = context.named_columns.suggest((role, column, table.title(column)) for role, column in roles)
    advice = Phrase(f"way-out.{key}", {"options": options})
    titles = [shorten(title, 25) for title in table.titles if title][:_LISTED_HEADINGS]
    return Phrase("way-out.headings", {"titles": ", ".join(titles), "advice": advice}) if titles else advice


def _can_do_without(table: Table, column: int) -> bool:
    meaning = table.headings[column].meaning
    if meaning in (*NAMES, Meaning.ROUND, Meaning.WINNER):
        return False
    has_a_score_too = meaning is Meaning.RESULT and table.columns(Meaning.SCORE)
    return bool(meaning not in _OF_THE_GAME or table.columns(Meaning.WINNER) or has_a_score_too)


def likely_roles(table: Table, context: ReadContext) -> Roles:
    """Those of a game list, if the table may be one."""
    candidates = table.columns(*_OF_THE_GAME, *NAMES, Meaning.DATE, Meaning.RATING)
    telling = (
        each for each in candidates if table.headings[each].names_a_side or not table.is_harmless(each)
    )
    held = columns_by_kind(table, telling)
    winner = _winner(table, held[ColumnKind.NAMES])
    names = _sides(
        table, [each for each in held[ColumnKind.NAMES] if each not in winner], pairs=context.sport.pairs
    )
    if len(names) < 2 or held[ColumnKind.ROUNDS]:
        return []
    single = all(
        len(sets_in(text)) < 2 for column in held[ColumnKind.SCORES] for text in sample(table, column)
    )
    results = _results(held, after=names[0], sets=context.sport.scores and single)
    results += [("winner", column) for column in winner]
    if not results and table.headings[names[0]].number:
        return []  # Home is not always the winner
    sides = ("white", "black") if results else ("winner", "loser")
    roles = [(sides[2 * seat // len(names)], column) for seat, column in enumerate(names)] + results
    if len(held[ColumnKind.RATINGS]) == 2:
        roles += zip(("white-rating", "black-rating"), held[ColumnKind.RATINGS], strict=True)
    return roles + [("date", column) for column in held[ColumnKind.DATES][:1]]


def _winner(table: Table, names: list[int]) -> list[int]:
    """The column that names one of two others in each row, if there is one."""
    return [
        column
        for column in reversed(names[:8])
        if any(names_the_winner(table, column, pair) for pair in combinations(set(names[:8]) - {column}, 2))
    ][:1]


def _sides(table: Table, columns: list[int], *, pairs: bool) -> list[int]:
    headed = [column for column in columns if table.headings[column].names_a_side]
    if len(headed) > 1:  # then any other column of names is a partner's, or nobody's
        columns = [
            each for each in columns if each in headed or columns_share_players(table, headed[0], each)
        ]
    most_varied = sorted(sorted(columns, key=lambda column: -len(set(sample(table, column))))[:4])
    sharing = [pair for pair in combinations(most_varied, 2) if columns_share_players(table, *pair)]
    if pairs and len(most_varied) == 4 and sharing:
        return most_varied
    return list(sharing[0]) if sharing else most_varied[:2]


def _results(held: ColumnsByKind, *, after: int, sets: bool) -> Roles:
    if sets and len(held[ColumnKind.SCORES]) > 1:
        return [("set", column) for column in held[ColumnKind.SCORES]]
    whole = held[ColumnKind.RESULTS] + held[ColumnKind.SCORES]
    figures = sorted(
        each
        for kind in (ColumnKind.POINTS, ColumnKind.NUMBERS, ColumnKind.COUNTER)
        for each in held[kind]
        if each > after
    )
    if whole or len(figures) < 2:
        return [("result", column) for column in (whole or held[ColumnKind.POINTS])[:1]]
    return [("white-score", figures[0]), ("black-score", figures[1])]
