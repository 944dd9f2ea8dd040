"""One cell of a report, and the one function that writes it."""

import re
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from elobatch.model.inputs import limits
from elobatch.render.workbook import styles
from elobatch.render.workbook.styles import Style

CellValue = str | float | date | time | timedelta | None

_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_END = re.compile("\r\n?")
_LONGEST_NOTE, _NOTE_CHARACTERS, _NOTE_PIXELS = 4000, 50, 360


class Cell(NamedTuple):
    """A value to write, with its style and any note or link."""

    value: CellValue
    style: Style = styles.PLAIN
    note: str | None = None
    link: str | None = None
    """An address in the same workbook."""
    formula: str | None = None
    """One of ours, never a user's text. It is stored with the value, for programs that do not calculate."""


def write_cell(sheet: Worksheet, row: int, column: int, cell: Cell, cell_format: Format) -> None:
    """Write a cell with its note and link. Text stays text, even if it looks like a formula or an address."""
    value = cell.value
    if cell.link:
        sheet.write_url(row, column, f"internal:{cell.link}", cell_format)
    if cell.formula:
        sheet.write_formula(row, column, cell.formula, cell_format, "" if value is None else value)
    elif value is None or value == "":
        sheet.write_blank(row, column, None, cell_format)
    elif isinstance(value, str):
        sheet.write_string(row, column, _legal(value)[: limits.CELL_LENGTH], cell_format)
    elif isinstance(value, date | time | timedelta):
        sheet.write_datetime(row, column, value, cell_format)
    else:
        sheet.write_number(row, column, value, cell_format)
    if cell.note:
        lines = sum(len(line) // _NOTE_CHARACTERS + 1 for line in cell.note.split("\n"))
        size = {"width": _NOTE_PIXELS, "height": min(20 * lines + 20, 600)}
        sheet.write_comment(row, column, _legal(cell.note[:_LONGEST_NOTE]), {"author": "elobatch", **size})


def format_of(style: Style) -> dict[str, Any]:
    """Return a style as XlsxWriter's properties of a format."""
    properties = {
        "num_format": style.format,
        "font_size": style.size,
        "font_color": f"#{style.colour}",
        "bold": style.bold,
        "underline": int(style.underline),
        "align": style.align,
        "valign": "vcenter",
        "text_wrap": style.wrap,
        "indent": style.indent if style.align != "center" else 0,
        "bg_color": style.fill and f"#{style.fill}",
    }
    if style.ruled:
        properties |= {"bottom": 1, "bottom_color": f"#{styles.HAIRLINE}"}
    if style.ruled and style.opening:
        properties |= {"top": 2, "top_color": f"#{styles.MUTED}"}
    return {name: value for name, value in properties.items() if value}


def _legal(text: str) -> str:
    """Return the text with plain line ends, and a space for each character that XML forbids."""
    return text if text.isprintable() else _ILLEGAL_IN_XML.sub(" ", _LINE_END.sub("\n", text))
