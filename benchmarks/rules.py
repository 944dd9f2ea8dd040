"""The rules alone against elote, on the same games. Prints both times."""

import sys
import timeit

import numpy as np
from elote import EloCompetitor

from elobatch.model.days import first_day
from elobatch.systems.fide import rate_period
from elobatch.systems.inputs import Entries, Players, Sides

games = int(sys.argv[1])
size, chance = games // 5, np.random.default_rng(0)
ratings = chance.integers(1450, 2650, size)
white = chance.integers(0, size, games)
black = (white + chance.integers(1, size, games)) % size
score = chance.integers(0, 3, games)

players = Players.build(size)
entries = Entries.build(size, player=np.arange(size), start=first_day(2026 * 12), rating=ratings)
sides = Sides.build(
    2 * games,
    entry=np.column_stack([white, black]).ravel(),
    opponent=np.column_stack([black, white]).ravel(),
    score=np.column_stack([score, 2 - score]).ravel(),
)
competitors = [EloCompetitor(initial_rating=rating, k_factor=20) for rating in ratings.tolist()]
listed = list(zip(white.tolist(), black.tolist(), score.tolist(), strict=True))


def with_elote() -> None:
    for first, second, half_points in listed:
        if half_points == 2:
            competitors[first].beat(competitors[second])
        elif half_points == 1:
            competitors[first].tied(competitors[second])
        else:
            competitors[second].beat(competitors[first])


print(
    *(
        min(timeit.repeat(work, number=1, repeat=3))
        for work in (lambda: rate_period(players, entries, sides), with_elote)
    )
)
