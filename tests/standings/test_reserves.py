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


@pytest.mark.parametrize(
    ("old", "new", "cell", "said"),
    [
        ("2,Douglas,Dan Day", "2,Duglas,Max Extra", "B9", 'nearly like "Douglas"'),
        ("2,Douglas,Dan Day", "2,,Max Extra", "B9", "fit no match"),
        ("2,Douglas,Dan Day", "2,Cedar,Dan Day", "B9", "fit no match"),
    ],
)
def test_a_slip_that_spoils_the_team_standings_is_named(old, new, cell, said):
    third_round = "".join(
        f"3,{one},1800,{other},1800,1-0\n"
        for one, other in (
            ("Alder,Ann Ash", "Douglas,Di Dunn"),
            ("Douglas,Dan Day", "Alder,Amy Alt"),
            ("Birch,Bob Bell", "Cedar,Cy Cole"),
            ("Cedar,Col Cox", "Birch,Ben Bird"),
        )
    )
    problems = rate(LIST.replace(old, new) + third_round).json["problems"]
    assert [each["cell"] for each in problems if said in each["message"]] == [cell]


@pytest.mark.parametrize("names", [("Alder 1", "Alder 2"), ("Alder A", "Alder B")])
def test_a_clubs_second_team_is_no_slip(names):
    assert rate(LIST.replace("Alder", names[0]).replace("Birch", names[1])).codes == {"date-assumed"}


def test_a_small_team_of_its_own_players_is_no_slip_for_a_like_name():
    rows = "3,Douglass,Ed Elm,1800,Cedar,Cy Cole,1800,1-0\n3,Cedar,Col Cox,1800,Douglass,Flo Fir,1800,1-0"
    assert rate(LIST + rows).codes == {"date-assumed"}


def test_the_clubs_of_an_individual_event_are_no_teams():
    text = LIST.replace("Birch,Ben", "Cedar,Ben").replace("Cedar,Col", "Elm,Col")
    assert "two-teams" not in rate(text).codes
