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
_LETTERS_FOR_A_SLIP = 5
"""A heading may have one wrong letter for so many that the right word has."""


def hidden_columns(table: Table) -> list[int]:
    """Return those headed Hidden or the like, but not a `Private` over telephone numbers or addresses."""
    return [column for column in table.columns(Meaning.HIDDEN) if not _holds_contacts(table, column)]


def read_hidden(table: Table, rows: Array, context: ReadContext, *, members: bool) -> Array:
    """Return 1 for a yes in any such column, 0 for an explicit no, and NaN where nothing says.

    A players table among a club's results can hide somebody too, but only its `members` table can show them.
    """
    hidden = np.full(len(rows), np.nan)
    for column in hidden_columns(table) if context.for_club else ():
        marks = table.cells(column, rows)
        said = context.parse(marks, _mark if members else _only_yes, "bad-yes-no.hidden")
        hidden = np.fmax(hidden, said)
    if members:
        _refuse_near_headings(table, context)
    return hidden


def _mark(text: str) -> float | None:
    return cells.yes_or_no(text) if cells.plain(text).strip("-") else np.nan


def _only_yes(text: str) -> float:
    return 1 if cells.yes_or_no(text) else np.nan


def _holds_contacts(table: Table, column: int) -> bool:
    """True if every filled cell is an e-mail address or a telephone number. Anything else may be a mark."""
    filled = list(filter(None, table.cells(column).texts))
    return bool(filled) and all(_CONTACT.fullmatch(text) and not dates.readings(text) for text in filled)


def _refuse_near_headings(table: Table, context: ReadContext) -> None:
    """Record an error for marks that were most likely meant to hide somebody, and would not."""
    for column in table.columns(Meaning.UNKNOWN):
        marks, title = table.cells(column), table.title(column)
        if not any(marks.texts) or _holds_contacts(table, column):
            continue
        if title and _is_nearly_hidden(title):
            context.findings.error("hidden-unclear", table.grid.place(table.heading_row, column), value=title)
        elif not title and column - 1 in table.columns(Meaning.HIDDEN):
            for index in marks.where(cells.yes_or_no):
                context.findings.error("hidden-unclear.slipped", marks.place(index), value=marks.text(index))


def _is_nearly_hidden(title: str) -> bool:
    from rapidfuzz.distance import OSA  # slow to load, and few tables have such a column

    if vocabulary.says("labels.visibility_alone", title) or vocabulary.has_word("labels.visibility", title):
        return True
    return any(
        OSA.distance(squash(title), word) <= max(1, len(word) // _LETTERS_FOR_A_SLIP)
        and squash(title)[:1] == word[0]
        for word in vocabulary.known("headings.hidden")
    )
