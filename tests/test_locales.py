import re
from string import Formatter

import pytest

from elobatch.locales import Language
from elobatch.locales.words import Words, load
from tests.support import ROOT

SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in (ROOT / "elobatch").rglob("*")
    if path.suffix in (".py", ".html")
)


def blanks(wording):
    forms = wording if isinstance(wording, dict) else {"": wording}
    return {form: {name for _, name, _, _ in Formatter().parse(text) if name} for form, text in forms.items()}


@pytest.mark.parametrize("language", list(Language)[1:])
def test_every_language_has_the_same_keys_and_blanks(language):
    assert {key: blanks(text) for key, text in load(language).items()} == {
        key: blanks(text) for key, text in load(Language.EN).items()
    }


def test_every_key_in_the_code_has_its_wording():
    said = set(re.findall(r'words\(\s*"([a-z0-9._-]*[a-z0-9])"[,)]', SOURCE))
    reported = set(re.findall(r'(?:\.error|\.warning|Refusal|bad_cell|reject)\(\s*"([a-z0-9.-]+)"', SOURCE))
    assert len(said) > 50 < len(reported)
    assert said | {f"problem.{key}" for key in reported} <= load(Language.EN).keys()


def test_every_problem_code_is_used():
    codes = {key.split(".")[1] for key in load(Language.EN) if key.startswith("problem.")}
    assert {code for code in codes if f'"{code}' not in SOURCE} == set()


def test_numbers():
    spanish = Words(Language.ES)
    assert [
        spanish.number(2.5),
        spanish.number(1800.0),
        spanish.number(7, 2, signed=True),
        spanish.number(-0.001, 2),
    ] == ["2,5", "1800", "+7,00", "0,00"]
