"""A season's table and awards, from a club's published lists. Only games count, and no adjustments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from elobatch.model.frames import plain
from elobatch.model.ratings.codes import Reason

_GAMES_TO_IMPROVE = 5
_MOST_WHO_SHARE = 5
"""In a league, every team would be the most active."""
_GAME_COLUMNS = ["period", "player_key", "pool", "score", "difference", "opponent"]
_NOT_PLAYED = (Reason.FORFEIT.label, Reason.BYE.label)


class SeasonLine(NamedTuple):
    key: str
    name: str
    pool: str
    rating: float | None
    change: float
    games: int
    wins: int
    draws: int
    losses: int
    peak: float | None


class Award(NamedTuple):
    award: str
    key: str
    name: str
    pool: str
    value: float
    """Points gained, games played, or the gap in rating."""
    opponent: str | None = None


class Season(NamedTuple):
    first: str
    last: str
    players: list[SeasonLine]
    awards: list[Award]


class _Upset(NamedTuple):
    pool: str
    player_key: str
    difference: float
    opponent: str


def start_of(period: str, season_starts: int) -> str:
    year, month = map(int, period.split("-"))
    return f"{year - (month < season_starts)}-{season_starts:02}"


def seasons_of(
    periods: Sequence[str], history: pd.DataFrame, played: pd.DataFrame, season_starts: int
) -> list[Season]:
    """`history` has the lines of the lists of these `periods`. Other months' games are passed over."""
    begins = {period: start_of(period, season_starts) for period in periods}

    def by_season(rows: pd.DataFrame) -> pd.DataFrame:
        season = rows["period"].astype("category").map(begins).astype("category")
        return rows.assign(season=season)

    games = by_season(played.loc[~played["reason"].isin(_NOT_PLAYED), _GAME_COLUMNS])
    tables, upsets = _tables(by_season(history), games), _upsets(games)
    seasons = []
    for begun, grouped in groupby(periods, begins.__getitem__):
        months, lines = list(grouped), sorted(tables[begun], key=_place_in_table)
        seasons.append(Season(months[0], months[-1], lines, list(_awards(lines, upsets[begun]))))
    return seasons


def _tables(history: pd.DataFrame, games: pd.DataFrame) -> dict[str, list[SeasonLine]]:
    own = history.groupby(["season", "key", "pool"])
    lines = history.assign(change=own["change"].transform("sum"), peak=own["rating"].transform("max"))
    lines = lines[own.cumcount(ascending=False) == 0]
    results = games.groupby(["season", "player_key", "pool", "score"]).size().to_dict()
    tables = defaultdict(list)
    columns = (plain(lines[name]) for name in ("season", "key", "name", "pool", "rating", "change", "peak"))
    for season, key, name, pool, rating, change, peak in zip(*columns, strict=True):
        wins, draws, losses = (results.get((season, key, pool, score), 0) for score in (1, 0.5, 0))
        count = wins + draws + losses
        tables[season].append(SeasonLine(key, name, pool, rating, change, count, wins, draws, losses, peak))
    return tables


def _place_in_table(line: SeasonLine) -> tuple[object, ...]:
    return line.pool != "standard", line.pool, not line.games, -line.change, line.name


def _upsets(games: pd.DataFrame) -> dict[str, list[_Upset]]:
    """Each player's biggest, and only once against one opponent."""
    wins = games[(games["score"] == 1) & (games["difference"] < 0)]
    widest = wins.groupby(["season", "player_key", "pool"])["difference"].transform("min")
    wins = wins.loc[wins["difference"] == widest, ["season", *_Upset._fields]].drop_duplicates()
    found = defaultdict(list)
    for season, *upset in zip(*(wins[name].tolist() for name in wins), strict=True):
        found[season].append(_Upset(*upset))
    return found


def _awards(lines: list[SeasonLine], wins: list[_Upset]) -> Iterator[Award]:
    """In each pool. Those who tie share one."""
    for pool, grouped in groupby(lines, lambda line: line.pool):
        own = {line.key: line for line in grouped}
        candidates: dict[str, list[tuple[str, float, str | None]]] = {
            "most-improved": [
                (key, line.change, None) for key, line in own.items() if line.games >= _GAMES_TO_IMPROVE
            ],
            "most-active": [(key, line.games, None) for key, line in own.items()],
            "biggest-upset": [
                (key, -gap, other) for where, key, gap, other in wins if where == pool and key in own
            ],
        }
        for award, entries in candidates.items():
            best = max((value for _, value, _ in entries), default=0)
            won = [
                Award(award, key, own[key].name, pool, value, other)
                for key, value, other in entries
                if value == best > 0
            ]
            if len({each.key for each in won}) <= _MOST_WHO_SHARE:
                yield from won
