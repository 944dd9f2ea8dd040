"""Members of one name who were in the club at different times."""

from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.identity.names import Spellings, groups_sharing_a_key, split_aliases
from elobatch.identity.roster import Roster
from elobatch.model.events.tournament import Tournament
from elobatch.model.frames import DAY, Array, either

_STAND_IN = "\0"
"""Begins the ID of a member who has none, while the names are matched. No cell can hold it."""


def identify_by_membership_dates(
    tournament: Tournament, members: pd.DataFrame, undated: Array
) -> tuple[Tournament, pd.DataFrame]:
    """Tell namesakes apart by when they were members, and return the tournament and members with new IDs.

    A name with no ID gets that of the only namesake who was a member at all its games. A member with no ID
    gets a stand-in. `undated` has a day for each event, for the games that have none.
    """
    if members["joined"].isna().all() and members["left"].isna().all():
        return tournament, members
    entrants, games = tournament.entrants, tournament.games
    written, distinct = pd.factorize(entrants["name"])
    spelt = _spellings(members)
    groups = Spellings([*(name for _, name in spelt), *distinct]).same_names()
    day = pd.Series(either(games["day"].to_numpy(), np.asarray(undated, DAY)[games["event"]]))
    spans = day.groupby(games["entrant"].to_numpy()).agg(["min", "max"]).reindex(entrants.index)
    bare = ((entrants["id"] == "") & (entrants["fide_id"] == "")).to_numpy()
    ids, member_ids = entrants["id"].to_numpy(object, copy=True), members["id"].to_numpy(object, copy=True)
    bearers = sorted({(int(group), row) for group, (row, _) in zip(groups, spelt, strict=False)})
    for alike in groups_sharing_a_key((group, (group, row)) for group, row in bearers):
        group, rows = alike[0][0], [row for _, row in alike]
        named = bare & (groups[len(spelt) :][written] == group)
        absent = np.array(
            [
                (spans["max"] < members["joined"].iloc[row]) | (spans["min"] > members["left"].iloc[row])
                for row in rows
            ]
        )
        for row, was_absent in zip(rows, absent, strict=True):
            if (theirs := named & ~was_absent & (absent.sum(axis=0) == len(rows) - 1)).any():
                ids[theirs] = member_ids[row] = member_ids[row] or f"{_STAND_IN}{row}"
    return replace(tournament, entrants=entrants.assign(id=pd.Series(ids, dtype=object))), members.assign(
        id=pd.Series(member_ids, dtype=object)
    )


def _spellings(members: pd.DataFrame) -> list[tuple[int, str]]:
    """Return each name and alias, with the position of its member's row."""
    rows = enumerate(zip(members["name"], members["aliases"], strict=True))
    return [(row, each) for row, (name, aliases) in rows for each in (name, *split_aliases(aliases))]


def without_stand_ins(roster: Roster) -> Roster:
    """Return the roster without the temporary IDs that `identify_by_membership_dates` gave to namesakes."""
    return replace(
        roster, ids=np.array(["" if each.startswith(_STAND_IN) else each for each in roster.ids], object)
    )
