"""Each event's final order, of its players and of its teams."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from elobatch.engine.arbiter.pairing_cards import CardsByEvent
from elobatch.engine.options import Options
from elobatch.engine.standings.order import NOTHING_ANNOUNCED, ONLY_IN_A_SWISS, Announced, announced_for
from elobatch.engine.standings.players import field_of_players
from elobatch.engine.standings.table import standings_of
from elobatch.engine.standings.teams import field_of_teams
from elobatch.model.events.details import Format
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.events.round_robins import is_stated_round_robin
from elobatch.model.events.standings import Standings
from elobatch.model.events.tournament import Event
from elobatch.model.frames import NOBODY
from elobatch.model.inputs.limits import MOST_GAMES_IN_DETAIL
from elobatch.model.problems.findings import Findings


class EventStandings(NamedTuple):
    """One event's tables."""

    players: Standings
    teams: Standings | None = None

    @property
    def main(self) -> Standings:
        """Return the table that decides the event."""
        return self.teams or self.players


@dataclass(frozen=True, eq=False)
class StandingsByEvent:
    """Each event's standings, made when first asked for, as a federation's month has thousands."""

    cards: CardsByEvent
    events: Mapping[int, Event]
    options: Options
    with_prizes: Container[int] = ()
    _made: dict[int, EventStandings] = field(default_factory=dict)

    def check(self, findings: Findings) -> None:
        """Make the standings of the events that announce anything, and record their problems."""
        for number, event in self.events.items():
            announced = announced_for(event, self.options, findings)
            if self.is_asked_for(number) and number in self._of_doubles:
                findings.error("no-standings", event.origin.place(), event=event.name)
            elif event.partial and (self.options.tiebreaks or number in self.with_prizes):
                findings.warning("no-standings.month", event.origin.place(), event=event.name)
            elif self.has(number) and (
                announced.readings or event.details.teams or self.is_asked_for(number)
            ):
                self._made[number] = _ranked(self.cards.of(number), announced, self.options, findings)

    def has(self, number: int) -> bool:
        """True if the event with this number has standings.

        A league with goals or sets goes by rules of its own, and so has them only if they are asked for.
        One month of a longer event has none.
        """
        if number in self._of_doubles or self.events[number].partial:
            return False
        is_usual = number not in self._with_scores and self.cards.period.game_count <= MOST_GAMES_IN_DETAIL
        return is_usual or self.is_asked_for(number)

    def of(self, number: int) -> EventStandings:
        if number not in self._made:
            announced = announced_for(self.events[number], self.options, Findings())
            self._made[number] = _ranked(self.cards.of(number), announced, self.options, Findings())
        return self._made[number]

    def is_asked_for(self, number: int) -> bool:
        """True if the event has prizes, or an order of tie-breaks from the option or a line of its file."""
        return bool(self.events[number].details.tiebreaks or number in self.with_prizes)

    @cached_property
    def _of_doubles(self) -> set[int]:
        games = self.cards.period.period_games
        return set(np.unique(games.games["event"].to_numpy()[games.sides.partner != NOBODY]).tolist())

    @cached_property
    def _with_scores(self) -> set[int]:
        games = self.cards.period.period_games.games
        return set(np.unique(games["event"].to_numpy()[games["margin"].to_numpy() > 1]).tolist())


def _ranked(
    event_cards: EventCards, announced: Announced, options: Options, findings: Findings
) -> EventStandings:
    """Return an event's tables. In a team event the tie-breaks are the teams'."""
    event = event_cards.event
    players = field_of_players(event_cards, is_prearranged=_is_prearranged(event_cards, announced))
    if not event_cards.is_of_teams or not any(card.team for card in event_cards.cards):
        return EventStandings(standings_of(players, announced, event, options, findings))
    by_game_points = announced.puts_game_points_first
    if by_game_points is None:
        by_game_points = bool(event.details.teams and event.details.teams.by_game_points)
    teams = field_of_teams(event_cards, findings, by_game_points=by_game_points)
    return EventStandings(
        standings_of(players._replace(usual=()), NOTHING_ANNOUNCED, event, options, findings),
        standings_of(teams, announced, event, options, findings),
    )


def _is_prearranged(event_cards: EventCards, announced: Announced) -> bool:
    """True for a round robin or the like. A small Swiss may look like one, but its order says otherwise."""
    event = event_cards.event
    if is_stated_round_robin(event) or event.details.format is Format.SCHEVENINGEN:
        return True
    return (
        not event.details.format
        and bool(event_cards.cycles)
        and set(announced.names).isdisjoint(ONLY_IN_A_SWISS)
    )
