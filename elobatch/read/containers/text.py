"""Text files in whatever encoding they were saved. A large one is streamed, never held whole."""

import io
import re
from functools import partial
from pathlib import PurePath
from typing import TextIO

from elobatch.model.findings import Finding, Place, Refusal
from elobatch.model.source import Source

CODE_PAGES = ("cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030")
"""Those that are guessed. With cp1250 among them, Spanish names would pass for Central European."""

OFFERED_ENCODINGS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257")
"""Those that the app lets a user choose from."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CHARSET = re.compile(rb"<meta[^>]{0,100}charset=[\"']?(windows-125[0-8]|iso-8859-(?:15|[1-9]))\b", re.I)
_SAMPLE = 64 * 1024
_LONGEST_LINE = 4 * 1024**2
_TEXT_SUFFIXES = (".csv", ".tsv", ".trf", ".pgn", ".htm", ".html", ".toml")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


class TextFile:
    def __init__(self, source: Source, given: str | None) -> None:
        """Raises Refusal for what is no text. `given` serves a club's old files, and yields to Unicode."""
        self.source, self.file = source, source.name
        self._sample = _first_telling_bytes(source)
        found = _detect(self._sample) if self._sample else "utf-8"
        given = given or _declared_by_a_page(source)
        self.guessed = found in CODE_PAGES and not given
        self.encoding = given if given and found not in _UNICODE else found or "utf-8"
        try:
            self.head = self._checked_head()
        except UnicodeError:
            if found:
                raise Refusal("wrong-encoding", encoding=self.encoding) from None
            ours = PurePath(self.file).suffix.lower() in _TEXT_SUFFIXES + _WORKBOOK_SUFFIXES
            raise Refusal("damaged-file" if ours else "unsupported-file.binary") from None

    def open(self, newline: str | None = None) -> TextIO:
        return io.TextIOWrapper(self.source.open(), self.encoding, newline=newline)

    def can_hold(self, text: str) -> bool:
        return text.encode(self.encoding, "replace").decode(self.encoding) == text

    def guess(self) -> Finding | None:
        """If the encoding is a guess, a warning with a name as it was read, for the user to judge it by."""
        if not self.guessed:
            return None
        details = {"encoding": self.encoding, "value": self.sample_name(self.encoding)}
        return Finding("warning", "encoding-guessed", Place(self.file), details)

    def sample_name(self, encoding: str) -> str:
        """Return a text with an accent, if possible a name, as this encoding reads it."""
        fields = re.split(r'[;\t|"\r\n<>]|,(?! )|  ', self._sample.decode(encoding, "replace"))
        accented = [field.strip() for field in fields if not field.isascii()]
        names = [field for field in accented if len(field) > 3 and re.search(r"[^\W\d\0-\x7f½]", field)]
        return (names or accented or ["?"])[0][:40]

    def _checked_head(self) -> str:
        """The first lines, once all of the text has proved sound."""
        with self.open() as file:
            head = file.read(_SAMPLE)
        with self.open(newline="\n") as file:  # the quickest, since it looks for no other line ends
            unbroken = 0
            for chunk in iter(partial(file.read, _SAMPLE), ""):
                if "\0" in chunk and "\0\0" in chunk:  # what a crash or a half-finished sync leaves
                    raise Refusal("damaged-file")
                unbroken = 0 if "\n" in chunk or "\r" in chunk else unbroken + len(chunk)
                if unbroken >= _LONGEST_LINE and "<" not in head[:100]:
                    raise Refusal("too-large.line")
        return head


def _detect(sample: bytes) -> str | None:
    import chardet  # slow to load, and plain ASCII does without

    found = chardet.detect(sample, include_encodings=_UNICODE + CODE_PAGES, compat_names=False)["encoding"]
    if found in ("utf-16-le", "utf-16-be"):  # with no mark, a ½ makes chardet choose the wrong order
        return "utf-16-be" if sample[::2].count(0) > sample[1::2].count(0) else "utf-16-le"
    # Any other script has whole words beyond ASCII. With a few accents to go on, chardet sees Greek in José.
    if found in CODE_PAGES and not re.search(rb"[\x80-\xff]{3}|[\x81\x83\x8d\x8f\x90\x9d]", sample):
        return "cp1252"
    return "utf-8" if found == "ascii" else found


def _first_telling_bytes(source: Source) -> bytes:
    """The first lines that are not plain ASCII, which reads the same in any encoding."""
    with source.open() as file:
        while chunk := file.read(_SAMPLE) + file.readline(_SAMPLE):
            if b"\0" in chunk:  # UTF-16, or no text
                return chunk
            if not chunk.isascii():
                return b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    return b""


def _declared_by_a_page(source: Source) -> str | None:
    """Browsers take Latin-1 for cp1252. lxml does not, and would lose the dash of `1 – 0`."""
    with source.open() as file:
        found = _CHARSET.search(file.read(_SAMPLE))
    declared = found[1].decode().lower() if found else None
    return "cp1252" if declared == "iso-8859-1" else declared
