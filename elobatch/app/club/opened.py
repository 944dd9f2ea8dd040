"""The clubs that are open, and what has been read of them. Everything is read anew once its files change."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from flask import abort, current_app, g, render_template, request

from elobatch.app.visit import progress, use_sport_wording, words
from elobatch.club import settings, update
from elobatch.club.edit import people
from elobatch.club.edit.editor import Editor, version_of
from elobatch.club.edit.people import Member
from elobatch.club.store.folder import Folder
from elobatch.club.store.recovery import open_ledger
from elobatch.model import days
from elobatch.model.problems.messages import InputError, Stopped
from elobatch.model.ratings.club import ClubOutcome, Standing, renamed
from elobatch.model.text import tidy

_ONE_AT_A_TIME = threading.Lock()
_live_lists: dict[Path, Sequence[Standing]] = {}
"""Each club's live list, as it was last worked out."""


class Preview(NamedTuple):
    """The outcome of a trial update, and whether errors stopped it."""

    outcome: ClubOutcome
    stopped: bool = False


def open_club(folder: Path) -> str:
    """Register the folder as an open club, and return the short ID that stands for it in URLs."""
    name = hashlib.sha256(ascii(folder.resolve()).encode()).hexdigest()[:8]
    _clubs()[name] = folder.resolve()
    return name


def _clubs() -> dict[str, Path]:
    """Return the folders of the open clubs, by their IDs."""
    return cast(dict[str, Path], current_app.extensions.setdefault("clubs", {}))


def current_club() -> Editor:
    """Return an Editor for the club in the request's URL, or abort with 404.

    Raises InputError if its settings have errors.
    """
    folder = Folder(_clubs().get(g.club) or abort(404))
    club = settings.load(folder)
    use_sport_wording(club.options.sport)
    return Editor(folder, club, words)


@contextmanager
def locked_for_edit(club: Editor, shown: Callable[[Editor], Iterable[Path]] | None = None) -> Iterator[None]:
    """Hold the club's lock for an edit, first checking that the files `shown` in the form are unchanged."""
    with club.folder.locked(club.words):
        if shown:
            club.check_unchanged(request.form["seen"], shown(club))
        yield


def render(template: str, club: Editor, **context: object) -> str:
    """Render one of a club's pages, giving the template the club, its folder and today's date."""
    return render_template(
        f"club/{template}",
        club=club,
        folder=tidy(str(club.folder.root)),
        settings_seen=version_of([club.folder.settings]),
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


def published(club: Editor) -> dict[str, list[Standing]]:
    """Return each month's published list under today's names, or {} if the ledger cannot be read.

    The Publish page explains such a ledger.
    """
    try:
        return _published(club.folder.root, stamp_of([club.folder.ledger]))
    except InputError:
        return {}


@lru_cache(maxsize=2)
def _published(root: Path, stamp: str) -> dict[str, list[Standing]]:
    """Read each month's list from the ledger, under today's names. `stamp` is only the cache's key."""
    with closing(open_ledger(Folder(root), settings.load(Folder(root)))) as ledger:
        today = ledger.people()
        return {period: renamed(standings, today) for period, standings in ledger.lists.items()}


def latest_list(club: Editor) -> list[Standing]:
    """Return the club's last published rating list, or [] if there is none."""
    return next(reversed(published(club).values()), [])


def everybody(club: Editor) -> list[Member]:
    """Return all the club's members, including those who joined just by playing.

    Where there is a published list, no page waits for the live one.
    """
    if not (listed := latest_list(club)) and club.folder.root not in _live_lists:
        preview(club, None)
    return people.all_members(club, [*listed, *_live_lists.get(club.folder.root, ())])


def preview(club: Editor, wanted: update.UpdateRequest | None) -> Preview:
    """Return what the `wanted` update would do, without publishing. With None, return the live list.

    The result is cached until the club's files or the date change.
    """
    with _ONE_AT_A_TIME:  # Quick entries must not pile up replays.
        files = [
            *club.folder.inputs(),
            *club.folder.other_files(),
            club.folder.ledger,
            *club.folder.lists.glob("*"),
        ]
        result = _preview(club.folder.root, wanted, f"{days.today()} {stamp_of(files)}")
    if wanted is None and not result.stopped:
        _live_lists[club.folder.root] = result.outcome.standings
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
        return Preview(ClubOutcome(findings=list(error.findings)), stopped=True)
