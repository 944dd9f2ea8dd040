"""Lists, grids and Swiss tables as people rule them for themselves."""

import zipfile
from itertools import product

import pytest

from tests.support import Answer, rate, rate_as_answered, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"
NAMES = ["Ada", "Jo", "Cy", "Di"]
SCORES = {"Ada": 2.5, "Jo": 2, "Cy": 1, "Di": 0.5}
PAIRS = [
    ("Ada", "Jo", 1),
    ("Ada", "Cy", 1),
    ("Ada", "Di", 0.5),
    ("Jo", "Cy", 1),
    ("Jo", "Di", 1),
    ("Cy", "Di", 1),
]


def score_of(name, rival):
    return next(won if one == name else 1 - won for one, other, won in PAIRS if {one, other} == {name, rival})


def grid(win, draw, loss, own="X", span=""):
    marks = {1: win, 0.5: draw, 0: loss}
    rows = (
        [name, *(own if each == name else marks[score_of(name, each)] for each in NAMES)] for name in NAMES
    )
    return "\n".join(map(",".join, [["Name", *(name + span for name in NAMES)], *rows]))


@pytest.mark.parametrize(
    "text",
    [
        grid("W 2-1", "D 1-1", "L 1-2", own=""),
        grid("W", "D", "L", own="☺"),
        grid("3,:,1", "2,:,2", "1,:,3", own=",,", span=",,"),
        ",Ada,Jo,Cy\nJo,Ada\nCy,Ada,Jo\nDi,draw,Jo,Cy",
        "        1  2  3  4  Tot\n1  Ada  X  1  1  ½  2,5\n2  Jo   0  X  1  1  2\n"
        "3  Cy   0  0  X  1  1\n4  Di   ½  0  0  X  0,5\n",
    ],
    ids=["letters and scores", "smileys", "three cells", "triangle", "decimal commas"],
)
def test_a_grid_is_read_as_it_is(text):
    assert rate(text, ELO).column("score") == SCORES


def test_a_grids_pictures_are_a_question():
    assert rate_as_answered(grid("✅", "🤝", "❌"), ELO).column("score") == SCORES


def test_places_at_the_end_of_a_grid_do_not_number_its_columns():
    text = "Name,1,2,3,4,Place\nDi,X,0,0,1,4\nCy,2,X,0,0,3\nJo,2,2,X,0,2\nAda,1,2,2,X,1"
    recipe = write("r.toml", '[[table]]\ncells = "scores"')
    assert rate(text, f"{ELO} --recipe {recipe}").column("score") == SCORES


def test_clubs_numbers_before_the_names_do_not_number_a_grid():
    text = "Name,1,2,3\n313 Owls,X,1,1\n418 Bats,0,X,1\n228 Elks,0,0,X"
    assert rate(text, ELO).column("score") == {"Owls": 2, "Bats": 1, "Elks": 0}


def test_a_swiss_table_may_head_each_rounds_opponent_colour_and_result():
    text = """No,Player,Opp,Col,Res,Opp,Col,Res,Opp,Col,Res,Total
1,Ada,2,W,1,3,B,1,4,W,0.5,2.5
2,Jo,1,B,0,4,W,1,3,B,1,2
3,Cy,4,W,1,1,W,0,2,W,0,1
4,Di,3,B,0,2,B,0,1,B,0.5,0.5"""
    assert rate(text, ELO).column("score") == SCORES


def listed(heading, row):
    return "\n".join([heading, *(row(*game) for game in PAIRS)])


def in_own_columns(marks):
    def row(one, other, won):
        return ",".join(
            ["Friday", *({one: marks[won], other: marks[1 - won]}.get(name, "") for name in NAMES)]
        )

    return listed(",".join(["Night", *NAMES]), row)


def in_two_rows():
    rows = (f"{board},{one},{won}\n,{other},{1 - won}" for board, (one, other, won) in enumerate(PAIRS, 1))
    return "\n".join(["Board,Name,Result", *rows])


def in_a_sentence(one, other, won):
    return ",".join([*sorted([one, other]), f"{one} won on time" if won == 1 else "Game drawn by repetition"])


def from_both_sides():
    rows = ["Player,Opponent,Points"]
    for name in NAMES:
        rivals = [each for each in NAMES if each != name]
        rows += [f"{name * (each == rivals[0])},{each},{score_of(name, each)}" for each in rivals]
    return "\n".join(rows)


@pytest.mark.parametrize(
    "text",
    [
        in_own_columns({1: "1", 0.5: "0.5", 0: "0"}) + "\nTotal,2.5,2,1,0.5",
        in_own_columns({1: "W", 0.5: "D", 0: "L"}),
        from_both_sides(),
        listed("Player A,Player B,Result for A", lambda one, other, won: f"{one},{other},{won}"),
        in_two_rows(),
        listed(",A,B,C,D\n1,White,W,B,Black", lambda one, other, won: f"7,{one},{won},{1 - won},{other}"),
        listed("P1,P2,P1 score,P1,P2", lambda one, other, won: f"{one},{other},{won},1216,1184"),
        listed("Białe,Czarne,Wynik", lambda one, other, won: f"{one},{other},{won}-{1 - won}"),
        listed(
            "White,Black,Result",
            lambda one, other, won: f"{one},{other},{'1-0 mate' if won == 1 else '½-½ (agreed)'}",
        ),
        listed("White,Black,Ending", in_a_sentence),
    ],
    ids=[
        *("a column each", "letters in a column each", "grouped by player", "result for A", "two rows"),
        *("published sheet", "running ratings", "Polish", "how it ended", "sentences"),
    ],
)
def test_a_list_is_read_as_it_is(text):
    assert rate(text, ELO).column("score") == SCORES


@pytest.mark.parametrize("result", ["W 0-1", "3-1 (cancelled)", "2-1 to Jo", "0-1 (d)"])
def test_words_that_change_a_score_are_not_dropped(result):
    assert rate(f"Home,Away,Result\nAda,Jo,{result}", ELO).errors == [("unknown-result", "C2")]


@pytest.mark.parametrize(
    "heading", ["Name,G1,G2,G3,,Name,G1,G2,G3", "Pair 1,Set 1,Set 2,Set 3,,Pair 2,Set 1,Set 2,Set 3"]
)
def test_each_side_may_have_its_own_points_in_every_set(heading):
    rows = [
        "Ada,6,9,,vs,Jo,11,11,",
        "Cy,11,3,11,vs,Di,4,11,5",
        "Jo,8,11,11,vs,Cy,11,5,9",
        "Di,11,11,,vs,Ada,2,3,",
    ]
    assert rate("\n".join([heading, *rows]), ELO).column("score") == {"Ada": 0, "Jo": 2, "Cy": 1, "Di": 1}


def test_a_set_may_span_two_headings_of_sides():
    text = "Pair 1,Pair 2,Set 1,,Set 2,,Set 3,\nPair 1,Pair 2,P1,P2,P1,P2,P1,P2\nAda / Jo,Cy / Di,7,5,3,6,6,7"
    assert rate(text, ELO).column("score") == {"Ada": 0, "Jo": 0, "Cy": 1, "Di": 1}


def test_a_leagues_points_show_which_matches_were_played():
    played = [f"{one},{other},{2 * won:g},{2 - 2 * won:g}" for one, other, won in 2 * PAIRS]
    text = "\n".join(["Home,Away,Home pts,Away pts", *played[:9], "Di,Ada,0,0", "Cy,Jo,0,0"])
    assert rate(text, ELO).fields("Di", "games") == (4,)


def test_a_score_at_half_time_is_no_rival():
    rows = [
        f"{NAMES[n % 4]},{NAMES[(n + 1) % 4]},{60 + n} : {68 - n % 7},{30 - n} : {20 + n}" for n in range(16)
    ]
    answer = rate("\n".join(["Home,Away,Result,Zork", *rows]), ELO)
    assert answer.problems == [] and answer.games("Ada", "score")[0] == (0,)


def test_counts_of_wins_are_games_or_one_match():
    text = "Player 1,Player 2,P1 wins,P2 wins,Draws\nAda,Jo,2,1,0\nJo,Cy,0,1,2"
    assert rate(text, ELO).errors == [("result-columns", "C1")]
    assert rate_as_answered(text, ELO).column("score") == {"Ada": 2, "Jo": 2, "Cy": 2}
    assert rate_as_answered(text, ELO, 1).column("score") == {"Ada": 1, "Jo": 0, "Cy": 1}
    recipe = write("r.toml", '[[table]]\ncells = "wins"\ncolumns.draw = "Draws"')
    assert rate(text.replace("2,1,0", "2,1.5,0"), f"{ELO} --recipe {recipe}").errors == [
        ("unknown-result", "C2")
    ]


@pytest.mark.parametrize(("nth", "games"), [(0, 1), (1, 2)])
def test_whether_pairings_for_next_week_have_a_winner_is_a_question(nth, games):
    text = "Winner,Loser\nAda,Jo\nCy,Di\n\nNext week\nAda,Cy\nJo,Di"
    assert rate(text, ELO).errors == [("not-played", "A5")]
    assert rate_as_answered(text, ELO, nth).column("games") == dict.fromkeys(NAMES, games)


def test_headings_that_have_slipped_are_a_question():
    text = listed("Team 1,Home,Guest,Team 2", lambda one, other, won: f"{one},{2 + 2 * won:g}-3,{other}")
    assert rate_as_answered(text, ELO).column("score") == SCORES


def test_a_labelled_note_under_a_list_is_no_game():
    assert rate("Date,White,Black,Result\n2026-03-07,Ada,Jo,1-0\nTea rota:,Jo,Ada,", ELO).problems == []


def test_players_who_go_by_their_ids_have_the_lists_names_and_ratings():
    members = write("m.csv", "ID,Name,Rating\n101,Ada Soto,1800\n102,Jo Vidal,1700")
    answer = rate("White ID,Black ID,Result\n101,102,1-0", f"{ELO} --players {members}")
    assert (answer.column("rating"), answer.problems) == ({"Ada Soto": 1800, "Jo Vidal": 1700}, [])


@pytest.mark.parametrize("unknown", ["?", "()", "N.N."])
def test_an_unknown_partner_is_no_player(unknown):
    text = f"Player 1,Player 2,Player 3,Player 4,Score\nAda,Jo,Cy,Di,6-3\nAda,Cy,Jo,{unknown},6-4"
    assert rate(text, ELO).errors == [("uneven-sides", "D3")]


def test_a_level_with_three_decimals_is_not_in_the_thousands():
    text = "Home,Home rating,Away,Away rating,Score\nAda,4.925,Jo,4.5,6-3\nCy,5.0067,Di,4.25,6-4"
    assert Answer(f"rate {write('t.csv', text)} {ELO}").fields("Ada", "rating")[0] < 5


def test_rounds_may_name_the_opponent_under_headings_of_their_own():
    text = """Alumno,Rival R1,Ptos,Rival R2,Ptos,Rival R3,Ptos,Total
Ada,Jo,1,Cy,1,Di,0.5,2.5
Jo,Ada,0,Di,1,Cy,1,2
Cy,Di,1,Ada,0,Jo,0,1
Di,Cy,0,Jo,0,Ada,0.5,0.5"""
    assert rate(text, ELO).column("score") == SCORES


def test_a_second_row_of_headings_may_divide_a_grids_columns():
    text = "Nr,Name,1,,2,,3,\nNr,Name,H,R,H,R,H,R\n1,Ada,x,,1,1,0,½\n2,Jo,0,0,x,,1,0\n3,Cy,1,½,0,1,x,"
    assert rate(text, ELO).column("score") == {"Ada": 2.5, "Jo": 1, "Cy": 2.5}


def test_the_words_at_a_grids_edges_may_give_each_cell_a_game_of_its_own():
    text = ",,Black\n,,Ada,Jo,Cy\nWhite,Ada,,1-0,1-0\nWhite,Jo,0-1,,½-½\nWhite,Cy,1-0,1-0,"
    assert rate(text, ELO).column("score") == {"Ada": 3, "Jo": 0.5, "Cy": 2.5}


def test_initials_over_half_a_grid_are_its_own_players():
    text = "Name,A.S.,J.V.,C.M.,D.N.\nAda Soto,,1,1,½\nJo Vidal,,,1,1\nCy Marsh,,,,1\nDi Novak"
    scores = rate_as_answered(text, ELO).column("score")
    assert {name.split()[0]: score for name, score in scores.items()} == SCORES


def test_ticks_under_a_second_row_of_headings_are_results_whatever_their_totals():
    ticks = listed(
        "White,Black,White won,Drawn,Black won",
        lambda one, other, won: f"{one},{other},{'x,,' if won == 1 else ',x,'}",
    )
    text = f"White,Black,Result (tick one)\n{ticks}\nDi,Jo,,,x\n,,5,1,1"
    assert rate(text, ELO).column("score") == SCORES | {"Jo": 3}


def test_results_may_be_headed_r_and_be_added_up():
    text = listed("White,Black,R", lambda one, other, won: f"{one},{other},{won}") + "\n,,5.5"
    assert rate(text, ELO).column("score") == SCORES


def test_a_log_belongs_to_the_player_who_is_named_above_it():
    text = "Player:,Ada\n\nDate,Opponent,Result\n2026-03-01,Jo,won\n2026-03-02,Cy,lost"
    assert rate(text, ELO).column("score") == {"Ada": 1, "Jo": 0, "Cy": 1}


def test_a_matchs_score_beside_each_board_is_no_result():
    rows = [f"{one},{won}-{1 - won},{other},2-1" for one, other, won in PAIRS]
    answer = rate("\n".join(["Home,Score,Away,Match score", *rows]), ELO)
    assert (answer.column("score"), answer.problems) == (SCORES, [])


@pytest.mark.parametrize(("played", "to_come"), [("1-0", "v"), ("3 x 1", "x"), ("3-1", "to play")])
def test_a_fixture_may_have_a_word_in_place_of_its_result(played, to_come):
    answer = rate(f"Home,Result,Away\nAda,{played},Jo\nJo,{to_come},Ada", ELO)
    assert (answer.column("games"), answer.codes) == ({"Ada": 1, "Jo": 1}, {"not-played"})


@pytest.mark.parametrize("cells", ["W.O.,,", "forfait Cy,,"])
def test_a_walkover_with_no_winner_is_not_rated(cells):
    answer = rate(f"Home,Result,,,Away\nAda,4,x,0,Jo\nJo,2,x,3,Ada\nCy,{cells},Ada", ELO)
    assert answer.fields("Ada", "games", "score") == (2, 2)
    assert "walkover" in answer.problem("not-played")["message"]


def test_a_german_mark_for_a_forfeit_is_obeyed():
    assert rate("White,Black,Result,\nAda,Jo,1-0,\nJo,Ada,1-0,kl.", ELO).column("score") == {
        "Ada": 1,
        "Jo": 0,
    }


def test_a_leagues_grid_of_teams_is_not_rated_beside_their_boards():
    teams = "Team,1,2,3\nOwls,X,2,1.5\nBats,0,X,1\nElks,0.5,1,X"
    boards = "Round 1: Owls - Bats\nHome,Away,Result\nAda,Jo,1-0\nCy,Di,1-0"
    assert list(rate(f"{teams}\n\n{boards}", ELO).players) == ["Ada", "Cy", "Di", "Jo"]


def test_games_beside_a_ranking_that_begins_lower_down_are_not_lost():
    rows = [f"10{n % 4},10{(n + 1) % 4},{n % 3},1,," for n in range(12)]
    rows[4:7] = [
        row + more for row, more in zip(rows[4:7], ("Rank,Name,Points", "1,100,20", "2,101,19"), strict=True)
    ]
    answer = rate("\n".join(["home_id,away_id,home_score,away_score", *rows]), ELO)
    assert [cell for _, cell in answer.errors] == ["A6"]


def test_a_round_whose_cells_stand_apart_is_not_dropped():
    def game(own, other):
        return f"{other},w,1" if own < other else f"{other},b,0"

    rounds = [
        lambda own: ((own - 1) ^ 1) + 1,
        lambda own: ((own - 1) ^ 2) + 1,
        lambda own: ((own - 1) ^ 4) + 1,
    ]
    rows = [
        [str(own), f"{'ABCDEFGH'[own - 1]}da Soto", *(game(own, each(own)) for each in rounds)]
        for own in range(1, 9)
    ]
    text = "\n".join(",".join([*row[:-1], row[-1].replace(",", ",as,", 1)]) for row in rows)
    assert [code for code, _ in rate(text, ELO).errors] == ["results-not-read"]


@pytest.mark.parametrize(
    "other",
    ["Player A,Player B,Result\nAlice,Bob,1", "Year,Winner,Runner-up\n2024,Ada,Jo\n2025,Cy,Ada\n2026,Jo,Di"],
)
def test_neither_an_example_nor_a_list_of_honours_is_rated_unasked(other):
    games = listed("White,Black,Result", lambda one, rival, won: f"{one},{rival},{won}\n{rival},{one},{won}")
    write_workbook("t.xlsx", Games=games, Other=other)
    answer = Answer(f"rate t.xlsx {ELO}")
    assert answer.errors or len(answer.json["games"]) == 4 * len(PAIRS)


@pytest.mark.parametrize("aside", ["(extra time)", "(SO)", "(1-0)"])
def test_other_words_in_brackets_leave_a_score_as_it_is(aside):
    assert rate(f"Home,Away,Score\nAda,Jo,2-1 {aside}", ELO).column("score") == {"Ada": 1, "Jo": 0}


def test_goalless_draws_are_no_leagues_points():
    scores = 4 * ["2-0", "1-1", "0-2"] + ["0-0"]
    text = "\n".join(
        ["Home,Away,Score", *(f"{NAMES[n % 4]},{NAMES[(n + 1) % 4]},{each}" for n, each in enumerate(scores))]
    )
    assert sum(rate(text, ELO).column("games").values()) == 2 * len(scores)


def test_a_go_players_grade_is_no_rating():
    assert rate("White,Rating,Black,Rating,Result\nAda,3k,Jo,1850K,1-0", ELO).errors == [("bad-rating", "B2")]


def test_a_short_run_that_recurs_by_chance_in_a_long_evening_is_no_question():
    run = ["Ada,Jo,1-0", "Cy,Di,0-1", "Ada,Cy,1-0"]
    others = ["Jo,Di,1-0", "Di,Ada,0-1", "Jo,Cy,0-1", "Cy,Ada,1-0"]
    games = [*run, *others, *run, *reversed(others)]
    rows = [f"2026-03-01,{game}" for game in games] + ["2026-03-02,Ada,Di,1-0"]
    assert rate("\n".join(["Date,White,Black,Result", *rows]), ELO).errors == []


def test_the_upper_half_of_a_grid_needs_no_row_for_its_last_player():
    answer = rate(",Jo,Cy,Di,Ed\nAda,1,0,½,1\nJo,,1,1,0\nCy,,,0,1\nDi,,,,½", ELO)
    assert answer.column("score") == {"Ada": 2.5, "Jo": 2, "Cy": 2, "Di": 2, "Ed": 1.5}


def test_the_codes_of_games_are_no_side_of_one_players_list():
    rivals = [f"rival_{letter * 3}" for letter in "abcdefghijkl"]
    pairs = [("ada_s", each) if at % 4 else (each, "ada_s") for at, each in enumerate(rivals)]
    rows = (
        f"zW{at % 10}QHc{white[-1]}{black[-1]},{'1-0' if at % 2 else '0-1'},{white},{black}"
        for at, (white, black) in enumerate(pairs)
    )
    assert rate("\n".join(rows), ELO).fields("ada_s", "games", "score") == (12, 9)


def test_a_code_that_would_make_half_the_games_draws_and_none_losses_is_not_the_first_answer():
    rows = [f"Ada {one},Jo {other},{at % 2}" for at, (one, other) in enumerate(product("KLMNPQRS", repeat=2))]
    answer = rate_as_answered(
        "\n".join(["White,Black,Outcome", "Cy,Di,0", "Ed,Flo,2", "Gus,Hal,2", *rows]), ELO
    )
    assert [answer.column("score")[name] for name in ("Cy", "Di", "Ed")] == [0, 1, 0.5]


def test_a_section_is_not_offered_as_a_side():
    rows = ["Open,1,Ada Soto,W", "Minor,2,Ada Soto,D", "Major,3,Ada Soto,L"]
    assert rate("\n".join(["Section,Rnd,Name,Result", *rows]), ELO).problem("no-games")["answers"] == []


def test_a_markdown_comment_has_no_games_and_a_result_needs_no_dash():
    table = "| White | Result | Black |\n|---|---|---|\n| Ada | {} | Jo |\n| Cy | ½ ½ | Di |\n"
    answer = rate(f"{table.format('1 0')}\n<!-- Last year\n\n{table.format('0 1')} -->\n", ELO, "t.md")
    assert answer.column("score") == {"Ada": 1, "Jo": 0, "Cy": 0.5, "Di": 0.5}


def test_a_log_kept_player_by_player_asks_about_games_from_both_sides():
    text = "Player,Opponent,Result\nAda,Jo,W\n,Cy,L\n,Di,D\nJo,Ada,L\n,Cy,W\nCy,Ada,W\n,Jo,L"
    assert rate_as_answered(text, ELO).column("games") == {"Ada": 3, "Jo": 2, "Cy": 2, "Di": 1}


def test_a_players_name_in_place_of_a_result_is_no_draw():
    assert rate("White,Black,Result\nDrew,Jo,Drew\nJo,Cy,1-0", ELO).errors == [("unknown-result", "C2")]


def test_a_word_for_a_draw_may_have_an_accent():
    assert rate("White,Black,Result\nAda,Jo,remíza", ELO).column("score") == {"Ada": 0.5, "Jo": 0.5}


def test_a_pgn_game_with_the_same_round_and_moves_counts_once():
    game = '[White "Ada"]\n[Black "Jo"]\n[Round "{}"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0\n\n'
    assert rate("".join(map(game.format, "121")), ELO, "t.pgn").fields("Ada", "games") == (2,)
    assert rate("".join(map(game.format, "??")), ELO, "t.pgn").fields("Ada", "games") == (2,)


def test_a_workbook_packed_with_backslashes_is_not_called_a_document():
    with zipfile.ZipFile("t.xlsx", "w") as archive:
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("xl\\workbook.xml", "")
    assert Answer(f"rate t.xlsx {ELO}").errors == [("damaged-file", None)]


@pytest.mark.parametrize("heading", ["Rank", "Paid"])
def test_a_column_beside_half_a_grid_is_not_taken_for_a_player(heading):
    assert rate(f",Jo,Cy,Di,{heading}\nAda,1,0,1,1\nJo,,1,1,0\nCy,,,0,1\nDi,,,,1", ELO).errors


@pytest.mark.parametrize("aside", ["bye", "absent", "abandoned"])
def test_words_that_put_a_result_in_doubt_are_not_passed_over(aside):
    assert rate(f"White,Black,Result\nAda,Jo,1-0 ({aside})\nJo,Cy,0-1", ELO).errors == [
        ("unknown-result", "C2")
    ]


def test_a_grid_is_not_read_without_a_player_whose_row_is_one_cell():
    text = "Name,1,2,3,4\nAda;*;½;1;1\nJo,½,*,0,1\nCy,0,1,*,½\nDi,0,0,½,*"
    assert rate(text, ELO).errors
