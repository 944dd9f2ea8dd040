"""The notes that a run leaves in the club's folder: last-run.txt and UPDATE-FAILED.txt."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.locales.words import Words
from elobatch.model.problems.findings import Refusal
from elobatch.model.problems.messages import InputError, OutputError, Problem
from elobatch.model.ratings.club import LoggedRun
from elobatch.render.club import wording
from elobatch.render.output import replacing

_MAX_PROBLEMS_LOGGED = 50


def now() -> str:
    """Return the local time as ISO text, to the second and with its offset."""
    return datetime.now().astimezone().isoformat(" ", "seconds")


@contextmanager
def noting_failure(folder: Folder, words: Words) -> Iterator[None]:
    """Note any exception from the block in the club's folder and its log, and raise it again."""
    try:
        yield
    except InputError as error:
        _note_failure(folder, words("club.stopped"), error.problems, words)
        raise
    except OutputError as error:
        _note_failure(folder, str(error), [], words)
        raise
    except Exception as error:
        _note_failure(folder, words("club.crashed", cause=f"{type(error).__name__}: {error}"), [], words)
        raise


def note_run(folder: Folder, run: LoggedRun, words: Words) -> None:
    """Write the run's report to last-run.txt. A failure to write is ignored, since the lists are out."""
    _try_to_write(folder.last_run, list(wording.run_report(run, words)), words)


def note_success(folder: Folder, run: LoggedRun, words: Words) -> None:
    """Write the run's report to last-run.txt, and delete any UPDATE-FAILED.txt."""
    note_run(folder, run, words)
    with suppress(OSError):
        folder.failure.unlink(missing_ok=True)


def _note_failure(folder: Folder, summary: str, problems: list[Problem], words: Words) -> None:
    """Record a failed run in UPDATE-FAILED.txt, last-run.txt and the ledger, as far as is possible.

    The disk may be full, and a lost or damaged ledger is left alone.
    """
    run = LoggedRun(now(), "failed", summary, [], problems)
    report = list(wording.run_report(run, words))
    _try_to_write(folder.failure, [words("club.failed"), "", *report], words)
    _try_to_write(folder.last_run, report, words)
    # A full disk may still have room for a name.
    with suppress(OSError):
        folder.failure.touch()
    if folder.ledger.exists() and all(each.code != "later-release" for each in problems):
        with suppress(OutputError, Refusal), closing(Ledger(folder.ledger)) as ledger:
            ledger.add_run(run._replace(problems=problems[:_MAX_PROBLEMS_LOGGED]), "")
            ledger.save(folder.ledger, words)


def _try_to_write(path: Path, lines: list[str], words: Words) -> None:
    """Replace a text file with these lines, and ignore a failure to write."""
    with suppress(OutputError), replacing(path, words) as draft:
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8", errors="replace")
