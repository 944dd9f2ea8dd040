"""Moving in through the app: with Flask's client, and the whole way in a real browser."""

import csv
import re
from datetime import date
from pathlib import Path

import pytest

from elobatch.model import days
from tests.app.client import Client, text_of
from tests.app.support import HOSTILE
from tests.club import workbooks
from tests.club.support import club, update
from tests.support import Answer, contents, run, write, write_workbook


def found(*files, system="fide"):
    client = Client()
    client.get(f"/club?folder={Path.cwd()}")
    client.send(client.form("/club/new"), files, name="c", system=system)
    return client


def club_files():
    return {name: each for name, each in contents("c").items() if not name.startswith(("set-aside", "."))}


def test_every_step_can_be_undone_and_the_two_beginnings_exchanged():
    workbooks.rookery(nights=6)
    client, states = found("Rookery.xlsx"), [club_files()]
    for label in ("Continue", "Accept all", "Start from these", "Rate them all"):
        client.press(label)
        states.append(club_files())
    assert states[4]["members.csv"] == states[2]["members.csv"] != states[3]["members.csv"]
    assert states[4].keys() == states[2].keys()
    for state in states[-2::-1]:
        client.press("Undo")
        assert club_files() == state


def test_a_sheet_is_left_out_and_read_again():
    workbooks.rookery(nights=3)
    client = found("Rookery.xlsx")
    form = next(each for each in client.page.forms if each.fields.get("sheet") == "15 Sep 22")
    client.send(form)
    assert "Found: 8 games" in client.text()
    client.press("Read again")
    assert "Found: 12 games" in client.text()


def test_a_cell_is_corrected_in_the_recipe_and_stays_so_in_the_next_version():
    workbooks.rookery(nights=4, slip="1-1")
    client = found("Rookery.xlsx")
    client.go("Rookery.xlsx")
    client.send(client.form("/file/cell"), value="1-0")
    assert "1-1" not in client.page.xpath("//td/text()")
    assert Path("c/results/Rookery.xlsx").read_bytes() == Path("Rookery.xlsx").read_bytes()
    workbooks.rookery(nights=5, slip="1-1")
    client.go("Moving in")
    client.send(client.form("/files"), ["Rookery.xlsx"])
    assert "4 new results" in client.text("notices")
    client.go("Moving in")
    assert "Found: 20 games" in client.text() and "Error" not in client.text()


def test_names_may_be_guests_or_each_other_but_not_in_a_circle():
    rows = (f"2026-01-10,Ada Soto,{each},1-0" for each in ("Bobby", "Robert Vidal", *HOSTILE))
    client = found(write("log.csv", "\n".join(["Date,White,Black,Result", *rows])))
    client.press("Continue")
    form = client.form("/names")
    meant = dict(form.form_values()) | {"name:Bobby": "Robert Vidal", f"name:{HOSTILE[0]}": "|guest"}
    refused = client.ask(form.action, meant | {"name:Robert Vidal": "Bobby"})
    assert "the other way round" in refused.text
    for _ in range(2):
        client.post(form.action, **meant)
    assert Answer("club list c --live").column("games") == {"Ada Soto": 4, "Robert Vidal": 2, HOSTILE[1]: 1}


def test_a_stale_tab_cannot_change_how_a_published_club_began():
    workbooks.rookery(nights=3)
    client = found("Rookery.xlsx")
    client.press("Continue")
    client.press("Accept all")
    stale = client.form("/last-ratings")
    client.go("Continue to Publish")
    client.press("Publish")
    before = club_files()
    assert "how it begins is settled" in client.ask(stale.action, dict(stale.form_values())).text
    assert club_files() == before


@pytest.mark.parametrize("night", ["2026-01-10", str(date.today())])
def test_starting_from_the_last_ratings_again_moves_nobody(night):
    log = f"Date,White,Black,Result\n{night},Tom Yeo,Ada Soto,1-0\n{night},Bo Vidal,Tom Yeo,0-1"
    write_workbook("own.xlsx", Log=log, Us="Name,Current rating\nAda Soto,1500\nBo Vidal,1500\nTom Yeo,")
    client = found("own.xlsx")
    client.press("Continue")
    client.go("3.")
    states = []
    for _ in range(3):
        client.press("Start from these")
        states.append((client.text("list"), club_files()["members.csv"]))
    assert states[0] == states[1] == states[2] and "Tom Yeo 1540" in states[0][0]


def test_an_earlier_month_for_the_last_ratings_takes_later_games_out_of_a_newcomers():
    log = "Date,White,Black,Result\n2026-01-10,Tom Yeo,Ada Soto,½-½\n2026-02-10,Bo Vidal,Tom Yeo,0-1"
    write_workbook("own.xlsx", Log=log, Us="Name,Current rating\nAda Soto,1500\nBo Vidal,1500\nTom Yeo,")
    client = found("own.xlsx")
    client.press("Continue")
    client.go("3.")
    client.press("Start from these", month="2026-02")
    client.press("Start from these", month="2026-01")
    assert "Tom Yeo 1510" in client.text("list")  # He starts February on 1500, and wins once.


def test_a_column_can_be_added_to_a_workbook_that_is_never_saved():
    log = "Date,Home,Away,Score\n2026-01-10,Ada Soto,Bo Vidal,6-2 1-3 ret.\n2026-01-17,Cy,Di,6-1 6-1"
    write_workbook("own.xlsx", Log=log, Notes="Balls are in the shed")
    client = found("own.xlsx", system="elo")
    client.go("own.xlsx")
    for at, value in (("E1", "Winner"), ("E2", "Bo Vidal")):
        client.send(client.form("/file/cell"), at=at, value=value)
    assert Answer("club list c --live").column("rating")["Bo Vidal"] == 1510
    assert Path("c/results/own.xlsx").read_bytes() == Path("own.xlsx").read_bytes()


@pytest.mark.parametrize(
    ("result", "changes", "is_warned"),
    [("1-0", (10, -10), False), ("0-1", (10, -10), False), (None, (10, 0), True)],
)
def test_a_correction_stays_with_its_game_when_a_row_is_put_above_it(result, changes, is_warned):
    first = "Date,White,Black,Result\n2026-01-10,Ada,Bo,1-0\n2026-01-10,Bo,Cy Fox,½-½"
    write_workbook("own.xlsx", Log=f"{first}\n2026-01-17,Cy Fox,Di Ray,1-0", Notes="Clocks are in the shed")
    client = found("own.xlsx", system="elo")
    client.get(client.address.partition("moving-in")[0] + "file?file=results/own.xlsx")
    client.send(client.form("/file/cell"), at="D4", value="0-1")
    assert "D4: 1-0 → 0-1" in client.text("recipe")
    later = f"2026-01-17,Cy Fox,Di Ray,{result}" if result else ""
    write_workbook(
        "c/results/own.xlsx", Log=f"{first}\n2026-01-17,Ed Orr,Flo Yu,1-0\n{later}", Notes="Clocks"
    )
    answer = Answer("club list c --live")
    assert (answer.column("change")["Ed Orr"], answer.column("change")["Cy Fox"]) == changes
    assert ("recipe-outdated" in answer.codes) is is_warned


def test_a_correction_stays_with_its_game_when_the_rows_are_numbered_anew():
    def save(path, *games):
        rows = (f"{number},2026-01-17,{each}" for number, each in enumerate(["Ann,Di,½-½", *games], 1))
        write_workbook(path, Log="\n".join(["No,Date,White,Black,Result", *rows]), Notes="Clocks")

    save("own.xlsx", "Ann,Cy,1-0")
    client = found("own.xlsx", system="elo")
    client.get(client.address.partition("moving-in")[0] + "file?file=results/own.xlsx")
    client.send(client.form("/file/cell"), at="E3", value="0-1")
    save("c/results/own.xlsx", "Bob,Cy,1-0", "Ann,Cy,1-0")
    assert Answer("club list c --live").column("change") == {"Ann": -10, "Bob": 10, "Cy": 0, "Di": 0}


def test_each_correction_of_a_sheet_is_listed_and_removed_by_itself():
    rows = (f"2026-01-{day},Ann,Bob,1-0" for day in range(10, 20))
    write_workbook("own.xlsx", Log="\n".join(["Date,White,Black,Result", *rows]), Notes="Clocks")
    client = found("own.xlsx", system="elo")
    client.get(client.address.partition("moving-in")[0] + "file?file=results/own.xlsx")
    for row in range(2, 12):
        client.send(client.form("/file/cell"), at=f"D{row}", value="0-1")
    client.send(next(each for each in client.page.forms if each.fields.get("part") == "D5"))
    assert re.findall(r"D([0-9]+): ", client.text("recipe")) == [
        str(each) for each in range(2, 12) if each != 5
    ]
    assert Answer("club list c --live").column("change")["Ann"] == -80


def test_publishing_speaks_of_no_folder_and_offers_no_undo_of_an_older_step():
    log = "Date,White,Black,Result\n2026-01-10,Ada Soto,Bo Vidal,1-0\n2026-03-10,Ada Soto,Cy Marsh,1-0"
    client = found(write("log.csv", log))
    client.go("Members")
    client.send(client.page.get_element_by_id("new-member"), name="Ada Soto")
    client.go("Publish")
    assert "log.csv" in client.text() and "no results in 2026-02" in client.text()
    assert "results/" not in client.text() and "Undo" in client.text()
    client.press("Publish")
    assert "Undo" not in client.text()
    client.go("Members")
    assert client.text("undo").startswith("Before publishing")


def test_namesakes_with_no_ids_move_in_with_their_own_ratings():
    us = [["Name", "Current rating"], ["Smith, John", 1600], ["Bo Vidal", 1500], ["Smith, John", 1300]]
    write_workbook("own.xlsx", Log="Date,White,Black,Result\n2026-01-10,John Smith,Bo Vidal,1-0", Members=us)
    client = found("own.xlsx", system="elo")
    client.press("Continue")
    assert client.page.xpath("//@data-problem") == ["ambiguous-name"]
    client.press("Smith, John (A2)")
    client.go("3.")
    client.press("Start from these")
    assert re.findall(r"(1[0-9]{3}),.*,(A[12])", Path("c/members.csv").read_text("utf-8")) == [
        ("1600", "A1"),
        ("1300", "A2"),
    ]


@pytest.mark.parametrize("system", ["fide", "elo", "glicko2"])
@pytest.mark.parametrize("has_later_game", [False, True])
def test_the_last_ratings_are_published_at_once_as_last_months_list(system, has_later_game):
    this_month = days.month_of(days.today())
    last_month = str(this_month - days.months(1))
    log = f"Date,Winner,Loser\n{last_month}-01,Pia,Quin" + f"\n{this_month}-01,Quin,Pia" * has_later_game
    write_workbook("own.xlsx", Log=log, Members="Name,Current rating,Deviation\nPia,1560,170\nQuin,1480,110")
    client = found("own.xlsx", system=system)
    client.press("Continue")
    client.go("3.")
    client.press("Start from these", month=last_month)
    client.go("Publish")
    client.press("Publish")
    first = Answer("club list c")
    assert (first.json["period"], first.column("rating")) == (last_month, {"Pia": 1560, "Quin": 1480})
    assert first.column("deviation")["Pia"] == (170 if system == "glicko2" else None)
    assert run(f"club update c --through {this_month}").stdout.startswith(f"Published {this_month}.")
    club(f'system = "{system}"\nstart = "{this_month}"', Path("c/members.csv").read_text("utf-8-sig"), "d")
    run("club add d own.xlsx")
    assert update(this_month).column("rating") == update(this_month, folder="d").column("rating")


def test_starting_ratings_that_were_worked_back_are_explained():
    log = f"Date,Winner,Loser\n{days.month_of(days.today())}-01,Pia,Quin"
    write_workbook("own.xlsx", Log=log, Members="Name,Current rating\nPia,1510\nQuin,1490")
    client = found("own.xlsx", system="elo")
    client.press("Continue")
    client.go("3.")
    client.press("Start from these")
    assert "worked back" in client.text("next")
    client.go("Members")
    assert "Pia 1500" in client.text("members") and "worked back" in client.text()
    client.go("Pia")
    assert "worked back" in client.text("details")


def test_glicko_ratings_that_include_this_month_are_not_worked_back():
    us = "Name,Current rating,Deviation\nPia,1560,170\nQuin,1480,110"
    write_workbook("own.xlsx", Log=f"Date,Winner,Loser\n{date.today()},Pia,Quin", Members=us)
    client = found("own.xlsx", system="glicko2")
    client.press("Continue")
    client.go("3.")
    form, before = client.form("/last-ratings"), club_files()
    assert "as that month is not over" in client.ask(form.action, dict(form.form_values())).text
    assert club_files() == before


@pytest.mark.parametrize("heading", ["Deviation", "RD"])
def test_deviations_move_in_with_the_members(heading):
    """The figures are those of Glickman's worked example."""
    us = f"Name,Start rating,{heading}\nPia,1500,200\nQuin,1400,30\nRex,1550,100\nSue,1700,300"
    log = "Date,Winner,Loser\n2026-01-10,Pia,Quin\n2026-01-10,Rex,Pia\n2026-01-10,Sue,Pia"
    write_workbook("own.xlsx", Log=log, Members=us)
    client = found("own.xlsx", system="glicko2")
    if heading == "RD":
        client.get(client.address.partition("moving-in")[0] + "file?file=results/own.xlsx&sheet=Members")
        client.send(next(client.page.get_element_by_id("role-C").iterancestors("form")), role="deviation")
        client.go("Moving in")
    client.press("Continue")
    assert round(Answer("club list c --live").column("rating")["Pia"]) == 1464


def members_table():
    return {
        row["Name"]: row for row in csv.DictReader(Path("c/members.csv").read_text("utf-8-sig").splitlines())
    }


def on_the_copied_sheet(us, system="glicko2"):
    log = "Date,Winner,Loser\n2026-01-10,Pia,Quin\n2026-01-10,Rex,Pia\n2026-01-10,Sue,Pia"
    write_workbook("own.xlsx", Log=log, Members=us)
    client = found("own.xlsx", system=system)
    client.press("Continue")
    client.home = client.address.partition("moving-in")[0]
    client.sheet = client.home + "file?file=results/own.xlsx&sheet=Members"
    client.get(client.sheet)
    return client


def give_role(client, column, role):
    client.send(next(client.page.get_element_by_id(f"role-{column}").iterancestors("form")), role=role)


def test_a_role_that_is_given_after_the_members_were_copied_takes_effect_and_can_be_taken_back():
    """The figures are those of Glickman's worked example."""
    client = on_the_copied_sheet(
        "Name,Start rating,Wobble\nPia,1500,200\nQuin,1400,30\nRex,1550,100\nSue,1700,300"
    )
    before = club_files()
    give_role(client, "C", "deviation")
    assert "Details taken for: Pia; Quin; Rex; Sue." in client.text("notices")
    assert round(Answer("club list c --live").column("rating")["Pia"]) == 1464
    give_role(client, "C", "")
    assert {row["Deviation"] for row in members_table().values()} == {""}
    for _ in range(2):
        client.press("Undo")
    assert club_files() == before


def test_corrections_of_the_copied_sheet_reach_the_members_but_spare_what_was_changed_there():
    us = "Name,Start rating,Group\nPia,1500,Red\nQuin,1400,Red\nRex,1550,Red\nSeu,1700,Red\nClub target,1600,"
    client = on_the_copied_sheet(us, "elo")
    client.get(client.home + "member?member=Rex")
    client.send(client.page.get_element_by_id("details"), group="Green")
    for at, value in (("B2", "1510"), ("C3", "Blue"), ("A5", "Sue"), ("C4", "Blue")):
        client.get(client.sheet)
        client.send(client.form("/file/cell"), at=at, value=value)
    assert "which were kept, for: Rex" in client.text("notices")
    client.post(client.home + "file/recipe", file="results/own.xlsx", sheet="Members", at="A6")
    assert {name: (row["Rating"], row["Group"]) for name, row in members_table().items()} == {
        "Pia": ("1510", "Red"),
        "Quin": ("1400", "Blue"),
        "Rex": ("1550", "Green"),
        "Sue": ("1700", "Red"),
    }
    client.post(client.home + "file/recipe", file="results/own.xlsx", sheet="Members", at="A6")
    assert "Club target" in members_table()


TWO_RATINGS = "Name,Start rating,Current rating\nPia,1500,1510\nQuin,1400,1790\nRex,1550,1560\nSue,1700,1710"


def skip_or_read_again(client, cell):
    client.post(client.home + "file/recipe", file="results/own.xlsx", sheet="Members", at=cell)


@pytest.mark.parametrize("skipped_before", [False, True])
def test_a_row_that_is_read_again_has_the_rating_that_the_club_went_on_from(skipped_before):
    client = on_the_copied_sheet(TWO_RATINGS + "\nTam,1600,1610", "elo")
    cell, name, rating = ("A6", "Tam", "1610") if skipped_before else ("A3", "Quin", "1790")
    for _ in range(skipped_before):
        skip_or_read_again(client, cell)
    client.get(client.home + "moving-in")
    client.go("3.")
    client.press("Start from these")
    for _ in range(2 - skipped_before):
        skip_or_read_again(client, cell)
    assert members_table()[name]["Rating"] == rating


def test_skipping_the_row_of_a_merged_duplicate_leaves_the_member():
    client = on_the_copied_sheet(
        "Name,Start rating\nPia,1500\nQuinny,1400\nRex,1550\nSue,1700\nQuin,1800", "elo"
    )
    client.post(client.home + "member/merge?member=Quinny", into="Quin")
    client.send(
        next(each for each in client.page.forms if "merge" in each.action and "previewed" in each.fields)
    )
    skip_or_read_again(client, "A3")
    assert members_table()["Quin"]["Aliases"] == "Quinny"


def test_a_name_that_the_club_has_changed_outlasts_a_correction_of_the_sheet():
    client = on_the_copied_sheet(TWO_RATINGS, "elo")
    client.get(client.home + "member?member=Quin")
    client.send(client.page.get_element_by_id("details"), name="Quin Oak")
    client.get(client.sheet)
    client.send(client.form("/file/cell"), at="A3", value="Quinn")
    assert "which were kept, for: Quin Oak" in client.text("notices")
    assert "Quin Oak" in members_table()


def test_a_column_that_is_later_said_to_hold_ratings_fills_the_blank_ones():
    client = on_the_copied_sheet("Name,Card\nPia,151\nQuin,179\nRex,156\nSue,171", "elo")
    give_role(client, "B", "rating")
    assert [row["Rating"] for row in members_table().values()] == ["151", "179", "156", "171"]


def test_the_menus_offer_the_columns_that_only_members_have():
    us = "Name,Start rating,Also,Squad,Shy\nPia,1500,Pip,Red,\nQuin,1400,,Blue,yes\nRex,1550,,Red,"
    client = on_the_copied_sheet(us, "elo")
    for column, role in zip("CDE", ("aliases", "group", "hidden"), strict=True):
        assert role in client.page.get_element_by_id(f"role-{column}").value_options
        give_role(client, column, role)
    assert [(row["Aliases"], row["Group"], row["Hidden"] or "") for row in members_table().values()] == [
        ("Pip", "Red", ""),
        ("", "Blue", "yes"),
        ("", "Red", ""),
    ]


def test_a_column_of_given_names_that_is_named_later_completes_the_members_names():
    client = on_the_copied_sheet("Name,Called,Start rating\nRoe,Pia,1500\nRoe,Quin,1400\nOak,Rex,1550", "elo")
    give_role(client, "B", "given-name")
    ratings = {name: row["Rating"] for name, row in members_table().items()}
    assert ratings == {"Roe, Pia": "1500", "Roe, Quin": "1400", "Oak, Rex": "1550"}


def test_namesakes_get_the_ids_of_a_column_that_is_named_later():
    client = on_the_copied_sheet("Name,Start rating,Card\nPia,1500,X7\nAl Roe,1400,X8\nAl Roe,1550,X9", "elo")
    give_role(client, "C", "id")
    assert re.findall(r"(1[0-9]{3}),.*,(X[0-9])", Path("c/members.csv").read_text("utf-8")) == [
        ("1500", "X7"),
        ("1400", "X8"),
        ("1550", "X9"),
    ]


@pytest.mark.parametrize(
    ("later", "players"),
    [("Al & Cy,Bo + Di", {"Al", "Bo", "Cy", "Di"}), ("Cy & Di,Al & Bo", {"Al & Bo", "Cy & Di"})],
)
def test_sides_with_an_ampersand_are_doubles_if_partners_change(later, players):
    log = write("log.csv", f"Team A,Team B,Score\nAl & Bo,Cy & Di,21-18\n{later},21-15")
    assert Answer(f"rate {log} --system elo").column("games") == dict.fromkeys(players, 2)


def test_a_word_in_one_of_two_columns_of_scores_is_given_its_meaning():
    rows = ["2026-01-10,Ada,3,1,Bo", "2026-01-11,Bo,3,2,Cy", "2026-01-12,Cy,stuck,,Ada"]
    client = found(write("log.csv", "\n".join(["Date,Player 1,Sets 1,Sets 2,Player 2", *rows])), system="elo")
    (form,) = client.page.xpath("//form[.//*[@name='meant']]")
    client.send(form, meant="-:+")
    assert Answer("club list c --live").column("games") == {"Ada": 1, "Bo": 2, "Cy": 1}


def test_a_dropped_workbook_starts_the_club_that_was_typed(user):
    workbooks.padel()
    user.click("Club")
    user.fill(folder=Path.cwd())
    user.click("Go")
    user.fill("#new", name="Harbury", system="glicko2")
    user.drop("Liga.xlsx")
    assert 'system = "glicko2"' in Path("Harbury/club.toml").read_text("utf-8")


def test_choosing_the_workbook_first_waits_for_the_rest(user):
    workbooks.padel()
    user.click("Club")
    user.fill(folder=Path.cwd())
    user.click("Go")
    user.page.locator("#new [type=file]").set_input_files("Liga.xlsx")
    user.wait()
    user.fill("#new", name="Harbury", system="elo")
    user.click("Start the club")
    assert Path("Harbury/results/Liga.xlsx").exists() and not Path("Liga").exists()


def begin(user, file):
    user.click("Club")
    user.fill(folder=Path.cwd())
    user.click("Go")
    user.fill("#new", name="c")
    user.page.locator("#new [type=file]").set_input_files(file)
    user.click("Start the club")


def publish_from_the_last_ratings(user):
    user.click("Accept all")
    user.click("Start from these")
    assert set(user.column("+/−", "#list").values()) <= {"0", ""}
    user.click("Continue to Publish")
    user.click("Publish", "#preview")
    return Answer("club list c").column("rating")


def test_three_seasons_of_club_nights_reach_a_published_list(user):
    last = workbooks.rookery(slip="1-1")
    original = Path("Rookery.xlsx").read_bytes()
    begin(user, "Rookery.xlsx")
    user.page.locator(".card.error .where").click()
    user.wait()
    user.page.locator(".editor [name=value]").fill("1-0")
    user.page.keyboard.press("Enter")
    user.wait()
    user.go("Moving in")
    assert "Found: 144 games" in user.text() and "Ladder a summary" in user.text("#sheets")
    user.click("Continue")
    assert user.page.get_by_label("Gita").first.input_value() == "Gita Hall"
    assert publish_from_the_last_ratings(user).items() > last.items()
    assert Path("Rookery.xlsx").read_bytes() == original


def test_a_padel_league_that_was_begun_as_chess_reaches_a_published_list(user):
    last = workbooks.padel()
    begin(user, "Liga.xlsx")
    user.fill(".card.error", system="elo")
    user.click("Apply", ".card.error")
    user.click("Continue")
    assert sorted(publish_from_the_last_ratings(user).values()) == sorted(last.values())


@pytest.mark.parametrize("width", [1200, 380])
def test_a_log_in_the_clubs_own_words_reaches_a_published_list(visit, width):
    last, user = workbooks.springer(), visit(viewport={"width": width, "height": 800})
    begin(user, "Vereinsturnier.xlsx")
    for meant in ("0-1", "1-0", "not played"):
        user.fill(meant=meant)
        user.click("Apply", "form:has([name=meant])")
    user.click("Continue")
    user.page.get_by_label("Kai").first.select_option("Kai Drossel")
    assert user.page.evaluate("document.documentElement.scrollWidth") <= width
    assert publish_from_the_last_ratings(user) == last


def test_a_list_of_other_things_is_not_taken_for_the_members():
    log = "Date,White,Black,Result\n2026-01-10,Ada Soto,Bo Vidal,1-0"
    prizes = "Name,Rating\nWinter Cup,2000\nSpring Shield,1800\nAutumn Plate,1600"
    write_workbook("own.xlsx", Log=log, Trophies=prizes, Us="Name,Rating\nAda Soto,1800\nBo Vidal,1700")
    assert found("own.xlsx").form("/moving-in/members").fields["members"].endswith("|Us")


def test_undated_games_are_not_said_to_have_only_members_names():
    client = found(write("log.csv", "White,Black,Result\nAda Soto,Bo Vidal,1-0"))
    client.press("Continue")
    assert "Every name" not in client.text()
    client.go("1. Sheets")
    client.send(client.form("/file/month"), month="2026-01")
    client.go("Moving in")
    client.press("Continue")
    assert "2 names" in client.text()


def test_a_name_that_fits_two_namesakes_is_offered_each_by_their_id():
    members = "Name,Member no.,Rating\nAna Ruiz,101,1850\nAna Ruiz,102,1450\nBo Vidal,103,1700"
    write_workbook(
        "w.xlsx", Members=members, Games="Date,White,Black,Result\n2026-01-10,A. Ruiz,Bo Vidal,1-0"
    )
    (client := found("w.xlsx")).press("Continue")
    assert client.page.xpath("//select[@name='name:A. Ruiz']/option/@value")[1:3] == [
        "Ana Ruiz (101)",
        "Ana Ruiz (102)",
    ]
    assert client.ask(client.form("/names").action, {"name:A. Ruiz": "Ana Ruiz"}).status_code == 409
    client.press("Accept all", **{"name:A. Ruiz": "Ana Ruiz (102)"})
    rows = csv.DictReader(Path("c/members.csv").read_text("utf-8-sig").splitlines())
    assert [each["Aliases"] for each in rows] == ["", "A. Ruiz", ""]


def opened_at(file):
    client = Client()
    client.post("/club/open", folder=Path("c").resolve())
    client.go("Files")
    client.go(file)
    return client


def test_a_row_of_an_export_is_left_out_in_a_way_that_outlasts_the_next():
    club()
    rows = [
        "Timestamp,White,Black,Result",
        *(f"2026-01-1{day} 20:00,Ada Soto,Bo Vidal,1-0" for day in range(4)),
    ]
    write("c/results/form.csv", "\n".join(rows[:4]))
    client = opened_at("form.csv")
    assert "Empty this row" not in client.text()
    client.press("Skip this row", at="B4")
    client.go("Files")
    client.send(client.form("/files"), [write("form (1).csv", "\n".join(rows))])
    assert Answer("club list c --live").column("games")["Ada Soto"] == 3


def test_a_name_that_is_taken_leads_to_the_box_for_replacing():
    club()
    write("c/results/a.csv", "Date,White,Black,Result\n2026-01-10,Ada Soto,Bo Vidal,1-0")
    (client := opened_at("a.csv")).go("Publish")
    client.send(client.page.get_element_by_id("drop"), [write("a.csv", "White,Black,Result\nCy,Di,1-0")])
    assert "tick the box" in client.text("notices") and "replace" in client.form("/files").fields


def test_a_sheets_day_is_suggested_by_its_title_and_can_be_changed():
    club()
    night = "Club night 10 January 2026\nWhite,Black,Result\nAda Soto,Bo Vidal,1-0"
    Path("c/results").mkdir(exist_ok=True)
    write_workbook("c/results/w.xlsx", Night=night, Notes="Bring cake")
    client = opened_at("w.xlsx")
    assert client.form("/file/sheet").fields["day"] == "2026-01-10"
    client.send(client.form("/file/sheet"))
    client.go("Files")
    client.go("w.xlsx")
    assert client.page.xpath("//*[@id='cells']//tbody//th/text()") == ["1", "2", "3"]
    client.send(client.page.get_element_by_id("sheet-day"), day="2026-02-10")
    assert Path("c/rounds.csv").read_text("utf-8-sig").splitlines()[1:] == ["w.xlsx/Night,,2026-02-10"]


def test_after_a_correction_the_next_error_of_a_clubs_file_comes_up():
    club()
    write("c/results/a.csv", "Date,White,Black,Result\n" + "2026-01-10,Ada Soto,Bo Vidal,1-0\n" * 6)
    with Path("c/results/a.csv").open("a") as file:
        file.write("2026-01-11,Ada Soto,Bo Vidal,1-O\n2026-01-12,Ada Soto,Bo Vidal,7")
    client = opened_at("a.csv")
    client.send(client.page.get_element_by_id("editor"), value="1-0")
    assert client.page.get_element_by_id("cells").get("data-at") == "D9"


def test_moving_in_is_offered_again_once_every_month_is_withdrawn():
    club()
    write("c/results/a.csv", "Date,White,Black,Result\n2026-01-10,Ada Soto,Bo Vidal,1-0")
    update("2026-01")
    client = opened_at("a.csv")
    assert "Moving in" not in client.text()
    client.go("Publish")
    client.send(client.form("/withdraw"), month="2026-01")
    assert "Moving in" in client.text()


GRADES = "Name,Start grade,Current grade\nAda Soto,1800,1810\nBo Vidal,1700,1690"
PLAYED = "Date,White,Black,Result\n2026-01-10,Ada Soto,Bo Vidal,1-0\n2026-01-11,Ada Soto,Bo Vidal,1-0"


def members_ratings():
    rows = csv.DictReader(Path("c/members.csv").read_text("utf-8-sig").splitlines())
    return {each["Name"]: each["Rating"] for each in rows}


@pytest.mark.parametrize(
    ("way", "day", "rating"),
    [
        ("Rate them all", "2026-02-10", "1600"),
        ("Start from these", "2026-02-10", "1600"),
        ("Start from these", "2026-01-20", "1620"),
    ],
)
def test_a_new_member_of_the_workbook_starts_on_their_own_rating(way, day, rating):
    write_workbook("w.xlsx", Members=GRADES, Games=PLAYED)
    (client := found("w.xlsx")).press("Continue")
    client.go("Continue")
    client.press(way)
    before = members_ratings()
    client.go("Publish")
    assert "seems to hold ratings" not in client.text()
    write_workbook(
        "w.xlsx", Members=f"{GRADES}\nCy Marsh,1600,1620", Games=f"{PLAYED}\n{day},Cy Marsh,Bo Vidal,1-0"
    )
    run("club add c w.xlsx")
    assert members_ratings() == before | {"Cy Marsh": rating}


def test_publish_says_if_the_workbooks_ratings_are_not_used_yet():
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1810\nBo Vidal,1690", Games=PLAYED)
    (client := found("w.xlsx")).press("Continue")
    client.go("Publish")
    client.get(client.page.xpath("//*[@id='undecided']/a/@href")[0])
    client.press("Start from these")
    client.go("Publish")
    assert not client.page.xpath("//*[@id='undecided']")


def test_deviations_are_asked_about_before_the_first_list_and_can_be_carried_into_it():
    write_workbook("w.xlsx", Members="Name,Rating,RD\nAda Soto,1810,80\nBo Vidal,1690,90", Games=PLAYED)
    (client := found("w.xlsx", system="glicko2")).press("Continue")
    client.go("Continue")
    assert client.page.xpath("//@data-problem") == ["rating-columns.deviation"]
    client.press("Start from these")
    update("2026-01")
    write("c/members.csv", "Name,Rating,Deviation\nAda Soto,1810,80\nBo Vidal,1690,90")
    run("club update c --through 2026-01 --restate")
    assert Answer("club list c").column("deviation") == {"Ada Soto": 80, "Bo Vidal": 90}


def test_each_word_and_row_of_a_sheets_answers_is_removed_by_itself():
    club()
    write("c/results/a.csv", f"{PLAYED}\n2026-01-12,Ada Soto,Bo Vidal,adj\n2026-01-13,Ada Soto,Bo Vidal,off")
    said = "words = { adj = '0-1', off = 'not played' }\nskip_rows = [2, 3]"
    write("c/recipe.toml", f"[[table]]\nfile = 'a.csv'\n{said}")
    client = opened_at("a.csv")
    for part in ("2", "off"):
        client.send(next(each for each in client.page.forms if each.fields.get("part") == part))
    assert Path("c/recipe.toml").read_text().splitlines()[2:] == [
        "skip_rows = [3]",
        'words = { adj = "0-1" }',
    ]


def test_a_new_sheet_that_is_taken_for_a_summary_is_named_and_can_be_read():
    night = "Date,Winner,Loser\n2026-01-10,Ada,Bo\n2026-01-10,Ada,Cy\n2026-01-10,Bo,Cy\n2026-01-11,Ada,Bo"
    box = ",Ada,Bo,Cy,Wins\nAda,X,3-2,3-1,2\nBo,2-3,X,3-1,1\nCy,1-3,1-3,X,0"
    club('system = "elo"', members="Name\nAda\nBo\nCy")
    write_workbook("w.xlsx", Night=night)
    run("club add c w.xlsx")
    write_workbook("w.xlsx", Night=night, Ranking=box)
    assert "no results were read: Ranking." in " ".join(run("club add c w.xlsx").stdout.split())
    (client := opened_at("w.xlsx")).go("Ranking")
    client.press("These are games of their own")
    client.send(client.form("/file/sheet"), day="2026-01-20")
    assert Answer("club list c --live").column("games") == {"Ada": 5, "Bo": 5, "Cy": 4}


@pytest.mark.parametrize("headings", ["Won,Points", "Oct 26,Nov 23"])
def test_ratings_under_points_or_a_short_month_are_offered_but_not_used_unasked(headings):
    write_workbook("w.xlsx", Members=f"Name,{headings}\nAda Soto,1100,1210\nBo Vidal,1100,1090", Games=PLAYED)
    (client := found("w.xlsx", system="elo")).press("Continue")
    assert not {"1100", "1210"} & set(members_ratings().values())
    client.go("Continue")
    client.press("Start from these")
    assert members_ratings() == {"Ada Soto": "1210", "Bo Vidal": "1090"}


@pytest.mark.parametrize(
    ("headings", "history"),
    [("Dec 25,Jan 26", ["Name,2025-12,2026-01", "Ada Soto,1100,1210"]), ("Oct 26,Nov 23", None)],
)
def test_months_with_short_years_are_the_clubs_history_unless_they_may_be_days(headings, history):
    write_workbook("w.xlsx", Members=f"Name,{headings}\nAda Soto,1100,1210\nBo Vidal,1100,1090", Games=PLAYED)
    run("club init c --from w.xlsx --yes --system elo")
    lines = Path("c/history.csv").read_text("utf-8-sig").splitlines()
    assert lines[:2] == (history or ["Name,2026-01", "Ada Soto,1210"])


def test_a_skipped_row_of_the_members_sheet_stays_skipped():
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1800\nBo Vidal,1700\nTo beat,1800", Games=PLAYED)
    (client := found("w.xlsx")).get(client.page.xpath("//a[contains(@href, 'sheet=Members')]/@href")[0])
    client.press("Skip this row", at="A4")
    client.go("Moving in")
    client.press("Continue")
    assert list(members_ratings()) == ["Ada Soto", "Bo Vidal"]


@pytest.mark.parametrize("is_copied", [False, True])
def test_a_member_who_was_taken_for_a_note_is_read_on_request(is_copied):
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1800\nBo Vidal,1700\n,\nCy marsh,", Games=PLAYED)
    client = found("w.xlsx")
    sheets, members = client.address, client.page.xpath("//a[contains(@href, 'sheet=Members')]/@href")[0]
    if is_copied:
        client.press("Continue")
    client.get(members)
    client.press("read it again", at="A5")
    if not is_copied:
        client.get(sheets)
        client.press("Continue")
    assert list(members_ratings()) == ["Ada Soto", "Bo Vidal", "Cy marsh"]
    assert '"Cy marsh": A player' in text_of(client.get(members))


def test_a_new_member_is_spelt_with_small_letters_if_any_result_has_them():
    rows = [
        "2026-01-10,ADA SOTO,bo vidal,1-0",
        "2026-01-17,Ada Soto,Bo Vidal,1-0",
        "2026-01-17,CJ,Bo Vidal,1-0",
    ]
    client = found(write("log.csv", "\n".join(["Date,White,Black,Result", *rows])))
    client.press("Continue")
    client.press("Accept all")
    assert list(members_ratings()) == ["Ada Soto", "Bo Vidal", "CJ"]


def test_a_surname_that_is_a_word_for_totals_is_a_members():
    members = "First name,Surname,Rating\nAda,Soto,1800\nBo,Vidal,1700\nDara,Mean,1420\n,Average,1640"
    write_workbook("w.xlsx", Members=members, Games=PLAYED)
    found("w.xlsx").press("Continue")
    assert list(members_ratings()) == ["Soto, Ada", "Vidal, Bo", "Mean, Dara"]


def test_a_workbooks_players_are_offered_only_until_its_members_are_taken():
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1800\nBo Vidal,1700", Games=PLAYED)
    client = found("w.xlsx")
    assert "Take its players" in opened_at("w.xlsx").text()
    client.press("Continue")
    assert "Take its players" not in opened_at("w.xlsx").text()


def test_a_words_meaning_holds_for_every_sheet_like_the_one_asked_about():
    night = "Date,White,Black,Result\n2026-01-{0},Ada Soto,Bo Vidal,1-0\n2026-01-{0},Cy Marsh,Di Park,away"
    write_workbook("w.xlsx", One=night.format(13), Two=night.format(20), Three=night.format(27))
    client = found("w.xlsx")
    client.send(next(each for each in client.page.forms if "meant" in each.fields), meant="+:-")
    assert "Found: 6 games" in client.text() and "Error" not in client.text()


def test_the_first_answer_about_a_rota_is_not_to_read_it():
    turns = ["2026-01-10,Ada Soto,Bo Vidal", "2026-01-17,Bo Vidal,Cy Marsh", "2026-01-24,Cy Marsh,Ada Soto"]
    rota = "\n".join(["Date,Tea,Keys", *turns])
    write_workbook("w.xlsx", Games=PLAYED, Rota=rota)
    assert text_of(found("w.xlsx").page.xpath("//form[@class='answer']/button")[0]) == "Do not read it"


def test_an_answers_button_says_only_what_it_changes():
    rows = ["2026-01-10,Ada,Bo,1-0,", "2026-01-17,Bo,Cy,0-1,blue", "2026-01-24,Cy,Ada,1-0,"]
    client = found(write("g.csv", "\n".join(["Date,Who,Whom,Result,Mark", *rows])))
    labels = client.page.xpath("//*[@data-problem='remark-ignored.column']//button/span")
    assert text_of(labels[0]) == 'Column "Mark": Remark'


def test_a_sheet_whose_names_are_named_in_the_menu_lists_the_members():
    write_workbook("w.xlsx", Members="Who,Start rating\nAda Soto,1800\nBo Vidal,1700", Games=PLAYED)
    client = found("w.xlsx")
    assert client.text().count("no column is known to have their names") == 1
    sheets = client.address
    client.get(client.page.xpath("//a[contains(@href, 'sheet=Members')]/@href")[0])
    client.send(client.form("/file/columns"), role="name")
    client.get(sheets)
    client.press("Continue")
    assert members_ratings() == {"Ada Soto": "1800", "Bo Vidal": "1700"}


def test_a_correction_outlasts_a_late_result_in_its_row():
    box = "Name,A,B,C,D\nAna,X,3-1,{},3-l\nBo,1-3,X,3-0,3-2\nCy,{},0-3,X,3-0\nDi,1-3,2-3,0-3,X"
    write_workbook("w.xlsx", **{"Jan 2026": box.format("", ""), "Notes": "Bring cake"})
    client = found("w.xlsx", system="elo")
    client.go("w.xlsx")
    client.send(client.form("/file/cell"), value="3-1")
    write_workbook("w.xlsx", **{"Jan 2026": box.format("3-1", "1-3"), "Notes": "Bring cake"})
    client.go("Files")
    client.send(client.form("/files"), ["w.xlsx"])
    assert update("2026-01").errors == [] and Answer("club list c").fields("Ana", "games") == (3,)


@pytest.mark.parametrize("is_replaced", [False, True])
def test_details_that_a_later_workbook_changes_are_named_or_taken(is_replaced):
    sheet = (
        "Name,Start rating,Current rating,Born\nAda Soto,{},1810,1990\nBo Vidal,1700,{},{}\nCy Marsh,1600,{},"
        "\nDi Park,1500,1500,"
    )
    write_workbook("w.xlsx", Members=sheet.format(1872, 1690, 2012, 1600), Games=PLAYED)
    client = found("w.xlsx")
    client.press("Continue")
    write_workbook("w.xlsx", Members=sheet.format(1827, 1680, 2002, 1610), Games=PLAYED)
    client.go("Files")
    client.send(client.form("/files"), ["w.xlsx"])
    if is_replaced:
        client.send(client.form("/files"), ["w.xlsx"], replace="1")
    assert client.text("notices").endswith(": Ada Soto; Bo Vidal.")
    assert members_ratings()["Ada Soto"] == ("1827" if is_replaced else "1872")
    assert ("2002" in Path("c/members.csv").read_text("utf-8")) is is_replaced


def test_columns_with_no_heading_are_named_in_a_clubs_menus():
    client = found(write("log.csv", "2026-01-10,Ada Soto,Bo Vidal,1-0\n2026-01-17,Bo Vidal,Cy Marsh,1-0"))
    client.go("log.csv")
    for letter, role in (("B", "black"), ("C", "white"), ("D", "ignore"), ("D", ""), ("D", "result")):
        client.send(
            next(each for each in client.page.forms if each.fields.get("letter") == letter), role=role
        )
        assert (client.page.get_element_by_id(f"role-{letter}").value or "") == role
    assert update("2026-01").errors == []
    assert Answer("club list c").column("rating")["Cy Marsh"] > 1500


def test_a_renamed_workbook_is_known_by_one_finished_month_and_its_sheets_names():
    night = "White,Black,Result\nAda Soto,Bo Vidal,1-0\nCy Marsh,Di Park,{}"
    sheets = {"Jan 2026": night.format("0-1")}
    write_workbook("w.xlsx", **sheets, **{"Feb 2026": night.replace("1-0", "½-½").format("")})
    client = found("w.xlsx")
    write_workbook("w (2).xlsx", **sheets, **{"Feb 2026": night.replace("1-0", "½-½").format("1-0")})
    client.send(client.form("/files"), ["w (2).xlsx"])
    assert "w.xlsx is a file that the club has, with 1 new result" in client.text("notices")


def test_a_table_that_was_not_read_is_listed_under_its_sheet_of_games():
    write_workbook("w.xlsx", Night=f"{PLAYED}\n,\nRank,Name,Points\n1,Ada Soto,1\n2,Bo Vidal,0")
    assert re.search(r"A[0-9]: Not read: it only ranks", found("w.xlsx").text("sheets"))


def test_another_teams_workbook_with_one_sheet_in_common_replaces_nothing():
    cup, heading = "White,Black,Result\nAda Soto,Bo Vidal,1-0", "White,Black,Result\n"
    write_workbook("A.xlsx", Cup=cup, League=f"{heading}Ada Soto,Cy Marsh,1-0")
    write_workbook("B.xlsx", Cup=cup, League=f"{heading}Ed Oak,Fay Lowe,1-0\nFay Lowe,Gus Tern,0-1")
    client = found("A.xlsx")
    client.send(client.form("/files"), ["B.xlsx"])
    assert sorted(contents("c/results")) == ["A.xlsx", "B.xlsx"]


@pytest.mark.parametrize("is_corrected", [False, True])
def test_the_scores_that_a_new_version_gives_to_fixtures_are_taken(is_corrected):
    text = "Date,Home,Away,Score 1,Score 2\n2026-01-10,Owls,Bats,3,1\n"
    text += "2026-01-17,Bats,Cats,{}\n2026-01-24,Cats,Owls,{}"
    client = found(write("league.csv", text.format(",", ",")), system="elo")
    if is_corrected:
        write("c/results/league.csv", text.format(",", ",").replace("3,1", "1,3"))
    client.send(client.form("/files"), [write("league.csv", text.format("2,0", "1,1"))])
    assert "with 2 new results" in client.text("notices")
    rows = Path("c/results/league.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [each[-3:] for each in rows] == ["1,3" if is_corrected else "3,1", "2,0", "1,1"]


def test_replace_does_not_take_current_ratings_for_starting_ones():
    sheet = (
        "Name,Start grade,Rating\nAda Soto,1800,{}\nBo Vidal,1700,1690\nCy Marsh,1600,1600\nDi Park,1500,1500"
    )
    write_workbook("w.xlsx", Members=sheet.format(1810), Games=PLAYED)
    client = found("w.xlsx")
    client.press("Continue")
    client.go("3. Ratings")
    client.press("Start from these")
    before = members_ratings()
    write_workbook("w.xlsx", Members=sheet.format(1820), Games=PLAYED)
    client.go("Files")
    client.send(client.form("/files"), ["w.xlsx"], replace="1")
    assert members_ratings() == before and before["Ada Soto"] == "1810"


def test_a_corrected_start_rating_is_named_and_a_removed_game_hides_no_new_one():
    sheet = "Name,Start rating\nAda Soto,1800\nBo Vidal,{}\nCy Marsh,1600"
    kept = "Date,White,Black,Result\n2026-01-03,Ada Soto,Cy Marsh,1-0\n2026-01-04,Cy Marsh,Ada Soto,1-0\n"
    write_workbook("w.xlsx", Members=sheet.format(1720), Games=f"{kept}2026-01-10,Ada Soto,Bo Vidal,1-0")
    client = found("w.xlsx")
    client.press("Continue")
    write_workbook("w.xlsx", Members=sheet.format(1750), Games=f"{kept}2026-01-17,Cy Marsh,Bo Vidal,1-0")
    client.go("Files")
    client.send(client.form("/files"), ["w.xlsx"])
    said = client.text("notices")
    assert "with 1 new result. 1 earlier result was changed" in said and said.endswith(": Bo Vidal.")
