"""Looking things up in what a club has published."""

from contextlib import closing
from typing import NoReturn

from elobatch.club.settings import Settings
from elobatch.club.store.folder import Folder
from elobatch.club.update import live_list, open_ledger
from elobatch.engine.options import read_month
from elobatch.identity.near import look_up
from elobatch.model.club import LoggedRun, MemberMonth, Outcome
from elobatch.model.findings import Finding, Progress, no_progress
from elobatch.model.problems import UsageError, stopped_by


def find_list(
    folder: Folder,
    settings: Settings,
    period: str | None,
    number: int | None,
    *,
    live: bool,
    progress: Progress = no_progress,
) -> Outcome:
    read_month(period, settings.lang)
    if live and (period or number is not None):
        raise UsageError(settings.words("usage.live"))
    if live:
        return live_list(folder, settings, progress)
    with closing(open_ledger(folder, settings)) as ledger:
        revisions = ledger.revisions()
        if not revisions:
            _refuse(settings, "not-published.nothing")
        period = period or max(revisions)
        if period not in revisions:
            _refuse(settings, "not-published", period=period, first=min(revisions), last=max(revisions))
        number = revisions[period].number if number is None else number
        if not 1 <= number <= revisions[period].number:
            _refuse(settings, "not-published.revision", period=period, last=revisions[period].number)
        corrections = ledger.corrections(period, number)
        return Outcome(period, ledger.standings(period, number), corrections=corrections)


def history(folder: Folder, settings: Settings, name: str) -> list[MemberMonth]:
    """By member, if `name` has namesakes, then by pool and month."""
    with closing(open_ledger(folder, settings)) as ledger:
        lines = [(period, each) for period, standings in ledger.lists.items() for each in standings]
        if not lines:
            _refuse(settings, "not-published.nothing")
        known = list(dict.fromkeys((each.key, each.name) for _, each in lines))
        found, near = look_up(name, [name for _, name in known])
        keys = {known[position][0] for position in found}
        if not keys:
            key = "unknown-member.near" if near else "unknown-member"
            _refuse(settings, key, value=name, others="; ".join(near))
        own = [(period, each) for period, each in lines if each.key in keys]
        own.sort(key=lambda line: (line[1].key, line[1].pool != "standard", line[1].pool))
        return [MemberMonth(period, each, ledger.games(period, each)) for period, each in own]


def log(folder: Folder, settings: Settings) -> list[LoggedRun]:
    with closing(open_ledger(folder, settings)) as ledger:
        return ledger.runs()


def _refuse(settings: Settings, key: str, /, **details: object) -> NoReturn:
    raise stopped_by([Finding("error", key, details=details)], settings.lang)
