"""A team event's matches, put together from its players' games."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from elobatch.model.events.pairing_cards import EventCards, Pairing
from elobatch.model.events.teams import Team, TeamFacts
from elobatch.model.events.tournament import Colour


class Board(NamedTuple):
    """One player's part in a match."""

    card: int
    pairing: Pairing
    points: float


class Match(NamedTuple):
    """One team's side of a match, or its players' byes in a round without one."""

    round: int | None
    opponent: int | None
    """A position among the teams."""
    boards: dict[int, Board]
    """By the board's number, counted from 0."""

    @property
    def points(self) -> float:
        return sum(each.points for each in self.boards.values())

    def is_black(self, colours: str) -> bool:
        """True if the team had Black, where the one with White has these `colours` on its boards."""
        for number, board in sorted(self.boards.items()):
            if board.pairing.colour:
                of_white_team = colours[number : number + 1] or "WB"[number % 2]
                return (board.pairing.colour is Colour.BLACK) == (of_white_team == "W")
        return False


def teams_of(event_cards: EventCards) -> list[tuple[Team, list[int]]]:
    """Return each team with its players' cards in the order of the boards: a TRF's, or else by the cards."""
    cards = event_cards.cards
    if facts := event_cards.event.details.teams:
        card_of = {card.number: at for at, card in enumerate(cards)}
        return [(team, [card_of[each] for each in team.players if each in card_of]) for team in facts.teams]
    members = defaultdict(list)
    for at in sorted(range(len(cards)), key=lambda at: cards[at].number or 0):
        names = dict.fromkeys([cards[at].team, *(each.other_team for each in cards[at].pairings)])
        for name in filter(None, names):
            members[name].append(at)
    return [(Team(number, name, ()), own) for number, (name, own) in enumerate(members.items(), 1)]


def matches_of(
    event_cards: EventCards, teams: Sequence[tuple[Team, list[int]]]
) -> list[dict[Hashable, Match]]:
    """Return each team's matches, by their round or, with no rounds, by their day and the two teams."""
    sides = _Sides(event_cards, teams)
    line_ups = [_line_ups(event_cards, at, members, sides) for at, (_, members) in enumerate(teams)]
    numbers = {
        (board.card, board.pairing.turn): number
        for (team, _), own in zip(teams, line_ups, strict=True)
        for boards in own.values()
        for board, number in _board_numbers(event_cards, team, boards)
    }

    def match(boards: list[Board]) -> Match:
        """Return the match of these boards. If one side lacks a player, the other shows where."""
        seated: dict[int, Board] = {}
        for board in boards:
            number, rival = numbers[board.card, board.pairing.turn], board.pairing.opponent
            if rival is not None:
                number = max(
                    number, numbers.get((rival, event_cards.other_side(board.card, board.pairing).turn), 0)
                )
            seated[max(seated) + 1 if number in seated else number] = board
        met = (sides.opposing(each.card, each.pairing) for each in boards)
        rivals = Counter(each for each in met if each is not None)
        return Match(boards[0].pairing.round, max(rivals, key=rivals.__getitem__, default=None), seated)

    return [{key: match(boards) for key, boards in own.items()} for own in line_ups]


class _Sides:
    """Which team, by its position, each player and each opponent is playing for."""

    def __init__(self, event_cards: EventCards, teams: Sequence[tuple[Team, list[int]]]) -> None:
        self._event_cards, self._teams = event_cards, teams
        self._of_card: dict[int | None, list[int]] = defaultdict(list)
        for at, (_, members) in enumerate(teams):
            for card in members:
                self._of_card[card].append(at)

    def own(self, card: int, pairing: Pairing) -> int | None:
        teams = self._of_card[card]
        if len(teams) < 2:
            return next(iter(teams), None)
        # A TRF lists a reserve under both teams, and does not say for which they played a game.
        if self._event_cards.event.details.teams:
            return next((at for at in teams if self._has_a_match_with(at, card, pairing)), teams[0])
        name = pairing.other_team or self._event_cards.cards[card].team
        return next((at for at in teams if self._teams[at][0].name == name), teams[0])

    def opposing(self, card: int, pairing: Pairing) -> int | None:
        teams = self._of_card[pairing.opponent]
        if pairing.opponent is None or len(teams) < 2:
            return next(iter(teams), None)
        return self.own(pairing.opponent, self._event_cards.other_side(card, pairing))

    def _has_a_match_with(self, team: int, card: int, pairing: Pairing) -> bool:
        """True if another of a team's players meets the same team in the round of this card's pairing."""
        others = (self._event_cards.cards[at] for at in self._teams[team][1] if at != card)
        met = (each.opponent for other in others for each in other.pairings if each.round == pairing.round)
        return any(set(self._of_card[each]) & set(self._of_card[pairing.opponent]) for each in met)


def _line_ups(
    event_cards: EventCards, team: int, members: list[int], sides: _Sides
) -> dict[Hashable, list[Board]]:
    """Return one team's games and scored byes, by the match that they belong to."""
    line_ups: dict[Hashable, list[Board]] = defaultdict(list)
    for at in members:
        card = event_cards.cards[at]
        for each in card.pairings:
            if (each.opponent is not None or each.score) and sides.own(at, each) == team:
                key = each.round or (each.day, frozenset([team, sides.opposing(at, each)]))
                line_ups[key].append(Board(at, each, event_cards.worth(card, each)))
    return line_ups


def _board_numbers(event_cards: EventCards, team: Team, boards: list[Board]) -> list[tuple[Board, int]]:
    """Return one side's boards with their numbers: as its line-up, its list of players or the rows say."""
    facts = event_cards.event.details.teams or TeamFacts()
    line_up = facts.line_ups.get((team.number, boards[0].pairing.round or 0), ())
    start_numbers = [event_cards.cards[each.card].number or 0 for each in boards]
    if set(start_numbers) <= set(line_up):
        return list(zip(boards, map(line_up.index, start_numbers), strict=True))
    if not event_cards.event.row_per_player:
        boards = sorted(boards, key=lambda each: each.pairing.turn)
    return [(board, number) for number, board in enumerate(boards)]
