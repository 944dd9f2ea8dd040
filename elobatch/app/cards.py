"""Problems as they are shown: a card for each kind, with the controls that put it right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from elobatch.app.visit import words
from elobatch.model.inputs.grid import column_name
from elobatch.model.problems.findings import Finding, Phrase, Severity
from elobatch.model.problems.messages import in_words, say
from elobatch.model.problems.remedies import Remedy
from elobatch.read.columns.named import Suggestion

_MOST_ON_A_CARD = 30


class ProblemEntry(NamedTuple):
    """One problem on a card: its message, its place, and any suggested roles for columns."""

    finding: Finding
    message: str
    where: str
    suggestions: list[list[tuple[str, str, str | None]]]
    """Each is one click: roles, their columns, and the letter of any column that has no heading."""


class ProblemCard(NamedTuple):
    """The problems of one kind, shown together with the controls that put them right."""

    severity: Severity
    entries: list[ProblemEntry]
    more: int
    """How many of the kind are not listed."""
    controls: list[Remedy]


def cards_for(findings: Iterable[Finding]) -> list[ProblemCard]:
    """Group the findings into a card for each kind of problem, errors first."""
    kinds: dict[tuple[Severity, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        kinds[finding.severity, finding.key].append(finding)
    cards = []
    for (severity, _), alike in kinds.items():
        items = {(item.where, item.message): item for item in map(_entry_for, alike[:_MOST_ON_A_CARD])}
        cards.append(
            ProblemCard(severity, list(items.values()), len(alike[_MOST_ON_A_CARD:]), alike[0].remedies)
        )
    return sorted(cards, key=lambda card: card.severity)


def message_of(finding: Finding) -> str:
    """Return a finding's message in the language of the request."""
    return in_words([finding], words)[0].message


def _entry_for(finding: Finding) -> ProblemEntry:
    """Return a finding as an entry for a card, with its message, place and suggested columns."""
    suggestions = [
        [
            (role, title or column_name(at), None if title else column_name(at))
            for role, at, title in each.columns
        ]
        for each in suggestions_in(finding.details)
    ]
    place = finding.place._replace(line=None) if finding.place.cell else finding.place
    return ProblemEntry(finding, message_of(finding), say(place, words), suggestions)


def suggestions_in(details: Mapping[str, object]) -> Iterator[Suggestion]:
    """Yield the suggestions of columns' roles among a finding's details, including nested phrases."""
    for detail in details.values():
        if isinstance(detail, Suggestion) and detail.columns:
            yield detail
        elif isinstance(detail, Phrase):
            yield from suggestions_in(detail.details)
