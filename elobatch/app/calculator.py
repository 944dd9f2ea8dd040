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
    return render_template("calculator.html", options=_options())


@screen.get("/calculator/page")
def page() -> Response:
    path = workspace.new_file(".html")
    write_calculator(path, _options())
    return single_file_page(path.read_text(encoding="utf-8"), trusted=True)


def _options() -> Options:
    system, pool = (fields.read(name, request.args) for name in ("system", "pool"))
    return Options(system or System.FIDE, pool, lang=language())
