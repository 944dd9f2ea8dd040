"""Mend: the user's own table with its problems, and every way of putting them right."""

from dataclasses import replace

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import fields, recipe_forms, table_forms, window
from elobatch.app.cards import cards_for
from elobatch.app.rate import details, inserting, respelling
from elobatch.app.rate.desk import Desk, current_desk
from elobatch.app.rate.page import add_draft, render, take_fields, take_step
from elobatch.app.rate.settings import with_posted_settings, with_settings
from elobatch.app.visit import done, words
from elobatch.model.inputs.addresses import cell_name
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding
from elobatch.model.problems.messages import ChangedMeanwhile, UsageError
from elobatch.model.problems.remedies import Remedy
from elobatch.read.recipes import carried
from elobatch.read.recipes.editing import recipes_in
from elobatch.systems import System

screen = Blueprint("mend", __name__)


@screen.get("/mend")
def show() -> str:
    """Show the Mend page: the problems, and the file asked for or else the first that has one."""
    desk = current_desk()
    draft, run = desk.draft, desk.run()
    findings = draft.unanswered(run.findings)
    names = [each.name for each in draft.sources]
    troubled = (each.place.file for each in findings if each.place.file in names)
    asked = request.args.get("file")
    source = draft.sources[names.index(asked if asked in names else next(troubled, None) or names[0])]
    grids = _grids_of(desk, source)
    sheets = [each.place.sheet for each in findings if each.place.file == source.name]
    troubled_first = sorted(grids, key=lambda each: each.sheet not in sheets[:1])
    shown_files = window.ShownFiles(findings, run.table_reports, draft.options.columns, source.corrections)
    shown = table_forms.asked_window(source, troubled_first, draft.options.encodings, shown_files)
    return render(
        "mend.html",
        desk,
        cards=cards_for(findings),
        may_be_another_sport=draft.options.sport.pools and any(map(_suggests_another_sport, findings)),
        source=source,
        window=shown,
        recipes=recipes_in(draft.recipe_text),
        sheets=[each.sheet for each in grids if each.sheet],
    )


@screen.post("/mend/cell")
def correct() -> Response:
    """Apply the posted edit of a cell or line, then go to the cell clicked or to the next error."""
    source = _posted_source(desk := current_desk())
    if grid := table_forms.asked_grid(_grids_of(desk, source)):
        posted = table_forms.posted_corrections(grid, desk.run().table_reports)
        source = replace(source, corrections={**source.corrections, **posted})
    else:
        text = table_forms.as_text(source, desk.draft.options.encodings) or abort(404)
        row, _ = table_forms.asked_position() or abort(400)
        typed = "" if "empty-row" in request.form else request.form["value"]
        source = respelling.with_lines(text, lambda at, line: typed if at == row else line)
    add_draft(desk, desk.draft.with_sources([source]))
    clicked = request.form["next"]
    has_errors = any(each.severity == "error" and each.place.file for each in desk.run().findings)
    if has_errors and not clicked and "on-leave" not in request.form:
        return done(then=url_for("mend.show"))  # It opens at the next error.
    at = clicked or request.form["at"]
    return done(then=url_for("mend.show", file=source.name, sheet=grid and grid.sheet, at=at))


@screen.post("/mend/insert-row")
def insert_row() -> Response:
    """Insert a blank row or line above the posted cell, and go to its first cell."""
    source = _posted_source(desk := current_desk())
    row, _ = table_forms.asked_position() or abort(400)
    grids, sheet = _grids_of(desk, source), None
    if grid := table_forms.asked_grid(grids):
        draft, sheet = inserting.with_row(desk.draft, source, grids, grid, row)
    else:
        text = table_forms.as_text(source, desk.draft.options.encodings) or abort(404)
        longer = respelling.with_lines(text, lambda at, line: f"\n{line}" if at == row else line)
        draft = desk.draft.with_sources([longer])
    add_draft(desk, draft)
    return done(then=url_for("mend.show", file=source.name, sheet=sheet, at=cell_name(row, 0)))


@screen.post("/mend/table-day")
def date_table() -> Response:
    """Write the posted day in a new line above the table that begins at the posted cell."""
    source, day = _posted_source(desk := current_desk()), fields.required("day")
    row, _ = table_forms.asked_position() or (0, 0)
    grid = table_forms.asked_grid(grids := _grids_of(desk, source)) or abort(404)
    draft, sheet = inserting.with_row(desk.draft, source, grids, grid, row)
    longer = next(each for each in draft.sources if each.name == source.name)
    line = {CellAddress(sheet, row, 0): f"{words('heading.date')}: {day}"}
    return take_step(desk, draft.with_sources([replace(longer, corrections=line)]))


@screen.post("/mend/columns")
def name_columns() -> Response:
    """Store the roles that the user chose for columns, as a new draft."""
    desk = current_desk()
    columns = table_forms.with_posted_choices(desk.draft.options.columns)
    return take_step(desk, desk.draft.with_options(columns=columns))


@screen.post("/mend/recipe")
def change_recipe() -> Response:
    """Store what the user says of how to read a table in the desk's recipe, as a new draft."""
    desk = current_desk()
    if {"skip-row", "rematch"} & request.form.keys():
        _check_unchanged(_named_source(desk))
    text = recipe_forms.with_posted_change(desk.draft.recipe_text, desk.run().table_reports)
    return take_step(desk, desk.draft.with_recipe(text), recipe_forms.address_of_the_row("mend.show"))


@screen.post("/mend/same-person")
def same_person() -> Response:
    """Replace the posted `old` spelling of a name with the `new` one in all the desk's files."""
    desk, old, new = current_desk(), request.form["old"], request.form["new"]
    encodings = desk.draft.options.encodings
    changed = [
        respelling.respelt(each, _grids_of(desk, each), encodings, old, new) for each in desk.draft.sources
    ]
    if not any(changed):
        raise UsageError(words("mend.name-not-whole", name=old))
    return take_step(desk, desk.draft.with_sources(filter(None, changed)))


@screen.post("/mend/two-people")
def two_people() -> Response:
    """Record that the posted similar names are different people, or with `forget`, take that back."""
    desk, names = current_desk(), frozenset(request.form.getlist("name"))
    said = desk.draft.two_people - {names} if "forget" in request.form else desk.draft.two_people | {names}
    return take_step(desk, replace(desk.draft, two_people=said))


@screen.post("/mend/settings")
def change_settings() -> Response:
    """Apply the posted settings, and the event's name."""
    desk = current_desk()
    return take_fields(desk, details.with_typed(with_posted_settings(desk.draft), request.form))


@screen.post("/mend/plain-elo")
def use_plain_elo() -> Response:
    """Rate the files by plain Elo, and go to the result."""
    desk = current_desk()
    return take_step(desk, with_settings(desk.draft, {"system": System.ELO}), url_for("results.changes"))


@screen.post("/mend/undo")
def undo() -> Response:
    """Take back the desk's last edit. Raises ChangedMeanwhile if the page was out of date."""
    desk = current_desk()
    if request.form["seen"] != str(len(desk.drafts)):
        raise ChangedMeanwhile(words("edit.changed"))
    del desk.drafts[max(len(desk.drafts) - 1, 1) :]
    return done()


def _suggests_another_sport(finding: Finding) -> bool:
    """True for an error that plain Elo would mend. A stray unknown result is more likely a slip."""
    return (
        finding.severity == "error"
        and Remedy.SYSTEM in finding.remedies
        and finding.key != "unknown-result.chess"
    )


def _posted_source(desk: Desk) -> Source:
    """Return the file that the form names. Raise ChangedMeanwhile if its rows may have moved since."""
    _check_unchanged(source := _named_source(desk))
    return source


def _named_source(desk: Desk) -> Source:
    """Return the desk's file that the form names, or abort with 404."""
    return next((each for each in desk.draft.sources if each.name == request.form["file"]), None) or abort(
        404
    )


def _check_unchanged(source: Source) -> None:
    """Raise ChangedMeanwhile if the form showed another version of the file, whose rows may have moved."""
    if "seen" in request.form and request.form["seen"] != source.checksum():
        raise ChangedMeanwhile(words("edit.changed"))


def _grids_of(desk: Desk, source: Source) -> list[Grid]:
    """Return the sheets that were read from one of the desk's files."""
    return [each for each in desk.run().grids if each.file == source.name and each.sheet != carried.SHEET]
