"""Games whose two sides share a cell: `Ada - Bo`, `Ada vs Bo 1-0` or `Owls 3-1 Bats`."""

import re
from dataclasses import replace

import numpy as np

from elobatch.model.grid import BLANK, Grid
from elobatch.read.values.outcomes import is_result

_NAME = r"[^\W\d][^;|\t]*?"
_BOARD = r"(?:[0-9]{1,3}[.)] )?"
_RESULT = r"[0-9½+-][0-9½+/.,:()Ff –—-]*"
_FORMS = (
    re.compile(
        rf"{_BOARD}(?P<first>{_NAME}) (?:[-–—]|vs?\.?) (?P<second>{_NAME})(?:[,:]? (?P<result>{_RESULT}))?"
    ),
    re.compile(
        rf"{_BOARD}(?P<first>{_NAME}) (?P<result>[0-9½]{{1,3}} ?[-–:] ?[0-9½]{{1,3}}) (?P<second>{_NAME})"
    ),
)
_LONGEST = 150
_SAMPLED_ROWS = 60


def parts_of(text: str) -> tuple[str, str, str]:
    """The two sides and any result; all blank if it is no pairing."""
    for form in _FORMS if len(text) < _LONGEST else ():
        if found := form.fullmatch(text):
            first, second, result = found["first"], found["second"], found["result"] or ""
            # The number in `Schalke 04 1-0` is the name's.
            while result and not is_result(result):
                word, _, result = result.partition(" ")
                second += f" {word}"
            return first, second, result
    return "", "", ""


def with_sides_apart(grid: Grid) -> Grid | None:
    """The grid with three more columns for the parts of the one that holds pairings, if any does."""
    for column in range(min(grid.codes.shape[1], 20)):
        codes = grid.codes[:, column]
        sample = codes[codes != BLANK][:_SAMPLED_ROWS].tolist()
        if 2 * sum(any(parts_of(grid.texts[code])) for code in sample) > len(sample):
            texts = grid.parse(codes, parts_of, [(part, object) for part in ("first", "second", "result")])
            parts = Grid.from_rows(grid.file, grid.sheet, texts.tolist())
            added = np.zeros((grid.height, 3), np.int32)
            added[: parts.height, : parts.codes.shape[1]] = np.where(
                parts.codes, parts.codes + len(grid.values) - 1, BLANK
            )
            return replace(
                grid,
                codes=np.hstack([grid.codes, added]),
                values=grid.values + parts.values[1:],
                split=column,
            )
    return None
