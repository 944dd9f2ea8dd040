"""7.1.4 and 8.2: an unrated player's first rating."""

import numpy as np

from elobatch.model.columns import Array, first_rows, total
from elobatch.systems.inputs import Players
from elobatch.systems.outputs import FirstRatings
from elobatch.systems.tables import divide_half_up, dp

GAMES_NEEDED = 5
POOLED_MONTHS = 26
_HIGHEST = 2200
_IMAGINARY_OPPONENT = 1800


def first_ratings(
    players: Players, player: Array, games: Array, score: Array, ratings: Array
) -> FirstRatings:
    """From each entry's games against rated opponents, their half points and the sum of their ratings."""
    size = len(players)
    debut = first_rows(player, size, np.flatnonzero(games))
    # 8.2.1: a first event without a point is left out.
    dropped = debut[(debut >= 0) & (players.pooled_games == 0) & ~players.debuted & (score[debut] == 0)]
    kept = np.ones(len(player), bool)
    kept[dropped] = False
    count = players.pooled_games + total(player, games * kept, size)
    half_points = players.pooled_score + total(player, score, size)
    rating_sum = players.pooled_ratings + total(player, ratings * kept, size)
    # 8.2.2: two draws against imaginary opponents are added.
    average = divide_half_up(rating_sum + 2 * _IMAGINARY_OPPONENT, count + 2)
    bonus = dp(half_points + 2, count + 2)
    return FirstRatings(
        games=count,
        half_points=half_points,
        opponent_ratings=rating_sum,
        games_needed=np.maximum(GAMES_NEEDED - count, 0),
        dropped_games=total(player[dropped], games[dropped], size),
        average=average,
        dp=bonus,
        rating=np.minimum(average + bonus, _HIGHEST),
    )
