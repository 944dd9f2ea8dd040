"""What a corrected download carries besides its cells or lines, so that it is rated the same again."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from werkzeug.datastructures import MultiDict

from elobatch.app import fields
from elobatch.app.rate import details, prize_table, respelling
from elobatch.app.rate.desk import OPTION_CONTROLS, Draft
from elobatch.app.rate.settings import with_settings
from elobatch.app.table_forms import as_text
from elobatch.engine.options import Options
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, Refusal
from elobatch.read.containers.text import TextFile
from elobatch.read.formats.pgn import is_pgn
from elobatch.read.recipes import carried
from elobatch.read.recipes.editing import with_entry

_FIELD, _TWO_PEOPLE, _PLAYERS_TABLE = "field", "two-people", "players-table"
"""Kinds of rows that a corrected file carries."""
_TRF_COMMENT, _PGN_COMMENT = "### elobatch-settings ", "% elobatch-settings "
_CARRYING = re.compile(rf"(?:{_TRF_COMMENT}|{_PGN_COMMENT})(\[.*)")


def rows_to_carry(draft: Draft, file: str) -> Iterator[Sequence[str]]:
    """Yield a row for each setting, detail, prize and pair of people, for a corrected file to carry.

    A players table says only that it is one, so that it brings no settings to another event.
    """
    if any(each.name == file for each in draft.options.players):
        yield (_PLAYERS_TABLE,)
        return
    usual = Options()
    for name in OPTION_CONTROLS:
        value = draft.unused_settings.get(name, getattr(draft.options, name))
        if name != "encoding" and value != getattr(usual, name):
            yield _FIELD, name, fields.as_typed(name, value)
    yield from (
        (_FIELD, name, text)
        for name, text in (*details.as_fields(draft, file).items(), *prize_table.as_fields(draft))
    )
    yield from ((_TWO_PEOPLE, *sorted(names)) for names in draft.two_people)


def as_comments(draft: Draft, text: TextFile) -> str:
    """Return the lines in which a TRF or PGN file carries the draft's settings: comments of its format."""
    opening = _PGN_COMMENT if is_pgn(text.head) else _TRF_COMMENT
    return "".join(f"{opening}{json.dumps(row)}\n" for row in rows_to_carry(draft, text.file))


def with_carried(draft: Draft) -> Draft:
    """Return the draft with all that its corrected files carry, as if it had been said on screen.

    It is taken out of those files, so that whatever is then taken back on screen stays so.
    """
    grids = draft.run().grids
    for source in draft.sources:
        own = {grid.sheet: grid for grid in grids if grid.file == source.name}
        if sheet := own.get(carried.SHEET):
            draft = _with_sheet(draft, source, sheet)
        elif not own and (text := as_text(source, draft.options.encodings)):
            draft = _with_comments(draft, text)
    return draft


def _with_sheet(draft: Draft, source: Source, sheet: Grid) -> Draft:
    """Return the draft with what a workbook's hidden sheet carries, and with the kinds of its rows erased."""
    if not sheet.codes[:, :1].any():
        return draft
    entries = [each.recipe for each in carried.carried_entries([sheet], Findings())]
    blanks = {CellAddress(sheet.sheet, row, 0): "" for row in range(sheet.height)}
    emptied = replace(source, corrections=blanks)
    draft = draft.with_sources([emptied])
    others = tuple(each for each in draft.files if each is not emptied)
    if emptied in draft.files and others and _PLAYERS_TABLE in sheet.text_array[sheet.codes[:, 0]]:
        draft = replace(draft.with_options(players=(*draft.options.players, emptied)), files=others)
    draft = draft.with_recipe(reduce(with_entry, reversed(entries), draft.recipe_text))
    return _with_rows(draft, source.name, map(sheet.row, range(sheet.height)))


def _with_comments(draft: Draft, text: TextFile) -> Draft:
    """Return the draft with what a text file's comments carry, and with those lines emptied."""
    rows = []
    with suppress(Refusal, ValueError), text.open() as lines:
        rows = [list(map(str, json.loads(found[1]))) for line in lines if (found := _CARRYING.match(line))]
    if not rows:
        return draft
    without = respelling.with_lines(text, lambda _, line: "" if _CARRYING.match(line) else line)
    return _with_rows(draft.with_sources([without]), text.file, rows)


def _with_rows(draft: Draft, file: str, carried_rows: Iterable[Sequence[str]]) -> Draft:
    """Return the draft with the settings, details, prizes and pairs of people in rows of `rows_to_carry`."""
    rows = [[*row, "", "", ""][:3] for row in carried_rows]
    form = MultiDict((name, text) for kind, name, text in rows if kind == _FIELD)
    draft = with_settings(draft, {name: fields.read(name, form) for name in OPTION_CONTROLS if name in form})
    if prizes := prize_table.rows_in(form):
        draft = prize_table.with_rows(draft, prizes)
    pairs = {frozenset(names) for kind, *names in rows if kind == _TWO_PEOPLE}
    return replace(details.with_typed(draft, form, file), two_people=draft.two_people | pairs)
