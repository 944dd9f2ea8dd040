"""Warning of a player who meets two opponents in one round of a game list."""

import numpy as np
import pandas as pd

from elobatch.identity.roster import Roster
from elobatch.model.events.tournament import Tournament, seated
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.codes import GameKind

_CONFLICTS_FROM_ONE_TYPO = 4
"""A mistyped round books all of a game's players twice."""
_LARGEST_SHARE_OF_CONFLICTS = 0.1
"""With more of them, a round is a match day on which people play several games."""


def warn_of_double_bookings(tournament: Tournament, roster: Roster, findings: Findings) -> None:
    """Warn at each row of a game list where a player meets one of two opponents in the same round.

    The number of a round may come again on another day, as at weekly blitz.
    """
    games = tournament.games
    in_a_list = ~tournament.by_event("row_per_player", bool)[games["event"]]
    games = games[in_a_list & games["round"].notna() & (games["kind"] == GameKind.PLAYED)]
    if games.empty:
        return
    person, opponent, _, second = seated(games, roster.of_entrant, len(roster))
    meetings = games[["event", "round", "day"]].assign(person=person, rival=np.minimum(opponent, second))
    booked_twice = _rare_conflicts(meetings, ["round"])
    if meetings["day"].count():
        booked_twice |= _rare_conflicts(meetings, ["round", "day"])
    for game, number, who in meetings.loc[booked_twice, ["round", "person"]].itertuples():
        place = tournament.name_place(game)
        findings.warning("two-opponents", place, name=roster.names[who], round=int(number))


def _rare_conflicts(meetings: pd.DataFrame, slot: list[str]) -> "pd.Series[bool]":
    """Mark the meetings of a player with several rivals in one slot, in events where that is rare."""
    seat = ["event", *slot, "person"]
    conflict = meetings.duplicated(seat, keep=False)
    if conflict.any():
        conflict = meetings.groupby(seat, dropna=False)["rival"].transform("nunique") > 1
        seats = conflict[~meetings.duplicated(seat)].groupby(meetings["event"]).agg(["sum", "size"])
        is_rare = seats["sum"] <= np.maximum(
            _CONFLICTS_FROM_ONE_TYPO, _LARGEST_SHARE_OF_CONFLICTS * seats["size"]
        )
        conflict &= meetings["event"].isin(seats.index[is_rare & (2 * seats["sum"] <= seats["size"])])
    return conflict
