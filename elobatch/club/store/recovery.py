"""Opening a club's ledger, and what is done when it is lost or damaged."""

import shutil
from datetime import datetime

from elobatch.club.settings.table import Settings
from elobatch.club.store import publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.club.store.migrations import version_1
from elobatch.model.problems.findings import Finding, Place, Refusal
from elobatch.model.problems.messages import Problem, in_words, stopped_by
from elobatch.render.output import writing


def open_ledger(folder: Folder, settings: Settings) -> Ledger:
    """Return the club's ledger, or an empty one if it has published nothing.

    Raises InputError if it is lost or damaged.
    """
    try:
        ledger = Ledger(folder.ledger if folder.ledger.exists() else None)
        if not ledger.revisions() and publish.monthly_files(folder, ledger):
            ledger.close()
            raise Refusal("missing-ledger")
    except Refusal as refusal:
        finding = Finding("error", refusal.key, Place(folder.ledger.name), refusal.details)
        raise stopped_by([finding], settings.lang) from None
    version_1.adopt_lists(ledger, folder, settings)
    return ledger


def back_up_ledger_and_lists(folder: Folder, settings: Settings) -> Problem:
    """Copy the ledger and lists/ to a new `kept-...` folder, and return a warning that names it.

    This saves a damaged ledger, and the lists that no ledger vouches for, before they are replaced.
    """
    kept = folder.root / f"kept-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    with writing(kept, settings.words):
        kept.mkdir()
        if folder.ledger.exists():
            shutil.copy2(folder.ledger, kept)
        if folder.lists.exists():
            shutil.copytree(folder.lists, kept / folder.lists.name)
    finding = Finding("warning", "ledger-restarted", Place(folder.ledger.name), {"folder": kept.name})
    return in_words([finding], settings.words)[0]
