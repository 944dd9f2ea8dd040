"""The committee's adjustments: recording, changing and removing one."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app import fields
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.opened import current_club, opened, render
from elobatch.app.club.previews import everybody, published
from elobatch.app.club.row_ids import KnownRow
from elobatch.app.visit import words
from elobatch.club.edit import adjustments, people
from elobatch.club.edit.adjustments import EnteredAdjustment, StoredAdjustment
from elobatch.club.edit.editor import Editor
from elobatch.club.store.rewriting import can_be_rewritten
from elobatch.club.update import last_month_in_view
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import ChangedMeanwhile, InputError, UsageError

screen = Blueprint("adjustments", __name__)


@screen.get("/adjustments")
def show() -> str:
    """Show the club's rating adjustments, and the form for adding one."""
    return _page(current_club(), None)


@screen.get("/adjustments/<int:id>")
def one(id: int) -> str:
    """Show the club's rating adjustments, and the form for changing this one."""
    return _page(current_club(), id)


def _page(club: Editor, id: int | None) -> str:
    """Render the adjustments, with the one of this ID in the form."""
    try:
        records, unreadable = _recorded(club), None
    except (InputError, UsageError):
        records, unreadable = {}, club.folder.tables("adjustments")[0].name
    members = everybody(club)
    return render(
        "adjustments.html",
        club,
        records=records,
        unreadable=unreadable,
        read_only=[] if unreadable else [each.name for each in _read_only_files(club)],
        id=id,
        edited=None if id is None else opened().adjustments.row_of(id),
        members=members,
        label_of=people.relabelling(members),
        latest=opened().adjustments.latest,
        last_in_view=str(last_month_in_view()),
    )


@screen.post("/adjustments")
def add() -> Response:
    """Record the posted adjustment, which sets a member's rating or changes it by some points."""
    club = current_club()
    with locked_for_edit(club):
        adjustment = _posted(club)
        for id, each in _recorded(club).items():
            is_unseen = id > request.form.get("seen", 0, int)
            if is_unseen and (each.member, each.day) == (adjustment.member.label, str(adjustment.day)):
                raise ChangedMeanwhile(words("adjustments.entered-meanwhile", name=each.member, day=each.day))
        adjustments.add(club, adjustment)
    return saved(_account_of(club, adjustment))


@screen.post("/adjustments/<int:id>")
def change(id: int) -> Response:
    """Replace an adjustment with the posted one, or record it again if it was removed."""
    club = current_club()
    with locked_for_edit(club):
        known, adjustment = _unchanged(club, id), _posted(club)
        if known.row is None:
            adjustments.add(club, adjustment)
        else:
            adjustments.change(club, known.table, known.row, adjustment)
    return saved(_account_of(club, adjustment), url_for("adjustments.show"))


@screen.post("/adjustments/<int:id>/remove")
def remove(id: int) -> Response:
    """Delete an adjustment."""
    club = current_club()
    with locked_for_edit(club):
        known = _unchanged(club, id)
        row = known.row or abort(404)
        adjustments.tables(club)[known.table].remove(row)
        opened().adjustments.note_move(id, known.table, None)
    return saved(words("adjustments.removed", name=known.record.member), url_for("adjustments.show"))


@screen.post("/adjustments/plain")
def keep_plain_table() -> Response:
    """Replace each adjustments file that cannot be saved with a plain table."""
    club = current_club()
    with locked_for_edit(club):
        for source in _read_only_files(club):
            adjustments.keep_plain_table(club, club.folder.root / source.name)
    return saved(words("adjustments.now-plain"))


def _account_of(club: Editor, adjustment: EnteredAdjustment) -> str:
    """Return the message for a saved adjustment. A day in the published past may be a mistyped one."""
    said = words("adjustments.added", name=adjustment.member.label)
    is_past = f"{adjustment.day:%Y-%m}" <= max(published(club).lists, default="")
    return f"{said} {words('adjustments.is-past', day=adjustment.day)}" if is_past else said


def _read_only_files(club: Editor) -> list[Source]:
    return [each for each in club.folder.tables("adjustments") if not can_be_rewritten(each)]


def _recorded(club: Editor) -> dict[int, StoredAdjustment]:
    """Read the adjustments, and return them by their IDs."""
    ids = opened().adjustments
    gone: dict[str, dict[int, StoredAdjustment]] = {each.table: {} for each in ids.known.values()}
    by_table = gone | {name: adjustments.stored(table) for name, table in adjustments.tables(club).items()}
    return {id: each for table, rows in by_table.items() for id, each in ids.identify(table, rows).items()}


def _unchanged(club: Editor, id: int) -> KnownRow[StoredAdjustment]:
    """Return where an adjustment is now. Raise ChangedMeanwhile unless it is as the form showed it."""
    _recorded(club)
    return opened().adjustments.unchanged(id, lambda _: words("edit.changed"))


def _posted(club: Editor) -> EnteredAdjustment:
    """Return the adjustment in the posted form."""
    return EnteredAdjustment(
        people.find(club, request.form["member"], everybody(club)),
        fields.required("day"),
        fields.read("rating"),
        fields.read("change"),
        fields.read("reason") or "",
        fields.read("pool"),
    )
