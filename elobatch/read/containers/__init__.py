"""Bytes to grids. What a file is follows from its content, not its name."""

import errno
import re
import stat
from pathlib import Path

from elobatch.model import limits
from elobatch.model.grid import Grid
from elobatch.model.problems import Place, Refusal
from elobatch.read.containers import delimited
from elobatch.read.containers.text import TextFile
from elobatch.read.containers.workbooks import Workbooks
from elobatch.read.reading import Reading

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SIGNATURES = {
    "pdf": (b"%PDF",),
    "picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"),
    "document": (b"{\\rtf",),
    "archive": (b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf"),
}
_TEXTS = {
    "own-output.other": (
        r'\s*\{\s*"format":|"?(rank"?.)?"?key"?."?name"?.{1,40}fide_id'
        r'|.{0,600}<meta name="generator" content="elobatch'
    ),
    "unsupported-file.fide-list": r"\s*ID ?Number +Name|.{0,200}<playerslist",
    "unsupported-file.xml-workbook": r".{0,600}urn:schemas-microsoft-com:office:spreadsheet|MIME-Version",
}
_PAGE = re.compile(r"\s*<.*<(!doctype html|html|table|body)|\s*<(!doctype html|html|table)", re.I | re.S)


class Containers:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._workbooks = Workbooks()

    def close(self) -> None:
        self._workbooks.close()

    def open(self, path: Path, label: str) -> list[Grid] | TextFile:
        """A workbook's sheets, or text. Raises Refusal or OSError for anything else."""
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, self._reading.problems.words("not-a-file"))
        if status.st_size > limits.FILE_BYTES:
            raise Refusal("too-large.file")
        with path.open("rb") as file:
            start = file.read(8)
        if start.startswith(_WORKBOOKS):
            return self._workbooks.read(path, label)
        for kind, signatures in _SIGNATURES.items():
            if start.startswith(signatures):
                raise Refusal(f"unsupported-file.{kind}")
        if re.fullmatch(r"\.tu[nrtm]x?", path.suffix.lower()):
            raise Refusal("unsupported-file.swiss-manager")
        text = TextFile.of(path, label, self._reading.options.encoding)
        for key, pattern in _TEXTS.items():
            if re.match(pattern, text.head, re.S):
                raise Refusal(key)
        if text.guessed_from:
            key = "encoding-guessed.club" if self._reading.for_club else "encoding-guessed"
            self._reading.problems.warning(key, Place(label), encoding=text.encoding, value=text.guessed_from)
        return text

    def grid_of(self, text: TextFile) -> Grid:
        if not _PAGE.match(text.head):
            return delimited.read_grid(text)
        from elobatch.read.containers import page  # lxml's HTML parser is slow to load

        return page.read_grid(text)
