"""OpenDocument workbooks, read by calamine."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import IO
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from elobatch.model import limits, marks
from elobatch.model.findings import Place, Refusal
from elobatch.model.grid import Grid, Value, check_range
from elobatch.model.source import Source

Errors = dict[int, dict[int, str]]
"""The text of a sheet's broken cells, by row and column."""

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


def read_grids(source: Source) -> list[Grid]:
    with source.open() as file, zipfile.ZipFile(file) as archive:
        if b"spreadsheet" not in archive.read("mimetype"):
            raise Refusal("unsupported-file.document")
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal("encrypted-file")
        with archive.open("content.xml") as content:
            errors = _check(content)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
    if marks.RESULT_KEYWORD in (book.workbook_properties.keywords or ""):
        raise Refusal("own-output", source=book.workbook_properties.subject or "")
    grids = []
    for sheet in book.sheets_metadata:
        rows = _rows(book.get_sheet_by_name(sheet.name), errors[sheet.name])
        hidden = sheet.visible != SheetVisibleEnum.Visible
        grids.append(Grid.from_rows(source.name, sheet.name, rows, hidden=hidden))
    return grids


def _rows(sheet: CalamineSheet, errors: Errors) -> Iterator[list[Value]]:
    rows = sheet.to_python(skip_empty_area=False)
    rows += [[]] * (max(errors, default=-1) + 1 - len(rows))
    for number, cells in enumerate(rows):
        row: list[Value] = [str(each).upper() if isinstance(each, bool) else each for each in cells]
        for column, text in errors.get(number, {}).items():
            row += [""] * (column + 1 - len(row))
            row[column] = text
        yield row


def _check(content: IO[bytes]) -> dict[str, Errors]:
    """Refuse a size at which calamine would abort, and find the errors that it gives as blanks."""
    errors: dict[str, Errors] = defaultdict(dict)
    sheet, top, width = "", 0, 0
    for event, element in ElementTree.iterparse(content, ("start", "end")):
        if (event, element.tag) == ("start", _TABLE + "table"):
            sheet, top, width = element.get(_TABLE + "name", ""), 0, 0
        elif element.tag == _TEXT + "s" and int(element.get(_TEXT + "c", 1)) > limits.CELL_LENGTH:
            raise Refusal("too-large.cell", Place(sheet=sheet))
        elif (event, element.tag) == ("end", _TABLE + "table-row"):
            bottom, left = top + int(element.get(_TABLE + "number-rows-repeated", 1)), 0
            for cell in element:
                right = left + int(cell.get(_TABLE + "number-columns-repeated", 1))
                types = [value for key, value in cell.items() if key.endswith("}value-type")]
                if types or len(cell) or cell.get(_TABLE + "formula"):
                    width = max(width, right)
                    check_range(bottom, width, Place(sheet=sheet), right - 1)
                if "error" in types or (cell.get(_TABLE + "formula") and not types and not len(cell)):
                    text = "".join(cell.itertext()).strip() or marks.UNSAVED_FORMULA
                    for row, column in product(range(top, bottom), range(left, right)):
                        errors[sheet].setdefault(row, {})[column] = text
                left = right
            top = bottom
            element.clear()
    return errors
