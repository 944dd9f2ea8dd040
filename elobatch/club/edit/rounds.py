"""The table that dates a crosstable's rounds, and the undated sheets of a workbook."""

from datetime import date

from elobatch.club.edit.editor import Editor
from elobatch.club.edit.register import EditableTable, blank_table
from elobatch.model.problems.messages import UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning

_COLUMNS = (Meaning.FILE, Meaning.ROUND, Meaning.DATE)


def set_date(editor: Editor, file: str, round: int | None, day: date) -> None:
    """Record the day on which a round of a file of results was played, in place of any other.

    With no round, `file` is a workbook's name and a sheet's, joined by a slash.
    """
    rounds, file = _table(editor), _within_results(file)
    dated = {(_within_results(each["file"]), each["round"]): row for row, each in rounds.records().items()}
    row = dated.get((file, str(round or "")), rounds.next_row)
    rounds.change(row, {"file": file, "round": float(round) if round else "", "date": day})


def follow_renaming(editor: Editor, old: str, new: str) -> None:
    """Make the dates of a file's rounds and sheets hold under its new name."""
    if not editor.folder.tables("rounds"):
        return
    rounds, old = _table(editor), _within_results(old)
    files = {row: _within_results(each["file"]) for row, each in rounds.records().items()}
    rounds.change_rows(
        {
            row: {"file": _within_results(new) + file[len(old) :]}
            for row, file in files.items()
            if f"{file}/".casefold().startswith(f"{old}/".casefold())
        }
    )


def _table(editor: Editor) -> EditableTable:
    """Return the club's table of rounds for editing, or a blank one if it has none."""
    blank = blank_table(editor, editor.folder.root / "rounds.csv", *(each.role for each in _COLUMNS))
    source = next(iter(editor.folder.tables("rounds")), blank)
    table = plain_table(editor.grids(source)[0], *_COLUMNS)
    if table is None or table.heading_row is None:
        raise UsageError(editor.words("edit.by-hand", file=source.name))
    columns = {each.role: table.column(each) for each in _COLUMNS}
    return EditableTable(editor, source, table.grid, table.heading_row, columns)


def _within_results(file: str) -> str:
    return file.removeprefix("results/")
