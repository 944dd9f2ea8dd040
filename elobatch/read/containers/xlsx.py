"""Excel workbooks, streamed by openpyxl."""

import re
import warnings
from collections.abc import Iterator
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader

from elobatch.model import limits, marks
from elobatch.model.findings import Place, Refusal
from elobatch.model.grid import Grid, Value, cell_position
from elobatch.model.source import Source

_CHUNK = 4 * 1024**2
_UNSAVED_FORMULA = re.compile(
    rb'<(?:\w+:)?c (?![^>]*t="str")[^>]*?\br="(\w+)"[^>]*>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*<[^>]*>)\s*'
    rb"(?:<(?:\w+:)?v\b[^>]*(?:/>|></[^>]*>)\s*)?</"
)


def read_grids(source: Source) -> list[Grid]:
    # openpyxl warns of each feature that it would lose in saving, and nothing is saved.
    with source.open() as file, warnings.catch_warnings(action="ignore"):
        reader: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.read()
        if marks.RESULT_KEYWORD in (reader.wb.properties.keywords or ""):
            raise Refusal("own-output", source=reader.wb.properties.subject or "")
        parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
        if not set(parts.values()) <= set(reader.archive.namelist()):
            raise Refusal("damaged-file")
        grids = []
        for sheet in reader.wb.worksheets:
            with reader.archive.open(parts[sheet.title]) as markup:
                unsaved = _unsaved_formulas(markup, sheet.title)
            hidden = sheet.sheet_state != "visible"
            grids.append(Grid.from_rows(source.name, sheet.title, _rows(sheet, unsaved), hidden=hidden))
        return grids


def _rows(sheet: Any, unsaved: dict[int, list[int]]) -> Iterator[list[Value]]:
    sheet.reset_dimensions()  # programs misstate them
    for number, cells in enumerate(sheet.iter_rows()):
        row = list(map(_value, cells))
        for column in unsaved.get(number, ()):
            row[column] = marks.UNSAVED_FORMULA
        yield row


def _value(cell: Any) -> Value:
    if cell.value is None:
        return "#N/A" if cell.data_type == "e" else ""
    value: Value = str(cell.value).upper() if cell.data_type == "b" else cell.value
    return value


def _unsaved_formulas(markup: IO[bytes], sheet: str) -> dict[int, list[int]]:
    """Their columns, by row. openpyxl gives a blank for them, and would take minutes to reach a limit."""
    unsaved: dict[int, list[int]] = {}
    filled, rest = 0, b""
    while chunk := markup.read(_CHUNK):
        rows, _, rest = (rest + chunk).rpartition(b"row>")
        filled += rows.count(b"<v>") + rows.count(b"<is>")
        if filled > limits.CELLS or len(rest) > 16 * _CHUNK:
            key = "too-large.cells" if filled > limits.CELLS else "too-large.cell"
            raise Refusal(key, Place(sheet=sheet))
        for name in _UNSAVED_FORMULA.findall(rows) if b"<f" in rows or b":f" in rows else ():
            row, column = cell_position(name.decode())
            unsaved.setdefault(row, []).append(column)
    return unsaved
