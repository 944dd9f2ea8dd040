"""Problems as they are shown: a card for each kind, with the controls that put it right."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from elobatch.app.visit import words
from elobatch.model.problems.findings import Finding, Severity
from elobatch.model.problems.messages import in_words, say

_MOST_ON_A_CARD = 30


class ProblemEntry(NamedTuple):
    """One problem on a card: its message and its place."""

    finding: Finding
    message: str
    where: str


class ProblemCard(NamedTuple):
    """The problems of one kind, shown together with the controls that put them right."""

    severity: Severity
    entries: list[ProblemEntry]
    more: int
    """How many of the kind are not listed."""
    controls: list[str]
    """Its remedies and actions."""


def cards_for(findings: Iterable[Finding]) -> list[ProblemCard]:
    """Group the findings into a card for each kind of problem, errors first."""
    kinds: dict[tuple[Severity, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        kinds[finding.severity, finding.key].append(finding)
    cards = []
    for (severity, _), alike in kinds.items():
        items = {(item.where, item.message): item for item in map(entry_for, alike[:_MOST_ON_A_CARD])}
        controls = dict.fromkeys(str(name) for each in alike for name in (*each.remedies, *each.actions))
        cards.append(
            ProblemCard(severity, list(items.values()), len(alike[_MOST_ON_A_CARD:]), list(controls))
        )
    return sorted(cards, key=lambda card: card.severity)


def message_of(finding: Finding) -> str:
    """Return a finding's message in the language of the request."""
    return in_words([finding], words)[0].message


def entry_for(finding: Finding) -> ProblemEntry:
    """Return a finding as an entry for a card, with its message and its place in words."""
    place = finding.place._replace(line=None) if finding.place.cell else finding.place
    return ProblemEntry(finding, message_of(finding), say(place, words))
