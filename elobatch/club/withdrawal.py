"""Taking back months that were published by mistake."""

from contextlib import closing

from elobatch.club.people.memberships import restore_hidden
from elobatch.club.publishing import reports
from elobatch.club.settings.table import Settings
from elobatch.club.store import hidden_names, publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.recovery import open_ledger
from elobatch.engine.options import read_month
from elobatch.model.problems.findings import no_progress
from elobatch.model.problems.messages import OutputError
from elobatch.model.ratings.club import ClubOutcome, LoggedRun, renamed
from elobatch.render.club import wording


def withdraw(folder: Folder, settings: Settings, after: str) -> ClubOutcome:
    """Take back every published month after `after`, and return the latest list that remains.

    It reads no results, so it works while they have errors. Run twice, it finishes what the first left.
    """
    words = settings.words
    read_month(after, settings.lang)
    with folder.locked(words), closing(open_ledger(folder, settings)) as ledger:
        kept = [period for period in ledger.lists if period <= after]
        standings = renamed(ledger.lists[kept[-1]], ledger.people()) if kept else []
        outcome = ClubOutcome(max(kept, default=None), standings, withdrawn=list(ledger.lists)[len(kept) :])
        if not ledger.lists and not ledger.withdrawn():
            return outcome
        restore_hidden(ledger, hidden_names.read(folder, words))
        stale = publish.stale_files(folder, ledger, settings) | set(
            publish.LATEST if outcome.withdrawn else ()
        )
        run = LoggedRun(reports.now(), "withdrawn", wording.withdrawal(outcome, words), [], [])
        ledger.withdraw(ledger.add_run(run, publish.appearance_of(settings, ledger)), after)
        remaining = publish.publish(
            folder, ledger, settings, stale & publish.list_file_names(kept), no_progress
        )
        reports.note_run(folder, run, words)
    if remaining:
        raise OutputError(words("cannot-write.delete", file=folder.lists / min(remaining)))
    return outcome
