"""The columns that the user has named, which win over headings and cells."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from elobatch.model.inputs.grid import cell_position, column_name
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.text import squash
from elobatch.read.vocabulary import NAMES, Heading, Meaning, MeaningSource, SideLabel

NamedColumn = tuple[str, str]
"""A role, and a heading or a column's letter."""

GAME_ROLES = {
    "white": Heading(Meaning.NAME, 1, SideLabel.COLOUR),
    "black": Heading(Meaning.NAME, 2, SideLabel.COLOUR),
    "winner": Heading(Meaning.NAME, 1, SideLabel.OUTCOME),
    "loser": Heading(Meaning.NAME, 2, SideLabel.OUTCOME),
    "result": Heading(Meaning.RESULT),
    "white-score": Heading(Meaning.SCORE, 1),
    "black-score": Heading(Meaning.SCORE, 2),
    "white-rating": Heading(Meaning.RATING, 1),
    "black-rating": Heading(Meaning.RATING, 2),
    **{role: Heading(Meaning(role)) for role in ("set", "date", "round", "event", "pool")},
}
ROLES = GAME_ROLES | {
    **{
        role: Heading(Meaning(role.replace("-", "_")))
        for role in ("name", "rating", "k", "peak", "birth-year")
    },
    "ignore": Heading(Meaning.IGNORED),
}
_RIVALS = (
    (*NAMES, Meaning.SURNAME, Meaning.GIVEN_NAME),
    (Meaning.RESULT, Meaning.SCORE, Meaning.SET),
    (Meaning.RATING, Meaning.FIDE_RATING, Meaning.NATIONAL_RATING),
)
"""Meanings that compete for one role."""


@dataclass(frozen=True)
class Suggestion:
    """Suggested roles for some columns. In a message it appears as the option or setting to type."""

    columns: Sequence[tuple[str, int, str]]
    """Each role, column and heading."""
    typed: str

    def __str__(self) -> str:
        return self.typed


@dataclass
class NamedColumns:
    """The user's choices of a column for each role, with a record of how each was matched."""

    choices: Sequence[NamedColumn] = ()
    settings: str | None = None
    """The file whose `[columns]` they come from, or None if they are command-line options."""
    as_heading: set[NamedColumn] = field(default_factory=set)
    as_letter: set[NamedColumn] = field(default_factory=set)

    def headings_among(self, titles: Iterable[str]) -> set[str]:
        """Return those of `titles` that the user has named, in normalised form."""
        return {_comparable(text) for _, text in self.choices} & set(map(_comparable, titles))

    def find(
        self, titles: Sequence[str], roles: Collection[str], lettered: Collection[str]
    ) -> dict[int, NamedColumn]:
        """Return the user's choices for `roles` by the column that each names, and note them as used.

        A choice names a heading, or, for the roles in `lettered`, a column's letter.
        """
        written = list(map(_comparable, titles)) if self.choices else []
        by_column: dict[int, NamedColumn] = {}
        for role, text in (choice for choice in self.choices if choice[0] in roles):
            # A heading that is given twice takes its next column.
            columns = [
                at for at, title in enumerate(written) if title == _comparable(text) and at not in by_column
            ]
            if _comparable(text) in written:
                self.as_heading.add((role, text))
            elif role in lettered and re.fullmatch("[A-Z]{1,3}", text):
                columns = [at for at in cell_position(f"{text}1")[1:] if at < len(titles)]
                self.as_letter.update((role, text) for _ in columns)
            by_column |= dict.fromkeys(columns if role == "ignore" else columns[:1], (role, text))
        return by_column

    def check(self, findings: Findings) -> None:
        """Record an error for each choice that matched no column, or a heading here and a letter there.

        Call it once every table has been read.
        """
        for choice in self.choices:
            if (choice in self.as_heading) == (choice in self.as_letter):
                key = "unknown-column.twofold" if choice in self.as_heading else "unknown-column"
                findings.error(key, Place(self.settings), value=choice[1], option=self._as_typed([choice]))

    def suggest(self, columns: Iterable[tuple[str, int, str]]) -> Suggestion:
        """Return what to type to give columns these roles, from (role, column, heading) triples.

        A letter stands in for an awkward heading.
        """
        choices, columns = [], list(columns)
        for role, column, title in columns:
            typable = title if self.settings else re.fullmatch(r"[\w ]+", title)
            choices.append((role, title if typable else column_name(column)))
        return Suggestion(columns, self._as_typed(choices))

    def _as_typed(self, choices: list[NamedColumn]) -> str:
        """Return the choices as `--column` options, or as lines for the settings file."""
        if not self.settings:
            quoted = ((role, f'"{text}"' if " " in text else text) for role, text in choices)
            return " ".join(f"--column {role}={text}" for role, text in quoted)
        by_role = {role: [text for each, text in choices if each == role] for role, _ in choices}
        values = (
            json.dumps(texts if texts[1:] else texts[0], ensure_ascii=False) for texts in by_role.values()
        )
        lines = ", ".join(map(" = ".join, zip(by_role, values, strict=True)))
        return f"{lines} ({self.settings}, [columns])"


def choices_in(columns: Mapping[str, Any]) -> tuple[NamedColumn, ...]:
    """Return (role, heading) pairs from a mapping of each role to a heading or a list of them.

    Any other value gives a blank heading, which `fault_in` finds.
    """
    if not isinstance(columns, Mapping):
        return ((str(columns), ""),)
    listed = ((role, each if isinstance(each, list | tuple) else [each]) for role, each in columns.items())
    return tuple(
        (str(role).replace("_", "-"), text if isinstance(text, str) else "")
        for role, texts in listed
        for text in texts
    )


def fault_in(choices: Sequence[NamedColumn]) -> NamedColumn | None:
    """Return the first choice with an unknown role or a blank column, or None."""
    return next(((role, text) for role, text in choices if role not in ROLES or not text.strip()), None)


def apply_named_columns(headings: Sequence[Heading], found: dict[int, NamedColumn]) -> list[Heading]:
    """Return the headings with the user's choices applied. Any other column of the same role is ignored."""
    named_columns = {
        column: ROLES[role]._replace(basis=MeaningSource.USER) for column, (role, _) in found.items()
    }
    roles = {role for role, _ in found.values()}
    others = [each for column, each in enumerate(headings) if each.meaning in NAMES and column not in found]
    if "loser" not in roles and ({"white", "black"} <= roles or len(others) > 1):
        # Beside two sides, the winner is their result.
        winners = (column for column, (role, _) in found.items() if role == "winner")
        named_columns |= dict.fromkeys(winners, Heading(Meaning.WINNER, basis=MeaningSource.USER))
    sets = [column for column in named_columns if named_columns[column].meaning is Meaning.SET]
    named_columns |= {
        column: named_columns[column]._replace(number=number) for number, column in enumerate(sets, 1)
    }

    def loses(heading: Heading) -> bool:
        rivals = next((each for each in _RIVALS if heading.meaning in each), (heading.meaning,))
        taken = {each.number for each in named_columns.values() if each.meaning in rivals}
        if heading.meaning is Meaning.ROUND and heading.number:
            return False  # A numbered round is a crosstable's, while the role `round` is a game list's.
        return bool(taken) and (
            (Meaning.SET in rivals and bool(sets)) or heading.number in taken or 0 in taken or taken >= {1, 2}
        )

    return [
        named_columns.get(column, Heading(Meaning.IGNORED) if loses(each) else each)
        for column, each in enumerate(headings)
    ]


def _comparable(title: str) -> str:
    """Return a heading without case, accents, spaces or signs, unless that leaves nothing."""
    return squash(title) or title
