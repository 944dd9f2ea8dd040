import pytest
from openpyxl import load_workbook

from tests.support import LIST_HEADING, SWISS, rate, run, write

PAIRED = "No.,Name,Rtg,1.Rd,2.Rd\n1,Ada,2000,2w1,3b\n2,Bo,0,1b0,-1\n3,Cy,1800,0,1w\n"
GRID = "Name,Elo,1,2,3\nAda,2000,*,1,½\nBo,1900,0,*,{0}\nCy,1800,½,{0},*\n"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (SWISS, "", (3, 3, False)),
        (SWISS, "--rounds 9", (9, 3, True)),
        ("Rounds: 5\n" + SWISS, "", (5, 3, True)),
        ("Rounds: 5\n" + SWISS, "--rounds 3", (3, 3, False)),
        (PAIRED, "", (None, 1, True)),
        (PAIRED, "--rounds 2", (2, 1, True)),
        (SWISS.replace("3w1", "3w").replace("1b0,4", "1b,4"), "", (3, 3, False)),
        (GRID.format("½"), "", (3, 3, False)),
        (GRID.format(""), "", (3, 2, True)),
        (LIST_HEADING + "2026-03-07,Ada,1900,Bo,1800,0-1", "", (None, None, False)),
    ],
)
def test_how_far_an_event_has_come(text, options, expected):
    (event,) = rate(text, options).json["events"]
    assert (event["rounds"], event["rounds_played"], event["provisional"]) == expected


def test_a_paired_game_shows_its_stakes():
    # Table 8.1.2: 200 points is .76. On the logistic curve it is .7597.
    stakes = ("if_win", "if_draw", "if_loss")
    assert rate(PAIRED).games("Ada", *stakes) == [(None, None, None), (4.8, -5.2, -15.2)]
    assert rate(PAIRED, "--system elo --k 100").games("Cy", "if_win")[-1] == (pytest.approx(75.97, abs=0.01),)
    assert rate(PAIRED.replace("1800", "0")).games("Ada", *stakes)[-1] == (None, None, None)
    assert rate(PAIRED.replace("2000", "2700"), "--pool rapid").games("Cy", "if_win")[-1] == (None,)


def test_the_stakes_heed_the_cap_that_the_game_would_bring():
    games = "2026-03-07,Ada,1800,Bo,1800,½-½\n" * 17 + "2026-03-08,Ada,1800,Bo,1800,*\n"
    assert rate(LIST_HEADING + games, "--k 40").games("Ada", "if_win")[-1] == (19,)


def test_every_report_says_that_it_is_provisional():
    write("t.csv", PAIRED)
    text = "Provisional: after round 1 of 9"
    assert text in run("rate t.csv --rounds 9").stdout
    explained = run("rate t.csv --rounds 9 --k 20 --explain Ada").stdout
    assert text in explained
    assert "win +4.8, draw -5.2, loss -15.2" in explained
    workbook = load_workbook("t-rated.xlsx")
    assert all(
        text in workbook[each]["A2"].value for each in ("Rating changes", "At stake", "Games", "Summary")
    )


def test_the_unrated_hear_what_they_still_need():
    write("t.csv", PAIRED)
    for options in ("", "--explain Bo"):
        text = run(f"rate t.csv {options}").stdout
        assert "4 more games needed, with a draw or a win" in text
        assert "left out" not in text


def test_explain_warns_only_of_its_own_player():
    write("t.csv", "No.,Name,Title,Rtg,1.Rd,Pts\n1,Ada,FM,2000,2w1,1\n2,Bo,Big,1300,1b0,3\n")

    def codes(name):
        return {
            line.split()[1] for line in run(f"rate t.csv --k 20 --explain {name}").stderr.splitlines()[:-1]
        }

    assert codes("Ada") == {"[date-assumed]"}
    assert codes("Bo") == {"[date-assumed]", "[unknown-title]", "[points-differ]", "[below-1400]"}


def test_a_grid_is_over_though_somebody_withdrew():
    rows = [[f"P{row}x", "1800", *("*" if row == column else "½" for column in range(8))] for row in range(8)]
    for other in range(2, 7):
        rows[7][2 + other] = rows[other][9] = ""
    text = "Name,Elo,1,2,3,4,5,6,7,8\n" + "\n".join(map(",".join, rows))
    assert rate(text).json["events"][0]["provisional"] is False


def test_odd_but_honest_events():
    write("t.csv", "White,White Elo,Black,Black Elo,Result\nAda,2500,bye,,0-0\n")
    assert run("rate t.csv --rounds 9 -o t.trf").exit_code == 0
    assert "rounds-assumed" in rate(SWISS, "--rounds 2").codes
    assert rate(LIST_HEADING + "2026-03-07,Ada,1900,Bo,1800,*").json["events"][0]["provisional"] is True
