"""What every layout shares while it reads: the options, the problems, and checked columns."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from elobatch.model import days
from elobatch.model.columns import Array
from elobatch.model.findings import Findings, Place
from elobatch.model.grid import Grid
from elobatch.model.marks import UNSAVED_FORMULA
from elobatch.model.options import Options, is_valid_k, is_valid_rating
from elobatch.model.text import shorten
from elobatch.read import cells, dates


@dataclass
class Reading:
    options: Options
    findings: Findings
    for_club: bool = False
    """Nobody watches a club's update, so a doubtful date is refused."""
    formulas_needed: int = 0

    def bad_cell(self, key: str, grid: Grid, row: int, column: int, /, **details: object) -> None:
        """Record an error, under its real cause if the cell holds #N/A or an unsaved formula."""
        text = grid.text(row, column)
        if text == UNSAVED_FORMULA:
            self.formulas_needed += 1
            key = "formula-without-value"
        elif cells.is_broken(text):
            key = "error-cell"
        self.findings.error(key, grid.place(row, column), **{"value": shorten(text)} | details)

    def column(
        self,
        grid: Grid,
        rows: Array,
        column: int | None,
        parser: Callable[[str], object],
        key: str,
        fallback: object = np.nan,
        dtype: Any = np.float64,
        *,
        serious: bool = True,
    ) -> Array:
        """Parse each distinct value once. Where `parser` gives None, record `key` and take `fallback`."""
        if column is None:
            return np.full(len(rows), fallback, dtype)
        codes = grid.codes[rows, column]
        values, bad = np.full(len(grid.texts), fallback, dtype), np.zeros(len(grid.texts), bool)
        for code in grid.distinct(codes):
            text = grid.texts[code]
            value = None if cells.is_broken(text) else parser(text)
            if value is None:
                bad[code] = True
            else:
                values[code] = value
        for row in rows[bad[codes]].tolist():
            if serious or grid.text(row, column) == UNSAVED_FORMULA:
                self.bad_cell(key, grid, row, column)
            else:
                self.findings.warning(key, grid.place(row, column), value=shorten(grid.text(row, column)))
        result: Array = values[codes]
        return result

    def texts(self, grid: Grid, rows: Array, column: int | None, parser: Callable[[str], str] = str) -> Array:
        return self.column(grid, rows, column, parser, "error-cell", "", object)

    def ratings(self, grid: Grid, rows: Array, column: int | None) -> Array:
        """0 for the unrated; NaN for a bad value, and throughout without a column."""

        def parse(text: str) -> float | None:
            rating = cells.rating(text)
            return rating if not rating or is_valid_rating(rating, self.options.system) else None

        return self.column(grid, rows, column, parse, f"bad-rating.{self.options.system}")

    def k_factors(self, grid: Grid, rows: Array, column: int | None) -> Array:
        """0 where none is given."""

        def parse(text: str) -> float | None:
            k = cells.number(text) if cells.plain(text).strip("-") else 0
            return k if not k or is_valid_k(k, self.options.system) else None

        return self.column(grid, rows, column, parse, "bad-k", 0)

    def fide_ids(self, grid: Grid, rows: Array, column: int | None) -> Array:
        return self.column(grid, rows, column, cells.fide_id, "bad-fide-id", "", object, serious=False)

    def birth_years(self, grid: Grid, rows: Array, column: int | None) -> Array:
        return self.column(grid, rows, column, cells.birth_year, "bad-birth-year", 0, np.int32, serious=False)

    def days(self, grid: Grid, rows: Array, column: int | None) -> Array:
        """0 where the date is not given."""
        if column is None:
            return np.zeros(len(rows), np.int32)
        codes = grid.codes[rows, column]
        distinct = grid.distinct(codes)

        def place_of(text: str) -> Place:
            code = next(code for code in distinct if grid.texts[code] == text)
            return grid.place(rows[np.argmax(codes == code)], column)

        settled = self.settle([grid.texts[code] for code in distinct], place_of)
        if suspect := _half_converted([grid.values[code] for code in distinct]):
            self.findings.warning("mixed-dates", place_of(suspect), value=suspect)

        def parse(text: str) -> int | None:
            return 0 if dates.is_unknown(text) else settled.get(text)

        return self.column(grid, rows, column, parse, "bad-date", 0, np.int32)

    def settle(self, texts: Iterable[str], place_of: Callable[[str], Place]) -> dict[str, int]:
        """The day of each text that is a date, with any doubt about their order recorded."""
        settled = dates.settle(texts, self.options.date_order)
        if settled.doubt is not dates.Doubt.NONE:
            place, value = place_of(settled.example), settled.example
            if settled.doubt is dates.Doubt.NO_DATE:
                self.findings.warning("ambiguous-date.lone", place, value=value)
            else:
                self.findings.warning(
                    "ambiguous-date", place, value=value, day=days.iso(settled.days.get(value, 0))
                )
        return settled.days


def _half_converted(values: list[Any]) -> str | None:
    """A real date that may have day and month swapped.

    Excel converts typed dates that fit its own order, wrongly if it is not the typist's, and leaves the rest.
    """
    real = [value for value in values if isinstance(value, date)]
    typed = [
        value for value in values if isinstance(value, str) and re.match(r"\s*\d{1,2}[/-]\d{1,2}[/-]", value)
    ]
    if typed and all(value.day <= 12 for value in real):
        return next((value.isoformat()[:10] for value in real if value.day != value.month), None)
    return None
