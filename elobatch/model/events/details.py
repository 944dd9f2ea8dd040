"""What a file says of an event besides its games: what an arbiter's report and certificates ask for."""

from datetime import date
from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

from elobatch.model.choices import Pool


class Format(StrEnum):
    """In the order in which their words are looked for: a team round robin is a team event."""

    SCHEVENINGEN = "scheveningen"
    TEAM = "team"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"


class ClockPeriod(NamedTuple):
    moves: int
    """0 for the rest of the game."""
    seconds: int
    increment: int


class Clock(NamedTuple):
    minutes: float
    """Each player's, for 60 moves."""
    periods: tuple[ClockPeriod, ...] = ()
    """Empty where the wording leaves them in doubt."""

    @property
    def certain_minutes(self) -> float:
        """The minutes if the whole time control is known, or else infinity. `40/7200` has more to come."""
        return self.minutes if self.periods and not self.periods[-1].moves else inf

    @property
    def pool(self) -> Pool:
        return Pool.BLITZ if self.minutes <= 10 else Pool.RAPID if self.minutes < 60 else Pool.STANDARD


class EventDetails(NamedTuple):
    venue: str = ""
    host: str = ""
    """A federation's code."""
    arbiter: str = ""
    rounds: int = 0
    """As announced."""
    round_days: tuple[date | None, ...] = ()
    format: Format | None = None
    time_control: str = ""
    clock: Clock | None = None
    trf_records: tuple[str, ...] = ()
    """Lines of a TRF that mean nothing to us, but belong in the one that we write."""
    double: bool = False
    """Of a round robin."""

    def over(self, other: "EventDetails") -> "EventDetails":
        """These, with `other` filling their gaps."""
        if not any(other):
            return self
        merged: list[Any] = [ours or theirs for ours, theirs in zip(self, other, strict=True)]
        return EventDetails(*merged)


NO_DETAILS = EventDetails()
