"""A season at once equals its months one by one, and a log with no ratings equals a club."""

import random
from itertools import groupby

import pytest

from tests.club.support import club, update
from tests.support import Answer, write

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("seed", range(25))]

NAMES = ["Ada Soto", "Bo Vidal", "Cy Marsh", "Di Okafo", "Ed Lund", "Flo Petit"]


def season(chance, year):
    """Games in order, in some months of two years."""
    months = sorted(chance.sample([f"{year + at // 12}-{at % 12 + 1:02}" for at in range(24)], 6))
    return [
        (f"{month}-{day:02}", *chance.sample(NAMES, 2), chance.choice(["1-0", "½-½", "0-1"]))
        for month in months
        for day in range(1, chance.randint(3, 28))
    ]


def save(name, games):
    return write(name, "Date,White,Black,Result\n" + "\n".join(map(",".join, games)))


def save_players(players):
    rows = (",".join(map(str, [name, *facts.values()])) for name, facts in players.items())
    return write("p.csv", "Name,Rating,Birth year,Previous games,Peak\n" + "\n".join(rows))


def test_under_fide_a_season_equals_its_months_rated_by_hand(seed):
    chance = random.Random(seed)
    year = chance.choice([2016, 2018, 2021, 2025])
    games = season(chance, year)
    ratings = (chance.choice([1700, 1900, 2290, 2390]) for _ in NAMES)
    players = {
        name: {
            "rating": rating,
            "born": year - chance.choice([10, 17, 40]),
            "games": chance.choice([20, 99]),
            "peak": rating,
        }
        for name, rating in zip(NAMES, ratings, strict=True)
    }
    at_once = Answer(f"rate {save('t.csv', games)} --players {save_players(players)}").json["months"]
    by_hand = []
    for month, own in groupby(games, lambda game: game[0][:7]):
        for line in Answer(f"rate {save('m.csv', own)} --players {save_players(players)}").json["players"]:
            facts = players[line["name"]]
            facts.update(rating=line["new_rating"], games=facts["games"] + line["games"])
            facts["peak"] = max(facts["peak"], facts["rating"])
            by_hand.append(line | {"month": month})
    assert len(by_hand) > 12
    assert without_keys(at_once) == without_keys(by_hand)


def without_keys(lines):
    return sorted((line | {"key": ""} for line in lines), key=lambda line: (line["month"], line["name"]))


@pytest.mark.parametrize(("system", "update_by"), [("elo", "month"), ("elo", "game"), ("glicko2", "month")])
def test_a_log_with_no_ratings_equals_a_clubs_list(seed, system, update_by):
    games = season(random.Random(seed), 2024)
    club(f'system = "{system}"' + '\nupdate = "game"' * (update_by == "game"), members="")
    log = save("c/results/log.csv", games)
    listed = update(games[-1][0][:7], "--restate").column("rating")
    rated = Answer(f"rate {log} --system {system} --update {update_by}").column("new_rating")
    assert rated == {name: round(rating) for name, rating in listed.items()}
