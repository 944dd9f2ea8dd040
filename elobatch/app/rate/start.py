"""The first screen: giving files, a pasted table, or the example."""

from importlib.resources import files

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from elobatch.app import uploads
from elobatch.app.club.folders import keep_as_recent
from elobatch.app.club.opened import open_club
from elobatch.app.rate.desk import desks
from elobatch.app.rate.files import open_desk
from elobatch.app.visit import words, workspace
from elobatch.club.store.folder import Folder
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError

screen = Blueprint("start", __name__)

_ROUND_ROBIN_SIZES = range(3, 21)


@screen.get("/")
def show() -> str | Response:
    """Show the start page with recent desks, or on launch go to the club that the app was started in."""
    if "key" in request.args and workspace.folder and Folder(workspace.folder).settings.is_file():
        address = url_for("games.show", club=open_club(workspace.folder), key=workspace.key)
        return keep_as_recent(redirect(address), workspace.folder)
    return render_template("rate/start.html", desks=list(desks().values())[::-1], sizes=_ROUND_ROBIN_SIZES)


@screen.post("/rate")
def from_files() -> Response:
    """Open a new desk with the uploaded files, and redirect to its results."""
    return open_desk(uploads.received())


@screen.post("/rate/pasted")
def from_text() -> Response:
    """Open a new desk with the pasted table, and redirect to its results."""
    if not request.form["table"].strip():
        raise UsageError(words("failure.no-files"))
    return open_desk([Source(f"{words('start.pasted')}.txt", request.form["table"].encode())])


@screen.post("/rate/example")
def from_example() -> Response:
    """Open a new desk with the bundled example tournament, and redirect to its results."""
    return open_desk([Source("example.csv", files(__package__).joinpath("example.csv").read_bytes())])


@screen.get("/template")
def blank_template() -> Response:
    """Send the blank tournament workbook as a download, with a round robin's pairings if the query asks."""
    from elobatch.render.workbook import template  # openpyxl is slow to load.

    players = request.args.get("players", type=int)
    if players is not None and players not in _ROUND_ROBIN_SIZES:
        abort(400)

    path = workspace.new_file(".xlsx")
    template.write(path, words, players)
    return send_file(path, as_attachment=True, download_name="tournament.xlsx")
