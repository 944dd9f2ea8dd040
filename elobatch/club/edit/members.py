"""Adding a member, and renaming or hiding one."""

from collections.abc import Iterable
from pathlib import Path

from elobatch.club.edit import people
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.edit.register import EditableTable, RowValues, blank_table
from elobatch.identity.decorations import bare_name
from elobatch.model import days
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Value
from elobatch.model.problems.findings import Place
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import squash
from elobatch.read.builders.player_columns import given_name_column, name_column
from elobatch.read.context import OLDEST
from elobatch.read.players import as_players, find_players
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning

_SIMPLE_COLUMNS = (
    Meaning.BIRTH_YEAR,
    Meaning.ID,
    Meaning.FIDE_ID,
    Meaning.ALIASES,
    Meaning.GROUP,
    Meaning.HIDDEN,
    Meaning.JOINED,
    Meaning.LEFT,
)
_RATING_COLUMNS = (Meaning.RATING, Meaning.NATIONAL_RATING, Meaning.FIDE_RATING, Meaning.STANDARD_RATING)


def files_of(editor: Editor) -> list[Path]:
    """Return the paths of the club's members tables."""
    return [source.path for source in editor.folder.tables("members") if source.path]


def add(editor: Editor, new: Member, birth_year: float | None = None) -> None:
    """Append a new member to the members table. Raise UsageError for a bad value or a taken name or ID."""
    editor.check_rating(new.rating)
    if birth_year is not None and birth_year not in range(days.today().year - OLDEST, days.today().year + 1):
        raise UsageError(editor.words("members.bad-year", value=birth_year))
    others = people.all_members(editor)
    _check_names_and_id_free(editor, [new.name], new, others)
    register = _register(editor)
    fields = _name_cells(register, new.name) | {"id": new.id}
    if people.members_matching([new.name], others)[0]:
        fields["joined"] = days.today()  # Earlier games under that name stay the namesake's.
    fields |= {
        name: float(each) for name, each in (("rating", new.rating), ("birth-year", birth_year)) if each
    }
    _save_if_reads_back(register, register.next_row, fields, new)


def change(editor: Editor, member: Member, wanted: Member) -> None:
    """Update a member's row to match `wanted`, or add a row if they have none.

    The old name becomes an alias, so that old results still fit. Only what differs is written.
    """
    if squash(wanted.name) != squash(member.name):
        # In a game, GM Ada Soto is read as Ada Soto.
        old = (each for each in (member.name, bare_name(member.name)) if each != wanted.name)
        wanted = wanted._replace(aliases=tuple(dict.fromkeys([*wanted.aliases, *old])))
    others = [each for each in people.all_members(editor) if each.place != member.place]
    _check_names_and_id_free(editor, set(wanted.names) - set(member.names), wanted, others)
    register = _register(editor, member.place)
    before, after = (_detail_cells(register, each) for each in (member, wanted))
    fields = {name: value for name, value in after.items() if value != before.get(name) or not member.place}
    if member.hidden and not wanted.hidden:  # A blank would leave them hidden.
        fields["hidden"] = editor.clubs_words("no")
    if wanted.name != member.name or not member.place:
        fields |= _name_cells(register, wanted.name)
    if fields:
        row = cell_position(member.place.cell or "")[0] if member.place else register.next_row
        _save_if_reads_back(register, row, fields, wanted)


def _detail_cells(register: EditableTable, member: Member) -> dict[str, Value]:
    """Return the cells for a member's IDs, aliases, hidden mark, group and leaving date, by field."""
    return {
        "id": member.id,
        "fide-id": member.fide_id,
        "aliases": " | ".join(member.aliases),
        "hidden": register.editor.clubs_words("yes") if member.hidden else "",
        "group": member.group,
        "left": member.left or "",
    }


def _save_if_reads_back(register: EditableTable, row: int, fields: RowValues, meant: Member) -> None:
    """Save the row if an update would read the `meant` member from it, or else raise UsageError.

    An update would pass over a row called Total, for one.
    """
    editor, draft = register.editor, register.draft(row, fields)
    read = [each for table in people.tables_in(editor, [draft]) for each in table]
    alike = people.members_matching([meant.name], read)[0]
    if _compared_fields(meant) not in map(_compared_fields, alike):
        raise UsageError(editor.words("edit.not-read", name=meant.name, file=draft.name))
    editor.save(draft)


def _compared_fields(member: Member) -> tuple[object, ...]:
    """Return the details of a member that must survive being written and read back."""
    return member.id, member.aliases, member.group, member.hidden, member.left, member.rating


def _check_names_and_id_free(
    editor: Editor, names: Iterable[str], owner: Member, others: list[Member]
) -> None:
    """Raise UsageError if a name is blank or has a `|`, or if another member has it or the owner's ID.

    Two members may share a name if they have different IDs.
    """
    if any(not squash(name) or "|" in name for name in names):
        raise UsageError(editor.words("edit.bad-name"))
    for other in others:
        if owner.id and owner.id == other.id:
            raise UsageError(editor.words("edit.id-taken", name=other.name))
    for other in set().union(*people.members_matching(list(names), others)):
        if not (owner.id and other.id and owner.id != other.id):
            raise UsageError(editor.words("edit.name-taken", name=other.name))


def _name_cells(register: EditableTable, name: str) -> dict[str, Value]:
    """Return the cells for a name, split at its comma if the table has a column for given names.

    In such a table, a name of several words with no comma raises UsageError.
    """
    if register.columns["given-name"] is None:
        return {"name": name}
    surname, comma, given = name.partition(",")
    if " " in name and not comma:
        raise UsageError(register.editor.words("edit.surname-first"))
    return {"name": surname.strip(), "given-name": given.strip()}


def _register(editor: Editor, place: Place | None = None) -> EditableTable:
    """Return the members table that contains `place` for editing, or else the one that takes new rows.

    A new row goes at a sheet's foot, and so into its last table. Raises UsageError if the file can only be
    changed by hand.
    """
    blank = blank_table(editor, editor.folder.root / "members.csv", "name")
    sources = editor.folder.tables("members") or [blank]
    source = next(each for each in sources if place is None or each.name == place.file)
    grids = [
        each for each in editor.grids(source) if not each.hidden and (not place or each.sheet == place.sheet)
    ]
    context = editor.inputs().context
    found = next(filter(None, (find_players(grid, context) for grid in grids)), [])
    tables = [as_players(each, context) for each in found]
    if place:
        tables = [table for table in tables if cell_position(place.cell or "")[0] in table.rows]
    if not tables or tables[-1].heading_row is None or name_column(tables[-1]) is None:
        raise UsageError(editor.words("edit.by-hand", file=source.name))
    return EditableTable(editor, source, tables[-1].grid, tables[-1].heading_row, _columns(tables[-1]))


def _columns(table: Table) -> dict[str, int | None]:
    """Map each editable field of a member to its column in the table, or to None if it has none."""
    return {each.role: table.column(each) for each in _SIMPLE_COLUMNS} | {
        "name": name_column(table),
        "given-name": given_name_column(table),
        "rating": table.column(*_RATING_COLUMNS),
    }
