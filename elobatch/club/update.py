"""One update of a club: read the files, replay them, compare with the ledger, and publish."""

import shutil
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import dropwhile

import numpy as np

from elobatch.club import warnings, wording
from elobatch.club.evidence import OVERRIDES, Evidence, gather
from elobatch.club.keys import assign_keys
from elobatch.club.plan import Draft, plan
from elobatch.club.records import LoggedRun, Outcome
from elobatch.club.replay import Month, replay
from elobatch.club.settings import Newcomers, NonMembers, Settings, load, words_of
from elobatch.club.standings import Lister
from elobatch.club.store import publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.findings import Finding, Findings, Phrase, Place, Progress, Refusal
from elobatch.model.problems import InputError, OutputError, Problem, has_errors, in_words, stopped_by
from elobatch.render.output import replacing, writing
from elobatch.systems.fide import FLOOR

_LOGGED_OF_A_FAILURE = 50
_MONTHS_AHEAD = 60


@dataclass(frozen=True)
class Request:
    through: int | None = None
    dry_run: bool = False
    restate: bool = False
    strict: bool = False
    progress: Progress = field(default=lambda _: None)


def update(folder: Folder, request: Request) -> Outcome:
    """Raises InputError or OutputError, after noting why in last-run.txt and the log."""
    if request.dry_run or not folder.settings.exists():
        return _update(folder, load(folder), request)
    words = words_of(folder)
    with folder.locked(words):
        try:
            return _update(folder, load(folder), request)
        except InputError as error:
            _note_failure(folder, words("club.stopped"), error.problems, words)
            raise
        except OutputError as error:
            _note_failure(folder, str(error), [], words)
            raise


def live_list(folder: Folder, settings: Settings, progress: Progress) -> Outcome:
    """The list with the games that wait. Nothing is written."""
    problems = Findings(OVERRIDES)
    with closing(open_ledger(folder, settings)) as ledger:
        evidence = gather(folder, settings, problems, progress)
        months, lister = _replay(evidence, settings, ledger, int(evidence.month.max(initial=0)), problems)
        found = _checked(problems, ledger, settings)
    if not months:
        return Outcome(problems=found)
    return Outcome(days.month_name(months[-1].number), lister.standings(months[-1]), problems=found)


def open_ledger(folder: Folder, settings: Settings) -> Ledger:
    """An empty one for a club that has published nothing. Raises InputError if it is lost or damaged."""
    try:
        ledger = Ledger(folder.ledger if folder.ledger.exists() else None)
        if not ledger.revisions() and publish.monthly_files(folder):
            ledger.close()
            raise Refusal("missing-ledger")
    except Refusal as refusal:
        finding = Finding("error", refusal.key, Place(folder.ledger.name), refusal.details)
        raise stopped_by([finding], settings.lang) from None
    return ledger


def _update(folder: Folder, settings: Settings, request: Request) -> Outcome:
    problems, starting_afresh = Findings(OVERRIDES), False
    try:
        ledger = open_ledger(folder, settings)
    except InputError as error:
        if not request.restate or error.problems[0].code not in ("damaged-ledger", "missing-ledger"):
            raise
        ledger, starting_afresh = Ledger(), True
    with closing(ledger):
        evidence = gather(folder, settings, problems, request.progress)
        through = _last_month(request, evidence, problems)
        _checked(problems, ledger, settings)
        request.progress(Phrase("progress.rating"))
        months, lister = _replay(evidence, settings, ledger, through, problems)
        drafts, corrections = plan(months, lister, ledger, problems, settings.words, restate=request.restate)
        found = _checked(problems, ledger, settings, strict=request.strict)

        published = [draft.revision for draft in drafts]
        due = publish.files_of([each.period for each in published])
        rebuilt = publish.stale_files(folder, ledger, settings) - due
        lists = ledger.lists | {draft.revision.period: draft.standings for draft in drafts}
        period = max(
            (each for each in lists if request.through is None or each <= days.month_name(through)),
            default=None,
        )
        outcome = Outcome(
            period, lists[period] if period else [], published, sorted(rebuilt), corrections, found
        )
        if request.dry_run:
            return outcome
        if starting_afresh:
            outcome = replace(outcome, problems=[*found, _keep_the_old(folder, settings)])
        run = _record(ledger, outcome, drafts, lister, settings)
        warnings.remember(problems.gathered(), ledger)
        publish.publish(folder, ledger, settings, due | rebuilt, request.progress)
    # The lists are out, so a failure here must not say otherwise.
    with suppress(OutputError):
        _write_last_run(folder, run, settings.words)
    return outcome


def _last_month(request: Request, evidence: Evidence, problems: Findings) -> int:
    this_month = days.month_of(days.today())
    through = this_month - 1 if request.through is None else request.through
    # A published month is never withdrawn, so a mistyped year must not get this far.
    if through > evidence.month.max(initial=this_month) + _MONTHS_AHEAD and not request.restate:
        problems.error("future-game.far", period=days.month_name(through))
    elif through > this_month:
        problems.warning("future-game.through", period=days.month_name(through))
    return through


def _replay(
    evidence: Evidence, settings: Settings, ledger: Ledger, through: int, problems: Findings
) -> tuple[list[Month], Lister]:
    """Every month from the first to `through`, or to the latest published if that is later."""
    published = [days.parse_month(period) or 0 for period in ledger.revisions()]
    starts = [
        *published[:1],
        *([] if settings.start is None else [settings.start]),
        *np.sort(evidence.month)[:1].tolist(),
    ]
    months = list(replay(evidence, settings, min(starts), max([through, *published]))) if starts else []
    keys = assign_keys(evidence.roster, ledger.people())
    next_month = published[-1] + 1 if published else min(starts, default=0)
    lister = Lister(evidence, settings, keys, ledger.lists, next_month)

    _check_months(months, evidence, settings, problems)
    return months, lister


def _check_months(months: list[Month], evidence: Evidence, settings: Settings, problems: Findings) -> None:
    for month in dropwhile(lambda month: month.period is None, months):
        if month.period is None:
            problems.warning("empty-month", period=days.month_name(month.number))
            continue
        person, rating = month.period.seating.person, month.period.rated.players.rating
        if settings.newcomers is Newcomers.FIDE:
            for name in evidence.roster.names[person[rating < FLOOR]]:
                problems.warning("below-1400", count=1, name=name)
        if settings.non_members is NonMembers.GUEST:
            for name in evidence.roster.names[person[np.isnan(rating) & ~evidence.member[person]]]:
                problems.warning("unrated-guest", name=name)


def _checked(
    findings: Findings, ledger: Ledger, settings: Settings, *, strict: bool = False
) -> list[Problem]:
    """The warnings that are news. Raises InputError if there are errors."""
    found = findings.gathered()
    found = list(warnings.changed_guesses(found, ledger)) or warnings.unseen(found, ledger)
    problems = in_words([each.as_error() for each in found] if strict else found, settings.words)
    if has_errors(problems):
        raise InputError(problems, settings.lang)
    return problems


def _record(
    ledger: Ledger, outcome: Outcome, drafts: list[Draft], lister: Lister, settings: Settings
) -> LoggedRun:
    summary = wording.summary(outcome, settings.words)
    run = LoggedRun(
        _now(), "published" if drafts else "unchanged", summary, outcome.corrections, outcome.problems
    )
    number = ledger.add_run(run, publish.look_of(settings))
    for draft in drafts:
        ledger.add_list(number, draft.revision, draft.standings, lister.games(draft.month))
    if drafts:
        ledger.remember(lister.identities([draft.month for draft in drafts]))
    return run


def _keep_the_old(folder: Folder, settings: Settings) -> Problem:
    """Copy a damaged ledger, and the lists that no ledger vouches for, before they are replaced."""
    kept = folder.root / f"kept-{datetime.now():%Y-%m-%d-%H%M%S}"
    with writing(kept, settings.words):
        kept.mkdir()
        if folder.ledger.exists():
            shutil.copy2(folder.ledger, kept)
        if folder.lists.exists():
            shutil.copytree(folder.lists, kept / folder.lists.name)
    finding = Finding("warning", "ledger-restarted", Place(folder.ledger.name), {"folder": kept.name})
    return in_words([finding], settings.words)[0]


def _note_failure(folder: Folder, summary: str, problems: list[Problem], words: Words) -> None:
    """As far as that is possible: the disk may be full, and a lost or damaged ledger is left alone."""
    run = LoggedRun(_now(), "failed", summary, [], problems)
    with suppress(OutputError):
        _write_last_run(folder, run, words)
    if folder.ledger.exists() and all(each.code != "later-release" for each in problems):
        with suppress(OutputError, Refusal), closing(Ledger(folder.ledger)) as ledger:
            ledger.add_run(run._replace(problems=problems[:_LOGGED_OF_A_FAILURE]), "")
            ledger.save(folder.ledger, words)


def _write_last_run(folder: Folder, run: LoggedRun, words: Words) -> None:
    with replacing(folder.last_run, words) as draft:
        draft.write_text("\n".join(wording.run_report(run, words)) + "\n", encoding="utf-8", errors="replace")


def _now() -> str:
    return datetime.now().astimezone().isoformat(" ", "seconds")
