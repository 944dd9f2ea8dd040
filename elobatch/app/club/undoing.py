"""Taking back the last change to a club's files."""

from flask import Blueprint, request
from werkzeug import Response

from elobatch.app.club.editing import hide_at_once
from elobatch.app.club.opened import any_club, opened
from elobatch.app.club.previews import recount_members
from elobatch.app.visit import done, words
from elobatch.club.edit import members, undo
from elobatch.model.problems.messages import ChangedMeanwhile

screen = Blueprint("undoing", __name__)


@screen.post("/undo")
def undo_last() -> Response:
    """Undo the last change, if it is the one that the page showed and its files are as it left them."""
    club = any_club()
    with club.folder.locked(club.words):
        step = opened().undoable()
        if step is None or step.id != request.form["seen"]:
            raise ChangedMeanwhile(words("undo.changed"))
        with undo.all_or_nothing(club):
            undo.restore(club, step.before)
        opened().games.rewind(opened().steps.pop().games)
        hide_at_once(club)
    recount_members(club)
    shown = (words("members.now-shown", name=each) for each in members.shown_again(club))
    return done(" ".join([words("undo.done", what=step.message), *shown]))
