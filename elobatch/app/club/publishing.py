"""Seeing what an update would change, publishing it, taking a month back, and the log."""

from dataclasses import replace
from io import BytesIO

from flask import Blueprint, abort, request, send_file, url_for
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club.cards import cards_for
from elobatch.app.club.lists import lasting
from elobatch.app.club.opened import current_club, opened, render
from elobatch.app.club.previews import preview, published, stamp_of
from elobatch.app.guards import single_file_page
from elobatch.app.visit import done, progress, words
from elobatch.club import archive, update, withdrawal
from elobatch.club.moving_in.starting import Past
from elobatch.club.store import publish
from elobatch.model import days
from elobatch.model.problems.messages import ChangedMeanwhile
from elobatch.render.club import wording
from elobatch.render.club.namesakes import Namesakes

screen = Blueprint("publishing", __name__)

_MOST_RUNS_SHOWN = 200


def _requested_update() -> update.UpdateRequest:
    """Return the update that the request asks for: through which month, and whether to restate."""
    return update.UpdateRequest(
        fields.read("through", request.values), restate=fields.read("restate", request.values)
    )


@screen.get("/publish")
def show() -> str:
    """Show the Publish page: what an update would change, and any problems."""
    club, wanted = current_club(), _requested_update()
    seen = stamp_of(club.folder.inputs())
    outcome, stopped = preview(club, wanted)
    return render(
        "publish.html",
        club,
        outcome=outcome,
        stopped=stopped,
        cards=cards_for(outcome.findings),
        namesakes=Namesakes(outcome.standings),
        corrections=lasting(outcome.corrections),
        wanted=wanted,
        this_month=str(days.month_of(days.today())),
        months=list(published(club).lists),
        seen=seen,
        is_undecided=not (stopped or club.folder.has_lists()) and Past(club).is_undecided(),
    )


@screen.post("/publish")
def publish_now() -> Response:
    """Run the update that was previewed, unless the club's files have changed since.

    A second click waits for the lock, and then finds nothing new.
    """
    club = current_club()

    def check_is_as_previewed() -> None:
        if request.form["seen"] != stamp_of(club.folder.inputs()):
            raise ChangedMeanwhile(words("edit.changed"))

    outcome = update.update(
        club.folder, replace(_requested_update(), progress=progress), check_is_as_previewed
    )
    opened().note_publishing()
    kept = [each.message for each in outcome.problems if each.code == "ledger-restarted"]
    return done(" ".join([wording.summary(outcome, words), *kept]), url_for("publishing.show"))


@screen.post("/withdraw")
def withdraw() -> Response:
    """Withdraw the published lists of the posted month and all later ones, and redirect to the log."""
    club = current_club()
    outcome = withdrawal.withdraw(club.folder, club.settings, str(fields.required("month") - days.months(1)))
    opened().note_publishing()
    return done(wording.withdrawal(outcome, words), url_for("publishing.log"))


@screen.get("/lists/<name>")
def list_file(name: str) -> Response:
    """Send a published file from lists/: a web page in a sandbox, or any other as a download."""
    club = current_club()
    path = club.folder.lists / name
    if name not in publish.list_file_names(list(published(club).lists)) or not path.is_file():
        abort(404)
    if path.suffix == ".html":
        return single_file_page(path.read_text(encoding="utf-8", errors="replace"), trusted=False)
    # From memory: on Windows, a file that is being sent could not be replaced by an update.
    return send_file(BytesIO(path.read_bytes()), as_attachment=True, download_name=name)


@screen.get("/log")
def log() -> str:
    """Show the club's log of updates, newest first, without earlier runs that had nothing to report."""
    club = current_club()
    runs = archive.log(club.folder, club.settings)
    # A daily job mostly finds nothing new.
    notable = [each for each in runs[:-1] if each.outcome != "unchanged" or each.problems] + runs[-1:]
    return render("log.html", club, runs=notable[::-1][:_MOST_RUNS_SHOWN])
