"""A result as a game list gives it: `1-0`, `+:-`, `3-1`, `6-4 3-6 7-6(5)`."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from elobatch.model.events.sport import MATCHES, Sport
from elobatch.model.frames import Array
from elobatch.model.ratings.codes import GameKind
from elobatch.model.text import fold
from elobatch.read import vocabulary
from elobatch.read.values import cells
from elobatch.read.values.remarks import Status, status_mentioned_in, tells_the_ending

SCORES = {"1": 1, "½": 0.5, "=": 0.5, "0": 0, "+": 1, "-": 0}

_WALKOVERS, _DEFAULTS = {"1", "w/o", "wo"}, {"def", "default", "dft", "bye"}
"""What stands for each side's score in a forfeit such as `1-def`."""
_DOUBTFUL_ASIDES = ("words.marks_of_forfeits", "words.bye", "words.postponed", "words.broken_off")
RESULTS_WITHOUT_A_DASH = ("1 0", "0 1", "½ ½")

ABOVE_ANY_DAY = 32
SET_LENGTHS = (4, 6, 9, 11, 15, 21, 25)
POINTS = r"(?:1/2|0[.,]5|[0-9]{1,3}|½)"
"""One side's figure in a result."""
TWO_FIGURES = rf"{POINTS} ?[-–:] ?{POINTS}"
SCORE = r"([0-9]{1,3}) ?[-:/x] ?([0-9]{1,3})"
_FIGURES_AND_WORDS = re.compile(
    rf"(?:(?P<before>[^\W\d½]+),? )?(?P<figures>{TWO_FIGURES})(?:,? \(?(?P<after>[^\d()½]+)\)?)?"
)
_WITH_A_DECIDER = re.compile(rf"(?P<sets>.+?)[ ,;]+[(\[]?[smc]?tb[.:]? ?(?P<decider>{SCORE})[)\]]?")
_POINTS_OF_A_DECIDER = 10
_TIE_BREAK = re.compile(r"(?<![0-9])(7 ?[-:/] ?6|6 ?[-:/] ?7) ?\([0-9 :/-]{1,7}\)")


class ParsedResult(NamedTuple):
    """A game's kind and both sides' scores. A negative kind marks a result that cannot be used."""

    kind: int
    first: float
    """The first side's score."""
    second: float


OUTCOME = np.dtype([("kind", np.int8), ("first", np.float32), ("second", np.float32)])
NOT_PLAYED = ParsedResult(GameKind.NOT_PLAYED, math.nan, math.nan)
UNREADABLE = ParsedResult(-1, math.nan, math.nan)
RETIRED = ParsedResult(-2, math.nan, math.nan)
"""The score does not say who won."""
REPORTED = ParsedResult(-3, math.nan, math.nan)
"""Another cell of the game already has an error."""


@lru_cache(maxsize=4096)
def read_outcome(text: str, sport: Sport) -> ParsedResult | None:
    """Parse a result into the game's kind and both scores, or return None if it is none in that sport."""
    if len(text) > 100:
        return None
    if outcome := _result_in_words(text, sport):
        return outcome
    if outcome := _result_with_words(text, sport):
        return outcome
    text, forfeit = without_forfeit_word(cells.plain(text))
    outcome = _chess_result(cells.with_halves(text))
    # As scores, 0-0 and 1-1 are draws.
    if sport.scores and (outcome is None or (outcome.kind is GameKind.PLAYED and not forfeit)):
        outcome = _match_result(text) or outcome or _result_in_points(text)
    if outcome is None or not forfeit:
        return outcome
    return None if outcome.kind is GameKind.NOT_PLAYED else outcome._replace(kind=GameKind.FORFEIT)


def score_in(text: str) -> float:
    """Return the first side's score by a result of any sport, or NaN."""
    return (read_outcome(text, MATCHES) or NOT_PLAYED).first


def turn_round(outcomes: Array, chosen: Array | slice = slice(None)) -> None:
    """Exchange the two sides' scores in the chosen outcomes, in place."""
    outcomes[["first", "second"]][chosen] = outcomes[["second", "first"]][chosen].copy()


def is_result(text: str) -> bool:
    """True if the text is a result of any sport, in figures or signs.

    `W` or `win` may as well be a heading.
    """
    return not text.isalpha() and read_outcome(text, MATCHES) not in (None, NOT_PLAYED)


def is_result_in_words(text: str) -> bool:
    """True if the text is a word or letter for a win, a draw or a loss."""
    return vocabulary.is_word_for(("words.win", "words.draw", "words.loss"), text)


def sets_in(text: str) -> list[tuple[int, int]]:
    """Return the two figures of each set in a score, leaving out tie-breaks and half-time scores."""
    written = re.findall(SCORE, _without_asides(cells.plain(text)))
    return [(int(ours), int(theirs)) for ours, theirs in written]


def lead_in(sets: list[tuple[int, int]]) -> int:
    """Return how many more sets the first side won than the second, which is negative if it won fewer."""
    return sum((ours > theirs) - (ours < theirs) for ours, theirs in sets)


def _result_in_words(text: str, sport: Sport) -> ParsedResult | None:
    """Parse a word for a win, a loss, a postponement or a retirement, or return None."""
    if not re.search(r"[^\W\d½]", text):
        return None
    if vocabulary.is_word_for("words.postponed", text):
        return NOT_PLAYED
    if sport.scores and not vocabulary.known("words.retired").isdisjoint(fold(text).split()):
        return RETIRED
    won, lost = vocabulary.is_word_for("words.win", text), vocabulary.is_word_for("words.loss", text)
    return ParsedResult(GameKind.PLAYED, won, lost) if won or lost else None


def _result_with_words(text: str, sport: Sport) -> ParsedResult | None:
    """Parse figures beside words that add nothing to them, as in `W 2-1` and `1-0 (time)`, or return None."""
    found = _FIGURES_AND_WORDS.fullmatch(text)
    if not found or bool(found["before"]) == bool(found["after"]):
        return None
    words, outcome = found["before"] or found["after"], read_outcome(found["figures"], sport)
    if outcome is None or outcome.kind is not GameKind.PLAYED:
        return None
    agreeing = {1: "words.win", 0.5: "words.draw", 0: "words.loss"}[outcome.first]
    return outcome if vocabulary.is_word_for(agreeing, words) or tells_the_ending(words) else None


def without_points_of_sets(text: str) -> str:
    """Return `3:1` for table tennis's `3:1 8 -4 12 3`, which has the loser's points in each set."""
    found = re.fullmatch(r"(([0-4])[-:]([0-4]))((?: [+-]?[0-9]{1,2},?)+)", text)
    return found[1] if found and len(found[4].split()) == int(found[2]) + int(found[3]) else text


def _with_decider_as_a_set(text: str) -> str:
    """Return `6-4 3-6 10-8` for `6-4 3-6 tb 10-8`. A tie-break that may be a set's own stays as it is."""
    found = _WITH_A_DECIDER.fullmatch(text)
    sets = sets_in(found["sets"]) if found else []
    if not found or not sets or lead_in(sets) or any(ours == theirs for ours, theirs in sets):
        return text
    may_end_the_set = sorted(sets[-1]) == [6, 7] and max(*sets_in(found["decider"])[0]) < _POINTS_OF_A_DECIDER
    return text if may_end_the_set else f"{found['sets']} {found['decider']}"


def _changes_nothing(aside: str) -> bool:
    """True unless what follows a score in brackets says, or may say, that the game does not count."""
    is_doubtful = "?" in aside or vocabulary.is_word_for(_DOUBTFUL_ASIDES, aside)
    return not is_doubtful and status_mentioned_in(aside) in (None, Status.DRAW)


def _without_asides(text: str) -> str:
    """Return a score without bracketed tie-breaks, half-time score, sets behind a total, or `aet`.

    Goals that a program wrote as `5.0` become `5`.
    """
    text = re.sub(r"(?<=[0-9])\.0+(?![0-9])", "", text)
    text = _with_decider_as_a_set(without_points_of_sets(text))
    worded = re.fullmatch(rf"({SCORE}) ?(?P<word>\D+)", text)
    if worded and vocabulary.is_word_for("words.extra_time", worded["word"]):
        return worded[1]
    aside = re.fullmatch(rf"{SCORE} ?\((?P<words>.*)\)", text)
    if aside and _changes_nothing(aside["words"]):
        return text.partition("(")[0]  # The brackets hold the half-time score, or the sets.
    return _TIE_BREAK.sub(r"\1", text)


@lru_cache(maxsize=4096)
def is_chess_result(text: str) -> bool:
    """True for `1-0`, `0-1` or `½-½` in any spelling, which can hardly be anything else."""
    return len(text) < 12 and bool(re.fullmatch("1 ?[-:] ?0|0 ?[-:] ?1|½ ?[-:] ?½", cells.with_halves(text)))


@lru_cache(maxsize=4096)
def match_total(text: str) -> float | None:
    """Return the sum of both sides' points in a team's result, such as `2½ : 1½`, or None."""
    sides = [cells.number(side.strip()) for side in re.split("[-:]", cells.plain(text))]
    return sum(side or 0 for side in sides) if len(sides) == 2 and None not in sides else None


def without_forfeit_word(text: str) -> tuple[str, bool]:
    """Return the result without any word for a forfeit, such as `w.o.`, and whether it had one."""
    inner = re.fullmatch(r"(.*)\(([a-z. /]+)\)(.+)", text)
    if inner and vocabulary.is_word_for("words.forfeit", inner[2]):
        return inner[1] + inner[3], True
    marks = re.split(" ?[-:] ?", text)
    if len(marks) == 2 and set() < set(marks) - _WALKOVERS <= _DEFAULTS:
        return "-".join("0" if mark in _DEFAULTS else "1" for mark in marks), True
    if re.fullmatch("[0-9]+f ?[-:] ?[0-9]+f?|[0-9]+ ?[-:] ?[0-9]+f", text) and re.search("[2-9]", text):
        return text.replace("f", ""), True
    after, before = r"(.*?)[ (]*([a-z][a-z. /]*)\)?", r"()([a-z][a-z./]*) .*"
    found = re.fullmatch(after, text) or re.fullmatch(before, text)
    if found and vocabulary.is_word_for("words.forfeit", found[2]):
        return found[1] or text[found.end(2) :].strip(), True
    return text, False


def _chess_result(text: str) -> ParsedResult | None:
    """Parse a chess result such as `1-0`, `½`, `+:-` or `*`, or return None."""
    compact = text.replace(" ", "-" if text in RESULTS_WITHOUT_A_DASH else "")
    if compact in ("", "*", "-", "?", ":", "...", "…", "-1:-1"):
        return NOT_PLAYED
    if compact in ("1", "½", "=", "0"):
        return ParsedResult(GameKind.PLAYED, SCORES[compact], 1 - SCORES[compact])
    if compact == "+":
        return ParsedResult(GameKind.FORFEIT, 1, 0)
    if compact.isalpha() or re.fullmatch("x[-:]x", compact):
        drawn = compact[1:2] in ("-", ":") or vocabulary.is_word_for("words.draw", text)
        return ParsedResult(GameKind.PLAYED, 0.5, 0.5) if drawn else None
    if found := re.fullmatch(r"([10½=])(ff|[fkr]?)[-:x/]([10½=])(ff|[fkr]?)", compact):
        kind = GameKind.FORFEIT if found[2] or found[4] else GameKind.PLAYED
        outcome = ParsedResult(kind, SCORES[found[1]], SCORES[found[3]])
    elif found := re.fullmatch(r"([+-])[-:/]?([+-])|(1)[-:]([f-])|(f)[-:]([1f])|(-)[-:](1)", compact):
        first, second = (SCORES[mark.replace("f", "-")] for mark in found.groups() if mark)
        outcome = ParsedResult(GameKind.FORFEIT, first, second)
    else:
        return None
    return outcome if outcome.first + outcome.second <= 1 else None


def _result_in_points(text: str) -> ParsedResult | None:
    """Parse a score with fractions, such as a chess team's `2½ : 5½` or `81.2 : 111.3`, or return None."""
    sides = [cells.number(side.strip()) for side in re.split("[-:]", text)]
    if len(sides) != 2 or sides[0] is None or sides[1] is None:
        return None
    ours, theirs = sides[0], sides[1]
    are_halves = not (2 * ours % 1 or 2 * theirs % 1)
    # `14.30-16.00` and `3.10-4.10` are hours and days.
    is_enough = ours + theirs >= 2 if are_halves else max(ours, theirs) >= ABOVE_ANY_DAY
    if not (is_enough and (ours % 1 or theirs % 1)):
        return None
    first = (1 + (ours > theirs) - (ours < theirs)) / 2
    return ParsedResult(GameKind.PLAYED, first, 1 - first)


def _match_result(text: str) -> ParsedResult | None:
    """Parse a score in goals or sets as a win, draw or loss, or return None.

    The winner of more sets scores 1. A single score is one set.
    """
    text = _without_asides(text)
    if not re.fullmatch(rf"[(\[]?{SCORE}([ ,;/()\[\]]+{SCORE})*[ ,;)\]]*", text):
        return None
    # Excel's doing: 1:00 is a time, and 1/2 is a draw rather than a lost set.
    if re.fullmatch(r"[0-9]+:0[0-9]|1/2([ /]+1/2)?", text):
        return None
    lead = lead_in(sets_in(text))
    first = 1 if lead > 0 else 0 if lead < 0 else 0.5
    return ParsedResult(GameKind.PLAYED, first, 1 - first)


def winner_in(text: str) -> str:
    """Return whom a text such as `Ada won on time` or `White wins` names, or else the text."""
    name, _, last = re.sub(" (by|on) [a-z -]+$", "", text).rpartition(" ")
    return name if name and len(last) > 1 and vocabulary.is_word_for("words.win", last) else text
