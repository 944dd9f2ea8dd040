"""The title regulations, slowly and plainly: every set of games and every result is tried."""

from fractions import Fraction
from itertools import combinations, product
from math import ceil, floor

from tests.systems.reference import DP

NORMS = {
    "GM": (2600, 2380, 2200, {"GM"}),
    "IM": (2450, 2230, 2050, {"GM", "IM"}),
    "WGM": (2400, 2180, 2000, {"GM", "IM", "WGM"}),
    "WIM": (2250, 2030, 1850, {"GM", "IM", "WGM", "WIM"}),
}
HOLDERS = {"GM", "IM", "FM", "WGM", "WIM", "WFM"}


def half_up(value):
    return floor(value + Fraction(1, 2))


def average(games, norm, double):
    """A game is an opponent (name, rating, title, federation) and a score."""
    ratings = [opponent[1] or 1400 for opponent, _ in games]
    lowest = games[ratings.index(min(ratings))][0]
    raised = sum(opponent == lowest for opponent, _ in games) if double else 1
    return half_up(Fraction(sum(ratings) + raised * max(NORMS[norm][2] - min(ratings), 0), len(games)))


def passes(score, size, mean, norm):
    least_performance, least_average, *_ = NORMS[norm]
    share = Fraction(score) / size
    return (
        share >= Fraction(35, 100)
        and mean >= least_average
        and mean + DP[half_up(100 * share)] >= least_performance
    )


def opponents_will_do(games, norm, own, double):
    met = {opponent for opponent, _ in games} if double else [opponent for opponent, _ in games]
    titles, federations = [each[2] for each in met], [each[3] for each in met if each[3] != "FID"]
    n = len(met)
    return (
        sum(title in HOLDERS for title in titles) >= ceil(n / 2)
        and sum(title in NORMS[norm][3] for title in titles) >= max(3, ceil(n / (2 if double else 3)))
        and len(set(federations) - {own}) >= 2
        and federations.count(own) <= floor(Fraction(3 * n, 5))
        and all(federations.count(each) <= floor(Fraction(2 * n, 3)) for each in federations)
    )


def best(games, norm, own, cycles=0):
    """The games credited, their number and their performance; or None."""
    double, found = cycles == 2, []
    if cycles and not opponents_will_do(games, norm, own, double):
        return None
    for end in [len(games)] if cycles else range(9, len(games) + 1):
        wins = [at for at in range(end) if games[at][1] == 1]
        for ignored in (each for count in range(end - 8) for each in combinations(wins, count)):
            kept = [game for at, game in enumerate(games[:end]) if at not in ignored]
            size, score, mean = len(kept), sum(score for _, score in kept), average(kept, norm, double)
            if passes(score, size, mean, norm) and opponents_will_do(kept, norm, own, double):
                required = min(half / 2 for half in range(2 * size + 1) if passes(half / 2, size, mean, norm))
                performance = mean + DP[half_up(100 * Fraction(score) / size)]
                found.append((min(size + floor(score - required), 13), size, performance))
    return max(found, default=None)


def needs(games, norm, own, cycles=0):
    """The least points from the games whose score is None; or None."""
    unplayed = [at for at, (_, score) in enumerate(games) if score is None]
    for results in sorted(product((0, 0.5, 1), repeat=len(unplayed)), key=sum):
        scores = dict(zip(unplayed, results, strict=True))
        if best(
            [(opponent, scores.get(at, score)) for at, (opponent, score) in enumerate(games)],
            norm,
            own,
            cycles,
        ):
            return sum(results)
    return None
