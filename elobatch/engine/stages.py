"""How far each event has come."""

from collections.abc import Mapping

import numpy as np

from elobatch.engine.lineup import Seating
from elobatch.model.codes import Kind
from elobatch.model.field import Stage, rounds_of_a_cycle
from elobatch.model.frames import Array, positions
from elobatch.model.tournament import Event, Tournament, decided


def stages_of(tournament: Tournament, events: Mapping[int, Event]) -> dict[int, Stage]:
    games = tournament.games
    event, number = games["event"].to_numpy(), positions(games["round"])

    def last_round(where: Array) -> list[int]:
        last = np.zeros(len(tournament.events), number.dtype)
        np.maximum.at(last, event[where], number[where])
        rounds: list[int] = last.tolist()
        return rounds

    # A bye that was asked for proves nothing, as it is entered in advance.
    played, waiting = (
        last_round(decided(games) | games["allocated"].to_numpy()),
        last_round(games["kind"].to_numpy() == Kind.NOT_PLAYED.value),
    )
    return {
        at: _by_rounds(each, played[at], waiting[at])
        if played[at] or waiting[at]
        else _without_rounds(tournament, at)
        for at, each in events.items()
    }


def still_playing(seating: Seating, stages: Mapping[int, Stage]) -> Array:
    """For each player of the lineup."""
    entries, unfinished = seating.entries, [number for number, stage in stages.items() if stage.unfinished]
    return np.bincount(entries["player"], entries["event"].isin(unfinished), len(seating.lineup.players)) > 0


def _by_rounds(event: Event, played: int, waiting: int) -> Stage:
    """`played` is the last round with a result, and `waiting` the last that lacks one."""
    announced, last = event.particulars.rounds, max(played, waiting)
    complete = played - 1 if waiting == played else played
    if announced > complete or waiting == last:
        return Stage(announced if announced >= last else None, complete, unfinished=True)
    return Stage(last, last)


def _without_rounds(tournament: Tournament, number: int) -> Stage:
    """By how many games the players have."""
    event = tournament.events[number]
    announced = event.particulars.rounds
    if not (event.grid or announced):
        return Stage()
    games = tournament.games[tournament.games["event"] == number]
    played = games[decided(games)]
    most = int(played.groupby("entrant").size().to_numpy().max(initial=0))
    if not event.grid:
        players = games["entrant"].nunique()
        all_rested = (
            players % 2 and len(played) == players * most and most + most // (players - 1) == announced
        )
        return Stage(announced, announced if all_rested else most, announced > most and not all_rested)
    # Whoever has no game at all has withdrawn.
    players, per_cycle = played["entrant"].nunique(), rounds_of_a_cycle(games["entrant"].nunique())
    cycles = int(
        max(played.groupby(["entrant", "opponent"]).size().to_numpy().max(initial=1), announced // per_cycle)
    )
    rounds = cycles * per_cycle
    if len(played) >= cycles * players * (players - 1) and 2 * players > per_cycle:
        return Stage(rounds, rounds)
    return Stage(rounds, min(most, rounds - 1), unfinished=True)
