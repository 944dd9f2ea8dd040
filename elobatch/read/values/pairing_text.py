"""A pairing that is written as one text: `Ada - Bo`, `Ada vs Bo 1-0`, `Ada beat Bo` or `Owls 3-1 Bats`."""

import re
from itertools import product

from elobatch.read import vocabulary
from elobatch.read.values.dates import is_time_of_day
from elobatch.read.values.outcomes import is_chess_result, is_result, score_in

_NAME = r"[^\W\d][^;|\t]*?"
_RATED_NAME = r"[^()]+\([0-9]{3,4}\)"
_BOARD = r"(?:(?:[0-9]{1,3}[.)]|(?:#|[A-Z]{1,4}:)[0-9]{1,6}) )?"
_RESULT = r"[0-9½+-][0-9½+/.,:()Ff –—-]*"
_POINTS = r"(?:[0-9]{1,3}|½|1/2|0[.,]5)"
_VERSUS = r"(?: [-–—] ?| ?[-–—] | vs?\.? | V\.?S\.? | v\.s\.? | <> )"
_BEFORE_RESULT = "(?:[,:]| [!=:–—-])?"
_FORMS = (
    re.compile(rf"{_BOARD}(?P<first>{_NAME}) (?P<result>{_POINTS} ?[-–:] ?{_POINTS}) (?P<second>{_NAME})"),
    re.compile(
        rf"{_BOARD}(?P<first>{_NAME}){_VERSUS}(?P<second>{_NAME})(?:{_BEFORE_RESULT} (?P<result>{_RESULT}))?"
    ),
)
_SCORE_IN_A_NAME = re.compile(r"(?: [!=:])? ([0-9]{1,2}[-:][0-9]{1,2} [^a-z]+)$", re.I)
_WITH_SETS = re.compile(r"([^0-9]+) ([0-9][0-9 ,()/:-]*)")
_VERBS = {"words.beat": "1-0", "words.lost_to": "0-1", "words.drew_with": "1/2-1/2"}
_LONGEST = 150


def split_pairing(text: str) -> tuple[str, str, str]:
    """Split a text like `Ada - Bo 1-0` into two sides and any result, all blank if it is no pairing."""
    text = _without_brackets(text) if text.endswith(")") and len(text) < _LONGEST else text
    words = text.split() if len(text) < _LONGEST else []
    if words and (scored := _WITH_SETS.fullmatch(text)) and is_result(scored[2]):
        first, second, by_verb = split_pairing(scored[1])
        # The sets must be the winner's, or it is open whose figure comes first.
        if by_verb == "1-0" and score_in(scored[2]) == 1:
            return first, second, scored[2]
    is_a_sentence = not re.search("[0-9,;]", text)
    for at, size in product(range(1, len(words) - 1), (2, 1)) if is_a_sentence else ():
        verb = " ".join(words[at : at + size])
        if verb.islower() and words[at + size :] and (result := result_of_verb(verb)):
            return " ".join(words[:at]), " ".join(words[at + size :]), result
    for form in _FORMS if words else ():
        if found := form.fullmatch(text):
            first, second, result = found["first"], found["second"], found["result"] or ""
            before = first.rpartition(" ")[-1]
            is_an_hour = before.endswith(".") or vocabulary.is_word_for("words.at", before)
            if is_time_of_day(result) and before.islower() and is_an_hour:
                continue
            # The number in `Schalke 04 1-0` is the name's.
            while result and not is_result(result):
                word, _, result = result.partition(" ")
                second += f" {word}"
            name, _, remark = second.partition(": ")
            if not result and vocabulary.is_word_for("words.postponed", remark):
                second, result = name, remark
            if inside := _SCORE_IN_A_NAME.search(second):  # It is a result, if one that cannot be read.
                second, result = second[: inside.start()], f"{inside[1]} {result}".strip()
            # In `Ada - Bo 1-0 w.o.` the score does not part the names.
            if form is _FORMS[-1] or not re.search(r" ([-–—]|vs\.?) ", first):
                return first, second, result
    return "", "", ""


def split_remark(first: str, second: str) -> tuple[str, str]:
    """Split a second side such as `Bo (1900) forfeit` after its rating, if the first side ends in one."""
    found = (
        re.fullmatch(rf"({_RATED_NAME}) ([^/&+()]+)", second) if re.fullmatch(_RATED_NAME, first) else None
    )
    return (found[1], found[2]) if found else (second, "")


def _without_brackets(text: str) -> str:
    """Return `Ada - Bo (1-0)` with its result laid bare, and `Ada - Bo (11.06.)` without its day."""
    before, _, inner = text.removesuffix(")").rpartition("(")
    if re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}\.", inner):
        return before.strip()
    return (
        f"{before.strip()} {inner}"
        if is_chess_result(inner) and not is_a_whole_game(before.strip())
        else text
    )


def result_of_verb(text: str) -> str | None:
    """Return the result that `beat`, `lost to` or `drew with` gives between two names, or None."""
    return next((result for key, result in _VERBS.items() if vocabulary.is_word_for(key, text)), None)


def is_a_whole_game(text: str) -> bool:
    """True for two sides and their result in one text."""
    return text.count(" ") > 1 and bool(split_pairing(text)[-1])
