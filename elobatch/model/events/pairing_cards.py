"""One event as its arbiter holds it: a card for each player. Norms, standings and TRFs come from it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import ceil
from typing import NamedTuple

from elobatch.model.events.details import Format
from elobatch.model.events.round_robins import Schedule
from elobatch.model.events.scoring import CHESS_POINTS, Scoring
from elobatch.model.events.titles import TITLES
from elobatch.model.events.tournament import Colour, Event
from elobatch.model.problems.findings import Place
from elobatch.model.ratings.codes import GameKind


class Stage(NamedTuple):
    """How far an event has come. The numbers are None where the file does not show them."""

    rounds: int | None = None
    played: int | None = None
    unfinished: bool = False


class Pairing(NamedTuple):
    """One line of a player's card: a game, a forfeit or a bye."""

    round: int | None
    opponent: int | None
    """A position among the cards."""
    kind: GameKind
    score: float | None
    colour: Colour = Colour.NONE
    allocated: bool = False
    day: date | None = None
    opponent_rating: float | None = None
    """The opponent's rating in this game's own row, if it comes from a game list."""
    turn: int = 0
    """Sorts the event's pairings by round, day and row."""
    other_team: str | None = None
    """The team that a reserve played it for, if that is not the one on their card."""

    @property
    def on_the_board(self) -> bool:
        """True if the game was really played, whether or not it is rated."""
        return self.kind in (GameKind.PLAYED, GameKind.NOT_RATED)


class PairingCard(NamedTuple):
    """One player's details and pairings in one event.

    From `title` on, an empty text says that there is none, and None that it is not known.
    """

    key: str
    name: str
    place: Place
    fide_id: str | None
    rating: float | None
    pairings: list[Pairing]
    """In the order of play."""
    title: str | None = None
    woman_title: str | None = None
    sex: str | None = None
    federation: str | None = None
    born: str | None = None
    """An ISO date, or a year."""
    team: str | None = None
    number: int | None = None
    final_place: int | None = None
    stated_points: float | None = None

    @property
    def titles(self) -> list[str]:
        """Return the player's titles, highest first."""
        return [each for each in TITLES if each in (self.title, self.woman_title)]

    @property
    def federation_code(self) -> str | None:
        """Return the federation if it is a code of three letters, or else None."""
        code = self.federation or ""
        return code if len(code) == 3 and code.isascii() and code.isalpha() else None

    @property
    def points(self) -> float:
        """Return the sum of the pairings' scores, including byes and forfeits."""
        return sum((each.score or 0 for each in self.pairings), 0.0)

    @property
    def opponents(self) -> list[int]:
        """Return the card position of the opponent in each pairing that has one."""
        return [each.opponent for each in self.pairings if each.opponent is not None]


@dataclass(frozen=True, eq=False)
class EventCards:
    """One event, how far it has come, and every player's pairing card."""

    event: Event
    stage: Stage
    cards: list[PairingCard]
    """In the order of the file."""

    @cached_property
    def cycles(self) -> int:
        """Return 1 for a round robin, 2 for a double one and so on, and 0 for any other event."""
        return Schedule(self.event, [Counter(card.opponents) for card in self.cards]).cycles

    @cached_property
    def is_of_teams(self) -> bool:
        """True for a team event, by its stated format or else by its pairings.

        Individual events list the players' clubs too, but there a club meets several others in a round.
        """
        if self.event.details.format:
            return self.event.details.format is Format.TEAM
        boards = [
            (each.other_team or card.team, each.round, self._team_met(at, each))
            for at, card in enumerate(self.cards)
            for each in card.pairings
            if each.opponent is not None
        ]
        matches = set(boards)
        one_a_round = all(
            not number or count == 1 for (_, number), count in Counter(each[:2] for each in matches).items()
        )
        return (
            one_a_round
            and len(matches) < len(boards)
            and all(ours and theirs not in ("", None, ours) for ours, _, theirs in matches)
        )

    @cached_property
    def _has_reserves(self) -> bool:
        """True if anybody plays for more than one team."""
        return any(each.other_team for card in self.cards for each in card.pairings)

    def _team_met(self, at: int, pairing: Pairing) -> str | None:
        """Return the team that the opponent played for, in one of the pairings of the card at a position."""
        other_team = self.other_side(at, pairing).other_team if self._has_reserves else None
        return other_team or self.opponent_in(pairing).team

    @cached_property
    def last_round(self) -> int:
        """Return the last round in which a game was played, or 0 if the games have no rounds."""
        played = (each for card in self.cards for each in card.pairings if each.on_the_board)
        return max((each.round or 0 for each in played), default=0)

    @cached_property
    def has_rounds(self) -> bool:
        """True if every pairing has a round, and nobody has two in the same."""
        rounds = ([each.round for each in card.pairings] for card in self.cards)
        return all(None not in each and len(set(each)) == len(each) for each in rounds)

    @cached_property
    def rounds_begun(self) -> list[int]:
        """Return the rounds up to the last that has a result. A bye that is entered in advance is none."""
        pairings = [each for card in self.cards for each in card.pairings if each.round]
        last = max(
            (each.round or 0 for each in pairings if None not in (each.opponent, each.score)), default=0
        )
        return sorted({each.round for each in pairings if each.round and each.round <= last})

    @property
    def scoring(self) -> Scoring:
        return self.event.details.scoring or CHESS_POINTS

    def worth(self, card: PairingCard, pairing: Pairing) -> float:
        """Return what one of a player's pairings is worth in the standings."""
        if pairing.score is None:
            return 0 if pairing.opponent is None else self.scoring.pending
        return self.scoring.worth(pairing.kind, pairing.score, pairing.round, card.number)

    def bonus_of(self, card: PairingCard) -> float:
        """Return a player's bonuses less penalties. They belong to the whole event, and not to a month."""
        return 0 if self.event.partial else self.scoring.bonus(card.number)

    def earned_by(self, card: PairingCard) -> float:
        """Return a player's points in the standings, as the results show them."""
        return float(self.bonus_of(card) + sum(self.worth(card, each) for each in card.pairings))

    def points_of(self, card: PairingCard) -> float:
        """Return the points that the table states for a player, or else those of their results.

        A table may leave a bye's points unwritten. Its total is not used for a part of an event.
        """
        return (
            self.earned_by(card) if card.stated_points is None or self.event.partial else card.stated_points
        )

    def other_side(self, at: int, pairing: Pairing) -> Pairing:
        """Return the opponent's line for one of the pairings of card `at`."""
        return self._other_sides[at, pairing.turn]

    @cached_property
    def _other_sides(self) -> dict[tuple[int, int], Pairing]:
        """Return the opponent's line of each game, by the player's card and the game's turn."""
        meetings: dict[tuple[int, int], list[Pairing]] = defaultdict(list)
        for at, card in enumerate(self.cards):
            for each in card.pairings:
                if each.opponent is not None:
                    meetings[at, each.opponent].append(each)
        return {
            (at, own.turn): theirs
            for (at, rival), games in meetings.items()
            for own, theirs in zip(games, meetings[rival, at], strict=True)
        }

    def most_games_in_a_day(self, card: PairingCard) -> int:
        """Return the most games that the dates prove this player to have played on one day.

        With only the event's dates, some day has at least its even share.
        """
        event, played = self.event, [each for each in card.pairings if each.on_the_board]
        stated = self._stated_round_days()
        days = Counter(filter(None, (each.day or stated.get(each.round or 0) for each in played)))
        length = (event.end - event.start).days + 1 if event.start and event.end else 0
        return max([*days.values(), ceil(len(played) / length) if length > 0 else 0])

    def opponent_in(self, pairing: Pairing) -> PairingCard:
        """Return the card of the opponent in this pairing, which must have one."""
        assert pairing.opponent is not None
        return self.cards[pairing.opponent]

    def round_days(self) -> dict[int, date]:
        """Return each round's date: as stated, else its first game's, else the event's only day."""
        event, pairings = self.event, [each for card in self.cards for each in card.pairings]
        rounds = range(1, max((each.round or 0 for each in pairings), default=0) + 1)
        # One month of a long event may have one day, which is not that of the other months' rounds.
        is_one_day = event.start == event.end and not event.partial
        days = dict.fromkeys(rounds, event.start) if event.start and is_one_day else {}
        dated = sorted({(each.day, each.round) for each in pairings if each.day and each.round}, reverse=True)
        days |= {number: day for day, number in dated}
        return days | self._stated_round_days()

    def _stated_round_days(self) -> dict[int, date]:
        """Return the dates that the file states for rounds, leaving out any outside the event's dates."""
        first, last = self.event.start or date.min, self.event.end or date.max
        stated = enumerate(self.event.details.round_days, 1)
        return {number: day for number, day in stated if day and first <= day <= last}

    def missing_details(self, *, with_norms: bool) -> list[str]:
        """Return the details that a report to FIDE needs and the event lacks, as keys of `[detail]`."""
        event, details = self.event, self.event.details
        games = [each for card in self.cards for each in card.pairings if each.on_the_board]
        days = self.round_days()
        known: dict[str, object] = {
            "name": event.titled,
            "venue": details.venue,
            "host": details.host,
            "start": event.start,
            "end": event.end,
            "arbiter": details.arbiter,
            "time-control": details.clock and details.clock.periods,
            "round-dates": (days and all(each.round in days for each in games if each.round))
            or (event.start and event.start == event.end),
            "bye-points": all(
                each.score is not None
                for card in self.cards
                for each in card.pairings
                if each.kind is GameKind.BYE
            ),
            "colours": event.grid or all(each.colour for each in games),
        }
        records = {line[:3] for line in details.trf_records}
        known["norm-records"] = not with_norms or ({"182", "192"} <= records and details.tiebreaks)
        return [name for name, value in known.items() if not value]
