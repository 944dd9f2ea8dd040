"""A desk's settings as a form has them, and as a corrected workbook carries them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from werkzeug.datastructures import MultiDict

from elobatch.app import fields
from elobatch.app.rate import details, prize_table
from elobatch.app.rate.desk import OPTION_CONTROLS, Draft, settings_of
from elobatch.engine.options import Options
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid
from elobatch.model.problems.findings import Findings
from elobatch.read.recipes import carried
from elobatch.read.recipes.editing import with_entry

_FIELD, _TWO_PEOPLE = "field", "two-people"
"""Kinds of rows in a corrected workbook's hidden sheet."""


def with_posted_settings(draft: Draft) -> Draft:
    """Return the draft with the posted settings. Raise UsageError for a wrong one."""
    return with_settings(draft, fields.changes(OPTION_CONTROLS, draft.options))


def with_settings(draft: Draft, changes: dict[str, Any]) -> Draft:
    """Return the draft with these settings, resetting those that are None or do not apply to the system."""
    usual, meaningful = Options(), settings_of(changes.get("system") or draft.options.system)
    changes |= {name: None for name in OPTION_CONTROLS if name not in meaningful}
    return draft.with_options(
        **{name: getattr(usual, name) if value is None else value for name, value in changes.items()}
    )


def rows_to_carry(draft: Draft) -> Iterator[Sequence[str]]:
    """Yield a row for each setting, detail, prize and pair of people, for a corrected workbook to carry."""
    usual = Options()
    for name in OPTION_CONTROLS:
        if name != "encoding" and (value := getattr(draft.options, name)) != getattr(usual, name):
            yield _FIELD, name, fields.as_typed(name, value)
    yield from (
        (_FIELD, name, text)
        for name, text in (*details.as_fields(draft).items(), *prize_table.as_fields(draft))
    )
    yield from ((_TWO_PEOPLE, *sorted(names)) for names in draft.two_people)


def with_carried(draft: Draft, sheet: Grid) -> Draft:
    """Return the draft with all that a workbook's hidden sheet carries, as if it had been said on screen.

    The sheet is emptied, so that whatever is taken back on screen stays so.
    """
    rows = [[*sheet.row(row), "", ""][:3] for row in range(sheet.height)]
    form = MultiDict((name, text) for kind, name, text in rows if kind == _FIELD)
    entries = [each.recipe for each in carried.carried_entries([sheet], Findings())]
    blanks = {CellAddress(sheet.sheet, row, 0): "" for row in range(sheet.height)}
    draft = draft.with_sources(
        replace(each, corrections=blanks) for each in draft.sources if each.name == sheet.file
    )
    draft = draft.with_recipe(reduce(with_entry, reversed(entries), draft.recipe_text))
    draft = with_settings(draft, {name: fields.read(name, form) for name in OPTION_CONTROLS if name in form})
    if prizes := prize_table.rows_in(form):
        draft = prize_table.with_rows(draft, prizes)
    pairs = {frozenset(names) for kind, *names in rows if kind == _TWO_PEOPLE}
    return replace(details.with_typed(draft, form), two_people=draft.two_people | pairs)
