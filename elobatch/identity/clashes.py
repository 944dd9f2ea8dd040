"""Two spellings of a name that meet different opponents in one round are two people."""

import pandas as pd

from elobatch.model.frames import Array


def clashes(games: pd.DataFrame, spelling: Array, name: Array) -> list[list[int]]:
    """Return groups of entrants whose names match but who meet different opponents in the same round.

    `spelling` and `name` give each entrant a code: for the exact spelling, and for the name however it is
    spelled.
    """
    several = pd.Series(spelling).groupby(name).transform("nunique").to_numpy() > 1
    games = games.loc[
        games["event"].isin(games["event"][several[games["entrant"]]]),
        ["event", "round", "entrant", "opponent"],
    ]
    games = games.dropna().astype(int)
    games = games.assign(
        spelling=spelling[games["entrant"]], name=name[games["entrant"]], rival=name[games["opponent"]]
    )
    meetings = games.drop_duplicates(["event", "round", "spelling", "rival"])
    # Where others too meet several opponents in a round, it is a match day, and proves nothing.
    match_days = meetings["event"][meetings.duplicated(["event", "round", "spelling"])]
    meetings = meetings[~meetings["event"].isin(match_days)].drop_duplicates(
        ["event", "round", "name", "rival"]
    )
    clashing = meetings[meetings.duplicated(["event", "round", "name"], keep=False)]
    return clashing.groupby(["event", "round", "name"])["entrant"].agg(list).tolist()
