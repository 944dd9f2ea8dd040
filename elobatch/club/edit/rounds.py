"""The table that dates the rounds of crosstables which span several months."""

from datetime import date

from elobatch.club.edit.editor import Editor
from elobatch.club.edit.register import EditableTable, blank_table
from elobatch.model.problems.messages import UsageError
from elobatch.read.table import plain_table
from elobatch.read.vocabulary import Meaning

_COLUMNS = (Meaning.FILE, Meaning.ROUND, Meaning.DATE)


def set_date(editor: Editor, file: str, round: int, day: date) -> None:
    """Record the day on which a round of a file of results was played, in place of any other."""
    blank = blank_table(editor, editor.folder.root / "rounds.csv", *(each.role for each in _COLUMNS))
    source = next(iter(editor.folder.tables("rounds")), blank)
    table = plain_table(editor.grids(source)[0], *_COLUMNS)
    if table is None or table.heading_row is None:
        raise UsageError(editor.words("edit.by-hand", file=source.name))
    columns = {each.role: table.column(each) for each in _COLUMNS}
    rounds, file = (
        EditableTable(editor, source, table.grid, table.heading_row, columns),
        _within_results(file),
    )
    dated = {(_within_results(each["file"]), each["round"]): row for row, each in rounds.records().items()}
    row = dated.get((file, str(round)), rounds.next_row)
    rounds.change(row, {"file": file, "round": float(round), "date": day})


def _within_results(file: str) -> str:
    return file.removeprefix("results/")
