"""Whether a club's past changes because a new release reads its files more exactly."""

import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import PurePath

from elobatch.club.inputs.files import ClubFiles
from elobatch.club.store.ledger import Ledger
from elobatch.model.events.tournament import Event
from elobatch.model.text import tidy

_READING_CORRECTED_IN = [1, 2]
"""The last release that changed how some files are read. CHANGELOG.md lists how."""


def is_first_update_since_upgrade(ledger: Ledger) -> bool:
    """True if the last good update was made by an older release, which read some files differently."""
    _, release = ledger.last_success()
    return list(map(int, re.findall("[0-9]+", release))) < _READING_CORRECTED_IN


def may_explain(periods: Iterable[str], files: ClubFiles, ledger: Ledger) -> bool:
    """True if an upgrade may explain changes in these months.

    That is so if an older release made the last update, and none of the months has lost an event.
    """
    if not is_first_update_since_upgrade(ledger):
        return False
    # Such a release called an untitled event by its file's name as it stood.
    events = {game.event for period in periods for game in ledger.games(period)}
    return events <= {name for event in files.tournament.events for name in _names_of(event)}


def _names_of(event: Event) -> tuple[str, ...]:
    """Return the names under which an older release may have published an event."""
    stem = tidy(PurePath(event.origin.file).stem)
    return event.name, stem, f"{stem}: {event.origin.sheet}"


def files_unchanged_since_update(files: ClubFiles, ledger: Ledger) -> bool:
    """True if no input file was saved since the last good update, so only the release has changed."""
    time, _ = ledger.last_success()
    return files.last_saved < datetime.fromisoformat(time).timestamp()
