"""Games that are told twice, and are seen to be so only once it is known who is who."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from elobatch.identity.roster import Roster
from elobatch.model.events.tournament import REPORT_MARKS, Colour, Tournament, decided
from elobatch.model.frames import Array, positions
from elobatch.model.problems.findings import Findings
from elobatch.read.games.repeats import same_as_the_one_before
from elobatch.read.games.second_reports import ReportPair, Reports, are_most_told_twice

_GAME = ["event", "row", "column"]
_SEATS = ("entrant", "partner", "opponent", "opponent_partner")


def drop_second_reports(tournament: Tournament, roster: Roster, findings: Findings) -> Tournament:
    """Return the tournament without the reports that repeat one in another spelling, or in another file.

    Those that the reader could pair by their letters are gone already. Ask about a log that may have some.
    """
    games = tournament.games
    if set(REPORT_MARKS).isdisjoint(games.columns):
        return tournament
    _ask_about_logs(tournament, roster, findings)
    reports, repeats = _marked(games, "lone_report"), []
    for first, again, agree in _pairs_in_other_spellings(reports, roster):
        repeats.append(again)
        if not agree:
            there, here = (tournament.result_place(reports.index[each]) for each in (first, again))
            name, opponent = roster.names[_people(reports.iloc[[again]], roster)[0, [0, 2]]]
            findings.error("rows-disagree.log", here, there=there, name=name, opponent=opponent)
    is_repeat = pd.MultiIndex.from_frame(games[_GAME]).isin(
        pd.MultiIndex.from_frame(reports[_GAME].iloc[repeats])
    )
    kept = games[~is_repeat].drop(columns=list(REPORT_MARKS), errors="ignore")
    return Tournament(tournament.events, tournament.entrants, kept)


def _ask_about_logs(tournament: Tournament, roster: Roster, findings: Findings) -> None:
    """Record a question for each log with games from both sides in different spellings."""
    rows = _marked(tournament.games, "perhaps_report")
    rows = rows[rows["day"].notna() & rows["event"].isin(_events_with_two_spellings(tournament, roster))]
    for _, log in rows.groupby("event"):
        days, pairs = log["day"].tolist(), _pairs_in_other_spellings(log, roster)
        agreeing = [(first, again) for first, again, agree in pairs if agree]
        of_one_day = [(first, again) for first, again in agreeing if days[first] == days[again]]
        for pair in (agreeing if are_most_told_twice(len(agreeing), len(log)) else of_one_day)[:1]:
            there, here = (tournament.result_place(log.index[each]) for each in pair)
            findings.error("repeated-games.mirrored", here, there=there.within_sheet)


def warn_of_repeats_in_other_spellings(tournament: Tournament, roster: Roster, findings: Findings) -> None:
    """Warn of each game of chess that repeats the row above, but for how a name is written."""
    games = tournament.games
    if not len(events := _events_with_two_spellings(tournament, roster)):
        return
    whites = games[games["event"].isin(events) & games["colour"].eq(Colour.WHITE) & decided(games)]
    seats, people = _seats(whites), _people(whites, roster)
    facts = [whites[each].to_numpy() for each in ("event", "score", "column")]
    facts += [positions(whites["round"]), whites["day"].to_numpy().view(np.int64), *people.T]
    for at in same_as_the_one_before(np.arange(len(whites)), *facts):
        if (seats[at] != seats[at - 1]).any():  # Otherwise the reader has warned.
            name, opponent = roster.names[people[at, [0, 2]]]
            place = tournament.result_place(whites.index[at])
            findings.warning("repeated-games.in-a-row", place, name=name, opponent=opponent)


def _events_with_two_spellings(tournament: Tournament, roster: Roster) -> Array:
    """Return the numbers of the events in which somebody is written in more than one way."""
    events = tournament.entrants["event"].to_numpy(np.int64)
    return np.unique(events[pd.Index(events * len(roster) + roster.of_entrant).duplicated()])


def _marked(games: pd.DataFrame, mark: str) -> pd.DataFrame:
    """Return a row for each decided game that has one of the `REPORT_MARKS`."""
    return games[games[mark].eq(True) & decided(games)].drop_duplicates(_GAME) if mark in games else games[:0]


def _seats(games: pd.DataFrame) -> Array:
    return np.column_stack([positions(games[each]) for each in _SEATS])


def _people(games: pd.DataFrame, roster: Roster) -> Array:
    seats = _seats(games)
    return np.where(seats < 0, seats, roster.of_entrant[seats])


def _pairs_in_other_spellings(reports: pd.DataFrame, roster: Roster) -> Iterator[ReportPair]:
    """Yield each two reports of one game that do not name its players alike."""
    seats = _seats(reports)
    sides = [(frozenset(each[:2]), frozenset(each[2:])) for each in _people(reports, roster).tolist()]
    day, scores = reports["day"].to_numpy("datetime64[D]"), reports["score"].to_numpy()
    # With no day, only reports of the same event can be of one game.
    events = np.where(np.isnat(day), reports["event"], -1)
    occasions = pd.factorize(pd.Series(zip(events, positions(reports["round"]), strict=True)))[0]
    days = np.where(np.isnat(day), 0, day.astype(int))
    is_rematch = reports["rematch"].eq(True).to_numpy() if "rematch" in reports else None
    for pair in Reports(sides, occasions, days, scores, 1 - scores, is_rematch).pairs():
        # The reader has seen those of one spelling side by side, and found them to be two games.
        if set(seats[pair.first]) != set(seats[pair.again]):
            yield pair
