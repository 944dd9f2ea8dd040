"""Taking hidden members out of lists/ at once, with no month published."""

from contextlib import closing

import pandas as pd

from elobatch.club.inputs.files import OVERRIDES, read_members
from elobatch.club.people.keys import assign_keys
from elobatch.club.people.memberships import memberships, restore_hidden
from elobatch.club.publishing import reports
from elobatch.club.settings.table import Settings
from elobatch.club.store import hidden_names, publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.ledger import Ledger
from elobatch.club.store.recovery import open_ledger
from elobatch.identity.near import close_pairs
from elobatch.identity.roster import Roster
from elobatch.identity.surnames import may_be_a_nickname
from elobatch.model.frames import Array
from elobatch.model.problems.findings import Finding, Findings, Severity, no_progress
from elobatch.model.problems.messages import has_errors, in_words, stopped_by
from elobatch.model.ratings.club import ClubOutcome, LoggedRun, renamed
from elobatch.render.club import wording

_ERRORS_IN_FIGURES = ("bad-rating", "bad-k", "bad-number", "bad-date", "bad-pooled-games")
"""Such an error in the members table must not keep anybody public."""


def hide(folder: Folder, settings: Settings) -> ClubOutcome:
    """Take the members marked Hidden out of the files in lists/, without publishing a month.

    It reads no results, so it works while they have errors. It shows nobody again: that is left to an update,
    which has the whole picture.
    """
    with folder.locked(settings.words):
        return hide_while_locked(folder, settings)


def hide_while_locked(folder: Folder, settings: Settings) -> ClubOutcome:
    """Do what `hide` does, for a caller that holds the club's lock."""
    words, findings = settings.words, Findings(OVERRIDES)
    with closing(open_ledger(folder, settings)) as ledger:
        roster, people = read_members(folder, settings, findings)
        errors = [
            each
            for each in findings.gathered()
            if each.severity == "error" and each.code not in _ERRORS_IN_FIGURES
        ]
        if errors:
            raise stopped_by(errors, settings.lang, words.sport)
        keys = assign_keys(roster, ledger.people())
        unknown = _unknown_names(roster, people, keys, ledger)
        restore_hidden(ledger, hidden_names.read(folder, words))
        marked = people.assign(hidden=people["hidden"].where(people["hidden"] == 1))
        now = memberships(roster, marked, keys, ledger)
        kept = {each.key: each for each in ledger.memberships()}
        ledger.set_memberships((kept | {each.key: each for each in now if each.hidden}).values())
        hidden_names.write(folder, ledger.memberships(), words)
        if not ledger.lists:
            return ClubOutcome()
        period, stale = max(ledger.lists), publish.stale_files(folder, ledger, settings)
        problems = in_words(unknown, words)
        standings = renamed(ledger.lists[period], ledger.people())
        outcome = ClubOutcome(period, standings, rebuilt=sorted(stale), problems=problems)
        run = LoggedRun(reports.now(), "hidden", wording.summary(outcome, words), [], problems)
        ledger.add_run(run, publish.appearance_of(settings, ledger))
        publish.publish(folder, ledger, settings, stale, no_progress)
        reports.note_run(folder, run, words)
    if has_errors(unknown):  # All the others are hidden by now.
        raise stopped_by(unknown, settings.lang, words.sport)
    return outcome


def _unknown_names(roster: Roster, people: pd.DataFrame, keys: Array, ledger: Ledger) -> list[Finding]:
    """Return a warning for each name marked Hidden that is on no list, or an error if it seems misspelt."""
    findings = Findings()
    published = {each.key: each.name for each in ledger.people()}
    accounted_for = {*keys, *(each.key for each in ledger.memberships() if each.hidden)}
    without_a_row = [name for key, name in published.items() if key not in accounted_for]
    for person in people.index[people["hidden"] == 1]:
        if keys[person] in published:
            continue
        name, place = roster.names[person], roster.place(person)
        near = [without_a_row[other - 1] for one, other in close_pairs([name, *without_a_row]) if not one]
        namesakes = [each for each in without_a_row if may_be_a_nickname(name, each)]
        if near or namesakes:
            severity: Severity = "error" if near else "warning"
            findings.add(severity, "unknown-member.hidden", place, name=name, others=min(near or namesakes))
        else:
            findings.warning("unknown-member", place, value=name)
    return findings.gathered()
