"""A club's files: adding results, looking into one, correcting it, setting it aside and putting it back."""

from pathlib import Path
from typing import get_args

from flask import Blueprint, abort, flash, request, url_for
from werkzeug import Response

from elobatch.app import fields, recipe_forms, table_forms, uploads, window
from elobatch.app.club import upload_messages
from elobatch.app.club.cards import cards_for
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.opened import current_club, render
from elobatch.app.club.previews import preview
from elobatch.app.visit import done, words
from elobatch.club.edit import member_import, members, people, results, rounds, settings
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.file_names import may_come_again, shown_name
from elobatch.club.inputs.members_sheet import sheets_of_members
from elobatch.club.moving_in import corrections, versions
from elobatch.club.moving_in.sheet_answers import carried_to_members
from elobatch.club.store.folder import TableName
from elobatch.club.store.set_aside import files_set_aside
from elobatch.model.choices import Pool
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import ChangedMeanwhile, UsageError
from elobatch.read.files import Inputs
from elobatch.read.recipes.editing import recipes_in
from elobatch.read.values.dates import month_named

screen = Blueprint("files", __name__)

_MEMBERS_ROLES = (
    *("given-name", "aliases", "group", "hidden", "guest", "joined", "left"),
    *("previous-games", "rapid-rating", "blitz-rating"),
)
"""What a column's menu offers in a club, besides what it does for an event."""


@screen.get("/files")
def show() -> str:
    """Show the club's files of results, the most recently changed first, and those that were set aside."""
    club = current_club()
    files = sorted(results.files_of(club).items(), key=lambda each: -each[1].stat().st_mtime)
    put_away = {
        club.folder.source(path).name: club.folder.source(home).name
        for path, home in files_set_aside(club.folder).items()
    }
    tables = [each.name for stem in get_args(TableName) for each in club.folder.tables(stem)]
    return render("files.html", club, names=[name for name, _ in files], put_away=put_away, tables=tables)


@screen.post("/files")
def add() -> Response:
    """Take in the uploaded results and lists of members, and say what was made of each."""
    club, sources, replace = current_club(), uploads.received(), fields.read("replace")
    with locked_for_edit(club):
        renewed = versions.renew(club, sources, wholly=replace)
        sources = tuple(each for each in sources if each not in renewed)
        read = {each: results.read_alone(club, each) for each in sources}
        lists = [each for each in sources if member_import.is_a_members_list(read[each])]
        others = {each: inputs for each, inputs in read.items() if each not in lists}
        said = (
            upload_messages.of_results(others, results.add(club, list(others), replace=replace))
            if others
            else []
        )
        for each in lists:
            said += upload_messages.of_members(each, member_import.take_in(club, each, overwrite=replace))
    said += [each.in_words(club) for each in renewed.values()]
    return saved(" ".join(said), url_for("files.show" if others or renewed else "members.show"))


@screen.errorhandler(results.FileNameTaken)
def offer_to_replace(error: results.FileNameTaken) -> Response:
    """Say that a file's name is taken on the Files screen, which has the box for replacing."""
    flash(str(error), "warning")
    return done(then=url_for("files.show"))


@screen.post("/file/members")
def take_in_members() -> Response:
    """Take the people of one of the club's files into the members table, and set it aside if it has no games.

    The members table itself, if it is one that cannot be saved, so gives way to a plain one.
    """
    club = current_club()
    source, path = _requested_file(club)
    with locked_for_edit(club):
        source = Source(source.name, path.read_bytes())
        if path.parent == club.folder.root or member_import.is_a_members_list(
            results.read_alone(club, source)
        ):
            results.set_aside(club, path)
        imported = member_import.take_in(club, source, overwrite=False)
    return saved(" ".join(upload_messages.of_members(source, imported)), url_for("members.show"))


@screen.get("/file")
def one() -> str:
    """Show the content of the club's file that the query names, with its problems marked."""
    club = current_club()
    source, path = _requested_file(club)
    seen, inputs = version_of([path]), _read_alone(club, source, path)
    findings = [each for each in preview(club, None).outcome.findings if each.place.file == source.name]
    shown_files = window.ShownFiles(
        findings, inputs.context.table_reports, club.settings.columns, {}, has_letters_in_recipe=True
    )
    troubled = [each.place.sheet for each in findings if each.severity == "error"][:1]
    grids = sorted(corrections.as_corrected(club, inputs.grids), key=lambda each: each.sheet not in troubled)
    shown = table_forms.asked_window(source, grids, club.settings.encodings, shown_files)
    if shown and shown.menus and not corrections.takes_new_rows(source, grids):
        shown = shown.without_blank_row()
    sheet = rounds.name_of_sheet(source.name, shown.sheet if shown else None)
    stated_date = rounds.date_of_sheet(club, sheet)
    return render(
        "file.html",
        club,
        source=source,
        window=shown and shown._replace(roles=dict.fromkeys([*shown.roles, *_MEMBERS_ROLES])),
        recipes=recipes_in(club.recipe_text()),
        sheets=[each.sheet for each in inputs.grids if each.sheet],
        cards=cards_for(findings),
        # Those of a members' sheet were taken in already, and the others only sum them up.
        has_players=bool(inputs.players)
        and path.parent != club.folder.root
        and not sheets_of_members(inputs),
        seen=seen,
        may_come_again=may_come_again(source.name),
        needs_a_date=sheet in results.undated_by_sheet(inputs),
        stated_date=stated_date,
        stated_month=month_named(stated_date or ""),
    )


@screen.post("/file/cell")
def correct() -> Response:
    """Save the posted edit of a cell, then go to the cell clicked or to the file's next error."""
    club = current_club()
    source, path = _requested_file(club)
    with locked_for_edit(club, lambda _: [path]), carried_to_members(club) as imported:
        grid = table_forms.asked_grid(corrections.as_corrected(club, club.grids(source))) or abort(404)
        corrections.correct(club, source, table_forms.posted_corrections(grid))
    clicked = request.form["next"]
    if not clicked and "on-leave" not in request.form and _has_errors_in_cells(club, source):
        address = url_for("files.one", file=source.name)  # It opens at the next error.
    else:
        address = url_for("files.one", file=source.name, sheet=grid.sheet, at=clicked or request.form["at"])
    return saved(
        upload_messages.after_an_answer(words("files.corrected", file=shown_name(source.name)), imported),
        address,
    )


@screen.post("/file/namesake")
def choose_namesake() -> Response:
    """Put an alias with the posted member's ID into a cell, in place of a name that several have."""
    club, name = current_club(), request.form["name"]
    source, _ = _requested_file(club)
    with locked_for_edit(club):
        member = people.find(club, request.form["member"], people.all_members(club))
        grid = table_forms.asked_grid(corrections.as_corrected(club, club.grids(source))) or abort(404)
        row, column = table_forms.asked_position() or abort(400)
        text = grid.text(row, column) if row < grid.height and column < grid.width else ""
        if name not in text or f"{name} #" in text:
            raise UsageError(words("mend.name-not-whole", name=name))
        marked = members.marked_name(club, member)
        corrections.correct(club, source, {CellAddress(grid.sheet, row, column): text.replace(name, marked)})
    return saved(words("files.corrected", file=shown_name(source.name)))


@screen.post("/file/columns")
def name_columns() -> Response:
    """Save the posted roles of columns in the club's settings.

    They hold for all the club's files. A column with no heading has only its letter to go by, so its role is
    kept in the recipe, for its own table.
    """
    club = current_club()
    with locked_for_edit(club), carried_to_members(club) as imported:
        if request.form.get("letter"):
            reports = _read_alone(club, *_requested_file(club)).context.table_reports
            club.write(
                club.folder.recipe, recipe_forms.with_posted_role(club.recipe_text(), reports).encode()
            )
        else:
            settings.name_columns(club, table_forms.with_posted_choices(club.settings.columns))
    return saved(upload_messages.after_an_answer(words("settings.saved"), imported))


@screen.post("/file/recipe")
def change_recipe() -> Response:
    """Save what the user says of how to read a table in the club's recipe."""
    club = current_club()
    with locked_for_edit(club), carried_to_members(club) as imported:
        reports = (
            _read_alone(club, *_requested_file(club)).context.table_reports if "at" in request.form else ()
        )
        club.write(club.folder.recipe, recipe_forms.with_posted_change(club.recipe_text(), reports).encode())
    said = upload_messages.after_an_answer(words("files.recipe-saved"), imported)
    return saved(said, recipe_forms.address_of_the_row("files.one"))


@screen.post("/file/month")
def put_in_month() -> Response:
    """Give the posted month to all the posted file's sheets that have no date."""
    club, month = current_club(), str(fields.required("month"))
    with locked_for_edit(club):
        results.put_in_month(club, _requested_file(club)[0], month)
    return saved(words("files.dated", month=words.month(month)))


@screen.post("/file/sheet-month")
def month_of_sheet() -> Response:
    """Record the month in which the undated games of the posted file's sheet were played."""
    club, sheet, month = current_club(), request.form.get("sheet", ""), str(fields.required("month"))
    with locked_for_edit(club):
        rounds.set_date(club, rounds.name_of_sheet(_requested_file(club)[0].name, sheet), None, month)
    label = sheet or shown_name(request.form["file"])
    return saved(words("files.sheet-dated", sheet=label, day=words.month(month)))


@screen.post("/file/round")
def date_round() -> Response:
    """Record the day on which a round of the posted file was played."""
    club, number, day = current_club(), fields.required("round"), fields.required("day")
    if number < 1 or number % 1:
        raise UsageError(words("unfit.setting", field=words("field.round"), value=number))
    with locked_for_edit(club):
        club.check_day(day)
        rounds.set_date(club, _requested_file(club)[0].name, number, day)
    return saved(words("files.round-dated", round=number, day=day))


@screen.post("/file/sheet")
def date_sheet() -> Response:
    """Record the day on which the undated games of the posted file's sheet were played."""
    club, sheet, day = current_club(), request.form.get("sheet", ""), fields.required("day")
    with locked_for_edit(club):
        club.check_day(day)
        rounds.set_date(club, rounds.name_of_sheet(_requested_file(club)[0].name, sheet), None, day)
    return saved(words("files.sheet-dated", sheet=sheet or shown_name(request.form["file"]), day=day))


@screen.post("/file/pool")
def choose_pool() -> Response:
    """Record the pool of the posted file of results, or of one of its sheets."""
    club, sheet, pool = current_club(), request.form.get("sheet"), Pool(fields.required("pool"))
    with locked_for_edit(club):
        file = _requested_file(club)[0].name
        rounds.set_pool(club, rounds.name_of_sheet(file, sheet) if sheet else file, pool)
    return saved(words("files.pool-chosen", file=sheet or shown_name(file), pool=words(f"pool.{pool}")))


@screen.post("/file/set-aside")
def set_aside() -> Response:
    """Move the posted file to the set-aside folder, where updates do not read it."""
    club = current_club()
    source, path = _requested_file(club)
    with locked_for_edit(club):
        results.set_aside(club, path)
    return saved(words("files.is-set-aside", file=shown_name(source.name)), url_for("files.show"))


@screen.post("/file/put-back")
def put_back() -> Response:
    """Move the posted file from the set-aside folder to where it was."""
    club = current_club()
    with locked_for_edit(club):
        put_away = files_set_aside(club.folder)
        path = {club.folder.source(each).name: each for each in put_away}.get(request.form["file"])
        if path is None:
            raise ChangedMeanwhile(words("edit.changed"))
        results.put_back(club, path)
    return saved(words("files.is-back", file=shown_name(club.folder.source(put_away[path]).name)))


def _has_errors_in_cells(club: Editor, source: Source) -> bool:
    """True if an update would stop at a cell of this file. Finding out rates the whole club."""
    errors = (each for each in preview(club, None).outcome.findings if each.severity == "error")
    return any(each.place.file == source.name and each.place.cell for each in errors)


def _read_alone(club: Editor, source: Source, path: Path) -> Inputs:
    """Return what reading one of the club's files gives."""
    inputs = club.inputs()
    if path.parent != club.folder.root:
        inputs.read_events([source])
    else:
        inputs.read_players(source, members=True)
    return inputs


def _requested_file(club: Editor) -> tuple[Source, Path]:
    """Return the source and path of the club's file that the request names, or abort with 404.

    Only a table or a file of results can be asked for.
    """
    paths = {*club.folder.inputs(), *club.folder.other_files()} - {club.folder.settings, club.folder.recipe}
    known = {club.folder.source(path).name: path for path in paths}
    path = known.get(request.values["file"]) or abort(404)
    return club.folder.source(path, in_folder=True), path
