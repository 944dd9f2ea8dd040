"""The Club screen."""

import re
import threading
from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from elobatch.club.store.folder import Folder
from elobatch.locales.words import Words
from elobatch.model import days
from tests.app.support import HOSTILE, User, running
from tests.club.support import club, games, listed, two_months, update
from tests.support import Answer, contents, run, write

DAY, ENTERED = "2026-03-07", Path("c/results/entered/2026-03.csv")


def enter(user, white="ada", black="bo", key="1"):
    user.fill(day=DAY, white="", black="")
    user.page.focus("#white")
    user.type(f"{white}\n{black}\n{key}")


def entered():
    return [row.split(",")[1:4] for row in ENTERED.read_text("utf-8-sig").splitlines()[1:]]


def publish(user):
    user.go("Publish")
    user.click("Publish", "#preview")


def test_from_nothing_to_a_published_page_with_names_that_stay_text(user):
    script, formula = HOSTILE
    user.click("Club")
    user.fill(folder=Path.cwd())
    user.click("Go")
    user.fill(name="c")
    user.click("Start the club")
    for name in HOSTILE:
        user.fill(name=name, rating=1800)
        user.type("\n")
    user.go("Games")
    enter(user, "script", "=1")
    assert user.notice == f"Saved: {script} – {formula}, 1-0 ({DAY})."
    assert user.column("Rating", "#live") == {script: "1810", formula: "1790"}
    publish(user)
    assert listed("2026-03").column("rating") == {script: 1810, formula: 1790}
    assert not any(
        re.search(rb"(^|,)=", Path(each).read_bytes(), re.M) for each in ("c/members.csv", ENTERED)
    )
    cells = [cell for row in load_workbook(user.download("Noticeboard sheet")).active for cell in row]
    assert [cell.data_type for cell in cells if cell.value in HOSTILE] == ["s", "s"]
    with user.page.expect_popup() as opened:
        user.click("Open the members' page")
    opened.value.get_by_role("link", name=script).click()
    opened.value.reload()
    opened.value.get_by_role("link", name="show it again").click()
    expect(opened.value.get_by_role("link", name=script)).to_be_visible()
    user.click("Club")
    assert str(Path("c").resolve()) in user.text("#recent")


def test_by_touch_a_game_is_entered_changed_and_removed(visit):
    club()
    user = visit(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 800})
    user.open_club()
    user.settle()
    user.fill(day=DAY)
    for selector in ("text=Bo Vidal", "text=Ada Soto", "#result-2", "text=Enter the game"):
        user.page.locator("#game").locator(selector).tap()
    user.wait()
    assert entered() == [["Bo Vidal", "Ada Soto", "½-½"]]
    user.click("Change Bo Vidal – Ada Soto")
    user.settle()
    user.page.tap("#result-3")
    user.click("Save")
    assert entered() == [["Bo Vidal", "Ada Soto", "0-1"]]
    user.click("Remove Bo Vidal – Ada Soto")
    assert not ENTERED.exists()


def test_doubles_with_sets(user):
    club('system = "elo"', "Name\nAna\nBea\nCleo\nDora")
    user.open_club()
    user.fill(day=DAY)
    user.page.focus("#white")
    user.type("ana\nbea\ncl\ndo\nsoon\n")
    assert '"soon" is not a result' in user.notice
    user.fill(result="6-4 6-3")
    user.type("\n")
    assert user.column("Rating", "#live") == {"Ana": "1510", "Bea": "1510", "Cleo": "1490", "Dora": "1490"}


def test_by_touch_two_names_are_singles_and_four_are_two_pairs(user):
    club('system = "elo"', "Name\nAna\nBea\nCleo\nDora")
    user.open_club()
    user.fill(day=DAY)
    for names in (["Ana", "Bea", "Dora", "Dora"], ["Ana", "Bea", "Cleo", "Dora"]):
        for name in names:
            user.click(name, ".roster")
        user.fill(result="3-1")
        user.click("Enter the match")
    assert entered() == [["Ana", "Bea", "3–1"], ["Ana / Bea", "Cleo / Dora", "3–1"]]


def test_keys_that_are_typed_during_a_save_go_to_the_next_game(user):
    club()
    user.open_club()
    user.settle()
    user.fill(day=DAY)
    user.page.focus("#white")
    with Folder(Path("c")).locked(Words()):
        user.page.keyboard.type("ada\nbo\n1o")
        user.page.keyboard.press("ArrowDown")  # from Ada Soto to Bo Vidal
        user.page.keyboard.type("\nada\n5ada\nbo\n0")
    expect(user.page.locator("#entered .score")).to_have_count(3)
    assert [(white[0], result) for white, _, result in entered()] == [
        ("A", "1-0"),
        ("B", "½-½"),
        ("A", "0-1"),
    ]


def test_an_abandoned_change_reaches_no_other_game_and_the_night_stays(user):
    club(members="Name\nAda\nBo\nCy\nDi")
    user.open_club()
    for white in ("ada", "cy", "di"):
        enter(user, white)
    user.click("Change Cy – Bo")
    user.fill(white="Ada")
    user.click("Cancel")
    user.click("Remove Cy – Bo")
    assert user.page.input_value("#day") == DAY
    user.click("Change Di – Bo")
    assert user.page.input_value("#white") == "Di"
    user.page.check("#result-3")
    ENTERED.write_text("Date,White,Black,Result\n2026-03-07,Di,Bo,1-0\n2026-03-07,Cy,Ada,1-0\n")
    user.click("Save")
    assert "has changed this to: Di – Bo, 1-0" in user.notice
    user.click("Save")
    assert entered() == [["Di", "Bo", "0-1"], ["Cy", "Ada", "1-0"]]


def test_a_bad_setting_or_another_system_loses_no_setting(user):
    club('system = "elo"\nk = 32')
    before = contents("c")["club.toml"]
    user.open_club()
    user.go("Settings")
    user.fill(season_starts=13)
    user.click("Save")
    assert user.notice.startswith('The season starts in month: "13" is not possible')
    user.fill(season_starts=1, system="glicko2")
    user.click("Save")
    assert (
        user.notice.startswith('"One K for everybody" means nothing') and contents("c")["club.toml"] == before
    )
    user.fill(k="", start_rating="1.600")
    user.click("Save")
    assert Path("c/club.toml").read_text() == 'format = 1\nsystem = "glicko2"\nstart_rating = 1600\n'


def test_whoever_has_played_can_be_picked_before_any_list(user):
    club(members=None)
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    user.open_club()
    enter(user)
    assert entered() == [["Ada Soto", "Bo Vidal", "1-0"]]


def test_a_reload_keeps_a_half_entered_game(user):
    club()
    user.open_club()
    enter(user, key="")
    user.page.reload()
    user.page.check("#result-1")
    user.click("Enter the game")
    assert entered() == [["Ada Soto", "Bo Vidal", "1-0"]]


def test_two_tabs_and_a_double_click_enter_nothing_twice(user):
    club()
    user.open_club()
    other = User(user.page.context.new_page())
    other.page.goto(f"{user.page.url}?day={DAY}")
    enter(user, key="")
    user.page.check("#result-1")
    user.page.dblclick("text=Enter the game")
    user.wait()
    enter(other)
    expect(other.page.locator("#notices")).to_contain_text("entered already")
    assert entered() == [["Ada Soto", "Bo Vidal", "1-0"]]
    assert "Ada Soto – Bo Vidal" in other.text("#entered")
    assert other.page.input_value("#black") == "Bo Vidal"


def test_a_double_click_on_publish_waits_for_a_scheduled_update_and_publishes_once(user):
    two_months()
    user.open_club()
    user.go("Publish")
    with Folder(Path("c")).locked(Words()):
        user.page.dblclick("#preview button")
        expect(user.page.locator("#busy")).to_be_visible()
        assert not Path("c/lists").exists()
    job = threading.Thread(target=run, args=["club update c"])
    job.start()
    user.wait()
    job.join()
    assert run("club log c").stdout.count("Published") == 1
    assert listed("2026-02").column("rating") == {"Bo Vidal": 1801, "Ada Soto": 1799}


def test_only_what_was_previewed_is_published(user):
    two_months()
    user.open_club()
    user.go("Publish")
    games("mar", "2026-03-14,Bo Vidal,Ada Soto,1-0")
    user.click("Publish", "#preview")
    expect(user.page.locator("#notices")).to_contain_text("changed meanwhile")
    assert not Path("c/lists").exists()


def test_a_file_that_arrives_while_publish_waits_is_not_published_unseen(user):
    two_months()
    user.open_club()
    user.go("Publish")
    with Folder(Path("c")).locked(Words()):
        user.page.click("#preview button")
        expect(user.page.locator("#busy")).to_be_visible()
        games("mar", "2026-03-14,Bo Vidal,Ada Soto,1-0")
    expect(user.page.locator("#notices")).to_contain_text("changed meanwhile")
    assert not Path("c/lists").exists()
    assert not Path("c/UPDATE-FAILED.txt").exists()


def test_a_file_open_in_excel_loses_nothing(user):
    club()
    user.open_club()
    enter(user)
    mark = write("c/results/entered/.~lock.2026-03.csv#", "")
    enter(user, "bo", "ada", "5")
    assert "2026-03.csv is open in Excel or LibreOffice" in user.notice
    mark.unlink()
    user.click("Enter the game")
    assert entered() == [["Ada Soto", "Bo Vidal", "1-0"], ["Bo Vidal", "Ada Soto", "½-½"]]


def test_a_member_is_renamed_hidden_and_adjusted(user):
    two_months()
    write("c/members.csv", "Name;Phone;Rating\nAda Soto;0123;1800\nBo Vidal;0456;1800\n")
    update()
    user.open_club()
    user.go("Members")
    user.click("Ada Soto")
    user.fill(name="Bo Vidal")
    user.click("Save")
    assert "already has this name" in user.notice
    user.fill(name="Ada Marsh", hidden=True)
    user.click("Save")
    user.click("Bo Vidal")
    user.click("Adjust the rating")
    user.fill(rating=1700, change=20, day=DAY)
    user.click("Save")
    assert user.notice.startswith("Give either")
    user.fill(change="")
    user.click("Save")
    publish(user)
    assert listed("2026-03").column("rating") == {"Ada Marsh": 1799, "Bo Vidal": 1700}
    assert "Ada" not in Path("c/lists/index.html").read_text("utf-8")
    assert Path("c/members.csv").read_text("utf-8-sig").splitlines() == [
        "Name;Phone;Rating;Aliases;Hidden",
        "Ada Marsh;0123;1800;Ada Soto;yes",
        "Bo Vidal;0456;1800",
    ]


def test_a_dropped_file_is_mended_in_the_club(user):
    club()
    user.open_club()
    user.go("Files")
    user.choose(write("night.csv", "White,Black,Result\nAda Sotto,Bo Vidal,1-O!"))
    user.click("night.csv, C2", "#live")
    user.type("1-0\n")
    user.fill("#problems", month="2026-03")
    user.click("Apply", "#problems")
    user.click("Yes: Ada Soto", "#problems")
    user.go("Files")
    assert user.column("Rating", "#live") == {"Ada Soto": "1810", "Bo Vidal": "1790"}
    user.click("Set aside night.csv")
    put_away = [name for name in contents("c/set-aside") if not name.startswith("before ")]
    assert (contents("c/results"), len(put_away)) == ({}, 1)


def test_no_file_of_the_club_is_replaced_unasked_or_by_rubbish(user):
    two_months()
    before = contents("c/results")
    user.open_club()
    user.go("Files")
    user.choose(write("scan.pdf", "%PDF-1.7\n\0"))
    assert "This is a PDF" in user.notice
    user.choose(write("jan.csv", "Date,White,Black,Result\n2026-01-10,Ada Soto,Bo Vidal,0-1"))
    assert "already has a different file" in user.notice and contents("c/results") == before
    user.fill(replace=True)
    user.choose("jan.csv")
    assert list(contents("c/set-aside").values()) == [before["jan.csv"]]


def test_a_change_of_the_past_is_shown_and_confirmed_and_a_month_withdrawn(user):
    two_months()
    update()
    user.open_club()
    user.go("Settings")
    user.fill(k=40)
    user.click("Save")
    user.go("Publish")
    assert "Published ratings would move" in user.text() and not user.page.locator("#preview button").count()
    user.click("This is meant: show what would change")
    assert "Ada Soto 2026-01 1810 1820" in user.text("#corrections")
    user.click("Publish", "#preview")
    user.page.click("text=Withdraw a month")
    user.fill(month="2026-02")
    user.click("Withdraw")
    assert "Withdrew 2026-02" in user.text(".card") and "Republished 2026-01" in user.text(".card")
    assert Answer("club list c").column("rating") == {"Ada Soto": 1820, "Bo Vidal": 1780}


def test_the_month_so_far_and_the_scheduled_job(user):
    club()
    games("now", f"{days.today()},Ada Soto,Bo Vidal,1-0")
    user.open_club()
    user.go("Publish")
    assert "nothing to publish yet" in user.text("#preview")
    user.fill(through=True)
    user.click("Publish", "#preview")
    assert Answer("club list c").json["period"] == f"{days.today():%Y-%m}"
    user.click("Publish every month by itself")
    user.fill(scheduler="windows")
    assert user.page.text_content("#job").strip() == run("club schedule c --for windows").stdout.strip()


def test_a_live_list_that_is_cut_off_breaks_nothing(user):
    two_months()
    user.open_club()
    user.settle()
    user.page.add_init_script("""
        addEventListener("unhandledrejection", () => window.unhandled = true);
        Response.prototype.text = () => {
            setTimeout(() => window.cutOff = true, 50);
            return Promise.reject(new TypeError("Failed to fetch"));
        };""")
    user.page.reload()
    user.page.wait_for_function("() => window.cutOff")
    assert not user.page.evaluate("window.unhandled")


def test_bad_settings_are_named_and_a_folder_given_at_the_start_is_opened(visit):
    club("kk = 20")
    with running("c") as (_, address):
        user = visit(address)
        assert "There is no setting `kk`" in user.text("#problems")
        club('name = "Hill"')
        user.page.reload()
        assert user.text("h1") == "Hill"


def test_the_app_asks_which_alphabet_a_table_has(user):
    club(members=None)
    table = write("c/members.csv", "Name,Rating\nPaweł Nowak,1800\nBo Vidal,1700\n", "cp1250")
    user.open_club()
    user.go("Members")
    user.click("Bo Vidal")
    user.fill(name="Łukasz Wrona")
    user.click("Save")
    user.click("Paweł Nowak (cp1250)")
    user.fill(name="Łukasz Wrona")
    user.click("Save")
    assert "Paweł Nowak,1800" in table.read_text("cp1250")
    assert "Łukasz Wrona,1700" in table.read_text("cp1250")


def test_an_answer_is_kept_in_the_clubs_recipe(user):
    club()
    games(
        "ladder",
        "2026-01-10,Ada Soto,Bo Vidal",
        "2026-01-17,Bo Vidal,Ada Soto",
        "2026-01-24,Ada Soto,Bo Vidal",
        heading="Dia,Uno,Otro",
    )
    user.open_club()
    user.go("Publish")
    user.page.get_by_role("button", name='Column "Uno": Winner').click()
    user.wait()
    assert 'winner = "Uno"' in Path("c/recipe.toml").read_text("utf-8")
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}
