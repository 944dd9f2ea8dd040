"""A name that has two cells, or shares its cell with a start number, an ID or a rating."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from elobatch.model.frames import combinations_of
from elobatch.read.columns.records import Column, Records
from elobatch.read.context import ReadContext
from elobatch.read.values import cells
from elobatch.read.vocabulary import Meaning

_SAMPLED_NAMES = 30
_MOST_NAMESAKES = 3
_MOST, _SOME = 0.7, 0.4
_VEGA = re.compile(r"(?P<name>.*\D) (?P<number>[0-9]{1,4}) (?:-|[A-Z]{1,3}) (?P<rating>[0-9]{1,4})")
_NUMBER_FIRST = re.compile(r"(?P<number>[0-9]{1,4})\.? (?P<name>\D.*)")
_ID_FIRST = re.compile(r"(?P<id>[0-9]{5,9}[A-Z]?),? (?P<name>\D.*)")
_IN_BRACKETS = re.compile(r"(?P<name>.*\S) ?[(\[] ?(?P<rating>[0-9]{3,4}|0)(?:,? [0-9½.]{1,4})?[)\]]")
_WITH_POINTS = re.compile(r"(?P<name>.*\S) ?[(\[] ?(?:[0-9]{1,2}(?:[.,][05])?|[0-9]?½) ?[)\]]")
_COLOUR = re.compile(r" ?\(([WB])\)$", re.I)


def with_given_names(players: Records) -> Records:
    """Return the records with names such as `Ruiz, Ana`, if surname and given name have a column each."""
    has_them = Meaning.GIVEN_NAME in players
    return with_joined_names(players, players[Meaning.GIVEN_NAME], ", ") if has_them else players


def with_joined_names(players: Records, rest: Column, separator: str) -> Records:
    """Return the records with each name followed by the `rest` of it, which has a column of its own."""
    first = players[Meaning.NAME]
    codes, examples = combinations_of(first.codes, rest.codes)
    whole = [separator.join(filter(None, (first.text(at), rest.text(at)))) for at in examples.tolist()]
    names = replace(first, codes=codes).with_texts(whole)
    return players.with_columns({Meaning.NAME: names})


def split_names(seats: list[Records], context: ReadContext, *, numbered: bool = True) -> list[Records]:
    """Return the records with any start number, ID or rating split out of the name cells into its own column.

    All the `seats` are split alike. `numbered` is whether a start number may stand before a name.
    """
    sample = [text for seat in seats for text in seat[Meaning.NAME].texts[:_SAMPLED_NAMES]]
    if not re.search("[0-9(½]", "".join(sample)):
        return seats
    seats = _without_colours(seats)
    for pattern in (_VEGA, _ID_FIRST, *[_NUMBER_FIRST] * numbered, _WITH_POINTS, _IN_BRACKETS):
        columns = [seat[Meaning.NAME] for seat in seats]
        sample = [text for column in columns for text in column.texts[:_SAMPLED_NAMES]]
        matches = [bool(pattern.fullmatch(text)) for text in sample if not cells.is_nobody(text)]
        # Many players may have no rating, but a few numbers in brackets may only tell namesakes apart.
        are_ratings = pattern is _IN_BRACKETS and sum(matches) > _MOST_NAMESAKES
        are_ratings &= not _may_be_years(re.findall("[0-9]{3,4}", " ".join(sample)))
        if sum(matches) <= (_SOME if are_ratings else _MOST) * len(matches):
            continue
        written = pd.Series(pd.unique(np.concatenate([column.texts for column in columns])), dtype=str)
        parts = written.str.extract(f"^{pattern.pattern}$").fillna({"name": written})
        parts = parts.fillna("").set_index(written)
        if _may_tell_apart(pattern, parts):
            continue
        if pattern is _NUMBER_FIRST and pd.to_numeric(parts["number"]).min() > len(parts):
            parts = parts[["name"]]  # They are too high for start numbers, as clubs' numbers are.
        if pattern is _IN_BRACKETS and _may_be_years(parts["rating"]) and Meaning.RATING not in seats[0]:
            first = columns[0]
            context.findings.warning("columns-assumed.brackets", first.place(0), value=first.text(0))
        seats = [_with_parts(seat, parts) for seat in seats]
    return seats


def _without_colours(seats: list[Records]) -> list[Records]:
    """Return two sides without `(W)` and `(B)` after their names, unless those may be women's and B teams."""
    columns = [seat[Meaning.NAME] for seat in seats]
    if len(seats) != 2 or not any(map(_COLOUR.search, columns[0].texts[:_SAMPLED_NAMES])):
        return seats
    first, second = (each.parse(lambda text: "".join(_COLOUR.findall(text)).upper()) for each in columns)
    marks = Counter(first + "-" + second)
    are_opposed = marks["W-B"] + marks["B-W"] > _MOST * marks.total()
    are_at_home = marks["W-"] and marks["B-"] and marks["W-"] + marks["B-"] > _MOST * marks.total()
    if not (are_opposed or are_at_home):
        return seats
    bare = (each.with_texts([_COLOUR.sub("", text) for text in each.texts]) for each in columns)
    return [seat.with_columns({Meaning.NAME: names}) for seat, names in zip(seats, bare, strict=True)]


def _may_tell_apart(pattern: re.Pattern[str], parts: pd.DataFrame) -> bool:
    """True if what a pattern splits off may belong to the names, as with the 1. and the 2. Mannschaft.

    If many names stand with several figures, it is their rating that has changed.
    """
    namesakes = int(parts["name"].duplicated().sum())
    if pattern is _WITH_POINTS:  # No team has a half or a 0 for its number, but Tom (3.5) may have a level.
        are_points = parts.index.str.contains(r"(?:[.,]5|½|[(\[] ?0) ?[)\]]$").any()
        return not are_points or 0 < namesakes <= min(_MOST_NAMESAKES, parts["name"].nunique() / 2)
    if pattern is _IN_BRACKETS:
        return 0 < namesakes <= _MOST_NAMESAKES
    return namesakes > 0 and pattern is not _VEGA


def _may_be_years(figures: Iterable[str]) -> bool:
    return not any(re.fullmatch("1[0-8]..|2[1-9]..", each) for each in figures)


def _with_parts(players: Records, parts: pd.DataFrame) -> Records:
    """Return the records with the bare names, and with each other split-off part that has no column yet."""
    names = players[Meaning.NAME]
    found = parts.loc[names.texts]
    columns = {Meaning(str(key)): names.with_texts(list(each)) for key, each in found.items()}
    return replace(players, columns={**columns, **players.columns, Meaning.NAME: columns[Meaning.NAME]})
