"""What a club remembers of its warnings: which were met before, and which code pages were guessed."""

import json
from collections.abc import Iterable, Iterator

from elobatch.club.store.ledger import Ledger
from elobatch.model.problems.findings import Finding, Phrase, Place
from elobatch.read.containers.encodings import OTHER_PAGES


def unseen(findings: Iterable[Finding], ledger: Ledger) -> list[Finding]:
    """Errors, and warnings that no successful run has met."""
    seen = ledger.seen()
    return [each for each in findings if each.severity == "error" or _fingerprint(each) not in seen]


def mark_as_seen(findings: Iterable[Finding], ledger: Ledger) -> None:
    ledger.add_seen(map(_fingerprint, findings))


def remember(findings: list[Finding], ledger: Ledger) -> None:
    mark_as_seen(findings, ledger)
    ledger.add_guesses({each.place.file or "": str(each.details["encoding"]) for each in _guesses(findings)})


def changed_guesses(findings: list[Finding], ledger: Ledger, latin_page: str) -> Iterator[Finding]:
    """Errors for files that would be read in another code page than before, which garbles names."""
    guessed = ledger.guesses()
    # A club's next file is most likely in the same code page, even one that is not guessed any more.
    usual = next((each for each in guessed.values() if each not in (*OTHER_PAGES, latin_page)), None)
    for finding in _guesses(findings):
        before = guessed.get(finding.place.file or "", usual)
        if before not in (None, finding.details["encoding"]):
            details = {**finding.details, "before": before}
            yield Finding("error", "wrong-encoding.club", finding.place, details)


def _guesses(findings: list[Finding]) -> list[Finding]:
    return [each for each in findings if each.code == "encoding-guessed" and "encoding" in each.details]


def _fingerprint(finding: Finding) -> tuple[str, str, str]:
    return finding.code, finding.place.file or "", json.dumps(facts_of(finding), sort_keys=True)


def facts_of(finding: Finding) -> dict[str, object]:
    """Without its places: a row that moves makes no new warning."""
    return {
        name: value if isinstance(value, int | float) else str(value)
        for name, value in finding.details.items()
        if not isinstance(value, Place | Phrase | list)
    }
