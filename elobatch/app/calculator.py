"""The Calculator screen, which frames the page that any club can embed."""

from flask import Blueprint, Response, render_template, request

from elobatch.app import fields
from elobatch.app.guards import single_file_page
from elobatch.app.visit import language
from elobatch.engine.options import Options
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.render.club.calculator import calculator_data
from elobatch.render.club.html import html_of
from elobatch.render.club.presentation import Rules
from elobatch.systems import System
from elobatch.systems.interface import RuleOptions

screen = Blueprint("calculator", __name__)


@screen.get("/calculator")
def show() -> str:
    """Show the Calculator screen, which holds the calculator in a frame."""
    return render_template("calculator.html", options=_options())


@screen.get("/calculator/page")
def page() -> Response:
    """Return the calculator's own HTML page, for the rating system and pool in the query."""
    options = _options()
    rules = Rules(
        options.system, None, RuleOptions(), False, days.today(), options.pool in (None, Pool.STANDARD)
    )
    data = calculator_data(options.words, rules) | {"inApp": True}
    return single_file_page(html_of("calculator.html", options.words, title="", data=data), trusted=True)


def _options() -> Options:
    """Return options with the query's rating system (FIDE by default) and pool, in the user's language."""
    system, pool = (fields.read(name, request.args) for name in ("system", "pool"))
    return Options(system or System.FIDE, pool, lang=language())
