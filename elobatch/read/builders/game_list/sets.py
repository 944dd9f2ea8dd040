"""Sets that are unfinished, or cannot be."""

from collections import Counter

from elobatch.model.frames import Array
from elobatch.read.columns.records import Column
from elobatch.read.context import ReadContext
from elobatch.read.values.outcomes import RETIRED, SET_LENGTHS, read_outcome, sets_in

_SHORTEST_TIE_BREAK = 7


def warn_of_odd_sets(results: Column, decided: Array, context: ReadContext) -> None:
    """Warn of odd sets in the `decided` rows. The list itself tells whether sets go to 6, 11, 21 or 25."""
    finished = (text for text in results.texts if read_outcome(text, context.sport) is not RETIRED)
    matches = {text: sets for text in finished if len(sets := sets_in(text)) > 1}
    tops = Counter(max(each) for sets in matches.values() for each in sets[:2])
    # 7-5 and 12-10 are long sets, and say nothing of their own.
    usual = {top: count for top, count in tops.items() if top in SET_LENGTHS}
    goal = max(usual, key=lambda top: (usual[top], top), default=0)
    if goal:
        odd = results.parse(lambda text: text in matches and not _can_be(matches[text], goal), bool)
        context.warn("odd-set", results, odd & decided)


def _can_be(sets: list[tuple[int, int]], goal: int) -> bool:
    *earlier, (ours, theirs) = sets
    is_tie_break = _is_won(ours, theirs, _SHORTEST_TIE_BREAK, open_ended=True) or ours + theirs == 1
    is_decider = len(earlier) % 2 == 0 and is_tie_break
    return all(_is_won(*each, goal) for each in earlier) and (is_decider or _is_won(ours, theirs, goal))


def _is_won(ours: int, theirs: int, goal: int, *, open_ended: bool = False) -> bool:
    top, margin = max(ours, theirs), abs(ours - theirs)
    if top == goal or (open_ended and top > goal):
        return margin > 1 or (margin == 1 and goal != 6)
    return top > goal and (margin == 2 or (margin == 1 and top in (goal + 1, 30)))
