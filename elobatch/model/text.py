"""Users' text, made safe to show and fit to compare."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}


def tidy(text: str) -> str:
    """Return the text as one line, with single spaces and no control characters."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def tidy_all(texts: list[str]) -> list[str]:
    """Return each text as one line, with single spaces and no control characters.

    They are mostly tidy already, which one look at them all can tell.
    """
    together = f" {' '.join(filter(None, texts))} "
    return texts if together.isprintable() and "  " not in together else list(map(tidy, texts))


class _Folding(dict[int, str]):
    """A `str.translate` table that learns each character once."""

    def __missing__(self, code: int) -> str:
        """Fold a new character to lower case without accents, or punctuation to a space, and cache it."""
        folded = ""
        for character in unicodedata.normalize("NFKD", chr(code)).casefold():
            # Only the Latin block of accents goes: in other scripts a mark is a vowel.
            if "\u0300" <= character <= "\u036f" or character in "'’`ʼ":
                continue
            keep = character in "\n,#" or unicodedata.category(character)[0] in "LMN"
            folded += _LETTERS.get(character, character) if keep else " "
        self[code] = folded
        return folded


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Return the text in lower case without accents, and with spaces for punctuation but `,` and `#`.

    Apostrophes are dropped.
    """
    return text.translate(_FOLDING)


def squash(text: str) -> str:
    """Return the text folded for comparison, without spaces or commas: `Birth-Year` is `birthyear`."""
    return fold(text).replace(" ", "").replace(",", "")


def squash_all(texts: Sequence[str]) -> list[str]:
    """Return `squash` of each of many one-line texts, in one pass."""
    return squash("\n".join(texts)).split("\n") if texts else []


def initials_of(name: str) -> str:
    """Return the first letter of each word, as `squash` would: `as` for `Ada Soto`."""
    return squash("".join(word[0] for word in name.split()))


def shorten(text: str, length: int = 60) -> str:
    """Cut a text to at most `length` characters, ending in `…` if it was cut."""
    return text if len(text) <= length else text[: length - 1] + "…"


def nearest(word: str, valid: Iterable[str]) -> str:
    """Return the valid word that is spelled most like `word`, or "" if there are none."""
    by_lower_case = {str(each).lower(): str(each) for each in valid}
    return "".join(
        by_lower_case[each] for each in difflib.get_close_matches(word.lower(), by_lower_case, 1, 0)
    )
