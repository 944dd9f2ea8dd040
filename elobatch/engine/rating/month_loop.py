"""The loop over months that `rate` and a club share. They differ in what they do around each month."""

from collections.abc import Iterable, Iterator

from elobatch.model.days import Month
from elobatch.systems.interface import Entries, RatedPeriod, RatingSystem, RuleOptions, Sides, State


class MonthLoop:
    """A rating system's state, as it is carried from one month to the next."""

    def __init__(self, system: RatingSystem, state: State) -> None:
        self.system, self.state = system, state

    def going_through(self, months: Iterable[Month]) -> Iterator[Month]:
        """Yield each of these months, once the state has been aged by those left out before it."""
        last = None
        for month in months:
            if last is not None and (pause := int(month.astype(int) - last.astype(int)) - 1):
                self.state = self.system.after_a_pause(self.state, pause)
            yield month
            last = month

    def rate_month(self, entries: Entries, sides: Sides, rule_options: RuleOptions) -> RatedPeriod:
        """Rate one month's games, and go on from the state that they leave."""
        rated = self.system.rate(self.state, entries, sides, rule_options._replace(carried=True))
        self.state = rated.state
        return rated
