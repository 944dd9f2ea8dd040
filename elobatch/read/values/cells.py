"""What a single cell says. Each parser returns None for text that it does not understand."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.values import dates

_BROKEN = re.compile(r"#[¡¿]?(N/[AD]|NV|[A-ZÁÉÍÓÚ_]{3,12}(/0)?[!?]|BEZUG|#{2,})|Err:\d{3}")
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict(zip("⁄＋：０１２３４５６７８９", "/+:0123456789", strict=True))
)
_HALF = re.compile(r"(?<![0-9])(1/2|0?[.,]50?)(?![0-9])")
_WHOLE = re.compile(r"(?<![0-9])([01])[.,]00?(?![0-9])")
_RATING = re.compile(
    r"\(?([0-9]{1,2}[., '][0-9]{3}|[0-9]{1,6})(?:[.,]([0-9]{1,15}))?\)?(?: ?[fnerp*?]|(?<=[0-9]{4})[ak])?"
)


def is_error_value(text: str) -> bool:
    """True for a spreadsheet's error value, such as #N/A."""
    return text.startswith(("#", "Err:")) and bool(_BROKEN.fullmatch(text))


def any_broken(texts: Sequence[str]) -> bool:
    """True if any of the texts is a spreadsheet's error value."""
    together = "".join(texts)
    return ("#" in together or "Err:" in together) and any(map(is_error_value, texts))


def plain(text: str) -> str:
    """Return the text in lower case, with ASCII dashes and digits, and without Excel's leading apostrophe."""
    return text.translate(_PLAIN).lower().lstrip("'").strip()


def with_halves(text: str) -> str:
    """Return the text as `plain` does, with every spelling of a half as `½`, and `1.0` as `1`."""
    return _WHOLE.sub(r"\1", _HALF.sub("½", plain(text)))


@lru_cache(maxsize=4096)
def is_nobody(text: str) -> bool:
    """True if a name cell names no player: it is blank, `bye`, `?` or the like."""
    if not text.strip("?-–—.() ") or (len(text) < 20 and vocabulary.is_word_for("words.nobody", text)):
        return True
    # A phrase around the word, as in `Half point bye`. Ada Bye is a name.
    words = fold(text[:60]).split()
    if len(words) < 2 or vocabulary.known("words.bye").isdisjoint(words):
        return False
    others = [word for word in words if word not in vocabulary.known("words.bye")]
    written = re.findall(r"[^\W\d]+", text)
    is_prose = "," not in text and len(written) > 2 and all(word.islower() for word in written[1:])
    return is_prose or vocabulary.known("words.of_a_bye") >= {word for word in others if word.isalpha()}


def is_figures(text: str) -> bool:
    """True for a number, a score or a stray sign, which is no name."""
    return bool(re.fullmatch("[0-9½][0-9½.,:/() –-]*|[!-/:-@[-`{-~]", text))


def number(text: str) -> float | None:
    """Parse a number such as `2.5`, `2,5`, `2½` or Swiss-Manager's `2x`, or return None."""
    found = re.fullmatch(r"([0-9]{0,9})(?:[.,]([0-9]{1,15})| ?(½|x|(?<![0-9])1/2))?", plain(text))
    if not found or not found[0]:
        return None
    return float(f"0{found[1]}.{found[2] or (5 if found[3] else 0)}")


def whole_number(text: str) -> int | None:
    """Parse a whole number such as `12` or `12.`, or return None."""
    value = number(text.removesuffix("."))
    return int(value) if value is not None and value == int(value) else None


def count(text: str) -> int | None:
    """Parse a count that may have a thousands separator, as `1,200` or `1.200`, or return None."""
    return whole_number(re.sub(r"(?<=[0-9])[., '](?=[0-9]{3}$)", "", text))


def rating(text: str) -> float | None:
    """Parse a rating such as `1850`, `1,850`, `1.850` or `1674 F`: 0 for the unrated, None if unreadable."""
    text = re.sub(r" ?\(prov[a-z.]*\)$", "", plain(text))  # A provisional rating counts like any other.
    if re.fullmatch(r"[0-9]\.[0-9]+e\+?0?[23]", text):
        return float(text)
    if found := _RATING.fullmatch(text):
        return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0"))
    return 0 if not text.strip("-?") or vocabulary.is_word_for("words.unrated", text) else None


def rating_mark(text: str) -> str:
    """Return the letter after a French rating: `f` for FIDE's, `n` for national, `e` for estimated, or ""."""
    found = re.fullmatch(r"[0-9][0-9., ]{2,4} ?([fne])", plain(text)) if len(text) < 9 else None
    return found[1] if found else ""


def fide_id(text: str) -> str | None:
    """Return a FIDE ID as digits without leading zeros: "" if there is none, and None if it is unreadable."""
    text = plain(text).strip("\"' ")
    if re.fullmatch(r"[0-9]{1,3}([., ][0-9]{3})+", text):
        text = re.sub(r"\D", "", text)
    found = re.fullmatch(r"([0-9]{0,12})(?:[.,]0)?|-+", text)
    return (found[1] or "").lstrip("0") if found else None


def own_id(text: str) -> str:
    """Return a club's or federation's ID as it is written, or "" if it is only zeros and dashes."""
    return "" if not plain(text).strip("-0") else text


def birth_year(text: str) -> float | None:
    """Return the year in `1978`, `2014/00/00` or `03.08.1999`: NaN if unknown, and None if unreadable."""
    if re.fullmatch("1905-0[3-7]-[0-3][0-9]", text):  # This is a year in a cell formatted as a date.
        return next(((day - dates.EXCEL_EPOCH).days for day in dates.readings(text).values()), None)
    if found := re.search(r"(?<![0-9])(19|20)[0-9]{2}(?![0-9])", text):
        return int(found[0])
    return None if text.strip("0?./- ") else math.nan


def round_number(text: str) -> int:
    """Return the round in `5`, `5.12` (round and board) or `Round 5`, or 0 if there is no number."""
    found = re.match(r"\D*([0-9]{1,4})(?![0-9])", text)
    return int(found[1]) if found else 0


_TICKS = dict.fromkeys(("✓", "✔", "☑", "✅", "1.0"), True) | dict.fromkeys(
    ("✗", "✘", "☐", "❌", "0.0"), False
)


def yes_or_no(text: str) -> bool | None:
    """Return True for a yes, False for a no, a blank or a dash, and None for anything else."""
    if text in _TICKS:
        return _TICKS[text]
    if vocabulary.is_word_for("words.yes", text):
        return True
    return False if not text.strip("-") or vocabulary.is_word_for("words.no", text) else None
