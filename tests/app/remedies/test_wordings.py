"""Every wording of a problem lists the remedies that it names, and its card has a control for each.

test_problems.py provokes each problem and uses its controls. Here the wordings are only put on the screen.
"""

import re
import tomllib
from string import Formatter

import pytest

from elobatch.locales import Language
from elobatch.locales.words import load
from elobatch.model.problems.actions import ACTIONS
from elobatch.model.problems.findings import Finding, Findings, Place
from tests.app.client import Client
from tests.app.remedies.controls import control_for
from tests.club.support import games, two_months, update
from tests.support import LIST_HEADING, ROOT, write

MESSAGES = {
    key.removeprefix("problem."): text
    for key, text in load(Language.EN, True).items()
    if key.startswith("problem.")
}
NAMED_BY = {
    "fide_list": r"add (it as )?FIDE's list|or FIDE's list",
    "players": r"add (it as )?a players table|or a players table",
    "system": r"choose plain Elo",
    "date": r"enter (its|the) first day",
    "date_order": r"choose the order",
    "pool": r"(choose|or) the pool",
    "encoding": r"choose (another|its) alphabet|looks wrong, choose another",
    "restate": r"confirm (that (it is right|it should|the|they)|it)",
    "through": r"include the current month",
    "withdraw": r"withdraw the month",
    "template": r"blank workbook",
    "other_club": r"start a club",
    "adjustments": r"record an adjustment",
    "members": r"(in|to) the members table|add an alias(?=.*member)",
    "player_details": r"give the FIDE ID",
    "insert_row": r"Add its date above the table|a line such as",
    "date_tables": r"if they are two events, give each its date",
    "rematch": r"say that they are two games",
    "file_pool": r"say which pool it is of",
    "other_file": r"(save|export|download) [^.]*(again|as |to Excel)|choose (that|the original) file",
    "correct": r"\bcorrect (it|one|the (date|name|pairing|spelling|year))\b|\bwrite (it as|the)\b",
}
"""How the English messages name each remedy."""


def problems_in(subject):
    sections = tomllib.loads((ROOT / f"elobatch/locales/en/{subject}.toml").read_text("utf-8"))
    return set(sections["problem"])


ONLY_IN_A_CLUB = problems_in("club") | {key for key in MESSAGES if re.search(r"club$|\.decision$", key)}
# A club takes no list but its members, has no options for one event, and rewords or drops the rest.
CODES_ON_A_DESK = """
    date-assumed k-assumed list-differs list-month long-period national-rating no-ratings no-standard-list
    not-a-fide-list not-in-list several-in-list standard-rating-by-name undated-event unknown-sheet
"""
KEYS_ON_A_DESK = """
    ambiguous-date ambiguous-date.lone encoding-guessed id-with-two-names.list id-with-two-names.stranger
    name-reordered.list no-games.period no-games.players pool-assumed pool-assumed.control pool-assumed.list
    pool-assumed.several rating-columns.pool unequal-times unread-date unsupported-file.fide-list
"""
ONLY_ON_A_DESK = {
    *problems_in("event"),
    *problems_in("standings"),
    *KEYS_ON_A_DESK.split(),
    *(key for key in MESSAGES if key.partition(".")[0] in CODES_ON_A_DESK.split()),
}
NEVER = {"k-assumed.calc"}


def finding_of(key, file):
    blanks = {
        name: 2 for _, name, _, _ in Formatter().parse(text_of(key)) if name and not name.endswith("_flag")
    }
    details = {"option": "", "name": "Ana Torvell", "other": "Ana Torvel", "others": ["Ada Soto"]}
    details["undated"] = [Place(file)]
    if key.startswith("shared-games."):
        details |= {"file": Place(file), "other": Place(file.replace("jan", "feb"))}
    return Finding("warning", key, Place(file, None, "B2"), blanks | details)


def text_of(key):
    return MESSAGES[key]["other"] if isinstance(MESSAGES[key], dict) else MESSAGES[key]


def a_desk(add_problems):
    client = Client()
    rows = "2026-03-07,Ana Torvel,1800,Bo,1800,1-0\n2026-03-08,Ana Torvell,1800,Bo,1800,1-0"
    client.rate(write("t.csv", LIST_HEADING + rows), write("list.csv", "Name,K\nBo,20"))
    client.go("Check and mend")
    add_problems()
    return client.send(client.form("/settings"), k="20")


def a_club(add_problems):
    two_months()
    update()
    games("mar", "2026-03-14,Bo Vidal,Ada Soto,1-0")
    client = Client()
    client.post("/club/open", folder="c")
    add_problems()
    return client.go("Publish")


@pytest.mark.parametrize(
    ("screen", "file", "elsewhere"),
    [(a_desk, "t.csv", ONLY_IN_A_CLUB), (a_club, "results/jan.csv", ONLY_ON_A_DESK)],
    ids=["rate", "club"],
)
def test_every_wording_has_a_control_for_each_remedy(monkeypatch, screen, file, elsewhere):
    findings = [finding_of(key, file) for key in sorted(MESSAGES.keys() - elsewhere - NEVER)]
    gathered, added = Findings.gathered, []
    monkeypatch.setattr(Findings, "gathered", lambda self, **options: gathered(self, **options) + added)
    page = screen(lambda: added.extend(findings))
    cards, lacking = {card.get("data-problem"): card for card in page.xpath("//*[@data-problem]")}, []
    for finding in findings:
        typed = {*finding.remedies, *finding.actions}
        named = {name for name, words in NAMED_BY.items() if re.search(words, text_of(finding.key), re.I)}
        lacking += [f"{finding.key} names {name}, which is not among its remedies" for name in named - typed]
        for name in typed:
            if control_for(name, cards[finding.key], in_a_club=screen is a_club) is None:
                lacking.append(f"{finding.key} has no control for {name}")
    assert lacking == [], "\n".join(lacking)
    assert len(findings) > 200


def test_actions_are_listed_only_for_problems_that_exist():
    assert ACTIONS.keys() <= MESSAGES.keys() | {key.partition(".")[0] for key in MESSAGES}
