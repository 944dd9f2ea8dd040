"""What is written once for a group of rows, and holds for the blanks and ditto marks below it."""

import re

import numpy as np

from elobatch.model.frames import Array

_DITTO = re.compile("[-–]?([\"“”„″〃]+|''|,,)[-–]?|ditto|idem|dito", re.I)


def is_ditto(text: str) -> bool:
    """True for a mark that stands for whatever is above it."""
    return bool(_DITTO.fullmatch(text))


def is_as_above(text: str) -> bool:
    """True for a cell that leaves its value to the one above."""
    return not text or is_ditto(text)


def sources(is_own: Array) -> Array:
    """Return for each cell the position of the nearest at or above it that has a value of its own."""
    return np.maximum.accumulate(np.where(is_own, np.arange(len(is_own)), 0))
