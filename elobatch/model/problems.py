"""Problems are values: gathered with their place, and reported together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from elobatch.locales import Language, Words
from elobatch.model.text import shorten, tidy

Severity = Literal["error", "warning"]

MOST_OF_A_KIND = 1000
"""Per code and file. A column that is wrong a million times needs no million messages."""


class Place(NamedTuple):
    file: str | None = None
    sheet: str | None = None
    cell: str | None = None
    line: int | None = None

    def describe(self, words: Words) -> str:
        spot = self.cell or (words("place.line", line=self.line) if self.line else None)
        return ", ".join(tidy(part) for part in (self.file, self.sheet, spot) if part)


NOWHERE = Place()


@dataclass(frozen=True)
class Problem:
    """Something wrong with the input. `code` is stable; `message` gives the cause and the remedy."""

    severity: Severity
    code: str
    file: str | None
    sheet: str | None
    cell: str | None
    line: int | None
    message: str


def words_of(error: "InputError") -> Words:
    return Words(error.args[1])


def describe(problem: Problem, words: Words) -> str:
    where = Place(problem.file, problem.sheet, problem.cell, problem.line).describe(words)
    label = f"{words('severity.' + problem.severity)} [{problem.code}]"
    return f"{label} {where}: {problem.message}" if where else f"{label} {problem.message}"


class InputError(Exception):
    """The input has errors, so nothing was rated or published. `problems` holds them all."""

    def __init__(self, problems: Iterable[Problem], language: Language = Language.EN) -> None:
        self.problems = list(problems)
        super().__init__(self.problems, language)

    def __str__(self) -> str:
        return "\n".join(describe(problem, words_of(self)) for problem in self.problems)


class OutputError(OSError):
    """Something could not be written, and what was there is unchanged. Trying again may work."""


class UsageError(ValueError):
    """An option is wrong, whatever the files hold."""


class Refusal(Exception):
    """A file cannot be read at all. Whoever catches this knows the file, and records the problem."""

    def __init__(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        super().__init__(key)
        self.key, self.place, self.details = key, place, details


class Problems:
    """Collects a run's problems. A key is a code, or `code.variant` where a code has several wordings."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self._found: list[Problem] = []
        self._counts: Counter[tuple[Severity, str, str | None]] = Counter()

    def error(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        self.add("error", key, place, **details)

    def warning(self, key: str, place: Place = NOWHERE, /, **details: object) -> None:
        self.add("warning", key, place, **details)

    def add(self, severity: Severity, key: str, place: Place, /, **details: object) -> None:
        code = key.partition(".")[0]
        self._counts[severity, code, place.file] += 1
        if self._counts[severity, code, place.file] <= MOST_OF_A_KIND:
            shown = {name: self._shown(value) for name, value in details.items()}
            self._found.append(
                Problem(severity, code, *place, self.words(f"problem.{key}", cell=place.cell, **shown))
            )

    def _shown(self, value: object) -> object:
        if isinstance(value, Place):
            return value.describe(self.words)
        return shorten(tidy(value), 400) if isinstance(value, str) else value

    @property
    def error_count(self) -> int:
        return sum(count for (severity, _, _), count in self._counts.items() if severity == "error")

    def gathered(self) -> list[Problem]:
        """Every problem, errors first."""
        more = [
            Problem(severity, code, *Place(file), self.words("more-problems", count=count - MOST_OF_A_KIND))
            for (severity, code, file), count in self._counts.items()
            if count > MOST_OF_A_KIND
        ]
        return sorted(dict.fromkeys(self._found + more), key=lambda problem: problem.severity)


def as_errors(problems: Iterable[Problem]) -> list[Problem]:
    """What `--strict` makes of warnings. Leaving out other months is only what `--period` asks for."""
    return [each if each.code == "games-left-out" else replace(each, severity="error") for each in problems]


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)
