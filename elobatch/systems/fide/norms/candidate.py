"""One player's result, held against one norm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from elobatch.model.events.norms import INTERNATIONAL_OPEN
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.fide.norms import figures
from elobatch.systems.fide.norms.context import USUAL_GAMES, NormContext, was_given_the_point
from elobatch.systems.fide.norms.figures import NormGame, NormRequirements
from elobatch.systems.fide.norms.ignoring import Selection, selections
from elobatch.systems.fide.norms.opponents import Conditions

MOST_CREDITED = 13
FEWEST_IN_A_DOUBLE = 6
MOST_ROUNDS_A_DAY = 2
ONE_SHORT, LAST_ROUND_FORFEIT = "1.4.1c", "1.4.2c"


class WayToNorm(NamedTuple):
    """Games that make the norm, and the articles that they rely on."""

    selection: Selection
    exemption: str | None = None
    shortened_by: str | None = None


@dataclass(frozen=True, eq=False)
class Candidate:
    """One player's games in one event, held against the requirements of one norm."""

    context: NormContext
    card: int
    standard: NormRequirements
    games: list[NormGame]
    """Includes the games to come against a known opponent."""

    @cached_property
    def conditions(self) -> Conditions:
        """Return the rules on opponents' federations and titles as they apply to this player."""
        return Conditions(
            self.standard, self.context.opponents[self.card].federation, self.context.event_cards.cycles > 1
        )

    @cached_property
    def played(self) -> list[NormGame]:
        """Return the player's games that have a result."""
        return [game for game in self.games if game.half_points is not None]

    @property
    def remaining(self) -> int:
        """Return how many games the player has still to play, paired or not."""
        return len(self.games) - len(self.played) + self.context.unpaired(self.card)

    def ratings(self, games: Sequence[NormGame]) -> list[int]:
        """Return the opponents' ratings in these games, with the lowest raised to the norm's floor."""
        return figures.floored(games, self.standard, double=self.conditions.double)

    def average(self, games: Sequence[NormGame]) -> int:
        """Return the opponents' average rating in these games, after the floor."""
        return figures.mean(self.ratings(games))

    def performance(self, games: Sequence[NormGame]) -> int:
        """Return the performance rating in these games: the opponents' average plus dp."""
        return self.average(games) + figures.dp(figures.score_in(games), len(games))

    def required(self, games: Sequence[NormGame]) -> int | None:
        """Return the half points that the norm needs against these opponents, or None if too weak."""
        return figures.required(self.standard, self.average(games), len(games))

    def credited(self, way: WayToNorm) -> int:
        """Return how many games the norm counts as, up to 13 (1.4.1b to d, and 1.7).

        Each full point above the required score adds one.
        """
        games, half_points = way.selection
        as_played = self.context.fewest_games == 7 and not way.shortened_by
        extra = (half_points - (self.required(games) or 0)) // 2
        return min((len(games) if as_played else max(len(games), USUAL_GAMES)) + extra, MOST_CREDITED)

    @property
    def forfeited_in_a_round_robin(self) -> bool:
        """True if the event is a round robin, and the player lost a game by forfeit."""
        pairings = self.context.event_cards.cards[self.card].pairings
        return bool(self.context.event_cards.cycles) and any(
            each.kind is GameKind.FORFEIT and not each.score for each in pairings
        )

    @cached_property
    def most_games_in_a_day(self) -> int:
        """Return the most games that the dates prove the player to have played on one day."""
        return self.context.event_cards.most_games_in_a_day(self.context.event_cards.cards[self.card])

    @property
    def is_ruled_out(self) -> bool:
        """True if no choice of games can make the norm (1.1.3, 1.4.1)."""
        return self.most_games_in_a_day > MOST_ROUNDS_A_DAY or self.forfeited_in_a_round_robin

    @property
    def field_is_too_small(self) -> bool:
        """True for a double round robin of fewer than six players (1.4.5f)."""
        return self.conditions.double and len(self.conditions.counted(self.games)) + 1 < FEWEST_IN_A_DOUBLE

    @property
    def may_be_one_short(self) -> bool:
        """True if a forfeit win or allocated bye in nine rounds lets eight games do (1.4.1c)."""
        pairings, rests = (
            self.context.event_cards.cards[self.card].pairings,
            bool(self.context.event_cards.cycles),
        )
        given = (
            each
            for each in pairings
            if was_given_the_point(each) and not (rests and each.kind is GameKind.BYE)
        )
        return self.context.rounds == USUAL_GAMES and any(given)

    def is_one_short(self, games: Sequence[NormGame]) -> bool:
        """True if these are eight games where the norm needs nine."""
        return self.context.fewest_games == USUAL_GAMES and len(games) == USUAL_GAMES - 1

    def made(self) -> WayToNorm | None:
        """Return the best way in which the games so far make the norm, or None.

        Best is with no exemption, then without 1.4.1c, then with the most games credited.
        """
        if self.is_ruled_out or (self.remaining and not self.context.may_stop):
            return None
        # A game that was put off cannot be ignored before it is won.
        settled = next(
            (at for at, game in enumerate(self.games) if game.half_points is None), len(self.games)
        )
        for exemption in self._exemptions():
            if (
                exemption == INTERNATIONAL_OPEN
                and self.context.event_cards.stage.unfinished
                and self.remaining
            ):
                break  # It must hold in every round.
            if way := self._best_way(self.ways(self.games[:settled], exemption, complete=not self.remaining)):
                return way
        return None

    def _best_way(self, ways: Iterator[WayToNorm]) -> WayToNorm | None:
        """Return the best way or None: without 1.4.1c, then by games credited, games and performance."""
        best, best_rank = None, (False, 0, 0, 0)
        for way in ways:
            games = way.selection.games
            rank = way.shortened_by != ONE_SHORT, self.credited(way), len(games), self.performance(games)
            best, best_rank = (way, rank) if rank > best_rank else (best, best_rank)
            if rank[1] == MOST_CREDITED and len(games) == len(self.games):
                break
        return best

    def way_with(self, games: list[NormGame], to_come: int) -> WayToNorm | None:
        """Return any way to make the norm if the unplayed games bring `to_come` half points, or None."""
        ways = (way for each in self._exemptions() for way in self.ways(games, each, to_come=to_come))
        return None if self.is_ruled_out else next(ways, None)

    def _exemptions(self) -> Iterator[str | None]:
        """Yield None, and then the article that exempts the player from the federation rules, if any."""
        yield None
        if exemption := self.context.exemption(self.card):
            yield exemption

    def ways(
        self, games: list[NormGame], exemption: str | None, *, to_come: int = 0, complete: bool = True
    ) -> Iterator[WayToNorm]:
        """Yield the selections of these games that make the norm, with the articles that they rely on.

        The unplayed games bring `to_come` half points. Eight games may do only if the games are `complete`.
        """
        context, conditions = self.context, self.conditions._replace(exempt=bool(exemption))
        # 1.4.1f: a round robin's whole field must allow the norm.
        if (
            not games
            or self.field_is_too_small
            or (context.event_cards.cycles and not conditions.are_met(games))
        ):
            return
        for each in selections(
            games, conditions, context.fewest_games, may_stop=context.may_stop, to_come=to_come
        ):
            yield WayToNorm(each, exemption)
        if complete and self.is_one_short(games):
            for article, in_all in self._eight_game_exceptions(games):
                for each in selections(in_all, conditions, len(in_all), may_stop=False, to_come=to_come):
                    yield WayToNorm(each, exemption, article)

    def _eight_game_exceptions(self, games: list[NormGame]) -> Iterator[tuple[str, list[NormGame]]]:
        """Yield each article that lets eight played games do, with the games to judge under it.

        A last-round forfeit win counts as a lost game (1.4.2c). Under 1.4.1c the eight stand alone.
        """
        pairings = self.context.event_cards.cards[self.card].pairings
        last = pairings[-1]
        if last.kind is GameKind.FORFEIT and last.score == 1 and last.round == self.context.rounds:
            yield LAST_ROUND_FORFEIT, [*games, self.context.game(len(pairings) - 1, last._replace(score=0))]
        if self.may_be_one_short:
            yield ONE_SHORT, games

    def reaching(self) -> list[NormGame] | None:
        """Return the most games that reach the norm's performance, whoever the opponents were, or None."""
        if self.performance(self.played) >= self.standard.performance:
            return self.played
        context = self.context
        enough = selections(
            self.played, self.conditions, context.fewest_games, may_stop=context.may_stop, any_opponents=True
        )
        return max((each.games for each in enough), key=len, default=None)
