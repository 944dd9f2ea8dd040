"""Guessing which two columns of numbers are the two sides' scores."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, zip_longest

import numpy as np

from elobatch.model.frames import Array
from elobatch.read import thresholds, vocabulary
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.propose.sides.guess import Sides
from elobatch.read.values import cells
from elobatch.read.values.outcomes import ABOVE_ANY_DAY, SET_LENGTHS
from elobatch.read.vocabulary import Meaning

Pair = tuple[int, int]


def may_be_scores(sides: Sides, columns: list[int]) -> dict[int, Array]:
    """Return the figures in the first games of each of these columns that may be one side's score."""
    grid, titles = sides.table.grid, sides.table.titles
    columns = [at for at in columns if at < grid.width]  # The sides may stand in derived ones.
    columns = [at for at in columns if not vocabulary.has_word("headings.id_or_number", titles[at])]
    tried = [column for column in columns if not vocabulary.is_word_for("labels.draw", titles[column])]
    tried.sort(key=lambda column: not vocabulary.has_word("labels.score", titles[column]))
    tried = sorted(tried[: 2 * thresholds.MOST_CANDIDATES])
    figures = {column: grid.parse(grid.codes[sides.games, column], cells.number, float) for column in tried}
    return {column: each for column, each in figures.items() if _are_like_scores(sides, column, each)}


def guess_score_pairs(sides: Sides, figures: dict[int, Array]) -> list[Guess]:
    """Return a guess for each pair of these columns that may be the scores, the likeliest first."""
    trust = _disjoint_pairs(sides, figures)
    pairs = sorted(trust)
    goals = {pair: _goal_of(figures[pair[0]], figures[pair[1]]) for pair in pairs}
    sets = [pair for pair in pairs if all(_is_headed_as_a_set(sides.table.title(column)) for column in pair)]
    sets = sets or [pair for pair in pairs if goals[pair] and list(goals.values()).count(goals[pair]) > 1]
    sets = sets if len(sets) > 1 else []
    scores = {pair: roles_of_pair(sides, pair, Meaning.SCORE) for pair in pairs if pair not in sets}
    guesses = [Guess(roles, trust[pair], column=pair[0]) for pair, roles in scores.items()]
    if len(as_sets := sets or pairs) > 1:
        each_set = (roles_of_pair(sides, pair, Meaning.SET) for pair in as_sets)
        roles = {column: role for each in each_set for column, role in each.items()}
        guesses.append(Guess(roles, Trust.ASSUMED if sets else Trust.DOUBTFUL, column=as_sets[0][0]))
    return sorted(guesses, key=lambda guess: -guess.trust)


def _disjoint_pairs(sides: Sides, figures: dict[int, Array]) -> dict[Pair, Trust]:
    """Return the pairs that the columns fall into, each with the trust that it is the score."""
    alike = (pair for pair in combinations(figures, 2) if _likeness(sides, pair))
    alike = (pair for pair in alike if not _are_start_numbers(np.append(*map(figures.__getitem__, pair))))
    alike = (pair for pair in alike if not _are_a_result_and_more(*map(figures.__getitem__, pair)))
    blank = {column: np.isnan(each) for column, each in figures.items()}
    varies = {column: len(set(each[~blank[column]])) > 1 for column, each in figures.items()}
    alike = (pair for pair in alike if varies[pair[0]] or varies[pair[1]] or not any(varies.values()))
    together = (pair for pair in alike if np.mean(blank[pair[0]] == blank[pair[1]]) >= thresholds.MOST)
    trust = {pair: _trust_in(sides, pair, figures[pair[0]], figures[pair[1]]) for pair in together}
    chosen: dict[Pair, Trust] = {}
    for pair in sorted(trust, key=lambda pair: (trust[pair] is not Trust.PROVED, -_likeness(sides, pair))):
        if not any(set(pair) & set(each) for each in chosen):
            chosen[pair] = trust[pair]
    return chosen


def _are_start_numbers(figures: Array) -> bool:
    """True if both sides' figures count the players of a round, each once."""
    known = figures[figures > 0]
    return (
        len(set(known)) == len(known) >= max(thresholds.BEYOND_CHANCE, thresholds.MOST * known.max(initial=0))
    )


def _are_a_result_and_more(ours: Array, theirs: Array) -> bool:
    """True if one column never passes a point in many games and the other often does, as a total would."""
    lower, higher = sorted((ours, theirs), key=np.nanmax)
    return bool(np.nanmax(lower) == 1 and (higher > 1).sum() >= thresholds.BEYOND_CHANCE)


def _are_like_scores(sides: Sides, column: int, figures: Array) -> bool:
    """True for figures of a modest size that are no counter, and no player's own number."""
    known = figures[~np.isnan(figures)]
    # Smaller fractions are odds or shares.
    may_be_points = column in sides.between and len(sides.between) <= thresholds.FEW
    has_a_fraction = (2 * known % 1 > 0) & ~(may_be_points & (known >= ABOVE_ANY_DAY))
    # One slip in a long list must be reported, and not hide all its games.
    slips = np.count_nonzero((known > thresholds.HIGHEST_SCORE) | has_a_fraction)
    if not len(known) or slips > thresholds.RARELY * len(known):
        return False
    is_a_winners = len(set(known)) == 1 and known[0] in SET_LENGTHS
    if len(known) < thresholds.BEYOND_CHANCE or is_a_winners:
        return True
    if (np.diff(known) >= 0).all() and len(set(known)) > 2:
        return False
    for named in sides.names:
        players = sides.table.grid.codes[sides.games, named][~np.isnan(figures)]
        recurrences = len(players) - len(set(players))
        is_their_own = len(set(players)) == len(set(zip(players, known, strict=True)))
        if recurrences >= thresholds.BEYOND_CHANCE and is_their_own:
            return False
    return True


def _likeness(sides: Sides, pair: Pair) -> int:
    """Return how much two columns look like the same thing for each side, by heading and by position."""
    table = sides.table
    titles = [table.title(column).lower() for column in pair]
    words = [vocabulary.words_in(table.title(column)) for column in pair]
    one_word_apart = len(words[0]) == len(words[1]) > 1 and sum(map(str.__ne__, *words)) == 1
    one_letter_apart = len(titles[0]) == len(titles[1]) > 1 and sum(map(str.__ne__, *titles)) <= 1
    left, right = (min(sides.names), max(sides.names)) if len(sides.names) > 1 else (-1, -1)
    apart = abs(sides.second[0] - sides.first[0]) if sides.first else 0
    follow_names = pair[1] - pair[0] == apart or pair[0] - left == right - pair[1]
    between = range(pair[0] + 1, pair[1])
    are_neighbours = len(between) < 2 and all(len(table.profile(column).distinct) < 2 for column in between)
    called = {sides.side_called(table.title(column)) for column in pair}
    if len(called) == 2 and None in called and all(words) and set(words[0]).isdisjoint(words[1]):
        return 0  # One is a side's, and the other is headed as something else altogether.
    are_opposed = called == {0, 1}
    is_repeated = bool(titles[0]) and titles[0] == titles[1] and follow_names
    return (
        2 * (one_word_apart or one_letter_apart)
        + 3 * is_repeated
        + are_opposed
        + follow_names
        + 2 * are_neighbours
    )


def _goal_of(ours: Array, theirs: Array) -> int:
    """Return the usual length of a set, such as 11, if two columns' higher figure is mostly that. Or 0."""
    tops = np.fmax(ours, theirs)[ours + theirs > 0]
    return next((goal for goal in SET_LENGTHS if 2 * (tops == goal).sum() > len(tops)), 0)


def _is_headed_as_a_set(title: str) -> bool:
    """True for a heading such as `Set 1 A`, `game2_red` or `S1B`."""
    words = vocabulary.words_in(title)
    is_set = vocabulary.has_word("headings.set", title) or bool({"game", "g", "s"} & set(words))
    return is_set and len(words) > 2 and any(map(str.isdigit, words))


def roles_of_pair(sides: Sides, pair: Sequence[int], meaning: Meaning) -> dict[int, str]:
    """Return the roles of a pair, as their headings say, or else in the order of the names."""
    table = sides.table
    titles = list(map(table.title, pair))
    clues = (
        list(map(sides.side_called, titles)),
        [table.side_of(column).number - 1 for column in pair],
        list(map(_ours_or_theirs, titles)),
        [sides.side_with_initial(each) for each in _differing_letters(*titles)],
        [int(digit) - 1 for title in titles for digit in re.findall("^[TtPp]([12])", title)],
    )
    called = next((each for each in clues if each in ([0, 1], [1, 0])), None)
    is_turned = called == [1, 0] if called else sides.names != sorted(sides.names)
    return {at: sides.role(side, meaning) for side, at in enumerate(pair[::-1] if is_turned else pair)}


def _differing_letters(title: str, other: str) -> tuple[str, ...]:
    """Return the one letter in which two headings differ, from each, as in `WRes` and `BRes`. Or none."""
    differing = [pair for pair in zip_longest(title, other, fillvalue="") if pair[0] != pair[1]]
    return differing[0] if len(differing) == 1 else ()


def has_fractions(figures: Array) -> bool:
    """True if most figures are neither whole nor halves, so that they may as well be accuracies."""
    return bool(2 * np.count_nonzero(2 * figures % 1 > 0) > np.count_nonzero(figures > 0))


def _trust_in(sides: Sides, pair: Pair, ours: Array, theirs: Array) -> Trust:
    """Return PROVED if the figures share out the same points in every game, or another column agrees."""
    both = ~np.isnan(ours + theirs)
    if has_fractions(ours):
        return Trust.DOUBTFUL
    if both.mean() < thresholds.MOST and not sides.are_beyond_doubt:
        return Trust.DOUBTFUL  # In a few rows, any two columns may add up.
    total, count = Counter((ours + theirs)[both].tolist()).most_common(1)[0] if both.any() else (0, 0)
    # Teams' totals may stand among games of chess. Flags such as `Home won` and `Drawn` are often both 0.
    are_of_chess = total == 1 and np.mean((ours + theirs)[both] == 0) < thresholds.SOME
    is_shared_out = count >= (thresholds.MOST if are_of_chess else thresholds.NEARLY_ALL) * both.sum()
    if is_shared_out and (total == 1 or (count >= thresholds.FEW and len(set(ours[both])) > 1)):
        return Trust.PROVED
    if _is_borne_out(sides, pair, sides.games[both], np.sign(ours - theirs)[both]):
        return Trust.PROVED
    if _is_parted_by_versus(sides, pair):
        return Trust.PROVED
    unsided = (sides.table.title(at) for at in pair if not sides.table.headings[at].names_a_side)
    is_headed = all(vocabulary.has_word("labels.score", title) for title in unsided)
    are_opposed = {sides.side_called(sides.table.title(column)) for column in pair} == {0, 1}
    ones, twos = (sides.table.title(column) for column in pair)
    are_opposed |= bool(re.match("[tp]1", ones, re.I)) and twos == ones.replace("1", "2")  # `T1Score`
    return Trust.DOUBTFUL if not is_headed else Trust.PROVED if are_opposed else Trust.ASSUMED


def _is_parted_by_versus(sides: Sides, pair: Pair) -> bool:
    """True for the figures of `Owls | 3 | v | 1 | Bats`."""
    if list(sides.between) != [pair[0], pair[0] + 1, pair[1]]:
        return False
    marks = sides.table.profile(pair[0] + 1).distinct
    return bool(marks) and all(
        each in ("-", ":") or vocabulary.is_word_for("words.versus", each) for each in marks
    )


def _is_borne_out(sides: Sides, pair: Pair, rows: Array, leads: Array) -> bool:
    """True if a column has one code for each outcome, as `H`, `D` and `A` beside the goals."""
    table, outcomes = sides.table, len(set(leads))
    if len(rows) < thresholds.BEYOND_CHANCE or outcomes < 2:
        return False
    for column in range(table.grid.width):
        codes = table.grid.codes[rows, column]
        if column not in pair and len(set(codes)) == len(set(zip(codes, leads, strict=True))) == outcomes:
            is_of_half_time = table.title(column).upper().startswith("HT")
            return not (is_of_half_time or table.is_harmless(column))
    return False


def _ours_or_theirs(title: str) -> int | None:
    """Return 0 for a heading such as `My score` or `For`, 1 for `Games lost` or `Against`, or else None."""
    fits = [vocabulary.has_word(key, title) for key in ("words.ours", "words.theirs")]
    return fits.index(True) if sum(fits) == 1 else None
