"""Guessing what the cells of a round-robin grid say: results, sums, scores or marks of its own."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from elobatch.model.events.sport import MATCHES, Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import GridCells
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.codes import conventions_for
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.grid_cells import is_diagonal, results_in_grid_cell
from elobatch.read.values.outcomes import is_chess_result, score_in, sets_in
from elobatch.read.vocabulary import Meaning

_MARKED_RESULT = re.compile("([^0-9½f+-]{0,3})([10½])([^0-9½f+-]{0,3})")


_POINTS_FOR_A_WIN_AND_A_DRAW = ((1, 0), (1, 0.5), (2, 1), (3, 1))


def guess_contents(table: Table, named: int, plain: Guess, sport: Sport) -> Iterator[list[Guess]]:
    """Yield groups of rival guesses at what a grid's cells are, beginning with the `plain` results."""
    if table.recipe.cells or table.recipe.words:
        yield [plain]
        return
    grid, columns = table.grid, list(plain.roles)
    rows = table.rows[grid.block(table.rows, columns).any(axis=1) & (grid.codes[table.rows, named] > 0)]
    texts = grid.text_array[grid.block(rows, columns)]
    signs = np.isin(texts, ["+", "-"]).sum()
    if "+" in texts and signs >= 2 * thresholds.FEW and not any("1" in text for text in texts.ravel()):
        doubt = plain.doubted("only-forfeits", columns[0])
        yield [doubt._replace(words=(("+", "1"), ("-", "0"))), doubt._replace(words=(("+", "+"),))]
        return
    figures = np.array([None if is_diagonal(text) else cells.number(text) for text in texts.ravel()], float)
    figures = figures.reshape(texts.shape)
    are_counts = all(text.isdigit() or is_diagonal(text) for text in texts.ravel())
    if are_counts and vocabulary.has_word(("sides.winner", "sides.loser"), table.title(named)):
        yield [plain._replace(keys={"cells": GridCells.WINS})]
    elif are_counts and _are_counts_of_meetings(figures):
        unlikely = plain.at_most(Trust.FAR_FETCHED)
        yield [unlikely._replace(keys={"cells": each}) for each in (GridCells.SCORES, GridCells.WINS)]
        return
    if (
        _has_home_in_its_corner(table.title(named) or _labels_of_axes(table, named))
        and np.isnan(figures).all()
    ):
        yield _as_games_at_home(texts, plain)
    yield _with_crosses(table, rows, texts, figures, plain) or [plain]
    marks = {text for text in texts.ravel() if not is_diagonal(text)}
    yield _with_colour_marks(texts, marks, plain) or _in_own_marks(marks, plain)
    if _has_only_slips(figures):
        return
    other = plain._replace(doubt="result-columns.grid")
    if (figures % 1 > 0).any() and len(rows) > 2:  # Only halves prove that 2 is two wins.
        yield [other._replace(trust=Trust.PROVED, keys={"cells": GridCells.SUMS})]
    if sport.scores and len(columns) == 2 * len(rows) and (figures > 2).any():
        yield [other._replace(trust=Trust.ASSUMED, keys={"cells": GridCells.PAIRS})]
    kinds = _other_kinds(table, rows, columns, figures, sport)
    if sport.scores and _are_races(figures):
        kinds = {GridCells.SCORES: max(Trust.ASSUMED, kinds.get(GridCells.SCORES, Trust.ASSUMED))}
    elif are_counts:
        kinds |= {GridCells.WINS: Trust.DOUBTFUL}
    elif (figures % 1 == 0.5).any() and (figures > 2).any():  # They are the points of longer matches.
        wins = {GridCells.WINS: Trust.DOUBTFUL}
        kinds = kinds | wins if table.headings[named].meaning is Meaning.TEAM else wins | kinds
    guesses = [other._replace(trust=trust, keys={"cells": kind}) for kind, trust in kinds.items()]
    if walkover := _score_of_walkovers(figures[: len(columns)]):
        forfeits = other._replace(keys={"cells": GridCells.SCORES}, words=((walkover, "+:-"),))
        guesses = [each.at_most(Trust.DOUBTFUL) for each in (forfeits, *guesses)]
    yield guesses


def _are_counts_of_meetings(figures: Array) -> bool:
    """True if many players have the same figure for each other, and not always the one of a draw."""
    size = min(figures.shape)
    above = np.triu_indices(size, 1)
    ours, theirs = figures[:size, :size][above], figures[:size, :size].T[above]
    met = ours + theirs > 0
    return bool(
        met.sum() >= thresholds.BEYOND_CHANCE and (ours == theirs)[met].all() and len(set(ours[met])) > 1
    )


def _labels_of_axes(table: Table, named: int) -> str:
    """Return the words beside a grid's rows and above its columns, as a corner would have them."""
    beside = table.profile(named - 1).distinct if named else set()
    above = [text for row in table.title_rows[-1:] for text in table.grid.row(row)[named + 1 :] if text]
    return f"{min(beside)} \\ {above[0]}" if len(beside) == len(above) == 1 else ""


def _has_home_in_its_corner(corner: str) -> bool:
    """True for `White \\ Black` or `Host \\ Player 2`, where two may meet once each way round."""
    first, second = ("sides.white", "sides.home"), ("sides.black", "sides.away")
    rows, parted, _ = corner.partition("\\")
    has_both = vocabulary.has_word(first, corner) and vocabulary.has_word(second, corner)
    return has_both or bool(parted and vocabulary.has_word(first, rows))


def _as_games_at_home(texts: Array, plain: Guess) -> list[Guess]:
    """Return the guess that each cell is a game of its own, unless the opposite cells all but mirror it."""
    filled = [pair for pair in _opposite_cells(texts) if not all(map(is_diagonal, pair))]
    scores = np.array([[score_in(text) for text in pair] for pair in filled]).reshape(-1, 2)
    unlike = np.count_nonzero(scores.sum(axis=1) != 1)
    at_home = plain.at_most(Trust.PROVED)._replace(keys={"cells": GridCells.GAMES})
    if unlike > (1 - thresholds.MOST) * len(filled):
        return [at_home]
    are_scores = not all(is_diagonal(text) or is_chess_result(text) for text in texts.ravel())
    return [at_home.doubted("result-columns.grid", min(plain.roles))] if unlike > 1 and are_scores else []


def _has_only_slips(figures: Array) -> bool:
    """True if nearly every two opposite figures share one point, so that the others are mistakes."""
    size = min(figures.shape)
    shared = (figures[:size, :size] + figures[:size, :size].T)[np.triu_indices(size, 1)]
    shared = shared[shared > 0]
    is_long = len(shared) >= 2 * thresholds.BEYOND_CHANCE
    return bool(is_long and np.nanmax(figures) <= 1 and (shared == 1).mean() >= thresholds.NEARLY_ALL)


def _with_crosses(table: Table, rows: Array, texts: Array, figures: Array, plain: Guess) -> list[Guess]:
    """Return guesses for an `X` that two players have against each other: a French draw, or no game."""
    size = texts.shape[1]
    is_a_cross = np.isin(texts[:size], ["X", "x"])
    if len(texts) < size or is_a_cross.diagonal().any() or not (is_a_cross & is_a_cross.T).any():
        return []
    drawn, unplayed = (plain._replace(words=(("X", meant),)) for meant in ("1/2", "*"))
    won = np.nansum(figures[:size], axis=1)
    for column in table.columns(Meaning.POINTS, Meaning.SCORE):
        points = table.cells(column, rows[:size]).parse(cells.number, float)
        for guess, total in ((drawn, won + is_a_cross.sum(axis=1) / 2), (unplayed, won)):
            if (points == total)[is_a_cross.any(axis=1)].mean() >= thresholds.MOST:
                return [guess]
    return [each.doubted("unknown-result.codes", min(plain.roles)) for each in (drawn, unplayed)]


def _are_races(scores: Array) -> bool:
    """True if about half of a grid's figures are its highest, as when the first to 9 wins."""
    known = scores[~np.isnan(scores)]
    winners = np.count_nonzero(known == known.max(initial=0))
    return bool(known.max(initial=0) > 2) and int(winners) >= max(
        thresholds.BEYOND_CHANCE, thresholds.NEARLY_ALL * len(known) / 2
    )


def _score_of_walkovers(scores: Array) -> str | None:
    """Return the one score to nil, such as `5-0`, that lacks the points which all other games share out."""
    if len(scores) != scores.shape[1]:
        return None
    won = scores > scores.T
    winners, losers = scores[won], scores.T[won]
    played, to_nil = winners[losers > 0], set(winners[losers == 0])
    totals = set((winners + losers)[losers > 0])
    are_shared_out = len(totals) == 1 and len(played) > thresholds.FEW and len(set(played)) > 1
    return f"{max(to_nil):g}-0" if are_shared_out and len(to_nil) == 1 and max(to_nil) < max(totals) else None


def _with_colour_marks(texts: Array, marks: set[str], plain: Guess) -> list[Guess]:
    """Return the guess that results are written in two ways, which show the colour, such as `1w` and `0b`."""
    parts = {mark: _MARKED_RESULT.fullmatch(cells.with_halves(mark)) for mark in sorted(marks - set("+-"))}
    ways = {mark: (found[1], found[3]) for mark, found in parts.items() if found}
    if len(set(ways.values())) != 2 or ways.keys() != parts.keys():
        return []
    # Each game has one cell of each colour. A mark that both have may be a forfeit's.
    if any(ours in ways and ways[ours] == ways.get(theirs) for ours, theirs in _opposite_cells(texts)):
        return []
    words = tuple((mark, found[2]) for mark, found in parts.items() if found)
    return [plain.at_most(Trust.PROVED)._replace(words=words)]


def _opposite_cells(texts: Array) -> Iterator[tuple[str, str]]:
    """Yield the two cells that each two players have for each other."""
    return ((texts[one, other], texts[other, one]) for one, other in combinations(range(min(texts.shape)), 2))


def _in_own_marks(marks: set[str], plain: Guess) -> list[Guess]:
    """Return guesses for marks of a table's own, which the mirror will test: `bw` for a win with Black."""
    if len(marks) > thresholds.MOST_MARKS or any(map(str.isdigit, "".join(marks))):
        return []
    by_letter = ({mark: mark[at] for mark in sorted(marks)} for at in (0, -1))
    plainly = [each for each in by_letter if {"w", "l"} <= set(map(str.lower, each.values())) <= set("wdl")]
    doubt = plain.doubted("unknown-result.codes", min(plain.roles))
    guess = plain.at_most(Trust.PROVED) if plainly else doubt
    return [guess._replace(words=tuple(each.items())) for each in plainly or conventions_for(sorted(marks))]


def _other_kinds(
    table: Table, rows: Array, columns: list[int], figures: Array, sport: Sport
) -> dict[GridCells, Trust]:
    """Return what else a grid's cells may be, if not results that mirror, the likeliest first."""
    size, texts = len(columns), table.grid.text_array[table.grid.block(rows, columns)]
    known = figures[~np.isnan(figures)]
    trusts = dict.fromkeys((GridCells.SCORES, GridCells.GAMES, GridCells.SUMS), Trust.DOUBTFUL)
    likeliest = GridCells.GAMES if (known <= 1).all() else GridCells.SCORES
    if len(rows) >= size:
        square = figures[:size]
        beside = set(range(len(table.headings))) - set(columns)
        others = [table.cells(column, rows[:size]).parse(cells.number, float) for column in beside]
        met = square + square.T == 2
        if met.any() and (known <= 2).all():
            # Two games are shared more often than one is drawn, but many pairs of them would show a half.
            games_if_sums = met.sum()
            are_shared = (square[met] == 1).mean() > thresholds.SOME and games_if_sums < thresholds.MANY_GAMES
            likeliest = GridCells.SUMS if are_shared else GridCells.SCORES
            # A count of games settles which they are.
            for kind, games in ((GridCells.SCORES, 1), (GridCells.SUMS, 2)):
                if any((each == games * met.sum(axis=1)).all() for each in others):
                    trusts[kind] = Trust.PROVED
        elif sport.scores and _scores_are_borne_out(square, others):
            trusts[GridCells.SCORES] = Trust.PROVED
        if any(all(map(is_diagonal, texts[half(size)])) for half in (np.tril_indices, np.triu_indices)):
            trusts[GridCells.GAMES] = Trust.ASSUMED  # Only one half is filled in.
    if len(rows) >= size and _scores_mirror(texts[:size]):
        return {}  # Each match stands twice, so whatever does not fit is a slip.
    if sport.scores and any(sets_in(text) for text in texts.ravel() if "/" not in text):
        trusts[GridCells.GAMES] = Trust.ASSUMED  # A cell has both sides' goals.
    return {likeliest: trusts[likeliest]} | trusts


def _scores_mirror(texts: Array) -> bool:
    """True if most scores such as `3-1` stand the other way round in the opponent's row."""
    pairs = [(sets_in(ours), sets_in(theirs)) for ours, theirs in _opposite_cells(texts)]
    mirror = [ours == [each[::-1] for each in theirs] for ours, theirs in pairs if ours and theirs]
    return len(mirror) > 1 and sum(mirror) > thresholds.MOST * len(mirror)


def _scores_are_borne_out(scores: Array, others: list[Array]) -> bool:
    """True if another column has each player's wins or points, as comparing the mirrored cells gives them.

    A table that counts each pair's wins looks the same, but its totals are only the sums of its rows.
    """
    wins, draws = (scores > scores.T).sum(axis=1), ((scores == scores.T) & (scores > 0)).sum(axis=1)
    totals = [win * wins + draw * draws for win, draw in _POINTS_FOR_A_WIN_AND_A_DRAW]
    agree = ((np.nan_to_num(each) == total).all() for each in others for total in totals)
    return bool(wins.any()) and any(agree)


def may_be_in_a_grid(text: str) -> bool:
    """True for a text that any of these guesses could read."""
    is_marked = _MARKED_RESULT.fullmatch(cells.with_halves(text))
    return bool(is_marked or results_in_grid_cell(text, MATCHES)) or cells.number(text) is not None
