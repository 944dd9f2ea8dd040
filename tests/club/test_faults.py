"""Kills, full disks, open files and lost ledgers."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, datetime
from itertools import count
from pathlib import Path

import pytest

from elobatch.club import update as updating
from elobatch.club.store import folder
from elobatch.locales.words import Words
from elobatch.model import days
from tests.club.kills import FROZEN, kill, published
from tests.club.support import games, listed, two_months, update
from tests.support import Answer, contents, run, run_apart, write, write_workbook

COMMAND = "club update c --through 2026-03"


def before_an_update(*, first):
    """Leaves the club in `before`, and returns what an undisturbed update of it publishes."""
    two_months()
    if not first:
        update()
        games("feb", "2026-02-14,Bo Vidal,Ada Soto,0-1")
    games("mar", "2026-03-14,Bo Vidal,Ada Soto,1-0")
    shutil.copytree("c", "before")
    run(COMMAND)
    return published()


def restore():
    shutil.rmtree("c")
    shutil.copytree("before", "c")


def disturb(patch, step, disaster):
    """Call `disaster` in place of the `step`th thing that changes the disk."""
    calls = count()
    for name in ("fsync", "replace", "mkdir", "unlink", "rmdir"):
        real = getattr(os, name)
        patch.setattr(
            os,
            name,
            lambda *given, real=real, **named: disaster() if next(calls) == step else real(*given, **named),
        )


def killed_at(step, monkeypatch):
    """In a copy of this process, which dies with no chance to tidy up."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    try:
        disturb(monkeypatch, step, lambda: os._exit(9))
        run(COMMAND)
    finally:
        os._exit(0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a fork")
@pytest.mark.parametrize("first", [True, False])
@pytest.mark.slow
def test_killed_at_each_step_the_next_run_ends_as_an_undisturbed_one(first, monkeypatch):
    wanted = before_an_update(first=first)
    for step in count():
        restore()
        if not killed_at(step, monkeypatch):
            break
        assert run(COMMAND).exit_code == 0
        assert published() == wanted
        assert listed("2026-02", f"--revision {2 if first else 3}").errors == [("not-published", None)]
        assert [path.name for path in Path("c").glob(".*")] == [".update.lock"]
    assert step > 20


@pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a fork")
@pytest.mark.slow
def test_files_of_a_killed_run_do_not_outlive_its_results(monkeypatch):
    before_an_update(first=False)
    for step in count():
        restore()
        old = published()
        killed_at(step, monkeypatch)
        if Path("c/lists/2026-03.xlsx").exists():
            break
    games("feb", "2026-02-14,Bo Vidal,Ada Soto,1-0")
    assert update().json["changed"] is False
    assert published() == old


@pytest.mark.slow
def test_a_full_disk_at_each_step_leaves_all_as_it_was_or_all_done(monkeypatch):
    wanted, failures = before_an_update(first=False), 0

    def full():
        disasters.append(step)
        raise OSError(errno.ENOSPC, "No space left on device")

    for step in count():
        restore()
        disasters, before = [], contents("c/lists")
        with monkeypatch.context() as patch:
            disturb(patch, step, full)
            result = run(COMMAND)
        if not disasters:
            break
        if result.exit_code:
            failures += 1
            assert (result.exit_code, "disk is full" in result.stderr, contents("c/lists")) == (
                3,
                True,
                before,
            )
            assert Answer("club list c").fields("Ada Soto", "rating") == (1799,)
        run(COMMAND)
        assert published() == wanted
    assert failures > 3


@pytest.mark.skipif(sys.platform == "win32", reason="fills the disk with setrlimit")
@pytest.mark.parametrize("room", [10, 4000, 30_000])
@pytest.mark.slow
def test_a_really_full_disk(room):
    import resource

    wanted = before_an_update(first=False)
    restore()
    done = run_apart(
        *COMMAND.split(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1)
    assert contents("c/lists") == contents("before/lists")
    run(COMMAND)
    assert published() == wanted


@pytest.mark.slow
def test_a_list_open_in_excel(monkeypatch):
    def replace(source, target, real=os.replace):
        if Path(target).name == "latest.xlsx":
            raise PermissionError(errno.EACCES, "in use")
        real(source, target)

    before_an_update(first=False)
    restore()
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    assert run(COMMAND).exit_code == 3
    assert contents("c/lists") == contents("before/lists")
    assert "latest.xlsx: it is open in Excel" in Path("c/last-run.txt").read_text("utf-8")


@pytest.mark.slow
def test_a_second_run_waits_or_gives_up(monkeypatch):
    two_months()
    monkeypatch.setattr(folder, "LOCK_WAIT_SECONDS", 0.1)
    with folder.Folder(Path("c")).locked(Words()):
        result = run(COMMAND)
    assert (result.exit_code, "Another update" in result.stderr) == (3, True)
    processes = [
        subprocess.Popen([sys.executable, "-m", "elobatch", *COMMAND.split()], stdout=subprocess.PIPE)
        for _ in range(2)
    ]
    assert sorted(each.communicate()[0].split()[0] for each in processes) == [b"Nothing", b"Published"]


@pytest.mark.slow
def test_deleted_lists_are_rebuilt_as_they_were_published():
    wanted = before_an_update(first=False)
    shutil.rmtree("c/lists")
    assert run(COMMAND).exit_code == 0
    assert published() == wanted


def test_an_error_in_any_file_publishes_nothing():
    before_an_update(first=False)
    restore()
    games("later", "2026-09-14,Bo Vidal,Ada Soto,maybe")
    assert (run(COMMAND).exit_code, contents("c/lists")) == (1, contents("before/lists"))
    assert "results/later.csv, D2" in Path("c/last-run.txt").read_text("utf-8")
    assert "results/later.csv, D2" in run("club log c").stdout


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: None,
        lambda _: b"",
        lambda _: b"not a ledger" * 99,
        lambda content: content[:9000],
        lambda content: content[:-50],
        lambda content: content[:4096] + bytes(len(content) - 4096),
    ],
)
@pytest.mark.slow
def test_a_lost_or_damaged_ledger_is_never_overwritten(damage):
    two_months()
    update()
    ledger, lists = Path("c/ledger.sqlite"), contents("c/lists")
    damaged = damage(ledger.read_bytes())
    ledger.unlink() if damaged is None else ledger.write_bytes(damaged)
    for _ in range(2):
        assert update().errors == [("missing-ledger" if damaged is None else "damaged-ledger", None)]
    assert (contents("c").get("ledger.sqlite"), contents("c/lists")) == (damaged, lists)
    assert update(options="--restate").fields("Ada Soto", "rating") == (1799,)
    (kept,) = Path("c").glob("kept-*")
    assert (contents(kept).get("ledger.sqlite"), contents(kept / "lists")) == (damaged, lists)


@pytest.mark.parametrize("later", ["ledger", "format"])
def test_a_later_release_is_refused_untouched(later):
    two_months()
    update()
    if later == "format":
        write("c/club.toml", "format = 2\nnovelty = true")
    else:
        with closing(sqlite3.connect("c/ledger.sqlite")) as ledger:
            ledger.execute("PRAGMA user_version = 99")
    before = Path("c/ledger.sqlite").read_bytes()
    assert update(options="--restate").codes == {"later-release"}
    assert Path("c/ledger.sqlite").read_bytes() == before


def test_a_club_folder_of_format_1_opens_whole():
    """This test and its folder stay for good. Never make the folder anew."""
    shutil.copytree(FROZEN / "format-1", "c")
    answer = update()
    assert (answer.json["changed"], answer.problems) == (False, [])
    assert answer.column("rating") == {"Bo Vidal": 1801, "Ada Soto": 1799, "Cy Marsh": 1510, "Di Okafo": 1490}
    assert [listed("2026-01", f"--revision {n}").fields("Ada Soto", "rating") for n in (1, 2)] == [
        (1790,),
        (1810,),
    ]
    assert "Ada Soto 1790 -> 1810" in run("club log c").stdout
    assert "-10.60" in run("club history c 'Ada Soto'").stdout
    assert len(published()) == 6
    games("mar", "2026-03-07,Ada Soto,Bo Vidal,1-0")
    assert update("2026-03").fields("Ada Soto", "rating") == (1819,)


def test_a_club_whose_code_page_is_no_longer_guessed_stops_and_names_it():
    """The folder was stored by the first release, which guessed cp1250."""
    shutil.copytree(FROZEN / "guessed-code-page", "c")
    assert 'encoding = "cp1250"' in update("2026-01", "--restate").problem("wrong-encoding")["message"]
    Path("c/results/jan.csv").rename("c/results/renamed.csv")
    assert update("2026-01").errors == [("wrong-encoding", None)]
    Path("c/results/renamed.csv").rename("c/results/jan.csv")
    write("c/club.toml", 'format = 1\nk = 20\nencoding = "cp1250"')
    answer = update("2026-01")
    assert (answer.json["changed"], answer.problems) == (False, [])
    assert answer.fields("Łuczyńska Małgorzata", "rating") == (1520,)


def misread_club(saved):
    """Version 1.0 passed over this club's deciding tie-break, and published a draw."""
    shutil.copytree(FROZEN / "misread", "c")
    for path in Path("c").rglob("*.csv"):
        os.utime(path, (datetime.fromisoformat(saved).timestamp(),) * 2)


def test_a_corrected_reading_stops_an_update_and_says_so():
    misread_club(saved="2026-02-01")
    assert update("2026-01").codes == {"reading-corrected", "past-would-move"}
    assert update("2026-01", "--restate").column("rating") == {"Ana": 1510, "Ben": 1490}
    games("late", "2026-01-20,Ana,Ben,0-1")
    assert update("2026-01").codes == set()


def test_where_files_were_saved_since_it_is_a_correction_with_a_warning():
    misread_club(saved="2030-01-01")
    answer = update("2026-01")
    assert (answer.codes, answer.column("rating")) == ({"reading-corrected"}, {"Ana": 1510, "Ben": 1490})


def test_a_lost_file_is_not_blamed_on_the_upgrade():
    misread_club(saved="2026-02-01")
    Path("c/results/jan.csv").unlink()
    assert update("2026-01").codes == {"fewer-games"}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a fork")
@pytest.mark.slow
def test_a_few_runs_killed_at_random_moments():
    assert kill(8).total() == 8


SEAL_OF_LEDGER_2 = bytes.fromhex("722d81a1654feec4d34d5508622e3fcdc62bfd9aca3121657efc130889896a69")


@pytest.mark.parametrize("seal", [b"", SEAL_OF_LEDGER_2], ids=["bare", "sealed"])
@pytest.mark.slow
def test_a_club_folder_of_ledger_2_opens_whole(seal):
    """This test, its folder and its seal stay for good. Never make them anew."""
    shutil.copytree(FROZEN / "ledger-2", "c")
    with Path("c/ledger.sqlite").open("ab") as ledger:
        ledger.write(seal)
    answer = update()
    assert (answer.json["changed"], answer.problems) == (False, [])
    assert answer.fields("Owls", "rating", "adjustment") == (1600, pytest.approx(87.402, abs=0.001))
    page = Path("c/lists/index.html").read_text("utf-8")
    assert all(text in page for text in ("3-0", "Merger", "North", "2025-11")) and "Bats" not in page
    assert "Withdrew 2026-03" in run("club log c").stdout


def test_the_months_that_an_earlier_release_wrote_are_left_as_they_are():
    shutil.copytree(FROZEN / "format-1", "c")
    Path("c/lists").mkdir()
    write_workbook("c/lists/2026-01.xlsx", Old="as,it,was")
    write("c/lists/2026-02.xlsx", "junk")
    before = contents("c/lists")
    update()
    assert [contents("c/lists")[name] == content for name, content in sorted(before.items())] == [True, False]


@pytest.mark.parametrize("name", ["latest.csv", "2026-01.xlsx", "index.html"])
def test_a_file_that_is_not_what_was_published_is_rebuilt(name):
    two_months()
    update()
    wanted = published()
    Path("c/lists", name).write_bytes(Path("c/lists/latest.xlsx").read_bytes())
    assert run("club update c --through 2026-02").stdout == f"Rebuilt {name}.\n"
    assert published() == wanted


def test_leftovers_and_a_spoilt_lock_block_nothing(monkeypatch):
    two_months()
    write("c/.publishing/new/latest.csv", "junk")
    write("c/.publishing/manifest.txt", "latest.csv 2026-01.xlsx")
    write("c/.update.lock/inside", "junk")
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)
    assert update().json["changed"] is True
    assert run("club update c --through 2026-02").stdout == "Nothing new.\n"


def test_a_rename_that_is_held_up_is_tried_again(monkeypatch):
    def replace(source, target, real=os.replace):
        if Path(target).name == "latest.csv" and next(tries) < 2:
            raise PermissionError(errno.EACCES, "being scanned")
        real(source, target)

    two_months()
    tries = count()
    monkeypatch.setattr(os, "replace", replace)
    assert (update().exit_code, next(tries)) == (0, 3)


def test_an_update_needs_no_room_for_temporary_files(monkeypatch):
    def nowhere():
        raise FileNotFoundError(errno.ENOENT, "No usable temporary directory found")

    two_months()
    monkeypatch.setattr(tempfile, "gettempdir", nowhere)
    assert run(COMMAND).exit_code == 0


def copied_by_sqlite(ledger):
    """As a backup program might, which leaves out the seal."""
    with closing(sqlite3.connect(ledger)) as stored:
        stored.execute("VACUUM INTO 'copy.sqlite'")
    return Path("copy.sqlite").read_bytes()


@pytest.mark.parametrize(("was", "now"), [(b"2026-01-10", b"2026-01-40"), (b"bo-vidal", b"bo-ridal")])
@pytest.mark.slow
def test_one_changed_letter_in_the_ledger_is_damage(was, now):
    two_months()
    update()
    ledger = Path("c/ledger.sqlite")
    ledger.write_bytes(now.join(ledger.read_bytes().rsplit(was, 1)))
    assert update("2026-03").codes == listed("2026-01").codes == {"damaged-ledger"}
    assert update(options="--restate").codes == {"ledger-restarted"}


@pytest.mark.slow
def test_a_ledger_that_sqlite_has_copied_is_sound():
    two_months()
    update()
    ledger = Path("c/ledger.sqlite")
    ledger.write_bytes(copied_by_sqlite(ledger))
    assert run("club update c --through 2026-02").stdout == "Nothing new.\n"


@pytest.mark.parametrize(
    "column",
    [
        b"k_uncapped",
        b"used_difference",
        b"first_games_needed",
        b"hidden TEXT",
        b"amount",
        b"encoding",
        b"look",
    ],
)
@pytest.mark.slow
def test_with_no_seal_a_garbled_column_is_damage_even_if_few_commands_read_it(column):
    two_months()
    update()
    ledger = Path("c/ledger.sqlite")
    ledger.write_bytes(copied_by_sqlite(ledger).replace(column, b"j" + column[1:]))
    assert update(options="--dry-run").codes == listed("2026-01").codes == {"damaged-ledger"}
    assert update(options="--restate").codes == {"ledger-restarted"}


@pytest.mark.slow
def test_a_failing_disk_is_not_called_damage(monkeypatch):
    def connect(path, real=sqlite3.connect, **named):
        if path != ":memory:":
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR_READ
            raise error
        return real(path, **named)

    two_months()
    update()
    monkeypatch.setattr(sqlite3, "connect", connect)
    assert update(options="--restate").codes == {"unreadable-file"}


def test_even_a_fault_of_our_own_leaves_a_note(monkeypatch):
    two_months()
    update()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(updating, "plan", lambda *_, **__: 1 / 0)
        update()
    assert all(
        "ZeroDivisionError" in Path("c", name).read_text("utf-8")
        for name in ("UPDATE-FAILED.txt", "last-run.txt")
    )
    update()
    assert not Path("c/UPDATE-FAILED.txt").exists()


def test_a_wrong_clock_publishes_no_empty_month(monkeypatch):
    two_months()
    monkeypatch.setattr(days, "today", lambda: date(2028, 4, 1))
    answer = Answer("club update c")
    assert (answer.json["period"], answer.codes) == ("2026-02", {"clock-doubted"})
    monkeypatch.setattr(days, "today", lambda: date(2028, 3, 1))
    assert Answer("club update c --dry-run").json["period"] == "2026-05"


def test_a_lost_file_is_one_error_however_many_months_it_held():
    two_months()
    games("year", *(f"2026-0{month}-20,Ada Soto,Bo Vidal,1-0" for month in range(1, 6)))
    update("2026-05")
    Path("c/results/year.csv").unlink()
    assert "2026-01 … 2026-05 have fallen from 7" in update("2026-05").problem("fewer-games")["message"]
