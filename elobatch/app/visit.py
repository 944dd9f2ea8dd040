"""What every view needs of the request that it answers."""

from typing import cast

from flask import current_app, flash, g, redirect, request
from werkzeug import Response
from werkzeug.local import LocalProxy

from elobatch.app.workspace import Workspace
from elobatch.locales import Language, usual_language
from elobatch.locales.words import Words
from elobatch.model.events.sport import Sport
from elobatch.model.problems.findings import Phrase

LANGUAGE_COOKIE = "elobatch-language"


def language() -> Language:
    """The switch's, or else the browser's."""
    asked = (tag[:2].lower() for tag in request.accept_languages.values())
    known = (Language(tag) for tag in (request.cookies.get(LANGUAGE_COOKIE), *asked) if tag in list(Language))
    return next(known, usual_language())


def speak_of(sport: Sport) -> None:
    g.words = Words(language(), sport.name, in_app=True)


def _words() -> Words:
    if "words" not in g:
        g.words = Words(language(), in_app=True)
    return cast(Words, g.words)


words = cast(Words, LocalProxy(_words))
workspace = cast(Workspace, LocalProxy(lambda: current_app.extensions["workspace"]))


def progress(step: Phrase) -> None:
    workspace.step, g.is_working = step, True


def done(message: str = "", then: str | None = None) -> Response:
    """After a change: by default, back to the page that asked for it."""
    if message:
        flash(message)
    back = request.referrer if (request.referrer or "").startswith(request.host_url) else "/"
    return redirect(then or back, 303)


def remember(response: Response, cookie: str, value: str) -> None:
    """Beyond this run. It is the browser that keeps it, as the app writes only inside a club."""
    response.set_cookie(cookie, value, max_age=400 * 24 * 3600, httponly=True, samesite="Strict")
