"""The manual's commands run, its samples are read, and it leaves nothing out."""

import re
import shutil
import textwrap
from dataclasses import fields

import pytest
import typer

from elobatch.cli import app
from elobatch.club.settings.table import Settings
from elobatch.locales import Language
from elobatch.locales.words import load
from tests.support import EXAMPLES, ROOT, rate, run, write

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
BLOCK = re.compile(r"(?:<!-- ([^\n]*) -->\n)?^ *```(\w+)\n(.*?)^ *```", re.S | re.M)


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page):
    return [(note, language, textwrap.dedent(body)) for note, language, body in BLOCK.findall(text_of(page))]


@pytest.mark.parametrize("page", [page for page in PAGES if re.search("```(console|python)", text_of(page))])
def test_the_commands_run_and_print_what_is_shown(page):
    shutil.copytree(EXAMPLES, "examples", ignore=shutil.ignore_patterns("lists", "ledger.sqlite"))
    names = {}
    for note, language, body in blocks(page):
        if note.startswith("file: "):
            write(note.removeprefix("file: "), body)
        elif language == "python":
            exec(body, names)
        elif language == "console":
            for example in body.split("$ elobatch ")[1:]:
                command, *shown = example.splitlines()
                result = run(command)
                assert result.exit_code == ("Stopped by" in example), result.output
                assert set(shown) - {"..."} <= set(result.output.splitlines())


@pytest.mark.parametrize(
    ("note", "sample"), [(note, body) for note, _, body in blocks("formats.md") if "rated" in note]
)
def test_each_sample_format_is_rated(note, sample):
    answer = rate(sample, f"--k 20 --date 2026-08-03 --strict {note.removeprefix('rated')}")
    assert any(answer.column("change").values())


def test_every_problem_code_has_a_remedy():
    codes = {key.split(".")[1] for key in load(Language.EN) if key.startswith("problem.")}
    assert set(re.findall(r"^\| `([a-z0-9-]+)` \|.*\| \S.* \|$", text_of("problems.md"), re.M)) == codes


def test_every_command_option_and_setting_is_documented():
    def words(command):
        yield from (name for parameter in command.params for name in parameter.opts if name.startswith("-"))
        for name, inner in getattr(command, "commands", {}).items():
            yield from (name, *words(inner))

    documented = set(re.findall(r"[\w-]+", " ".join(re.findall("`(.*?)`", text_of("commands.md")))))
    assert set(words(typer.main.get_command(app))) - documented == set()
    settings = {field.name for field in fields(Settings)} - {"folder_name", "guess"}
    assert settings - set(re.findall(r"`\[*(\w+)", text_of("club.md"))) == set()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md")[0][2].splitlines()[1] in (ROOT / ".ci/run").read_text()


def test_the_paths_that_the_architecture_names_exist():
    paths = re.findall(r"`(\w+(?:/[\w.]+)+)`", text_of("architecture.md"))
    assert len(paths) > 20
    assert [
        each for each in paths if not ((ROOT / each).exists() or (ROOT / "elobatch" / each).exists())
    ] == []
