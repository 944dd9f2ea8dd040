import pytest

from tests.app.support import PATIENCE_MS, User, running


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    with running(HOME=home, USERPROFILE=home) as (_, address):
        yield address


@pytest.fixture
def visit(browser, address):
    """Any test fails if a page asks another address, breaks its policy, or runs a user's text."""
    noise, contexts = [], []

    def answer(dialog):
        if dialog.type != "confirm":
            noise.append(dialog.message)
        dialog.accept()

    def new_user(at=address, **options):
        own = at.partition("?")[0]
        contexts.append(context := browser.new_context(**{"locale": "en-GB", **options}))
        context.set_default_timeout(PATIENCE_MS)
        context.on(
            "request", lambda each: each.url.removeprefix("blob:").startswith(own) or noise.append(each)
        )
        context.on("response", lambda each: each.status < 500 or noise.append(each))
        context.on("console", lambda each: "Failed to load resource" in each.text or noise.append(each.text))
        context.on("weberror", lambda each: noise.append(each.error))
        context.on("dialog", answer)
        page = context.new_page()
        page.goto(at)
        return User(page)

    yield new_user
    for context in contexts:
        context.close()
    assert noise == []


@pytest.fixture
def user(visit):
    return visit()
