"""Patterns such as `{first} - {first-score}`, by which a recipe splits a column into several roles."""

import re
from functools import lru_cache

_PART = re.compile(r"\{([a-z_-]+)}")
_FIGURE_ROLE = re.compile(r"(.*-)?(score|rating|k|round|board)")
_LONGEST_CELL = 150
MOST_WORDED_PARTS = 4
"""Each more multiplies the ways to cut a cell that must be tried."""


def roles_in(pattern: str) -> list[str]:
    """Return the roles that stand in braces. A plain role has none."""
    return [each.replace("_", "-") for each in _PART.findall(pattern)]


def worded_roles_in(pattern: str) -> list[str]:
    """Return the roles in braces whose parts may be any text, and not just a figure."""
    return [role for role in roles_in(pattern) if not _FIGURE_ROLE.fullmatch(role)]


def split_by(pattern: str, text: str) -> list[str]:
    """Return a cell's text for each role. One that does not fit is left whole, in the first."""
    found = _as_expression(pattern).fullmatch(text) if len(text) <= _LONGEST_CELL else None
    return (
        [each.strip() for each in found.groups()] if found else [text, *[""] * (len(roles_in(pattern)) - 1)]
    )


@lru_cache(maxsize=64)
def _as_expression(pattern: str) -> re.Pattern[str]:
    """Return the regular expression with a group for each role."""
    pieces = _PART.split(pattern)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = (
        "([0-9½][0-9½.,]*+)" if _FIGURE_ROLE.fullmatch(each) else "(.+?)" for each in roles_in(pattern)
    )
    return re.compile("".join(pieces), re.I)
