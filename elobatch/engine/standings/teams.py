"""An event's teams as a field to be ranked."""

from dataclasses import replace

from elobatch.engine.standings.competitors import Field, agree_with_points
from elobatch.engine.standings.league import League
from elobatch.model.events.pairing_cards import EventCards
from elobatch.model.events.scoring import CHESS_POINTS, FOOTBALL_POINTS, MATCH_POINTS
from elobatch.model.events.standings import Placing
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.problems.findings import Findings


def field_of_teams(event_cards: EventCards, findings: Findings, *, by_game_points: bool) -> Field:
    """Return the teams with their points and matches. Warn where their stated points differ from those."""
    league = League(event_cards)
    stated_scoring = league.facts.match_scoring
    candidates = [stated_scoring] if stated_scoring else [MATCH_POINTS, FOOTBALL_POINTS, CHESS_POINTS]
    by_match, by_game = min(map(league.contests, candidates), key=lambda each: len(league.differing(*each)))
    for at in league.differing(by_match, by_game):
        team = league.teams[at]
        stated = f"{team.match_points:g} / {team.game_points or 0:g}"
        earned = f"{by_match.scores[at]:g} / {by_game.scores[at]:g}"
        findings.warning("points-differ.team", team.place, name=team.name, stated=stated, earned=earned)
    primary, secondary = (by_game, by_match) if by_game_points else (by_match, by_game)
    rows = [
        Placing(
            at,
            team.name,
            team.number,
            0,
            primary.scores[at],
            match_points=by_match.scores[at],
            game_points=by_game.scores[at],
        )
        for at, team in enumerate(league.teams)
    ]
    places = [team.final_place or 0 for team in league.teams]
    are_official = all(places) and agree_with_points(list(zip(places, primary.scores, strict=True)))
    return Field(
        rows,
        replace(primary, secondary=secondary),
        places if are_official and not event_cards.event.partial else [],
        lacks=frozenset([] if league.rounds else ["rounds"]),
        usual=(TieBreak("EDE"), TieBreak("EMGSB")),
    )
