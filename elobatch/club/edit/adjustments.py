"""The committee's table of adjustments."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from elobatch.club.edit import results
from elobatch.club.edit.editable_table import EditableTable, RowValues, blank_table
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.inputs.decisions import IDS, column_labelled
from elobatch.club.inputs.files import OVERRIDES, read_club
from elobatch.model.choices import Pool
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings, no_progress
from elobatch.model.problems.messages import UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning, pool_named_in
from elobatch.render.club.namesakes import with_mark

_LARGEST_CHANGE = 1000


class EnteredAdjustment(NamedTuple):
    """An adjustment as typed into the app's form. It has either the rating to set, or the points to add."""

    member: Member
    day: date
    rating: float | None = None
    change: float | None = None
    reason: str = ""
    pool: Pool | None = None


class StoredAdjustment(NamedTuple):
    """A row of the adjustments table, in the texts that the form shows."""

    member: str
    day: str
    rating: str
    change: str
    reason: str
    pool: Pool | None


def tables(editor: Editor) -> dict[str, EditableTable]:
    """Return every table of adjustments for editing, by file and sheet. A club with none gets a blank one.

    Raises UsageError if a file has no headed date and name columns.
    """
    fields = ("date", "name", "rating", "change", "reason")
    blank = blank_table(editor, editor.folder.root / "adjustments.csv", *fields)
    found: dict[str, EditableTable] = {}
    for source in editor.folder.tables("adjustments") or [blank]:
        if not (in_the_file := list(_tables_in(editor, source if source.size() else blank))):
            raise UsageError(editor.words("edit.by-hand", file=source.name))
        found |= {f"{each.grid.file}/{each.grid.sheet or ''}": each for each in in_the_file}
    return found


def stored(table: EditableTable) -> dict[int, StoredAdjustment]:
    """Return a table's adjustments by their rows."""
    return {
        row: StoredAdjustment(
            with_mark(each["name"], each["id"]),
            each["date"],
            each["rating"],
            each["change"],
            each["reason"],
            pool_named_in(each["pool"]),
        )
        for row, each in table.records().items()
    }


def add(editor: Editor, adjustment: EnteredAdjustment) -> None:
    """Append an adjustment to the first table. Raise UsageError if it is invalid."""
    _first_table(editor).add(_checked_row(editor, adjustment))


def change(editor: Editor, table: str, row: int, adjustment: EnteredAdjustment) -> None:
    """Write an adjustment into this row of one of the `tables`. Raise UsageError if it is invalid."""
    tables(editor)[table].change(row, _checked_row(editor, adjustment))


def remove_all(editor: Editor, member: Member) -> None:
    """Delete all of a member's adjustments."""
    marks = [member.mark] if member.has_namesake else [member.mark, ""]
    for table in tables(editor).values():
        if rows := table.rows_naming(member.names, marks):
            table.remove(*rows)


def identify(editor: Editor, names: Sequence[str], mark: str, member: Member) -> None:
    """Write the member's ID into the adjustments that have one of these names and this `mark`."""
    for table in tables(editor).values():
        table.change_rows({row: {"id": member.mark} for row in table.rows_naming(names, [mark])})


def _first_table(editor: Editor) -> EditableTable:
    return next(iter(tables(editor).values()))


def _checked_row(editor: Editor, adjustment: EnteredAdjustment) -> RowValues:
    """Return the row of cells for an adjustment. Raise UsageError if it is invalid."""
    (member, day, rating, change, reason, pool), scale = adjustment, editor.settings.system.rules.scale
    editor.check_day(day)
    if (rating is None) == (change is None):
        raise UsageError(editor.words("adjustments.one-figure"))
    editor.check_rating(rating)
    if change and abs(change) > _LARGEST_CHANGE:  # It is most likely a rating in the wrong field.
        raise UsageError(editor.words("adjustments.too-large", value=change, most=_LARGEST_CHANGE))
    if change and scale.official and change % 1:
        raise UsageError(editor.words("problem.bad-adjustment.change", value=change))
    if member.has_namesake and not member.mark:
        raise UsageError(editor.words("edit.namesake", name=member.name))
    return {
        "date": day,
        "name": member.name,
        "rating": "" if rating is None else float(rating),
        "change": "" if change is None else float(change),
        "reason": reason,
        "id": member.mark if member.has_namesake else "",
        "pool": editor.clubs_words(f"pool.{pool}") if pool else "",
    }


def keep_plain_table(editor: Editor, path: Path) -> None:
    """Copy the rows of an adjustments file that cannot be saved into a plain table, and set the file aside.

    Raises UsageError if an update would not read the same adjustments from that.
    """
    source, before = editor.folder.source(path), _as_read(editor)
    rows = [table.values(row) for table in _tables_in(editor, source) for row in table.records()]
    results.set_aside(editor, path)
    plain = _first_table(editor)
    plain.change_rows(dict(enumerate(rows, plain.next_row)))
    if _as_read(editor) != before:
        raise UsageError(editor.words("edit.by-hand", file=source.name))


def _as_read(editor: Editor) -> list[str]:
    """Return the adjustments that an update would read, without their places."""
    files = read_club(editor.folder, editor.settings, Findings(OVERRIDES), no_progress)
    return sorted(repr(each[:-1]) for each in files.adjustments)


def _tables_in(editor: Editor, source: Source) -> Iterator[EditableTable]:
    """Yield the table of each sheet that has headed date and name columns."""
    for grid in editor.grids(source):
        if (table := plain_table(grid, Meaning.DATE, Meaning.NAME)) and table.heading_row is not None:
            columns = {
                each.role: table.column(each)
                for each in (Meaning.DATE, Meaning.NAME, Meaning.RATING, Meaning.POOL)
            }
            columns |= {field: column_labelled(table, field) for field in ("change", "reason")}
            columns["id"] = table.column(*IDS)
            yield EditableTable(editor, source, grid, table.heading_row, columns)
