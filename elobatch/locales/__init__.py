"""All wording, one TOML file for each language."""

import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files


class Language(StrEnum):
    EN = "en"
    ES = "es"


Wording = str | dict[str, str]
"""A template, or its `one` and `other` forms, chosen by `count`."""


@cache
def load(language: Language) -> dict[str, Wording]:
    """The language's wording, by `section.key`."""
    sections = tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text(encoding="utf-8"))
    wording: dict[str, Wording] = sections.pop("general")
    for section, entries in sections.items():
        wording |= {f"{section}.{key}": text for key, text in entries.items()}
    return wording


class Words:
    """Says things in one language: `words("remark.capped", k=35, ...)`."""

    def __init__(self, language: Language = Language.EN) -> None:
        self.language = language

    def __call__(self, key: str, /, **details: object) -> str:
        wording = load(self.language)[key]
        if isinstance(wording, dict):
            wording = wording["one" if details["count"] == 1 else "other"]
        return wording.format_map(details)

    def number(self, value: float | None, decimals: int | None = None, *, signed: bool = False) -> str:
        """With `decimals` places, or with as many as it needs, up to two."""
        if value is None:
            return ""
        text = f"{value:.{2 if decimals is None else decimals}f}"
        if decimals is None:
            text = text.rstrip("0").rstrip(".")
        if not text.strip("-0."):
            text = text.lstrip("-")
        elif signed and value > 0:
            text = "+" + text
        return text.replace(".", self("decimal-mark"))
