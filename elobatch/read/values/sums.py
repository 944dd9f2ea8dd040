"""The points from two games, written as one figure in a grid or as a result such as `1½-½` in a list."""

import re

from elobatch.read.values import cells
from elobatch.read.values.outcomes import match_total, without_forfeit_word

TWO_GAMES = {2: (1, 1), 1.5: (1, 0.5), 1: (0.5, 0.5), 0.5: (0, 0.5), 0: (0, 0)}
"""The games behind each sum. A win and a loss would be rated just as two draws are."""

_RESULTS = {1: "1-0", 0.5: "½-½", 0: "0-1"}


def games_of_sum(text: str) -> list[str]:
    """Return the two results that `1½-½` or `2-0 w.o.` sums up. Any other text is one result, and a blank."""
    figures, is_forfeit = without_forfeit_word(cells.plain(text))
    first = cells.number(re.split("[-:]", figures)[0].strip())
    if match_total(figures) != 2 or first is None or first not in TWO_GAMES:
        return [text, ""]
    return [_RESULTS[score] + " w.o." * is_forfeit for score in TWO_GAMES[first]]
