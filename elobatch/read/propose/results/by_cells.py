"""The ways in which a game list may give its result, judging by the cells."""

import re
from itertools import chain
from statistics import mode

import numpy as np

from elobatch.model.events.sport import Sport
from elobatch.read import thresholds, vocabulary
from elobatch.read.columns.profile import FIGURES, ColumnKind
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.results.codes import DRAW, guess_codes, role_of_result
from elobatch.read.propose.results.deciders import is_plainly_level
from elobatch.read.propose.results.score_pairs import (
    guess_score_pairs,
    has_fractions,
    may_be_scores,
    roles_of_pair,
)
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values.outcomes import (
    SET_LENGTHS,
    is_chess_result,
    is_result_in_words,
    lead_in,
    score_in,
    sets_in,
    winner_in,
)
from elobatch.read.values.pairing_forms import result_of_verb
from elobatch.read.values.remarks import says_drawn
from elobatch.read.vocabulary import Meaning


def open_columns(sides: Sides, *meanings: Meaning) -> list[int]:
    """Return the unknown columns that may hold results, and those that have one of `meanings`."""
    table = sides.table
    for_sides = (word for column in sides.names for word in vocabulary.words_in(table.title(column)))
    for_a_team = vocabulary.known("headings.team").union(for_sides)

    def may_hold_results(column: int) -> bool:
        if table.headings[column].meaning is Meaning.ROUND:
            return bool(table.headings[column].number)
        if any(is_chess_result(text) and score_in(text) == 0.5 for text in table.profile(column).distinct):
            return True
        words = vocabulary.words_in(table.title(column))
        harmless = vocabulary.known("labels.harmless").intersection(words)
        # A Team is harmless, but `Team 1 score` is not.
        return not table.is_harmless(column) or set() < harmless <= for_a_team

    free = free_columns(table, Meaning.ROUND, *meanings)
    return [column for column in free if column not in sides.guess.roles and may_hold_results(column)]


def guess_plain_results(sides: Sides, free: list[int], sport: Sport, headed: Roles) -> list[Guess]:
    """Return a guess for each of the `free` columns that can hardly be anything but a result."""
    guesses = [guess for column in free for guess in _as_a_result(sides, column, sport, headed)]
    if not headed and _are_each_sides_words(sides, pair := [min(each.roles) for each in guesses]):
        guesses = [Guess(roles_of_pair(sides, pair, Meaning.RESULT), Trust.ASSUMED, column=pair[0])]
    return guesses + _as_scores(sides, sides.table.holding(ColumnKind.SCORES, free), headed)


def _are_each_sides_words(sides: Sides, columns: list[int]) -> bool:
    """True for two columns of which one says `won` or `W` wherever the other says `lost` or `L`."""
    if len(set(columns)) != 2 or len(columns) != 2:
        return False
    ours, theirs = (sides.table.cells(column, sides.games) for column in columns)
    if not all(map(is_result_in_words, filter(None, [*ours.texts, *theirs.texts]))):
        return False
    totals = ours.parse(score_in, float) + theirs.parse(score_in, float)
    return set(totals[~np.isnan(totals)]) == {1}


def _as_a_result(sides: Sides, column: int, sport: Sport, headed: Roles) -> list[Guess]:
    """Return the guess that a column has winners' names, words such as `won`, or chess results, if it has."""
    table, title = sides.table, sides.table.title(column)
    profile, side = table.profile(column), sides.side_called(title)
    if table.names_the_winner(column, sides.names):
        return [] if "winner" in headed.values() else _winner_or_loser(table, column, headed)
    if headed and not sport.scores and any(map(is_chess_result, table.cells(column).texts)):
        return [Guess({column: "result"}, Trust.PROVED, column=column)]  # It may be a return game.
    role = "result" if headed else role_of_result(sides, column)
    if headed and any(verbs := list(map(result_of_verb, profile.distinct))):
        return guess_codes(sides, column) if "0-1" in verbs else []
    in_words = all(map(is_result_in_words, profile.distinct))
    # Beside a column that counts the other side's wins, a 1 is a count too.
    counted = (at for at in table.holding(ColumnKind.NUMBERS, free_columns(table)) if at != column)
    is_a_count = any(vocabulary.has_word("labels.tallies", table.title(at)) for at in counted)
    says_won = profile.is_yes_or_no and vocabulary.has_word("words.win", title) and not is_a_count
    is_telling = len(profile.distinct) > 1 or bool(
        profile.texts and vocabulary.has_word("headings.result", title)
    )
    if (in_words and is_telling) or (says_won and (side is None or not headed)):
        is_sure = side is not None or (in_words and column in sides.between and sides.are_beyond_doubt)
        return [Guess({column: role}, Trust.PROVED if is_sure else Trust.ASSUMED, column=column)]
    if profile.kind is not ColumnKind.RESULTS or in_words:
        return []
    # Under headings that are not known, Black may stand first.
    is_sure = table.heading_row is None or sides.guess.trust is Trust.SAID or column in sides.between
    return [Guess({column: role}, Trust.PROVED if is_sure else Trust.ASSUMED, column=column)]


def _winner_or_loser(table: Table, column: int, headed: Roles) -> list[Guess]:
    """Return guesses for a column that names one of each row's sides, who may as well have served first."""
    title = table.title(column)
    won = vocabulary.has_word(("words.win", "sides.winner"), title)
    won |= all(winner_in(text) != text or says_drawn(text) for text in table.profile(column).distinct)
    lost = vocabulary.has_word(("words.loss", "sides.loser"), title)
    if won != lost:
        words = (("", DRAW),) * _says_blanks_are_draws(title)
        return [Guess({column: "winner" if won else "loser"}, Trust.PROVED, column=column, words=words)]
    if table.heading_row is None or (headed and all(is_always_ahead(table, each) for each in headed)):
        return [Guess({column: "winner"}, Trust.ASSUMED, column=column)]
    roles = () if headed else ("winner", "loser")
    return [Guess({column: role}).doubted("result-columns.who", column) for role in roles]


def _says_blanks_are_draws(title: str) -> bool:
    """True for a heading such as `Winner (blank if draw)`."""
    clauses = re.split("[;,()]", title)
    keys = ("words.blank", "labels.draw")
    return any(all(vocabulary.has_word(key, clause) for key in keys) for clause in clauses)


def is_always_ahead(table: Table, column: int) -> bool:
    """True if every score in a column has the higher figure first."""
    return all(lead_in(sets_in(text)) > 0 for text in table.profile(column).distinct or [""])


def _as_scores(sides: Sides, columns: list[int], headed: Roles) -> list[Guess]:
    """Return the guesses for columns of scores such as `3-1`: each is the result, or they are sets."""
    table = sides.table
    if any(role.endswith("set") for role in headed.values()):
        return [Guess(headed | {column: "set"}, Trust.ASSUMED, column=column) for column in columns]
    if len(columns) == 2:
        ours, theirs = (map(sets_in, table.cells(column, sides.games).parse(str)) for column in columns)
        mirror = [own == [each[::-1] for each in other] for own, other in zip(ours, theirs, strict=True)]
        if 2 * sum(mirror) > len(mirror):
            return [Guess({columns[0]: "result", columns[1]: "ignore"}, Trust.PROVED, column=columns[0])]
    guesses = []
    is_a_set = (len(sets_in(text)) < 2 for column in columns for text in table.profile(column).distinct)
    if len(columns) > 1 and not headed and all(is_a_set):
        guesses.append(Guess(dict.fromkeys(columns, "set"), Trust.ASSUMED, column=columns[0]))
        if _go_to_one_figure(table, columns):
            return guesses
    for column in columns:
        is_sure = column in sides.between and sides.are_beyond_doubt
        guesses.append(Guess({column: "result"}, Trust.PROVED if is_sure else Trust.ASSUMED, column=column))
    return guesses


def _go_to_one_figure(table: Table, columns: list[int]) -> bool:
    """True if most scores in each column are won with the same figure, such as 11, so that all are sets."""
    tops = ([max(chain([0], *sets_in(text))) for text in table.profile(at).texts] for at in columns[:2])
    usual = {mode(each) for each in tops}
    return (
        len(usual) == 1
        and min(usual) in SET_LENGTHS[1:]
        and len(table.profile(columns[0]).texts) > thresholds.FEW
    )


def guess_several_games(table: Table, guesses: list[Guess]) -> list[Guess]:
    """Return the guess that each column of results is a game of its own, if there are several."""
    roles: Roles = {}
    for column in table.holding(ColumnKind.RESULTS, (at for each in guesses for at in each.roles)):
        pair = (table.cells(at).parse(score_in, float) for at in (column - 1, column))
        totals = np.add(*pair) if column - 1 in roles else np.zeros(1)
        if set(totals[~np.isnan(totals)]) != {1}:  # Otherwise it is the same game from the other side.
            roles[column] = "result"
    return [Guess(roles).doubted("result-columns", second) for second in list(roles)[1:2]]


def guess_ticks(sides: Sides, free: list[int]) -> list[Guess]:
    """Return the guess that each side has a column, such as `White won`, in which its wins are ticked."""
    table = sides.table
    headed = (column for column in free if vocabulary.has_word("words.win", table.title(column)))
    wins = {sides.side_called(table.title(at)): at for at in headed if table.profile(at).is_yes_or_no}
    roles = {wins[side]: sides.role(side, Meaning.RESULT) for side in (0, 1) if side in wins}
    if len(roles) == 2:
        return [Guess(roles, Trust.PROVED, column=wins[0])]
    # A log may have a column for each of Won and Lost.
    lost = [
        at
        for at in free
        if vocabulary.is_word_for("words.loss", table.title(at)) and table.profile(at).is_yes_or_no
    ]
    if None not in wins or len(lost) != 1:
        return []
    roles = {wins[None]: sides.role(0, Meaning.RESULT), lost[0]: sides.role(1, Meaning.RESULT)}
    return [Guess(roles, Trust.PROVED, column=lost[0], words=(("1 :", "1-0"), (": 1", "0-1")))]


def guess_bare_figures(sides: Sides, figures: list[int], free: list[int]) -> list[Guess]:
    """Return guesses from what may as well be something else: a number for each side, or a few codes."""
    numbers = may_be_scores(sides, [at for at in figures if sides.table.profile(at).kind in FIGURES])
    pairs = guess_score_pairs(sides, numbers)
    if proved := [each for each in pairs if each.trust is Trust.PROVED]:
        return proved
    unpaired = {*free, *numbers}.difference(*(each.roles for each in pairs))
    unpaired.difference_update(sides.table.holding(ColumnKind.COUNTER, unpaired))
    codes = [guess for column in sorted(unpaired) for guess in guess_codes(sides, column)]
    # What has no heading for it is taken only if nothing else could be the result.
    if len(numbers) == 2 and not codes and not any(map(has_fractions, numbers.values())):
        pairs = [each._replace(trust=Trust.ASSUMED) for each in pairs]
    elif pairs:  # A bare 1 or 0 may be any flag.
        flags = [
            each for each in codes if not (each.words or sides.table.profile(min(each.roles)).has_a_half)
        ]
        codes = [each.at_most(Trust.DOUBTFUL) if each in flags else each for each in codes]
    guesses = sorted([*pairs, *codes], key=lambda each: -each.trust)
    return guesses if sides.are_beyond_doubt else [each.at_most(Trust.FAR_FETCHED) for each in guesses]


def guess_verb_between(sides: Sides) -> list[Guess]:
    """Return the guess that the first side won, if every row has a word such as `beat` between the two."""
    table = sides.table
    between = free_columns(table) if sides.first else []
    for column in (at for at in between if max(sides.first) < at < min(sides.second)):
        texts = table.cells(column, sides.games).texts
        if all(len(text) > 1 and vocabulary.is_word_for(("words.beat", "words.win"), text) for text in texts):
            roles = dict.fromkeys(sides.first, "winner") | dict.fromkeys(sides.second, "loser")
            return [
                Guess(roles | {column: "result"}, Trust.PROVED, words=tuple((each, "1-0") for each in texts))
            ]
    return []


def guess_by_order(sides: Sides, free: list[int]) -> list[Guess]:
    """Return the two readings of a list with no result: the first side won, or the second did.

    There are none if the `free` columns seem to hold a result after all, which was only not understood.
    """
    table = sides.table
    if not sides.first or any(table.headings[column].number for column in sides.names):
        return []  # Home is not always the winner.
    numbers = (table.profile(at).texts for at in table.holding(ColumnKind.NUMBERS, free))
    small = [texts for texts in numbers if not any(re.match("[0-9]{4}", text) for text in texts)]
    # A column with nothing but draws leaves open who won the other games.
    kinds = {each.kind for each in map(table.profile, free) if not all(map(is_plainly_level, each.distinct))}
    if len(small) > 1 or kinds & {ColumnKind.RESULTS, ColumnKind.SCORES, ColumnKind.POINTS}:
        return []
    orders = (sides.first, sides.second), (sides.second, sides.first)
    roles = [dict.fromkeys(won, "winner") | dict.fromkeys(lost, "loser") for won, lost in orders]
    if not sides.are_beyond_doubt:  # In many games, somebody would both win and lose.
        are_few = len(sides.games) < thresholds.BEYOND_CHANCE
        return [Guess(each, Trust.FAR_FETCHED) for each in roles if are_few]
    if "".join(table.title(column)[:1].lower() for column in sides.names) in ("wl", "wwll"):
        return [Guess(roles[0], Trust.ASSUMED)]  # The headings are like `W1, W2, L1, L2`.
    says_won = [
        all(vocabulary.is_word_for("words.win", table.title(at)) for at in each) for each in orders[0]
    ]
    if sum(says_won) == 1:
        return [Guess(roles[says_won.index(True)], Trust.PROVED)]
    return [Guess(each, Trust.DOUBTFUL) for each in roles]
