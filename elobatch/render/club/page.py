"""index.html: the latest list, and the data from which its script shows everything else."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from elobatch.locales.words import Words
from elobatch.model.club import Standing, renamed
from elobatch.model.frames import NOBODY, Array, combinations_of, plain
from elobatch.model.seasons import seasons_of
from elobatch.render.club import wording
from elobatch.render.club.html import write_html
from elobatch.render.club.presentation import Presentation
from elobatch.render.club.public import Public
from elobatch.render.club.views import Member, movements
from elobatch.render.club.wording import shown
from elobatch.systems.interface import round_half_away

Numbers = dict[Member, int]


def write_page(path: Path, club: Public, presentation: Presentation) -> None:
    """Ten years are 70,000 games, so rows are arrays, and members, months and texts are numbers.

    web/records.js names their fields as it unpacks them.
    """
    title, words, season_starts, _ = presentation
    last_lines = {(each.key, each.pool): each for each in chain(*club.lists.values())}
    members = renamed(last_lines.values(), club.people)
    number = {member: at for at, member in enumerate(last_lines)}
    data = {
        "words": words.section("page"),
        "pools": {each.pool: words(f"pool.{each.pool}") for each in members},
        "members": [(each.key, each.pool, each.name, club.groups.get(each.key, [])) for each in members],
        "months": [
            (period, words.month(period), _list(own, number, words)) for period, own in club.lists.items()
        ],
        "earlier": [
            (number[each.key, "standard"], each.period, shown(each.rating))
            for each in club.earlier()
            if (each.key, "standard") in number
        ],
        "adjustments": [
            (number[each.key, each.pool], each.day, shown(each.amount), wording.reason_for(each, words))
            for each in chain(*club.adjustments.values())
            if (each.key, each.pool) in number
        ],
        "games": _games(club.played, number, words, with_changes=not club.k_shows_age(*club.lists)),
        "seasons": _seasons(club, number, season_starts, words),
    }
    latest = max(club.lists)
    write_html(
        path,
        "page.html",
        words,
        title=title,
        month=words.month(latest),
        updated=club.updated,
        rows=movements(club.lists, latest),
        shown=shown,
        data=data,
    )


def _list(standings: Sequence[Standing], number: Numbers, words: Words) -> list[tuple[object, ...]]:
    return [
        (
            number[each.key, each.pool],
            each.rank or 0,
            shown(each.rating) or 0,
            shown(each.change) or 0,
            each.games,
            *((remark,) if (remark := wording.remark(each, words)) else ()),
        )
        for each in standings
    ]


def _games(played: pd.DataFrame, number: Numbers, words: Words, *, with_changes: bool) -> dict[str, Any]:
    """A column for each of a side's facts. Most are codes, into the distinct values that come with them."""

    def numbers(keys: str) -> Any:
        codes, first = _combinations(played, keys, "pool")
        return np.array(
            [number.get(each, NOBODY) for each in played[[keys, "pool"]].take(first).itertuples(False, None)],
            int,
        )[codes]

    games = played.assign(member=numbers("player_key"), rival=numbers("opponent_key"))
    games = games[games["member"] != NOBODY]

    def coded(*names: str) -> dict[str, Any]:
        codes, first = _combinations(games, *names)
        values = zip(*(plain(games[name].take(first)) for name in names), strict=True)
        return {"codes": codes if len(first) > 1 else [], "values": list(values)}

    def rounded(name: str, times: int = 1) -> Array:
        return round_half_away(times * games[name].to_numpy(float, na_value=0)).astype(np.int64)

    return {
        "member": np.ascontiguousarray(games["member"]),  # orjson takes no other array
        "occasion": coded("period", "date", "event"),
        "opponent": coded("rival", "opponent"),
        "partner": coded("partner"),
        "outcome": coded("score", "result", "reason", "home"),
        "rating": rounded("opponent_rating"),
        "tenths": rounded("change_exact", 10) if with_changes else [],
        "reasons": {each: words(f"reason.{each}") for each in games["reason"].dropna().unique()},
    }


def _combinations(games: pd.DataFrame, *names: str) -> tuple[Array, Array]:
    return combinations_of(*(games[name].astype("category").cat.codes.to_numpy() for name in names))


def _seasons(club: Public, number: Numbers, season_starts: int, words: Words) -> list[dict[str, Any]]:
    names = {each.key: each.name for each in club.people}
    return [
        {
            "first": season.first,
            "last": season.last,
            "title": wording.season_title(season, words),
            "awards": [
                wording.award(each._replace(name=names.get(each.key, each.name)), words)
                for each in season.awards
            ],
            "lines": [
                (
                    number[each.key, each.pool],
                    shown(each.change),
                    each.games,
                    each.wins,
                    each.draws,
                    each.losses,
                )
                for each in season.players
                if each.games
            ],
        }
        for season in seasons_of(club.lists, club.played, season_starts)
    ]
