"""A game that both its players report in a form counts once, however they spell each other."""

import pytest

from tests.support import Answer, write

HEADING = "Date,Player,Opponent,Result,Colour\n"


def rate_forms(*forms):
    players = write(
        "p.csv", "Name,Rating,Aliases\nAda Soto,1500,Ads\nBo Vidal,1500,\nCy Marsh,1500,\nDi Okafo,1500,"
    )
    recipe = write("r.toml", '[[table]]\nfile = "form*"\nreports = true\ncolumns = { colour = "Colour" }')
    files = [write(f"form{number}.csv", HEADING + each) for number, each in enumerate(forms)]
    return Answer(
        f"rate {' '.join(map(str, files))} --system elo --k 20 --players {players} --recipe {recipe}"
    )


FIRST = "2026-03-07,Ada Soto,Bo Vidal,win,White\n"


@pytest.mark.parametrize("name", ["Ads", '"Soto, Ada"'])
def test_the_second_report_may_have_another_spelling(name):
    answer = rate_forms(FIRST + f"2026-03-08,Bo Vidal,{name},loss,Black")
    assert answer.column("change") == {"Ada Soto": 10, "Bo Vidal": -10}


def test_the_second_report_may_come_in_the_next_file():
    answer = rate_forms(
        FIRST, "2026-03-09,Bo Vidal,Ada Soto,loss,Black\n2026-03-20,Bo Vidal,Ada Soto,win,White"
    )
    assert answer.games("Ada Soto", "score") == [(1,), (0,)]


def test_reports_in_two_spellings_must_agree():
    answer = rate_forms(FIRST + "2026-03-08,Bo Vidal,Ads,win,Black")
    assert answer.errors == [("rows-disagree", "D3")]
    assert "D2" in answer.problem("rows-disagree")["message"]


def test_a_game_that_both_have_reported_takes_no_third_report():
    answer = rate_forms(FIRST + "2026-03-07,Bo Vidal,Ada Soto,loss,Black\n2026-03-08,Bo Vidal,Ads,loss,Black")
    assert answer.games("Ada Soto", "score") == [(1,), (1,)]


def test_doubles_are_paired_by_who_played():
    rows = "2026-03-07,Ada Soto / Cy Marsh,Bo Vidal / Di Okafo,win,\n"
    rows += "2026-03-07,Di Okafo / Bo Vidal,Cy Marsh / Ads,loss,"
    assert set(rate_forms(rows).column("games").values()) == {1}


@pytest.mark.parametrize(("result", "scores"), [("loss", [(1,), (1,)]), ("win", [(1,), (0,)])])
def test_a_rematch_is_told_by_its_colours(result, scores):
    answer = rate_forms(FIRST + f"2026-03-09,Bo Vidal,Ada Soto,{result},White")
    assert answer.games("Ada Soto", "score") == scores
