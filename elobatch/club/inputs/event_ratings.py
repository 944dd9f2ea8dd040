"""The ratings that result files give. A club uses them only for guests, and for a newcomer's start."""

import numpy as np
import pandas as pd

from elobatch.club.inputs.files import ClubFiles
from elobatch.engine.rating.starting_ratings import outvoting_rows
from elobatch.model import days
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Findings


def ratings_in_events(files: ClubFiles, findings: Findings) -> Array:
    """Return for each game the rating that its event gives the player in that month, chosen as `rate` does.

    Warns where a newcomer has two ratings in their first month.
    """
    games = files.tournament.games
    if not (games["rating"] > 0).any():
        return np.full(len(games), np.nan)
    entry = games.groupby(["month", "event", "person"]).ngroup()
    rows = pd.DataFrame(
        {"entry": entry, "value": games["rating"], "month": games["month"], "day": games["day"]}
    )
    rows = rows[rows["value"] > 0].sort_values("day", kind="stable")
    is_earliest = ~rows["entry"].duplicated().to_numpy()
    chosen = pd.concat([rows.loc[outvoting_rows(rows, is_earliest)], rows[is_earliest]]).drop_duplicates(
        "entry"
    )
    used = entry.map(chosen.set_index("entry")["value"])

    people = files.people.loc[games["person"]]
    is_starting = people["rating"].isna().to_numpy() & (days.months_of(people["first_day"]) == files.months)
    other = games.assign(used=used)[is_starting & (games["rating"] > 0) & (games["rating"] != used)]
    for game, person, value, start in other.drop_duplicates("person")[
        ["person", "rating", "used"]
    ].itertuples():
        details = {"name": files.roster.names[person], "used": start, "value": value}
        findings.warning("two-ratings.club", files.tournament.rating_place(game), **details)
    return used.to_numpy()
