"""Saying things in one language."""

import tomllib
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from babel import Locale
from babel.dates import format_skeleton
from babel.numbers import format_decimal

from elobatch.locales import Language

Wording = str | dict[str, str]
"""A template, or its plural forms, chosen by `count`."""


@cache
def load(language: Language, in_app: bool = False) -> dict[str, Wording]:
    """The language's wording, by `section.key`. The app adds its own, and rewords what names an option."""
    return load(language, False) | _read(f"app/{language}.toml") if in_app else _read(f"{language}.toml")


def _read(name: str) -> dict[str, Wording]:
    sections = tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))
    wording: dict[str, Wording] = sections.pop("general")
    for section, entries in sections.items():
        wording |= {f"{section}.{key}": text for key, text in entries.items()}
    return wording


class Words:
    """`words("remark.capped", k=35, ...)`. A detail that is a float is written as the language does."""

    def __init__(
        self, language: Language = Language.EN, sport: str = "chess", *, in_app: bool = False
    ) -> None:
        """A sport's own section, such as `[matches]`, has the keys that it words otherwise."""
        self.language, self.sport, self._known = language, sport, load(language, in_app)

    def __contains__(self, key: str) -> bool:
        return key in self._known

    def __call__(self, key: str, /, **details: Any) -> str:
        known = self._known
        wording = known.get(f"{self.sport}.{key}") or known[key]
        if isinstance(wording, dict):
            wording = wording.get(_plural_form(details["count"], self.language), wording["other"])
        return wording.format_map(
            {name: self.number(each) if isinstance(each, float) else each for name, each in details.items()}
        )

    def number(self, value: float | None, decimals: int | None = None, *, signed: bool = False) -> str:
        """With `decimals` places, or with as many as it needs, up to two."""
        return "" if value is None else _number(value, decimals, signed, self.language)

    def section(self, name: str) -> dict[str, str]:
        """Its templates as they stand, for a page's script to fill in."""
        known = self._known
        keys = (key for key in known if key.startswith(f"{name}."))
        return {key.partition(".")[2]: str(known.get(f"{self.sport}.{key}") or known[key]) for key in keys}

    def points(self, score: float) -> str:
        """As chess players write them: `6½`."""
        whole = int(score)
        return f"{whole or ''}½" if score > whole else str(whole)

    def month(self, period: str) -> str:
        """`2026-11` in words."""
        return format_skeleton("yMMMM", date.fromisoformat(f"{period}-01"), locale=self.language)


@cache
def _locale(language: Language) -> Locale:
    return Locale.parse(language)


@lru_cache(maxsize=10_000, typed=True)
def _plural_form(count: float, language: Language) -> str:
    return _locale(language).plural_form(count)


@lru_cache(maxsize=10_000)
def _number(value: float, decimals: int | None, signed: bool, language: Language) -> str:
    value = round(value, 2 if decimals is None else decimals) or 0
    pattern = "0.##" if decimals is None else ("0." + "0" * decimals).rstrip(".")
    return format_decimal(value, f"+{pattern}" if signed and value > 0 else pattern, _locale(language))
