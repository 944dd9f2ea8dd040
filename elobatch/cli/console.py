"""What goes to the terminal, and with which exit code a command ends."""

import codecs
import io
import os
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import islice
from textwrap import fill
from typing import TextIO

import typer

from elobatch.locales import usual_language
from elobatch.locales.words import Words
from elobatch.model.problems.findings import Place, Progress, no_progress
from elobatch.model.problems.messages import (
    InputError,
    OutputError,
    Problem,
    UsageError,
    answers_in_words,
    describe,
    has_errors,
    say,
)

_MOST_PRINTED_PER_CODE = 5
_PATIENCE_SECONDS = 0.5
_CHANGE = re.compile(r"(?<= )([+-])[0-9][0-9.,]*(?= |$)", re.M)


_PLAIN_SIGNS = {"✓": "+", "✗": "x", "→": "->", "−": "-", "–": "-", "…": "...", "·": "-", "×": "x", "½": ".5"}


def _in_plain_signs(error: UnicodeError) -> tuple[str, int]:
    """Return ASCII stand-ins for characters that the console cannot encode, as a codec error handler.

    A plain `?` will not do for signs, since one before a norm's clause marks a doubt.
    """
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_SIGNS.get(each, "?") for each in error.object[error.start : error.end]), error.end


codecs.register_error("elobatch-plain-signs", _in_plain_signs)


class Exit(IntEnum):
    """The exit code of a command that failed."""

    INPUT_ERRORS = 1
    USAGE = 2
    CANNOT_WRITE = 3


@contextmanager
def exit_codes() -> Iterator[None]:
    """Turn an input, usage or output error in the block into a message and the matching exit code."""
    for stream in (sys.stdout, sys.stderr):
        # A Windows console in an old code page must not stop a run over one accent.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="elobatch-plain-signs")
    try:
        yield
    except InputError as error:
        show_problems(error.problems, Words(error.language))
        raise typer.Exit(Exit.INPUT_ERRORS) from None
    except (UsageError, OutputError) as error:
        note(str(error))
        raise typer.Exit(Exit.USAGE if isinstance(error, UsageError) else Exit.CANNOT_WRITE) from None
    except BrokenPipeError:
        raise  # This follows `| head`, and typer ends it quietly.
    except OSError as error:
        note(
            Words(usual_language())(
                "cannot-write.other", file=error.filename or "stdout", cause=error.strerror
            )
        )
        raise typer.Exit(Exit.CANNOT_WRITE) from None


def show(lines: Iterable[str]) -> None:
    """Print lines to standard output. On a terminal, gains are green and losses red."""
    coloured, remaining = _wants_colour(sys.stdout), iter(lines)
    while batch := list(islice(remaining, 500)):
        text = "\n".join(batch)
        typer.echo(_CHANGE.sub(_coloured_change, text) if coloured else text)


def _coloured_change(change: re.Match[str]) -> str:
    """Return a matched rating change in green if it is a gain, or else in red."""
    return typer.style(change[0], "green" if change[1] == "+" else "red")


def note(text: str) -> None:
    """Print a line to standard error."""
    typer.echo(text, err=True)


def show_problems(problems: Sequence[Problem], words: Words, *, every: bool = False) -> None:
    """Print problems to standard error: the first few of each kind in each file, or all if `every`."""
    seen: Counter[tuple[str, str, str | None]] = Counter()
    for problem in problems:
        kind = problem.severity, problem.code, problem.file
        seen[kind] += not every
        if seen[kind] > _MOST_PRINTED_PER_CODE:
            continue
        text = describe(problem, words)
        # In a log, a problem stays on one line.
        if sys.stderr.isatty():
            text = fill(text, 80, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False)
        if _wants_colour(sys.stderr):
            label, colour = text.split()[0], "red" if problem.severity == "error" else "yellow"
            text = typer.style(label, colour, bold=True) + text.removeprefix(label)
        note(text)
        if problem.answers and (every or problem.severity == "error"):
            note("\n".join([*answers_in_words(problem, words), ""]))
    for (severity, code, file), count in seen.items():
        if count > _MOST_PRINTED_PER_CODE:
            more = {"count": count - _MOST_PRINTED_PER_CODE, "code": code, "place": say(Place(file), words)}
            note(words("terminal.more-problems", severity=words(f"severity.{severity}"), **more))
    if has_errors(problems):
        note(words("terminal.stopped", count=sum(problem.severity == "error" for problem in problems)))


def json_stream() -> TextIO:
    """Return standard output, set to UTF-8 whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    return sys.stdout


@contextmanager
def progress(words: Words, *, quiet: bool) -> Iterator[Progress]:
    """Yield a callback that shows the current step beside a spinner.

    The spinner appears only on a terminal, unless `quiet`, once the work has taken more than a moment.
    """
    if quiet or not sys.stderr.isatty():
        yield no_progress
        return
    from rich.console import Console
    from rich.text import Text

    status = Console(stderr=True).status("")
    timer = threading.Timer(_PATIENCE_SECONDS, status.start)
    timer.start()
    try:
        yield lambda step: status.update(Text(say(step, words)))
    finally:
        timer.cancel()
        timer.join()
        status.stop()


def _wants_colour(stream: TextIO) -> bool:
    """True if the stream is a terminal and NO_COLOR is not set."""
    return stream.isatty() and not os.environ.get("NO_COLOR")
