"""Recognising the games that a published month counted twice. Each has a line for each of its players."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from elobatch.model.ratings.lines import GameLine

_MOST_CORRECTED = 1 / 3
"""Of a copy's games that have no date, so many may have had another result than the original's."""


class _Identity(NamedTuple):
    """What two lines of the same game share. The score counts only where there is no date to go by."""

    date: str | None
    pool: str
    player: str
    opponent: str | None
    home: int
    score: float | None


def lines_in_two_events(lines: Sequence[GameLine]) -> int:
    """Return how many lines repeat one of another event."""
    return len(lines) - _without_copies(lines).total()


def lost_only_copies(old: Sequence[GameLine], new: Sequence[GameLine]) -> bool:
    """True if what a month has lost is still there once, as when a copy of a file has been removed."""
    lost = _without_copies(old) - Counter(map(_identity, new))
    return not any(each.date for each in lost) and lost.total() <= _MOST_CORRECTED * (len(old) - len(new))


def _without_copies(lines: Sequence[GameLine]) -> Counter[_Identity]:
    """Count each game as often as any one event has it."""
    found: Counter[_Identity] = Counter()
    for (_, identity), count in Counter((line.event_key, _identity(line)) for line in lines).items():
        found[identity] = max(found[identity], count)
    return found


def _identity(line: GameLine) -> _Identity:
    opponent, score = line.opponent_key or line.opponent, None if line.date else line.score
    return _Identity(line.date, line.pool, line.player_key, opponent, line.home, score)
