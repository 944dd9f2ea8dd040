"""What else may be the result, beside the columns that are headed so."""

from itertools import groupby

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.read import thresholds
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.by_cells import (
    guess_plain_results,
    is_always_ahead,
    open_columns,
)
from elobatch.read.propose.results.codes import guess_codes
from elobatch.read.propose.results.score_pairs import may_be_scores, roles_of_pair
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values.outcomes import is_chess_result, match_total, sets_in
from elobatch.read.vocabulary import Meaning


def headed_with_rivals(sides: Sides, headed: Roles, less_plain: list[Guess], sport: Sport) -> list[Guess]:
    """Return the guess that the headings make, and those of any other column that is plainly a result."""
    table = sides.table
    codes = guess_codes(sides, *headed, is_headed=True) if len(headed) == 1 else []
    first = [*codes, *less_plain] if codes else [Guess(_without_winners_score(sides, headed))]
    scores = table.holding(ColumnKind.RESULTS, table.columns(Meaning.SCORE))
    others = [*open_columns(sides, Meaning.RESULT), *scores]
    # The ledger points out a column with only a few results, which can be no rival.
    enough = len(table.profile(min(headed)).texts) / 2
    others = [at for at in others if at not in headed and len(table.profile(at).texts) >= enough]
    partial = {
        at: "ignore" for at in others if _is_on_the_way_to(sides, at, min(headed)) or _sums_up(sides, at)
    }
    first, others = [each.beside(partial) for each in first], [at for at in others if at not in partial]
    rivals = guess_plain_results(sides, others, sport, headed)
    rivals += [each for each in less_plain[-1:] if list(each.roles.values()).count("result") > 1]
    texts = {text for column in headed for text in table.profile(column).distinct}
    if not {"1", "0"} <= {text[0] for text in texts if is_chess_result(text)}:
        # A score may be written from the winner's side, or be the points so far.
        plainer = [each for each in (*first, *rivals) if _is_in_words(table, each)]
        plainer += [
            each for each in rivals if _is_of_chess(table, each) and not _is_of_chess(table, first[0])
        ]
        return sorted([*first, *rivals], key=lambda each: each not in plainer)
    # Beside chess results in one player's log, such words tell that player's colour or fortune.
    own = [each for each in rivals if _is_in_words(table, each) and sides.in_every_game]
    ignored = {column: "ignore" for each in own for column in each.roles}
    return [each.beside(ignored) for each in (*first, *rivals) if each not in own]


def _is_on_the_way_to(sides: Sides, column: int, final: int) -> bool:
    """True for a score at half time: in many games, neither side ever has more than in the `final` one."""
    earlier, later = (map(sets_in, sides.table.cells(at, sides.games).parse(str)) for at in (column, final))
    both = [
        (*ours, *theirs) for ours, theirs in zip(earlier, later, strict=True) if len(ours) == len(theirs) == 1
    ]
    gains = np.diff(both, axis=1) if len(both) >= 2 * thresholds.BEYOND_CHANCE else np.zeros(1)
    return bool(gains.min() >= 0 and gains.mean() > thresholds.MOST)


def _sums_up(sides: Sides, column: int) -> bool:
    """True for a match's score that stands beside each of its boards: `2½-1½` in four rows running."""
    texts = sides.table.cells(column, sides.games).parse(str)
    runs = [(match_total(text) or 0, len(list(run))) for text, run in groupby(texts) if text]
    fitting = sum(size for total, size in runs if total >= thresholds.FEW and size % total == 0)
    return fitting >= max(1, thresholds.MOST * len(texts))


def guess_opponents_score(sides: Sides, headed: Roles) -> list[Guess]:
    """Return the guess that an unknown column has the opponent's score, if just one side's is headed."""
    table, column = sides.table, min(headed)
    if len(headed) > 1 or not table.headings[column].number:
        return []
    if table.profile(column).kind not in FIGURES or table.profile(column).has_a_half:
        return []
    beside = [at for at in open_columns(sides) if abs(at - column) == 1]
    others = may_be_scores(sides, table.holding(ColumnKind.NUMBERS, beside))
    pairs = (roles_of_pair(sides, sorted((column, at)), Meaning.SCORE) for at in others)
    return [Guess(each, Trust.ASSUMED, column=min(each)) for each in pairs]


def _is_in_words(table: Table, guess: Guess) -> bool:
    """True if a guess that no heading makes goes by a name, or by words such as `won`."""
    (column, role), *others = guess.roles.items()
    in_words = not any(map(str.isdigit, "".join(table.profile(column).distinct)))
    return guess.trust is not Trust.SAID and not others and (role == "winner" or in_words)


def _is_of_chess(table: Table, guess: Guess) -> bool:
    """True if all of a guess's columns have results such as `1-0`."""
    return all(table.profile(column).kind is ColumnKind.RESULTS for column in guess.roles)


def _without_winners_score(sides: Sides, headed: Roles) -> Roles:
    """Return the headed roles, ignoring a score that is always written from the side of a named winner."""
    if sorted(headed.values()) != ["result", "winner"]:
        return headed
    table, (score, winner) = sides.table, sorted(headed, key=headed.__getitem__)
    is_ahead = len(table.profile(score).texts) > thresholds.FEW and is_always_ahead(table, score)
    return headed | {score: "ignore"} if is_ahead and table.names_the_winner(winner, sides.names) else headed
