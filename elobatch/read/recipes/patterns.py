"""Patterns such as `{first} - {first-score}`, by which a recipe splits a column into several roles."""

import re
from functools import lru_cache

from elobatch.read.values.dates import PLAIN_DATE
from elobatch.read.values.outcomes import POINTS
from elobatch.read.values.pairing_text import LONGEST_LINE

FIGURE = r"1/2|[0-9½]++(?:[.,][0-9]++)*+"
RESULT = rf"{POINTS} ?[-–:x] ?{POINTS}(?:,? [0-9]+[-:][0-9]+)*+(?![0-9:])|[+-][:/][+-]"
_PART = re.compile(r"\{([a-z_-]+)}")
_FIGURE_ROLE = re.compile(r"(.*-)?(score|rating|k|round|board|number)")
_ANY_TEXT = ".+?"
_WORDS = r"[^\W\d].*?"
_USUAL_TEXTS = {"date": PLAIN_DATE, "result": RESULT, "set": RESULT, "ignore": _ANY_TEXT}
MOST_WORDED_PARTS = 4
"""Each more multiplies the ways to cut a cell that must be tried."""


def roles_in(pattern: str) -> list[str]:
    """Return the roles that stand in braces. A plain role has none."""
    return [each.replace("_", "-") for each in _PART.findall(pattern)]


def worded_roles_in(pattern: str) -> list[str]:
    """Return the roles in braces whose parts may be any text, and not just a figure."""
    return [role for role in roles_in(pattern) if not _FIGURE_ROLE.fullmatch(role)]


def split_by(pattern: str, text: str) -> list[str]:
    """Return a cell's text for each role. One that does not fit is left whole, in the first.

    It is cut where a date looks like a date, a result like a result and a name like a name, if that can be.
    """
    size = len(roles_in(pattern))
    for is_strict in (True, False) if len(text) <= LONGEST_LINE else ():
        if found := _as_expression(pattern, is_strict=is_strict).fullmatch(text):
            return [found[f"part{at}"].strip() for at in range(size)]
    return [text, *[""] * (size - 1)]


@lru_cache(maxsize=64)
def _as_expression(pattern: str, *, is_strict: bool) -> re.Pattern[str]:
    """Return the regular expression with a numbered group for each role."""

    def form_of(role: str) -> str:
        if _FIGURE_ROLE.fullmatch(role):
            return FIGURE
        return _USUAL_TEXTS.get(role, _WORDS) if is_strict else _ANY_TEXT

    pieces = _PART.split(pattern)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = (f"(?P<part{at}>{form_of(role)})" for at, role in enumerate(roles_in(pattern)))
    return re.compile("".join(pieces), re.I)
