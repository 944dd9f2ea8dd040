"""Where a file says what FIDE would do, elobatch does it."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.engine.arbiter_support import FIELD, changed, norms
from tests.support import LIST_HEADING, SWISS, Answer, rate, run, write

MARKED = "No.,Name,Rtg,1.Rd\n1,Ada,1800 F,2w1\n2,Bo,1700 {mark},1b0\n3,Cy,1600 F,4w1\n4,Di,1500 F,3b0\n"


def timed(control, first, second, day="2026/03/07"):
    return (
        f"Date : {day}\nTime control : {control}\nNo.,Name,Rtg,1.Rd\n1,Ada,{first},2w1\n2,Bo,{second},1b0\n"
    )


@pytest.mark.parametrize("mark", "NE")
def test_a_national_rating_beside_fides_is_none(mark):
    answer = rate(MARKED.format(mark=mark), "--k 20 -o t.trf")
    assert answer.column("rating") == {"Ada": 1800, "Bo": None, "Cy": 1600, "Di": 1500}
    assert answer.games("Ada", "reason") == [("unrated-opponent",)]
    assert "1700" not in Path("t.trf").read_text("utf-8").replace("\n###", "###\n").split("\n001")[2]
    assert rate(MARKED.format(mark=mark), "--system elo").fields("Bo", "rating") == (1700,)


def test_national_ratings_alone_are_used_with_a_warning():
    answer = rate(MARKED.format(mark="N").replace(" F", " N"))
    assert (answer.fields("Bo", "rating"), "national-rating" in answer.codes) == ((1700,), True)


@pytest.mark.parametrize(
    ("written", "titles"),
    [
        (("g", "mf"), ["GM", "WIM"]),
        (("ff", "mf"), ["WFM", "WIM"]),
        (("", "mf"), [None, "WIM"]),
        (("MI", "MF"), ["IM", "FM"]),
        (("", "MF"), [None, "FM"]),
    ],
)
def test_a_column_of_titles_has_one_notation(written, titles):
    table = "No.,Title,Name,Rtg,1.Rd\n1,{},Ada,2300,2w1\n2,{},Bo,2200,1b0\n".format(*written)
    assert list(rate(table).column("title").values()) == titles


@pytest.mark.parametrize(
    ("control", "ratings", "rated"),
    [
        ("60 min", (1799, 1700), True),
        ("60 min", (1700, 1800), False),
        ("60 min + 30 sec", (2399, 1800), True),
        ("60 min + 30 sec", (2400, 2300), False),
        ("90 min + 30 sec", (2400, 2300), True),
        ("60 min and then something", (2400, 2300), True),
    ],
)
def test_the_least_playing_time(control, ratings, rated):
    answer = rate(timed(control, *ratings))
    assert answer.games("Bo", "rated", "reason") == [(rated, None if rated else "time-control")]
    assert ("time-control-too-short" in answer.codes) is not rated


def test_playing_time_is_not_tested_before_march_2024_or_with_a_pool_or_in_a_club():
    assert rate(timed("60 min", 2000, 2000, "2024/02/29")).fields("Ada", "change") == (10,)
    assert rate(timed("60 min", 2000, 2000), "--k 20 --pool standard").fields("Ada", "change") == (10,)
    write("c/club.toml", "format = 1\nk = 20")
    write("c/results/t.csv", timed("60 min", 2000, 2000))
    assert Answer("club update c --through 2026-03").fields("Ada", "rating") == (2010,)


@pytest.mark.parametrize(
    ("above", "name", "pool"),
    [
        ("", "2026_blitz.csv", "blitz"),
        ("Torneo de Rápidas\n", "t.csv", "rapid"),
        ("Summer Classic Blitz\n", "t.csv", "blitz"),
        ("Summer Blitz\nPool : rapid\n", "t.csv", "rapid"),
    ],
)
def test_a_pool_in_a_name(above, name, pool):
    assert rate(above + SWISS, name=name).events[0][1] == pool


@pytest.mark.parametrize(
    ("title", "name"), [("Rapid and Blitz Festival", "t.csv"), ("Hill Rapid", "blitz.csv")]
)
def test_two_pools_in_the_names_are_an_error(title, name):
    assert [code for code, _ in rate(f"{title}\n{SWISS}", name=name).errors] == ["pool-assumed"]
    assert rate(f"{title}\n{SWISS}", "--pool blitz", name).errors == []


@pytest.mark.parametrize(
    ("days", "verdict"), [((1, 1, 2, 2, 3, 3, 4, 4, 5), None), ((1, 1, 1, 2, 2, 3, 3, 4, 4), "1.1.3")]
)
def test_a_norm_allows_two_rounds_a_day(days, verdict):
    above = "Round dates : " + " ".join(f"2026/03/0{day}" for day in days) + "\n"
    assert norms("111======", above=above)["GM"]["failed"] == verdict


def test_an_event_too_short_for_any_norm_lists_none():
    assert norms("111111", "--rounds 6", field=changed("rating", FIELD)) == {}


def wall_order(table):
    run(f"rate {write('t.csv', table)} -o out.xlsx")
    cells = [value for row in load_workbook("out.xlsx").active.values for value in row]
    return [each for each in cells if each in ("Ada", "Bo", "Cy", "Di")]


def test_places_are_kept_only_if_all_agree_with_the_points():
    table = (
        "Rank,No.,Name,Rtg,1.Rd,2.Rd,3.Rd\n{},1,Ada,2100,3w1,2b½,4w1\n{},2,Bo,1950,4b1,1w½,3b{}\n"
        "3,3,Cy,1800,1b0,4w½,2w{}\n4,4,Di,1650,2w0,3b½,1b0\n"
    )
    assert wall_order(table.format(2, 1, "1", "0")) == ["Bo", "Ada", "Cy", "Di"]
    assert wall_order(table.format(2, 1, "½", "½")) == ["Ada", "Bo", "Cy", "Di"]


def test_an_excluded_player_may_be_put_last():
    rows = "1,2,Bo,1950,4b1,3w1\n2,4,Di,1650,2w0,0\n3,3,Cy,1800,1b0,2b0\n4,1,Ada,2100,3w1,0\n"
    assert wall_order("Rank,No.,Name,Rtg,1.Rd,2.Rd\n" + rows) == ["Bo", "Di", "Cy", "Ada"]


def test_forty_upsets_do_not_blow_up_glicko_2():
    players = write("p.csv", "Name,Rating,Deviation\nAda,1200,50\nBo,2400,50")
    answer = rate("Home,Away,Score\n" + 40 * "Ada,Bo,2-1\n", f"--system glicko2 --players {players}")
    rating, volatility = answer.fields("Ada", "new_rating", "volatility")
    assert (1200 < rating < 2400, volatility) == (True, 0.1)


@pytest.mark.parametrize(
    ("ratings", "used", "cell"),
    [
        (("", 1800, 1800), 1800, None),
        ((1800, "", ""), 1800, None),
        (("", 1800, ""), 1800, "C3"),
        ((1080, 1800, 1800), 1800, "C2"),
        ((1800, 1810, 1820), 1800, "C3"),
    ],
)
def test_a_players_rating_in_several_rows(ratings, used, cell):
    rows = (
        f"2026-03-0{at + 1},Ada,{rating},Rival {'BCD'[at]},1700,1-0\n" for at, rating in enumerate(ratings)
    )
    answer = rate(LIST_HEADING + "".join(rows))
    assert answer.fields("Ada", "rating", "games") == (used, 3)
    assert [each["cell"] for each in answer.problems if each["code"] == "two-ratings"] == [cell] * bool(cell)


def test_the_marks_of_ratings_may_have_a_column_of_their_own():
    table = MARKED.format(mark="N").replace("Rtg", "Rtg,Type").replace("00 ", "00,")
    assert rate(table).column("rating") == {"Ada": 1800, "Bo": None, "Cy": 1600, "Di": 1500}
    assert rate(table.replace("Type", "Group")).fields("Bo", "rating") == (1700,)
    assert rate(table.replace("Type,1.Rd", "Group,1.Rd\n")).fields("Bo", "rating") == (1700,)
    assert rate(table.replace("Type", "Rtg type").replace(",F,", ",f,")).fields("Bo", "rating") == (None,)
    only_national = "No.,Name,Sex,Rtg,Type,1.Rd\n1,Ada,F,1800,N,2w1\n2,Bo,M,1700,N,1b0"
    assert rate(only_national).column("rating") == {"Ada": 1800, "Bo": 1700}
    games = "White,White rating,,Black,Black rating,,Result\nAda,1800,F,Bo,1700,N,1-0"
    assert rate(games).column("rating") == {"Ada": 1800, "Bo": None}


def test_a_time_control_above_a_game_list_gives_its_pool():
    table = f"Club night\nTime control: 30 min\n{LIST_HEADING}2026-03-07,Ada,1800,Bo,1700,1-0"
    assert rate(table).events == [("Club night", "rapid", "2026-03-07")]
