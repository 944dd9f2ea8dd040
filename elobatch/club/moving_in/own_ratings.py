"""The columns of ratings that a club has kept in its own files."""

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from elobatch.club.inputs.decisions import month_in_heading
from elobatch.club.moving_in.sheets import Sheet, likeliest_members
from elobatch.identity.names import Spellings, groups_sharing_a_key
from elobatch.identity.near import look_up
from elobatch.identity.roster import Roster
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.events.sport import RatingScale
from elobatch.model.frames import Array
from elobatch.model.inputs.addresses import cell_position, column_name
from elobatch.model.inputs.recipe import Layout
from elobatch.model.text import fold
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.footers import sums_up
from elobatch.read.builders.player_columns import given_name_column, name_column
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.vocabulary import Meaning

_LOWEST_USUAL_RATING = 50
_MONTHS_OF_A_YEAR = 12
_RATINGS = (Meaning.RATING, Meaning.CURRENT_RATING, Meaning.STANDARD_RATING, Meaning.NATIONAL_RATING)


class RatingColumn(NamedTuple):
    """A column with a rating for most of the names beside it."""

    sheet: Sheet
    cell: str
    heading: str
    month: str | None
    """The month that its heading names."""
    ratings: Sequence[tuple[str, float]]
    is_a_guess: bool = False
    """Its heading is only such as `Points` or `Oct 26`, so it is offered, but never used unasked."""

    @property
    def key(self) -> str:
        """Return a text that stands for the column in a form."""
        return f"{self.sheet.key}|{self.cell}"

    @property
    def label(self) -> str:
        return f"{self.sheet.label}: {self.heading}"

    def is_headed(self, kind: str) -> bool:
        """True if the heading has, in any language, a word for `first` or `last` ratings, or a `ranking`."""
        known = {word for each in Language for word in Words(each)(f"moving-in.{kind}-words").split()}
        return not known.isdisjoint(map(fold, vocabulary.words_in(self.heading)))

    def by_person(self, roster: Roster) -> tuple[Array, list[str]]:
        """Return each person's rating or NaN, and the names that fit nobody, or several.

        A part of a name will do, unless its owner has a row of their own.
        """
        known, owners = roster.spellings["name"].tolist(), roster.spellings["person"].to_numpy()
        groups = Spellings([*known, *(name for name, _ in self.ratings)]).same_names()
        ours = groups[len(known) :]
        exact = [set(owners[groups[: len(known)] == group].tolist()) for group in ours]
        if any(each.said.layout is Layout.PLAYERS for each in self.sheet.reports):
            # The members were copied from this sheet, so namesakes stand in the same order.
            in_order = list(dict.fromkeys(roster.listed["person"]))
            for rows in groups_sharing_a_key(zip(ours.tolist(), range(len(ours)), strict=True)):
                if len(namesakes := [each for each in in_order if each in exact[rows[0]]]) == len(rows):
                    for row, person in zip(rows, namesakes, strict=True):
                        exact[row] = {person}
        ratings, unmatched = np.full(len(roster), np.nan), []
        for fitting, (name, rating) in sorted(
            zip(exact, self.ratings, strict=True), key=lambda each: not each[0]
        ):
            people = list(fitting or set(owners[look_up(name, known)[0]].tolist()))
            if len(people) == 1 and np.isnan(ratings[people[0]]):
                ratings[people[0]] = rating
            else:
                unmatched.append(name)
        return ratings, unmatched


class OwnRatings(NamedTuple):
    """All the columns of ratings, and the likeliest for the time before the games and the time after."""

    columns: Sequence[RatingColumn]
    first: RatingColumn | None
    last: RatingColumn | None


def rating_columns(sheets: Sequence[Sheet], scale: RatingScale) -> list[RatingColumn]:
    """Return the columns of ratings on those of the sheets that have no games."""
    return [each for sheet in sheets for table in sheet.people for each in _columns(sheet, table, scale)]


def own_ratings(sheets: Sequence[Sheet], scale: RatingScale, first_month: str) -> OwnRatings:
    """Find the ratings on the sheets that have no games. `first_month` is that of the first game."""
    columns, members = rating_columns(sheets, scale), likeliest_members(sheets)

    def is_early(column: RatingColumn) -> bool:
        return column.month < first_month if column.month else column.is_headed("first")

    def lateness(column: RatingColumn) -> tuple[object, ...]:
        is_a_ranking = column.sheet is not members or column.sheet.taken_for == "summary"
        return (
            not column.is_a_guess,
            column.is_headed("last"),
            is_a_ranking and not column.month,
            column.month or "",
            len(column.ratings),
            column.is_a_guess and cell_position(column.cell)[1],
        )

    last = max((each for each in columns if not is_early(each)), key=lateness, default=None)
    # If the members' sheet has other ratings than the last, they are what the members began with.
    plain = (
        each
        for each in columns
        if each.sheet is members
        and not (each.month or each.is_a_guess or each.is_headed("last") or _is_like(each, last))
    )
    early = sorted(filter(is_early, columns), key=lambda each: each.month or "9", reverse=True)
    return OwnRatings(columns, next(iter([*early, *plain]), None), last)


def _is_like(column: RatingColumn, other: RatingColumn | None) -> bool:
    """True if most of a column's people have the same rating in the other."""
    theirs = {(name, round(rating)) for name, rating in other.ratings} if other else set()
    return 2 * sum((name, round(rating)) in theirs for name, rating in column.ratings) > len(column.ratings)


def _columns(sheet: Sheet, table: Table, scale: RatingScale) -> Iterator[RatingColumn]:
    """Yield the columns of a table that are headed like ratings or by a month, and hold ratings."""
    grid, name_columns = table.grid, (name_column(table), given_name_column(table))
    names = {
        row: ", ".join(filter(None, (grid.text(row, each) for each in name_columns))) for row in table.rows
    }
    names = {row: name for row, name in names.items() if name and not sums_up(table, row, name)}
    said = {text for each in sheet.reports for role, text in each.said.columns if role == Meaning.RATING.role}
    short_months = _months_with_short_years(table.titles)
    for at, title in enumerate(table.titles):
        read = ((name, cells.rating(grid.text(row, at))) for row, name in names.items())
        ratings = [(name, round(each) if scale.official else each) for name, each in read if each]
        ratings = [each for each in ratings if scale.has_rating(each[1])]
        month = month_in_heading(title, next(iter(dates.readings(title).values()), None)) or short_months.get(
            at
        )
        column = RatingColumn(sheet, grid.place(table.heading_row, at).cell or "", title, month, ratings)
        is_headed = bool(month or at in table.columns(*_RATINGS) or said & {title, column_name(at)})
        if not is_headed and table.headings[at].meaning is Meaning.UNKNOWN:
            is_headed = vocabulary.has_word("headings.rating", title) or any(
                map(column.is_headed, ("first", "last"))
            )
            # A ranking may also be a place in the list, which cannot be beyond its end.
            is_headed |= column.is_headed("ranking") and all(each > len(names) for _, each in ratings)
        typical = median(each for _, each in ratings) if 3 * len(ratings) > len(names) else 0
        if is_headed and typical >= _LOWEST_USUAL_RATING:
            yield column
        elif typical >= thresholds.TYPICAL_RATING and _may_head_ratings(table, at):
            yield column._replace(is_a_guess=True)


def _months_with_short_years(titles: Sequence[str]) -> dict[int, str]:
    """Return the months of headings such as `Oct 26`, by column, unless they may as well be days.

    Months go up from left to right, by no more than a year at a time, and are not yet to come.
    """
    written = ((at, re.fullmatch(r"([^\W\d]+)\W+([0-9]{2})", title)) for at, title in enumerate(titles))
    named = {at: month_in_heading(f"{each[1]} 20{each[2]}", None) for at, each in written if each}
    months = {at: month for at, month in named.items() if month}
    steps = np.diff(np.array(list(months.values()), days.MONTH)).astype(int)
    go_up = len(steps) > 0 and steps.min() > 0 and steps.max() <= _MONTHS_OF_A_YEAR
    return months if go_up and max(months.values()) <= str(days.month_of(days.today())) else {}


def _may_head_ratings(table: Table, column: int) -> bool:
    """True if a column is headed as points or by a month's name, as some clubs head their ratings."""
    names_a_month = any(map(vocabulary.month_number, vocabulary.words_in(table.title(column))))
    return names_a_month or column in table.columns(Meaning.POINTS, Meaning.SCORE)
