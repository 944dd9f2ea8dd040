"""What a table's headings say, once the user's word and the cells have corrected the vocabulary."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from elobatch.model.inputs.grid import BLANK
from elobatch.model.inputs.recipe import Recipe
from elobatch.read import thresholds, vocabulary
from elobatch.read.builders.player_columns import RATING_HEADINGS, name_column
from elobatch.read.columns.heading_row import has_results, has_rounds, headings_in, settle_sides
from elobatch.read.columns.profile import WHOLE_RESULTS, ColumnKind, ColumnProfile
from elobatch.read.recipes.roles import RESULT_MEANINGS, SIDES, heading_for, locate
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import is_chess_result
from elobatch.read.values.remarks import tells_the_ending
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel

_RIVALS = ((*NAMES, Meaning.SURNAME), RESULT_MEANINGS, RATING_HEADINGS)
"""Meanings that compete for one role."""
_HIGHEST_OF_FOUR_DIGITS = 9999


def heads_a_list(table: Table) -> bool:
    """True if the headings are those of a game list: two sides, and something that says who won."""
    names = max((table.columns(Meaning.NAME, Meaning.PAIR), table.columns(Meaning.TEAM)), key=len)
    return len(names) > 1 and has_results(table.headings) and not has_rounds(table.headings)


def heads_standings(table: Table) -> bool:
    """True if a table gives each row's one name a place or a total, under no heading for a game."""
    has_a_total = table.columns(Meaning.RANK) or table.unsided(Meaning.POINTS)
    of_games = table.columns(Meaning.RESULT, Meaning.WINNER, Meaning.BOARD, Meaning.DATE)
    if not has_a_total or of_games or len(table.columns(*NAMES)) > 1:
        return False
    profiles = map(table.profile, range(table.grid.width))
    return any(len(each.people) > thresholds.NEARLY_ALL * len(each.texts) for each in profiles)


def overruled(block: Table, given: Recipe) -> Table:
    """Return the table with the columns that `given` names in their roles, and their rivals ignored."""
    table = _settled_by_cells(replace(block, recipe=given))
    roles = locate(given.columns, table.titles)
    if not roles:
        return table
    said = {column: heading_for(role)._replace(is_said=True) for column, role in roles.items()}
    outcomes = {at: role for at, role in roles.items() if role in SIDES[SideLabel.OUTCOME]}
    sides = {each.number for at, each in said.items() if each.names_a_side and at not in outcomes}
    others = [column for column in table.columns(*NAMES) if column not in said]
    has_two_sides = sides == {1, 2} or len(others) > 1 or "pairing" in roles.values()
    if has_two_sides and len(set(outcomes.values())) == 1:  # The winner or the loser is then their result.
        said |= {at: Heading(Meaning.WINNER, said[at].number, is_said=True) for at in outcomes}
    table = _with_sides_for_ratings(table, table.with_headings(said))
    lost = [at for at, each in enumerate(table.headings) if _gives_way(each, said.values())]
    table = table.with_headings(dict.fromkeys(lost, Heading(Meaning.IGNORED)) | said)
    return replace(table, headings=settle_sides(table.headings))


def _with_sides_for_ratings(table: Table, as_said: Table) -> Table:
    """Return the table with a side for two ratings that are headed alike, if the user has named just one."""
    names = [each for each in as_said.headings if each.names_a_side]
    for meaning in RATING_HEADINGS if len(names) == 2 else ():
        pair = table.unsided(meaning)
        if len(pair) == 2 and sum(map(as_said.is_said, pair)) == 1:
            sided = (name._replace(meaning=meaning, is_said=False) for name in names)
            table = table.with_headings(dict(zip(pair, sided, strict=True)))
    return table


def _gives_way(heading: Heading, said: Collection[Heading]) -> bool:
    """True if the user has given another column the role that this heading would have."""
    rivals = next((each for each in _RIVALS if heading.meaning in each), (heading.meaning,))
    taken = {each.number for each in said if each.meaning in rivals}
    if heading.meaning is Meaning.TIE_BREAK and any(each.meaning is Meaning.SET for each in said):
        return False
    if not taken or heading.meaning is Meaning.TEAM or (heading.meaning is Meaning.ROUND and heading.number):
        return False  # One more round may be named beside those that are headed so.
    is_of_the_game = heading.meaning in (*RESULT_MEANINGS, Meaning.WINNER)
    return is_of_the_game or bool({heading.number, 0} & taken) or taken >= {1, 2}


def _settled_by_cells(table: Table) -> Table:
    """Return the table with ambiguous headings settled: `Player` and `ID` may count, and `FIDE` be an ID."""
    table = _without_false_sides(table)
    names = table.unsided(Meaning.NAME)
    unknown = [at + 1 for at in names[:1] if at + 1 in table.columns(Meaning.UNKNOWN)]
    if len(names) in (1, 2) and table.holding(ColumnKind.NAMES, names if names[1:] else unknown):
        counters = table.holding(ColumnKind.COUNTER, names)
        table = table.with_headings(dict.fromkeys(counters, Heading(Meaning.NUMBER)))
    table = table.with_headings(dict.fromkeys(columns_of_named_rounds(table), Heading()))
    table = _with_scores_settled(table) if len(table.columns(*NAMES)) != 1 else table
    if len(deciding := table.unsided(Meaning.RESULT, Meaning.WINNER)) > 1:
        table = table.with_headings(
            {at: Heading() for at in deciding if _only_tells_endings(table.profile(at))}
        )
    if heads_a_list(table):
        return table
    for column in table.holding(ColumnKind.RATINGS, names):
        if table.is_unheaded(column - 1) and table.profile(column - 1).people:  # The headings have slipped.
            table = table.with_headings({column - 1: Heading(Meaning.NAME), column: Heading(Meaning.RATING)})
    named = name_column(table)
    rows = table.rows if named is None else table.rows[table.grid.codes[table.rows, named] != BLANK]
    for column in table.unsided(Meaning.ID_OR_NUMBER, Meaning.FIDE_RATING):
        numbers = [cells.whole_number(text) or 0 for row in rows if (text := table.grid.text(row, column))]
        if table.headings[column].meaning is Meaning.ID_OR_NUMBER:
            counts = named is not None and sorted(numbers) == list(range(1, len(numbers) + 1))
            table = table.with_headings({column: Heading(Meaning.NUMBER if counts else Meaning.ID)})
        elif 2 * sum(number > _HIGHEST_OF_FOUR_DIGITS for number in numbers) > np.count_nonzero(numbers):
            table = table.with_headings({column: Heading(Meaning.FIDE_ID)})
    return table


def _without_false_sides(table: Table) -> Table:
    """Return the table without the headings that pass for a side's, but stand over something else.

    `Local` may head Home and Away, `Contra` the goals conceded, and `First player` whoever began.
    """
    names, keys = table.columns(*NAMES), ("sides.home", "sides.away")
    if table.heading_row is None or len(names) < 2:
        return table
    peopled = [at for at in names if table.profile(at).people] if len(names) > 2 else []

    def is_false(column: int) -> bool:
        texts, others = table.profile(column).distinct, [at for at in peopled if at != column]
        if len(texts) <= thresholds.FEW and all(
            any(vocabulary.is_word_for(key, each) for each in texts) for key in keys
        ):
            return True
        if len(others) != 2 or not table.headings[column].number:
            return False
        is_against = table.headings[column].side is SideLabel.OPPONENT and column not in peopled
        is_a_third = column > others[-1] and table.headings[column].side is SideLabel.PLAIN
        return is_against or (is_a_third and table.names_the_winner(column, others))

    if not (false := list(filter(is_false, names))):
        return table
    kept = [at for at in range(len(table.headings)) if at not in false]
    return replace(table, headings=headings_in(table.grid, table.heading_row, kept))


def _with_scores_settled(table: Table) -> Table:
    """Return a list without a match's running score, and with any scores under `Games` or `Points` open."""
    headed = table.unsided(Meaning.UNKNOWN, Meaning.SCORE, Meaning.RESULT, Meaning.POINTS, Meaning.GAMES)
    scores = [at for at in headed if table.profile(at).kind in WHOLE_RESULTS]
    points = [] if table.columns(Meaning.RESULT, Meaning.SCORE) else [Meaning.POINTS]
    opened = dict.fromkeys(set(scores).intersection(table.columns(Meaning.GAMES, *points)), Heading())
    rounds = [at for at in table.unsided(Meaning.ROUND) if table.title(at).upper() == "R"]  # Or the result.
    opened |= {at: Heading() for at in rounds if _are_results_of_chess(table.profile(at))}
    running = {at: Heading(Meaning.IGNORED) for at in scores if table.profile(at).is_a_running_score}
    return table.with_headings(opened | running)


def _only_tells_endings(profile: ColumnProfile) -> bool:
    """True for a column such as `Won by`, whose cells say how each game ended, and never who won."""
    are_endings = (
        tells_the_ending(text) or vocabulary.is_word_for("words.gave_up", text) for text in profile.distinct
    )
    return bool(profile.distinct) and all(are_endings)


def _are_results_of_chess(profile: ColumnProfile) -> bool:
    is_in_points = profile.kind is ColumnKind.POINTS and len(profile.distinct) > 1
    return is_in_points or (
        profile.kind is ColumnKind.RESULTS and any(map(is_chess_result, profile.distinct))
    )


def columns_of_named_rounds(table: Table) -> list[int]:
    """Return the columns headed `Opponent, Result, Opponent, ...`: rounds, and no sides of one game.

    Each round may have a colour too.
    """
    named = table.columns(Meaning.NAME, Meaning.UNKNOWN)
    opponents = [at for at in named if table.side_of(at).side is SideLabel.OPPONENT]
    results = {at for at, title in enumerate(table.titles) if vocabulary.has_word("labels.score", title)}
    width = min(opponents[1] - opponents[0], thresholds.FEW) if opponents[1:] else 0
    rounds = [range(at, min(at + width, table.grid.width)) for at in opponents]
    are_rounds = len({re.sub("[0-9]", "", table.title(at)) for at in opponents}) == 1
    are_rounds &= all(results.intersection(each[1:]) for each in rounds)
    return [at for each in rounds for at in each] if are_rounds else []


def free_columns(table: Table, *meanings: Meaning) -> list[int]:
    """Return the filled columns that are unknown or have one of `meanings`, but for the user's own."""
    columns = table.columns(Meaning.UNKNOWN, *meanings)
    return [column for column in columns if not table.is_said(column) and table.filled(column)]
