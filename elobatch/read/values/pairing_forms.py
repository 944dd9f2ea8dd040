"""The forms in which one text pairs two sides: `Ada - Bo 1-0`, `Ada beat Bo` or `Owls 3-1 Bats`."""

import re
from itertools import product
from typing import NamedTuple

from elobatch.read import vocabulary
from elobatch.read.values import dates
from elobatch.read.values.outcomes import (
    POINTS,
    RESULTS_WITHOUT_A_DASH,
    TWO_FIGURES,
    is_chess_result,
    is_result,
    is_result_in_words,
    score_in,
)
from elobatch.read.values.remarks import Status, status_of, tells_the_ending

_NAME = r"(?:'|[0-9](?=[A-Z][^\W\d]))?[^\W\d][^;|\t]*?"
"""It begins with a letter, or like `'t Steegje` or `3Cs`."""
_RATED_NAME = r"[^()]+\([0-9]{3,4}\)"
_RESULT = r"[0-9½+-][0-9½+/.,:()Ff –—-]*"
_VERSUS = r"(?: [-–—] ?| ?[-–—] | (?:vs?\.?|V\.?S\.?|Vs\.?|v\.s\.?|<>) )"
_BEFORE_RESULT = "(?:[,:]| [!=:–—-])?"
_SCORE_BETWEEN = re.compile(rf"({_NAME}) ({TWO_FIGURES}) ({_NAME})")
_LOOSE_SCORE_BETWEEN = re.compile(rf"({_NAME}) ({POINTS} x {POINTS}|1 ?/ ?2|½) ({_NAME})")
_RESULT_AFTER = re.compile(rf"({_NAME}){_VERSUS}({_NAME})(?:{_BEFORE_RESULT} ({_RESULT}))?")
_HYPHENATED = re.compile(r"([^\d-]+)-([^\d-]+) (\S+)")
_WORDS_AFTER_RESULT = re.compile(rf"(.+ {TWO_FIGURES})[,;]? (?:\(([^\W\d][^\d()]*)\)|([^\W\d][^\d()]*))")
_SCORE_IN_A_NAME = re.compile(r"(?: [!=:])? ((?:[0-9]{1,2}|½)[-:](?:[0-9]{1,2}|½)(?: .+|[,;].*))")
_WITH_SETS = re.compile(r"([^0-9]+) ([0-9](?:[0-9 ,()/:-]|[SMC]?TB)*)")
_VERBS = {"words.beat": "1-0", "words.lost_to": "0-1", "words.drew_with": "1/2-1/2"}
_NUMBERED_IN_TITLES = (
    "headings.round",
    "words.section",
    "words.leg",
    "words.of_a_game",
    "words.part_of_an_event",
)
BARE_RESULTS = ("1", "0")
"""Such a figure after a name may also be part of it."""
_LONGEST_VERB = 3


class Pairing(NamedTuple):
    """The parts of a text that pairs two sides. Each is blank if it is missing."""

    first: str = ""
    second: str = ""
    result: str = ""
    remark: str = ""
    date: str = ""
    round: str = ""
    opening: str = ""
    """Words before the game, with their colon. They may change everything: `Prediction:`."""


def split_sides(text: str) -> Pairing | None:
    """Return the sides, result and remark by the first form that fits, unless a name would hold a score."""
    pairing = _by_verb(text) or _with_remark(text) or _by_signs(text) or _in_a_loose_form(text)
    return None if pairing and any(map(_SCORE_IN_A_NAME.search, pairing[:2])) else pairing


def has_a_loose_score(text: str) -> bool:
    """True if all that parts two sides is a score such as `2 x 5` or `½`."""
    return bool(_LOOSE_SCORE_BETWEEN.fullmatch(text) and not _RESULT_AFTER.fullmatch(text))


def result_of_verb(text: str) -> str | None:
    """Return the result that `beat`, `lost to` or `drew with` gives between two names, or None."""
    return next((result for key, result in _VERBS.items() if vocabulary.is_word_for(key, text)), None)


def _by_verb(text: str) -> Pairing | None:
    """Split a sentence such as `Ada lost to Bo`, or `Ada beat Bo 6-4 6-2`."""
    if (scored := _WITH_SETS.fullmatch(text)) and is_result(scored[2]):
        pairing = _by_verb(scored[1])
        # The sets must be the winner's, or it is open whose figure comes first.
        is_clear = pairing and pairing.result == "1-0" and score_in(scored[2]) == 1
        return pairing._replace(result=scored[2]) if pairing and is_clear else None
    sentence, remark = _split_closing_words(text.removesuffix("."))
    words = [] if re.search("[0-9,;?]", re.sub(r"\([0-9]{3,4}\)", "", sentence)) else sentence.split()
    for at, size in product(range(1, len(words) - 1), range(_LONGEST_VERB, 0, -1)):
        verb = " ".join(words[at : at + size])
        if verb.islower() and words[at + size :] and (result := result_of_verb(verb)):
            return Pairing(" ".join(words[:at]), " ".join(words[at + size :]), result, remark)
    return None


def _split_closing_words(text: str) -> tuple[str, str]:
    """Split `Ada beat Bo on time` after its last name, if what follows is plainly no part of that."""
    words = text.split()
    named = [at for at, word in enumerate(words) if word[0].isupper()]
    rest = " ".join(words[named[-1] + 1 :]) if named[1:] else ""
    is_a_remark = re.fullmatch(r"\([a-z][^()]*\)|[a-z]+ [0-9]+ [a-z]+", rest) or tells_the_ending(rest)
    return (text.removesuffix(rest).strip(), rest.strip("()")) if is_a_remark else (text, "")


def _with_remark(text: str) -> Pairing | None:
    """Split a game that ends in a remark in brackets, or in a known one: `Ada - Bo 1-0 mate`."""
    found = _WORDS_AFTER_RESULT.fullmatch(text)
    if not found or not (found[2] or status_of(found[3]) or tells_the_ending(found[3])):
        return None
    pairing, remark = _by_signs(found[1]), found[2] or found[3]
    return pairing._replace(remark=remark) if pairing and pairing.result else None


def _by_signs(text: str) -> Pairing | None:
    """Split a pairing whose sides are parted by their score, a dash or `vs`."""
    pairing = _score_between(_SCORE_BETWEEN.fullmatch(text)) or _result_after(text)
    # After `Ada (1800)`, whatever follows `Bo (1900)` is no part of the name.
    if pairing and re.fullmatch(_RATED_NAME, pairing.first):
        found = re.fullmatch(rf"({_RATED_NAME}) ([^/&+()]+)", pairing.second)
        return pairing._replace(second=found[1], remark=found[2]) if found else pairing
    return pairing


def _score_between(found: re.Match[str] | None) -> Pairing | None:
    if not found or re.search(r" ([-–—]|vs\.?) ", found[1]) or _is_an_hour(found[1], found[2]):
        return None
    first, result, second = found[1], found[2].replace(" / ", "/"), found[3]
    mark, _, name = second.partition(" ")
    if name and "." in mark and mark.islower() and status_of(mark) is Status.FORFEIT:  # As in `0:1 w.o. Bo`.
        result, second = f"{result} {mark}", name
    return Pairing(first, second, result) if is_result(result) else None


def _result_after(text: str) -> Pairing | None:
    found = _RESULT_AFTER.fullmatch(text) or _RESULT_AFTER.fullmatch(_with_plain_versus(text))
    if not found or _is_an_hour(found[1], found[3] or "") or _ends_in_a_verb(found[1]):
        return None
    first, second, result = found.groups("")
    # The first number in `Schalke 04 1-0` and in `Owls 1 0` is the name's.
    while result and (not is_result(result) or result in RESULTS_WITHOUT_A_DASH):
        word, _, result = result.partition(" ")
        second += f" {word}"
    if result in BARE_RESULTS and len(second) > 2 and vocabulary.is_word_for(_NUMBERED_IN_TITLES, second):
        return None  # It is a title: `Hill Cup - Round 1`.
    if not result:
        second, result = _split_result_in_words(second, first)
    if inside := _SCORE_IN_A_NAME.search(second):  # It is a result, if one that cannot be read.
        second, result = second[: inside.start()], f"{inside[1]} {result}".strip()
    return Pairing(first, second, result)


def _split_result_in_words(text: str, first: str) -> tuple[str, str]:
    """Split `Bo: postponed` or `Bo draw` into the name and the result, after the `first` side's name."""
    for found in re.finditer("(?::|,| [-–—])? ", text):
        name, rest = text[: found.start()], text[found.end() :]
        is_after_a_name = rest.islower() and _are_written_alike(first, name)
        is_set_apart = is_after_a_name or (found[0] not in (" ", ", ") and rest not in first + name)
        if is_set_apart and len(rest) > 2 and vocabulary.is_word_for(("words.postponed", "words.draw"), rest):
            return name, rest
    return text, ""


def _are_written_alike(first: str, second: str) -> bool:
    """True if each has a word with a capital, or neither has. A title goes on in lower case."""
    return first.islower() == second.islower()


def _with_plain_versus(text: str) -> str:
    """Return the text with `vs` for a word such as `gegen`."""
    words = text.split()
    return " ".join(
        "vs" if each.islower() and vocabulary.is_word_for("words.versus", each) else each for each in words
    )


def _ends_in_a_verb(side: str) -> bool:
    """True for the `Ada lost` of `Ada lost vs Bo`."""
    word = side.rpartition(" ")[-1]
    return " " in side and word.islower() and len(word) > 2 and is_result_in_words(word)


def _is_an_hour(before: str, figures: str) -> bool:
    """True for the figures in `Play begins at 19:30`."""
    word = before.rpartition(" ")[-1]
    is_a_preposition = word.islower() and (word.endswith(".") or vocabulary.is_word_for("words.at", word))
    return is_a_preposition and dates.is_time_of_day(figures)


def _in_a_loose_form(text: str) -> Pairing | None:
    """Split a line in a form that titles have too, if its sides look like two names."""
    pairing = _score_between(_LOOSE_SCORE_BETWEEN.fullmatch(text)) or _by_hyphen(text) or _as_a_draw(text)
    return pairing if pairing and _are_written_alike(pairing.first, pairing.second) else None


def _by_hyphen(text: str) -> Pairing | None:
    """Split `Soto-Vidal 1-0`. Only a result of chess shows that the hyphen is not within a name."""
    found = _HYPHENATED.fullmatch(text)
    if not found or not (is_chess_result(found[3]) or _is_plainly_drawn(found[3])):
        return None
    first, second, result = found.groups()
    # `Jean-Luc Roy 1-0` is one player's result.
    return (
        Pairing(first, second, result) if (" " in first) == (" " in second) and first[0].isupper() else None
    )


def _as_a_draw(text: str) -> Pairing | None:
    """Split `Ada and Bo drew`."""
    *names, last = re.sub(r" ?: (?=\S+$)", " ", text).split() or [""]
    ands = [at for at, word in enumerate(names[1:-1], 1) if word in vocabulary.known("words.and")]
    if len(ands) != 1 or not _is_plainly_drawn(last) or not all(each[0].isalpha() for each in names):
        return None
    return Pairing(" ".join(names[: ands[0]]), " ".join(names[ands[0] + 1 :]), "1/2-1/2")


def _is_plainly_drawn(word: str) -> bool:
    """True for `drew` or `remis`. A `draw` may be the cup's, and two may be `tied` in the standings."""
    return status_of(word) is Status.DRAW and not vocabulary.is_word_for("words.loose_draw", word)
