"""Where the order comes from, and whose places stand."""

import pytest

import elobatch
from tests.render.test_workbook import rated, values
from tests.standings.reference import Reference
from tests.standings.support import by_number, from_text, ranked, trf
from tests.standings.test_tiebreaks import UNPLAYED
from tests.support import LIST_HEADING, Answer, rows_of, run, write, write_workbook

# Brook and Corin have 2 each, and Brook won their game.
TABLE = """\
Rk.,Name,Rtg,1.Rd,2.Rd,3.Rd,4.Rd,Pts.,TB1
1,Arden,2000,5w+,4b½,-½,3w1,3,7.5
2,Eske,1600,-1,3b0,4w1,4b½,2.5,7
3,Corin,1800,4b0,2w1,-1,1b0,2,7.5
4,Brook,1900,3w1,1w½,2b0,2w½,2,8
5,Dunn,1700,1b-,-1,0,0,1,6
"""
GRID = "Name,Elo,1,2,3\nAda,2000,*,1,0\nBo,1900,0,*,1\nCy,1800,1,0,*\n"


def places(answer):
    assert answer.errors == []
    return [(row["player"], row["place"]) for row in answer.json["standings"]]


@pytest.mark.parametrize(
    "line",
    [
        "Tie-breaks: DE, BH/C1, SB",
        '"Tie-breaks: de; bh-c1; sb"',
        "Tiebreaks,PTS,DE,BH/C1,SB",
        "Desempates: 1. Resultado particular 2. Buchholz -1 3. Sonneborn-Berger",
        "Tie-breaks: Direct encounter > Buchholz Cut 1 > Sonneborn Berger",
        "Tie-breaks: DE BH/C1 SB",
    ],
)
def test_a_line_above_the_table_as_people_write_it(line):
    unplaced = TABLE.replace("Rk.", "No.")
    answer = ranked(f"Pine Open\n{line}\n{unplaced}", name="t.csv")
    assert places(answer)[2:4] == [("Brook", 3), ("Corin", 4)]
    assert (list(answer.json["standings"][0]["tiebreaks"]), answer.events[0][0]) == (
        ["DE", "BH/C1", "SB"],
        "Pine Open",
    )


@pytest.mark.parametrize("record", ["202 DE,SB", "212 PTS,DE,SB"])
def test_a_trfs_own_order_and_the_option_over_it(record):
    assert by_number(ranked(trf(UNPLAYED, record)), "place") == [1, 3, 4, 5, 2]
    assert by_number(ranked(trf(UNPLAYED, record), "--tiebreaks TPN/R"), "place") == [1, 4, 3, 5, 2]


def test_with_no_order_places_are_shared_and_the_usual_tiebreaks_only_shown():
    answer, workbook = rated(write("t.trf", trf(UNPLAYED)))
    assert (by_number(answer, "place"), by_number(answer, "tiebreaks")) == ([1, 3, 3, 5, 2], [{}] * 5)
    assert values(workbook["Standings"], "Player", "BH")[0] == ("Arden", 8)
    assert "--tiebreaks" in list(workbook["Standings"].values)[-1][0]
    assert "--tiebreaks" in run("rate t.trf").stdout


def test_a_files_own_places_and_columns_are_kept_until_an_order_is_given():
    answer = ranked(TABLE, name="t.csv")
    assert (places(answer)[2:4], answer.json["standings"][0]["tiebreaks"]) == (
        [("Corin", 3), ("Brook", 4)],
        {"TB1": 7.5},
    )
    assert places(ranked(TABLE, "--tiebreaks DE", "t.csv"))[2:4] == [("Brook", 3), ("Corin", 4)]


def test_other_places_get_a_warning_that_says_for_whom():
    answer = ranked(f"Tie-breaks: DE\nDate: 2026-04-06\n{TABLE}", "--strict", "t.csv")
    assert places(answer)[2:4] == [("Corin", 3), ("Brook", 4)]
    assert "Corin (4, not 3); Brook (3, not 4)" in answer.problem("places-differ")["message"]


PRINTED = """\
Date: 2026-04-06
Rk.,Name,Rtg,1.Rd,2.Rd,Pts.,TB1,TB2
1,Cy,1800,-1,3w½,1.5,1.5,1.5
2,Bo,1900,5w1,-½,1.5,1.5,2
3,Ada,2000,4w1,1b½,1.5,1.5,2
4,Di,1700,3b0,5w1,1,1,1.5
5,Ed,1600,2b0,4b0,0,0,2.5
Annotation:
Tie Break1: points (game-points)
"""


def test_the_warning_names_the_edition_that_gives_the_files_figures():
    event = from_text("3w1 U", "4w1 3b1", "1b0 2w0", "2b0 5w1", "U 4b0")
    # Arden has 0 + 1 by either edition; Brook has 1 + 0. The bye's dummy has 2 in 2024, and 1 in 2026.
    text = trf(event, "202 BH,TPN/R", places=[1, 2, 5, 4, 3])
    assert by_number(ranked(text, "--tiebreaks BH,TPN/R"), "place") == [2, 1, 5, 3, 4]
    assert (
        "--tiebreak-rules 2024"
        in ranked(trf(event, "202 BH,TPN/R", places=[1, 2, 5, 3, 4])).problem("places-differ")["message"]
    )
    assert "No edition" in ranked(text).problem("places-differ")["message"]


@pytest.mark.parametrize(
    ("note", "code"),
    [
        ("Direct Encounter (The results of the players in the same point group)", "DE"),
        ("Buchholz Tie-Break Variable (2026) (Gamepoints; Cut1)", "BH/C1"),
        ("Buchholz Tie-Break Variable (2023) (Gamepoints; Median1)", "BH/M1"),
        ("Sonneborn-Berger-Tie-Break variable", "SB"),
        ("Progressive Score; before FIDE-Tie-Break (PS)(Gamepoints)", "PS"),
        ("Average Rating of Opponents (ARO) (1400; Cut1)", "ARO/C1/U1400"),
        ("Something of our own", "Something of our own"),
    ],
)
def test_a_chess_results_annotation_names_the_files_columns(note, code):
    answer = ranked(f"{PRINTED}Tie Break2: {note}\n", name="t.csv")
    assert (places(answer)[0], answer.json["standings"][0]["tiebreaks"]) == (("Cy", 1), {code: 1.5})


def test_where_an_annotation_states_no_cut_the_column_shows_it():
    cuts = [float(Reference(UNPLAYED, "virtual", False).buchholz(player, 1)) for player in (1, 5, 3, 2, 4)]
    heading, *rows = TABLE.splitlines()
    table = "\n".join(
        [heading, *(f"{row.rpartition(',')[0]},{cut}" for row, cut in zip(rows, cuts, strict=True))]
    )
    answer = ranked(f"{table}\nTie Break1: Buchholz Tie-Breaks (variabel with parameter)\n", name="t.csv")
    assert answer.json["standings"][0]["tiebreaks"] == {"BH/C1": 6}


@pytest.mark.parametrize("order", ["BH,XY", "WIN/C1", "BH/C3", "DE,PTS", "=1+1"])
def test_an_unknown_tiebreak_lists_the_known_ones(order):
    problem = ranked(f"Pine Open\nTie-breaks: {order}\n{TABLE}", name="t.csv").problem("bad-tiebreak")
    assert (problem["severity"], problem["cell"], "AOB" in problem["message"]) == ("error", "A2", True)
    assert ranked(trf(UNPLAYED, f"202 {order}")).errors == [("bad-tiebreak", 9)]
    result = run(f"rate t.trf --tiebreaks {order}")
    assert (result.exit_code, "AOB" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("order", "cause"), [("BH", "round robin"), ("EDE", "for teams"), ("PS", "round"), ("BPG", "colours")]
)
def test_a_tiebreak_that_does_not_fit_the_event(order, cause):
    assert cause in ranked(GRID, f"--tiebreaks {order}", "t.csv").problem("bad-tiebreak")["message"]


def test_before_2026_a_round_robin_could_have_buchholz():
    assert ranked(GRID, "--tiebreaks BH --date 2025-05-05", "t.csv").json["standings"][0]["tiebreaks"] == {
        "BH": 2
    }


def test_an_events_own_tiebreak_ends_the_order():
    assert by_number(ranked(trf(UNPLAYED, "202 OTHER_ARMAGEDDON,DE")), "place") == [1, 3, 3, 5, 2]


def test_explain_goes_down_to_each_round():
    output = " ".join(
        run(f"rate {write('t.trf', trf(UNPLAYED))} --tiebreaks WIN,BH/C1 --explain Corin").stdout.split()
    )
    assert (
        "Corin is ahead of Brook by WIN (wins, played or not): 2 to 1. They are level on points (2)."
        in output
    )
    assert "1 Brook 0 (2) 2 Eske 1 1 2.5 3 - 1 1 2 bye: counts as against a dummy with 2," in output
    assert "In all 2 2 7.5" in output


@pytest.mark.parametrize("system", ["fide", "elo", "glicko2"])
def test_standings_need_no_ratings(system):
    games = LIST_HEADING + "2026-04-06,Ada,,Bo,,0-1\n2026-04-06,Bo,,Cy,,1-0\n2026-04-06,Cy,,Ada,,1-0\n"
    answer = Answer(f"rate {write('t.csv', games)} --system {system} --strict -o out.xlsx")
    assert places(answer) == [("Bo", 1), ("Cy", 2), ("Ada", 3)]


def test_a_table_with_no_rating_column_is_ranked_once_an_order_is_given():
    write("t.csv", "White,Black,Result\nAda,Bo,0-1\n")
    assert Answer("rate t.csv").errors == [("no-ratings", None)]
    assert places(Answer("rate t.csv --tiebreaks DE")) == [("Bo", 1), ("Ada", 2)]


def test_a_league_with_goals_has_standings_only_when_asked_and_doubles_have_none():
    write("t.csv", "Home,Away,Result\nOwls,Bats,3-1\n")
    assert places(Answer("rate t.csv --system elo")) == []
    assert places(Answer("rate t.csv --system elo --tiebreaks DE")) == [("Owls", 1), ("Bats", 2)]
    write("t.csv", "Home,Away,Result\nAda / Bo,Cy / Di,6-1 6-2\n")
    assert Answer("rate t.csv --system elo --tiebreaks DE").errors == [("no-standings", None)]


def test_the_library_has_the_same_tables():
    write_workbook("t.xlsx", Open=[["Tie-breaks:", "WIN", "SB"], *rows_of(TABLE.replace("Rk.", "No."))])
    assert list(elobatch.rate("t.xlsx").standings["tiebreaks"][0]) == ["WIN", "SB"]
    report = elobatch.rate("t.xlsx", tiebreaks=["DE", "BH"], tiebreak_rules=2024)
    assert report.standings[["player", "place"]].to_numpy().tolist()[2] == ["Brook", 3]
    assert (len(report.teams), len(report.prizes), "match_points" in report.teams) == (0, 0, True)


@pytest.mark.parametrize("options", ["", "--tiebreaks WIN"])
def test_a_play_off_parts_those_who_are_level(options):
    grid = "Name,Elo,1,2,3,Final place\nAda,2000,*,1,0,\nBo,1900,0,*,1,\nCy,1800,1,0,*,1\n"
    assert places(ranked(grid, options, "t.csv")) == [("Cy", 1), ("Ada", 2), ("Bo", 2)]


def test_a_play_off_comes_before_the_tie_breaks():
    rows = ["Ada,2000,*,1,0,1,2", "Bo,1900,0,*,1,1,1", "Cy,1800,1,0,*,0,", "Di,1700,0,0,1,*,"]
    answer = ranked("\n".join(["Name,Elo,1,2,3,4,Final place", *rows]), "--tiebreaks DE", "t.csv")
    assert places(answer) == [("Bo", 1), ("Ada", 2), ("Di", 3), ("Cy", 4)]
    assert "places-differ" not in answer.codes


def test_a_play_off_among_most_of_the_players():
    rows = ["Ada,2000,*,1,0,1,3", "Bo,1900,0,*,1,1,1", "Cy,1800,1,0,*,1,2", "Di,1700,0,0,0,*,"]
    answer = ranked("\n".join(["Name,Elo,1,2,3,4,Final place", *rows]), "--tiebreaks RTNG", "t.csv")
    assert places(answer) == [("Bo", 1), ("Cy", 2), ("Ada", 3), ("Di", 4)]


def test_a_chosen_order_that_undoes_the_files_play_off_says_so():
    grid = "Name,Elo,1,2,3,Place\nAda,2000,*,½,1,2\nBo,1900,½,*,1,1\nCy,1800,0,0,*,3\n"
    assert "places-differ" not in ranked(grid, "--tiebreaks RTNG/R", "t.csv").codes
    answer = ranked(grid, "--tiebreaks DE,SB", "t.csv")
    assert places(answer) == [("Ada", 1), ("Bo", 1), ("Cy", 3)]
    assert "(1 in all): Ada (1, not 2)" in answer.problem("places-differ")["message"]


def test_a_written_place_that_the_points_rule_out_is_named():
    grid = "Name,Elo,1,2,3,Final place\nAda,2000,*,1,1,\nBo,1900,0,*,1,\nCy,1800,0,0,*,1\n"
    answer = ranked(grid, "--tiebreaks DE", "t.csv")
    assert places(answer) == [("Ada", 1), ("Bo", 2), ("Cy", 3)]
    assert "Cy" in answer.problem("places-differ")["message"]


def test_a_trfs_scoring_holds_even_if_its_totals_are_at_one_for_a_win():
    answer = ranked(trf(from_text("2w1 2b=", "1b0 1w="), "162  W 3.0    D 1.0    L 0.0"))
    assert (by_number(answer, "points"), answer.problems) == ([4, 1], [])


def test_a_shared_place_that_is_left_blank_is_no_play_off():
    table = "Rk,Name,Rtg,1.Rd\n1,Bo,1900,2w½\n,Ada,2000,1b½\n"
    assert {place for _, place in places(ranked(table, "--tiebreaks SB", "t.csv"))} == {1}
