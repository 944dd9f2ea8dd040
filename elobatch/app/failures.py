"""Whatever goes wrong is said on screen, and the app goes on."""

from flask import current_app, render_template
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from elobatch.app.form_faults import UnfitForm
from elobatch.app.visit import words
from elobatch.model.problems.findings import Place
from elobatch.model.problems.messages import (
    BadOption,
    ChangedMeanwhile,
    EncodingQuestion,
    InputError,
    OutputError,
    Problem,
    Stopped,
    UnfitField,
    UsageError,
    in_words,
    say,
)

_MOST_LISTED = 10


def explain(error: Exception) -> tuple[str, int]:
    """Return the page that explains an exception to the user, and its HTTP status."""
    messages, status = _messages_and_status(error)
    readings = error.readings if isinstance(error, EncodingQuestion) else {}
    faults = error.faults if isinstance(error, UnfitForm) else [error]
    fields = [each.field for each in faults if isinstance(each, UnfitField)]
    return render_template("failure.html", messages=messages, readings=readings, fields=fields), status


def _messages_and_status(error: Exception) -> tuple[list[str], int]:
    """Return the messages to show for an exception, and its HTTP status. An unexpected one is logged."""
    match error:
        case ChangedMeanwhile():
            return [str(error)], 409
        case BadOption():
            return [say(error.phrase, words)], 422
        case UnfitForm():
            messages = [str(each) for each in error.faults[:_MOST_LISTED]]
            more = len(error.faults) - len(messages)
            return [*messages, words("unfit.more", count=more)] if more else messages, 422
        case UsageError() | OutputError():
            return [str(error)], 422
        case InputError():
            problems = in_words(error.findings, words) if isinstance(error, Stopped) else error.problems
            return [with_place(each) for each in problems if each.severity == "error"][:_MOST_LISTED], 422
        case RequestEntityTooLarge():
            return [words("failure.too-large")], 413
        case HTTPException():
            return [words("failure.gone")], error.code or 400
        case OSError():
            return [words("failure.system", file=error.filename or "", cause=error.strerror)], 422
    current_app.logger.error("A fault in elobatch", exc_info=error)
    return [words("failure.fault", cause=f"{type(error).__name__}: {error}")], 500


def with_place(problem: Problem) -> str:
    """Return a problem's message, preceded by its file, sheet and cell or line if it has a file."""
    where = say(Place(problem.file, problem.sheet, problem.cell, problem.line), words)
    return f"{where}: {problem.message}" if problem.file else problem.message
