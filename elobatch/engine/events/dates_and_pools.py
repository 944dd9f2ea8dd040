"""Each event's pool and dates, once the options have had their say."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd

from elobatch.engine.options import Options
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.events.details import EventDetails
from elobatch.model.events.tournament import Event, Tournament, count_games, source_events
from elobatch.model.frames import DAY, either
from elobatch.model.problems.findings import Findings, Phrase
from elobatch.model.ratings.codes import GameKind
from elobatch.read.games.event_header import pools_named
from elobatch.read.values.personal import federation_in

LONGEST_PERIOD = timedelta(30)


def settle_events(tournament: Tournament, options: Options, findings: Findings) -> Tournament:
    """Apply `--date`, `--period` and `--pool`, and warn of whatever had to be assumed."""
    if options.date:
        tournament = replace(
            tournament, events=[_moved_to(event, options.date) for event in tournament.events]
        )
    if options.period is not None and tournament.events:
        tournament = _keep_month(tournament, options, options.period, findings)
    given = EventDetails(host=federation_in(options.host or ""), rounds=options.rounds or 0)
    events = tournament.events_with_games()
    settled = {number: _settle_event(each, given, options, findings) for number, each in events.items()}
    known = [day for event in settled.values() for day in (event.start, event.end) if day]
    if options.period is None and known and max(known) - min(known) > LONGEST_PERIOD:
        findings.warning("long-period", first=min(known), last=max(known))
    return tournament.with_events(settled)


def _moved_to(event: Event, start: date) -> Event:
    """Return the event moved to start on this day, with its length unchanged."""
    return replace(event, start=start, end=event.start and event.end and start + (event.end - event.start))


def _settle_event(event: Event, given: EventDetails, options: Options, findings: Findings) -> Event:
    """Return the event with its pool decided and the `given` details applied.

    Record a finding if its pool is guessed, or its date is missing or older than the rules.
    """
    place, editions = event.origin.place(), options.system.rules.editions
    if not event.start and editions:
        findings.warning("date-assumed", place, event=event.name)
    if event.start and editions and event.start < editions[0]:
        findings.warning("earlier-rules", place, event=event.name, day=event.start)
    pool = options.pool or event.pool if options.sport.pools else Pool.STANDARD
    named = [] if pool else named_pools(event)
    if named[1:]:
        pools = [Phrase(f"pool.{each}") for each in named]
        findings.error("pool-assumed.several", place, event=event.name, pools=pools)
    elif named and (pool := named[0]) is not Pool.STANDARD:
        findings.warning("pool-assumed", place, event=event.name, pool=Phrase(f"pool.{pool}"))
    elif not pool and event.unread_control:
        findings.warning("pool-assumed.control", place, event=event.name, value=event.unread_control)
    return replace(event, pool=pool or Pool.STANDARD, details=given.over(event.details))


def named_pools(event: Event) -> list[Pool]:
    """Return the pools, such as rapid, that the event's title or its file or sheet name mentions."""
    return pools_named(event.name if event.titled else "", event.origin)


def _keep_month(
    tournament: Tournament, options: Options, month: days.Month, findings: Findings
) -> Tournament:
    """Return the tournament with only this month's games, and report what is left out.

    An event that loses some of its games is marked as partial.
    """
    games, event = tournament.games, tournament.games["event"]
    last_day = np.array([each.end or each.start for each in tournament.events], DAY)
    day = either(games["day"].to_numpy(), last_day[source_events(games)], last_day[event])
    if options.system.rules.whole_events:
        day = np.where(np.array(list(map(_is_short, tournament.events)))[event], last_day[event], day)
    for undated in (tournament.events[number] for number in np.unique(event[np.isnat(day)])):
        findings.warning("undated-event", undated.origin.place(), event=undated.name, period=month)
    kept = days.months_of(day) == month
    kept &= event.isin(event[kept & (games["kind"] != GameKind.ABSENT)]).to_numpy()
    if not kept.any():
        findings.error("no-games.period", period=month)
    elif left_out := count_games(games[~kept & ~np.isnat(day)]):
        findings.warning("games-left-out", count=left_out, period=month)
    cut = spans_of(games[kept & event.isin(event[~kept])])
    return tournament.keeping(kept).with_events(
        {
            number: replace(tournament.events[number], start=options.date or start, end=end, partial=True)
            for number, (start, end) in cut.items()
        }
    )


def _is_short(event: Event) -> bool:
    """True for an event that is rated whole, in the month of its last day. A mere list of games is none."""
    is_event = event.row_per_player or event.titled
    return is_event and bool(event.start and event.end and event.end - event.start < LONGEST_PERIOD)


def spans_of(games: pd.DataFrame) -> dict[int, tuple[date, date]]:
    """Return the first and last day of each event that has dated games."""
    spans = games.groupby("event")["day"].agg(["min", "max"]).dropna()
    return {event: (first.date(), last.date()) for event, first, last in spans.itertuples()}
