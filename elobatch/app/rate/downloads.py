"""The files that a desk gives back."""

from dataclasses import replace
from functools import reduce
from io import BytesIO
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, send_file

from elobatch.app.rate.corrected import bundle, corrected_copy
from elobatch.app.rate.desk import Draft, current_desk
from elobatch.app.rate.page import rated
from elobatch.app.visit import progress, words, workspace
from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.model.problems.findings import Phrase
from elobatch.read.recipes.book import headings_named_in
from elobatch.read.recipes.editing import recipes_in, with_entry
from elobatch.render.files import prepare_for_output, write_report

screen = Blueprint("downloads", __name__)


@screen.get("/rated.<any(xlsx, csv, trf):suffix>")
def result(suffix: str) -> Response:
    """Send the desk's rating report as a download: a workbook, CSV or TRF, according to `suffix`."""
    run, period = rated(desk := current_desk())
    name = f"{_stem_of(desk.draft)}-rated.{suffix}"
    progress(Phrase("progress.writing", {"file": name}))
    path = workspace.new_file(f".{suffix}")
    write_report(path, prepare_for_output(path, run), period)
    return send_file(path, as_attachment=True, download_name=name)


@screen.get("/corrected")
def corrected() -> Response:
    """Send the user's file as it was mended, with all that was said. Several come as one ZIP."""
    draft = current_desk().draft
    if draft.has_several_files:
        path, suffix = bundle(draft), ".zip"
    else:
        path, suffix = corrected_copy(draft, draft.files[0]) or abort(404)
    name = words("mend.corrected-name", name=_stem_of(draft)) + suffix
    return send_file(path, as_attachment=True, download_name=name)


@screen.get("/recipe.toml")
def recipe() -> Response:
    """Send the desk's recipe, to be dropped in again with the next file of the kind."""
    desk = current_desk()
    # What was chosen in the menus above the columns goes with it.
    chosen = [
        each.said for each in desk.run().table_reports if each.said.columns and desk.draft.options.columns
    ]
    text = reduce(with_entry, chosen, desk.draft.recipe_text)
    if not desk.draft.has_several_files:  # Several files may need different answers under one heading.
        text = reduce(with_entry, map(_for_any_file, reversed(recipes_in(text))), "")
    return send_file(BytesIO(text.encode()), "text/plain", as_attachment=True, download_name="recipe.toml")


def _for_any_file(entry: Recipe) -> Recipe:
    """Return an entry without its file, if its headings or a sheet to skip show which tables it is for."""
    is_of_one_file = entry.rows or entry.named_rows or entry.corrections or entry.owner or entry.first_month
    by_headings = entry.columns and len(headings_named_in(entry)) == len(entry.columns)
    skips_a_sheet = entry.sheet and entry.layout is Layout.SKIP
    return replace(entry, file=None) if (by_headings or skips_a_sheet) and not is_of_one_file else entry


def _stem_of(draft: Draft) -> str:
    """Return what a draft's downloads are named after: its first file, or that file's folder."""
    first = PurePosixPath(draft.files[0].name)
    return first.parts[0] if first.parts[1:] else first.stem
