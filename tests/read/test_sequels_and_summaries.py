"""A further sheet may go on with a list, or only tell its games again."""

import pytest

from tests.support import Answer, rows_of, write_workbook

RATE = "rate t.xlsx --system elo --k 20 --date 2026-03-07"
GAMES = "White,Black,Result\nAda,Bo,1-0\nCy,Di,0-1\nBo,Cy,1-0\nEd,Ada,0-1"


def test_a_sheet_with_no_headings_goes_on_with_the_list():
    write_workbook(
        "t.xlsx", One="Home,Away,Home goals,Away goals\nOwls,Bats,3,1", Two="Elks,Owls,2,4\nRams,Bats,0,5"
    )
    answer = Answer(RATE)
    assert answer.column("score") == {"Owls": 2, "Bats": 1, "Elks": 0, "Rams": 0}
    assert answer.problem("columns-assumed")["sheet"] == "Two"


def test_a_short_sheet_is_read_like_a_longer_one_with_the_same_unknown_headings():
    long = "Koti,Vieras,Aa,Bb\nOwls,Bats,3,1\nBats,Elks,2,5\nElks,Owls,4,0\nOwls,Elks,2,2"
    write_workbook("t.xlsx", One=long, Two="Koti,Vieras,Aa,Bb\nOwls,Bats,0,7")
    assert Answer(RATE).column("score") == {"Owls": 1.5, "Bats": 1, "Elks": 2.5}


@pytest.mark.parametrize(
    "again",
    [
        ",Ada,Bo,Cy,Di,Ed\nAda,,1,0,0,1\nBo,0,,1,0,0\nCy,0,0,,0,0\nDi,0,0,1,,0\nEd,0,0,0,0,",
        [["Player A", "Player B", "Expected", "Score A"]]
        + [[white, black, 0.45, int(result[0])] for white, black, result in rows_of(GAMES)[1:]],
    ],
    ids=["wins head to head", "workings"],
)
def test_a_few_games_told_again_are_not_rated_twice(again):
    write_workbook("t.xlsx", Sheet1=GAMES, Sheet2=again)
    asked = Answer(RATE).problem("shared-games")
    assert (asked["severity"], asked["sheet"], asked["answers"][0]["games"]) == ("error", "Sheet2", 0)


def test_a_grid_that_counts_meetings_is_not_offered_as_games():
    names = ["Ada", "Bo", "Cy", "Di", "Ed"]
    rows = (
        [name, *("-" if at == other else 1 + (at + other) % 2 for other in range(5))]
        for at, name in enumerate(names)
    )
    write_workbook("t.xlsx", Sheet1=GAMES, Sheet2=[["", *names], *rows])
    answer = Answer(RATE)
    assert not any(each["games"] for problem in answer.problems for each in problem["answers"])
    assert answer.errors or answer.column("games")["Ada"] == 2
