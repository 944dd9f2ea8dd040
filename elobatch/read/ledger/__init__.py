"""The ledger of a table's cells. Each filled one was used, is ignored for a reason, or is unexplained."""

from collections.abc import Collection
from typing import NamedTuple

from elobatch.model.inputs.recipe import Recipe
from elobatch.model.problems.findings import Finding


class Doubt(NamedTuple):
    """A finding about unexplained cells, with the recipes that would explain them."""

    finding: Finding
    recipes: Collection[Recipe] = ()
