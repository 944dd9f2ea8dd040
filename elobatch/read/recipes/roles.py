"""The roles that a recipe or `--column` can give to a column, and finding the columns that they name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from elobatch.model.inputs.addresses import cell_position, column_name
from elobatch.model.inputs.recipe import NamedColumn, Recipe
from elobatch.model.text import squash
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.vocabulary import Heading, Meaning, SideLabel

Roles = dict[int, str]
"""The role of each column that has one."""

SIDES = {
    SideLabel.COLOUR: ("white", "black"),
    SideLabel.PLAIN: ("first", "second"),
    SideLabel.OUTCOME: ("winner", "loser"),
    SideLabel.OPPONENT: ("player", "opponent"),
}
SIDE_FACTS = (
    *(Meaning.GIVEN_NAME, Meaning.FIDE_RATING, Meaning.RATING, Meaning.NATIONAL_RATING, Meaning.K),
    *(Meaning.FIDE_ID, Meaning.ID, Meaning.FEDERATION, Meaning.TITLE, Meaning.TEAM),
)
GAME_DETAILS = tuple(map(Meaning, ("date", "round", "event", "event_date", "pool", "time_control")))
MARKS = (Meaning.FORFEIT, Meaning.CANCELLED, Meaning.PLAYED, Meaning.DRAW, Meaning.VARIANT, Meaning.RATED)
RESULT_MEANINGS = (Meaning.RESULT, Meaning.RESULT_FOR_WHITE, Meaning.SCORE, Meaning.SET, Meaning.TIE_BREAK)
_NO_ROLE = (Meaning.UNKNOWN, Meaning.IGNORED, Meaning.ID_OR_NUMBER, Meaning.WINNER)

SIDE_ROLES = {
    side: Heading(Meaning.NAME, number, label)
    for label, sides in SIDES.items()
    for number, side in enumerate(sides, 1)
}
ROLES = {
    **{meaning.role: Heading(meaning) for meaning in Meaning if meaning not in _NO_ROLE},
    **SIDE_ROLES,
    **{
        f"{side}-{meaning.role}": heading._replace(meaning=meaning)
        for side, heading in SIDE_ROLES.items()
        for meaning in (*SIDE_FACTS, Meaning.RESULT, Meaning.SCORE, Meaning.SET, Meaning.TIE_BREAK)
    },
    "opponent-colour": Heading(Meaning.COLOUR, 2, SideLabel.OPPONENT),
    "ignore": Heading(Meaning.IGNORED),
}
NAME_ROLES = ("name", "surname", "pair", "team")
"""Those that may say who a row of a players table is."""
USUAL_ROLES = (
    *("white", "black", "winner", "loser", "result", "white-score", "black-score", "set"),
    *("white-rating", "black-rating", "date", "round", "event", "pool", "forfeit", "rated", "remark"),
    *("name", "rating", "k", "peak", "birth-year", "ignore"),
)
"""Those that messages list."""
MENU_ROLES = (
    *USUAL_ROLES[:-1],
    "id",
    "fide-id",
    "title",
    "federation",
    "sex",
    "deviation",
    "volatility",
    "ignore",
)
"""Those that the app's menus offer."""

_OF_BOTH = (Meaning.K, Meaning.IGNORED)
_OF_A_ROW = (Meaning.BOARD, Meaning.COLOUR, Meaning.REMARK, Meaning.PAIRING, Meaning.GAME, Meaning.REPORTER)
_OF_A_GAME = (*RESULT_MEANINGS, *GAME_DETAILS, *MARKS, *_OF_A_ROW)
GAME_ROLES = {role for role, each in ROLES.items() if each.number or each.meaning in _OF_A_GAME + _OF_BOTH}
PLAYER_ROLES = {role for role, each in ROLES.items() if not each.number and each.meaning not in _OF_A_GAME}


def heading_for(role: str) -> Heading:
    """Return what a role says of its column. One with a pattern is only the source of other columns."""
    return Heading(Meaning.NUMBER) if roles_in(role) else ROLES[role]


def names_sides(columns: Iterable[NamedColumn]) -> bool:
    """True if any of these columns is given as a side of a game list."""
    return any(each in SIDE_ROLES for role, _ in columns for each in roles_in(role) or [role])


def columns_by_role(roles: Roles) -> dict[str, list[int]]:
    """Return the columns that have each role, from the left."""
    columns = sorted(roles)
    return {roles[column]: [at for at in columns if roles[at] == roles[column]] for column in columns}


def is_letter(text: str) -> bool:
    """True if a text can name a column by its letter. `$C` can be nothing else."""
    return bool(re.fullmatch(r"\$?[A-Z]{1,3}", text))


@lru_cache(maxsize=4096)
def comparable(title: str) -> str:
    """Return a heading without case, accents, spaces or signs, unless that leaves nothing."""
    return squash(title) or title


def columns_headed(text: str, titles: Sequence[str]) -> list[int]:
    """Return the columns that have this heading. One that is spelt just so comes first."""
    if text.startswith("$") and is_letter(text):
        return []
    wanted = comparable(text)
    columns = [column for column, title in enumerate(titles) if title and comparable(title) == wanted]
    return sorted(columns, key=lambda column: titles[column] != text)


def locate(columns: Iterable[NamedColumn], titles: Sequence[str]) -> Roles:
    """Return the role of each column that is named, by its heading or else its letter.

    A heading that is named twice takes its next column. What names no column is left out.
    """
    roles: Roles = {}
    for role, text in columns:
        headed = columns_headed(text, titles)
        if not headed and is_letter(text):
            headed = [column for column in cell_position(f"{text.lstrip('$')}1")[1:] if column < len(titles)]
        free = [column for column in headed if column not in roles]
        roles |= dict.fromkeys(free if role == "ignore" else free[:1], role)
    return roles


def name_of_column(column: int, titles: Sequence[str], *, by_letter: bool = False) -> str:
    """Return what names this column and no other: its heading, or else its letter."""
    if not by_letter and columns_headed(titles[column], titles) == [column]:
        return titles[column]
    letter = column_name(column)
    return f"${letter}" if columns_headed(letter, titles) not in ([], [column]) else letter


def with_roles(recipe: Recipe, roles: Roles, titles: Sequence[str]) -> Recipe:
    """Return the recipe with these columns in these roles. Any other column keeps its own."""
    all_roles = locate(recipe.columns, titles) | roles
    named = ((role, name_of_column(at, titles)) for at, role in sorted(all_roles.items()) if at < len(titles))
    return replace(recipe, columns=tuple(named))


def choices_in(columns: Mapping[str, Any]) -> tuple[NamedColumn, ...]:
    """Return (role, heading) pairs from a mapping of each role to a heading or a list of them.

    Any other value gives a blank heading, which `fault_in` finds.
    """
    if not isinstance(columns, Mapping):
        return ((str(columns), ""),)
    listed = ((role, each if isinstance(each, list | tuple) else [each]) for role, each in columns.items())
    named = ((_with_hyphens(str(role)), text) for role, texts in listed for text in texts)
    return tuple((role, text if isinstance(text, str) else "") for role, text in named)


def _with_hyphens(role: str) -> str:
    return role if roles_in(role) else role.replace("_", "-")


def fault_in(choices: Sequence[NamedColumn]) -> NamedColumn | None:
    """Return the first choice with an unknown role or a blank column, or None."""
    return next(((role, text) for role, text in choices if role not in ROLES or not text.strip()), None)
