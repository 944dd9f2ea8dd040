"""What a time control gives each player, and which pool it belongs to."""

import re
from collections.abc import Iterable, Mapping

from elobatch.model.choices import Pool
from elobatch.model.events.details import Clock, ClockPeriod
from elobatch.model.text import fold, squash
from elobatch.read import vocabulary

_PERIOD = r"(?:([0-9]{1,3})/)?\*?([0-9]{1,6})(?:\+([0-9]{1,3}))?"
_AMOUNT = re.compile(
    r"([^\W\d]*) ?(\+?) ?([0-9]{1,6}(?:[.,][0-9](?![0-9]))?) ?(/ ?(?=[0-9])|[\"']|(?=([^\W\d]*)))"
)
_MARKS = str.maketrans(dict.fromkeys("’′´`", "'") | dict.fromkeys("”″", '"'))
_UNUSUAL_INCREMENT = re.compile(r"delay|\bd ?[0-9]|[^\W\d] [2-6]1\b")
"""A delay, or one that starts at move 41."""
_UNSTATED_INCREMENT = re.compile(r"(\+|then|plus|in[ck]r|fischer|bonus|zuschlag)\D*$", re.I)
"""Something is added, in words with no figure."""
_BASE_AND_INCREMENT = re.compile(r"([0-9]{1,6})(?:\+([0-9]{1,3}))?")
_LONG_INCREMENT = 5
"""Nobody adds so many seconds a move to a base of a minute or two."""
_SECONDS_FROM = 180
"""A base below this is in minutes, whatever the standard says: people write `90+30`."""


def pool_of(text: str) -> Pool | None:
    """Return the pool (standard, rapid or blitz) that a time control belongs to or names, or None."""
    clock = clock_of(text)
    return clock.pool if clock else vocabulary.pool_named_in(text)


def those_in_seconds(controls: Iterable[str], clocks: Mapping[str, int] = {}) -> set[str]:
    """Return those of one file's time controls that would be taken for minutes, and are seconds.

    The seconds on a game's first clock decide. Otherwise `60+1` is seconds beside `180+1`, but not `90+30`.
    """
    plain = {text: found for text in controls if (found := _BASE_AND_INCREMENT.fullmatch(text))}
    has_seconds = any(int(found[1]) >= _SECONDS_FROM for found in plain.values())

    def is_seconds(text: str, base: int, increment: int) -> bool:
        if text in clocks:
            return clocks[text] < 10 * (base + increment)
        return has_seconds and increment < _LONG_INCREMENT

    short = ((text, int(found[1]), int(found[2] or 0)) for text, found in plain.items())
    return {text for text, base, added in short if base < _SECONDS_FROM and is_seconds(text, base, added)}


def marked_as_seconds(control: str) -> str:
    """Return `60 s+1 s` for `60+1`, and any time control of another form as it is."""
    return re.sub("[0-9]+", r"\g<0> s", control) if _BASE_AND_INCREMENT.fullmatch(control) else control


def clock_of(text: str, *, in_seconds: bool = False) -> Clock | None:
    """Parse a time control such as `15+10`, `40/6000+30:900+30` or prose, or return None if it is unclear."""
    found = [re.fullmatch(_PERIOD, period) for period in text.replace(" ", "").split(":")]
    if all(found) and not re.fullmatch(r"[0-9]:[0-9]{2}.*", text):
        written = [[int(figure or 0) for figure in period.groups()] for period in found if period]
        unit = 1 if in_seconds or max(base for _, base, _ in written) >= _SECONDS_FROM else 60
        periods = tuple(ClockPeriod(moves, base * unit, added) for moves, base, added in written)
        minutes = sum(each.seconds for each in periods) / 60
        return Clock(minutes + max(each.increment for each in periods), periods) if minutes else None
    bases, moves, increment = _read_prose(text)
    in_doubt = _is_partly_understood(text)
    # What was not understood can only add time.
    if not sum(bases) or (sum(bases) < 60 and in_doubt):
        return None
    has_more = not increment and _UNSTATED_INCREMENT.search(text)
    if in_doubt or has_more or len(moves) != len(bases) - 1 or _UNUSUAL_INCREMENT.search(fold(text)):
        return Clock(sum(bases) + increment)
    stages = zip([*moves, 0], bases, strict=True)
    periods = tuple(ClockPeriod(count, round(60 * base), round(increment)) for count, base in stages)
    return Clock(sum(bases) + increment, periods)


def _is_partly_understood(text: str) -> bool:
    """True if a time control in prose has an amount that cannot be read.

    `hora y media + 30 segundos` has a unit with no number, and `2 timmar` a number with no known unit.
    """
    units = vocabulary.known("words.hours") | vocabulary.known("words.minutes")
    known = units | vocabulary.known("words.seconds") | vocabulary.known("words.moves")
    for number, word in re.findall(r"([0-9]*) *([^\W\d]{4,})", fold(text.replace("½", " half "))):
        has_unknown_unit = text.startswith(f"{number} ") and len(number) == 1 and word not in known
        if has_unknown_unit or (not number and word in units):
            return True
    return False


def _read_prose(text: str) -> tuple[list[float], list[int], float]:
    """Return each period's minutes, the numbers of moves and the increment, from a time control in prose."""
    text = text.translate(_MARKS).replace("''", '"').lower()
    text = re.sub(r"\b([0-9])[:h]([0-9]{2})\b", r"\1 h \2 min", text)
    text = re.sub(r"(?:(?<=')|(?<=min)) ?/ ?([2-6][0-9])\b(?! ?['\"a-z])", r" \1 moves", text)  # 90'/40
    bases: list[float] = []
    moves, seconds, added, after_hours = [], [], [], False
    for before, plus, digits, mark, word in _AMOUNT.findall(text):
        amount, unit = float(digits.replace(",", ".")), squash(word)
        if mark == '"' or unit in vocabulary.known("words.seconds"):
            seconds.append(amount)
        elif mark == "'" or unit in vocabulary.known("words.minutes"):
            bases.append(amount + (bases.pop() if after_hours and not plus else 0))
        elif unit in vocabulary.known("words.hours"):
            bases.append(60 * amount)
        elif mark or unit in vocabulary.known("words.moves"):
            moves.append(int(amount))
        elif plus or before in ("d", "inc"):
            added.append(amount)
        elif not vocabulary.is_word_for("words.moves", before):
            bases.append(amount)
        after_hours = unit in vocabulary.known("words.hours")
    if not sum(bases) and seconds and not re.match(r"\D*\+", text):
        bases = [seconds.pop(0) / 60]
    # Of bare numbers after a plus, the last is the increment unless another says that it is seconds.
    increment = max(seconds) if seconds else added.pop() if added else 0
    return bases + added, moves, increment
