"""What a run leaves in the folder for whoever looks in later."""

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

_LOGGED_OF_A_FAILURE = 50


def now() -> str:
    return datetime.now().astimezone().isoformat(" ", "seconds")


@contextmanager
def noting_failure(folder: Folder, words: Words) -> Iterator[None]:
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
    """The lists are out, so a failure here must not say otherwise."""
    _write(folder.last_run, list(wording.run_report(run, words)), words)


def note_success(folder: Folder, run: LoggedRun, words: Words) -> None:
    note_run(folder, run, words)
    with suppress(OSError):
        folder.failure.unlink(missing_ok=True)


def _note_failure(folder: Folder, summary: str, problems: list[Problem], words: Words) -> None:
    """As far as that is possible: the disk may be full, and a lost or damaged ledger is left alone."""
    run = LoggedRun(now(), "failed", summary, [], problems)
    report = list(wording.run_report(run, words))
    _write(folder.failure, [words("club.failed"), "", *report], words)
    _write(folder.last_run, report, words)
    # A full disk may still have room for a name.
    with suppress(OSError):
        folder.failure.touch()
    if folder.ledger.exists() and all(each.code != "later-release" for each in problems):
        with suppress(OutputError, Refusal), closing(Ledger(folder.ledger)) as ledger:
            ledger.add_run(run._replace(problems=problems[:_LOGGED_OF_A_FAILURE]), "")
            ledger.save(folder.ledger, words)


def _write(path: Path, lines: list[str], words: Words) -> None:
    with suppress(OutputError), replacing(path, words) as draft:
        draft.write_text("\n".join(lines) + "\n", encoding="utf-8", errors="replace")
