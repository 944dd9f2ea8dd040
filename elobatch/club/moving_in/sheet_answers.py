"""Carrying a later answer about a members' sheet, or a correction of it, into the members table.

That table was copied from the sheet and counts in its place, so the answer would otherwise do nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from elobatch.club import settings
from elobatch.club.edit import member_changes, member_import, members, people, results
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.member_import import Facts, Imported
from elobatch.club.edit.people import Member
from elobatch.club.moving_in.own_ratings import rating_columns
from elobatch.club.moving_in.sheets import sheets_of
from elobatch.identity.names import split_aliases
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Value
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding, Place
from elobatch.read.recipes.editing import recipes_in

SheetName = tuple[str | None, str | None]
"""A file and its sheet."""
RowAddress = tuple[SheetName, int]
Ratings = set[tuple[str, float]]


class SheetReading(NamedTuple):
    """What the members' sheets say at one time."""

    rows: Mapping[RowAddress, Facts]
    ratings: Mapping[str, Ratings]
    """The names and ratings of each column of ratings, by its key."""
    errors: list[Finding]


@contextmanager
def carried_to_members(editor: Editor) -> Iterator[Imported]:
    """Change the members table as the block changes what the members' sheets say, and note what that did.

    A detail that the club has changed since it was copied is kept.
    """
    entries = recipes_in(editor.recipe_text())
    sheets = {(each.file, each.sheet) for each in entries if each.layout is Layout.PLAYERS}
    before, imported = _read(editor, sheets), Imported(0)
    owners = _members_by_row(editor, before)
    yield imported
    if not owners:  # No sheet has been copied yet.
        return
    editor = replace(editor, settings=settings.load(editor.folder))
    after = _read(editor, sheets)
    imported.unread = [each for each in after.errors if each not in before.errors]
    _carry_details(editor, before, after, owners, imported)
    _carry_names_and_ids(editor, before, after, imported)
    _carry_ratings(editor, before, after, imported)
    _remove_skipped(editor, before, after, imported)
    _add_unskipped(editor, before, after, imported)


def _read(editor: Editor, sheets: set[SheetName]) -> SheetReading:
    """Read these sheets as members tables."""
    found = [each for each in sheets_of(editor) if each.place[:2] in sheets] if sheets else []
    paths = results.files_of(editor)
    inputs = editor.inputs()
    for file in {each.place.file or "" for each in found}:
        inputs.read_players(editor.folder.source(paths[file]), members=True)
    rows, errors = member_import.rows_in(inputs)
    columns = rating_columns(found, editor.settings.system.rules.scale)
    return SheetReading(
        {_address(row["place"]): row for row in rows if row["place"][:2] in sheets},
        {each.key: set(each.ratings) for each in columns},
        [each for each in errors if each.place[:2] in sheets],
    )


def _address(place: Place) -> RowAddress:
    return (place.file, place.sheet), cell_position(place.cell or "")[0]


def _members_by_row(editor: Editor, reading: SheetReading) -> dict[RowAddress, Member]:
    """Map each row of the sheets to the member who was copied from it, if the club still has them."""
    meant = member_import.members_meant(editor, list(reading.rows.values()))
    return {at: member for at, member in zip(reading.rows, meant, strict=True) if member}


def _carry_details(
    editor: Editor,
    before: SheetReading,
    after: SheetReading,
    owners: Mapping[RowAddress, Member],
    imported: Imported,
) -> None:
    """Write each detail that now reads differently, where the member's row has the old one or none."""
    own_rows = member_import.own_rows(editor)
    changed: dict[Place, dict[str, Value]] = defaultdict(dict)
    for at, member in owners.items():
        if at not in after.rows or member.place is None:
            continue
        old, new, own = (
            member_import.cells_of(editor, row)
            for row in (before.rows[at], after.rows[at], own_rows[member.place])
        )
        apart = {"id"} if member.has_namesake else set()
        apart |= {"rating"} if "rating" in old.keys() | own.keys() else set()  # See `_carry_ratings`.
        for field in sorted((old.keys() | new.keys()) - apart):
            if new.get(field) in (old.get(field), own.get(field)):
                continue
            if field == "aliases":
                changed[member.place][field] = _aliases_after(member, before.rows[at], after.rows[at])
            elif own.get(field) in (None, old.get(field)):
                changed[member.place][field] = new.get(field, "")
            else:
                imported.differing.append(member.label)
        imported.completed += [member.label] if member.place in changed else []
    members.write_rows(editor, changed, [])


def _aliases_after(member: Member, old: Facts, new: Facts) -> str:
    """Return a member's cell of aliases, with those of the new row in place of those of the old."""
    kept = (each for each in member.aliases if each not in split_aliases(old["aliases"]))
    return " | ".join(dict.fromkeys([*kept, *split_aliases(new["aliases"])]))


def _carry_names_and_ids(
    editor: Editor, before: SheetReading, after: SheetReading, imported: Imported
) -> None:
    """Rename the members whose rows now give another name, and give a namesake their row's new ID."""
    both = [at for at in before.rows if at in after.rows]
    renamed = [at for at in both if before.rows[at]["name"] != after.rows[at]["name"]]
    owners = _members_by_row(editor, before)
    for at in (each for each in both if each in owners):
        member, row = owners[at], after.rows[at]
        wanted = member
        if renamed == [at] and member.name == before.rows[at]["name"]:
            wanted = member._replace(name=row["name"])
        elif renamed == [at] and member.name != row["name"]:
            imported.differing.append(member.label)
        if member.has_namesake and row["id"] not in ("", before.rows[at]["id"]):
            wanted = wanted._replace(id=row["id"])
        if wanted != member:
            member_changes.change(editor, member, wanted)
            imported.completed.append(wanted.label)
    if renamed[1:]:  # Another column has the names now, so the old ones are worth no alias.
        names = {
            place: after.rows[at]["name"] for at in renamed if at in owners and (place := owners[at].place)
        }
        table = members.register(editor)
        members.write_rows(editor, {at: members.name_cells(table, name) for at, name in names.items()}, [])
        imported.completed += names.values()


def _carry_ratings(editor: Editor, before: SheetReading, after: SheetReading, imported: Imported) -> None:
    """Write a corrected rating as its member's starting rating, if most of those are from its column."""
    everybody = people.all_members(editor)
    for key in _columns_in_use(everybody, before):
        old = before.ratings[key]
        new = after.ratings.get(key, old)
        for name, rating in sorted(each for each in new - old if not _bearers(everybody, *each)):
            if (fitting := _bearers(everybody, name, dict(old - new).get(name))) and fitting[0].place:
                members.write_rows(editor, {fitting[0].place: {"rating": float(rating)}}, [])
            if fitting or name in dict(old):
                (imported.completed if fitting else imported.differing).append(name)


def _bearers(everybody: Sequence[Member], name: str, rating: float | None) -> list[Member]:
    """Return the members who have this name and this starting rating."""
    return [each for each in people.members_matching([name], everybody)[0] if each.rating == rating]


def _columns_in_use(everybody: Sequence[Member], reading: SheetReading) -> list[str]:
    """Return the keys of the columns of ratings that agree with most of their members' starting ratings."""
    return [
        key
        for key, ratings in reading.ratings.items()
        if 2 * sum(bool(_bearers(everybody, *each)) for each in ratings) > len(ratings)
    ]


def _remove_skipped(editor: Editor, before: SheetReading, after: SheetReading, imported: Imported) -> None:
    """Remove the member of a row that is now skipped, unless another row or the club says more of them."""
    still_read = {sheet for sheet, _ in after.rows}
    for at in sorted(at for at in before.rows.keys() - after.rows.keys() if at[0] in still_read):
        member = _members_by_row(editor, before).get(at)
        if not member or not member.place or member in _members_by_row(editor, after).values():
            continue
        rows = before.rows[at], member_import.own_rows(editor)[member.place]
        copied, own = (member_import.cells_of(editor, row) for row in rows)
        if own.items() <= copied.items() and member.name == before.rows[at]["name"]:
            members.remove(editor, member)
            imported.removed.append(member.label)
        else:
            imported.differing.append(member.label)


def _add_unskipped(editor: Editor, before: SheetReading, after: SheetReading, imported: Imported) -> None:
    """Add the member of a row that is read again, on a rating from the same column as the others'."""
    owners = _members_by_row(editor, after)
    in_use = _columns_in_use(people.all_members(editor), before)[:1]
    ratings = {name: float(rating) for key in in_use for name, rating in after.ratings.get(key, ())}
    for row in (row for at, row in after.rows.items() if at not in before.rows and at not in owners):
        name, cells = row["name"], member_import.cells_of(editor, row)
        members.write_rows(
            editor, {}, [(name, cells | {"rating": ratings[name]} if name in ratings else cells)]
        )
        imported.added.append(name)
    member_import.check_reads_back(editor, imported.added)
