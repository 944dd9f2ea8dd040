"""Accounting for the rows that gave no games. One that may be a game is never passed over in silence."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding
from elobatch.model.text import shorten
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.ledger import Doubt
from elobatch.read.ledger.like_games import rows_like_games
from elobatch.read.ledger.slipped_rows import is_a_word, slipped_cells
from elobatch.read.recipes.anchors import changed_row
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.recipes.roles import RESULT_MEANINGS, SIDE_ROLES, locate
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result, sets_in
from elobatch.read.values.pairing_text import is_a_whole_game, split_pairing
from elobatch.read.vocabulary import Meaning

_SCORE = re.compile(r" [01½] ?[-:] ?[01½](?![0-9])")


def doubts_of_rows(table: Table, parsed: ParsedTable, sport: Sport) -> Iterator[Doubt]:
    """Yield a question about unread rows that may be games, and a warning of an unknown caption."""
    grid, games = table.grid, parsed.tournament.games
    yield from _doubts_of_changed_rows(table, parsed)
    is_open = np.zeros(grid.height, bool)
    is_open[table.rows] = is_open[table.title_rows] = True
    is_open[[*parsed.explained, *grid.only_repeat(parsed.columns)]] = False
    if table.recipe.layout is not Layout.GAMES:
        is_open[parsed.rows] = False
        yield from _question_about(table, "rows", _stray_cells(grid, np.flatnonzero(is_open), sport))
        for cell in table.struck_cells(parsed.columns, parsed.rows).items():  # Any game of it may be meant.
            details = {"value": shorten(grid.text(*cell))}
            yield Doubt(Finding("warning", "struck-through", grid.place(*cell), details))
        return
    paired = games["row"].to_numpy()[~games["opponent"].array.isna()]
    is_open[paired] = False
    if not is_open.any():
        return
    # What was read as a bye may be a game that has slipped.
    slipped = dict(slipped_cells(table, paired, table.rows[is_open[table.rows]], sport))
    is_open[list(slipped)] = False
    unsplit = _unsplit_cells(table, parsed, is_open)
    is_open[parsed.rows] = False
    stray = _stray_cells(grid, np.flatnonzero(is_open), sport) | unsplit
    yield from _question_about(table, "slipped", slipped)
    yield from _question_about(table, "rows", stray)
    is_open[[*stray, *parsed.captions]] = False
    among_games = table.top + np.flatnonzero(is_open[table.top : paired.max(initial=0)])
    to_come = list(_doubt_of_games_to_come(table, among_games))
    yield from to_come or _doubt_of_captions(table, among_games, paired)


def _doubt_of_games_to_come(table: Table, captions: Array) -> Iterator[Doubt]:
    """Yield a question about a caption such as `Next week`, if only the order of the names says who won."""
    if table.columns(*RESULT_MEANINGS, Meaning.WINNER):
        return
    found = defaultdict[str, list[tuple[int, int]]](list)
    for row in captions.tolist():
        column = int(table.grid.codes[row].nonzero()[0][0])
        text = table.grid.text(row, column)
        if vocabulary.opens_with("words.to_come", text) and table.recipe.meaning_of(text) == text:
            found[text].append((row, column))
    for text, places in found.items():
        finding = Finding(
            "error", "not-played.to-come", table.grid.place(*places[0]), {"value": shorten(text)}
        )
        skipping = table.recipe_skipping(row for row, _ in places)
        yield Doubt(finding, [table.recipe.with_meaning(text, "cancelled"), skipping])


def _doubts_of_changed_rows(table: Table, parsed: ParsedTable) -> Iterator[Doubt]:
    """Yield a warning for each row that a recipe skipped, and that is read now that it has changed."""
    for number, anchor in table.recipe.row_texts:
        if (row := changed_row(number, anchor, table.grid, parsed.rows)) is not None:
            details = {"value": shorten(anchor)}
            finding = Finding("warning", "recipe-outdated", table.grid.place(row), details)
            yield Doubt(finding, [table.recipe, table.recipe_skipping([row])])


def _stray_cells(grid: Grid, rows: Array, sport: Sport) -> dict[int, int]:
    """Return the first filled column of each of these rows that looks like a game."""
    firsts = {
        row: int(grid.codes[row].nonzero()[0][0]) for row in rows_like_games(grid, rows, sport).tolist()
    }
    return {row: column for row, column in firsts.items() if not _heads_boards(grid.row(row)[column:])}


def _heads_boards(texts: list[str]) -> bool:
    """True for `Board | Owls | Bats | 2-2`. The short `Bo` is a name too."""
    is_board = len(texts[0]) > thresholds.FEW and vocabulary.is_word_for("headings.board", texts[0])
    return is_board and not any(map(is_chess_result, texts))


def _unsplit_cells(table: Table, parsed: ParsedTable, is_unpaired: Array) -> dict[int, int]:
    """Return the rows that gave no game, and name two players in a cell that should have both sides."""
    roles = locate(table.recipe.columns, table.titles)
    columns = [at for at, role in roles.items() if role == "pairing" or _has_both_sides(role)]
    if not columns:
        return {}
    is_next_to_games = {table.top - 1} if table.heading_row is None else set()
    titles = {row: table.grid.text(row, columns[0]) for row in table.title_rows}
    scored = (row for row, text in titles.items() if is_a_whole_game(text) or _SCORE.search(text))
    above = sorted({*scored, *is_next_to_games.intersection(table.title_rows)})
    rows = np.append(above, table.rows).astype(int)
    rows = rows[is_unpaired[rows]]
    names = parsed.tournament.entrants["name"].tolist()[: thresholds.MOST_PLAYERS]
    is_a_pattern = roles[columns[0]] != "pairing"
    any_name = re.compile("|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in names))

    def may_be_a_game(text: str) -> bool:
        players, figures = len(any_name.findall(text)), len(re.findall("[0-9½]+", any_name.sub("", text)))
        has_a_score = figures > 1 and (is_a_pattern or bool(sets_in(text.rpartition(": ")[-1])))
        if players != 1:
            return players > 1
        pairing = split_pairing(text)
        is_a_bye = bool(pairing.first) and any(map(table.is_nobody, (pairing.first, pairing.second)))
        return not is_a_bye and (has_a_score or bool(pairing.result))

    return dict.fromkeys(rows[table.cells(columns[0], rows).where(may_be_a_game)].tolist(), columns[0])


def _has_both_sides(pattern: str) -> bool:
    return sum(role in SIDE_ROLES for role in roles_in(pattern)) > 1


def _question_about(table: Table, cause: str, columns: dict[int, int]) -> Iterator[Doubt]:
    """Yield one question about some unread rows, each given with a column to point at, if there are any."""
    for row, column in sorted(columns.items())[:1]:
        details = {"value": shorten(table.grid.text(row, column)), "count": len(columns)}
        finding = Finding("error", f"results-not-read.{cause}", table.grid.place(row, column), details)
        yield Doubt(finding, [table.recipe_skipping(list(columns))])


def _doubt_of_captions(table: Table, rows: Array, games: Array) -> Iterator[Doubt]:
    """Yield one warning if any of these rows among the games has words that are no player's or team's."""
    if not len(rows):
        return
    grid, board, games = table.grid, table.column(Meaning.BOARD), np.sort(games)
    players = set(grid.distinct(grid.block(games, table.columns(Meaning.NAME))))
    captions = {}
    for row in rows.tolist():
        codes = grid.codes[row, : grid.width].tolist()
        words = [at for at, code in enumerate(codes) if is_a_word(grid.texts[code])]
        heads_a_match = cells.round_number(grid.text(games[games.searchsorted(row)], board)) == 1
        opening = grid.text(row, min(words, default=None))
        is_a_section = vocabulary.has_word(("words.section", "words.bye"), opening)
        if words and players.isdisjoint(codes[at] for at in words) and not (heads_a_match or is_a_section):
            captions[row] = words[0]
    # Captions that only count, such as `Match 1` and `Match 2`, say nothing of the games.
    stems = [re.sub("[0-9]+", "#", grid.text(*each)) for each in captions.items()]
    is_a_count = len(stems) > 1 and len(set(stems)) == 1 and "#" in stems[0]
    if captions and not is_a_count:
        row, column = next(iter(captions.items()))
        text = grid.text(row, column)
        details = {"value": shorten(text), "count": len(captions), "word": text}
        finding = Finding("warning", "remark-ignored.caption", grid.place(row, column), details)
        yield Doubt(finding, [table.recipe_skipping(list(captions))])
