"""index.html and calculator.html in a real browser."""

import random
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.club.support import club, games, two_months, update
from tests.support import Answer, run, write

HOSTILE = "<script>alert(1)</script>"
LONG = "Wolfeschlegelsteinhausenbergerdorff Fernández de la Torre"


@pytest.fixture
def visit(browser):
    noise = []

    def open_page(path="c/lists/index.html", fragment="", **options):
        page = browser.new_page(**options)
        page.set_default_timeout(5000)
        page.on("request", lambda request: request.url.startswith("file:") or noise.append(request.url))
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda what: noise.append(what))
        page.goto(Path(path).resolve().as_uri() + fragment)
        return page

    yield open_page
    assert noise == []


@pytest.fixture
def hill():
    members = (
        f"Name,Rating,Birth year,Group\nZoë Ávila,1900,2012,Juniors\n{HOSTILE},1800,,\n{LONG},1700,,Juniors"
    )
    club('name = "<b>Hill</b>"', members)
    games(
        "a",
        f"2026-01-10,Zoë Ávila,{HOSTILE},0-1",
        f"2026-02-10,{LONG},{HOSTILE},1-0",
        f"2026-02-11,{HOSTILE},Zoë Ávila,½-½",
    )
    write("c/history.csv", "Name,2024-06,Dec 2024\nZoë Ávila,1950,1890")
    write("c/adjustments.csv", f"Date,Name,Change,Reason\n2026-02-01,{LONG},5,</script>")
    assert update().problems == []


def names(page):
    return page.locator("main tbody a").all_inner_texts()


def rows(page):
    return [" ".join(text.split()) for text in page.locator("main tbody tr:visible").all_inner_texts()]


def go(page, name):
    page.get_by_role("link", name=name).first.click()
    page.evaluate("show()")  # without waiting for the address to change


def test_text_stays_text_and_nothing_shows_an_age(visit, hill):
    page = visit()
    assert (page.inner_text("h1"), names(page)) == ("<b>Hill</b>", ["Zoë Ávila", HOSTILE, LONG])
    assert "+5 </script>" in rows(page)[2]
    assert all(
        "2012" not in text for text in (page.content(), Path("c/lists/calculator.html").read_text("utf-8"))
    )
    assert page.evaluate("data.games.tenths") == []


def test_sorting_searching_groups_and_past_months(visit, hill):
    page = visit()
    page.get_by_role("button", name="+/−").click()
    assert names(page) == [LONG, "Zoë Ávila", HOSTILE]
    page.fill("#search", "avila, zoe")
    assert names(page) == ["Zoë Ávila"]
    page.fill("#search", "")
    page.get_by_label("Group").select_option("Juniors")
    assert [row[0] for row in rows(page)] == ["1", "2"]
    # She lost at K 40, expecting .64.
    assert rows(visit(fragment="#list/2026-01"))[0] == "1 Zoë Ávila 1874 -26 1"


def test_a_corrected_month_takes_the_place_of_its_first_revision(visit):
    two_months()
    update()
    games("feb", "2026-02-14,Bo Vidal,Ada Soto,0-1")
    for through in ("2026-02", "2026-03"):
        update(through)
        page = visit(fragment="#list/2026-02")
        assert rows(page) == ["1 Ada Soto 1819 +9 1", "2 Bo Vidal 1781 -9 1"]
        go(page, "Ada Soto")
        assert page.inner_text("#record") == "2 · 0 · 0"


def test_past_months_close_up_around_a_hidden_member_and_keep_their_remarks(visit):
    club(
        'k = 20\nnewcomers = "fide"',
        "Name,Rating,Hidden,Left\nAda,1900,yes\nBo,1800,,2026-01-31\nCy,1800\nDi,1700\nEd",
    )
    games("jan", "2026-01-10,Bo,Cy,½-½")
    update()
    *ranked, unrated = rows(visit(fragment="#list/2026-01"))
    assert [row.split()[:3] for row in ranked] == [
        ["1", "Bo", "1800"],
        ["1", "Cy", "1800"],
        ["3", "Di", "1700"],
    ]
    assert unrated.startswith("Ed unrated")
    book = load_workbook("c/lists/latest.xlsx")
    (chart,) = book.active._charts
    assert len(chart.series) == 2  # Cy and Di: not Bo, who has left
    months = list(book["All months"].values)[4:]
    assert months == [("Cy", 1800, 1800), ("Di", 1700, 1700), ("Ed", None, None), ("Bo", 1800, None)]


def test_the_months_games_and_the_season(visit, hill):
    page = visit()
    go(page, "Games")
    assert rows(page) == [f"{HOSTILE} ½ : ½ Zoë Ávila", f"{LONG} 1 : 0 {HOSTILE}"]
    go(page, "Season")
    assert f"Most active: {HOSTILE}, 3 games" in page.locator(".award").all_inner_texts()


def test_a_members_record_fits_a_phone_and_links_to_opponents(visit, hill):
    page = visit(viewport={"width": 340, "height": 640})
    heights = [each.bounding_box()["height"] for each in page.locator("main tbody a").all()]
    assert len(set(heights)) == 1
    go(page, "Zoë Ávila")
    assert (page.inner_text("#peak"), page.inner_text("#record")) == ("1950", "0 · 1 · 1")
    assert page.evaluate("ratingsOf(members[0]).map(each => each.rating)")[:4] == [1950, 1890, 1900, 1874]
    assert rows(page)[0] == f"{HOSTILE} 0 1 1"
    assert rows(page)[2] == f"{HOSTILE} 2026-01-10 · a 1800 0"
    go(page, HOSTILE)
    assert page.inner_text("h2") == HOSTILE
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_search_box_has_room_for_its_hint_on_a_phone(visit, language):
    club(f'lang = "{language}"', "Name,Rating,Group\nAda Soto,1800,U12\nBo Vidal,1800,")
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update()
    page = visit()
    search = page.locator("#search")
    search.fill(search.get_attribute("placeholder"))
    for width in range(320, 480, 10):
        page.set_viewport_size({"width": width, "height": 640})
        assert search.evaluate("box => box.scrollWidth <= box.clientWidth"), width


def test_without_scripts_there_is_still_the_list(visit, hill):
    assert rows(visit(java_script_enabled=False))[0].startswith("1 Zoë Ávila")


def test_a_doubles_match_is_one_line_with_its_score(visit):
    club('system = "elo"', None)
    games("a", *["2026-01-10,Ana / Eva,Ben / Leo,4-6 3-6"] * 2)
    update("2026-01")
    assert rows(visit(fragment="#games")) in (
        [f"{side} 4-6 3-6 Ben Leo"] * 2 for side in ("Ana Eva", "Eva Ana")
    )


def calculate(page, own, games):
    page.get_by_role("button", name="Start again").click()
    page.locator("[name=who]").first.fill(str(own))
    for number, game in enumerate(games):
        if number:
            page.get_by_role("button", name="Add a").click()
        for name, value in game.items():
            control = page.locator(".game").last.locator(f"[name={name}]")
            control.select_option(str(value)) if name in ("score", "home") else control.fill(str(value))
    return float(page.inner_text("#change")), int(page.inner_text("#new-rating"))


@pytest.mark.parametrize(
    "options", ["--k 40", "--k 20 --pool blitz", "--system elo --k 24.5", "--system glicko2"]
)
def test_the_calculator_gives_the_librarys_figures(visit, options):
    run(f"calc --page calc.html {options}")
    page, chance = visit("calc.html"), random.Random(options)
    for own, count in ((1850, 1), (2700, 4), (2000, 18 if "40" in options else 3)):
        games = [
            {"who": chance.randint(1500, 2800), "score": chance.choice([0, 0.5, 1])} for _ in range(count)
        ]
        (player,) = Answer(
            f"calc {own} {options}", *(f"{each['who']}:{each['score']}" for each in games)
        ).json["players"]
        assert calculate(page, own, games) == (
            pytest.approx(player["change_exact"], abs=0.0051),
            player["new_rating"],
        )


def test_a_deviation_has_no_thousands(visit):
    run("calc --page calc.html --system glicko2")
    page = visit("calc.html")
    close, exact, unknown = (
        calculate(page, 1500, [{"who": 1500, "score": 1, "deviation": each}]) for each in ("60.001", 60, 350)
    )
    assert close == exact != unknown


def test_a_deviation_that_cannot_be_read_gives_a_message_and_no_figure(visit):
    run("calc --page calc.html --system glicko2")
    page = visit("calc.html")
    calculate(page, 1500, [{"who": 1700, "score": 1, "deviation": 60}])
    assert "New rating" in page.inner_text("main")
    for typed in ("6O", "±60", "0"):
        page.fill(".game [name=deviation]", typed)
        assert page.inner_text(".game p").startswith("Type a deviation")
        assert "New rating" not in page.inner_text("main")


def test_the_calculator_reads_a_rating_as_a_results_file_does(visit):
    run("calc --page calc.html --system elo --k 20")
    page = visit("calc.html")
    for written in ("1.500", "1,500", "1 500", "1500,0", "1.500,0"):
        assert calculate(page, 1500, [{"who": written, "score": 1}]) == (10, 1510)


def test_the_calculator_asks_for_k_knows_the_members_and_remembers(visit, hill):
    page = visit("c/lists/calculator.html")
    ratings = Answer("club list c").column("rating")
    assert calculate(page, "zoe avila", [{"who": ratings["Zoë Ávila"], "score": 1}])[0] == 10
    assert page.locator(".loss-worth").inner_text().endswith("-10.0")
    for question, k in (("junior", "40"), ("master", "10")):
        page.check(f"[name={question}]")
        assert page.inner_text("#k") == k
    page.reload()
    page.get_by_role("link", name="→").click()
    assert (page.inner_text("#k"), page.inner_text("#change")) == ("10", "+5.00")


def test_a_leagues_calculator_has_home_advantage_and_the_margin(visit):
    club('system = "elo"\nk = 20\nhome_advantage = 100\nmargin = true')
    games("a", "2026-01-10,Ada Soto,Bo Vidal,0-3")
    change = update("2026-01").players["Bo Vidal"]["change"]
    found, _ = calculate(
        visit("c/lists/calculator.html"), 1800, [{"who": 1800, "score": 1, "home": -1, "margin": 3}]
    )
    assert found == pytest.approx(change, abs=0.0051)
