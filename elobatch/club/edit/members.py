"""Who is in the club: listing them, and adding, renaming or hiding one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from elobatch.club.edit.editor import Editor
from elobatch.club.edit.register import Fields, Register, blank_table
from elobatch.identity.near import look_up
from elobatch.model.club import Standing
from elobatch.model.findings import Place
from elobatch.model.grid import Value, cell_position
from elobatch.model.problems import UsageError
from elobatch.model.text import squash
from elobatch.read.layouts.player_columns import name_column
from elobatch.read.search.survey import players_tables
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning


class Member(NamedTuple):
    name: str
    id: str = ""
    fide_id: str = ""
    aliases: tuple[str, ...] = ()
    group: str = ""
    hidden: bool = False
    left: date | None = None
    place: Place | None = None
    """None for somebody who joined by playing, and has no row."""
    rating: float | None = None
    """To start with."""
    has_namesake: bool = False

    @property
    def label(self) -> str:
        """What tells them from all others."""
        mark = self.id or self.fide_id
        return f"{self.name} ({mark})" if self.has_namesake and mark else self.name


def files_of(editor: Editor) -> list[Path]:
    return [source.path for source in editor.folder.tables("members") if source.path]


def everybody(editor: Editor, listed: Iterable[Standing] = ()) -> list[Member]:
    """By name: those of the members tables, and any others who are `listed`."""
    inputs = editor.inputs()
    for source in editor.folder.tables("members"):
        inputs.read_players(source, members=True)
    found: dict[object, Member] = {}
    for number, table in enumerate(inputs.players):
        for member in _members_in(table):
            # In one table two rows are two people; in a further one, the same name is the same member.
            identity = (member.name, member.id, member.fide_id)
            found.setdefault(member.place if identity in found and not number else identity, member)
    known = {squash(name) for each in found.values() for name in (each.name, *each.aliases)}
    others = {each.key: each for each in listed if squash(each.name) not in known}
    members = [
        *found.values(),
        *(Member(each.name, each.id or "", each.fide_id or "") for each in others.values()),
    ]
    names = Counter(squash(each.name) for each in members)
    marked = (each._replace(has_namesake=names[squash(each.name)] > 1) for each in members if each.name)
    return sorted(marked, key=lambda each: squash(each.name))


def _members_in(table: pd.DataFrame) -> Iterable[Member]:
    fields = ["name", "id", "fide_id", "aliases", "group", "hidden", "left", "place", "rating"]
    for name, id, fide_id, aliases, group, hidden, left, place, rating in table[fields].itertuples(
        index=False
    ):
        last_day, start = None if pd.isna(left) else left.date(), rating if rating > 0 else None
        yield Member(name, id, fide_id, split_aliases(aliases), group, hidden == 1, last_day, place, start)


def split_aliases(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("|"))))


def find(editor: Editor, typed: str, members: Sequence[Member]) -> Member:
    """By label, name or alias, or by a part of a name that only one has."""
    if exact := [each for each in members if each.label == typed]:
        return exact[0]
    names = [(name, each) for each in members for name in (each.name, *each.aliases)]
    found, near = look_up(typed, [name for name, _ in names])
    fitting = list(dict.fromkeys(names[position][1] for position in found))
    if len(fitting) == 1:
        return fitting[0]
    others = "; ".join([each.label for each in fitting] or near)
    raise UsageError(
        editor.words("edit.nobody.near" if others else "edit.nobody", value=typed, others=others)
    )


def add(editor: Editor, name: str, fields: Fields) -> None:
    _check_is_free(editor, name, str(fields.get("id", "")), everybody(editor))
    register = _register(editor)
    register.add({**_name_cells(register, name), **fields})


def change(editor: Editor, member: Member, wanted: Member) -> None:
    """The old name becomes an alias, so that old results still fit. Only what differs is written."""
    others = [each for each in everybody(editor) if each.place != member.place]
    renamed = squash(wanted.name) != squash(member.name)
    aliases = tuple(dict.fromkeys([*wanted.aliases, *[member.name] * renamed]))
    for name in {*aliases, *[wanted.name] * renamed} - {member.name, *member.aliases}:
        _check_is_free(editor, name, member.id, others)
    register, fields = _register(editor, member.place), dict[str, Value]()
    if wanted.name != member.name or member.place is None:
        fields |= _name_cells(register, wanted.name)
    if aliases != member.aliases:
        fields["aliases"] = " | ".join(aliases)
    if wanted.hidden != member.hidden:
        fields["hidden"] = editor.clubs_words("yes") if wanted.hidden else ""
    if wanted.group != member.group:
        fields["group"] = wanted.group
    if wanted.left != member.left:
        fields["left"] = wanted.left or ""
    if member.place is None:
        register.add(fields | {"id": member.id, "fide-id": member.fide_id})
    elif fields:
        register.change(cell_position(member.place.cell or "")[0], fields)


def _check_is_free(editor: Editor, name: str, own_id: str, members: Iterable[Member]) -> None:
    if not squash(name) or "|" in name:
        raise UsageError(editor.words("edit.bad-name"))
    for member in members:
        told_apart = own_id and member.id and own_id != member.id
        if squash(name) in map(squash, (member.name, *member.aliases)) and not told_apart:
            raise UsageError(editor.words("edit.name-taken", name=member.name))


def _name_cells(register: Register, name: str) -> dict[str, Value]:
    if register.columns["given-name"] is None:
        return {"name": name}
    surname, _, given = name.partition(",")
    return {"name": surname.strip(), "given-name": given.strip()}


def _register(editor: Editor, place: Place | None = None) -> Register:
    """The table that has this place; by default the first."""
    sources = editor.folder.tables("members") or [
        blank_table(editor, editor.folder.root / "members.csv", "name")
    ]
    source = next(each for each in sources if place is None or each.name == place.file)
    grids = [
        each for each in editor.grids(source) if not each.hidden and (not place or each.sheet == place.sheet)
    ]
    tables = [table for grid in grids for table in players_tables(grid, editor.inputs().reading)]
    if place:
        tables = [table for table in tables if cell_position(place.cell or "")[0] in table.rows]
    if not tables or tables[0].heading_row is None or name_column(tables[0]) is None:
        raise UsageError(editor.words("edit.by-hand", file=source.name))
    return Register(editor, source, tables[0].grid, tables[0].heading_row, _columns(tables[0]))


def _columns(table: Table) -> dict[str, int | None]:
    named, given = name_column(table), table.column(Meaning.GIVEN_NAME, Meaning.NAME)
    plain = (
        Meaning.BIRTH_YEAR,
        Meaning.ID,
        Meaning.FIDE_ID,
        Meaning.ALIASES,
        Meaning.GROUP,
        Meaning.HIDDEN,
        Meaning.LEFT,
    )
    return {each.role: table.column(each) for each in plain} | {
        "name": named,
        "given-name": None if given == named else given,
        "rating": table.column(
            Meaning.RATING, Meaning.NATIONAL_RATING, Meaning.FIDE_RATING, Meaning.STANDARD_RATING
        ),
    }
