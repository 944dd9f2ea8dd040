"""The months after moving in: the members table has the last word, and no screen is a dead end."""

import json
from datetime import date
from pathlib import Path

import pytest
from lxml import html
from openpyxl import load_workbook
from xlsxwriter import Workbook

from tests.app.client import Client
from tests.app.test_moving_in import found
from tests.club.support import all_that_is_published, club, games, listed, two_months, update
from tests.support import Answer, write, write_workbook

MEMBERS = "Name,Start rating\nAda Soto,1800\nBo Vidal,1700\nRobert Finch,1600\nRobin Oak,1650"
NIGHTS = "Date,White,Black,Result\n2026-01-10,Ada Soto,Robert Finch,1-0\n2026-01-10,Bo Vidal,Robin Oak,1-0"


def opened():
    client = Client()
    client.get(f"/club?folder={Path.cwd()}")
    client.press("Open")
    client.home = client.address.rstrip("?")
    return client


def moved_in(members=MEMBERS, system="fide"):
    write_workbook("Club.xlsx", Members=members, Nights=NIGHTS)
    client = found("Club.xlsx", system=system)
    client.home = client.address.partition("moving-in")[0]
    client.press("Continue")
    return client


def live(client):
    rows = client.get(f"{client.home}live").xpath("//tbody/tr")
    return {row[1].text.strip(): row[2].text_content().strip() for row in rows}


def member_form(client, name):
    client.get(f"{client.home}member?member={name}")
    return client.page.get_element_by_id("details")


def refusal(client, form, **values):
    answer = client.ask(form.action, dict(form.form_values()) | values)
    return answer.status_code, answer.text


def test_a_namesake_can_join_a_club_that_moved_in():
    client = moved_in()
    client.post(f"{client.home}members", name="Ada Soto", rating="1200", namesake="1", joined=date.today())
    assert live(client)["Ada Soto"] == "1805"


def test_a_member_keeps_their_history_and_is_told_from_a_new_namesake_on_the_page():
    two_months()
    write("c/history.csv", "Name,2025-06\nAda Soto,1777\nBo Vidal,1790")
    client = opened()
    client.post(f"{client.home}members", name="Ada Soto", rating="1200", namesake="1", joined=date.today())
    assert update(str(date.today())[:7]).codes == {"empty-month"}
    page = Path("c/lists/index.html").read_text("utf-8")
    assert all(each in page for each in ("1777", "Ada Soto (A1)", "Ada Soto (A2)"))


def with_a_namesake():
    two_months()
    client = opened()
    client.post(
        f"{client.home}members", name="Ada Soto", rating="1500", id="1650", namesake="1", joined=date.today()
    )
    return client


def test_a_namesake_in_a_file_is_chosen_on_the_card():
    client = with_a_namesake()
    games("today", f"{date.today()},Ada Soto,Bo Vidal,0-1")
    client.get(f"{client.home}live")
    client.press("Ada Soto (1650)")
    assert live(client) == {"Bo Vidal": "1804", "Ada Soto (A1)": "1799", "Ada Soto (1650)": "1497"}
    update(str(date.today())[:7])
    for sheet in load_workbook("c/lists/latest.xlsx"):
        assert {"Ada Soto (A1)", "Ada Soto (1650)"} <= {cell for row in sheet.values for cell in row}


@pytest.mark.parametrize("ids", ["", "A1"])
def test_a_namesakes_day_of_joining_is_asked_for_and_so_is_a_game_since(ids):
    club(members=f"Name,Rating,ID\nAda Soto,1800,{ids}\nBo Vidal,1800,")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    client = opened()
    client.post(f"{client.home}members", name="Ada Soto", rating="1800", id="B7")
    form = client.page.get_element_by_id("new-member")
    assert refusal(client, form, namesake="1")[0] == 422
    client.send(form, namesake="1", joined="2026-02-01")
    games("feb", "2026-02-14,Ada Soto,Bo Vidal,0-1")
    client.get(f"{client.home}live")
    client.press("Ada Soto (B7)")
    assert live(client) == {"Ada Soto (A1)": "1810", "Bo Vidal": "1800", "Ada Soto (B7)": "1790"}


def test_namesakes_play_doubles_and_singles():
    club('system = "elo"\nk = 20', "Name\nJo Lee\nBo\nCy\nDi")
    client, day = opened(), date.today()
    client.post(f"{client.home}games", day=day, white=["Jo Lee", "Bo"], black=["Cy", "Di"], result="6-0")
    client.post(f"{client.home}members", name="Jo Lee", namesake="1", joined=day)
    client.post(f"{client.home}games", day=day, white=["Cy", "Jo Lee (A2)"], black=["Bo", "Di"], result="0-6")
    assert "Jo Lee (A1) / Bo" in client.text("entered") and "Cy / Jo Lee (A2)" in client.text("entered")
    client.post(f"{client.home}games", day=day, white="Jo Lee (A2)", black="Jo Lee (A1)", result="0-6")
    ratings = {"Jo Lee (A1)": "1520", "Bo": "1520", "Di": "1500", "Cy": "1480", "Jo Lee (A2)": "1480"}
    assert live(client) == ratings


def test_a_guest_is_added_beside_the_games_and_can_become_a_member():
    club()
    client = opened()
    client.get(client.home)
    assert "guest" in client.form("/members").fields
    client.send(client.form("/members"), name="Cy Marsh", rating="1800", guest="1")
    client.post(f"{client.home}games", day=date.today(), white="Ada Soto", black="Cy Marsh", result="1-0")
    assert live(client) == {"Ada Soto": "1810", "Bo Vidal": "1800"}
    client.send(member_form(client, "Cy Marsh"), guest="")
    assert live(client)["Cy Marsh"] == "1790"


@pytest.mark.parametrize(
    ("settings", "figures", "rating"),
    [
        ('system = "elo"', {"own_k": "50"}, "1825"),
        ("separate_pools = true", {"previous_games": "0", "peak": "1900", "rapid_rating": "1700"}, "1820"),
        # With both deviations at 350 she would gain 162. Here g is 0.669, and the new deviation 50.9.
        ('system = "glicko2"', {"deviation": "50", "volatility": "0.06"}, "1805"),
    ],
)
def test_a_members_further_figures_are_shown_corrected_and_cleared(settings, figures, rating):
    club(settings)
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    client = opened()
    before = live(client)
    for typed in (figures, dict.fromkeys(figures, "")):
        client.send(member_form(client, "Ada Soto"), **typed)
        assert "Nothing is saved yet" in client.text("effect")
        client.send(client.page.get_element_by_id("details"))
        assert dict(member_form(client, "Ada Soto").form_values()).items() >= typed.items()
        ratings = Answer("club list c --live").json["players"]
        standard = next(each for each in ratings if (each["name"], each["pool"]) == ("Ada Soto", "standard"))
        assert str(round(standard["rating"])) == (rating if typed is figures else before["Ada Soto"])
    assert refusal(client, member_form(client, "Ada Soto"), **dict.fromkeys(figures, "-1"))[0] == 422


def test_a_chosen_namesake_keeps_the_game_on_two_sheets_of_members_and_when_renamed():
    club(members=None)
    sheet = "Name,Member no.,Rating\nSam Hill,{},1800\n{},{},1800"
    write_workbook("c/members.xlsx", A=sheet.format(11, "Sam Hill", 12), B="Name,Rating\nBo Vidal,1800")
    games("jan", "2026-01-10,Sam Hill,Bo Vidal,1-0")
    client = opened()
    client.get(f"{client.home}live")
    client.press("Sam Hill (12)")
    client.send(member_form(client, "Sam Hill (12)"), name="Samuel Hill")
    assert live(client) == {"Samuel Hill": "1810", "Sam Hill": "1800", "Bo Vidal": "1790"}


def test_a_renamed_namesake_must_keep_their_id():
    client = with_a_namesake()
    status, text = refusal(client, member_form(client, "Ada Soto (1650)"), name="Ada Ruiz", id="")
    assert status == 422 and "Ada Soto" in text and "1650" in Path("c/members.csv").read_text("utf-8")


def test_a_name_that_is_close_to_two_namesakes_has_a_button_for_each():
    client = with_a_namesake()
    games("today", f"{date.today()},Ada Soto (A1),Bo Vidal,1-0", f"{date.today()},Bo Vidal,Adda Soto,1-0")
    for label in ("Yes: Ada Soto (A1)", "Yes: Ada Soto (1650)"):
        client.get(f"{client.home}live")
        client.press(label)
    assert live(client) == {"Ada Soto (A1)": "1809", "Bo Vidal": "1794", "Ada Soto (1650)": "1497"}


@pytest.mark.parametrize(("mark", "rating"), [("A1", "1799"), ("1650", "1497")])
def test_either_namesake_can_be_renamed(mark, rating):
    client = with_a_namesake()
    client.post(
        f"{client.home}games", day=date.today(), white="Ada Soto (1650)", black="Bo Vidal", result="0-1"
    )
    client.send(member_form(client, f"Ada Soto ({mark})"), name="Ada Soto Ruiz")
    assert live(client)["Ada Soto Ruiz"] == rating and len(live(client)) == 3


@pytest.mark.parametrize(("born", "is_given"), [("", True), (date.today().year - 12, False)])
def test_the_calculator_has_a_newcomers_k_unless_that_could_tell_a_junior(born, is_given):
    club("", f"Name,Rating,Birth year\nAda Soto,1800,{born}\nBo Vidal,")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update()
    page = html.fromstring(Path("c/lists/calculator.html").read_text("utf-8"))
    members = json.loads(page.get_element_by_id("data").text)["members"]
    assert [each.get("k") for each in members] == [None, 40 if is_given else None]


def test_the_preview_keeps_an_adjustment_apart_from_the_games_as_the_page_does():
    two_months()
    write("c/adjustments.csv", "Date,Name,Change\n2026-02-20,Ada Soto,-10")
    client = opened()
    client.get(f"{client.home}publish?through=2026-02")
    assert "Ada Soto -10 adjusted 1790 -10 1" in client.text("list")


@pytest.mark.parametrize(("score", "is_said"), [("6-4 3-6", True), ("6-4 3-6 6-2", False), ("2-2", False)])
def test_level_sets_are_said_to_count_as_a_draw(score, is_said):
    club('system = "elo"')
    client = opened()
    client.post(f"{client.home}games", day="2026-01-10", white="Ada Soto", black="Bo Vidal", result=score)
    assert ("counts as a draw" in client.text("notices")) is is_said


def test_moving_in_writes_each_member_on_their_own_sheet():
    club(members=None)
    adults, juniors = "Name,Rating\nAnn Lee,1800\nBob Ray,1700", "Name,Rating\nGita Hall,1450\nTom Fox,1500"
    write_workbook("c/members.xlsx", Adults=adults, Juniors=juniors)
    games("jan", "2026-01-10,Gita,Bob Ray,1-0", "2026-01-10,Tom Fox,Ann Lee,0-1")
    last = {"Ann Lee": "1810", "Bob Ray": "1690", "Gita Hall": "1460", "Tom Fox": "1490"}
    write("c/results/ladder.csv", "\n".join(["Name,Current rating", *map(",".join, last.items())]))
    client = opened()
    client.get(f"{client.home}moving-in/names")
    client.press("Accept all")
    assert live(client)["Gita Hall"] == "1466"
    client.get(f"{client.home}moving-in/ratings")
    client.press("Start from these")
    client.get(f"{client.home}publish?through=2026-02")
    assert all(f"{name} {rating}" in client.text("list") for name, rating in last.items())


def test_a_merger_keeps_the_cells_that_no_form_shows():
    club(
        members="Name,Rating,K,Phone,Guest\nAnn Lee,,,555 01,\nAnnie Leigh,1800,10,555 02,yes\nBo Vidal,1800"
    )
    client = opened()
    client.get(f"{client.home}member/merge?member=Annie Leigh&into=Ann Lee")
    client.press("Merge them")
    assert Path("c/members.csv").read_text("utf-8").splitlines()[1] == "Ann Lee,1800,10,555 01,,Annie Leigh"


def test_an_adjustment_on_a_second_sheet_is_listed_changed_and_removed():
    two_months()
    sheet = "Date,Name,Change\n2026-02-01,{},{}"
    write_workbook("c/adjustments.xlsx", Old=sheet.format("Ada Soto", 5), New=sheet.format("Bo Vidal", 100))
    client = opened()
    client.go("Adjustments")
    client.get(*client.page.xpath("//li[contains(., 'Bo Vidal')]/a/@href"))
    client.send(client.page.get_element_by_id("adjustment"), change="50")
    assert "Bo Vidal +50" in client.text("adjustments") and "Ada Soto +5 " in client.text("adjustments")
    client.send(*client.page.xpath("//li[contains(., 'Bo Vidal')]/form"))
    assert "Bo Vidal" not in client.text("adjustments") and "Ada Soto +5 " in client.text("adjustments")


def test_two_people_of_the_members_sheet_can_be_merged():
    client = moved_in()
    client.get(f"{client.home}member/merge?member=Robin Oak&into=Robert Finch")
    client.press("Merge them")
    assert live(client) == {"Ada Soto": "1805", "Bo Vidal": "1707", "Robert Finch": "1588"}


def test_a_cleared_starting_rating_is_not_taken_from_the_members_sheet_again():
    client = moved_in()
    client.send(member_form(client, "Bo Vidal"), rating="")
    client.send(client.page.get_element_by_id("details"))
    assert live(client)["Bo Vidal"] == "1528"


def test_a_newcomer_does_not_top_a_list_of_low_ratings():
    client = moved_in("Name,Start rating\nAda Soto,1000\nBo Vidal,1100\nRobert Finch,1200", "elo")
    assert live(client)["Robin Oak"] == "1090"


@pytest.mark.parametrize(("heading", "said"), [("Ranking", ""), ("Form", 'columns = { rating = "Form" }')])
def test_ratings_under_an_unusual_heading_are_offered_as_the_last_ones(heading, said):
    write_workbook("Club.xlsx", Members=MEMBERS.replace("Start rating", heading), Nights=NIGHTS)
    client = found("Club.xlsx")
    if said:
        write("c/recipe.toml", f'[[table]]\nsheet = "Members"\nlayout = "players"\n{said}')
    client.press("Continue")
    client.go("3.")
    client.press("Start from these")
    assert "Ada Soto 1800 1800" in client.text()


def test_a_nickname_is_offered_the_members_of_its_surname_whom_it_never_met():
    nights = f"{NIGHTS}\n2026-01-17,Bob Finch,Bo Vidal,1-0\n2026-01-17,Tess Oak,Robin Oak,1-0"
    write_workbook("Club.xlsx", Members=MEMBERS, Nights=nights)
    client = found("Club.xlsx")
    client.press("Continue")
    assert client.page.xpath("//*[@id='names']//small/text()") == [
        "1 game · same surname as Robert Finch",
        "1 game",
    ]
    assert client.page.xpath("//select[@name='name:Bob Finch']/option/@value")[::2] == [
        "|member",
        "Robert Finch",
    ]


def test_the_pool_of_a_sheet_that_names_two_is_chosen_on_its_card():
    club("k = 20\nseparate_pools = true")
    night = "Date,White,Black,Result\n2026-01-{},Ada Soto,Bo Vidal,1-0"
    Path("c/results").mkdir()
    write_workbook("c/results/Club.xlsx", **{"Rapid or blitz": night.format(10), "Cup": night.format(17)})
    client = opened()
    client.go("Publish")
    client.press("Blitz")
    assert "Rapid or blitz now counts as Blitz" in client.text("notices")
    lines = update("2026-01").json["players"]
    assert {each["pool"]: each["rating"] for each in lines if each["name"] == "Ada Soto"} == {
        "standard": 1810,
        "blitz": 1810,
    }


@pytest.mark.parametrize(
    ("rows", "problems"),
    [
        ("rapid night.csv,,,standard", []),
        ("rapid night.csv,1,2026-01-10,standard", [("bad-rounds-table", "D2")]),
        ("rapid night.csv,,,standard\nrapid night.csv,,,blitz", [("bad-rounds-table", "D3")]),
        ("rapid night.csv,,,quickish", [("bad-pool", "D2")]),
    ],
)
def test_a_files_pool_is_given_once_and_with_no_round(rows, problems):
    club("separate_pools = true")
    games("rapid night", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    write("c/rounds.csv", f"File,Round,Date,Pool\n{rows}")
    assert update("2026-01").errors == problems


@pytest.mark.parametrize("in_a_workbook", [True, False])
def test_two_cycles_that_end_alike_count_twice_once_each_has_its_day(in_a_workbook):
    cycle = "Name,Rating,K,1,2,3\nAda Soto,1800,20,*,1,1\nBo Vidal,1800,20,0,*,1\nCy Marsh,1800,20,0,0,*"
    if in_a_workbook:
        files = ["2026-01 cup.xlsx"]
        write_workbook(*files, First=cycle, Second=cycle)
    else:
        files = [write(f"2026-01 {name}.csv", cycle) for name in ("first", "second")]
    client = Client()
    client.rate(*files)
    client.go("Check and mend")
    for day in ("2026-01-10", "2026-01-17"):
        client.send(client.form("/mend/table-day"), day=day)
    mended = client.download("Download the corrected", "mended.zip")
    client.rate(mended)
    assert "Ada Soto 1800 20 4 4 2.00 2600 +40 1840" in client.text("players")

    club(members="Name,Rating\nAda Soto,1800\nBo Vidal,1800\nCy Marsh,1800")
    client = opened()
    client.go("Files")
    client.send(client.form("/files"), files)
    for day in ("2026-01-10", "2026-01-17"):
        client.go("Publish")
        client.send(client.form("/file/sheet"), day=day)
    assert live(client)["Ada Soto"] == "1840"


def test_each_undated_sheet_gets_its_own_day_and_the_rest_a_month():
    sheets = {"Ladder": "Ada Soto,Bo Vidal,1-0", "Cup": "Bo Vidal,Ada Soto,1-0"}
    write_workbook("Club.xlsx", **{name: f"White,Black,Result\n{game}" for name, game in sheets.items()})
    client = found("Club.xlsx")
    client.send(client.form("/file/sheet"), day="2026-01-10")
    assert "The sheet Ladder now counts" in client.text("notices")
    client.send(client.form("/file/month"), month="2026-02")
    update()
    client.go("Publish")
    assert client.page.xpath("//select[@name='month']/option/@value") == ["2026-02", "2026-01"]
    assert "Bo Vidal 1502 2 Ada Soto 1498" in client.text("list")


@pytest.mark.parametrize(
    ("page", "first", "second", "clash"),
    [
        ("settings", {"k": "30"}, {"season_starts": "9"}, {"k": "40"}),
        ("member?member=Ada Soto", {"group": "Juniors"}, {"aliases": "Adi"}, {"group": "Women"}),
    ],
)
def test_two_tabs_conflict_only_over_the_same_field(page, first, second, clash):
    club()
    client = opened()

    def form():
        return next(each for each in client.get(client.home + page).forms if "name" in each.fields)

    stale = form()
    client.send(stale, **first)
    client.send(stale, **second)
    assert refusal(client, stale, **clash)[0] == 409
    assert dict(form().form_values()).items() >= (first | second).items()


def test_a_form_does_not_change_the_member_with_whom_its_own_was_merged():
    club(members="Name,Rating\nAda Soto,1800\nBo Vidal,1800")
    client = opened()
    stale = member_form(client, "Ada Soto")
    client.get(f"{client.home}member/merge?member=Ada Soto&into=Bo Vidal")
    client.press("Merge them")
    assert refusal(client, stale, group="Juniors")[0] == 409


def test_a_first_month_in_a_mistyped_year_is_refused():
    club()
    client = opened()
    client.go("Settings")
    assert "Check the year" in refusal(client, client.form("/settings"), start="2062-01")[1]
    assert "start" not in Path("c/club.toml").read_text()


def test_adjustments_with_formulas_give_way_to_a_plain_table_with_every_sheet():
    club()
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    with Workbook("c/adjustments.xlsx", {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, points in (("Ada Soto", 30), ("Bo Vidal", -20)):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Date", "Name", "Change"])
            sheet.write_row(1, 0, [date(2026, 2, 1), name])
            sheet.write_formula(1, 2, f"={points}", None, points)
    original, client = Path("c/adjustments.xlsx").read_bytes(), opened()
    client.go("Adjustments")
    client.press("Keep a plain table")
    client.send(client.form("/adjustments"), member="Bo Vidal", change="5", day="2026-02-02")
    assert live(client) == {"Ada Soto": "1840", "Bo Vidal": "1775"}
    assert original in [each.read_bytes() for each in Path("c/set-aside").rglob("*.xlsx")]


def test_a_change_to_the_published_past_is_named_and_listed_once_while_it_lasts():
    two_months()
    update("2026-05")
    client = opened()
    client.go("Adjustments")
    client.send(client.form("/adjustments"), member="Ada Soto", change="5", day="2026-03-02")
    assert "in or before a published month" in client.text("notices")
    client.go("Publish")
    assert client.text("corrections").endswith("New Ada Soto 2026-03 … 2026-05 1799 1804")


def test_a_correction_of_less_than_a_point_is_shown_with_decimals():
    club('system = "elo"\nk = 20')
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update("2026-01")
    client = opened()
    client.go("Adjustments")
    client.send(client.form("/adjustments"), member="Ada Soto", change="0.25", day="2026-01-01")
    client.go("Publish")
    assert "Ada Soto 2026-01 1810.00 1810.24" in client.text("corrections")


def test_undoing_a_hiding_says_when_the_member_is_back():
    two_months()
    update()
    client = opened()
    client.send(member_form(client, "Ada Soto"), hidden="1")
    client.press("Undo")
    assert "Ada Soto will be on the lists again once you publish" in client.text("notices")


def test_a_hidden_member_who_is_removed_stays_hidden():
    two_months()
    update()
    client = opened()
    client.send(member_form(client, "Ada Soto"), hidden="1")
    client.get(f"{client.home}member/remove?member=Ada Soto")
    client.press("Remove")
    update("2026-03", "--restate")
    assert Path("c/lists/2026-03.xlsx").exists() and "ada soto" not in all_that_is_published()


def test_a_day_of_leaving_before_the_latest_list_is_shown_first():
    two_months()
    update()
    client = opened()
    client.send(member_form(client, "Ada Soto"), left="2016-03-01")
    assert "Ada Soto 1799 –" in client.text() and "2016" not in Path("c/members.csv").read_text()
    client.send(client.page.get_element_by_id("details"))
    assert "2016-03-01" in Path("c/members.csv").read_text()


def test_people_on_two_sheets_of_a_dropped_list_are_added_once():
    club(members="")
    ratings = "Name,Rating\nAda Soto,1800\nBo Vidal,1700\nBo Vidal,1500"
    write_workbook("people.xlsx", Ratings=ratings, Births="Name,Born\nAda Soto,1990\nCy Marsh,2001")
    client = opened()
    client.get(f"{client.home}files")
    client.send(client.form("/files"), ["people.xlsx"])
    rows = Path("c/members.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [row.partition(",")[0] for row in rows] == ["Ada Soto", "Bo Vidal", "Bo Vidal", "Cy Marsh"]
    assert "1990" in rows[0] and "1800" in rows[0] and "4 " in client.text("notices")


@pytest.mark.parametrize(("name", "is_said"), [("Ada Sotto", True), ("Cy Marsh", False)])
def test_a_new_member_with_nearly_anothers_name_is_pointed_out(name, is_said):
    club()
    client = opened()
    client.get(f"{client.home}members")
    client.send(client.form("/members"), name=name)
    assert ("Ada Soto has a similar name" in client.text("notices")) is is_said


def test_a_month_holds_for_the_sheets_that_had_no_date_and_can_be_changed():
    night = "White,Black,Result\nAda Soto,Bo Vidal,1-0\nCy Marsh,Di Park,0-1"
    write_workbook("Club.xlsx", First=night)
    client = found("Club.xlsx")
    client.send(client.form("/file/month"), month="2026-01")
    later = "White,Black,Result\nBo Vidal,Cy Marsh,1-0"
    write_workbook("Club.xlsx", First=f"{night}\nAda Soto,Di Park,1-0", Second=later)
    client.send(client.form("/files"), ["Club.xlsx"])
    assert "count for 2026-01, as their sheet does" in client.text("notices")
    assert update().problem("no-month")["sheet"] == "Second"
    client.go("Club.xlsx")
    client.go("First")
    assert client.page.get_element_by_id("sheet-month").fields["month"] == "2026-01"
    client.send(client.page.get_element_by_id("sheet-month"), month="2025-12")
    client.go("Second")
    client.send(client.page.get_element_by_id("sheet-month"), month="2026-02")
    assert update().errors == []
    assert [len(listed(each).players) for each in ("2025-12", "2026-02")] == [4, 4]
    assert listed("2026-02").fields("Bo Vidal", "games") == (1,)
