"""Lists whose results are told from a side that need not be the first."""

import pytest

from tests.support import rate, rate_as_answered, write

ELO = "--system elo --k 20"


def listed(heading, *rows):
    return "\n".join([heading, *rows])


# In each, Ana beats Bo with White, and then Cy with Black.
ASKED = [
    listed("Name,Opponent,I played as,Result", "Ana,Bo,White,1-0", "Ana,Cy,Black,0-1"),
    listed("Name,Opponent,Did you have White?,Result", "Ana,Bo,Yes,1-0", "Ana,Cy,No,0-1"),
    listed("Name,Opponent,Did you have Black?,Result", "Ana,Bo,No,1-0", "Ana,Cy,Yes,0-1"),
    listed("Nombre,Rival,Color,Resultado", "Ana,Bo,B,1-0", "Ana,Cy,N,0-1"),
    listed("Name,Opponent,Venue,Score (home-away)", "Ana,Bo,Home,3-1", "Ana,Cy,Away,2-5"),
    listed("Sent by,White,Black,Result", "Bo,Ana,Bo,I lost", "Ana,Cy,Ana,I won"),
    listed("White,Black,Home colour,Result (home-away)", "Ana,Bo,W,1-0", "Cy,Ana,B,1-0"),
]


@pytest.mark.parametrize("text", ASKED)
def test_a_column_that_may_turn_some_results_round_is_a_question(text):
    assert [code for code, _ in rate(text, ELO).errors] == ["side-assumed"]
    assert rate_as_answered(text, ELO).games("Ana", "opponent", "score") == [("Bo", 1), ("Cy", 1)]
    assert rate_as_answered(text, ELO, 1).fields("Ana", "score") < (2,)


@pytest.mark.parametrize(
    "text",
    [
        listed("Your name,Opponent,Your colour,Result", "Ana,Bo,White,White won", "Ana,Cy,Black,Black won"),
        listed("Your name,Opponent,Your colour,Who won?", "Ana,Bo,White,White", "Ana,Cy,Black,Black"),
        listed("Defender,Challenger,Challenge won?", "Ana,Bo,N", "Cy,Ana,Y", "Bo,Cy,Y"),
        listed("Sent by,White,Black,Result", "Bo,Ana,Bo,1-0", "Ana,Cy,Ana,0-1"),
    ],
)
def test_results_that_name_their_side_need_no_question(text):
    assert rate(text, ELO).games("Ana", "opponent", "score") == [("Bo", 1), ("Cy", 1)]


def test_a_win_that_neither_side_reports_is_an_error():
    recipe = write("r.toml", '[[table]]\ncolumns = { reporter = "Sent by" }')
    text = listed("Sent by,White,Black,Result", "Di,Ana,Bo,Draw", "Di,Cy,Ana,I won")
    assert rate(text, f"{ELO} --recipe {recipe}").errors == [("unknown-winner", "A3")]


def test_a_no_that_means_black_is_still_a_no_under_rated():
    text = listed("Name,Opponent,Did you have White?,Result,Rated", "Ana,Bo,Yes,1-0,No", "Ana,Cy,No,0-1,Yes")
    assert rate_as_answered(text, ELO).games("Ana", "score", "rated") == [(1, False), (1, True)]


def test_won_and_lost_on_a_teams_card_are_not_taken_for_whites():
    text = listed("Board,White,Black,Result", "1,Ana,Bo,Won", "2,Cy,Di,Lost")
    assert rate(text, ELO).errors == [("side-assumed", "D1")]


def test_a_verb_outranks_a_score_that_is_always_the_winners():
    text = listed("Player,,Opponent,Score", "Ana,beat,Bo,3-0", "Cy,lost to,Ana,3-1")
    assert rate(text, ELO).errors == [("result-columns", "D1")]
    assert rate_as_answered(text, ELO).games("Ana", "score") == [(1,), (1,)]


def test_a_grid_with_its_totals_below_may_speak_for_its_columns():
    text = listed(",Ana,Bo,Cy", "Ana,X,0,0", "Bo,1,X,0.5", "Cy,1,0.5,X", "Total,2,0.5,0.5")
    assert rate(text, ELO).errors == [("side-assumed", "A1")]
    assert rate_as_answered(text, ELO).fields("Ana", "score") == (2,)


@pytest.mark.parametrize(("sender", "is_asked"), [("bo@example.org", True), ("ana@example.org", False)])
def test_a_game_that_both_players_send_in_is_a_question(sender, is_asked):
    text = listed(
        "Timestamp,Email,Winner,Loser",
        "2026-01-13 20:16,ana@example.org,Ana,Bo",
        "2026-01-13 20:20,cy@example.org,Cy,Di",
        f"2026-01-13 21:32,{sender},Ana,Bo",
    )
    assert rate(text, ELO).errors == [("repeated-games", "B4")] * is_asked
    assert not is_asked or [rate_as_answered(text, ELO, nth).fields("Ana", "games") for nth in (0, 1)] == [
        (1,),
        (2,),
    ]


def test_games_from_both_sides_under_unknown_headings_are_a_question():
    games = [("Ana", "Bo"), ("Cy", "Di"), ("Ana", "Cy"), ("Di", "Bo")]
    text = listed("Hvem,Mot,Poeng", *(f"{a},{b},1-0" for a, b in games), *(f"{b},{a},0-1" for a, b in games))
    assert rate(text, ELO).errors == [("repeated-games", "C1")]
    assert rate_as_answered(text, ELO).fields("Ana", "games") == (2,)
