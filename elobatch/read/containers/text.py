"""Text files in whatever encoding they were saved. They are streamed, never held whole."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from elobatch.model.problems import Refusal

_HEAD = 64 * 1024
_CHUNK = 4 * 1024 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = [f"cp{number}" for number in (*range(1250, 1259), 874, 932, 936, 949, 950, 850)]
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MEANT_FOR_US = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".trf", ".pgn", ".htm", ".html")


@dataclass(frozen=True)
class TextFile:
    path: Path
    file: str
    encoding: str
    head: str
    """The first lines, with plain line ends."""
    guessed_from: str = ""
    """If the encoding is a guess, a name as it reads in it."""

    @classmethod
    def of(cls, path: Path, label: str, given: str | None) -> "TextFile":
        with path.open("rb") as file:
            start = file.read(_HEAD)
        marked = _unicode_encoding(start)
        if not marked and len(_BINARY.findall(start)) > max(16, len(start) // 20):
            raise Refusal(
                "damaged-file" if path.suffix.lower() in _MEANT_FOR_US else "unsupported-file.binary"
            )
        # A club's `encoding` serves its old files, and must not garble those in UTF-8.
        utf_8 = "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else "utf-8"
        for encoding in [marked] if marked else filter(None, (utf_8, given, _declared(start))):
            if (head := _read_head(path, encoding)) is not None:
                return cls(path, label, encoding, head)
            if encoding == given:
                raise Refusal("wrong-encoding", encoding=given)
        if marked:
            raise Refusal("damaged-file")
        encoding, name = _guess(path)
        head = _read_head(path, encoding)
        if head is None:
            raise Refusal("wrong-encoding", encoding=encoding)
        return cls(path, label, encoding, head, name)

    def open(self) -> TextIO:
        return self.path.open(encoding=self.encoding, newline="")


def _unicode_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    for encoding, high, low in (
        ("utf-16-le", start[1::2], start[::2]),
        ("utf-16-be", start[::2], start[1::2]),
    ):
        if 2 * high.count(0) > len(high) and not low.count(0):
            return encoding
    return None


def _declared(start: bytes) -> str | None:
    found = re.search(rb"<meta[^>]{0,100}charset=[\"']?(windows-125\d|iso-8859-[1-9]5?)\b", start, re.I)
    return (
        found[1].decode().lower().replace("iso-8859-15", "latin9").replace("iso-8859-1", "cp1252")
        if found
        else None
    )


def _read_head(path: Path, encoding: str) -> str | None:
    """The start of the text, if all of it is valid in `encoding`."""
    try:
        with path.open(encoding=encoding, newline="\n") as file:
            head = chunk = file.read(_CHUNK)
            while chunk:
                if "\0" in chunk and "\0\0" in chunk:  # what a crash or a half-finished sync leaves
                    raise Refusal("damaged-file")
                if len(chunk) == _CHUNK and "\n" not in chunk and "\r" not in chunk and "<" not in head[:100]:
                    raise Refusal("too-large.line")
                chunk = file.read(_CHUNK)
    except UnicodeError:
        return None
    if not head.strip():
        raise Refusal("no-games.empty")
    return re.sub(r"\r\n?", "\n", head[:_HEAD])


def _guess(path: Path) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    sample = b""
    with path.open("rb") as file:
        while len(sample) < _HEAD and (chunk := file.read(_CHUNK)):
            sample += b"\n".join(line[:2000] for line in chunk.splitlines() if not line.isascii())
    sample = sample[:_HEAD]
    candidates = from_bytes(sample, cp_isolation=_CODE_PAGES)
    fitting = [encoding for match in candidates for encoding in match.could_be_from_charset]
    # The library misjudges short Western files.
    encoding = "cp1252" if "cp1252" in fitting or not fitting else fitting[0]
    fields = [
        field.strip() for field in re.split(r'[;\t|"\n<>]|,(?! )|  ', sample.decode(encoding, "replace"))
    ]
    accented = [field for field in fields if not field.isascii()]
    names = [
        field
        for field in accented
        if len(field) > 3 and any(each.isalpha() and not each.isascii() for each in field)
    ]
    return encoding, (names or accented or ["?"])[0][:40]
