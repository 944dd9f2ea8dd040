"""Messages, numbers and months in the user's language."""

import tomllib
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from babel import Locale
from babel.dates import format_skeleton
from babel.numbers import format_decimal, parse_pattern

from elobatch.locales import Language

Wording = str | dict[str, str]
"""A template, or its plural forms, chosen by `count`."""


@cache
def load(language: Language, in_app: bool = False) -> dict[str, Wording]:
    """Return the language's templates by `section.key`.

    With `in_app`, add the app's own, which reword whatever names an option.
    """
    folder = files(__package__) / language
    return load(language, False) | _read_folder(folder / "app") if in_app else _read_folder(folder)


def _read_folder(folder: Traversable) -> dict[str, Wording]:
    """Parse a folder's locale files into templates by `section.key`. Those of `[general]` have no prefix."""
    wording: dict[str, Wording] = {}
    for file in folder.iterdir():
        if file.name.endswith(".toml"):
            for section, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
                prefix = "" if section == "general" else f"{section}."
                wording |= {prefix + key: text for key, text in entries.items()}
    return wording


class Words:
    """A translator for one language and sport, called as `words("remark.capped", k=35, ...)`."""

    def __init__(
        self, language: Language = Language.EN, sport: str = "chess", *, in_app: bool = False
    ) -> None:
        """Load the wording. A sport's own section, such as `[matches]`, overrides the general keys."""
        self.language, self.sport, self._templates = language, sport, load(language, in_app)

    def __contains__(self, key: str) -> bool:
        return key in self._templates

    def __call__(self, key: str, /, **details: Any) -> str:
        """Return the key's template with the details filled in.

        `count` chooses the plural form, and a float is written as the language does.
        """
        known = self._templates
        # The command edits a club as the app does, and then shares its wording.
        wording = known.get(f"{self.sport}.{key}") or known.get(key) or load(self.language, True)[key]
        if isinstance(wording, dict):
            wording = wording.get(_plural_form(details["count"], self.language), wording["other"])
        return wording.format_map(
            {name: self.number(each) if isinstance(each, float) else each for name, each in details.items()}
        )

    def number(self, value: float | None, decimals: int | None = None, *, signed: bool = False) -> str:
        """Format a number with `decimals` places, or else up to two. None gives an empty text."""
        return "" if value is None else _format_number(value, decimals, signed, self.language)

    def section(self, name: str) -> dict[str, str]:
        """Return a section's unfilled templates by key, for a page's script to fill in."""
        known = self._templates
        keys = (key for key in known if key.startswith(f"{name}."))
        return {key.partition(".")[2]: str(known.get(f"{self.sport}.{key}") or known[key]) for key in keys}

    def points(self, score: float) -> str:
        """Format a score as chess players write it: `6½`."""
        whole = int(score)
        return f"{whole or ''}½" if score > whole else str(whole)

    def month(self, period: str) -> str:
        """Return a month such as `2026-11` in words: `November 2026`."""
        return format_skeleton("yMMMM", date.fromisoformat(f"{period}-01"), locale=self.language)


_parsed = cache(parse_pattern)


@cache
def _locale(language: Language) -> Locale:
    return Locale.parse(language)


@lru_cache(maxsize=10_000, typed=True)
def _plural_form(count: float, language: Language) -> str:
    """Return the language's plural category for this count, such as `one` or `other`."""
    return _locale(language).plural_form(count)


@lru_cache(maxsize=10_000)
def _format_number(value: float, decimals: int | None, signed: bool, language: Language) -> str:
    """Format a number for the language, with `decimals` places or else up to two.

    If `signed`, a positive number gets a `+`.
    """
    value = round(value, 2 if decimals is None else decimals) or 0
    pattern = "0.##" if decimals is None else ("0." + "0" * decimals).rstrip(".")
    return format_decimal(
        value, _parsed(f"+{pattern}" if signed and value > 0 else pattern), _locale(language)
    )
