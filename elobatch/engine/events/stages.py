"""How far each event has come."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from elobatch.engine.rating.participants import PeriodGames
from elobatch.model.events.pairing_cards import Stage
from elobatch.model.events.round_robins import Schedule, is_stated_round_robin
from elobatch.model.events.tournament import Event
from elobatch.model.frames import NOBODY, Array, positions
from elobatch.model.ratings.codes import GameKind


def stages_of(period_games: PeriodGames, events: Mapping[int, Event]) -> dict[int, Stage]:
    """Return how far each event has come: its rounds, how many are played, and whether it is unfinished."""
    sides, event, number = (
        period_games.sides,
        period_games.games["event"].to_numpy(),
        positions(period_games.games["round"]),
    )
    pending = (sides.kind == GameKind.NOT_PLAYED.value) & (sides.opponent != NOBODY)
    pending &= ~period_games.games["cancelled"].to_numpy()
    # A bye that was asked for proves nothing, as it is entered in advance.
    settled = ((sides.opponent != NOBODY) & ~pending) | period_games.games["allocated"].to_numpy()

    def last_round(where: Array) -> list[int]:
        """Return each event's highest round among the games that the mask selects, or 0."""
        last = np.zeros(max(events) + 1, number.dtype)
        counted = where & (number > 0)
        np.maximum.at(last, event[counted], number[counted])
        rounds: list[int] = last.tolist()
        return rounds

    played, waiting, with_pending = last_round(settled), last_round(pending), set(event[pending].tolist())
    stages = {}
    for at, each in events.items():
        announced = each.details.rounds
        schedule = None
        if is_stated_round_robin(each) or (announced and not played[at]):
            schedule = _schedule(
                each, sides.entry[event == at], np.where(pending, NOBODY, sides.opponent)[event == at]
            )
            announced = announced or schedule.cycles * schedule.rounds_of_a_cycle
        if played[at] or waiting[at]:
            is_over = schedule and not each.details.rounds and schedule.is_played_out
            stages[at] = _stage_by_rounds(0 if is_over else announced, played[at], waiting[at])
        else:
            stages[at] = (
                _stage_by_games(schedule, announced) if schedule else Stage(unfinished=at in with_pending)
            )
    return stages


def still_playing(period_games: PeriodGames, stages: Mapping[int, Stage]) -> Array:
    """Return a mask of the participants' players who are in an unfinished event."""
    entries, unfinished = (
        period_games.entries,
        [number for number, stage in stages.items() if stage.unfinished],
    )
    return (
        np.bincount(
            entries["player"], entries["event"].isin(unfinished), len(period_games.participants.players)
        )
        > 0
    )


def _schedule(event: Event, entry: Array, opponent: Array) -> Schedule:
    """Build the event's Schedule, by counting how often each entry met each opponent."""
    players = pd.Index(pd.unique(entry))
    meetings: list[Counter[int]] = [Counter() for _ in players]
    for own, other in zip(
        players.get_indexer(pd.Index(entry)), players.get_indexer(pd.Index(opponent)), strict=True
    ):
        if other != NOBODY:
            meetings[own][int(other)] += 1
    return Schedule(event, meetings)


def _stage_by_rounds(announced: int, played: int, waiting: int) -> Stage:
    """Return an event's stage from its round numbers.

    `played` is the last round with a result, and `waiting` the last that lacks one.
    """
    last = max(played, waiting)
    complete = played - 1 if waiting == played else played
    if announced > complete or waiting == last:
        return Stage(announced if announced >= last else None, complete, unfinished=True)
    return Stage(last, last)


def _stage_by_games(schedule: Schedule, rounds: int) -> Stage:
    """Return the stage of an event whose games have no rounds, from the busiest player's games."""
    most = max(each.total() for each in schedule.meetings)
    if schedule.is_played_out if schedule.cycles else most >= rounds:
        return Stage(rounds, rounds)
    return Stage(rounds, min(most, rounds - 1), unfinished=True)
