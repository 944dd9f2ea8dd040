"""club.toml, with every mistake named."""

import difflib
import json
import re
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from operator import itemgetter
from typing import Any

import numpy as np

from elobatch.club.store.folder import Folder
from elobatch.engine.options import Options, is_text_encoding
from elobatch.locales import Language, usual_language
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import DateOrder
from elobatch.model.days import Month, parse_month
from elobatch.model.findings import Finding, Findings, Phrase, Place, Refusal
from elobatch.model.limits import LARGEST_ADVANTAGE
from elobatch.model.problems import InputError, stopped_by
from elobatch.model.source import Source
from elobatch.model.sport import Scale
from elobatch.model.text import tidy
from elobatch.read.chosen import ROLES, Choice, choices_in, fault_in
from elobatch.read.containers.text import TextFile
from elobatch.render.club.presentation import Presentation, Rules
from elobatch.systems import System
from elobatch.systems.interface import START_RATING, RatingSystem, Tuning

FORMAT = 1

_FILE = "club.toml"
_CHANGEABLE = ("from", "k", "start_rating", "update", "home_advantage", "margin", "regress")


class Update(StrEnum):
    MONTH = auto()
    GAME = auto()


class Newcomers(StrEnum):
    START = auto()
    FIDE = auto()


class NonMembers(StrEnum):
    JOIN = auto()
    GUEST = auto()


@dataclass(frozen=True)
class Settings:
    folder_name: str
    name: str = ""
    format: int = FORMAT
    lang: Language = Language.EN
    system: System = System.FIDE
    start: "Month | None" = None
    update: Update = Update.MONTH
    k: float | None = None
    start_rating: float = START_RATING
    newcomers: Newcomers = Newcomers.START
    non_members: NonMembers = NonMembers.JOIN
    separate_pools: bool = False
    home_advantage: float = 0
    margin: bool = False
    season_starts: int = 1
    inactive_after_months: int = 12
    date_order: DateOrder | None = None
    encoding: str | None = None
    columns: tuple[Choice, ...] = ()
    changes: tuple[tuple[Month, dict[str, Any]], ...] = ()
    """New values, each with the month from which they hold."""
    guess: Finding | None = None
    """If club.toml is not Unicode, the warning that says how it was read."""

    @property
    def title(self) -> str:
        return self.name or self.folder_name

    @property
    def words(self) -> Words:
        return Words(self.lang, self.system.rules.sport.name)

    @property
    def options(self) -> Options:
        return Options(self.system, date_order=self.date_order, encoding=self.encoding, lang=self.lang)

    @property
    def keeps_pools(self) -> bool:
        return self.separate_pools and self.system.rules.sport.pools

    def in_month(self, month: Month) -> "Settings":
        in_force = (new for since, new in self.changes if since <= month)
        return replace(
            self, **{key: value for new in in_force for key, value in new.items() if key != "regress"}
        )

    def regress_in(self, month: Month) -> float:
        return float(max((new.get("regress", 0) for since, new in self.changes if since == month), default=0))

    @property
    def tuning(self) -> Tuning:
        floor = self.newcomers is Newcomers.FIDE
        return Tuning(self.start_rating, floor, True, self.home_advantage, self.margin)

    def presentation(self, latest: str) -> Presentation:
        """With the rules of the month after the `latest` list, which its ratings will be played on."""
        month = np.datetime64(latest) + days.months(1)
        coming = self.in_month(month)
        rules = Rules(
            self.system, coming.k, coming.tuning, coming.update is Update.GAME, days.first_day(month)
        )
        return Presentation(self.title, self.words, self.season_starts, rules)


_CHOICES: dict[str, type[StrEnum]] = {
    "lang": Language,
    "system": System,
    "update": Update,
    "newcomers": Newcomers,
    "non_members": NonMembers,
    "date_order": DateOrder,
}
_CHECKS: dict[str, Callable[[Any, Scale], bool]] = {
    "format": lambda value, _: type(value) is int and value == FORMAT,
    "name": lambda value, _: type(value) is str and bool(tidy(value)),
    "start": lambda value, _: type(value) is str and parse_month(value) is not None,
    "k": lambda value, scale: type(value) in (int, float) and scale.has_k(value),
    "start_rating": lambda value, scale: type(value) in (int, float) and scale.has_rating(value),
    "separate_pools": lambda value, _: type(value) is bool,
    "home_advantage": lambda value, _: type(value) in (int, float) and abs(value) <= LARGEST_ADVANTAGE,
    "margin": lambda value, _: type(value) is bool,
    "regress": lambda value, _: type(value) in (int, float) and 0 <= value <= 1,
    "season_starts": lambda value, _: type(value) is int and 1 <= value <= 12,
    "inactive_after_months": lambda value, _: type(value) is int and 0 < value < 10_000,
    "encoding": lambda value, _: type(value) is str and is_text_encoding(value),
}


def load(folder: Folder, draft: Source | None = None) -> Settings:
    """From its club.toml, or a `draft` of that. Raises InputError."""
    findings, language = Findings(), usual_language()
    try:
        file, text, given = _parse(draft or folder.source(folder.settings))
    except (FileNotFoundError, NotADirectoryError):
        findings.error("not-a-club", Place(str(folder.root)))
    except OSError as error:
        findings.error("unreadable-file", Place(_FILE), cause=error.strerror)
    except Refusal as refusal:
        findings.error(refusal.key, Place(_FILE), **refusal.details)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        findings.error("bad-setting.syntax", Place(_FILE, line=line and int(line[1])), cause=str(error))
    else:
        settings = _Reader(text, given, findings).settings(tidy(folder.root.resolve().name))
        if not findings.error_count:
            return replace(settings, guess=file.guess())
        with suppress(ValueError):
            language = Language(given.get("lang", ""))
    raise stopped_by(findings.gathered(), language)


def file_of(folder: Folder, encoding: str | None = None) -> tuple[TextFile, str]:
    """Return club.toml and its text. If it is not Unicode, it is read in `encoding`, or else as it says."""
    return _parse(folder.source(folder.settings), encoding)[:2]


def words_of(folder: Folder) -> Words:
    """The club's language, even if its settings have errors."""
    try:
        return load(folder).words
    except InputError as error:
        return Words(error.language)


def _parse(source: Source, encoding: str | None = None) -> tuple[TextFile, str, dict[str, Any]]:
    file = TextFile(source, encoding)
    with file.open() as lines:
        text = lines.read()
    given = tomllib.loads(text)
    # The file may name its own code page.
    if file.guessed and is_text_encoding(own := str(given.get("encoding"))):
        return _parse(source, own)
    return file, text, given


@dataclass
class _Reader:
    text: str
    given: dict[str, Any]
    findings: Findings

    def settings(self, folder_name: str) -> Settings:
        if type(later := self.given.get("format")) is int and later > FORMAT:
            self.findings.error("later-release", self._place("format"))
            return Settings(folder_name)
        values = self._values(self.given, [*_CHOICES, *(_CHECKS.keys() - {"regress"}), "columns", "changes"])
        tables = self.given.get("changes", [])
        if type(tables) is not list or not all(type(each) is dict and "from" in each for each in tables):
            self.findings.error("bad-setting.changes", self._place("changes"))
            tables = []
        changes = [self._values(table, _CHANGEABLE) for table in tables]
        dated = sorted(((each.pop("from"), each) for each in changes if "from" in each), key=itemgetter(0))
        return replace(Settings(folder_name, changes=tuple(dated)), **values)

    def _values(self, table: dict[str, Any], allowed: Iterable[str]) -> dict[str, Any]:
        values = {}
        for key, value in table.items():
            if key not in allowed:
                misplaced = table is not self.given and key in _CHOICES | _CHECKS
                variant = "unknown-setting.in-changes" if misplaced else "unknown-setting"
                variant = "unknown-setting.regress" if key == "regress" else variant
                self.findings.error(variant, self._place(key), setting=key, nearest=_nearest(key, allowed))
            elif key != "changes":
                try:
                    values[key] = self._value("start" if key == "from" else key, value)
                except Refusal as fault:
                    shown = json.dumps(value, default=str, ensure_ascii=False)
                    self.findings.error(
                        fault.key, self._place(key), setting=key, value=shown, **fault.details
                    )
        return values

    def _value(self, key: str, value: Any) -> Any:
        system = next((each for each in System if each == self.given.get("system")), System.FIDE)
        if key == "columns":
            return _columns(value)
        if key in _CHECKS:
            if not _CHECKS[key](value, system.rules.scale):
                raise Refusal("bad-setting", wanted=Phrase(f"setting.{key}"))
            if value and key in ("k", "home_advantage", "margin") and key not in system.rules.heeds:
                raise Refusal("bad-setting.system", system=system)
            return parse_month(value) if key == "start" else tidy(value) if key == "name" else value
        if value not in list(_CHOICES[key]):
            choices = ", ".join(f'"{each}"' for each in _CHOICES[key])
            raise Refusal("bad-setting.choice", choices=choices, nearest=_nearest(str(value), _CHOICES[key]))
        if not _offers(system.rules, key, value):
            raise Refusal("bad-setting.system", system=system)
        return _CHOICES[key](value)

    def _place(self, key: str) -> Place:
        sets_it = re.compile(rf"(?!\s*#)\W*{re.escape(key)}\b").match
        lines = [number for number, line in enumerate(self.text.split("\n"), 1) if sets_it(line)]
        return Place(_FILE, line=lines[0] if len(lines) == 1 else None)


def _columns(table: Any) -> tuple[Choice, ...]:
    if not isinstance(table, dict):
        raise Refusal("bad-setting.columns", roles=", ".join(ROLES))
    choices = choices_in(table)
    if fault := fault_in(choices):
        misplaced = fault[0] in _CHOICES | _CHECKS and fault[0] not in ROLES
        raise Refusal(
            "bad-setting.in-columns" if misplaced else "bad-setting.columns",
            roles=", ".join(ROLES),
            role=fault[0],
        )
    return choices


def _offers(rules: RatingSystem, key: str, value: str) -> bool:
    needs = {("update", "game"): "update" in rules.heeds, ("newcomers", "fide"): rules.floor > 0}
    return needs.get((key, value), True)


def _nearest(word: str, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(word.lower(), [str(each) for each in valid], 1, 0)[0]
