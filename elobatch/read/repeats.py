"""Games that were pasted into a list twice."""

import numpy as np

from elobatch.model.frames import Array, fingerprints


def first_repeat(
    games: Array, rows: Array, names: Array, rounds: Array, days: Array
) -> tuple[int, int] | None:
    """Where some of these games first stand, and where they come again.

    Two people may well repeat a result on one day, so a single row counts only within a round, and without
    rounds it takes three games in a row, of different players.
    """
    single, names = fingerprints(rounds, days.view(np.int64), rows)[games], names[games]
    three = fingerprints(single[:-2], single[1:-1], single[2:])
    varied = (names[:-2] != names[1:-1]) & (names[1:-1] != names[2:]) & (names[:-2] != names[2:])
    for prints, eligible in ((single, rounds[games] > 0), (three, varied & ~np.isnat(days)[games[:-2]])):
        values = prints[eligible]
        if len(values) and not np.diff(np.sort(values)).all():
            index = games[: len(eligible)][eligible]
            _, first, which = np.unique(values, return_index=True, return_inverse=True)
            again = np.argmax(first[which] != np.arange(len(values)))
            return int(index[first[which[again]]]), int(index[again])
    return None


def same_as_the_one_before(games: Array, *facts: Array) -> list[int]:
    """Return those of `games` that equal the previous one in all the `facts`, which are given by row."""
    same = np.logical_and.reduce([each[games[1:]] == each[games[:-1]] for each in facts])
    found: list[int] = games[1:][same].tolist()
    return found
