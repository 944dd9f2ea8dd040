"""The screens put together as one Flask app."""

import gc
import mimetypes
import secrets
from typing import Any

from flask import Flask, g
from jinja2 import StrictUndefined

import elobatch
from elobatch.app import calculator, failures, fields, frame, guards, recipe_wording
from elobatch.app.club import folders
from elobatch.app.club.screens import SCREENS
from elobatch.app.rate import downloads, files, mend, prizes, report, results, standings, start
from elobatch.app.visit import words, workspace
from elobatch.app.workspace import Workspace
from elobatch.locales import Language
from elobatch.model.inputs import limits
from elobatch.render import norms, reasons
from elobatch.render.club import wording
from elobatch.render.club.html import letters_without_accents
from elobatch.render.standings import reasons as places

_SCREENS = {
    "": (frame, start, calculator, folders),
    "/rate/<desk>": (results, standings, prizes, report, mend, files, downloads),
    "/club/<club>": SCREENS,
}
_IDS_IN_EVERY_LINK = ("desk", "club")
_MIME_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Python asks Windows' registry, where some programs call a script plain text. No browser would run it."""


def create_site(held: Workspace) -> Flask:
    """Return the Flask app for this workspace, with its screens, guards and error page."""
    for suffix, kind in _MIME_TYPES.items():
        mimetypes.add_type(kind, suffix)
    site = Flask(__name__)
    site.extensions["workspace"] = held
    site.config.update(
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME=f"elobatch-{held.port}-notices",
        SESSION_COOKIE_SAMESITE="Strict",
        MAX_FORM_MEMORY_SIZE=limits.PAGE_BYTES,
        MAX_FORM_PARTS=20_000,
    )
    site.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    site.jinja_env.globals.update(
        words=words,
        reasons=reasons,
        norms=norms,
        places=places,
        USUAL_ORDERS=standings.USUAL_ORDERS,
        wording=wording,
        phrases_of=recipe_wording.phrases_of,
        removable_parts=recipe_wording.removable_parts,
        meanings_for=recipe_wording.meanings_for,
        FIELDS=fields.FIELDS,
        as_typed=fields.as_typed,
        with_place=failures.with_place,
        Language=Language,
        version=elobatch.__version__,
        letters=letters_without_accents(),
        most_bytes=limits.FILE_BYTES,
    )
    site.before_request(guards.refuse_strangers)
    site.after_request(guards.add_headers)
    site.teardown_request(_end_work)
    site.register_error_handler(Exception, failures.explain)
    site.url_value_preprocessor(_take_from_address)
    site.url_defaults(lambda endpoint, values: _add_to_link(site, endpoint, values))
    for prefix, modules in _SCREENS.items():
        for module in modules:
            site.register_blueprint(module.screen, url_prefix=prefix)
    return site


def _take_from_address(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Move the desk's or club's ID from the URL's values into `g`, so that views need not take it."""
    for name in _IDS_IN_EVERY_LINK:
        if values and name in values:
            setattr(g, name, values.pop(name))


def _add_to_link(site: Flask, endpoint: str, values: dict[str, Any]) -> None:
    """Fill in the current desk's or club's ID when `url_for` builds a link that needs one."""
    for name in _IDS_IN_EVERY_LINK:
        if name in g and site.url_map.is_endpoint_expecting(endpoint, name):
            values.setdefault(name, g.get(name))


def _end_work(error: BaseException | None) -> None:
    """After a request that reported progress, clear the progress message and collect garbage."""
    if g.get("is_working"):
        workspace.step = None
        gc.collect()  # The command hardly ever collects, but here old runs' arrays would pile up.
