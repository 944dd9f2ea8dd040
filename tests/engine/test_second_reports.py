"""A game that both its players report in a form counts once, however they spell each other."""

import pytest

from tests.support import Answer, write

HEADING = "Date,Player,Opponent,Result,Colour\n"


def rate_forms(*forms, said=""):
    players = write(
        "p.csv", "Name,Rating,Aliases\nAda Soto,1500,Ads\nBo Vidal,1500,\nCy Marsh,1500,\nDi Okafo,1500,"
    )
    recipe = write(
        "r.toml", '[[table]]\nfile = "form*"\nreports = true\ncolumns = { colour = "Colour" }\n' + said
    )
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


@pytest.mark.parametrize("name", ["Ada Soto", "Ads"])
@pytest.mark.parametrize("row", [2, 3])
def test_reports_that_disagree_may_be_said_to_be_two_games(name, row):
    answer = rate_forms(FIRST + f"2026-03-08,Bo Vidal,{name},win,", said=f"rematches = [{row}]")
    assert answer.games("Ada Soto", "score") == [(1,), (0,)]


def test_a_rematch_counts_once_when_its_own_second_report_comes():
    rows = "2026-03-08,Bo Vidal,Ada Soto,win,\n2026-03-09,Ada Soto,Bo Vidal,loss,"
    assert rate_forms(FIRST + rows, said="rematches = [3]").games("Ada Soto", "score") == [(1,), (0,)]


def test_a_rematch_is_followed_to_its_new_row_and_excuses_no_other():
    said = 'rematches = [3]\nrow_texts = { 3 = "2026-03-08 | Bo Vidal | Ada Soto | win" }'
    others = "2026-03-01,Cy Marsh,Di Okafo,win,\n2026-03-02,Di Okafo,Cy Marsh,win,\n"
    answer = rate_forms(others + FIRST + "2026-03-08,Bo Vidal,Ada Soto,win,", said=said)
    assert answer.errors == [("rows-disagree", "D3")]


@pytest.mark.parametrize(("days_later", "errors"), [(1, [("repeated-games", "D1")]), (5, [])])
def test_a_log_whose_games_are_told_again_the_next_day_is_a_question(days_later, errors):
    rows = (
        f"2026-03-{day},Ada Soto,Bo Vidal,win\n2026-03-{day + days_later},Bo Vidal,Ada Soto,loss\n"
        for day in (10, 20)
    )
    log = write("log.csv", "Date,Player,Opponent,Result\n" + "".join(rows))
    assert Answer(f"rate {log} --system elo").errors == errors


def rate_with_aliases(text):
    players = write("p.csv", "Name,Rating,Aliases\nAda Soto,1500,Ada\nBo Vidal,1500,Bo")
    return Answer(f"rate {write('f.csv', text)} --system elo --players {players}")


@pytest.mark.parametrize("day", ["07", "08"])
def test_a_form_with_first_names_for_opponents_is_asked_about(day):
    rows = f"2026-03-07 20:01,Ada Soto,Bo,White,Win\n2026-03-{day} 20:05,Bo Vidal,Ada,Black,Loss"
    answer = rate_with_aliases(f"Timestamp,Your name,Opponent,Your colour,Result\n{rows}")
    assert answer.errors == [("repeated-games", "E3")]


@pytest.mark.parametrize(("result", "warned"), [("1-0", True), ("0-1", False)])
def test_a_game_that_repeats_the_row_above_in_another_spelling_is_warned_of(result, warned):
    rows = f"2026-03-07,Ada Soto,Bo Vidal,1-0\n2026-03-07,Ada,Bo Vidal,{result}"
    assert ("repeated-games" in rate_with_aliases(f"Date,White,Black,Result\n{rows}").codes) == warned


@pytest.mark.parametrize(("time", "warned"), [("20:01:09", True), ("20:21:09", False), ("20:01:00", False)])
def test_a_match_that_was_sent_twice_within_seconds_is_warned_of(time, warned):
    rows = f"2026-03-07 20:01:00,Ada,Bo,3-1\n2026-03-07 {time},Ada,Bo,3-1"
    assert ("repeated-games" in rate_with_aliases(f"Timestamp,Home,Away,Score\n{rows}").codes) == warned
