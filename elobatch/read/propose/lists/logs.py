"""Guessing whether a list tells each game twice, or gives each side a row or a column of its own."""

import re
from functools import partial

import numpy as np
import pandas as pd

from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.logs import day_numbers
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.games.second_reports import Reports, are_most_told_twice
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.viewpoints import columns_of_colours, role_of_colours
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_result_in_words, score_in
from elobatch.read.vocabulary import NAMES, Meaning, SideLabel


def guess_reports(sides: Sides, result: Guess, taken: Roles) -> list[Guess]:
    """Return whether a log of players and opponents has games from both sides: surely, perhaps, or not."""
    told = [column for column, role in result.roles.items() if role != "ignore"]
    is_a_log = sides.label is SideLabel.OPPONENT
    may_be_a_log = is_a_log or (sides.label is SideLabel.PLAIN and sides.guess.trust < Trust.SAID)
    if not (may_be_a_log and sides.first and told) or sides.table.recipe.reports is not None:
        return [Guess(_column_of_colours(sides, taken) if sides.table.recipe.reports else {})]
    occasion = [column for column, role in taken.items() if role in ("date", "round", "event")]
    games = _games_from_one_side(sides, told, occasion)
    again, colour = games.duplicated(), _column_of_colours(sides, taken)
    are_all_told_twice = 2 * again.sum() >= thresholds.NEARLY_ALL * len(again) > 0
    are_most_again = are_most_told_twice(again.sum(), len(again))
    is_by_player = is_a_log and are_most_told_twice(again.sum(), _count_rows_between_log_owners(sides))
    if not is_a_log:
        is_open = are_all_told_twice and again.sum() > thresholds.FEW
    elif are_all_told_twice:
        return [Guess(colour, Trust.PROVED, keys={"reports": True})]
    else:  # In a long undated log two people are bound to repeat a result, but hardly in the very next row.
        is_repeated = again.any() and (occasion or (games == games.shift()).all(axis="columns").any())
        is_open = is_repeated or is_by_player or _are_told_again_soon(sides, told, taken)
    doubt = Guess(colour, Trust.DOUBTFUL, "repeated-games.some-mirrored")
    is_likely = bool(occasion or are_most_again or is_by_player)
    return (
        [doubt._replace(keys={"reports": each}) for each in (is_likely, not is_likely)]
        if is_open
        else [Guess({})]
    )


def _count_rows_between_log_owners(sides: Sides) -> int:
    """Return how many rows name an opponent who has rows too, if each player's stand together. Or 0."""
    grid = sides.table.grid
    codes = grid.block(sides.table.rows, [sides.first[0], sides.second[0]])
    keepers, opponents = grid.squashed_codes[codes[(codes != BLANK).all(axis=1)]].T
    are_together = np.count_nonzero(np.diff(keepers)) + 1 == len(np.unique(keepers))
    return int(np.isin(opponents, keepers).sum()) if are_together else 0


def _are_told_again_soon(sides: Sides, told: list[int], taken: Roles) -> bool:
    """True if most rows of a dated log agree with one of the opponent's, a day or so before or after."""
    table, dated = sides.table, [column for column, role in taken.items() if role == "date"]
    if len(told) != 1 or not dated:
        return False
    rows = table.rows[: thresholds.SAMPLED_CELLS]
    own, rival = (table.grid.block(rows, each).max(axis=1) for each in (sides.first, sides.second))
    days = day_numbers(table.cells(dated[0], rows), None)
    scores = table.cells(told[0], rows).parse(lambda text: score_in(table.recipe.meaning_of(text)), float)
    pairs = Reports(list(zip(own, rival, strict=True)), days == 0, days, scores, 1 - scores).pairs()
    agreeing = sum(each.agree and days[each.first] > 0 for each in pairs)
    return are_most_told_twice(agreeing, len(rows))


def _column_of_colours(sides: Sides, taken: Roles) -> Roles:
    """Return the role of the column that has each reporter's colour, if there is one."""
    if said := list(filter(sides.table.is_said, sides.table.columns(Meaning.COLOUR))):
        return {said[0]: role_of_colours(sides.table, said[0])}
    coloured = [at for at in columns_of_colours(sides.table) if at not in taken]
    is_open = len(coloured) == 1 and not any(role.endswith("colour") for role in taken.values())
    return {coloured[0]: role_of_colours(sides.table, coloured[0])} if is_open else {}


def _games_from_one_side(sides: Sides, told: list[int], occasion: list[int]) -> pd.DataFrame:
    """Return a log's rows in such a form that two are equal only if they tell one game from its two sides.

    The result is `told` in some columns, and the date, round or event is in those of the `occasion`.
    """
    table, grid = sides.table, sides.table.grid
    codes = grid.codes[table.rows]
    codes = codes[(codes[:, [sides.first[0], sides.second[0], told[0]]] != BLANK).all(axis=1)]
    own, rival = (grid.squashed_codes[codes[:, each]].max(axis=1) for each in (sides.first, sides.second))
    without_time = partial(re.sub, " .*:.*", "")
    games = pd.DataFrame({at: grid.parse(codes[:, at], without_time, object) for at in occasion})
    games = games.assign(low=np.minimum(own, rival), high=np.maximum(own, rival))
    if len(told) == 1:
        scores = grid.parse(codes[:, told[0]], lambda text: score_in(table.recipe.meaning_of(text)), float)
        games["score"] = np.where(own > rival, 1 - scores, scores)
    else:
        games["score"] = codes[:, told].sum(axis=1)
    games["nth"] = games.assign(turned=own > rival).groupby([*games, "turned"], dropna=False).cumcount()
    return games


def rows_for_each_side(table: Table) -> list[Guess]:
    """Return the guess that each game has a row for each side, if anything says or shows so.

    A column may number the games, or each second row's result may mirror the one before it.
    """
    names = table.unsided(Meaning.NAME, Meaning.PAIR) or table.unsided(Meaning.TEAM)
    free = free_columns(table, Meaning.ID, Meaning.ID_OR_NUMBER, Meaning.NUMBER, Meaning.BOARD, Meaning.GAMES)
    results = table.columns(Meaning.RESULT) or table.columns(Meaning.SCORE, Meaning.POINTS)
    results = results or [at for at in free if vocabulary.has_word("labels.score", table.title(at))]
    if len(names) != 1 or not results:
        return []
    profile = table.profile(results[0])
    roles = {names[0]: "name", results[0]: "score" if profile.kind in FIGURES else "result"}
    for meaning in (Meaning.GAME, Meaning.DATE, Meaning.ROUND, Meaning.EVENT, Meaning.RATING):
        roles |= dict.fromkeys(table.columns(meaning)[:1], meaning.role)
    others = [] if table.columns(Meaning.GAME) else [at for at in free if at not in roles]
    numbering = [column for column in others if _numbers_pairs_of_rows(table, column)]
    roles |= dict.fromkeys(numbering[:1], "game")
    mirror = _mirror_in_pairs(table, results[0])
    named = table.profile(names[0])
    if profile.kind in FIGURES and len(named.distinct) < len(named.texts):  # In standings, no name recurs.
        mirror |= any(_marks_the_higher_of_each_pair(table, column, results[0]) for column in free)
    if table.recipe.layout is Layout.GAMES:
        return [Guess(roles)]
    return [Guess(roles, Trust.PROVED if mirror else Trust.ASSUMED)] if mirror or numbering else []


def _mirror_in_pairs(table: Table, column: int) -> bool:
    """True if in many rows each second result is the opposite of the one before it."""
    texts = table.profile(column).texts
    scores = np.array(list(map(score_in, texts[: len(texts) // 2 * 2]))).reshape(-1, 2)
    return (
        len(scores) >= thresholds.BEYOND_CHANCE and (scores.sum(axis=1) == 1).mean() >= thresholds.NEARLY_ALL
    )


def _marks_the_higher_of_each_pair(table: Table, column: int, scores: int) -> bool:
    """True if, of each two rows, a column says `W` or `won` in just the one with the higher score."""
    if not all(map(is_result_in_words, table.profile(column).distinct)) or not _mirror_in_pairs(
        table, column
    ):
        return False
    rows = table.rows[: len(table.rows) // 2 * 2]
    figures = table.cells(scores, rows).parse(cells.number, float)
    said = table.cells(column, rows).parse(score_in, float)
    return bool((np.sign(figures[::2] - figures[1::2]) == said[::2] - said[1::2]).all())


def _numbers_pairs_of_rows(table: Table, column: int) -> bool:
    """True if nearly every value of a column stands in two rows that follow each other, and in no other."""
    codes = table.grid.codes[table.rows, column]
    if len(codes) % 2 == 0 and not codes[1::2].any():  # The number may be written in the first row only.
        codes = codes[::2].repeat(2)
    counts = np.unique(codes, return_counts=True)[1]
    are_pairs = len(counts) >= thresholds.FEW and (counts == 2).mean() >= thresholds.NEARLY_ALL
    follow = (codes[1:] == codes[:-1]).sum() >= thresholds.NEARLY_ALL * len(counts)
    is_a_number = table.profile(column).kind not in (ColumnKind.NAMES, ColumnKind.DATES)
    return bool(are_pairs and follow and is_a_number)


def columns_for_each_player(table: Table) -> list[Guess]:
    """Return the guess that players head the columns of their scores, if most rows have just two."""
    free = table.columns(Meaning.SCORE) or [at for at in free_columns(table) if not table.is_harmless(at)]
    people = [table.profile(column).people for column in table.holding(ColumnKind.NAMES, free)]
    said = list(filter(table.is_said, free))
    # `Team A goals` names a side, and anybody may be on it.
    named = (at for at in free if table.title(at) and not table.side_of(at).number)
    scores = said or [at for at in named if _may_be_own_scores(table, at)]
    trust = Trust.SAID if said else Trust.PROVED if _share_out_a_point(table, scores) else Trust.FAR_FETCHED
    for names in () if trust >= Trust.PROVED else people:  # A column of winners shows whose scores they are.
        own = [next((at for at in scores if name in table.title(at).split()), None) for name in names]
        if len(own) > 1 and None not in own:
            scores, trust, people = [at for at in scores if at in own], Trust.DOUBTFUL, []
    pairs = np.count_nonzero(table.grid.block(table.rows, scores), axis=1) == 2
    are_enough = pairs.sum() >= max(thresholds.FEW, thresholds.NEARLY_ALL * (len(pairs) - 1))
    are_enough &= len(people) < 2 or trust is Trust.PROVED
    dated = table.holding(ColumnKind.DATES, table.columns(Meaning.DATE, Meaning.UNKNOWN))[:1]
    guess = Guess(dict.fromkeys(scores, "score") | dict.fromkeys(dated, "date"), trust)
    return [guess] if (are_enough or said) and not table.columns(*NAMES) else []


def _may_be_own_scores(table: Table, column: int) -> bool:
    profile = table.profile(column)
    counts_the_rows = profile.kind is ColumnKind.COUNTER and len(profile.texts) > thresholds.FEW
    return (profile.kind in FIGURES and not counts_the_rows) or all(map(is_result_in_words, profile.distinct))


def _share_out_a_point(table: Table, columns: list[int]) -> bool:
    """True if different pairs of these columns are filled in, and nearly always with one game's scores."""
    codes = table.grid.block(table.rows[: thresholds.SAMPLED_CELLS], columns)
    codes = codes[np.count_nonzero(codes, axis=1) == 2]
    totals = np.nansum(table.grid.parse(codes, score_in, float), axis=1)
    are_many = len({tuple(each) for each in codes != BLANK}) >= thresholds.FEW
    return are_many and bool((totals == 1).mean() >= thresholds.NEARLY_ALL)
