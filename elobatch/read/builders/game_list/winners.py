"""A game list's Winner column: the result where there is no score, and a check on it where there is."""

import re

import numpy as np

from elobatch.model.events.sport import CHESS, Sport
from elobatch.model.frames import Array
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import fold, shorten, squash
from elobatch.read import vocabulary
from elobatch.read.builders.game_list.columns import ResultColumns
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.games.seating import by_side
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import (
    NOT_PLAYED,
    OUTCOME,
    REPORTED,
    RETIRED,
    UNREADABLE,
    ParsedResult,
    read_outcome,
    sets_in,
    winner_in,
)
from elobatch.read.values.remarks import is_won_by_forfeit, says_drawn
from elobatch.read.vocabulary import Meaning, SideLabel, heading_of

_WON, _DRAWN = ParsedResult(GameKind.PLAYED, 1, 0), ParsedResult(GameKind.PLAYED, 0.5, 0.5)
_LOST = ParsedResult(GameKind.PLAYED, 0, 1)


def add_winners(
    table: Table,
    names: list[int],
    columns: ResultColumns,
    written: Column,
    outcomes: Array,
    context: ReadContext,
) -> None:
    """Fill the gaps in `outcomes`, which the `written` figures gave, and check the rest by the winner."""
    winners = Column.in_grid(table.grid, table.rows, columns.winner)
    sides, is_game = (names[: len(names) // 2], names[len(names) // 2 :]), _has_both_sides(table, names)
    names_losers = columns.winner is not None and table.headings[columns.winner].number == 2
    # A misspelt name must not be given a side for good, as its player may be on the other next time.
    seated = {text for column in names for text in table.cells(column).texts if text}
    has_names = not seated.isdisjoint(winners.texts)
    is_walkover = written.parse(lambda text: vocabulary.is_word_for("words.forfeit", text), bool)
    for index in winners.where(lambda text: cells.plain(table.recipe.meaning_of(text)).strip("- ")):
        row, winner = table.rows[index], winners.text(index)
        by_figures = NOT_PLAYED if is_walkover[index] else ParsedResult(*outcomes[index].tolist())
        if not is_game[index] or by_figures.kind == UNREADABLE.kind:
            continue
        meant = table.recipe.meaning_of(winner)
        if not winner and by_figures.kind != GameKind.NOT_PLAYED:
            continue
        if winner == meant and winner not in seated and vocabulary.is_word_for("words.missing", winner):
            continue
        if meant != winner or vocabulary.is_word_for("words.postponed", winner):
            said = read_outcome(meant, context.sport) or UNREADABLE
            if said.kind != GameKind.PLAYED or by_figures == _DRAWN:
                outcomes[index] = said
                continue
            named: float | None = said.first
        else:
            named = _first_sides_score(table, row, winner_in(winner), sides)
            named = 1 - named if names_losers and named is not None else named
        undecided = by_figures.kind in (GameKind.NOT_PLAYED, RETIRED.kind)
        if undecided and named is None:
            context.bad_cell("unknown-winner", winners.place(index), winner, word="" if has_names else winner)
            outcomes[index] = REPORTED
        elif named is None:
            continue  # A nickname beside a score does no harm.
        elif undecided:
            is_a_forfeit = is_walkover[index] or is_won_by_forfeit(winner)
            outcomes[index] = GameKind.FORFEIT if is_a_forfeit else GameKind.PLAYED, named, 1 - named
        # A drawn match may still have a winner, on penalties.
        elif by_figures.first not in (named, by_figures.second):
            there = table.grid.place(row, columns.figures[0]).within_sheet
            context.bad_cell("rows-disagree.winner", winners.place(index), winner, there=there)
        elif is_won_by_forfeit(winner):
            outcomes[index] = GameKind.FORFEIT, named, 1 - named


def _has_both_sides(table: Table, names: list[int]) -> Array:
    """Return a mask of the rows that name somebody on each side."""
    is_nobody = table.grid.parse(table.grid.block(table.rows, names), table.is_nobody, bool)
    return np.asarray(by_side(~is_nobody).all(axis=1))


def decided_by_sides(table: Table, names: list[int], results: Column, context: ReadContext) -> Array:
    """Return the outcomes under Winner and Loser, where a score only tells a draw, a forfeit or a delay."""
    outcomes = results.parse(lambda text: _beside_a_winner(text, context.sport), OUTCOME)
    is_game = _has_both_sides(table, names)

    def is_unknown_word(text: str) -> bool:
        in_words = any(map(str.isalpha, text)) and not any(map(str.isdigit, text))
        return in_words and not read_outcome(text, context.sport)

    doubtful = is_game & results.parse(is_unknown_word, bool) & (outcomes == np.array(_WON, OUTCOME))
    for index in np.flatnonzero(doubtful)[:1].tolist():
        word = results.text(index)
        details = {"value": shorten(word), "count": int(doubtful.sum()), "word": word}
        context.findings.warning("remark-ignored.winner", results.place(index), **details)
    heading = heading_of(squash(table.title(names[0])))
    if heading.side is not SideLabel.OUTCOME and heading.meaning is not Meaning.WINNER:
        sport = context.sport if heading.names_a_side or table.title(names[0]).endswith("1") else CHESS
        is_lost = results.parse(lambda text: read_outcome(text, sport) == _LOST, bool)
        winners = table.cells(names[0])
        # A recipe for last month's table, which had no results, must not overrule this month's.
        for index in np.flatnonzero(is_game & is_lost).tolist():
            there = results.place(index).within_sheet
            context.bad_cell("rows-disagree.winner", winners.place(index), winners.text(index), there=there)
    return outcomes


def is_level(text: str, sport: Sport) -> bool:
    """True if a text would make a draw of a game that is written as won."""
    return _beside_a_winner(text, sport) == _DRAWN


def _beside_a_winner(text: str, sport: Sport) -> ParsedResult:
    """Return the outcome of a game whose winner is known, given the text of its score."""
    outcome = read_outcome(text, sport)
    if cells.is_error_value(text):
        return UNREADABLE
    if vocabulary.is_word_for("words.postponed", text) or text == "*":
        return NOT_PLAYED
    if vocabulary.is_word_for("words.forfeit", text) or (outcome and outcome.kind == GameKind.FORFEIT):
        return ParsedResult(GameKind.FORFEIT, 1, 0)
    # Level sets lack only their tie-break.
    if outcome:
        return _DRAWN if outcome == _DRAWN and len(sets_in(text.replace("1/2", "½"))) < 2 else _WON
    says_draw = any(len(word) > 3 and vocabulary.is_word_for("words.draw", word) for word in text.split())
    return _DRAWN if says_draw else _WON


def _first_sides_score(table: Table, row: int, winner: str, sides: tuple[list[int], ...]) -> float | None:
    """Return the first side's score, given the winner: a player, a pair, or a heading such as `White`."""
    wanted = set(map(squash, re.split("[/&+]", winner)))
    for called in (lambda column: table.grid.text(row, column), table.title):
        names = ({squash(part) for at in side for part in re.split("[/&+]", called(at))} for side in sides)
        fits = [wanted <= each for each in names]
        if fits[0] != fits[1]:
            return float(fits[0])
    if sum(fits := [any(squash(winner) in table.words_for_side(at) for at in side) for side in sides]) == 1:
        return float(fits[0])
    words = [set(fold(" ".join(table.grid.text(row, column) for column in side)).split()) for side in sides]
    if sum(fits := [set(fold(winner).split()) <= each for each in words]) == 1:  # It is a first name.
        return float(fits[0])
    if winner in ("1", "2"):
        return float(winner == "1")
    return 0.5 if says_drawn(winner) or cells.with_halves(winner) in ("½", "=", "x") else None
