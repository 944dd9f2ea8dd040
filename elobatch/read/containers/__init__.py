"""Bytes to grids. What a file is follows from its content, not its name."""

import io
import re
from dataclasses import replace
from pathlib import PurePath

import pandas as pd

from elobatch.model.inputs import limits, marks
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Refusal
from elobatch.read.containers import data_frame, delimited, page, workbooks
from elobatch.read.containers.encodings import Encodings
from elobatch.read.containers.text import TextFile
from elobatch.read.no_games import NoGames, NoGamesCause

_SMALL_FILE_BYTES = 256 * 1024
_SIGNATURES = {
    "pdf": (b"%PDF",),
    "picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"),
    "document": (b"{\\rtf",),
    "archive": (b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf"),
}
_REFUSED_TEXTS = {
    "own-output.other": (
        r'\s*\{\s*"format":|"?(rank"?.)?"?key"?."?name"?.{1,40}fide_id'
        r'|.{0,600}<meta name="generator" content="elobatch'
    ),
    "unsupported-file.fide-list": r"\s*ID ?Number +Name|.{0,200}<playerslist",
    "unsupported-file.xml-workbook": r".{0,600}urn:schemas-microsoft-com:office:spreadsheet|MIME-Version",
}


def open_source(source: Source, encodings: Encodings) -> list[Grid] | TextFile:
    """Open a source as a workbook's sheets or as a text file. Raise Refusal or OSError for anything else."""
    if isinstance(source.content, pd.DataFrame):
        return [data_frame.read_grid(source.name, source.content)]
    with source.open() as file:
        start = file.read(_SMALL_FILE_BYTES)
        if file.seek(0, io.SEEK_END) > limits.FILE_BYTES:
            raise Refusal("too-large.file")
    # A small file is kept in memory, since it is read several times and a club has hundreds.
    if len(start) < _SMALL_FILE_BYTES:
        source = replace(source, content=start)
    if start.startswith((workbooks.ZIP, workbooks.OLE)):
        return workbooks.read_grids(source, zipped=start.startswith(workbooks.ZIP))
    for kind, signatures in _SIGNATURES.items():
        if start.startswith(signatures):
            raise Refusal(f"unsupported-file.{kind}")
    if re.fullmatch(r"\.tu[nrtm]x?", PurePath(source.name).suffix.lower()):
        raise Refusal("unsupported-file.swiss-manager")
    if PurePath(source.name).name.startswith("~$"):
        raise Refusal("unsupported-file.lock")
    text = TextFile(source, encodings)
    if text.guessed and page.is_page(text.head) and (declared := page.declared_encoding(start)):
        text = TextFile(source, Encodings(declared))
    if not text.head.strip():
        raise NoGames(NoGamesCause.EMPTY)
    for key, pattern in _REFUSED_TEXTS.items():
        if re.match(pattern, text.head, re.S):
            raise Refusal(key)
    return text


def grids_of(opened: list[Grid] | TextFile) -> list[Grid]:
    """Return a workbook's sheets as they are, or parse a text file as a web page or a delimited table."""
    if isinstance(opened, list):
        return opened
    is_page = page.is_page(opened.head)
    return [page.read_grid(opened) if is_page else _without_formula_guards(delimited.read_grid(opened))]


def _without_formula_guards(grid: Grid) -> Grid:
    """Return the grid without the apostrophes that keep Excel from running a text as a formula."""
    if "\n'" not in "\n".join(grid.texts):
        return grid
    return replace(grid, values=list(map(marks.unguarded, grid.texts)))
