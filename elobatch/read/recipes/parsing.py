"""Reading a file of recipes, with every mistake named at its line."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from elobatch.model.events.sport import MATCHES
from elobatch.model.inputs.addresses import cell_position
from elobatch.model.inputs.recipe import (
    BLACK,
    BYE,
    PLAYER,
    Area,
    Correction,
    GridCells,
    Layout,
    NamedColumn,
    Recipe,
)
from elobatch.model.problems.findings import Findings, Place, Refusal
from elobatch.model.text import nearest, tidy
from elobatch.read import vocabulary
from elobatch.read.recipes.patterns import MOST_WORDED_PARTS, roles_in, worded_roles_in
from elobatch.read.recipes.roles import ROLES, SIDE_ROLES, choices_in, fault_in
from elobatch.read.values.notations import round_in_words
from elobatch.read.values.outcomes import read_outcome
from elobatch.read.values.remarks import status_of

FILLED_DOWN = ("date", "round", "event", "pool")
_SWITCHES = ("reports", "doubled", "partners_below", "bold_wins")
_KEYS = [each.name for each in fields(Recipe)]
TABLE_HEADER = re.compile(r"\s*\[\[\s*table\s*]]")


class Entry(NamedTuple):
    """A recipe, and where it was written."""

    recipe: Recipe
    place_of: Callable[[str], Place]
    """Gives the line of the entry that has this key or text."""


@dataclass(frozen=True)
class _Lines:
    """The lines of one entry in its file."""

    file: str
    first: int
    texts: list[str]

    def place_of(self, word: str) -> Place:
        """Return the place of the first line that has `word` outside a comment, or else of the first."""
        has_it = re.compile(rf"(?!\s*#).*(?<!\w){re.escape(word)}(?!\w)").match
        found = (number for number, text in enumerate(self.texts, self.first) if has_it(text))
        return Place(self.file, line=next(found, self.first))


def read_recipes(file: str, text: str, findings: Findings) -> list[Entry]:
    """Return the entries of a recipe file, recording an error for each key that is unknown or wrong."""
    lines = text.split("\n")
    whole = _Lines(file, 1, lines)
    try:
        given = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        place = Place(file, line=int(line[1]) if line else len(lines))
        findings.error("bad-recipe.syntax", place, cause=error)
        return []
    tables = given.pop("table", [])
    if given or type(tables) is not list or not all(type(each) is dict for each in tables):
        findings.error("bad-recipe.outside", whole.place_of(key := next(iter(given), "table")), key=key)
        return []
    tops = [number for number, line in enumerate(lines) if TABLE_HEADER.match(line)]
    spans = [_Lines(file, top + 1, lines[top:end]) for top, end in zip(tops, [*tops[1:], None], strict=False)]
    spans = spans if len(spans) == len(tables) else [whole] * len(tables)
    return [_entry(table, span, findings) for table, span in zip(tables, spans, strict=True)]


def _entry(table: dict[str, Any], lines: _Lines, findings: Findings) -> Entry:
    """Return an entry with its valid keys, and record an error for a pattern outside a game list."""
    recipe = Recipe(**dict(_valid_values(table, lines, findings)))
    if recipe.layout not in (None, Layout.GAMES, Layout.SKIP) and any(
        roles_in(role) for role, _ in recipe.columns
    ):
        findings.error(
            "bad-recipe.value", lines.place_of("columns"), key="columns", example='{ name = "Player" }'
        )
    return Entry(recipe, lines.place_of)


def _valid_values(table: dict[str, Any], lines: _Lines, findings: Findings) -> Iterator[tuple[str, Any]]:
    """Yield an entry's valid keys with their values as `Recipe` has them, and record errors for the rest."""
    for key, value in table.items():
        if key not in _KEYS:
            findings.error("bad-recipe.key", lines.place_of(key), key=key, nearest=nearest(key, _KEYS))
            continue
        try:
            yield key, _READERS[key](value)
        except Refusal as fault:
            place = lines.place_of(str(fault.details.get("value", key)))
            findings.error(fault.key, place, **{"key": key} | fault.details)


def _of_type(kind: type, value: Any, example: str) -> Any:
    """Return the value if it has this type. Otherwise raise Refusal, with an example of a right one."""
    if type(value) is not kind:
        raise Refusal("bad-recipe.value", example=example)
    return value


def _text(value: Any, example: str) -> str:
    """Return a text as a cell would hold it. Raise Refusal for anything else, or an empty one."""
    return str(_of_type(str, tidy(_of_type(str, value, example)) or None, example))


def _one_of(choices: Any, value: Any) -> Any:
    """Return the choice that equals `value` in any letter case, or raise Refusal with the nearest."""
    names = list(map(str, choices))
    if str(value).lower() not in names:
        details = {"value": value, "choices": ", ".join(names), "nearest": nearest(str(value), names)}
        raise Refusal("bad-recipe.choice", **details)
    return list(choices)[names.index(str(value).lower())]


def _row_number(value: Any, example: str, lowest: int = 1) -> int:
    """Return a row's number. Raise Refusal for anything but a whole number from `lowest` up."""
    return int(_of_type(int, value if _of_type(int, value, example) >= lowest else None, example))


def _row_numbers(value: Any) -> tuple[int, ...]:
    return tuple(_row_number(each, "[7, 12]") for each in _as_list(value))


def _as_list(value: Any) -> list[Any]:
    return value if type(value) is list else [value]


def _area(value: Any) -> Area:
    """Return the rows of `3:40` or `3:`, or the rows and columns of `F3:J40`."""
    corner = "([A-Z]{0,3})([1-9][0-9]{0,7})"
    found = re.fullmatch(f"{corner}[:-]{corner}?", _text(value, '"3:40"'))
    if found:
        left, right = (cell_position(f"{each}1")[1] if each else None for each in (found[1], found[3]))
        area = Area(int(found[2]) - 1, int(found[4]) - 1 if found[4] else None, left, right)
        if (area.bottom is None or area.top <= area.bottom) and (right is None or (left or 0) <= right):
            return area
    raise Refusal("bad-recipe.value", example='"3:40"')


def _month(value: Any) -> str:
    """Return a month such as `2024-09`. Raise Refusal for anything else."""
    if not re.fullmatch("(19|20)[0-9]{2}-(0[1-9]|1[0-2])", text := _text(value, '"2024-09"')):
        raise Refusal("bad-recipe.value", example='"2024-09"')
    return text


def _columns(value: Any) -> tuple[NamedColumn, ...]:
    """Return each role with its heading or letter. Raise Refusal for an unknown role or a wrong value."""
    example = '{ white = "Player", result = "C" }'
    choices = tuple((role.lower(), tidy(text)) for role, text in choices_in(_of_type(dict, value, example)))
    if any(len(worded_roles_in(role)) > MOST_WORDED_PARTS for role, _ in choices):
        raise Refusal("bad-recipe.value", example='{ "{first} - {first-score}" = "Home" }')
    if fault := fault_in([(each, text) for role, text in choices for each in roles_in(role) or [role]]):
        if fault[0] in ROLES:
            raise Refusal("bad-recipe.value", example=example)
        raise Refusal("bad-recipe.role", value=fault[0], nearest=nearest(fault[0], ROLES))
    return choices


def _words(value: Any) -> tuple[tuple[str, str], ...]:
    """Return each text with what it means. Raise Refusal for a meaning that is none that we know."""
    example = '{ "I won" = "1-0" }'
    words = []
    for word, meant in _of_type(dict, value, example).items():
        meant = tidy(str(meant) if type(meant) in (int, float) else _of_type(str, meant, example))
        known = read_outcome(meant, MATCHES) or status_of(meant) or round_in_words(meant, 1)
        if not (known or vocabulary.pool_named_in(meant) or meant in (BYE, PLAYER, BLACK)):
            raise Refusal("bad-recipe.word", value=word, meant=meant)
        words.append((tidy(word), meant))
    return tuple(words)


def _row_texts(value: Any) -> tuple[tuple[int, str], ...]:
    """Return each row's number with its text. Raise Refusal for anything else."""
    example = '{ 7 = "Ada | Bo | 1-0" }'
    rows = _of_type(dict, value, example).items()
    numbered = ((int(key) if re.fullmatch("[0-9]{1,8}", key) else None, text) for key, text in rows)
    return tuple((_row_number(number, example), _text(text, example)) for number, text in numbered)


def _corrections(value: Any) -> tuple[Correction, ...]:
    """Return each cell with its text and the text to read in its place. Raise Refusal for anything else."""
    example = '{ C7 = ["1-9", "1-0"] }'
    for cell, texts in _of_type(dict, value, example).items():
        are_texts = list(map(type, _as_list(texts))) in ([str] * 2, [str] * 3)
        if not (are_texts and re.fullmatch("[A-Z]{1,3}[1-9][0-9]{0,7}", cell)):
            raise Refusal("bad-recipe.value", example=example)
    return tuple(Correction(cell, *map(tidy, texts)) for cell, texts in value.items())


_READERS: dict[str, Callable[[Any], Any]] = {
    "file": lambda value: _text(value, '"form*.csv"'),
    "sheet": lambda value: _text(value, '"Round *"'),
    "rows": _area,
    "heading_row": lambda value: _row_number(value, "3", lowest=0),
    "layout": lambda value: _one_of(Layout, value),
    "cells": lambda value: _one_of(GridCells, value),
    "owner": lambda value: _text(value, '"Ada Soto"'),
    **dict.fromkeys(_SWITCHES, lambda value: _of_type(bool, value, "true")),
    "fill_down": lambda value: tuple(_one_of([*FILLED_DOWN, *SIDE_ROLES], each) for each in _as_list(value)),
    "first_month": _month,
    **dict.fromkeys(("skip_rows", "rematches"), _row_numbers),
    "row_texts": _row_texts,
    "columns": _columns,
    "sample_row": lambda value: tuple(tidy(_of_type(str, each, '["Ada", "Bo"]')) for each in _as_list(value)),
    "words": _words,
    "corrections": _corrections,
}
