"""One edit of a club's files: under its lock, whole or not at all, and a step that can be undone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import g, request
from werkzeug import Response

from elobatch.app.club.opened import Step, opened
from elobatch.app.visit import done, words
from elobatch.club import hiding
from elobatch.club.edit import members, undo
from elobatch.club.edit.editor import Editor, version_of


@contextmanager
def locked_for_edit(club: Editor, shown: Callable[[Editor], Iterable[Path]] | None = None) -> Iterator[None]:
    """Hold the club's lock for an edit, which is saved wholly or not at all, and can then be undone.

    It first checks that the files `shown` in the form are unchanged.
    """
    with club.folder.locked(club.words):
        if shown:
            club.check_unchanged(request.form["seen"], shown(club))
        club.before.clear()
        games = dict(opened().games.known)
        with undo.all_or_nothing(club):
            yield
        try:
            hide_at_once(club)
        finally:
            if club.before:
                g.step = Step(dict(club.before), version_of(club.before), games, words("undo.a-change"))
                opened().steps.append(g.step)


def hide_at_once(club: Editor) -> None:
    """Take whoever an edit has marked as hidden out of the published files."""
    if members.hides_somebody(club):
        club.remember(club.folder.ledger)
        club.remember(club.folder.hidden)
        hiding.hide_while_locked(club.folder, club.settings)


def saved(message: str, then: str | None = None) -> Response:
    """Answer an edit as `done` does, and keep the message to stand beside Undo."""
    if "step" in g:
        g.step.message = message
    return done(message, then)
