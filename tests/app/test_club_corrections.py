"""Whatever is entered in a club can be corrected, removed and undone, in a real browser."""

from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from elobatch.model import days
from tests.app.support import User
from tests.app.test_club import DAY, ENTERED, enter, entered, publish
from tests.club.support import all_that_is_published, club, games, listed, two_months, update
from tests.support import contents, run, write

FOUR = "Name,Rating\nAda,1800\nBo,1800\nCy,1800\nDi,1800"


def second_tab(user):
    other = User(user.page.context.new_page())
    other.page.goto(user.page.url)
    return other


def live(user, heading="Rating"):
    return user.column(heading, "#live")


def open_member(user, label):
    user.go("Members")
    user.click(label, "#members")


def test_a_change_that_conflicts_stays_a_change_with_its_values(user):
    club(members=FOUR)
    user.open_club()
    enter(user)
    enter(user, "cy", "di")
    user.click("Change Cy – Di")
    other = second_tab(user)
    other.page.check("#result-2")
    user.page.check("#result-3")
    user.click("Save")
    user.click("Remove Ada – Bo")
    other.click("Save")
    assert "has changed this to: Cy – Di, 0-1" in other.notice and entered() == [["Cy", "Di", "0-1"]]
    assert other.text("h2").startswith("Change this game") and other.page.is_checked("#result-2")
    other.click("Save")
    assert entered() == [["Cy", "Di", "½-½"]]


def test_an_unrelated_save_is_no_conflict(user):
    club(members=FOUR)
    user.open_club()
    enter(user)
    enter(user, "cy", "di")
    entering, changing, member = (second_tab(user) for _ in range(3))
    changing.click("Change Cy – Di")
    open_member(member, "Di")
    user.click("Remove Ada – Bo")
    open_member(user, "Ada")
    user.fill(group="Juniors")
    user.click("Save")
    enter(entering, "bo", "cy")
    changing.page.check("#result-3")
    changing.click("Save")
    member.fill(group="Women")
    member.click("Save")
    assert entered() == [["Cy", "Di", "0-1"], ["Bo", "Cy", "1-0"]]
    assert "Ada Juniors" in member.text("#members") and "Di Women" in member.text("#members")


def test_a_change_of_a_game_that_another_tab_removed_can_enter_it_again(user):
    club()
    user.open_club()
    enter(user)
    other = second_tab(user)
    other.click("Change Ada Soto – Bo Vidal")
    other.page.check("#result-3")
    user.click("Remove Ada Soto – Bo Vidal")
    other.click("Save")
    assert "has removed this" in other.notice and not ENTERED.exists()
    other.click("Save")
    assert entered() == [["Ada Soto", "Bo Vidal", "0-1"]]


def test_a_blitz_game_leaves_the_months_earlier_games_standard(user):
    club()
    user.open_club()
    enter(user)
    user.go("Settings")
    user.fill(separate_pools=True)
    user.click("Save")
    assert "Separate lists for standard, rapid and blitz: yes" in user.text("#undo")
    user.go("Games")
    user.fill(pool="blitz")
    enter(user, "bo", "ada")
    publish(user)
    ratings = {(each["pool"], each["name"]): each["rating"] for each in listed("2026-03").json["players"]}
    assert (ratings["standard", "Ada Soto"], ratings["blitz", "Ada Soto"]) == (1810, 1790)


def test_the_exact_name_wins(user):
    club(members="Name,Aliases\nDan Smithers,\nDaniel Smith,\nDan Smith,\nAl Roberts,\nRobert Marsh,Rob")
    user.open_club()
    enter(user, "dan smith", "rob")
    enter(user, "smith, daniel", "dan smithe")
    assert [row[:2] for row in entered()] == [["Dan Smith", "Robert Marsh"], ["Daniel Smith", "Dan Smithers"]]


def test_names_are_picked_as_the_engine_matches_them(user):
    club(members="Name\nSøren Dahl\nAoife O'Brien\nJürgen Weiß\nAda Soto")
    user.open_club()
    enter(user, "soren", "o’brien")
    enter(user, "juergen weiss", "ada")
    assert [row[:2] for row in entered()] == [["Søren Dahl", "Aoife O'Brien"], ["Jürgen Weiß", "Ada Soto"]]


def test_a_retirement_a_walkover_and_a_missing_partner(user):
    club('system = "elo"', "Name\nAna\nBea\nCleo\nDora")
    user.open_club()
    user.fill(day=DAY)
    user.page.focus("#white")
    user.type("ana\nbea\ncl\n\n6-3 2-1 ret.\n")
    assert user.notice.startswith("Cleo has no partner")
    user.page.fill("#black-partner", "Dora")
    user.click("Enter the match")
    assert 'Choose who retired under "How it ended"' in user.notice
    user.fill(ending="white_retired")
    user.click("Enter the match")
    assert live(user) == {"Cleo": "1510", "Dora": "1510", "Ana": "1490", "Bea": "1490"}
    user.click("Change Ana / Bea – Cleo / Dora")
    assert user.page.input_value("#ending") == "white_retired"
    user.fill(ending="black_absent", result="")
    user.click("Save")
    assert set(live(user).values()) == {"1500"} and "Away did not turn up" in user.text("#entered")


def test_a_member_who_has_left_can_be_picked_and_is_named_so(user):
    club(members="Name,Left\nAda Soto,\nBo Vidal,\nCy Tan,2026-01-31")
    user.open_club()
    assert user.text(".roster") == "Ada Soto Bo Vidal"
    enter(user, "cy", "bo")
    assert "Cy Tan left on 2026-01-31" in user.notice and entered() == [["Cy Tan", "Bo Vidal", "1-0"]]


def test_a_mistyped_year_is_named_and_leads_to_its_game(user):
    two_months()
    update()
    user.open_club()
    enter(user, key="")
    user.page.check("#result-1")
    for day in ("0026-03-07", f"{days.today().year + 1}-03-07"):
        user.fill(day=day)
        user.click("Enter the game")
        assert "Check the year" in user.notice
    user.fill(day="2025-03-07")
    user.click("Enter the game")
    assert "If the year is mistyped" in user.text("#long-ago")
    user.click("Change this game", "#live")
    user.fill(day=DAY)
    user.click("Save")
    assert list(contents("c/results/entered")) == ["2026-03.csv"] and live(user)["Ada Soto"] == "1809"


def test_change_on_a_row_far_down_shows_the_form(user):
    club(members=FOUR)
    write(ENTERED, "\n".join(["Date,White,Black,Result", f"{DAY},Cy,Di,1-0", *[f"{DAY},Ada,Bo,1-0"] * 40]))
    user.open_club()
    user.fill("#entered", month="2026-03")
    user.click("Change Cy – Di")
    assert user.page.input_value("#white") == "Cy"
    assert 0 < user.page.locator("#white").bounding_box()["y"] < user.page.viewport_size["height"]


def test_a_mistyped_rating_and_birth_year_are_corrected_after_a_preview(user):
    club("", "Name,Rating,Birth year\nAda Soto,1800,1990\nBo Vidal,2800,1914")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    user.open_club()
    open_member(user, "Bo Vidal")
    before = Path("c/members.csv").read_bytes()
    user.fill(rating=1800, birth_year=2014, name="Bo Vidall")
    user.click("Save")
    assert user.column("New", "#effect") == {"Bo Vidal": "1780", "Ada Soto": "1810"}
    assert Path("c/members.csv").read_bytes() == before
    user.click("Save this change")
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Bo Vidall": 1780}


def test_a_member_entered_twice_is_merged_and_one_entered_by_mistake_removed(user):
    club(members="Name,Rating\nAdda,1500\nAda Soto,1800\nBo Vidal,1800\nTest,1000")
    games("jan", "2026-01-10,Adda,Bo Vidal,1-0")
    write("c/adjustments.csv", "Date,Name,Change\n2026-01-01,Test,5")
    update()
    user.open_club()
    open_member(user, "Adda")
    user.fill(into="Bo Vidal")
    user.click("Merge…")
    assert "cannot be done" in user.text("#effect") and not user.page.locator("#effect button").count()
    user.click("Cancel")
    user.fill(into="Ada Soto")
    user.click("Merge…")
    assert user.column("New", "#effect") == {"Adda": "–", "Ada Soto": "1810", "Bo Vidal": "1790"}
    user.click("Merge them")
    user.click("Test", "#members")
    user.click("Remove this member…")
    user.click("Remove", "#effect")
    assert list(user.column("Start", "#members")) == ["Ada Soto", "Bo Vidal"]
    assert update(options="--restate").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}


def test_hiding_takes_effect_says_so_and_can_be_undone(user):
    two_months()
    update()
    user.open_club()
    open_member(user, "Bo Vidal")
    user.fill(hidden=True)
    user.click("Save")
    assert "Bo Vidal is hidden" in user.notice and "vidal" not in all_that_is_published()
    assert user.column("Rank", "#members") == {"Ada Soto": "1", "Bo Vidal": ""}
    user.go("Games")
    assert live(user, "#") == {"Ada Soto": "1"} and "not published: Bo Vidal 1801" in user.text("#live")
    user.go("Publish")
    assert user.column("#", "#list") == {"Ada Soto": "1"}
    user.click("Undo")
    user.click("Publish", "#preview")
    assert "Bo Vidal" in Path("c/lists/latest.csv").read_text("utf-8")


def test_a_namesake_has_their_own_rating_and_is_told_apart(user):
    two_months()
    update()
    user.open_club()
    user.page.focus("#white")
    user.type("ada\nbo\n5")
    user.go("Members")
    user.fill(name="Ada Soto", rating=1400)
    user.click("Add")
    user.fill(joined=date.today())
    user.click("Yes, add a namesake")
    published = user.column("Published", "#members")
    assert published == {"Ada Soto (A1)": "1799", "Ada Soto (A2)": "–", "Bo Vidal": "1801"}
    user.go("Games")
    user.page.focus("#white")
    user.type("a2\na1\n0")
    assert live(user) == {"Bo Vidal": "1801", "Ada Soto (A1)": "1801", "Ada Soto (A2)": "1398"}
    assert "Ada Soto (A2) – Ada Soto (A1)" in user.text("#entered")
    assert "Ada Soto (A1) – Bo Vidal" in user.text("#entered")


def test_an_adjustment_in_a_month_with_no_games_shows_and_can_be_changed(user):
    two_months()
    user.open_club()
    user.go("Adjustments")
    user.fill(member="Ada Soto", change=50)
    user.click("Save")
    assert live(user)["Ada Soto"] == "1849"
    user.click("Change Ada Soto")
    user.fill(change=5)
    user.click("Save")
    assert live(user)["Ada Soto"] == "1804"
    user.click("Remove Ada Soto")
    assert live(user)["Ada Soto"] == "1799"
    user.click("Undo")
    assert live(user)["Ada Soto"] == "1804"


def test_a_file_that_was_set_aside_comes_back(user):
    club()
    games("2026-01/night", "Ada Soto,Bo Vidal,1-0", heading="White,Black,Result")
    before = contents("c/results")
    user.open_club()
    user.go("Files")
    for way_back in ("Undo", "Put back 2026-01/night.csv"):
        user.click("Set aside 2026-01/night.csv")
        assert contents("c/results") == {}
        user.click(way_back)
        assert contents("c/results") == before


@pytest.mark.parametrize(
    ("file", "text", "button"),
    [
        ("club.toml", 'k = 20\nsystem = "fidee"', 'Write "fide"'),
        ("club.toml", "k = 20\nname = Hill", "Do without this line"),
        ("recipe.toml", '[[table]]\nfille = "jan.csv"\nlayout = "skip"', 'Write "file"'),
        ("recipe.toml", "[[table]\n", "Do without this line"),
    ],
)
def test_a_typo_in_the_settings_or_the_recipe_is_mended_on_screen(user, file, text, button):
    club()
    user.open_club()
    write(f"c/{file}", text)
    user.go("Members")
    user.click(button)
    enter(user)
    assert live(user) == {"Ada Soto": "1810", "Bo Vidal": "1790"}


def test_a_dropped_list_of_members_goes_into_the_members_table(user):
    club(members="Name,Rating\nAda Soto,1800\nBo Vidal,")
    book = Workbook()
    for row in (["Our members"], ["Name", "Phone", "Elo", "Born"], ["Ada Soto", "0123", 1850, 1990]):
        book.active.append(row)
    for row in (["Vidal, Bo", "0456", 1700, 2012], ["Cy Tan", "0789", 1600, None]):
        book.active.append(row)
    book.save("people.xlsx")
    user.open_club()
    user.go("Files")
    user.choose("people.xlsx")
    assert "list of members: 3 in all. New: Cy Tan." in user.notice and "kept, for: Ada Soto" in user.notice
    assert user.column("Start", "#members") == {"Ada Soto": "1800", "Bo Vidal": "1700", "Cy Tan": "1600"}
    user.go("Files")
    user.fill(replace=True)
    user.choose("people.xlsx")
    assert Path("c/members.csv").read_text("utf-8-sig").splitlines() == [
        "Name,Rating,Birth year",
        "Ada Soto,1850,1990",
        "Bo Vidal,1700,2012",
        "Cy Tan,1600",
    ]
    assert not Path("c/results").exists()


def test_a_members_workbook_with_formulas_gives_way_to_a_plain_table(user):
    club(members=None)
    book = Workbook()
    for row in (
        ["Name", "Rating", None],
        ["Ada Soto", 1800, None],
        ["Bo Vidal", 1700, None],
        [None, None, "=1"],
    ):
        book.active.append(row)
    book.save("c/members.xlsx")
    original = Path("c/members.xlsx").read_bytes()
    user.open_club()
    user.go("Members")
    user.click("Keep a plain table")
    user.fill(name="Cy Tan")
    user.click("Add")
    assert user.column("Start", "#members") == {"Ada Soto": "1800", "Bo Vidal": "1700", "Cy Tan": "–"}
    assert original in contents("c/set-aside").values()


def test_the_rounds_of_a_long_event_are_dated_on_its_card(user):
    club()
    rows = "Round,White,Black,Result\n1,Ada Soto,Bo Vidal,1-0\n2,Bo Vidal,Ada Soto,1-0"
    write("c/results/cup.csv", f"Cup\nStart: 2026-01-10\nEnd: 2026-02-14\n\n{rows}")
    user.open_club()
    user.go("Publish")
    user.fill(round=1, day="2026-01-10")
    user.click("Apply")
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}


def test_a_spelling_that_was_joined_by_mistake_is_parted_again(user):
    club(members="Name,Rating,Aliases\nAda Soto,1800,Ada Sotto\nBo Vidal,1800,")
    games("jan", "2026-01-10,Ada Sotto,Bo Vidal,1-0")
    user.open_club()
    open_member(user, "Ada Soto")
    user.fill(aliases="")
    user.click("Save")
    assert "would be nobody's: Ada Sotto" in user.text("#effect")
    user.click("Save this change")
    user.go("Games")
    user.click("No, a new member", "#live")
    assert live(user) == {"Ada Soto": "1800", "Bo Vidal": "1783", "Ada Sotto": "1517"}


def test_a_spoilt_table_of_the_clubs_own_is_named_on_its_screen_and_can_be_set_aside(user):
    club(members="\0\1")
    month = f"c/results/entered/{days.today():%Y-%m}.csv"
    for file in (month, "c/adjustments.csv"):
        write(file, "one,two\n1,2")
    user.open_club()
    for tab in ("Games", "Adjustments"):
        user.go(tab)
        user.click("Set aside", "#unreadable")
    user.go("Members")
    user.click("Set aside: members.csv")
    user.go("Members")
    user.choose(write("people.csv", FOUR), label="Take members from a spreadsheet")
    assert list(user.column("Start", "#members")) == ["Ada", "Bo", "Cy", "Di"]


def test_a_new_club_takes_its_members_from_a_spreadsheet(user):
    run("club init c --lang es")
    user.open_club()
    user.go("Members")
    user.choose(write("people.csv", FOUR), label="Take members from a spreadsheet")
    assert user.column("Start", "#members") == dict.fromkeys(["Ada", "Bo", "Cy", "Di"], "1800")


def test_what_awaits_a_confirmation_is_kept_until_it_is_saved_or_cancelled(user):
    two_months()
    user.open_club()

    def typed_rating():
        user.go("Games")
        open_member(user, "Ada Soto")
        return user.page.input_value("#rating")

    assert typed_rating() == "1800"
    for button, rating in ((1, "1800"), (0, "1600")):  # Cancel, and then save.
        user.fill(rating="1600")
        user.page.click("#details button")
        user.page.wait_for_selector("#effect")
        user.fill(group="Juniors")
        assert (typed_rating(), user.page.input_value("#group")) == ("1600", "Juniors")
        user.page.click("#details .row button")
        user.page.wait_for_selector("#effect")
        user.fill(group="Seniors")
        user.page.locator("#effect .remedies > *").nth(button).click()
        user.page.wait_for_selector("#effect", state="detached")
        assert (typed_rating(), user.page.locator(".unsaved").count()) == (rating, 0)

    user.go("Members")
    user.fill(name="Bo Vidal", rating="1234")
    user.click("Add")
    user.go("Games")
    user.go("Members")
    assert user.page.input_value("#rating") == "1234"


def test_one_name_too_many_begins_another_game(user):
    club(members=FOUR)
    user.open_club()
    user.page.check("#result-1")
    for name in ("Ada", "Bo", "Cy", "Di"):
        user.click(name, ".roster")
    assert user.page.locator("[name=result]:checked").count() == 0
    assert [each.input_value() for each in user.page.locator("[data-member]").all()] == ["Cy", "Di"]
