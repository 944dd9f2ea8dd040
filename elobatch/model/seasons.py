"""A season's table and awards, from a club's published lists. Only games count, and no adjustments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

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
    games = played[~played["reason"].isin(_NOT_PLAYED)]
    seasons = []
    for _, grouped in groupby(lists, lambda period: start_of(period, season_starts)):
        months = list(grouped)
        own = games[games["period"].isin(months)]
        lines = _table([lists[each] for each in months], own)
        seasons.append(Season(months[0], months[-1], lines, list(_awards(lines, own))))
    return seasons


def _table(lists: list[Sequence[Standing]], games: pd.DataFrame) -> list[SeasonLine]:
    by_member: dict[tuple[str, str], list[Standing]] = defaultdict(list)
    for standings in lists:
        for each in standings:
            by_member[each.key, each.pool].append(each)
    results = games.groupby(["player_key", "pool", "score"]).size().to_dict()
    lines = []
    for (key, pool), own in by_member.items():
        wins, draws, losses = (results.get((key, pool, score), 0) for score in (1, 0.5, 0))
        change, peak = (
            sum(each.change or 0 for each in own),
            max((each.rating for each in own if each.rating), default=None),
        )
        lines.append(
            SeasonLine(
                key,
                own[-1].name,
                pool,
                own[-1].rating,
                change,
                wins + draws + losses,
                wins,
                draws,
                losses,
                peak,
            )
        )
    return sorted(
        lines, key=lambda line: (line.pool != "standard", line.pool, not line.games, -line.change, line.name)
    )


def _awards(lines: list[SeasonLine], games: pd.DataFrame) -> Iterator[Award]:
    """In each pool. Those who tie share one."""
    for pool, grouped in groupby(lines, lambda line: line.pool):
        own = {line.key: line for line in grouped}
        upsets = games[(games["pool"] == pool) & (games["score"] == 1) & games["player_key"].isin(own)]
        upsets = upsets[upsets["difference"] == upsets["difference"].astype(float).min()]
        candidates: dict[str, list[tuple[str, float, str | None]]] = {
            "most-improved": [
                (key, line.change, None) for key, line in own.items() if line.games >= _GAMES_TO_IMPROVE
            ],
            "most-active": [(key, line.games, None) for key, line in own.items()],
            "biggest-upset": list(
                dict.fromkeys(
                    zip(
                        upsets["player_key"],
                        (-each for each in upsets["difference"]),
                        upsets["opponent"],
                        strict=True,
                    )
                )
            ),
        }
        for award, entries in candidates.items():
            best = max((value for _, value, _ in entries), default=0)
            yield from (
                Award(award, key, own[key].name, pool, value, other)
                for key, value, other in entries
                if value == best > 0
            )
