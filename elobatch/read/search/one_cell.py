"""Games whose two sides share a cell: `Ada - Bo`, `Ada vs Bo 1-0` or `Owls 3-1 Bats`."""

from dataclasses import replace

import numpy as np

from elobatch.model.inputs.grid import BLANK, Grid
from elobatch.read.values.pairing_text import split_pairing

_SAMPLED_ROWS = 60


def with_sides_apart(grid: Grid) -> Grid | None:
    """The grid with three more columns for the parts of the one that holds pairings, if any does."""
    for column in range(min(grid.codes.shape[1], 20)):
        codes = grid.codes[:, column]
        sample = codes[codes != BLANK][:_SAMPLED_ROWS].tolist()
        if 2 * sum(any(split_pairing(grid.texts[code])) for code in sample) > len(sample):
            texts = grid.parse(
                codes, split_pairing, [(part, object) for part in ("first", "second", "result")]
            )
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
