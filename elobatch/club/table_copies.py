"""Files beside a club's own tables that look like copies of them. No update reads those."""

import hashlib
from dataclasses import replace
from typing import NamedTuple, get_args

from elobatch.club.store.folder import Folder, TableName
from elobatch.engine.overlaps import is_named_as_a_copy
from elobatch.identity.names import in_any_order
from elobatch.identity.roster import Roster
from elobatch.model.findings import Findings
from elobatch.model.source import Source
from elobatch.read.chosen import Chosen
from elobatch.read.files import Inputs


class TableCopy(NamedTuple):
    name: str
    of: TableName
    checksum: str
    hides: list[str]
    """The members who are hidden in it, but not in the members table."""


def find_table_copies(folder: Folder, inputs: Inputs, roster: Roster) -> list[TableCopy]:
    """Return the files that are named like a table, or that hide a member whom the club's does not."""
    marked = roster.listed["person"][roster.listed["hidden"] == 1]
    hidden = in_any_order(roster.spellings["name"][roster.spellings["person"].isin(marked)])
    found = []
    for path in folder.other_files():
        source = folder.source(path)
        named = [stem for stem in get_args(TableName) if is_named_as_a_copy(path.name, stem)]
        if named or path.suffix.lower() != ".txt":
            hides = [name for name in _hidden_in(source, inputs) if not in_any_order([name]) & hidden]
            if named or hides:
                found.append(
                    TableCopy(source.name, "members" if hides else named[0], _checksum(source), hides)
                )
    return found


def _hidden_in(source: Source, inputs: Inputs) -> list[str]:
    """Return the names that a file marks as hidden, if it is a members table. Its faults are passed over."""
    chosen = Chosen(inputs.reading.chosen.choices)
    trial = Inputs(replace(inputs.reading, findings=Findings(), accounts=[], chosen=chosen), inputs.progress)
    trial.read_players(source, members=True)
    return [name for table in trial.players for name in table["name"][table["hidden"] == 1]]


def _checksum(source: Source) -> str:
    try:
        with source.open() as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
