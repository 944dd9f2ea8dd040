"""The app, timed in Chromium from a user's action until its result is on the page."""

import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import ELOBATCH, best, made, run

_RUNS, _GAMES = 5, 10
_TYPING_SECONDS = 1.5
"""Between two games. The live list is then being worked out, as it is on a club night."""
_QUIET = ("background-networking", "component-update", "sync", "quic")


@contextmanager
def _started(page: Page, *folder: Path) -> Iterator[float]:
    """Yields the seconds until the first screen."""
    start = time.perf_counter()
    with subprocess.Popen(
        [*ELOBATCH, "app", *folder, "--no-browser"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            assert process.stdout
            page.goto(process.stdout.readline().decode().strip())
            yield time.perf_counter() - start
        finally:
            process.terminate()


def _seconds(page: Page, action: Callable[[], object], shown: str) -> float:
    start = time.perf_counter()
    action()
    page.evaluate(
        """shown => new Promise(done => {
            const look = () => document.querySelector(shown) ? setTimeout(done) : requestAnimationFrame(look);
            look();
        })""",
        shown,
    )
    return time.perf_counter() - start


def _event(page: Page, file: Path) -> tuple[float, float]:
    with _started(page) as first_screen:
        chooser = page.get_by_label("Choose files")
        return first_screen, _seconds(page, lambda: chooser.set_input_files(file), ".wall tr:nth-child(300)")


def _games(page: Page, club: Path) -> Iterator[float]:
    with _started(page, club):
        page.fill("#day", "2026-01-20")
        names = page.locator(".roster button").all_inner_texts()
        for number in range(1, _GAMES + 1):
            page.fill("#white", names[2 * number])
            page.fill("#black", names[2 * number + 1])
            page.focus("#result-1")
            yield _seconds(page, lambda: page.keyboard.press("1"), f"#entered li:nth-child({number}) .score")
            time.sleep(_TYPING_SECONDS)


def measure(folder: Path) -> Iterator[str]:
    file = made("swiss_workbook", folder / "open-300.xlsx", 300)
    (command,) = best((*ELOBATCH, "rate", file, "-o", folder / "out.xlsx"))
    past, club = made("club", folder / "club-10", 121), folder / "club"
    run((*ELOBATCH, "club", "update", past, "--through", "2025-12"))
    shutil.rmtree(club, ignore_errors=True)
    shutil.copytree(past, club)
    with sync_playwright() as playwright:
        options = [f"--disable-{each}" for each in _QUIET]
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"), args=options
        )
        page = browser.new_page(locale="en-GB")
        first_screen, event = map(min, zip(*(_event(page, file) for _ in range(_RUNS)), strict=True))
        game = max(_games(page, club))
    yield f"| app: from starting to the first screen | {first_screen:.2f} s | | | |"
    baseline = f"{command.seconds:.2f} s | {event / command.seconds:.2f}x"
    yield f"| app: event of 300 on screen | {event:.2f} s | | {baseline} |"
    yield f"| app: the slowest of {_GAMES} entered games, after 120 months | {game:.2f} s | | | |"
