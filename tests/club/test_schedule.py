import os
import plistlib
import re
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.club.support import club, games
from tests.support import run, write

FOLDER = "it's 100% a $club"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's paths and shell")


def job(scheduler, *more):
    club(folder=FOLDER)
    return run("club schedule", FOLDER, "--for", scheduler, *more).stdout


@pytest.mark.slow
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
@pytest.mark.slow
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
@pytest.mark.slow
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


def test_the_windows_job_enters_a_network_folder_and_survives_unplugging():
    text = job("windows", "--then", "upload.bat")
    assert r"pushd \"%ELOBATCH_CLUB%\" && upload.bat && popd" in text
    assert ("Set-Location" in text, "-DontStopIfGoingOnBatteries" in text) == (False, True)


def test_launchds_job_comes_with_a_word_on_the_documents_folder():
    club()
    assert "Documents" in run("club schedule c --for launchd").stderr


@pytest.mark.slow
def test_githubs_job_sends_only_todays_lists_to_the_public_repository():
    def shell(script, folder="."):
        environment = {**os.environ, "PAGES_REPOSITORY": "club/site"}
        options = {"cwd": folder, "env": environment, "check": True, "capture_output": True, "text": True}
        return subprocess.run(["bash", "-ec", script], **options).stdout.split()

    script = re.search(r"Send only the lists.*run: \|\n(.*)", job("github"), re.S)[1]
    shell(
        "git init -q site && cd site && touch README && git add . "
        "&& git -c user.name=a -c user.email=a@b commit -m a"
    )
    for name in ("withdrawn.xlsx", "index.html"):
        shutil.rmtree(f"{FOLDER}/lists", ignore_errors=True)
        write(f"{FOLDER}/lists/{name}", "a list")
        shell("rm -rf .site && git clone -q ../site .site", FOLDER)
        shell(script, f"{FOLDER}/.site")
    assert shell("git log --name-only --format= gh-pages", "site") == [".nojekyll", "index.html"]


def test_githubs_job_refuses_a_public_repository_and_quotes_the_users_command():
    text = job("github", "--on-failure", 'echo "a: b" # c')
    assert text.index('--jq .private)" = true') < text.index("club update")
    assert text.endswith('- if: failure()\n        run: "echo \\"a: b\\" # c"\n')
    assert run("club schedule", FOLDER, "--for", "cron", "--then", "a\nb").exit_code == 2
