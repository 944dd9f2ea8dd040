"""Turning what club.toml says into settings, with every mistake named."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from elobatch.club.settings.table import CHANGES, DEFAULTS, FORMAT, SETTINGS, Setting, Settings
from elobatch.model.days import parse_month
from elobatch.model.inputs.recipe import NamedColumn
from elobatch.model.problems.findings import Findings, Phrase, Place, Refusal
from elobatch.model.text import nearest, tidy
from elobatch.read.recipes.roles import ROLES, USUAL_ROLES, choices_in, fault_in
from elobatch.systems import System

FILE = "club.toml"

_NUMBER = (int, float)
_TYPES: dict[str, tuple[type, ...]] = {"number": _NUMBER, "rating": _NUMBER, "check": (bool,)}
"""A setting of any other kind is a text."""


@dataclass
class SettingsChecker:
    """A checker of one club.toml, which holds its text and parsed values and records its mistakes."""

    text: str
    given: dict[str, Any]
    findings: Findings

    def settings(self, folder_name: str) -> Settings:
        """Return the settings that are valid, and record an error for each of the others."""
        if type(later := self.given.get("format")) is int and later > FORMAT:
            self.findings.error("later-release", self._place("format"))
            return Settings(folder_name)
        values = self._valid_values(self.given, SETTINGS, also=("columns", "changes"))
        tables = self.given.get("changes", [])
        if type(tables) is not list or not all(type(each) is dict and "from" in each for each in tables):
            self.findings.error("bad-setting.changes", self._place("changes"))
            tables = []
        changes = [self._valid_values(table, CHANGES) for table in tables]
        dated = sorted(((each.pop("from"), each) for each in changes if "from" in each), key=itemgetter(0))
        return replace(Settings(folder_name, changes=tuple(dated)), **values)

    def _valid_values(
        self, table: dict[str, Any], known: Mapping[str, Setting], also: Iterable[str] = ()
    ) -> dict[str, Any]:
        """Return a TOML table's valid settings by name, and record an error for each unknown or bad one."""
        values, allowed = {}, [*known, *also]
        for key, value in table.items():
            if key not in allowed:
                variant = "unknown-setting.in-changes" if key in SETTINGS else "unknown-setting"
                variant = "unknown-setting.regress" if key == "regress" else variant
                self.findings.error(variant, self._place(key), setting=key, nearest=nearest(key, allowed))
            elif key != "changes":
                try:
                    values[key] = (
                        _named_columns(value)
                        if key == "columns"
                        else self._checked_value(key, known[key], value)
                    )
                except Refusal as fault:
                    shown = json.dumps(value, default=str, ensure_ascii=False)
                    self.findings.error(
                        fault.key, self._place(key), setting=key, value=shown, **fault.details
                    )
        return values

    def _checked_value(self, key: str, setting: Setting, value: Any) -> Any:
        """Return one setting's value as `Settings` holds it. Raise Refusal if it is not allowed."""
        system = next((each for each in System if each == self.given.get("system")), System.FIDE)
        if setting.choices:
            value = _chosen(value, list(setting.choices))
        elif type(value) not in _TYPES.get(setting.kind, (str,)) or not setting.is_valid(
            value, system.rules.scale
        ):
            raise Refusal(
                "bad-setting", wanted=Phrase("setting.start" if key == "from" else f"setting.{key}")
            )
        if not (setting.applies_to(system.rules) or setting.harmless or value == getattr(DEFAULTS, key)):
            raise Refusal("bad-setting.system", system=system)
        return (
            parse_month(value)
            if setting.kind == "month"
            else tidy(value)
            if setting.kind == "text"
            else value
        )

    def _place(self, key: str) -> Place:
        """Return the place in club.toml that sets `key`, with a line number if exactly one line does."""
        sets_it = re.compile(rf"(?!\s*#)\W*{re.escape(key)}\b").match
        lines = [number for number, line in enumerate(self.text.split("\n"), 1) if sets_it(line)]
        return Place(FILE, line=lines[0] if len(lines) == 1 else None)


def _named_columns(table: Any) -> tuple[NamedColumn, ...]:
    """Return the roles and headings of the `columns` setting. Raise Refusal if it is malformed."""
    if not isinstance(table, dict):
        raise Refusal("bad-setting.columns", roles=", ".join(USUAL_ROLES))
    choices = choices_in(table)
    if fault := fault_in(choices):
        misplaced = fault[0].replace("-", "_") in SETTINGS | CHANGES and fault[0] not in ROLES
        raise Refusal(
            "bad-setting.in-columns" if misplaced else "bad-setting.columns",
            roles=", ".join(USUAL_ROLES),
            role=fault[0],
        )
    return choices


def _chosen(value: object, choices: list[str]) -> str:
    """Return the choice that equals `value`, or raise Refusal that suggests the nearest."""
    if value not in choices:
        listed = ", ".join(f'"{each}"' for each in choices)
        raise Refusal("bad-setting.choice", choices=listed, nearest=nearest(str(value), choices))
    return choices[choices.index(str(value))]
