"""The column of a club's members table that keeps somebody out of all that is published."""

import re

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.text import squash
from elobatch.read import vocabulary
from elobatch.read.context import ReadContext
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.vocabulary import Meaning

_CONTACT = re.compile(r"\S+@\S+|[+(]*[0-9](?:[ ./()-]*[0-9]){6,}")
_LETTERS_PER_TYPO = 5
"""A heading may have one wrong letter for every this many letters of the right word."""


def hidden_columns(table: Table) -> list[int]:
    """Return the columns headed Hidden or the like, but not a `Private` over phone numbers or addresses."""
    private = [at for at in table.columns(Meaning.HIDDEN) if squash(table.title(at)).startswith("priv")]
    return [at for at in table.columns(Meaning.HIDDEN) if not (at in private and _holds_contacts(table, at))]


def read_hidden(table: Table, rows: Array, context: ReadContext, *, members: bool) -> Array:
    """Return for each row 1 for a yes in any Hidden column, 0 for an explicit no, and NaN if nothing says.

    A players table among a club's results can hide somebody too, but only its `members` table can show them.
    """
    hidden = np.full(len(rows), np.nan)
    for column in hidden_columns(table) if context.for_club else ():
        marks = table.cells(column, rows)
        parser = _parse_hidden_mark if members else lambda text: cells.yes_or_no(text) or np.nan
        said = context.parse(marks, parser, "bad-yes-no.hidden")
        hidden = np.fmax(hidden, said)
    if members:
        _report_unclear_marks(table, context)
    return hidden


def _parse_hidden_mark(text: str) -> float | None:
    """Return true for a yes, false for a no, NaN for a blank or a dash, and None for anything else."""
    return cells.yes_or_no(text) if cells.plain(text).strip("-") else np.nan


def _holds_contacts(table: Table, column: int) -> bool:
    """True if every filled cell is an e-mail address or a telephone number. Anything else may be a mark."""
    filled = list(filter(None, table.cells(column).texts))
    return bool(filled) and all(_CONTACT.fullmatch(text) and not dates.readings(text) for text in filled)


def _report_unclear_marks(table: Table, context: ReadContext) -> None:
    """Record an error for marks that were most likely meant to hide somebody, and would not.

    They stand under a heading that is nearly Hidden, or have slipped into the column after it.
    """
    for column in table.columns(Meaning.UNKNOWN):
        marks, title = table.cells(column), table.title(column)
        if not any(marks.texts) or _holds_contacts(table, column):
            continue
        # Words such as Listed and Display also head years and names.
        are_marks = any(text and cells.yes_or_no(text) is not None for text in marks.texts)
        may_show = are_marks and vocabulary.is_word_for("labels.visibility_alone", title)
        if title and (may_show or _is_nearly_hidden(title)):
            context.findings.error("hidden-unclear", table.grid.place(table.heading_row, column), value=title)
        elif not title and column - 1 in table.columns(Meaning.HIDDEN):
            for index in marks.where(cells.yes_or_no):
                context.findings.error("hidden-unclear.slipped", marks.place(index), value=marks.text(index))


def _is_nearly_hidden(title: str) -> bool:
    """True if a heading speaks of visibility, or is a word for Hidden with a typing mistake."""
    from rapidfuzz.distance import OSA  # It is slow to load, and few tables have such a column.

    # To exclude somebody from the prizes is not to hide them.
    has_lists = vocabulary.has_word("labels.publication", title)
    excludes = (vocabulary.opens_with if has_lists else vocabulary.is_word_for)("labels.exclusion", title)
    if excludes or vocabulary.has_word("labels.visibility", title):
        return True
    words = (word for word in vocabulary.known("headings.hidden") if word[0] == squash(title)[:1])
    return any(OSA.distance(squash(title), word) <= max(1, len(word) // _LETTERS_PER_TYPO) for word in words)
