"""The order in which games were played, for ratings that move after every game."""

from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.engine.events.months import rated_on
from elobatch.engine.options import Options
from elobatch.engine.rating.participants import PeriodGames
from elobatch.engine.rating.period import EntryTerms
from elobatch.model.choices import UpdateInterval
from elobatch.model.events.tournament import Tournament, source_events
from elobatch.model.frames import Array, either, take
from elobatch.model.problems.findings import Findings
from elobatch.model.ratings.codes import GameKind
from elobatch.systems.interface import DEFAULT_K

_MOST_AT_STAKE = 700
"""K times the games of one period. The figure is that of FIDE's cap."""


def turns_of(tournament: Tournament, day: Array) -> Array:
    """Return each game's turn in the order of play: by its `day`, then round, then file and row."""
    games = tournament.games.fillna({"round": 0})
    table, _ = pd.factorize(pd.Series([event.table for event in tournament.events], dtype=object))
    # A crosstable has a game on two rows, and a double round robin has two games on the same two.
    on_two_rows = tournament.by_event("row_per_player", bool)[games["event"]]
    other_row = np.where(on_two_rows, take(tournament.entrants["row"], games["opponent"]), games["row"])
    leg = games.groupby(["month", "entrant", "opponent", "round"], dropna=False).cumcount()
    order = pd.DataFrame(
        {
            "day": day,
            "round": games["round"],
            "table": table[source_events(games)],
            "leg": leg.where(on_two_rows, 0),
            "top": np.minimum(games["row"], other_row),
            "bottom": np.maximum(games["row"], other_row),
        }
    )
    return order.groupby(list(order), dropna=False).ngroup().to_numpy()


def in_order_of_play(
    games: PeriodGames, terms: EntryTerms, options: Options, findings: Findings
) -> PeriodGames:
    """Return the games with their turns, if ratings are to move after each one, and else as they are."""
    tournament = games.participants.tournament
    if options.update is None and "update" in options.system.rules.heeds and not options.one_period:
        if not _is_too_long_for_one_period(games, terms):
            return games
        findings.warning(
            "long-period.undated", tournament.events[games.entries["event"].iloc[0]].origin.place()
        )
    elif options.update is not UpdateInterval.GAME:
        return games
    return replace(games, sides=games.sides._replace(turn=turns_of(tournament, rated_on(tournament))))


def _is_too_long_for_one_period(games: PeriodGames, terms: EntryTerms) -> bool:
    """True for lists with no dates in which somebody has so many games that one sum would overshoot."""
    entries, events = games.entries, games.participants.tournament.by_event("row_per_player", bool)
    if entries["month"].notna().any() or events[entries["event"]].any():
        return False
    played = np.bincount(games.sides.entry, games.sides.kind == GameKind.PLAYED, len(entries))
    return bool(np.bincount(entries["player"], played * either(terms.k, DEFAULT_K)).max() > _MOST_AT_STAKE)
