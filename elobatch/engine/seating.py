"""From entrants and games to the players, entries and sides that the rules take."""

from dataclasses import dataclass

import numpy as np

from elobatch.model.codes import Kind
from elobatch.model.columns import NOBODY, Array, extremes, first_rows, group, pick
from elobatch.model.tournament import Games
from elobatch.systems.inputs import Sides


@dataclass(frozen=True, eq=False)
class Seating:
    games: Games
    sides: Sides
    """Row for row with `games`."""
    person: Array
    """Of each player: a person in a pool."""
    pool: Array
    player: Array
    """Of each entry: a player in an event."""
    event: Array

    def earliest(self, usable: Array) -> Array:
        """Each entry's earliest game among the `usable`, and of those the first; NOBODY if it has none."""
        entry, day, size = self.sides.entry, self.games.day, len(self.player)
        first_day, _ = extremes(entry, size, day * usable)
        return first_rows(entry, size, np.flatnonzero(usable & (day == first_day[entry])))

    @property
    def states_rating(self) -> Array:
        """The rows that give a rating, or say that there is none. A bye's row is often left blank."""
        games = self.games
        states: Array = (games.rating > 0) | ((games.rating == 0) & (games.kind != Kind.BYE.value))
        return states


def seat(games: Games, event_of: Array, person_of: Array, pools: Array, order: Array) -> Seating:
    """`event_of` and `person_of` are by entrant; `pools` and the `order` of play are by event."""
    entrants = np.flatnonzero(np.bincount(games.entrant))
    event, person = event_of[entrants], person_of[entrants]
    player, first_of_player = group(person, pools[event])
    entry, first = group(player, order[event])
    entry_of = np.full(len(event_of), NOBODY, np.intp)
    entry_of[entrants] = entry
    sides = Sides(
        entry=entry_of.take(games.entrant),
        opponent=pick(entry_of, games.opponent, NOBODY),
        partner=pick(entry_of.astype(np.int32), games.partner, NOBODY),
        opponent_partner=pick(entry_of.astype(np.int32), games.opponent_partner, NOBODY),
        kind=games.kind,
        score=games.score,
    )
    return Seating(
        games, sides, person[first_of_player], pools[event][first_of_player], player[first], event[first]
    )


def order_of_play(keys: list[tuple[int, int, str]]) -> Array:
    """Each event's position when sorted by start, end and name."""
    return np.argsort(np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp))
