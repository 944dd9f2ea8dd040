"""What a rating system is given, and what it gives back. A missing figure is NaN."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from elobatch.model.choices import NormEvent
from elobatch.model.events.norms import Norms
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.events.sport import RatingScale, Sport
from elobatch.model.frames import NOBODY, Array, either, take
from elobatch.model.problems.findings import Findings

START_RATING = 1500
DEFAULT_K = 20
STAKE_SCORES = {"if_win": 1, "if_draw": 0.5, "if_loss": 0}
ESTABLISHED_GAMES = 30
"""With fewer rated games, a player is new."""

Figures = dict[str, Array]
"""Columns, named as in `model.ratings.lines`. `RatedPeriod` says which of them a system must give."""


@dataclass(frozen=True, eq=False)
class State:
    """What a system remembers of each player in each pool. A system that needs more has a subclass."""

    rating: Array

    def certainty(self) -> tuple[Array, Array]:
        """Return each player's deviation and volatility, which are NaN in a system that has none."""
        unknown = np.full(len(self.rating), np.nan)
        return unknown, unknown


class Entries(NamedTuple):
    """A row for each player in each event, sorted by player and then by the events' order."""

    player_count: int
    player: Array
    """A row of the state."""
    standard: Array
    """True where the pool is standard."""
    start: Array
    rating: Array
    k: Array
    k_reason: Array
    """Where K is missing, it may say what to go by instead."""

    def total(self, values: Array) -> Array:
        """Sum a value of each entry for each player."""
        return np.bincount(self.player, values, self.player_count)

    def ratings(self, state: State, rule_options: "RuleOptions") -> tuple[Array, Array]:
        """Return each player's rating before the period, and the rating that each entry plays on.

        This is for systems that rate everybody: a player with no rating gets the start rating.
        """
        latest_given = take(self.rating, self.last(~np.isnan(self.rating)))
        before = either(state.rating, latest_given, rule_options.start_rating)
        return before, either(self.rating, before[self.player])

    def last(self, where: Array) -> Array:
        """Return the row of each player's last entry that the mask selects, or NOBODY."""
        rows = np.full(self.player_count, NOBODY)
        np.maximum.at(rows, self.player[where], np.flatnonzero(where))
        return rows

    def so_far(self, where: Array) -> Array:
        """Count, for each entry, the player's entries that the mask selects, up to and including it."""
        running = np.cumsum(where)
        per_player = self.total(where).astype(np.int64)
        count: Array = running - (np.cumsum(per_player) - per_player)[self.player]
        return count


class Shift(NamedTuple):
    """A rating that is set, or else changed, between two games."""

    turn: float
    """The shift comes before the game with this turn."""
    player: int
    rating: float
    change: float


class Sides(NamedTuple):
    """A row for each player in each pairing. The first four columns are rows of the entries, or NOBODY."""

    entry: Array
    opponent: Array
    partner: Array
    opponent_partner: Array
    kind: Array
    score: Array
    home: Array = np.array(0)
    """1 for the first side, -1 for the second, and 0 where neither is."""
    margin: Array = np.array(0)
    turn: Array | None = None
    """If ratings are to move after every game: the games' numbers in the order of play."""
    shifts: Sequence[Shift] = ()
    """Also in the order of play."""
    minutes: Array | None = None
    """Each player's time for 60 moves, where games are to be held to a least time."""

    @property
    def seats(self) -> tuple[Array, ...]:
        """Return the entry rows of the player, partner, opponent and opponent's partner."""
        return self.entry, self.partner, self.opponent, self.opponent_partner

    def reseated(self, new_entry: Callable[[Array], Array]) -> "Sides":
        """Return the sides with every seat that is taken pointing to the entry that the function gives."""
        entry, partner, opponent, opponent_partner = (
            np.where(seat == NOBODY, NOBODY, new_entry(seat)) for seat in self.seats
        )
        return self._replace(
            entry=entry, opponent=opponent, partner=partner, opponent_partner=opponent_partner
        )


class RuleOptions(NamedTuple):
    """What users may choose. A system heeds what applies to it."""

    start_rating: float = START_RATING
    floor: bool = True
    carried: bool = False
    """Another period follows, so a system that can keep fractions should."""
    home_advantage: float = 0
    margin: bool = False
    month: np.datetime64 | None = None
    """The month that is rated, if the rules of the time are wanted. A club keeps to those of today."""


class EditionInUse(NamedTuple):
    """The rules that a system applies to one event."""

    since: date
    are_of_its_day: bool
    """False if they only stand in for rules that we lack."""
    rates_round_robins_apart: bool = False
    """The rules of the day gave a round robin's unrated players ratings by a method that we lack."""


class Arithmetic(NamedTuple):
    """How K × (score − expected) becomes a month's change, for a spreadsheet to repeat."""

    hundredths: Sequence[int] = ()
    """The stronger player's expected score for each difference from 0. With none, it is logistic."""
    clamp: int | None = None
    cap: int | None = None
    """The most that K times the games may be."""
    halves_go_up: bool = False


class RatedPeriod(NamedTuple):
    """A system's result for one period: the new state, and figures by player, entry and side."""

    state: State
    players: Figures
    """With `rating`, `games`, `score`, `change` and `new_rating`."""
    entries: Figures
    """With `rating`, `games`, `score` and `change_exact`."""
    sides: Callable[[], Figures]
    """With `reason`, `rating`, `opponent_rating` and the `stakes`. Many reports never ask for them."""
    shifted: Sequence[float] = ()
    """By how much each of `Sides.shifts` moved its player."""


class RatingSystem(ABC):
    """A set of rating rules, such as FIDE's, Elo or Glicko-2."""

    sport: Sport
    """How its results are usually written."""
    scale: RatingScale
    method: tuple[str, ...]
    """Its rules, as keys in the locales' `[rule]`."""
    club_method: tuple[str, ...] = ("games", "expected", "club")
    reformed_on: date | None = None
    """If its rules have changed, so that an event's date matters: the day from which we have them all."""
    floor: int = 0
    """If there is one, players are unrated below it and until they earn a rating. If not, all have one."""
    fewest_games_for_a_norm: int = 0
    whole_events: bool = False
    """Whether a short event belongs whole to one period."""
    can_be_worked_back: bool = True
    """Whether the ratings before a period can be found from its games and the ratings after it."""
    heeds: frozenset[str]
    """Which it uses of `k`, `start_rating`, `home_advantage`, `margin` and `update` (game by game)."""

    def begin(self, facts: Mapping[str, Array]) -> State:
        """Return the state before a first period, from the columns of a players table."""
        return State(facts["rating"])

    @abstractmethod
    def rate(self, state: State, entries: Entries, sides: Sides, rule_options: RuleOptions) -> RatedPeriod:
        """Rate one period. The state has every player, with games or not, and a period may have none."""

    def after_a_pause(self, state: State, months: int) -> State:
        """Return the state as `rate` would leave it after so many months with no games at all."""
        return state

    def rescaled(self, rating: Array, since: Array | np.datetime64, until: Array | np.datetime64) -> Array:
        """Return the ratings of one month on the scale of a later one."""
        return rating

    def over_all(self, totals: Figures) -> Figures:
        """Return those of the players' figures for several months that are worked out from the totals."""
        return {}

    def edition_for(self, start: date, *, standard: bool) -> EditionInUse | None:
        """Return the rules for an event that begins on this day, or None if there is only one edition."""
        return None

    def arithmetic(self, start: date, month: np.datetime64, *, standard: bool) -> Arithmetic | None:
        """Return the sums for an event that begins on this day and is rated in that month, if it has a K."""
        return None

    @abstractmethod
    def constants(self, on: date, *, standard: bool) -> dict[str, object]:
        """Return the constants that the calculator's script needs to get the same figures on that day."""

    def norms(self, event_cards: EventCards, claim: NormEvent | None) -> Norms:
        """Return the title norms of one event. A system without titles has none."""
        return Norms()

    def check_submission(  # noqa: B027
        self, event_cards: EventCards, norms: Norms, today: date, findings: Findings
    ) -> None:
        """Record what would stop the event from being rated officially."""


def stakes(pending: Array, k: Array, expected: Array) -> Figures:
    """Return the rating change for a win, a draw and a loss in each `pending` game, and NaN in the rest."""

    return {
        name: np.where(pending, (k * (score - expected)).round(10), np.nan)
        for name, score in STAKE_SCORES.items()
    }


def side_mean(first: Array, second: Array) -> Array:
    """Return the mean of two partners' values, or the first one's where there is no partner."""
    return np.where(np.isnan(second), first, (first + second) / 2)


def round_half_away(points: Array | float) -> Array:
    """Round to the nearest whole number, with halves away from zero."""
    # The floats' noise must not leave a true half short, and adding 0 turns -0 into 0.
    rounded: Array = np.copysign(np.floor(np.abs(points) + 0.5 + 5e-10), points) + 0.0
    return rounded
