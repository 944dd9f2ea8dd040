"""Each team's rounds in match points and in game points, with its byes and forfeits."""

from collections.abc import Hashable

from elobatch.engine.standings.matches import Match, matches_of, teams_of
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.events.scoring import Scoring
from elobatch.model.events.standings import RoundKind, RoundResult
from elobatch.model.events.teams import Team, TeamFacts
from elobatch.model.events.tiebreaks import GAME_UNIT, MATCH_UNIT
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.tiebreaks.contest import Contest

InBothUnits = tuple[RoundResult, RoundResult]
"""A team's round in match points, and in game points."""


class League:
    """The teams and matches of one event, to be counted under some scoring."""

    def __init__(self, event_cards: EventCards) -> None:
        teams = teams_of(event_cards)
        self.teams, self.matches = [team for team, _ in teams], matches_of(event_cards, teams)
        self.facts = event_cards.event.details.teams or TeamFacts()
        self.is_whole = not event_cards.event.partial
        self.position = {team.number: at for at, team in enumerate(self.teams)}
        played = [match for own in self.matches for match in own.values()]
        self.rounds = event_cards.rounds_begun if all(match.round for match in played) else []
        self.boards = max([len(self.facts.colours), *(max(match.boards) + 1 for match in played)])
        game = event_cards.scoring
        self.game_win = game.win
        self.game_scoring = Scoring(
            0, self.boards * game.draw, self.boards * game.win, special=self.facts.special_game_points
        )
        met = [{match.opponent for match in own.values()} - {None} for own in self.matches]
        for (team, _), (opponent, _) in self.facts.forfeits.items():
            if team in self.position and opponent in self.position:
                met[self.position[team]].add(self.position[opponent])
        self.is_prearranged = all(len(each) == len(self.teams) - 1 for each in met)

    def contests(self, match_scoring: Scoring) -> tuple[Contest, Contest]:
        """Return the event in match points, and in game points."""
        match_scoring = match_scoring._replace(special=self.facts.special_match_points)
        records = [
            [self._round(at, key, match_scoring) for key in self.rounds or self.matches[at]]
            for at in range(len(self.teams))
        ]

        def contest(side: int, scoring: Scoring, unit: str) -> Contest:
            own = [
                [
                    each[side]._replace(round=each[side].round or number)
                    for number, each in enumerate(record, 1)
                ]
                for record in records
            ]
            bonuses = [
                self._bonus(team, side, scoring, record) for team, record in zip(self.teams, own, strict=True)
            ]
            numbers = [team.number for team in self.teams]
            return Contest(own, bonuses, scoring.draw, scoring.win, self.is_prearranged, numbers, unit=unit)

        return contest(0, match_scoring, MATCH_UNIT), contest(1, self.game_scoring, GAME_UNIT)

    def differing(self, by_match: Contest, by_game: Contest) -> list[int]:
        """Return the teams whose stated points are not those of their matches."""
        return [
            at
            for at, team in enumerate(self.teams)
            if self.is_whole
            and team.match_points is not None
            and (team.match_points, team.game_points or 0) != (by_match.scores[at], by_game.scores[at])
        ]

    def _bonus(self, team: Team, side: int, scoring: Scoring, record: list[RoundResult]) -> float:
        """Return a team's points besides its rounds'. Only its stated total can say what some byes gave."""
        if not self.is_whole:
            return 0
        stated = (team.match_points, team.game_points)[side]
        had_a_bye = any(each.kind is RoundKind.AWARDED_BYE for each in record)
        if stated is not None and had_a_bye and not self.facts.allocated_points:
            return stated - sum(each.points for each in record)
        return scoring.bonus(team.number)

    def _round(self, at: int, key: Hashable, match_scoring: Scoring) -> InBothUnits:
        """Return one round of one team: a match, a forfeit or a bye."""
        match, number = self.matches[at].get(key), self.teams[at].number
        round_number = key if isinstance(key, int) else 0
        if match and match.opponent is not None:
            return self._played(match, self.matches[match.opponent].get(key), number, match_scoring)
        opponent, game_kind = None, GameKind.BYE
        if forfeit := self.facts.forfeits.get((number, round_number)):
            opponent, score, game_kind = self.position.get(forfeit[0]), forfeit[1], GameKind.FORFEIT
            kind = RoundKind.FORFEIT_WIN if score else RoundKind.FORFEIT_LOSS
        elif (number, round_number) in self.facts.requested_byes:
            score = self.facts.requested_byes[number, round_number]
            kind = RoundKind.AWARDED_BYE if score == 1 else RoundKind.REQUESTED_BYE
        elif match or (number, round_number) in self.facts.allocated_byes:
            return self._allocated_bye(round_number, match, match_scoring)
        else:
            score, kind = 0, RoundKind.FREE if self.is_prearranged else RoundKind.REQUESTED_BYE
        result = RoundResult(round_number, kind, opponent, boards=(score * self.game_win,) * self.boards)
        by_match, by_game = (
            each.worth(game_kind, score, round_number, number) for each in (match_scoring, self.game_scoring)
        )
        return result._replace(points=by_match), result._replace(points=by_game)

    def _allocated_bye(self, round_number: int, match: Match | None, match_scoring: Scoring) -> InBothUnits:
        """Return a bye that the pairing gave. If its points are not stated, its players' points tell."""
        own = match.points if match else 0
        outcome = match_scoring.win if own > self.game_scoring.draw else match_scoring.draw
        by_match, by_game = self.facts.allocated_points or (outcome, own)
        # By article 12, it is a win on every board.
        result = RoundResult(round_number, RoundKind.AWARDED_BYE, boards=(self.game_win,) * self.boards)
        return result._replace(points=by_match), result._replace(points=by_game)

    def _played(self, match: Match, other: Match | None, number: int, match_scoring: Scoring) -> InBothUnits:
        """Return a match between two teams. It is a forfeit if no game of it was played."""
        pairings, conceded = [each.pairing for each in match.boards.values()], other.points if other else 0
        score = 1 if match.points > conceded else 0.5 if match.points == conceded > 0 else 0
        game_kind = GameKind.PLAYED if any(each.on_the_board for each in pairings) else GameKind.FORFEIT
        by_match = match_scoring.worth(game_kind, score, match.round, number)
        if any(each.score is None for each in pairings):
            kind, by_match = RoundKind.PENDING, 0
        elif game_kind is GameKind.FORFEIT:
            kind = RoundKind.FORFEIT_WIN if score else RoundKind.FORFEIT_LOSS
        else:
            kind = RoundKind.PLAYED
        boards = tuple(match.boards[at].points if at in match.boards else 0 for at in range(self.boards))
        result = RoundResult(
            match.round or 0, kind, match.opponent, is_black=match.is_black(self.facts.colours), boards=boards
        )
        theirs = match_scoring.worth(game_kind, 1 - score, None, None)
        in_match_points = result._replace(points=by_match, conceded=theirs)
        return in_match_points, result._replace(points=match.points, conceded=conceded)
