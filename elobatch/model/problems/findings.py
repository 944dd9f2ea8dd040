"""What is wrong with the input, as values: every step records what it finds, and goes on."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Literal, NamedTuple

from elobatch.model.problems.remedies import REMEDIES, Remedy

Severity = Literal["error", "warning"]

MOST_OF_A_KIND = 1000
"""Per code and file. A column that is wrong a million times needs no million messages."""


_NO_FAULTS = ("games-left-out", "time-control-too-short.unrated", "norm-undecided")
"""The games that `--period` or FIDE's rules leave out are no fault, and no rating hangs on a norm."""


class Place(NamedTuple):
    file: str | None = None
    sheet: str | None = None
    cell: str | None = None
    line: int | None = None

    @property
    def within_sheet(self) -> "Place":
        """For a message that names the file and sheet already."""
        return Place(cell=self.cell, line=self.line)

    @property
    def row(self) -> "Place":
        """The same for all the cells of a row."""
        return self._replace(cell=self.cell and self.cell.lstrip(ascii_uppercase))


NOWHERE = Place()


class Phrase(NamedTuple):
    """Something to say, in whichever language is wanted."""

    key: str
    details: Mapping[str, object] = {}

    @property
    def remedies(self) -> list[Remedy]:
        """The options that it advises, or that a phrase among its details does."""
        details = (
            part for each in self.details.values() for part in (each if type(each) is list else [each])
        )
        inner = (remedy for each in details if isinstance(each, Phrase) for remedy in each.remedies)
        return [*REMEDIES.get(self.key, ()), *inner]


Progress = Callable[[Phrase], None]


def no_progress(step: Phrase) -> None:
    pass


@dataclass(frozen=True)
class Finding:
    """A problem that is not yet put into words."""

    severity: Severity
    key: str
    """Its code, or `code.variant` where a code has several wordings."""
    place: Place = NOWHERE
    details: Mapping[str, object] = field(default_factory=dict)
    """Texts, numbers, days, places and phrases, or lists of them."""

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]

    @property
    def variant(self) -> str:
        return self.key.partition(".")[2]

    @property
    def remedies(self) -> list[Remedy]:
        """The options that put it right, which the command names and the app offers as controls."""
        return list(dict.fromkeys(Phrase(f"problem.{self.key}", self.details).remedies))

    def as_error(self) -> "Finding":
        """What `--strict` makes of it."""
        return self if self.code in _NO_FAULTS or self.key in _NO_FAULTS else replace(self, severity="error")


class Refusal(Exception):
    """A file or table cannot be read at all. Whoever catches this knows the file, and records it."""

    def __init__(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        super().__init__(key)
        self.key, self.place, self.details = key, place, details
        self.code = key.partition(".")[0]


Overrides = Mapping[str, tuple[Severity, str] | None]
"""What a caller makes of some keys: another severity and key, or nothing."""


class Findings:
    def __init__(self, overrides: Overrides | None = None) -> None:
        self._overrides = overrides or {}
        self._found: list[Finding] = []
        self._counts: Counter[tuple[Severity, str, str | None]] = Counter()
        self.error_count = 0

    def error(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        self.add("error", key, place, **details)

    def warning(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        self.add("warning", key, place, **details)

    def add(self, severity: Severity, key: str, place: Place, /, **details: object) -> None:
        if (chosen := self._overrides.get(key, (severity, key))) is None:
            return
        finding = Finding(*chosen, place, details)
        kind = finding.severity, finding.code, place.file
        self._counts[kind] += 1
        self.error_count += finding.severity == "error"
        if self._counts[kind] <= MOST_OF_A_KIND:
            self._found.append(finding)

    def apart(self) -> "Findings":
        """For one table's, which are then added to these whole, or summed up."""
        return Findings(self._overrides)

    def add_all(self, other: "Findings") -> None:
        for finding in other._found:
            self.add(finding.severity, finding.key, finding.place, **finding.details)
        for kind, count in other._counts.items():
            self._counts[kind] += max(count - MOST_OF_A_KIND, 0)

    def typical_error(self, *, at_least: float) -> Finding | None:
        """The first of a kind that one column has so many of."""
        errors = [each for each in self._found if each.severity == "error"]
        kinds = [(each.code, str(each.place.cell).rstrip("0123456789")) for each in errors]
        only_counted = self.error_count - len(errors)
        for kind, count in Counter(kinds).most_common(1):
            if count + only_counted >= at_least:
                return errors[kinds.index(kind)]
        return None

    def gathered(self, *, strict: bool = False) -> list[Finding]:
        """All of them, errors first."""
        more = [
            Finding(severity, f"{code}.more", Place(file), {"count": count - MOST_OF_A_KIND})
            for (severity, code, file), count in self._counts.items()
            if count > MOST_OF_A_KIND
        ]
        found = sorted(self._found + more, key=lambda finding: finding.severity)
        return [finding.as_error() for finding in found] if strict else found
