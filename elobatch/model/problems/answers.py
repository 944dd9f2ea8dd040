"""The answers that a question about a table offers."""

from typing import NamedTuple

from elobatch.model.inputs.recipe import Recipe


class Answer(NamedTuple):
    """One way to read a table, which has been tried, with what it gives."""

    entry: Recipe
    games: int = 0
    examples: tuple[str, ...] = ()
    """A few of the games, such as `Ada – Bo 1-0`, chosen to tell this answer from the others."""
    options: str = ""
    """The `--column` options that say the same, if any can."""
    until_now: Recipe | None = None
    """How the table is read without it, if it is read at all."""
