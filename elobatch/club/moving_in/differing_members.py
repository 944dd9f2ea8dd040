"""Where the members' sheet of a club's workbook says something else than its members table."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from elobatch.club.edit import member_import
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.member_import import Facts
from elobatch.identity.names import split_aliases
from elobatch.model.inputs.grid import Value
from elobatch.model.problems.findings import Place


class DifferingMember(NamedTuple):
    """A member, and the cells that their row of the sheet has and the members table lacks."""

    label: str
    place: Place
    cells: dict[str, Value]

    def is_news_after(self, earlier: Iterable["DifferingMember"]) -> bool:
        """True unless all these cells differed in the same way before."""
        return not any(
            each.place == self.place and self.cells.items() <= each.cells.items() for each in earlier
        )


def differing_members(
    editor: Editor, rows: list[Facts], *, has_starting_ratings: bool
) -> list[DifferingMember]:
    """Return the members whose `rows` of the sheet differ from the members table. Namesakes are left out.

    Ratings count only if the sheet `has_starting_ratings`, as any others move with every game.
    """
    names, own_rows = Counter(row["name"] for row in rows), member_import.own_rows(editor)
    rows, found = [row for row in rows if names[row["name"]] == 1], []
    for row, member in zip(rows, member_import.members_meant(editor, rows), strict=True):
        if member and member.place:
            theirs, own = (member_import.cells_of(editor, each) for each in (row, own_rows[member.place]))
            # An old spelling may be in the results, so none is dropped.
            aliases = dict.fromkeys([*member.aliases, *split_aliases(row["aliases"])])
            cells = {
                field: value
                for field, value in theirs.items()
                if field != "aliases" and value != own.get(field)
            }
            cells |= {"aliases": " | ".join(aliases)} if len(aliases) > len(member.aliases) else {}
            found.append(DifferingMember(member.label, member.place, cells))
    if not has_starting_ratings:
        for each in found:
            each.cells.pop("rating", None)
    return [each for each in found if each.cells]
