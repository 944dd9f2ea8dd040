"""Several games that are written as one: their points, as in `1½-½`, or how many each side won."""

import re
from functools import lru_cache

from elobatch.read.values import cells
from elobatch.read.values.outcomes import match_total, without_forfeit_word

TWO_GAMES = {2: (1, 1), 1.5: (1, 0.5), 1: (0.5, 0.5), 0.5: (0, 0.5), 0: (0, 0)}
"""The games behind each sum. A win and a loss would be rated just as two draws are."""

MOST_GAMES_IN_A_CELL = 200
_RESULTS = {1: "1-0", 0.5: "½-½", 0: "0-1"}


def games_of_sum(text: str) -> list[str]:
    """Return the two results that `1½-½` or `2-0 w.o.` sums up. Any other text is one result, and a blank."""
    figures, is_forfeit = without_forfeit_word(cells.plain(text))
    first = cells.number(re.split("[-:]", figures)[0].strip())
    if match_total(figures) != 2 or first is None or first not in TWO_GAMES:
        return [text, ""]
    return [_RESULTS[score] + " w.o." * is_forfeit for score in TWO_GAMES[first]]


@lru_cache(maxsize=4096)
def games_of_tally(won: str, lost: str, drawn: str) -> list[str]:
    """Return a result for each game that three counts stand for. If one is no count, return just that."""
    counts = [cells.whole_number("0" if each in ("", "-") else each) for each in (won, lost, drawn)]
    for text, count in zip((won, lost, drawn), counts, strict=True):
        if count is None or count > MOST_GAMES_IN_A_CELL:
            return [f"{text} ?"]
    return [
        result for result, count in zip(("1-0", "0-1", "½-½"), counts, strict=True) for _ in range(count or 0)
    ]
