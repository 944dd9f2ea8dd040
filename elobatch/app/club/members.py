"""The members: listing them, and adding, correcting, merging or removing one."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from elobatch.app import charts, fields
from elobatch.app.cards import message_of
from elobatch.app.club import shown_fields
from elobatch.app.club.cards import cards_for
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.lists import told_apart
from elobatch.app.club.opened import current_club, render
from elobatch.app.club.previews import everybody, preview, published, recount_members
from elobatch.app.visit import done, words
from elobatch.club.edit import member_changes, members, people, trial
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.store.rewriting import can_be_rewritten
from elobatch.identity.names import split_aliases
from elobatch.model.problems.messages import ChangedMeanwhile, Stopped, UsageError
from elobatch.model.ratings.club import Standing
from elobatch.render.club.public import ranked

screen = Blueprint("members", __name__)

_FIGURES = ("rating", "birth_year", *people.FIGURES)
_DETAILS = ("name", *_FIGURES, "id", "fide_id", "aliases", "group", "joined", "left", "hidden", "guest")
"""The fields of a member's form, which are those of Member too."""


class Effect(NamedTuple):
    """What an edit would do to the live list."""

    moves: list[trial.Move] | None = None
    """None if there is no list to compare, before or after."""
    obstacles: Sequence[str] = ()
    """The errors that rule it out."""
    new_names: Sequence[str] = ()
    """The names in the results that the list would then ask about."""


@screen.get("/members")
def show() -> str:
    """Show all the club's members, each with their line of the latest published list."""
    club = current_club()
    everyone = everybody(club)
    read_only = [each.name for each in club.folder.tables("members") if not can_be_rewritten(each)]
    lines, cards = _published_lines(club, everyone), cards_for(people.errors_in_tables(club))
    return render("members.html", club, lines=lines, cards=cards, read_only=[] if cards else read_only)


def _published_lines(club: Editor, everyone: list[Member]) -> dict[Member, Standing | None]:
    """Map each member to their first line of the latest list, with the rank that is published, or to None."""
    archive = published(club)
    keys = people.keys_by_row(club, archive.people) if archive.lists else {}
    keys_by_identity = {(each.name, each.id, each.fide_id): each.key for each in archive.people}
    public = ranked([each for each in archive.latest if each.key not in archive.hidden])
    lines = {each.key: each for each in (*reversed(archive.latest), *reversed(public))}
    return {
        each: lines.get((keys.get(each.place) if each.place else keys_by_identity.get(each.identity)) or "")
        for each in everyone
    }


@screen.get("/member")
@screen.get("/member/<any(change, merge, remove):proposed>", endpoint="proposal")
def one(proposed: str = "") -> str | Response:
    """Show a member's page, with the effect of any correction, merger or removal that is proposed."""
    club = current_club()
    everyone = everybody(club)
    if (member := _named(request.args["member"], everyone)) is None:
        return redirect(url_for("members.show"))
    wanted, into = _with_details(member, request.args), _named(request.args.get("into", ""), everyone)
    effect = None
    if proposed == "merge" and into:
        effect = _effect_of(club, lambda copy: member_changes.merge(copy, member, into))
    elif proposed == "remove":
        effect = _effect_of(club, lambda copy: member_changes.remove(copy, member))
    elif proposed == "change":
        under_old_name = wanted._replace(name=member.name)  # Or they would seem to be somebody else.
        effect = _effect_of(club, lambda copy: member_changes.change(copy, member, under_old_name))
    line = _published_lines(club, [member])[member]
    ratings = {
        period: each.rating
        for period, standings in published(club).lists.items()
        for each in standings
        if line and (each.key, each.pool) == (line.key, line.pool) and each.rating
    }
    return render(
        "member.html",
        club,
        member=member,
        wanted=wanted,
        figures=_figures_in_use(club),
        proposed=proposed,
        into=into,
        effect=effect,
        others=[each for each in everyone if each != member],
        line=line,
        course=charts.Course.of(ratings),
        seen=_version_of(member),
        previewed=_version_previewed(wanted),
    )


def _figures_in_use(club: Editor) -> list[str]:
    """Return those of a member's further figures that the club's rules take into account."""
    rules = club.settings.system.rules
    applies = {
        ("own_k",): "k" in rules.heeds,
        ("previous_games", "peak"): rules.scale.official,
        ("rapid_rating", "blitz_rating"): club.settings.keeps_pools,
        ("deviation", "volatility"): rules.scale.has_deviation,
    }
    return [name for names, is_used in applies.items() if is_used for name in names]


def _effect_of(club: Editor, edit: Callable[[Editor], None]) -> Effect:
    """Try the edit on a copy of the club, and return who would move, or what stands in its way."""
    before = preview(club, None)
    try:
        after = trial.live_list_after(club, edit)
    except UsageError as error:
        return Effect(obstacles=[str(error)])
    except Stopped as error:
        errors = [] if before.stopped else [each for each in error.findings if each.severity == "error"]
        questions = [each for each in errors if each.code == "name-close-to-member"]
        obstacles = [message_of(each) for each in errors if each not in questions]
        return Effect(None, obstacles, [str(each.details["name"]) for each in questions])
    if before.stopped:
        return Effect()
    return Effect(trial.moves_between(told_apart(before.outcome.standings), told_apart(after.standings)))


@screen.post("/members")
def add() -> Response:
    """Add the posted member to the club. If another has the name, first ask whether they are two people."""
    club, new = current_club(), _with_details(Member(fields.required("name")), request.form)
    try:
        with locked_for_edit(club):
            if "namesake" in request.form:
                new = member_changes.add_namesake(club, new._replace(joined=fields.required("joined")))
            else:
                members.add(club, new)
    except members.NameTaken as taken:
        return done(then=url_for("members.show", namesake=taken.owner.label, **_typed_details()))
    back = url_for("members.show") if "namesake" in request.form else None
    alike = [words("members.close-to", name=each.label) for each in people.close_to(new, everybody(club))]
    return saved(" ".join([words("members.added", name=new.label), *alike[:1]]), back)


@screen.post("/member")
def change() -> Response:
    """Save the posted details of a member. A change that can move ratings is shown first."""
    club, label = current_club(), request.args["member"]
    with locked_for_edit(club):
        if (member := _named(label, everybody(club))) is None:
            raise ChangedMeanwhile(words("edit.changed"))
        # After a merger, the label leads to somebody else.
        touched = shown_fields.touched(_texts_of(member), resting_on=("name", "id"))
        wanted = _with_details(member, request.form, touched)._replace(name=fields.required("name"))
        members.check_figures(club, wanted)
        is_far_reaching = _can_move_ratings(member, wanted) or _leaves_published_lists(club, member, wanted)
        if is_far_reaching and request.form.get("previewed") != _version_previewed(wanted):
            typed = _typed_details().items()
            differing = {name: text for name, text in typed if getattr(member, name) != getattr(wanted, name)}
            return done(then=url_for("members.proposal", proposed="change", member=label, **differing))
        member_changes.change(club, member, wanted)
    key = "saved" if wanted.hidden == member.hidden else "now-hidden" if wanted.hidden else "now-shown"
    return saved(words(f"members.{key}", name=wanted.label), url_for("members.show"))


@screen.post("/member/merge")
def merge() -> Response:
    """Make the member that the query names one with the posted member, whose name stays. Show that first."""
    club = current_club()
    if "previewed" not in request.form:
        return _propose_merger(request.args["member"], request.form["into"])
    with locked_for_edit(club):
        member, kept = _unchanged_member(club), people.find(club, request.form["into"], everybody(club))
        member_changes.merge(club, member, kept)
    recount_members(club)
    return saved(words("members.alias-added", name=kept.name, alias=member.label), url_for("members.show"))


@screen.post("/member/remove")
def remove() -> Response:
    """Remove the row and the adjustments of the member that the query names."""
    club = current_club()
    with locked_for_edit(club):
        member_changes.remove(club, member := _unchanged_member(club))
    recount_members(club)
    return saved(words("members.removed", name=member.label), url_for("members.show"))


@screen.post("/member/alias")
def add_alias() -> Response:
    """Add the posted alias to a member's names. This is the answer to "same person?"."""
    club, name, alias = current_club(), request.form["member"], request.form["alias"]
    with locked_for_edit(club):
        everyone = everybody(club)
        member = _named(name, everyone) or next(
            iter(people.members_matching([name], everyone)[0]), Member(name)
        )
        duplicate = _named(alias, everyone) or Member(alias)
        if alias not in duplicate.names and duplicate.has_namesake:  # It is a label, as `Ada Soto (17)` is.
            members.add_alias(club, member, alias)
        elif duplicate != member:
            if duplicate.place:
                return _propose_merger(duplicate.label, member.label)
            member_changes.merge(club, duplicate, member)
    return saved(words("members.alias-added", name=member.label, alias=alias))


def _propose_merger(duplicate: str, kept: str) -> Response:
    return done(then=url_for("members.proposal", proposed="merge", member=duplicate, into=kept))


def _can_move_ratings(member: Member, wanted: Member) -> bool:
    """True if the change is to a figure that ratings start from, or takes a spelling away."""
    figures_differ = any(getattr(member, name) != getattr(wanted, name) for name in _FIGURES)
    return figures_differ or not set(member.aliases) <= set(wanted.names)


def _leaves_published_lists(club: Editor, member: Member, wanted: Member) -> bool:
    """True if the change has the member leave before the latest list, as a mistyped year would."""
    if wanted.left is None or wanted.left == member.left:
        return False
    return f"{wanted.left:%Y-%m}" < max(published(club).lists, default="")


def _with_details(member: Member, form: "MultiDict[str, str]", names: Sequence[str] = _DETAILS) -> Member:
    """Return the member with whichever of the named details the form has."""
    details: dict[str, Any] = {}
    for name in names:
        # A figure is shown rounded, so one that was not touched must not be read back.
        if name in form and form.getlist(name)[-1] != fields.as_typed(name, getattr(member, name)):
            value = fields.read(name, form)
            details[name] = Member._field_defaults.get(name, "") if value is None else value
    if details.get("aliases"):
        details["aliases"] = split_aliases(details["aliases"])
    return member._replace(**details)


def _typed_details() -> dict[str, Any]:
    """Return the posted details as they were typed, to hand on in an address."""
    return {name: request.form.getlist(name)[-1] for name in _DETAILS if name in request.form}


def _version_of(member: Member) -> str:
    """Return a hash of a member's details, which does not change when their row moves."""
    return shown_fields.version(_texts_of(member))


def _version_previewed(wanted: Member) -> str:
    """Return a hash of the details whose effect a preview shows. A group has none."""
    return _version_of(wanted._replace(group=""))


def _texts_of(member: Member) -> dict[str, str]:
    """Return a member's details as their form shows them."""
    return shown_fields.texts_of(member, _DETAILS) | {"aliases": " | ".join(member.aliases)}


def _named(label: str, everyone: list[Member]) -> Member | None:
    """Return the member who has this label, or had it before a change of name."""
    fitting = [each for each in everyone if each.label == label] or people.by_written_name(everyone).get(
        label
    )
    return min(fitting, key=lambda each: str(each.joined or "")) if fitting else None


def _unchanged_member(club: Editor) -> Member:
    """Return the member whom the query names. Raise ChangedMeanwhile unless they are as the form showed."""
    member = _named(request.args["member"], everybody(club))
    if member is None or _version_of(member) != request.form["seen"]:
        raise ChangedMeanwhile(words("edit.changed"))
    return member
