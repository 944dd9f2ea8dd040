"""Slips in a game list's teams, which would spoil the team standings or do away with them."""

import re
from difflib import get_close_matches

import pandas as pd

from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import positions
from elobatch.model.problems.findings import Place
from elobatch.model.text import fold
from elobatch.read import thresholds
from elobatch.read.context import ReadContext
from elobatch.read.games.seating import Seating
from elobatch.read.vocabulary import Meaning

_ALIKE = 0.85
"""How nearly two teams must be spelt alike for one to be a slip."""


def warn_of_slips_in_teams(tournament: Tournament, seating: Seating, context: ReadContext) -> None:
    """Warn of a team that is nearly spelt like another, or else of a game that fits no match."""
    boards = _boards(tournament, seating)
    is_stray = ~_fits_its_match(boards)
    matches = boards[~is_stray].drop_duplicates(["event", "round", "team", "rival"])
    # An individual event may list the players' clubs too.
    if is_stray.mean() > thresholds.SOME or len(matches) > thresholds.MOST * (~is_stray).sum():
        return

    def place(at: int) -> Place:
        return seating.seats[int(seating.place[at])][Meaning.TEAM].place(seating.game[at])

    sizes = boards["team"][boards["team"] != ""].value_counts()
    for team in sizes.index[sizes <= sizes.median() / 2]:
        usual = [each for each in sizes.index[sizes > sizes[team]] if _stem(each) != _stem(team)]
        meant, seats = get_close_matches(team, usual, 1, _ALIKE), boards["team"] == team
        shares_players = boards["entrant"][boards["team"].isin(meant)].isin(boards["entrant"][seats]).any()
        if meant and (shares_players or is_stray[seats | (boards["rival"] == team)].any()):
            at = boards.index[seats][0]
            context.findings.warning("two-teams.spelling", place(at), team=team, usual=meant[0])
            return
    if is_stray.any():
        # The likeliest slip is in another team than the player's own, or else in the rarest.
        suspects = boards.assign(size=boards["team"].map(sizes).fillna(0))[is_stray]
        at = suspects.sort_values(["is_own_team", "size"]).index[0]
        context.findings.warning("two-teams.match", place(at))


def _boards(tournament: Tournament, seating: Seating) -> pd.DataFrame:
    """Return the event, entrant, round, team and rival team of each seat that has an opponent."""
    games = tournament.games
    own = pd.Series(tournament.entrants["team"].to_numpy(object)[games["entrant"]], dtype=object).fillna("")
    teams = own.mask(games["other_team"].notna(), games["other_team"]) if "other_team" in games else own
    seats = games[["event", "entrant"]].assign(
        round=positions(games["round"]), team=teams, is_own_team=teams == own
    )
    seats = seats[games["opponent"].notna()]
    both = seats["team"].groupby(seating.game[seats.index])
    is_first = seating.side[seats.index] == 0
    return seats.assign(rival=both.transform("last").where(is_first, both.transform("first")))


def _fits_its_match(boards: pd.DataFrame) -> "pd.Series[bool]":
    """Return whether each seat's team meets the rival that most of its boards do in that round."""
    are_two_teams = boards["team"].ne("") & boards["rival"].ne("") & boards["team"].ne(boards["rival"])
    # Of two rivals on as many boards, the one with more games in all is meant.
    weight = boards.groupby(["event", "round", "team", "rival"])["team"].transform("size")
    weight = weight + boards.groupby("rival")["rival"].transform("size") / (len(boards) + 1)
    ranked = boards["rival"][weight.sort_values(ascending=False, kind="stable").index]
    meant = ranked.groupby([boards[each] for each in ("event", "round", "team")]).transform("first")
    return are_two_teams & (boards["rival"].eq(meant) | (boards["round"] <= 0))


def _stem(team: str) -> str:
    """Return a team's name without the number or letter that tells a club's teams apart."""
    return re.sub(r" ?([0-9]+| [a-z]| [ivx]+)$", "", fold(team))
