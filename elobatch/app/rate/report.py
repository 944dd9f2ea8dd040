"""The report to FIDE: what FIDE would object to, and fields for the details of the event and its players."""

from pathlib import Path

from flask import Blueprint, request
from werkzeug import Response

from elobatch.app.cards import cards_for
from elobatch.app.form_faults import FormFaults
from elobatch.app.rate import details
from elobatch.app.rate.desk import Desk, current_desk
from elobatch.app.rate.page import rated, render, sound_run, take_fields
from elobatch.app.rate.settings import with_posted_settings
from elobatch.model.events.titles import TITLES
from elobatch.model.problems.findings import Finding
from elobatch.model.problems.messages import UsageError
from elobatch.render.files import prepare_for_output

screen = Blueprint("report", __name__)


@screen.get("/report")
def show() -> str:
    """Show what would stop FIDE from rating the event or its TRF, and the details to complete.

    Under another rating system it has only the players' details, which prizes may need.
    """
    run, period = rated(desk := current_desk())
    is_for_fide = run.options.system.rules.scale.official
    findings, refusal = _objections(desk) if is_for_fide else ([], None)
    event_cards = run.cards_of(next(iter(run.events))) if is_for_fide and not refusal else None
    rows = details.player_rows(run, period)
    return render(
        "report.html",
        desk,
        cards=cards_for(findings),
        refusal=refusal,
        event_cards=event_cards,
        values=event_cards and details.event_values(event_cards.event),
        round_days=event_cards and details.round_days(event_cards),
        rows=rows,
        players_seen=details.version_of(rows),
        titles=[(title, title) for title in TITLES],
    )


@screen.post("/report")
def change() -> Response:
    """Store the posted details of the event and of its players, as a new draft.

    Details that would stop the rating are refused, as this screen could then not be opened to correct them.
    """
    run, period = rated(desk := current_desk())
    draft, form, faults = desk.draft, request.form, FormFaults()
    details.check_same_players(rows := details.player_rows(run, period), form)
    with faults.noting():
        draft = with_posted_settings(draft)
    with faults.noting():
        draft = details.with_typed(draft, form)
    faults.add(*details.faults_in_days(next(iter(run.events.values())), form))
    faults.add(*details.faults_in_ids(rows, form))
    faults.raise_any()
    sound_run(draft)
    return take_fields(desk, draft)


def _objections(desk: Desk) -> tuple[list[Finding], str | None]:
    """Return what FIDE would object to beyond what Mend shows, and any reason why there is no TRF."""
    run, checked, refusal = desk.run(), desk.run(submission=True), None
    try:
        trf_findings = prepare_for_output(Path("report.trf"), run).findings
    except UsageError as error:
        trf_findings, refusal = [], str(error)
    event_findings = [each for each in checked.findings if each not in run.findings]
    codes = {each.code for each in (*run.findings, *event_findings)}
    return event_findings + [each for each in trf_findings if each.code not in codes], refusal
