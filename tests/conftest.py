import gc
import os
import shutil
from functools import cache

import pytest
import typer.testing
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

# As the command does: looking for cycles, and starting NumPy's threads, take much of the time.
gc.set_threshold(100_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Deprecations fail the commands that run in processes of their own too.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning,error::FutureWarning"
# Typer would build all the commands anew for each of the thousands of runs.
typer.testing._get_command = cache(typer.testing._get_command)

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


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="Try every case where CI tries a sample.")


@pytest.fixture
def exhaustive(request):
    return request.config.getoption("--exhaustive")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ELOBATCH_LANG", raising=False)


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    quiet = ("background-networking", "component-update", "sync", "quic")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[f"--disable-{each}" for each in quiet]
        )
