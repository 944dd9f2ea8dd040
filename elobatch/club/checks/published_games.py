"""Recognising the games that a published month counted twice. Each has a line for each of its players."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from elobatch.model.ratings.lines import GameLine

_MAX_CORRECTED_SHARE = 1 / 3
"""The share of a copy's undated games that may have had another result than the original's."""


class _Identity(NamedTuple):
    """What two lines of the same game share. The score counts only where there is no date to go by."""

    date: str | None
    pool: str
    player: str
    opponent: str | None
    home: int
    score: float | None


def lines_in_two_events(lines: Sequence[GameLine]) -> int:
    """Return how many game lines repeat a line of another event."""
    return len(lines) - _count_without_copies(lines).total()


def lost_only_copies(old: Sequence[GameLine], new: Sequence[GameLine]) -> bool:
    """True if the games that a month has lost were duplicates, as when a copy of a file is removed."""
    lost = _count_without_copies(old) - Counter(map(_identity, new))
    return not any(each.date for each in lost) and lost.total() <= _MAX_CORRECTED_SHARE * (
        len(old) - len(new)
    )


def _count_without_copies(lines: Sequence[GameLine]) -> Counter[_Identity]:
    """Count each game line as often as any one event has it, so that copies in other events add nothing."""
    counts: Counter[_Identity] = Counter()
    for (_, identity), count in Counter((line.event_key, _identity(line)) for line in lines).items():
        counts[identity] = max(counts[identity], count)
    return counts


def _identity(line: GameLine) -> _Identity:
    """Return the fields by which the same game line is recognised in another event."""
    opponent, score = line.opponent_key or line.opponent, None if line.date else line.score
    return _Identity(line.date, line.pool, line.player_key, opponent, line.home, score)
