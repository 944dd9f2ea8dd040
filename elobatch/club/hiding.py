"""Taking hidden members out of lists/ at once, with no month published."""

from contextlib import closing

from elobatch.club import reports
from elobatch.club.files import OVERRIDES, read_members
from elobatch.club.keys import assign_keys
from elobatch.club.members import memberships, restore_hidden
from elobatch.club.settings.table import Settings
from elobatch.club.store import hidden_names, publish
from elobatch.club.store.folder import Folder
from elobatch.club.store.recovery import open_ledger
from elobatch.model.club import LoggedRun, Outcome, renamed
from elobatch.model.findings import Findings, no_progress
from elobatch.model.problems import stopped_by
from elobatch.render.club import wording


def hide(folder: Folder, settings: Settings) -> Outcome:
    """Rebuild the files that show a hidden member. It reads no results, so it works while they have errors.

    It shows nobody again: that is left to an update, which has the whole picture.
    """
    words, findings = settings.words, Findings(OVERRIDES)
    with folder.locked(words), closing(open_ledger(folder, settings)) as ledger:
        roster, people = read_members(folder, settings, findings)
        if findings.error_count:
            errors = [each for each in findings.gathered() if each.severity == "error"]
            raise stopped_by(errors, settings.lang, words.sport)
        restore_hidden(ledger, hidden_names.read(folder, words))
        marked = people.assign(hidden=people["hidden"].where(people["hidden"] == 1))
        now = memberships(roster, marked, assign_keys(roster, ledger.people()), ledger)
        kept = {each.key: each for each in ledger.memberships()}
        ledger.set_memberships((kept | {each.key: each for each in now if each.hidden}).values())
        hidden_names.write(folder, ledger.memberships(), words)
        if not ledger.lists:
            return Outcome()
        period, stale = max(ledger.lists), publish.stale_files(folder, ledger, settings)
        outcome = Outcome(period, renamed(ledger.lists[period], ledger.people()), rebuilt=sorted(stale))
        run = LoggedRun(reports.now(), "hidden", wording.summary(outcome, words), [], [])
        ledger.add_run(run, publish.appearance_of(settings, ledger))
        publish.publish(folder, ledger, settings, stale, no_progress)
        reports.note_run(folder, run, words)
    return outcome
