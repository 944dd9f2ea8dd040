"""Which pool a time control belongs to."""

import re

from elobatch.model.choices import Pool
from elobatch.model.text import fold, squash
from elobatch.read import vocabulary

_PERIOD = r"(?:[0-9]{1,3}/)?\*?([0-9]{1,6})(?:\+([0-9]{1,3}))?"
_AMOUNT = re.compile(
    r"([^\W\d]*) ?(\+?) ?([0-9]{1,6}(?:[.,][0-9](?![0-9]))?) ?(/ ?(?=[0-9])|[\"']|(?=([^\W\d]*)))"
)
_MARKS = str.maketrans(dict.fromkeys("’′´`", "'") | dict.fromkeys("”″", '"'))
_SECONDS_FROM = 180
"""A base below this is in minutes, whatever the standard says: people write `90+30`."""


def pool_of(text: str, *, in_seconds: bool = False) -> Pool | None:
    """From `15+10`, `40/6000+30:900+30` or prose. None if it cannot be told."""
    periods = [re.fullmatch(_PERIOD, period) for period in text.replace(" ", "").split(":")]
    if all(periods) and not re.fullmatch(r"[0-9]:[0-9]{2}.*", text):
        bases = [int(period[1]) for period in periods if period]
        minutes = sum(bases) / (60 if in_seconds or max(bases) >= _SECONDS_FROM else 1)
        increment: float = max(int(period[2] or 0) for period in periods if period)
    else:
        minutes, increment = _read_prose(text)
        # What was not understood can only add time.
        if minutes < 60 and _is_partly_understood(text):
            minutes = 0
    if not minutes:
        return vocabulary.pool_named_in(text)
    total = minutes + increment
    return Pool.BLITZ if total <= 10 else Pool.RAPID if total < 60 else Pool.STANDARD


def _is_partly_understood(text: str) -> bool:
    """`hora y media + 30 segundos` has a unit with no number, and `2 timmar` a number with no unit."""
    units = vocabulary.known("words.hours") | vocabulary.known("words.minutes")
    known = units | vocabulary.known("words.seconds") | vocabulary.known("words.moves")
    for number, word in re.findall(r"([0-9]*) *([^\W\d]{4,})", fold(text.replace("½", " half "))):
        if (not number and word in units) or (
            text.startswith(f"{number} ") and len(number) == 1 and word not in known
        ):
            return True
    return False


def _read_prose(text: str) -> tuple[float, float]:
    text = text.translate(_MARKS).replace("''", '"').lower()
    text = re.sub(r"\b([0-9])[:h]([0-9]{2})\b", r"\1 h \2 min", text)
    minutes, seconds, added = 0.0, [], []
    for before, plus, digits, mark, word in _AMOUNT.findall(text):
        amount, unit = float(digits.replace(",", ".")), squash(word)
        if mark == '"' or unit in vocabulary.known("words.seconds"):
            seconds.append(amount)
        elif mark == "'" or unit in vocabulary.known("words.minutes"):
            minutes += amount
        elif unit in vocabulary.known("words.hours"):
            minutes += 60 * amount
        elif mark or unit in vocabulary.known("words.moves"):
            continue
        elif plus or before in ("d", "inc"):
            added.append(amount)
        elif not vocabulary.says("words.moves", before):
            minutes += amount
    if not minutes and seconds and not re.match(r"\D*\+", text):
        minutes = seconds.pop(0) / 60
    # Of bare numbers after a plus, the last is the increment unless another says that it is seconds.
    increment = max(seconds) if seconds else added.pop() if added else 0
    return minutes + sum(added), increment
