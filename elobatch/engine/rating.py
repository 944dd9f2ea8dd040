"""Applying the rules to what was read, and warning of what they had to assume."""

import numpy as np

from elobatch.engine.rated import Period
from elobatch.engine.seating import order_of_play, seat
from elobatch.engine.sources import Lists, Sources
from elobatch.identity.people import Roster
from elobatch.model import days
from elobatch.model.choices import POOLS, Pool
from elobatch.model.codes import KReason
from elobatch.model.findings import Findings
from elobatch.model.options import Options
from elobatch.model.tournament import Results
from elobatch.systems import elo, fide
from elobatch.systems.inputs import Entries


def rate_results(
    results: Results, roster: Roster, lists: Lists, options: Options, findings: Findings
) -> Period:
    """Give each entry its rating and K, apply the rules, and warn of what they had to assume."""
    events = results.events
    starts = np.array([event.start or days.today() for event in events], np.int32)
    pools = np.array([POOLS.index(event.pool or Pool.STANDARD) for event in events], np.int8)
    order = order_of_play(
        [
            (start, event.end or start, event.name)
            for start, event in zip(starts.tolist(), events, strict=True)
        ]
    )
    seating = seat(results.games, results.entrants.event, roster.of_entrant, pools, order)
    sources = Sources(results, roster, seating, lists, options, findings)
    players, entries = sources.players(), sources.entries(starts)
    if options.fide:
        rated = fide.rate_period(players, entries, seating.sides)
    else:
        rated = elo.rate_period(players, entries, seating.sides, options.elo_start)
    period = Period(events, roster.names, roster.fide_ids, roster.ids, seating, rated)
    _check_entries(period, entries, findings, fide_rules=options.fide)
    if options.fide:
        _check_players(period, findings)
    return period


def _check_entries(period: Period, entries: Entries, findings: Findings, *, fide_rules: bool) -> None:
    """Compare each entry with the same player's next."""
    seating, totals = period.seating, period.rated.entries
    rating, scored = entries.rating, totals.score > 0
    follows = entries.player[1:] == entries.player[:-1]
    one_is_dropped = (
        (rating[1:] == 0) & (scored[1:] != scored[:-1]) & (totals.games[1:] * totals.games[:-1] > 0)
    )
    together = (
        follows & (entries.start[1:] == entries.start[:-1]) & ((rating[1:] != rating[:-1]) | one_is_dropped)
    )
    lapsed = follows & (rating[:-1] > 0) & np.isnan(totals.rating[1:]) & fide_rules
    for key, found in (("event-order-assumed", together), ("rated-then-unrated", lapsed)):
        for entry in np.flatnonzero(found).tolist():
            earlier, later = (period.events[number] for number in seating.event[entry : entry + 2])
            name = period.names[seating.person[entries.player[entry]]]
            findings.warning(key, later.grid.place(), name=name, earlier=earlier.name, later=later.name)


def _check_players(period: Period, findings: Findings) -> None:
    players, seating = period.rated.players, period.seating
    assumed = (players.k_reason == KReason.STANDARD_RATING) | ~np.isnan(players.change_if_k40)
    for key, found in (
        ("k-assumed", assumed & (players.games > 0)),
        ("below-1400", players.rating < fide.FLOOR),
    ):
        if found.any():
            findings.warning(key, count=int(found.sum()), name=period.names[seating.person[found.argmax()]])
