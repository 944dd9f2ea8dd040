import re
import tomllib
from collections import Counter
from string import Formatter

import pytest

from elobatch.app.club import settings
from elobatch.app.fields import FIELDS
from elobatch.app.rate import desk
from elobatch.locales import Language
from elobatch.locales.words import Words, load
from elobatch.model.inputs.recipe import GridCells
from elobatch.model.problems.remedies import REMEDIES, Remedy
from elobatch.read.recipes.roles import MENU_ROLES
from tests.support import ROOT, SWISS, run, write

SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in (ROOT / "elobatch").rglob("*")
    if path.suffix in (".py", ".html")
)
COMMAND, APP = load(Language.EN), load(Language.EN, True)
NEVER_IN_THE_APP = re.compile(
    r"standings\.alone|terminal\.(more-problems|checked\.reading|norms-.*)|usage\.(unknown-name|live|column|submission|save-recipe|calc|output-is-foreign)"
    r"|problem\.(k-assumed\.calc|unknown-member)|club\.note|template\.steps"  # the last two are files
)
AN_OPTION = re.compile(r"--[a-z]|_flag\}|`(elobatch|club) |\{(use|ignore|options?)\}")


def blanks(wording):
    forms = wording if isinstance(wording, dict) else {"": wording}
    return {form: {name for _, name, _, _ in Formatter().parse(text) if name} for form, text in forms.items()}


@pytest.mark.parametrize("in_app", [False, True])
@pytest.mark.parametrize("language", list(Language)[1:])
def test_every_language_has_the_same_keys_and_blanks(language, in_app):
    assert {key: blanks(text) for key, text in load(language, in_app).items()} == {
        key: blanks(text) for key, text in load(Language.EN, in_app).items()
    }


@pytest.mark.parametrize("folder", [*Language, *(f"{language}/app" for language in Language)])
def test_no_key_stands_in_two_files(folder):
    keys = Counter(
        (section, key)
        for file in (ROOT / "elobatch/locales" / folder).glob("*.toml")
        for section, entries in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key in entries
    )
    assert set(keys.values()) == {1}


def test_every_key_in_the_code_has_its_wording():
    said = set(re.findall(r"""words\(\s*["']([a-z0-9._-]*[a-z0-9])["'][,)]""", SOURCE))
    reported = set(re.findall(r'(?:\.error|\.warning|Refusal|bad_cell|reject)\(\s*"([a-z0-9.-]+)"', SOURCE))
    controls = {f"field.{name}" for name in FIELDS} | {f"role.{role}" for role in MENU_ROLES}
    choices = {
        f"choice.{name}.{each}"
        for name in FIELDS.keys() - {"pool", "format"}
        for each in FIELDS[name].choices
    }
    assert len(said) > 50 < len(reported)
    assert (said | {f"problem.{key}" for key in reported} | controls | choices) - APP.keys() == set()


@pytest.mark.parametrize("cells", GridCells)
def test_the_app_can_word_an_answer_about_any_kind_of_cells(cells):
    assert f"recipe.cells.{cells}" in load("en", True)


def test_every_problem_code_is_used():
    codes = {key.split(".")[1] for key in APP if key.startswith("problem.")}
    assert {code for code in codes if f'"{code}' not in SOURCE} == set()


def test_the_apps_wording_needs_no_detail_that_the_commands_lacks():
    for key in COMMAND:
        assert all(names <= blanks(COMMAND[key])[form] for form, names in blanks(APP[key]).items()), key


@pytest.mark.parametrize("language", list(Language))
def test_no_message_in_the_app_names_an_option(language):
    naming = {key for key, text in load(language, True).items() if AN_OPTION.search(str(text))}
    assert {key for key in naming if not NEVER_IN_THE_APP.fullmatch(key)} == set()


def test_a_problems_advice_names_just_its_remedies():
    for key, text in COMMAND.items():
        if key.startswith(("problem.", "lacking.", "detail.", "way-out.")):
            named = set(re.findall(r"\{(\w+)_flag\}", str(text)))
            is_a_setting = key.endswith(".club") and not named
            assert "--" not in str(text) and (is_a_setting or named == set(REMEDIES.get(key, ()))), key
    assert REMEDIES.keys() <= COMMAND.keys()


def test_every_remedy_has_a_control():
    controls = {
        *desk.OPTION_CONTROLS,
        *desk.LISTS,
        *settings.SETTING_CONTROLS,
        "column",
        "restate",
        "through",
    }
    assert set(Remedy) - controls == {"born", "games"}  # The calculator asks for these in its own way.


@pytest.mark.parametrize(
    ("variable", "option", "heading"),
    [("de", "", "Partien"), ("DE", "--lang es", "Partidas"), ("", "", "Games")],
)
def test_the_environment_sets_the_usual_language(monkeypatch, variable, option, heading):
    monkeypatch.setenv("ELOBATCH_LANG", variable)
    assert heading in run(f"rate {write('t.csv', SWISS)} {option}").stdout


def test_numbers():
    spanish = Words(Language.ES)
    assert [
        spanish.number(2.5),
        spanish.number(1800.0),
        spanish.number(7, 2, signed=True),
        spanish.number(-0.001, 2),
    ] == ["2,5", "1800", "+7,00", "0,00"]
