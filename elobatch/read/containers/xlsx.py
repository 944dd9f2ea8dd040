"""Excel workbooks, streamed by openpyxl."""

import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any
from xml.etree import ElementTree

from openpyxl import load_workbook

from elobatch.model.inputs import limits, marks
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.grid import Grid, Merged, Value, check_range
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Place, Refusal

Cells = set[tuple[int, int]]
Unsaved = dict[int, list[int]]
"""The columns of the formulas with no value, by row."""

_CHUNK = 4 * 1024**2
_TAIL = 4096
_FILLED = re.compile(rb'<c r="([A-Z]+[0-9]+)"[^>]*><(?:v|is)>')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_UNSAVED_FORMULA = re.compile(
    rb'<(?:\w+:)?c (?![^>]*t="str")[^>]*?\br="(\w+)"[^>]*>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*<[^>]*>)\s*'
    rb"(?:<(?:\w+:)?v\b[^>]*(?:/>|></[^>]*>)\s*)?</"
)


def read_grids(source: Source) -> list[Grid]:
    """Read each sheet of an xlsx file as a grid. Raise Refusal if it is damaged, too large or our own."""
    # openpyxl warns of each feature that it would lose in saving, and nothing is saved.
    with source.open() as file, warnings.catch_warnings(action="ignore"):
        book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        if marks.RESULT_KEYWORD in (book.properties.keywords or ""):
            raise Refusal("own-output", source=book.properties.subject or "")
        archive = zipfile.ZipFile(file)
        parts = _parts_of_sheets(archive)
        if not set(parts.values()) <= set(archive.namelist()):
            raise Refusal("damaged-file")
        grids = []
        for sheet in book.worksheets:
            with archive.open(parts[sheet.title]) as markup:
                unsaved, merged = _scan_markup(markup, sheet.title)
            hidden, struck, bold = sheet.sheet_state != "visible", Cells(), Cells()
            rows = _rows(sheet, unsaved, struck, bold)
            grid = Grid.from_rows(source.name, sheet.title, rows, hidden=hidden, struck=struck, bold=bold)
            grids.append(grid.fill_merged(merged))
        return grids


def _parts_of_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """Return the name in the archive of each sheet's markup, by the sheet's title."""
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {each.get("Id"): posixpath.join("/xl", each.attrib["Target"]) for each in relations}
    return {
        sheet.attrib["name"]: posixpath.normpath(targets[relation]).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for attribute, relation in sheet.items()
        if attribute.endswith("}id") and relation
    }


def _rows(sheet: Any, unsaved: Unsaved, struck: Cells, bold: Cells) -> Iterator[list[Value]]:
    """Yield a sheet's rows, marking unsaved formulas, and note the `struck` and the `bold` cells."""
    sheet.reset_dimensions()  # Programs misstate them.
    for number, cells in enumerate(sheet.iter_rows()):
        row = list(map(_cell_value, cells))
        for column, cell in enumerate(cells):
            if row[column] != "" and cell.has_style:
                font = cell.font
                struck.update([(number, column)] if font.strike else ())
                bold.update([(number, column)] if font.bold else ())
        for column in unsaved.get(number, ()):
            row[column] = marks.UNSAVED_FORMULA
        yield row


def _cell_value(cell: Any) -> Value:
    """Return a cell's value, with errors and booleans as text, and "" for an empty cell."""
    if cell.value is None:
        return "#N/A" if cell.data_type == "e" else ""
    value: Value = str(cell.value).upper() if cell.data_type == "b" else cell.value
    return value


def _scan_markup(markup: IO[bytes], sheet: str) -> tuple[Unsaved, list[Merged]]:
    """Return a sheet's unsaved formulas and merged cells, which openpyxl's stream hides.

    Raise Refusal as soon as the sheet proves too large.
    """
    unsaved: Unsaved = {}
    filled, rest = 0, b""
    while chunk := markup.read(_CHUNK):
        rows, _, rest = (rest + chunk).rpartition(b"row>")
        if len(rest) > 16 * _CHUNK:
            raise Refusal("too-large.cell", Place(sheet=sheet))
        filled += rows.count(b"<v>") + rows.count(b"<is>")
        for row, column in (cell_position(name.decode()) for name in _FILLED.findall(rows[-_TAIL:])):
            check_range(row + 1, column + 1, Place(sheet=sheet), column)
        if filled > limits.CELLS:
            raise Refusal("too-large.cells", Place(sheet=sheet))
        for name in _UNSAVED_FORMULA.findall(rows) if b"<f" in rows or b":f" in rows else ():
            row, column = cell_position(name.decode())
            unsaved.setdefault(row, []).append(column)
    corners = (map(cell_position, found.decode().split(":")) for found in _MERGED.findall(rest))
    return unsaved, [(*first, *last) for first, last in corners]
