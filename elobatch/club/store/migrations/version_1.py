"""Recording what version 1 of the ledger did not keep. These steps need the club's files."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable

from elobatch.club.checks import warnings
from elobatch.club.settings.table import Settings
from elobatch.club.store import publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.model.problems.findings import Finding

_RELEASE = "1.0.0"
"""The release that wrote ledgers of version 1."""


def adopt_lists(ledger: Ledger, folder: Folder, settings: Settings) -> None:
    """Record checksums of intact monthly workbooks in a ledger that has none, so no update rewrites them."""
    if ledger.checksums() or not ledger.lists:
        return
    names = publish.monthly_files(folder, ledger) - publish.unsettled_files(folder)
    whole = (name for name in names if zipfile.is_zipfile(folder.lists / name))
    ledger.set_checksums({name: publish.checksum_of(folder.lists / name) for name in whole})
    # Version 1 recorded only what all the files show.
    of_latest = publish.appearance_of(settings, ledger).partition("\n")[2]
    ledger.set_appearance(f"{ledger.appearance()}\n{of_latest}")


def adopt_warnings(ledger: Ledger, findings: Iterable[Finding]) -> None:
    """Record as seen each finding that a logged message is about. Version 1 kept only the messages."""
    if ledger.last_success()[1] != _RELEASE:
        return
    messages: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for run in ledger.runs():
        for problem in run.problems if run.outcome != "failed" else ():
            messages[problem.code, problem.file].append(problem.message)

    def was_logged(finding: Finding) -> bool:
        facts = [each for each in warnings.facts_of(finding).values() if isinstance(each, str)]
        return any(all(each in text for each in facts) for text in messages[finding.code, finding.place.file])

    warnings.mark_as_seen(filter(was_logged, findings), ledger)
