"""A pairing that is written as one text: `Ada - Bo`, `Ada vs Bo 1-0`, `Ada beat Bo` or `Owls 3-1 Bats`."""

import re

from elobatch.read import vocabulary
from elobatch.read.values.outcomes import is_result

_NAME = r"[^\W\d][^;|\t]*?"
_BOARD = r"(?:[0-9]{1,3}[.)] )?"
_RESULT = r"[0-9½+-][0-9½+/.,:()Ff –—-]*"
_POINTS = r"(?:[0-9]{1,3}|½|1/2|0[.,]5)"
_VERSUS = r"(?: [-–—] ?| ?[-–—] | vs?\.? )"
_FORMS = (
    re.compile(rf"{_BOARD}(?P<first>{_NAME}) (?P<result>{_POINTS} ?[-–:] ?{_POINTS}) (?P<second>{_NAME})"),
    re.compile(rf"{_BOARD}(?P<first>{_NAME}){_VERSUS}(?P<second>{_NAME})(?:[,:]? (?P<result>{_RESULT}))?"),
)
_LONGEST = 150


def split_pairing(text: str) -> tuple[str, str, str]:
    """Split a text like `Ada - Bo 1-0` into two sides and any result, all blank if it is no pairing."""
    words = text.split() if len(text) < _LONGEST else []
    for at in range(1, len(words) - 1):
        if (
            words[at].islower()
            and vocabulary.is_word_for("words.beat", words[at])
            and not re.search("[0-9,;]", text)
        ):
            return " ".join(words[:at]), " ".join(words[at + 1 :]), "1-0"
    for form in _FORMS if words else ():
        if found := form.fullmatch(text):
            first, second, result = found["first"], found["second"], found["result"] or ""
            # The number in `Schalke 04 1-0` is the name's.
            while result and not is_result(result):
                word, _, result = result.partition(" ")
                second += f" {word}"
            # In `Ada - Bo 1-0 w.o.` the score does not part the names.
            if form is _FORMS[-1] or not re.search(r" ([-–—]|vs\.?) ", first):
                return first, second, result
    return "", "", ""
