"""Working out what an unknown notation's marks mean, from the mirror and the players' totals."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import product

import numpy as np

from elobatch.model.events.sport import CHESS
from elobatch.model.frames import Array
from elobatch.model.inputs.grid import BLANK
from elobatch.model.text import squash
from elobatch.read import thresholds
from elobatch.read.propose.crosstables.mirrored_rounds import Round, find_mirrored_rounds
from elobatch.read.propose.headings import free_columns
from elobatch.read.propose.proposal import Guess, Trust
from elobatch.read.recipes.roles import Roles
from elobatch.read.table import Table
from elobatch.read.values import cells
from elobatch.read.values.outcomes import SCORES, read_outcome
from elobatch.read.vocabulary import Meaning

_COLOUR_PAIRS = ("wb", "wz", "ws", "bn", "bp", "vs", "hs", "bc")
"""The initials of White and Black, in several languages."""
_FORFEIT_SIGN = r"(?<![\w#])[01+-] ?((k|kl|f|ff|wo)\b|\*)"
"""A win or a loss with the letters that programs put after a forfeit."""

Scoring = dict[str, float]
"""What each mark scores. A mark is a word without its colour."""


class _Notation:
    """The words of some rounds, taken apart into colours and marks."""

    def __init__(self, rounds: list[Round]) -> None:
        self.rounds = rounds
        seats = [(each.words, *seat) for each in rounds for seat in enumerate(each.opponents.tolist())]
        self.pairs = [(words[own], words[other]) for words, own, other in seats if other >= 0]
        unpaired = {words[own] for words, own, other in seats if other < 0}
        self.byes = {word for word in unpaired if word and "#" not in word}
        self.colour_of, self.mark_of = _without_colours(self.pairs)
        self.mark_of |= {word: word for word in self.byes}

    def scorings(self) -> list[Scoring]:
        """Return every scoring in which opposite marks share a point, or none if there are too many."""
        met = Counter((self.mark_of[ours], self.mark_of[theirs]) for ours, theirs in self.pairs)
        opposite = dict(pair for pair, _ in reversed(met.most_common()))
        free = sorted({min(pair) for pair in opposite.items() if pair[0] != pair[1]}) + sorted(self.byes)
        if len(free) > thresholds.MOST_MARKS:
            return []
        choices = (dict(zip(free, each, strict=True)) for each in product((0, 0.5, 1), repeat=len(free)))
        return [{mark: 1 - way.get(other, 0.5) for mark, other in opposite.items()} | way for way in choices]

    def totals(self, scorings: list[Scoring]) -> Array:
        """Return each player's total under each scoring, a row for each scoring."""
        marks = np.array([[self.mark_of.get(word, "") for word in each.words] for each in self.rounds])
        counts = np.array([(marks == mark).sum(axis=0) for mark in scorings[0]])
        return np.asarray(np.array([list(each.values()) for each in scorings]) @ counts)

    def rare_marks(self, scoring: Scoring) -> set[str]:
        """Return the marks of a win or a loss that are not the commonest for it, and so may be forfeits."""
        counts = Counter(self.mark_of[word] for word, _ in self.pairs)
        commonest = {scoring[mark]: mark for mark, _ in reversed(counts.most_common())}
        return {mark for mark in counts if scoring[mark] != 0.5} - set(commonest.values())

    def words(self, scoring: Scoring, forfeits: Collection[str] = ()) -> tuple[tuple[str, str], ...]:
        """Return each word with its meaning, as a recipe has them."""
        words = []
        for word, mark in sorted(self.mark_of.items()):
            sign = ("- +" if mark in forfeits else "0½1")[int(2 * scoring[mark])]
            pairing = "-" if word in self.byes else f"#{self.colour_of.get(word, '')}"
            words.append((word, pairing + sign))
        return tuple(words)


def guess_notation(table: Table, named: int) -> list[Guess]:
    """Return guesses at the rounds of a crosstable and what their cells mean, or none if nothing mirrors."""
    codes = table.grid.codes[table.rows]
    rows = table.rows[(codes[:, named] != BLANK) & (np.count_nonzero(codes, axis=1) > 2)]
    if not thresholds.FEW < len(rows) <= thresholds.MOST_PLAYERS or not table.profile(named).is_all_different:
        return []
    notation = _Notation(find_mirrored_rounds(table, rows, named))
    scorings = notation.scorings() if len(notation.pairs) >= 2 * thresholds.FEW else []
    if not scorings:
        return []
    roles = {at: "round-part" for each in notation.rounds for at in each.columns}
    roles |= {each.columns[0]: "round" for each in notation.rounds}
    if (numbers := notation.rounds[0].numbered_in) is not None:
        roles |= dict.fromkeys(table.columns(Meaning.NUMBER), "ignore") | {numbers: "number"}
    if proof := _proved_by_totals(table, rows, notation.totals(scorings), roles):
        scoring, trust = scorings[proof[0]], Trust.PROVED
        roles[proof[1]] = "points"
    else:
        usual = {mark: _usual_score(mark) for mark in scorings[0]}
        usual |= {word: usual[word] or 0 for word in notation.byes}
        scoring = next((each for each in scorings if each == usual), {})
        trust = Trust.PROVED if all(re.fullmatch("# [10½]", each) for each in usual) else Trust.ASSUMED
    if not scoring:
        return []
    first = notation.rounds[0].columns[0]
    guess = Guess(roles, trust, "unknown-result.codes", first, notation.words(scoring))
    if not (rare := notation.rare_marks(scoring)):
        return [guess]
    if all(re.search(_FORFEIT_SIGN, mark) for mark in rare):
        return [guess._replace(words=notation.words(scoring, rare))]
    # Neither the mirror nor the totals can tell a forfeit from a game.
    doubt = guess._replace(trust=Trust.DOUBTFUL)
    return [doubt._replace(words=notation.words(scoring, rare)), doubt]


def _proved_by_totals(table: Table, rows: Array, totals: Array, taken: Roles) -> tuple[int, int] | None:
    """Return the one row of `totals` that a column of the table bears out, and that column, or None."""
    columns = {*free_columns(table, Meaning.SCORE), *table.columns(Meaning.POINTS)}
    for column in sorted(columns - taken.keys()):
        stated = table.cells(column, rows).parse(lambda text: cells.number(text) or 0, float)
        right = (totals == stated).mean(axis=1)
        if right.max() >= thresholds.NEARLY_ALL and (right == right.max()).sum() == 1:
            return int(right.argmax()), column
    return None


def _without_colours(pairs: list[tuple[str, str]]) -> tuple[dict[str, str], dict[str, str]]:
    """Return the colour in each word, if two letters are opposed in most games, and each word's mark."""
    colours, marks = {}, {word: word.lower() for word, _ in pairs}
    for letters in _COLOUR_PAIRS:
        opposed = sum(letters[0] in marks[ours] and letters[1] in marks[theirs] for ours, theirs in pairs)
        if 2 * opposed >= thresholds.NEARLY_ALL * len(pairs):
            # Black is looked for first, as the `w` of `12bw` is a win.
            for letter, colour in ((letters[1], "b"), (letters[0], "w")):
                for word in [each for each in marks if letter in marks[each] and each not in colours]:
                    colours[word], marks[word] = colour, marks[word].replace(letter, "", 1)
            break
    return colours, marks


def _usual_score(mark: str) -> float | None:
    """Return what a mark such as `+`, `0.5` or `W` scores elsewhere, or None."""
    bare = cells.with_halves(mark.replace("#", " ")).strip(" ()/:,;")
    outcome = read_outcome(bare, CHESS) if squash(bare) else None
    return SCORES.get(bare, outcome.first if outcome else None)
