"""Accounting for the columns that a reading did not use."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from elobatch.model import days
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding
from elobatch.model.text import squash
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.player_columns import RATING_HEADINGS
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.context import ReadContext
from elobatch.read.ledger import Doubt
from elobatch.read.ledger.marks import doubt_of_marks, marked_rows, singles_out_some
from elobatch.read.recipes.roles import SIDES, with_roles
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.yearless import likely_first_months
from elobatch.read.vocabulary import ALL_RATINGS, NAMES, Meaning, SideLabel, heading_of

_STANDINGS = (Meaning.POINTS, Meaning.SCORE, Meaning.RANK)


def unused_columns(table: Table, used: Collection[int]) -> list[int]:
    """Return the file's filled columns that nothing was read from."""
    return [column for column in range(table.grid.width) if column not in used and table.filled(column)]


def restating_results(table: Table, columns: list[int], rows: Array, scores: Array) -> list[int]:
    """Return the columns, such as `Home win`, that tick just those `rows` whose first side has one score."""

    def restates(column: int) -> bool:
        is_ticked = table.cells(column, rows).parse(lambda text: bool(cells.yes_or_no(text)), bool)
        is_no_chance = min(is_ticked.sum(), (~is_ticked).sum()) >= thresholds.FEW
        return is_no_chance and any((is_ticked == (scores == each)).all() for each in set(scores.tolist()))

    are_many = len(rows) >= thresholds.BEYOND_CHANCE
    return [at for at in columns if are_many and table.profile(at).is_yes_or_no and restates(at)]


def doubts_of_columns(table: Table, unused: list[int], rows: Array, context: ReadContext) -> Iterator[Doubt]:
    """Yield a doubt for each unused column that may matter in the `rows` that were read.

    The rest are ignored, as the user's word, a harmless heading or plain cells explain them.
    """
    columns = [at for at in unused if not (at in table.columns(Meaning.IGNORED) or table.is_harmless(at))]
    if not columns or not len(rows):
        return
    table = replace(table, rows=np.unique(rows))
    if table.recipe.layout is Layout.GAMES:
        yield from _doubts_in_a_list(table, columns, context)
        return
    is_list = table.recipe.layout is Layout.PLAYERS
    has_ratings = any(map(table.filled, table.columns(*ALL_RATINGS)))
    for column in columns:
        profile, meaning = table.profile(column), _headed_as(table, column)
        # Some clubs call their rating Points or Rank.
        is_open = meaning is Meaning.UNKNOWN or (is_list and not has_ratings and meaning in _STANDINGS)
        # Age groups such as W12 repeat, and opponents do not.
        is_a_round = profile.kind is ColumnKind.ROUNDS and 2 * len(profile.distinct) > len(table.rows)
        if not is_list and (is_a_round or (meaning is Meaning.UNKNOWN and _pairs_the_players(table, column))):
            yield _doubt(table, "results-not-read.round", column, "round", is_error=True)
        elif has_ratings and vocabulary.has_word("words.of_another_time", table.title(column)):
            continue  # It is no peak, and the ratings to use have a column already.
        elif profile.kind is ColumnKind.RATINGS and is_open and (is_list or not has_ratings):
            yield _doubt(table, "rating-columns.unknown", column, "peak" if has_ratings else "rating")
        elif context.scale.has_deviation and squash(table.title(column)) == "rd" and is_list:
            yield _doubt(table, "rating-columns.deviation", column, "deviation")  # Elsewhere it is a round.
        elif profile.kind is ColumnKind.K and meaning is Meaning.UNKNOWN:
            yield _doubt(table, "rating-columns.k", column, "k")


def _pairs_the_players(table: Table, column: int) -> bool:
    """True if the players of a Swiss table nearly all name each other's numbers in this column."""
    size = len(table.rows)
    if table.recipe.layout is not Layout.SWISS or size < thresholds.BEYOND_CHANCE:
        return False
    named = table.cells(column).parse(cells.whole_number)
    numberings = (table.cells(at).parse(cells.whole_number) for at in table.columns(Meaning.NUMBER))
    for numbers in (range(1, size + 1), *numberings):
        opponent_of = dict(zip(numbers, named, strict=True))
        paired = sum(
            other != own and opponent_of.get(other) == own for own, other in opponent_of.items() if own
        )
        if paired >= thresholds.MOST * size and list(named) != sorted(named, key=lambda each: -(each or 0)):
            return True
    return False


def _headed_as(table: Table, column: int) -> Meaning:
    """Return what a column's role or else its heading says that it holds."""
    role = table.headings[column].meaning
    return heading_of(squash(table.title(column))).meaning if role is Meaning.UNKNOWN else role


def _doubts_in_a_list(table: Table, columns: list[int], context: ReadContext) -> Iterator[Doubt]:
    """Yield the doubts of a game list: ratings, results or players that were not read, and odd marks."""
    names = table.columns(Meaning.NAME)
    if further := [
        column for column in columns if len(names) == 4 and _continues_the_numbering(table, column)
    ]:
        place, details = table.grid.place(table.top, further[0]), {"column": table.describe(*further)}
        yield Doubt(Finding("error", "name-columns.more", place, details))  # Ignoring them is no safe answer.
        return
    label = table.headings[names[-1]].side
    has_pools = context.pool or table.columns(Meaning.POOL, Meaning.TIME_CONTROL)
    results = (ColumnKind.RESULTS, *[ColumnKind.SCORES] * context.sport.scores)
    ratings, marking = [], []
    for column in columns:
        kind, meaning = table.profile(column).kind, _headed_as(table, column)
        is_open = meaning is Meaning.UNKNOWN and "id" not in vocabulary.words_in(table.title(column))
        if meaning in RATING_HEADINGS or (is_open and kind is ColumnKind.RATINGS):
            ratings.append(column)
        elif meaning is Meaning.DATE and not table.columns(Meaning.DATE):
            if dates.lack_years(table.profile(column).distinct):
                yield _doubt_of_years(table, column, context)
        elif kind is ColumnKind.POOLS and context.sport.pools and not has_pools:
            yield _doubt(table, "pool-assumed.column", column, "pool")
        elif meaning not in (Meaning.UNKNOWN, Meaning.RESULT, *NAMES) or not table.profile(column).texts:
            continue
        elif kind in results and label is not SideLabel.OUTCOME:
            yield _doubt(table, "results-not-read.column", column, *["result"] * (kind is ColumnKind.RESULTS))
        elif kind is ColumnKind.K:
            yield _doubt(table, "rating-columns.k", column, "k")
        elif _holds_other_players(table, column, names):
            yield _doubt(table, "unused-names.column", column)
        elif kind not in results and singles_out_some(table, column):
            marking.append(column)
    rated = {table.headings[column].number for column in table.columns(*RATING_HEADINGS)}
    for side, role in enumerate(SIDES[label], 1):
        # A side's rating is the first after its name, if there is any.
        named = min(column for column in names if table.headings[column].number == side)
        if ratings and side not in rated:
            column = min(ratings, key=lambda at: at < named)
            ratings.remove(column)
            yield _doubt(table, "rating-columns.unknown", column, f"{role}-rating")
    if marking:
        yield doubt_of_marks(table, marking, marked_rows(table.cells(marking[0])))


def _continues_the_numbering(table: Table, column: int) -> bool:
    """True if a column is headed as the sides or their scores are, but for its number, as `Player 5` is."""

    def stem_of(at: int) -> str | None:
        numbered = re.fullmatch(r"(\D+)[0-9]", squash(table.title(at)))
        return numbered[1] if numbered else None

    return stem_of(column) in set(map(stem_of, table.columns(Meaning.NAME, Meaning.SCORE))) - {None}


def _doubt_of_years(table: Table, column: int, context: ReadContext) -> Doubt:
    """Return the doubt about dates with no year, which a first month would settle, or else ignoring them."""
    grid, (finding, ignoring) = table.grid, _doubt(table, "unread-date.no-year", column)
    titles = [
        grid.sheet or "",
        *(text for row in table.title_rows for text in grid.row(row)),
        PurePath(grid.file).name,
    ]
    texts, this_month = table.cells(column).texts, str(days.month_of(days.today()))
    dated = with_roles(table.recipe, {column: "date"}, table.titles)
    if table.cells(column).blank.any():
        dated = replace(dated, fill_down=(*(dated.fill_down or ()), "date"))
    months = likely_first_months(texts, " ".join(titles), this_month, context.date_order)
    return Doubt(finding, [*(replace(dated, first_month=each) for each in months), *ignoring])


def _holds_other_players(table: Table, column: int, names: list[int]) -> bool:
    """True if most rows have a player in this column who is not one of that row's sides."""
    codes = table.grid.codes[table.rows[: thresholds.SAMPLED_CELLS]]
    seated = codes[:, names]
    others = codes[(codes[:, column] != BLANK) & (codes[:, [column]] != seated).all(axis=1), column]
    return bool(table.profile(column).people) and 2 * np.isin(others, seated).sum() > len(codes)


def _doubt(table: Table, key: str, column: int, *roles: str, is_error: bool = False) -> Doubt:
    """Return a doubt about a column, which one of these `roles` would settle, or else ignoring it."""
    place, details = table.grid.place(table.top, column), {"column": table.describe(column)}
    finding = Finding("error" if is_error else "warning", key, place, details)
    recipes = [with_roles(table.recipe, {column: role}, table.titles) for role in (*roles, "ignore")]
    return Doubt(finding, recipes)
