"""The columns that say who a row is about, in a crosstable or a players table."""

from dataclasses import replace

import numpy as np

from elobatch.model.columns import Array
from elobatch.model.grid import BLANK
from elobatch.model.tournament import Entrants
from elobatch.read import cells
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Heading, Meaning

RATINGS = (Meaning.FIDE_RATING, Meaning.RATING, Meaning.NATIONAL_RATING)
"""The first of these that a table has wins."""


def name_column(table: Table) -> int | None:
    return table.column(Meaning.SURNAME, Meaning.NAME, Meaning.PAIR, Meaning.TEAM)


def clarify(table: Table) -> Table:
    """Settle the headings that only their cells explain: `ID` may count the rows, and `FIDE` may be an ID."""
    headings = list(table.headings)
    named = name_column(table)
    rows = table.rows if named is None else table.rows[table.grid.codes[table.rows, named] != BLANK]
    for column in table.columns(Meaning.ID_OR_NUMBER, Meaning.FIDE_RATING):
        numbers = [cells.whole_number(text) or 0 for row in rows if (text := table.grid.text(row, column))]
        if headings[column].meaning is Meaning.ID_OR_NUMBER:
            counts = named is not None and sorted(numbers) == list(range(1, len(numbers) + 1))
            headings[column] = Heading(Meaning.NUMBER if counts else Meaning.ID)
        elif 2 * sum(number > 9999 for number in numbers) > np.count_nonzero(numbers):
            headings[column] = Heading(Meaning.FIDE_ID)
    return replace(table, headings=headings)


def rating_column(table: Table, reading: Reading) -> int | None:
    """FIDE's rating wins, whole, over a national one. A column with nothing in it is no column."""
    for meaning in RATINGS:
        columns = [column for column in table.columns(meaning) if table.filled(column)]
        if columns:
            warn_if_national(table, columns[0], reading)
            if len(columns) > 1:
                place = table.grid.place(table.heading_row, columns[0])
                reading.findings.warning("rating-columns", place, value=table.title(columns[0]))
            return columns[0]
    return None


def warn_if_national(table: Table, column: int, reading: Reading) -> None:
    if column in table.columns(Meaning.NATIONAL_RATING) and reading.options.fide:
        place = table.grid.place(table.heading_row, column)
        reading.findings.warning("national-rating", place, value=table.title(column))


def read_people(table: Table, rows: Array, reading: Reading) -> Entrants:
    grid, named = table.grid, name_column(table)
    names = reading.texts(grid, rows, named)
    # `Name` is the surname beside `Vorname`, and `Nombre` the given name beside `Apellidos`.
    given = table.column(Meaning.GIVEN_NAME, Meaning.NAME)
    if given is not None and given != named:
        pairs = zip(names, reading.texts(grid, rows, given), strict=True)
        names = np.array([", ".join(filter(None, pair)) for pair in pairs], object)
    federation = table.column(Meaning.FEDERATION)
    return Entrants.build(
        len(rows),
        name=names,
        fide_id=reading.fide_ids(grid, rows, table.column(Meaning.FIDE_ID)),
        id=reading.texts(grid, rows, table.column(Meaning.ID), cells.own_id),
        federation="" if federation is None else grid.text_array[grid.codes[rows, federation]],
        birth_year=reading.birth_years(grid, rows, table.column(Meaning.BIRTH_YEAR)),
        row=rows,
        name_column=named or 0,
    )
