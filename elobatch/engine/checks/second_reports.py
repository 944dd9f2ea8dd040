"""Two players' reports of one game that are seen to be so only once it is known who is who."""

import numpy as np
import pandas as pd

from elobatch.identity.roster import Roster
from elobatch.model.events.tournament import Tournament, decided
from elobatch.model.frames import positions
from elobatch.model.problems.findings import Findings
from elobatch.read.builders.game_list.logs import paired_reports

_GAME = ["event", "row", "column"]
_SEATS = ("entrant", "partner", "opponent", "opponent_partner")


def drop_second_reports(tournament: Tournament, roster: Roster, findings: Findings) -> Tournament:
    """Return the tournament without the reports that repeat one in another spelling, or in another file.

    Those that the reader could pair by their letters are gone already.
    """
    if "lone_report" not in tournament.games:
        return tournament
    games = tournament.games
    reports = games[games["lone_report"].eq(True) & decided(games)].drop_duplicates(_GAME)
    seats = np.column_stack([positions(reports[each]) for each in _SEATS])
    people = np.where(seats < 0, seats, roster.of_entrant[seats]).tolist()
    sides = [(frozenset(each[:2]), frozenset(each[2:])) for each in people]
    day, scores = reports["day"].to_numpy("datetime64[D]"), reports["score"].to_numpy()
    # With no day, only reports of the same event can be of one game.
    events = np.where(np.isnat(day), reports["event"], -1)
    occasions = pd.factorize(pd.Series(zip(events, positions(reports["round"]), strict=True)))[0]
    days, repeats = np.where(np.isnat(day), 0, day.astype(int)), []
    for first, again in paired_reports(sides, occasions, days, scores, 1 - scores):
        if set(seats[first]) == set(seats[again]):
            continue  # The reader has seen them side by side, and found them to be two games.
        agree = scores[first] + scores[again] == 1
        if not agree and reports["rematch"].iloc[[first, again]].any():
            continue
        repeats.append(again)
        if not agree:
            there, here = (tournament.result_place(reports.index[each]) for each in (first, again))
            name, opponent = roster.names[[people[again][0], people[again][2]]]
            findings.error("rows-disagree.log", here, there=there, name=name, opponent=opponent)
    is_repeat = pd.MultiIndex.from_frame(games[_GAME]).isin(
        pd.MultiIndex.from_frame(reports[_GAME].iloc[repeats])
    )
    kept = games[~is_repeat].drop(columns=["lone_report", "rematch"])
    return Tournament(tournament.events, tournament.entrants, kept)
