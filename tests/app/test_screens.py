"""What holds for every screen: nothing that is typed is lost, and no step leads nowhere."""

from pathlib import Path

import pytest

from tests.app.support import User
from tests.club.support import two_months, update
from tests.support import EXAMPLES, LIST_HEADING, SWISS, Answer, write

GAMES = LIST_HEADING + "2026-03-07,Ana Torvel,1800,Bo Lind,1800,1-0\n"
PLAIN_ELO = "Not chess? Rate by plain Elo"

CONTROLS = "input:not([type=hidden]), select, textarea, button, a[href], iframe"
UNLABELLED = """controls => controls
    .filter(each => !(each.labels?.length || each.ariaLabel || each.title || each.textContent.trim()))
    .map(each => each.outerHTML)"""


def test_in_german_every_screen_fits_a_phone_and_labels_its_controls(visit):
    two_months()
    update()
    user, seen = visit(viewport={"width": 390, "height": 800}), set()
    user.click("Try the example")
    starts = [user.page.url]
    user.open_club()
    starts.append(user.page.url)
    user.fill("header", language="de")
    while starts:
        address = starts.pop().partition("#")[0]
        # One player, member or folder stands for all.
        if (screen := address.partition("?")[0].partition("/player/")[:2]) in seen:
            continue
        seen.add(screen)
        assert user.page.goto(address).ok, address
        user.settle()
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 390, address
        assert user.page.locator(CONTROLS).evaluate_all(UNLABELLED) == [], address
        ids = user.page.locator("[id]").evaluate_all("all => all.map(each => each.getAttribute('id'))")
        assert len(ids) == len(set(ids)), address
        links = user.page.locator("a[href^='/']:not([download], [target])")
        starts += links.evaluate_all(
            "links => links.map(each => location.origin + each.getAttribute('href'))"
        )
    assert len(seen) >= 19


def mending(user, text=GAMES):
    user.choose(write("t.csv", text))
    user.go("Check and mend")


def type_in(user, cell, text):
    user.page.click(f"[data-cell={cell}]")
    user.type(text)


def name_column(user, letter, role):
    user.page.get_by_label(f"What column {letter} holds").select_option(label=role)
    user.wait()


def changes(user):
    user.go("Rating changes")
    return user.column("+/−")


def test_the_corrected_download_is_dropped_in_again(user):
    mending(user, GAMES.replace("White rating", "Elo").replace("Black rating", "Elo"))
    name_column(user, "B", "Black")
    name_column(user, "D", "White")
    before = changes(user)
    user.go("Check and mend")
    user.drop(user.download("Download the corrected table"))
    assert "t-corrected.xlsx" in user.text(".heading")
    assert user.column("+/−") == before == {"Bo Lind": "+10", "Ana Torvel": "-10"}


@pytest.mark.parametrize(
    "leave",
    [
        lambda user: user.go("Charts"),
        lambda user: user.page.click("h1"),
        lambda user: user.click("Apply", "#settings"),
        lambda user: user.fill("header", language="en") or name_column(user, "A", "Date"),
        lambda user: user.page.reload(),
        lambda user: (
            user.page.go_back() or (user.page.wait_for_selector("#players") and user.page.go_forward())
        ),
    ],
    ids=["a link", "a click", "a button", "a menu", "a reload", "back and forth"],
)
def test_a_cell_that_is_typed_in_and_left_is_entered(user, leave):
    mending(user)
    type_in(user, "F2", "0-1")
    leave(user)
    user.page.wait_for_selector("#cells, .plot")
    user.wait()
    assert changes(user) == {"Bo Lind": "+10", "Ana Torvel": "-10"}


def test_a_download_has_the_cell_and_the_setting_that_were_not_entered(user):
    mending(user)
    type_in(user, "F2", "0-1")
    user.fill("#settings", k=40)
    assert (
        Answer("rate --k 40", user.download("Download the corrected table")).column("score")["Bo Lind"] == 1
    )
    assert changes(user) == {"Bo Lind": "+20", "Ana Torvel": "-20"}


def test_a_wrong_setting_is_kept_and_can_be_discarded(user):
    mending(user)
    user.fill("#settings", k="many")
    user.go("Rating changes")
    assert "is not a number" in user.notice
    user.page.reload()
    assert user.page.input_value("#k") == "many" and "Not saved yet" in user.text("#settings")
    user.click("Discard")
    assert changes(user) == {"Ana Torvel": "+10", "Bo Lind": "-10"}


def test_a_pasted_table_outlasts_another_screen_and_language(user):
    user.page.click("#paste summary")
    user.fill(table=SWISS)
    user.click("Calculator")
    user.click("Rate")
    user.fill("header", language="es")
    assert user.page.input_value("textarea") == SWISS


def test_apply_says_what_it_did_and_undoes_nothing_of_another_tab(user):
    mending(user)
    other = User(user.page.context.new_page())
    other.page.goto(user.page.url)
    user.fill("#settings", k=40)
    user.click("Apply", "#settings")
    assert user.notice == "Done. The new ratings of 2 players have changed."
    other.fill("#settings", event_name="Hill Open")
    other.click("Apply", "#settings")
    assert (other.notice, other.text("h1")) == ("Done. No new rating has changed.", "Hill Open")
    user.click("Undo")
    assert "changed meanwhile" in user.notice
    assert changes(user) == {"Ana Torvel": "+20", "Bo Lind": "-20"}


def test_a_suggestion_for_one_rating_leaves_the_other(user):
    mending(user, "Date,White,Black,Result,Was,Black rating\n2026-03-07,Ana,Bo,1-0,1800,1900")
    user.page.get_by_role("button", name='Column "Was": White\'s rating').click()
    user.wait()
    assert changes(user) == {"Ana": "+13", "Bo": "-13"}


def test_a_menu_for_one_rating_leaves_the_other(user):
    mending(user, "Date,White,Grade,Black,Grade,Result\n2026-03-07,Ana,1800,Bo,1900,1-0")
    name_column(user, "C", "White's rating")
    assert changes(user) == {"Ana": "+13", "Bo": "-13"}


@pytest.mark.parametrize(
    ("results", "names", "ranks"),
    [
        ("Home,Away,Score\nSol,Óscar,2-2\nOwls,Bats,3-1", ["Owls", "Óscar", "Sol", "Bats"], "1224"),
        ("Pareja 1,Pareja 2,Resultado\nSol / Óscar,Bo / Cy,6-4 6-3", ["Óscar", "Sol", "Bo", "Cy"], "1133"),
    ],
    ids=["football", "padel"],
)
def test_one_button_rates_another_sport_with_ranks(user, results, names, ranks):
    assert "Padel, football" in user.text(".hero")
    user.page.click("#paste summary")
    user.fill(table=results)
    user.click("Rate it")
    user.click(PLAIN_ELO, "#verdict")
    assert list(user.column("#").items()) == list(zip(names, ranks, strict=True))
    assert user.text("h1") == "Results"


def test_the_right_file_takes_the_place_of_a_pdf(user):
    Path("scan.pdf").write_bytes(b"%PDF-1.7")
    user.drop("scan.pdf")
    assert "This is a PDF" in user.text("#problems")
    user.drop(write("t.csv", SWISS))
    assert len(user.column("New")) == 4 and "scan.pdf" not in user.text()


def test_a_drop_is_taken_on_every_screen(user):
    user.click("Calculator")
    user.drop(write("t.csv", GAMES))
    user.go("Charts")
    user.drop(write("players.csv", "Name,K\nAna Torvel,40"))
    assert changes(user) == {"Ana Torvel": "+20", "Bo Lind": "-10"}
    user.drop(write("more.csv", GAMES.replace("Bo Lind", "Cy")))
    assert user.column("+/−") == {"Ana Torvel": "+10", "Cy": "-10"}
    user.click("Rate them together")
    assert user.column("+/−") == {"Ana Torvel": "+40", "Bo Lind": "-10", "Cy": "-10"}


def test_the_report_is_completed_on_screen(user):
    user.choose(write("t.csv", SWISS.replace("Di,", "Cy,")))
    user.go("Report to FIDE")
    user.click("Enter the event's details")
    user.fill(
        event_name="Hill Open", venue="Hill", host="esp", arbiter="Zoe Wren", time_control="120 min + 30 s"
    )
    user.fill(
        first_day="2026-12-05",
        last_day="2026-12-07",
        **{f"round-{n}": f"2026-12-0{n + 4}" for n in (1, 2, 3)},
    )
    for label, values in (
        ("FIDE ID", "11 22 33 4x"),
        ("Federation", "esp ESP fra fra"),
        ("Born", "1990-02-01 1991 1992 1993"),
    ):
        for control, value in zip(user.page.get_by_label(f"{label}: ").all(), values.split(), strict=True):
            control.fill(value)
    for control in user.page.get_by_label("Sex: ").all():
        control.select_option(label="Female")
    user.click("Save")
    assert '"4x" is not a FIDE ID' in user.notice
    user.page.get_by_label("FIDE ID: ").last.fill("44")
    lines = user.download("Download the TRF").read_text("utf-8").splitlines()
    assert {"012 Hill Open", "022 Hill", "032 ESP", "052 2026/12/07", "102 Zoe Wren", "222 7200+30"} <= set(
        lines
    )
    assert [line[9:79].split() for line in lines if line.startswith("001")] == [
        ["w", "Ada", "2100", "ESP", "11", "1990/02/01"],
        ["w", "Bo", "1950", "ESP", "22", "1991"],
        ["w", "Cy", "1800", "FRA", "33", "1992"],
        ["w", "Cy", "1650", "FRA", "44", "1993"],
    ]
    assert user.page.locator("#problems .error").count() == 0


def test_norms_say_what_is_wrong_and_what_is_needed_and_print_whole(user):
    user.click("Try the example")
    user.go("Norms")
    user.fill(rounds=5)
    user.click("Apply")
    assert "has 9 rounds with results, which is more than" in user.text("#problems")
    user.fill(rounds=11)
    user.click("Apply")
    assert "2 of 2 against an average of 2115 or more" in user.text() and "(1.4.8" not in user.text()
    user.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    user.page.emulate_media(media="print")
    assert "(1.4.8" in user.text() and "Host federation" not in user.text()


def test_back_returns_to_the_place_in_a_list(user):
    user.choose(EXAMPLES / "open.xlsx")
    last = user.page.locator("#players tbody a").last
    last.scroll_into_view_if_needed()
    place = user.page.evaluate("scrollY")
    last.click()
    user.wait()
    user.page.go_back()
    user.page.wait_for_selector("#players")
    user.wait()
    assert user.page.evaluate("scrollY") == place > 0


def test_the_names_of_a_wide_table_stay_in_view(user):
    user.click("Try the example")
    user.go("Check and mend")
    user.page.locator("#cells").evaluate("sheet => sheet.scrollTo(sheet.scrollWidth, 0)")
    sheet, name = (user.page.locator(each).bounding_box() for each in ("#cells", "td:text('Ravindrel')"))
    assert sheet["x"] < name["x"] < sheet["x"] + 100


def test_a_refused_field_is_pointed_at_and_the_way_on_is_named(user):
    mending(user)
    user.go("Report to FIDE")
    user.page.get_by_label("Born: Bo Lind").fill("soon")
    user.page.get_by_label("K: Ana Torvel").fill("40")
    user.go("Rating changes")
    assert "press Discard" in user.notice
    assert user.page.locator("[aria-invalid]:focus").get_attribute("name") == "born:Bo Lind"
    user.page.get_by_label("Born: Bo Lind").fill("")
    assert changes(user) == {"Ana Torvel": "+20", "Bo Lind": "-10"}


def marked(user):
    return user.page.locator("[aria-invalid=true]").evaluate_all("all => all.map(each => each.name)")


def test_one_save_names_every_bad_field(user):
    mending(user)
    user.go("Report to FIDE")
    user.fill(host="Narnia", last_day="2026-01-01", time_control="slow", rounds="x", tiebreaks="XY")
    for label, text in (("FIDE ID: Ana", "11"), ("FIDE ID: Bo", "11"), ("K: Ana", "0"), ("Born: Bo", "soon")):
        user.page.get_by_label(label).fill(text)
    user.click("Save")
    event = ["host", "last_day", "time_control", "rounds", "tiebreaks"]
    assert marked(user) == [*event, "k:Ana Torvel", "fide_id:Bo Lind", "born:Bo Lind"]
    assert user.page.locator("#notices p").count() == 8
    user.fill(last_day="2026-03-08")
    user.page.get_by_label("FIDE ID: Ana").fill("22")
    user.click("Save")
    assert len(marked(user)) == 6


def test_every_faulty_prize_is_pointed_at(user):
    mending(user)
    user.go("Prizes")
    user.fill(**{"prize-1-name": "First", "prize-1-amount": "lots", "prize-2-amount": "5"})
    user.go("Standings")
    assert user.page.locator("[aria-invalid]:focus").get_attribute("name") == "prize-1-amount"
    assert marked(user) == ["prize-1-amount", "prize-2-name"]


def test_inserting_a_row_enters_what_was_typed_and_goes_to_the_new_row(user):
    mending(user)
    type_in(user, "F2", "0-1")
    user.click("Insert a row above")
    user.page.wait_for_selector("[data-cell=F3]:text('0-1')")
    assert user.text("#editor label") == "A2"
    assert changes(user) == {"Bo Lind": "+10", "Ana Torvel": "-10"}


def test_a_zip_of_corrected_files_is_dropped_in_again(user):
    mending(user)
    user.drop(write("list.csv", "Name,K\nAna Torvel,40"))
    user.drop(user.download("Download the corrected files (ZIP)"))
    assert "t.xlsx" in user.text(".heading")
    assert user.column("+/−") == {"Ana Torvel": "+20", "Bo Lind": "-10"}
