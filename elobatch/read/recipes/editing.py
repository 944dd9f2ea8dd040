"""Changing the text of a recipe file, with its comments left in place."""

from typing import Any

import tomlkit

from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.model.problems.findings import Findings
from elobatch.read.recipes.parsing import read_recipes


def recipes_in(text: str) -> list[Recipe]:
    """Return the entries of a recipe file as far as they can be read."""
    return [each.recipe for each in read_recipes("", text, Findings())]


def with_entry(text: str, new: Recipe) -> str:
    """Return a sound recipe file with an entry added, in place of the one that it says more than."""
    entries, document = recipes_in(text), tomlkit.parse(text)
    if not entries:
        return f"{text.rstrip()}\n\n{new.as_toml()}\n".lstrip()
    tables: Any = document["table"]
    # The first entry that fits a table wins, so the narrower must come first.
    at = next((at for at, each in enumerate(entries) if _narrowness(each) <= _narrowness(new)), len(entries))
    for old in [at for at, each in enumerate(entries) if _is_outdated_by(each, new)][:1]:
        del tables[old]
        at = min(at, old)
    added: Any = tomlkit.parse(f"{new.as_toml()}\n\n")["table"]
    tables.insert(at, added[0])
    return document.as_string()


def without_entry(text: str, old: Recipe) -> str:
    """Return a sound recipe file without an entry, if it has it."""
    entries, document = recipes_in(text), tomlkit.parse(text)
    if old in entries:
        tables: Any = document["table"]
        del tables[entries.index(old)]
    return document.as_string()


def _narrowness(recipe: Recipe) -> tuple[bool, ...]:
    """Return a key that is higher for an entry that fits fewer tables. To skip a sheet comes before all."""
    skips_a_sheet = recipe.layout is Layout.SKIP and recipe.file is not None and not recipe.columns
    return skips_a_sheet, recipe.file is not None, recipe.sheet is not None, recipe.rows is not None


def _is_outdated_by(old: Recipe, new: Recipe) -> bool:
    """True if a new entry is for the same tables as an old one, and names all of its columns."""
    is_for_the_same = (old.file, old.sheet, old.rows) == (new.file, new.sheet, new.rows)
    skips_alike = (old.layout is Layout.SKIP) == (new.layout is Layout.SKIP)
    return (
        is_for_the_same
        and skips_alike
        and {text for _, text in old.columns} <= {text for _, text in new.columns}
    )
