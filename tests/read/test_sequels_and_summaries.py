"""A further sheet may go on with a list, or only tell its games again."""

import pytest

from tests.support import Answer, rows_of, write, write_workbook

RATE = "rate t.xlsx --system elo --k 20 --date 2026-03-07"
GAMES = "White,Black,Result\nAda,Bo,1-0\nCy,Di,0-1\nBo,Cy,1-0\nEd,Ada,0-1"


def test_a_sheet_with_no_headings_is_offered_as_more_of_the_list():
    first = "Home,Away,Home goals,Away goals\nOwls,Bats,3,1"
    write_workbook("t.xlsx", One=first, Two="Elks,Owls,2,4\nBats,Rams,5,0")
    more, skip = Answer(RATE).problem("results-not-read")["answers"]
    answer = Answer(f"{RATE} --recipe {write('r.toml', more['recipe'])}")
    assert (answer.column("score"), skip["games"]) == ({"Owls": 2, "Bats": 1, "Elks": 0, "Rams": 0}, 0)


def test_a_list_of_members_is_no_more_of_the_games():
    write_workbook("t.xlsx", Games=GAMES, Subs="Ada,Adult,1\nBo,Junior,0\nCy,Adult,1\nDi,Junior,1")
    assert Answer(RATE).column("games").keys() == {"Ada", "Bo", "Cy", "Di", "Ed"}


def test_predictions_are_not_rated_unasked():
    write_workbook("t.xlsx", Games=GAMES, Predictions="Ada,Cy,1-0\nBo,Di,0-1\nEd,Bo,1-0")
    assert Answer(RATE).problem("results-not-read")["answers"][0]["games"] == 0


def test_a_sheet_that_the_same_unknown_headings_do_not_fit_is_asked_about():
    other = "Valkea,Musta,Tulos\nAda (a),Cy (b)\nBo (b),Di (a)\nCy (a),Bo (b)\nDi (b),Cy (a)"
    write_workbook("t.xlsx", Mar=GAMES.replace("White,Black,Result", "Valkea,Musta,Tulos"), Apr=other)
    assert Answer(RATE).problem("results-not-read")["sheet"] == "Apr"


def test_a_return_round_may_repeat_every_result():
    write_workbook(
        "t.xlsx", One=GAMES, Two="Board,White,Black,Result\n1,Bo,Ada,0-1\n2,Di,Cy,1-0\n3,Cy,Bo,0-1"
    )
    assert Answer(RATE).column("games")["Bo"] == 4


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
    write_workbook("t.xlsx", Sheet1=GAMES + "\nCy,Ed,½-½", Sheet2=again)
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
    assert not any(each["games"] for problem in answer.problems for each in problem["answers"][:1])
    assert answer.errors or answer.column("games")["Ada"] == 2


@pytest.mark.parametrize("sides", ["White,Black", "Player 1,Player 2"])
def test_a_list_and_its_whole_crosstable_count_once(sides):
    grid = ",Ada,Bo,Cy,Di,Ed\nAda,*,1,,,1\nBo,0,*,1,,\nCy,,0,*,0,\nDi,,,1,*,\nEd,0,,,,*"
    write_workbook("t.xlsx", Sheet1=GAMES.replace("White,Black", sides), Sheet2=grid)
    assert Answer(RATE).column("games")["Ada"] == 2


def test_the_answer_that_reads_one_imagined_sheet_reads_no_other():
    others = {name: GAMES.replace("Ada", name) for name in ("Scratch", "Predictions")}
    write_workbook("t.xlsx", Games="White,Black,Result\nFlo,Gus,1-0", **others)
    _, read = Answer(RATE).problems[0]["answers"]
    again = Answer(f"{RATE} --recipe {write('r.toml', read['recipe'])}")
    assert again.problem("results-not-read")["sheet"] == "Predictions"


@pytest.mark.parametrize("sheet", ["Ranking night", "Feb new rules"])
def test_one_word_of_a_sheets_name_does_not_hide_more_of_the_list(sheet):
    first = "Player 1,Score 1,Player 2,Score 2\nAda,3,Bo,1\nCy,2,Di,3"
    write_workbook("t.xlsx", Jan=first, **{sheet: "Bo,3,Cy,2\nDi,2,Ada,3"})
    assert Answer(RATE).problem("results-not-read")["answers"][0]["games"] == 2
