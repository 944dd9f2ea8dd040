"""A match's score as it was written, for showing it and for the margin of the win."""

import re
from typing import NamedTuple

from elobatch.read import vocabulary
from elobatch.read.values import cells, dates
from elobatch.read.values.outcomes import SCORE, lead_in, match_total, sets_in, without_points_of_sets

_IN_POINTS = r"[0-9½]+([.,][0-9]+)? ?[-:] ?[0-9½]+([.,][0-9]+)?"


class Score(NamedTuple):
    """A match's score as each side would write it, and the margin of the win."""

    first: str
    """With the first side's figures first. Empty if the result has none."""
    second: str
    margin: int
    """In goals, or in sets if there are several."""


def read_score(text: str, first_scored: float) -> Score:
    """Return a match's score as each side would write it, and the margin.

    Under Winner and Loser it may be written either way round, so `first_scored` says whose is whose.
    """
    text = without_points_of_sets(cells.plain(text))
    has_fractions = re.fullmatch(_IN_POINTS, text) and re.search("½|[.,]0*[1-9]", text)
    if has_fractions and match_total(text) not in (None, 1):
        ours, theirs = (each.strip() for each in re.split("[-:]", text))
        margin = int(abs((cells.number(ours) or 0) - (cells.number(theirs) or 0)))
        return Score(f"{ours}-{theirs}", f"{theirs}-{ours}", margin)
    sets = sets_in(text)
    # Beside a winner's name, a score that Excel made a date of is no error, but has no figures left.
    if not sets or "1/2" in text or dates.readings(text):
        return Score("", "", 0)
    ours, theirs = re.sub(SCORE, r"\1-\2", text), re.sub(SCORE, r"\2-\1", text)
    lead = sets[0][0] - sets[0][1] if len(sets) == 1 else lead_in(sets)
    if not vocabulary.known("words.retired").isdisjoint(re.findall("[a-z]+", text)):
        return Score(ours, theirs, 1)
    turned = lead * (first_scored - 0.5) < 0
    return Score(theirs, ours, abs(lead)) if turned else Score(ours, theirs, abs(lead))
