"""A job that updates a club, quoted for the scheduler that will run it. Nothing is installed."""

import hashlib
import json
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from elobatch.locales.words import Words
from elobatch.model.choices import Scheduler
from elobatch.model.problems.messages import UsageError
from elobatch.model.text import fold

_HOUR, _MINUTE = 6, 17


class Hooks(NamedTuple):
    """The user's shell commands, to run after a good update and after a failed one.

    They run in the club's folder, and a `then` that fails is a failure too.
    """

    then: str | None = None
    on_failure: str | None = None


def job(folder: Path, scheduler: Scheduler, words: Words, hooks: Hooks) -> str:
    """Return the text of a job that updates the club regularly, in the scheduler's own format.

    Raises UsageError if a path or a hook has a character that cannot be quoted.
    """
    folder = folder.resolve()
    update = [*_elobatch_command(), "club", "update", str(folder), "--quiet"]
    # Crons differ in what they make of a backslash.
    unquotable = r"[\x00-\x1f\\]" if scheduler is Scheduler.CRON else r"[\x00-\x1f]"
    for text in filter(None, (*update, *hooks)):
        if re.search(unquotable, text):
            raise UsageError(words("usage.unschedulable", value=text))
    # Two clubs may have folders of one name.
    path_hash = hashlib.sha256(bytes(folder)).hexdigest()[:6]
    name = "-".join(["elobatch", *re.findall("[a-z0-9]+", fold(folder.name)), path_hash])
    script = _shell_script(update, folder, hooks)
    command = ["/bin/sh", "-c", script] if any(hooks) else update
    match scheduler:
        case Scheduler.CRON:  # It never makes up for a missed time, so it runs hourly.
            return f"{_MINUTE} * * * * " + script.replace("%", r"\%")
        case Scheduler.SYSTEMD:
            return _systemd_units(command, name)
        case Scheduler.LAUNCHD:
            return _launchd_plist(command, name)
        case Scheduler.WINDOWS:
            return _windows_task(_powershell_command(update, folder, hooks) if any(hooks) else update, name)
        case Scheduler.GITHUB:
            return _github_workflow(hooks, words)


def _elobatch_command() -> list[str]:
    """Return the command that starts elobatch, whatever the job's PATH is.

    It is the downloaded program, or else this interpreter. -P keeps the job's folder out of imports.
    """
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "elobatch"]


def _shell_script(update: list[str], folder: Path, hooks: Hooks) -> str:
    """Return one line of POSIX shell that runs the update, and then its hooks in the club's folder."""

    def in_the_folder(hook: str) -> str:
        return f"(cd {shlex.quote(str(folder))}; /bin/sh -c {shlex.quote(hook)})"

    script = shlex.join(update) + (f" && {in_the_folder(hooks.then)}" if hooks.then else "")
    return f"{script} || {{ {in_the_folder(hooks.on_failure)}; exit 1; }}" if hooks.on_failure else script


def _systemd_units(command: list[str], name: str) -> str:
    """Return the text of a systemd user service and of a timer that runs the command daily."""

    def quoted(word: str) -> str:
        return '"{}"'.format(re.sub(r'(["\\])', r"\\\1", word).replace("%", "%%"))

    # Only arguments have their variables expanded.
    line = " ".join([quoted(command[0]), *(quoted(word).replace("$", "$$") for word in command[1:])])
    return f"""\
# ~/.config/systemd/user/{name}.service
[Unit]
Description={name}

[Service]
Type=oneshot
ExecStart={line}

# ~/.config/systemd/user/{name}.timer
[Unit]
Description={name}

[Timer]
OnCalendar=*-*-* {_HOUR:02}:{_MINUTE}:00
Persistent=true

[Install]
WantedBy=timers.target

# systemctl --user enable --now {name}.timer && loginctl enable-linger"""


def _launchd_plist(command: list[str], name: str) -> str:
    """Return a launchd plist that runs the command daily and whenever it is loaded.

    launchd makes up for a time missed in sleep, and RunAtLoad for one missed while off.
    """
    when = {"StartCalendarInterval": {"Hour": _HOUR, "Minute": _MINUTE}, "RunAtLoad": True}
    declaration, rest = (
        plistlib.dumps({"Label": name, "ProgramArguments": command, **when}).decode().split("\n", 1)
    )
    return f"{declaration}\n<!-- ~/Library/LaunchAgents/{name}.plist -->\n{rest.rstrip()}"


def _powershell_quoted(text: str) -> str:
    """Return the text as a single-quoted PowerShell string."""
    return "'{}'".format(re.sub("(['‘’‚‛])", r"\1\1", text))


def _powershell_command(update: list[str], folder: Path, hooks: Hooks) -> list[str]:
    """Return a PowerShell command that runs the update, and then its hooks in the club's folder."""

    def in_the_folder(hook: str) -> str:
        # A mapped drive resolves to a UNC path, where cmd cannot start, but to which pushd gives a letter.
        return "cmd /c " + _powershell_quoted(f'pushd "%ELOBATCH_CLUB%" && {hook} && popd || (popd & exit 1)')

    steps = [
        f"$env:ELOBATCH_CLUB = {_powershell_quoted(str(folder))}",
        "& " + " ".join(map(_powershell_quoted, update)),
        "$ok = $LASTEXITCODE -eq 0",
    ]
    if hooks.then:
        steps.append(f"if ($ok) {{ {in_the_folder(hooks.then)}; $ok = $LASTEXITCODE -eq 0 }}")
    on_failure = f"{in_the_folder(hooks.on_failure)}; " if hooks.on_failure else ""
    return [
        "powershell.exe",
        "-NoProfile",
        "-Command",
        "; ".join([*steps, f"if (-not $ok) {{ {on_failure}exit 1 }}"]),
    ]


def _windows_task(command: list[str], name: str) -> str:
    """Return a PowerShell line that registers the command as a daily scheduled task.

    The Command Prompt cannot quote a % sign, and schtasks cannot catch up a missed day.
    """
    return (
        f"Register-ScheduledTask -TaskName {_powershell_quoted(name)}"
        f" -Action (New-ScheduledTaskAction -Execute {_powershell_quoted(command[0])}"
        f" -Argument {_powershell_quoted(subprocess.list2cmdline(command[1:]))})"
        f" -Trigger (New-ScheduledTaskTrigger -Daily -At {_HOUR:02}:{_MINUTE})"
        " -Settings (New-ScheduledTaskSettingsSet -StartWhenAvailable -AllowStartIfOnBatteries"
        " -DontStopIfGoingOnBatteries)"
    )


def _github_workflow(hooks: Hooks, words: Words) -> str:
    """Return a GitHub workflow that updates a club in a private repository and sends lists/ to a public one.

    A free account has Pages only for public repositories. The public one keeps a single commit, so that its
    history does not show a member who has since been hidden.
    """
    then = f"\n      - run: {json.dumps(hooks.then, ensure_ascii=False)}" if hooks.then else ""
    on_failure = (
        f"\n      - if: failure()\n        run: {json.dumps(hooks.on_failure, ensure_ascii=False)}"
        if hooks.on_failure
        else ""
    )
    return f"""\
# .github/workflows/list.yml
# {words("club.public-repository")}
name: Ranking list
on:
  push:
    branches: [main, master]
  schedule:
    - cron: "{_MINUTE} {_HOUR} 1-3 * *"
  workflow_dispatch:
permissions:
  contents: write
concurrency: list
jobs:
  update:
    runs-on: ubuntu-latest
    steps:
      - name: Stop if this repository is public
        run: test "$(gh api "repos/$GITHUB_REPOSITORY" --jq .private)" = true
        env:
          GH_TOKEN: ${{{{ github.token }}}}
      - id: club
        uses: actions/checkout@v7
        with:
          ref: ${{{{ github.ref_name }}}}
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install ./elobatch-*.whl
      - run: elobatch club update .
      - name: Keep the ledger, the lists and any note of failure
        if: ${{{{ !cancelled() && steps.club.outcome == 'success' }}}}
        run: |
          git config user.name "Ranking list"
          git config user.email "list@example.invalid"
          git add --all -- . ':!.update*.lock'
          git diff --cached --quiet || git commit -m "Update the ranking list"
          git push
      - if: hashFiles('lists/index.html') != ''
        uses: actions/checkout@v7
        with:
          repository: ${{{{ vars.PAGES_REPOSITORY }}}}
          ssh-key: ${{{{ secrets.PAGES_KEY }}}}
          path: .site
      - name: Send only the lists to the public repository
        if: hashFiles('lists/index.html') != ''
        working-directory: .site
        env:
          PAGES_REPOSITORY: ${{{{ vars.PAGES_REPOSITORY }}}}
        run: |
          test -n "$PAGES_REPOSITORY"
          git switch --orphan site
          cp -R ../lists/. .
          touch .nojekyll
          git add --all
          git -c user.name="Ranking list" -c user.email="list@example.invalid" commit -m "Ranking list"
          git push --force origin HEAD:gh-pages{then}{on_failure}"""
