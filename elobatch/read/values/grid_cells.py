"""A cell of a round-robin grid: `1`, `½`, `+`, `1 ½` for two games, `W`, or a score such as `3-1`."""

import re
from functools import lru_cache

from elobatch.model.events.sport import Sport
from elobatch.model.ratings.codes import GameKind
from elobatch.read import vocabulary
from elobatch.read.values import cells
from elobatch.read.values.outcomes import SCORES, read_outcome, sets_in

_DIAGONAL = re.compile(r"[*x×#·•\\/. ─-■☹-☻♔-♟⬛]*|n/?a")


def is_diagonal(text: str) -> bool:
    """True if a cell is empty or a filler such as `X` or `*`, as where a player meets themselves."""
    return bool(_DIAGONAL.fullmatch(cells.plain(text).strip("-")))


@lru_cache(maxsize=4096)
def results_in_grid_cell(text: str, sport: Sport) -> list[tuple[GameKind, float] | None] | None:
    """Return the kind and score of each game in a cell, with None for one to come. None if unreadable."""
    halved = cells.with_halves(text)
    if _DIAGONAL.fullmatch(halved):
        return []
    is_whole = halved.replace(" ", "") in ("1-0", "0-1", "½-½") or (sport.scores and sets_in(halved))
    marks = re.sub("[ ,;/>]", "", halved)  # Sevilla has a > for each time that a game was put off.
    if not is_whole and re.fullmatch(r"[10½=+*.-]{0,12}", marks):
        kinds = dict.fromkeys(SCORES, GameKind.PLAYED) | dict.fromkeys("+-", GameKind.FORFEIT)
        return [(kinds[mark], SCORES[mark]) if mark in SCORES else None for mark in marks]
    if vocabulary.is_word_for("words.walkover", text):
        return [(GameKind.FORFEIT, 1)]
    outcome = read_outcome(text, sport)
    if outcome is None or outcome.kind < 0:
        return None
    return [] if outcome.kind == GameKind.NOT_PLAYED else [(GameKind(outcome.kind), float(outcome.first))]
