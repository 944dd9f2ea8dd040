"""A team event's matches, put together from its players' games."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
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
        if team_name := cards[at].team:
            members[team_name].append(at)
    return [(Team(number, name, ()), own) for number, (name, own) in enumerate(members.items(), 1)]


def matches_of(
    event_cards: EventCards, teams: Sequence[tuple[Team, list[int]]]
) -> list[dict[Hashable, Match]]:
    """Return each team's matches, by their round or, with no rounds, by their day and the two teams."""
    team_of: dict[int | None, int] = {card: at for at, (_, members) in enumerate(teams) for card in members}
    line_ups = [_line_ups(event_cards, members, team_of) for _, members in teams]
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
        rivals = Counter(
            team_of[each.pairing.opponent] for each in boards if each.pairing.opponent in team_of
        )
        return Match(boards[0].pairing.round, max(rivals, key=rivals.__getitem__, default=None), seated)

    return [{key: match(boards) for key, boards in own.items()} for own in line_ups]


def _line_ups(
    event_cards: EventCards, members: list[int], team_of: Mapping[int | None, int]
) -> dict[Hashable, list[Board]]:
    """Return one team's games and scored byes, by the match that they belong to."""
    line_ups: dict[Hashable, list[Board]] = defaultdict(list)
    for at in members:
        card = event_cards.cards[at]
        for each in card.pairings:
            if each.opponent is not None or each.score:
                key = each.round or (each.day, frozenset([team_of[at], team_of.get(each.opponent)]))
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
