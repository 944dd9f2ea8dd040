"""1.4.3 to 1.4.5: whom a player must have met."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from elobatch.model.events.norms import NO_FEDERATION, TITLE_HOLDERS
from elobatch.systems.fide.norms.figures import NormGame, NormRequirements, Opponent

_FEWEST_FOR_FEDERATIONS = 8
"""The Annex asks nothing of the federations in seven games."""


class OpponentMix(NamedTuple):
    """Counts of a player's opponents by federation and title, or the limits on those counts."""

    federations: int
    """Other than the player's own."""
    from_own: int
    from_one: int
    title_holders: int
    quota: int


class Conditions(NamedTuple):
    """The rules on opponents' federations and titles, for one player and one norm."""

    standard: NormRequirements
    own: str | None
    """The player's federation. One that is not known, here or for an opponent, is taken at its worst."""
    double: bool
    """1.4.5f: in a double round robin, each opponent counts once."""
    exempt: bool = False

    def counted(self, games: Sequence[NormGame]) -> list[Opponent]:
        """Return the opponents in these games: one for each game, or each once in a double round robin."""
        opponents = [game.opponent for game in games]
        return list({each.card: each for each in opponents}.values()) if self.double else opponents

    def mix(self, opponents: Sequence[Opponent]) -> OpponentMix:
        """Count the opponents by federation and title, taking an unknown federation at its worst."""
        by_federation = Counter(each.federation for each in opponents if each.federation != NO_FEDERATION)
        unknown = by_federation.pop(None, 0)
        from_one = max(by_federation.values(), default=0) + unknown
        if self.own is None:
            foreign, from_own = max(len(by_federation) - 1, 0), from_one
        else:
            foreign = len(by_federation.keys() - {self.own})
            from_own = 0 if self.own == NO_FEDERATION else by_federation[self.own] + unknown
        holders = sum(not each.titles.isdisjoint(TITLE_HOLDERS) for each in opponents)
        quota = sum(not each.titles.isdisjoint(self.standard.quota_titles) for each in opponents)
        return OpponentMix(foreign, from_own, from_one, holders, quota)

    def heeds_federations(self, size: int) -> bool:
        """True if the federation rules (1.4.3 and 1.4.4) apply with `size` opponents."""
        return not self.exempt and (self.double or size >= _FEWEST_FOR_FEDERATIONS)

    def limits(self, size: int) -> OpponentMix:
        """Return the limits for `size` opponents.

        `from_own` and `from_one` are maximums, and the other fields minimums.
        """
        titles = ceil(size / 2), max(3, ceil(size / (2 if self.double else 3)))
        if not self.heeds_federations(size):
            return OpponentMix(0, size, size, *titles)
        return OpponentMix(2, 3 * size // 5, 2 * size // 3, *titles)

    def are_met(self, games: Sequence[NormGame]) -> bool:
        """True if the opponents in these games meet all the rules on federations and titles."""
        opponents = self.counted(games)
        return all(meets(self.mix(opponents), self.limits(len(opponents))))

    def may_be_met(self, kept: Sequence[NormGame], others: Sequence[NormGame], size: int) -> bool:
        """False only if no choice of `others` can fill `kept` up to `size` games that meet the rules."""
        if self.double:
            return True
        least, most = self.mix(self.counted(kept)), self.mix(self.counted([*kept, *others]))
        room, spare = size - len(kept), len(kept) + len(others) - size
        at_best = OpponentMix(
            min(most.federations, least.federations + room),
            max(least.from_own, most.from_own - spare),
            max(least.from_one, most.from_one - spare),
            min(most.title_holders, least.title_holders + room),
            min(most.quota, least.quota + room),
        )
        return all(meets(at_best, self.limits(size)))

    def outdoing(self, opponent: Opponent, others: Sequence[NormGame]) -> Callable[[Opponent], bool]:
        """Return a test that is true of anybody whom `opponent` could replace with no loss.

        Only federations and titles are compared, given the opponents in the `others` games.
        """
        if self.double:
            return lambda other: other.card == opponent.card
        taken = {self.own, NO_FEDERATION, None, *(game.opponent.federation for game in others)}
        any_federation = self.exempt or opponent.federation not in taken
        return lambda other: (
            (any_federation or other.federation == opponent.federation)
            and self._quotas_served(other) <= self._quotas_served(opponent)
        )

    def _quotas_served(self, opponent: Opponent) -> int:
        """Return how many of the two title quotas the opponent counts towards: 0, 1 or 2."""
        return sum(
            not opponent.titles.isdisjoint(each) for each in (TITLE_HOLDERS, self.standard.quota_titles)
        )


def meets(mix: OpponentMix, limits: OpponentMix) -> list[bool]:
    """Return, for each field of the mix, whether it keeps within its limit."""
    return [
        mix.federations >= limits.federations,
        mix.from_own <= limits.from_own,
        mix.from_one <= limits.from_one,
        mix.title_holders >= limits.title_holders,
        mix.quota >= limits.quota,
    ]
