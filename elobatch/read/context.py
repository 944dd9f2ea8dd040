"""What every reader shares: how results are written, where problems go, and checked columns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import numpy as np

from elobatch.model.choices import DateOrder, Pool
from elobatch.model.days import today
from elobatch.model.events.sport import RatingScale, Sport
from elobatch.model.events.tournament import UNRATED
from elobatch.model.frames import DAY, Array
from elobatch.model.inputs.grid import Grid
from elobatch.model.inputs.marks import UNSAVED_FORMULA
from elobatch.model.inputs.table_report import TableReport
from elobatch.model.problems.findings import Findings, Place
from elobatch.model.text import shorten
from elobatch.read.columns.rating_marks import marks_beside
from elobatch.read.columns.records import Column, Records
from elobatch.read.containers.encodings import Encodings
from elobatch.read.recipes.book import RecipeBook
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import OUTCOME, UNREADABLE, read_outcome
from elobatch.read.vocabulary import Meaning

Parser = Callable[[str], object]

OLDEST = 110
_LEVEL = re.compile("[4-9][.,][0-9]+|3[.,][0-9]{1,2}|[0-9][.,][0-9]{4,}")
"""Such as a padel player's, beside which a point parts no thousands. `1.85` may be a 1.850 cut short."""


@dataclass
class ReadContext:
    """The options for reading files, and the findings and table reports gathered along the way."""

    findings: Findings
    sport: Sport
    scale: RatingScale
    pool: Pool | None = None
    date_order: DateOrder | None = None
    encodings: Encodings = field(default_factory=Encodings)
    sheet: str | None = None
    recipes: RecipeBook = field(default_factory=RecipeBook)
    table_reports: list[TableReport] = field(default_factory=list)
    for_club: bool = False
    has_fide_list: bool = False

    @property
    def for_fide(self) -> bool:
        """True if the figures are to be FIDE's own. A club applies its rules to ratings of any kind."""
        return self.scale.official and not self.for_club

    def trial(self) -> "ReadContext":
        """Return a context whose findings are kept apart, for trying a reading that may not be taken."""
        return replace(self, findings=self.findings.apart())

    def wants_games_of(self, grid: Grid) -> bool:
        """True unless the options name a sheet, and the grid is another."""
        return self.sheet is None or grid.sheet is None or grid.sheet.casefold() == self.sheet.casefold()

    def bad_cell(self, key: str, place: Place, text: str, /, **details: object) -> None:
        """Record an error, under its real cause if the cell holds #N/A or an unsaved formula."""
        if text == UNSAVED_FORMULA:
            key = "formula-without-value"
        elif cells.is_error_value(text):
            key = "error-cell"
        self.findings.error(key, place, **{"value": shorten(text)} | details)

    def parse(
        self, column: Column, parser: Parser, key: str, dtype: Any = np.float64, *, serious: bool = True
    ) -> Array:
        """Return `parser`'s value for each row, recording the problem `key` where it gives None.

        That is an error if `serious`, or else a warning. Such a value is missing, as is all of an absent
        column.
        """
        missing = "" if dtype is object else None
        if column.position is None:
            return np.full(len(column.rows), np.array(missing, dtype))
        parsed = [None if cells.is_error_value(text) else parser(text) for text in column.texts]
        for index in column.holding([value is None for value in parsed]):
            if serious or column.text(index) == UNSAVED_FORMULA:
                self.bad_cell(key, column.place(index), column.text(index))
            else:
                self.findings.warning(key, column.place(index), value=shorten(column.text(index)))
        return np.array([missing if value is None else value for value in parsed], dtype)[column.codes]

    def texts(self, column: Column, parser: Callable[[str], str] = str) -> Array:
        """Return each row's text, passed through `parser`, and record an error for cells such as #N/A."""
        return self.parse(column, parser, "error-cell", object)

    def ratings(self, column: Column) -> Array:
        """Return each row's rating, and record an error for any that is unreadable or off the scale.

        For FIDE's figures, one that is marked as national beside FIDE's ratings is set aside.
        """

        are_levels = any(map(_LEVEL.fullmatch, column.texts))

        def parse(text: str) -> float | None:
            is_a_level = are_levels and not self.scale.official and re.fullmatch("[0-9][.,][0-9]{3}", text)
            rating = cells.number(text) if is_a_level else cells.rating(text)
            return rating if not rating or self.scale.has_rating(rating) else None

        ratings = self.parse(column, parse, f"bad-rating.{self.scale.name}")
        # FIDE's list, if there is one, says whether such a player has a rating.
        instead = np.nan if self.has_fide_list else UNRATED
        return np.where(self._national_mask(column), instead, ratings) if self.for_fide else ratings

    def _national_mask(self, column: Column) -> Array:
        """Return a mask of the ratings marked N or E, if FIDE's are at hand in the table or in FIDE's list.

        Otherwise they have to serve: the mask is all false, and there is a warning.
        """
        beside, has_an_f = marks_beside(column)
        national = beside | column.parse(lambda text: cells.rating_mark(text) in ("n", "e"), bool)
        if not national.any():
            return national
        texts = column.origin.texts if isinstance(column.origin, Grid) else column.texts
        if self.has_fide_list or "f" in map(cells.rating_mark, texts) or has_an_f:
            return national
        first = int(national.argmax())
        self.findings.warning("national-rating.marked", column.place(first), value=column.text(first))
        return np.zeros_like(national)

    def k_factors(self, column: Column) -> Array:
        """Return each row's K, or NaN for none. An invalid K is an error, and an unusual one a warning."""

        def parse(text: str) -> float | None:
            k = cells.number(text) if cells.plain(text).strip("-") else 0
            return np.nan if k == 0 else k if k and self.scale.has_k(k) else None

        k_factors = self.parse(column, parse, "bad-k")
        if self.scale.usual_k:
            unusual = np.flatnonzero((k_factors > 0) & ~np.isin(k_factors, list(self.scale.usual_k)))
            # A club may give everybody a K of its own, so each value is named once.
            for index in sorted(unusual[np.unique(k_factors[unusual], return_index=True)[1]].tolist()):
                self.findings.warning("bad-k.unusual", column.place(index), value=column.text(index))
        return k_factors

    def warn(self, key: str, column: Column, where: Array) -> None:
        """Record the warning `key` for each cell of the column at which `where` is true."""
        for index in np.flatnonzero(where).tolist():
            self.findings.warning(key, column.place(index), value=shorten(column.text(index)))

    def people(self, players: Records, on: date | None = None) -> dict[str, Any]:
        """Return each row's name, IDs, federation and birth year, as columns of the entrants.

        `on` is the day that they played, if known, by which an impossible age is judged.
        """
        names = self.texts(players[Meaning.NAME])
        if Meaning.GIVEN_NAME in players:
            parts = zip(names, self.texts(players[Meaning.GIVEN_NAME]), strict=True)
            names = np.array([", ".join(filter(None, each)) for each in parts], object)
        born = self.parse(players[Meaning.BIRTH_YEAR], cells.birth_year, "bad-birth-year", serious=False)
        too_old = born < (on or today()).year - OLDEST
        self.warn("bad-birth-year.old", players[Meaning.BIRTH_YEAR], too_old)
        return {
            "name": names,
            "fide_id": self.fide_ids(players[Meaning.FIDE_ID]),
            "id": self.own_ids(players[Meaning.ID]),
            "federation": players[Meaning.FEDERATION].parse(str),
            "birth_year": np.where(too_old, np.nan, born),
        }

    def outcomes(self, results: Column) -> Array:
        """Return each row's result, of dtype OUTCOME. Where it is UNREADABLE, the caller says why."""
        return results.parse(lambda text: read_outcome(text, self.sport) or UNREADABLE, OUTCOME)

    def own_ids(self, column: Column) -> Array:
        return self.texts(column, cells.own_id)

    def fide_ids(self, column: Column) -> Array:
        """Return each row's FIDE ID, or "". An unreadable one gets a warning."""
        return self.parse(column, cells.fide_id, "bad-fide-id", object, serious=False)

    def days(self, column: Column) -> Array:
        """Return each row's date, or NaT. An unreadable date is an error, and a doubtful order a warning."""
        settled = self.settle(column.texts, column.find)
        if suspect := _date_swapped_by_excel(column):
            self.findings.warning("mixed-dates", column.find(suspect), value=suspect)

        def parse(text: str) -> object:
            too_doubtful = not settled and dates.readings(text)
            return np.datetime64("NaT", "s") if dates.is_unknown(text) or too_doubtful else settled.get(text)

        return self.parse(column, parse, "bad-date", DAY)

    def settle(self, texts: Iterable[str], place_of: Callable[[str], Place]) -> dict[str, date]:
        """Return the day of each text that is a date, warning if the order of day and month is in doubt."""
        settled = dates.settle(texts, self.date_order)
        if settled.doubt is dates.DateDoubt.NO_DATE:
            self.findings.warning("ambiguous-date.lone", place_of(settled.example), value=settled.example)
        elif settled.doubt is dates.DateDoubt.ORDER:
            day = settled.days.get(settled.example)
            self.findings.warning("ambiguous-date", place_of(settled.example), value=settled.example, day=day)
        return settled.days


def _date_swapped_by_excel(column: Column) -> str | None:
    """Return a date cell's text if Excel may have swapped its day and month, or else None.

    Excel converts typed dates that fit its own order, wrongly if it is not the typist's, and leaves the rest.
    """
    grid = column.origin
    some_are_left = any(re.match(r"\d{1,2}[/-]\d{1,2}[/-]", text) for text in column.texts)
    if not isinstance(grid, Grid) or not some_are_left:
        return None
    values = (grid.values[code] for code in np.unique(grid.codes[column.rows, column.position]))
    real = [value for value in values if isinstance(value, date)]
    swappable = (value.isoformat()[:10] for value in real if value.day != value.month)
    return next(swappable, None) if all(value.day <= 12 for value in real) else None
