"""The committee's table of adjustments."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.edit.register import EditableTable, blank_table
from elobatch.club.inputs.decisions import IDS, column_labelled
from elobatch.model.choices import Pool
from elobatch.model.inputs.grid import Value
from elobatch.model.problems.messages import UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning

_LARGEST_CHANGE = 1000


class AdjustmentFigures(NamedTuple):
    """An adjustment's amount: either the rating to set, or the points to add."""

    rating: float | None
    change: float | None


def files_of(editor: Editor) -> list[Path]:
    """Return the paths of the club's adjustments tables."""
    return [source.path for source in editor.folder.tables("adjustments") if source.path]


def add(
    editor: Editor, member: Member, day: date, figures: AdjustmentFigures, reason: str, pool: Pool | None
) -> None:
    """Append a member's rating adjustment to the adjustments table. Raise UsageError if it is invalid."""
    (rating, change), scale = figures, editor.settings.system.rules.scale
    if (rating is None) == (change is None):
        raise UsageError(editor.words("adjustments.one-figure"))
    editor.check_rating(rating)
    if change and abs(change) > _LARGEST_CHANGE:  # It is most likely a rating in the wrong field.
        raise UsageError(editor.words("adjustments.too-large", value=change, most=_LARGEST_CHANGE))
    if change and scale.official and change % 1:
        raise UsageError(editor.words("problem.bad-adjustment.change", value=change))
    if member.has_namesake and not member.mark:
        raise UsageError(editor.words("edit.namesake", name=member.name))
    fields: dict[str, Value] = {"date": day, "name": member.name, "reason": reason}
    fields |= {name: float(each) for name, each in figures._asdict().items() if each is not None}
    fields["id"] = member.mark if member.has_namesake else ""
    fields["pool"] = editor.clubs_words(f"pool.{pool}") if pool else ""
    register(editor).add(fields)


def register(editor: Editor) -> EditableTable:
    """Return the club's first adjustments table for editing, or a blank one if it has none.

    Raises UsageError if the file has no headed date and name columns.
    """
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
            columns |= {field: column_labelled(table, field) for field in ("change", "reason")}
            columns["id"] = table.column(*IDS)
            return EditableTable(editor, source, grid, table.heading_row, columns)
    raise UsageError(editor.words("edit.by-hand", file=source.name))
