"""What a club has published, and what an update would. Each is worked out anew once its files change."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from elobatch.app.club.opened import opened
from elobatch.app.hashes import short_hash
from elobatch.app.visit import progress
from elobatch.club import settings, update
from elobatch.club.edit import members, people
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.people import Member
from elobatch.club.store.folder import Folder
from elobatch.club.store.recovery import open_ledger
from elobatch.club.update import UpdateOutcome
from elobatch.model import days
from elobatch.model.problems.messages import InputError, Stopped
from elobatch.model.ratings.club import PublishedPerson, Standing, renamed

_ONE_AT_A_TIME = threading.Lock()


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


def stamp_of(paths: Iterable[Path]) -> str:
    """Return a hash of the files' paths, times and sizes, which shows a change without reading them."""
    facts = []
    for path in sorted(paths):
        with suppress(OSError):
            facts.append((path, path.stat().st_mtime_ns, path.stat().st_size))
    return short_hash(facts)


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
