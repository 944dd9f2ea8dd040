"""What a newer version of a club's workbook has changed on its members' sheet."""

from collections import Counter
from typing import NamedTuple

from elobatch.club.edit import member_import, members
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.member_import import Facts
from elobatch.identity.names import split_aliases
from elobatch.model.inputs.grid import Value
from elobatch.model.problems.findings import Place


class ChangedMember(NamedTuple):
    """A member, and the cells that their row of the sheet now has and the members table lacks."""

    label: str
    place: Place
    cells: dict[str, Value]


def changed_members(
    editor: Editor, old: list[Facts], new: list[Facts], *, has_starting_ratings: bool
) -> list[ChangedMember]:
    """Return the members of whom the `new` rows say something that neither the `old` ones nor the club do.

    A rating counts only if the sheet `has_starting_ratings`, as any other moves with every game.
    """
    names = Counter(row["name"] for row in new)
    before = {row["name"]: member_import.cells_of(editor, row) for row in old if names[row["name"]] == 1}
    rows = [row for row in new if row["name"] in before]
    own_rows, changed = member_import.own_rows(editor), []
    for row, member in zip(rows, member_import.members_meant(editor, rows), strict=True):
        if member is None or member.place is None:
            continue
        was, own = before[row["name"]], member_import.cells_of(editor, own_rows[member.place])
        cells = {
            field: value
            for field, value in member_import.cells_of(editor, row).items()
            if value not in (was.get(field), own.get(field))
        }
        if not has_starting_ratings or own.get("rating") != was.get("rating"):
            cells.pop("rating", None)
        if "aliases" in cells:  # An old spelling may be in the results, so none is dropped.
            cells["aliases"] = " | ".join(dict.fromkeys([*member.aliases, *split_aliases(row["aliases"])]))
        changed += [ChangedMember(member.label, member.place, cells)] if cells else []
    return changed


def take_changes(editor: Editor, changed: list[ChangedMember]) -> None:
    """Write the changed cells into the members table."""
    members.write_rows(editor, {each.place: each.cells for each in changed}, [])
