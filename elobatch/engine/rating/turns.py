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
from elobatch.model.frames import NOBODY, Array, either, take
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
    """Return the games with their turns in any month whose ratings are to move after each game."""
    tournament, entries = games.participants.tournament, games.entries
    by_game = np.full(len(entries), options.update is UpdateInterval.GAME)
    if options.update is None and "update" in options.system.rules.heeds and not options.one_period:
        for event in _events_too_long_for_one_sum(games, terms)[:1]:
            findings.warning("long-period.undated", tournament.events[event].origin.place())
            by_game = ~(entries["month"] < entries["month"].max()).to_numpy()  # They are in the last month.
    if not by_game.any():
        return games
    turn = np.where(by_game[games.sides.entry], turns_of(tournament, rated_on(tournament)), NOBODY)
    return replace(games, sides=games.sides._replace(turn=turn))


def _events_too_long_for_one_sum(games: PeriodGames, terms: EntryTerms) -> list[int]:
    """Return the lists with no dates in which somebody has so many games that one sum would overshoot."""
    entries, is_crosstable = games.entries, games.participants.tournament.by_event("row_per_player", bool)
    is_undated_list = entries["start"].isna().to_numpy() & ~is_crosstable[entries["event"]]
    played = np.bincount(games.sides.entry, games.sides.kind == GameKind.PLAYED, len(entries))
    at_stake = np.bincount(entries["player"], is_undated_list * played * either(terms.k, DEFAULT_K))
    return entries["event"][is_undated_list & (at_stake[entries["player"]] > _MOST_AT_STAKE)].tolist()
