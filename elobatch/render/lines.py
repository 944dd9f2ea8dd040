"""A period's figures as plain values: a line for each player, and one for each of their games."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from elobatch.engine.rated import Period
from elobatch.model import days
from elobatch.model.choices import POOLS
from elobatch.model.codes import Kind, KReason, Reason, Status
from elobatch.model.columns import NOBODY, Array, pick

MOST_GAMES_IN_DETAIL = 50_000
"""Above this a workbook leaves out its per-game sheets and notes."""

_BATCH = 50_000


class PlayerLine(NamedTuple):
    key: str
    name: str
    pool: str
    fide_id: str | None
    id: str | None
    rating: float | None
    k: float | None
    k_source: str | None
    points: float
    games: int
    score: float
    expected: float | None
    change_exact: float | None
    change: float | None
    change_if_k40: float | None
    new_rating: float | None
    performance: float | None
    status: str
    # The rest explains the above, and is not published.
    k_reason: str
    k_uncapped: float | None
    first_games: int
    first_games_needed: int
    first_dropped_games: int
    first_average: int
    first_dp: int
    first_rating: int

    @property
    def k_assumed(self) -> bool:
        return self.change_if_k40 is not None or self.k_reason == KReason.STANDARD_RATING.label


class GameLine(NamedTuple):
    event: str
    event_key: str
    player: str
    player_key: str
    opponent: str | None
    opponent_key: str | None
    partner: str | None
    round: int | None
    date: str | None
    score: float | None
    opponent_rating: float | None
    rated: bool
    reason: str | None
    k: float | None
    expected: float | None
    change_exact: float | None
    # The rest explains the above, and is not published.
    pool: str
    colour: int
    rating: float | None
    difference: float | None
    used_difference: float | None


PLAYER_FIELDS = PlayerLine._fields[: PlayerLine._fields.index("status") + 1]
GAME_FIELDS = GameLine._fields[: GameLine._fields.index("change_exact") + 1]

_FRACTIONS = ("points", "score", "expected", "change_exact")


def event_key(number: int) -> str:
    return f"e{number + 1}"


class Lines:
    """Players come by pool, then from the highest rating down; games by player, then as played."""

    def __init__(self, period: Period, keys: Array | None = None) -> None:
        """`keys` are by person. Without them, each player's position is the key."""
        self.period, seating = period, period.seating
        self.names = period.names[seating.person]
        by_name = np.array(sorted(range(len(self.names)), key=self.names.tolist().__getitem__), np.intp)
        rating = np.nan_to_num(period.rated.players.rating)
        self.order = by_name[np.lexsort((-rating[by_name], seating.pool[by_name]))]
        self.position = np.argsort(self.order)
        numbered = np.array([f"p{position + 1}" for position in self.position.tolist()], object)
        self.keys = numbered if keys is None else keys[seating.person]
        if period.only is not None:
            self.order = np.array([period.only])

    @cached_property
    def game_count(self) -> int:
        return int(self.period.seating.games.leads.sum())

    @cached_property
    def game_rows(self) -> Array:
        """Rows of the period's games, in the order of the report."""
        seating = self.period.seating
        games, entry = seating.games, seating.sides.entry
        rows = np.lexsort((games.round, games.day, entry, self.position[seating.player[entry]]))
        shown: Array = rows[games.kind[rows] != Kind.ABSENT.value]
        return shown

    def rows_of(self, player: int) -> Array:
        seating = self.period.seating
        rows: Array = self.game_rows[seating.player[seating.sides.entry[self.game_rows]] == player]
        return rows

    @cached_property
    def players(self) -> list[PlayerLine]:
        return list(map(PlayerLine._make, plain_rows(self.player_columns(), PlayerLine._fields)))

    def games(self, rows: Array) -> Iterator[GameLine]:
        for start in range(0, len(rows), _BATCH):
            yield from map(
                GameLine._make, plain_rows(self.game_columns(rows[start : start + _BATCH]), GameLine._fields)
            )

    def player_columns(self, most: int | None = None) -> dict[str, Array]:
        period, rows = self.period, self.order[:most]
        players, first, person = (
            period.rated.players.take(rows),
            period.rated.first_ratings.take(rows),
            period.seating.person[rows],
        )
        return vars(players) | {f"first_{name}": values for name, values in vars(first).items()} | {
            "key": self.keys[rows],
            "name": self.names[rows],
            "pool": _labels([pool.value for pool in POOLS], period.seating.pool[rows]),
            "fide_id": _or_none(period.fide_ids[person]),
            "id": _or_none(period.ids[person]),
            "k_source": _labels([each.source for each in KReason], players.k_reason),
            "k_reason": _labels([each.label for each in KReason], players.k_reason),
            "status": _labels([each.label for each in Status], players.status),
        }  # fmt: skip

    def game_columns(self, rows: Array) -> dict[str, Array]:
        seating, rated = self.period.seating, self.period.rated.sides.take(rows)
        games, sides = seating.games.take(rows), seating.sides.take(rows)
        event, counts = seating.event[sides.entry], rated.reason == Reason.COUNTS.value
        player, opponent, partner, second_opponent = (
            pick(seating.player, seat, NOBODY)
            for seat in (sides.entry, sides.opponent, sides.partner, sides.opponent_partner)
        )
        opponents, doubles = pick(self.names, opponent, None), second_opponent != NOBODY
        opponents[doubles] += " / " + self.names[second_opponent[doubles]]
        distinct_days, day = np.unique(games.day, return_inverse=True)
        distinct_events, of_event = np.unique(event, return_inverse=True)
        return {
            "event": _labels([self.period.events[number].name for number in distinct_events], of_event),
            "event_key": _labels([event_key(number) for number in distinct_events], of_event),
            "player": self.names[player],
            "player_key": self.keys[player],
            "opponent": opponents,
            "opponent_key": pick(self.keys, np.where(doubles, NOBODY, opponent), None),
            "partner": pick(self.names, partner, None),
            "round": _where(games.round > 0, games.round),
            "date": _labels([days.iso(each) for each in distinct_days.tolist()], day),
            "score": _where(games.score >= 0, games.score / 2),
            "opponent_rating": _where(rated.opponent_rating != 0, rated.opponent_rating),
            "rated": counts,
            "reason": _labels([each.label if each else None for each in Reason], rated.reason),
            "k": _where(counts, self.period.rated.entries.k[sides.entry]),
            "expected": _where(counts, rated.expected_hundredths / 100),
            "change_exact": _where(counts, rated.change_hundredths / 100),
            "pool": _labels([pool.value for pool in POOLS], seating.pool[player]),
            "colour": games.colour,
            "rating": _where(rated.rating != 0, rated.rating),
            "difference": _where(counts, rated.difference),
            "used_difference": _where(counts, rated.used_difference),
        }


def plain_rows(columns: dict[str, Array], fields: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    return zip(*(plain(columns[name], whole=name not in _FRACTIONS) for name in fields), strict=True)


def as_texts(columns: dict[str, Array], name: str) -> list[str]:
    """A column for a CSV file. Each distinct number is formatted once."""
    if columns[name].dtype == object:
        return [text or "" for text in columns[name].tolist()]
    distinct, codes = np.unique(columns[name], return_inverse=True)
    texts = ["" if each is None else str(each) for each in plain(distinct, whole=name not in _FRACTIONS)]
    return plain(_labels(texts, codes))


def plain(values: Array, *, whole: bool = True) -> list[Any]:
    """Python's own values, with None for NaN. With `whole`, 1850.0 is 1850."""
    if values.dtype.kind == "f":
        figures, values = values, values.astype(object)
        if whole:
            exact = figures == np.floor(figures)
            values[exact] = figures[exact].astype(np.int64).astype(object)
        values[np.isnan(figures)] = None
    listed: list[Any] = values.tolist()
    return listed


def _labels(labels: Sequence[str | None], codes: Array) -> Array:
    return np.array(labels, object).take(codes)


def _or_none(texts: Array) -> Array:
    return np.where(texts == "", np.array(None), texts)


def _where(known: Array, values: Array) -> Array:
    return np.where(known, values, np.nan)
