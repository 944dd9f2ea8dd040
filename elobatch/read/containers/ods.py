"""OpenDocument workbooks, read by calamine."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import IO
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from elobatch.model.inputs import limits, marks
from elobatch.model.inputs.grid import Grid, Merged, Value, check_range
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Place, Refusal

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_FONT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


@dataclass
class _SheetExtras:
    """What calamine does not tell of a sheet."""

    errors: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """The text of broken cells, by row and column."""
    merged: list[Merged] = field(default_factory=list)
    styled: dict[str, set[tuple[int, int]]] = field(default_factory=lambda: defaultdict(set))
    """The `struck` cells, and the `bold` ones."""


def read_grids(source: Source) -> list[Grid]:
    """Read each sheet of an ODS file as a grid. Raise Refusal if it is encrypted, no workbook or our own."""
    with source.open() as file, zipfile.ZipFile(file) as archive:
        if b"spreadsheet" not in archive.read("mimetype"):
            raise Refusal("unsupported-file.document")
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Refusal("encrypted-file")
        with archive.open("content.xml") as content:
            extras_by_sheet = _scan_content(content)
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
    if marks.RESULT_KEYWORD in (book.workbook_properties.keywords or ""):
        raise Refusal("own-output", source=book.workbook_properties.subject or "")
    grids = []
    for sheet in book.sheets_metadata:
        extras, hidden = extras_by_sheet[sheet.name], sheet.visible != SheetVisibleEnum.Visible
        rows = _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=False), extras.errors)
        grid = Grid.from_rows(source.name, sheet.name, rows, hidden=hidden, **extras.styled)
        grids.append(grid.fill_merged(extras.merged))
    return grids


def _rows(sheet: CalamineSheet, errors: dict[int, dict[int, str]]) -> Iterator[list[Value]]:
    """Yield a sheet's rows of values, with the texts of its error cells put back in."""
    rows = sheet.to_python(skip_empty_area=False)
    rows += [[]] * (max(errors, default=-1) + 1 - len(rows))
    for number, cells in enumerate(rows):
        row: list[Value] = [str(each).upper() if isinstance(each, bool) else each for each in cells]
        for column, text in errors.get(number, {}).items():
            row += [""] * (column + 1 - len(row))
            row[column] = text
        yield row


def _scan_content(content: IO[bytes]) -> dict[str, _SheetExtras]:
    """Return each sheet's error, merged and styled cells, and refuse a size at which calamine would abort."""
    sheets: dict[str, _SheetExtras] = defaultdict(_SheetExtras)
    sheet, top, width, traits = "", 0, 0, defaultdict(list)
    for event, element in ElementTree.iterparse(content, ("start", "end")):
        if (event, element.tag) == ("start", _TABLE + "table"):
            sheet, top, width = element.get(_TABLE + "name", ""), 0, 0
        elif element.tag == _TEXT + "s" and int(element.get(_TEXT + "c", 1)) > limits.CELL_LENGTH:
            raise Refusal("too-large.cell", Place(sheet=sheet))
        elif (event, element.tag) == ("end", _STYLE + "style"):
            if any(part.get(_STYLE + "text-line-through-style", "none") != "none" for part in element):
                traits[element.get(_STYLE + "name")].append("struck")
            if any(part.get(_FONT + "font-weight") == "bold" for part in element):
                traits[element.get(_STYLE + "name")].append("bold")
        elif (event, element.tag) == ("end", _TABLE + "table-row"):
            rows, left = range(top, top + int(element.get(_TABLE + "number-rows-repeated", 1))), 0
            for cell in element:
                columns = range(left, left + int(cell.get(_TABLE + "number-columns-repeated", 1)))
                if len(cell) or cell.get(_TABLE + "formula") or _value_types(cell):
                    width = max(width, columns.stop)
                    check_range(rows.stop, width, Place(sheet=sheet), columns.stop - 1)
                    _note_extras(cell, rows, columns, sheets[sheet])
                    for trait in traits[cell.get(_TABLE + "style-name")]:
                        sheets[sheet].styled[trait].add((rows.start, columns.start))
                left = columns.stop
            top = rows.stop
            element.clear()
    return sheets


def _note_extras(cell: ElementTree.Element, rows: range, columns: range, extras: _SheetExtras) -> None:
    """Record in `extras` if the cell is an error or unsaved formula, or is merged."""
    if "error" in _value_types(cell) or not (len(cell) or _value_types(cell)):
        for row, column in product(rows, columns):
            extras.errors[row][column] = "".join(cell.itertext()).strip() or marks.UNSAVED_FORMULA
    height, width = (int(cell.get(f"{_TABLE}number-{each}-spanned", 1)) for each in ("rows", "columns"))
    if height > 1 or width > 1:
        extras.merged.append((rows.start, columns.start, rows.start + height - 1, columns.start + width - 1))


def _value_types(cell: ElementTree.Element) -> list[str]:
    """Return the values of a cell's `value-type` attributes, in any namespace."""
    return [value for key, value in cell.items() if key.endswith("}value-type")]
