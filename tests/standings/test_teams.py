"""Teams' standings, and what a TRF says of them."""

from pathlib import Path

import pytest

from tests.render.test_workbook import rated, values
from tests.standings.support import by_number, from_text, ranked, trf
from tests.support import run, write

# Alder beats Birch 2-0, draws with Cedar on board 1's win, and loses 0-2 to Douglas.
# Birch beats Douglas 1½-½ and draws with Cedar. Cedar and Douglas draw both games.
LEAGUE = from_text(
    *("3w1 5b1 7w0", "4b1 6w0 8b0", "1b0 7w1 5w=", "2w0 8b= 6b="),
    *("7w= 1w0 3b=", "8b= 2b1 4w=", "5b= 3b0 1b1", "6w= 4w= 2w1"),
)
TEAMS = [
    f"013 {name:32}{2 * at + 1:4} {2 * at + 2:4}"
    for at, name in enumerate(("Alder", "Birch", "Cedar", "Douglas"))
]
WITH_BYES = from_text("3w1 5b=", "4b= 6w=", "1b0 U", "2w= U", "U 1w=", "U 2b=")


def team(number, name, match_points, game_points, place):
    figures = f"{match_points:6.1f} {game_points:6.1f} {place:3}"
    return (
        f"310 {number:3} {name:32} {name[:3].upper():5} {2000:6} {figures}  {2 * number - 1:4} {2 * number:4}"
    )


STATED = [team(1, "Alder", 4, 2.5, 2), team(2, "Birch", 3, 2.5, 3), team(3, "Cedar", 4, 3, 1)]
RULES = ["352 WB", "362 TW 3.0   TD 1.0   TL 0.0", "320  3.0  2.0 003 002"]


def of_teams(field, options="", text=None):
    return by_number(ranked(text or trf(LEAGUE, *TEAMS), options), field, "teams")


def test_match_points_come_first_and_with_no_order_share_a_place():
    assert (of_teams("match_points"), of_teams("game_points")) == ([3, 3, 3, 3], [3, 2.5, 3, 3.5])
    assert (of_teams("place"), of_teams("place", "--tiebreaks GP")) == ([1, 1, 1, 1], [2, 4, 2, 1])


def test_game_points_come_first_if_the_order_or_the_trf_says_so():
    assert of_teams("points", "--tiebreaks GP,MP") == [3, 2.5, 3, 3.5]
    assert of_teams("points", text=trf(LEAGUE, *TEAMS, "192 FIDE_TEAM_GP_MP")) == [3, 2.5, 3, 3.5]
    assert of_teams("points", text=trf(LEAGUE, *TEAMS, "192 FIDE_TEAM_MP_GP")) == [3, 3, 3, 3]


def test_each_tiebreak_by_hand():
    alder = of_teams(
        "tiebreaks", "--tiebreaks MP,MPvGP,EMMSB,EMGSB,EGMSB,EGGSB,EGGSB/C1,BC,TBR,BBE,SB:GP,BPG"
    )[0]
    assert alder == {
        "MP": 3,
        "MPvGP": 3,
        "EMMSB": 3 * 2 + 3 * 1,
        "EMGSB": 3 * 2 + 3 * 1,
        "EGMSB": 2.5 * 2 + 3 * 1,
        "EGGSB": 2.5 * 2 + 3 * 1,
        "EGGSB/C1": 3 * 1,
        "BC": 1 * 2 + 2 * 1,
        "TBR": 2,
        "BBE": 2,
        "SB:GP": 2.5 * 2 + 3 * 1,
        "BPG": 1,
    }


@pytest.mark.parametrize(
    ("order", "places"),
    [
        ("EDE", [2, 4, 2, 1]),
        # Alder and Cedar are level throughout. Alder has 2 on the first board, and Cedar 1.
        *((order, [2, 4, 3, 1]) for order in ("EDEBT", "EDEBB", "EDET", "EDEB", "GP,BC", "GP,TBR", "GP,BBE")),
        ("BC", [1, 1, 1, 1]),  # It needs equal game points.
    ],
)
def test_the_boards_part_two_teams_that_are_level(order, places):
    assert of_teams("place", f"--tiebreaks {order}") == places


def test_a_line_up_out_of_order_moves_the_boards():
    swapped = ["300   2   1   3    2    1", "300   2   3   1    6    5"]
    assert of_teams("tiebreaks", "--tiebreaks TBR", trf(LEAGUE, *TEAMS, *swapped))[0] == {"TBR": 1}


def test_a_trf_keeps_its_match_points_byes_and_places():
    answer = ranked(trf(WITH_BYES, *STATED, *RULES), "-o out.trf")
    assert [by_number(answer, each, "teams") for each in ("points", "game_points", "place")] == [
        [4, 3, 4],
        [2.5, 2.5, 3],
        [2, 3, 1],
    ]
    assert "points-differ" not in answer.codes
    assert {*STATED, *RULES} <= set(Path("out.trf").read_text().splitlines())


def test_stated_points_tell_the_scoring_and_a_byes_worth_where_no_record_does():
    answer = ranked(trf(WITH_BYES, *STATED))
    assert (by_number(answer, "points", "teams"), answer.problems) == ([4, 3, 4], [])


def test_stale_points_give_way_to_the_matches():
    stale = [team(1, "Alder", 6, 4, 1), STATED[1], team(3, "Cedar", 4, 3, 2)]
    answer = ranked(trf(WITH_BYES, *stale, *RULES))
    assert (by_number(answer, "points", "teams"), answer.problem("points-differ")["line"]) == ([4, 3, 4], 10)


def test_forfeited_matches_requested_byes_and_a_teams_penalty():
    event = from_text("3w1 + Z", "4b1 + Z", "1b0 Z 5w=", "2w0 Z 6b=", "Z - 3b=", "Z - 4w=")
    records = ["240 H   1    3", "240 F   2    2", "330 +-   2   1   3", "299    -1.0  -0.5  002 0001"]
    answer = ranked(trf(event, *TEAMS[:3], *records), "-o out.trf")
    assert [by_number(answer, each, "teams") for each in ("match_points", "game_points")] == [
        [3, 3, 2],
        [3.5, 3, 2],
    ]
    lines = Path("out.trf").read_text().splitlines()
    assert set(records) <= set(lines) and any(line.endswith("3 w 1  0000 - +  0000 - Z") for line in lines)


def test_a_list_of_boards_with_no_rounds():
    games = (
        "Date,White,White team,Black,Black team,Result\n"
        "2026-04-06,Ada,Owls,Bo,Bats,1-0\n2026-04-06,Cy,Bats,Di,Owls,1-0\n"
        "2026-04-13,Bo,Bats,Ada,Owls,0-1\n2026-04-13,Di,Owls,Cy,Bats,½-½\n"
    )
    teams = ranked(games, "--system elo --tiebreaks TBR", "t.csv").json["teams"]
    assert [(each["team"], each["points"], each["game_points"], each["tiebreaks"]) for each in teams] == [
        ("Owls", 3, 2.5, {"TBR": 2}),
        ("Bats", 1, 1.5, {"TBR": 0}),
    ]


def test_the_wall_and_the_terminal_have_the_teams():
    _, workbook = rated(f"{write('t.trf', trf(LEAGUE, *TEAMS))} --tiebreaks GP,TBR")
    assert values(workbook["Team standings"], "Place", "Team", "Game points", "Ahead of next by")[:3] == [
        (1, "Douglas", 3.5, "GP"),
        (2, "Alder", 3, "TBR"),
        (3, "Cedar", 3, "GP"),
    ]
    output = " ".join(run("rate t.trf --tiebreaks GP,TBR --explain Arden").stdout.split())
    assert "Alder is ahead of Cedar by TBR (results on the top boards): 2 to 1." in output
    assert ranked(trf(LEAGUE, *TEAMS), "--tiebreaks ARO").errors == [("bad-tiebreak", None)]


def test_the_main_prizes_are_the_teams_and_the_categories_the_players():
    write("p.csv", "Prize,Amount,Team\nFirst,100\nSecond,60\nCup,\nBest of Cedar,10,Cedar\n")
    prizes = ranked(trf(LEAGUE, *TEAMS), "--tiebreaks GP --prizes p.csv -o out.xlsx").json["prizes"]
    assert [(each["team"], each["player"], each["amount"]) for each in prizes] == [
        *(("Douglas", None, 100), ("Alder", None, 30), ("Cedar", None, 30)),
        *(("Douglas", None, None), ("Cedar", "Frey", 10)),
    ]


def test_a_team_can_be_explained_by_its_name():
    output = run(f"rate {write('t.trf', trf(LEAGUE, *TEAMS))} --tiebreaks GP --explain douglas").stdout
    assert "Douglas is ahead of Alder by GP" in output


def test_teams_keep_their_own_points_when_their_players_get_start_numbers():
    games = (
        "Round,White,White team,White rating,Black,Black team,Black rating,Result\n"
        "1,Ann,Ants,1600,Bob,Bees,1900,1-0\n1,Bea,Bees,1800,Abe,Ants,1500,0-1\n"
    )
    ranked(games, "-o out.trf", "t.csv")
    assert Path("out.trf").read_text().splitlines()[-2:] == [
        f"310   1 {'Ants':46}   2.0    2.0   1     3    4",
        f"310   2 {'Bees':46}   0.0    0.0   2     1    2",
    ]


def test_a_cancelled_board_does_not_keep_its_match_open():
    games = (
        "Round,White,White team,Black,Black team,Result\n1,Ada,Owls,Bo,Bats,1-0\n1,Cy,Bats,Di,Owls,½-½\n"
        "1,Ed,Owls,Flo,Bats,cancelled\n"
    )
    assert by_number(ranked(games, "--system elo", "t.csv"), "match_points", "teams") == [2, 0]
