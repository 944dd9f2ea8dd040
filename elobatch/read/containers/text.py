"""Text files in whatever encoding they were saved. A large one is streamed, never held whole."""

import io
import re
from functools import partial
from pathlib import PurePath
from typing import TextIO

from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding, Place, Refusal
from elobatch.read.containers.encodings import LATIN_PAGES, UNICODE, Encodings, detect, sample_of

_TELLING_NAMES = 3
_CHUNK_CHARACTERS = 64 * 1024
_LONGEST_LINE = 4 * 1024**2
_TEXT_SUFFIXES = (".csv", ".tsv", ".trf", ".pgn", ".htm", ".html", ".toml")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


class TextFile:
    """A text file whose encoding has been settled, with its first lines in `head`."""

    def __init__(self, source: Source, encodings: Encodings) -> None:
        """Detect the encoding, and raise Refusal if the file is no sound text.

        Unicode wins over a given encoding, as a club has files of both kinds.
        """
        self.source, self.file = source, source.name
        with source.open() as file:
            self._sample = sample_of(file)
        detected = detect(self._sample, encodings.latin_page) if self._sample else "utf-8"
        self.encoding = (detected if detected in UNICODE else encodings.given or detected) or "utf-8"
        self.guessed = self.encoding not in (*UNICODE, encodings.given)
        try:
            self.head = self._checked_head()
        except UnicodeError:
            if detected:
                raise Refusal("wrong-encoding", encoding=self.encoding) from None
            has_known_suffix = PurePath(self.file).suffix.lower() in _TEXT_SUFFIXES + _WORKBOOK_SUFFIXES
            raise Refusal("damaged-file" if has_known_suffix else "unsupported-file.binary") from None

    def open(self, newline: str | None = None) -> TextIO:
        return io.TextIOWrapper(self.source.open(), self.encoding, newline=newline)

    def can_hold(self, text: str) -> bool:
        """True if the file's encoding can represent `text`."""
        return text.encode(self.encoding, "replace").decode(self.encoding) == text

    def guess(self) -> Finding | None:
        """Return a warning if the encoding was guessed, showing a name as it was read, or else None."""
        if not self.guessed:
            return None
        details = {"encoding": self.encoding, "value": self._accented(self.encoding)[0][:40]}
        return Finding("warning", "encoding-guessed", Place(self.file), details)

    def telling_names(self, encoding: str) -> str:
        """Return the few names on which the Latin code pages differ most, as this encoding reads them."""
        names = [each.encode("latin-1") for each in self._accented("latin-1")]  # It keeps every byte.
        names.sort(key=lambda name: -len({name.decode(page, "replace") for page in LATIN_PAGES}))
        return ", ".join(name.decode(encoding, "replace")[:40] for name in names[:_TELLING_NAMES])

    def _accented(self, encoding: str) -> list[str]:
        """Return the distinct texts that have an accent, or if any of them are names, only those."""
        fields = re.split(r'[;\t|"\r\n<>]|,(?! )|  ', self._sample.decode(encoding, "replace"))
        accented = list(dict.fromkeys(field.strip() for field in fields if not field.isascii()))
        names = [field for field in accented if len(field) > 3 and re.search(r"[^\W\d\0-\x7f½]", field)]
        return names or accented or ["?"]

    def _checked_head(self) -> str:
        """Return the start of the text, after checking all of it for bad bytes, NULs and endless lines."""
        with self.open() as file:
            head = file.read(_CHUNK_CHARACTERS)
        with self.open(newline="\n") as file:  # This is quickest, as it seeks no other line ends.
            unbroken = 0
            for chunk in iter(partial(file.read, _CHUNK_CHARACTERS), ""):
                if "\0" in chunk and "\0\0" in chunk:  # A crash or a half-finished sync leaves these.
                    raise Refusal("damaged-file")
                unbroken = 0 if "\n" in chunk or "\r" in chunk else unbroken + len(chunk)
                if unbroken >= _LONGEST_LINE and "<" not in head[:100]:
                    raise Refusal("too-large.line")
        return head
