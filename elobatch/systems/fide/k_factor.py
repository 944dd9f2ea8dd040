"""8.3.3: the development coefficient K."""

import numpy as np

from elobatch.model.frames import Array
from elobatch.model.ratings.codes import KReason
from elobatch.systems.fide import editions
from elobatch.systems.fide.state import FideState
from elobatch.systems.interface import ESTABLISHED_GAMES, Entries

HIGHEST_K = 40
CAP = 700
_MASTER, _JUNIOR_BELOW, _MASTER_K, _USUAL_K = 2400, 2300, 10, 20
USUAL_VALUES = frozenset(
    {HIGHEST_K, *(CAP // games for games in range(CAP // HIGHEST_K + 1, CAP // _MASTER_K + 1))}
)
"""10, 20 and 40, and what the cap makes of them in a month of up to 70 games."""
BY_QUESTION = {
    "masterFrom": _MASTER,
    "juniorBelow": _JUNIOR_BELOW,
    "master": _MASTER_K,
    "new": HIGHEST_K,
    "usual": _USUAL_K,
}
"""For the calculator, which asks about age and games."""


def find_k(state: FideState, entries: Entries, rating: Array, edition: Array) -> tuple[Array, Array]:
    """Return each entry's K before the cap, and its reason.

    It is as given, or else derived from peak rating, age and number of games, or else assumed.
    """
    peak, born, games = (
        each[entries.player] for each in (state.peak, state.birth_year, state.previous_games)
    )
    year = 1970 + entries.start.astype("datetime64[Y]").astype(np.int64)

    def has_reached(level: int) -> Array:
        """Return a mask of the entries whose player has had this rating, by then or earlier."""
        return np.asarray((peak >= level) | (entries.so_far(rating >= level) > 0))

    may_be_junior = ~has_reached(_JUNIOR_BELOW)
    # Where the 18th birthday ends it, the year of birth does not settle that year.
    hangs_on_the_day = editions.rule("junior_until_birthday", edition) & (year - born == 18)
    is_under_18, is_over_18 = (entries.k_reason == each.value for each in (KReason.UNDER_18, KReason.OVER_18))
    is_junior = np.where(hangs_on_the_day, is_under_18, year - born <= 18)
    age_is_unknown = np.isnan(born) | (hangs_on_the_day & ~is_under_18 & ~is_over_18)
    unknown = np.isnan(games) | (may_be_junior & age_is_unknown)
    rules = (
        (
            (entries.k_reason == KReason.CARRIED.value) & has_reached(_MASTER),
            _MASTER_K,
            KReason.REACHED_2400.value,
        ),
        (entries.k > 0, entries.k, entries.k_reason),
        (entries.k_reason == KReason.STANDARD_RATING.value, HIGHEST_K, KReason.STANDARD_RATING.value),
        (has_reached(_MASTER), _MASTER_K, KReason.REACHED_2400.value),
        (may_be_junior & is_junior, HIGHEST_K, KReason.JUNIOR.value),
        (games < ESTABLISHED_GAMES, HIGHEST_K, KReason.NEWCOMER.value),
        (unknown & (entries.k_reason == KReason.TITLE.value), _MASTER_K, KReason.TITLE.value),
        (
            may_be_junior & np.isnan(born) & (entries.k_reason == KReason.AGE_GROUP.value),
            HIGHEST_K,
            KReason.AGE_GROUP.value,
        ),
        (unknown, _USUAL_K, KReason.ASSUMED.value),
    )
    k, reason = np.full(len(rating), _USUAL_K), np.full(len(rating), KReason.ESTABLISHED.value)
    for applies, its_k, its_reason in reversed(rules):  # The first rule that applies wins.
        k, reason = np.where(applies, its_k, k), np.where(applies, its_reason, reason)
    return k.astype(np.int64), reason


def cap(k: Array, games: Array, edition: Array) -> Array:
    """Return K, lowered where K times the period's games would pass 700, in the editions that say so."""
    return np.where((k * games > CAP) & editions.rule("caps_k", edition), CAP // np.maximum(games, 1), k)
