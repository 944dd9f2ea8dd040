"""Notes under a table, which must not become players."""

import re
from collections.abc import Iterator
from statistics import fmean

from elobatch.model.inputs.recipe import PLAYER
from elobatch.read import vocabulary
from elobatch.read.table import Table
from elobatch.read.values import cells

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
    """True for a row such as `Total`, `Highest rating` or `Club average`, unless it is said to be a player.

    `Total Football` may be a team, and `Finn Total` or `Max` a player, so those need a figure to prove it.
    """
    if (label, PLAYER) in table.recipe.words:
        return False
    opening, _, rest = label.partition(" ")
    is_of_ratings = vocabulary.is_word_for("headings.rating", rest)
    if vocabulary.is_word_for(("words.total", "words.statistic"), opening if is_of_ratings else label):
        return True
    if vocabulary.has_word("words.total", label):
        is_no_name = not label.islower() and re.search(r":| [a-z]{4}", label)
        figures = (each for each in _figures_under_others(table, row) if each[0] not in each[1])
        return bool(is_no_name) or any(
            abs(own - total(above)) < 1 for own, above in figures for total in (sum, fmean)
        )
    if not (vocabulary.is_word_for("words.statistic_or_name", label) and is_set_apart(table, row)):
        return False
    figures = (each for each in _figures_under_others(table, row) if each[1].count(each[0]) < 2)
    return any(own in (max(above), min(above), len(above)) for own, above in figures)


def _figures_under_others(table: Table, row: int) -> Iterator[tuple[float, list[float]]]:
    """Yield each of a row's figures that has several above it, with those."""
    for column in range(table.grid.width):
        own = cells.number(table.grid.text(row, column))
        above = (cells.number(table.grid.text(each, column)) for each in table.rows[table.rows < row])
        if own and len(figures := list(filter(None, above))) > 1:
            yield own, figures


def is_set_apart(table: Table, row: int) -> bool:
    """True if a blank row stands between `row` and the table's first row."""
    return bool(table.rows.searchsorted(row) < row - table.rows[0])
