"""What holds for every screen."""

from tests.club.support import two_months, update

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
        address = starts.pop()
        # One player, member or folder stands for all.
        if (screen := address.partition("?")[0].partition("/player/")[:2]) in seen:
            continue
        seen.add(screen)
        assert user.page.goto(address).ok, address
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 390, address
        assert user.page.locator(CONTROLS).evaluate_all(UNLABELLED) == [], address
        ids = user.page.locator("[id]").evaluate_all("all => all.map(each => each.getAttribute('id'))")
        assert len(ids) == len(set(ids)), address
        links = user.page.locator("a[href^='/']:not([download], [target])")
        starts += links.evaluate_all(
            "links => links.map(each => location.origin + each.getAttribute('href'))"
        )
    assert len(seen) >= 19
