"""A club's files: adding results, looking into one, correcting it, and setting it aside."""

from pathlib import Path

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import fields, recipe_forms, table_forms, uploads, window
from elobatch.app.cards import cards_for
from elobatch.app.club.opened import current_club, locked_for_edit, preview, render
from elobatch.app.visit import done, words
from elobatch.club.edit import results, settings
from elobatch.club.edit.editor import Editor, version_of
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import UsageError
from elobatch.read.files import Inputs
from elobatch.read.recipes.editing import recipes_in

screen = Blueprint("files", __name__)


@screen.get("/files")
def show() -> str:
    """Show the club's files of results, the most recently changed first."""
    club = current_club()
    files = sorted(results.files_of(club).items(), key=lambda each: -each[1].stat().st_mtime)
    return render("files.html", club, names=[name for name, _ in files])


@screen.post("/files")
def add() -> Response:
    """Copy the uploaded files into the club's results, and say how many were new."""
    club, sources = current_club(), uploads.received()
    with locked_for_edit(club):
        count = results.add(club, sources, replace=fields.read("replace"))
    return done(words("files.added", count=count) if count else words("files.none-new"))


@screen.get("/file")
def one() -> str:
    """Show the content of the club's file that the query names, with its problems marked."""
    club = current_club()
    source, path = _requested_file(club)
    seen, inputs = version_of([path]), _read_alone(club, source, path)
    findings = [each for each in preview(club, None).outcome.findings if each.place.file == source.name]
    shown_files = window.ShownFiles(findings, inputs.context.table_reports, club.settings.columns, {})
    shown = table_forms.asked_window(source, inputs.grids, club.settings.encodings, shown_files)
    return render(
        "file.html",
        club,
        source=source,
        window=shown,
        recipes=recipes_in(club.recipe_text()),
        sheets=[each.sheet for each in inputs.grids if each.sheet],
        cards=cards_for(findings),
        seen=seen,
    )


@screen.post("/file/cell")
def correct() -> Response:
    """Save the posted edit of a cell into the club's file, and return to that file's page."""
    club = current_club()
    source, path = _requested_file(club)
    with locked_for_edit(club, lambda _: [path]):
        grid = (path != club.folder.recipe and table_forms.asked_grid(club.grids(source))) or abort(404)
        club.save(club.draft(source, table_forms.posted_corrections(grid)))
    address = url_for(
        "files.one", file=source.name, sheet=grid.sheet, at=request.form["next"] or request.form["at"]
    )
    return done(words("files.corrected", file=source.name), address)


@screen.post("/file/columns")
def name_columns() -> Response:
    """Save the posted roles of columns in the club's settings.

    They hold for all the club's files, so a column needs a heading: its letter would be too little to go by.
    """
    club = current_club()
    if (letter := request.form.get("letter")) and any(request.form.getlist("role")):
        raise UsageError(words("files.needs-heading", column=letter))
    with locked_for_edit(club):
        settings.name_columns(club, table_forms.with_posted_choices(club.settings.columns))
    return done(words("settings.saved"))


@screen.post("/file/recipe")
def change_recipe() -> Response:
    """Save what the user says of how to read a table in the club's recipe."""
    club = current_club()
    with locked_for_edit(club):
        reports = (
            _read_alone(club, *_requested_file(club)).context.table_reports if "at" in request.form else ()
        )
        club.write(club.folder.recipe, recipe_forms.with_posted_change(club.recipe_text(), reports).encode())
    return done(words("files.recipe-saved"))


@screen.post("/file/month")
def put_in_month() -> Response:
    """Date the posted file of results, by putting the posted month at the start of its name."""
    club, month = current_club(), fields.required("month")
    with locked_for_edit(club):
        results.put_in_month(club, _requested_results_path(club), str(month))
    return done(words("files.dated", month=words.month(str(month))), url_for("files.show"))


@screen.post("/file/set-aside")
def set_aside() -> Response:
    """Move the posted file of results to the set-aside folder, where updates do not read it."""
    club = current_club()
    with locked_for_edit(club):
        results.set_aside(club, _requested_results_path(club))
    return done(words("files.is-set-aside", folder=club.folder.set_aside.name), url_for("files.show"))


def _read_alone(club: Editor, source: Source, path: Path) -> Inputs:
    """Return what reading one of the club's files gives. Its recipe is no table, and gives nothing."""
    inputs = club.inputs()
    if path.parent != club.folder.root:
        inputs.read_events([source])
    elif path != club.folder.recipe:
        inputs.read_players(source, members=True)
    return inputs


def _requested_file(club: Editor) -> tuple[Source, Path]:
    """Return the source and path of the club's file that the request names, or abort with 404.

    Only a file that an update reads can be asked for.
    """
    known = {
        club.folder.source(path).name: path for path in [*club.folder.inputs(), *club.folder.other_files()]
    }
    path = known.get(request.values["file"]) or abort(404)
    return club.folder.source(path, in_folder=True), path


def _requested_results_path(club: Editor) -> Path:
    """Return the path of the file of results that the form names, or abort with 404."""
    others = {club.folder.source(path).name: path for path in club.folder.other_files()}
    return (others | results.files_of(club)).get(request.form["file"]) or abort(404)
