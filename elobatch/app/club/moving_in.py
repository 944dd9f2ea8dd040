"""The three steps of moving in: sheets, names and ratings. All they keep is in the club's files."""

from collections.abc import Iterable, Sequence

from flask import Blueprint, request, url_for
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club.cards import cards_for
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.opened import current_club, render
from elobatch.app.club.previews import preview, published
from elobatch.app.visit import words
from elobatch.club import update
from elobatch.club.edit import people
from elobatch.club.edit.editor import Editor
from elobatch.club.moving_in import names, sheets
from elobatch.club.moving_in.own_ratings import RatingColumn
from elobatch.club.moving_in.starting import Past, beginning_in_words, take_members_of
from elobatch.model.inputs.recipe import Layout
from elobatch.model.problems.findings import Finding
from elobatch.model.problems.messages import ChangedMeanwhile, has_errors
from elobatch.read.recipes.editing import recipes_in
from elobatch.render.table_reports import table_report_in_words

screen = Blueprint("moving_in", __name__)

_DOUBTS_OF_FIGURES = ("rating-columns.deviation", "rating-columns.k")
"""They bear on the first list, so they are asked before it is published."""
_MOST_OPTIONS = 30_000
"""In all the menus of names together. With more, a browser crawls; Members can still merge any two."""


@screen.get("/moving-in")
def show_sheets() -> str:
    """Show what each sheet is taken for, the questions about them, and which one lists the members."""
    club = current_club()
    found, findings = sheets.sheets_of(club), _problems_besides_names(club)
    entries = recipes_in(club.recipe_text())
    return render(
        "moving_in/sheets.html",
        club,
        sheets=found,
        members=sheets.likeliest_members(found),
        cards=cards_for(findings),
        stopped=has_errors(findings),
        answers=entries,
        skips={(each.file, each.sheet): each for each in entries if each.layout is Layout.SKIP},
        in_words=table_report_in_words,
    )


@screen.post("/moving-in/members")
def take_members() -> Response:
    """Take the posted sheet's people as the members, and go on to the names."""
    club, said = current_club(), ""
    with locked_for_edit(club):
        for sheet in (each for each in sheets.sheets_of(club) if each.key == request.form.get("members")):
            said = words("moving-in.members-taken", count=take_members_of(club, sheet), sheet=sheet.label)
    return saved(said, url_for(".show_names"))


@screen.get("/moving-in/names")
def show_names() -> str:
    """Show every name that is no member's, with the member whom it is likely to mean."""
    club = current_club()
    strangers, members = names.strangers_in(club), [each.label for each in people.all_members(club)]
    choices: tuple[list[str], ...] = ([*members, *(each.name for each in strangers)], members, [])
    others = next(each for each in choices if len(each) * len(strangers) <= _MOST_OPTIONS)
    errors = [] if strangers else [each for each in _problems_besides_names(club) if each.severity == "error"]
    return render(
        "moving_in/names.html",
        club,
        strangers=strangers,
        others=others,
        cards=cards_for(errors),
        Own=names.Own,
    )


@screen.post("/moving-in/names")
def settle_names() -> Response:
    """Record what each posted name means, and go on to the ratings."""
    club, posted = current_club(), request.form.items()
    meant = {
        field.removeprefix("name:"): each for field, each in posted if field.startswith("name:") and each
    }
    with locked_for_edit(club):
        names.settle(club, meant)
    return saved(words("moving-in.names-settled", count=len(meant)), url_for(".show_ratings"))


@screen.get("/moving-in/ratings")
def show_ratings() -> str:
    """Show the list beside the club's own last ratings, and the two ways to begin."""
    club = current_club()
    past, (outcome, stopped) = Past(club), preview(club, None)
    if not stopped and not outcome.standings:  # All its games are before its start.
        outcome, stopped = preview(club, update.UpdateRequest(club.settings.start))
    last = _chosen(past.own.columns, request.args["last"]) if "last" in request.args else past.own.last
    lines, unmatched = past.beside(outcome.standings, last)
    return render(
        "moving_in/ratings.html",
        club,
        own=past.own,
        first=past.column_in_use(),
        beginning=beginning_in_words(club.settings, words),
        is_undecided=past.is_undecided(),
        last=last,
        month=last and past.month_of(last),
        lines=lines,
        unmatched=unmatched,
        hidden_keys=outcome.hidden,
        cards=cards_for(outcome.findings) if stopped else [],
        doubts=cards_for(each for each in outcome.findings if each.key in _DOUBTS_OF_FIGURES),
        is_published=bool(published(club).lists),
        through=past.first_list(),
    )


@screen.post("/moving-in/all-games")
def rate_all_games() -> Response:
    """Rate every game, from the posted column of ratings if there is one."""
    past = Past(current_club())
    with locked_for_edit(past.editor):
        past.rate_all_games(_chosen(past.own.columns, request.form["first"]))
    return saved(words("moving-in.rates-all"))


@screen.post("/moving-in/last-ratings")
def go_on_from_last() -> Response:
    """Go on from the posted column of ratings, and keep the past as history."""
    past = Past(current_club())
    with locked_for_edit(past.editor):
        if (last := _chosen(past.own.columns, request.form["last"])) is None:
            raise ChangedMeanwhile(words("edit.changed"))
        past.go_on_from(last, fields.required("month"))
    return saved(words("moving-in.goes-on", month=words.month(str(current_club().settings.first_listed))))


def _chosen(columns: Iterable[RatingColumn], key: str) -> RatingColumn | None:
    """Return the column with this key, or None for no key. Raise ChangedMeanwhile if it is gone."""
    column = next((each for each in columns if each.key == key), None)
    if key and column is None:
        raise ChangedMeanwhile(words("edit.changed"))
    return column


def _problems_besides_names(club: Editor) -> Sequence[Finding]:
    return [each for each in preview(club, None).outcome.findings if each.code not in names.NAME_PROBLEMS]
