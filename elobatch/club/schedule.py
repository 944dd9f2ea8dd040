"""A daily job for a club, quoted for the scheduler that will run it. Nothing is installed."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from elobatch.locales.words import Words
from elobatch.model.choices import Scheduler
from elobatch.model.problems import UsageError
from elobatch.model.text import fold

_HOUR, _MINUTE = 6, 17


def job(folder: Path, scheduler: Scheduler, words: Words) -> str:
    folder = folder.resolve()
    # This interpreter has elobatch whatever the job's PATH is. -P keeps the working folder out of imports.
    command = [sys.executable, "-P", "-m", "elobatch", "club", "update", str(folder), "--quiet"]
    # Crons differ in what they make of a backslash.
    if re.search(r"[\r\n\\]" if scheduler is Scheduler.CRON else r"[\r\n]", "".join(command)):
        raise UsageError(words("usage.unschedulable", value=folder))
    name = "-".join(["elobatch", *re.findall("[a-z0-9]+", fold(folder.name))])
    if scheduler is Scheduler.CRON:
        return f"{_MINUTE} {_HOUR} * * * " + shlex.join(command).replace("%", r"\%")
    return _systemd(command, name) if scheduler is Scheduler.SYSTEMD else _windows(command, name)


def _systemd(command: list[str], name: str) -> str:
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


def _windows(command: list[str], name: str) -> str:
    """For PowerShell: the Command Prompt cannot quote a % sign, and schtasks cannot catch up a missed day."""

    def quoted(text: str) -> str:
        return "'{}'".format(re.sub("(['‘’‚‛])", r"\1\1", text))

    return (
        f"Register-ScheduledTask -TaskName {quoted(name)}"
        f" -Action (New-ScheduledTaskAction -Execute {quoted(command[0])}"
        f" -Argument {quoted(subprocess.list2cmdline(command[1:]))})"
        f" -Trigger (New-ScheduledTaskTrigger -Daily -At {_HOUR:02}:{_MINUTE})"
        " -Settings (New-ScheduledTaskSettingsSet -StartWhenAvailable -AllowStartIfOnBatteries)"
    )
