"""Tries an installed elobatch away from the checkout, with nothing on the path: `smoke.py PROGRAM`."""

import http.cookiejar
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import chdir
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
PROGRAM = str(Path(sys.argv[1]).resolve())
ENVIRONMENT = os.environ | {"PATH": ""}


def run(*arguments: str) -> str:
    return subprocess.check_output([PROGRAM, *arguments], env=ENVIRONMENT).decode(errors="replace")


def try_the_command() -> None:
    for language in ("en", "es", "de", "fr", "pt"):
        run("club", "init", language, "--lang", language)
    players = json.loads(run("rate", "open.xlsx", "--json", "-o", "out.xlsx"))["players"]
    assert [each["new_rating"] for each in players if "Castelbra" in each["name"]] == [1886]
    Path("old.csv").write_text("Home;Away;Score\nJosé Muñoz;Iñigo Peña;3-1\n", encoding="cp1252")
    players = json.loads(run("rate", "old.csv", "--json", "--system", "glicko2"))["players"]
    assert {each["name"] for each in players} == {"José Muñoz", "Iñigo Peña"}
    run("club", "update", "padel-league", "--through", "2026-06")
    assert Path("padel-league/lists/index.html").is_file()
    assert "elobatch" in run("club", "schedule", "padel-league", "--for", "windows")


def try_the_app() -> None:
    with subprocess.Popen([PROGRAM, "app", "--no-browser"], stdout=subprocess.PIPE, env=ENVIRONMENT) as app:
        try:
            assert app.stdout
            use_the_app(app.stdout.readline().decode().strip())
            assert app.wait(30) == 0
        finally:
            app.kill()


def use_the_app(address: str) -> None:
    origin = address.partition("/?")[0]
    cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
    browser = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))
    browser.addheaders = [("Origin", origin), ("Accept-Language", "de")]
    assert b'lang="de"' in browser.open(address).read()
    page = browser.open(f"{origin}/rate/example", b"").read().decode()
    assert "Okonbe, Tunde" in page
    for link in set(re.findall('(?:href|src)="(/[^"?]*)"', page)):
        assert browser.open(origin + link).read(), link
    assert browser.open(f"{origin}/calculator/page").read()
    browser.open(f"{origin}/quit", b"").read()


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    try_the_command()
    try_the_app()
print("The command and the app work.")
