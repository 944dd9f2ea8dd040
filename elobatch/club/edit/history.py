"""The table of ratings from before the club's first month, which must follow a member's new ID."""

from collections.abc import Sequence

from elobatch.club.edit.editable_table import EditableTable
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.inputs.decisions import IDS
from elobatch.club.store.rewriting import can_be_rewritten
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning


def identify(editor: Editor, names: Sequence[str], mark: str, member: Member) -> None:
    """Write the member's ID into the rows that have one of these names and this `mark`."""
    for source in filter(can_be_rewritten, editor.folder.tables("history")):
        for grid in editor.grids(source) if source.size() else ():
            if (table := plain_table(grid, Meaning.NAME)) and table.heading_row is not None:
                columns = {"name": table.column(Meaning.NAME), "id": table.column(*IDS)}
                past = EditableTable(editor, source, grid, table.heading_row, columns)
                past.change_rows({row: {"id": member.mark} for row in past.rows_naming(names, [mark])})
