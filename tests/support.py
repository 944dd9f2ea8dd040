"""Writing a few lines of input, running the command, and looking at what it said."""

import json
import shlex
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

from openpyxl import Workbook
from typer.testing import CliRunner

from elobatch.cli import app

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"

SWISS = """\
No.,Name,Rtg,1.Rd,2.Rd,3.Rd,Pts.
1,Ada,2100,3w1,2b½,4w1,2.5
2,Bo,1950,4b1,1w½,3b+,2.5
3,Cy,1800,1b0,4w½,2w-,0.5
4,Di,1650,2w0,3b½,1b0,0.5
"""
# At K 20, from table 8.1.2: Ada expects .85 + .70 + .92, Bo .85 + .30, Cy .15 + .70, Di .15 + .30 + .08.
SWISS_CHANGES = {"Ada": 0.6, "Bo": 7.0, "Cy": -7.0, "Di": -0.6}
LIST_HEADING = "Date,White,White rating,Black,Black rating,Result\n"


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(textwrap.dedent(text).lstrip("\n").encode(encoding))
    return path


def rows_of(text):
    return [line.split(",") for line in textwrap.dedent(text).strip("\n").splitlines()]


def write_workbook(name, hidden=(), **sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows_of(rows) if isinstance(rows, str) else rows:
            sheet.append([None if value == "" else value for value in row])
    workbook.save(name)


def run(command, *more):
    return CliRunner().invoke(app, [*shlex.split(command), *map(str, more)], catch_exceptions=False)


def run_apart(*arguments, **options):
    """In a process of its own, for what only a real process shows."""
    command = [sys.executable, "-m", "elobatch", *map(str, arguments)]
    # Under a test's limit on the size of files, Python would leave its bytecode cut short for all the others.
    command[1:1] = ["-B"] if "preexec_fn" in options else []
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)


class Answer:
    def __init__(self, command, *more):
        result = run(command, *more, "--json")
        self.exit_code = result.exit_code
        self.json = json.loads(result.stdout)
        self.players = {player["name"]: player for player in self.json["players"]}
        self.problems = self.json["problems"]
        self.codes = {problem["code"] for problem in self.problems}
        self.errors = [
            (each["code"], each["cell"] or each["line"])
            for each in self.problems
            if each["severity"] == "error"
        ]

    def column(self, field):
        assert self.errors == []
        return {name: player[field] for name, player in self.players.items()}

    def fields(self, name, *fields):
        assert self.errors == []
        return tuple(self.players[name][field] for field in fields)

    def games(self, name, *fields):
        assert self.errors == []
        return [
            tuple(game[field] for field in fields) for game in self.json["games"] if game["player"] == name
        ]

    def problem(self, code):
        (found,) = [problem for problem in self.problems if problem["code"] == code]
        return found

    @property
    def events(self):
        return [(event["name"], event["pool"], event["start"]) for event in self.json["events"]]


def rate(text, options="--k 20", name="t.csv"):
    return Answer(f"rate {write(name, text)} {options}")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def all_text_in(path):
    """Everything that a file holds, with a workbook unpacked."""
    if not zipfile.is_zipfile(path):
        return Path(path).read_text("utf-8")
    with zipfile.ZipFile(path) as book:
        return b"".join(map(book.read, book.namelist())).decode()


def rate_as_answered(text, options, nth=0):
    """Rate a table, and again with the `nth` answer to its first problem that has any."""
    asked = next(each for each in rate(text, options).problems if each["answers"])
    return rate(text, f"{options} --recipe {write('r.toml', asked['answers'][nth]['recipe'])}")
