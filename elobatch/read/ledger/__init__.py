"""The ledger of a table's cells. Each filled one was used, is ignored for a reason, or is unexplained."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from elobatch.model.inputs.recipe import Recipe
from elobatch.model.problems.findings import Finding
from elobatch.read.table import Table


class Doubt(NamedTuple):
    """A finding about unexplained cells, with the recipes that would explain them."""

    finding: Finding
    recipes: Collection[Recipe] = ()


def skipping_rows(table: Table, rows: list[int]) -> Recipe:
    """Return the table's recipe with these rows skipped too."""
    skipped = {*table.recipe.skip_rows, *(row + 1 for row in rows)}
    return replace(table.recipe, skip_rows=tuple(sorted(skipped)))
