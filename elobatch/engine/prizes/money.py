"""Handing out the money, from the winner down, as far as no missing fact could change it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from elobatch.engine.prizes.conditions import Contender
from elobatch.engine.prizes.shares import Division, Money
from elobatch.model.choices import Share
from elobatch.model.events.prizes import MAIN_LIST, Award, Category, Fact, Prize, Undecided


def hand_out_money(
    prizes: Mapping[int, Prize], contenders: Sequence[Contender], share: Share
) -> tuple[list[Award], list[Undecided]]:
    """Return each player's one sum of money, and the prizes that are undecided."""
    fund = _Fund(prizes, share)
    for _, group in groupby(contenders, attrgetter("place" if share is Share.PLACE else "points")):
        fund.pay(list(group))
    return fund.awards, fund.undecided()


class _Fund:
    """The money prizes, and how many of each category are gone.

    Once a missing fact matters, that is known only within bounds: `surely_gone` and `perhaps_gone`. If the
    third player may be a junior, and the junior's prize is worth more than the third, both of those may be
    gone and neither surely is. Whoever could want one of them is then left open too.
    """

    def __init__(self, prizes: Mapping[int, Prize], share: Share) -> None:
        self.share = share
        self.prizes: dict[Category, list[Money]] = defaultdict(list)
        for row, prize in prizes.items():
            if prize.cents:
                self.prizes[prize.category].append(Money(row, prize.cents))
        self.unpaid_places = 0
        """How many places at the top have only a trophy. Each stands in the main list as a prize of 0."""
        if main := self.prizes.get(MAIN_LIST):
            self.unpaid_places = (prizes[main[0].row].named_place or 1) - 1
            main[:0] = [Money(main[0].row, 0)] * self.unpaid_places
        self.surely_gone: Counter[Category] = Counter()
        self.perhaps_gone: Counter[Category] = Counter()
        self.players_passed = 0
        self.awards: list[Award] = []
        self.lacking: dict[Category, dict[tuple[int, Fact], None]] = defaultdict(dict)
        """What each category hangs on, in the order of the standings."""

    def pay(self, group: list[Contender]) -> None:
        """Pay a group of players who share their prizes, or those of them whose money is certain."""
        rests = {category: each[self.surely_gone[category] :] for category, each in self.prizes.items()}
        left = {category: prizes for category, prizes in rests.items() if prizes}
        in_doubt = [category for category in left if any(self._is_in_doubt(each, category) for each in group)]
        at_stake = max((prize.cents for category in in_doubt for prize in left[category]), default=0)
        division = Division(group, left, self.share, self.unpaid_places).best()
        if not in_doubt or _least_on_offer(division) > at_stake:
            self._hand_over(division)
        elif division.taken and division.taken[0].is_undivided and division.taken[0].prize.cents > at_stake:
            # No doubtful prize could tempt this player away, and the others may be certain without them.
            leaver = division.taken[0].contender
            self._hand_over(replace(division, group=[leaver], taken=division.taken[:1]))
            self.pay([each for each in group if each is not leaver])
        else:
            self._leave_open(group, list(left))

    def _hand_over(self, division: Division) -> None:
        gone = Counter({category: division.used(category) for category in self.prizes})
        self.awards += division.awards()
        self.surely_gone += gone
        self.perhaps_gone += gone
        self.players_passed += len(division.group)

    def _is_in_doubt(self, contender: Contender, category: Category) -> bool:
        """True if it is not known whether the category is open to them, or what is left of it."""
        is_unsettled = self.surely_gone[category] < self.perhaps_gone[category]
        return category in contender.doubts or (is_unsettled and category in contender.categories)

    def _leave_open(self, group: list[Contender], categories: list[Category]) -> None:
        """Widen the bounds by whatever these players might take, and note what that hangs on."""
        options = [[category for category in categories if each.may_be_in(category)] for each in group]
        touched = dict.fromkeys(category for each in options for category in each)
        causes = {cause: None for category in touched for cause in self.lacking[category]}
        for contender, own in zip(group, options, strict=True):
            causes |= {
                (contender.competitor, fact): None for each in own for fact in contender.doubts.get(each, ())
            }
            self.perhaps_gone.update(own)
            if len(own) == 1 and own[0] in contender.categories:
                self.surely_gone.update(own)
        self.lacking |= dict.fromkeys(touched, causes)
        self.players_passed += len(group)
        # No more players can have left the main list than the categories have prizes.
        leavers = sum(
            min(self.perhaps_gone[each], len(prizes))
            for each, prizes in self.prizes.items()
            if each != MAIN_LIST
        )
        least = max(self.players_passed - leavers, min(self.players_passed, self.unpaid_places))
        self.surely_gone[MAIN_LIST] = max(self.surely_gone[MAIN_LIST], least)

    def undecided(self) -> list[Undecided]:
        """Return the prizes that somebody may have won, and that are not certainly anybody's."""
        awarded = {row for each in self.awards for row in each.prizes}
        return [
            Undecided(prize.row, list(self.lacking[category]))
            for category, prizes in self.prizes.items()
            for prize in prizes[: self.perhaps_gone[category]]
            if prize.cents and prize.row not in awarded
        ]


def _least_on_offer(division: Division) -> int:
    """Return the value up to which a further prize would tempt nobody in a group."""
    return min(int(portion.cents) for portion in division.own_portions().values())
