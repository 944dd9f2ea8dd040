"""The teams in a league's board pairings, which stand in a row above each match."""

import re

import numpy as np

from elobatch.model.inputs.grid import BLANK
from elobatch.read import vocabulary
from elobatch.read.columns.records import Records
from elobatch.read.table import Table
from elobatch.read.vocabulary import Meaning

_MATCH_SCORE = re.compile("[0-9½.,]* ?[:–-] ?[0-9½.,]*")


def with_teams_of_matches(table: Table, names: list[int], result: int, seats: list[Records]) -> list[Records]:
    """Return the seats with their teams, but not under White and Black, which change from board to board."""
    grid, games = table.grid, seats[0].rows
    by_match = table.columns(Meaning.BOARD) and not table.headings[names[0]].coloured
    if not by_match or not len(games) or Meaning.TEAM in seats[0]:
        return seats
    between = np.setdiff1d(np.arange(table.top, games[-1]), games)
    paired = between[(grid.block(between, names) != BLANK).all(axis=1)].tolist()
    scored = (row for row in paired if _MATCH_SCORE.fullmatch(grid.text(row, result)))
    matches = [row for row in scored if not vocabulary.is_word_for("words.total", grid.text(row, names[0]))]
    if not matches or matches[0] > games[0]:
        return seats
    above = np.array(matches)[np.searchsorted(matches, games) - 1]
    teams = (table.cells(column, above) for column in names)
    return [seat.with_columns({Meaning.TEAM: each}) for seat, each in zip(seats, teams, strict=True)]
