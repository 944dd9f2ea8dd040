"""Games that were pasted into a list twice."""

import numpy as np

from elobatch.model.frames import Array


def first_repeat(rows: Array, names: Array, rounds: Array, days: Array) -> tuple[int, int] | None:
    """Where some games first stand, and where they come again.

    Two people may well repeat a result on one day, so a single row counts only within a round, and without
    rounds it takes three games in a row, of different players.
    """
    single = _fingerprints(rounds, days.view(np.int64), *rows.T)
    three = _fingerprints(single[:-2], single[1:-1], single[2:])
    varied = (names[:-2] != names[1:-1]) & (names[1:-1] != names[2:]) & (names[:-2] != names[2:])
    for prints, eligible in ((single, rounds > 0), (three, varied & ~np.isnat(days[:-2]))):
        index, values = np.flatnonzero(eligible), prints[eligible]
        if not np.diff(np.sort(values)).all():
            _, first, which = np.unique(values, return_index=True, return_inverse=True)
            again = np.argmax(first[which] != np.arange(len(values)))
            return int(index[first[which[again]]]), int(index[again])
    return None


def _fingerprints(*columns: Array) -> Array:
    """A hash of each row: the sum of its values under random weights."""
    weights = np.random.default_rng(len(columns)).integers(2**63, size=len(columns), dtype=np.uint64)
    weighted = (each.astype(np.uint64) * weight for each, weight in zip(columns, weights, strict=True))
    return np.asarray(sum(weighted))
