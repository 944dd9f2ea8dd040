import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

# As the command does: looking for cycles, and starting NumPy's threads, take much of the time.
gc.set_threshold(100_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Deprecations fail the commands that run in processes of their own too.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning,error::FutureWarning"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=10,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=1000)
settings.load_profile("seeded")

BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome")  # the first is far lighter

pytest.register_assert_rewrite("tests.support", "tests.app.support")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ELOBATCH_LANG", raising=False)


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=60_000)  # A busy machine is slow, and only a failing test waits so long.
    quiet = ("background-networking", "component-update", "sync", "quic")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[f"--disable-{each}" for each in quiet]
        )
