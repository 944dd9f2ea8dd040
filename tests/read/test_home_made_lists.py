"""Game lists as clubs lay them out: with headings in two rows, ruled lines, totals and remarks."""

import pytest

from tests.app.client import Client
from tests.support import Answer, rate, rate_as_answered, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"


def test_a_first_game_with_points_in_brackets_is_no_heading():
    rows = "1,[2],Ana Soto,X,X,Bo Vidal,[2]\n2,[1],Cy Marsh,0,1,Di Park,[1]\n3,[0],Ed Oak,1,0,Fay Lowe,[0]"
    assert rate(f"Ech,,Ronde 6,,,,\n{rows}", ELO).games("Ana Soto", "score") == [(0.5,)]


@pytest.mark.parametrize("lower", ["", "Day,Left,Right,Left,Right,Set 1,Set 2,Set 3\n"])
def test_a_heading_that_spans_the_sets_gives_them_all(lower):
    rows = "2026-03-07,Ana,Eva,Ben,Leo,3-6,7-6,6-3\n2026-03-14,Ben,Ana,Leo,Eva,6-3,0-6,3-6"
    text = f"Date,Pair 1,,Pair 2,,Sets,,\n{lower}{rows}"
    answer = rate(text, ELO)
    assert answer.games("Eva", "score") == [(1,), (1,)]
    assert answer.games("Ben", "score") == [(0,), (0,)]


@pytest.mark.parametrize(("headings", "score"), [("won,def", 1), ("vs,won", 0)])
def test_names_under_won_are_the_winners(headings, score):
    assert rate(f"{headings}\nAna,Bo\nBo,Cy\nCy,Di\nDi,Bo", ELO).games("Ana", "score") == [(score,)]


def test_a_word_after_a_lines_last_rating_is_a_remark():
    lines = [
        "Ana (1800) 1-0 Bo (1700) replayed",
        "Bo (1700) 0-1 Cy (1600)",
        "Cy (1600) 1-0 Ana (1800) forfeit",
    ]
    answer = rate("\n".join(lines), ELO, "t.txt")
    assert list(answer.players) == ["Ana", "Bo", "Cy"]
    assert answer.games("Ana", "opponent", "rated") == [("Bo", True), ("Cy", False)]


@pytest.mark.parametrize(
    ("more", "cells", "error"),
    [("Player 5,Player 6,Result", "Ed,Fay,3-1", "E1"), ("Score 1,Score 2,Score 3,Score 4", "7,3,9,1", "G1")],
)
def test_more_than_two_a_side_are_not_rated_as_doubles(more, cells, error):
    answer = rate(f"Player 1,Player 2,Player 3,Player 4,{more}\nAna,Bo,Cy,Di,{cells}", ELO)
    assert answer.errors == [("name-columns", error)] and not answer.problem("name-columns")["answers"]


def test_lists_side_by_side_with_headings_of_their_own_are_not_doubles():
    heading = "Gol L,Local,Visitante,Gol V,Día,Gol L.1,Local.1,Visitante.1,Gol V.1"
    text = f"{heading}\n4,Ana,Bo,2,J1,3,Cy,Di,2\n3,Ed,Fay,5,J1,6,Gus,Hal,7\n2,Bo,Ed,0,J1,1,Di,Gus,4"
    answer = rate(text, ELO)
    assert answer.games("Ana", "opponent", "score") == [("Bo", 1)]
    assert answer.games("Gus", "opponent", "score") == [("Hal", 0), ("Di", 1)]


@pytest.mark.parametrize("line", ["*****,**,*****", "-----,,", "=====,=====,====="])
def test_a_ruled_line_is_no_game(line):
    answer = rate(f"White,Result,Black\nAna,1-0,Bo\n{line}\nBo,0-1,Cy", ELO)
    assert answer.problems == [] and list(answer.players) == ["Ana", "Bo", "Cy"]


def test_a_teams_total_may_have_a_remark_beside_it():
    boards = "Ana,1,0,Bo\nCy,0,1,Di\nEd,1,0,Fay\nGus,0,1,Hal"
    answer = rate(f"White,Score,Score,Black\n{boards}\nWon on board count,2,2,", ELO)
    assert answer.errors == [] and len(answer.players) == 8


def test_a_misspelt_winner_is_not_offered_a_side_for_good():
    text = "Player 1,Player 2,Winner\nAna,Fredrik,Fredric\nFredrik,Bo,Fredric\nAna,Bo,Ana"
    client = Client()
    client.rate(write("t.csv", text))
    assert "Fredric" in client.text("problems") and not client.page.xpath("//select[@name='meant']")


def test_only_a_game_whose_day_has_come_is_missing_its_result():
    text = "Date,Home,Away,Score\n2026-03-07,Owls,Bats,3-1\n2026-03-14,Bats,Owls,\n2099-03-14,Owls,Bats,"
    assert [each["cell"] for each in rate(text, ELO).problems if each["code"] == "not-played"] == ["D3"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Winner,Loser,,\nAna,Bo,White,Blitz\nCy,Ed,Black,Blitz\nEd,Ana,White,Blitz", [("Bo", 1), ("Ed", 0)]),
        ("White,,Black,,Result\nName,School,Name,School,\nAna,Oak,Bo,Elm,1-0", [("Bo", 1)]),
        (
            "Pairing,Result\nAna - Hull (1904) B,0-1\nAna - Hull (1904) A,1-0",
            [("Hull B", 0), ("Hull A", 1)],
        ),
    ],
)
def test_what_only_resembles_a_lower_heading_or_a_remark_is_read_as_it_stands(text, games):
    assert rate(text, ELO).games("Ana", "opponent", "score") == games


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,1,2,3,4\n1,Ana,*,1,1,(1)\n2,Bo,0,*,½,(1)\n3,Cy,0,½,*,(1)\n4,Di,(0),(0),(0),*",
        "Home,Away,Sets,\nAna,Bo,3-2,48-50\nCy,Di,2-3,51-47\nAna,Di,3-0,33-12",
        "Home,Score,Score,Away\nAna,1,0,Bo\nCy,0,1,Di\nEd,1,1,\nBo,0,1,Cy",
    ],
    ids=["marks of forfeits", "points beside the sets", "a forgotten name"],
)
def test_what_only_resembles_colours_sets_or_a_total_is_not_rated_unasked(text):
    assert rate(text, ELO).errors


def test_a_backtick_within_a_name_opens_no_code():
    answer = rate("|White|Black|Result|\n|-|-|-|\n|O`Neil|D`Arcy|1-0|", ELO, "t.md")
    assert answer.games("ONeil", "opponent", "score") == [("DArcy", 1)]


def test_skipped_rows_do_not_cut_a_form_up_to_spare_it_a_question():
    names = ["Ana", "Bo", "Cy", "Di"]
    rows = [f"2026-03-{10 + at},{names[at % 4]},{names[(at + 1) % 4]},6-{at % 5} 6-1" for at in range(12)]
    rows += ["2026-03-30,Ana,Cy,6-2 6-1", "2026-03-30,Cy,Ana,2-6 1-6"]
    write(
        "r.toml",
        '[[table]]\nskip_rows = [5, 9]\ncolumns = { player = "Me", opponent = "Foe", result = "It" }',
    )
    answer = rate("\n".join(["When,Me,Foe,It", *rows]), f"{ELO} --recipe r.toml")
    assert [code for code, _ in answer.errors] == ["repeated-games"]


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("Date of match", "2026-03-31"),
        ("What date did you play?", "2026-03-31"),
        ("Date joined", "2026-04-01"),
    ],
)
def test_only_the_date_of_the_match_wins_over_a_forms_timestamp(heading, day):
    text = "Timestamp,{},White,Black,Result\n2026-04-01 20:15,2026-03-31,Ana,Bo,1-0"
    assert rate(text.format(heading), ELO).games("Ana", "date") == [(day,)]


@pytest.mark.parametrize(("score", "is_warned"), [("6-7 4-6", True), ("3-1", False)])
def test_a_match_that_repeats_the_last_in_every_set_gets_a_warning(score, is_warned):
    answer = rate("Date,Home,Away,Score" + f"\n2026-03-07,Ana,Bo,{score}" * 2, ELO)
    assert ("repeated-games" in answer.codes) is is_warned


def test_figures_on_either_side_of_a_v_are_the_score():
    answer = rate("Pitch,Home,,,,Away\n1,Owls,3,v,1,Bats\n2,Cats,0,v,2,Owls\n1,Bats,2,v,2,Cats", ELO)
    assert answer.games("Cats", "score") == [(0,), (0.5,)]


def test_a_blank_in_a_forms_own_dates_does_not_bring_in_its_timestamps():
    rows = ["2026-04-01 10:00,,Ana,Bo,1-0", "2026-04-01 10:05,2026-03-31,Cy,Di,1-0"]
    answer = rate("\n".join(["Completion time,Date of the match,White,Black,Result", *rows]), "--system elo")
    assert answer.games("Cy", "date") == [("2026-03-31",)]


def test_a_ditto_mark_stands_for_the_event_and_the_round_above():
    answer = rate("Event,Round,White,Black,Result\nCup,3,Ana,Bo,1-0\n〃,〃,Cy,Di,0-1", ELO)
    assert answer.games("Cy", "event", "round") == [("Cup", 3)]


def test_a_grading_code_before_each_name_is_no_part_of_it():
    answer = rate("Home;Away;Result\n123456A Soto, Ada;234567B, Vidal, Bo;1-0", ELO)
    assert answer.games("Soto, Ada", "opponent") == [("Vidal, Bo",)]


BOARDS = "Owls,Bats,Ana,Bo,3-1\nBats,Owls,Cy,Ana,3-2\nOwls,Bats,Di,Bo,0-3"


@pytest.mark.parametrize(
    "players",
    ["Home Player One,Away Player One", "side1_player_name,side2_player_name", "Player one,Player two"],
)
def test_players_play_and_not_their_teams(players):
    answer = rate(f"Home team,Away team,{players},Score\n{BOARDS}", ELO)
    assert (answer.codes, answer.games("Ana", "opponent", "score")) == (set(), [("Bo", 1), ("Cy", 0)])


def test_players_under_odd_headings_beside_teams_are_a_question():
    text = f"Home team,Away team,Player at home,Player from away,Score\n{BOARDS}"
    assert rate(text, ELO).errors == [("name-columns", "C1")]
    assert rate_as_answered(text, ELO).games("Ana", "opponent", "score") == [("Bo", 1), ("Cy", 0)]
    assert rate_as_answered(text, ELO, 1).games("Owls", "score") == [(1,), (0,), (0,)]


def test_a_column_of_ids_is_not_taken_for_ratings():
    assert rate("Home,Away,Score,event_id_ext\nAna,Bo,3-1,1274\nBo,Cy,3-1,1301", ELO).codes == set()


@pytest.mark.parametrize(
    "text",
    [
        "Week,White,Pts,Black,Pts\n1,Ana,2,Bo,2\n1,Cy,3,Di,1\n2,Bo,1,Cy,3\n2,Di,1,Ana,3",
        "White,Black,Winner (blank if draw)\nAna,Bo,\nCy,Di,Cy\nDi,Ana,Ana",
        "Name,Opponent,Lost,Drawn,Won\nAna,Bo,,1,\nCy,Di,,,1\nDi,Ana,1,,",
        "Uno,Otro,Ergebnis (aus Sicht des Ersten)\nAna,Bo,½:½\nCy,Di,1:0\nDi,Ana,0:1",
    ],
)
def test_a_draw_and_a_win_in_homely_forms(text):
    assert rate(text, ELO).games("Ana", "opponent", "score") == [("Bo", 0.5), ("Di", 1)]


def test_sentences_with_sets_between_commas():
    names = ["Ana", "Bo", "Cy", "Di"]
    lines = [f"{names[at % 4]} bt {names[(at + 1) % 4]} 11-{at}, 5-11, 11-7, 11-3" for at in range(9)]
    answer = rate("\n".join(lines), ELO, name="t.txt")
    assert (answer.codes, answer.fields("Ana", "games", "score")) == (set(), (5, 3))


def test_spanish_partners_who_change():
    answer = rate("Ganadores,Perdedores\nAna y Bo,Cy y Di\nAna y Cy,Bo y Di", ELO)
    assert answer.fields("Ana", "games", "score") == (2, 2)


def test_an_example_on_a_sheet_of_instructions_is_not_rated_unasked():
    games = "White,Black,Result\n"
    write_workbook("t.xlsx", Help=games + "John Doe,Jane Doe,1-0", Games=games + "Ana,Bo,1-0\nBo,Cy,0-1")
    assert Answer(f"rate t.xlsx {ELO}").errors == [("results-not-read", "A1")]


@pytest.mark.parametrize("cell", ["{name} [{rating}] ({points} )", "{name} ({rating}) [{points}]"])
def test_points_and_a_rating_in_brackets_are_no_part_of_a_name(cell):
    seats = [("Ana", 1800, 0), ("Bo", 1700, 0), ("Bo", 1700, 0.5), ("Ana", 1800, 0.5)]
    names = [cell.format(name=name, rating=rating, points=points) for name, rating, points in seats]
    answer = rate("White,Black,Result\n{},{},½-½\n{},{},0-1".format(*names), "--k 20")
    assert (answer.column("rating"), answer.fields("Ana", "score")) == ({"Ana": 1800, "Bo": 1700}, (1.5,))


def test_the_number_of_a_clubs_team_stays_in_its_name():
    answer = rate("Home,Away,Score\nOwls (1),Bats (1),3-1\nBats (2),Owls (2),2-0", "--system elo")
    assert set(answer.players) == {"Owls (1)", "Owls (2)", "Bats (1)", "Bats (2)"}


def test_scores_that_a_program_marks_as_missing_are_no_result():
    answer = rate("Home,Away,Home score,Away score\nOwls,Bats,3,1\nBats,Owls,NA,NA", "--system elo")
    assert (answer.fields("Owls", "games"), "not-played" in answer.codes) == ((1,), True)


def test_minus_one_for_both_sides_is_a_match_yet_to_be_played():
    answer = rate("Home,Home score,Away,Away score\nOwls,2,Bats,1\nBats,-1,Owls,-1", "--system elo")
    assert (answer.column("games"), "not-played" in answer.codes) == ({"Owls": 1, "Bats": 1}, True)
