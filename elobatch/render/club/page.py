"""index.html: the latest list, and the data from which its script shows everything else."""

from collections.abc import Hashable
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from elobatch.locales.words import Words
from elobatch.model.frames import NOBODY, Array, distinct_rows, lines_of, plain
from elobatch.model.ratings.club import MemberInPool, members_in
from elobatch.model.ratings.played import SEATS, ratings_between_lists
from elobatch.model.ratings.seasons import seasons_of
from elobatch.render.club import wording
from elobatch.render.club.calculator import calculator_data
from elobatch.render.club.html import write_html
from elobatch.render.club.presentation import Presentation
from elobatch.render.club.public import PublicClub
from elobatch.render.club.views import movements
from elobatch.render.club.wording import shown
from elobatch.systems.interface import round_half_away

Numbers = dict[MemberInPool, int]


def write_page(path: Path, club: PublicClub, presentation: Presentation) -> None:
    """Write the club's index.html: the latest list, with every month, game and season as embedded data.

    Ten years are 70,000 games, so rows are arrays, and members, months and texts are numbers. web/records.js
    names their fields as it unpacks them.
    """
    title, words, season_starts, rules = presentation
    member, members = members_in(club.history)
    number, lists = {each: at for at, each in enumerate(members)}, _packed_lists(club, member, words)
    latest = max(club.lists)
    data = {
        "words": words.section("page") | {"list-after": words("club.list-after", month="{month}")},
        "calculator": calculator_data(words, rules, club),
        "pools": {pool: words(f"pool.{pool}") for _, pool in members},
        "members": [(key, pool, club.name_of(key), club.groups.get(key, [])) for key, pool in members],
        "months": [(period, words.month(period), lists.get(period, [])) for period in club.lists],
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
        "games": _packed_games(club, number, words),
        "seasons": _packed_seasons(club, number, season_starts, words),
    }
    write_html(
        path,
        "page.html",
        words,
        title=title,
        month=words.month(latest),
        updated=club.updated,
        rows=movements(club.lists, latest),
        shown=shown,
        name_of=club.name_of,
        data=data,
    )


def _packed_lists(club: PublicClub, member: Array, words: Words) -> dict[Hashable, list[list[object]]]:
    """Return each month's rating list as rows of member number, rank, rating, change and games.

    Only a row that has a remark ends with one.
    """
    lines = club.history
    figures = (_rounded(lines[name]) for name in ("rank", "rating", "change", "games"))
    rows = np.column_stack([member, *figures]).tolist()
    # A remark depends only on whether there is a rating, not on its value.
    states = lines[list(wording.RemarkFacts._fields)]
    states = states.assign(rating=np.where(states["rating"].isna(), np.nan, 0))
    state, first = distinct_rows(states, *states.columns)
    remarks = [wording.remark(each, words) for each in lines_of(states.take(first), wording.RemarkFacts)]
    for at in np.flatnonzero(np.array(remarks, object).astype(bool)[state]).tolist():
        rows[at].append(remarks[state[at]])
    return {
        period: rows[positions[0] : positions[-1] + 1]
        for period, positions in lines.groupby("period").indices.items()
    }


def _packed_games(club: PublicClub, number: Numbers, words: Words) -> dict[str, Any]:
    """Return the members' games packed for the page's script, as a column for each fact.

    Most columns are codes into the distinct values that come with them.
    """
    codes, members = members_in(club.played, "player_key")
    games = club.played.assign(member=np.array([number.get(each, NOBODY) for each in members], int)[codes])
    games = games[games["member"] != NOBODY]

    def coded(*names: str) -> dict[str, Any]:
        """Return the distinct combinations of the named columns, and each game's index into them."""
        codes, first = distinct_rows(games, *names)
        values = zip(*(plain(games[name].take(first)) for name in names), strict=True)
        return {"codes": codes.tolist() if len(first) > 1 else [], "values": list(values)}

    keys = {key for seat in SEATS for key in games[seat].dropna().unique()}
    highs = np.fmax(games["rating"], ratings_between_lists(games))
    peaks = pd.Series(highs).groupby(games["member"]).max().dropna()
    return {
        "names": {key: club.name_of(key) for key in sorted(keys)},
        "member": games["member"].tolist(),
        "occasion": coded("period", "date", "event"),
        **{seat: coded(seat) for seat in SEATS},
        "outcome": coded("score", "opponent_score", "result", "reason", "home"),
        "rating": _rounded(games["opponent_rating"]).tolist(),
        "tenths": [] if club.k_shows_age(*club.lists) else _rounded(10 * games["change_exact"]).tolist(),
        "reasons": {each: words(f"reason.{each}") for each in games["reason"].dropna().unique()},
        "peaks": dict(zip(peaks.index.tolist(), _rounded(peaks).tolist(), strict=True)),
    }


def _rounded(figures: "pd.Series[float]") -> Array:
    """Return the figures rounded to integers, with 0 for one that is missing."""
    return round_half_away(figures.to_numpy(float, na_value=0)).astype(np.int64)


def _packed_seasons(
    club: PublicClub, number: Numbers, season_starts: int, words: Words
) -> list[dict[str, Any]]:
    """Return each season's months, title, awards and players' totals, for the page's script."""
    return [
        {
            "first": season.first,
            "last": season.last,
            "title": wording.season_title(season, words),
            "awards": [
                wording.award(each._replace(name=club.name_of(each.key)), words) for each in season.awards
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
        for season in seasons_of(list(club.lists), club.history, club.played, season_starts)
    ]
