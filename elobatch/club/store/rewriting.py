"""Changing a few cells of a user's table, and nothing else in the file."""

import csv
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from elobatch.model.inputs.corrections import Corrections, corrected
from elobatch.model.inputs.grid import Grid, Value
from elobatch.model.inputs.marks import guarded
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal
from elobatch.read import containers
from elobatch.read.containers.encodings import Encodings
from elobatch.read.containers.text import TextFile

_PARTS_KEPT = re.compile(
    r"\[Content_Types\]\.xml|.*\.rels|.*/|docProps/.*|xl/(workbook|styles|sharedStrings)\.xml"
    r"|xl/(worksheets|theme|tables)/\w+\.xml|xl/printerSettings/.*"
)
"""The parts of a workbook that openpyxl keeps. It loses pictures, charts, macros and the size of notes."""
_TAGS_LOST = re.compile(rb"<(\w+:)?(f|extLst)[ >/]")
"""In a sheet: formulas lose their values, and Excel's newer features go."""


def rewritten(source: Source, encodings: Encodings, corrections: Corrections) -> bytes | None:
    """Return the file's bytes with these cells changed, or None if anything else would change too."""
    opened = containers.open_source(source, encodings)
    wanted = [_filled_rows(corrected(grid, corrections)) for grid in containers.grids_of(opened)]
    drafts = (
        _text_drafts(opened, corrections)
        if isinstance(opened, TextFile)
        else _workbook_drafts(source, corrections)
    )
    for draft in drafts:
        with suppress(Refusal):
            grids = containers.grids_of(containers.open_source(replace(source, content=draft), encodings))
            if list(map(_filled_rows, grids)) == wanted:
                return draft
    return None


def _filled_rows(grid: Grid) -> list[str]:
    """Return each row that is not empty as its cells joined by tabs, for comparing grids."""
    return list(filter(None, ("\t".join(grid.row(row)).rstrip("\t") for row in range(grid.height))))


def _text_drafts(text: TextFile, corrections: Corrections) -> Iterator[bytes]:
    """Yield the text file's bytes with the corrections made, once for each likely delimiter and encoding."""
    with text.open(newline="") as file:
        lines = list(file)
    declaration = [lines.pop(0)] if re.match('"?sep=', lines[0], re.I) else []
    # With its first accent a plain file gets the mark that Excel needs to see UTF-8.
    own_encoding = "ascii" if "".join(lines).isascii() and text.encoding == "utf-8" else text.encoding
    for delimiter in sorted(",;\t|", key=lambda each: -text.head.count(each)):
        for encoding in (own_encoding, "utf-8-sig"):
            with suppress(UnicodeError, csv.Error):
                yield "".join([*declaration, *_changed_lines(lines, delimiter, corrections)]).encode(encoding)


def _changed_lines(lines: list[str], delimiter: str, corrections: Corrections) -> Iterator[str]:
    """Yield a CSV file's lines with the corrections made.

    The other rows stay as they are, to the byte. A row that is emptied goes.
    """
    ending = "\r\n" if lines[0].endswith("\r\n") else "\n"
    changes: dict[int, dict[int, Value]] = defaultdict(dict)
    for (_, row, column), value in corrections.items():
        changes[row][column] = value
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    for row, cells in enumerate(reader):
        if row in changes:
            yield _csv_line(cells, changes.pop(row), delimiter, ending)
        else:
            written = "".join(lines[start : reader.line_num])
            yield written if written.endswith(("\n", "\r")) else written + ending
        start = reader.line_num
    yield from (_csv_line([], changes[row], delimiter, ending) for row in sorted(changes))


def _csv_line(cells: list[str], changes: dict[int, Value], delimiter: str, ending: str) -> str:
    """Return one CSV line of these cells with the changes made, or "" if all are then empty."""
    cells = cells + [""] * (max(changes) + 1 - len(cells))
    for column, value in changes.items():
        cells[column] = f"{value:.15g}" if isinstance(value, float) else guarded(str(value))
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter, lineterminator=ending).writerow(cells)
    return line.getvalue() if any(cells) else ""


def _workbook_drafts(source: Source, corrections: Corrections) -> Iterator[bytes]:
    """Yield the workbook's bytes with the corrections made, or nothing if it cannot be changed safely."""
    from openpyxl import load_workbook  # It is slow to load.
    from openpyxl.cell import MergedCell

    if not _can_be_saved(source):
        return
    with source.open() as file:
        workbook = load_workbook(file, rich_text=True)
    for (sheet, row, column), value in corrections.items():
        cell = workbook[sheet or ""].cell(row + 1, column + 1)
        if isinstance(cell, MergedCell):
            return
        cell.value = None if value == "" else value
        if isinstance(value, str) and value:
            cell.data_type, cell.number_format = "s", "@"
        elif isinstance(value, date) and not cell.is_date:
            cell.number_format = "yyyy-mm-dd"
    draft = io.BytesIO()
    workbook.save(draft)
    yield draft.getvalue()


def can_be_rewritten(source: Source) -> bool:
    """True if a table is a CSV file, or a workbook that loses nothing by being saved."""
    return source.name.lower().endswith(".csv") or _can_be_saved(source)


def _can_be_saved(source: Source) -> bool:
    """True if the file is an .xlsx with nothing that openpyxl would lose, such as formulas or charts."""
    with source.open() as file:
        if not source.name.lower().endswith(".xlsx") or not zipfile.is_zipfile(file):
            return False
        with zipfile.ZipFile(file) as archive:
            sheets = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
            parts_are_kept = all(map(_PARTS_KEPT.fullmatch, archive.namelist()))
            return parts_are_kept and not any(map(_TAGS_LOST.search, sheets))
