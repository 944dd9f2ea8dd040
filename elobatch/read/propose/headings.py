"""What a table's headings say, once the user's word and the cells have corrected the vocabulary."""

from dataclasses import replace

import numpy as np

from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import Recipe
from elobatch.read.builders.player_columns import RATING_HEADINGS, name_column
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.recipes.roles import RESULT_MEANINGS, ROLES, SIDES, locate
from elobatch.read.table import Table, has_results, has_rounds, settle_sides
from elobatch.read.values import cells
from elobatch.read.vocabulary import NAMES, Heading, Meaning, MeaningSource, SideLabel

_RIVALS = ((*NAMES, Meaning.SURNAME), RESULT_MEANINGS, RATING_HEADINGS)
"""Meanings that compete for one role."""
_HIGHEST_RATING_OF_FOUR_DIGITS = 9999


def heads_a_list(table: Table) -> bool:
    """True if the headings are those of a game list: two sides, and something that says who won."""
    names = max((table.columns(Meaning.NAME, Meaning.PAIR), table.columns(Meaning.TEAM)), key=len)
    return len(names) > 1 and has_results(table.headings) and not has_rounds(table.headings)


def overruled(block: Table, given: Recipe) -> Table:
    """Return the table with the columns that `given` names in their roles, and their rivals ignored."""
    table = _settled_by_cells(replace(block, recipe=given))
    roles = locate(given.columns, table.titles)
    if not roles:
        return table
    said = {column: ROLES[role]._replace(basis=MeaningSource.USER) for column, role in roles.items()}
    outcomes = {at: role for at, role in roles.items() if role in SIDES[SideLabel.OUTCOME]}
    sides = {each.number for at, each in said.items() if each.names_a_side and at not in outcomes}
    others = [column for column in table.columns(*NAMES) if column not in said]
    if len(set(outcomes.values())) == 1 and (
        sides == {1, 2} or len(others) > 1 or "pairing" in roles.values()
    ):
        # Beside two sides, the winner or the loser alone is their result.
        said |= {at: Heading(Meaning.WINNER, said[at].number, basis=MeaningSource.USER) for at in outcomes}

    def loses(heading: Heading) -> bool:
        rivals = next((each for each in _RIVALS if heading.meaning in each), (heading.meaning,))
        taken = {each.number for each in said.values() if each.meaning in rivals}
        if heading.meaning is Meaning.TEAM or (
            heading.meaning is Meaning.TIE_BREAK and "set" in roles.values()
        ):
            return False
        if heading.meaning is Meaning.WINNER:
            return bool(taken)
        if heading.meaning is Meaning.ROUND and heading.number:
            return False  # One more round may be named beside those that are headed so.
        return bool(taken) and (
            rivals is RESULT_MEANINGS or bool({heading.number, 0} & taken) or taken >= {1, 2}
        )

    ignored = Heading(Meaning.IGNORED)
    headings = [said.get(at, ignored if loses(each) else each) for at, each in enumerate(table.headings)]
    return replace(table, headings=settle_sides(headings))


def _settled_by_cells(table: Table) -> Table:
    """Return the table with ambiguous headings settled: `Player` and `ID` may count, and `FIDE` be an ID."""
    headings = list(table.headings)
    names = [column for column in table.columns(Meaning.NAME) if not headings[column].number]
    if len(names) == 2 and table.holding(ColumnKind.NAMES, names):
        for column in table.holding(ColumnKind.COUNTER, names):
            headings[column] = Heading(Meaning.NUMBER)
    table = replace(table, headings=headings)
    if heads_a_list(table):
        return table
    named = name_column(table)
    rows = table.rows if named is None else table.rows[table.grid.codes[table.rows, named] != BLANK]
    for column in (
        at for at in table.columns(Meaning.ID_OR_NUMBER, Meaning.FIDE_RATING) if not headings[at].number
    ):
        numbers = [cells.whole_number(text) or 0 for row in rows if (text := table.grid.text(row, column))]
        if headings[column].meaning is Meaning.ID_OR_NUMBER:
            counts = named is not None and sorted(numbers) == list(range(1, len(numbers) + 1))
            headings[column] = Heading(Meaning.NUMBER if counts else Meaning.ID)
        elif 2 * sum(number > _HIGHEST_RATING_OF_FOUR_DIGITS for number in numbers) > np.count_nonzero(
            numbers
        ):
            headings[column] = Heading(Meaning.FIDE_ID)
    return table


def free_columns(table: Table, *meanings: Meaning) -> list[int]:
    """Return the filled columns that are unknown or have one of `meanings`, but for the user's own."""
    return [
        column
        for column in table.columns(Meaning.UNKNOWN, *meanings)
        if not table.is_said(column) and table.filled(column)
    ]
