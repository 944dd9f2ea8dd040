"""Editing the table that gives the dates of rounds and sheets, and the pools of files and sheets."""

from contextlib import suppress
from datetime import date

from elobatch.club.edit.editable_table import EditableTable, RowValues, blank_table
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import shown_name
from elobatch.club.inputs.rounds_table import NEEDED_COLUMNS
from elobatch.model.choices import Pool
from elobatch.model.problems.messages import InputError, UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning


def name_of_sheet(file: str, sheet: str | None) -> str:
    """Return what the table calls a sheet, or the one table of a file that has no sheets."""
    return f"{file}/{sheet or ''}"


def set_date(editor: Editor, file: str, round: int | None, day: date | str) -> None:
    """Record the day on which a round of a file of results was played, in place of any other.

    With no round, `file` is the `name_of_sheet`, and the day may be a month such as `2026-03`.
    """
    _record(editor, file, round, {"date": day})


def set_pool(editor: Editor, file: str, pool: Pool) -> None:
    """Record the pool of a file of results, or of a sheet by its `name_of_sheet`."""
    _record(editor, file, None, {"pool": editor.clubs_words(f"pool.{pool}")})


def date_of_sheet(editor: Editor, sheet: str) -> str | None:
    """Return the day or month, as written, that the club has given a sheet by its `name_of_sheet`."""
    with suppress(UsageError, InputError):  # The update says what is wrong with the table.
        for each in _table(editor).records().values() if editor.folder.tables("rounds") else ():
            if (shown_name(each["file"]), each["round"]) == (shown_name(sheet), ""):
                return each["date"] or None
    return None


def _record(editor: Editor, file: str, round: int | None, values: RowValues) -> None:
    """Write these values into the row for a file and round, which is added if there is none."""
    rounds, file = _table(editor), shown_name(file)
    rows = {(shown_name(each["file"]), each["round"]): row for row, each in rounds.records().items()}
    row = rows.get((file, str(round or "")), rounds.next_row)
    rounds.change(row, {"file": file, "round": float(round) if round else "", **values})


def follow_renaming(editor: Editor, old: str, new: str) -> None:
    """Make what is said of a sheet hold under its new name. Each is a `name_of_sheet`."""
    if not editor.folder.tables("rounds"):
        return
    rounds, old = _table(editor), shown_name(old).casefold()
    its_rows = (row for row, each in rounds.records().items() if shown_name(each["file"]).casefold() == old)
    rounds.change_rows({row: {"file": shown_name(new)} for row in its_rows})


def _table(editor: Editor) -> EditableTable:
    """Return the club's table of rounds for editing, or a blank one if it has none."""
    blank = blank_table(editor, editor.folder.root / "rounds.csv", *(each.role for each in NEEDED_COLUMNS))
    source = next(iter(editor.folder.tables("rounds")), blank)
    table = plain_table(editor.grids(source)[0], *NEEDED_COLUMNS)
    if table is None or table.heading_row is None:
        raise UsageError(editor.words("edit.by-hand", file=source.name))
    columns = {each.role: table.column(each) for each in (*NEEDED_COLUMNS, Meaning.POOL)}
    return EditableTable(editor, source, table.grid, table.heading_row, columns)
