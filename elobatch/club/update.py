"""One update of a club: read the files, replay them, compare with the ledger, and publish."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from elobatch.club.checks import warnings
from elobatch.club.checks.safeguards import Safeguards
from elobatch.club.inputs.files import OVERRIDES, ClubFiles, read_club
from elobatch.club.people.keys import assign_keys
from elobatch.club.people.memberships import earlier_ratings, memberships, restore_hidden
from elobatch.club.publishing import reports
from elobatch.club.publishing.empty_months import last_month_due, warn_of_empty_months
from elobatch.club.publishing.plan import DraftList, plan
from elobatch.club.rating.replay import Replay, ReplayedMonth
from elobatch.club.rating.standings import Rankings
from elobatch.club.settings import load, words_of
from elobatch.club.settings.table import Newcomers, NonMembers, Settings
from elobatch.club.store import hidden_names, publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.club.store.migrations import version_1
from elobatch.club.store.recovery import back_up_ledger_and_lists, open_ledger
from elobatch.engine.rating.participants import Participants
from elobatch.model import days
from elobatch.model.choices import POOLS
from elobatch.model.days import Month
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Finding, Findings, Phrase, Progress, no_progress
from elobatch.model.problems.messages import InputError, has_errors, in_words, stopped_by
from elobatch.model.ratings.club import ClubOutcome, LoggedRun, Standing, renamed
from elobatch.render.club import wording

_MONTHS_AHEAD = days.months(60)


@dataclass(frozen=True)
class UpdateRequest:
    """The options of one `club update`."""

    through: "Month | None" = None
    dry_run: bool = False
    restate: bool = False
    strict: bool = False
    progress: Progress = no_progress


@dataclass(frozen=True)
class UpdateOutcome(ClubOutcome):
    """An outcome that also says more of the people on its list, by their keys."""

    hidden: frozenset[str] = frozenset()
    members: frozenset[str] = frozenset()
    """Those who have a row in the members table."""


def update(
    folder: Folder, request: UpdateRequest, once_locked: Callable[[], None] = lambda: None
) -> UpdateOutcome:
    """Lock the club's folder, rate its results, and publish every month that is new or has changed.

    Raises InputError or OutputError, after noting why in the folder and the log. `once_locked` may call it
    off by raising, which is no failure to note. A dry run locks and writes nothing.
    """
    if request.dry_run or not folder.settings.exists():
        return _update(folder, load(folder), request)
    words = words_of(folder)
    with folder.locked(words):
        once_locked()
        with reports.noting_failure(folder, words):
            return _update(folder, load(folder), request)


def live_list(folder: Folder, settings: Settings, progress: Progress) -> UpdateOutcome:
    """Return the ranking list with every game and adjustment so far, published or not. Nothing is written."""
    problems = Findings(OVERRIDES)
    with closing(open_ledger(folder, settings)) as ledger:
        files = read_club(folder, settings, problems, progress)
        keys = _identify_and_check(folder, files, settings, ledger, problems, restate=False)
        adjusted = [each for each in files.adjusted_months if each <= last_month_in_view()]
        opening = [] if settings.opening_month is None else [settings.opening_month]
        through = [*opening, *files.months[-1:], *adjusted]
        months, rankings = _replay(files, settings, ledger, keys, through, problems)
        found = _new_warnings_or_raise(problems, ledger, settings)
        outcome = UpdateOutcome(problems=in_words(found, settings.words), findings=found)
        outcome = _with_people(outcome, files, keys, ledger)
    if not months:
        return outcome
    return replace(outcome, period=str(months[-1].month), standings=rankings.standings(months[-1]))


def last_month_in_view() -> Month:
    """Return the last month whose adjustments the live list shows. The next list's are entered ahead."""
    next_month: Month = days.month_of(days.today()) + days.months(1)
    return next_month


def _with_people(outcome: UpdateOutcome, files: ClubFiles, keys: Array, ledger: Ledger) -> UpdateOutcome:
    """Return the outcome with the keys of the hidden, and of those in the members table."""
    hidden = frozenset(each.key for each in ledger.memberships() if each.hidden)
    return replace(outcome, hidden=hidden, members=frozenset(keys[files.people["member"].to_numpy()]))


def _update(folder: Folder, settings: Settings, request: UpdateRequest) -> UpdateOutcome:
    """Run an update's steps: read the files, replay the months, compare with the ledger, and publish.

    A dry run returns the outcome before anything is written.
    """
    problems, starting_afresh = Findings(OVERRIDES), False
    try:
        ledger = open_ledger(folder, settings)
    except InputError as error:
        if not request.restate or error.problems[0].code not in ("damaged-ledger", "missing-ledger"):
            raise
        ledger, starting_afresh = Ledger(), True
    with closing(ledger):
        files = read_club(folder, settings, problems, request.progress)
        through = _last_month(request, files, settings, ledger, problems)
        keys = _identify_and_check(folder, files, settings, ledger, problems, restate=request.restate)
        _new_warnings_or_raise(problems, ledger, settings)
        request.progress(Phrase("progress.rating"))
        months, rankings = _replay(files, settings, ledger, keys, [through], problems)
        more_wait = request.through is None and through < days.month_of(days.today()) - days.months(1)
        warn_of_empty_months(months, ledger.lists, problems, more_wait=more_wait)
        drafts, corrections = plan(months, rankings, ledger, problems, restate=request.restate)
        new_warnings = _new_warnings_or_raise(problems, ledger, settings, strict=request.strict)

        published = [draft.revision for draft in drafts]
        _remember_members(ledger, rankings, months[-1:])
        due = publish.list_file_names([each.period for each in published])
        rebuilt = publish.stale_files(folder, ledger, settings) - due
        period, standings = _list_to_show(ledger, drafts, request.through)
        worded = in_words(new_warnings, settings.words)
        outcome = UpdateOutcome(
            period, standings, published, sorted(rebuilt), corrections, worded, findings=new_warnings
        )
        outcome = _with_people(outcome, files, keys, ledger)
        if request.dry_run:
            return outcome
        if starting_afresh:
            outcome = replace(outcome, problems=[*worded, back_up_ledger_and_lists(folder, settings)])
        run = _record_run(ledger, outcome, drafts, settings)
        warnings.remember(problems.gathered(), ledger)
        hidden_names.write(folder, ledger.memberships(), settings.words)
        publish.publish(folder, ledger, settings, due | rebuilt, request.progress)
        if starting_afresh:
            publish.remove_unknown(folder, ledger)
    reports.note_success(folder, run, settings.words)
    return outcome


def _list_to_show(
    ledger: Ledger, drafts: list[DraftList], through: "Month | None"
) -> tuple[str | None, list[Standing]]:
    """Return the month and standings of the latest list up to `through`, drafted or published."""
    drafted = {draft.revision.period: draft.standings for draft in drafts}
    periods = [*ledger.lists, *drafted]
    period = max((each for each in periods if through is None or each <= str(through)), default=None)
    if period is None:
        return None, []
    standings = drafted[period] if period in drafted else ledger.lists[period]
    return period, renamed(standings, ledger.people() if period == max(periods) else ())


def _remember_members(ledger: Ledger, rankings: Rankings, latest: list[ReplayedMonth]) -> None:
    """Record in the ledger people's names and IDs as of the latest month, and the history table."""
    for replayed in latest:
        ledger.remember(rankings.identities(replayed.month))
    ledger.set_earlier(earlier_ratings(rankings.files, rankings.keys))


def _identify_and_check(
    folder: Folder, files: ClubFiles, settings: Settings, ledger: Ledger, problems: Findings, *, restate: bool
) -> Array:
    """Give each person a key, record in the ledger who is hidden, run the safeguards, and return the keys."""
    keys = assign_keys(files.roster, ledger.people())
    restore_hidden(ledger, hidden_names.read(folder, settings.words))
    ledger.set_memberships(memberships(files.roster, files.people, keys, ledger))
    Safeguards(files, settings, ledger, keys, problems, restate).check()
    return keys


def _last_month(
    request: UpdateRequest, files: ClubFiles, settings: Settings, ledger: Ledger, problems: Findings
) -> Month:
    """Return the last month to publish: the one requested, or else the last one that is due.

    A requested month in the future gets a warning, or an error if it is years ahead.
    """
    this_month = days.month_of(days.today())
    if request.through is None:
        return last_month_due(files, settings, list(ledger.lists), problems)
    if request.through > max([this_month, *files.months[-1:]]) + _MONTHS_AHEAD and not request.restate:
        problems.error("future-game.far", period=str(request.through))
    elif request.through > this_month:
        problems.warning("future-game.through", period=str(request.through))
    return request.through


def _replay(
    files: ClubFiles,
    settings: Settings,
    ledger: Ledger,
    keys: Array,
    through: Iterable[Month],
    problems: Findings,
) -> tuple[list[ReplayedMonth], Rankings]:
    """Rate every month from the first to `through`, or to the latest published if that is later.

    Returns those months, and the Rankings that make their lists.
    """
    published = list(np.array(list(ledger.revisions()), days.MONTH))
    starts = [
        month for month in (*published[:1], settings.first_listed, *files.months[:1]) if month is not None
    ]
    starts = starts or files.adjusted_months[:1]
    first, last = min(starts, default=None), max([*through, *published], default=None)
    pools = POOLS if settings.separate_pools else POOLS[:1]
    participants = Participants(files.tournament, files.roster, pools, undated=date.min, keys=keys)
    replay = Replay(files, participants, settings, problems)
    months = [] if first is None or last is None else list(replay.months(first, last))
    _check_ratings(months, files, settings, problems)
    history = ledger.history("period", "key", "pool", "rating")
    return months, Rankings(
        files, participants, settings, history, published[-1] + days.months(1) if published else first
    )


def _check_ratings(
    months: list[ReplayedMonth], files: ClubFiles, settings: Settings, problems: Findings
) -> None:
    """Warn of players who are rated below FIDE's floor and of unrated guests, if the settings use either."""
    names, member = files.roster.names, files.people["member"].to_numpy()
    for replayed in months:
        entries = replayed.period.period_games.entries
        person = entries["person"].to_numpy()
        rating = replayed.period.rated.players["rating"][entries["player"]]
        if settings.newcomers is Newcomers.FIDE:
            for name in names[person[rating < settings.system.rules.floor]]:
                problems.warning("below-1400", count=1, name=name, floor=settings.system.rules.floor)
        if settings.non_members is NonMembers.GUEST:
            for name in names[person[np.isnan(rating) & ~member[person]]]:
                problems.warning("unrated-guest", name=name)


def _new_warnings_or_raise(
    findings: Findings, ledger: Ledger, settings: Settings, *, strict: bool = False
) -> list[Finding]:
    """Return the warnings that no earlier update has given. Raise InputError if there are errors.

    Under `strict`, those warnings count as errors.
    """
    found = findings.gathered()
    version_1.adopt_warnings(ledger, found)
    found = list(warnings.changed_guesses(found, ledger, settings.latin_page)) or warnings.unseen(
        found, ledger
    )
    found = [each.as_error() for each in found] if strict else found
    if has_errors(found):
        raise stopped_by(found, settings.lang, settings.words.sport)
    return found


def _record_run(
    ledger: Ledger, outcome: ClubOutcome, drafts: list[DraftList], settings: Settings
) -> LoggedRun:
    """Add this run and its drafted lists to the ledger, and return the run's log entry."""
    summary = wording.summary(outcome, settings.words)
    verdict = "published" if drafts else "unchanged"
    run = LoggedRun(reports.now(), verdict, summary, outcome.corrections, outcome.problems)
    number = ledger.add_run(run, publish.appearance_of(settings, ledger))
    for draft in drafts:
        games, adjusted = draft.replayed.period.game_lines, draft.replayed.adjusted
        ledger.add_list(number, draft.revision, draft.standings, games, adjusted)
    return run
