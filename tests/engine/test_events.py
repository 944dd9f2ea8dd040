from datetime import date
from pathlib import Path

import pytest

from tests.support import LIST_HEADING, SWISS, Answer, rate, write, write_workbook

LEAGUE = LIST_HEADING + "2026-01-10,Ada,1800,Bo,1800,1-0\n2026-02-09,Ada,1810,Cy,1810,0-1\n"


def test_no_date_is_a_warning_that_names_the_option():
    assert "--date" in rate(SWISS).problem("date-assumed")["message"]
    assert rate("Date : 2020-01-01\n" + SWISS, "--k 20 --date 2026-03-07 --pool blitz --strict").events == [
        ("t", "blitz", "2026-03-07")
    ]


def test_another_start_date_moves_the_end_with_it():
    assert rate("Date : 2026/09/01 to 2026/09/03\n" + SWISS, "--k 20 --date 2026-03-07").problems == []


def test_a_title_gives_the_pool_if_nothing_else_does():
    answer = rate("Summer Blitz\n" + SWISS)
    assert answer.events == [("Summer Blitz", "blitz", None)]
    assert "--pool" in answer.problem("pool-assumed")["message"]


@pytest.mark.parametrize(("last", "warned"), [("02-09", False), ("02-10", True)])
def test_one_start_date_for_more_than_30_days(last, warned):
    assert ("long-period" in rate(LEAGUE.replace("02-09", last), "--date 2026-01-10").codes) == warned


def test_one_month_takes_its_ratings_and_start_from_its_own_games():
    answer = rate(LEAGUE, "--k 20 --period 2026-02 --strict")
    assert answer.column("new_rating") == {"Ada": 1800, "Cy": 1820}
    assert answer.events == [("t", "standard", "2026-02-09")]
    assert "1 game" in answer.problem("games-left-out")["message"]


def test_undated_games_belong_to_the_month_of_their_events_last_day():
    text = "Date : 2026/02/27 to 2026/03/01\n" + SWISS
    assert rate(text, "--period 2026-03").events == [("t", "standard", "2026-02-27")]
    assert rate(text, "--period 2026-02").errors == [("no-games", None)]


def test_events_that_start_together_go_by_name_with_a_warning_if_it_matters():
    text = "Event," + LIST_HEADING + "B,2026-03-07,Ada,1900,Bo,1900,½-½\nA,2026-03-07,Ada,1800,Cy,1800,½-½"
    assert rate(text).fields("Ada", "rating") == (1900,)
    assert "event-order-assumed" in rate(text).codes
    assert "event-order-assumed" not in rate(text.replace("1900", "1800")).codes


def test_k_comes_from_the_first_that_knows_it():
    event = "Name,Rtg,K,R1,R2\nAda,1800,15,2w1,\nBo,1800,,1b0,3w1\nCy,1800,,,2b0"
    write("p.csv", "Name,K,Games\nAda,30,4\nBo,30,4")
    answer = rate(event, "--players p.csv")
    assert answer.column("k_source") == {"Ada": "event", "Bo": "players", "Cy": "assumed"}
    assert answer.fields("Cy", "change", "change_if_k40") == (-10, -20)
    assert {"k-assumed", "games-column-ignored"} <= answer.codes
    assert set(rate(event, "--players p.csv --k 12").column("k").values()) == {12}


def test_a_start_list_among_the_events_fills_in_ratings():
    write("start.csv", "No.,Name,FideID,RtgI,RtgN\n1,Ada,77,2000,1500\n2,Bo,,0,1500")
    answer = rate("White,Black,Result\nAda,Bo,1-0\nAda,Cy,1-0", "start.csv")
    assert answer.column("rating") == {"Ada": 2000, "Bo": None, "Cy": None}
    assert "Cy" in answer.problem("not-in-list")["message"]


def test_a_players_table_in_the_folder_is_reported_once():
    write("in/t.csv", SWISS)
    write("in/p.csv", "Name,K,Games\nAda,10,1")
    assert Answer("rate in --players in/p.csv").problem("games-column-ignored")["cell"] == "C1"


def test_every_problem_of_every_file_comes_in_one_run():
    write("a.csv", SWISS.replace("3w1", "??1").replace("1650", "x"))
    write("p.csv", "Name,K,Pooled games\nAda,big,\nBo,,3")
    errors = Answer("rate a.csv gone.csv --players p.csv").errors
    assert errors == [
        ("bad-k", "B2"),
        ("bad-pooled-games", "C3"),
        ("unknown-result", "D2"),
        ("bad-rating", "C5"),
        ("missing-file", None),
    ]


def test_a_flood_of_one_problem_is_counted():
    answer = rate(LIST_HEADING + "2026-03-07,Ada,1800,Bo,1800,maybe\n2026-03-07,Ada,1800,Bo,1800,1\n" * 1005)
    assert len(answer.errors) == 1001
    assert answer.problems[1000]["message"].startswith("5 more")


def test_each_workbooks_players_sheet_rates_its_own_games():
    for name, day, rating in (("a", "03-02", 1800), ("b", "03-07", 1900)):
        games = f"Date,White,Black,Result\n2026-{day},Ada,Bo,½-½"
        write_workbook(f"{name}.xlsx", Games=games, Players=f"Name,Rating,Points\nAda,{rating},1\nBo,1800,1")
    for files in ("a.xlsx b.xlsx", "b.xlsx a.xlsx"):
        assert Answer(f"rate {files} --k 20").fields("Ada", "rating", "expected") == (1900, 1.14)


def test_a_workbook_in_the_folder_keeps_its_games_when_it_is_also_the_players_table():
    write("in/t.csv", SWISS)
    write_workbook(
        "in/side.xlsx", Games="White,Black,Result\nEd,Flo,1-0", Players="Name,Rating\nEd,1800\nFlo,1800"
    )
    assert Answer("rate in --players in/side.xlsx --k 20").fields("Ed", "change") == (10,)


def test_files_with_one_title_and_different_rounds_are_one_event():
    """Apart, the first round would be a first event without a point, and be dropped."""
    for number, result in enumerate(("0-1", "1-0", "½-½", "1-0", "0-1"), 1):
        write(
            f"in/{number}.csv",
            f"Hill Open\nRound {number} on 2026/08/0{number}\nWhite,Rtg,Black,Rtg,Result\n"
            f"Ada,0,Rival {number},1800,{result}",
        )
    answer = Answer("rate in --k 20")
    assert (answer.events, answer.fields("Ada", "new_rating")) == (
        [("Hill Open", "standard", "2026-08-01")],
        (1800,),
    )
    write("in/4.csv", "Hill Open\nRound 4 on 2026/08/04\nWhite,Rtg,Black,Rtg,Result\nAda,1500,Bo,1800,1-0")
    problem = Answer("rate in --k 20").problem("two-ratings")
    assert (problem["file"], problem["cell"]) == (str(Path("in/4.csv")), "B4")


def test_evenings_with_one_title_and_the_same_rounds_stay_apart():
    for day in (1, 8):
        write(f"in/{day}.csv", f"Club night\nDate,Round,White,Black,Result\n2026-08-0{day},1,Ada,Bo,1-0")
    assert len(Answer("rate in --system elo").events) == 2


@pytest.mark.parametrize(
    ("event", "first", "options", "games"),
    [
        ("Cup", "2025-12-30", "", 2),
        ("Cup", "2025-12-03", "", 1),
        ("", "2025-12-30", "", 1),
        ("Cup", "2025-12-30", "--system elo", 1),
    ],
)
def test_a_short_event_belongs_whole_to_the_month_of_its_last_day(event, first, options, games):
    text = (
        f"Event,{LIST_HEADING}{event},{first},Ada,1800,Bo,1800,1-0\n{event},2026-01-02,Ada,1800,Bo,1800,1-0"
    )
    assert rate(text, f"--period 2026-01 {options}").fields("Ada", "games") == (games,)


def test_a_period_names_the_event_that_it_cannot_place():
    write("in/a.csv", f"{LIST_HEADING}{date.today()},Ed,1800,Flo,1800,1-0")
    write("in/b.csv", SWISS)
    answer = Answer(f"rate in --k 20 --period {date.today():%Y-%m}")
    assert (set(answer.players), answer.problem("undated-event")["file"]) == (
        {"Ed", "Flo"},
        str(Path("in/b.csv")),
    )
