"""index.html and calculator.html in a real browser."""

import random
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from elobatch.model import days
from tests.app.support import User, running
from tests.club.support import all_that_is_published, club, games, listed, two_months, update
from tests.support import Answer, run, write

SITE = "http://localhost/"
HOSTILE = "<script>alert(1)</script>"
LONG = "Wolfeschlegelsteinhausenbergerdorff Fernández de la Torre"
MANY = [
    f"{given} {surname}"
    for given in ("Ada", "Bo", "Cyril", "Dagny", "Emeka")
    for surname in [
        "Arden",
        "Brook",
        "Chase",
        "Dunmore",
        "Eastlake",
        "Fenwick",
        "Galloway",
        "Hurst",
        "Irving",
    ]
]


@pytest.fixture
def visit(browser):
    noise = []

    def open_page(path="c/lists/index.html", fragment="", **options):
        page = browser.new_page(**options)
        page.on("request", lambda request: request.url.startswith("file:") or noise.append(request.url))
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda what: noise.append(what))
        page.goto(Path(path).resolve().as_uri() + fragment)
        return page

    yield open_page
    assert noise == []


@pytest.fixture
def hosted(browser):
    """Opens a file as a website would serve it. Chromium now and then loses what a `file:` page stores."""
    page = browser.new_page()
    page.route(f"{SITE}**", lambda route: route.fulfill(path=route.request.url.removeprefix(SITE)))

    def open_page(path):
        page.goto(SITE + path)
        return page

    return open_page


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


def cut_off(page):
    """The names that reach past their cell or the screen."""
    return page.locator("main td a").evaluate_all(
        """links => links.filter(link => link.getBoundingClientRect().right
            > Math.min(link.closest("td").getBoundingClientRect().right, innerWidth))
            .map(link => link.text)"""
    )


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
    assert [row[0] for row in rows(page)] == ["2", "1"]  # It is still sorted by change.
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
    assert cut_off(page) == []
    go(page, "Zoë Ávila")
    assert (page.inner_text("#peak"), page.inner_text("#record")) == ("1950", "0 · 1 · 1")
    assert page.evaluate("ratingsOf(members[0]).map(each => each.rating)")[:4] == [1950, 1890, 1900, 1874]
    assert rows(page)[0] == f"{HOSTILE} 0 1 1"
    assert rows(page)[2] == f"{HOSTILE} 2026-01-10 · Games 1800 0"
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
    if "partner" in games[0]:
        page.get_by_label("Doubles").check()
    page.locator("[name=who]").first.fill(str(own))
    for number, game in enumerate(games):
        if number:
            page.get_by_role("button", name="Add a").click()
        for name, value in game.items():
            control = page.locator(".game").last.locator(f"[name={name}]")
            control.select_option(str(value)) if name in ("score", "home") else control.fill(str(value))
    return float(page.inner_text("#change")), int(after) if (
        after := page.inner_text("#new-rating")
    ).isdigit() else None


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
        calculate(page, 1500, [{"who": 1500, "score": 1, "who-deviation": each}])
        for each in ("60.001", 60, 350)
    )
    assert close == exact != unknown


def test_a_deviation_that_cannot_be_read_gives_a_message_and_no_figure(visit):
    run("calc --page calc.html --system glicko2")
    page = visit("calc.html")
    calculate(page, 1500, [{"who": 1700, "score": 1, "who-deviation": 60}])
    assert "New rating" in page.inner_text("main")
    for typed in ("6O", "±60", "0"):
        page.fill(".game [name=who-deviation]", typed)
        assert page.inner_text(".game p").startswith("Type a deviation")
        assert "New rating" not in page.inner_text("main")


def test_the_calculator_reads_a_rating_as_a_results_file_does(visit):
    run("calc --page calc.html --system elo --k 20")
    page = visit("calc.html")
    for written in ("1.500", "1,500", "1 500", "1500,0", "1.500,0"):
        assert calculate(page, 1500, [{"who": written, "score": 1}]) == (10, 1510)


def test_the_calculator_asks_for_k_knows_the_members_and_remembers(hosted, hill):
    page = hosted("c/lists/calculator.html")
    ratings = Answer("club list c").column("rating")
    assert calculate(page, "zoe avila", [{"who": ratings["Zoë Ávila"], "score": 1}])[0] == 10
    assert page.locator(".loss-worth").inner_text().endswith("-10.0")
    for question, k in (("junior", "40"), ("master", "10")):
        page.check(f"[name={question}]")
        assert page.inner_text("#k") == k
    page.reload()
    assert (page.inner_text("#k"), page.inner_text("#change")) == ("10", "+5.00")


def test_a_leagues_calculator_has_home_advantage_and_the_margin(visit):
    club('system = "elo"\nk = 20\nhome_advantage = 100\nmargin = true')
    games("a", "2026-01-10,Ada Soto,Bo Vidal,0-3")
    change = update("2026-01").players["Bo Vidal"]["change"]
    found, _ = calculate(
        visit("c/lists/calculator.html"), 1800, [{"who": 1800, "score": 1, "home": -1, "margin": 3}]
    )
    assert found == pytest.approx(change, abs=0.0051)


def test_a_corrected_name_in_doubles_is_still_one_player(visit):
    club('system = "elo"', "Name,Aliases\nAnna Ruiz\nEva Paz\nBen Oz\nLeo Gil")
    games("jan", "2026-01-10,Anna Ruiz / Eva Paz,Ben Oz / Leo Gil,6-4 6-3")
    update("2026-01")
    write("c/members.csv", "Name,Aliases\nAna Ruiz,Anna Ruiz\nEva Paz\nBen Oz\nLeo Gil")
    games("feb", "2026-02-10,Ben Oz / Leo Gil,Ana Ruiz / Eva Paz,6-0 6-0")
    assert update().problems == []
    page = visit(fragment="#games/2026-01", viewport={"width": 320, "height": 640})
    assert sorted(names(page)) == ["Ana Ruiz", "Ben Oz", "Eva Paz", "Leo Gil"]
    go(page, "Ben Oz")
    assert sorted(rows(page)[:2]) == ["Ana Ruiz 1 0 1", "Eva Paz 1 0 1"]
    assert "Anna" not in page.content()
    assert cut_off(page) == []


def test_in_doubles_namesakes_stay_apart_and_the_hidden_stay_hidden(visit):
    members = "Al Roe,11,,,2026-01-10\nAl Roe,12,,2026-01-11\nEva Paz,13\nBen Oz,14\nMina Quorn,15,yes"
    club('system = "elo"', f"Name,Member no.,Hidden,Joined,Left\n{members}")
    games("first", "2026-01-10,Al Roe / Eva Paz,Ben Oz / Mina Quorn,6-0")
    games("second", "2026-01-11,Al Roe / Eva Paz,Ben Oz / Mina Quorn,0-6")
    assert update("2026-01").problems == []
    page = visit()
    go(page, "Ben Oz")
    assert sorted(rows(page)[:3]) == ["Al Roe (11) 0 0 1", "Al Roe (12) 1 0 0", "Eva Paz 1 0 1"]
    assert "with A member" in rows(page)[3]
    assert "quorn" not in all_that_is_published()


def test_an_earlier_month_is_headed_as_itself(visit, hill):
    page = visit()
    page.get_by_label("Month").select_option("2026-01")
    expect(page).to_have_title("<b>Hill</b> · Ranking list after January 2026")
    page.emulate_media(media="print")
    assert "January 2026" in page.inner_text("body") and "February" not in page.inner_text("body")


@pytest.mark.parametrize("hidden", ["", "yes"])
def test_scores_that_add_up_to_less_than_one_are_as_recorded(visit, hidden):
    club(members=f"Name,Rating,Hidden\nAda,1800,{hidden}\nBo,1800")
    games("a", *(f"2026-01-10,Ada,Bo,{each}" for each in ("-:-", "0-0", "1/2-0", "0-1", "0-1/2", "+:-")))
    update("2026-01")
    scores = visit(fragment="#games").locator("td.score").all_inner_texts()
    assert scores[::-1] == ["− : −", "0 : 0", "½ : 0", "0 : 1", "0 : ½", "+ : −"]


@pytest.mark.parametrize(("interval", "peak"), [("game", 1810), ("month", 1800)])
def test_the_peak_is_the_highest_rating_ever_held(visit, interval, peak):
    club(f'system = "elo"\nk = 20\nupdate = "{interval}"')
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0", "2026-01-11,Ada Soto,Bo Vidal,0-1")
    update("2026-01")
    assert visit(fragment="#member/standard/ada-soto").inner_text("#peak") == str(peak)
    assert Answer("club season c").column("peak")["Ada Soto"] == peak


def test_the_search_matches_names_as_the_engine_does(visit):
    found = {"soren": "Søren Łuk", "luk": "Søren Łuk", "o’brien": "Pat O'Brien", "obrien": "Pat O'Brien"}
    found |= dict.fromkeys(("mueller", "muller", "WEISS", "weiß-müller"), "Jo Weiß Müller")
    club(members="Name,Rating\n" + "\n".join(f"{name},1800" for name in set(found.values())))
    games("a", "2026-01-10,Søren Łuk,Pat O'Brien,1-0")
    update("2026-01")
    page = visit()
    for typed, name in found.items():
        page.fill("#search", typed)
        assert names(page) == [name], typed


def test_back_returns_to_the_place_in_the_list(visit):
    club(members="Name,Rating\n" + "\n".join(f"{name},{1500 + at}" for at, name in enumerate(MANY)))
    games("a", f"2026-01-10,{MANY[0]},{MANY[1]},1-0")
    update("2026-01")
    page = visit()
    page.get_by_role("button", name="Name").click()
    (last := page.get_by_role("link", name=MANY[-1])).click()
    expect(page.locator("h2")).to_have_text(MANY[-1])
    page.go_back()
    expect(last).to_be_in_viewport()
    assert names(page) == MANY


def test_the_page_and_the_calculator_lead_to_each_other(visit, hill):
    page = visit("c/lists/calculator.html")
    page.get_by_role("link", name="The ranking list").click()
    go(page, "Calculator")
    assert calculate(page, 1800, [{"who": 1800, "score": 1}]) == (10, 1810)
    go(page, "List")
    assert names(page)[0] == "Zoë Ávila"


def test_all_months_prints_its_title_where_no_edge_cuts_it():
    two_months()
    club('name = "Rook & Pawn"')
    update()
    sheet = load_workbook("c/lists/latest.xlsx")["All months"]
    assert "Rook && Pawn" in sheet.oddHeader.left.text
    assert sheet.print_area.endswith("!$A$4:$C$6")


def test_an_embedded_calculators_totals_are_within_its_frame(visit):
    run("calc --page calc.html")
    page = visit("calc.html", viewport={"width": 340, "height": 500})
    calculate(page, 1800, [{"who": 1800, "score": 1}] * 6)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#new-rating")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    "settings",
    [
        'system = "elo"',
        'system = "elo"\nupdate = "game"\nhome_advantage = 60',
        'system = "glicko2"',
        'newcomers = "fide"',
        'newcomers = "start"',
    ],
)
def test_a_clubs_calculator_foretells_its_next_list(visit, settings):
    """In doubles, or under FIDE's rules near the floor and with an unrated member. Some have their own K."""
    chance, doubles = random.Random(settings), "system" in settings
    ratings = {name: chance.randint(1400, 1408) for name in MANY[:3]}
    ratings |= {name: chance.randint(1450, 2100) for name in MANY[3:8]} | {MANY[8]: ""}
    own_k = dict(zip(MANY, [35, "", 10, "", 28, "", "", 15, ""], strict=False))
    club(settings, "Name,Rating,K\n" + "\n".join(f"{name},{ratings[name]},{own_k[name]}" for name in ratings))
    games("jan", f"2026-01-10,{MANY[4]},{MANY[5]},1-0")
    update("2026-01")
    page, falls = visit("c/lists/calculator.html"), []
    for player in MANY[:5]:
        typed, played = [], []
        for day in range(10, 14):
            partner, *rivals = chance.sample([each for each in ratings if each != player], 3)
            score = chance.choice([0, 0, 1] if doubles else [0, 0, 0, 0.5])
            typed.append({"who": rivals[0], "score": score})
            typed[-1] |= {"partner": partner, "second": rivals[1]} if doubles else {}
            sides = f"{player} / {partner},{' / '.join(rivals)}" if doubles else f"{player},{rivals[0]}"
            played.append(f"2026-02-{day},{sides},{ {0: '0-1', 0.5: '½-½', 1: '1-0'}[score] }")
        games("feb", *played, heading="Date,Home,Away,Result")
        line = update("2026-02", "--dry-run").players[player]
        change, after = calculate(page, player, typed)
        assert change == pytest.approx(line["change"], abs=0.0051 if doubles else 0.5)
        assert after == (line["rating"] and round(line["rating"]))
        falls.append(after is None)
    assert any(falls) == (settings == 'newcomers = "fide"')


@pytest.mark.parametrize(
    "settings",
    [
        'system = "elo"',
        'system = "elo"\nupdate = "game"',
        'system = "elo"\nk = 32\n[[changes]]\nfrom = "{following}"\nk = 10',
        'system = "glicko2"',
        "k = 40",
        'newcomers = "fide"',
    ],
)
def test_the_calculator_adds_games_to_a_month_that_is_published_already(visit, settings):
    """Ada's 17 games put the next over the cap on K. Cy has drawn with an equal, and Di has not played."""
    month = days.month_of(days.today()) + days.months(2)
    members = "Ada,1800,200,20\nBo,1650,60,\nCy,1650,120,\nDi,1900,90,\nEd,,,"
    club(
        settings.format(following=month + days.months(1)), f"Name,Rating,Deviation,Previous games\n{members}"
    )
    so_far = [f"{month}-{day:02},Ada,Bo,{'1-0' if day % 7 else '0-1'}" for day in range(1, 18)]
    games("a", *so_far, f"{month}-18,Cy,Bo,½-½", f"{month}-18,Ed,Bo,1-0")
    assert update(month).exit_code == 0
    page = visit("c/lists/calculator.html")
    for player, rivals in (("Ada", ["Cy"]), ("Cy", ["Ada", "Di", "Ed"]), ("Di", ["Bo"]), ("Bo", ["Ada"])):
        games("b", *(f"{month}-2{at},{player},{rival},1-0" for at, rival in enumerate(rivals)))
        rating = update(month, "--dry-run").players[player]["rating"]
        change, after = calculate(page, player, [{"who": each, "score": 1} for each in rivals])
        assert after == round(rating)
        if "system" in settings:
            assert change == pytest.approx(rating - listed(month).players[player]["rating"], abs=0.011)
    games("b", f"{month + days.months(1)}-01,Bo,Ada,1-0")
    page.get_by_label("besides the results").uncheck()
    rating = update(month + days.months(1), "--dry-run").players["Bo"]["rating"]
    expect(page.locator("#new-rating")).to_have_text(str(round(rating)))
    expect(page.locator("#assumption")).to_contain_text("This goes by the list after")


def test_the_floor_the_clamp_and_an_unrated_opponent_are_explained(visit):
    run("calc --page calc.html")
    page = visit("calc.html")
    typed = [{"who": who, "score": 0} for who in (1405, 1900, "unrated", 0)]
    # 20 × -.50 and 20 × -.08, as the difference of 495 counts as 400.
    assert calculate(page, 1405, typed) == (-11.6, None)
    (player,) = Answer("calc 1405 1405:0 1900:0 0:0 0:0").json["players"]
    assert (player["change_exact"], player["new_rating"]) == (-11.6, None)
    text = page.inner_text("main")
    assert "1393 is below 1400" in text and "495 counts as 400" in text and text.count("does not count") == 2


def test_plain_elo_has_a_field_for_k(visit):
    run("calc --page calc.html --system elo")
    page = visit("calc.html")
    calculate(page, 1500, [{"who": 1500, "score": 1}])
    page.fill("[name=k]", "50")
    assert page.inner_text("#change") == "+25.00"


def test_recent_calculations_are_as_they_were_left(hosted):
    run("calc --page calc.html --k 20")
    page = hosted("calc.html")
    assert page.evaluate("localStorage.length") == 0
    calculate(page, 1800, [{"who": 1800, "score": 1}] * 2)
    page.get_by_role("button", name="Remove").first.click()
    calculate(page, 1600, [{"who": 1600, "score": 0}])
    page.get_by_role("link", name="1800 → 1810").click()
    page.locator("[name=who]").first.fill("2000")
    page.reload()
    page.get_by_role("button", name="Start again").click()
    kept = [each.partition(" (")[0] for each in page.locator("li").all_inner_texts()]
    assert kept == ["2000 → 2005", "1600 → 1590", "1800 → 1810"]


def test_the_apps_calculator_outlasts_a_pool_a_language_and_a_restart(browser):
    page = browser.new_page(locale="en-GB")
    frame, user = page.frame_locator("iframe"), User(page)
    with running() as (_, address):
        page.goto(address)
        user.click("Calculator")
        for box in range(2):
            frame.locator("[name=who]").nth(box).fill("1800")
        frame.locator("[name=score]").select_option("1")
        user.fill(pool="blitz")
        expect(frame.locator("#new-rating")).to_have_text("1810")
        user.fill("header", language="de")
        expect(frame.locator("#change")).to_have_text("+10,00")
    with running() as (_, address):
        page.goto(address)
        user.click("Rechner")
        expect(frame.locator("#new-rating")).to_have_text("1810")
