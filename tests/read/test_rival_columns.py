"""Columns that could be taken for the sides or for the result, and are something else."""

import random

import pytest

from tests.support import rate, rate_as_answered

ELO = "--system elo --k 20 --date 2026-03-07"
MATCHES = [("Owls", "Bats", 4, 2), ("Elks", "Owls", 0, 3), ("Bats", "Elks", 5, 3), ("Bats", "Owls", 2, 4)]
MATCHES += [("Owls", "Elks", 4, 5), ("Elks", "Bats", 3, 2)]
SCORES = {"Owls": 3, "Bats": 1, "Elks": 2}


def table(heading, row, matches=MATCHES):
    return "\n".join([heading, *(row(*each) for each in matches)])


def scores_in(text):
    """Return the players' scores, by the first answer if there is a question."""
    answer = rate(text, ELO)
    return (rate_as_answered(text, ELO) if answer.errors else answer).column("score")


@pytest.mark.parametrize(
    "row",
    [
        lambda a, b, x, y: f"{x % 2},{a},{b},{x},{y}",
        lambda a, b, x, y: f"{a},{b},{x},{y},{x > y:d},{x == y:d},{x < y:d}",
        lambda a, b, x, y: f"24,1,{a},{b},{x},{y}",
        lambda a, b, x, y: f"07/{1 + x % 9:02},{a},{b},{x},{y}",
        lambda a, b, x, y: f"{a},{80 + x}.2,{80 + y}.3,{b}",
    ],
    ids=["a flag", "flags of the outcome", "a season and a division", "a day", "fractions"],
)
def test_other_figures_do_not_take_the_place_of_the_scores(row):
    assert scores_in(table("", row)) == SCORES


def test_flags_of_the_outcome_are_no_chess_scores():
    def row(a, b, x, y):
        return f"{a},{b},{x},{y},{x > y:d},{x == y:d},{x < y:d}"

    matches = [*MATCHES, *[("Owls", "Bats", 5, 1), ("Elks", "Bats", 6, 2)]]
    assert scores_in(table("", row, matches)) == {"Owls": 4, "Bats": 1, "Elks": 3}


@pytest.mark.parametrize("heading", ["Black,White,wres,bres", "Visitante,Local,goles_l_real,goles_v_real"])
def test_scores_go_to_the_side_whose_initial_they_have(heading):
    assert scores_in(table(heading, lambda a, b, x, y: f"{b},{a},{x},{y}")) == SCORES


def test_one_sides_goals_are_no_result_beside_the_others_misspelt_heading():
    matches = [("Owls", "Bats", 3, 1), ("Bats", "Elks", 0, 0), ("Elks", "Owls", 0, 1)]
    text = table("Home,Away,Hom gaols,Away goals", lambda *each: ",".join(map(str, each)), matches)
    assert rate(text, ELO).errors == [("result-columns", "D1")]
    assert scores_in(text) == {"Owls": 2, "Bats": 0.5, "Elks": 0.5}


def test_words_under_blacks_result_are_blacks():
    text = "White,Black,Black result\nAda,Bo,resigned\nBo,Cy,win\nCy,Ada,timeout\nAda,Cy,agreed"
    assert scores_in(text) == {"Ada": 1.5, "Bo": 0, "Cy": 2.5}


def test_codes_that_name_a_side_need_no_question_when_away_stands_first():
    answer = rate("Away,Home,Result\nOwls,Bats,H\nBats,Elks,A\nElks,Owls,D", ELO)
    assert answer.column("score") == {"Owls": 0.5, "Bats": 2, "Elks": 0.5}


def test_results_are_offered_before_the_points_so_far():
    text = "White,White points,Tulos,Black points,Black\nAda,2,0-1,1.5,Bo\nCy,1,1-0,2,Di"
    assert scores_in(text) == {"Ada": 0, "Bo": 1, "Cy": 1, "Di": 0}


def test_one_rounds_players_are_not_taken_for_less_than_their_teams():
    text = """
        Ada Soto,Owls,1-0,Bo Vidal,Bats
        Cy Marsh,Bats,1-0,Di Okafo,Owls
        Ed Lund,Owls,0-1,Flo Petit,Bats
        Gus Amaro,Bats,½-½,Hal Berg,Owls"""
    assert [code for code, _ in rate(text, ELO).errors] == ["name-columns"]
    assert scores_in(text)["Flo Petit"] == 1


def test_a_teams_keeper_is_no_side():
    keepers = {"Owls": "Ada", "Bats": "Bo", "Elks": "Cy"}
    heading = "Time1,Gols_Time1,Gols_Time2,Time2,Goleiro_Time1,Goleiro_Time2"
    text = table(heading, lambda a, b, x, y: f"{a},{x},{y},{b},{keepers[a]},{keepers[b]}")
    assert rate(text, ELO).column("score") == SCORES


def test_numbers_under_player_are_no_names():
    text = "Player,Nimi,1,2,3\n1,Ada,*,1,1\n2,Bo,0,*,½\n3,Cy,0,½,*"
    assert rate(text, ELO).column("score") == {"Ada": 2, "Bo": 0.5, "Cy": 0.5}


def test_five_columns_of_names_are_refused_and_do_not_crash():
    chance, names = random.Random(0), ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
    rows = (",".join([*chance.sample(names, 5), chance.choice(["won", "lost"])]) for _ in range(12))
    text = "\n".join(["Aa,Bb,Cc,Dd,Ee,Result,Name", *(f"{row},{row.partition(',')[0]}" for row in rows)])
    assert rate(text, ELO).exit_code == 1


def test_far_more_goalless_draws_than_others_are_a_question():
    matches = [*MATCHES * 3, ("Owls", "Bats", 2, 2), *[("Owls", "Elks", 0, 0), ("Elks", "Bats", 0, 0)] * 8]
    text = table("Home,Away,Result", lambda a, b, x, y: f"{a},{b},{x}-{y}", matches)
    assert [code for code, _ in rate(text, ELO).errors if code == "result-columns"] == ["result-columns"]


def test_a_side_that_loses_but_scores_is_no_bye():
    teams = ["Red Owls", "Old Bats", "Big Elks"]
    rows = [f"{team},Mudlarks,{5 + at}-2" for at, team in enumerate(teams)]
    answer = rate("\n".join(["Home,Away,Result", *rows, "Red Owls,Old Bats,1-0"]), ELO)
    assert answer.column("games")["Mudlarks"] == 3


@pytest.mark.parametrize("result", ["14.30-16.00", "3.10-4.10"])
def test_hours_and_days_are_no_scores(result):
    assert rate(f"Home,Away,Result\nOwls,Bats,{result}", ELO).exit_code == 1


def test_a_performance_does_not_take_the_place_of_a_pools_ratings():
    text = "Nimi,Rapid,1,2,3,\nAda,1800,*,1,1,2300\nBo,1700,0,*,½,1610\nCy,1600,0,½,*,1560"
    assert rate(text).column("rating") == {"Ada": 1800, "Bo": 1700, "Cy": 1600}


@pytest.mark.parametrize(
    "text",
    [
        "ana - ben 21:15\nben - eva 21:13\neva - ana 15:21\nleo - ben 21:17",
        "ana,ben,21-08\nben,eva,21-13\neva,ana,09-21\nleo,ben,21-17",
        "Home,P1,P2,Away,HG,AG\nana,0.62,0.38,ben,2,1\nben,0.3,0.7,eva,3,0\neva,0.4,0.6,ana,0,4\nleo,0.1,0.9,ben,2,0",
    ],
    ids=["like hours", "like days", "beside odds"],
)
def test_scores_are_still_scores(text):
    assert rate(text, ELO).column("score") == {"ana": 2, "ben": 1, "eva": 0, "leo": 1}


def test_fractions_that_no_heading_calls_scores_are_a_question():
    assert rate(table("", lambda a, b, x, y: f"{a},{80 + x}.2,{80 + y}.3,{b}"), ELO).exit_code == 1


def test_w_and_b_before_the_same_word_are_the_colours():
    text = """
        w_rating,b_rating,w_result,b_result,w_user,b_user
        1800,1700,timeout,win,Ada,Bo
        1600,1800,50move,50move,Cy,Ada"""
    assert rate(text).games("Ada", "colour", "opponent_rating", "score") == [
        ("white", 1700, 0),
        ("black", 1600, 0.5),
    ]


def test_a_time_control_needs_no_heading():
    answer = rate("2026-03-07,Ada,1800,Bo,1700,1-0,3+2\n2026-03-07,Bo,1700,Cy,1600,0-1,3+2")
    assert set(answer.column("pool").values()) == {"blitz"}


@pytest.mark.parametrize(
    "text",
    [
        "White,Black,Result,w_user,b_user\nAda,Bo,1-0,ada9,bo9\nCy,Ada,0-1,cy9,ada9\nBo,Cy,1-0,bo9,cy9",
        "A Team,B Team,W Team\nAda,Bo,Ada\nCy,Ada,Ada\nBo,Cy,Bo",
    ],
)
def test_w_and_b_are_no_colours_beside_other_sides(text):
    assert rate(text, ELO).column("score") == {"Ada": 2, "Bo": 1, "Cy": 0}


def test_four_numbered_columns_of_names_are_doubles_in_the_shortest_list():
    text = "Palista 1,Palista 2,Palista 3,Palista 4,Set 1,Aa\nAda,Bo,Cy,Di,3-6,sun\nEd,Flo,Cy,Ada,6-0,fog"
    assert rate(text, ELO).column("score") == {"Ada": 0, "Bo": 0, "Cy": 1, "Di": 1, "Ed": 1, "Flo": 1}
