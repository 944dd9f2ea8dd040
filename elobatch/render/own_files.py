"""Telling a file that elobatch wrote, which an output may replace, from anybody else's."""

import hashlib
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from elobatch.model.inputs import marks
from elobatch.model.ratings.club import STANDING_FIELDS
from elobatch.model.ratings.lines import PLAYER_FIELDS

_HEAD_BYTES, _SHEET_HEAD_BYTES = 2000, 10_000
_OPENINGS = {
    ".csv": rb"\xef\xbb\xbf(rank,)?key,name,(pool,)?fide_id,id,",
    ".json": rb'\{"format": [0-9]+,\s+"events": \[',
    ".html": rb'.*<meta name="generator" content="elobatch',
}
_ZIP_COMMENT = b"elobatch"
_FIRST_CELL_IN_VERSION_1_1 = re.compile(rb'<c r="A1" s="[0-9]+" t="inlineStr"><is><t xml:space="preserve">')
"""Version 1.1 signed no workbook, but no spreadsheet program writes a cell as it did."""
_UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, KeyError, RuntimeError)
_TRF_COMMENT = b"### elobatch "


def can_be_replaced(path: Path) -> bool:
    """True if elobatch wrote it, and it is no CSV file to which somebody has added columns since."""
    if not is_own_file(path):
        return False
    if path.suffix.lower() != ".csv":
        return True
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return set(file.readline().rstrip("\n").split(",")) <= {*PLAYER_FIELDS, *STANDING_FIELDS}


def is_own_file(path: Path) -> bool:
    """True if elobatch wrote it. A workbook or a TRF that somebody has edited since is theirs."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".xlsx":
            return _is_own_workbook(path)
        if suffix == ".trf":
            content = path.read_bytes()
            return _TRF_COMMENT in content and content == signed_trf(
                re.sub(_TRF_COMMENT + rb".*\n", b"", content)
            )
        with path.open("rb") as file:
            return suffix in _OPENINGS and bool(re.match(_OPENINGS[suffix], file.read(_HEAD_BYTES), re.S))
    except _UNREADABLE:
        return False


def is_result_workbook(path: Path) -> bool:
    """True for a workbook of ratings that elobatch wrote, even if somebody has saved it since."""
    try:
        with zipfile.ZipFile(path) as archive:
            return f">{marks.RESULT_KEYWORD}<".encode() in archive.read("docProps/core.xml")
    except _UNREADABLE:
        return False


def _is_own_workbook(path: Path) -> bool:
    """True if elobatch wrote the workbook and no spreadsheet program has saved it since."""
    with zipfile.ZipFile(path) as archive:
        if archive.comment == _ZIP_COMMENT:
            return True
        with archive.open("xl/worksheets/sheet1.xml") as sheet:
            return is_result_workbook(path) and bool(
                _FIRST_CELL_IN_VERSION_1_1.search(sheet.read(_SHEET_HEAD_BYTES))
            )


def sign_workbook(file: IO[bytes]) -> None:
    """Mark a workbook as ours until somebody saves it, since no spreadsheet program keeps a zip's comment."""
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = _ZIP_COMMENT


def signed_trf(records: bytes) -> bytes:
    """Return a TRF with a comment above its players, whose checksum shows whether it has been edited."""
    comment = _TRF_COMMENT + hashlib.sha256(records).hexdigest()[:12].encode()
    return records.replace(b"\n001 ", b"\n" + comment + b"\r\n001 ", 1)
