"""A pairing that is written as one text: `Ada - Bo`, `Ada vs Bo 1-0` or `Owls 3-1 Bats`."""

import re

from elobatch.read.values.outcomes import is_result

_NAME = r"[^\W\d][^;|\t]*?"
_BOARD = r"(?:[0-9]{1,3}[.)] )?"
_RESULT = r"[0-9½+-][0-9½+/.,:()Ff –—-]*"
_FORMS = (
    re.compile(
        rf"{_BOARD}(?P<first>{_NAME}) (?:[-–—]|vs?\.?) (?P<second>{_NAME})(?:[,:]? (?P<result>{_RESULT}))?"
    ),
    re.compile(
        rf"{_BOARD}(?P<first>{_NAME}) (?P<result>[0-9½]{{1,3}} ?[-–:] ?[0-9½]{{1,3}}) (?P<second>{_NAME})"
    ),
)
_LONGEST = 150


def split_pairing(text: str) -> tuple[str, str, str]:
    """Split a text like `Ada - Bo 1-0` into two sides and any result, all blank if it is no pairing."""
    for form in _FORMS if len(text) < _LONGEST else ():
        if found := form.fullmatch(text):
            first, second, result = found["first"], found["second"], found["result"] or ""
            # The number in `Schalke 04 1-0` is the name's.
            while result and not is_result(result):
                word, _, result = result.partition(" ")
                second += f" {word}"
            return first, second, result
    return "", "", ""
