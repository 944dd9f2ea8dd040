"""What a file says of an event besides its games: what an arbiter's report and certificates ask for."""

from datetime import date
from enum import StrEnum
from math import inf
from typing import Any, NamedTuple

from elobatch.model.choices import Pool
from elobatch.model.events.scoring import Scoring
from elobatch.model.events.teams import TeamFacts
from elobatch.model.problems.findings import Place


class Format(StrEnum):
    """A tournament system.

    Their words are looked for in this order, so a team round robin is a team event.
    """

    SCHEVENINGEN = "scheveningen"
    TEAM = "team"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"


class ClockPeriod(NamedTuple):
    """One period of a time control, such as 40 moves in 90 minutes plus 30 seconds a move."""

    moves: int
    """0 for the rest of the game."""
    seconds: int
    increment: int


class Clock(NamedTuple):
    """A time control."""

    minutes: float
    """Each player's time for 60 moves."""
    periods: tuple[ClockPeriod, ...] = ()
    """Empty where the wording leaves them in doubt."""

    @property
    def certain_minutes(self) -> float:
        """Return the minutes if the whole time control is known, or else infinity.

        For example, `40/7200` has more periods to come.
        """
        return self.minutes if self.periods and not self.periods[-1].moves else inf

    @property
    def pool(self) -> Pool:
        """Return blitz for up to 10 minutes, rapid for under 60, and standard otherwise."""
        return Pool.BLITZ if self.minutes <= 10 else Pool.RAPID if self.minutes < 60 else Pool.STANDARD


class StatedTieBreaks(NamedTuple):
    """An order of tie-breaks as a file has it. It is parsed only where standings are wanted."""

    text: str
    place: Place


class EventDetails(NamedTuple):
    """An event's venue, arbiter, schedule, format, time control and scoring. What is unknown is empty."""

    venue: str = ""
    host: str = ""
    """A federation's code."""
    arbiter: str = ""
    rounds: int = 0
    """The number of rounds announced."""
    round_days: tuple[date | None, ...] = ()
    format: Format | None = None
    time_control: str = ""
    clock: Clock | None = None
    trf_records: tuple[str, ...] = ()
    """Lines of a TRF that are to be written back as they are."""
    double: bool = False
    """True for a double round robin."""
    tiebreaks: StatedTieBreaks | None = None
    scoring: Scoring | None = None
    teams: TeamFacts | None = None

    def over(self, other: "EventDetails") -> "EventDetails":
        """Return these details, with each empty field taken from `other`."""
        if not any(other):
            return self
        merged: list[Any] = [ours or theirs for ours, theirs in zip(self, other, strict=True)]
        return EventDetails(*merged)


NO_DETAILS = EventDetails()
