"""Turning readings into the answers of a question, and into the entries of a recipe file."""

import re
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.model.problems.answers import Answer
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import shorten, squash, tidy
from elobatch.read import thresholds
from elobatch.read.context import ReadContext
from elobatch.read.propose.headings import heads_a_list
from elobatch.read.propose.proposal import Proposal
from elobatch.read.recipes.anchors import anchored
from elobatch.read.recipes.book import as_option
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.recipes.roles import (
    RESULT_MEANINGS,
    Roles,
    columns_headed,
    heading_for,
    locate,
    name_of_column,
)
from elobatch.read.vocabulary import Meaning, heading_of
from elobatch.read.weigh import Verdict
from elobatch.read.weigh.reading import Reading, try_reading

_RESULTS = {1: "1-0", 0.5: "½-½", 0: "0-1"}
_FORFEITS = {1: "+:-", 0.5: "½-½", 0: "-:+"}


def answers_from(readings: list[Reading], verdict: Verdict, context: ReadContext) -> list[Answer]:
    """Return an answer for each reading, whose examples are the first games in which they differ."""
    answers = []
    for reading in readings:
        examples = _games_in_words(reading.first_sides(thresholds.FEW, unlike=readings))
        answers.append(answer_from(reading.table.recipe, verdict, context, reading.games, examples))
    return answers


def answer_from(
    recipe: Recipe, verdict: Verdict, context: ReadContext, games: int = 0, examples: tuple[str, ...] = ()
) -> Answer:
    """Return the answer that reads a table by this recipe."""
    options = "" if context.for_club else _as_options(recipe, verdict)
    until_now = verdict.taken.table.recipe if verdict.taken else None
    return Answer(
        _entry_of_answer(recipe, verdict),
        games,
        examples,
        options,
        until_now,
    )


def tried(recipes: Iterable[Recipe], verdict: Verdict, context: ReadContext) -> list[Answer]:
    """Return an answer for each of these recipes that builds with no more errors than the table has now."""
    errors = verdict.taken.findings.error_count if verdict.taken else 0
    readings = (try_reading(verdict.block, Proposal(each), verdict.header, context) for each in recipes)
    sound = [each for each in readings if each.games and each.findings.error_count <= errors]
    return answers_from(sound, verdict, context)


def skipping(verdict: Verdict) -> Answer:
    """Return the answer that a table is not to be read."""
    return Answer(_entry_of_answer(Recipe(layout=Layout.SKIP), verdict))


def pinned_entry(recipe: Recipe, verdict: Verdict) -> Recipe:
    """Return a recipe as an entry for this table alone."""
    grid, rows = verdict.block.grid, verdict.given.rows or verdict.area
    pinned = replace(recipe, file=tidy(grid.file), sheet=grid.sheet and tidy(grid.sheet), rows=rows)
    has_letters = not all(columns_headed(text, verdict.block.titles) for _, text in recipe.columns)
    if has_letters and recipe.layout is Layout.GAMES and not recipe.sample_row:
        pinned = replace(pinned, sample_row=tuple(grid.row(verdict.block.top)[: grid.width]))
    return anchored(pinned, grid)


def _entry_of_answer(recipe: Recipe, verdict: Verdict) -> Recipe:
    """Return a recipe as an entry that fits its table, and no other that it could misread.

    One that goes by unusual headings alone also fits next month's file.
    """
    block = verdict.block
    by_headings = recipe.columns and all(columns_headed(text, block.titles) for _, text in recipe.columns)
    is_its_own = recipe.named_rows or recipe.row_texts or recipe.first_month or recipe.heading_row is not None
    if is_its_own or verdict.is_imagined or not by_headings:
        return pinned_entry(recipe, verdict)
    meanings = {heading_of(squash(text)).meaning for _, text in recipe.columns}
    has_own_words = recipe.words and not meanings <= {Meaning.UNKNOWN, Meaning.DATE}
    is_particular = has_own_words or recipe.owner or recipe.cells or recipe.fill_down or recipe.doubled
    own_file = tidy(block.grid.file) if is_particular or Meaning.UNKNOWN not in meanings else None
    # The next sheet may be somebody else's log.
    own_sheet = tidy(block.grid.sheet) if recipe.owner and block.grid.sheet else recipe.sheet
    return replace(recipe, file=verdict.given.file or own_file, sheet=own_sheet)


def _as_options(recipe: Recipe, verdict: Verdict) -> str:
    """Return the `--column` options that say as much as a recipe, or "" if it takes more than those."""
    roles, titles = _roles_to_name(recipe, verdict), verdict.block.titles
    # A letter stands in for a heading that a shell would make something of.
    plain = [bool(re.fullmatch(r"[\w ]+", title)) for title in titles]
    typed = [(roles[at], name_of_column(at, titles, by_letter=not plain[at])) for at in sorted(roles)]
    return (
        "" if any("$" in text or roles_in(role) for role, text in typed) else " ".join(map(as_option, typed))
    )


def _roles_to_name(recipe: Recipe, verdict: Verdict) -> Roles:
    """Return the roles that would not be proposed anyway, or none if the recipe needs other keys too."""
    block, is_list = verdict.block, recipe.layout is Layout.GAMES
    roles, rest = locate(recipe.columns, block.titles), replace(recipe, columns=())
    if verdict.area or (is_list and "name" in roles.values()):
        return {}
    if verdict.taken and recipe != (usual := verdict.taken.table.recipe):
        changed = dict(roles.items() - locate(usual.columns, block.titles).items())
        return changed if rest == replace(usual, columns=()) else {}
    if rest != Recipe(layout=recipe.layout, fill_down=recipe.fill_down):
        return {}
    if is_list and not heads_a_list(block):
        return roles
    results = block.columns(*RESULT_MEANINGS, Meaning.WINNER) if is_list else []
    is_headed_so = {at: heading_for(role).meaning is block.headings[at].meaning for at, role in roles.items()}
    return {at: role for at, role in roles.items() if at in results or not is_headed_so[at]}


def _games_in_words(games: pd.DataFrame) -> tuple[str, ...]:
    """Return each game as a text such as `Ada – Bo 1-0`."""
    listed = []
    for name, rival, kind, score in games[["name", "rival", "kind", "score"]].to_numpy():
        result = (_FORFEITS if kind == GameKind.FORFEIT else _RESULTS)[score]
        listed.append(f"{shorten(name, 40)} – {shorten(rival, 40)} {result}")
    return tuple(listed)
