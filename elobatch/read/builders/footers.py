"""Notes under a table, which must not become players."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean, median

from elobatch.model.inputs.recipe import PLAYER
from elobatch.read import vocabulary
from elobatch.read.table import Table
from elobatch.read.values import cells

Statistic = Callable[[list[float]], float]

_FIGURES_BY_WORD: dict[str, Sequence[Statistic]] = {
    "words.total": (sum, fmean),
    "words.statistic": (median, max, min, len),
}
_PARTICLE = 4
"""A lower-case word of at most this many letters may be part of a name: de, van, dela."""


def is_note(table: Table, row: int, name: str) -> bool:
    """True if a row with no figures is a total or a footnote, judging by its wording.

    Somebody added after a blank row is still a player.
    """
    if (name, PLAYER) in table.recipe.words:
        return False
    first = next(filter(None, table.grid.row(row)), "")
    is_labelled = vocabulary.opens_with("labels.footer", first) and first != name
    if is_labelled or sums_up(table, row, first):
        return True
    labelled = vocabulary.opens_with("labels.footer", name)
    if not is_set_apart(table, row):
        return labelled and bool(re.search("[0-9:]", name))
    words = name.split()
    is_sentence = name[:1].isupper() and any(each.islower() and len(each) > _PARTICLE for each in words)
    has_signs = re.search(r"[:@*©]|(^| )[0-9].* |[0-9]{4}|\w{3}\.$", name)
    return labelled or is_sentence or len(words) > 5 or bool(has_signs)


def sums_up(table: Table, row: int, label: str) -> bool:
    """True for a row such as `Total`, `Highest` or `Club average`, unless the recipe calls it a player.

    `Total Football` may be a team, and `Finn Total` or `Max` a player, so those need a figure to prove it.
    """
    if (label, PLAYER) in table.recipe.words:
        return False
    is_no_name = not label.islower() and re.search(r":| [a-z]{4}", label)
    for key, statistics in _FIGURES_BY_WORD.items():
        if vocabulary.has_word(key, label):
            return bool(
                vocabulary.is_word_for(key, label) or is_no_name or _has_one_of(statistics, table, row)
            )
    may_be_one = vocabulary.is_word_for("words.statistic_or_name", label) and is_set_apart(table, row)
    return may_be_one and _has_one_of(_FIGURES_BY_WORD["words.statistic"], table, row)


def _has_one_of(statistics: Sequence[Statistic], table: Table, row: int) -> bool:
    """True if one of a row's figures is such a statistic of those above it."""
    for column in range(table.grid.width):
        own = cells.number(table.grid.text(row, column))
        above = [cells.number(table.grid.text(each, column)) for each in table.rows[table.rows < row]]
        figures = list(filter(None, above))
        # Many players share a starting rating or a fee.
        if not own or len(figures) < 2 or figures.count(own) > 1:
            continue
        if any(abs(own - each(figures)) < 1 for each in statistics):
            return True
    return False


def is_set_apart(table: Table, row: int) -> bool:
    """True if a blank row stands between `row` and the table's first row."""
    return bool(table.rows.searchsorted(row) < row - table.rows[0])
