"""How a table was read, so that a user can check it."""

from typing import NamedTuple

from elobatch.model.problems.findings import Place


class TableReport(NamedTuple):
    """How one table was read: its layout, its columns' roles, and what was left out."""

    place: Place
    layout: str
    """A key of the locales' `[layout]`."""
    rows: int
    """How many were read."""
    columns: list[tuple[str, str]]
    """Each role, in the words of `--column`, and the columns behind it."""
    unused: list[str]
    skipped: list[int]
    """Filled rows under the heading that were not read, counted from 1."""
    roles: dict[int, str]
    """The role of each column that was read, by its number in the file."""
    heading_row: int | None
