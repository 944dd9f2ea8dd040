"""Excel 97 workbooks. xlrd reads them, as it shows error cells."""

import io
from typing import Any

import xlrd

from elobatch.model.inputs import marks
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal

_REFUSED = {
    "EncryptedPackage".encode("utf-16-le"): "encrypted-file",
    "WordDocument".encode("utf-16-le"): "unsupported-file.document",
    marks.RESULT_KEYWORD.encode(): "own-output.other",
}


def read_grids(source: Source) -> list[Grid]:
    """Read each sheet of an xls file as a grid. Raise Refusal if it is encrypted, no workbook or our own."""
    with source.open() as file:
        content, log = file.read(), io.StringIO()
    for sign, key in _REFUSED.items():
        if sign in content:
            raise Refusal(key)
    try:
        book = xlrd.open_workbook(None, log, file_contents=content, ragged_rows=True, formatting_info=True)
    except xlrd.XLRDError as error:
        raise Refusal("encrypted-file" if "encrypted" in str(error) else "damaged-file") from None
    grids = []
    for sheet in book.sheets():
        cells = list(sheet.get_rows())
        rows = ([_cell_value(cell, book.datemode) for cell in row] for row in cells)
        styled = {"struck": _in_font(book, cells, "struck_out"), "bold": _in_font(book, cells, "bold")}
        grid = Grid.from_rows(source.name, sheet.name, rows, hidden=bool(sheet.visibility), **styled)
        merged = [(top, left, below - 1, beyond - 1) for top, below, left, beyond in sheet.merged_cells]
        grids.append(grid.fill_merged(merged))
    return grids


def _in_font(book: Any, rows: list[list[Any]], trait: str) -> set[tuple[int, int]]:
    """Return the row and column of each cell whose font has a trait, as xlrd names it."""
    fonts = {font.font_index for font in book.font_list if getattr(font, trait)}
    styles = {style.xf_index for style in book.xf_list if style.font_index in fonts}
    cells = ((row, column, cell) for row, each in enumerate(rows) for column, cell in enumerate(each))
    return {(row, column) for row, column, cell in cells if cell.xf_index in styles}


def _cell_value(cell: Any, date_mode: int) -> Value:
    """Return a cell's value, with errors and booleans as text, and dates and times converted."""
    value: Value = cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code.get(cell.value, "#N/A")
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = "TRUE" if cell.value else "FALSE"
    elif cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < 2_000_000:
        moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        value = moment.time() if cell.value < 1 else moment
    return value
