"""Warning of what the rules had to assume."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from elobatch.engine.rating.period import Period
from elobatch.model.choices import Pool
from elobatch.model.events.pairing_cards import Stage
from elobatch.model.events.tournament import Event, Tournament, decided
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.ratings.lines import GUESSED_K
from elobatch.read.formats.fide_list import FideList
from elobatch.systems.interface import RatingSystem


def check_entries(period: Period, findings: Findings) -> None:
    """Warn where the assumed order of a player's events matters, or a rated player turns up unrated."""
    entries, participants = period.entries, period.period_games.participants
    player, games, score = (entries[name].to_numpy() for name in ("player", "games", "score"))
    start, given, used = period.terms.start, np.nan_to_num(period.terms.rating), entries["rating"].to_numpy()
    this, following = slice(None, -1), slice(1, None)
    same_player = player[this] == player[following]
    both_played = (games[this] > 0) & (games[following] > 0)
    one_is_dropped = (given[following] == 0) & both_played & ((score[this] > 0) != (score[following] > 0))
    order_matters = (start[this] == start[following]) & ((given[this] != given[following]) | one_is_dropped)
    lapsed = (given[this] > 0) & np.isnan(used[following])
    for key, applies in (("event-order-assumed", order_matters), ("rated-then-unrated", lapsed)):
        for entry in np.flatnonzero(same_player & applies).tolist():
            earlier, later = (
                participants.tournament.events[each] for each in entries["event"][entry : entry + 2]
            )
            name = participants.players.at[player[entry], "name"]
            findings.warning(key, later.origin.place(), name=name, earlier=earlier.name, later=later.name)


def check_rounds(
    events: Mapping[int, Event], stages: Mapping[int, Stage], given: int | None, findings: Findings
) -> None:
    """Warn of each event that has played more rounds than the number `given` by `--rounds`."""
    for number, event in events.items():
        if given and (played := stages[number].played or 0) > given:
            findings.warning("rounds-assumed.more", event.origin.place(), event=event.name, count=played)


def check_home(tournament: Tournament, advantage: float, findings: Findings) -> None:
    """Warn of each event whose games name no home side, if a home advantage is set."""
    if advantage:
        games = tournament.games
        for number in games["event"][decided(games) & (games["home"] == 0)].unique().tolist():
            event = tournament.events[number]
            findings.warning("no-home-side", event.origin.place(), event=event.name)


def check_fide_lists(
    lists: Sequence[FideList], period: Period, events: Iterable[Event], findings: Findings
) -> None:
    """Warn of a FIDE list from a month in which no event starts, or if a standard list is lacking.

    Ratings and K should be those of the list in force as an event begins. The standard list matters to those
    with no rapid or blitz rating.
    """
    months = {f"{event.start:%Y-%m}" for event in events if event.start}
    for each in lists:
        if each.month and months and each.month not in months:
            findings.warning("list-month", Place(each.file), listed=each.month, period=min(months))
    if lists and not any(Pool.STANDARD in each.pools for each in lists):
        players = period.players
        for name in players["name"][players["rating"].isna() & (players["pool"] != Pool.STANDARD)].head(1):
            findings.warning("no-standard-list", Place(lists[0].file), name=name)


def check_players(players: pd.DataFrame, system: RatingSystem, findings: Findings) -> None:
    """Warn once of the players whose K was assumed, and once of those rated below the floor."""
    assumed = players["k_reason"].isin(GUESSED_K) | players["change_if_k40"].notna()
    doubts = {"k-assumed": assumed & (players["games"] > 0), "below-1400": players["rating"] < system.floor}
    for key, applies in doubts.items():
        if applies.any():
            findings.warning(
                key, count=int(applies.sum()), name=players.at[applies.index[applies].min(), "name"]
            )
