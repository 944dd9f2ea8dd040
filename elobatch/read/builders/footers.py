"""Notes under a table, which must not become players."""

import re
from statistics import fmean

from elobatch.read import vocabulary
from elobatch.read.table import Table
from elobatch.read.values import cells

_PARTICLE = 4
"""A lower-case word of at most this many letters may be part of a name: de, van, dela."""


def is_note(table: Table, row: int, name: str) -> bool:
    """True if a row with no figures is a total or a footnote, judging by its wording.

    Somebody added after a blank row is still a player.
    """
    first = next(filter(None, table.grid.row(row)), "")
    is_labelled = vocabulary.opens_with("labels.footer", first) and first != name
    if is_labelled or vocabulary.is_word_for("words.total", first) or is_a_named_total(table, row, first):
        return True
    labelled = vocabulary.opens_with("labels.footer", name)
    if not is_set_apart(table, row):
        return labelled and bool(re.search("[0-9:]", name))
    words = name.split()
    is_sentence = name[:1].isupper() and any(each.islower() and len(each) > _PARTICLE for each in words)
    has_signs = re.search(r"[:@*©]|(^| )[0-9].* |[0-9]{4}|\w{3}\.$", name)
    return labelled or is_sentence or len(words) > 5 or bool(has_signs)


def is_a_named_total(table: Table, row: int, label: str) -> bool:
    """True for `Total subs` or `Club average`, and for `Club Average` beside a column's sum or mean.

    `Total Football` may be a team, and `Finn Total` a player.
    """
    if not vocabulary.has_word("words.total", label):
        return False
    is_no_name = not label.islower() and re.search(r":| [a-z]{4}", label)

    def sums_up(column: int) -> bool:
        above = [cells.number(table.grid.text(each, column)) for each in table.rows[table.rows < row]]
        figures, own = list(filter(None, above)), cells.number(table.grid.text(row, column))
        if own is None or len(figures) < 2 or own in figures:
            return False
        return any(abs(own - each) < 1 for each in (sum(figures), fmean(figures)))

    return bool(is_no_name) or any(map(sums_up, range(table.grid.width)))


def is_set_apart(table: Table, row: int) -> bool:
    """True if a blank row stands between `row` and the table's first row."""
    return bool(table.rows.searchsorted(row) < row - table.rows[0])
