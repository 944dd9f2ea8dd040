"""Kill updates and withdrawals at random moments, and check that each rerun ends as an undisturbed one.

For many of them: `python -m tests.club.kills 1000`. It needs fork.
"""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path

from openpyxl import load_workbook

from elobatch.club.store.ledger import Ledger
from tests.club.support import MEMBERS, games, two_months, update
from tests.support import contents, run, write

FROZEN = Path(__file__).parent / "frozen"
UPDATE = "club update c --through 2026-03"


def first_lists():
    two_months()
    return UPDATE


def corrections():
    two_months()
    update()
    games("feb", "2026-02-14,Bo Vidal,Ada Soto,0-1")
    write("c/adjustments.csv", "Date,Name,Change\n2026-03-01,Ada Soto,25")
    write("c/members.csv", MEMBERS.replace("Rating", "Rating,Hidden").replace("Vidal,1800", "Vidal,1800,yes"))
    return UPDATE


def withdrawal():
    two_months()
    update("2026-05")
    return "club withdraw c --after 2026-02"


def migration():
    shutil.copytree(FROZEN / "format-1", "c")
    return UPDATE


def published():
    """What a reader sees. A workbook's bytes also hold the time at which it was made."""
    return {
        name: [list(sheet.values) for sheet in load_workbook(f"c/lists/{name}")]
        if name.endswith("xlsx")
        else content
        for name, content in contents("c/lists").items()
    }


def outcome():
    with closing(Ledger(Path("c/ledger.sqlite"))) as ledger:
        left = sorted(path.name for path in Path("c").iterdir() if path.name != "last-run.txt")
        return published(), ledger.revisions(), dict(ledger.lists), left


def killed_after(seconds, command):
    """Whether it was still running; and for how long it ran."""
    shutil.rmtree("c")
    shutil.copytree("before", "c")
    start = time.perf_counter()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)  # which ends it with no chance to tidy up
            signal.setitimer(signal.ITIMER_REAL, seconds)
            run(command)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1]), time.perf_counter() - start


def kill(count, seed=0):
    """Returns how many runs of each kind were killed."""
    chance, killed = random.Random(seed), Counter()
    scenarios = (first_lists, corrections, withdrawal, migration)
    for scenario in scenarios:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            command = scenario()
            shutil.copytree("c", "before")
            assert run(command).exit_code == 0
            wanted, (_, duration) = outcome(), killed_after(0, command)
            while killed[scenario.__name__] < count / len(scenarios):
                killed[scenario.__name__] += killed_after(chance.uniform(0.001, duration), command)[0]
                assert run(command).exit_code == 0
                assert outcome() == wanted
    return killed


if __name__ == "__main__":
    print(dict(kill(int(sys.argv[1]), seed=random.randrange(2**32))), "killed; every rerun ended the same")
