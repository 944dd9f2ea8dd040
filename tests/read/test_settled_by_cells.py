"""What the mirror and the totals settle, with no heading or list of programs to go by."""

import pytest

from tests.support import Answer, rate, rate_as_answered, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"
SCORES = {"Ada": 2.5, "Bo": 1.5, "Cy": 1, "Di": 1}
ROUNDS = {
    "Ada": [(3, 0, 1), (2, 1, 0.5), (4, 0, 1)],
    "Bo": [(4, 1, 1), (1, 0, 0.5), (3, 1, 0)],
    "Cy": [(1, 1, 0), (4, 0, 0), (2, 0, 1)],
    "Di": [(2, 0, 0), (3, 1, 1), (1, 1, 0)],
}
"""Each game's opponent, colour and score."""


def crosstable(cell, *, totals=True):
    rows = (
        [number, name, *(cell(*game) for game in ROUNDS[name]), *[SCORES[name]] * totals]
        for number, name in enumerate(ROUNDS, 1)
    )
    return "Nr,Name\n" + "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    "cell",
    [
        lambda rival, colour, score: f"{rival}{'wz'[colour]}{'-=+'[int(2 * score)]}",
        lambda rival, colour, score: f"{'vru'[int(2 * score)]}/{rival}",
        lambda rival, colour, score: f"{list(ROUNDS)[rival - 1]} ({score})",
        lambda rival, colour, score: f"{rival},{'prg'[int(2 * score)]}",
    ],
    ids=["37z+", "u/37", "by name", "two cells"],
)
def test_an_unknown_notation_is_settled_by_the_totals(cell):
    answer = rate(crosstable(cell), ELO)
    assert (answer.codes, answer.column("score")) == (set(), SCORES)


def test_marks_with_no_usual_meaning_are_not_guessed_without_totals():
    text = crosstable(lambda rival, colour, score: f"{'qjy'[int(2 * score)]}/{rival}", totals=False)
    assert rate(text, ELO).exit_code == 1


def test_a_rare_mark_may_be_a_forfeit():
    text = crosstable(lambda rival, colour, score: f"{'vru'[int(2 * score)]}/{rival}")
    text = text.replace("u/4,2.5", "k/4,2.5").removesuffix("v/1,1") + "j/1,1"
    assert [code for code, _ in rate(text, ELO).errors] == ["unknown-result"]
    assert [rate_as_answered(text, ELO, nth).column("games")["Ada"] for nth in (0, 1)] == [2, 3]


def test_a_grid_of_two_games_sums():
    answer = rate("Name,1,2,3,Pts\nAda,X,2,1.5,3.5\nBo,0,X,1,1\nCy,0.5,1,X,1.5", ELO)
    assert (answer.column("score"), answer.fields("Bo", "games")) == ({"Ada": 3.5, "Bo": 1, "Cy": 1.5}, (4,))


def test_a_grid_of_scores_is_proved_by_its_wins_or_else_asked_about():
    grid = ["Name,Ada,Bo,Cy", "Ada,,21,21", "Bo,17,,21", "Cy,9,19,"]
    with_wins = map(",".join, zip(grid, ["Wins", "2", "1", "0"], strict=True))
    assert rate("\n".join(with_wins), ELO).column("score") == {"Ada": 2, "Bo": 1, "Cy": 0}
    assert rate("\n".join(grid), ELO).errors == [("result-columns", "B1")]
    assert rate_as_answered("\n".join(grid), ELO).column("score") == {"Ada": 2, "Bo": 1, "Cy": 0}


def test_the_first_side_does_not_always_win_unless_it_is_headed_so():
    pairs = [("Ada", "Bo"), ("Bo", "Cy"), ("Cy", "Ada"), ("Bo", "Ada")] * 3
    rows = "\n".join(f"{first},{second},10,{at % 7}" for at, (first, second) in enumerate(pairs))
    assert rate(f"Kto,Kim,Aa,Bb\n{rows}", ELO).exit_code == 1
    assert rate(f"Winner,Loser,Aa,Bb\n{rows}", ELO).column("score") == {"Ada": 3, "Bo": 6, "Cy": 3}


def test_codes_for_who_won_are_asked_about():
    text = "Player 1,Player 2,Result\nAda,Bo,1\nBo,Cy,2\nCy,Ada,0\nAda,Cy,2"
    assert rate(text, ELO).errors == [("unknown-result", "C1")]
    assert rate_as_answered(text, ELO).column("score") == {"Ada": 1.5, "Bo": 0, "Cy": 2.5}


def test_a_row_for_each_side():
    text = "game,player,score\n1,Ada,10\n1,Bo,4\n2,Bo,7\n2,Cy,10\n3,Ada,10\n3,Cy,8"
    assert rate(text, ELO).column("score") == {"Ada": 2, "Bo": 0, "Cy": 1}


def test_a_forfeit_sign_and_a_bye_in_an_unknown_notation():
    text = crosstable(lambda rival, colour, score: f"{'0½1'[int(2 * score)]} ({rival}{'ws'[colour]})")
    text = text.replace("1 (4w),2.5", "1k (4w),2.5").removesuffix("0 (1s),1") + "0k (1s),1\n5,Ed,1k,,,1"
    answer = rate(text, ELO)
    assert (answer.codes, answer.column("games")) == (set(), {"Ada": 2, "Bo": 3, "Cy": 3, "Di": 2, "Ed": 0})


def test_a_grid_may_have_rows_for_byes():
    grid = ",,Pts,1,2,3,4,5\n1,Ada,2,,1,1,,1\n2,Bye,0\n3,Bo,0,0,,,,\n4,Bye,0\n5,Cy,0,0,,,,\n"
    write_workbook("t.xlsx", A=grid, B=grid.replace("Bo", "Di").replace("Cy", "Ed"))
    assert Answer(f"rate t.xlsx {ELO}").column("games") == {"Ada": 4, "Bo": 1, "Cy": 1, "Di": 1, "Ed": 1}


def test_beside_a_winner_an_outcome_in_words_is_a_remark():
    text = "Player 1,Player 2,Winner,Outcome\nAda,Bo,1,mate\nBo,Cy,2,resigned\nCy,Ada,1,forfeit"
    answer = rate(text, ELO)
    assert (answer.codes, answer.column("change")) == (set(), {"Ada": 10, "Bo": -20, "Cy": 10})


def test_names_with_a_dash_and_hardly_a_result_are_no_games():
    squads = ["Team 1", "Owls", "Bats", "Elks", "Yaks", "Hens", "Cods"]
    teams = "".join(f"\n{at},Ada - {word}" for at, word in enumerate(squads))
    write_workbook("t.xlsx", Games=crosstable(lambda *game: f"{game[0]}w{game[2]}"), Teams=f"No,Squad{teams}")
    assert set(Answer(f"rate t.xlsx {ELO}").players) <= set(SCORES)


def test_a_grid_of_two_one_and_nil_may_be_points_or_sums():
    asked = rate("Name,1,2,3,4\nAda,X,2,1,2\nBo,0,X,2,2\nCy,1,0,X,2\nDi,0,0,0,X", ELO).problem(
        "result-columns"
    )
    assert [each["games"] for each in asked["answers"]] == [6, 12, 12]


def test_a_grid_may_name_each_winner():
    answer = rate(",Ada,Bo,Cy\nAda,,Bo,draw\nBo,Bo,,Bo\nCy,draw,Bo,", ELO)
    assert answer.column("score") == {"Ada": 0.5, "Bo": 2, "Cy": 0.5}


def test_a_teams_total_is_no_game_among_captions():
    titles = "League\nGroup A\nAutumn\nSemi-final\n"
    first = "Owls - Bats 1.5 - 0.5\nAda - Bo 1-0\nCy - Di 0.5-0.5\n"
    second = "Final\nFor the cup\nAda - Ed 1-0\nCy - Flo 0-1\n"
    recipe = write("r.toml", '[[table]]\nlayout = "games"\ncolumns = { pairing = "A" }')
    answer = rate(titles + first + second, f"{ELO} --recipe {recipe}")
    assert answer.column("games") == {"Ada": 2, "Bo": 1, "Cy": 2, "Di": 1, "Ed": 1, "Flo": 1}


BOX = "Name,Ada,Bo,Cy,Di\nAda,X,6,4,5\nBo,1,X,5,4\nCy,3,2,X,{}\nDi,0,3,{},X"


@pytest.mark.parametrize(
    ("cells", "nth", "games"), [((6, 1), 0, 2), ((6, 1), 1, 3), ((5, 0), 0, 1), ((6, 4), 0, 3)]
)
def test_a_score_to_nil_that_lacks_the_usual_points_is_first_taken_for_a_walkover(cells, nth, games):
    assert rate_as_answered(BOX.format(*cells), ELO, nth).column("games")["Di"] == games


def test_the_goals_of_nameless_sides_are_not_offered_as_two_players():
    rows = "".join(f"2026-03-0{day},{day},{7 % day}\n" for day in range(1, 7))
    [problem] = rate("Date,Team A Goals,Team B Goals\n" + rows, ELO).problems
    assert (problem["code"], problem["answers"]) == ("no-games", [])
    assert "A list needs a column for each side" in problem["message"]


def test_a_grid_of_one_team_against_another():
    text = "Name,Di,Ed,Flo,Total\nAda,1,0,½,1.5\nBo,1,1,+,3"
    assert rate(text, "--system elo").errors == [("result-columns", "B1")]
    answer = rate_as_answered(text, "--system elo")
    assert answer.codes == set()
    assert answer.column("score") == {"Ada": 1.5, "Bo": 2, "Di": 0, "Ed": 1, "Flo": 0.5}


def test_a_time_in_a_title_is_no_score():
    text = "<h2>Hill Open</h2><p>Round 6 starts at 17:30 in the hall</p><table>"
    for row in ("White,Result,Black", "Ada,1-0,Bo", "Cy,0-1,Di"):
        text += "<tr><td>" + row.replace(",", "<td>")
    answer = rate(f"{text}</table>", "--system elo", "t.html")
    assert (answer.codes, set(answer.players)) == (set(), {"Ada", "Bo", "Cy", "Di"})


def test_a_slip_in_a_short_log_does_not_hide_the_question_of_its_owner():
    text = "Date,Opponent,Result\n2026-03-07,Bo,win\n2026-03-08,Cy,loss\n2026-03-32,Di,win"
    assert rate(text, "--system elo").errors == [("name-columns", "B1")]


@pytest.mark.parametrize("titles", ["Wins,Draws,Losses", "accuracy,precision,recall"])
def test_figures_of_each_player_are_not_another_team(titles):
    answer = rate(f"Name,{titles},Total\nAda,1,0,½,1.5\nBo,1,1,0,2", "--system elo")
    assert answer.codes == {"no-games"}


@pytest.mark.parametrize("width", [4, 8])
def test_a_list_that_is_lined_up_with_tabs(width):
    def padded(text):
        return text + "\t" * (24 // width - len(text) // width)

    games = [
        "White,Black,Result",
        "Ada Soto-Marsh Vidal,Bo,1-0",
        "Bo,Cy Marsh,0-1",
        "Cy Marsh,Di,½-½",
        "Di,Bo,1-0",
    ]
    lines = (padded(white) + padded(black) + result for white, black, result in (g.split(",") for g in games))
    answer = rate("\n".join(lines), ELO, "t.txt")
    assert answer.column("score") == {"Ada Soto-Marsh Vidal": 1, "Bo": 0, "Cy Marsh": 1.5, "Di": 1.5}


def test_running_points_do_not_hide_a_slip_under_result():
    rows = [
        "Ada,Bo,,,1-0",
        "Cy,Di,,,0-1",
        "Bo,Cy,1,1,1-0",
        "Di,Ada,1+,1,0-1",
        "Ada,Cy,1,0,1-O",
        "Bo,Di,1,1,0-1",
    ]
    answer = rate("White,Black,White pts,Black pts,Result\n" + "\n".join(rows), ELO)
    assert answer.errors == [("unknown-result", "E6")]


def test_ratings_under_a_heading_that_has_slipped_are_no_names():
    answer = rate(",Name,Elo,1,2,3\nAda,2100,*,½,1\nBo,1950,½,*,0\nCy,1800,0,1,*", ELO)
    assert answer.column("rating") == {"Ada": 2100, "Bo": 1950, "Cy": 1800}
