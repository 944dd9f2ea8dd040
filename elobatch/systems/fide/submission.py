"""What would stop FIDE from rating an event. Articles are of B.02; R marks its rapid and blitz chapter."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta

from elobatch.model.choices import Pool
from elobatch.model.events.details import Clock
from elobatch.model.events.norms import Norms
from elobatch.model.events.pairing_cards import EventCards, PairingCard
from elobatch.model.problems.findings import Findings, Phrase
from elobatch.systems.fide.playing_time import LEAST_MINUTES

_SHORTEST_BLITZ = 3
_LEAST_MOVES = 30
_MINUTES_A_DAY = 12 * 60
_ROUNDS_A_DAY = {Pool.RAPID: 15, Pool.BLITZ: 30}
_MONTH = timedelta(30)
_LISTS_IN_TIME = 3


def check(event_cards: EventCards, norms: Norms, today: date, findings: Findings) -> None:
    """Record errors and warnings for whatever would stop FIDE from rating the event.

    That covers missing details and IDs, the time control, rounds a day, matches and late reports.
    """
    event, place = event_cards.event, event_cards.event.origin.place()
    for detail in event_cards.missing_details(with_norms=bool(norms.made)):
        # No rating hangs on these, and the rating officer can add them.
        severity = (
            findings.warning if detail in ("round-dates", "norm-records", "bye-points") else findings.error
        )
        severity(
            "missing-detail", place, detail=Phrase(f"detail.{detail}"), how=Phrase(f"detail.{detail}.how")
        )
    players = [card for card in event_cards.cards if card.opponents]
    if unknown := [card for card in players if not card.fide_id]:
        key = "missing-fide-id.several" if unknown[1:] else "missing-fide-id"
        findings.error(key, unknown[0].place, count=len(unknown), name=[card.name for card in unknown])
    for fact, value in (("sex", "sex"), ("federation", "federation_code"), ("birth", "born")):
        if lacking := [card for card in players if not getattr(card, value)]:
            details = {"count": len(lacking), "name": lacking[0].name, "detail": Phrase(f"detail.{fact}")}
            findings.warning("missing-detail.players", lacking[0].place, **details)
    if clock := event.details.clock:
        _check_clock(event_cards, clock, findings)
    _check_rounds_a_day(event_cards, findings)
    _check_match(event_cards, players, findings)
    if event_cards.stage.unfinished:
        findings.warning("event-unfinished", place)
    if event.pool is Pool.STANDARD and event.start and event.end and event.end - event.start >= _MONTH:
        findings.warning("report-monthly", place)
    if event.end and 12 * (today.year - event.end.year) + today.month - event.end.month >= _LISTS_IN_TIME:
        findings.warning("report-late", place, day=event.end)


def _check_clock(event_cards: EventCards, clock: Clock, findings: Findings) -> None:
    """Record a finding if the time control does not suit the event's pool or its players' ratings."""
    pool, place = event_cards.event.pool, event_cards.event.origin.place()
    if pool is Pool.STANDARD:
        games = list(_played_pairs(event_cards))
        for level, least in LEAST_MINUTES.items():
            failing = [pair for pair in games if max(card.rating or 0 for card in pair) >= level]
            if failing and clock.minutes < least:
                card = max(failing[0], key=lambda card: card.rating or 0)
                key = "time-control-too-short" if level else "time-control-too-short.any"
                details = {"minutes": clock.minutes, "least": least, "level": level, "count": len(failing)}
                findings.error(key, card.place, name=card.name, **details)
            games = [pair for pair in games if max(card.rating or 0 for card in pair) < level]
        if clock.periods and 0 < clock.periods[0].moves < _LEAST_MOVES:
            findings.warning("first-period-short", place, count=clock.periods[0].moves)
    elif clock.minutes <= _SHORTEST_BLITZ or (pool is Pool.RAPID and clock.pool is Pool.BLITZ):
        findings.error(f"time-control-too-short.{pool}", place, minutes=clock.minutes)
    elif clock.pool is not pool:
        findings.warning(
            "time-control-too-long", place, minutes=clock.minutes, pool=Phrase(f"pool.{clock.pool}")
        )


def _played_pairs(event_cards: EventCards) -> Iterator[tuple[PairingCard, PairingCard]]:
    """Yield the two players' cards for each game played on the board, once for each game."""
    for at, card in enumerate(event_cards.cards):
        rivals = (each.opponent for each in card.pairings if each.on_the_board)
        yield from ((card, event_cards.cards[rival]) for rival in rivals if rival and rival > at)


def _check_rounds_a_day(event_cards: EventCards, findings: Findings) -> None:
    """Record an error if a day has more rounds than FIDE allows (3.1 and R 3.1).

    With no dates for the rounds, the busiest day has at least its share.
    """
    event, clock = event_cards.event, event_cards.event.details.clock
    if event.pool in _ROUNDS_A_DAY:
        most = _ROUNDS_A_DAY[event.pool]
    else:
        most = max(int(_MINUTES_A_DAY // (2 * (clock.minutes if clock else LEAST_MINUTES[0]))), 1)
    busiest = max(
        [
            *Counter(event_cards.round_days().values()).values(),
            *map(event_cards.most_games_in_a_day, event_cards.cards),
        ]
    )
    if busiest > most:
        key = "too-many-rounds-a-day" if event.pool is Pool.STANDARD else "too-many-rounds-a-day.fast"
        findings.error(key, event.origin.place(), count=busiest, most=most)


def _check_match(event_cards: EventCards, players: list[PairingCard], findings: Findings) -> None:
    """Warn if a two-player match has an unrated player, or went on after it was decided (6.1 and 6.2)."""
    if len(players) != 2 or len(players[0].opponents) < 2:
        return
    for card in players:
        if not card.rating:
            findings.warning("match-not-rated", card.place, name=card.name)
        length = max(event_cards.stage.rounds or 0, len(card.opponents))
        if 2 * sum(each.score or 0 for each in card.pairings[:-1]) > length:
            findings.warning("match-not-rated.decided", card.place, name=card.name)
