"""From a rated period to each event's cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from elobatch.engine.rating.period import Period
from elobatch.model.days import dates_of
from elobatch.model.events.pairing_cards import EventCards, Pairing, PairingCard, Stage
from elobatch.model.events.tournament import PROFILE, Colour, source_events
from elobatch.model.frames import NOBODY, Array, plain, positions, take
from elobatch.model.ratings.codes import GameKind

_KINDS, _COLOURS = list(GameKind), list(Colour)


@dataclass(frozen=True, eq=False)
class CardsByEvent:
    """Each event's pairing cards, made when first asked for, as a federation's month has thousands."""

    period: Period
    profiles: pd.DataFrame
    stages: Mapping[int, Stage]
    _made: dict[int, EventCards] = field(default_factory=dict)

    def of(self, event: int) -> EventCards:
        """Return the pairing cards of the event with this number, building them on first use."""
        if event not in self._made:
            details = self.period.period_games.participants.tournament.events[event]
            self._made[event] = EventCards(
                details, self.stages[event], self._cards(self._games_by_event[event])
            )
        return self._made[event]

    @cached_property
    def _games_by_event(self) -> Mapping[Any, Any]:
        """Return the row positions of each event's games."""
        return self.period.period_games.games.groupby("event").indices

    def _entries(self, rows: Array) -> tuple[Array, Array]:
        """Return the entries that play in these game rows, in file order, and each one's first entrant."""
        period_games = self.period.period_games
        entrants = np.unique(period_games.games["entrant"].to_numpy()[rows])
        entries, first = np.unique(period_games.entry_of_entrant[entrants], return_index=True)
        return entries[np.argsort(first)], entrants[np.sort(first)]

    def _cards(self, rows: Array) -> list[PairingCard]:
        """Build a pairing card for each player in these game rows, in file order."""
        period_games, (entries, entrants) = self.period.period_games, self._entries(rows)
        tournament = period_games.participants.tournament
        players = self.period.players.loc[period_games.entries["player"].to_numpy()[entries]]
        profiles = self.profiles.take(entries).reindex(columns=["federation", "birth_year", *PROFILE])
        born = profiles["birth_date"].astype(object).fillna("").to_numpy(object)
        years = plain(profiles["birth_year"].astype(float))
        where = tournament.entrants.take(entrants)
        places = [
            tournament.events[event].origin.place(row, column)
            for event, row, column in zip(source_events(where), where["row"], where["column"], strict=True)
        ]
        columns = {
            **{name: plain(players[name]) for name in ("key", "name", "fide_id")},
            **{name: plain(profiles[name]) for name in ("title", "woman_title", "sex", "federation", "team")},
            **{name: plain(profiles[name].astype(float)) for name in ("number", "final_place")},
            "stated_points": plain(profiles["points"].astype(float)),
            "born": [day or (year and str(year)) for day, year in zip(born, years, strict=True)],
            "rating": plain(pd.Series(self.period.terms.rating[entries])),
            "place": places,
            "pairings": self._pairings(rows, entries),
        }
        return list(map(PairingCard, *(columns[name] for name in PairingCard._fields)))

    def _pairings(self, rows: Array, entries: Array) -> list[list[Pairing]]:
        """Return each entry's pairings from these game rows, sorted by round and day."""
        period_games, card_of = (
            self.period.period_games,
            {entry: at for at, entry in enumerate(entries.tolist())},
        )
        sides, games = period_games.sides, period_games.games.take(rows)
        games = games.assign(entry=sides.entry[rows], against=sides.opponent[rows])
        is_a_pairing = (games["kind"] != GameKind.ABSENT) & ~games["cancelled"]
        games = games[is_a_pairing].sort_values(["round", "day"], kind="stable")
        # In a list, the two sides of a game share its row.
        seats = pd.MultiIndex.from_arrays([games["row"], games["entry"]])
        across = pd.MultiIndex.from_arrays([games["row"], games["against"]])
        other_side = seats.get_indexer(across) if seats.is_unique else np.full(len(games), NOBODY)
        pairings = map(
            Pairing,
            [None if number == NOBODY else number for number in positions(games["round"]).tolist()],
            map(card_of.get, games["against"].tolist()),
            map(_KINDS.__getitem__, games["kind"].tolist()),
            plain(games["score"]),
            map(_COLOURS.__getitem__, games["colour"].tolist()),
            games["allocated"].tolist(),
            dates_of(games["day"].to_numpy()),
            plain(pd.Series(take(games["rating"], other_side))),
            range(len(games)),
            plain(games["other_team"]) if "other_team" in games else [None] * len(games),
        )
        by_card: list[list[Pairing]] = [[] for _ in entries]
        for entry, pairing in zip(games["entry"].tolist(), pairings, strict=True):
            by_card[card_of[entry]].append(pairing)
        return by_card
