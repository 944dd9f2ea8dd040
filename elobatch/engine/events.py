"""Each event's pool and dates, once the options have had their say."""

from dataclasses import replace

import numpy as np

from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.codes import Kind
from elobatch.model.columns import extremes
from elobatch.model.findings import Findings
from elobatch.model.options import Options
from elobatch.model.tournament import Results
from elobatch.read import vocabulary
from elobatch.systems.editions import EDITIONS

LONGEST_PERIOD_DAYS = 30


def settle_events(results: Results, options: Options, findings: Findings) -> Results:
    """Apply `--date`, `--period` and `--pool`, and warn of whatever had to be assumed."""
    if options.date:
        dated = [
            replace(each, start=options.date, end=each.end and options.date + each.end - each.start)
            for each in results.events
        ]
        results = replace(results, events=dated)
    if options.period is not None and results.events:
        results = _keep_month(results, options, options.period, findings)
    events = list(results.events)
    for number in results.events_with_games.tolist():
        event = events[number]
        place = event.grid.place()
        if not event.start and (options.fide or options.period is not None):
            findings.warning("date-assumed", place, event=event.name)
        if options.fide and 0 < event.start < EDITIONS[0].since.toordinal():
            findings.warning("earlier-rules", place, event=event.name, day=days.iso(event.start))
        pool = options.pool or event.pool if options.fide else Pool.STANDARD
        if not pool and (hint := vocabulary.pool_named_in(event.name)) not in (None, Pool.STANDARD):
            findings.warning("pool-assumed", place, event=event.name, pool=hint)
        events[number] = replace(event, pool=pool or Pool.STANDARD)
    results = replace(results, events=events)
    if options.period is None:
        _check_length(results, findings)
    return results


def _keep_month(results: Results, options: Options, month: int, findings: Findings) -> Results:
    games, event, size = results.games, results.event_of_game, len(results.events)
    last_day = np.array([each.end or each.start or days.today() for each in results.events])
    kept = days.months_of(np.where(games.day, games.day, last_day[event])) == month
    kept &= np.isin(event, event[kept & (games.kind != Kind.ABSENT)])
    left_out = games.leads & ~kept
    if not kept.any():
        findings.error("no-games.period", period=days.month_name(month))
    elif left_out.any():
        findings.warning("games-left-out", count=int(left_out.sum()), period=days.month_name(month))
    starts, ends = extremes(event[kept], size, games.day[kept])
    events = list(results.events)
    for number in np.unique(event[~kept]).tolist():
        if starts[number]:
            events[number] = replace(
                events[number], start=options.date or int(starts[number]), end=int(ends[number])
            )
    return replace(results.keeping(kept), events=events)


def _check_length(results: Results, findings: Findings) -> None:
    events = [results.events[number] for number in results.events_with_games]
    known = [day for event in events for day in (event.start, event.end) if day]
    if known and max(known) - min(known) > LONGEST_PERIOD_DAYS:
        findings.warning("long-period", first=days.iso(min(known)), last=days.iso(max(known)))
