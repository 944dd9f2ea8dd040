"""What is known of each entry besides its rating: by a players table, else its event, else FIDE's list."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from elobatch.engine.prepare import PreparedGames
from elobatch.engine.rating.participants import PeriodGames
from elobatch.identity.decorations import title_beside
from elobatch.model.events.titles import TITLES, WOMAN, WOMENS_TITLES
from elobatch.model.events.tournament import PROFILE
from elobatch.model.frames import NOBODY, Array, first_known, take
from elobatch.read.formats.fide_list import FideEntry
from elobatch.read.values import personal

_PER_EVENT_DETAILS = ("team", "final_place", "number", "points")
"""Here the event knows better than a list, which may serve many events."""


def profiles_of(period_games: PeriodGames, prepared: PreparedGames) -> pd.DataFrame:
    """Return a frame with each entry's `federation`, title and other PROFILE columns that anything gives."""
    person = period_games.entries["person"]
    in_event = _first_known_by_owner(
        period_games.participants.tournament.entrants, period_games.entry_of_entrant, person.index
    )
    listed = _first_known_by_owner(
        prepared.roster.listed, prepared.roster.listed["person"].to_numpy(), person
    )
    fide_ids = prepared.roster.fide_ids[person] if prepared.in_fide_list else ()
    per_event = in_event.filter(_PER_EVENT_DETAILS)
    sources = [
        per_event,
        listed,
        in_event,
        _titles_in_names(period_games),
        _profiles_in_fide_list(fide_ids, prepared.in_fide_list),
    ]
    sources = [_with_titles_apart(each) for each in sources if len(each.columns)]
    if not sources:
        return pd.DataFrame(index=person.index)
    together = pd.concat(sources)
    profiles = _first_known_by_owner(together, together.index.to_numpy(), person.index)
    if "federation" in profiles:
        written = profiles["federation"].dropna().unique()
        profiles["federation"] = profiles["federation"].map({each: _code_or_text(each) for each in written})
    return profiles


def _first_known_by_owner(
    rows: pd.DataFrame, owner: Array, wanted: "pd.Index[int] | pd.Series[int]"
) -> pd.DataFrame:
    """Return a row for each `wanted` owner, with the first known value of each profile column in its rows."""
    names = [name for name in PROFILE if name in rows] + ["federation"] * ("federation" in rows)
    given = [name for name in names if name != "federation" or rows[name].to_numpy().any()]
    columns = {name: first_known(rows[name], owner).reindex(wanted).to_numpy() for name in given}
    return pd.DataFrame(columns, pd.RangeIndex(len(wanted)), dtype=object)


def _titles_in_names(period_games: PeriodGames) -> pd.DataFrame:
    """Return the titles written beside players' names, such as `GM Smith`, as a frame by entry."""
    written, roster = (
        period_games.participants.tournament.entrants["name"].to_numpy(),
        period_games.participants.roster,
    )
    titled = np.flatnonzero(written != roster.names[roster.of_entrant])
    titles = {
        period_games.entry_of_entrant[at]: title for at in titled if (title := title_beside(written[at]))
    }
    titles.pop(NOBODY, None)
    if not titles:
        return pd.DataFrame()
    # Where some names carry a title, the others have none.
    events = period_games.entries["event"]
    untitled = pd.Series("", events.index[events.isin(events[list(titles)])], object)
    return pd.DataFrame({"title": pd.Series(titles, dtype=object).combine_first(untitled)})


def _profiles_in_fide_list(fide_ids: Array | tuple[()], listed: Mapping[str, FideEntry]) -> pd.DataFrame:
    """Return the titles, sex and federation that FIDE's list gives, as a frame by entry."""

    def row(entry: FideEntry) -> dict[str, str | None]:
        """Return one listed player's titles, sex and federation."""
        return {
            "title": personal.title(entry.title),
            "woman_title": personal.title(entry.woman_title),
            "sex": personal.sexes([entry.sex])[entry.sex] or None,
            "federation": entry.federation,
        }

    rows = {entry: row(listed[fide_id]) for entry, fide_id in enumerate(fide_ids) if fide_id in listed}
    return pd.DataFrame.from_dict(rows, orient="index", dtype=object)


def _with_titles_apart(source: pd.DataFrame) -> pd.DataFrame:
    """Return the frame with women's titles moved to `woman_title`, and their holders marked as women.

    A crosstable has one column for both kinds of title.
    """
    if "title" not in source and "woman_title" not in source:
        return source
    source = source.reindex(columns=source.columns.union(["title", "woman_title", "sex"])).astype(object)
    womans = source["title"].isin(WOMENS_TITLES)
    source["woman_title"] = (
        source["woman_title"]
        .mask(womans, source["title"])
        .mask((source["title"] == "") & source["woman_title"].isna(), "")
    )
    source["title"] = source["title"].mask(womans, "")
    women, unmarked = source["woman_title"].isin(WOMENS_TITLES), source["sex"] == ""
    # If a woman is left blank, a blank is no sign of a man.
    source["sex"] = source["sex"].mask(unmarked & bool((women & unmarked).any())).mask(women, WOMAN)
    return source


def _code_or_text(federation: str) -> str:
    """Return a federation's code if it is recognised, or else its text. Three letters become capitals."""
    return personal.federation_in(federation) or (federation.upper() if len(federation) == 3 else federation)


def published(profiles: pd.DataFrame, period_games: PeriodGames) -> dict[str, Array]:
    """Return each player's highest `title`, `federation` and `team`, from their latest event that says."""
    if "title" in profiles:
        held = [profiles[["title", "woman_title"]].eq(title).any(axis="columns") for title in TITLES]
        profiles = profiles.assign(title=np.select(held, TITLES, ""))
    players, columns = len(period_games.participants.players), {}
    for name in ("title", "federation", "team"):
        values = profiles[name].fillna("").to_numpy(object) if name in profiles else np.array([], object)
        given, latest = np.flatnonzero(values != ""), np.full(players, NOBODY)
        np.maximum.at(latest, period_games.entries["player"].to_numpy()[given], given)
        columns[name] = take(values, latest, None)
    return columns
