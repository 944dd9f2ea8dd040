"""The clubs that are open, and the one that a request is about."""

import hashlib
import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import cast

from flask import abort, current_app, g, redirect, render_template, request, url_for

from elobatch.app.club import shown_fields
from elobatch.app.club.lists import ShownList
from elobatch.app.club.row_ids import KnownRow, RowIds
from elobatch.app.visit import use_sport_wording, words
from elobatch.club import settings
from elobatch.club.edit import people
from elobatch.club.edit.adjustments import StoredAdjustment
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.file_names import shown_name
from elobatch.club.edit.games import StoredGame
from elobatch.club.settings.table import SETTINGS, Settings
from elobatch.club.store.folder import Folder
from elobatch.model import days
from elobatch.model.problems.messages import InputError
from elobatch.model.ratings.club import Standing
from elobatch.model.text import tidy

SETTING_CONTROLS = [name for name, each in SETTINGS.items() if each.in_the_app]
_MOST_STEPS = 50


@dataclass
class Step:
    """A change to a club's files that can be undone."""

    before: dict[Path, bytes | None]
    after: str
    """The version of those files as it left them."""
    games: dict[int, KnownRow[StoredGame]]
    """Where the entered games were, as it may have moved one to another month."""
    message: str
    precedes_publishing: bool = False
    """Whether lists were published or withdrawn since, which undoing it does not take back."""
    id: str = field(default_factory=secrets.token_hex)


@dataclass
class OpenClub:
    """What the app remembers of a club until it stops."""

    folder: Folder
    steps: deque[Step] = field(default_factory=lambda: deque(maxlen=_MOST_STEPS))
    games: RowIds[StoredGame] = field(default_factory=RowIds)
    adjustments: RowIds[StoredAdjustment] = field(default_factory=RowIds)
    joined_by_playing: Sequence[Standing] | None = None
    """Those on the live list who have no row in the members table, as it was last worked out."""

    def note_publishing(self) -> None:
        """Record that the changes so far are no longer the last thing that was done."""
        for step in self.steps:
            step.precedes_publishing = True

    def undoable(self) -> Step | None:
        """Return the last change, unless something else has changed its files since."""
        last = self.steps[-1] if self.steps else None
        return last if last and version_of(last.before) == last.after else None


def open_club(folder: Path) -> str:
    """Register the folder as an open club, and return the short ID that stands for it in URLs."""
    name = hashlib.sha256(ascii(folder.resolve()).encode()).hexdigest()[:8]
    _clubs().setdefault(name, OpenClub(Folder(folder.resolve())))
    return name


def _clubs() -> dict[str, OpenClub]:
    """Return the open clubs, by their IDs."""
    return cast(dict[str, OpenClub], current_app.extensions.setdefault("clubs", {}))


def opened() -> OpenClub:
    """Return what is remembered of the club in the request's URL, or abort with 404."""
    return _clubs().get(g.club) or abort(404)


def current_club() -> Editor:
    """Return an Editor for the club in the request's URL.

    If its settings or its recipe have a mistake, redirect to where that is mended. A form gets the
    InputError instead, and so keeps what was typed.
    """
    folder = opened().folder
    faulty = folder.settings
    try:
        club = _editor(folder, settings.load(folder))
        faulty = folder.recipe
        club.stop_at_errors(club.inputs())
    except InputError:
        if request.method == "GET" and faulty.is_file():
            abort(redirect(url_for("text_files.show", name=faulty.name)))
        raise
    return club


def any_club() -> Editor:
    """Return an Editor for the club in the request's URL, with the usual settings if its own are faulty."""
    folder = opened().folder
    try:
        return _editor(folder, settings.load(folder))
    except InputError:
        return _editor(folder, Settings(tidy(folder.root.name)))


def _editor(folder: Folder, club: Settings) -> Editor:
    use_sport_wording(club.options.sport)
    return Editor(folder, club, words)


def render(template: str, club: Editor, **context: object) -> str:
    """Render one of a club's pages, giving the template the club, its last change and today's date."""
    return render_template(
        f"club/{template}",
        club=club,
        opened=opened(),
        folder=tidy(str(club.folder.root)),
        settings_seen=shown_fields.version(shown_fields.texts_of(club.settings, SETTING_CONTROLS)),
        namesakes_of=partial(people.marked_namesakes, club),
        shown_name=shown_name,
        shown_list=ShownList.of,
        today=days.today(),
        **context,
    )
