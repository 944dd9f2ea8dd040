"""What a builder gives back."""

from collections.abc import Collection
from typing import NamedTuple

from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Place


class WrittenScore(NamedTuple):
    """A result as it is written, with how many played games have it and where the first does."""

    text: str
    games: int
    place: Place


class ParsedTable(NamedTuple):
    """The tournament that was built from a table, with the columns and rows that went into it."""

    tournament: Tournament
    layout: str
    """A key of the locales' `[layout]`."""
    columns: Collection[int]
    rows: Array
    explained: Collection[int] = ()
    """Rows that are no games for a known reason: rounds, totals, the teams of a match, and repeats."""
    captions: Collection[int] = ()
    """Rows that were obeyed as captions. One with a date may still be a game that has slipped."""
    scores: Collection[WrittenScore] = ()
    """The results, in a sport that has scores."""
