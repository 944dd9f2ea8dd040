"""Writing a report to the kind of file that a name asks for."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from elobatch.engine.period import Period
from elobatch.engine.pipeline import Run
from elobatch.locales.words import Words
from elobatch.model.lines import PLAYER_FIELDS
from elobatch.model.problems import UsageError
from elobatch.model.source import Source
from elobatch.render import data
from elobatch.render.output import replacing

REPORT_SUFFIXES = (".xlsx", ".csv", ".json")


def check_output(
    path: Path, inputs: Iterable[Source], words: Words, suffixes: tuple[str, ...] = REPORT_SUFFIXES
) -> None:
    """Raises UsageError for an unknown kind of file, and for one that is also an input."""
    if path.suffix.lower() not in suffixes:
        raise UsageError(words("usage.output", value=path, suffixes=", ".join(suffixes)))
    for each in inputs:
        with suppress(OSError):
            if path.samefile(each.path or each.name):  # an open file has its path for a name
                raise UsageError(words("usage.output-is-input", value=path))


def write_report(path: Path, run: Run, period: Period | None) -> None:
    """Without `period`, as for `check`, a workbook holds the input with its faulty cells marked."""
    suffix = path.suffix.lower()
    with replacing(path, run.options.words) as draft:
        if suffix == ".json":
            with draft.open("w", encoding="utf-8", errors="replace") as file:
                data.write_report_json(file, run, period)
        elif suffix == ".csv" and period:
            data.write_csv(draft, period.players[PLAYER_FIELDS])
        else:
            from elobatch.render.workbook import event_book, marked  # openpyxl is slow to load

            if period:
                event_book.write(draft, run, period)
            else:
                marked.write(draft, run)
