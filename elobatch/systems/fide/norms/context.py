"""What an event settles for all its players: which games count, who is left to meet, and the exemptions."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import islice

from elobatch.model.choices import NormEvent
from elobatch.model.events.details import Format
from elobatch.model.events.norms import INTERNATIONAL_OPEN, NO_FEDERATION, InternationalCounts
from elobatch.model.events.pairing_cards import EventCards, Pairing
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.fide.norms.figures import STANDARDS, UNRATED, NormGame, Opponent

USUAL_GAMES = 9
FEWEST_GAMES = 7
"""The fewest for any norm, as in a team championship."""
LEAST_INTERNATIONAL = InternationalCounts(players=20, federations=3, titled=10)
STRONGEST = 2850

_OUTSIDE_FIDE = "NON"
_LONG_EVENT = timedelta(30)


@dataclass(frozen=True, eq=False)
class NormContext:
    """The facts of one event that apply to all its players' norms."""

    event_cards: EventCards
    claim: NormEvent | None
    hoping: frozenset[str] = frozenset()
    """Of `title`, `federation` and `host`: what is taken at its best where the files do not say."""

    @cached_property
    def opponents(self) -> list[Opponent]:
        """Return each card's player as an Opponent, with unknown facts in `hoping` at their best."""
        opponents = []
        for at, card in enumerate(self.event_cards.cards):
            titles = ["GM"] if card.title is None and "title" in self.hoping else card.titles
            federation = card.federation_code or (f"?{at}" if "federation" in self.hoping else None)
            opponents.append(Opponent(at, int(card.rating or UNRATED), frozenset(titles), federation))
        return opponents

    @cached_property
    def last_paired(self) -> int:
        """Return the last round that has been paired, or 0 if the games have no rounds."""
        paired = (
            each
            for card in self.event_cards.cards
            for each in card.pairings
            if each.opponent is not None or each.allocated
        )
        return max((each.round or 0 for each in paired), default=0)

    @property
    def rounds(self) -> int:
        """Return the event's number of rounds: as known, or else as seen, and at least 9 if unfinished."""
        stage = self.event_cards.stage
        if stage.rounds:
            return stage.rounds
        return max(self.last_paired or self._longest_card, USUAL_GAMES if stage.unfinished else 0)

    @cached_property
    def _longest_card(self) -> int:
        """Return the most pairings that any player has."""
        return max(len(card.pairings) for card in self.event_cards.cards)

    @property
    def may_stop(self) -> bool:
        """True if a player may ignore the games after making a norm (1.4.1e).

        That is not so where the pairings are fixed in advance.
        """
        return (
            not self.event_cards.cycles and self.event_cards.event.details.format is not Format.SCHEVENINGEN
        )

    @property
    def fewest_games(self) -> int:
        """Return the fewest games that a norm needs in this event: 7, 8 or 9 (1.4.1a and b)."""
        if self.claim is NormEvent.TEAM_CHAMPIONSHIP and self.rounds <= USUAL_GAMES:
            return FEWEST_GAMES
        return 8 if self.claim is NormEvent.WORLD_CUP else USUAL_GAMES

    def games(self, card: int) -> list[NormGame]:
        """Return the player's games that count (1.4.2), and those to come against a known opponent."""
        unfinished, own_card = self.event_cards.stage.unfinished, self.event_cards.cards[card]
        games = [
            self.game(at, each)
            for at, each in enumerate(own_card.pairings)
            if each.on_the_board
            or (unfinished and each.kind is GameKind.NOT_PLAYED and each.opponent is not None)
        ]
        if unfinished and self.event_cards.cycles:
            met = Counter(own_card.opponents)
            rivals = (each for each in self.opponents if each.card != card)
            games += [
                NormGame(None, each, None)
                for each in rivals
                for _ in range(self.event_cards.cycles - met[each.card])
            ]
        return [game for game in games if game.opponent.card not in self._excluded_opponents]

    def game(self, at: int, pairing: Pairing) -> NormGame:
        """Return the pairing at position `at` of a card as a NormGame.

        In a long event, the opponent has the rating that the game's own row gives (1.1.4).
        """
        assert pairing.opponent is not None
        opponent = self.opponents[pairing.opponent]
        if self._is_long and pairing.opponent_rating:  # 1.1.4
            opponent = opponent._replace(rating=int(pairing.opponent_rating))
        return NormGame(at, opponent, None if pairing.score is None else int(2 * pairing.score))

    @cached_property
    def _is_long(self) -> bool:
        """True if the event lasts more than 30 days."""
        event = self.event_cards.event
        return bool(event.start and event.end and event.end - event.start >= _LONG_EVENT)

    @cached_property
    def _excluded_opponents(self) -> set[int]:
        """Return the cards of opponents whose games do not count (1.4.2).

        They are from outside FIDE, or are unrated and scored nothing against rated players in a finished
        round robin.
        """
        cards = self.event_cards.cards
        excluded = {at for at, card in enumerate(cards) if card.federation == _OUTSIDE_FIDE}
        for at, card in (
            enumerate(cards) if self.event_cards.cycles and not self.event_cards.stage.unfinished else ()
        ):
            scored = (
                each.score
                for each in card.pairings
                if each.on_the_board and self.event_cards.opponent_in(each).rating
            )
            if not card.rating and not any(scored):
                excluded.add(at)
        return excluded

    def unpaired(self, card: int) -> int:
        """Return how many rounds the player has still to play against an opponent not yet known."""
        if not self.event_cards.stage.unfinished or self.event_cards.cycles:
            return 0
        pairings = self.event_cards.cards[card].pairings
        if not self.last_paired:
            return max(self.rounds - len(pairings), 0)
        excused = {each.round for each in pairings if each.kind is GameKind.BYE and each.score}
        return len(set(range(self.last_paired + 1, self.rounds + 1)) - excused)

    def best_to_come(self, card: int) -> list[NormGame]:
        """Return an imagined game for each unpaired round, against the best ratings and titles left."""
        count, met = self.unpaired(card), {card, *self.event_cards.cards[card].opponents}
        strong, titled = (
            list(islice((each for each in ranked if each.card not in met), count))
            for ranked in (self._strongest_first, self._highest_titles_first)
        )
        # A list of games may be one player's, and so need not show the whole field.
        if len(strong) < count or not self.event_cards.event.row_per_player:
            strong = titled = [Opponent(0, STRONGEST, frozenset({"GM"}), None)] * count
        return [
            NormGame(None, Opponent(-1 - at, strong[at].rating, titled[at].titles, f"?-{at}"), None)
            for at in range(count)
        ]

    @cached_property
    def _strongest_first(self) -> list[Opponent]:
        return sorted(self.opponents, key=lambda each: -each.rating)

    @cached_property
    def _highest_titles_first(self) -> list[Opponent]:
        order = (*STANDARDS[-1].quota_titles, "FM", "WFM")
        return sorted(self.opponents, key=lambda each: [title not in each.titles for title in order])

    def exemption(self, card: int) -> str | None:
        """Return the article that frees the player from the federation rules 1.4.3 and 1.4.4, or None."""
        if self.claim is NormEvent.ZONAL:
            return "1.4.3c"
        if self.claim is NormEvent.NATIONAL and self._is_at_home(card):
            return "1.4.3b" if self.event_cards.is_of_teams else "1.4.3a"
        return INTERNATIONAL_OPEN if is_international(self.international) else None

    def _is_at_home(self, card: int) -> bool:
        """True if the player belongs to the host federation, or may do by a fact taken at its best."""
        cards = self.event_cards.cards
        host, own = self.event_cards.event.details.host, cards[card].federation_code
        if not host and len({each.federation_code for each in cards}) == 1:
            host = own or ""
        host_may_fit, own_may_fit = (
            not host and "host" in self.hoping,
            not own and "federation" in self.hoping,
        )
        return host == own or host_may_fit or (own_may_fit and bool(host))

    @cached_property
    def international(self) -> InternationalCounts | None:
        """Return the counts of foreign players for 1.4.3d, read strictly, or None if it cannot apply."""
        return self.count_international(mildly=False)

    def count_international(self, *, mildly: bool) -> InternationalCounts | None:
        """Count the rated foreigners, their federations and title holders, each in its worst round (1.4.3d).

        Return None if the article cannot apply. With `mildly`, a player counts even in the one round that
        they missed.
        """
        host, rounds = self.event_cards.event.details.host, set(range(1, self.last_paired + 1))
        if (
            not rounds
            or not self.may_stop
            or self.event_cards.is_of_teams
            or not (host or "host" in self.hoping)
        ):
            return None
        present: dict[int, list[Opponent]] = {number: [] for number in rounds}
        for card, who in zip(self.event_cards.cards, self.opponents, strict=True):
            if card.rating and who.federation not in (host, None, NO_FEDERATION, _OUTSIDE_FIDE):
                missed = rounds - {each.round for each in card.pairings if _turned_up(each)}
                if len(missed) <= 1:
                    for number in rounds if mildly else rounds - missed:
                        present[number].append(who)
        return InternationalCounts(
            min(map(len, present.values())),
            min(len({each.federation for each in there}) for there in present.values()),
            min(
                sum(not each.titles.isdisjoint(STANDARDS[-1].quota_titles) for each in there)
                for there in present.values()
            ),
        )


def is_international(counts: InternationalCounts | None) -> bool:
    """True if an open has the 20 foreigners, 3 federations and 10 title holders that 1.4.3d asks for."""
    return counts is not None and all(
        count >= least for count, least in zip(counts, LEAST_INTERNATIONAL, strict=True)
    )


def _turned_up(pairing: Pairing) -> bool:
    """True if the player was there for this round: they played, are paired, or were given the point."""
    return pairing.on_the_board or pairing.kind is GameKind.NOT_PLAYED or was_given_the_point(pairing)


def was_given_the_point(pairing: Pairing) -> bool:
    """True for a forfeit win or a pairing-allocated bye, which are not the player's doing."""
    return pairing.allocated or (pairing.kind is GameKind.FORFEIT and pairing.score == 1)
