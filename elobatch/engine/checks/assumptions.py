"""Warning of what the rules had to assume."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from elobatch.engine.rating.participants import PeriodGames
from elobatch.engine.rating.period import EntryTerms, Period
from elobatch.model.choices import Pool
from elobatch.model.events.pairing_cards import Stage
from elobatch.model.events.round_robins import is_stated_round_robin
from elobatch.model.events.tournament import Event, Tournament, decided
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.ratings.lines import GUESSED_K
from elobatch.read.formats.fide_list import FideList
from elobatch.systems.interface import RatingSystem


def check_entries(period: Period, system: RatingSystem, findings: Findings) -> None:
    """Warn where the assumed order of a player's events matters, or a rated player turns up unrated."""
    entries, participants = period.entries, period.period_games.participants
    player, games, score, events = (
        entries[name].to_numpy() for name in ("player", "games", "score", "event")
    )
    start, given, used = period.terms.start, np.nan_to_num(period.terms.rating), entries["rating"].to_numpy()
    this, following = slice(None, -1), slice(1, None)
    # Into a later month, the rating is carried on.
    month = np.zeros(len(player), np.int64)
    month[period.period_games.sides.entry] = period.period_games.games["month"].to_numpy().astype(np.int64)
    same_player = (player[this] == player[following]) & (month[following] <= month[this])
    both_played = (games[this] > 0) & (games[following] > 0)
    one_is_dropped = (given[following] == 0) & both_played & ((score[this] > 0) != (score[following] > 0))
    one_is_dropped &= system.scale.official  # Only FIDE drops a newcomer's first event for a score of 0.
    order_matters = (start[this] == start[following]) & ((given[this] != given[following]) | one_is_dropped)
    lapsed = (given[this] > 0) & np.isnan(used[following])
    # One player will do to show that the order of two events matters.
    pairs = pd.DataFrame({"earlier": events[this], "later": events[following]})[same_player & order_matters]
    order_matters[pairs.index[pairs.duplicated()]] = False
    # Among events with no dates at all, one pair will do.
    is_undated = np.array([each.start is None for each in participants.tournament.events], bool)
    order_matters[pairs.index[is_undated[pairs["later"]]][1:]] = False
    for key, applies in (("event-order-assumed", order_matters), ("rated-then-unrated", lapsed)):
        for entry in np.flatnonzero(same_player & applies).tolist():
            earlier, later = (participants.tournament.events[each] for each in events[entry : entry + 2])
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


def check_editions(
    by_month: PeriodGames, terms: EntryTerms, system: RatingSystem, findings: Findings
) -> None:
    """Warn of each event for which we lack the rules of its day, or their method for its unrated players."""
    if system.reformed_on is None:
        return
    entries, events = (
        by_month.entries.assign(unrated=~(terms.rating > 0)),
        by_month.participants.tournament.events,
    )
    early = entries[entries["start"] < np.datetime64(system.reformed_on)].groupby("event")
    for number, start, has_unrated in early.agg({"start": "min", "unrated": "any"}).itertuples():
        event = events[number]
        edition = system.edition_for(start.date(), standard=event.pool is Pool.STANDARD)
        if edition and not edition.are_of_its_day:
            findings.warning("earlier-rules", event.origin.place(), event=event.name, day=start.date())
        elif (
            edition
            and edition.rates_round_robins_apart
            and has_unrated
            and (event.grid or is_stated_round_robin(event))
        ):
            findings.warning("earlier-rules.round-robin", event.origin.place(), event=event.name)


def check_fide_lists(lists: Sequence[FideList], period: Period, findings: Findings) -> None:
    """Warn if FIDE's standard list is lacking, and somebody has no rapid or blitz rating."""
    if lists and not any(Pool.STANDARD in each.pools for each in lists):
        players = period.players
        for name in players["name"][players["rating"].isna() & (players["pool"] != Pool.STANDARD)].head(1):
            findings.warning("no-standard-list", Place(lists[0].file), name=name)


def check_players(players: pd.DataFrame, findings: Findings) -> None:
    """Warn once of the players whose K was assumed, and once of those rated below the floor."""
    assumed = players["k_reason"].isin(GUESSED_K) | players["change_if_k40"].notna()
    doubts = {
        "k-assumed": assumed & (players["games"] > 0),
        "below-1400": players["rating"] < players["floor"],
    }
    for key, applies in doubts.items():
        if applies.any():
            name, floor = players.loc[applies.index[applies].min(), ["name", "floor"]]
            findings.warning(key, count=int(applies.sum()), name=name, floor=floor)
