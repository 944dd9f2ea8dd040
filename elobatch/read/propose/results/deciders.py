"""Guessing what else may decide a list's games besides a plain result, such as a shoot-out or bold type."""

import re

import numpy as np

from elobatch.model.events.sport import MATCHES
from elobatch.model.frames import combinations_of
from elobatch.model.inputs.recipe import GridCells
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.game_list.winners import is_level
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.codes import FIRST, SECOND
from elobatch.read.propose.results.score_pairs import guess_score_pairs, may_be_scores, roles_of_pair
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import SCORE, is_chess_result, read_outcome, sets_in
from elobatch.read.values.races import are_league_points, count_scores, goal_of_races
from elobatch.read.values.remarks import status_of
from elobatch.read.vocabulary import Meaning


def guess_times(sides: Sides, result: Guess) -> list[Guess]:
    """Return the guess that a spreadsheet has made times of scores such as `3:1`, if several look so."""
    table, columns = sides.table, sorted(at for at, role in result.roles.items() if role in ("result", "set"))
    texts = (text for column in columns for text in table.profile(column).texts)
    times = sum(dates.score_behind_excel_time(text) != text for text in texts)
    if table.recipe.cells or result.trust is not Trust.SAID or times < thresholds.FEW:
        return [Guess({})]
    return [Guess({}, keys={"cells": GridCells.TIMES}).doubted("excel-date.times", columns[0])]


def guess_fixtures(sides: Sides, result: Guess) -> list[Guess]:
    """Return the guess that a `v` between the two sides keeps the place of a result to come."""
    between = (at for at, role in result.roles.items() if role == "result" and at in sides.between)
    texts = [text for column in between for text in sides.table.cells(column).texts]
    versus = [text for text in texts if vocabulary.is_word_for("words.versus", text)]
    if not any(" x " in text.lower() for text in texts):  # Except among scores such as `3 x 1`, it is a draw.
        versus = [text for text in versus if text.lower() != "x"]
    is_among_figures = any(is_chess_result(text) or sets_in(text) for text in texts)
    return [Guess({}, words=tuple((text, "*") for text in versus if is_among_figures))]


def guess_nil_all(sides: Sides, result: Guess) -> list[Guess]:
    """Return whether `0-0` marks a match that is yet to be played: surely, perhaps, or not."""
    table = sides.table
    columns = sorted(at for at, role in result.roles.items() if role.endswith(("result", "score")))
    if len(columns) not in (1, 2) or result.words or not len(table.rows):
        return [Guess({})]
    codes = table.grid.block(table.rows, columns)
    kinds, examples = combinations_of(*codes.T)
    written = map(" : ".join, table.grid.text_array[codes[examples]])
    texts = dict(zip(written, np.bincount(kinds).tolist(), strict=True))
    nil_all = [text for text in texts if sets_in(text) == [(0, 0)] and table.recipe.meaning_of(text) == text]
    others = count_scores(texts.items())
    del others[0, 0]
    if not nil_all or others.total() < thresholds.BEYOND_CHANCE or max(map(max, others)) < 2:
        return [Guess({})]
    unplayed, drawn = (
        Guess({}, words=tuple((text, meant) for text in nil_all)) for meant in ("*", "1/2-1/2")
    )
    are_points = all(vocabulary.has_word("headings.points", table.title(column)) for column in columns)
    if goal_of_races(others) or (are_points and are_league_points(others)):  # Such a match cannot end 0-0.
        return [unplayed.at_most(Trust.PROVED)]
    count = sum(map(texts.__getitem__, nil_all))
    if draws := [games for (ours, theirs), games in others.items() if ours == theirs]:
        stands_out = count >= 2 * max(thresholds.BEYOND_CHANCE, *draws)  # In football, 1-1 is as common.
    else:
        stands_out = count >= thresholds.FEW or len(set(map(max, others))) == 1
    if not stands_out:
        return [Guess({})]
    return [each.doubted("result-columns.nil-all", columns[0]) for each in (unplayed, drawn)]


def guess_shoot_outs(sides: Sides, result: Guess) -> list[Guess]:
    """Return the rival guesses that any shoot-outs decide level matches, and that they do not."""
    table = sides.table
    headed = (at for at in free_columns(table) if vocabulary.has_word("labels.shoot_out", table.title(at)))
    kinds = (*FIGURES, ColumnKind.SCORES, ColumnKind.RESULTS)
    columns = [at for at in headed if at not in result.roles and table.profile(at).kind in kinds]
    rivals: list[Guess] = []
    if len(columns) in (1, 2):
        roles = roles_of_pair(sides, columns, Meaning.TIE_BREAK) if columns[1:] else {columns[0]: "tie-break"}
        rivals = [Guess(roles), Guess(dict.fromkeys(columns, "ignore"))]
    elif columns := [at for at, role in result.roles.items() if role == "result"]:
        said = dict(table.recipe.words)
        won = {text: _shoot_out_in(text) for text in table.cells(columns[0]).texts if text not in said}
        if words := tuple((text, meant) for text, meant in won.items() if meant):
            rivals = [Guess({}, words=words), Guess({}, words=tuple((text, "1-1") for text, _ in words))]
    return [each.doubted("result-columns.shoot-out", columns[0]) for each in rivals] or [Guess({})]


def _shoot_out_in(text: str) -> str | None:
    """Return the result of the shoot-out in `1-1 (4-3 pens)`, or None. A half-time score is never higher."""
    scores = [(int(ours), int(theirs)) for ours, theirs in re.findall(SCORE, text)]
    if len(scores) != 2 or scores[0][0] != scores[0][1] or scores[1][0] == scores[1][1]:
        return None
    is_higher = "(" in text and max(scores[1]) > scores[0][0]
    is_marked = is_higher or vocabulary.has_word("labels.shoot_out", text)
    return (FIRST if scores[1][0] > scores[1][1] else SECOND) if is_marked else None


def guess_draws(sides: Sides, free: list[int]) -> list[Guess]:
    """Return the rival guesses that a `free` column has draws between Winner and Loser, or that none has."""
    table, guesses = sides.table, []
    for column in free:
        texts = table.profile(column).texts
        are_results = 2 * sum(bool(read_outcome(text, MATCHES)) for text in texts) > len(texts)
        if not are_results or all(map(dates.is_time_of_day, texts)) or any(map(status_of, texts)):
            continue  # Words such as `forfeit` make it a column of remarks.
        level = [text for text in table.cells(column).texts if is_level(text, MATCHES)]
        if any(map(is_plainly_level, level)):
            return [Guess({column: "result"}, column=column)]
        guesses += [Guess({column: "result"}, column=column)] if level else []
    numbers = may_be_scores(sides, [at for at in free if table.profile(at).kind in FIGURES])
    for pair in (each for each in guess_score_pairs(sides, numbers) if len(each.roles) == 2):
        lead = np.subtract(*(table.cells(at).parse(cells.number, float) for at in pair.roles))
        if (lead == 0).any() and (lead > 0).any() != (lead < 0).any():
            guesses.append(pair)
    ignored = {column: "ignore" for each in guesses for column in each.roles}
    rivals = (each.beside(ignored) for each in (*guesses, Guess({})))
    return [each.doubted("result-columns.level", min(ignored)) if ignored else each for each in rivals]


def is_plainly_level(text: str) -> bool:
    """True for `tie` or `½-½`. A bare `D` may be a group, and `2-2` anything."""
    return (is_chess_result(text) or (text.isalpha() and len(text) > 1)) and is_level(text, MATCHES)


def guess_bold(sides: Sides) -> list[Guess]:
    """Return the guess that the winner is in bold type, if most games have one side so."""
    if not sides.table.grid.bold or not sides.first or sides.table.recipe.bold_wins is not None:
        return []
    grid, rows = sides.table.grid, sides.games
    ours, theirs = (grid.are_bold(rows, side[0]) for side in (sides.first, sides.second))
    marked = ours != theirs
    if marked.sum() < max(2, len(rows) / 2) or not (theirs & marked).any():
        return []
    # A club's own players may be in bold wherever they stand.
    seated = grid.block(rows[marked], [sides.first[0], sides.second[0]])
    bold = np.column_stack([ours, theirs])[marked]
    recurs = len(set(seated[bold])) < thresholds.MOST * marked.sum()
    if recurs and set(seated[bold]).isdisjoint(seated[~bold]) and marked.sum() >= thresholds.BEYOND_CHANCE:
        return []
    return [Guess(sides.guess.roles, Trust.ASSUMED, column=sides.first[0], keys={"bold_wins": True})]
