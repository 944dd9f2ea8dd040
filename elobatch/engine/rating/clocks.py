"""Giving each game its time on the clock, and warning of the games for which that is too little."""

from dataclasses import replace

import numpy as np

from elobatch.engine.rating.participants import PeriodGames
from elobatch.engine.rating.period import Period
from elobatch.model.frames import either
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.codes import Reason


def with_minutes(period_games: PeriodGames) -> PeriodGames:
    """Return the period's games with each one's minutes, from its own time control or else its event's."""
    clocks = [event.details.clock for event in period_games.participants.tournament.events]
    games = period_games.games
    if not any(clocks) and not games["minutes"].count():
        return period_games
    of_events = np.array([clock.certain_minutes if clock else np.inf for clock in clocks])
    minutes = either(games["minutes"].to_numpy(), of_events[games["event"]])
    return replace(period_games, sides=period_games.sides._replace(minutes=minutes))


def warn_of_short_games(period: Period, findings: Findings) -> None:
    """Warn once for each event with games left unrated because their time control is too short."""
    sides, events = period.period_games.sides, period.period_games.participants.tournament.events
    if sides.minutes is None:
        return
    games = period.period_games.games.assign(minutes=sides.minutes)
    short = games[period.rated.sides()["reason"] == Reason.TIME_CONTROL]
    for number, minutes in short.drop_duplicates("event")[["event", "minutes"]].itertuples(index=False):
        event = events[number]
        findings.warning(
            "time-control-too-short.unrated", event.origin.place(), event=event.name, minutes=minutes
        )
