"""What a cell looks like, where no heading says: the one test of whether something may be a game."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from elobatch.read.values import cells, dates
from elobatch.read.values.dates import is_time_of_day
from elobatch.read.values.notations import NOTATIONS
from elobatch.read.values.outcomes import is_chess_result, is_result


class CellKind(IntEnum):
    """What a cell's text looks like, whatever its heading."""

    OTHER = 0
    WORDS = auto()
    DATE = auto()
    POINT = auto()
    """A bare 1, ½ or 0, which may be anything."""
    RESULT = auto()
    """1-0, 0-1 or ½-½, which can hardly be anything else."""
    SCORE = auto()
    """Any other result: goals, sets, a forfeit."""
    ROUND = auto()
    """A round of a Swiss crosstable, such as 12w1."""
    DIAGONAL = auto()
    CODE = auto()
    """Short, with digits among other signs, as a round in an unknown notation is."""


@lru_cache(maxsize=10_000)
def kind_of_cell(text: str) -> CellKind:
    """Return what a text looks like: words, a date, a result, a round of a crosstable and so on."""
    letters, has_digits = sum(map(str.isalpha, text)), any(map(str.isdigit, text))
    if not has_digits and letters > 1:
        return CellKind.WORDS
    if len(text) > 30:  # A long name may have its rating in brackets.
        return CellKind.WORDS if re.fullmatch(r"\D{10,50} [(\[][0-9]{3,4}\D*", text) else CellKind.OTHER
    mark = cells.with_halves(text)
    if mark in ("*", "×", "1", "½", "0"):
        return CellKind.DIAGONAL if mark in "*×" else CellKind.POINT
    # A bare number is a date only under a heading that says so.
    if dates.readings(text) and not re.fullmatch("[0-9]+([.,][0-9]+)?", text):
        return CellKind.DATE
    # A time such as 19:30 could be a score, but a timetable must not pass for a list of games.
    if is_result(text) and not (is_time_of_day(mark) and mark.endswith(("0", "5"))):
        return CellKind.RESULT if is_chess_result(text) else CellKind.SCORE
    if len(text) < 9 and any(found.opponent for each in NOTATIONS if (found := each.read(text))):
        return CellKind.ROUND
    if len(text) < 8 and has_digits and re.search("[^0-9.,]", text):
        return CellKind.CODE
    return CellKind.WORDS if letters > 2 else CellKind.OTHER
