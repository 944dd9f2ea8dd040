"""Logs and forms, in which a row is told from one player's side, and a game may be told twice."""

from collections.abc import Collection

import numpy as np

from elobatch.model.choices import DateOrder
from elobatch.model.events.tournament import Colour
from elobatch.model.frames import Array, combinations_of
from elobatch.model.inputs.recipe import BLACK
from elobatch.model.problems.findings import Refusal
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import fold, squash
from elobatch.read import vocabulary
from elobatch.read.builders.game_list.results import Results
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.games.second_reports import Reports
from elobatch.read.table import Table
from elobatch.read.values import dates
from elobatch.read.values.notations import colour_key
from elobatch.read.values.outcomes import turn_round
from elobatch.read.vocabulary import Meaning, SideLabel


def those_of_black(texts: Collection[str]) -> set[str]:
    """Return the texts of a Colour column that say Black. Beside an `N` or a `P`, a `B` is White."""
    key = colour_key(set(map(squash, texts)))
    lettered = {text for text in texts if key.get(squash(text)) is Colour.BLACK or squash(text) == "z"}
    return lettered | {text for text in texts if vocabulary.is_word_for("sides.black", text)}


def says_white(text: str) -> bool:
    """True for a word or an initial for White, in a cell that does not say Black."""
    return squash(text) in ("w", "b") or vocabulary.is_word_for("sides.white", text)


def from_first_side(table: Table, names: list[int], results: Results, context: ReadContext) -> None:
    """Turn round the results that are told from the second side: White's, the reporter's or the owner's."""
    turned = np.zeros(len(results.rows), bool)
    if table.columns(Meaning.RESULT_FOR_WHITE) and (colour := table.column(Meaning.COLOUR)) is not None:
        colours = table.cells(colour, results.rows)
        turned = _had_black(table, colours)
        is_a_bye = table.cells(names[-1], results.rows).parse(table.is_nobody, bool)
        for index in np.flatnonzero(colours.blank & ~is_a_bye & _are_won(results, GameKind.PLAYED)).tolist():
            context.findings.error("unknown-winner.colour", colours.place(index))
    elif (reporter := table.column(Meaning.REPORTER)) is not None:
        turned = _are_by_the_second_side(table, names, table.cells(reporter, results.rows), results, context)
    elif owner := table.recipe.owner:
        turned = _rows_with_the_owner_second(table, names, owner, results)
    turn_round(results.outcomes, turned)


def _rows_with_the_owner_second(table: Table, names: list[int], owner: str, results: Results) -> Array:
    """Return a mask of the rows with the log's owner on the second side. Raise Refusal if none has them."""
    owners = Column.absent(table.grid, results.rows).with_texts([owner])
    is_first, is_second = sides_named_by(table, names, owners)
    needs_an_owner = (
        table.headings[names[0]].side is not SideLabel.OUTCOME and _are_won(results, GameKind.PLAYED).any()
    )
    if needs_an_owner and not (is_first | is_second).any():
        raise Refusal("name-columns.no-owner", table.grid.place(table.top, names[0]), name=owner)
    return is_second


def _are_won(results: Results, *kinds: GameKind) -> Array:
    outcomes = results.outcomes
    return np.asarray(np.isin(outcomes["kind"], kinds) & (outcomes["first"] != outcomes["second"]))


def _had_black(table: Table, colours: Column) -> Array:
    """Return a mask of the rows in which the player had Black, by their own colour or the opponent's."""
    blacks = those_of_black(colours.texts)
    says_black = colours.parse(lambda text: text in blacks or table.recipe.meaning_of(text) == BLACK, bool)
    is_the_opponents = table.headings[colours.position or 0].side is SideLabel.OPPONENT
    return np.asarray(says_black != is_the_opponents)


def sides_named_by(table: Table, names: list[int], texts: Column) -> tuple[Array, Array]:
    """Return for each side a mask of the rows whose text names it alone, in full or by a first name."""

    def words_of(text: str) -> frozenset[str]:
        return frozenset(fold(text).replace(",", " ").split())

    own, seated = texts.parse(words_of), [table.cells(at, texts.rows).parse(words_of) for at in names]
    in_full, in_part = np.array([own == each for each in seated]), np.array([own <= each for each in seated])
    is_named = np.where(in_full.any(axis=0), in_full, in_part) & ~texts.blank
    first, second = (np.asarray(each.any(axis=0)) for each in np.split(is_named, [len(names) // 2]))
    return first & ~second, second & ~first


def _are_by_the_second_side(
    table: Table, names: list[int], reporters: Column, results: Results, context: ReadContext
) -> Array:
    """Return a mask of the rows that the second side reports. Record an error for a win that neither does."""
    by_first, by_second = sides_named_by(table, names, reporters)
    if table.headings[names[0]].coloured:
        had_black = _had_black(table, reporters)
        by_first, by_second = (
            by_first | (reporters.parse(says_white, bool) & ~had_black),
            by_second | had_black,
        )
    is_won = _are_won(results, GameKind.PLAYED, GameKind.FORFEIT)
    for index in np.flatnonzero(is_won & (by_first == by_second)).tolist():
        context.bad_cell("unknown-winner.reporter", reporters.place(index), reporters.text(index))
    return np.asarray(by_second)


def second_reports(
    table: Table, names: list[int], results: Results, games: Records, context: ReadContext
) -> tuple[Array, Array]:
    """Return masks of the rows that report a game again, and of both reports. Check that they agree."""
    grid, half, outcomes = table.grid, len(names) // 2, results.outcomes
    spelt = grid.squashed_codes[grid.block(results.rows, names)]
    sides = [(frozenset(each[:half]), frozenset(each[half:])) for each in spelt.tolist()]
    occasions = combinations_of(games[Meaning.ROUND].codes, games[Meaning.EVENT].codes)[0]
    days = day_numbers(games[Meaning.DATE], context.date_order)
    is_again, is_paired = np.zeros((2, len(sides)), bool)
    reports = Reports(
        sides,
        occasions,
        days,
        outcomes["first"],
        outcomes["second"],
        is_rematch=np.isin(results.rows + 1, table.recipe.rematches),
        colours=_colours(table, results.rows),
        kinds=outcomes["kind"],
    )
    for first, again, agree in reports.pairs():
        is_again[again] = is_paired[[first, again]] = True
        if not agree:
            game, there = table.game_in(results.rows[again], names), results.texts.place(first).within_sheet
            context.findings.error("rows-disagree.log", results.texts.place(again), there=there, **game)
    return is_again, is_paired


def day_numbers(cells: Column, order: DateOrder | None) -> Array:
    """Return a number for each cell's day, which counts up by days, or 0 if it has none."""
    settled = dates.settle(cells.texts, order).days
    return cells.parse(lambda text: settled[text].toordinal() if text in settled else 0, int)


def _colours(table: Table, rows: Array) -> Array | None:
    """Return 1 for each row's White and -1 for its Black, or None unless all the rows have a colour."""
    column = table.column(Meaning.COLOUR)
    if column is None or table.cells(column, rows).blank.any():
        return None
    return np.where(_had_black(table, table.cells(column, rows)), -1, 1)
