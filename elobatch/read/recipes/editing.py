"""Changing the text of a recipe file, with its comments left in place."""

import re
from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.model.problems.findings import Findings
from elobatch.read.recipes.book import is_for, names_one_sheet, only_corrects
from elobatch.read.recipes.parsing import TABLE_HEADER, read_recipes

_is_a_comment = re.compile(r"\s*#").match


class PartKind(StrEnum):
    """What a part of an entry is."""

    WORD = auto()
    ROW = auto()
    CELL = auto()
    ALL_SKIPPED_ROWS = auto()
    READING = auto()
    """All that it says of its table as a whole."""


class Part(NamedTuple):
    """Something that an entry says, and that can be taken back by itself."""

    kind: PartKind
    key: str = ""
    """Which word, row or cell."""


def recipes_in(text: str) -> list[Recipe]:
    """Return the entries of a recipe file as far as they can be read."""
    return [each.recipe for each in read_recipes("", text, Findings())]


def with_entry(text: str, new: Recipe) -> str:
    """Return a sound recipe file with an entry added, in place of any that it says more than."""
    entries, (opening, *blocks) = recipes_in(text), _blocks_of(text)
    # The first entry that fits a table wins, so the narrower must come first.
    at = next((at for at, each in enumerate(entries) if _narrowness(each) <= _narrowness(new)), len(entries))
    # Corrections outlast the entry that they were saved in.
    kept = [each for old in entries if _is_outdated_by(old, new) for each in old.corrections]
    new = new if new.corrections else replace(new, corrections=tuple(kept))
    pairs = zip(entries, blocks, strict=True)
    blocks = [_comments_in(block) if _is_outdated_by(old, new) else block for old, block in pairs]
    if new != Recipe(new.file, new.sheet, new.rows):
        blocks.insert(at, new.as_toml())
    return _joined([opening, *blocks])


def without_entry(text: str, old: Recipe) -> str:
    """Return a sound recipe file without an entry, if it has it."""
    opening, *blocks = _blocks_of(text)
    entries = zip(recipes_in(text), blocks, strict=True)
    return _joined([opening, *(_comments_in(block) if each == old else block for each, block in entries)])


def without_part(entry: Recipe, part: Part) -> Recipe:
    """Return what is left of an entry without one of its parts."""
    match part.kind:
        case PartKind.WORD:
            return replace(entry, words=tuple(each for each in entry.words if each[0] != part.key))
        case PartKind.CELL:
            return replace(
                entry, corrections=tuple(each for each in entry.corrections if each.cell != part.key)
            )
        case PartKind.ROW:
            return _without_rows(entry, [each for each in entry.named_rows if str(each) == part.key])
        case PartKind.ALL_SKIPPED_ROWS:
            return _without_rows(entry, entry.skip_rows)
    # Without a file, only its headings say which tables its words are for.
    words = entry.words if entry.file else ()
    rest = Recipe(entry.file, entry.sheet, entry.rows, words=words, corrections=entry.corrections)
    return rest if entry.layout is Layout.SKIP else rest.with_rows_of(entry)


def _without_rows(entry: Recipe, numbers: Collection[int]) -> Recipe:
    return replace(
        entry,
        skip_rows=tuple(each for each in entry.skip_rows if each not in numbers),
        rematches=tuple(each for each in entry.rematches if each not in numbers),
        row_texts=tuple(each for each in entry.row_texts if each[0] not in numbers),
    )


def with_sheet_renamed(text: str, old: Grid, new: str) -> str:
    """Return a sound recipe file whose entries for one sheet of one file are for its new name."""
    opening, *blocks = _blocks_of(text)
    for at, entry in enumerate(recipes_in(text)):
        if names_one_sheet(entry) and is_for(entry, old):
            blocks[at] = f"{_comments_in(blocks[at])}\n{replace(entry, sheet=new).as_toml()}"
    return _joined([opening, *blocks])


def _blocks_of(text: str) -> list[str]:
    """Return what precedes the entries, and then the lines of each, with the comments just above it."""
    lines, entries = text.splitlines(), recipes_in(text)
    tops = [number for number, line in enumerate(lines) if TABLE_HEADER.match(line)]
    if len(tops) != len(entries):  # They are written as one inline array.
        return [_comments_in(text), *(each.as_toml() for each in entries)]
    for at in range(len(tops)):
        while tops[at] and _is_a_comment(lines[tops[at] - 1]):
            tops[at] -= 1
    return ["\n".join(lines[top:end]) for top, end in zip([0, *tops], [*tops, None], strict=True)]


def _comments_in(block: str) -> str:
    return "\n".join(filter(_is_a_comment, block.splitlines()))


def _joined(blocks: list[str]) -> str:
    return "\n".join(f"{each.strip()}\n" for each in blocks if each.strip())


def _narrowness(recipe: Recipe) -> tuple[int, ...]:
    """Return a key that is higher for an entry that fits fewer tables. To skip a sheet comes before all."""
    skips_a_sheet = recipe.layout is Layout.SKIP and recipe.file is not None and not recipe.columns
    marks = (each is not None for each in (recipe.file, recipe.sheet, recipe.rows))
    return skips_a_sheet, *marks, len(recipe.columns)


def _is_outdated_by(old: Recipe, new: Recipe) -> bool:
    """True if a new entry fits every table that an old one was written for."""
    if (old.file, old.sheet, old.rows) != (new.file, new.sheet, new.rows):
        return False
    if (old.layout is Layout.SKIP) != (new.layout is Layout.SKIP) or only_corrects(old) != only_corrects(new):
        return False
    was, now = ({text for _, text in each.columns} for each in (old, new))
    is_for_one_file = old.file is not None and "*" not in old.file
    return was <= now if is_for_one_file else was == now
