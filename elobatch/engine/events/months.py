"""The month in which each game is rated, and picking out the one that is to be reported."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

from elobatch.engine.options import Options
from elobatch.model import days
from elobatch.model.events.tournament import Event, Tournament, count_games, source_events
from elobatch.model.frames import DAY, Array, either
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.codes import GameKind

LONGEST_PERIOD = timedelta(30)
_LIST_CLOSES_EARLY = timedelta(3)
"""7.1.3: an event that ends later than this before a list's date is rated with the next month's."""


def in_months(tournament: Tournament, options: Options, findings: Findings) -> Tournament:
    """Return the tournament with a `month` for each game, and with none after the month of `--period`.

    If no game has a date, none has a month.
    """
    day = rated_on(tournament, whole_events=options.system.rules.whole_events)
    month, is_undated = days.months_of(day), np.isnat(day)
    undated = [tournament.events[number] for number in np.unique(tournament.games["event"][is_undated])]
    if options.period is not None:
        for event in undated:
            findings.warning("undated-event", event.origin.place(), event=event.name, period=options.period)
        return _up_to(_with_months(tournament, month), options.period, options.date, findings)
    if is_undated.all():
        return _with_months(tournament, month)
    events, last = list(tournament.events_with_games().values()), month[~is_undated].max()
    if options.date:
        _warn_if_long(events, findings)
        last = days.month_of(max(each.end or options.date for each in events))
    if options.one_period or options.date or _are_one_period(events, last, options):
        return _with_months(tournament, np.full_like(month, last))
    for event in undated:
        findings.warning("undated-event.last", event.origin.place(), event=event.name, period=last)
    return _with_months(tournament, np.where(is_undated, last, month))


def rated_on(tournament: Tournament, *, whole_events: bool = False) -> Array:
    """Return each game's own day, or else its event's last. With `whole_events`, a short event has one."""
    games, event = tournament.games, tournament.games["event"].to_numpy()
    last_day = np.array([each.end or each.start for each in tournament.events], DAY)
    day = either(games["day"].to_numpy(), last_day[source_events(games)], last_day[event])
    is_whole = np.array([whole_events and _is_short(each) for each in tournament.events], bool)
    return np.where(is_whole[event], last_day[event], day)


def _with_months(tournament: Tournament, month: Array) -> Tournament:
    return replace(tournament, games=tournament.games.assign(month=month.astype(DAY)))


def _warn_if_long(events: list[Event], findings: Findings) -> None:
    """Warn if `--date` has made one period of games that are more than 30 days apart."""
    known = [day for event in events for day in (event.start, event.end) if day]
    if max(known) - min(known) > LONGEST_PERIOD:
        findings.warning("long-period", first=min(known), last=max(known))


def _up_to(tournament: Tournament, last: days.Month, start: date | None, findings: Findings) -> Tournament:
    """Return the tournament without the games after a month, and count those outside that month.

    An event that has only some of its games in it is marked as partial, and gets their dates or the `start`.
    """
    games, event = tournament.games, tournament.games["event"]
    month = days.months_of(games["month"])
    chosen = month == last
    chosen &= event.isin(event[chosen & (games["kind"] != GameKind.ABSENT)]).to_numpy()
    if not chosen.any():
        findings.error("no-games.period", period=last)
        return tournament.keeping(chosen)
    if left_out := count_games(games[~chosen & ~np.isnat(month)]):
        findings.warning("games-left-out", count=left_out, period=last)
    cut = spans_of(games[chosen & event.isin(event[~chosen])])
    return tournament.keeping(chosen | (month < last)).with_events(
        {
            number: replace(tournament.events[number], start=start or first, end=end, partial=True)
            for number, (first, end) in cut.items()
        }
    )


def _are_one_period(events: list[Event], last: days.Month, options: Options) -> bool:
    """True for a single short event, or for one month's events with any that just missed the list before."""
    if len(events) == 1 or not options.system.rules.whole_events:
        return len(events) == 1 and _is_short(events[0])
    closing = days.first_day(last) - _LIST_CLOSES_EARLY
    return all(_is_short(each) and each.end and each.end > closing for each in events)


def _is_short(event: Event) -> bool:
    """True for an event that is rated whole, in the month of its last day. A mere list of games is none."""
    is_event = event.row_per_player or event.titled
    return is_event and bool(event.start and event.end and event.end - event.start < LONGEST_PERIOD)


def spans_of(games: pd.DataFrame) -> dict[int, tuple[date, date]]:
    """Return the first and last day of each event that has dated games."""
    spans = games.groupby("event")["day"].agg(["min", "max"]).dropna()
    return {event: (first.date(), last.date()) for event, first, last in spans.itertuples()}
