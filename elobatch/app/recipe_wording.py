"""Recipes in words, for people who never see their files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from elobatch.app.visit import words
from elobatch.model.choices import Pool
from elobatch.model.inputs.recipe import BLACK, BYE, PLAYER, Correction, Layout, Recipe
from elobatch.model.problems.answers import Answer
from elobatch.model.problems.findings import Finding
from elobatch.model.text import shorten, squash
from elobatch.read.recipes.editing import Part, PartKind
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.recipes.roles import heading_for
from elobatch.read.vocabulary import heading_of

_MOST_PHRASES, _FEW_COLUMNS, _MOST_ROWS_APART = 8, 3, 30
_LAYOUTS = {
    Layout.GAMES: "list",
    Layout.GRID: "round-robin",
    Layout.SWISS: "swiss",
    Layout.PLAYERS: "players",
}
_RESULTS = {
    "first": "1-0",
    "draw": "1/2-1/2",
    "second": "0-1",
    "first-forfeit": "+:-",
    "second-forfeit": "-:+",
}
_STATUSES = {"forfeit": "forfeit", "cancelled": "cancelled", "not-rated": "not rated"}
_MEANINGS = {meant: key for key, meant in (_RESULTS | _STATUSES).items()} | {
    "½-½": "draw",
    "not played": "cancelled",
    "*": "cancelled",
    "-": "nothing",
    "": "nothing",
    PLAYER: "player",
    BYE: "bye",
    "ret.": "retired",
    BLACK: "black",
}
"""The key of the wording for what a recipe's `words` may say."""


def phrases_of(answer: Answer, rivals: Sequence[Answer]) -> list[str]:
    """Return what an answer says, leaving out what all its `rivals` say too, and what holds already."""
    readings = [set(_phrases(each.entry)) for each in rivals if each.entry.layout is not Layout.SKIP]
    common = set.intersection(*readings) if len(readings) > 1 else set()
    telling = [each for each in _phrases(answer.entry) if each not in common]
    known = set(_phrases(answer.until_now)) if answer.until_now else set()
    return _first_of([each for each in telling if each not in known] or telling)


def description_of(entry: Recipe) -> list[str]:
    """Return what an entry says, for the list of answers. There it has no question to give it a meaning."""
    phrases = [*_phrases(entry), *_shape_phrases(entry)]
    return _first_of(
        phrases or [_column_phrase(*each) for each in entry.columns] or [words("recipe.as-usual")]
    )


def removable_parts(entry: Recipe) -> Iterator[tuple[str, Part]]:
    """Yield what an entry says in parts that can be removed apart, each in words."""
    general = replace(entry, corrections=(), words=()).with_rows_of(Recipe())
    if general.says_how or general == entry:
        yield "; ".join(description_of(general)), Part(PartKind.READING)
    for word, meant in entry.words:
        yield _word_phrase(word, meant), Part(PartKind.WORD, word)
    texts, has_many_skips = dict(entry.row_texts), len(entry.skip_rows) > _MOST_ROWS_APART
    if has_many_skips:
        yield (
            words("recipe.skip-rows", rows=shorten(", ".join(map(str, entry.skip_rows)))),
            Part(PartKind.ALL_SKIPPED_ROWS),
        )
    for number in entry.rematches if has_many_skips else entry.named_rows:
        key = "recipe.skipped-row" if number in entry.skip_rows else "recipe.rematch-row"
        yield words(key, row=shorten(texts.get(number, str(number)), 80)), Part(PartKind.ROW, str(number))
    for each in entry.corrections:
        yield _correction_phrase(each), Part(PartKind.CELL, each.cell)


def _word_phrase(word: str, meant: str) -> str:
    called = words(f"recipe.meaning.{_MEANINGS[meant]}") if meant in _MEANINGS else meant
    return words("recipe.word-is", value=shorten(word, 25), meant=called)


def _correction_phrase(correction: Correction) -> str:
    return f"{correction.cell}: {shorten(correction.was, 25) or '–'} → {shorten(correction.now, 25) or '–'}"


def _first_of(phrases: list[str]) -> list[str]:
    return phrases[:_MOST_PHRASES] + ["…"] * (len(phrases) > _MOST_PHRASES)


def meanings_for(finding: Finding) -> list[tuple[str, str]]:
    """Return what a finding's word may mean, each as a key of the wording and a recipe's text."""
    if finding.key == "remark-ignored.caption":
        pools = [(f"pool.{pool}", str(pool)) for pool in Pool]
        return [*pools, *((f"recipe.meaning.{key}", meant) for key, meant in _STATUSES.items())]
    is_a_remark = finding.key in ("remark-ignored", "remark-ignored.draw")
    meanings = _STATUSES | {"nothing": "-"} if is_a_remark else _RESULTS | {"cancelled": "not played"}
    return [(f"recipe.meaning.{key}", meant) for key, meant in meanings.items()]


def _phrases(entry: Recipe) -> Iterator[str]:
    """Yield a few words for each thing that an entry says, the most telling first."""
    if entry.layout is Layout.SKIP:
        yield words("recipe.skip")
    if entry.skip_rows:
        yield words("recipe.skip-rows", rows=shorten(", ".join(map(str, entry.skip_rows))))
    if entry.first_month:
        yield words("recipe.first-month", month=words.month(entry.first_month))
    if entry.cells:
        yield words(f"recipe.cells.{entry.cells}")
    if entry.reports is not None:
        yield words("recipe.reports" if entry.reports else "recipe.no-reports")
    if entry.doubled is not None:
        yield words("recipe.doubled" if entry.doubled else "recipe.no-reports")
    if entry.partners_below:
        yield words("recipe.partners-below")
    if entry.bold_wins:
        yield words("recipe.bold-wins")
    if entry.owner:
        yield words("recipe.owner", name=entry.owner)
    yield from map(_correction_phrase, entry.corrections)
    yield from (_word_phrase(*each) for each in entry.words)
    for role, column in sorted(entry.columns, key=lambda each: each[0] != "ignore"):
        if (
            len(entry.columns) > _FEW_COLUMNS
            and heading_of(squash(column)).meaning is heading_for(role).meaning
        ):
            continue  # It goes without saying.
        yield _column_phrase(role, column)


def _shape_phrases(entry: Recipe) -> Iterator[str]:
    """Yield a few words for each thing that an entry says of how its table is laid out."""
    if entry.layout in _LAYOUTS:
        yield words(f"layout.{_LAYOUTS[entry.layout]}")
    if entry.heading_row is not None:
        yield words(
            "recipe.heading-row" if entry.heading_row else "recipe.no-headings", row=entry.heading_row
        )
    if entry.fill_down:
        yield words("recipe.fill-down")


def _column_phrase(role: str, column: str) -> str:
    key = "recipe.column-ignored" if role == "ignore" else "recipe.column-is"
    return words(key, column=shorten(column, 25), role=_role_in_words(role))


def _role_in_words(role: str) -> str:
    """Return a role as the menus call it. One that they lack goes by its side and its meaning."""
    if parts := roles_in(role):
        return ", ".join(map(_role_in_words, parts))
    heading = heading_for(role)
    if f"role.{role}" in words:
        return words(f"role.{role}")
    side, meaning = role.partition("-")[0], f"role.{heading.meaning.role}"
    called = words(meaning) if meaning in words else heading.meaning.role
    return f"{words(f'role.{side}')}: {called}" if heading.number else called
