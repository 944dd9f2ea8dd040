"""A season's table and awards, from a club's published lists. Only games count, and no adjustments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

import pandas as pd

from elobatch.model.club import Standing
from elobatch.model.codes import Reason

_GAMES_TO_IMPROVE = 5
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


def start_of(period: str, season_starts: int) -> str:
    year, month = map(int, period.split("-"))
    return f"{year - (month < season_starts)}-{season_starts:02}"


def seasons_of(
    lists: Mapping[str, Sequence[Standing]], played: pd.DataFrame, season_starts: int
) -> list[Season]:
    begins = {period: start_of(period, season_starts) for period in lists}
    games = played[~played["reason"].isin(_NOT_PLAYED)]
    games = games.assign(season=games["period"].map(begins).astype("category"))
    results = games.groupby(["season", "player_key", "pool", "score"]).size().to_dict()
    upsets = games[(games["score"] == 1) & (games["difference"] < 0)]
    seasons = []
    for begun, grouped in groupby(lists, begins.__getitem__):
        months = list(grouped)
        lines = _table([lists[each] for each in months], begun, results)
        seasons.append(
            Season(months[0], months[-1], lines, list(_awards(lines, upsets[upsets["season"] == begun])))
        )
    return seasons


def _table(lists: list[Sequence[Standing]], season: str, results: Mapping[Any, int]) -> list[SeasonLine]:
    by_member: dict[tuple[str, str], list[Standing]] = defaultdict(list)
    for each in chain(*lists):
        by_member[each.key, each.pool].append(each)
    lines = []
    for (key, pool), own in by_member.items():
        tally = [results.get((season, key, pool, score), 0) for score in (1, 0.5, 0)]
        change, peak = (
            sum([each.change or 0 for each in own]),
            max([each.rating or 0 for each in own]) or None,
        )
        lines.append(
            SeasonLine(
                key,
                own[-1].name,
                pool,
                own[-1].rating,
                change,
                sum(tally),
                tally[0],
                tally[1],
                tally[2],
                peak,
            )
        )
    return sorted(
        lines, key=lambda line: (line.pool != "standard", line.pool, not line.games, -line.change, line.name)
    )


def _awards(lines: list[SeasonLine], upsets: pd.DataFrame) -> Iterator[Award]:
    """In each pool. Those who tie share one."""
    wins = list(
        dict.fromkeys(
            zip(
                *(upsets[name].tolist() for name in ("pool", "player_key", "difference", "opponent")),
                strict=True,
            )
        )
    )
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
            yield from (
                Award(award, key, own[key].name, pool, value, other)
                for key, value, other in entries
                if value == best > 0
            )
