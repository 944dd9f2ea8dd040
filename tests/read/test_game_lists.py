from datetime import datetime, time, timedelta

import pytest

from tests.support import LIST_HEADING, Answer, rate, run, write, write_workbook

ELO = "--system elo --k 20"


def test_without_a_heading():
    answer = rate("Ladder\n2026-03-07,ada,bo,1\n2026-03-08,bo,ada,.5", ELO)
    assert answer.games("ada", "date", "score") == [("2026-03-07", 1), ("2026-03-08", 0.5)]


def test_a_bad_first_row_without_a_heading_is_not_taken_for_a_title():
    assert rate("2026-03-07,ada,bo,maybe\n2026-03-08,bo,ada,1", ELO).errors == [("unknown-result", "D1")]


def test_captions_give_round_and_date():
    heading = "Bo.,No.,Rtg,Name,Pts.,Result,Pts.,Name,Rtg\n"
    answer = rate(
        f"Hill Open\nRound 1 on 2026/08/08 at 10:00\n"
        f"{heading}1,1,1900,Ada,0,1 - 0,0,Bo,1800\n2,3,1700,Cy,0,1,,bye,\n"
        f"2. Runde am 09.08.2026\n{heading}1,3,1700,Cy,1,½ - ½,1,Ada,1900\n2,2,1800,Bo,0,0,,not paired,"
    )
    assert answer.events == [("Hill Open", "standard", "2026-08-08")]
    assert answer.games("Cy", "round", "date", "score", "reason") == [
        (1, "2026-08-08", 1, "bye"),
        (2, "2026-08-09", 0.5, None),
    ]


def test_rows_that_total_two_teams_are_no_games():
    text = "White,Rtg,Black,Rtg,Result\nRooks,,Pawns,,1½-½\nAda,1800,Bo,1800,1-0\nCy,1800,Di,1800,½-½"
    assert rate(text).column("change") == {"Ada": 10, "Bo": -10, "Cy": 0, "Di": 0}
    assert rate(text.replace("1½-½", "3-1")).errors == [("unknown-result", "E2")]


def test_board_pairings_headed_by_the_teams():
    answer = rate(
        "Bo.,1,Rooks,Rtg,-,4,Pawns,Rtg,1 : 0\n1.1,FM,Ada,2300,-,,Bo,2300,1 - 0\n"
        "Bo.,2,Kings,Rtg,-,3,Queens,Rtg,0 : 1\n2.1,,Cy,1800,-,,Di,1800,0 - 1"
    )
    assert answer.column("change") == {"Ada": 10, "Bo": -10, "Cy": -10, "Di": 10}


def test_team_columns_beside_the_players_are_not_players():
    assert rate("Home team,Away team,White,Black,Result\nRooks,Pawns,Ada,Bo,1-0", ELO).column("change") == {
        "Ada": 10,
        "Bo": -10,
    }


def test_each_event_value_is_an_event_from_its_earliest_date():
    answer = rate(
        "Event,Pool,"
        + LIST_HEADING
        + "A,Blitz,2026-03-09,Ada,1800,Bo,1800,1\nA,,2026-03-02,Ada,1800,Cy,1800,1\n"
        "B,,2026-03-05,Ada,1800,Bo,1800,0"
    )
    assert answer.events == [("A", "blitz", "2026-03-02"), ("B", "standard", "2026-03-05")]


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("2026-03-07,Ada,1800,,,1-0", ("missing-name", "D3")),
        ("2026-03-07,Ada,1800,ADA,1800,1-0", ("self-pairing", "F3")),
        ("2026-03-07,Ada,1800,Bo,1800,1-1", ("unknown-result", "F3")),
        ("2026-03-07,Ada,1800,Bo,1800,01-Feb", ("excel-date", "F3")),
        ("2026-03-07,Ada,1800,Bo,1800,#N/A", ("error-cell", "F3")),
        ("2026-02-30,Ada,1800,Bo,1800,1-0", ("bad-date", "A3")),
        ("2026-03-07;Ada;1800;Bo;1800;1-0", ("unreadable-row", "A3")),
    ],
)
def test_no_row_is_dropped_silently(row, error):
    assert rate(f"{LIST_HEADING}2026-03-07,Cy,1800,Di,1800,1-0\n{row}").errors == [error]


@pytest.mark.parametrize("value", [datetime(2000, 1, 1), datetime(2026, 3, 1), time(1, 0)])
def test_a_result_that_excel_changed_is_refused(value):
    write_workbook("t.xlsx", Games=[["Home", "Away", "Result"], ["Owls", "Bats", value]])
    assert Answer(f"rate t.xlsx {ELO}").errors == [("excel-date", "C2")]


def test_scores_that_excel_made_times_are_read_on_an_answer():
    scores = [time(3, 1), time(0, 2), time(1, 1), timedelta(hours=25, minutes=23), "12:10"]
    rows = [[f"Home {at}", f"Away {at}", score] for at, score in enumerate(scores)]
    write_workbook("t.xlsx", Games=[["Home", "Away", "Result"], *rows])
    assert Answer(f"rate t.xlsx {ELO}").errors == [("excel-date", "C1")]
    assert 'cells = "times"' in run(f"check t.xlsx {ELO}").output
    write("r.toml", '[[table]]\ncells = "times"')
    games = Answer(f"rate t.xlsx {ELO} --recipe r.toml").json["games"]
    assert [each["score"] for each in games if each["player"].startswith("Home")] == [1, 0, 0.5, 1, 1]


def test_dates_that_excel_converted_only_in_part_get_a_warning():
    rows = [
        ["Date", "Home", "Away", "Result"],
        [datetime(2026, 7, 3), "Owls", "Bats", "1-0"],
        ["14/03/2026", "Owls", "Bats", "1-0"],
    ]
    write_workbook("t.xlsx", Games=rows)
    assert Answer(f"rate t.xlsx {ELO}").problem("mixed-dates")["cell"] == "A2"


def test_an_ambiguous_date_is_read_day_first_with_a_warning():
    text = LIST_HEADING + "03/04/2026,Ada,1800,Bo,1800,1-0"
    assert rate(text).events[0][2] == "2026-04-03"
    assert "--date-order" in rate(text).problem("ambiguous-date")["message"]
    assert rate(text, "--k 20 --date-order mdy --strict").events[0][2] == "2026-03-04"


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Home score,Away score\nOwls,Bats,3,1",
        "Local,Goles,Goles,Visitante\nOwls,3,1,Bats",
        "Team A,Team B,Score B,Score A\nOwls,Bats,1,3",
        "Black,White,Black score\nBats,Owls,0",
        "Player 1,Player 2,Set 1,Set 2,Set 3,Result\nOwls,Bats,0-6,7-6(5),6-4,Owls",
    ],
)
def test_scores_in_several_columns(text):
    assert rate(text, ELO).column("change") == {"Owls": 10, "Bats": -10}


@pytest.mark.parametrize(
    "text",
    [
        "Pareja 1,Pareja 2,Resultado\nAda y Bo,Cy - Di,6-1 6-1",
        "Home 1,Home 2,Away 1,Away 2,Result\nAda,Bo,Cy,Di,2-0",
        "Player 1,Partner 1,Player 2,Partner 2,Result\nAda,Bo,Cy,Di,2-0",
        "Team A player 1,Team A player 2,Team B player 1,Team B player 2,Result\nAda,Bo,Cy,Di,2-0",
    ],
)
def test_doubles(text):
    assert rate(text, ELO).column("change") == {"Ada": 10, "Bo": 10, "Cy": -10, "Di": -10}


def test_a_third_name_is_never_dropped_silently():
    assert rate("Player 1,Player 2,Player 3,Result\nAda,Bo,Cy,1-0", ELO).errors == [("name-columns", "C1")]
    assert rate("Home,Away,Result\nAda / Bo,Cy / Di,1-0\nAda / Bo,Cy,1-0", ELO).errors == [
        ("uneven-sides", "B3")
    ]
    assert rate("Home,,Away,,Result\nAda,Bo,Cy,Di,1-0", ELO).problem("unused-names")["cell"] == "B1"


def test_a_team_with_a_slash_is_one_team():
    assert rate("Home,Away,Result\nRed/Blue,Bats,2-0", ELO).column("change") == {"Red/Blue": 10, "Bats": -10}


def test_a_player_with_two_ratings_plays_on_the_earliest():
    answer = rate(LIST_HEADING + "2026-03-09,Ada,1900,Bo,1800,1-0\n2026-03-02,Ada,1800,Cy,1800,1-0")
    assert answer.fields("Ada", "rating", "change") == (1800, 20)
    assert answer.problem("two-ratings")["cell"] == "C2"


def test_a_heading_that_was_sorted_into_the_middle_drops_no_game():
    answer = rate("League\nAda,Bo,1-0\nHome,Away,Result\nZed,Bo,1-0", ELO)
    assert (answer.events[0][0], answer.fields("Bo", "games")) == ("League", (2,))


def test_a_game_that_spells_two_headings_is_still_a_game():
    assert rate("Home,Away,Result\nMember,Guest,1-0\nAda,Guest,1-0", ELO).fields("Guest", "games") == (2,)
