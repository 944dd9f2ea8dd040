"""The committee's adjustments."""

from flask import Blueprint, abort, request
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club.opened import changing, current_club, everybody, render
from elobatch.app.visit import done, words
from elobatch.club.edit import adjustments, members
from elobatch.club.edit.editor import version_of
from elobatch.model.problems import UsageError

screen = Blueprint("adjustments", __name__)


@screen.get("/adjustments")
def show() -> str:
    club = current_club()
    seen, records = version_of(adjustments.files_of(club)), adjustments.register(club).records()
    return render("adjustments.html", club, records=records, members=everybody(club), seen=seen)


@screen.post("/adjustments")
def add() -> Response:
    club = current_club()
    rating, change, scale = fields.read("rating"), fields.read("change"), club.settings.system.rules.scale
    if (rating is None) == (change is None):
        raise UsageError(words("adjustments.one-figure"))
    if rating is not None and not scale.has_rating(rating):
        raise UsageError(words(f"problem.bad-rating.{scale.name}", value=rating))
    if scale.official and isinstance(change, float):
        raise UsageError(words("problem.bad-adjustment.change", value=change))
    with changing(club, adjustments.files_of):
        member, pool = members.find(club, request.form["member"], everybody(club)), fields.read("pool")
        adjustments.register(club).add(
            {
                "date": fields.required("day"),
                "name": member.name,
                "id": member.id or member.fide_id if member.has_namesake else "",
                "rating" if change is None else "change": float(rating if change is None else change),
                "reason": fields.read("reason") or "",
                "pool": club.clubs_words(f"pool.{pool}") if pool else "",
            }
        )
    return done(words("adjustments.added", name=member.name))


@screen.post("/adjustments/<int:row>/remove")
def remove(row: int) -> Response:
    club = current_club()
    with changing(club, adjustments.files_of):
        if row not in (register := adjustments.register(club)).records():
            abort(404)
        register.remove(row)
    return done(words("adjustments.removed"))
