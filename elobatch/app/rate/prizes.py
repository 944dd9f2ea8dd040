"""Prizes: the table, edited on screen, and the winners in the order of the ceremony."""

from collections.abc import Sequence

from flask import Blueprint, request, url_for
from werkzeug import Response

from elobatch.app import uploads
from elobatch.app.cards import cards_for, message_of
from elobatch.app.form_faults import UnfitForm
from elobatch.app.hashes import short_hash
from elobatch.app.rate import prize_table
from elobatch.app.rate.desk import Desk, current_desk
from elobatch.app.rate.page import asked_event, rated, render, sound_run, take_sound_step
from elobatch.app.rate.prize_table import COLUMNS, Row
from elobatch.app.rate.settings import with_posted_settings
from elobatch.app.visit import words
from elobatch.model.events.prizes import Prize
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Finding
from elobatch.model.problems.messages import ChangedMeanwhile, UnfitField
from elobatch.render.standings import ceremony

screen = Blueprint("prizes", __name__)

_BLANK_ROWS = 4


@screen.get("/prizes")
def show() -> str:
    """Show the winners of an event's prizes, and the table of prizes with some blank rows."""
    run, _ = rated(desk := current_desk())
    number, rows = asked_event(list(run.prizes)), _rows_shown(desk)
    return render(
        "prizes.html",
        desk,
        events=list(run.prizes),
        number=number,
        lines=[] if number is None else ceremony.ceremony(run, number, words),
        totals="" if number is None else ceremony.totals(run, number, words),
        amount=ceremony.amount,
        columns=COLUMNS,
        rows=[*rows, *[dict.fromkeys(COLUMNS, "")] * _BLANK_ROWS],
        marks=_marks_of(rows),
        seen=_version_of(rows),
        cards=cards_for(each for each in run.findings if each.code in ("prize-undecided", "bad-prize")),
    )


@screen.post("/prizes")
def change() -> Response:
    """Store the posted prizes and how they are shared. A button may move a row `up`, or `remove` it."""
    desk, rows = current_desk(), prize_table.rows_in(request.form)
    if request.form["seen"] != _version_of(_rows_shown(desk)):
        raise ChangedMeanwhile(words("edit.changed"))
    order = list(range(len(rows)))
    if at := request.form.get("up", type=int):
        order[at - 1 : at + 1] = reversed(order[at - 1 : at + 1])
    if (at := request.form.get("remove", type=int)) is not None:
        del order[at : at + 1]
    draft = prize_table.with_rows(with_posted_settings(desk.draft), [rows[at] for at in order])
    errors = (each for each in draft.run().findings if each.severity == "error")
    if faults := [_at_its_field(each, order) for each in errors if each.place.file == prize_table.FILE]:
        raise UnfitForm(faults)
    return take_sound_step(desk, draft, "step.prizes")


@screen.post("/prizes/file")
def from_file() -> Response:
    """Take the prizes from the uploaded file, in place of any that there are."""
    return take_prizes(current_desk(), uploads.received()[0])


def take_prizes(desk: Desk, source: Source) -> Response:
    """Put a file's prizes into the table on screen, and go there. Raise InputError for its mistakes."""
    run = sound_run(desk.draft.with_options(prizes=source))
    prizes: Sequence[Prize] = next((each.prizes for each in run.prizes.values()), [])
    draft = prize_table.with_rows(desk.draft, list(map(prize_table.row_of, prizes)))
    message = "step.prizes-replaced" if _rows_shown(desk) else "step.prizes"
    return take_sound_step(desk, draft, message, url_for("prizes.show"))


def _rows_shown(desk: Desk) -> list[Row]:
    """Return the prizes of the event that the request names, as rows of texts."""
    prizes = desk.run().prizes
    number = asked_event(list(prizes))
    return [] if number is None else list(map(prize_table.row_of, prizes[number].prizes))


def _marks_of(rows: Sequence[Row]) -> list[str]:
    """Return what the browser knows each row by, the blank ones too, when another tab has moved it.

    Prizes of one name cannot be told apart, so their marks hold only for this version of the table.
    """
    names, version = [row["name"] for row in rows], _version_of(rows)
    marks = [
        f"prize:{name}" if names.count(name) == 1 else f"{version}:{at}" for at, name in enumerate(names)
    ]
    return [*marks, *(f"blank:{at}" for at in range(_BLANK_ROWS))]


def _version_of(rows: Sequence[Row]) -> str:
    return short_hash(rows)


def _at_its_field(finding: Finding, order: Sequence[int]) -> UnfitField:
    """Return the error for a fault in the typed table, with its row and column as the screen has them.

    `order` has the position on screen of each row, as a refused move or removal leaves the screen as it was.
    """
    if not finding.place.cell:
        return UnfitField(message_of(finding), "")
    row, column = cell_position(finding.place.cell)
    at = order[row - 1]
    heading = words(f"prize.{COLUMNS[column].replace('_', '-')}")
    message = f"{words('prizes.at', row=at + 1, column=heading)} {message_of(finding)}"
    return UnfitField(message, f"prize-{at}-{COLUMNS[column]}")
