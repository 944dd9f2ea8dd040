"""The clubs that are open, and what has been read of them. Everything is read anew once its files change."""

import hashlib
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from flask import abort, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from elobatch.app.club import shown_fields
from elobatch.app.club.lists import ShownList
from elobatch.app.club.row_ids import KnownRow, RowIds
from elobatch.app.visit import done, progress, use_sport_wording, words
from elobatch.club import hiding, settings, update
from elobatch.club.edit import members, people, undo
from elobatch.club.edit.adjustments import StoredAdjustment
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.games import StoredGame
from elobatch.club.edit.people import Member
from elobatch.club.settings.table import SETTINGS, Settings
from elobatch.club.store.folder import Folder
from elobatch.club.store.recovery import open_ledger
from elobatch.club.update import UpdateOutcome
from elobatch.model import days
from elobatch.model.problems.messages import InputError, Stopped
from elobatch.model.ratings.club import PublishedPerson, Standing, renamed
from elobatch.model.text import tidy

SETTING_CONTROLS = [name for name, each in SETTINGS.items() if each.in_the_app]
_ONE_AT_A_TIME = threading.Lock()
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

    def undoable(self) -> Step | None:
        """Return the last change, unless something else has changed its files since."""
        last = self.steps[-1] if self.steps else None
        return last if last and version_of(last.before) == last.after else None


class Preview(NamedTuple):
    """The outcome of a trial update, and whether errors stopped it."""

    outcome: UpdateOutcome
    stopped: bool = False


class Published(NamedTuple):
    """What a club's ledger says: each month's list under today's names, who is who, and who is hidden."""

    lists: dict[str, list[Standing]]
    people: Sequence[PublishedPerson] = ()
    hidden: frozenset[str] = frozenset()

    @property
    def latest(self) -> list[Standing]:
        return next(reversed(self.lists.values()), [])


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


def render(template: str, club: Editor, **context: object) -> str:
    """Render one of a club's pages, giving the template the club, its last change and today's date."""
    return render_template(
        f"club/{template}",
        club=club,
        opened=opened(),
        folder=tidy(str(club.folder.root)),
        settings_seen=shown_fields.version(shown_fields.texts_of(club.settings, SETTING_CONTROLS)),
        shown_list=ShownList.of,
        today=days.today(),
        **context,
    )


def stamp_of(paths: Iterable[Path]) -> str:
    """Return a hash of the files' paths, times and sizes, which shows a change without reading them."""
    facts = []
    for path in sorted(paths):
        with suppress(OSError):
            facts.append((path, path.stat().st_mtime_ns, path.stat().st_size))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def published(club: Editor) -> Published:
    """Return what the club has published, or nothing if the ledger cannot be read.

    The Publish page explains such a ledger.
    """
    try:
        return _published(club.folder.root, stamp_of([club.folder.ledger]))
    except InputError:
        return Published({})


@lru_cache(maxsize=2)
def _published(root: Path, stamp: str) -> Published:
    """Read what the ledger says. `stamp` is only the cache's key."""
    with closing(open_ledger(Folder(root), settings.load(Folder(root)))) as ledger:
        today, hidden = ledger.people(), frozenset(each.key for each in ledger.memberships() if each.hidden)
        lists = {period: renamed(standings, today) for period, standings in ledger.lists.items()}
        return Published(lists, today, hidden)


def everybody(club: Editor) -> list[Member]:
    """Return all the club's members, including those who joined just by playing.

    Where there is a published list, no page waits for the live one.
    """
    if opened().joined_by_playing is None and not published(club).lists:
        preview(club, None)
    others = opened().joined_by_playing
    return people.all_members(club, published(club).latest if others is None else others)


def recount_members(club: Editor) -> None:
    """Work out anew who joined by playing, after an edit that may have taken a member's row away."""
    if members.was_changed(club):
        preview(club, None)


def preview(club: Editor, wanted: update.UpdateRequest | None) -> Preview:
    """Return what the `wanted` update would do, without publishing. With None, return the live list.

    The result is cached until the club's files or the date change.
    """
    with _ONE_AT_A_TIME:  # Quick entries must not pile up replays.
        files = [
            *club.folder.inputs(),
            *club.folder.other_files(),
            club.folder.ledger,
            club.folder.hidden,
            *club.folder.lists.glob("*"),
        ]
        result = _preview(club.folder.root, wanted, f"{days.today()} {stamp_of(files)}")
    if wanted is None and not result.stopped:
        listed, with_a_row = result.outcome.standings, result.outcome.members
        opened().joined_by_playing = [each for each in listed if each.key not in with_a_row]
    return result


@lru_cache(maxsize=4)
def _preview(root: Path, wanted: update.UpdateRequest | None, stamp: str) -> Preview:
    """Make a dry run of the `wanted` update, or with None the live list. `stamp` is only the cache's key."""
    folder = Folder(root)
    try:
        if wanted is None:
            return Preview(update.live_list(folder, settings.load(folder), progress))
        return Preview(update.update(folder, replace(wanted, dry_run=True, progress=progress)))
    except Stopped as error:
        return Preview(UpdateOutcome(findings=list(error.findings)), stopped=True)
