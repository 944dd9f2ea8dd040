"""8.3.3: the development coefficient K."""

import numpy as np

from elobatch.model.codes import UNKNOWN, KReason
from elobatch.model.columns import Array
from elobatch.model.days import months_of
from elobatch.systems.inputs import Entries, Players

ESTABLISHED_GAMES = 30
HIGHEST_K = 40
_CAP = 700
_ABOVE_ANY_RATING = 1 << 16


def find_k(players: Players, entries: Entries, rating: Array) -> tuple[Array, Array]:
    """Each entry's K and its reason: as given, or else derived."""
    # Each player's entries lie above the previous player's, so one running maximum serves all.
    offset = entries.player * _ABOVE_ANY_RATING
    peak = np.maximum(np.maximum.accumulate(rating + offset) - offset, players.peak[entries.player])
    born = players.birth_year[entries.player]
    games = players.previous_games[entries.player]
    may_be_junior = peak < 2300
    rules = (
        (entries.k > 0, entries.k, entries.k_reason),
        (entries.k_reason == KReason.STANDARD_RATING, HIGHEST_K, KReason.STANDARD_RATING),
        (peak >= 2400, 10, KReason.REACHED_2400),
        (may_be_junior & (months_of(entries.start) // 12 - born <= 18), HIGHEST_K, KReason.JUNIOR),
        ((games != UNKNOWN) & (games < ESTABLISHED_GAMES), HIGHEST_K, KReason.NEWCOMER),
        ((games == UNKNOWN) | (may_be_junior & (born == 0)), 20, KReason.ASSUMED),
    )
    applies, k, reason = zip(*rules, strict=True)
    return np.select(applies, k, 20).astype(np.int64), np.select(applies, reason, KReason.ESTABLISHED)


def cap(k: Array, games: Array) -> Array:
    """K times the period's games may not pass 700."""
    return np.where(k * games > _CAP, _CAP // np.maximum(games, 1), k)
