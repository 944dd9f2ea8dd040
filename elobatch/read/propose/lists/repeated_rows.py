"""Guessing whether a list has other than one game to a row: two rows to a game, or two games to a row."""

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.inputs.recipe import GridCells
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.lay_out import rows_of_partners
from elobatch.read.columns.profile import FIGURES
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import match_total
from elobatch.read.vocabulary import Meaning


def guess_doubled(sides: Sides, result: Guess, taken: Roles) -> list[Guess]:
    """Return whether rows that repeat the one before are the same game: surely, perhaps, or not."""
    table, codes = sides.table, sides.table.grid.codes[sides.games]
    same = codes[1:] == codes[:-1]
    again = same[:, [at for at, role in taken.items() if role != "ignore"]].all(axis=1)
    if table.recipe.doubled is not None or again.sum() < thresholds.FEW:
        return [Guess(dict.fromkeys(filter(table.is_said, table.columns(Meaning.GAME)), "game"))]
    # A game's number stays the same in no other rows.
    numbers = [
        column
        for column in free_columns(table, Meaning.GAME, Meaning.ID, Meaning.ID_OR_NUMBER, Meaning.NUMBER)
        if column not in taken
        and 1 < len(set(codes[:, column])) == 1 + (~same[:, column]).sum()
        and again[same[:, column]].all()
        and same[again, column].mean() >= thresholds.MOST
    ]
    if _come_in_pairs(again):
        numbers = [column for column in numbers if _come_in_pairs(same[:, column])]
    elif not numbers:
        return [Guess({})]
    once = Guess(dict.fromkeys(numbers[:1], "game"), Trust.PROVED, keys={"doubled": True})
    # Two games of a match may well end alike, but hardly with the same score time after time.
    scores = np.unique(codes[1:][again][:, list(result.roles)], axis=0)
    if numbers and len(scores) > thresholds.BEYOND_CHANCE:
        return [once]
    rivals = [once, Guess({}, keys={"doubled": False})]
    legs = table.columns_headed("words.leg")
    if not same[again][:, legs].all():  # The rows are numbered as the games of a match.
        rivals.reverse()
    return [each.doubted("repeated-games.doubled", sides.names[0]) for each in rivals]


def _come_in_pairs(again: Array) -> bool:
    """True if nearly all runs of equal rows are of even length. `again` marks each that equals the last."""
    runs = np.diff(np.flatnonzero(np.concatenate([[True], ~again, [True]])))
    return len(runs) >= thresholds.FEW and bool((runs % 2 == 0).mean() >= thresholds.NEARLY_ALL)


def guess_sums(sides: Sides, result: Guess) -> list[Guess]:
    """Return the rivals for a list with results such as `1½-½`: each sums up two games, or is one match."""
    table, columns = sides.table, sorted(at for at, role in result.roles.items() if role != "ignore")
    if table.recipe.cells or table.columns(Meaning.BOARD) or len(columns) not in (1, 2):
        return [Guess({})]
    written = ["-".join(each) for each in table.grid.text_array[table.grid.block(sides.games, columns)]]
    totals = list(filter(None, map(match_total, written)))
    has_a_half = any(match_total(text) == 2 and "½" in cells.with_halves(text) for text in set(written))
    slips = len(totals) - totals.count(1) - totals.count(2)
    are_sums = totals.count(2) >= max(2, thresholds.SOME * len(totals)) and slips <= 1
    if not (has_a_half and are_sums):
        return [Guess({})]
    kinds = GridCells.SUMS, GridCells.RESULTS
    return [Guess({}, keys={"cells": each}).doubted("result-columns.sums", columns[0]) for each in kinds]


def guess_tallies(sides: Sides, result: Guess) -> list[Guess]:
    """Return the rivals for scores under headings such as `Wins`: they count games, or settle one match."""
    table, columns = sides.table, sorted(at for at, role in result.roles.items() if role.endswith("-score"))
    if table.recipe.cells is GridCells.WINS and len(columns) == 2:
        return _guess_count_of_draws(table, columns)
    are_wins = all(vocabulary.has_word("labels.tallies", table.title(column)) for column in columns)
    if table.recipe.cells or len(columns) != 2 or not are_wins:
        return [Guess({})]
    draws = dict.fromkeys(table.columns_headed("labels.draws")[:1], "draw")
    games = np.nansum(
        table.grid.parse(table.grid.block(sides.games, [*columns, *draws]), cells.number, float), axis=1
    )
    if games.max(initial=0) < 2:
        return [Guess({})]
    rivals = Guess(draws, keys={"cells": GridCells.WINS}), Guess({}, keys={"cells": GridCells.RESULTS})
    return [each.doubted("result-columns.wins", columns[0]) for each in rivals]


def _guess_count_of_draws(table: Table, wins: list[int]) -> list[Guess]:
    """Return the rivals for a column that may count draws, by its heading or its place between the `wins`."""
    free = free_columns(table)
    headed = [at for at in table.columns_headed("labels.draws") if at in free]
    between = [at for at in free if wins == [at - 1, at + 1] and table.profile(at).kind in FIGURES]
    likely = sorted({*headed, *between}, key=lambda at: abs(at - wins[1]))
    if not likely or table.columns(Meaning.DRAW):
        return [Guess({})]
    return [
        Guess({likely[0]: role}).doubted("result-columns.draws", likely[0]) for role in ("draw", "ignore")
    ]


def guess_partners_below(sides: Sides) -> list[Guess]:
    """Return whether the rows with two names and nothing else hold the partners of those above them."""
    table, names = sides.table, sides.names
    if len(names) != 2 or table.recipe.partners_below is not None:
        return [Guess({})]
    below = np.flatnonzero(rows_of_partners(table, names))
    above = table.cells(names[0], table.rows[below - 1]).texts
    if len(below) and all(text.endswith(("&", "+", "/")) for text in above):
        return [Guess({}, Trust.PROVED, keys={"partners_below": True})]
    if 2 * len(below) < thresholds.MOST * max(len(sides.games), len(table.rows), thresholds.FEW + 1):
        return [Guess({})]
    doubt = Guess({}).doubted("unused-names.below", names[0])
    skipped = table.recipe_skipping(table.rows[below].tolist()).skip_rows
    rivals: list[dict[str, object]] = [{"partners_below": True}, {"partners_below": False}]
    # Under a merged result, rows that are not skipped would be games.
    rivals += [{"partners_below": False, "skip_rows": skipped}] if table.grid.repeated else []
    return [doubt._replace(keys=each) for each in rivals]
