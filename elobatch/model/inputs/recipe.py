"""A recipe: plain data that says how one table is read, as a `[[table]]` of a TOML file has it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum, auto
from typing import NamedTuple

from elobatch.model.inputs.addresses import column_name

NamedColumn = tuple[str, str]
"""A role, and a heading or a column's letter."""


class Correction(NamedTuple):
    """A cell such as `C7`, the text that it has, and the text to read in its place."""

    cell: str
    was: str
    now: str
    row_text: str = ""
    """What its row holds, by which that is known again if it moves."""


_LONGEST_INLINE_TABLE = 100


class Layout(StrEnum):
    """What a table holds, and how."""

    GAMES = auto()
    GRID = auto()
    SWISS = auto()
    PLAYERS = auto()
    SKIP = auto()


BYE, PLAYER = "bye", "player"
"""What `words` may say of a name."""
BLACK = "black"
"""What `words` may say of a cell in a column of colours."""


class GridCells(StrEnum):
    """What each cell of a grid says of the game between its row's player and its column's."""

    RESULTS = auto()
    SUMS = auto()
    """The row's points from two games. A game list's results may be such sums too."""
    SCORES = auto()
    """The row's own goals or points, to be compared with the opponent's."""
    GAMES = auto()
    """A game that the opponent's row does not repeat."""
    WINS = auto()
    """How often the row's player beat the column's, with a half for a draw. In a list: each side's wins."""
    PAIRS = auto()
    """A match's score, in two columns. The opponent's row has another match, unless most repeat."""
    TOTALS = auto()
    """In a Swiss table: the opponent, and then the player's points so far."""
    TIMES = auto()
    """In a game list: scores such as `3:1`, of which a spreadsheet has made times of day."""


class Area(NamedTuple):
    """Some rows of a sheet, and perhaps only some of its columns. All count from 0, and None is open."""

    top: int = 0
    bottom: int | None = None
    left: int | None = None
    right: int | None = None

    @property
    def slices(self) -> tuple[slice, slice]:
        """Return the area as an index into an array of cells."""
        bottom, right = (None if each is None else each + 1 for each in (self.bottom, self.right))
        return slice(self.top, bottom), slice(self.left, right)

    def __str__(self) -> str:
        """Return the area as a spreadsheet shows it: `3:40`, `3:` or `F3:J40`."""
        left, right = ("" if each is None else column_name(each) for each in (self.left, self.right))
        return f"{left}{self.top + 1}:{right}{'' if self.bottom is None else self.bottom + 1}"


@dataclass(frozen=True)
class Recipe:
    """How to read the tables that fit `file`, `sheet`, `rows` and the headings. None says nothing."""

    file: str | None = None
    sheet: str | None = None
    rows: Area | None = None
    heading_row: int | None = None
    """As the spreadsheet numbers it, or 0 if the table has no headings."""
    layout: Layout | None = None
    cells: GridCells | None = None
    owner: str | None = None
    reports: bool | None = None
    doubled: bool | None = None
    partners_below: bool | None = None
    bold_wins: bool | None = None
    fill_down: tuple[str, ...] | None = None
    first_month: str | None = None
    """Such as `2024-09`. Dates with no year are in the twelve months from then."""
    skip_rows: tuple[int, ...] = ()
    """As the spreadsheet numbers them."""
    rematches: tuple[int, ...] = ()
    """The rows whose reports disagree with an opponent's because they are of another game."""
    row_texts: tuple[tuple[int, str], ...] = ()
    """What the `named_rows` held, by their numbers, so that they are known again if the table changes."""
    columns: tuple[NamedColumn, ...] = ()
    sample_row: tuple[str, ...] = ()
    """A row's cells when the `columns` were named by letter, which show whether those have moved since."""
    words: tuple[tuple[str, str], ...] = ()
    """A cell's text, and what it means."""
    corrections: tuple[Correction, ...] = ()

    @property
    def says_how(self) -> bool:
        """True if it says more than which tables it is for, and something of single rows."""
        return self != Recipe(self.file, self.sheet, self.rows).with_rows_of(self)

    @property
    def named_rows(self) -> tuple[int, ...]:
        """Return the numbers of the single rows that it says something of."""
        return *self.skip_rows, *self.rematches

    def with_rows_of(self, other: "Recipe") -> "Recipe":
        """Return the recipe with what another says of single rows, in place of its own."""
        return replace(self, skip_rows=other.skip_rows, rematches=other.rematches, row_texts=other.row_texts)

    def with_meaning(self, word: str, meant: str) -> "Recipe":
        """Return the recipe with this meaning for a word, in place of any other."""
        return replace(self, words=tuple((dict(self.words) | {word: meant}).items()))

    def meaning_of(self, text: str) -> str:
        """Return what `words` says that a cell's text means, in any letter case, or else the text."""
        written = _comparable_word(text)
        return next((meant for word, meant in self.words if _comparable_word(word) == written), text)

    def as_values(self) -> dict[str, object]:
        """Return the keys that say anything, with their values as TOML has them."""
        by_role = {role: [text for each, text in self.columns if each == role] for role, _ in self.columns}
        values = {each.name: getattr(self, each.name) for each in fields(self)} | {
            "rows": self.rows and str(self.rows),
            "skip_rows": self.skip_rows or None,
            "rematches": self.rematches or None,
            "row_texts": {str(number): text for number, text in self.row_texts} or None,
            "columns": {role: texts if texts[1:] else texts[0] for role, texts in by_role.items()} or None,
            "sample_row": self.sample_row or None,
            "words": dict(self.words) or None,
            "corrections": {
                each.cell: list(each[1:] if each.row_text else each[1:3]) for each in self.corrections
            }
            or None,
        }
        return {key: value for key, value in values.items() if value is not None}

    def as_toml(self) -> str:
        """Return the recipe as the lines of a `[[table]]`."""
        lines = ["[[table]]"]
        for key, value in self.as_values().items():
            if not isinstance(value, Mapping):
                lines.append(_assignment(key, value))
                continue
            entries = [_assignment(*each) for each in value.items()]
            inline = f"{key} = {{ {', '.join(entries)} }}"
            lines += (
                [inline] if len(inline) <= _LONGEST_INLINE_TABLE else [f"{key}.{each}" for each in entries]
            )
        return "\n".join(lines)


def _assignment(key: str, value: object) -> str:
    """Return `key = value` in TOML, which writes texts, numbers and lists as JSON does."""
    written = key if re.fullmatch("[a-z][a-z_-]*|[A-Z]*[0-9]+", key) else json.dumps(key, ensure_ascii=False)
    return f"{written} = {json.dumps(value, ensure_ascii=False)}"


def _comparable_word(text: str) -> str:
    """Return a text as `words` compares it. Two columns of scores read `7 : 0`, which a user writes `7-0`."""
    return text.strip().casefold().replace(" : ", "-")
