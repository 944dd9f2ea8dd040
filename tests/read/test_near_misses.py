"""Tables that look like those for which the reader has a rule, and to which that rule must not apply."""

import pytest

from tests.support import Answer, rate, rate_as_answered, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"
WITH_OFFICIALS = "Ana,Bo,3-1,Di,Ed\nCy,Ana,0-2,Flo,Di\nBo,Cy,2-4,Ed,Flo"


def test_the_opponents_colour_is_not_the_players():
    text = (
        "Player,Opponent,Opponent's colour,Winner\nAna,Bo,White,Black\nAna,Cy,Black,White\nAna,Di,White,White"
    )
    assert rate(text, ELO).games("Ana", "score") == [(1,), (1,), (0,)]


def test_whites_result_needs_a_colour_in_its_row():
    text = "Player,Opponent,Colour,Winner\nAna,Bo,White,White\nAna,Cy,Black,Black\nAna,Di,,White"
    assert rate(text, ELO).errors == [("unknown-winner", "C4")]


@pytest.mark.parametrize(
    "text",
    [
        "White,Black,Result\nAna,Bo,Ana won on time\nCy,Ana,Ana won by forfeit\nBo,Cy,Bo won",
        "White,Black,Result,Winner\nAna,Bo,1-0,Ana\nCy,Ana,0-1,Ana wins by default\nBo,Cy,1-0,Bo",
        "White,Black,Result\nAna,Bo,White won\nCy,Ana,Black wins by walkover\nBo,Cy,White won",
        "Player,Opponent,Colour,Result\nAna,Bo,White,White won\nAna,Cy,Black,Black won by forfeit",
    ],
)
def test_a_win_by_forfeit_is_not_rated(text):
    assert rate(text, ELO).games("Ana", "score", "reason") == [(1, None), (1, "forfeit")]


@pytest.mark.parametrize(("heading", "games"), [("Variation", 2), ("Draw offer", 2), ("Status", 1)])
def test_only_a_status_of_declined_cancels_a_game(heading, games):
    text = f"White,Black,Result,{heading}\nAna,Bo,1-0,Declined\nCy,Ana,1-0,Accepted"
    assert rate(text, ELO).fields("Ana", "games") == (games,)


@pytest.mark.parametrize("name", ["Ana (withdrawn)", "Acme (Inc)"])
def test_a_word_after_every_mention_of_a_name_makes_no_forfeits(name):
    assert rate(f"Home,Away,Result\n{name},Bo,1-0\nCy,{name},0-1", ELO).fields(name, "games") == (2,)


def test_womens_and_b_teams_keep_their_letters():
    text = "Home,Away,Score\nLeeds (W),York (W),3-1\nLeeds (B),York (B),2-2\nYork (B),Leeds (W),0-2"
    assert len(rate(text, ELO).column("games")) == 4


def test_a_colour_after_the_home_players_is_no_part_of_their_names():
    answer = rate("Home,Away,Result\nAna (W),Bo,1-0\nAna (B),Cy,0-1", ELO)
    assert answer.column("games") == {"Ana": 2, "Bo": 1, "Cy": 1}


def test_a_blank_is_a_draw_only_if_the_heading_says_that():
    text = "White,Black,Winner (or Draw; blank if not played)\nAna,Bo,\nCy,Di,Cy\nDi,Ana,Ana"
    assert rate(text, ELO).fields("Ana", "games") == (1,)


def test_i_won_is_not_taken_for_whites_win():
    text = "White,Black,Result\nAna,Bo,I won\nCy,Di,I lost\nEd,Flo,I won"
    assert rate(text, ELO).errors == [("side-assumed", "C1")]


@pytest.mark.parametrize("sender", [str.lower, lambda name: name.split()[0]])
def test_a_sender_may_write_their_name_loosely(sender):
    rows = [
        ("Bo Lind", "Ana Ruiz,Bo Lind,lost"),
        ("Ana Ruiz", "Cy Park,Ana Ruiz,won"),
        ("Cy Park", "Cy Park,Di Moss,won"),
    ]
    text = "Sent by,White,Black,Result\n" + "".join(f"{sender(name)},{row}\n" for name, row in rows)
    assert rate_as_answered(text, ELO).fields("Ana Ruiz", "score") == (2,)


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,First player,Winner\nAna,Bo,Bo,Ana\nCy,Ana,Cy,Ana\nBo,Cy,Bo,Cy",
        "Equipo,Rival,Favor,Contra\nAna,Bo,3,1\nCy,Ana,0,2\nBo,Cy,2,4",
        "Spieler,gegen,Spieler,Ergebnis\nAna,-,Bo,1-0\nCy,-,Ana,0-1\nBo,-,Cy,0-1",
        f"Home team,Away team,Score,Home captain name,Away captain name\n{WITH_OFFICIALS}",
        f"Home team,Away team,Score,Player of the match,Scorer name\n{WITH_OFFICIALS}",
        "White,Black,Result\nAna,Bo,1-0\nditto,Cy,1-0\nBo,Cy,0-1",
    ],
)
def test_other_headings_and_cells_that_pass_for_a_side(text):
    assert rate(text, ELO).column("score") == {"Ana": 2, "Bo": 0, "Cy": 1}


GRID = ",Ana,Bo,Cy\nAna,,1,1\nBo,0,,0.5\nCy,0,0.5,\n"


@pytest.mark.parametrize("heading", ["Total", "Points"])
def test_totals_under_a_grid_turn_it_round_only_if_they_are_not_its_rows(heading):
    assert rate(f"{GRID}{heading},2,0.5,0.5", ELO).fields("Ana", "score") == (2,)
    assert rate_as_answered(f"{GRID}{heading},0,1.5,1.5", ELO).fields("Ana", "score") == (0,)


def test_first_names_under_a_foreign_heading_tell_brothers_apart():
    text = "Los,Příjmení,Jméno,1,2,3\n1,Hora,Jan,,1,1\n2,Hora,Petr,0,,½\n3,Malý,Ivo,0,½,"
    assert set(rate(text, ELO).column("games")) == {"Hora, Jan", "Hora, Petr", "Malý, Ivo"}


def test_time_controls_under_time_give_the_pool():
    text = "Date,White,White rating,Black,Black rating,Result,Time\n2026-03-07,Ana,1800,Bo,1700,1-0,5|3"
    assert [pool for _, pool, _ in rate(text, "--k 20").events] == ["blitz"]


def test_a_timetable_above_a_list_does_not_date_its_games():
    timetable = "".join(f"Round {at} on 2025-0{at}-10\n" for at in (1, 2, 3))
    answer = rate(f"{timetable}White,Black,Result\nAna,Bo,1-0", "--system elo")
    assert answer.games("Ana", "round", "date") == [(None, None)]


def test_the_settings_of_a_markdown_page_are_no_title():
    text = "---\nlayout: post\ntitle: Spring Cup\n---\n\n|White|Black|Result|\n|-|-|-|\n|Ana|Bo|1-0|"
    assert rate(text, ELO, "t.md").events[0][0] == "Spring Cup"


def test_ratings_in_brackets_though_many_players_have_none():
    text = "White,Black,Result\nAna (1800),Bo (1700),1-0\nCy (1600),Di (1500),1-0\nEd,Flo,1-0\nGus,Hal,0-1"
    assert [rate(text, "--k 20").fields(name, "rating") for name in ("Ana", "Ed")] == [(1800,), (None,)]


def test_the_points_that_winner_and_loser_exchange_are_no_score():
    text = "Winner,Loser,Winner points,Loser points\nAna,Bo,54,-54\nAna,Cy,0,0\nBo,Cy,6,-6"
    assert rate(text, ELO).fields("Ana", "score") == (2,)


def test_fixtures_between_the_headings_and_the_first_result():
    rows = ["22:00,Owls,Bats,-,-", "19:00,Hares,Moles,-,-", "Final,Foxes,Owls,2,5", "Final,Bats,Hares,3,2"]
    answer = rate_as_answered("\n".join(["status,team1,team2,g1,g2", *rows]), ELO)
    assert answer.fields("Owls", "games", "score") == (1, 1)


def test_a_log_of_awards_beside_the_games_is_no_players_table():
    awards = "Player,Category\nAna,U10\nBo,U10\nAna,U12"
    write_workbook("t.xlsx", Games="White,Black,Result\nAna,Bo,1-0", Awards=awards)
    assert Answer(f"rate t.xlsx {ELO}").column("games") == {"Ana": 1, "Bo": 1}


def test_one_slip_among_unheaded_scores_is_reported_at_its_cell():
    rows = [f"P{at % 11}x,{at % 3 % 2},{1 - at % 3 % 2},P{(at + 1 + at // 11) % 11}x" for at in range(50)]
    rows[20] = "P1x,0.5,0.1,P2x"
    assert rate("\n".join(rows), ELO).errors == [("unknown-result", "B21")]


def test_standings_are_not_offered_as_games():
    rows = (
        f"{at + 1},{name},M,Erfurt,{6 - at},{at}" for at, name in enumerate(["Ana", "Bo", "Cy", "Di", "Ed"])
    )
    assert rate("\n".join(["Rang,Teilnehmer,Attr.,Ort,S,V", *rows]), ELO).problem("no-games")["answers"] == []


def test_a_grid_of_teams_board_points_is_first_offered_as_matches():
    text = "Team,1,2,3\nOwls,X,2.5,3\nBats,1.5,X,2\nFoxes,1,2,X"
    assert rate_as_answered(text, ELO).column("score") == {"Owls": 2, "Bats": 0.5, "Foxes": 0.5}


def test_the_empty_row_that_a_program_prints_for_the_bye():
    text = "Nr.,Name,1,2,3,4\n1.,Ana,**,1,1,\n2.,Bo,0,**,1,\n3.,Cy,0,0,**,\n4.,,,,,**"
    assert rate(text, ELO).column("score") == {"Ana": 2, "Bo": 1, "Cy": 0}


def test_a_grid_that_marks_forfeits_with_an_f_is_no_swiss_table():
    rows = ["1,Ana,X,1F,1F,1F", "2,Bo,2F,X,1F,1F", "3,Cy,2F,2F,X,1F", "4,Di,2F,2F,2F,X"]
    assert rate("\n".join(["No,Name,1,2,3,4", *rows]), ELO).exit_code == 1


def test_ratings_headed_by_the_initials_of_the_sides():
    assert rate("White,WElo,Black,BElo,Result\nAna,1800,Bo,1700,1-0").column("rating") == {
        "Ana": 1800,
        "Bo": 1700,
    }


def test_a_point_against_a_dash_is_a_forfeit():
    assert rate("White,Black,Result\nAna,Bo,1 - -\nAna,Cy,1-0", ELO).games("Ana", "reason") == [
        ("forfeit",),
        (None,),
    ]


@pytest.mark.parametrize(
    ("heading", "score"), [("Their colour", 0), ("Colour vs opponent", 2), ("My colour", 2)]
)
def test_whose_colour_a_heading_speaks_of(heading, score):
    text = f"Player,Opponent,{heading},Winner\nAna,Bo,White,White\nAna,Cy,Black,Black"
    assert rate(text, ELO).fields("Ana", "score") == (score,)


def test_a_bye_needs_no_colour():
    text = "Player,Opponent,Colour,Result\nAna,Bo,White,1-0\nAna,Cy,Black,0-1\nAna,bye,,1-0"
    assert rate_as_answered(text, ELO).fields("Ana", "games", "score") == (2, 2)


def test_a_default_among_names_with_colours():
    rows = ["Ana (W),Bo (B),1-0", "Bo (W),Ana (B),1-0", "Cy (W),Ana (B),1-0", "Ana (W),Default,+:-"]
    assert set(rate("\n".join(["Home,Away,Result", *rows]), ELO).column("games")) == {"Ana", "Bo", "Cy"}


def test_namesakes_keep_the_level_that_tells_them_apart():
    text = "Home,Away,Score\nTom (3.5),Ann (3.5),11-4\nTom (4.0),Eve (4.0),11-9"
    assert len(rate(text, ELO).column("games")) == 4


def test_a_match_that_ends_two_one_after_three_narrow_wins_is_no_total():
    rows = ["Owls,Bats,1-0", "Foxes,Hares,0-1", "Moles,Voles,1-0", "Crows,Stoats,2-1", "Larks,Wrens,0-1"]
    assert len(rate("\n".join(["Home,Away,Score", *rows]), ELO).column("games")) == 10


def test_the_total_of_three_boards_is_no_game():
    text = "Board,Home,Result,Away\n1,Ana,1-0,Bo\n2,Cy,0-1,Di\n3,Ed,1-0,Flo\n,Hillside,2-1,Norton"
    assert len(rate(text, ELO).column("games")) == 6


def test_a_ditto_mark_fills_in_no_forgotten_name():
    assert ("missing-name", "A4") in rate("White,Black,Result\nAna,Bo,1-0\nditto,Cy,1-0\n,Di,1-0", ELO).errors


def test_an_unknown_status_gets_a_warning_beside_one_that_is_obeyed():
    statuses = ["approved"] * 4 + ["rejected", "disputed"]
    rows = (f"Ana,Rival {at},1-0,{status}" for at, status in enumerate(statuses))
    answer = rate("\n".join(["White,Black,Result,Approval", *rows]), ELO)
    assert (answer.fields("Ana", "games"), answer.problem("remark-ignored")["cell"]) == ((5,), "D7")


def test_a_log_of_doubles_with_a_partner_and_two_opponents():
    heading = "Player Name,Partner Name,Opponent 1 Name,Opponent 2 Name,Result"
    answer = rate(f"{heading}\nAna,Bo,Cy,Di,21-15\nAna,,Ed,,18-21", ELO)
    assert answer.games("Ana", "partner", "opponent", "score") == [("Bo", "Cy / Di", 1), (None, "Ed", 0)]


def test_a_grid_of_hosts_whose_return_matches_often_end_alike():
    rows = ["Ana,,3-0,3-0,3-0", "Bo,0-3,,3-0,3-0", "Cy,3-1,0-3,,3-0", "Di,0-3,3-2,0-3,"]
    text = "\n".join(["Host \\ Player 2,Ana,Bo,Cy,Di", *rows])
    assert rate_as_answered(text, ELO).fields("Ana", "games", "score") == (6, 5)


def test_a_sheet_of_sums_about_ratings_stops_nothing():
    sums = "Elo,Difference,Chance\n1500,0,0.5\n1600,100,0.64"
    write_workbook("t.xlsx", Games="White,Black,Result\nAna,Bo,1-0", Forecast=sums)
    assert Answer(f"rate t.xlsx {ELO}").column("games") == {"Ana": 1, "Bo": 1}


def test_each_of_four_players_in_a_log_keeps_their_own_rating():
    seats = ["Player", "Partner", "Opponent 1", "Opponent 2"]
    heading = ",".join(f"{seat} Name,{seat} Rating" for seat in seats)
    answer = rate(f"{heading},Result\nAna,1500,Bo,1510,Cy,1520,Di,1530,21-15", ELO)
    assert answer.column("rating") == {"Ana": 1500, "Bo": 1510, "Cy": 1520, "Di": 1530}


def test_two_opponents_keep_their_own_ratings_where_only_they_have_any():
    heading = "Player,Partner,Opponent 1,Opponent 1 Rating,Opponent 2,Opponent 2 Rating,Result"
    text = f"{heading}\nAna,Bo,Cy,1520,Di,1530,21-15"
    assert [rate(text, ELO).fields(name, "rating") for name in ("Cy", "Di")] == [(1520,), (1530,)]


def test_an_incomplete_match_is_no_goalless_draw():
    text = "Status,Home,Away,Score\ncomplete,Owls,Bats,2-1\nincomplete,Bats,Owls,0-0"
    assert rate(text, ELO).fields("Owls", "games") == (1,)


def test_home_and_guest_may_head_the_goals():
    rows = ["Owls,3,1,Bats,1", "Bats,2,2,Foxes,2", "Foxes,0,4,Owls,1"]
    answer = rate("\n".join(["Team 1,Home,Guest,Team 2,Liga", *rows]), ELO)
    assert answer.column("score") == {"Owls": 2, "Bats": 0.5, "Foxes": 0.5}


def test_a_dash_between_a_date_and_its_time():
    answer = rate("Date,Home,Away,Score\n15/11/2025 — 21:00,Owls,Bats,2-1", "--system elo")
    assert answer.games("Owls", "date") == [("2025-11-15",)]


def test_a_status_that_nobody_brought_up_to_date_loses_no_game():
    rows = [f"complete,Owls,Team {at},2-1" for at in range(5)]
    answer = rate("\n".join(["Status,Home,Away,Score", *rows, "scheduled,Bats,Owls,3-1"]), ELO)
    assert (answer.fields("Owls", "games"), answer.codes) == ((6,), {"remark-ignored"})


def test_the_winner_of_an_unheaded_double_round_robin_is_no_heading():
    rows = ["Ana,1801!,,2,2,2", "Bo,Unrated,0,,1.5,1", "Cy,1613,0,0.5,,2", "Di,Unrated,0,1,0,"]
    assert rate("\n".join(rows), ELO).fields("Ana", "games", "score") == (6, 6)


def test_sides_that_head_their_goals_beside_a_column_of_winners_are_no_grid():
    rows = (f"2026-03-{at + 10},{at % 2 * 6 + 3},5,{('Darks', 'Lights')[at % 2]}" for at in range(12))
    answer = rate_as_answered("\n".join(["Date,Lights,Darks,Winning team", *rows]), ELO)
    assert answer.column("games") == {"Lights": 12, "Darks": 12}


def test_postponed_after_a_colon_is_no_part_of_a_name():
    text = "Ana - Bo: 1 - 0\nBo - Cy: 0 - 1\nCy - Ana: 1 - 0\nBo - Ana: postponed"
    assert set(rate(text, ELO).column("games")) == {"Ana", "Bo", "Cy"}


@pytest.mark.parametrize(
    ("won", "lost", "total"), [("W", "L", "{}"), ("1-0", "0-1", "{}/2"), ("1", "0", "{} pts")]
)
def test_totals_below_a_grid_in_any_spelling_may_turn_it_round(won, lost, total):
    rows = [f"Ana,,{won},{won}", f"Bo,{lost},,{won}", f"Cy,{lost},{lost},"]
    text = "\n".join([",Ana,Bo,Cy", *rows, ",".join(["Score", *map(total.format, range(3))])])
    assert rate_as_answered(text, ELO).column("score") == {"Ana": 0, "Bo": 1, "Cy": 2}


def test_a_payment_that_was_declined_cancels_no_game():
    text = "White,Black,Result,Payment status\nAna,Bo,1-0,declined\nCy,Ana,1-0,paid"
    assert rate(text, ELO).fields("Ana", "games") == (2,)


def test_a_players_sheet_with_no_headings_is_not_passed_over():
    write_workbook("t.xlsx", Games="White,Black,Result\nAna,Bo,1-0", Players="Ana,1800\nBo,1700\nCy,1650")
    assert [code for code, _ in Answer(f"rate t.xlsx {ELO}").errors] == ["missing-name"]


def test_a_player_may_be_called_ditto():
    text = "White,Black,Result\nAna,Ditto,1-0\nDitto,Bo,1-0\nBo,Ana,0-1"
    assert rate(text, ELO).column("games") == {"Ana": 2, "Ditto": 2, "Bo": 2}


@pytest.mark.parametrize(
    ("rows", "errors"), [("Ana,Bo,9,3,1", ["unknown-column"]), ("Ana,Bo,3,1,wet", []), ("Cy,Bo,2,0,wet", [])]
)
def test_letters_stop_at_a_new_column_though_the_table_is_as_wide(rows, errors):
    columns = 'columns = { first = "A", second = "B", first-score = "C", second-score = "D" }'
    recipe = write(
        "r.toml", f'[[table]]\nheading_row = 0\n{columns}\nsample_row = ["Ana", "Bo", "3", "1", ""]'
    )
    assert [code for code, _ in rate(rows, f"{ELO} --recipe {recipe}").errors] == errors
