"""Standings: players and teams by place, the reason for each place, and the order of tie-breaks."""

from itertools import pairwise

from flask import Blueprint, request
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.cards import cards_for
from elobatch.app.rate.desk import current_desk
from elobatch.app.rate.page import asked_event, rated, render, take_sound_step
from elobatch.app.rate.settings import with_settings
from elobatch.model.events.standings import Placing, Standings
from elobatch.model.events.tiebreaks import BY_RATINGS, FOR_ANYBODY, FOR_TEAMS, TieBreak
from elobatch.read.arbiter.tiebreaks import parse_order

screen = Blueprint("standings", __name__)

USUAL_ORDERS = {"swiss": "BH/C1, BH, SB", "round_robin": "DE, WIN, SB, KS", "team": "EDE, EMGSB"}
"""By the event's format, an order that one button chooses."""
_PROBLEMS = ("places-differ", "tiebreak-dropped", "bye-unscored")
_WITH_MODIFIERS = ("BH/C1", "BH/M1")


@screen.get("/standings")
def show() -> str:
    """Show an event's standings, with the working behind the place that the query's `why` names."""
    run, _ = rated(desk := current_desk())
    events = [number for number in run.events if run.standings and run.standings.has(number)]
    number = asked_event(events)
    tables = None if number is None else run.standings_of(number)
    table = tables and (tables.players if "players" in request.args else tables.main)
    asked = table and table.by_competitor.get(request.args.get("why", -1, type=int))
    return render(
        "standings.html",
        desk,
        events=events,
        number=number,
        has_teams=bool(tables and tables.teams),
        table=table,
        order=", ".join(each.code for each in tables.main.order) if tables else "",
        offered=_offered(of_teams=bool(tables and tables.teams)),
        below={upper.competitor: lower for upper, lower in pairwise(table.rows)} if table else {},
        asked=asked,
        level=_level_with(table, asked) if table and asked else [],
        cards=cards_for(each for each in run.findings if each.code in _PROBLEMS),
    )


@screen.post("/standings")
def change() -> Response:
    """Store the posted tie-breaks and edition. A button may `add` one, or give the `usual` order."""
    desk, form = current_desk(), request.form
    order = form.get("usual") or ", ".join(filter(None, (fields.read("tiebreaks"), form.get("add"))))
    draft = with_settings(
        desk.draft, {"tiebreaks": order or None, "tiebreak_rules": fields.read("tiebreak_rules")}
    )
    return take_sound_step(desk, draft, "step.standings")


def _offered(*, of_teams: bool) -> list[TieBreak]:
    """Return the tie-breaks that have a button."""
    codes = [*FOR_TEAMS, "BH", "SB"] if of_teams else [*_WITH_MODIFIERS, *FOR_ANYBODY, *BY_RATINGS]
    return parse_order(",".join(codes))


def _level_with(table: Standings, row: Placing) -> list[Placing]:
    """Return a row with those of its neighbours that have the same points, from the top."""
    at = table.rows.index(row)
    return [each for each in table.rows[max(at - 1, 0) : at + 2] if each.points == row.points]
