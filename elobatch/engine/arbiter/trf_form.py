"""An event as a TRF needs it: start numbers, ranks, and a round for each game."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from elobatch.engine.standings import EventStandings
from elobatch.engine.standings.matches import teams_of
from elobatch.model.events.details import StatedTieBreaks
from elobatch.model.events.pairing_cards import EventCards, Pairing, PairingCard
from elobatch.model.events.round_robins import berger
from elobatch.model.events.standings import Placing, Standings
from elobatch.model.events.teams import TeamFacts
from elobatch.model.events.tournament import Colour
from elobatch.model.problems.findings import NOWHERE, Findings, Phrase
from elobatch.model.ratings.codes import GameKind

NAME_WIDTH, TEAM_WIDTH, ID_WIDTH = 33, 32, 11
MOST_PLAYERS = 9999
_ORDER_RECORDS = ("202", "212")
_GENERAL_RECORDS = ("112", "152", "162", "182", "192", "352", "362", "BBW", "BBD", "BBL", "BBU", "XXC", "XXS")
"""Those that name no player and no round."""

Meeting = tuple[int, int, int]
"""The lower and the higher card, and which of their games it is."""


def as_reported(
    event_cards: EventCards, standings: EventStandings, findings: Findings, *, with_norms: bool
) -> EventCards:
    """Return the event's cards made fit for a TRF, and warn of what is assumed or missing.

    Every card gets a `number`, a `final_place` and `stated_points`, and one pairing at most in each round.
    Any teams are among the event's details.
    """
    cards = _with_start_numbers(event_cards)
    for row in standings.players.rows:
        card = cards[row.competitor]
        pairings = (
            _with_byes_written(card.pairings, row, event_cards) if event_cards.has_rounds else card.pairings
        )
        cards[row.competitor] = card._replace(
            final_place=row.place, stated_points=row.points, pairings=pairings
        )
    event, place = event_cards.event, event_cards.event.origin.place()
    details = event.details._replace(trf_records=tuple(_records_still_true(event_cards, cards)))
    if standings.teams:
        details = details._replace(teams=_teams_as_ranked(event_cards, cards, standings.teams))
    if codes := ",".join(each.code for each in standings.main.order if each.is_known or "_" in each.name):
        details = details._replace(tiebreaks=StatedTieBreaks(codes, NOWHERE))
    if event.grid or (event_cards.cycles and not any(each.round for card in cards for each in card.pairings)):
        findings.warning("rounds-assumed" if event.grid else "rounds-assumed.berger", place)
        cards = _with_berger_rounds(cards, event_cards.cycles, with_colours=event.grid)
    elif not event_cards.has_rounds:
        findings.warning("rounds-assumed.list", place)
        cards, details = _in_free_rounds(cards), details._replace(round_days=())
    reported = replace(event_cards, event=replace(event, details=details), cards=cards)
    _warn_of_gaps(reported, findings, with_norms)
    return reported


def _with_byes_written(pairings: list[Pairing], row: Placing, event_cards: EventCards) -> list[Pairing]:
    """Return a player's pairings with the byes that only their total shows, as the standings count them."""
    scores = {event_cards.scoring.draw: 0.5, event_cards.scoring.win: 1.0}
    by_round = {each.round or 0: each for each in pairings}
    for result in row.record:
        written = by_round.get(result.round, Pairing(result.round, None, GameKind.BYE, None))
        if written.opponent is None and written.score is None and result.points in scores:
            by_round[result.round] = written._replace(score=scores[result.points])
    return [by_round[number] for number in sorted(by_round)]


def _teams_as_ranked(event_cards: EventCards, numbered: list[PairingCard], standings: Standings) -> TeamFacts:
    """Return the event's teams with their players' start numbers, their points and their places."""
    teams = (
        team._replace(
            players=tuple(numbered[card].number or 0 for card in members),
            match_points=row.match_points,
            game_points=row.game_points,
            final_place=row.place,
        )
        for at, (team, members) in enumerate(teams_of(event_cards))
        for row in [standings.by_competitor[at]]
    )
    return (event_cards.event.details.teams or TeamFacts())._replace(teams=tuple(teams))


def _records_still_true(event_cards: EventCards, numbered: list[PairingCard]) -> Iterator[str]:
    """Yield the records of the event's own TRF, but for those that another order or one month belies."""
    event = event_cards.event
    is_as_given = not event.partial and all(
        old.number == new.number for old, new in zip(event_cards.cards, numbered, strict=True)
    )
    has_its_own_order = not event.details.tiebreaks or event.details.tiebreaks.place != NOWHERE
    for line in event.details.trf_records:
        if has_its_own_order if line[:3] in _ORDER_RECORDS else is_as_given or line[:3] in _GENERAL_RECORDS:
            yield line


def _with_start_numbers(event_cards: EventCards) -> list[PairingCard]:
    """Return the cards with start numbers: the file's if usable, else by grid order or by rating."""
    cards = event_cards.cards
    given = [card.number or 0 for card in cards]
    if len(set(given)) == len(cards) and 0 < min(given) <= max(given) <= MOST_PLAYERS:
        return list(cards)
    order = list(range(len(cards)))
    if not event_cards.event.grid:
        order.sort(key=lambda at: (-(cards[at].rating or 0), cards[at].name))
    numbers = {at: number for number, at in enumerate(order, 1)}
    return [card._replace(number=numbers[at]) for at, card in enumerate(cards)]


def _meetings(cards: list[PairingCard], at: int) -> Iterator[tuple[Meeting | None, Pairing]]:
    """Yield each pairing of card `at`, after a key that both its players share, or None for a bye."""
    legs: Counter[int] = Counter()
    for pairing in cards[at].pairings:
        if (rival := pairing.opponent) is None:
            yield None, pairing
        else:
            yield (min(at, rival), max(at, rival), legs[rival]), pairing
            legs[rival] += 1


def _with_berger_rounds(cards: list[PairingCard], cycles: int, *, with_colours: bool) -> list[PairingCard]:
    """Return a round robin's cards with rounds from the Berger tables, and without byes or games' days."""
    by_number = sorted(range(len(cards)), key=lambda at: cards[at].number or 0)
    seed = {at: number for number, at in enumerate(by_number, 1)}
    placed = []
    for at, card in enumerate(cards):
        pairings = []
        for meeting, pairing in _meetings(cards, at):
            if meeting and pairing.opponent is not None:
                number, is_white = berger(seed[at], seed[pairing.opponent], len(cards), meeting[2], cycles)
                colour = Colour.WHITE if is_white else Colour.BLACK
                pairings.append(
                    pairing._replace(
                        round=number, colour=colour if with_colours else pairing.colour, day=None
                    )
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
