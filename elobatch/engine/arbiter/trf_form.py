"""An event as a TRF needs it: start numbers, ranks, and a round for each game."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from elobatch.engine.arbiter.standings import given_standings
from elobatch.model.events.pairing_cards import EventCards, Pairing, PairingCard
from elobatch.model.events.round_robins import rounds_of_a_cycle
from elobatch.model.events.tournament import Colour
from elobatch.model.problems.findings import Findings, Phrase

NAME_WIDTH, TEAM_WIDTH, ID_WIDTH = 33, 32, 11
MOST_PLAYERS = 9999

Meeting = tuple[int, int, int]
"""The lower and the higher card, and which of their games it is."""


def as_reported(event_cards: EventCards, findings: Findings, *, with_norms: bool) -> EventCards:
    """Return the event's cards made fit for a TRF, and warn of what is assumed or missing.

    Every card gets a `number` and a `final_place`, and has one pairing at most in each round.
    """
    cards = _with_final_places(event_cards, _with_start_numbers(event_cards))
    place = event_cards.event.origin.place()
    if event_cards.event.grid:
        findings.warning("rounds-assumed", place)
        cards = _with_berger_rounds(cards)
    elif not all(_has_distinct_rounds(card) for card in cards):
        findings.warning("rounds-assumed.list", place)
        cards = _in_free_rounds(cards)
        event_cards = replace(
            event_cards,
            event=replace(event_cards.event, details=event_cards.event.details._replace(round_days=())),
        )
    reported = replace(event_cards, cards=cards)
    _warn_of_gaps(reported, findings, with_norms)
    return reported


def _with_start_numbers(event_cards: EventCards) -> list[PairingCard]:
    """Return the cards with start numbers: the file's if usable, else by grid order or by rating."""
    cards = event_cards.cards
    given = [card.number or 0 for card in cards]
    if len(set(given)) == len(cards) and 0 < min(given) <= max(given) <= MOST_PLAYERS:
        return cards
    order = list(range(len(cards)))
    if not event_cards.event.grid:
        order.sort(key=lambda at: (-(cards[at].rating or 0), cards[at].name))
    numbers = {at: number for number, at in enumerate(order, 1)}
    return [card._replace(number=numbers[at]) for at, card in enumerate(cards)]


def _with_final_places(event_cards: EventCards, cards: list[PairingCard]) -> list[PairingCard]:
    """Return the cards with final places: the file's if they fit, else by points and start number."""
    if given := given_standings(event_cards):
        places = {at: place for place, at in given}
    else:
        order = sorted(range(len(cards)), key=lambda at: (-cards[at].points, cards[at].number))
        places = {at: place for place, at in enumerate(order, 1)}
    return [card._replace(final_place=places[at]) for at, card in enumerate(cards)]


def _has_distinct_rounds(card: PairingCard) -> bool:
    """True if each of the card's pairings has a round, and no two have the same."""
    rounds = [each.round for each in card.pairings]
    return None not in rounds and len(set(rounds)) == len(rounds)


def _meetings(cards: list[PairingCard], at: int) -> Iterator[tuple[Meeting | None, Pairing]]:
    """Yield each pairing of card `at`, after a key that both its players share, or None for a bye."""
    legs: Counter[int] = Counter()
    for pairing in cards[at].pairings:
        if (rival := pairing.opponent) is None:
            yield None, pairing
        else:
            yield (min(at, rival), max(at, rival), legs[rival]), pairing
            legs[rival] += 1


def berger(first: int, second: int, players: int) -> tuple[int, bool]:
    """Return the round in which two start numbers meet by the Berger tables, and if the first has White."""
    last = players + players % 2
    low, high = sorted((first, second))
    if high == last:
        return (2 * low - 2) % (last - 1) + 1, (low <= last // 2) == (first == low)
    return (low + high - 2) % (last - 1) + 1, ((low + high) % 2 == 1) == (first == low)


def _with_berger_rounds(cards: list[PairingCard]) -> list[PairingCard]:
    """Return a round robin's cards with rounds and colours from the Berger tables, and without byes."""
    seed = {
        at: number
        for number, at in enumerate(sorted(range(len(cards)), key=lambda at: cards[at].number or 0), 1)
    }
    placed = []
    for at, card in enumerate(cards):
        pairings = []
        for meeting, pairing in _meetings(cards, at):
            if meeting and pairing.opponent is not None:
                number, white = berger(seed[at], seed[pairing.opponent], len(cards))
                leg = meeting[2]
                colour = Colour.WHITE if white != (leg % 2 == 1) else Colour.BLACK
                pairings.append(
                    pairing._replace(round=number + leg * rounds_of_a_cycle(len(cards)), colour=colour)
                )
        placed.append(card._replace(pairings=pairings))
    return placed


def _in_free_rounds(cards: list[PairingCard]) -> list[PairingCard]:
    """Return the cards with new rounds: in order of play, each game takes the first free for both."""
    sides: dict[Meeting, list[tuple[int, Pairing]]] = defaultdict(list)
    byes = []
    for at in range(len(cards)):
        for meeting, pairing in _meetings(cards, at):
            if meeting:
                sides[meeting].append((at, pairing))
            elif pairing.score:
                byes.append([(at, pairing)])
    placed: list[dict[int, Pairing]] = [{} for _ in cards]
    for game in sorted([*sides.values(), *byes], key=lambda game: game[0][1].turn):
        free = next(number for number in count(1) if all(number not in placed[at] for at, _ in game))
        for at, pairing in game:
            placed[at][free] = pairing._replace(round=free)
    return [
        card._replace(pairings=[own[number] for number in sorted(own)])
        for card, own in zip(cards, placed, strict=True)
    ]


def _warn_of_gaps(event_cards: EventCards, findings: Findings, with_norms: bool) -> None:
    """Warn of what a TRF will lack: details, FIDE IDs, unplayed rounds, and the ends of long names."""
    place = event_cards.event.origin.place()
    for detail in event_cards.missing_details(with_norms=with_norms):
        findings.warning(
            "missing-detail.trf", place, detail=Phrase(f"detail.{detail}"), how=Phrase(f"detail.{detail}.how")
        )
    if lacking := [card for card in event_cards.cards if not card.fide_id or len(card.fide_id) > ID_WIDTH]:
        findings.warning("missing-fide-id.trf", lacking[0].place, count=len(lacking), name=lacking[0].name)
    if event_cards.stage.unfinished:
        findings.warning("event-unfinished", place)
    teams = {card.team: card for card in reversed(event_cards.cards) if card.team and event_cards.is_of_teams}
    texts = [
        *((card.name, NAME_WIDTH, card) for card in event_cards.cards),
        *((name, TEAM_WIDTH, card) for name, card in teams.items()),
    ]
    for text, width, card in texts:
        if len(text) > width:
            findings.warning("name-cut", card.place, name=text, value=text[:width], count=width)
