"""Taking a spreadsheet of members into the members table of a club that exists."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import pandas as pd

from elobatch.club.edit import members, people
from elobatch.club.edit.editable_table import RowValues
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.identity.names import split_aliases
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Value
from elobatch.model.inputs.recipe import Layout
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding, Place
from elobatch.model.problems.messages import UsageError
from elobatch.read.files import Inputs
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning

_MARKS = (Meaning.HIDDEN, Meaning.GUEST)
_MAY_BE_ZERO = (Meaning.PREVIOUS_GAMES, Meaning.POOLED_SCORE)

Facts = dict[str, Any]
"""A row of a players table, by the names of LISTED."""


@dataclass
class Imported:
    """What became of the people in a spreadsheet."""

    listed: int
    added: list[str] = field(default_factory=list)
    completed: list[str] = field(default_factory=list)
    """The members whose rows got something from it."""
    differing: list[str] = field(default_factory=list)
    """The members of whom it says something else than their rows, which were left as they are."""
    removed: list[str] = field(default_factory=list)
    unread: list[Finding] = field(default_factory=list)
    """The errors of the cells that were left out."""


def is_a_members_list(inputs: Inputs) -> bool:
    """True if the one file that was read as results has a list of people on every sheet, and nothing else.

    Any other sheet may have games that only wait for an answer.
    """
    reports, sheets = inputs.context.table_reports, [each for each in inputs.grids if each.codes.any()]
    with_people = {place.sheet for table in inputs.players for place in table["place"]}
    only_names = {each.sheet for each in sheets if each.width == 1 and plain_table(each, Meaning.NAME)}
    has_other_tables = bool(inputs.players) and any(each.layout != Layout.PLAYERS for each in reports)
    all_are_lists = {each.sheet for each in sheets} == with_people | only_names
    return bool(sheets) and all_are_lists and not inputs.tournaments and not has_other_tables


def take_in(
    editor: Editor, source: Source, *, overwrite: bool, wanted: Callable[[Facts], bool] = bool
) -> Imported:
    """Add a spreadsheet's new people to the members table, and fill the blanks of those it has.

    With `overwrite`, what it says also replaces what the table says. Only `wanted` rows are taken.
    """
    inputs = _read_as_members(editor, [source])
    tables = [list(filter(wanted, _named_rows(each))) for each in inputs.players]
    imported = Imported(0, unread=_errors_in(inputs))
    # Two rows of one table are two people, but another table may list the same ones again.
    for rows in filter(None, tables):
        _take_rows(editor, rows, imported, overwrite=overwrite)
    check_reads_back(editor, imported.added)
    imported.listed = len({*members_meant(editor, [row for rows in tables for row in rows])} - {None})
    return imported


def _take_rows(editor: Editor, rows: list[Facts], imported: Imported, *, overwrite: bool) -> None:
    """Write one table's people into the members table, and note in `imported` what became of them."""
    ours = own_rows(editor)
    changed: dict[Place, RowValues] = {}
    new: list[tuple[str, RowValues]] = []
    for row, member in zip(rows, members_meant(editor, rows), strict=True):
        given = cells_of(editor, row)
        if member is None or member.place is None:
            new.append((row["name"], given))
            imported.added.append(row["name"])
            continue
        known = cells_of(editor, ours[member.place])
        if Meaning.ALIASES in given:  # An old spelling may be in the results, so none is dropped.
            known.pop(Meaning.ALIASES, None)
            aliases = dict.fromkeys([*member.aliases, *split_aliases(row["aliases"])])
            given[Meaning.ALIASES] = " | ".join(aliases) if len(aliases) > len(member.aliases) else ""
        differing = {name: value for name, value in given.items() if value not in ("", known.get(name))}
        if taken := {name: each for name, each in differing.items() if overwrite or name not in known}:
            changed[member.place] = taken
            imported.completed.append(member.label)
        if len(taken) < len(differing):
            imported.differing.append(member.label)
    members.write_rows(editor, changed, new)


def rows_of(editor: Editor, sources: list[Source]) -> tuple[list[Facts], list[Finding]]:
    """Read files as members tables, and return their named rows and the errors in their cells."""
    return rows_in(_read_as_members(editor, sources))


def _read_as_members(editor: Editor, sources: list[Source]) -> Inputs:
    """Read files as members tables, and stop at their errors if they give none."""
    inputs = editor.inputs()
    for source in sources:
        inputs.read_players(source, members=True)
    if sources and not inputs.players:
        editor.stop_at_errors(inputs)
    return inputs


def own_rows(editor: Editor) -> dict[Place, Facts]:
    """Return the rows of the club's members tables, by their places."""
    return {row["place"]: row for row in rows_of(editor, editor.folder.tables("members"))[0]}


def rows_in(inputs: Inputs) -> tuple[list[Facts], list[Finding]]:
    """Return the named rows of the players tables that were read, and the errors in their cells."""
    return [row for table in inputs.players for row in _named_rows(table)], _errors_in(inputs)


def _named_rows(table: pd.DataFrame) -> list[Facts]:
    rows = (row for row in table.to_dict("records") if row["name"])
    return [{str(name): value for name, value in row.items()} for row in rows]


def _errors_in(inputs: Inputs) -> list[Finding]:
    return [each for each in inputs.context.findings.gathered() if each.severity == "error"]


def members_meant(editor: Editor, rows: list[Facts]) -> list[Member | None]:
    """Return the member whom each row of a spreadsheet is about, or None. No member has two rows."""
    unmatched = {each for each in people.all_members(editor) if each.place}
    candidates = people.members_matching([row["name"] for row in rows], list(unmatched))
    meant = []
    for row, alike in zip(rows, candidates, strict=True):
        meant.append(member := _member_meant(row, alike & unmatched))
        unmatched -= {member}
    return meant


def _member_meant(row: Facts, alike: set[Member]) -> Member | None:
    """Return the member of this name whom a row is about, going by any ID and else by the table's order."""
    fitting = [each for each in alike if not people.ids_differ(each, Member("", row["id"], row["fide_id"]))]
    rows = {cell_position(each.place.cell or ""): each for each in fitting if each.place}
    return rows[min(rows)] if rows else None


def cells_of(editor: Editor, row: Facts) -> dict[str, Value]:
    """Return what a row says of a person besides their name, as cells by field."""
    cells: dict[str, Value] = {}
    for meaning in members.DETAILS:
        value = row[meaning]
        if meaning in _MARKS:
            cells |= {meaning.role: editor.clubs_words("yes")} if value == 1 else {}
        elif isinstance(value, date) and not pd.isna(value):
            cells[meaning.role] = date(value.year, value.month, value.day)
        elif not pd.isna(value) and (value or meaning in _MAY_BE_ZERO):
            cells[meaning.role] = value if isinstance(value, str) else float(value)
    return cells


def check_reads_back(editor: Editor, added: list[str]) -> None:
    """Raise UsageError unless the members table now gives all these names."""
    for name, alike in zip(added, people.members_matching(added, people.all_members(editor)), strict=True):
        if not alike:
            raise UsageError(editor.words("edit.not-read", name=name, file=editor.words("tab.members")))
