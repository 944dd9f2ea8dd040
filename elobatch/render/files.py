"""Writing a report to the kind of file that a name asks for."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from elobatch.engine.arbiter.trf_form import MOST_PLAYERS, as_reported
from elobatch.engine.options import Options
from elobatch.engine.pipeline import Run
from elobatch.engine.rating.period import Period
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.frames import NOBODY
from elobatch.model.inputs.source import Source
from elobatch.model.problems.findings import Findings
from elobatch.model.problems.messages import UsageError, say
from elobatch.model.ratings.lines import PLAYER_FIELDS
from elobatch.render import data
from elobatch.render.club.presentation import Rules
from elobatch.render.output import replacing
from elobatch.render.own_files import can_be_replaced
from elobatch.render.trf import write_trf
from elobatch.systems.interface import RuleOptions

REPORT_SUFFIXES = (".xlsx", ".csv", ".json", ".trf")


def check_output(
    path: Path,
    inputs: Iterable[Source],
    words: Words,
    suffixes: tuple[str, ...] = REPORT_SUFFIXES,
    *,
    force: bool = False,
) -> None:
    """Raise UsageError for an unknown kind of file, an input, or somebody else's file without `force`."""
    if path.suffix.lower() not in suffixes:
        raise UsageError(words("usage.output", value=path, suffixes=", ".join(suffixes)))
    for each in inputs:
        with suppress(OSError):
            if path.samefile(each.path or each.name):  # An open file has its path for a name.
                raise UsageError(words("usage.output-is-input", value=path))
    if not force and path.is_file() and path.stat().st_size and not can_be_replaced(path):
        raise UsageError(words("usage.output-is-foreign", value=path))


def prepare_for_output(path: Path | None, run: Run) -> Run:
    """Return the run prepared for writing to `path`. Only a .trf path changes it.

    For a TRF, the run gains the cards to report and any problems with them. Raises UsageError for games that
    a TRF cannot hold.
    """
    if not path or path.suffix.lower() != ".trf" or not run.period:
        return run
    words, (number, *others) = run.words, run.events
    if others:
        raise UsageError(
            words(
                "usage.trf-events",
                count=len(run.events),
                names=say([each.name for each in run.events.values()], words),
            )
        )
    if (run.period.period_games.sides.partner != NOBODY).any() or len(run.period.players) > MOST_PLAYERS:
        raise UsageError(words("usage.trf-players", count=MOST_PLAYERS))
    assert run.standings is not None
    findings = Findings()
    reported = as_reported(
        run.cards_of(number),
        run.standings.of(number),
        findings,
        with_norms=any(each.made for each in run.norms.values()),
    )
    return replace(run.with_findings(findings), reported=reported)


def write_calculator(path: Path, options: Options, *, force: bool = False) -> None:
    """Write the rating calculator as one HTML page for these options, with no club's members in it."""
    from elobatch.render.club import calculator  # Jinja is slow to load.

    check_output(path, [], options.words, (".html",), force=force)
    is_standard = options.pool in (None, Pool.STANDARD)
    rules = Rules(options.system, options.k, RuleOptions(), False, options.date or days.today(), is_standard)
    with replacing(path, options.words) as draft:
        calculator.write_calculator(draft, "", options.words, rules)


def write_report(path: Path, run: Run, period: Period | None) -> None:
    """Write the report as JSON, TRF, CSV or a workbook, according to the suffix of `path`.

    The run must have been through `prepare_for_output`. Without `period`, a workbook is a copy of
    the input with its faults marked.
    """
    suffix = path.suffix.lower()
    with replacing(path, run.words) as draft:
        if suffix == ".json":
            with draft.open("w", encoding="utf-8", errors="replace") as file:
                data.write_report_json(file, run, period)
        elif suffix == ".trf" and run.reported:
            write_trf(draft, run.reported)
        elif suffix == ".csv" and period:
            data.write_csv(draft, period.players[PLAYER_FIELDS])
        else:
            from elobatch.render.workbook import event_book, marked  # XlsxWriter is slow to load.

            if period:
                event_book.write(draft, run, period)
            else:
                marked.write(draft, run)
