"""The columns of a game list that hold names, and those among which the same people recur."""

from dataclasses import replace
from itertools import chain, combinations, permutations

from elobatch.model.inputs.grid import BLANK
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values.pairing_text import split_pairing
from elobatch.read.vocabulary import NAMES, Meaning

ID_MEANINGS = (Meaning.ID, Meaning.ID_OR_NUMBER)
_HEADINGS_OVER_NO_PEOPLE = ("labels.remark", "labels.game_id", "words.section")


def groups_of_people(table: Table, columns: list[int]) -> list[list[int]]:
    """Return each group of these columns in which the same people recur, the one with most people first."""
    groups: list[list[int]] = []
    for column in columns:
        joined = [group for group in groups if any(table.have_the_same_people(column, at) for at in group)]
        groups = [*(group for group in groups if group not in joined), sorted([column, *chain(*joined)])]
    sides = (group for group in groups if len(group) > 1)
    return sorted(sides, key=lambda each: -len(table.profile(each[0]).people | table.profile(each[1]).people))


def columns_of_people(table: Table) -> list[int]:
    """Return the columns that hold names, without any that only says who won or repeats another."""
    free = free_columns(table, *NAMES, *ID_MEANINGS, Meaning.SURNAME)
    telling = (at for at in free if not table.is_harmless(at) or speaks_of_a_team(table.title(at)))
    telling = (at for at in telling if not vocabulary.is_word_for(_HEADINGS_OVER_NO_PEOPLE, table.title(at)))
    said = filter(table.is_said, table.columns(Meaning.NAME))
    people = {*said, *(column for column in telling if table.profile(column).people)}
    by_heading = sorted(people, key=lambda at: (not table.side_of(at).number, at))
    tried = sorted(by_heading[: thresholds.MOST_CANDIDATES])
    columns = [at for at in tried if not any(_is_a_detail_of(table, at, team) for team in tried)]
    halves = [pair for pair in permutations(columns, 2) if _is_half_of(table, *pair)]
    columns = [column for column in columns if column not in chain(*halves)]
    for column in columns[::-1]:
        pairs = combinations([each for each in columns if each != column], 2)
        sides = (pair for pair in pairs if not repeats_a_name(table, pair[0], [pair[1]]))
        if any(table.names_the_winner(column, pair) for pair in sides):
            columns.remove(column)
    return [column for at, column in enumerate(columns) if not repeats_a_name(table, column, columns[:at])]


def _is_half_of(table: Table, column: int, pairings: int) -> bool:
    """True if a column mostly names one side of the `pairings` in another, as its winner does."""
    if not any(split_pairing(text).first for text in table.profile(pairings).texts[: thresholds.FEW]):
        return False
    names, both = (
        table.cells(at, table.rows[: thresholds.SAMPLED_CELLS]).parse(str) for at in (column, pairings)
    )
    are_halves = [name in split_pairing(text)[:2] for name, text in zip(names, both, strict=True) if name]
    return 2 * sum(are_halves) > len(are_halves)


def _is_a_detail_of(table: Table, column: int, team: int) -> bool:
    """True for a heading such as `Team 1 keeper` beside `Team 1`, but not `Team 1 player`."""
    ours, theirs = (set(vocabulary.words_in(table.title(at))) for at in (column, team))
    may_play = table.is_said(column) or vocabulary.has_word("headings.name", table.title(column))
    return ours > theirs and speaks_of_a_team(table.title(team)) and not may_play


def speaks_of_a_team(title: str) -> bool:
    """True for a heading such as `team_i`. Over names, `Time` is the Portuguese for a team."""
    return vocabulary.has_word(("headings.team", "words.team"), title)


def repeats_a_name(table: Table, column: int, names: list[int]) -> bool:
    """True if most of a column's cells are in one of `names` in the same row, as a winner's is."""
    codes = table.grid.codes[table.rows[: thresholds.SAMPLED_CELLS]]
    codes = codes[codes[:, column] != BLANK]
    return bool(2 * (codes[:, [column]] == codes[:, names]).any(axis=1).sum() > len(codes))


def is_beyond_the_table(table: Table, column: int) -> bool:
    """True if a column stands to the right of all the headings, and an empty one parts it from them."""
    last = max((at for at, title in enumerate(table.titles) if title), default=column)
    return not all(map(table.filled, range(last + 1, column)))


def sides_as_an_answer(table: Table, names: list[int], asked_about: int, more: Roles | None = None) -> Sides:
    """Return these columns as one answer to which are the sides, with any `more` roles that go with it."""
    sides = Sides.in_columns(table, names, Trust.DOUBTFUL)
    return replace(sides, guess=sides.guess.beside(more or {}).doubted("name-columns.which", asked_about))
