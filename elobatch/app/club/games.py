"""A club night: entering games, and mending or removing one."""

from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.cards import cards_for
from elobatch.app.club.opened import changing, current_club, everybody, preview, render
from elobatch.app.visit import done, words
from elobatch.club.edit import games, people
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.games import EnteredGame
from elobatch.model import days
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import tidy
from elobatch.read.vocabulary import pool_named_in

screen = Blueprint("games", __name__)


@screen.get("/")
def show() -> str:
    club = current_club()
    seen = version_of(files := games.files_of(club))
    day = fields.read("day", request.args) or days.today()
    month = str(fields.read("month", request.args) or f"{day:%Y-%m}")
    entered = games.of_month(club, month)
    # Once the files have changed, that row may be another game's.
    row = request.args.get("row", 0, int) if request.args.get("seen") == seen else 0
    game = entered.get(row, {})
    months = {path.stem for path in files if days.parse_month(path.stem) is not None}
    return render(
        "games.html",
        club,
        members=everybody(club),
        entered=dict(reversed(entered.items())),
        game=game,
        sides={side: _labels(game, side) for side in ("white", "black")},
        pool=pool_named_in(game["pool"]) if game else fields.read("pool", request.args),
        row=row,
        day=day,
        night=_night(),
        month=month,
        months=sorted(months | {month}, reverse=True),
        seen=seen,
    )


def _night() -> dict[str, Any]:
    """What the next game starts with. Every link on the page hands it on."""
    return {name: request.args.get(name) for name in ("day", "event", "pool")}


def _labels(game: dict[str, str], side: str) -> list[str]:
    """As the form has one side's members."""
    if not game:
        return []
    mark = game[f"{side}-id"] or game[f"{side}-fide-id"]
    return [f"{game[side]} ({mark})"] if mark else game[side].split(" / ")


@screen.get("/live")
def live() -> str:
    """It replays every month, so the page does not wait for it."""
    club = current_club()
    outcome = preview(club, None).outcome
    return render("live.html", club, outcome=outcome, cards=cards_for(outcome.findings))


@screen.post("/games")
def add() -> Response:
    club = current_club()
    with changing(club, games.files_of):
        games.add(club, game := _posted_game(club))
    return done(_saved(game), url_for("games.show", day=game.day, event=game.event or None, pool=game.pool))


@screen.post("/games/<month>/<int:row>")
def change(month: str, row: int) -> Response:
    club = current_club()
    with changing(club, games.files_of):
        _check_is_there(club, month, row)
        games.change(club, month, row, game := _posted_game(club))
    return done(_saved(game), url_for("games.show", month=f"{game.day:%Y-%m}", **_night()))


@screen.post("/games/<month>/<int:row>/remove")
def remove(month: str, row: int) -> Response:
    club = current_club()
    with changing(club, games.files_of):
        _check_is_there(club, month, row)
        games.remove(club, month, row)
    return done(words("games.removed"))


def _check_is_there(club: Editor, month: str, row: int) -> None:
    if days.parse_month(month) is None or row not in games.of_month(club, month):
        abort(404)


def _posted_game(club: Editor) -> EnteredGame:
    members = everybody(club)
    white, black = (
        [people.find(club, typed, members) for typed in map(tidy, request.form.getlist(side)) if typed]
        for side in ("white", "black")
    )
    if not (white and black and (result := tidy(request.form.get("result", "")))):
        raise UsageError(words("games.incomplete"))
    if (day := fields.required("day")) > days.today():
        raise UsageError(words("games.future", day=day))
    return EnteredGame(day, white, black, result, fields.read("event") or "", fields.read("pool"))


def _saved(game: EnteredGame) -> str:
    white, black = (" / ".join(each.name for each in side) for side in (game.white, game.black))
    return words("games.saved", white=white, black=black, result=f"{game.result} ({game.day})")
