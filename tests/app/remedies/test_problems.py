"""Every problem is provoked by real input, and each remedy on its card is shown to clear or change it."""

from pathlib import Path

import pytest

from tests.app.client import Client, text_of
from tests.app.remedies import club_cases, event_cases, reading_cases
from tests.app.remedies.case import ANSWER, CELL, put
from tests.app.remedies.controls import AT_THE_PLACE, IN_A_CLUB, ON_A_DESK, control_for
from tests.app.remedies.test_wordings import MESSAGES

CASES = [*reading_cases.CASES, *event_cases.CASES, *club_cases.CASES]
ON_NO_CARD = {
    "missing-file": "The app has a copy of each file that it is given.",
    "unreadable-file": "It needs a file that the system refuses to open, and root may open any.",
    "not-published": "Only the command can ask for a month that is not on the list of months.",
    "ledger-restarted": "It is said in a notice after publishing, and nothing is to be done.",
    "not-a-club": "The folder is refused, on the screen where another is chosen.",
    "bad-setting": "The club opens at the text of its settings, which test_club_corrections.py mends.",
    "unknown-setting": "So it does here.",
    "bad-recipe": "So it does at its recipe, and Rate refuses the file.",
}
LEAD_ELSEWHERE = {"template", "other_club", "withdraw"}
"""These are not meant to clear a problem: two give a fresh start, and one is for after publishing."""


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """One app serves every case, as starting it takes longer than a case does."""
    return Client(tmp_path_factory.mktemp("scratch"))


def test_every_problem_has_a_case():
    provoked = {case.key.partition(".")[0] for case in CASES}
    assert sorted([*provoked, *ON_NO_CARD]) == sorted({key.partition(".")[0] for key in MESSAGES})


@pytest.mark.parametrize(("in_a_club", "controls"), [(False, ON_A_DESK), (True, IN_A_CLUB)])
def test_every_control_is_used_in_some_case(in_a_club, controls):
    used = {remedy for case in CASES if case.in_a_club == in_a_club for remedy in case.uses}
    assert {*controls, *AT_THE_PLACE} - used - LEAD_ELSEWHERE == set()


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{'club' if case.in_a_club else 'rate'}-{case.key}")
def test_each_remedy_of_a_problem_works(client, case, monkeypatch, tmp_path):
    def provoked_in(folder):
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        provoke(client, case)
        card = card_of(client, case.key)
        assert card is not None, client.page.xpath("//@data-problem") or client.text()
        return card

    card = provoked_in("first")
    remedies = set(card.get("data-remedies").split())
    for remedy in remedies & LEAD_ELSEWHERE:
        address, _, part = control_for(remedy, card, in_a_club=case.in_a_club).get("href").partition("#")
        with client.ask(address) as response:
            assert response.status_code == 200 and (not part or f'id="{part}"' in response.text)
    assert remedies - LEAD_ELSEWHERE == case.uses.keys()
    for number, (remedy, steps) in enumerate(case.uses.items()):
        card = provoked_in(remedy) if number else card
        before, screen = said_on(card), client.address
        use(client, case, card, remedy, steps if isinstance(steps, list) else [steps])
        if client.address.partition("?")[0] != screen.partition("?")[0] or not case.in_a_club:
            client.get(screen)
        assert said_on(card_of(client, case.key)) != before, remedy


def provoke(client, case):
    if case.in_a_club:
        for name, content in case.files.items():
            put(f"c/{name}", content)
        case.history()
        client.post("/club/open", folder=Path("c").resolve())
    else:
        client.rate(*(put(name, content) for name, content in case.files.items()))
        client.go("Check and mend")
    for address, fields in case.given:
        send(client, client.form(address), fields)
    client.get(client.link(case.tab) + (case.query and f"?{case.query}"))


def card_of(client, key):
    return next(iter(client.page.xpath("//*[@data-problem=$key]", key=key)), None)


def said_on(card):
    """Return a card's severity and messages."""
    return [] if card is None else [text_of(each) for each in card.xpath("h3 | .//*[@class='entry']/p")]


def use(client, case, card, remedy, steps):
    control = control_for(remedy, card, in_a_club=case.in_a_club)
    assert control is not None, f"There is no control for {remedy}"
    if steps == [ANSWER]:
        control, steps = card.xpath(".//form[@class='answer']")[0], [{}]
    if control.tag == "form":
        first, *steps = steps or [{}]
        send(client, control, first)
    else:
        address, _, part = control.get("href").partition("#")
        assert client.get(address).xpath("//*[@id=$part]", part=part or "main")
    for step in steps:
        take(client, step)


def take(client, step):
    """Take a step on the page that is shown."""
    if isinstance(step, str):
        is_a_button = any(step in text_of(each) for each in client.page.iter("button"))
        (client.press if is_a_button else client.go)(step)
    elif all(map(CELL.fullmatch, step)):
        for at, value in step.items():
            client.send(client.page.get_element_by_id("editor"), at=at, value=value)
    else:
        forms = sorted(client.page.forms, key=lambda form: bool(form.xpath("ancestor::*[@data-problem]")))
        send(client, next(form for form in forms if fits(form, step)), step)


def fits(form, fields):
    """True if the form has these fields, and any of them that is hidden has that value already."""
    hidden = {each.name: each.value for each in form.xpath(".//input[@type='hidden'][@value]")}
    return all(name in form.inputs and hidden.get(name, value) == value for name, value in fields.items())


def send(client, form, fields):
    files = [put(f"uploads/{name}", content) for name, content in fields.get("files", {}).items()]
    client.send(form, files, **{name: value for name, value in fields.items() if name != "files"})
