"""The members: listing them, adding one, and renaming or hiding one."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import charts, fields
from elobatch.app.club.opened import changing, current_club, everybody, latest_list, published, render
from elobatch.app.visit import done, words
from elobatch.club.edit import members
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.members import Member
from elobatch.model import days
from elobatch.model.club import Standing
from elobatch.model.problems import UsageError

screen = Blueprint("members", __name__)

_OLDEST = 110


@screen.get("/members")
def show() -> str:
    club = current_club()
    lines = {(each.name, each.id or ""): each for each in reversed(latest_list(club))}
    rows = [(each, _line_of(each, lines)) for each in everybody(club)]
    return render("members.html", club, rows=rows)


def _line_of(member: Member, lines: dict[tuple[str, str], Standing]) -> Standing | None:
    """Until the next update, a list has a renamed member under what is now an alias."""
    keys = ((name, id) for name in (member.name, *member.aliases) for id in (member.id, ""))
    return next((lines[key] for key in keys if key in lines), None)


@screen.get("/member")
def one() -> str:
    club = current_club()
    seen, member = version_of(members.files_of(club)), _asked(club)
    line = _line_of(member, {(each.name, each.id or ""): each for each in reversed(latest_list(club))})
    ratings = {
        period: each.rating
        for period, standings in published(club).items()
        for each in standings
        if line and (each.key, each.pool) == (line.key, line.pool) and each.rating
    }
    axes = (
        [charts.Axis(0, len(ratings) - 1, []), charts.Axis.around([*ratings.values()])]
        if len(ratings) > 1
        else []
    )
    return render("member.html", club, member=member, line=line, ratings=ratings, axes=axes, seen=seen)


@screen.post("/members")
def add() -> Response:
    club, name = current_club(), fields.required("name")
    rating, born = fields.read("rating"), fields.read("birth_year")
    if rating is not None and not club.settings.system.rules.scale.has_rating(rating):
        raise UsageError(words(f"problem.bad-rating.{club.settings.system.rules.scale.name}", value=rating))
    if born is not None and born not in range(days.today().year - _OLDEST, days.today().year + 1):
        raise UsageError(words("members.bad-year", value=born))
    cells = {
        "rating": float(rating or 0) or "",
        "birth-year": float(born or 0) or "",
        "id": fields.read("id") or "",
    }
    with changing(club):
        members.add(club, name, cells)
    return done(words("members.added", name=name))


@screen.post("/member")
def change() -> Response:
    club = current_club()
    with changing(club, members.files_of):
        member = _asked(club)
        wanted = member._replace(
            name=fields.required("name"),
            aliases=members.split_aliases(fields.read("aliases") or ""),
            group=fields.read("group") or "",
            hidden=fields.read("hidden"),
            left=fields.read("left"),
        )
        members.change(club, member, wanted)
    return done(words("members.saved", name=wanted.name), url_for("members.show"))


@screen.post("/member/alias")
def add_alias() -> Response:
    """The answer to "same person?"."""
    club, alias = current_club(), request.form["alias"]
    with changing(club):
        named = (each for each in everybody(club) if each.name == request.form["member"])
        member = next(named, Member(request.form["member"]))
        members.change(club, member, member._replace(aliases=(*member.aliases, alias)))
    return done(words("members.alias-added", name=member.name, alias=alias))


def _asked(club: Editor) -> Member:
    return next((each for each in everybody(club) if each.label == request.args["member"]), None) or abort(
        404
    )
