"""A game list's Winner column: the result where there is no score, and a check on it where there is."""

import re

from elobatch.model.codes import Kind
from elobatch.model.columns import Array
from elobatch.model.text import squash
from elobatch.read import cells, vocabulary
from elobatch.read.layouts.list_columns import ResultColumns, Seat
from elobatch.read.outcomes import NOT_PLAYED, Outcome
from elobatch.read.reading import Reading
from elobatch.read.tables import Table


def with_winners(
    table: Table, seats: list[Seat], results: ResultColumns, rows: Array, scored: Array, reading: Reading
) -> Array:
    """`scored` has the `Outcome` that the figures give each of `rows`. Returns it with the gaps filled."""
    grid, column = table.grid, results.winner
    assert column is not None
    sides = seats[: len(seats) // 2], seats[len(seats) // 2 :]
    outcomes = scored.copy()
    for index, row in enumerate(rows.tolist()):
        if not cells.plain(grid.text(row, column)).strip("- "):
            continue
        by_figures = Outcome(*scored[index].tolist())
        named = _first_sides_score(table, row, grid.text(row, column), sides)
        if by_figures == NOT_PLAYED and named is None:
            reading.bad_cell("unknown-winner", grid, row, column)
        elif named is None:
            continue  # a nickname beside a score does no harm
        elif by_figures == NOT_PLAYED:
            outcomes[index] = Outcome(Kind.PLAYED, named, 2 - named)
        # A drawn match may still have a winner, on penalties.
        elif by_figures.first not in (named, by_figures.second):
            there = grid.spot(row, results.figures[0])
            reading.bad_cell("rows-disagree.winner", grid, row, column, there=there)
    return outcomes


def _first_sides_score(table: Table, row: int, winner: str, sides: tuple[list[Seat], ...]) -> int | None:
    """In half points. The winner may be a player, a pair, or a heading such as `White`."""
    wanted = set(map(squash, re.split("[/&+]", winner)))
    for called in (lambda column: table.grid.text(row, column), table.title):
        names = [
            {squash(part) for seat in side for part in re.split("[/&+]", called(seat.name))} for side in sides
        ]
        fits = [wanted <= each for each in names]
        if fits[0] != fits[1]:
            return 2 * fits[0]
    if winner in ("1", "2"):
        return 2 * (winner == "1")
    return (
        1 if vocabulary.says("words.draw", winner) or cells.with_halves(winner) in ("½", "=", "x") else None
    )
