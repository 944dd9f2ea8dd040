"""How results and ratings are written: all that a reader needs to know of a rating system."""

import math
from typing import NamedTuple

LARGEST_K = 1000


class Sport(NamedTuple):
    """What results may look like: in chess, or in matches with scores and doubles."""

    name: str
    """Chooses the wording of problems."""
    scores: bool
    """A result may be goals or sets."""
    pairs: bool
    pools: bool
    """The time control decides which rating a game is for."""


CHESS = Sport("chess", scores=False, pairs=False, pools=True)
MATCHES = Sport("matches", scores=True, pairs=True, pools=False)


class RatingScale(NamedTuple):
    """The ratings and K factors that a rating system accepts."""

    name: str
    """Chooses the wording of problems."""
    lowest: float
    highest: float
    official: bool
    """FIDE's own: ratings and K are whole numbers, and its list gives them."""
    usual_k: frozenset[int] = frozenset()
    """The values that the rules give, if they have a say. A user may choose another."""
    has_deviation: bool = False

    def has_rating(self, rating: float) -> bool:
        """True if this is a valid rating: positive, in range, and whole on FIDE's scale."""
        return rating > 0 and self.lowest <= rating <= self.highest and self._allows_precision_of(rating)

    def has_k(self, k: float) -> bool:
        """True if this is a valid K: above 0, at most 1000, and whole on FIDE's scale."""
        return 0 < k <= LARGEST_K and self._allows_precision_of(k)

    def _allows_precision_of(self, figure: float) -> bool:
        """True unless the scale is FIDE's and the figure has a fraction."""
        return not self.official or figure == math.floor(figure)
