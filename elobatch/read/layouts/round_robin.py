"""A round-robin grid: a row and a column per player, headed by numbers or names."""

import re

from elobatch.model.codes import Kind
from elobatch.model.text import squash
from elobatch.model.tournament import Colour, Results
from elobatch.read import cells, dates
from elobatch.read.details import Details
from elobatch.read.layouts.crosstable import Crosstable
from elobatch.read.layouts.mirror import Claim, Numbering
from elobatch.read.layouts.people import name_column
from elobatch.read.outcomes import HALF_POINTS
from elobatch.read.reading import Reading
from elobatch.read.tables import Table
from elobatch.read.vocabulary import Meaning

Opponents = dict[int, list[int]]
"""The columns of each opponent's number: one, or two in a double round robin."""

_DIAGONAL = re.compile(r"[*x×#■█\\/. ]*")


def numbered_opponents(table: Table) -> Opponents:
    numbers = {
        column: table.headings[column].number
        for column in table.columns(Meaning.ROUND)
        if re.fullmatch(r"[0-9]+[.a]?", table.title(column))
    }
    return _with_second_columns(table, numbers)


def named_opponents(table: Table) -> Opponents:
    """Columns headed by a row's name, under that row's number in the grid."""
    named = name_column(table)
    rows = {squash(table.grid.text(row, named)): row + 1 for row in table.rows.tolist()}
    titles = {column: squash(table.title(column)) for column in range(len(table.headings)) if column != named}
    numbers = {column: rows[title] for column, title in titles.items() if title and title in rows}
    return _with_second_columns(table, numbers) if len(set(numbers.values())) > 1 else {}


def read_round_robin(
    table: Table, opponents: Opponents, details: Details, reading: Reading, *, by_name: bool
) -> Results:
    crosstable = Crosstable.of(
        table, [column for columns in opponents.values() for column in columns], reading
    )
    rows = crosstable.rows.tolist()
    turned: list[Claim] = []
    for position, row in enumerate(rows):
        for number, columns in opponents.items():
            for leg, column in enumerate(columns):
                text = table.grid.text(row, column)
                marks = _marks(text)
                claim = Claim(position, leg, number, Kind.PLAYED, 0, Colour.NONE, column, text)
                if marks is not None and (len(marks) < 2 or len(columns) == 1):
                    crosstable.claims += [
                        claim._replace(slot=leg + index, kind=_kind(mark), score=HALF_POINTS[mark])
                        for index, mark in enumerate(marks)
                        if mark in HALF_POINTS
                    ]
                elif (score := dates.excel_turned(text)) is not None:
                    turned.append(claim._replace(score=score))
                else:
                    crosstable.reject(
                        "excel-date" if dates.made_by_excel(text) else "unknown-result.grid", position, column
                    )

    by_row = {row + 1: position for position, row in enumerate(rows)}
    numbering = by_row if by_name else crosstable.choose_numbering(crosstable.numberings())
    # Some grids mark the diagonal with a dash.
    crosstable.claims = [
        claim
        for claim in crosstable.claims
        if numbering.get(claim.opponent) != claim.player or cells.plain(claim.text).strip("- ")
    ]
    _read_back(crosstable, turned, numbering)
    for position in set(range(len(rows))) - {numbering.get(number) for number in opponents}:
        place = table.grid.place(rows[position], name_column(table))
        reading.findings.error("missing-column", place, name=crosstable.people.name[position])
    return crosstable.results(numbering, details, rounds=None)


def _with_second_columns(table: Table, numbers: dict[int, int]) -> Opponents:
    opponents: Opponents = {}
    for column, number in numbers.items():
        opponents.setdefault(number, []).append(column)
    firsts = sorted(numbers)
    if len(firsts) > 1 and all(
        column + 1 >= len(table.headings)
        or (column + 1 not in numbers and table.title(column + 1).lower() in ("", f"{numbers[column]}b"))
        for column in firsts
    ):
        for column in firsts:
            opponents[numbers[column]] += [column + 1] if column + 1 < len(table.headings) else []
    return opponents


def _marks(text: str) -> str | None:
    """A character for each game in a cell; none on the diagonal."""
    text = cells.with_halves(text)
    if _DIAGONAL.fullmatch(text):
        return ""
    if text.replace(" ", "") in ("1-0", "0-1", "½-½"):
        return text[0]
    marks = re.sub("[ ,;/]", "", text)
    return marks if re.fullmatch(r"[10½=+*.-]{1,4}", marks) else None


def _kind(mark: str) -> Kind:
    return Kind.FORFEIT if mark in "+-" else Kind.PLAYED


def _read_back(crosstable: Crosstable, turned: list[Claim], numbering: Numbering) -> None:
    """Accept a result that Excel made a date of, if the opponent's cell fits it."""
    games = {
        (each.player, numbering.get(each.opponent), each.slot): each for each in crosstable.claims + turned
    }
    for claim in turned:
        other = games.get((numbering.get(claim.opponent, -1), claim.player, claim.slot))
        # Two dates settle each other only if they are the same: both cells said 1/2.
        settled = other not in turned or other.text == claim.text if other and other is not claim else False
        if other and settled and other.kind is Kind.PLAYED and other.score + claim.score == 2:
            crosstable.claims.append(claim)
            place = crosstable.table.grid.place(crosstable.rows[claim.player], claim.column)
            crosstable.reading.findings.warning(
                "excel-date.read-back", place, value=claim.text, result="0½1"[claim.score]
            )
        else:
            crosstable.reject("excel-date", claim.player, claim.column)
