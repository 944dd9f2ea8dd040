"""Accounting for the rows that gave no games. One that may be a game is never passed over in silence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding
from elobatch.model.text import fold, shorten
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.parsed_table import ParsedTable
from elobatch.read.ledger import Doubt
from elobatch.read.recipes.anchors import changed_row
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.recipes.roles import RESULT_MEANINGS, SIDE_ROLES, locate
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.cell_kinds import CellKind, kind_of_cell
from elobatch.read.values.outcomes import NOT_PLAYED, is_chess_result, read_outcome, sets_in
from elobatch.read.values.pairing_text import are_a_pairing_and_its_result, is_a_whole_game, split_pairing
from elobatch.read.vocabulary import Meaning

_MOST_CELLS_OF_A_CAPTION = 3
_SCORE = re.compile(r" [01½] ?[-:] ?[01½](?![0-9])")
_FIGURES = (Meaning.DATE, Meaning.ROUND, Meaning.BOARD, Meaning.RATING, Meaning.K, *RESULT_MEANINGS)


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
    slipped = dict(_slipped_cells(table, paired, table.rows[is_open[table.rows]], sport))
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
        is_a_bye = bool(pairing.first) and any(map(cells.is_nobody, (pairing.first, pairing.second)))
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
        words = [at for at, code in enumerate(codes) if _is_a_word(grid.texts[code])]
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


def _is_a_word(text: str) -> bool:
    """True for text that says something, and is no filler, total, bye or error value."""
    is_filler = cells.is_nobody(text) or cells.is_error_value(text)
    is_label = vocabulary.is_word_for("words.versus", text) or vocabulary.opens_with("words.total", text)
    return kind_of_cell(text) is CellKind.WORDS and not (is_filler or is_label)


def rows_like_games(grid: Grid, rows: Array, sport: Sport) -> Array:
    """Return those of `rows` that pair names with a result, or have a name and the cells of a crosstable."""
    codes = grid.codes[rows, : grid.width]
    kinds = grid.parse(codes, kind_of_cell, np.int8)
    counted = (CellKind.WORDS, CellKind.ROUND, CellKind.POINT, CellKind.DIAGONAL)
    words, rounds, points, diagonals = ((kinds == kind).sum(axis=1) for kind in counted)
    # Left of every name, 1-2 is a shared rank.
    is_result = np.isin(kinds, [CellKind.RESULT, CellKind.SCORE] if sport.scores else [CellKind.RESULT])
    results = (is_result & np.logical_or.accumulate(kinds == CellKind.WORDS, axis=1)).any(axis=1)
    # A bare 1 or 0 may be anything, so it counts only where players turn up on both sides.
    bare = (points > 0) & (words > 1)
    at_rows, at_columns = np.nonzero(kinds[bare] == CellKind.WORDS)
    placed, _ = np.unique([codes[bare][at_rows, at_columns], at_columns], axis=1)
    bare &= np.count_nonzero(np.bincount(placed) > 1) >= thresholds.FEW
    like_a_crosstable = (words > 0) & ((rounds > 1) | ((diagonals == 1) & (points > 0)))
    # A row of a grid has a score against each opponent.
    like_a_crosstable |= (words > 0) & (is_result.sum(axis=1) >= thresholds.FEW)
    like_a_crosstable |= (words > 0) & _have_crosses_on_a_slant(grid, codes, is_result)
    # One or two games in a cell of their own may be titles, such as a diagram's.
    lines = np.array(grid.parse(codes * (kinds == CellKind.WORDS), _is_a_game_of_chess, bool).any(axis=1))
    for at in np.flatnonzero(is_result.any(axis=1) & (words < 2))[: thresholds.SAMPLED_CELLS].tolist():
        lines[at] |= are_a_pairing_and_its_result(grid.row(rows[at]))
    lines &= lines.sum() >= thresholds.FEW
    found: Array = rows[(results & (words > 1)) | bare | like_a_crosstable | lines]
    return found


def _have_crosses_on_a_slant(grid: Grid, codes: Array, is_result: Array) -> Array:
    """Return a mask of the rows with results or figures and one `X`, a column further in each."""
    is_a_cross = grid.parse(codes, lambda text: text in ("X", "x"), bool)
    figures = (is_result | grid.parse(codes, lambda text: text.isdigit() and len(text) < 3, bool)).sum(axis=1)
    is_like_a_grid = (is_a_cross.sum(axis=1) == 1) & (figures > 1)
    steps = np.diff(is_a_cross[is_like_a_grid].argmax(axis=1)) if is_like_a_grid.any() else np.zeros(0)
    return np.asarray(is_like_a_grid & (np.count_nonzero(steps == 1) > max(1, len(steps) / 2)))


def _is_a_game_of_chess(text: str) -> bool:
    return is_chess_result(split_pairing(text).result)


def _slipped_cells(table: Table, games: Array, others: Array, sport: Sport) -> Iterator[tuple[int, int]]:
    """Yield a row and a column for those `others` that have a name where the rows of `games` have none.

    Such a row lacks a cell or has one too many, and so would pass for a note or a bye.
    """
    grid, names = table.grid, table.columns(Meaning.NAME)
    is_a_name = partial(_may_be_a_name, sport=sport)
    unheaded = [column for column in range(grid.width) if table.is_unheaded(column)]
    rows = others[_could_be_games(grid, grid.codes[others, : grid.width], unheaded, sport)]
    plays = np.zeros(len(grid.texts), bool)
    plays[grid.block(games, names)] = True
    plays &= grid.text_array != ""
    # Somebody who is in no other row is known for a player only by the figure that took their place,
    # or by a cell that has been pushed past those of the games.
    displaced = grid.parse(grid.block(rows, names), _is_no_name, bool).any(axis=1)
    beyond = (column for column in unheaded if not grid.codes[games, column].any())
    sticks_out = grid.block(rows, beyond).any(axis=1)
    suspects = {*table.columns(*_FIGURES), *unheaded} if len(rows) and len(games) else set()
    for column in sorted(suspects, reverse=True):
        if not plays[grid.codes[games, column]].any():
            codes = grid.codes[rows, column]
            moved = displaced if column in unheaded else displaced | sticks_out
            has_a_name = plays[codes] | (moved & grid.parse(codes, is_a_name, bool))
            yield from ((row, column) for row in rows[has_a_name].tolist())
    for column in names:
        sentences = table.cells(column, others).where(is_a_whole_game)
        yield from ((row, column) for row in others[sentences].tolist())
    # Whoever has no opponent may be named as the winner, but nobody else, unless the row says `bye`.
    for column in table.columns(Meaning.WINNER):
        for row in others[table.cells(column, others).where(is_a_name)].tolist():
            written = [grid.text(row, each) for each in names]
            seated = [text for text in written if not cells.is_nobody(text)]
            called = set(fold(" ".join([*seated, *map(table.title, names)])).split())
            says_bye = any(vocabulary.is_word_for("words.bye", text) for text in written)
            if seated and not says_bye and not set(fold(grid.text(row, column)).split()) <= called:
                yield row, column


def _could_be_games(grid: Grid, codes: Array, unheaded: list[int], sport: Sport) -> Array:
    """Return a mask of the rows with too many cells for a caption, some of them under a heading."""

    def may_be_a_result(text: str) -> bool:
        return (text.isdigit() and len(text) <= 3) or read_outcome(text, sport) not in (None, NOT_PLAYED)

    filled, has_result = np.count_nonzero(codes, axis=1), grid.parse(codes, may_be_a_result, bool).any(axis=1)
    headed = np.delete(codes, unheaded, axis=1)
    fills_the_table = filled >= max(headed.shape[1], 2)  # One cell is a title, even over one heading.
    is_no_caption = (filled > _MOST_CELLS_OF_A_CAPTION) | ((filled == _MOST_CELLS_OF_A_CAPTION) & has_result)
    return np.asarray((fills_the_table | is_no_caption) & headed.any(axis=1))


def _is_no_name(text: str) -> bool:
    """True for a figure, but not a 0 or a dash, which is how some programs write a bye."""
    return text != "0" and cells.is_figures(text) and not cells.is_nobody(text)


def _may_be_a_name(text: str, sport: Sport) -> bool:
    is_unrated = vocabulary.is_word_for("words.unrated", text)
    return _is_a_word(text) and not (is_unrated or read_outcome(text, sport))
