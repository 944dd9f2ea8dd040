"""The files that a desk gives back."""

from functools import reduce
from io import BytesIO
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, request, send_file

from elobatch.app.rate.carrying import as_comments, rows_to_carry
from elobatch.app.rate.desk import current_desk
from elobatch.app.rate.page import rated
from elobatch.app.table_forms import as_text
from elobatch.app.visit import progress, words, workspace
from elobatch.model.problems.findings import Phrase
from elobatch.read.recipes.editing import with_entry
from elobatch.render.files import prepare_for_output, write_report
from elobatch.render.output import writing

screen = Blueprint("downloads", __name__)


@screen.get("/rated.<any(xlsx, csv, trf):suffix>")
def result(suffix: str) -> Response:
    """Send the desk's rating report as a download: a workbook, CSV or TRF, according to `suffix`."""
    run, period = rated(desk := current_desk())
    first = PurePosixPath(desk.draft.files[0].name)
    name = f"{first.parts[0] if first.parts[1:] else first.stem}-rated.{suffix}"
    progress(Phrase("progress.writing", {"file": name}))
    path = workspace.new_file(f".{suffix}")
    write_report(path, prepare_for_output(path, run), period)
    return send_file(path, as_attachment=True, download_name=name)


@screen.get("/corrected")
def corrected() -> Response:
    """Send one of the user's files as it was mended: a workbook or a text that carries all that was said."""
    desk, name = current_desk(), request.args["file"]
    source = next((each for each in desk.draft.sources if each.name == name), None) or abort(404)
    run, original = desk.run(), PurePosixPath(name)
    stem = words("mend.corrected-name", name=original.stem)
    if not any(each.file == name for each in run.grids):
        text = as_text(source, desk.draft.options.encodings) or abort(404)
        with text.open() as file:
            lines = file.read().rstrip("\n") + "\n" + as_comments(desk.draft, text)
        return send_file(BytesIO(lines.encode()), as_attachment=True, download_name=stem + original.suffix)
    from elobatch.render.workbook import marked  # XlsxWriter is slow to load.

    with writing(path := workspace.new_file(".xlsx"), words):
        marked.write_corrected(path, run, name, rows_to_carry(desk.draft, name))
    return send_file(path, as_attachment=True, download_name=f"{stem}.xlsx")


@screen.get("/recipe.toml")
def recipe() -> Response:
    """Send the desk's recipe, to be dropped in again with the next file of the kind."""
    desk = current_desk()
    # What was chosen in the menus above the columns goes with it.
    chosen = [
        each.said for each in desk.run().table_reports if each.said.columns and desk.draft.options.columns
    ]
    text = reduce(with_entry, chosen, desk.draft.recipe_text)
    return send_file(BytesIO(text.encode()), "text/plain", as_attachment=True, download_name="recipe.toml")
