"""A round-robin grid: a row and a column per player, headed by numbers or names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, combinations, count, product
from typing import Self

import numpy as np

from elobatch.model.events.tournament import Colour
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import squash
from elobatch.read.context import ReadContext
from elobatch.read.games.crosstable import Crosstable
from elobatch.read.games.event_header import EventHeader
from elobatch.read.games.mirror import Claim, Numbering
from elobatch.read.layouts.parsed_table import ParsedTable
from elobatch.read.layouts.player_columns import crosstable_of, name_column
from elobatch.read.table import Table
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import SCORES
from elobatch.read.vocabulary import Heading, Meaning

Opponents = dict[int, list[int]]
"""The columns of each opponent's number: one, or two in a double round robin."""

_DIAGONAL = re.compile(r"[*x×#■█·•\\/. ]*")


@dataclass(frozen=True)
class RoundRobin:
    """The layout of a round-robin grid, with the columns of each opponent."""

    table: Table
    opponents: Opponents
    by_row: bool
    """Whether an opponent's number is that of their row in the grid."""

    @classmethod
    def of(cls, table: Table) -> Self | None:
        """Return the layout if each opponent has a column, found by name, number or diagonal, or None."""
        if opponents := named_opponents(table):
            return cls(table, opponents, by_row=True)
        if name_column(table) is None:
            return None
        opponents = _numbered_opponents(table)
        if any(table.filled(each[0]) for each in opponents.values()):
            return None if _has_no_diagonal(table, opponents) else cls(table, opponents, by_row=False)
        opponents = _opponents_by_diagonal(table)
        # Initials may spell a heading by chance.
        taken = set(chain(*opponents.values()))
        headings = [Heading() if column in taken else each for column, each in enumerate(table.headings)]
        return cls(replace(table, headings=headings), opponents, by_row=True) if opponents else None

    def read(self, header: EventHeader, context: ReadContext) -> ParsedTable:
        """Read the grid into a tournament, checking each cell against the opponent's."""
        crosstable = crosstable_of(self.table, self.opponents.values(), header, context)
        players, rows = crosstable.players, crosstable.players.rows.tolist()
        turned = self._add_claims(crosstable)
        by_row = {row + 1: position for position, row in enumerate(rows)}
        numbering = by_row if self.by_row else crosstable.numbering()
        # Some grids mark the diagonal with a dash.
        crosstable.claims = [
            claim
            for claim in crosstable.claims
            if numbering.get(claim.opponent) != claim.player or cells.plain(claim.text).strip("- ")
        ]
        _recover_excel_dates(crosstable, turned, numbering)
        for position in set(range(len(rows))) - {numbering.get(number) for number in self.opponents}:
            place = players[Meaning.NAME].place(position)
            context.findings.error("missing-column", place, name=crosstable.names[position])
        roles = players.roles() | dict.fromkeys(chain(*self.opponents.values()), "result")
        return ParsedTable(crosstable.tournament(numbering, rounds=None), "round-robin", roles, players.rows)

    def _add_claims(self, crosstable: Crosstable) -> list[Claim]:
        """Add each cell's results to the crosstable, and reject the unreadable ones.

        Return, without adding them, the claims of cells that Excel may have turned into dates.
        """
        turned = []
        for (position, row), (number, columns) in product(
            enumerate(crosstable.players.rows), self.opponents.items()
        ):
            for leg, column in enumerate(columns):
                text = self.table.grid.text(row, column)
                marks = _result_marks(text)
                claim = Claim(position, leg, number, GameKind.PLAYED, 0, Colour.NONE, column, text)
                if marks is not None and (len(marks) < 2 or len(columns) == 1):
                    crosstable.claims += [
                        claim._replace(slot=leg + index, kind=_kind_of_mark(mark), score=SCORES[mark])
                        for index, mark in enumerate(marks)
                        if mark in SCORES
                    ]
                elif (score := dates.score_behind_excel_date(text)) is not None:
                    turned.append(claim._replace(score=score))
                else:
                    key = "excel-date" if dates.made_by_excel(text) else "unknown-result.grid"
                    crosstable.reject(key, position, column, text)
        return turned


def _numbered_opponents(table: Table) -> Opponents:
    """Return the columns that are headed by a bare number, keyed by that number."""
    numbers = {
        column: table.headings[column].number
        for column in table.columns(Meaning.ROUND)
        if re.fullmatch(r"[0-9]+[.a]?", table.title(column))
    }
    return _with_second_columns(table, numbers)


def _has_no_diagonal(table: Table, opponents: Opponents) -> bool:
    """True if most players' own cells are filled, as in a team's line-up, where the numbers are rounds."""
    grid, counter = table.grid, table.column(Meaning.NUMBER)
    rows = table.rows[grid.codes[table.rows][:, list(chain(*opponents.values()))].any(axis=1)].tolist()

    def filled(numbers: Iterable[int | None]) -> int:
        own = (
            grid.text(row, opponents[each][0])
            for row, each in zip(rows, numbers, strict=False)
            if each in opponents
        )
        return sum(not _is_diagonal(text) for text in own)

    by_number = (
        filled(cells.whole_number(grid.text(row, counter)) for row in rows)
        if counter is not None
        else len(rows)
    )
    return 2 * min(filled(count(1)), by_number) > min(len(rows), len(opponents))


def _opponents_by_diagonal(table: Table) -> Opponents:
    """Return each opponent's column, found by a square of results with an empty or crossed diagonal.

    The headings do not matter. Without such a square the result is empty.
    """
    grid, named, width = table.grid, name_column(table), len(table.headings)
    rows = [
        row
        for row in table.rows[: 2 * width].tolist()
        if grid.text(row, named) and np.count_nonzero(grid.codes[row]) > 1
    ]
    for left in range((named or 0) + 1, width - len(rows) + 1) if len(rows) > 1 else ():
        square = [grid.row(row)[left : left + len(rows)] for row in rows]
        if all(_is_diagonal(row[at]) for at, row in enumerate(square)):
            games = [
                (square[one][other], square[other][one]) for one, other in combinations(range(len(rows)), 2)
            ]
            begun = [game for game in games if any(game)]
            if len(begun) > (not square[0][0]) and sum(
                all(map(_result_marks, game)) for game in begun
            ) > 0.8 * len(begun):
                return {row + 1: [left + at] for at, row in enumerate(rows)}
    return {}


def _is_diagonal(text: str) -> bool:
    """True if a cell is empty or a filler such as `X` or `*`, as where a player meets themselves."""
    return bool(_DIAGONAL.fullmatch(cells.plain(text).strip("-")))


def named_opponents(table: Table) -> Opponents:
    """Return the columns headed by a player's name, keyed by that player's row number in the grid."""
    named = name_column(table)
    rows = {squash(table.grid.text(row, named)): row + 1 for row in table.rows.tolist()}
    titles = {column: squash(table.title(column)) for column in range(len(table.headings)) if column != named}
    numbers = {column: rows[title] for column, title in titles.items() if title and title in rows}
    return _with_second_columns(table, numbers) if len(set(numbers.values())) > 1 else {}


def _with_second_columns(table: Table, numbers: dict[int, int]) -> Opponents:
    """Group the columns by opponent's number, adding the second column of each in a double round robin.

    That is the next one, if it is always unheaded or headed like `3b`.
    """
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


def _result_marks(text: str) -> str | None:
    """Return a character for each game's result in a cell: "" on the diagonal, None if unreadable."""
    text = cells.with_halves(text)
    if _DIAGONAL.fullmatch(text):
        return ""
    if text.replace(" ", "") in ("1-0", "0-1", "½-½"):
        return text[0]
    marks = re.sub("[ ,;/>]", "", text)  # Sevilla has a > for each time that a game was put off
    return marks if re.fullmatch(r"[10½=+*.-]{0,12}", marks) else None


def _kind_of_mark(mark: str) -> GameKind:
    """Return FORFEIT for `+` or `-`, and PLAYED for any other mark."""
    return GameKind.FORFEIT if mark in "+-" else GameKind.PLAYED


def _recover_excel_dates(crosstable: Crosstable, turned: list[Claim], numbering: Numbering) -> None:
    """Accept, with a warning, each result that Excel made a date of, if the opponent's cell fits it.

    Any other is rejected with an error.
    """
    games = {
        (each.player, numbering.get(each.opponent), each.slot): each for each in crosstable.claims + turned
    }
    for claim in turned:
        other = games.get((numbering.get(claim.opponent, -1), claim.player, claim.slot))
        # Two dates settle each other only if they are the same: both cells said 1/2.
        settled = other not in turned or other.text == claim.text if other and other is not claim else False
        if other and settled and other.kind is GameKind.PLAYED and other.score + claim.score == 1:
            crosstable.claims.append(claim)
            place = crosstable.players.origin.place(crosstable.players.rows[claim.player], claim.column)
            crosstable.context.findings.warning(
                "excel-date.read-back", place, value=claim.text, result="0½1"[int(2 * claim.score)]
            )
        else:
            crosstable.reject("excel-date", claim.player, claim.column, claim.text)
