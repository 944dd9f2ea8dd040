"""What a club remembers of its warnings: which were met before, and which code pages were guessed."""

import json
from collections.abc import Iterable, Iterator

from elobatch.club.store.ledger import Ledger
from elobatch.model.problems.findings import Finding, Phrase, Place
from elobatch.read.containers.encodings import OTHER_PAGES


def unseen(findings: Iterable[Finding], ledger: Ledger) -> list[Finding]:
    """Return the errors, and the warnings that no successful run has met."""
    seen = ledger.seen()
    return [each for each in findings if each.severity == "error" or _fingerprint(each) not in seen]


def mark_as_seen(findings: Iterable[Finding], ledger: Ledger) -> None:
    """Record these findings in the ledger, so that later updates do not repeat their warnings."""
    ledger.add_seen(map(_fingerprint, findings))


def remember(findings: list[Finding], ledger: Ledger) -> None:
    """Record in the ledger that these findings were seen, and which encoding each file was guessed in."""
    mark_as_seen(findings, ledger)
    ledger.add_guesses(
        {each.place.file or "": str(each.details["encoding"]) for each in _encoding_guesses(findings)}
    )


def changed_guesses(findings: list[Finding], ledger: Ledger, latin_page: str) -> Iterator[Finding]:
    """Yield an error for each file whose guessed code page differs from before, which garbles names."""
    guessed = ledger.guesses()
    # A club's next file is most likely in the same code page, even one that is not guessed any more.
    usual = next((each for each in guessed.values() if each not in (*OTHER_PAGES, latin_page)), None)
    for finding in _encoding_guesses(findings):
        before = guessed.get(finding.place.file or "", usual)
        if before not in (None, finding.details["encoding"]):
            details = {**finding.details, "before": before}
            yield Finding("error", "wrong-encoding.club", finding.place, details)


def _encoding_guesses(findings: list[Finding]) -> list[Finding]:
    """Return the findings that say in which encoding a file was guessed to be."""
    return [each for each in findings if each.code == "encoding-guessed" and "encoding" in each.details]


def _fingerprint(finding: Finding) -> tuple[str, str, str]:
    """Return the code, file and details by which a warning is recognised in a later run."""
    return finding.code, finding.place.file or "", json.dumps(facts_of(finding), sort_keys=True)


def facts_of(finding: Finding) -> dict[str, object]:
    """Return a finding's details as numbers and texts, leaving out places, phrases and lists.

    A row that moves then makes no new warning.
    """
    return {
        name: value if isinstance(value, int | float) else str(value)
        for name, value in finding.details.items()
        if not isinstance(value, Place | Phrase | list)
    }
