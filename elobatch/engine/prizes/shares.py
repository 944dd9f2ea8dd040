"""How the money is divided among players who are level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from elobatch.engine.prizes.conditions import Contender
from elobatch.model.choices import Share
from elobatch.model.events.prizes import MAIN_LIST, Award, Category


class Money(NamedTuple):
    """A money prize."""

    row: int
    cents: int


class Portion(NamedTuple):
    """What one player gets, before it is cut to whole cents."""

    cents: Fraction
    rows: frozenset[int]
    is_shared: bool = False


@dataclass(frozen=True)
class Division:
    """A group's shares of the main list, and the categories' prizes that some of them take instead."""

    group: Sequence[Contender]
    left: Mapping[Category, Sequence[Money]]
    """The prizes that better placed players have left."""
    share: Share
    taken: tuple[tuple[int, Category, Money], ...] = ()
    """Each with the player who leaves the main list for it."""
    pools: tuple[frozenset[int], ...] = ()
    """Players with an equal claim to such a prize, who divide all that they get."""

    def best(self) -> "Division":
        """Return the division once nobody can gain by leaving the main list."""
        division = self
        while better := next(division._gains(), None):
            division = better
        return division

    def used(self, category: Category) -> int:
        """Return how many of a category's prizes the group takes."""
        return (
            len(self.staying) if category == MAIN_LIST else sum(each == category for _, each, _ in self.taken)
        )

    @property
    def staying(self) -> list[Contender]:
        leavers = {competitor for competitor, _, _ in self.taken}
        return [each for each in self.group if each.competitor not in leavers]

    def awards(self) -> list[Award]:
        """Return the sums in whole cents. What is left over goes to the best placed of those who share."""
        portions = self._own_portions()
        for pool in (each for each in self.pools if len(each) > 1):
            parts = [portions[each] for each in pool]
            mean = sum((each.cents for each in parts), Fraction()) / len(pool)
            portions |= dict.fromkeys(
                pool, Portion(mean, frozenset().union(*(each.rows for each in parts)), True)
            )
        winners = [(each.competitor, portions[each.competitor]) for each in self.group]
        left_over, awards = int(sum(portion.cents % 1 for _, portion in winners)), []
        for competitor, portion in winners:
            extra = left_over if portion.cents % 1 else 0
            left_over -= extra
            awards.append(
                Award(competitor, tuple(sorted(portion.rows)), int(portion.cents) + extra, portion.is_shared)
            )
        return [each for each in awards if each.cents]

    def _gains(self) -> Iterator["Division"]:
        """Yield each way to gain by a category's next prize: the most valuable and best placed first."""
        offers = [
            (prizes[self.used(category)], category)
            for category, prizes in self.left.items()
            if category != MAIN_LIST and self.used(category) < len(prizes)
        ]
        before = self._own_portions()
        for prize, category in sorted(offers, key=lambda each: (-each[0].cents, each[0].row)):
            eligible = (each for each in self.staying if category in each.categories)
            for claimants in (list(each) for _, each in groupby(eligible, attrgetter("place"))):
                moved = self._with_taken(prize, category, claimants)
                after = moved._own_portions()
                gain = sum(after[each.competitor].cents - before[each.competitor].cents for each in claimants)
                if gain > 0 or (gain == 0 and prize.row < min(before[claimants[0].competitor].rows)):
                    yield moved

    def _with_taken(self, prize: Money, category: Category, claimants: list[Contender]) -> "Division":
        """Return the division with one of the claimants on this prize. The others stay free for another."""
        leaver = min(claimants, key=lambda each: len(each.categories))
        pool = frozenset(each.competitor for each in claimants)
        pools = (
            *(each for each in self.pools if not each & pool),
            pool.union(*(each for each in self.pools if each & pool)),
        )
        return replace(self, taken=(*self.taken, (leaver.competitor, category, prize)), pools=pools)

    def _own_portions(self) -> dict[int, Portion]:
        """Return what each player gets, before any pooling."""
        staying = self.staying
        prizes = self.left.get(MAIN_LIST, ())[: len(staying)]
        portions = {
            who: Portion(Fraction(prize.cents), frozenset([prize.row])) for who, _, prize in self.taken
        }
        rows, first = frozenset(each.row for each in prizes), 0
        for sharing in (list(each) for _, each in groupby(staying, attrgetter("place"))):
            equal = Fraction(sum(each.cents for each in prizes), len(staying))
            own = Fraction(sum(each.cents for each in prizes[first : first + len(sharing)]), len(sharing))
            portion = Portion(
                (own + equal) / 2 if self.share is Share.HORT else equal, rows, len(staying) > 1
            )
            portions |= dict.fromkeys((each.competitor for each in sharing), portion)
            first += len(sharing)
        return portions
