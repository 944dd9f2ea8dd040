"""What is wrong with the input, as values: every step records what it finds, and goes on."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Literal, NamedTuple, cast

from elobatch.model.problems.actions import Action, actions_for
from elobatch.model.problems.answers import Answer
from elobatch.model.problems.remedies import REMEDIES, Remedy

Severity = Literal["error", "warning"]

MOST_OF_A_KIND = 1000
"""The most findings kept per code and file. A million bad cells need no million messages."""


_WARNINGS_EVEN_IF_STRICT = (
    "games-left-out",
    "long-period.undated",
    "time-control-too-short.unrated",
    "norm-undecided",
    "places-differ",
)
"""Games that `--period` or FIDE's rules leave out are no fault. No rating hangs on a norm or a place."""


class Place(NamedTuple):
    """Where something stands in the input: a file, and perhaps a sheet, cell or line."""

    file: str | None = None
    sheet: str | None = None
    cell: str | None = None
    line: int | None = None

    @property
    def within_sheet(self) -> "Place":
        """Return only the cell and line, for a message that names the file and sheet already."""
        return Place(cell=self.cell, line=self.line)

    @property
    def row(self) -> "Place":
        """Return the place without its column letters, so that all cells of a row compare equal."""
        return self._replace(cell=self.cell and self.cell.lstrip(ascii_uppercase))


NOWHERE = Place()


class Phrase(NamedTuple):
    """A message key and its details, to be worded in whichever language is wanted."""

    key: str
    details: Mapping[str, object] = {}

    @property
    def remedies(self) -> list[Remedy]:
        """Return the options that this phrase advises, or that a phrase among its details does."""
        details = (
            part for each in self.details.values() for part in (each if type(each) is list else [each])
        )
        inner = (remedy for each in details if isinstance(each, Phrase) for remedy in each.remedies)
        return [*REMEDIES.get(self.key, ()), *inner]


Progress = Callable[[Phrase], None]


def no_progress(step: Phrase) -> None:
    """Ignore a progress report. This is the default callback."""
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
        """Return the problem's stable code: the part of the key before the dot."""
        return self.key.partition(".")[0]

    @property
    def variant(self) -> str:
        """Return the part of the key after the dot, which chooses a wording. It may be empty."""
        return self.key.partition(".")[2]

    @property
    def remedies(self) -> list[Remedy]:
        """Return the options that fix it, which the command names and the app offers as controls."""
        return list(dict.fromkeys(Phrase(f"problem.{self.key}", self.details).remedies))

    @property
    def actions(self) -> tuple[Action, ...]:
        """Return what else the user can do about it, which the app offers as controls."""
        return actions_for(self.key)

    @property
    def answers(self) -> list[Answer]:
        """Return the ways to read the table that the problem offers, the likeliest first."""
        return cast(list[Answer], self.details.get("answers", []))

    def as_error(self) -> "Finding":
        """Return the finding as an error, for `--strict`. Warnings that are no fault stay warnings."""
        return (
            self
            if self.code in _WARNINGS_EVEN_IF_STRICT or self.key in _WARNINGS_EVEN_IF_STRICT
            else replace(self, severity="error")
        )


class Refusal(Exception):
    """A file or table cannot be read at all. Whoever catches this knows the file, and records it."""

    def __init__(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        super().__init__(key)
        self.key, self.place, self.details = key, place, details
        self.code = key.partition(".")[0]


Overrides = Mapping[str, tuple[Severity, str] | None]
"""What a caller makes of some keys: another severity and key, or nothing."""


class Findings:
    """A collector of a run's errors and warnings."""

    def __init__(self, overrides: Overrides | None = None) -> None:
        self._overrides = overrides or {}
        self._kept: list[Finding] = []
        self._counts: Counter[tuple[Severity, str, str | None]] = Counter()
        self.error_count = 0

    def error(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        self.add("error", key, place, **details)

    def warning(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        self.add("warning", key, place, **details)

    def add(self, severity: Severity, key: str, place: Place, /, **details: object) -> None:
        """Record a finding, unless an override drops it.

        An override may also change its severity and key. Beyond MOST_OF_A_KIND for one code and file, it is
        only counted.
        """
        if (chosen := self._overrides.get(key, (severity, key))) is None:
            return
        finding = Finding(*chosen, place, details)
        kind = finding.severity, finding.code, place.file
        self._counts[kind] += 1
        self.error_count += finding.severity == "error"
        if self._counts[kind] <= MOST_OF_A_KIND:
            self._kept.append(finding)

    def record(self, finding: Finding, /, **more: object) -> None:
        """Record a finding that was made elsewhere, with `more` details."""
        self.add(finding.severity, finding.key, finding.place, **{**finding.details, **more})

    def apart(self) -> "Findings":
        """Return an empty collector with the same overrides.

        It takes one table's findings, which are then added to these whole, or summed up.
        """
        return Findings(self._overrides)

    def add_all(self, other: "Findings") -> None:
        """Add another collector's findings, including the count of those that it did not keep."""
        for finding in other._kept:
            self.record(finding)
        for kind, count in other._counts.items():
            self._counts[kind] += max(count - MOST_OF_A_KIND, 0)

    def has(self, code: str) -> bool:
        """True if a finding with this code has been recorded."""
        return any(each == code for _, each, _ in self._counts)

    def typical_error(self, *, at_least: float) -> Finding | None:
        """Return the first error of the commonest code and column, or None if under `at_least` share them."""
        errors = [each for each in self._kept if each.severity == "error"]
        kinds = [(each.code, str(each.place.cell).rstrip("0123456789")) for each in errors]
        only_counted = self.error_count - len(errors)
        for kind, count in Counter(kinds).most_common(1):
            if count + only_counted >= at_least:
                return errors[kinds.index(kind)]
        return None

    def gathered(self, *, strict: bool = False) -> list[Finding]:
        """Return all findings, errors first, with one that counts the rest for each kind that overflowed.

        With `strict`, warnings become errors.
        """
        more = [
            Finding(severity, f"{code}.overflow", Place(file), {"count": count - MOST_OF_A_KIND})
            for (severity, code, file), count in self._counts.items()
            if count > MOST_OF_A_KIND
        ]
        ordered = sorted(self._kept + more, key=lambda finding: finding.severity)
        return [finding.as_error() for finding in ordered] if strict else ordered
