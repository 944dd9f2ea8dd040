"""Whether a club's past changes because a new release reads its files more exactly."""

import re
from collections.abc import Iterable
from datetime import datetime

from elobatch.club.files import ClubFiles
from elobatch.club.store.ledger import Ledger

_READING_CORRECTED_IN = [1, 1]
"""The last release to read some files otherwise than the one before it. The manual lists how."""


def may_explain(periods: Iterable[str], files: ClubFiles, ledger: Ledger) -> bool:
    """An earlier release made the last update, and none of these months has lost an event."""
    _, release = ledger.last_success()
    if list(map(int, re.findall("[0-9]+", release))) >= _READING_CORRECTED_IN:
        return False
    events = {game.event for period in periods for game in ledger.games(period)}
    return events <= {event.name for event in files.tournament.events}


def is_the_only_change(files: ClubFiles, ledger: Ledger) -> bool:
    time, _ = ledger.last_success()
    return files.last_saved < datetime.fromisoformat(time).timestamp()
