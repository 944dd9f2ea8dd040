"""What a remark or a caption says of a game: that it was forfeited, cancelled, not rated or drawn."""

import re
from enum import StrEnum, auto
from functools import lru_cache
from itertools import product

from elobatch.model.text import fold, squash
from elobatch.read import vocabulary

_SHORT_FORFEITS = ("wo", "ff", "np")
"""Any other word of up to three letters, such as `KL`, may be something else, unless it has a point."""
_WHO = tuple(f"sides.{each}" for each in ("white", "black", "home", "away", "opponent"))
_LONGEST_PHRASE = 4


class Status(StrEnum):
    """What words can say of a game. Each is a key of the vocabulary's `[words]`."""

    FORFEIT = auto()
    CANCELLED = auto()
    NOT_RATED = auto()
    VARIANT = auto()
    DRAW = auto()


@lru_cache(maxsize=4096)
def status_of(text: str) -> Status | None:
    """Return what a whole cell says of its game, or None if it is no word for any such thing."""
    word = squash(text)
    if len(word) <= 3:
        is_abbreviated = "." in text and word[1:] and word in vocabulary.known("words.marks_of_forfeits")
        return (
            Status.FORFEIT
            if word in _SHORT_FORFEITS or (is_abbreviated and not vocabulary.is_word_for("words.beat", text))
            else None
        )
    # Who stayed away makes no difference: `Home walkover`, `opponent did not turn up`.
    who, _, rest = text.partition(" ")
    is_of_a_side = vocabulary.is_word_for(_WHO, who) and len(squash(rest)) > 3
    if is_of_a_side and vocabulary.is_word_for("words.forfeit", rest):
        return Status.FORFEIT
    return next((each for each in Status if word in vocabulary.known(f"words.{each}")), None)


@lru_cache(maxsize=4096)
def status_mentioned_in(text: str) -> Status | None:
    """Return what a word of a longer remark may say of its game, or None. A loss on time is no forfeit."""
    squashed = squash(text)
    if any(each in squashed for each in vocabulary.known("words.lost_on_time")):
        return None
    if len(text) > 3 and vocabulary.is_word_for(("words.postponed", "words.broken_off"), text):
        return Status.CANCELLED
    if vocabulary.is_word_for("words.casual", text):
        return Status.NOT_RATED
    words = fold(text[:200]).replace(",", " ").split()
    spans = product(range(len(words)), range(1, _LONGEST_PHRASE + 1))
    phrases = (" ".join(words[at : at + size]) for at, size in spans)
    return status_of(text) or next(filter(None, map(status_of, phrases)), None)


def is_won_by_forfeit(text: str) -> bool:
    """True for `Ada won by default`, but not for `Ada won on time`."""
    manner = re.search(" (by|on) [a-z ./-]+$", text)
    return manner is not None and status_mentioned_in(manner[0]) is Status.FORFEIT


def is_a_bare_forfeit(text: str) -> bool:
    """True for `w.o.` or `forfeit Ada` in place of a result, which does not say for sure who won."""
    word, _, rest = text.partition(" ")
    opening = status_of(text) or (status_of(word) if rest.istitle() else None)
    return opening is Status.FORFEIT and not any(map(str.isdigit, text))


def is_standard_chess(variant: str) -> bool:
    """True if a PGN's or a column's variant is ordinary chess, or is left blank."""
    return not squash(variant) or vocabulary.is_word_for("words.no_variant", variant)


def tells_the_ending(text: str) -> bool:
    """True for words that only say how a game which was played came to its end: `mate`, `won on time`."""
    words = text.split()
    rests = (
        words[at:] for at in range(3) if not at or vocabulary.is_word_for("words.by", "".join(words[:at]))
    )
    return any(
        vocabulary.is_word_for(("words.ending", "words.lost_on_time"), "".join(rest)) for rest in rests
    )


def says_drawn(text: str) -> bool:
    """True for `Draw` or `Game drawn by repetition`, in place of a winner's name."""
    return vocabulary.opens_with("words.draw", text) or status_mentioned_in(text) is Status.DRAW
