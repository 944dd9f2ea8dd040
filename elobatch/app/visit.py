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
    """Return the language chosen with the switch, or else the browser's, or else the usual one."""
    asked = (tag[:2].lower() for tag in request.accept_languages.values())
    known = (Language(tag) for tag in (request.cookies.get(LANGUAGE_COOKIE), *asked) if tag in list(Language))
    return next(known, usual_language())


def use_sport_wording(sport: Sport) -> None:
    """Use this sport's terms in the messages of the current request."""
    g.words = Words(language(), sport.name, in_app=True)


def _words() -> Words:
    """Return the current request's translator of messages, making it on first use."""
    if "words" not in g:
        g.words = Words(language(), in_app=True)
    return cast(Words, g.words)


words = cast(Words, LocalProxy(_words))
workspace = cast(Workspace, LocalProxy(lambda: current_app.extensions["workspace"]))


def progress(step: Phrase) -> None:
    """Record the step that long work has reached, for the page that polls for progress."""
    workspace.step, g.is_working = step, True


def done(message: str = "", then: str | None = None) -> Response:
    """Flash any message, and redirect to `then`, or by default back to the page that posted the change."""
    if message:
        flash(message)
    back = request.referrer if (request.referrer or "").startswith(request.host_url) else "/"
    return redirect(then or back, 303)


def remember(response: Response, cookie: str, value: str) -> None:
    """Set a cookie that outlasts this run of the app.

    The browser keeps it, as the app writes only inside a club.
    """
    response.set_cookie(cookie, value, max_age=400 * 24 * 3600, httponly=True, samesite="Strict")
