"""Scores, home advantage, the margin of a win, and Glicko-2."""

import random
from math import sqrt

import pandas as pd
import pytest
from glicko2.math.algorithm import update_rating

import elobatch
from tests.support import rate, run, write

SCALE = 173.7178


def match(result, options="", sides="Home,Away"):
    return rate(f"{sides},Result\nOwls,Bats,{result}\n", f"--system elo --k 20 {options}")


@pytest.mark.parametrize(
    ("result", "change"),
    [
        ("2-2", 0),
        ("1-0", 10),
        ("3-1", 15),
        ("0-3", -17.5),
        ("7-2", 20),
        ("6-0 6-0", 15),
        ("6-0 3-6 10-7", 10),
        ("win", 10),
    ],
)
def test_the_margin_is_in_goals_or_sets(result, change):
    assert match(result, "--margin").fields("Owls", "change_exact") == (change,)


@pytest.mark.parametrize(
    ("result", "sides", "shown"),
    [
        ("3 : 1", "Home,Away", ("3-1", "1-3")),
        ("6/4 6-7(5) 10-7", "Home,Away", ("6-4 6-7(5) 10-7", "4-6 7-6(5) 7-10")),
        ("1-3", "Winner,Loser", ("3-1", "1-3")),
        ("½-½", "Home,Away", (None, None)),
    ],
)
def test_a_score_is_kept_with_each_side_first(result, sides, shown):
    answer = match(result, sides=sides)
    assert (*answer.games("Owls", "result")[0], *answer.games("Bats", "result")[0]) == shown


def test_home_advantage_is_the_first_sides_but_never_the_winners():
    # 100 points expect .640.
    assert match("1-0", "--home-advantage 100").column("change_exact") == pytest.approx(
        {"Owls": 7.2, "Bats": -7.2}, abs=0.01
    )
    by_winner = match("1-0", "--home-advantage 100", "Winner,Loser")
    assert (by_winner.fields("Owls", "change_exact"), by_winner.codes) == ((10,), {"no-home-side"})
    write("t.csv", "Home,Away,Result\nOwls,Bats,1-0")
    assert (
        "home advantage counted" in run("rate t.csv --system elo --home-advantage 60 --explain Owls").stdout
    )


@pytest.mark.parametrize(
    "options",
    ["--margin", "--home-advantage 50", "--system glicko2 --k 20", "--system elo --home-advantage nan"],
)
def test_an_option_that_the_system_would_not_heed_is_refused(options):
    assert run(f"rate t.csv {options}").exit_code == 2


def after(player, games):
    """By another implementation. A player is a rating, a deviation and a volatility."""
    opponents = [((rating - 1500) / SCALE, deviation / SCALE, score) for rating, deviation, score in games]
    mu, phi, sigma = update_rating((player[0] - 1500) / SCALE, player[1] / SCALE, player[2], opponents, 0.5)
    return 1500 + SCALE * mu, min(SCALE * phi, 350), sigma


def glicko(players, rows):
    table = pd.DataFrame(
        [(name, *each) for name, each in players.items()],
        columns=["Name", "Rating", "Deviation", "Volatility"],
    )
    return elobatch.rate(
        pd.DataFrame(rows, columns=["Home", "Away", "Result"]), system="glicko2", players=table
    )


@pytest.mark.parametrize("seed", range(6))
def test_glicko_2_agrees_with_another_implementation(seed):
    chance = random.Random(seed)
    players = {
        f"{letter * 5}x": (chance.randint(900, 2500), chance.randint(30, 350), chance.randint(20, 80) / 1000)
        for letter in "ABCDEFGHIJKL"
    }
    games = [(*chance.sample(list(players), 2), chance.choice([0, 0.5, 1])) for _ in range(10 * 2**seed)]
    report = glicko(
        players, [(one, other, {0: "0-2", 0.5: "1-1", 1: "2-0"}[score]) for one, other, score in games]
    )
    for row in report.players.itertuples():
        own = [(*players[other][:2], score) for one, other, score in games if one == row.name]
        own += [(*players[one][:2], 1 - score) for one, other, score in games if other == row.name]
        rating, deviation, volatility = after(players[row.name], own)
        assert (row.rating + row.change_exact, row.deviation) == pytest.approx((rating, deviation), abs=0.001)
        assert row.volatility == pytest.approx(volatility, abs=1e-6)


def test_glicko_2_in_doubles_and_for_a_match_to_come():
    players = {
        "Ana": (1600, 80, 0.06),
        "Eva": (1400, 200, 0.06),
        "Ben": (1700, 60, 0.06),
        "Leo": (1500, 300, 0.06),
    }
    report = glicko(players, [("Ana / Eva", "Ben / Leo", "6-4"), ("Ana", "Ben", "")])
    # Her side is 100 below theirs.
    doubles = (1700, sqrt((60**2 + 300**2) / 2), 1)
    so_far = after(players["Ana"], [doubles])[0]
    assert report.players.set_index("name").at["Ana", "change_exact"] == pytest.approx(
        so_far - 1600, abs=0.001
    )
    at_stake = report.games.query("player == 'Ana'")["if_loss"].dropna().item()
    assert at_stake == pytest.approx(after(players["Ana"], [doubles, (1700, 60, 0)])[0] - so_far, abs=0.001)


def test_glicko_2_marks_an_uncertain_rating_and_writes_its_workbook():
    write("t.csv", "Home,Away,Result\nOwls,Bats,1-0")
    assert "provisional" in run("rate t.csv --system glicko2").stdout
    assert "290: above 110, so it is provisional" in " ".join(
        run("calc 1500 1500:1 --system glicko2").stdout.split()
    )
