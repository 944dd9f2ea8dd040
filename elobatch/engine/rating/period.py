"""A rated period, and its figures as the tables that every report is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from elobatch.engine.rating.participants import PeriodGames
from elobatch.model.choices import POOLS
from elobatch.model.events.tournament import count_decided_games, source_events
from elobatch.model.frames import NOBODY, Array, combinations_of, lines_of, take, texts
from elobatch.model.ratings.codes import GameKind, KReason, Reason, Status
from elobatch.model.ratings.lines import STAKES, GameLine, PlayerLine
from elobatch.systems.interface import Entries, Figures, RatedPeriod

_COUNTED_GAME_COLUMNS = ("k", "expected", "change_exact", "difference", "used_difference")


class EntryTerms(NamedTuple):
    """The start date, rating and K with which each player enters each event."""

    start: Array
    rating: Array
    k: Array
    k_reason: Array


class MonthlyFigures(NamedTuple):
    """A row for each player in each month, from the first month on."""

    player: Array
    figures: Figures


def entries_of(period_games: PeriodGames, terms: EntryTerms) -> Entries:
    """Return a period's entries as a rating system takes them."""
    player, pool = (period_games.entries[name].to_numpy() for name in ("player", "pool"))
    return Entries(len(period_games.participants.players), player, pool == 0, *terms)


def event_key(number: int) -> str:
    """Return the key that stands for an event in the output: `e1` for event 0."""
    return f"e{number + 1}"


@dataclass(frozen=True, eq=False)
class Period:
    """A rated period, with its results as tables of players, entries and games."""

    period_games: PeriodGames
    terms: EntryTerms
    rated: RatedPeriod
    only: int | None = None
    """The one player to report, where the others are mere opponents."""
    about: Mapping[str, Array] = field(default_factory=dict)
    """More fields of PlayerLine, for each of the participants' players."""
    monthly: MonthlyFigures | None = None
    """A club's period is a single month, and has none."""
    is_game_by_game: bool = False
    """Whether ratings moved after every game."""

    @cached_property
    def players(self) -> pd.DataFrame:
        """Return the reported players' PlayerLine fields, by pool and then from the highest rating down.

        The frame is indexed by player.
        """
        return self._all_players if self.only is None else self._all_players.loc[[self.only]]

    @cached_property
    def months(self) -> pd.DataFrame:
        """Return the PlayerLine fields of each reported player in each month, in the order of `players`."""
        assert self.monthly is not None
        player, figures = self.monthly
        months = self._lines(player, figures | {name: each[player] for name, each in self.about.items()})
        months = months.drop(columns="key").join(self.players[["key", "position"]], how="inner")
        months["rating_left"] = months.groupby("position")["new_rating"].shift().to_numpy()
        return months.sort_values("position", kind="stable")

    @cached_property
    def month_count(self) -> int:
        """Return in how many months the games were rated."""
        return len(pd.unique(self.monthly.figures["month"])) if self.monthly else 1

    def months_of(self, player: PlayerLine) -> list[PlayerLine]:
        """Return a line for each of one player's months."""
        return lines_of(self.months[self.months["key"] == player.key], PlayerLine)

    @cached_property
    def entries(self) -> pd.DataFrame:
        """Return a frame of each player's figures in each event."""
        figures = pd.DataFrame({"k": np.nan, "expected": np.nan} | self.rated.entries, copy=False)
        return pd.concat([self.period_games.entries, figures], axis="columns")

    @cached_property
    def games(self) -> pd.DataFrame:
        """Return a frame of GameLine fields, by player and then as played, with each `entry` and cell."""
        games, sides, events = (
            self.period_games.games,
            self.period_games.sides,
            self.period_games.participants.tournament.events,
        )
        entrants = self.period_games.entries.join(self._all_players[["name", "key", "position"]], on="player")
        names, keys = (entrants[each].to_numpy(object) for each in ("name", "key"))
        opponents, doubles = take(names, sides.opponent, None), sides.opponent_partner != NOBODY
        opponents[doubles] += " / " + names[sides.opponent_partner[doubles]]
        figures = {"k": self.entries["k"].to_numpy()[sides.entry]} | self.rated.sides()
        counts = figures["reason"] == Reason.COUNTS
        day, distinct_days = pd.factorize(games["day"])
        columns = {
            "event": _labels([event.name for event in events], games["event"]),
            "event_key": _labels([event_key(number) for number in range(len(events))], games["event"]),
            "player": names[sides.entry],
            "player_key": keys[sides.entry],
            "opponent": opponents,
            "opponent_key": take(keys, np.where(doubles, NOBODY, sides.opponent), None),
            "partner": take(names, sides.partner, None),
            "round": games["round"].to_numpy(float, na_value=np.nan),
            "date": _labels([str(each.date()) for each in distinct_days], day),
            "score": sides.score.astype(float),
            "rated": counts,
            "reason": _labels([each.label if each else None for each in Reason], figures["reason"]),
            "pool": _labels([pool.value for pool in POOLS], entrants["pool"].to_numpy()[sides.entry]),
            **{name: figures[name] for name in ("rating", "opponent_rating")},
            **{name: np.where(counts, figures.get(name, np.nan), np.nan) for name in _COUNTED_GAME_COLUMNS},
            **{name: np.where(games["cancelled"], np.nan, figures[name]) for name in STAKES},
            "result": games.get("result"),
            "month": figures.get("month"),
            **{name: games[name] for name in ("colour", "home", "day", "row", "column")},
            "entry": sides.entry,
            "read_as": source_events(games),
            "opponent_entry": sides.opponent,
            "position": entrants["position"].to_numpy()[sides.entry],
        }
        shown: pd.DataFrame = pd.DataFrame(columns, games.index, copy=False)[sides.kind != GameKind.ABSENT]
        return shown.sort_values(["position", "entry", "day", "round"], na_position="first")

    @cached_property
    def game_count(self) -> int:
        """Return the number of games that have an opponent and a result, each counted once."""
        sides = self.period_games.sides
        return count_decided_games(sides.kind, sides.opponent != NOBODY, sides.partner != NOBODY)

    @cached_property
    def player_lines(self) -> list[PlayerLine]:
        """Return the rows of `players` as named tuples."""
        return lines_of(self.players, PlayerLine)

    @cached_property
    def game_lines(self) -> list[GameLine]:
        """Return the rows of `games` as named tuples."""
        return lines_of(self.games, GameLine)

    @cached_property
    def _all_players(self) -> pd.DataFrame:
        """Return the PlayerLine fields of all the period's players in ranking order, whatever `only` is.

        Where the participants have no keys, a player's position gives the key.
        """
        participants, player = self.period_games.participants, self.period_games.entries["player"].to_numpy()
        rating, pool = self.rated.players["rating"], participants.players["pool"].to_numpy()
        order = _ranked(pd.unique(player), pool, rating, participants.players["name"].tolist())
        lines = self._lines(
            order, {name: each[order] for name, each in {**self.rated.players, **self.about}.items()}
        )
        if "key" not in participants.players:
            lines["key"] = texts(
                np.array([f"p{position}" for position in range(1, len(order) + 1)], object)
            ).array
        return lines.assign(position=np.arange(len(order)))

    def _lines(self, players: Array, figures: Figures) -> pd.DataFrame:
        """Return the PlayerLine fields of these players, who each have a row of the `figures`."""
        people = self.period_games.participants.players
        k_reason = figures.get("k_reason", np.full(len(players), KReason.NONE))
        status = figures.get("status", np.full(len(players), Status.RATED))
        columns = figures | {
            "pool": _labels([each.value for each in POOLS], people["pool"].to_numpy()[players]),
            "games": figures["games"].astype(np.int64),
            "k_source": _labels([each.source for each in KReason], k_reason),
            "k_reason": _labels([each.label for each in KReason], k_reason),
            "status": _labels([each.label for each in Status], status),
        }
        named = people.filter(["key", "name", "fide_id", "id"])
        columns |= {str(name): each.to_numpy()[players] for name, each in named.items()}
        # A figure that the system does not have is missing.
        missing = np.broadcast_to(np.nan, len(players))
        given = {name: columns.get(name, missing) for name in PlayerLine._fields}
        lines = {name: texts(each) if each.dtype == object else each for name, each in given.items()}
        return pd.DataFrame(lines, copy=False).set_axis(players)


def _ranked(players: Array, pool: Array, rating: Array, names: list[str]) -> Array:
    """Return the players sorted by pool, then from the highest rating down, then by name.

    Only ties are sorted by name, as sorting all the names would be slow.
    """
    level = np.where(np.isnan(rating), np.inf, -rating)
    order = players[np.lexsort((level[players], pool[players]))]
    _, starts = combinations_of(pool[order], level[order])
    ranked = order.tolist()
    for start, end in pairwise([*starts.tolist(), len(ranked)]):
        ranked[start:end] = sorted(ranked[start:end], key=names.__getitem__)
    return np.array(ranked, np.intp)


def _labels(labels: Sequence[str | None], codes: Any) -> Array:
    """Return the label for each code, with None for NOBODY."""
    return take(np.array(labels, object), np.asarray(codes), None)
