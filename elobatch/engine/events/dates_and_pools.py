"""Each event's pool and dates, once the options have had their say."""

from dataclasses import replace
from datetime import date

from elobatch.engine.events.months import in_months
from elobatch.engine.options import Options
from elobatch.model.choices import Pool
from elobatch.model.events.details import EventDetails, StatedTieBreaks
from elobatch.model.events.tournament import Event, Tournament
from elobatch.model.problems.findings import NOWHERE, Findings, Phrase
from elobatch.read.games.event_header import pools_named
from elobatch.read.values.personal import federation_in


def settle_events(tournament: Tournament, options: Options, findings: Findings) -> Tournament:
    """Give each game its month, apply `--date`, `--period` and `--pool`, and warn of assumptions."""
    if options.date:
        tournament = replace(
            tournament, events=[_moved_to(event, options.date) for event in tournament.events]
        )
    if tournament.events:
        tournament = in_months(tournament, options, findings)
    given = EventDetails(host=federation_in(options.host or ""), rounds=options.rounds or 0)
    given = given._replace(
        tiebreaks=StatedTieBreaks(options.tiebreaks, NOWHERE) if options.tiebreaks else None
    )
    events = tournament.events_with_games()
    if options.system.rules.reformed_on and events and tournament.games["month"].isna().all():
        for event in events.values():
            findings.warning("date-assumed", event.origin.place(), event=event.name)
    settled = {number: _settle_event(each, given, options, findings) for number, each in events.items()}
    return tournament.with_events(settled)


def _moved_to(event: Event, start: date) -> Event:
    """Return the event moved to start on this day, with its length unchanged."""
    return replace(event, start=start, end=event.start and event.end and start + (event.end - event.start))


def _settle_event(event: Event, given: EventDetails, options: Options, findings: Findings) -> Event:
    """Return the event with its pool decided and the `given` details applied.

    Record a finding if its pool is guessed.
    """
    place = event.origin.place()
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
