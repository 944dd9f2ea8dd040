"""Giving a table's columns the roles that a recipe names, and deriving those that the file lacks."""

import re
from dataclasses import replace
from functools import partial
from itertools import filterfalse, takewhile

import numpy as np
import pandas as pd

from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import BYE, Layout, Recipe
from elobatch.model.problems.findings import Refusal
from elobatch.read import vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.recipes.anchors import have_columns_moved
from elobatch.read.recipes.patterns import roles_in, split_by
from elobatch.read.recipes.roles import RESULT_MEANINGS, ROLES, SIDE_ROLES, SIDES, Roles, heading_for, locate
from elobatch.read.table import Table
from elobatch.read.values import fill_down
from elobatch.read.values.pairing_forms import BARE_RESULTS, Pairing
from elobatch.read.values.pairing_text import split_pairing
from elobatch.read.values.remarks import Status, status_of
from elobatch.read.vocabulary import Heading, Meaning, SideLabel

_is_a_word_for_score = partial(vocabulary.is_word_for, "labels.score")
_OF_EACH_ROWS_SIDE = (Meaning.NAME, Meaning.SCORE, Meaning.RATING)


def lay_out(block: Table, recipe: Recipe, context: ReadContext) -> Table:
    """Return the table with the recipe's roles for headings. A game list then has columns for both sides."""
    if have_columns_moved(recipe, block.grid):
        raise Refusal("unknown-column.moved", block.grid.place(block.top))
    roles = locate(recipe.columns, block.titles)
    headings = [
        _heading_among(roles[at], roles) if at in roles else Heading() for at in range(len(block.headings))
    ]
    for column in roles:
        if headings[column].coloured and context.sport.scores and not block.side_of(column).coloured:
            headings[column] = headings[column]._replace(side=SideLabel.PLAIN)  # A match has no colours.
    table = replace(block.without([row - 1 for row in recipe.skip_rows]), headings=headings, recipe=recipe)
    if recipe.layout is not Layout.GAMES:
        return table
    table = _with_cells_split(_with_titles_that_fit(table, roles), roles)
    table = _with_byes(_with_names_filled_down(_with_ids_for_names(table), roles))
    table = _with_remarks_apart(table)
    names = table.columns(Meaning.NAME)
    if recipe.partners_below and len(names) == 2:
        table = _with_partners_joined(table, names)
    if recipe.bold_wins:
        table = _with_bold_winners(table, names)
    if (pairing := table.column(Meaning.PAIRING)) is not None:
        return _with_remarks_apart(with_sides_apart(table, pairing))
    if not names and len(scores := table.unsided(Meaning.SCORE)) > 1:
        return _with_names_from_headings(table, scores)
    if len(names) == 1 and recipe.owner:
        return _with_owner(table, names[0], recipe.owner)
    has_a_row_for_each_side = len(names) == 1 and not table.headings[names[0]].number
    return _with_rows_joined(table, names[0]) if has_a_row_for_each_side else table


def _heading_among(role: str, roles: Roles) -> Heading:
    """Return what a role says of its column. A winner without a loser is no side, but the result."""
    given = {part for each in roles.values() for part in roles_in(each) or [each]}
    is_the_result = role in SIDES[SideLabel.OUTCOME] and not {"winner", "loser"} <= given
    return Heading(Meaning.WINNER, ROLES[role].number) if is_the_result else heading_for(role)


def with_sides_apart(table: Table, pairing: int) -> Table:
    """Return the table with columns for the two sides that share a cell, and for what else is there."""
    texts = table.cells(pairing).parse(split_pairing).reshape(-1, len(Pairing._fields)).T
    parts = dict(zip(Pairing._fields, texts, strict=True))
    elsewhere = {
        "result": table.columns(*RESULT_MEANINGS, Meaning.WINNER),
        "date": table.columns(Meaning.DATE),
        "round": table.columns(Meaning.ROUND),
    }
    is_bare = np.isin(parts["result"], BARE_RESULTS)
    is_bare[is_bare] = [not name[-1].isdigit() for name in parts["second"][is_bare]]
    if is_bare.any() and (elsewhere["result"] or _are_teams_numbered(parts["first"], parts["result"])):
        parts["second"][is_bare] += " " + parts["result"][is_bare]  # It is the number of a team: `Owls 1`.
        parts["result"][is_bare] = ""
    wanted = (part for part in parts if part in SIDE_ROLES or (parts[part].any() and not elsewhere.get(part)))
    roles = ROLES | {"opening": ROLES["remark"]}
    return _with_columns(table, [(pairing, parts[part], roles[part]) for part in wanted])


def _are_teams_numbered(firsts: Array, results: Array) -> bool:
    """True if most first sides end in a figure, or some do in a list that may have no results at all."""
    names, written = set(firsts) - {""}, set(results[firsts != ""])
    numbered = sum(bool(re.search(" [0-9]$", name)) for name in names)
    return 2 * numbered > len(names) or (numbered > 0 and "" in written and "0" not in written)


def _with_titles_that_fit(table: Table, roles: Roles) -> Table:
    """Return a table that has no headings with the rows right above it that fit its patterns."""
    patterns = {column: role for column, role in roles.items() if roles_in(role)[1:]}
    if not patterns or table.heading_row is not None or not len(table.rows):
        return table

    def fits(row: int) -> bool:
        parts = (split_by(pattern, table.grid.text(row, column)) for column, pattern in patterns.items())
        return row in table.title_rows and all(map(all, parts))

    fitting = list(takewhile(fits, reversed(range(table.top))))
    titles = [row for row in table.title_rows if row not in fitting]
    return replace(table, rows=np.append(fitting[::-1], table.rows).astype(int), title_rows=titles)


def _with_cells_split(table: Table, roles: Roles) -> Table:
    """Return the table with a column for each part of the cells that a pattern describes."""
    for column, pattern in sorted(roles.items()):
        if parts := roles_in(pattern):
            texts = table.cells(column).parse(partial(split_by, pattern)).reshape(-1, len(parts)).T
            added = zip(texts, parts, strict=True)
            table = _with_columns(
                table, [(column, each, _heading_among(role, roles)) for each, role in added]
            )
    return table


def _with_columns(table: Table, columns: list[tuple[int, Array, Heading]]) -> Table:
    """Return the table with more columns, each given as its source, its text in each row and its role."""
    texts = np.full((len(columns), table.grid.height), "", object)
    texts[:, table.rows] = [each for _, each, _ in columns]
    grid = table.grid.with_derived(*zip((source for source, _, _ in columns), texts, strict=True))
    return replace(table, grid=grid, headings=[*table.headings, *(heading for _, _, heading in columns)])


def _with_names(table: Table, column: int, names: Array) -> Table:
    """Return the table with a side's column replaced by these `names`."""
    read = table.with_headings({column: Heading(Meaning.NUMBER)})
    return _with_columns(read, [(column, names, table.headings[column])])


def _with_ids_for_names(table: Table) -> Table:
    """Return a list that has only each side's ID with those for its names too."""
    ids = [] if table.columns(Meaning.NAME, Meaning.PAIRING) else table.columns(Meaning.ID)
    named = [
        (at, table.cells(at).parse(str), table.headings[at]._replace(meaning=Meaning.NAME)) for at in ids
    ]
    return _with_columns(table, named) if named else table


def _with_names_filled_down(table: Table, roles: Roles) -> Table:
    """Return the table with each name that is written once for a group in all its rows."""
    sides = {SIDE_ROLES[role].number for role in table.recipe.fill_down or () if role in SIDE_ROLES}
    for column in (at for at, role in roles.items() if role in SIDE_ROLES):
        if table.headings[column].number in sides:
            rows = table.with_skipped(table.rows)
            names = table.cells(column, rows)
            source = fill_down.sources(~names.parse(fill_down.is_as_above, bool))
            filled = names.parse(str)[source[rows.searchsorted(table.rows)]]
            is_caption = np.count_nonzero(table.grid.codes[table.rows], axis=1) < 2
            table = _with_names(table, column, np.where(is_caption, "", filled))
    return table


def _with_remarks_apart(table: Table) -> Table:
    """Return the table with a column of remarks for each side that has a name such as `Bo (default)`."""
    if "(" not in "".join(table.grid.texts):
        return table
    for column in table.columns(Meaning.NAME):
        names, remarks = table.cells(column).parse(_name_and_forfeit).reshape(-1, 2).T
        if remarks.any():
            table = _with_columns(_with_names(table, column, names), [(column, remarks, ROLES["remark"])])
    return table


def _name_and_forfeit(text: str) -> tuple[str, str]:
    name, _, word = text.removesuffix(")").rpartition("(")
    # In capitals it may be a club, and whoever has withdrawn may have played before.
    says_so = status_of(word) is Status.FORFEIT or word.lower() == "def"
    is_forfeit = (
        name and says_so and not word.isupper() and not vocabulary.is_word_for("words.withdrawn", word)
    )
    return (name.strip(), "forfeit") if is_forfeit else (text, "")


def _with_byes(table: Table) -> Table:
    """Return the table with `bye` for each name that its recipe says is one."""
    recipe = table.recipe
    for column in table.columns(Meaning.NAME) if BYE in dict(recipe.words).values() else ():
        names = table.cells(column).parse(lambda text: BYE if recipe.meaning_of(text) == BYE else text)
        table = _with_names(table, column, names)
    return table


def rows_of_partners(table: Table, names: list[int]) -> Array:
    """Return a mask of the rows that have nothing of their own but two names, right under a game's row."""
    grid, rows = table.grid, table.rows
    own = grid.codes[rows] != BLANK
    for row, column in grid.repeated:
        own[rows == row, column] = False
    # Beside a merged result, a row may repeat its date in full.
    results = table.columns(*RESULT_MEANINGS)
    merged = np.isin(rows, [row for row, column in grid.repeated if column in results])
    own[merged] &= grid.codes[rows[merged]] != grid.codes[rows[merged] - 1]
    only_names = own[:, names].all(axis=1) & (own.sum(axis=1) == len(names))
    follows_a_game = np.append(False, (np.diff(rows) == 1) & (own.sum(axis=1) > len(names))[:-1])
    return np.asarray(only_names & follows_a_game)


def _with_partners_joined(table: Table, names: list[int]) -> Table:
    """Return a list with each row of partners moved into the row above, as in `Ana / Eva`."""
    below = np.flatnonzero(rows_of_partners(table, names))
    for column in names:
        texts = table.cells(column).parse(lambda text: text.rstrip(" &+/"))
        texts[below - 1] += " / " + texts[below]
        table = _with_names(table, column, texts)
    return table.without(table.rows[below].tolist())


def _with_bold_winners(table: Table, names: list[int]) -> Table:
    """Return a list with a column for the winner: whichever side alone is in bold type."""
    sides = list({table.headings[column].number: column for column in reversed(names)}.values())
    bold = [table.grid.are_bold(table.rows, column) for column in sides]
    winners = np.full(len(table.rows), "", object)
    for column, is_bold in zip(sides, bold, strict=True):
        winners = np.where(is_bold & (sum(bold) == 1), table.cells(column).parse(str), winners)
    return _with_columns(table, [(min(names, default=0), winners, Heading(Meaning.WINNER, 1))])


def _with_owner(table: Table, opponents: int, owner: str) -> Table:
    """Return a log that names only opponents with a column for its owner, who is the first side."""
    names = np.where(table.are_about_somebody(opponents), owner, "")
    log = table.with_headings({opponents: ROLES["opponent"]})
    return _with_columns(log, [(opponents, names, ROLES["player"])])


def _with_names_from_headings(table: Table, scores: list[int]) -> Table:
    """Return a list with a column for each player's `scores` as one of two sides, or raise Refusal."""
    table = table.without([row for row in table.rows[-2:].tolist() if _is_a_total(table.grid.row(row))])
    grid, codes = table.grid, table.grid.block(table.rows, scores)
    for row in table.rows[np.count_nonzero(codes, axis=1) > 2][:1].tolist():
        raise Refusal("name-columns", grid.place(row), titles=table.describe(*scores))
    words = (filterfalse(_is_a_word_for_score, table.title(column).split()) for column in scores)
    names = np.array(list(map(" ".join, words)), object)
    seats, added = np.argsort(codes == BLANK, axis=1, kind="stable"), []
    for seat, side in zip(seats.T, SIDES[SideLabel.PLAIN], strict=False):
        figures = grid.text_array[codes[np.arange(len(codes)), seat]]
        added += [(side, np.where(figures != "", names[seat], "")), (f"{side}-score", figures)]
    read = table.with_headings(dict.fromkeys(scores, Heading(Meaning.NUMBER)))
    return _with_columns(read, [(scores[0], texts, ROLES[role]) for role, texts in added])


def _is_a_total(texts: list[str]) -> bool:
    return any(vocabulary.opens_with("words.total", text) for text in texts)


def _with_rows_joined(table: Table, named: int) -> Table:
    """Return a list that has a row for each side with the second's cells in the first's row.

    The two rows have the same `game`, or else follow each other. Raise Refusal for a row with no partner.
    """
    grid, rows = table.grid, table.rows[table.are_about_somebody(named)]
    game = table.column(Meaning.GAME)
    keys = np.arange(len(rows)) // 2 if game is None else grid.codes[rows, game]
    games, _ = pd.factorize(keys)
    if game is not None:  # A number may be written in the first row only.
        games = np.where(keys == BLANK, np.roll(games, 1), games)
    for row in rows[np.bincount(games, minlength=1)[games] != 2][:1].tolist():
        raise Refusal("uneven-sides.rows", grid.place(row, named), value=grid.text(row, named))
    firsts, seconds = rows[np.argsort(games, kind="stable")].reshape(-1, 2).T
    headings, added = list(table.headings), []
    for column in table.columns(*_OF_EACH_ROWS_SIDE):
        texts = np.full(grid.height, "", object)
        texts[firsts] = grid.text_array[grid.codes[seconds, column]]
        added.append((column, texts[table.rows], headings[column]._replace(number=2)))
        headings[column] = headings[column]._replace(number=1)
    return _with_columns(replace(table, headings=headings), added).without(seconds.tolist())
