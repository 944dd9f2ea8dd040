"""What stands around every screen: the language switch, progress, and Quit."""

from flask import Blueprint, Response, make_response, render_template, request
from werkzeug import Response as AnyResponse

from elobatch.app.visit import LANGUAGE_COOKIE, done, remember, words, workspace
from elobatch.model.problems.messages import say

screen = Blueprint("frame", __name__)


@screen.post("/language")
def switch_language() -> AnyResponse:
    response = done()
    remember(response, LANGUAGE_COOKIE, request.form["language"])
    return response


@screen.get("/progress")
def current_step() -> Response:
    step = workspace.step
    return Response(say(step, words) if step else "", mimetype="text/plain")


@screen.post("/quit")
def stop() -> Response:
    response = make_response(render_template("stopped.html"))
    response.call_on_close(workspace.quitting.set)
    return response
