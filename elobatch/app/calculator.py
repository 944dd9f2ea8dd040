"""The Calculator screen, which frames the page that any club can embed."""

from flask import Blueprint, Response, render_template, request

from elobatch.app import fields
from elobatch.app.guards import single_file_page
from elobatch.app.visit import language, workspace
from elobatch.engine.options import Options
from elobatch.render.files import write_calculator
from elobatch.systems import System

screen = Blueprint("calculator", __name__)


@screen.get("/calculator")
def show() -> str:
    """Show the Calculator screen, which holds the calculator in a frame."""
    return render_template("calculator.html", options=_options())


@screen.get("/calculator/page")
def page() -> Response:
    """Return the calculator's own HTML page, for the rating system and pool in the query."""
    path = workspace.new_file(".html")
    write_calculator(path, _options())
    return single_file_page(path.read_text(encoding="utf-8"), trusted=True)


def _options() -> Options:
    """Return options with the query's rating system (FIDE by default) and pool, in the user's language."""
    system, pool = (fields.read(name, request.args) for name in ("system", "pool"))
    return Options(system or System.FIDE, pool, lang=language())
