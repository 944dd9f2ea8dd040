"""What stands around every screen: the language switch, progress, and Quit."""

from flask import Blueprint, Response, make_response, render_template, request
from werkzeug import Response as AnyResponse

from elobatch.app.visit import LANGUAGE_COOKIE, done, remember, words, workspace
from elobatch.model.problems.messages import say

screen = Blueprint("frame", __name__)


@screen.post("/language")
def switch_language() -> AnyResponse:
    """Store the posted language in a cookie, and redirect back."""
    response = done()
    remember(response, LANGUAGE_COOKIE, request.form["language"])
    return response


@screen.get("/progress")
def current_step() -> Response:
    """Return, as plain text, what any long work is doing now. The page polls for it."""
    step = workspace.step
    return Response(say(step, words) if step else "", mimetype="text/plain")


@screen.post("/quit")
def stop() -> Response:
    """Show the page that says the app has stopped, and shut the server down once it is sent."""
    response = make_response(render_template("stopped.html"))
    response.call_on_close(workspace.quitting.set)
    return response
