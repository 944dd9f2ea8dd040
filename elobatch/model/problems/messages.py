"""Findings put into words, and the exceptions that carry them to a caller."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model.problems.findings import Finding, Phrase, Place, Severity
from elobatch.model.problems.remedies import REMEDIES
from elobatch.model.text import shorten, tidy

_LONGEST_DETAIL = 400
_GENERAL_WORDINGS = {"overflow": "more-problems", "most": "most-problems"}


@dataclass(frozen=True)
class ProblemAnswer:
    """One way to read a table that a problem is about."""

    recipe: str
    """The lines to add to a file of recipes."""
    games: int
    examples: tuple[str, ...]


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
    answers: tuple[ProblemAnswer, ...] = ()
    """If it is a question about how to read a table, the likeliest answer is first."""


class InputError(Exception):
    """The input has errors, so nothing was rated or published. `problems` holds them all."""

    def __init__(self, problems: Iterable[Problem], language: Language = Language.EN) -> None:
        self.problems, self.language = list(problems), language
        super().__init__(self.problems, language)

    def __str__(self) -> str:
        words = Words(self.language)
        lines = ([describe(each, words), *answers_in_words(each, words)] for each in self.problems)
        return "\n".join(chain.from_iterable(lines))


class Stopped(InputError):
    """An InputError that keeps its findings, for a front end that words them differently."""

    findings: Sequence[Finding] = ()


class OutputError(OSError):
    """Something could not be written, and what was there is unchanged. Trying again may work."""


class UsageError(ValueError):
    """An option is wrong, whatever the files hold."""


class BadOption(UsageError):
    """An option's value is wrong. It keeps its `phrase`, for a front that has other words for it."""

    def __init__(self, phrase: Phrase, words: Words) -> None:
        super().__init__(say(phrase, words))
        self.phrase = phrase


class UnfitField(UsageError):
    """What was typed in one field of a form does not fit."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


class ChangedMeanwhile(UsageError):
    """The data that a form was filled from has changed since."""


class EncodingQuestion(UsageError):
    """A file cannot be saved until the user says which encoding it has."""

    def __init__(self, question: str, readings: Mapping[str, str]) -> None:
        super().__init__(question)
        self.readings = readings
        """A name from the file, as each encoding would read it."""


def in_words(findings: Iterable[Finding], words: Words) -> list[Problem]:
    """Turn findings into problems with messages, merging those that read the same."""

    def worded(finding: Finding) -> Problem:
        """Return one finding as a problem with its message."""
        key = _GENERAL_WORDINGS.get(finding.variant, f"problem.{finding.key}")
        message = say(Phrase(key, {"cell": finding.place.cell, **finding.details, "answers": ""}), words)
        if answers := finding.answers:
            key = "question.options" if answers[0].options else "question.recipe"
            message = f"{message} {words(key, options=answers[0].options)}".rstrip()
        offered = tuple(ProblemAnswer(each.entry.as_toml(), each.games, each.examples) for each in answers)
        return Problem(finding.severity, finding.code, *finding.place, message, offered)

    return list(dict.fromkeys(map(worded, findings)))


def stopped_by(findings: Sequence[Finding], language: Language, sport: str = "chess") -> Stopped:
    """Return the exception that carries these findings, worded in this language."""
    error = Stopped(in_words(findings, Words(language, sport)), language)
    error.findings = findings
    return error


def say(what: object, words: Words) -> str:
    """Return a phrase, place, list or other value as one line of text in the user's language."""
    if isinstance(what, Phrase):
        details = what.details.items()
        flags = {f"{each}_flag": each.flag for each in REMEDIES.get(what.key, ())}
        return words(what.key, **flags, **{name: _word_detail(each, words) for name, each in details})
    if isinstance(what, Place):
        spot = what.cell or (words("place.line", line=what.line) if what.line else None)
        return ", ".join(tidy(part) for part in (what.file, what.sheet, spot) if part)
    if isinstance(what, list):
        return "; ".join(say(each, words) for each in what)
    return shorten(tidy(str(what)), _LONGEST_DETAIL)


def _word_detail(value: object, words: Words) -> object:
    """Return a message's detail as text, but leave a number as it is, for plurals and formatting."""
    return value if isinstance(value, int | float) else say(value, words)


def describe(problem: Problem, words: Words) -> str:
    """Return a problem as one line: its severity, code, place and message."""
    where = say(Place(problem.file, problem.sheet, problem.cell, problem.line), words)
    label = f"{words('severity.' + problem.severity)} [{problem.code}]"
    return f"{label} {where}: {problem.message}" if where else f"{label} {problem.message}"


def answers_in_words(problem: Problem, words: Words, indent: str = "    ") -> Iterator[str]:
    """Yield lines that give each answer to a question: what it reads, and its recipe."""
    for number, answer in enumerate(problem.answers, 1):
        key = "question.answer" if answer.games else "question.answer.no-games"
        yield ""
        yield f"{indent}# {words(key, number=number, count=answer.games, games='; '.join(answer.examples))}"
        yield from (indent + line for line in answer.recipe.splitlines())


def has_errors(problems: Iterable[Problem | Finding]) -> bool:
    return any(problem.severity == "error" for problem in problems)
