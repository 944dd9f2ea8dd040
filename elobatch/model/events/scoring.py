"""What each result is worth in an event's standings. Ratings always count 1, ½ and 0."""

from typing import NamedTuple

from elobatch.model.ratings.codes import GameKind

_MARKS = {GameKind.FORFEIT: "--+", GameKind.BYE: "ZHF"}
"""TRF's letters for a loss, a draw and a win of each kind."""


class SpecialPoints(NamedTuple):
    """Points that an arbiter has set apart from the usual ones, as in a TRF's record 299."""

    result: str
    """The letter of the result that is worth these points. With none, they are a bonus or a penalty."""
    points: float
    round: int = 0
    """0 for any round."""
    numbers: frozenset[int] = frozenset()
    """The start numbers of those who get them. With none, everybody does."""

    def are_for(self, number: int | None) -> bool:
        """True if they apply to the player or team with this start number."""
        return not self.numbers or number in self.numbers


class Scoring(NamedTuple):
    """The points for a loss, a draw and a win, and any exceptions."""

    loss: float = 0
    draw: float = 0.5
    win: float = 1
    pending: float = 0
    """For a game with no result yet. An adjourned game may count as a draw until it ends."""
    special: tuple[SpecialPoints, ...] = ()

    def worth(self, kind: GameKind, score: float, round_number: int | None, number: int | None) -> float:
        """Return the points for a `score` of 0, ½ or 1, made in that round by that start number."""
        outcome = int(2 * score)
        mark = _MARKS.get(kind, "LDW")[outcome]
        for each in reversed(self.special):
            if each.result == mark and each.round in (0, round_number) and each.are_for(number):
                return each.points
        return (0 if kind in _MARKS else self.loss, self.draw, self.win)[outcome]

    def bonus(self, number: int | None) -> float:
        """Return the sum of this start number's bonuses and penalties."""
        return sum(each.points for each in self.special if not each.result and each.are_for(number))


CHESS_POINTS = Scoring()
FOOTBALL_POINTS = Scoring(0, 1, 3)
MATCH_POINTS = Scoring(0, 1, 2)
