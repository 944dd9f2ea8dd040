"""Proposing recipes for a game list: its sides, its result, and the details and marks beside them."""

from collections.abc import Iterator
from itertools import islice, product, zip_longest

from elobatch.model.events.sport import Sport
from elobatch.model.inputs.recipe import Layout
from elobatch.read import thresholds
from elobatch.read.columns.profile import WHOLE_RESULTS
from elobatch.read.propose.lists.details import guess_details
from elobatch.read.propose.lists.logs import columns_for_each_player, guess_reports, rows_for_each_side
from elobatch.read.propose.lists.marks import guess_marks
from elobatch.read.propose.lists.parts import Parts
from elobatch.read.propose.lists.repeated_rows import (
    guess_doubled,
    guess_partners_below,
    guess_sums,
    guess_tallies,
)
from elobatch.read.propose.proposal import Guess, Proposal, Trust, proposal_of
from elobatch.read.propose.results import guess_results
from elobatch.read.propose.results.deciders import (
    guess_fixtures,
    guess_nil_all,
    guess_shoot_outs,
    guess_times,
)
from elobatch.read.propose.results.viewpoints import views_of
from elobatch.read.propose.sides import guess_sides
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.patterns import roles_in
from elobatch.read.recipes.roles import GAME_DETAILS, RESULT_MEANINGS, locate
from elobatch.read.table import Table
from elobatch.read.vocabulary import NAMES, Heading, Meaning, SideLabel


def propose_game_lists(table: Table, sport: Sport) -> Iterator[list[Proposal]]:
    """Yield groups of rival recipes that read the table as a game list, with its cells whole or in parts."""
    yield from _by_columns(table, sport)
    if (parts := Parts.of(table)).shapes:
        yield from map(parts.as_patterns, _by_columns(parts.apart, sport))
    yield from _against_headings(table, sport)


def _against_headings(table: Table, sport: Sport) -> Iterator[list[Proposal]]:
    """Yield what the cells alone prove, with a warning, if a side's heading has slipped over the results."""
    over_results = [at for at in table.columns(*NAMES) if table.profile(at).kind in WHOLE_RESULTS]
    if not over_results or table.recipe.says_how:
        return
    doubted = table.columns(*NAMES, *RESULT_MEANINGS, Meaning.GUEST)
    unknown = table.with_headings(dict.fromkeys(doubted, Heading()))
    for group in _by_columns(unknown, sport):
        proved = (each for each in group if each.trust is Trust.PROVED)
        yield [each._replace(guesses=(*each.guesses, Guess({}, Trust.ASSUMED))) for each in proved]


def _by_columns(table: Table, sport: Sport) -> Iterator[list[Proposal]]:
    """Yield groups of rival recipes in which each column has one role."""
    for rival_sides in guess_sides(table, pairs=sport.pairs):
        for groups in zip_longest(*(_groups_for(sides, sport) for sides in rival_sides), fillvalue=[]):
            # Each guess at the sides gets its likeliest result first.
            in_turn = (each for rank in zip_longest(*groups) for each in rank if each)
            yield list(islice(in_turn, thresholds.MOST_READINGS))
    others = rows_for_each_side(table) or columns_for_each_player(table)
    yield [proposal_of(table, Layout.GAMES, [guess]) for guess in others]


def propose_by_patterns(table: Table) -> list[Proposal]:
    """Return the recipes that split cells by patterns, adding only other columns' details and marks."""
    said = locate(table.recipe.columns, table.titles)
    parts = {part for role in said.values() for part in roles_in(role)}
    wanted = [each for each in GAME_DETAILS if each.role not in parts]
    guess = Guess({column: each.role for each in wanted for column in table.unsided(each)[:1]} | said)
    marks = guess_marks(Sides(table, [], [], SideLabel.PLAIN, guess), guess.roles)
    return [proposal_of(table, Layout.GAMES, [guess, *each]) for each in product(*marks)]


def _groups_for(sides: Sides, sport: Sport) -> Iterator[list[Proposal]]:
    """Yield groups of rival recipes that have these sides."""
    for results in guess_results(sides, sport):
        views = [view for result in results for view in views_of(sides, result)]
        wholes = (guesses for result in views for guesses in _completions(sides, result, sport))
        yield [proposal_of(sides.table, Layout.GAMES, guesses) for guesses in wholes]


def _completions(sides: Sides, result: Guess, sport: Sport) -> Iterator[tuple[Guess, ...]]:
    """Yield each set of guesses that makes a whole recipe of these sides and this result."""
    taken = sides.guess.roles | result.roles
    details = guess_details(sides, taken, sport)
    taken |= {column: role for each in details for column, role in each.roles.items()}
    shoot_outs = guess_shoot_outs(sides, result) if sport.scores else [Guess({})]
    of_rows = [
        guess_reports(sides, result, taken),
        guess_doubled(sides, result, taken),
        guess_fixtures(sides, result),
        guess_sums(sides, result),
        guess_tallies(sides, result),
    ]
    of_rows += [guess_nil_all(sides, result)] if sport.scores and not shoot_outs[0].roles else []
    of_rows += [guess_partners_below(sides)] if sport.pairs else []
    for rest in product(
        *guess_marks(sides, taken | shoot_outs[0].roles), shoot_outs, guess_times(sides, result), *of_rows
    ):
        yield (*details, sides.guess, result, *rest)
