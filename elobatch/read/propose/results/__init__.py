"""Guessing which columns of a game list say who won."""

from collections.abc import Iterator

from elobatch.model.events.sport import Sport
from elobatch.read.columns.profile import ColumnKind
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.by_cells import (
    guess_bare_figures,
    guess_by_order,
    guess_plain_results,
    guess_several_games,
    guess_ticks,
    guess_verb_between,
    open_columns,
)
from elobatch.read.propose.results.by_headings import headed_results
from elobatch.read.propose.results.deciders import guess_bold, guess_draws
from elobatch.read.propose.results.rivals import guess_opponents_score, headed_with_rivals
from elobatch.read.propose.results.viewpoints import guess_winning_colours
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import Roles
from elobatch.read.vocabulary import NAMES, Meaning, SideLabel


def guess_results(sides: Sides, sport: Sport) -> Iterator[list[Guess]]:
    """Yield groups of rival guesses at the result: by the headings, and then by the cells alone."""
    table = sides.table
    headed, *others = headed_results(sides) or [{}]
    is_said = any(map(table.is_said, headed)) or (headed and table.recipe.words) or table.recipe.bold_wins
    if sides.label is SideLabel.OUTCOME and not headed:
        yield guess_draws(sides, open_columns(sides, Meaning.POINTS, Meaning.GAMES))
        return
    if is_said or sides.label is SideLabel.OUTCOME:
        yield [Guess(headed)]
        return
    if plainly := guess_winning_colours(sides) or ([] if headed else guess_verb_between(sides)):
        yield plainly
    unused = {column: "ignore" for each in (headed, *others) for column in each}
    less_plain = [Guess(unused | each, Trust.ASSUMED, column=min(each)) for each in others]
    if headed:
        both_scores = guess_opponents_score(sides, headed) if sport.scores else []
        yield _as_rivals(
            [*guess_bold(sides), *both_scores, *headed_with_rivals(sides, headed, less_plain, sport)]
        )
    for guesses in _groups_by_cells(sides, headed, less_plain, sport):
        yield [each.beside(unused) for each in _as_rivals(guesses)]


def _groups_by_cells(
    sides: Sides, headed: Roles, less_plain: list[Guess], sport: Sport
) -> Iterator[list[Guess]]:
    """Yield groups of guesses at a result that is not the `headed` one, the surest first."""
    table, bold = sides.table, guess_bold(sides)
    # One column of plain numbers may be only the loser's goals, and so overrules nothing.
    is_half = len(headed) == 1 and table.profile(min(headed)).kind is ColumnKind.NUMBERS
    overrules = bool(headed) and not is_half
    # Beside a Result, each side's Points are those of the standings.
    figures = open_columns(sides, *NAMES, Meaning.GUEST, *[Meaning.POINTS] * (not overrules))
    figures, free = sorted({*figures, *(headed if is_half else ())}), open_columns(sides)
    plain = guess_ticks(sides, free) or guess_plain_results(sides, free, sport, {})
    likely = [*guess_several_games(table, plain), *less_plain, *(each for each in plain if not each.doubt)]
    for guesses in (
        [*bold, *likely] if likely else [],
        guess_bare_figures(sides, figures, free),
        [each.doubted("result-columns.bold", sides.names[0]) for each in bold],
        [each for each in plain if each.doubt],
        [] if overrules else guess_by_order(sides, figures),
    ):
        # Against a heading, what is not proved is only an answer.
        unproved = [each for each in guesses if overrules and each.trust < Trust.PROVED]
        yield [each for each in guesses if each not in unproved] + [
            each.at_most(Trust.DOUBTFUL) for each in unproved
        ]


def _as_rivals(guesses: list[Guess]) -> list[Guess]:
    """Return the guesses, each of which ignores the columns of the others."""
    ignored = {column: "ignore" for guess in guesses if not guess.keys for column in guess.roles}
    return [guess.beside(ignored) for guess in guesses]
