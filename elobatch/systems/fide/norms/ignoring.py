"""1.4.1e and f: which games to ignore. Nineteen wins have half a million subsets, so few are tried."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from elobatch.systems.fide.norms import figures
from elobatch.systems.fide.norms.figures import NormGame
from elobatch.systems.fide.norms.opponents import Conditions

_WIN = 2


class Selection(NamedTuple):
    """Games that make a norm."""

    games: list[NormGame]
    half_points: int


def selections(
    games: Sequence[NormGame],
    conditions: Conditions,
    fewest: int,
    *,
    may_stop: bool,
    to_come: int = 0,
    any_opponents: bool = False,
) -> Iterator[Selection]:
    """Yield, for each last round and number of wins ignored, the strongest games that make the norm.

    `to_come` are the half points that the unplayed games will bring, in whichever way is best.
    """
    earliest = fewest if may_stop else max(fewest, len(games))
    for end in range(len(games), earliest - 1, -1):
        fixed = [game for game in games[:end] if game.half_points not in (_WIN, None)]
        optional = [game for game in games[:end] if game.half_points in (_WIN, None)]
        optional.sort(key=lambda game: -game.opponent.rating)
        unplayed = sum(game.half_points is None for game in optional)
        gained = min(to_come, _WIN * unplayed)
        for ignored in range(min(len(optional), end - fewest) + 1):
            size, score = end - ignored, figures.score_in(games[:end]) + gained - _WIN * ignored
            if average := figures.least_average(conditions.standard, score, size):
                total = figures.least_total(average, size)
                search = _Search(conditions, size, total, unplayed - gained // _WIN, any_opponents)
                search.choose(fixed, optional)
                if search.best:
                    yield Selection(sorted(search.best, key=games.index), score)


@dataclass
class _Search:
    """A branch-and-bound search for the `size` games with the highest sum of ratings that make a norm."""

    conditions: Conditions
    size: int
    least_total: int
    least_unplayed: int
    """An unplayed game can be ignored only if it is won."""
    any_opponents: bool
    best: list[NormGame] | None = None

    def choose(self, kept: list[NormGame], others: list[NormGame]) -> None:
        """Search the ways to fill up `kept` from `others`, and store the strongest valid one in `best`.

        `others` come strongest first.
        """
        room = self.size - len(kept)
        strongest = kept + others[:room]
        if len(strongest) < self.size or self._upper_bound(strongest, others) < self.least_total:
            return
        if self._rating_sum(strongest) >= self.least_total and self._is_valid(strongest):
            self.best, self.least_total = strongest, self._rating_sum(strongest) + 1
        if 0 < room < len(others) and self._may_be_valid(kept, others):
            first, *rest = others
            self.choose([*kept, first], rest)
            # Whoever is no better in any way than an opponent who is left out is left out too.
            outdoes = self.conditions.outdoing(first.opponent, [*kept, *rest])
            alike = [
                game for game in rest if game.half_points == first.half_points and outdoes(game.opponent)
            ]
            self.choose(kept, [game for game in rest if game not in alike])

    def _rating_sum(self, games: list[NormGame]) -> int:
        """Return the sum of the opponents' ratings, after the floor."""
        return sum(figures.floored(games, self.conditions.standard, double=self.conditions.double))

    def _upper_bound(self, strongest: list[NormGame], others: list[NormGame]) -> int:
        """Return an upper bound on the sum of ratings that this branch of the search can reach."""
        if not self.conditions.double:
            return self._rating_sum(strongest)
        # As the floor lifts two games, a weaker opponent may give a higher sum.
        ratings = [game.opponent.rating for game in strongest + others]
        lifts = [max(self.conditions.standard.floor - rating, 0) for rating in ratings]
        return sum(ratings[: self.size]) + max(lifts) * lifts.count(max(lifts))

    def _is_valid(self, games: list[NormGame]) -> bool:
        """True if these games keep enough of the unplayed ones, and their opponents meet the rules."""
        unplayed = sum(game.half_points is None for game in games)
        return unplayed >= self.least_unplayed and (self.any_opponents or self.conditions.are_met(games))

    def _may_be_valid(self, kept: list[NormGame], others: list[NormGame]) -> bool:
        """False only if no choice from `others` can complete `kept` to a valid selection."""
        unplayed = [sum(game.half_points is None for game in games) for games in (kept, others)]
        if unplayed[0] + min(unplayed[1], self.size - len(kept)) < self.least_unplayed:
            return False
        return self.any_opponents or self.conditions.may_be_met(kept, others, self.size)
