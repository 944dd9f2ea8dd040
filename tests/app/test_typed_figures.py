"""A player's rating, K and ID, typed into the form of the players' details."""

from datetime import datetime

import pytest
from openpyxl import load_workbook

from tests.app.test_corrected import ANA, GAMES, mending, outcome, type_in
from tests.support import LIST_HEADING, Answer, run, write


def type_details(client, **details):
    """`k_Ana` is the field `k:Ana`."""
    client.go("Report")
    client.post(client.form("/report").action, **{":".join(k.rsplit("_", 1)): v for k, v in details.items()})


SHORT = GAMES.replace(" Torvel", "").replace(" Lind", "")


def test_an_assumed_k_leads_to_its_field_and_a_blank_takes_it_back():
    client = mending(write("t.csv", GAMES))
    client.go("Enter the players' details")
    form = client.form("/report")
    assert form.inputs["k:Bo Lind"].get("placeholder") == "20?"
    client.post(form.action, **{"k:Ana Torvel": "40", "k:Bo Lind": "10"})
    assert outcome(client) == ({"Ana Torvel": 20, "Bo Lind": -5}, [])
    client.post(form.action, **{"k:Ana Torvel": "", "k:Bo Lind": ""})
    assert outcome(client)[0] == ANA


@pytest.mark.parametrize("ratings_from", ["event", "list"])
def test_a_typed_rating_wins_over_the_file_and_a_players_table(ratings_from):
    client = mending(write("t.csv", SHORT), write("list.csv", "Name,Rating,K\nAna,1800,20\nBo,1700,20"))
    client.send(client.form("/settings"), ratings_from=ratings_from)
    type_details(client, rating_Bo="2000")
    assert outcome(client) == ({"Ana": 15, "Bo": -15}, [])


def test_details_follow_a_name_that_is_corrected_cell_by_cell():
    client = mending(write("t.csv", GAMES + "2026-03-08,Cy,1800,Ana Torvel,1800,0-1"))
    type_details(client, **{"k_Ana Torvel": "40"})
    client.go("Check and mend")
    type_in(client, B2="Anna Torvel", D3="Anna Torvel")
    assert outcome(client)[0]["Anna Torvel"] == 40


def test_details_follow_a_spelling_that_is_joined_to_another():
    client = mending(write("t.csv", GAMES + "2026-03-08,Cy,1800,Ana Torvell,1800,0-1"))
    type_details(client, **{"k_Ana Torvell": "40"})
    client.go("Check and mend")
    client.post(client.form("/same-person").action, old="Ana Torvell", new="Ana Torvel")
    assert outcome(client)[0]["Ana Torvel"] == 40


def test_details_do_not_pass_to_another_player_who_was_meant():
    client = mending(write("t.csv", SHORT + "2026-03-08,Cy,1800,Di,1800,0-1"))
    type_details(client, k_Di="40")
    client.go("Check and mend")
    type_in(client, D3="Ana")
    assert "What was typed for Di is no longer used" in client.text("notices")
    assert outcome(client)[0]["Ana"] == 20


def test_a_crosstable_in_the_workbook_shows_a_typed_rating_beside_the_files():
    client = mending(write("t.csv", "Name,Elo,1,2\nAna,1800,*,1\nBo,1800,0,*"))
    type_details(client, rating_Bo="2000")
    client.go("Rating changes")
    sheet = load_workbook(client.download("Download for Excel", "out.xlsx"))["t"]
    rows = list(sheet.values)
    assert [(row[1], row[4]) for row in rows[:3]] == [("Elo", "Rating used"), (1800, 1800), (1800, 2000)]
    assert sheet.print_area.endswith("$A$1:$E$3")


def test_a_list_in_the_workbook_shows_a_typed_rating_and_the_games_a_typed_day():
    rows = "1,2026-03-07,Ana,1800,Bo,1800,1-0\n2,2026-03-08,Bo,1800,Ana,1800,1-0"
    text = f"Round,Date,White,Elo,Black,Elo,Result\n{rows}"
    client = mending(write("t.csv", text))
    type_details(client, rating_Bo="2000")
    client.post(client.form("/report").action, **{"last_day": "2026-03-21", "round-2": "2026-03-21"})
    client.go("Rating changes")
    book = load_workbook(client.download("Download for Excel", "out.xlsx"))
    headings, first, *_ = book["t"].values
    assert first[headings.index("Rating used Black")] == 2000
    days = {cell.day for row in book["Games"].values for cell in row if isinstance(cell, datetime)}
    assert days == {7, 21}


@pytest.mark.parametrize(
    "table",
    [
        "Name,Elo,1,2,3\nAna,1800,*,½,1\nBo,1800,½,*,1\nCy,1800,0,0,*",
        "Name,Elo,1,2,3,Place\nAna,1800,*,½,1,1\nBo,1800,½,*,1,2\nCy,1800,0,0,*,3",
        "White,Elo,Black,Elo,Result\nAna,1800,Bo,1800,½-½\nBo,1800,Cy,1800,1-0\nCy,1800,Ana,1800,0-1",
    ],
)
def test_a_play_off_is_typed_and_taken_back(table):
    client = mending(write("t.csv", table))
    client.send(client.form("/settings"), tiebreaks="SB")
    client.go("Standings")
    client.go("Enter the places after a play-off")
    for places, expected in ((("2", "1"), ["1", "Bo", "2", "Ana"]), (("", ""), ["1", "Ana", "1", "Bo"])):
        type_details(client, final_place_Ana=places[0], final_place_Bo=places[1])
        client.go("Standings")
        rows = client.page.xpath("//*[@id='standings']//tbody/tr")
        assert [cell.text_content().strip() for row in rows[:2] for cell in row[:2]] == expected


def test_the_workbook_lists_only_real_options_and_no_typed_birth_date():
    client = mending(write("t.csv", SHORT))
    type_details(client, born_Bo="2014-05-06")
    client.go("Rating changes")
    book = load_workbook(client.download("Download for Excel", "out.xlsx"))
    texts = [str(cell) for sheet in book for row in sheet.values for cell in row]
    assert [each for each in texts if "2014-05-06" in each or each.startswith("--details")] == []
    flags = [each for each in texts if each.startswith("--")]
    assert flags and all(each in run("rate --help").stdout for each in flags)


def test_an_unrated_player_is_given_a_rating():
    client = mending(write("t.csv", SHORT.replace("Bo,1800", "Bo,")))
    type_details(client, rating_Bo="1.800")
    assert outcome(client)[0] == {"Ana": 10, "Bo": -10}


def test_a_typed_rating_leaves_that_of_a_later_month():
    april = LIST_HEADING + "2026-04-07,Cy,1900,Bo,1900,1-0"
    client = mending(write("a.csv", april), write("b.csv", SHORT))
    type_details(client, rating_Bo="2000")
    changes, _ = outcome(client)
    assert (changes["Ana"], changes["Cy"]) == (15, 10)


@pytest.mark.parametrize(("name", "text"), [("k", "0"), ("k", "2x"), ("rating", "18000"), ("rating", "high")])
def test_a_figure_that_does_not_fit_is_refused(name, text):
    with pytest.raises(AssertionError, match=f'Bo: "{text}" is not a'):
        type_details(mending(write("t.csv", SHORT)), **{f"{name}_Bo": text})


@pytest.mark.parametrize(
    ("text", "language", "born"),
    [
        ("3.4.2010", "en", "2010-04-03"),
        ("3 April 2010", "en", "2010-04-03"),
        ("4/23/2010", "en", "2010-04-23"),
        ("3/4/2010", "es", "2010-04-03"),
        ("3.4.10", "de", "2010-04-03"),
        ("2010", "en", "2010"),
    ],
)
def test_a_birth_is_read_as_a_date_of_results_is(text, language, born):
    client = mending(write("t.csv", SHORT))
    client.go("Report")
    client.post("/language", language=language)
    client.post(client.form("/report").action, **{"born:Bo": text})
    assert client.form("/report").fields["born:Bo"] == born


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("3/4/2010", "more than one date"),
        ("20100", "not a date of birth"),
        ("3.4.2099", "not a date of birth"),
    ],
)
def test_a_birth_that_is_in_doubt_or_impossible_is_refused(text, said):
    with pytest.raises(AssertionError, match=said):
        type_details(mending(write("t.csv", SHORT)), born_Bo=text)


def test_the_chosen_order_of_dates_settles_a_birth():
    client = mending(write("t.csv", SHORT))
    client.send(client.form("/settings"), date_order="mdy")
    type_details(client, born_Bo="3/4/2010")
    assert client.form("/report").fields["born:Bo"] == "2010-03-04"


def test_the_id_of_another_player_is_refused_but_two_can_be_swapped():
    type_details(client := mending(write("t.csv", SHORT)), fide_id_Ana="11", fide_id_Bo="22")
    with pytest.raises(AssertionError, match="Bo: Ana has the FIDE ID 11 too"):
        type_details(client, fide_id_Bo="11")
    type_details(client, fide_id_Ana="22", fide_id_Bo="11")
    assert client.form("/report").fields["fide_id:Ana"] == "22"


def test_typed_figures_are_in_the_trf():
    type_details(client := mending(write("t.csv", SHORT)), rating_Bo="2000")
    assert Answer("rate", client.download("Download the TRF", "t.trf")).column("rating")["Bo"] == 2000


def test_once_only_standings_are_chosen_they_are_not_offered_again():
    (client := mending(write("t.csv", "White,Black,Result\nAna,Bo,1-0"))).press("Round robin")
    assert "Everything could be read" in client.text() and "Or only standings" not in client.text()
