"""Article 10: tie-breaks from ratings. Only games over the board count."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from elobatch.model.events.standings import Term, Working
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.systems.fide.conversion import CERTAIN, dp, expected_hundredths
from elobatch.systems.tiebreaks.contest import Contest
from elobatch.systems.tiebreaks.terms import mean, with_cuts

_BELOW_THE_LOWEST = 800


def average_rating(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the opponents' mean rating (10.1)."""
    games = contest.games_of(competitor, tiebreak)
    terms = [Term(each, _rating(contest, each.rival, tiebreak)) for each in games]
    return mean(with_cuts(terms, tiebreak))


def performance(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the opponents' mean rating, plus the rating difference for the score (10.2)."""
    average = average_rating(contest, competitor, tiebreak)
    if average.value is None:
        return average
    difference = dp(np.array(_half_points(contest, average)), np.array(len(average.terms)))
    return average._replace(value=average.value + int(difference))


def perfect_performance(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the lowest rating that would expect the score, with no limit on the differences (10.3)."""
    average = average_rating(contest, competitor, tiebreak)
    if average.value is None:
        return average
    opponents = np.array([each.value for each in average.terms], int)
    hundredths = 50 * _half_points(contest, average)
    ratings = range(opponents.min() - _BELOW_THE_LOWEST, opponents.max() + CERTAIN + 1)
    lowest = bisect_left(
        ratings, hundredths, key=lambda each: int(expected_hundredths(each - opponents).sum())
    )
    return average._replace(value=ratings[lowest])


def average_performance(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the opponents' mean performance (10.4)."""
    return _mean_of_opponents(performance, contest, competitor, tiebreak)


def average_perfect_performance(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the opponents' mean perfect performance (10.5)."""
    return _mean_of_opponents(perfect_performance, contest, competitor, tiebreak)


def own_rating(contest: Contest, competitor: int, tiebreak: TieBreak) -> Working:
    """Return the competitor's own rating (10.6)."""
    rating = _rating(contest, competitor, tiebreak)
    return Working(rating, merit=(-rating if tiebreak.is_reversed else rating,))


def _mean_of_opponents(
    figure: Callable[[Contest, int, TieBreak], Working], contest: Contest, competitor: int, tiebreak: TieBreak
) -> Working:
    games = contest.games_of(competitor, tiebreak)
    return mean(Term(each, figure(contest, each.rival, tiebreak).value or 0) for each in games)


def _rating(contest: Contest, competitor: int, tiebreak: TieBreak) -> int:
    return round(contest.ratings[competitor] or tiebreak.unrated)


def _half_points(contest: Contest, games: Working) -> int:
    """Return the score in these games with 2 for a win and 1 for a draw, whatever the event gives."""
    points = [each.result.points for each in games.terms]
    return sum((each >= contest.draw) + (each >= contest.win) for each in points)
