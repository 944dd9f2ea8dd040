"""A look at a workbook before calamine reads it, for what calamine hides or cannot survive.

It gives a blank for #N/A and for a formula with no stored value, and allocates up to the farthest cell.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

from elobatch.model import limits, marks

Faults = dict[tuple[int, int], str]
"""The text to put in a sheet's broken cells, by row and column."""

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,8})"[^>]*(?<!/)>(?!\s*</)')
_WHOLE_CELL = re.compile(
    rb'<(?:\w+:)?c\s([^>]*?\br="([A-Z]{1,3})(\d{1,8})"[^>]*)(?<!/)>(.*?)</(?:\w+:)?c>', re.S
)
_SUSPECT = re.compile(rb't="e"|[<:]f[ >/]')
_VALUE = re.compile(rb"<(?:\w+:)?v(?:\s[^>]*)?(?:/>|>([^<]*))")
_CHUNK = 4 * 1024 * 1024
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class Unfit(Exception):
    def __init__(self, key: str, sheet: str | None = None, cell: str | None = None, **details: str) -> None:
        self.answer = key, sheet, cell, details


class _Extent:
    """A sheet's used range, refused at the cell that takes it past a limit."""

    def __init__(self, sheet: str) -> None:
        self.sheet, self.height, self.width = sheet, 0, 0

    def reach(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        if key := limits.passed_by(self.height, self.width):
            raise Unfit(key, self.sheet, limits.cell_name(row, column))


def survey(path: Path) -> dict[str, Faults]:
    """Each sheet's broken cells. Raises Unfit for a file that is too large, encrypted or no workbook."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return _survey_xls(path)
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        if "xl/workbook.xml" not in names and "content.xml" not in names:
            is_list = any(re.search(r"(players|rating)_list", name) for name in names)
            kind = (
                "xlsb"
                if "xl/workbook.bin" in names
                else "document"
                if "[Content_Types].xml" in names
                else "archive"
            )
            if kind == "document" and any(name.startswith("xl/") for name in names):
                raise Unfit("damaged-file")
            raise Unfit(f"unsupported-file.{'fide-list' if is_list else kind}")
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Unfit("too-large.unpacked")
        if any(member.flag_bits & 1 for member in archive.infolist()):
            raise Unfit("encrypted-file")
        if "xl/workbook.xml" in names:
            return {name: _survey_xlsx_sheet(archive, name, part) for name, part in _xlsx_sheets(archive)}
        if b"spreadsheet" not in archive.read("mimetype"):
            raise Unfit("unsupported-file.document")
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unfit("encrypted-file")
        return _survey_ods(archive)


def _xlsx_sheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet"):
        target = targets[next(value for key, value in sheet.items() if key.endswith("}id"))]
        if target:
            yield sheet.get("name", ""), target[1:] if target.startswith("/") else f"xl/{target}"


@cache
def _column_number(letters: bytes) -> int:
    return limits.cell_position(letters.decode() + "1")[1]


def _survey_xlsx_sheet(archive: zipfile.ZipFile, name: str, part: str) -> Faults:
    extent, faults, rest = _Extent(name), {}, b""
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK):
            rows, end, rest = (rest + chunk).rpartition(b"row>")
            if len(rest) > 16 * _CHUNK:
                raise Unfit("too-large.cell", name)
            if cells := _FILLED_CELL.findall(rows + end):
                widest = max({letters for letters, _ in cells}, key=_column_number)
                extent.reach(
                    int(next(row for letters, row in cells if letters == widest)) - 1, _column_number(widest)
                )
                extent.reach(int(cells[-1][1]) - 1, _column_number(cells[-1][0]))
            for attributes, letters, row, content in (
                _WHOLE_CELL.findall(rows) if _SUSPECT.search(rows) else ()
            ):
                value, cell = _VALUE.search(content), (int(row) - 1, _column_number(letters))
                if b't="e"' in attributes:
                    faults[cell] = unescape(value[1].decode()) if value and value[1] else "#N/A"
                elif _SUSPECT.search(content) and not (value and (value[1] or b't="str"' in attributes)):
                    faults[cell] = marks.UNSAVED_FORMULA
    return faults


def _survey_ods(archive: zipfile.ZipFile) -> dict[str, Faults]:
    sheets: dict[str, Faults] = {}
    extent, row = _Extent(""), 0
    with archive.open("content.xml") as file:
        for event, element in ElementTree.iterparse(file, ("start", "end")):
            if event == "start" and element.tag == _ODS + "table":
                extent, row = _Extent(element.get(_ODS + "name", "")), 0
            elif event == "end" and element.tag == _ODS + "table-row":
                height, column = int(element.get(_ODS + "number-rows-repeated", 1)), 0
                for cell in element:
                    width = int(cell.get(_ODS + "number-columns-repeated", 1))
                    types = [value for key, value in cell.items() if key.endswith("}value-type")]
                    if types:
                        extent.reach(row + height - 1, column + width - 1)
                    if "error" in types or (cell.get(_ODS + "formula") and not types and not len(cell)):
                        text = "".join(cell.itertext()).strip() or marks.UNSAVED_FORMULA
                        spanned = (
                            (row + down, column + right) for down in range(height) for right in range(width)
                        )
                        sheets.setdefault(extent.sheet, {}).update(dict.fromkeys(spanned, text))
                    column += width
                row += height
                element.clear()
    return sheets


def _survey_xls(path: Path) -> dict[str, Faults]:
    import xlrd

    content = path.read_bytes()
    for stream, key in (
        ("EncryptedPackage", "encrypted-file"),
        ("WordDocument", "unsupported-file.document"),
    ):
        if stream.encode("utf-16-le") in content:
            raise Unfit(key)
    try:
        workbook = xlrd.open_workbook(file_contents=content, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        raise Unfit("encrypted-file" if "encrypted" in str(error) else "damaged-file") from None
    sheets: dict[str, Faults] = {}
    for sheet in workbook.sheets():
        extent, faults = _Extent(sheet.name), sheets.setdefault(sheet.name, {})
        for row in range(sheet.nrows):
            types = sheet.row_types(row)
            if len(types):
                extent.reach(row, len(types) - 1)
            for column in (column for column, kind in enumerate(types) if kind == xlrd.XL_CELL_ERROR):
                faults[row, column] = xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#N/A")
    return sheets
