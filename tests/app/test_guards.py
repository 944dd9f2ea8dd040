"""Who may use the app, and how it starts and stops."""

import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from elobatch.app.site import create_site
from elobatch.app.workspace import Workspace
from tests.app.support import running
from tests.club.support import two_months, update
from tests.support import SWISS, contents, run_apart, write

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(address, path, body=None, **headers):
    """With the key, and the app's own Host and Origin, unless they are given."""
    parts = urlsplit(address)
    own = {"Cookie": f"elobatch-{parts.port}={parts.query[4:]}", "Origin": f"http://{parts.netloc}"}
    sent = {name: value for name, value in (own | FORM | headers).items() if value is not None}
    connection = HTTPConnection(parts.netloc)
    connection.request("GET" if body is None else "POST", path, body and urlencode(body), sent)
    return connection.getresponse()


def test_every_address_needs_the_key_the_host_and_for_a_change_the_origin(address):
    site = create_site(Workspace(1, "key", Path()))
    rules, port = list(site.url_map.iter_rules()), urlsplit(address).port
    example = dict.fromkeys(("desk", "club", "key", "name", "month"), "x")
    example |= {"id": 1, "proposed": "merge", "suffix": "csv", "kind": "files", "filename": "app.css"}
    assert len(rules) > 40
    for rule in rules:
        _, path = rule.build(example, append_unknown=False)
        body = {"a": "b"} if "POST" in rule.methods else None
        strangers = [{"Cookie": None}, {"Cookie": f"elobatch-{port}=guess"}, {"Host": f"localhost:{port}"}]
        strangers += [{"Origin": each} for each in (None, "null", "http://127.0.0.1:1")] if body else []
        assert {ask(address, path, body, **each).status for each in strangers} == {403}, path


def test_the_printed_address_sets_the_cookie_under_a_strict_policy(address):
    parts = urlsplit(address)
    answer = ask(address, f"/?{parts.query}", Cookie=None)
    assert (parts.hostname, answer.status) == ("127.0.0.1", 200)
    assert all(each in answer.headers["Set-Cookie"] for each in ("HttpOnly", "SameSite=Strict"))
    policy = answer.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_nothing_outside_the_clubs_own_files_is_shown_or_changed(address):
    two_months()
    update()
    write("secret.csv", "White,Black,Result\nA,B,1-0")
    club = ask(address, "/club/open", {"folder": Path("c").resolve()}).headers["Location"]
    before = contents(".")
    for name in ("../secret.csv", "results/../../secret.csv", Path("secret.csv").resolve(), "ledger.sqlite"):
        assert ask(address, f"{club}file?{urlencode({'file': name})}").status == 404
        assert ask(address, f"{club}file/set-aside", {"file": name}).status == 404
    assert ask(address, f"{club}lists/..%2Fmembers.csv").status == 404
    assert contents(".") == before


def test_a_page_that_was_tampered_with_has_no_access_to_the_app(address):
    two_months()
    update()
    club = ask(address, "/club/open", {"folder": Path("c").resolve()}).headers["Location"]
    assert (
        "sandbox allow-scripts" in ask(address, f"{club}lists/index.html").headers["Content-Security-Policy"]
    )


@pytest.mark.parametrize("how", ["Quit", "signal"])
@pytest.mark.slow
def test_uploads_are_private_and_go_when_it_stops(visit, how):
    (temporary := Path("temporary").resolve()).mkdir()
    with running(TMPDIR=str(temporary)) as (process, address):
        user = visit(address)
        user.choose(write("t.csv", SWISS))
        (own,) = temporary.iterdir()
        assert (own.stat().st_mode & 0o077, list(contents(own).values())) == (0, [SWISS.encode()])
        if how == "Quit":
            user.click("Quit")
            assert user.text("h1") == "elobatch has stopped"
        else:
            process.terminate()
        assert (process.wait(30), list(temporary.iterdir())) == (0, [])
    if how == "signal":
        user.go("Charts")
        assert "does not answer" in user.notice


@pytest.mark.slow
def test_a_port_in_use_or_a_missing_folder_is_said_plainly():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run_apart("app", "--no-browser", "--port", taken.getsockname()[1])
    assert (done.returncode, "cannot be used" in done.stderr) == (2, True)
    done = run_apart("app", "nowhere", "--no-browser")
    assert (done.returncode, "There is no folder nowhere" in done.stderr) == (2, True)
