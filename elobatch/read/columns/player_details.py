"""A player's title, sex, age group, team and place. No rating depends on them but an assumed K."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from elobatch.model.frames import Array
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.values import cells, dates, personal
from elobatch.read.vocabulary import Meaning

PROFILE_MEANINGS = (Meaning.TITLE, Meaning.WOMAN_TITLE, Meaning.SEX, Meaning.AGE_GROUP, Meaning.FINAL_PLACE)


def read_profiles(
    players: Records, context: ReadContext, opponents: Sequence[Records] = ()
) -> dict[str, Array]:
    """Return those columns of PROFILE that the records have. A list's `opponents` share their notation."""
    titled = (each[key] for each in (players, *opponents) for key in (Meaning.TITLE, Meaning.WOMAN_TITLE))
    meanings = personal.titles({text for column in titled for text in column.texts})
    read_titles = partial(_titles, meanings=meanings, context=context)
    readers: dict[str, tuple[Meaning, Callable[[Column], Array]]] = {
        "team": (Meaning.TEAM, _teams),
        "final_place": (Meaning.FINAL_PLACE, _numbers),
        "number": (Meaning.NUMBER, _numbers),
        "title": (Meaning.TITLE, read_titles),
        "woman_title": (Meaning.WOMAN_TITLE, read_titles),
        "sex": (Meaning.SEX, lambda column: column.parse(personal.sexes(column.texts).get)),
        "age_group": (Meaning.AGE_GROUP, lambda column: column.parse(personal.junior_group)),
        "birth_date": (Meaning.BIRTH_YEAR, partial(_birth_dates, context=context)),
    }
    # A column that was left blank does not say that nobody has a title.
    filled = {meaning for meaning, column in players.columns.items() if any(column.texts)}
    return {name: read(players[meaning]) for name, (meaning, read) in readers.items() if meaning in filled}


def _teams(column: Column) -> Array:
    """Return each row's team, or "" for a dash or an error value."""
    return column.parse(lambda text: "" if cells.is_error_value(text) or not text.strip("-") else text)


def _numbers(column: Column) -> Array:
    """Return each row's start number or place, or NaN. A shared place, `3=` or `3-5`, counts as 3."""
    return column.parse(lambda text: cells.round_number(text) or np.nan, float)


def _titles(column: Column, meanings: dict[str, str | None], context: ReadContext) -> Array:
    """Return each row's title as `meanings` gives it, warning of unknown ones under FIDE's rules."""
    titles = column.parse(meanings.get)
    if context.scale.official:
        context.warn("unknown-title", column, np.equal(titles, np.array(None)))
    return titles


def _birth_dates(column: Column, context: ReadContext) -> Array:
    """Return each row's birth date in ISO form, or "" unless its day and month are beyond doubt."""
    settled = dates.settle(column.texts, context.date_order)
    sure = settled.days if settled.doubt is dates.DateDoubt.NONE else {}
    return column.parse(lambda text: sure[text].isoformat() if text in sure else "")
