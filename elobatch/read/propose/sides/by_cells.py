"""The sides of a game list whose headings do not name them."""

from itertools import combinations

import numpy as np

from elobatch.model.inputs.grid import BLANK
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.propose.sides.people import (
    columns_of_people,
    groups_of_people,
    is_beyond_the_table,
    repeats_a_name,
    sides_as_an_answer,
    speaks_of_a_team,
)
from elobatch.read.recipes.roles import ROLES
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.vocabulary import NAMES, Meaning, SideLabel


def sides_by_cells(table: Table, *, pairs: bool) -> list[Sides]:
    """Return the likely sides of a table whose headings do not name them."""
    people = columns_of_people(table)
    groups = groups_of_people(table, people)
    called = [each for each in groups if all(_speaks_of_a_player(table.title(column)) for column in each)]
    called = called or [each for each in groups if all(speaks_of_a_team(table.title(at)) for at in each)]
    if pairs and not called and (four := _numbered_one_to_four(table, people)):
        return [Sides.in_columns(table, _in_teams(table, four), Trust.PROVED)]
    if not groups:
        return _without_recurring_names(table, people)
    group, *others = called if len(called) == 1 else groups
    are_four_in_a_row = people == list(range(people[0], people[0] + 4)) != group
    if pairs and are_four_in_a_row and len(table.rows) < thresholds.BEYOND_CHANCE and not others:
        # In so few games, not every partner has yet changed places.
        return [Sides.in_columns(table, each, Trust.DOUBTFUL) for each in (people, group[:2])]
    if len(group) == 3 and len(within := [at for at in group if not is_beyond_the_table(table, at)]) == 2:
        group = within  # The third belongs to standings beside the games.
    if len(group) == 3:  # The third may be a referee.
        numbered = [column for column in group if table.title(column)[-1:].isdigit()]
        if len(numbered) == 2 and len({table.title(column)[:-1] for column in numbered}) == 1:
            return [Sides.in_columns(table, numbered, Trust.PROVED)]
        two = sorted(
            combinations(group, 2), key=lambda each: (_self_pairings(table, *each), each[1] - each[0])
        )
        return [Sides.in_columns(table, list(pair), Trust.DOUBTFUL) for pair in two]
    if len(group) == 4 and pairs:
        return [Sides.in_columns(table, _in_teams(table, group), Trust.PROVED)]
    if others and table.profile(group[0]).has_single_words:
        return _one_group_or_both(table, group, others[0])
    if not called and (players := _players_beside(table, group, people)):
        return [sides_as_an_answer(table, each, players[0]) for each in (players, group)]
    # A column with as many other names, right beside them, may as well be a side.
    fewest = min(len(table.profile(column).people) for column in group)
    beside = (at for at in people if at not in group and {at - 1, at + 1} & set(group))
    has_a_rival = not called and any(len(table.profile(at).people) >= fewest for at in beside)
    return [Sides.in_columns(table, group, Trust.ASSUMED if has_a_rival else Trust.PROVED)]


def _numbered_one_to_four(table: Table, people: list[int]) -> list[int]:
    """Return the columns of names under one unknown word and 1, 2, 3 and 4, in that order, or none."""
    headed = {table.title(column): column for column in people}
    stem = next((title[:-1] for title in headed if title.endswith("4")), "")
    titles = [f"{stem}{number}" for number in range(1, 5)]
    return (
        [headed[title] for title in titles]
        if stem and headed.keys() & {*titles, f"{stem}5"} == set(titles)
        else []
    )


def _self_pairings(table: Table, column: int, other: int) -> int:
    """Return how many of the first rows have one name in both columns, so that it would meet itself."""
    ours, theirs = table.grid.block(table.rows[: thresholds.SAMPLED_CELLS], [column, other]).T
    return int(np.count_nonzero((ours == theirs) & (ours != BLANK)))


def _players_beside(table: Table, group: list[int], people: list[int]) -> list[int]:
    """Return two columns in which nobody recurs, if they stand by a group's as players do by teams."""
    others = [at for at in people if at not in group and table.profile(at).is_all_different]
    if not len(others) == len(group) == 2 or abs(others[0] - group[0]) != abs(others[1] - group[1]):
        return []
    counts = [len(table.profile(each[0]).people | table.profile(each[1]).people) for each in (others, group)]
    return others if counts[0] > counts[1] else []


def sides_beside_a_winner(table: Table) -> list[Sides]:
    """Return the guess that the one other column of a Winner's people has the losers, or the runners-up."""
    winners = [column for column in table.columns(Meaning.WINNER) if table.profile(column).people]
    if not winners:
        return []
    others = [at for at in columns_of_people(table) if table.have_the_same_people(at, winners[0])]
    if len(others) != 1 or repeats_a_name(table, winners[0], others):
        return []
    roles = {winners[0]: "winner", others[0]: "loser"}
    headed = table.with_headings({column: ROLES[role] for column, role in roles.items()})
    return [Sides(headed, winners[:1], others, SideLabel.OUTCOME, Guess(roles, Trust.DOUBTFUL))]


def sides_by_abbreviations(table: Table) -> list[Sides]:
    """Return the sides if teams go by codes such as `BRA`, which elsewhere are players' federations."""
    texts = {column: table.profile(column).distinct for column in free_columns(table)}
    coded = [at for at, each in texts.items() if all(len(one) == 3 and one.isupper() for one in each)]
    pairs = [pair for pair in combinations(coded, 2) if len(texts[pair[0]] & texts[pair[1]]) > thresholds.FEW]
    if len(pairs) != 1:
        return []
    # Two players of one federation may meet.
    return (
        [] if _self_pairings(table, *pairs[0]) else [Sides.in_columns(table, list(pairs[0]), Trust.ASSUMED)]
    )


def _one_group_or_both(table: Table, group: list[int], other: list[int]) -> list[Sides]:
    """Return the rivals for two groups of columns, of which one may be first names, or clubs."""
    choices = [(group, {}), (other, dict[int, str]())]
    left, right = sorted((group, other))
    if len(left) == 2 and [column + 1 for column in left] == right:
        choices.insert(0, (right, {left[0]: "first-given-name", left[1]: "second-given-name"}))
    return [sides_as_an_answer(table, names, min(more or names), more) for names, more in choices]


def _speaks_of_a_player(title: str) -> bool:
    """True for a heading such as `red_player` or `white_id`, but not `player1_country`."""
    last = [word for word in vocabulary.words_in(title) if len(word) > 1][-1:]
    keys = ("headings.name", "headings.id_or_number", "words.user")
    return any(vocabulary.is_word_for(keys, word) for word in last)


def _in_teams(table: Table, names: list[int]) -> list[int]:
    """Return four columns with each side's together. They are so already, unless other headings say not."""

    def is_borne_out(order: list[int]) -> bool:
        guess = Sides(table, order[:2], order[2:], SideLabel.PLAIN, Guess({}))
        others = (guess.side_called(table.title(at)) for at in range(len(table.headings)) if at not in names)
        return {0, 1} <= set(others)

    alternating = names[::2] + names[1::2]
    return alternating if is_borne_out(alternating) and not is_borne_out(names) else names


def _without_recurring_names(table: Table, columns: list[int]) -> list[Sides]:
    """Return the sides of a list in which nobody changes sides, such as one round's or one team's."""
    known = table.columns(*NAMES, Meaning.SURNAME)
    different = [column for column in columns if table.profile(column).is_all_different]
    most = max((len(table.profile(column).people) for column in columns), default=0)
    varied = [column for column in columns if len(table.profile(column).people) > most / 2]
    names = next((each for each in (columns, different, varied) if len(each) == 2), [])
    if not names or all(_is_in_a_ranking(table, column) for column in names):
        return []
    others = [table.profile(column) for column in range(len(table.headings)) if column not in names]
    has_scores = any(each.kind is ColumnKind.SCORES for each in others)
    has_scores |= any(is_chess_result(text) for each in others for text in each.distinct)
    # Beside a plain Name, the other may as well be a club. One with few values may be a group or a round.
    if len(set(known) & set(names)) == 1 or not (names == different or has_scores):
        return [Sides.in_columns(table, names, Trust.FAR_FETCHED)]
    are_many = all(len(table.profile(column).people) > thresholds.FEW for column in names)
    trust = Trust.PROVED if names == different else Trust.ASSUMED if are_many else Trust.DOUBTFUL
    return [Sides.in_columns(table, names, trust)]


def _is_in_a_ranking(table: Table, named: int) -> bool:
    """True if places count up before a column of names, and the figures after it only fall."""
    filled = [at for at in range(table.grid.width) if table.filled(at)]
    before, after = [at for at in filled if at < named][-1:], [at for at in filled if at > named][:1]
    if not (table.holding(ColumnKind.COUNTER, before) and after):
        return False
    figures = [cells.number(text) or 0 for text in table.profile(after[0]).texts]
    return len(set(figures)) >= thresholds.FEW and figures == sorted(figures, reverse=True)
