"""The members: listing them, adding one, and renaming or hiding one."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import charts, fields
from elobatch.app.club.opened import current_club, everybody, latest_list, locked_for_edit, published, render
from elobatch.app.visit import done, words
from elobatch.club import hiding
from elobatch.club.edit import members
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.people import Member
from elobatch.identity.names import split_aliases
from elobatch.model.ratings.club import Standing

screen = Blueprint("members", __name__)


@screen.get("/members")
def show() -> str:
    """Show all the club's members, each with their row of the latest rating list."""
    club = current_club()
    return render("members.html", club, rows=_with_standings(club, everybody(club)))


def _with_standings(club: Editor, chosen: list[Member]) -> list[tuple[Member, Standing | None]]:
    """Pair each member with their row of the latest rating list, or None.

    Until the next update, the list has a renamed member under what is now an alias.
    """
    lines = {(each.name, each.id or ""): each for each in reversed(latest_list(club))}

    def line_of(member: Member) -> Standing | None:
        """Return the member's row of the list, found under any of their names, or None."""
        keys = ((name, id) for name in member.names for id in (member.id, ""))
        return next((lines[key] for key in keys if key in lines), None)

    return [(each, line_of(each)) for each in chosen]


@screen.get("/member")
def one() -> str:
    """Show the page of the member that the query names, with a chart of their published ratings."""
    club = current_club()
    seen = version_of(members.files_of(club))
    ((member, line),) = _with_standings(club, [_requested_member(club)])
    ratings = {
        period: each.rating
        for period, standings in published(club).items()
        for each in standings
        if line and (each.key, each.pool) == (line.key, line.pool) and each.rating
    }
    return render("member.html", club, member=member, line=line, course=charts.Course.of(ratings), seen=seen)


@screen.post("/members")
def add() -> Response:
    """Add the posted member to the club, with any ID, rating and year of birth."""
    club, name = current_club(), fields.required("name")
    new = Member(name, fields.read("id") or "", rating=fields.read("rating"))
    with locked_for_edit(club):
        members.add(club, new, fields.read("birth_year"))
    return done(words("members.added", name=name))


@screen.post("/member")
def change() -> Response:
    """Save the posted details of a member. Hiding one also takes them out of the published files."""
    club = current_club()
    with locked_for_edit(club, members.files_of):
        member = _requested_member(club)
        wanted = member._replace(
            name=fields.required("name"),
            id=fields.read("id") or "",
            aliases=split_aliases(fields.read("aliases") or ""),
            group=fields.read("group") or "",
            hidden=fields.read("hidden"),
            left=fields.read("left"),
        )
        members.change(club, member, wanted)
    if wanted.hidden:
        hiding.hide(club.folder, club.settings)
    return done(words("members.saved", name=wanted.name), url_for("members.show"))


@screen.post("/member/alias")
def add_alias() -> Response:
    """Add the posted alias to a member's names. This is the answer to "same person?"."""
    club, alias = current_club(), request.form["alias"]
    with locked_for_edit(club):
        named = (each for each in everybody(club) if each.name == request.form["member"])
        member = next(named, Member(request.form["member"]))
        members.change(club, member, member._replace(aliases=(*member.aliases, alias)))
    return done(words("members.alias-added", name=member.name, alias=alias))


def _requested_member(club: Editor) -> Member:
    """Return the member whose label the query gives, or abort with 404."""
    by_label = {each.label: each for each in everybody(club)}
    return by_label.get(request.args["member"]) or abort(404)
