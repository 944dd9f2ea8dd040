"""The committee's table of adjustments."""

from pathlib import Path

from elobatch.club.decisions import labelled
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.register import Register, blank_table
from elobatch.model.problems import UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning


def files_of(editor: Editor) -> list[Path]:
    return [source.path for source in editor.folder.tables("adjustments") if source.path]


def register(editor: Editor) -> Register:
    """The first, if there are several."""
    blank = blank_table(
        editor, editor.folder.root / "adjustments.csv", "date", "name", "rating", "change", "reason"
    )
    source = next(iter(editor.folder.tables("adjustments")), blank)
    for grid in editor.grids(source if source.size() else (source := blank)):
        if (table := plain_table(grid, Meaning.DATE, Meaning.NAME)) and table.heading_row is not None:
            columns = {
                each.role: table.column(each)
                for each in (Meaning.DATE, Meaning.NAME, Meaning.RATING, Meaning.POOL)
            }
            columns |= {field: labelled(table, field) for field in ("change", "reason")}
            columns["id"] = table.column(Meaning.ID, Meaning.ID_OR_NUMBER, Meaning.FIDE_ID)
            return Register(editor, source, grid, table.heading_row, columns)
    raise UsageError(editor.words("edit.by-hand", file=source.name))
