"""An event's final order."""

from collections import defaultdict
from itertools import dropwhile, pairwise
from statistics import median
from typing import NamedTuple

from elobatch.model.events.pairing_cards import EventCards, PairingCard


def points_of(card: PairingCard, event_cards: EventCards) -> float:
    """Return the points that the table states for a player, or else the sum of their results.

    A table may give three for a win, or leave a bye's unwritten. Its total is not used for a part of an
    event.
    """
    return card.points if card.stated_points is None or event_cards.event.partial else card.stated_points


def standings(event_cards: EventCards) -> list[tuple[int, int]]:
    """Return (place, card position) pairs from the winner down.

    Unless the file gives places that fit the points, they go by points, and equal points share one.
    """
    if given := given_standings(event_cards):
        return given
    points = [points_of(card, event_cards) for card in event_cards.cards]
    order = sorted(range(len(points)), key=lambda at: (-points[at], -(event_cards.cards[at].rating or 0)))
    first_with = {points[at]: place for place, at in reversed(list(enumerate(order, 1)))}
    return [(first_with[points[at]], at) for at in order]


def given_standings(event_cards: EventCards) -> list[tuple[int, int]]:
    """Return the file's (place, card position) pairs in order, or none unless they fit the points.

    They may be the starting order, or a result may have been corrected after they were printed.
    """
    places, last = [], None
    for at, card in enumerate(event_cards.cards):
        # A crosstable leaves a shared place blank after its first row.
        last = card.final_place or (last if event_cards.event.row_per_player else None)
        if last is None:
            return []
        places.append((last, at))
    places.sort()
    # Excluded players are put last, whatever their points.
    from_the_last = dropwhile(
        lambda each: _stopped_early(event_cards.cards[each[1]], event_cards), reversed(places)
    )
    ranked = [(place, points_of(event_cards.cards[at], event_cards)) for place, at in from_the_last]
    agree = all(
        points == points_above if place == place_above else points <= points_above
        for (place, points), (place_above, points_above) in pairwise(ranked)
    )
    return places if ranked and agree else []


def _stopped_early(card: PairingCard, event_cards: EventCards) -> bool:
    """True if the player did not turn up for the last round, or with no rounds, for as many games as most."""
    attended = [each for each in card.pairings if each.on_the_board or each.score or each.allocated]
    if event_cards.last_round:
        return all((each.round or 0) < event_cards.last_round for each in attended)
    return len(attended) < median(len(each.opponents) for each in event_cards.cards)


class Team(NamedTuple):
    """One team's players, points and place in a team event."""

    name: str
    cards: list[PairingCard]
    match_points: int
    game_points: float
    place: int = 0


def team_standings(event_cards: EventCards) -> list[Team]:
    """Return the teams in order of start number, each placed by match points and then game points."""
    members = defaultdict(list)
    for card in sorted(event_cards.cards, key=lambda card: card.number or 0):
        if card.team:
            members[card.team].append(card)
    teams = [
        Team(name, own, _match_points(own, event_cards), sum(card.points for card in own))
        for name, own in members.items()
    ]
    totals = [(team.match_points, team.game_points) for team in teams]
    return [
        team._replace(place=1 + sum(other > own for other in totals))
        for team, own in zip(teams, totals, strict=True)
    ]


def _match_points(cards: list[PairingCard], event_cards: EventCards) -> int:
    """Return the match points of the team with these cards: two for a win and one for a draw."""
    leads: dict[int | None, float] = defaultdict(float)
    for pairing in (each for card in cards for each in card.pairings):
        if pairing.opponent is not None and pairing.score is not None:
            across = (
                each.score
                for each in event_cards.opponent_in(pairing).pairings
                if each.round == pairing.round
            )
            leads[pairing.round] += pairing.score - (next(across, 0) or 0)
    return sum(2 if lead > 0 else lead == 0 for lead in leads.values())
