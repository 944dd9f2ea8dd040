"""The sides of a game list as its headings name them, and their rivals."""

from dataclasses import replace

import numpy as np

from elobatch.model.inputs.grid import BLANK
from elobatch.read import vocabulary
from elobatch.read.columns.heading_row import has_results
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.by_cells import sides_by_abbreviations
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.propose.sides.people import (
    ID_MEANINGS,
    columns_of_people,
    groups_of_people,
    is_beyond_the_table,
    repeats_a_name,
    sides_as_an_answer,
)
from elobatch.read.recipes.roles import SIDES
from elobatch.read.table import Table
from elobatch.read.values import fill_down
from elobatch.read.vocabulary import NAMES, Meaning, SideLabel

_NUMBERS = (*FIGURES, ColumnKind.RATINGS)


def headed_names(table: Table) -> list[int]:
    """Return the columns that the user or the headings call the sides, or none if they leave it open."""
    names, says_who_won = _called_names(table), has_results(table.headings)
    is_said = any(map(table.is_said, names))
    if len(names) > 2 and not is_said:
        # `Home` and `Away` may head the scores, and a third name may be that of whoever typed the row.
        people = [at for at in names if table.filled(at) and table.profile(at).kind not in _NUMBERS]
        numbered = [column for column in names if table.headings[column].number]
        names = next((each for each in (people, numbered) if len(each) in (2, 4)), names)
        if len(names) == 3 and any(
            len(each) == 4 for each in groups_of_people(table, columns_of_people(table))
        ):
            return []  # The fourth has an odd heading.
    is_sided = any(table.headings[column].number for column in names)
    if len(names) < 2 or not (is_sided or says_who_won or table.columns(Meaning.BOARD)):
        return []
    if is_said or says_who_won:
        return names
    are_scores = all(table.profile(column).kind in FIGURES for column in names)
    return (
        []
        if are_scores and (groups_of_people(table, columns_of_people(table)) or sides_by_abbreviations(table))
        else names
    )


def _called_names(table: Table) -> list[int]:
    """Return the columns that are headed as players, or failing that as teams, or as each side's ID."""
    players = table.columns(Meaning.NAME, Meaning.PAIR)
    if len(players) > 1:
        return players
    names = [at for at in table.columns(*NAMES) if table.headings[at].number or not players] or players
    if len(names) == 1 and players:  # A Team may play an Opponent.
        teams = [at for at in table.columns(Meaning.TEAM) if table.have_the_same_people(at, players[0])]
        names = sorted({*names, *teams[:1]})
    return (
        names if len(names) > 1 else [at for at in table.columns(*ID_MEANINGS) if table.headings[at].number]
    )


def teams_or_their_players(teams: Sides) -> list[Sides]:
    """Return two rivals if the headed sides are teams, and other columns may name who played for them."""
    table = teams.table
    if any(table.is_said(at) or table.headings[at].meaning is not Meaning.TEAM for at in teams.names):
        return []
    called = (at for at in free_columns(table) if vocabulary.has_word("headings.name", table.title(at)))
    others = (at for at in called if not vocabulary.has_word("words.official", table.title(at)))
    columns = [at for at in others if not table.is_harmless(at) and table.profile(at).people]
    if len(columns) not in (2, 4) or any(repeats_a_name(table, at, teams.names) for at in columns):
        return []
    if not all(any(map(str.isdigit, table.title(at))) or table.side_of(at).number for at in columns):
        return []  # Such as the umpire and the player of the match.
    return [sides_as_an_answer(table, each, columns[0]) for each in (columns, teams.names)]


def with_partners(headed: Sides, *, pairs: bool) -> list[Sides]:
    """Return the two headed sides, or rivals if two more columns may hold partners or first names."""
    table, names = headed.table, sorted(headed.names)
    others = [at for at in free_columns(table) if table.profile(at).people and not table.is_harmless(at)]
    others = [at for at in others if not is_beyond_the_table(table, at)]
    playing = (at for at in others if any(table.have_the_same_people(at, each) for each in names))
    players = [column for column in playing if not repeats_a_name(table, column, names)]
    beside = [column + 1 for column in names]
    are_unheaded = set(beside) <= set(others) and all(map(table.is_unheaded, beside))
    if not ((len(players) == 2 and pairs) or (are_unheaded and table.heading_row is not None)):
        return [headed]
    partners = players if len(players) == 2 else beside
    ours, theirs = partners if headed.names == names else partners[::-1]
    first, second = SIDES[headed.label]

    def rival(our_role: str, their_role: str) -> Sides:
        guess = headed.guess.beside({ours: our_role, theirs: their_role})
        return replace(headed, guess=guess.doubted("unused-names", partners[0]))

    in_parts = [] if players else [rival(f"{first}-given-name", f"{second}-given-name")]
    doubles = replace(rival(first, second), first=[*headed.first, ours], second=[*headed.second, theirs])
    if pairs and players and are_unheaded and set(names) <= set(table.columns(Meaning.PAIR)):
        return [replace(doubles, guess=Guess(doubles.guess.roles, Trust.PROVED))]
    return [*in_parts, *[doubles] * pairs, rival("ignore", "ignore")]


def with_groups_named(log: Sides) -> Sides:
    """Return a log with a player in every row, if each stands only beside the first of their games."""
    table = log.table
    if log.label is not SideLabel.OPPONENT or len(log.names) != 2 or table.recipe.fill_down == ():
        return log
    rows = table.rows[table.grid.codes[table.rows, log.second[0]] != BLANK]
    players = table.grid.codes[rows, log.first[0]]
    named = players[players != BLANK]
    if not players[:1].any() or 2 * len(named) > len(players) or len(set(named)) < len(named):
        return log
    above = table.grid.codes[table.rows, log.first[0]]
    filled_down = above[fill_down.sources(above != BLANK)][np.isin(table.rows, rows)]
    if not np.isin(filled_down, named).all():
        return log  # A caption stands above some of the gaps.
    codes = table.grid.codes.copy()
    codes[rows, log.first[0]] = filled_down
    filled = replace(table, grid=replace(table.grid, codes=codes), rows=rows, profiles={})
    return replace(log, table=filled, filled_down=tuple(log.first))
