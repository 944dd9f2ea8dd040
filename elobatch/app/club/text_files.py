"""The settings and the recipe as text. A club whose own have a mistake opens here."""

from contextlib import nullcontext
from pathlib import Path

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from elobatch.app.cards import message_of
from elobatch.app.club.editing import locked_for_edit, saved
from elobatch.app.club.opened import any_club, render
from elobatch.app.club.upload_messages import after_an_answer
from elobatch.app.visit import words
from elobatch.club.edit import text_files
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.member_import import Imported
from elobatch.club.moving_in.sheet_answers import carried_to_members
from elobatch.model.problems.findings import Finding
from elobatch.model.problems.messages import UsageError, stopped_by

screen = Blueprint("text_files", __name__)


@screen.get("/text/<name>")
def show(name: str) -> str:
    """Show the file's text for editing, and each of its mistakes with the ways to mend it."""
    club = any_club()
    path = _path_of(club, name)
    text = text_files.text_of(club, path)
    errors = text_files.errors_in(club, path, text)
    return render(
        "text_file.html",
        club,
        name=name,
        text=text,
        errors=[(each, message_of(each), text_files.as_suggested(text, each)) for each in errors],
        without_line=text_files.without_line,
        is_editable=not _is_from_a_later_release(errors),
        seen=version_of([path]),
    )


@screen.post("/text/<name>")
def save(name: str) -> Response:
    """Save the posted text. A sound file must stay so, but a faulty one may be mended step by step."""
    club = any_club()
    path, text = _path_of(club, name), request.form["text"].replace("\r\n", "\n")
    with locked_for_edit(club, lambda _: [path]):
        old_errors = _errors_of(club, path)
        if _is_from_a_later_release(old_errors):
            raise UsageError(words("problem.later-release"))
        if (errors := text_files.errors_in(club, path, text)) and not old_errors:
            raise stopped_by(errors, words.language)
        is_sound = not old_errors and not any(_errors_of(club, each) for each in _paths(club) if each != path)
        # A faulty file gives no reading of the members' sheet to compare with.
        with carried_to_members(club) if is_sound else nullcontext(Imported(0)) as imported:
            club.write(path, text.encode() or b"\n")
    is_mended = old_errors and not errors
    said = after_an_answer(words("files.corrected", file=name), imported)
    return saved(said, url_for("games.show") if is_mended else None)


def _path_of(club: Editor, name: str) -> Path:
    """Return the path of the settings or the recipe, whichever has this name, or abort with 404."""
    return {each.name: each for each in _paths(club)}.get(name) or abort(404)


def _paths(club: Editor) -> tuple[Path, Path]:
    return club.folder.settings, club.folder.recipe


def _errors_of(club: Editor, path: Path) -> list[Finding]:
    return text_files.errors_in(club, path, text_files.text_of(club, path))


def _is_from_a_later_release(errors: list[Finding]) -> bool:
    return any(each.code == "later-release" for each in errors)
