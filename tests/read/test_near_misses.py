"""Tables that look like those for which the reader has a rule, and to which that rule must not apply."""

import pytest

from tests.support import Answer, rate, rate_as_answered, write_workbook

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
    assert set(rate(text, ELO).column("games")) == {"Hora Jan", "Hora Petr", "Malý Ivo"}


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
