"""Lists that say who won in some other way than a result from the first side."""

from itertools import combinations

import pytest
from openpyxl import Workbook

from tests.support import Answer, rate, rate_as_answered, rows_of, write, write_workbook

ELO = "--system elo --k 20"
DUELS = "Ana,Ben,{}\nBen,Cy,{}\nCy,Ana,{}"


@pytest.mark.parametrize(
    ("score", "points"),
    [("1-3", 1), ("6-4 4-6", 1), ("draw agreed", 0.5), ("stalemate", 0.5), ("1/2-1/2", 0.5), ("", 1)],
)
def test_the_score_beside_a_winner_and_a_loser(score, points):
    answer = rate(f"Winner,Loser,Score\nAna,Ben,{score}", ELO)
    assert (answer.codes, answer.fields("Ana", "games", "score")) == (set(), (1, points))


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ("#N/A,", "error-cell"),
        ("*,", "not-played"),
        ("tasapeli,", "remark-ignored"),
    ],
)
def test_a_winner_is_not_given_the_win_in_silence(cells, code):
    assert rate(f"Winner,Loser,Score,Notes\nAna,Ben,{cells}", ELO).codes == {code}


def test_a_remark_may_say_that_winner_and_loser_drew():
    assert rate("Winner,Loser,Score,Notes\nAna,Ben,,draw", ELO).column("score") == {"Ana": 0.5, "Ben": 0.5}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("W/L", ("L", "L", "W")), ("Won", ("no", "no", "yes")), ("Victor", ("Ben", "Cy", "Cy"))],
)
def test_a_column_that_says_who_won_against_the_score_is_a_question(heading, cells):
    text = f"Player,Opponent,Score,{heading}\n" + DUELS.format(*(f"3-1,{each}" for each in cells))
    assert rate(text, ELO).errors == [("result-columns", "C1")]
    assert rate_as_answered(text, ELO).column("score") == {"Ana": 0, "Ben": 1, "Cy": 2}


@pytest.mark.parametrize(
    ("heading", "winners", "options"),
    [
        ("White,Black,Result", ("Black", "Black", "White"), ""),
        ("Player 1,Player 2,Result", ("Ben", "Cy", "Cy"), ""),
        ("Player 1,Player 2,Victor", ("Ben", "Cy", "Cy"), "--column winner=Victor"),
    ],
)
def test_the_winner_in_place_of_a_result(heading, winners, options):
    answer = rate(f"{heading}\n{DUELS.format(*winners)}", f"{ELO} {options}")
    assert (answer.codes, answer.column("score")) == (set(), {"Ana": 0, "Ben": 1, "Cy": 2})


@pytest.mark.parametrize(
    ("heading", "anas"), [("Who won?", 0), ("Loser", 2), ("Who lost", 2), ("Perdedor", 2)]
)
def test_a_third_name_is_the_winner_or_the_loser_as_its_heading_says(heading, anas):
    answer = rate(f"White,Black,{heading}\n" + DUELS.format("Ben", "Cy", "Cy"), ELO)
    assert answer.column("score") == {"Ana": anas, "Ben": 1, "Cy": 2 - anas}


def test_a_third_name_under_any_other_heading_is_a_question_or_beside_a_score_nothing():
    text = "Kto,Kim,Served first\n" + DUELS.format("Ben", "Cy", "Cy")
    assert [rate_as_answered(text, ELO, nth).column("score")["Cy"] for nth in (0, 1)] == [2, 0]
    text = "Home,Away,Score,Served first\n" + DUELS.format("3-1,Ben", "1-3,Ben", "3-1,Ana")
    assert rate(text, ELO).column("score") == {"Ana": 1, "Ben": 0, "Cy": 2}


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("White,Black,White won,Draw,Black won", ("x,,", ",,x", ",x,")),
        ("White,Black,Result", ("Black resigned", "White resigned", "Draw")),
        ("White,Black,Winner", ("White", "Black", "It was a draw")),
        ("Player,Opponent,Result", ("V", "D", "E")),
        ("Player,Opponent,Points", ("2", "0", "1")),
        ("Player,Opponent,Their score,My score", ("1,3", "4,2", "5,5")),
        ("White,Black,White won,Draw,Black won", ("✓,,", ",,✓", ",✓,")),
        ("Player,Opponent,Them,Me", ("1,3", "4,2", "5,5")),
        ("White,Black,Toss winner,Winner", ("Ben,Ana", "Ben,Cy", "Ana,draw")),
        ("Team,Opponent,GA,GF", ("1,3", "4,2", "5,5")),
    ],
)
def test_the_reading_or_else_the_first_answer_is_the_plain_one(heading, cells):
    text = f"{heading}\n" + DUELS.format(*cells)
    answer = rate_as_answered(text, ELO) if rate(text, ELO).errors else rate(text, ELO)
    assert answer.column("score") == {"Ana": 1.5, "Ben": 0, "Cy": 1.5}


def test_sentences_are_read_and_one_that_is_not_understood_is_a_question():
    text = "Date,Game\n2026-03-07,Ana beat Ben\n2026-03-07,Ben lost to Cy\n2026-03-08,Cy drew with Ana"
    assert rate(text, ELO).column("score") == {"Ana": 1.5, "Ben": 0, "Cy": 1.5}
    assert rate(f"{text}\n2026-03-08,Ben thrashed Ana", ELO).errors == [("results-not-read", "B5")]


@pytest.mark.parametrize("loss", ["0-1", "3-6 2-6"])
def test_a_recipe_for_winners_does_not_overrule_a_result(loss):
    text = f"Player 1,Player 2,Result\nAna,Ben,1-0\nBen,Cy,{loss}"
    assert rate(text, f"{ELO} --column winner=A --column loser=B").errors == [("rows-disagree", "A3")]


def test_a_second_game_that_one_side_always_wins_is_not_dropped():
    rows = "\n".join([DUELS.format("1-0,1-0", "0-1,1-0", "½-½,1-0").strip()] * 3)
    assert rate_as_answered(f"Player 1,Player 2,Game 1,Game 2\n{rows}", ELO).fields("Ana", "games") == (12,)


def test_a_second_column_with_one_result_is_pointed_out():
    text = "White,Black,Result,Return game\n" + DUELS.format("1-0,", "0-1,0-1", "½-½,")
    assert rate(text, ELO).codes == {"results-not-read"}
    assert rate_as_answered(text, ELO).fields("Cy", "games") == (3,)


def test_a_log_from_both_sides_counts_once_and_must_agree():
    log = "Player,Opponent,Result\n" + "".join(
        f"Ana,{name},1-0\n{name},Ana,0-1\n" for name in ("Ben", "Cy", "Di", "Ed", "Flo")
    )
    assert rate(log, ELO).fields("Ana", "games") == (5,)
    assert rate_as_answered(f"{log}Ben,Cy,1-0\nCy,Ben,1-0", ELO).errors == [("rows-disagree", "C13")]


def test_a_game_listed_from_both_sides_in_an_undated_log():
    log = "Player,Opponent,Result\nAna,Ben,W\nBen,Ana,L\nCy,Di,W\nAna,Cy,W\nDi,Ben,W"
    assert [each["games"] for each in rate(log, ELO).problem("repeated-games")["answers"]] == [5, 4]


def save_with_blanks_merged(text):
    book, rows = Workbook(), rows_of(text)
    for row in rows:
        book.active.append([each or None for each in row])
    for letter, cell in zip("ABC", rows[2], strict=False):
        if not cell:
            book.active.merge_cells(f"{letter}2:{letter}3")
    book.save("t.xlsx")


def test_a_row_that_only_repeats_merged_cells_is_no_second_game():
    save_with_blanks_merged("White,Black,Result,Notes\nAna,Ben,1-0,a long\n,,,game")
    answer = Answer(f"rate t.xlsx {ELO}")
    assert (answer.codes, answer.fields("Ana", "games")) == (set(), (1,))


def test_other_names_beside_a_merged_result_are_a_question():
    save_with_blanks_merged("Home,Away,Result,Notes\nAna,Ben,6-4,\nEva,Leo,,")
    asked = Answer(f"rate t.xlsx {ELO}").problem("repeated-games")
    assert (asked["severity"], [each["games"] for each in asked["answers"]]) == ("error", [1, 1, 2])
    answered = [
        Answer(f"rate t.xlsx {ELO} --recipe", write("r.toml", each["recipe"])) for each in asked["answers"]
    ]
    assert [each.games("Ana", "partner") for each in answered] == [[("Eva",)], [(None,)], [(None,)]]


def test_a_page_shows_its_struck_and_merged_cells_too():
    page = """<table><tr><th>White<th>Black<th>Result<th>Notes
        <tr><td rowspan=2>Ana<td rowspan=2>Ben<td rowspan=2>1-0<td>a long<tr><td>game
        <tr><td>Cy<td>Di<td><s>1-0</s></table>"""
    answer = rate(page, ELO, "t.html")
    assert (answer.problem("struck-through")["cell"], answer.fields("Ana", "games")) == ("C4", (1,))


def test_a_letter_to_ignore_leaves_the_players_table_whole():
    write("p.csv", "Name,Rating\nAna,1800\nBen,1700")
    answer = rate(
        "Round,Paid,White,Black,Result\n1,20,Ana,Ben,1-0", f"{ELO} --players p.csv --column ignore=B"
    )
    assert answer.column("rating") == {"Ana": 1800, "Ben": 1700}


@pytest.mark.parametrize("sides", ["Home,Away", "White,Black"])
def test_numbers_that_tell_teams_apart_stay(sides):
    answer = rate(f"{sides},Result\n1. Herren,2. Damen,1-0\n1. Damen,2. Herren,1-0", ELO)
    assert set(answer.players) == {"1. Herren", "2. Herren", "1. Damen", "2. Damen"}


def test_each_side_may_have_its_first_names_apart():
    heading = "White first name,White surname,Black first name,Black surname,Result"
    answer = rate(f"{heading}\nAna,Ruiz,Ben,Ode,1-0\nEva,Ruiz,Ben,Ode,0-1", ELO)
    assert (answer.codes, answer.column("score")) == (set(), {"Ruiz, Ana": 1, "Ruiz, Eva": 0, "Ode, Ben": 1})


def test_times_are_no_scores_and_absence_is_no_player():
    answer = rate("White,Black,Result,Start\nAna,Ben,1-0,19:12\nCy,absent,1-0,19:07\nDi,Ben,0-1R,19:31", ELO)
    assert (answer.codes, answer.column("games")) == (set(), {"Ana": 1, "Ben": 1, "Cy": 0, "Di": 0})


def test_a_teams_score_may_have_halves():
    answer = rate("Home,Away,Result\nOwls,Bats,2.5 : 5.5\nBats,Elks,3½-3½\nElks,Owls,4½-½", ELO)
    assert answer.column("score") == {"Owls": 0, "Bats": 1.5, "Elks": 1.5}
    assert sorted(answer.games("Bats", "result")) == [("3½-3½",), ("5.5-2.5",)]


@pytest.mark.parametrize(
    "heading", ["Time_1,Time_2,Gols_1,Gols_2,Lado", "team_i,team_j,score_i,score_j,lineup_of"]
)
def test_scores_come_before_a_column_that_names_a_side(heading):
    text = f"{heading}\n" + DUELS.format("3,1,Ben", "1,3,Ben", "3,1,Ana")
    assert rate(text, ELO).column("score") == {"Ana": 1, "Ben": 0, "Cy": 2}


def test_half_of_a_score_may_have_an_unknown_heading():
    rows = "\n".join(DUELS.format(f"{at},9", f"9,{at + 1}", "5,5").strip() for at in range(3))
    text = f"Player,Opponent,Score against,Score for\n{rows}"
    assert rate(text, ELO).column("score") == {"Ana": 4.5, "Ben": 0, "Cy": 4.5}


def test_a_log_of_my_own_games():
    text = "My ID,My Rating,Opponent ID,Opponent Rating,Result\nana,1600,ben,1700,Won\nana,1600,cy,1500,Lose"
    assert rate(text, ELO).fields("ana", "rating", "score") == (1600, 1)
    answer = rate_as_answered("rating,opponent,result\n1600,Ben,win", ELO)
    assert answer.column("rating") == {"Me": 1600, "Ben": 1500}


def test_two_columns_of_names_that_never_recur_are_offered_as_no_games():
    text = "\n".join(f"Surname{letter},Given{letter}" for letter in "abcdefghij")
    assert rate(text, ELO).problem("no-games")["answers"] == []


ONE_DRAW = {"Ana": 1, "Ben": 0.5, "Cy": 1.5}


@pytest.mark.parametrize("cells", [("", "tie", ""), ("1-0", "½-½", "1-0"), ("", "remis", "")])
def test_any_column_may_say_plainly_that_winner_and_loser_drew(cells):
    answer = rate("Winner,Loser,Extra\n" + DUELS.format(*cells), ELO)
    assert (answer.codes, answer.column("score")) == (set(), ONE_DRAW)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Extra", ("3-1", "2-2", "4-0")),
        ("Extra", ("1", "0.5", "1")),
        ("Extra", ("W", "D", "W")),
        ("Maalit,Vastaan", ("3,1", "2,2", "4,0")),
        ("Was it a draw?", ("no", "yes", "no")),
        ("drawFlag", ("", "t", "")),
        ("", ("", "t", "")),
        ("Notes", ("a fine ending", "tie", "very long")),
    ],
)
def test_a_column_that_may_show_a_draw_between_winner_and_loser_is_a_question(heading, cells):
    text = f"Winner,Loser,{heading}\n" + DUELS.format(*cells)
    assert [cell for _, cell in rate(text, ELO).errors] == ["C1"]
    assert rate_as_answered(text, ELO).column("score") == ONE_DRAW
    assert set(rate_as_answered(text, ELO, 1).column("score").values()) == {1}


@pytest.mark.parametrize("cells", [("10:10", "11:15", "12:30"), ("B", "C", "D"), ("3-1", "2-0", "4-1")])
def test_a_column_with_no_draw_in_it_is_no_question(cells):
    assert rate("Winner,Loser,Extra\n" + DUELS.format(*cells), ELO).codes == set()


def test_an_unknown_winner_is_not_also_a_game_without_a_result():
    assert rate("White,Black,Winner\n" + DUELS.format("Ana", "Zoe", "Cy"), ELO).codes == {"unknown-winner"}


@pytest.mark.parametrize("heading", ["white_mark,tournament_id", "white_mark,Hall"])
def test_a_figure_of_one_side_is_not_set_against_something_else(heading):
    answer = rate(f"White,Black,{heading}\n" + DUELS.format("1,64", "0.5,7", "1,12"), ELO)
    assert answer.column("score") == ONE_DRAW


@pytest.mark.parametrize(("result", "winner"), [("1-def", "Ana"), ("def - 1", "Ben"), ("dft-w/o", "Ben")])
def test_a_default_may_stand_for_the_losers_score(result, winner):
    answer = rate(f"White,Black,Result\nAna,Ben,{result}\nCy,Di,1-0", ELO)
    assert (answer.codes, answer.games(winner, "score", "rated")) == (set(), [(1, False)])


def test_two_games_in_a_row_each_told_from_both_sides():
    rows = DUELS.format("win,loss,win,loss", "loss,win,win,loss", "win,loss,loss,win")
    text = f"Uno,Otro,First A,First B,Return A,Return B\n{rows}"
    assert rate_as_answered(text, ELO).column("score") == {"Ana": 3, "Ben": 1, "Cy": 2}


def test_a_sheet_of_results_in_words_is_not_lost_because_they_all_went_one_way():
    write_workbook(
        "t.xlsx",
        March="White,Black,Result\nAna,Di,1-0\nDi,Ben,0-1",
        April="Uno,Otro,Result of the day\n" + DUELS.format("loss", "loss", ""),
    )
    assert Answer(f"rate t.xlsx {ELO}").column("games") == {"Ana": 2, "Ben": 3, "Cy": 1, "Di": 2}


def test_start_numbers_are_not_offered_as_the_scores():
    rows = (f"White {at},{at},?!,{9 - at},Black {at}" for at in range(1, 5))
    answer = rate("White,NW,Result,NB,Black\n" + "\n".join(rows), ELO)
    assert answer.errors
    assert not any(each["games"] for problem in answer.problems for each in problem["answers"])


@pytest.mark.parametrize("dots", ["...", "…"])
def test_dots_are_a_game_to_come(dots):
    assert rate("White,Black,Result\n" + DUELS.format("1-0", dots, "0-1"), ELO).codes == {"not-played"}


def test_a_constant_column_is_no_games_number():
    answer = rate("Home,Away,Score,Weight" + "\nAna,Ben,10-5,1" * 5, ELO)
    assert answer.fields("Ana", "games") == (5,)


def test_a_sentence_about_the_result_is_no_player():
    text = "Ana,Zoe,0-1,Zoe won on time\nBen,Zoe,0-1,Zoe won by checkmate\nCy,Zoe,1-0,Cy won by checkmate"
    assert rate_as_answered(text, ELO).column("score") == {"Ana": 0, "Ben": 0, "Cy": 1, "Zoe": 2}


def test_a_mark_of_a_draw_does_not_hide_the_question_of_who_won():
    text = "Uno,Otro,Extra\n" + DUELS.format("", "tie", "")
    assert rate_as_answered(text, ELO).column("score") == ONE_DRAW


def test_the_numbers_of_three_games_are_not_their_results():
    text = "1,Ana,Ben\n2,Ben,Cy\n3,Cy,Ana"
    assert rate_as_answered(text, ELO).column("score") == {"Ana": 1, "Ben": 1, "Cy": 1}


def test_sets_under_unknown_headings_beside_a_winner_and_a_loser():
    text = "Winner,Loser,Aa,Ab,Ba,Bb\n" + DUELS.format("6,4,6,2", "6,1,7,5", "6,3,6,0")
    assert set(rate(text, ELO).column("score").values()) == {1}


FORM = """Timestamp,Your name,Who did you play?,{heading}
2026-03-07 20:15,Ada Soto,Bo Vidal,{won}
2026-03-08 20:15,Bo Vidal,Cy Marsh,{won}
2026-03-09 20:15,Cy Marsh,Ada Soto,{lost}
"""


@pytest.mark.parametrize(
    ("heading", "won", "lost"),
    [("How did it go?", "I won", "I lost"), ("Did you win?", "Yes", "No"), ("Who won, you?", "won", "lost")],
)
def test_a_word_shared_with_the_opponents_heading_turns_no_result_round(heading, won, lost):
    text = FORM.format(heading=f'"{heading}"', won=won, lost=lost)
    assert rate(text, "--system elo").column("score") == {"Ada Soto": 2, "Bo Vidal": 1, "Cy Marsh": 0}


def test_a_game_that_both_players_report_in_a_form_is_not_counted_twice_unasked():
    text = FORM.format(heading="How did it go?", won="I won", lost="I lost")
    text += "2026-03-09 21:00,Ada Soto,Cy Marsh,I won"
    assert rate_as_answered(text, "--system elo").column("games")["Cy Marsh"] == 2


@pytest.mark.parametrize(
    "words", ["", 'words = { B = "0-1" }', 'words = { A = "1-0", B = "0-1", "W.O." = "forfeit" }']
)
@pytest.mark.parametrize("walkover", ["W.O.", "0-1 w.o."])
def test_a_winners_letter_does_not_make_a_walkover_a_played_match(words, walkover):
    rows = ["Ana,Ben,6-3,6-4,A", "Cy,Di,W.O.,,A", f"Eva,Fay,{walkover},,B", "Ana,Ben,6-2,1-2 ret.,B"]
    write("r.toml", f"[[table]]\n{words}")
    answer = rate("\n".join(["Player A,Player B,Set 1,Set 2,Winner", *rows]), "--system elo --recipe r.toml")
    assert answer.games("Ben", "score", "rated") == [(0, True), (1, True)]
    assert answer.games("Cy", "score", "rated") == answer.games("Fay", "score", "rated") == [(1, False)]


def test_a_word_for_the_winner_must_agree_with_the_score():
    write("r.toml", '[[table]]\nwords = { them = "0-1" }')
    answer = rate(
        "Home,Away,Score,Winner\nAna,Ben,3-1,them\nAna,Ben,0-1,them", "--system elo --recipe r.toml"
    )
    assert answer.errors == [("rows-disagree", "D2")]


@pytest.mark.parametrize("bye", ["Cy,1,,BYE", "bye,,1,Cy"])
def test_a_bye_needs_only_its_players_score(bye):
    answer = rate(f"White,Score,Score,Black\nAna,1,0,Bo\n{bye}\nBo,0,1,Cy", ELO)
    assert answer.games("Cy", "score", "rated") == [(1, False), (1, True)]


def matches(*scores, heading="Home,Away,Score"):
    return "\n".join([heading, *(f"Team {at},Club {at},{score}" for at, score in enumerate(scores))])


@pytest.mark.parametrize(
    ("heading", "between"), [("Home,Away,Score", "-"), ("Home,Away,Score 1,Score 2", ",")]
)
def test_nil_all_is_not_played_where_every_match_goes_to_three(heading, between):
    scores = [each.replace("-", between) for each in ["0-0", *["3-1", "2-3"] * 12]]
    answer = rate(matches(*scores, heading=heading), ELO)
    assert answer.problem("not-played")["cell"] == "C2"
    assert not any(rated for (rated,) in answer.games("Team 0", "rated"))


def test_nil_all_is_not_played_among_games_to_eleven_with_deuces():
    assert (
        rate(matches("0-0", *["11-4", "12-10", "5-11", "11-9"] * 5), ELO).problem("not-played")["cell"]
        == "C2"
    )


def test_a_level_score_shows_that_matches_are_no_races():
    answer = rate(matches("0-0", *["2-1", "2-0", "1-2", "2-2", "0-2"] * 4), ELO)
    assert answer.games("Team 0", "score", "rated") == [(0.5, True)]


GOALS = ["1-0", "2-0", "0-3", "4-1", "2-1", "1-3", "5-0", "0-1"]


@pytest.mark.parametrize("more", [["0-0"], ["0-0", "0-0", "0-0", "2-2"]])
def test_nil_all_is_a_draw_among_goals(more):
    assert rate(matches(*more, *GOALS), ELO).games("Team 0", "score", "rated") == [(0.5, True)]


@pytest.mark.parametrize(("nth", "rated"), [(0, False), (1, True)])
def test_many_nil_alls_and_no_other_draw_are_a_question(nth, rated):
    answer = rate_as_answered(matches("0-0", "0-0", "0-0", *GOALS), ELO, nth)
    assert any(each for (each,) in answer.games("Team 0", "rated")) is rated


def test_a_grid_of_races_to_nine_is_one_match_for_each_pair():
    rows = [
        ",".join([name, *("" if a == b else "9" if a < b else str(a) for b in range(5))])
        for a, name in enumerate(["Ana", "Bo", "Cy", "Di", "Ed"])
    ]
    assert rate("\n".join(["Name,1,2,3,4,5", *rows]), ELO).games("Bo", "score") == [(0,), (1,), (1,), (1,)]


def test_headings_that_speak_of_winning_explain_why_the_first_side_always_does():
    names = ["Ana", "Bo", "Cy", "Di"]
    rows = [f"{names[at % 4]},{names[(at + 1) % 4]},6,{at % 5}" for at in range(10)]
    assert rate("\n".join(["winPlayer,losePlayer,winScore,loseScore", *rows]), ELO).games("Di", "score")[
        0
    ] == (0,)


def test_two_numbered_headings_are_the_sides_beside_a_referee():
    text = "選手1,選手2,裁判,Result\nAna,Bo,Cy,1-0\nBo,Cy,Ana,1-0\nCy,Ana,Bo,0-1"
    assert rate(text, ELO).games("Ana", "opponent", "score") == [("Bo", 1), ("Cy", 1)]


def test_a_score_that_became_a_date_is_not_shown_beside_its_winner():
    answer = rate("Winner,Loser,Score\nAna,Bo,2026-01-03\nAna,Cy,3-1", ELO)
    assert answer.games("Ana", "score", "result") == [(1, None), (1, "3-1")]


def test_one_nil_all_in_a_short_list_of_races_is_a_question():
    assert rate(matches("0-0", *["3-1", "2-3"] * 5), ELO).errors == [("result-columns", "C1")]


@pytest.mark.parametrize("losses", [["resigned"] * 4, ["resigned", "checkmated", "timeout", "abandoned"]])
def test_words_for_a_players_own_fortune_are_not_taken_for_whites(losses):
    words = [*losses, "win", "win", *["agreed", "stalemate"] * (len(set(losses)) > 1)]
    rows = [f"Ana,Rival {at},{word}" if at % 2 else f"Rival {at},Ana,{word}" for at, word in enumerate(words)]
    text = "\n".join(["White,Black,Result", *rows])
    assert rate(text, ELO).errors == [("side-assumed", "C1")]
    assert rate_as_answered(text, ELO).games("Ana", "score")[:6] == [(0,)] * 4 + [(1,)] * 2


@pytest.mark.parametrize("verb", ["win", "beat"])
def test_one_verb_between_the_sides_says_that_the_first_always_won(verb):
    names = ["Ana", "Bo", "Cy", "Di"]
    answer = rate(
        "\n".join(f"{names[at % 4]},{verb},{names[(at + 1 + at // 4 % 2) % 4]}" for at in range(9)), ELO
    )
    assert (answer.codes, answer.fields("Ana", "games", "score")) == (set(), (5, 3))


@pytest.mark.parametrize("score", ["3:2AET", "3-2 aet", "3:2 n.V."])
def test_a_score_after_extra_time(score):
    assert rate(matches(score), ELO).games("Team 0", "score") == [(1,)]


def test_a_third_sets_figures_mark_no_games():
    rows = [f"Team {at},Club {at},{(2, 6, 3, 7)[at] if at < 4 else ''}" for at in range(10)]
    assert rate("\n".join(["Winner,Loser,L3", *rows]), ELO).codes == set()


def test_a_pairing_with_other_signs():
    text = "Ana Soto <> Bo Lind ! 3:0\nCy Marsh <> Di Vidal ! 1:3"
    assert rate(text, ELO, name="t.txt").games("Di Vidal", "opponent", "score") == [("Cy Marsh", 1)]


@pytest.mark.parametrize(("sets", "errors"), [("-8 4 -12 -3", []), ("-8 4 -12", [("unknown-result", "A3")])])
def test_the_points_of_sets_after_a_pairings_score_are_no_part_of_a_name(sets, errors):
    lines = ["Ana - Bo 3:0", "Bo - Ana 3:1", f"Cy - Di 1:3 {sets}", "Ana - Cy 3:2", "Bo - Cy 0:3"]
    answer = rate("\n".join(lines), ELO, name="t.txt")
    assert answer.errors == errors
    assert errors or answer.games("Di", "score", "result") == [(1, "3-1")]


def test_a_column_of_endings_is_neither_the_winner_nor_the_result():
    games = [
        "Ana,Ben,win,timeout,17",
        "Ana,Eva,resigned,,44",
        "Ana,Leo,win,checkmate,9",
        "Ana,Ivo,agreed,,30",
    ]
    answer = rate("\n".join(["Player,Opponent,Result,Won by,Outcome", *games]), ELO)
    assert answer.games("Ana", "score") == [(1,), (0,), (1,), (0.5,)]


def test_a_count_under_initials_is_nobodys_k():
    rows = [f"{'Owls,Bats' if game % 2 else 'Bats,Owls'},Owls,{game + 3},{27 - game}" for game in range(8)]
    answer = rate("\n".join(["Team A,Team B,Winner,AK,BK", *rows]), "--system elo")
    plain = rate(
        "\n".join(["Team A,Team B,Winner", *(row.rsplit(",", 2)[0] for row in rows)]), "--system elo"
    )
    assert answer.column("k") == plain.column("k")


def test_rows_for_each_side_are_told_by_their_won_and_lost():
    games = [("Owls", "Bats"), ("Cats", "Dogs"), ("Owls", "Cats"), ("Dogs", "Bats")]
    games += [("Owls", "Dogs"), ("Cats", "Bats"), ("Bats", "Owls"), ("Cats", "Owls")]
    rows = [f"{won},{70 + at},{at},W\n{lost},{50 + at},9,L" for at, (won, lost) in enumerate(games)]
    answer = rate("\n".join(["Team,PTS,BLK,W/L", *rows]), ELO)
    assert answer.column("score") == {"Owls": 3, "Cats": 3, "Dogs": 1, "Bats": 1}


def test_who_won_the_toss_has_not_won_the_match():
    teams = ["Owls", "Bats", "Cats", "Dogs", "Elks"]
    rows = [
        f"{at + 1},{first},won,{at}\n{at + 1},{second},lost,{at + 20}"
        for at, (first, second) in enumerate(combinations(teams, 2))
    ]
    answer = rate("\n".join(["Match,Team,Toss,Score", *rows]), ELO)
    assert answer.column("score") == {team: at for at, team in enumerate(teams)}
