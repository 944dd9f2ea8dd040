"""A game that is typed as a line, with whatever surrounds it: a date, a round, a sender or an opening."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from elobatch.read import vocabulary
from elobatch.read.values import dates
from elobatch.read.values.outcomes import (
    is_chess_result,
    is_result,
    is_result_in_words,
)
from elobatch.read.values.pairing_forms import BARE_RESULTS, Pairing, has_a_loose_score, split_sides

_ORNAMENT = re.compile(r"^(?:-|\[[ xX]]|[^\w\s!-~½]+) | [\U0001f600-\U0001f64f]+$")
"""A bullet or a box to tick before a line, or a smiley after it."""

_DAY = rf"[(\[]?(?P<day>{dates.PLAIN_DATE})(?P<hour>,? {dates.TIME_OF_DAY}(?: [AP]M)?)?[)\]]?"
_DAY_FIRST = re.compile(rf"(?:(?P<weekday>[^\W\d]+)[.,]? )??{_DAY}[,:;]?(?: [-–—:])? ", re.I)
_DAY_LAST = re.compile(rf"(?:[,;]| [-–—]| on)? {_DAY}$", re.I)
_YEARLESS_DAY = re.compile(r"^[0-9]{1,2}[./][0-9]{1,2}\.?:?(?: [-–—])? | ?\([0-9]{1,2}\.[0-9]{1,2}\.\)$")
_COUNT_OR_HOUR = re.compile(
    r"^(?:[0-9]{1,3}[.)]|(?:#|[A-Z]{1,4}:)[0-9]{1,6}|[0-2][0-9]:[0-5][05](?: ?h\.?)?) "
)
_LABEL = re.compile(r"([^\W\d]+)\.? ?([0-9]{1,3})(?:[.,:)]| [-–—:]) (?![0-9½])")
LONGEST_LINE = 150


@lru_cache(maxsize=4096)
def split_pairing(text: str) -> Pairing:
    """Return the parts of a text like `R2: Ada - Bo 1-0`, which are all blank if it is no pairing."""
    if len(text) >= LONGEST_LINE:
        return Pairing()
    text, day, is_a_message = _without_day(_ORNAMENT.sub("", text))
    text = _with_result_laid_bare(text)
    unlabelled, round_ = _without_labels(text)
    pairing = split_sides(unlabelled)
    if pairing is None and unlabelled != text:  # R2 may be a team.
        pairing, round_ = split_sides(text), ""
    if pairing and is_a_message:
        pairing = _without_sender(pairing)
    return _with_opening_apart(pairing)._replace(date=day, round=round_) if pairing else Pairing()


def is_a_whole_game(text: str) -> bool:
    """True for two sides and their result in one text, but not for two numbered teams: `Hill 1 - Dale 1`."""
    pairing = split_pairing(text) if " " in text else Pairing()
    if pairing.result in BARE_RESULTS and pairing.first[-1].isdigit():
        return pairing.second[-1].isdigit()
    return bool(pairing.result)


def may_be_a_title(text: str) -> bool:
    """True for a game in a form that `Hill Cup - Main draw` and `Blitz 2 x 5 Minuten` have too."""
    result = split_pairing(text).result
    is_loose = result in BARE_RESULTS or vocabulary.is_word_for("words.loose_draw", result)
    return is_loose or has_a_loose_score(text)


def are_a_pairing_and_its_result(texts: Sequence[str]) -> bool:
    """True for a row such as `Ada - Bo | 1-0`, or `Ada - Bo | Ada` with its winner."""
    pairings = ((split_pairing(text), after) for text, after in pairwise(texts) if " " in text and after[1:])
    return any(
        after in (each.first, each.second) or is_result(after) or is_result_in_words(after)
        for each, after in pairings
        if each.first
    )


def _without_day(text: str) -> tuple[str, str, bool]:
    """Return the text without a date at either end, that date, and whether an hour makes it a message."""
    first = _DAY_FIRST.match(text)
    if first and first["weekday"] and not vocabulary.is_word_for("calendar.weekdays", first["weekday"]):
        first = None
    found = first or _DAY_LAST.search(text)
    if found and dates.readings(found["day"]):
        return text[: found.start()] + text[found.end() :], found["day"], bool(first and first["hour"])
    return _YEARLESS_DAY.sub("", text), "", False


def _without_labels(text: str) -> tuple[str, str]:
    """Return the text without the `Round 2:`, `Board 1:` or `3.` that opens it, and that round."""
    round_ = ""
    while found := _LABEL.match(text):
        if vocabulary.is_word_for("headings.round", found[1]):
            round_ = found[2]
        elif not vocabulary.is_word_for(("headings.board", "words.leg", "words.of_a_game"), found[1]):
            break
        text = text[found.end() :]
    return _COUNT_OR_HOUR.sub("", text), round_


def _without_sender(pairing: Pairing) -> Pairing | None:
    """Return a message's pairing without the sender before it, whose name takes the place of `I`.

    It is None for `that beats me` and the like, which is as often mere talk.
    """
    sender, _, rest = pairing.first.partition(": ")
    if pairing.second.islower() and vocabulary.is_word_for("words.speaker", pairing.second):
        return None
    opening, colon, first = rest.rpartition(": ")
    first = sender if vocabulary.is_word_for("words.speaker", first) else first
    return pairing._replace(first=opening + colon + first) if rest else pairing


def _with_opening_apart(pairing: Pairing) -> Pairing:
    """Return the pairing with any words before its first name apart, but for a stage such as `Final:`."""
    opening, _, name = pairing.first.rpartition(": ")
    if not opening or ": " in pairing.second:
        return pairing
    is_a_stage = vocabulary.is_word_for("words.section", re.sub(" (?:[A-Z]|[0-9]+)$", "", opening))
    return pairing._replace(first=name, opening="" if is_a_stage else f"{opening}:")


def _with_result_laid_bare(text: str) -> str:
    """Return `Ada - Bo 1-0` for `Ada - Bo (1-0)`."""
    before, _, inner = text.removesuffix(")").rpartition("(")
    is_the_result = text.endswith(")") and is_chess_result(inner) and not is_a_whole_game(before.strip())
    return f"{before.strip()} {inner}" if is_the_result else text
