"""Giving each game its time on the clock, and warning of the games for which that is too little."""

from dataclasses import replace

import numpy as np

from elobatch.engine.lineup import Seating
from elobatch.engine.period import Period
from elobatch.model.codes import Reason
from elobatch.model.findings import Findings
from elobatch.model.frames import either


def with_minutes(seating: Seating) -> Seating:
    """Return the seating with each game's minutes, from its own time control or else its event's."""
    clocks = [event.particulars.clock for event in seating.lineup.tournament.events]
    games = seating.games
    if not any(clocks) and not games["minutes"].count():
        return seating
    of_events = np.array([clock.certain_minutes if clock else np.inf for clock in clocks])
    minutes = either(games["minutes"].to_numpy(), of_events[games["event"]])
    return replace(seating, sides=seating.sides._replace(minutes=minutes))


def warn_of_short_games(period: Period, findings: Findings) -> None:
    sides, events = period.seating.sides, period.seating.lineup.tournament.events
    if sides.minutes is None:
        return
    games = period.seating.games.assign(minutes=sides.minutes)
    short = games[period.rated.sides()["reason"] == Reason.TIME_CONTROL]
    for number, minutes in short.drop_duplicates("event")[["event", "minutes"]].itertuples(index=False):
        event = events[number]
        findings.warning(
            "time-control-too-short.unrated", event.origin.place(), event=event.name, minutes=minutes
        )
