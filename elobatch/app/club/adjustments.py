"""The committee's adjustments."""

from flask import Blueprint, abort, request
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club.opened import current_club, everybody, locked_for_edit, render
from elobatch.app.visit import done, words
from elobatch.club.edit import adjustments, people
from elobatch.club.edit.editor import version_of

screen = Blueprint("adjustments", __name__)


@screen.get("/adjustments")
def show() -> str:
    """Show the club's rating adjustments, and the form for adding one."""
    club = current_club()
    seen, records = version_of(adjustments.files_of(club)), adjustments.register(club).records()
    return render("adjustments.html", club, records=records, members=everybody(club), seen=seen)


@screen.post("/adjustments")
def add() -> Response:
    """Record the posted adjustment, which sets a member's rating or changes it by some points."""
    club = current_club()
    figures = adjustments.AdjustmentFigures(fields.read("rating"), fields.read("change"))
    with locked_for_edit(club, adjustments.files_of):
        member, day = people.find(club, request.form["member"], everybody(club)), fields.required("day")
        adjustments.add(club, member, day, figures, fields.read("reason") or "", fields.read("pool"))
    return done(words("adjustments.added", name=member.name))


@screen.post("/adjustments/<int:row>/remove")
def remove(row: int) -> Response:
    """Delete the adjustment in this row of the club's register, or abort with 404."""
    club = current_club()
    with locked_for_edit(club, adjustments.files_of):
        if row not in (register := adjustments.register(club)).records():
            abort(404)
        register.remove(row)
    return done(words("adjustments.removed"))
