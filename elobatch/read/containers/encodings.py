"""Which encoding a text file has."""

import locale
import re
from functools import partial
from typing import IO, NamedTuple

WESTERN = "cp1252"
LATIN_PAGES = (WESTERN, "cp1250", "cp1254", "cp1257", "cp1258")
OTHER_PAGES = ("cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030")
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
OFFERED_ENCODINGS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257")
"""Those that the app lets a user choose from."""

_OTHER_SCRIPT = re.compile(
    rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]{3,}(?![A-Za-z\x80-\xff])|[\x81\x83\x8d\x8f\x90\x9d]"
)
"""Any other script has whole words beyond ASCII. Given the choice, chardet takes a lone ½ for Cyrillic."""
_CHUNK = 64 * 1024


class Encodings(NamedTuple):
    """How to read text files that are not Unicode."""

    given: str | None = None
    latin_page: str = WESTERN
    """The only Latin page that is guessed. With several, half of all Spanish lists are misread."""


def own_latin_page() -> str:
    """Return the computer's code page if it is a Latin one, or else the Western one."""
    own = locale.getencoding().lower()
    return own if own in LATIN_PAGES else WESTERN


def is_text_encoding(name: str) -> bool:
    try:
        b"text".decode(name, "ignore")
    except (LookupError, ValueError):
        return False
    return True


def detect(sample: bytes, latin_page: str) -> str | None:
    """Return the likeliest encoding, or None if these bytes are no text."""
    import chardet  # It is slow to load, and plain ASCII does without it.

    candidates = (*UNICODE, latin_page, *(OTHER_PAGES if _OTHER_SCRIPT.search(sample) else ()))
    return chardet.detect(sample, include_encodings=candidates, compat_names=False)["encoding"]


def sample_of(file: IO[bytes]) -> bytes:
    """Return the first lines that are not plain ASCII, since the first accent may stand far down a file."""
    for start in iter(partial(file.read, _CHUNK), b""):
        chunk = start + file.readline(_CHUNK)
        if b"\0" in chunk:  # In UTF-16, lines cannot be told apart yet.
            return chunk
        if not chunk.isascii():
            return b"\n".join(line for line in chunk.splitlines() if not line.isascii())
    return b""
