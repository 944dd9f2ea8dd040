"""FIDE's rules once more, a game at a time and in exact fractions, to hold the core to."""

from datetime import date
from fractions import Fraction
from math import floor
from typing import NamedTuple

# fmt: off
# Table 8.1.2: the smallest difference at which the higher player expects 0.50, 0.51 ... 1.00.
SMALLEST_DIFFERENCE = [
    0, 4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138, 146, 154, 163,
    171, 180, 189, 198, 207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345, 358, 375, 392,
    412, 433, 457, 485, 518, 560, 620, 736,
]
# Table 8.1.1: dp for 0.00, 0.01 ... 1.00.
DP = [
    -800, -677, -589, -538, -501, -470, -444, -422, -401, -383, -366, -351, -336, -322, -309, -296, -284,
    -273, -262, -251, -240, -230, -220, -211, -202, -193, -184, -175, -166, -158, -149, -141, -133, -125,
    -117, -110, -102, -95, -87, -80, -72, -65, -57, -50, -43, -36, -29, -21, -14, -7, 0, 7, 14, 21, 29,
    36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184, 193, 202,
    211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501,
    538, 589, 677, 800,
]
# fmt: on
REFORM = date(2024, 3, 1)


class Event(NamedTuple):
    name: str
    start: date
    pool: str
    ratings: dict
    games: list
    """White, Black, White's score, and whether it was played."""


class Facts(NamedTuple):
    born: int | None
    games: int | None
    peak: int | None


def expected(difference):
    higher = Fraction(49 + sum(abs(difference) >= each for each in SMALLEST_DIFFERENCE), 100)
    return higher if difference >= 0 else 1 - higher


def half_up(value):
    return floor(value + Fraction(1, 2))


def rules_day(event):
    """The day whose rules apply: the event's first, unless we have none for it."""
    first = date(2014, 7, 1) if event.pool == "standard" else date(2022, 10, 1)
    return event.start if event.start >= first else REFORM


def derived_k(facts, peak, event):
    # Before 2022 it ended on the birthday, which a year of birth does not give.
    year, oldest = event.start.year, 18 if rules_day(event).year >= 2022 else 17
    if peak >= 2400:
        return 10
    if facts.born and year - facts.born <= oldest and peak < 2300:
        return 40
    return 40 if facts.games is not None and facts.games < 30 else 20


def played_against_the_rated(name, event):
    for white, black, score, played in event.games:
        if played and name in (white, black):
            opponent = event.ratings[black if name == white else white]
            if opponent:
                yield opponent, score if name == white else 1 - score


def rate_player(name, pool, events, facts):
    """Games, exact change, new rating and performance."""
    entered = sorted(
        (each for each in events if each.pool == pool and any(name in game[:2] for game in each.games)),
        key=lambda each: (each.start, each.name),
    )
    rated = [each for each in entered if each.ratings[name]]
    if not rated:
        return rate_newcomer(
            [list(played_against_the_rated(name, each)) for each in entered], rules_day(entered[-1])
        )
    played = {each.pool for each in events if any(name in game[:2] for game in each.games)}
    listed_peak = facts.peak if pool == min(played, key=["standard", "rapid", "blitz"].index) else None
    counted = []
    for position, event in enumerate(entered):
        basis = next((each for each in entered[position:] if each.ratings[name]), None)
        if basis is None:
            continue
        own = basis.ratings[name]
        peak = max(listed_peak or 0, *(each.ratings[name] for each in entered[: entered.index(basis) + 1]))
        day, its_games = rules_day(event), list(played_against_the_rated(name, event))
        weakest = min(range(len(its_games)), key=lambda at: its_games[at][0], default=None)
        for at, (opponent, score) in enumerate(its_games):
            difference = own - opponent
            wide = abs(difference) >= 600 and max(own, opponent) > 2600
            if wide and pool != "standard" and event.start >= date(2024, 12, 1):
                continue
            is_a_further_gap = date(2022, 1, 1) <= day < REFORM and difference > 400 and at != weakest
            if not (pool == "standard" and own >= 2650 and day >= date(2025, 10, 1)) and not is_a_further_gap:
                difference = max(-400, min(400, difference))
            counted.append(
                (
                    opponent,
                    score,
                    derived_k(facts, peak, basis),
                    expected(difference),
                    day >= date(2017, 7, 1),
                )
            )
    games = len(counted)
    exact = sum(
        (700 // games if capped and k * games > 700 else k) * (score - due)
        for _, score, k, due, capped in counted
    )
    before = rated[-1].ratings[name]
    halves_go_up = date(2014, 7, 1) <= max(each.start for each in events) < date(2018, 10, 1)
    after = before + (half_up(exact) if exact > 0 or halves_go_up else -half_up(-exact))
    lowest = 1400 if rules_day(entered[-1]) >= REFORM else 1000
    return games, float(exact), None if after < lowest <= before else after, performance(counted)


def rate_newcomer(by_event, day):
    by_event = [games for games in by_event if games]
    everything = [game for games in by_event for game in games]
    if by_event and not any(score for _, score in by_event[0]):
        by_event = by_event[1:]
    pooled = [game for games in by_event for game in games]
    rating = None if len(pooled) < 5 else first_rating(pooled, day)
    return len(everything), None, rating, performance(everything)


def first_rating(games, day):
    if day >= REFORM:
        rating = min(performance(games + [(1800, Fraction(1, 2))] * 2), 2200)
        return rating if rating >= 1400 else None
    half_points_over = 2 * sum(score for _, score in games) - len(games)
    mean = half_up(Fraction(sum(opponent for opponent, _ in games), len(games)))
    bonus = 20 if day >= date(2017, 7, 1) else 15
    rating = mean + bonus * half_points_over if half_points_over >= 0 else performance(games)
    return rating if rating >= 1000 else None


def performance(games):
    if not games:
        return None
    mean = Fraction(sum(game[0] for game in games), len(games))
    return half_up(mean) + DP[half_up(100 * Fraction(sum(game[1] for game in games)) / len(games))]
