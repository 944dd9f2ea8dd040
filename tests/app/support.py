"""The app in a process of its own, and a person at its screens."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

HOSTILE = ("<script>alert(1)</script>", "=1+1")
PATIENCE_MS = 60_000
"""Only a failing test waits so long. A machine that is busy with other work can stall for many seconds."""
_REQUEST, _ANYTHING = "html[aria-busy], a[aria-busy]", "[aria-busy]"
_UNTIL_GONE = """async ([selector, patience]) => {
    for (const start = Date.now(); document.querySelector(selector);) {
        if (Date.now() - start > patience) throw new Error("The app does not answer");
        await new Promise(done => setTimeout(done, 10));
    }
}"""
_DROP = """async files => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    await new Promise(done => setTimeout(done));
}"""


@contextmanager
def running(*arguments, **environment):
    """Yields the process and its address."""
    command = [sys.executable, "-m", "elobatch", "app", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()


class User:
    """Finds things by what they say, and waits for the app's answer after each step.

    A club's live list comes later than its page, and replaces the old one. Clicking and reading wait for that
    too. Typing does not, as nobody who enters a night's games does.
    """

    def __init__(self, page):
        self.page = page

    def wait(self, busy=_REQUEST):
        """Playwright's own waits look less and less often."""
        self.page.evaluate(_UNTIL_GONE, [busy, PATIENCE_MS])

    def settle(self):
        self.wait(_ANYTHING)

    def click(self, label, within="body"):
        self.settle()
        area = self.page.locator(within)
        buttons, links = (area.get_by_role(role, name=label, exact=True) for role in ("button", "link"))
        buttons.or_(links).first.click()
        self.wait()

    def go(self, tab):
        self.page.locator(".tabs a", has_text=tab).click()
        self.wait()

    def fill(self, within="main", **values):
        for name, value in values.items():
            self.wait()  # A menu may send its form at once, and the page is then replaced.
            control = self.page.locator(f"{within} [name={name}]:not([type=hidden])").first
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))
        self.wait()

    def type(self, keys):
        self.page.keyboard.type(keys)
        self.wait()

    def choose(self, *paths, label="Choose files"):
        self.page.get_by_label(label).first.set_input_files(paths[0] if len(paths) == 1 else paths)
        self.wait()

    def drop(self, *paths):
        self.page.evaluate(_DROP, [(Path(each).name, list(Path(each).read_bytes())) for each in paths])
        self.wait()

    def download(self, label):
        with self.page.expect_download() as started:
            self.click(label)
        started.value.save_as(path := Path("downloads", started.value.suggested_filename))
        return path

    def open_club(self, folder="c"):
        self.click("Club")
        self.fill(folder=Path(folder).resolve())
        self.click("Go")
        self.click(f"Open {Path(folder).name}", "#folders")

    def text(self, selector="main"):
        self.settle()
        return " ".join(" ".join(self.page.locator(selector).all_inner_texts()).split())

    @property
    def notice(self):
        return self.text("#notices")

    def column(self, heading, table="#players"):
        """By the name in each row."""
        self.settle()
        rows = self.page.locator(f"{table} tr").evaluate_all(
            """rows => rows.map(row => [
                row.querySelector('.name a')?.innerText ?? row.querySelector('.name').firstChild.data.trim(),
                [...row.cells].map(cell => cell.textContent.trim()),
            ])"""
        )
        return {name: cells[rows[0][1].index(heading)] for name, cells in rows[1:]}
