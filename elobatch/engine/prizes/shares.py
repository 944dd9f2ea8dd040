"""How the money is divided among players who are level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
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


class Claim(NamedTuple):
    """A player's leaving the main list for a category's prize."""

    contender: Contender
    category: Category
    prize: Money
    equals: frozenset[int]
    """They, and those in their place who have the same claim. These divide all that they get."""

    @property
    def is_undivided(self) -> bool:
        return len(self.equals) == 1


@dataclass(frozen=True)
class Division:
    """A group's shares of the main list, and the categories' prizes that some of them take instead."""

    group: Sequence[Contender]
    left: Mapping[Category, Sequence[Money]]
    """The prizes that better placed players have left."""
    share: Share
    unpaid_places: int
    """How many places at the top of the main list have only a trophy."""
    taken: tuple[Claim, ...] = ()

    def best(self) -> "Division":
        """Return the division once nobody can gain by leaving the main list."""
        division = self
        while better := next(division._gains(), None):
            division = better
        return division

    def used(self, category: Category) -> int:
        """Return how many of a category's prizes the group takes."""
        if category == MAIN_LIST:
            return self._unpaid_places_vacated + len(self.staying)
        return sum(each.category == category for each in self.taken)

    @cached_property
    def staying(self) -> list[Contender]:
        leavers = {each.contender.competitor for each in self.taken}
        return [each for each in self.group if each.competitor not in leavers]

    @cached_property
    def _unpaid_places_vacated(self) -> int:
        """Return how many of the places with only a trophy go with those who leave: none passes down."""
        unpaid = sum(not each.cents for each in self.left.get(MAIN_LIST, ()))
        return min(unpaid, sum(each.contender.place <= self.unpaid_places for each in self.taken))

    def awards(self) -> list[Award]:
        """Return the sums in whole cents. What is left over goes to the best placed of those who share."""
        portions = self.own_portions()
        for pool in self._pools():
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

    @cached_property
    def _offers(self) -> list[tuple[Money, Category]]:
        """Return each category's next prize, the most valuable first, and of equal ones the higher row."""
        offers = [
            (prizes[self.used(category)], category)
            for category, prizes in self.left.items()
            if category != MAIN_LIST and self.used(category) < len(prizes)
        ]
        return sorted(offers, key=lambda each: (-each[0].cents, each[0].row))

    def _gains(self) -> Iterator["Division"]:
        """Yield each way to gain by a category's next prize: the most valuable and best placed first."""
        before = self.own_portions()
        for prize, category in self._offers:
            eligible = (each for each in self.staying if category in each.categories)
            for claimants in (list(each) for _, each in groupby(eligible, attrgetter("place"))):
                own = before[claimants[0].competitor]  # Those who share a place have equal portions.
                if prize.cents > own.cents or (prize.cents == own.cents and prize.row < min(own.rows)):
                    yield self._with_taken(prize, category, claimants)

    def _with_taken(self, prize: Money, category: Category, claimants: list[Contender]) -> "Division":
        """Return the division with one of the claimants on this prize: the one with least else to win."""
        leaver = min(
            claimants, key=lambda each: [offer.cents for offer, of in self._offers if of in each.categories]
        )
        claim = Claim(leaver, category, prize, frozenset(each.competitor for each in claimants))
        return replace(self, taken=(*self.taken, claim))

    def _pools(self) -> list[frozenset[int]]:
        """Return the sets of players who divide all that they get. Claims that overlap make one."""
        pools: list[frozenset[int]] = []
        for equals in (each.equals for each in self.taken if not each.is_undivided):
            joined = equals.union(*(each for each in pools if each & equals))
            pools = [*(each for each in pools if not each & equals), joined]
        return pools

    def own_portions(self) -> dict[int, Portion]:
        """Return what each player gets, before any pooling."""
        staying = self.staying
        prizes = self.left.get(MAIN_LIST, ())[self._unpaid_places_vacated :][: len(staying)]
        portions = {
            each.contender.competitor: Portion(Fraction(each.prize.cents), frozenset([each.prize.row]))
            for each in self.taken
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
