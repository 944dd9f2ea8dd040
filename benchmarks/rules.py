"""The rules alone against elote, on the same games. Prints both times."""

import sys
import timeit

import numpy as np
from elote import EloCompetitor

from elobatch.model.events.tournament import FACTS
from elobatch.model.frames import NOBODY
from elobatch.systems import System
from elobatch.systems.interface import Entries, RuleOptions, Sides

games = int(sys.argv[1])
size, chance = games // 5, np.random.default_rng(0)
ratings = chance.integers(1450, 2650, size)
white = chance.integers(0, size, games)
black = (white + chance.integers(1, size, games)) % size
score = chance.integers(0, 3, games)

fide, nobody = System.FIDE.rules, np.full(2 * games, NOBODY)
state = fide.begin({fact: np.full(size, np.nan) for fact in FACTS})
entries = Entries(
    size,
    player=np.arange(size),
    standard=np.full(size, True),
    start=np.full(size, np.datetime64("2026-01-01")),
    rating=ratings.astype(float),
    k=np.full(size, np.nan),
    k_reason=np.zeros(size, int),
)
sides = Sides(
    entry=np.column_stack([white, black]).ravel(),
    opponent=np.column_stack([black, white]).ravel(),
    partner=nobody,
    opponent_partner=nobody,
    kind=np.zeros(2 * games, np.int8),
    score=np.column_stack([score, 2 - score]).ravel().astype(np.float32) / 2,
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
        for work in (lambda: fide.rate(state, entries, sides, RuleOptions()), with_elote)
    )
)
