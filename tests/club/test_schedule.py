import plistlib
import re
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.club.support import club, games
from tests.support import run

FOLDER = "it's 100% a $club"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's paths and shell")


def job(scheduler, *more):
    club(folder=FOLDER)
    return run("club schedule", FOLDER, "--for", scheduler, *more).stdout


def test_the_cron_line_runs_in_an_empty_environment():
    games("a", f"{date.today().replace(day=1) - timedelta(1)},Ada Soto,Bo Vidal,1-0", folder=FOLDER)
    *when, command = job("cron").split(" ", 5)
    assert when[1:] == ["*"] * 4
    # As cron does: a bare % ends the command, and the backslash before any other goes.
    command = re.split(r"(?<!\\)%", command)[0].replace(r"\%", "%")
    done = subprocess.run(["/bin/sh", "-c", command], env={}, cwd="/", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert "1810" in Path(FOLDER, "lists/latest.csv").read_text("utf-8")


def test_systemd_quoting():
    assert f'"{Path.cwd()}/it\'s 100%% a $$club" "--quiet"' in job("systemd")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_units():
    units = re.findall(r"# ~/\S*/(\S+)\n([^#]+)", job("systemd"))
    for name, text in units:
        Path(name).write_text(text)
    done = subprocess.run(
        ["systemd-analyze", "verify", *(f"./{name}" for name, _ in units)], capture_output=True, text=True
    )
    assert (len(units), done.returncode, done.stderr) == (2, 0, "")


def test_windows_quoting():
    assert f"""-Argument '-P -m elobatch club update "{Path.cwd()}/it''s 100% a $club" --quiet')""" in job(
        "windows"
    )


@pytest.mark.parametrize(("result", "code", "left"), [("1-0", 0, "it's done"), ("maybe", 1, "failed")])
def test_launchds_job_runs_the_users_commands_in_the_clubs_folder(result, code, left):
    games("a", f"{date.today().replace(day=1) - timedelta(1)},Ada Soto,Bo Vidal,{result}", folder=FOLDER)
    text = job(
        "launchd", "--then", 'cp lists/latest.csv "it\'s done"', "--on-failure", "cp UPDATE-FAILED.txt failed"
    )
    done = subprocess.run(plistlib.loads(text.encode())["ProgramArguments"], cwd="/", capture_output=True)
    assert done.returncode == code
    assert {"it's done", "failed"} & {path.name for path in Path(FOLDER).iterdir()} == {left}


def test_clubs_with_one_name_have_different_jobs():
    for folder in ("a/club", "b/club"):
        club(folder=folder)
    assert len({run(f"club schedule {each}/club --for systemd").stdout.splitlines()[0] for each in "ab"}) == 2


def test_githubs_job_publishes_only_the_lists_and_warns_of_the_rest():
    text = job("github", "--on-failure", 'echo "a: b" # c')
    assert ("path: lists\n" in text, "public repository" in text) == (True, True)
    assert text.endswith('- if: failure()\n        run: "echo \\"a: b\\" # c"\n')
    assert run("club schedule", FOLDER, "--for", "cron", "--then", "a\nb").exit_code == 2
