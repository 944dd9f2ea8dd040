"""What FIDE's rules remember of each player from one period to the next."""

from dataclasses import dataclass

from elobatch.model.frames import Array
from elobatch.systems.interface import State


@dataclass(frozen=True, eq=False)
class FideState(State):
    """Each player's rating, the facts that decide their K, and their games towards a first rating."""

    birth_year: Array
    previous_games: Array
    peak: Array
    pooled: Array
    """The games towards a first rating: a `Tally` for each player and each earlier period."""
    debuted: Array
    """True for an unrated player who has played a first event."""
