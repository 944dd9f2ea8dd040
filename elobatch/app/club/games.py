"""A club night: entering games, and mending or removing one."""

from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.cards import cards_for
from elobatch.app.club.opened import current_club, everybody, locked_for_edit, preview, render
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
    """Show a month's entered games, and the form for entering a game or editing the one asked for."""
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
        night=_form_defaults(),
        month=month,
        months=sorted(months | {month}, reverse=True),
        seen=seen,
    )


def _form_defaults() -> dict[str, Any]:
    """Return the query's day, event and pool, which the next game starts with.

    Every link on the page hands them on.
    """
    return {name: request.args.get(name) for name in ("day", "event", "pool")}


def _labels(game: dict[str, str], side: str) -> list[str]:
    """Return the names of one side's players in an entered game, as the form writes them, with any ID."""
    if not game:
        return []
    mark = game[f"{side}-id"] or game[f"{side}-fide-id"]
    return [f"{game[side]} ({mark})"] if mark else game[side].split(" / ")


@screen.get("/live")
def live() -> str:
    """Show the live rating list, which includes unpublished games, and its problems.

    It replays every month, so the games page does not wait for it.
    """
    club = current_club()
    outcome = preview(club, None).outcome
    return render("live.html", club, outcome=outcome, cards=cards_for(outcome.findings))


@screen.post("/games")
def add() -> Response:
    """Save the posted game, and return to the form with the same day, event and pool."""
    club = current_club()
    with locked_for_edit(club, games.files_of):
        games.add(club, game := _posted_game(club))
    return done(
        _saved_message(game), url_for("games.show", day=game.day, event=game.event or None, pool=game.pool)
    )


@screen.post("/games/<month>/<int:row>")
def change(month: str, row: int) -> Response:
    """Replace the game in this row of the month's file with the posted one."""
    club = current_club()
    with locked_for_edit(club, games.files_of):
        _check_game_exists(club, month, row)
        games.change(club, month, row, game := _posted_game(club))
    return done(_saved_message(game), url_for("games.show", month=f"{game.day:%Y-%m}", **_form_defaults()))


@screen.post("/games/<month>/<int:row>/remove")
def remove(month: str, row: int) -> Response:
    """Delete the game in this row of the month's file."""
    club = current_club()
    with locked_for_edit(club, games.files_of):
        _check_game_exists(club, month, row)
        games.remove(club, month, row)
    return done(words("games.removed"))


def _check_game_exists(club: Editor, month: str, row: int) -> None:
    """Abort with 404 unless the month's file has an entered game in this row."""
    if days.parse_month(month) is None or row not in games.of_month(club, month):
        abort(404)


def _posted_game(club: Editor) -> EnteredGame:
    """Return the game in the posted form. Raises UsageError if it is incomplete or in the future."""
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


def _saved_message(game: EnteredGame) -> str:
    """Return the message that confirms a saved game, with its players, result and date."""
    white, black = (" / ".join(each.name for each in side) for side in (game.white, game.black))
    return words("games.saved", white=white, black=black, result=f"{game.result} ({game.day})")
