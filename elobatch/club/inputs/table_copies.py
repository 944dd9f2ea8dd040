"""Files beside a club's own tables that look like copies of them. No update reads those."""

from dataclasses import replace
from typing import NamedTuple, get_args

import pandas as pd

from elobatch.club.store.folder import Folder, TableName
from elobatch.engine.checks.overlaps import is_named_as_a_copy
from elobatch.identity.names import in_any_order
from elobatch.identity.roster import Roster
from elobatch.model.events.tournament import LISTED, RATINGS
from elobatch.model.frames import frame_of
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings
from elobatch.read.files import Inputs


class TableCopy(NamedTuple):
    """A stray file that looks like a copy of one of the club's tables."""

    name: str
    of: TableName
    checksum: str
    hides: list[str]
    """The members who are hidden in it, but not in the members table."""


def find_table_copies(folder: Folder, inputs: Inputs, roster: Roster) -> list[TableCopy]:
    """Return the stray files that are named like a club table, or hide a member whom the real one shows."""
    marked = roster.listed["person"][roster.listed["hidden"] == 1]
    hidden = in_any_order(roster.spellings["name"][roster.spellings["person"].isin(marked)])
    copies = []
    for path in folder.other_files():
        source = folder.source(path)
        named = [stem for stem in get_args(TableName) if is_named_as_a_copy(path.name, stem)]
        if named or path.suffix.lower() != ".txt":
            listed = _members_in(source, inputs)
            hides = [
                name for name in listed["name"][listed["hidden"] == 1] if not in_any_order([name]) & hidden
            ]
            # A list of who has paid is named like the members table, but has no ratings.
            is_another_list = len(listed) and _has_ratings(roster.listed) and not _has_ratings(listed)
            if hides or (named and not (is_another_list and named == ["members"])):
                copies.append(
                    TableCopy(source.name, "members" if hides else named[0], source.checksum(), hides)
                )
    return copies


def _members_in(source: Source, inputs: Inputs) -> pd.DataFrame:
    """Return a file's rows as a members table, or none if it is no such table. Faults are passed over."""
    recipes = replace(inputs.context.recipes)  # A copy notes for itself which entries it used.
    trial = Inputs(
        replace(inputs.context, findings=Findings(), table_reports=[], recipes=recipes),
        inputs.progress,
    )
    trial.read_players(source, members=True)
    return pd.concat([frame_of(LISTED, 0), *trial.players], ignore_index=True)


def _has_ratings(listed: pd.DataFrame) -> bool:
    """True if any row of a members table has a rating."""
    return bool((listed[list(RATINGS)] > 0).any(axis=None))
