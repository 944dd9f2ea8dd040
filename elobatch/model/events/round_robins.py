"""Round robins: their pairings, and whether an event is one, by its file and by who has met whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from elobatch.model.events.details import Format
from elobatch.model.events.tournament import Event

_NEARLY_ALL = 0.75
_GAMES_BEHIND_IF_WITHDRAWN = 3


def rounds_of_a_cycle(players: int) -> int:
    """Return the rounds needed for all to meet all once. With an odd number, everybody rests once."""
    return players if players % 2 else max(players - 1, 1)


def berger(first: int, second: int, players: int, cycle: int = 0, cycles: int = 1) -> tuple[int, bool]:
    """Return the round in which two start numbers meet by the Berger tables, and if the first has White.

    `cycle` counts from 0. Where another follows, a cycle's last two rounds are swapped, so that nobody has
    one colour three times running (C.05, Annex 1).
    """
    last, (low, high) = players + players % 2, sorted((first, second))
    if high == last:
        number, is_low_white = (2 * low - 2) % (last - 1) + 1, low <= last // 2
    else:
        number, is_low_white = (low + high - 2) % (last - 1) + 1, (low + high) % 2 == 1
    if cycle % 2 == 0 and cycle + 1 < cycles and last > 2 and number >= last - 2:
        number = 2 * last - 3 - number
    return number + cycle * (last - 1), (is_low_white == (first == low)) != (cycle % 2 == 1)


def is_stated_round_robin(event: Event) -> bool:
    """True if the file names the event a round robin, or is an all-play-all grid."""
    return event.grid or event.details.format is Format.ROUND_ROBIN


@dataclass(frozen=True)
class Schedule:
    """An event and who has met whom in it, from which to tell whether it is a round robin."""

    event: Event
    meetings: Sequence[Counter[int]]
    """For each player, how often they were paired with each other, by position here."""

    @property
    def rounds_of_a_cycle(self) -> int:
        """Return the rounds needed for all these players to meet each other once."""
        return rounds_of_a_cycle(len(self.meetings))

    @property
    def cycles(self) -> int:
        """Return how often all meet all: 1 in a round robin, 2 in a double one, 0 in other events."""
        details = self.event.details
        announced, left_over = divmod(details.rounds, self.rounds_of_a_cycle)
        if is_stated_round_robin(self.event):
            most = max((count for each in self.meetings for count in each.values()), default=1)
            return max(most, announced, 2 if details.double else 1)
        if announced and not left_over and not details.format and self._are_in_step():
            return announced  # So many rounds leave no other way to pair them.
        return self._completed_cycles()

    def _are_in_step(self) -> bool:
        """True if everybody has a game, and nobody is more than two games behind the busiest player."""
        games = [each.total() for each in self.meetings]
        return min(games) >= max(max(games) - 2, 1)

    def _completed_cycles(self) -> int:
        """Return how many all-play-all cycles the pairings show, or 0. A few games may be missing."""
        paired = [each for each in self.meetings if each]
        met_all = [min(each.values()) for each in paired if len(each) == len(paired) - 1]
        if not met_all or sum(map(len, paired)) < _NEARLY_ALL * len(paired) * (len(paired) - 1):
            return 0
        return max(met_all) if self.event.details.rounds <= max(met_all) * len(paired) else 0

    @property
    def is_played_out(self) -> bool:
        """True if a round robin lacks no games but those of a few who have withdrawn."""
        most, cycles = max(each.total() for each in self.meetings), self.cycles
        stayed = {
            at
            for at, each in enumerate(self.meetings)
            if each and each.total() > most - _GAMES_BEHIND_IF_WITHDRAWN
        }
        all_met = all(self.meetings[one][other] >= cycles for one in stayed for other in stayed - {one})
        return all_met and len(stayed) >= _NEARLY_ALL * len(self.meetings)
