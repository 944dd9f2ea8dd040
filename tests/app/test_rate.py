"""The Rate and Calculator screens."""

import csv
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.app.support import HOSTILE
from tests.support import EXAMPLES, LIST_HEADING, SWISS, Answer, run, write


def signed(change):
    return "" if change is None else f"{change:+}" if change else "0"


@pytest.mark.parametrize("name", ["open.xlsx", "international.csv"])
def test_the_figures_and_downloads_are_the_commands(user, name):
    answer = Answer("rate -o out.xlsx", EXAMPLES / name)
    user.choose(EXAMPLES / name)
    assert user.column("+/−") == {name: signed(each) for name, each in answer.column("change").items()}
    assert user.column("New") == {
        name: str(each or "–") for name, each in answer.column("new_rating").items()
    }
    shown, written = map(load_workbook, (user.download("Download for Excel"), "out.xlsx"))
    assert (shown.sheetnames, list(shown.active.values)) == (written.sheetnames, list(written.active.values))
    for suffix, tab, label in (
        ("csv", "Rating changes", "CSV"),
        ("trf", "Report to FIDE", "Download the TRF"),
    ):
        run(f"rate -o out.{suffix}", EXAMPLES / name)
        user.go(tab)
        assert user.download(label).read_bytes() == Path(f"out.{suffix}").read_bytes()


def test_the_example_is_sorted_searched_and_explained(user):
    user.click("Try the example")
    user.click("+/−")
    assert list(user.column("Rating"))[:2] == ["Ferrandel, Joan", "Okonbe, Tunde"]
    user.fill(q="tunde OKÓN")
    user.page.reload()
    assert user.column("+/−") == {"Okonbe, Tunde": "+23"}
    user.click("Okonbe, Tunde")
    assert user.column("+/−", "main table")["Tessarin, Livio"] == "+14.20"
    assert "rounded to +23" in user.text() and "Made, and counts as 9 games" in user.text()
    user.go("Charts")
    assert user.page.locator(".plot circle").count() == 16
    user.go("Norms")
    assert "IM Okonbe, Tunde Made" in user.text()


def test_the_wall_sheet_is_the_table_alone(user):
    user.click("Try the example")
    user.page.emulate_media(media="print")
    printed = user.text("body")
    assert printed.startswith("Riverside International 2026") and "Arrizondo, Unai" in printed
    assert not any(text in printed for text in ("Quit", "Download", "Charts", "worth checking"))


PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "t.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_table_is_pasted_or_dropped(user):
    for script in (PASTE, DROP):
        user.page.evaluate(script, SWISS.replace(",", "\t"))
        user.page.wait_for_selector("#players")
        assert user.column("+/−") == {"Ada": "+1", "Bo": "+7", "Cy": "-7", "Di": "-1"}
        user.click("Rate")
    assert "t.csv Pasted table.txt" in user.text()


def test_a_folder_is_one_period(user):
    write("march/a.csv", LIST_HEADING + "2026-03-01,Ada,1800,Bo,1800,1-0")
    write("march/more/b.csv", LIST_HEADING + "2026-03-08,Ada,1800,Bo,1800,1-0")
    write("march/~$a.xlsx", "Excel's mark of an open file")
    user.choose("march", label="Choose a folder")
    assert user.column("+/−") == {"Ada": "+20", "Bo": "-20"}
    assert user.download("CSV").name == "march-rated.csv"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.xlsx", (EXAMPLES / "open.xlsx").read_bytes()[:3000], "damaged or cut short"),
        ("scan.pdf", b"%PDF-1.7\n\0\0", "This is a PDF"),
        ("empty.csv", b"", "The file is empty"),
        ("wide.csv", b"a," * 3000, "2,000 columns"),
    ],
    ids=["damaged", "wrong", "empty", "huge"],
)
def test_a_bad_file_gives_its_cause_and_the_app_goes_on(user, name, content, cause):
    Path(name).write_bytes(content)
    user.choose(name)
    assert cause in user.text("#problems")
    user.click("Rate")
    user.choose(write("t.csv", SWISS))
    assert len(user.column("New")) == 4


def test_a_file_over_the_limit_is_not_even_sent(user):
    with Path("huge.csv").open("wb") as file:
        file.truncate(3 * 1024**3)
    user.choose("huge.csv")
    assert "over the limit of 2 GB" in user.notice


def test_names_stay_text(user):
    script, formula = HOSTILE
    user.choose(write("<b>t.csv", f"{LIST_HEADING}2026-03-01,{script},1800,{formula},1900,1-0"))
    assert list(user.column("New")) == [script, formula]
    user.click(script)
    assert formula in user.text("table")
    user.go("Charts")
    assert script in user.text() and formula in user.text()
    cells = [cell for row in load_workbook(user.download("Download for Excel")).active for cell in row]
    assert [cell.data_type for cell in cells if cell.value in HOSTILE] == ["s", "s"]
    with user.download("CSV").open(encoding="utf-8-sig") as file:
        assert {f"'{formula}", script} <= {cell for row in csv.reader(file) for cell in row}
    user.go("Check and mend")
    assert set(Answer("rate", user.download("Download the corrected table")).players) == set(HOSTILE)


def test_the_calculator(user):
    user.click("Calculator")
    for system, change in (("fide", "+18.40"), ("elo", "+18.18")):
        user.fill(system=system)
        frame = user.page.frame_locator("iframe")
        frame.get_by_label("Your rating").fill("1500")
        frame.get_by_label("Opponent's rating").fill("1900")
        frame.get_by_label("Result").select_option(label="win")
        expect(frame.locator("body")).to_contain_text(change)


def test_the_language_follows_the_browser_and_then_the_switch(visit):
    user = visit(locale="de-AT")
    user.page.locator("form[action$=example] button").click()
    user.wait()
    assert "72 Partien" in user.text()
    user.fill("header", language="es")
    user.page.reload()
    assert "72 partidas" in user.text() and "6,74" in user.text()
    assert "Partidas" in load_workbook(user.download(user.text(".heading .primary"))).sheetnames


def test_a_players_page_shows_the_months_and_their_course(user):
    rows = (f"2026-0{month}-07,Ana Torvel,1800,Bo Lind,1800,1-0\n" for month in (1, 2, 4))
    user.choose(write("t.csv", "Date,White,White rating,Black,Black rating,Result\n" + "".join(rows)))
    user.click("Ana Torvel")
    assert "April 2026 1820 20? 1 1 +10 1830" in user.text("#months")
    assert user.page.locator(".plot circle").all_text_contents() == [
        "At the start · 1800",
        "January 2026 · 1810",
        "February 2026 · 1820",
        "April 2026 · 1830",
    ]
