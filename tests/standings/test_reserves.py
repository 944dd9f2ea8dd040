"""A player who has two teams in one list of games."""

import pytest

from tests.support import Answer, rate, run

# Alder beats Birch 2-0 and draws with Cedar. Douglas beats Cedar 2-0, and draws with Birch.
LIST = """Round,White team,White,White rating,Black team,Black,Black rating,Result
1,Alder,Ann Ash,1800,Birch,Bob Bell,1800,1-0
1,Birch,Ben Bird,1800,Alder,Amy Alt,1800,0-1
1,Cedar,Cy Cole,1800,Douglas,Di Dunn,1800,0-1
1,Douglas,Dan Day,1800,Cedar,Col Cox,1800,1-0
2,Alder,Ann Ash,1800,Cedar,Cy Cole,1800,1-0
2,Cedar,Col Cox,1800,Alder,Amy Alt,1800,1-0
2,Birch,Bob Bell,1800,Douglas,Di Dunn,1800,1-0
2,Douglas,Dan Day,1800,Birch,Ben Bird,1800,1-0
"""
POINTS = {"Alder": (3, 3), "Douglas": (3, 3), "Birch": (1, 1), "Cedar": (1, 1)}
WITH_A_RESERVE = LIST.replace("Alder,Amy Alt,1800,0-1", "Alder,Max Extra,1800,0-1").replace(
    "2,Douglas,Dan Day", "2,Douglas,Max Extra"
)


def points(answer):
    return {each["team"]: (each["match_points"], each["game_points"]) for each in answer.json["teams"]}


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        (WITH_A_RESERVE, "B9"),
        (LIST.replace("1,Alder,Ann", "1,Adler,Ann"), "B6"),
        (LIST.replace("2,Alder,Ann", "2,Adler,Ann"), "B6"),
    ],
)
def test_a_reserves_games_count_for_their_teams_and_a_slip_for_none_of_its_own(text, cell):
    answer = rate(text)
    assert points(answer) == POINTS
    assert answer.problem("two-teams")["cell"] == cell


def test_another_letter_case_is_the_same_team():
    answer = rate(LIST.replace("2,Alder,Ann", "2,ALDER,Ann"))
    assert (points(answer), answer.codes) == (POINTS, {"date-assumed"})


def test_a_trf_with_a_reserve_keeps_the_teams_points():
    rate(WITH_A_RESERVE)
    run("rate t.csv --k 20 --date 2026-03-07 -o t.trf")
    assert points(Answer("rate t.trf --k 20")) == POINTS
