"""index.html in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.club.support import club, games, update

CHROMIUM = shutil.which("chromium")
HOSTILE = "<script>alert(1)</script>"
LONG = "Wolfeschlegelsteinhausenbergerdorff Fernández de la Torre"

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def visit(browser):
    club(
        'k = 20\nname = "<b>Hill</b>"',
        f"Name,Rating,Birth year\nZoë Ávila,1900,1987\n{HOSTILE},1800,\n{LONG},1700,",
    )
    games("a", f"2026-01-10,Zoë Ávila,{HOSTILE},0-1", f"2026-02-10,{LONG},{HOSTILE},1-0")
    update()
    noise = []

    def open_page(**options):
        page = browser.new_page(**options)
        page.on("request", lambda request: request.url.startswith("file:") or noise.append(request.url))
        for event in ("pageerror", "dialog", "console"):
            page.on(event, lambda what: noise.append(what))
        page.goto(Path("c/lists/index.html").resolve().as_uri())
        return page

    yield open_page
    assert noise == []


def names(page):
    return page.locator(".list a:visible").all_inner_texts()


def test_text_stays_text_and_birth_years_stay_private(visit):
    page = visit()
    assert (page.inner_text("h1"), names(page)) == ("<b>Hill</b>", ["Zoë Ávila", HOSTILE, LONG])
    assert "1987" not in page.content()


def test_sorting_and_searching(visit):
    page = visit()
    page.get_by_role("button", name="Change").click()
    assert names(page) == [LONG, "Zoë Ávila", HOSTILE]
    page.get_by_role("button", name="Change").click()
    assert names(page) == [HOSTILE, "Zoë Ávila", LONG]
    page.fill("#search", "avila, zoe")
    assert names(page) == ["Zoë Ávila"]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_members_chart_and_games_fit_a_phone(visit, scripts):
    page = visit(java_script_enabled=scripts, viewport={"width": 340, "height": 640})
    assert page.locator("svg:visible").count() == 0
    page.get_by_role("link", name=HOSTILE).click()
    assert page.locator("svg:visible").count() == 1
    assert all(
        text in page.locator(".more:visible").inner_text() for text in ("2026-01-10", "Zoë Ávila", "+12.8")
    )
    box = page.locator(".list").bounding_box()
    assert box["x"] + box["width"] <= 340
