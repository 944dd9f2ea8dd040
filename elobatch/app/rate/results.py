"""The result on screen: the changes, one player, the charts, the norms, and the report to FIDE."""

from collections.abc import Callable
from heapq import nlargest, nsmallest
from itertools import groupby
from operator import attrgetter
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from elobatch.app import charts
from elobatch.app.cards import cards_for
from elobatch.app.rate.desk import current_desk
from elobatch.app.rate.page import has_only_standings, rated, render
from elobatch.engine.checks.player_warnings import problems_of
from elobatch.model.frames import lines_of
from elobatch.model.problems.remedies import Remedy
from elobatch.model.ratings.lines import GameLine, PlayerLine
from elobatch.model.text import squash
from elobatch.render.overview import RankedPlayer, biggest_upsets, rows_by_pool

screen = Blueprint("results", __name__)

MOST_ROWS = 1000
_GAINS, _LOSSES = 8, 5
_SORT_KEYS: dict[str, Callable[[RankedPlayer], Any]] = {
    "name": lambda row: squash(row.player.name),
    **{name: attrgetter(name) for name in ("place", "points")},
    **{
        name: attrgetter(f"player.{name}")
        for name in ("rating", "k", "games", "score", "expected", "change", "new_rating", "performance")
    },
}


@screen.get("/")
def changes() -> str | Response:
    """Show each pool's rating changes, filtered and sorted as the query asks, or if none the standings."""
    run, period = rated(desk := current_desk())
    if has_only_standings(run):
        return redirect(url_for("standings.show"))
    pools = {pool: _sorted(_matching(_ranked(rows))) for pool, rows in rows_by_pool(run, period).items()}
    return render("changes.html", desk, pools=pools, most=MOST_ROWS, bars=charts.bars)


def _ranked(rows: list[RankedPlayer]) -> list[RankedPlayer]:
    """Return the rows ranked by new rating, unless they have places in an event. Equals share a rank."""
    if rows[0].place is not None:
        return rows
    rows = sorted(rows, key=lambda row: (-round(row.player.new_rating or 0), squash(row.player.name)))
    ranks: dict[int, int] = {}
    return [
        row._replace(place=ranks.setdefault(round(row.player.new_rating), rank))
        if row.player.new_rating
        else row
        for rank, row in enumerate(rows, 1)
    ]


def _matching(rows: list[RankedPlayer]) -> list[RankedPlayer]:
    """Return the rows whose name or team has every word of the search `q`, in any order, ignoring accents."""
    for word in map(squash, request.args.get("q", "").split()):
        rows = [row for row in rows if word in squash(f"{row.player.name} {row.player.team or ''}")]
    return rows


def _sorted(rows: list[RankedPlayer]) -> list[RankedPlayer]:
    """Return the rows in the order of the query's `sort`.

    `sort=-rating` is from the highest down. Blanks come last either way.
    """
    order = request.args.get("sort", "")
    if not (key := _SORT_KEYS.get(order.lstrip("-"))):
        return rows
    filled = sorted((row for row in rows if key(row) is not None), key=key, reverse=order.startswith("-"))
    return filled + [row for row in rows if key(row) is None]


@screen.get("/player/<key>")
def player(key: str) -> str:
    """Show one player's page: the months with their games, the norms and the warnings."""
    run, period = rated(desk := current_desk())
    player_rows = period.players[period.players["key"] == key]
    (line,) = lines_of(player_rows, PlayerLine) or abort(404)
    games = lines_of(period.games[period.games["player_key"] == key], GameLine)
    drawn = list(zip(games, charts.bars([game.change_exact or 0 for game in games]), strict=True))
    months = period.months_of(line)
    ratings = {each.month: each.new_rating for each in months if each.month and each.new_rating}

    def by_event(month: PlayerLine) -> list[list[tuple[GameLine, charts.Bar]]]:
        own = (each for each in drawn if each[0].month == month.month)
        return [list(of_an_event) for _, of_an_event in groupby(own, lambda each: each[0].event_key)]

    own_norms = [
        (run.events[number], norm)
        for number, norms in run.norms.items()
        for norm in norms.found
        if run.cards_of(number).cards[norm.card].key == key
    ]
    return render(
        "player.html",
        desk,
        player=line,
        months=[(month, by_event(month)) for month in months],
        course=charts.Course.of(ratings, start=months[0].rating if months[0].month in ratings else None),
        own_norms=own_norms,
        problems=problems_of(run, period, player_rows["position"].tolist()),
    )


@screen.get("/charts")
def overview() -> str:
    """Show the charts page: the biggest gains and losses, score against expected score, and upsets."""
    _, period = rated(desk := current_desk())
    players, change = period.player_lines, attrgetter("change")
    movers = nlargest(_GAINS, (each for each in players if (each.change or 0) > 0), change)
    movers += nsmallest(_LOSSES, (each for each in players if (each.change or 0) < 0), change)[::-1]
    plotted = [each for each in players if each.games and each.expected is not None][:MOST_ROWS]
    figures = [figure or 0 for each in plotted for figure in (each.score, each.expected)]
    return render(
        "charts.html",
        desk,
        movers=list(zip(movers, charts.bars(list(map(change, movers))), strict=True)),
        plotted=plotted,
        axis=charts.Axis.around([0, *figures]),
        upsets=biggest_upsets(period),
    )


@screen.get("/norms")
def title_norms() -> str:
    """Show the page of title norms, or redirect to Mend if errors prevent rating."""
    run, _ = rated(desk := current_desk())
    cards = cards_for(each for each in run.findings if Remedy.ROUNDS in each.remedies)
    return render("norms.html", desk, cards=cards)
