"""8.3.3: the development coefficient K."""

import numpy as np

from elobatch.model.codes import KReason
from elobatch.model.frames import Array
from elobatch.systems.interface import ESTABLISHED_GAMES, Entries, State

HIGHEST_K = 40
_CAP = 700


def find_k(state: State, entries: Entries, rating: Array) -> tuple[Array, Array]:
    """Each entry's K and its reason: as given, or else derived."""
    peak, born, games = (state[name][entries.player] for name in ("peak", "birth_year", "previous_games"))
    year = 1970 + entries.start.astype("datetime64[Y]").astype(np.int64)

    def has_reached(level: int) -> Array:
        return np.asarray((peak >= level) | (entries.so_far(rating >= level) > 0))

    may_be_junior = ~has_reached(2300)
    unknown = np.isnan(games) | (may_be_junior & np.isnan(born))
    rules = (
        (entries.k > 0, entries.k, entries.k_reason),
        (entries.k_reason == KReason.STANDARD_RATING, HIGHEST_K, KReason.STANDARD_RATING),
        (has_reached(2400), 10, KReason.REACHED_2400),
        (may_be_junior & (year - born <= 18), HIGHEST_K, KReason.JUNIOR),
        (games < ESTABLISHED_GAMES, HIGHEST_K, KReason.NEWCOMER),
        (unknown & (entries.k_reason == KReason.TITLE), 10, KReason.TITLE),
        (
            may_be_junior & np.isnan(born) & (entries.k_reason == KReason.AGE_GROUP),
            HIGHEST_K,
            KReason.AGE_GROUP,
        ),
        (unknown, 20, KReason.ASSUMED),
    )
    applies, k, reason = zip(*rules, strict=True)
    return np.select(applies, k, 20).astype(np.int64), np.select(applies, reason, KReason.ESTABLISHED)


def cap(k: Array, games: Array) -> Array:
    """K times the period's games may not pass 700."""
    return np.where(k * games > _CAP, _CAP // np.maximum(games, 1), k)
