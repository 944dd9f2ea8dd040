"""Players whom a game list gives more than one team: reserves, or slips of the pen."""

import pandas as pd

from elobatch.model.events.tournament import Tournament
from elobatch.model.text import squash
from elobatch.read.context import ReadContext
from elobatch.read.games.seating import Seating
from elobatch.read.vocabulary import Meaning


def with_reserves(tournament: Tournament, seating: Seating, context: ReadContext) -> Tournament:
    """Return the tournament with the team of each game that a player played for another, and warn of it.

    A team that has no second game is a slip, and gives way to the player's own.
    """
    entrants, games = tournament.entrants, tournament.games
    written = pd.Series(seating.read(Meaning.TEAM, lambda column: column.parse(str, object)))
    keys = pd.Series(seating.read(Meaning.TEAM, lambda column: column.parse(squash, object)))
    keys = keys.where(keys != "")
    differs = keys.notna() & (keys != keys.groupby(games["entrant"]).transform("first"))
    if not differs.any():
        return tournament
    at = int(differs.argmax())
    name, usual = entrants[["name", "team"]].iloc[games["entrant"].iat[at]]
    place = seating.seats[seating.place[at]][Meaning.TEAM].place(seating.game[at])
    count = games["entrant"][differs].nunique()
    context.findings.warning("two-teams", place, name=name, team=written[at], usual=usual, count=count)

    teams = written.groupby(keys).transform("first").where(keys.duplicated(keep=False))
    first = teams.groupby(games["entrant"]).first().reindex(entrants.index)
    others = teams.where(teams != first.to_numpy()[games["entrant"]])
    entrants = entrants.assign(team=first.where(first.notna(), entrants["team"]))
    return Tournament(tournament.events, entrants, games.assign(other_team=others))
