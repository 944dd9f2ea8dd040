"""A club's problems as its screens show them, where a file goes by the name that Files gives it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from elobatch.app import cards
from elobatch.app.cards import ProblemCard, ProblemEntry
from elobatch.club.edit.file_names import shown_name
from elobatch.model.problems.findings import Finding, Place


def cards_for(findings: Iterable[Finding]) -> list[ProblemCard]:
    """Group the findings into a card for each kind of problem, errors first."""
    return [
        card._replace(entries=[_entry_for(each.finding) for each in card.entries])
        for card in cards.cards_for(findings)
    ]


def _entry_for(finding: Finding) -> ProblemEntry:
    """Return a finding in words. Its remedies still get the files' whole names."""
    details = {name: _with_shown_names(each) for name, each in finding.details.items()}
    shown = replace(finding, place=_with_shown_names(finding.place), details=details)
    return cards.entry_for(shown)._replace(finding=finding)


def _with_shown_names(detail: Any) -> Any:
    match detail:
        case Place(file=str(file)):
            return detail._replace(file=shown_name(file))
        case list():
            return list(map(_with_shown_names, detail))
        case str():
            return shown_name(detail)
    return detail
