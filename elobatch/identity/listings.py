"""What the players tables say of each person."""

from collections.abc import Sequence

import numpy as np

from elobatch.identity.people import Roster
from elobatch.model.columns import first_rows, pick
from elobatch.model.findings import Findings
from elobatch.model.tournament import PlayerFacts, PlayersTable


def gather_facts(roster: Roster, tables: Sequence[PlayersTable], findings: Findings) -> PlayerFacts:
    """A row for each person. Where tables disagree the first wins, with a warning."""
    gathered, person = {}, roster.of_listed
    for fact, values in vars(PlayerFacts.concat([table.facts for table in tables])).items():
        given = np.flatnonzero(~np.isnan(values))
        source = first_rows(person, len(roster), given)
        gathered[fact] = pick(values, source, np.nan)
        for row in given[values[given] != gathered[fact][person[given]]].tolist():
            findings.warning(
                "lists-disagree",
                roster.listed[row].place,
                name=roster.names[person[row]],
                value=float(values[row]),
                used=float(gathered[fact][person[row]]),
                there=roster.listed[source[person[row]]].place,
            )
    return PlayerFacts(**gathered)
