"""Mend: the user's own table with its problems, and every way of putting them right."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import fields, recipe_forms, table_forms, uploads, window
from elobatch.app.cards import cards_for
from elobatch.app.rate import respelling
from elobatch.app.rate.desk import LISTS, OPTION_CONTROLS, Desk, Draft, current_desk, settings_of
from elobatch.app.rate.page import render
from elobatch.app.visit import done, words
from elobatch.engine.options import Options
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import ChangedMeanwhile, UsageError
from elobatch.read.recipes.editing import recipes_in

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
        source=source,
        window=shown,
        recipes=recipes_in(draft.recipe_text),
        sheets=[each.sheet for each in grids if each.sheet],
    )


@screen.post("/mend/cell")
def correct() -> Response:
    """Apply the posted edit of a cell or line, then go to the cell clicked or to the next error."""
    desk = current_desk()
    named = (each for each in desk.draft.sources if each.name == request.form["file"])
    source = next(named, None) or abort(404)
    if grid := table_forms.asked_grid(_grids_of(desk, source)):
        source = replace(source, corrections={**source.corrections, **table_forms.posted_corrections(grid)})
    else:
        text = table_forms.as_text(source, desk.draft.options.encodings) or abort(404)
        row, _ = table_forms.asked_position() or abort(400)
        typed = "" if "empty-row" in request.form else request.form["value"]
        source = respelling.with_lines(text, lambda at, line: typed if at == row else line)
    desk.drafts.append(desk.draft.with_sources([source]))
    clicked = request.form["next"]
    has_errors = any(each.severity == "error" and each.place.file for each in desk.run().findings)
    if has_errors and not clicked and "on-leave" not in request.form:
        return done(then=url_for("mend.show"))  # It opens at the next error.
    at = clicked or request.form["at"]
    return done(then=url_for("mend.show", file=source.name, sheet=grid and grid.sheet, at=at))


@screen.post("/mend/columns")
def name_columns() -> Response:
    """Store the roles that the user chose for columns, as a new draft."""
    desk = current_desk()
    columns = table_forms.with_posted_choices(desk.draft.options.columns)
    return _push_draft(desk, desk.draft.with_options(columns=columns))


@screen.post("/mend/recipe")
def change_recipe() -> Response:
    """Store what the user says of how to read a table in the desk's recipe, as a new draft."""
    desk = current_desk()
    text = recipe_forms.with_posted_change(desk.draft.recipe_text, desk.run().table_reports)
    return _push_draft(desk, desk.draft.with_recipe(text))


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
    return _push_draft(desk, desk.draft.with_sources(filter(None, changed)))


@screen.post("/mend/two-people")
def two_people() -> Response:
    """Record that the posted similar names are different people, which silences their warning."""
    desk, names = current_desk(), frozenset(request.form.getlist("name"))
    return _push_draft(desk, replace(desk.draft, two_people=desk.draft.two_people | {names}))


@screen.post("/mend/settings")
def change_settings() -> Response:
    """Apply the posted settings, resetting those that are blank or do not apply to the system."""
    desk, usual = current_desk(), Options()
    changes: dict[str, Any] = fields.changes(OPTION_CONTROLS, desk.draft.options)
    meaningful = settings_of(changes.get("system") or desk.draft.options.system)
    changes |= {name: None for name in OPTION_CONTROLS if name not in meaningful}
    values = {name: getattr(usual, name) if value is None else value for name, value in changes.items()}
    return _push_draft(desk, desk.draft.with_options(**values))


@screen.post("/mend/add/<any(files, players, fide_list):kind>")
def add_files(kind: str) -> Response:
    """Add the uploads to the desk as results, lists of players or FIDE lists, according to `kind`.

    One with a name that the desk has already takes that file's place.
    """
    desk, new = current_desk(), uploads.received()
    draft = _without_files(desk.draft, {each.name for each in new})
    if kind == "files":
        return _push_draft(desk, draft.with_files(new))
    return _push_draft(desk, draft.with_options(**{kind: getattr(draft.options, kind) + new}))


@screen.post("/mend/remove")
def remove_file() -> Response:
    """Take the posted file off the desk, unless it is the last file of results."""
    desk = current_desk()
    return _push_draft(desk, _without_files(desk.draft, {request.form["file"]}))


@screen.post("/mend/undo")
def undo() -> Response:
    """Take back the desk's last edit. Raises ChangedMeanwhile if the page was out of date."""
    desk = current_desk()
    if request.form["seen"] != str(len(desk.drafts)):
        raise ChangedMeanwhile(words("edit.changed"))
    del desk.drafts[max(len(desk.drafts) - 1, 1) :]
    return done()


def _without_files(draft: Draft, names: set[str]) -> Draft:
    """Return a copy of the draft without the files, lists of players or FIDE lists that have these names."""

    def kept(sources: tuple[Source, ...]) -> tuple[Source, ...]:
        return tuple(each for each in sources if each.name not in names)

    lists = {kind: kept(getattr(draft.options, kind)) for kind in LISTS}
    return replace(draft.with_options(**lists), files=kept(draft.files))


def _grids_of(desk: Desk, source: Source) -> list[Grid]:
    """Return the sheets that were read from one of the desk's files."""
    return [each for each in desk.run().grids if each.file == source.name]


def _push_draft(desk: Desk, draft: Draft) -> Response:
    """Make `draft` the desk's current one and redirect back. Raises UsageError if it has no files."""
    if not draft.files:
        raise UsageError(words("mend.last-file"))
    desk.drafts.append(draft)
    return done()
