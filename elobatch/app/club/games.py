"""A club night: entering games, and changing or removing one."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from elobatch.app import fields, table_forms
from elobatch.app.club.cards import cards_for
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.opened import current_club, opened, render
from elobatch.app.club.previews import everybody, preview
from elobatch.app.club.row_ids import KnownRow
from elobatch.app.visit import words
from elobatch.club.edit import games, people
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.games import Ending, EnteredGame, StoredGame
from elobatch.model import days
from elobatch.model.problems.messages import ChangedMeanwhile, InputError, UsageError
from elobatch.model.text import tidy
from elobatch.read.values.outcomes import lead_in, sets_in

screen = Blueprint("games", __name__)

_LONG_AGO = timedelta(days=330)
"""A game this old more likely has last year's number by mistake."""


@screen.get("/")
def show() -> str:
    """Show a month's entered games, and the form for entering a game."""
    day = fields.read("day", request.args) or days.today()
    return _page(current_club(), str(fields.read("month", request.args) or days.month_of(day)), None)


@screen.get("/games/<int:id>")
def one(id: int) -> str:
    """Show the form for changing this game, above the others of its month."""
    return _page(current_club(), opened().games.row_of(id).table, id)


@screen.get("/games/in/<month>")
def at_cell(month: str) -> Response:
    """Redirect to the form for the game at the requested cell of a month's file, where a problem is."""
    club, (row, _) = current_club(), table_forms.asked_position() or abort(404)
    if month not in games.files_of(club):
        return redirect(url_for("files.one", file=f"results/entered/{month}.csv", at=request.args["at"]))
    entered = _entered(club, month)
    id = next((each for each in entered if opened().games.row_of(each).row == row), None)
    return redirect(url_for("games.one", id=id) if id else url_for("games.show", month=month))


def _page(club: Editor, month: str, id: int | None) -> str:
    """Render a month's games, with the one of this ID in the form."""
    try:
        entered, unreadable = _entered(club, month), None
    except (InputError, UsageError):
        entered, unreadable = {}, club.folder.source(games.files_of(club)[month]).name
    members = everybody(club)
    return render(
        "games.html",
        club,
        members=members,
        label_of=people.relabelling(members),
        entered=entered,
        unreadable=unreadable,
        id=id,
        edited=None if id is None else opened().games.row_of(id),
        latest=opened().games.latest,
        endings=list(Ending),
        night=_form_defaults(),
        long_ago=str(days.today() - _LONG_AGO),
        month=month,
        months=sorted({month, *games.files_of(club)}, reverse=True),
    )


def _form_defaults() -> dict[str, Any]:
    """Return the query's day, event and pool, which the next game starts with.

    Every link on the page hands them on.
    """
    return {name: request.args.get(name) for name in ("day", "event", "pool")}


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
    with locked_for_edit(club):
        _check_is_new(club, game := _posted_game(club))
        games.add(club, game)
    next_game = url_for("games.show", day=game.day, event=game.event or None, pool=game.pool)
    return saved(_saved_message(game), next_game)


@screen.post("/games/<int:id>")
def change(id: int) -> Response:
    """Replace a game with the posted one, or enter it again if it was removed."""
    club = current_club()
    with locked_for_edit(club):
        known, game, night = _unchanged(club, id), _posted_game(club), _form_defaults()
        _entered(club, game.month)
        row = games.add(club, game) if known.row is None else games.change(club, known.table, known.row, game)
        opened().games.note_move(id, game.month, row)
    if night["day"] == known.record.day:  # A mistyped date must not stay in the form for the next game.
        night["day"] = game.day
    return saved(_saved_message(game), url_for("games.show", month=game.month, **night))


@screen.post("/games/<int:id>/remove")
def remove(id: int) -> Response:
    """Delete a game."""
    club = current_club()
    with locked_for_edit(club):
        known = _unchanged(club, id)
        games.remove(club, known.table, known.row or abort(404))
        opened().games.note_move(id, known.table, None)
    back = url_for("games.show", month=known.table, **_form_defaults())
    return saved(words("games.removed", game=_described(known.record)), back)


def _entered(club: Editor, month: str) -> dict[int, StoredGame]:
    """Read a month's entered games, and return them by their IDs."""
    return opened().games.identify(month, games.of_month(club, month))


def _unchanged(club: Editor, id: int) -> KnownRow[StoredGame]:
    """Return where a game is now. Raise ChangedMeanwhile unless it is as the form showed it."""
    _entered(club, opened().games.row_of(id).table)
    return opened().games.unchanged(id, lambda game: words("games.changed-meanwhile", game=_described(game)))


def _check_is_new(club: Editor, game: EnteredGame) -> None:
    """Raise ChangedMeanwhile if these sides have a game on that day which the form's page did not know of."""
    sides = [tuple(each.label for each in side) for side in (game.white, game.black)]
    for id, each in _entered(club, game.month).items():
        if id > request.form.get("seen", 0, int) and (each.day, each.white, each.black) == (
            str(game.day),
            *sides,
        ):
            raise ChangedMeanwhile(words("games.entered-meanwhile", game=_described(each)))


def _posted_game(club: Editor) -> EnteredGame:
    """Return the game in the posted form. Raises UsageError for a name that is no member's."""
    members = everybody(club)
    white, black = (
        [people.find(club, typed, members) for typed in map(tidy, request.form.getlist(side)) if typed]
        for side in ("white", "black")
    )
    result, ending = tidy(request.form.get("result", "")), request.form.get("ending", None, Ending)
    event, pool = fields.read("event") or "", fields.read("pool")
    return EnteredGame(fields.required("day"), white, black, result, event, pool, ending)


def _described(game: StoredGame | EnteredGame) -> str:
    """Return a game's players, result and date, as one line."""
    white, black = (
        " / ".join(each if isinstance(each, str) else each.label for each in side)
        for side in (game.white, game.black)
    )
    result = ", ".join(filter(None, [game.result, game.ending and words(f"games.{game.ending}")]))
    return f"{white} – {black}, {result} ({game.day})"


def _saved_message(game: EnteredGame) -> str:
    """Return the message that confirms a saved game, and names whoever played it after leaving."""
    gone = (each for each in (*game.white, *game.black) if each.left and each.left < game.day)
    remarks = (words("games.has-left", name=each.label, day=each.left) for each in gone)
    # One set each is far more often a third set forgotten.
    sets = [] if game.ending else sets_in(game.result)
    drawn = [words("games.is-a-draw")] if sets[1:] and not lead_in(sets) else []
    return " ".join([words("games.saved", game=_described(game)), *drawn, *remarks])
