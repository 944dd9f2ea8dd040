import pytest

from tests.read.test_trf_and_pgn import game
from tests.support import rate, rate_as_answered

ELO = "--system elo --k 20"
RATED = "--k 20 --date 2026-03-07"
HEADING = "White,Rtg,Black,Rtg,Result"
EVENING = "2026-03-07,Ada,Bo,1-0\n2026-03-07,Cy,Di,0-1\n2026-03-07,Ed,Flo,1-0\n"


@pytest.mark.parametrize(
    "text",
    [
        "Away,Score,Home,Score\nOwls,3,Bats,1",
        "Home,Result,,,Away\nOwls,1,-,0,Bats",
        "Home,,Result,,Away\nOwls,4,:,3,Bats",
        "Home,Away,Result,\nOwls,Bats,3,1",
        "Away,Home,Result,,\nOwls,Bats,3,-,1",
    ],
)
def test_each_score_goes_to_the_side_it_stands_for(text):
    answer = rate(text, ELO)
    assert (answer.codes, answer.column("change")) == (set(), {"Owls": 10, "Bats": -10})


def test_a_result_across_three_cells_is_read_whole():
    assert rate("Home,Result,,,Away\nOwls,1,-,3,Bats", ELO).column("change") == {"Owls": -10, "Bats": 10}


def test_a_bare_result_that_may_go_on_in_the_next_cell():
    assert rate("Home,Away,Result,\nOwls,Bats,1,3", ELO).problem("split-result")["cell"] == "C2"
    assert rate("Home,Away,Result,\nOwls,Bats,1,0\nOwls,Bats,0,1", ELO).codes == set()
    assert rate("Home,Away,Result,\nOwls,Bats,1,43", ELO).codes == set()


@pytest.mark.parametrize("draw", ["0,5", "0,5-0,5"])
def test_a_draw_cut_at_its_comma_is_no_loss(draw):
    answer = rate(f"{HEADING}\nAda,1800,Bo,1800,1\nCy,1800,Di,1800,{draw}")
    assert answer.errors == [("split-result", "E3")]


def test_a_score_under_unknown_headings_gets_a_warning():
    answer = rate("Koti,Vieras,Loppu\nOwls,Bats,3-1", ELO)
    assert (answer.problem("side-assumed")["cell"], answer.fields("Owls", "change")) == ("A1", (10,))
    assert answer.events[0][0] == "t"


def test_a_score_after_away_and_home_is_a_question():
    text = "Away,Home,Result\nBats,Owls,3-1"
    assert rate(text, ELO).errors == [("side-assumed", "C1")]
    assert [rate_as_answered(text, ELO, nth).column("score")["Bats"] for nth in (0, 1)] == [1, 0]


def test_whites_score_comes_first_wherever_white_stands():
    answer = rate("Black,Rtg,White,Rtg,Result\nBo,1800,Ada,1800,1-0", RATED)
    assert (answer.codes, answer.column("change")) == (set(), {"Ada": 10, "Bo": -10})


def test_partners_numbered_within_each_side():
    answer = rate("Player 1,Player 2,Player 1,Player 2,Result\nAda,Bo,Cy,Di,2-0", ELO)
    assert answer.column("change") == {"Ada": 10, "Bo": 10, "Cy": -10, "Di": -10}


@pytest.mark.parametrize(
    ("winner", "score"),
    [("Ada", 1), ("BO", 0), ("Player 2", 0), ("1", 1), ("draw", 0.5), ("Empate", 0.5), ("", None)],
)
def test_the_winners_name_is_a_result(winner, score):
    assert rate(f"Player 1,Player 2,Winner\nAda,Bo,{winner}", ELO).games("Ada", "score") == [(score,)]


def test_a_winning_pair():
    answer = rate("Pareja 1;Pareja 2;Ganadores\nAda / Bo;Cy / Di;Di / Cy", ELO)
    assert answer.column("change") == {"Ada": -10, "Bo": -10, "Cy": 10, "Di": 10}


def test_the_winner_is_held_to_the_names_and_the_score():
    assert rate("Home,Away,Winner\nAda,Bo,Cy", ELO).errors == [("unknown-winner", "C2")]
    assert rate("Home,Away,Winner,Score\nAda,Bo,Bo,6-4 6-2", ELO).errors == [("rows-disagree", "C2")]
    assert rate("Home,Away,Winner,Score\nAda,Bo,Bo,4-6 2-6", ELO).fields("Bo", "change") == (10,)
    assert rate("Home,Away,Winner,Score\nAda,Bo,Bo,2-2", ELO).fields("Bo", "change") == (0,)


@pytest.mark.parametrize(
    ("heading", "remark"),
    [("Notes", "w.o."), ("Notes", "won by forfeit"), ("Termination", "Unplayed"), ("Rated", "no")],
)
def test_a_remark_against_rating_a_game_is_obeyed(heading, remark):
    answer = rate(f"{HEADING},{heading}\nAda,1800,Bo,1800,1-0,yes\nCy,1800,Di,1800,1-0,{remark}", RATED)
    assert (answer.codes, answer.column("games")) == (set(), {"Ada": 1, "Bo": 1, "Cy": 0, "Di": 0})
    assert rate(f"{HEADING},{heading}\nCy,1800,Di,1800,+:-,{remark}", RATED).codes == set()


@pytest.mark.parametrize("remark", ["Time forfeit", "forfeited on time"])
def test_a_loss_on_time_is_no_forfeit(remark):
    answer = rate(f"{HEADING},Termination\nAda,1800,Bo,1800,1-0,{remark}", RATED)
    assert (answer.codes, answer.column("change")) == (set(), {"Ada": 10, "Bo": -10})


def test_a_second_column_of_results_is_a_question():
    assert rate(f"{HEADING},Return\nAda,1800,Bo,1800,1-0,0-1").errors == [("result-columns", "F1")]
    assert rate("Home,Away,Result,Half time\nOwls,Bats,3-1,1-0", ELO).codes == set()


@pytest.mark.parametrize(
    ("row", "error"), [("1,Cy,Di,1-0", ("unreadable-row", "D3")), ("Cy,Di,1-0", ("results-not-read", "A3"))]
)
def test_a_row_that_slipped_left_is_an_error(row, error):
    answer = rate(f"Round,Board,White,Black,Result\n1,1,Ada,Bo,1-0\n{row}", ELO)
    assert answer.errors == [error]


def test_rows_pasted_twice_are_a_question_or_get_a_warning():
    text = f"Date,White,Black,Result\n{EVENING}{EVENING}"
    assert rate(text, ELO).errors == [("repeated-games", "A5")]
    among_three = EVENING.replace("Cy,Di", "Cy,Ada").replace("Ed,Flo", "Bo,Cy")
    problem = rate(f"Date,White,Black,Result\n{2 * among_three}", ELO).problem("repeated-games")
    assert (problem["severity"], problem["cell"], "B2" in problem["message"]) == ("warning", "B5", True)
    assert [len(rate_as_answered(text, ELO, nth).json["games"]) for nth in (0, 1)] == [6, 12]
    one_row = "Round,White,Black,Result\n1,Ada,Bo,1-0\n1,Ada,Bo,1-0"
    assert rate(one_row, ELO).problem("repeated-games")["cell"] == "B3"
    assert "repeated-games" in rate(2 * game(Round="1.1"), name="t.pgn").codes


def test_a_rematch_is_no_repeat():
    there_and_back = "2026-03-07,Ada,Bo,1-0\n2026-03-07,Bo,Ada,0-1\n"
    assert rate("Date,Home,Away,Score\n" + 6 * "2026-03-07,Ada,Bo,2-1\n", ELO).codes == set()
    assert (
        "repeated-games"
        not in rate("Date,White,Black,Result\n" + 3 * there_and_back.replace("0-1", "1-0"), ELO).codes
    )
    assert rate(f"Date,White,Black,Result\n{EVENING}{EVENING.replace('07', '14')}", ELO).codes == set()
    assert "repeated-games" not in rate(game(Round="1.1") + game(Round="1.3"), name="t.pgn").codes


@pytest.mark.parametrize("heading", ["Set 1,,Set 2,,Set 3,", "Set 1,Set 1,Set 2,Set 2,Set 3,Set 3"])
def test_sets_with_a_cell_for_each_side(heading):
    assert rate(f"Home,Away,{heading}\nOwls,Bats,6,7,4,6,,", ELO).column("change") == {
        "Owls": -10,
        "Bats": 10,
    }
    assert rate(f"Home,Away,{heading}\nOwls,Bats,6,4,3,6,7,5", ELO).fields("Owls", "change") == (10,)


def test_one_sides_games_in_each_set_are_no_score():
    assert rate("Home,Away,Set 1,Set 2\nOwls,Bats,6,4", ELO).errors == [("unknown-result", "C2")]


def test_names_in_two_parts_are_joined():
    text = "Name,Vorname,Name,Vorname,Ergebnis\nSoto,Ada,Vidal,Bo,1-0\nSoto,Eva,Marsh,Cy,1-0"
    assert rate(text, ELO).players.keys() == {"Soto, Ada", "Soto, Eva", "Vidal, Bo", "Marsh, Cy"}


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("White,White rating,Black,Strength,Result\nAda,1800,Bo,1700,1-0", "D1"),
        ("White,Elo,Elo,Black,Elo,Elo,Result\nAda,1800,1810,Bo,1700,1690,1-0", "B1"),
    ],
)
def test_ratings_that_fit_no_side_get_a_warning(text, cell):
    assert rate(text, ELO).problems[0].items() >= {"code": "rating-columns", "cell": cell}.items()


def test_the_day_of_the_week_beside_the_date():
    assert rate("Day,Date,Home,Away,Result\nSat,2026-03-07,Owls,Bats,1-0", ELO).events[0][2] == "2026-03-07"


def test_whole_results_under_headings_for_two_sides_are_a_question():
    text = "White,Black,Outcome A,Outcome B\nAda,Bo,1-0,0-1\nBo,Cy,0-1,0-1"
    assert [each["games"] for each in rate(text, ELO).problem("result-columns")["answers"]] == [2, 2, 4]


def test_a_game_told_in_a_sentence_among_the_names_is_a_question():
    assert rate("White,Black,Result\nAda,Bo,1-0\nBo beat Ada,,1", ELO).errors == [("results-not-read", "A3")]


def test_a_score_of_chess_results_that_contradicts_the_result_is_a_question():
    text = "White,Black,Result,Score\nAda,Bo,1-0,0-1\nBo,Cy,0-1,0-1"
    assert rate(text, ELO).errors == [("result-columns", "D1")]
