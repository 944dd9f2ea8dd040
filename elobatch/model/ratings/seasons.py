"""A season's table and awards, from a club's published lists. Only games count, and no adjustments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from elobatch.model.frames import plain
from elobatch.model.ratings.codes import Reason
from elobatch.model.ratings.played import ratings_between_lists

_FEWEST_GAMES_FOR_MOST_IMPROVED = 5
_MOST_JOINT_WINNERS = 5
"""In a league, every team would be the most active."""
_GAME_COLUMNS = ["period", "player_key", "pool", "score", "difference", "opponent", "reached"]
_NOT_PLAYED = (Reason.FORFEIT.label, Reason.BYE.label)


class SeasonLine(NamedTuple):
    """One member's totals in one pool for one season."""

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
    """A season's award to one member: most improved, most active or biggest upset."""

    award: str
    key: str
    name: str
    pool: str
    value: float
    """Points gained, games played, or the gap in rating."""
    opponent: str | None = None


class Season(NamedTuple):
    """One season's first and last month, its table and its awards."""

    first: str
    last: str
    players: list[SeasonLine]
    awards: list[Award]


class _Upset(NamedTuple):
    """A win against a higher-rated opponent."""

    pool: str
    player_key: str
    difference: float
    opponent: str


def start_of(period: str, season_starts: int) -> str:
    """Return the first month of the season that contains `period`, as `2026-09`.

    `season_starts` is the number of the month in which seasons begin.
    """
    year, month = map(int, period.split("-"))
    return f"{year - (month < season_starts)}-{season_starts:02}"


def seasons_of(
    periods: Sequence[str], history: pd.DataFrame, played: pd.DataFrame, season_starts: int
) -> list[Season]:
    """Group the periods into seasons, and return each with its table and awards.

    `history` has the lines of the lists of these `periods`. Other months' games are passed over.
    """
    begins = {period: start_of(period, season_starts) for period in periods}

    def by_season(rows: pd.DataFrame) -> pd.DataFrame:
        """Return the rows with a `season` column, which holds their season's first month."""
        season = rows["period"].astype("category").map(begins).astype("category")
        return rows.assign(season=season)

    played = played.assign(reached=ratings_between_lists(played))
    games = by_season(played.loc[~played["reason"].isin(_NOT_PLAYED), _GAME_COLUMNS])
    tables, upsets = _tables_by_season(by_season(history), games), _upsets_by_season(games)
    seasons = []
    for begun, grouped in groupby(periods, begins.__getitem__):
        months, lines = list(grouped), sorted(tables[begun], key=_place_in_table)
        seasons.append(Season(months[0], months[-1], lines, list(_awards(lines, upsets[begun]))))
    return seasons


def _tables_by_season(history: pd.DataFrame, games: pd.DataFrame) -> dict[str, list[SeasonLine]]:
    """Return each season's lines: every member's last rating, total change, results and peak."""
    by_member = history.groupby(["season", "key", "pool"])
    lines = history.assign(
        change=by_member["change"].transform("sum"), peak=by_member["rating"].transform("max")
    )
    lines = lines[by_member.cumcount(ascending=False) == 0]
    results = games.groupby(["season", "player_key", "pool", "score"]).size().to_dict()
    reached = games.groupby(["season", "player_key", "pool"])["reached"].max().dropna().to_dict()
    tables = defaultdict(list)
    columns = (plain(lines[name]) for name in ("season", "key", "name", "pool", "rating", "change", "peak"))
    for season, key, name, pool, rating, change, peak in zip(*columns, strict=True):
        wins, draws, losses = (results.get((season, key, pool, score), 0) for score in (1, 0.5, 0))
        count = wins + draws + losses
        peak = peak and max(peak, reached.get((season, key, pool), peak))
        tables[season].append(SeasonLine(key, name, pool, rating, change, count, wins, draws, losses, peak))
    return tables


def _place_in_table(line: SeasonLine) -> tuple[object, ...]:
    """Return a line's sort key: by pool, those with games first, by gain in rating, then by name."""
    return line.pool != "standard", line.pool, not line.games, -line.change, line.name


def _upsets_by_season(games: pd.DataFrame) -> dict[str, list[_Upset]]:
    """Return each player's biggest upset wins, by season, and only once against one opponent."""
    wins = games[(games["score"] == 1) & (games["difference"] < 0)]
    widest = wins.groupby(["season", "player_key", "pool"])["difference"].transform("min")
    wins = wins.loc[wins["difference"] == widest, ["season", *_Upset._fields]].drop_duplicates()
    upsets = defaultdict(list)
    for season, *upset in zip(*(wins[name].tolist() for name in wins), strict=True):
        upsets[season].append(_Upset(*upset))
    return upsets


def _awards(lines: list[SeasonLine], wins: list[_Upset]) -> Iterator[Award]:
    """Yield each pool's awards for most improved, most active and biggest upset.

    Those who tie share one, unless there are more than five of them.
    """
    for pool, grouped in groupby(lines, lambda line: line.pool):
        line_of = {line.key: line for line in grouped}
        candidates: dict[str, list[tuple[str, float, str | None]]] = {
            "most-improved": [
                (key, line.change, None)
                for key, line in line_of.items()
                if line.games >= _FEWEST_GAMES_FOR_MOST_IMPROVED
            ],
            "most-active": [(key, line.games, None) for key, line in line_of.items()],
            "biggest-upset": [
                (key, -gap, other) for where, key, gap, other in wins if where == pool and key in line_of
            ],
        }
        for award, entries in candidates.items():
            best = max((value for _, value, _ in entries), default=0)
            won = [
                Award(award, key, line_of[key].name, pool, value, other)
                for key, value, other in entries
                if value == best > 0
            ]
            if len({each.key for each in won}) <= _MOST_JOINT_WINNERS:
                yield from won
