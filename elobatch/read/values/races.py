"""Races: matches that go on until one side has so many games or points, such as 3 or 11."""

from collections import Counter
from collections.abc import Iterable

from elobatch.read.values.outcomes import SET_LENGTHS, sets_in

_FEWEST_MATCHES = 16
_SHARE_THAT_FITS = 0.95
_SHARE_UNFINISHED = 0.1


def count_scores(texts: Iterable[tuple[str, int]]) -> Counter[tuple[int, int]]:
    """Return how often each single score such as `3-1` stands, given each text and how often it does."""
    scores = Counter[tuple[int, int]]()
    for text, count in texts:
        if count and len(sets := sets_in(text)) == 1:
            scores[sets[0]] += count
    return scores


def goal_of_races(scores: Counter[tuple[int, int]]) -> int:
    """Return the figure that wins nearly all of these matches, counted by their scores, or 0 if none does."""
    if scores.total() < _FEWEST_MATCHES or are_league_points(scores):
        return 0
    tops = Counter[int]()
    for score, count in scores.items():
        tops[max(score)] += count
    [(goal, _)] = tops.most_common(1)

    def fits(ours: int, theirs: int) -> bool:
        is_a_deuce = goal in SET_LENGTHS and max(ours, theirs) > goal and abs(ours - theirs) == 2
        return is_a_deuce or max(ours, theirs) == goal > min(ours, theirs)

    fitting = sum(count for score, count in scores.items() if fits(*score))
    unfinished = sum(count for (ours, theirs), count in scores.items() if ours == theirs < goal)
    is_explained = (
        fitting + min(unfinished, _SHARE_UNFINISHED * scores.total()) >= _SHARE_THAT_FITS * scores.total()
    )
    return goal if goal > 1 and is_explained else 0


def are_league_points(scores: Counter[tuple[int, int]]) -> bool:
    """True if the scores are what a league gives for a win, a draw and a loss, such as 3-0 and 1-1."""
    decisive = {(min(score), max(score)) for score in scores if score[0] != score[1]}
    level = {ours for ours, theirs in scores if ours == theirs and ours}
    return len(decisive) == len(level) == 1 and min(decisive)[0] < min(level) < min(decisive)[1]
