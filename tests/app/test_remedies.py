"""Every problem that the app can show has a working control for each remedy that it names."""

import re
import shutil
import tomllib
from string import Formatter

import pytest

from elobatch.locales import Language
from elobatch.locales.words import load
from elobatch.model.problems.actions import ACTIONS
from elobatch.model.problems.findings import Finding, Findings, Place
from tests.app.client import Client
from tests.club.support import games, two_months, update
from tests.support import EXAMPLES, LIST_HEADING, ROOT, contents, write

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
    "file_pool": r"say which pool it is of",
    "other_file": r"(save|export|download) [^.]*(again|as |to Excel)|choose (that|the original) file",
    "correct": r"\bcorrect (it|one|the (date|name|pairing|spelling|year))\b|\bwrite (it as|the)\b",
}
"""How the English messages name each remedy."""
SAMPLES = {
    **{"tiebreaks": "SB", "tiebreak_rules": "2024"},
    **dict.fromkeys(("date", "day"), "2026-03-01"),
    **{"period": "2026-03", "month": "2026-01", "rounds": "9", "sheet": "Games", "k": "30", "host": "ESP"},
    **{"pool": "rapid", "date_order": "mdy", "encoding": "cp1250", "ratings_from": "list", "system": "elo"},
}

# For each remedy, the address of its form or link, and any field that the form must have.
ON_A_DESK = {
    **{name: ("/mend/settings", name) for name in SAMPLES},
    **{"system": ("/mend/plain-elo",), "correct": ("/mend?file=t.csv",), "column": ("/mend?file=t.csv",)},
    **{kind: (f"/files/add/{kind}",) for kind in ("players", "fide_list")},
    **{
        "add_results": ("/files/add/files",),
        "other_file": ("/files/replace",),
        "remove_file": ("/files/remove",),
    },
    **{part: (f"/report#{part}",) for part in ("event_details", "player_details")},
    **{"same_person": ("/mend/same-person",), "forget_answer": ("/mend#said",)},
    "insert_row": ("/mend/insert-row",),
    "date_tables": ("/mend/table-day",),
    **{
        "template": ("/template",),
        "other_club": ("/club",),
        "only_standings": ("/mend/settings", "tiebreaks"),
    },
}
IN_A_CLUB = {
    **{name: ("/settings", name) for name in ("date_order", "encoding", "system")},
    **dict.fromkeys(("correct", "column"), ("/file?file=results/jan.csv",)),
    **dict.fromkeys(("add_results", "other_file"), ("/files",)),
    **{name: (f"/{name}",) for name in ("members", "adjustments", "settings", "template")},
    **{"restate": ("restate=1",), "through": ("through=",), "withdraw": ("#withdraw",)},
    **{"remove_file": ("/file/set-aside",), "month": ("/file/month",), "same_person": ("/alias",)},
    **{"forget_answer": ("/settings#said",), "other_club": ("/club",), "file_pool": ("/file/pool",)},
    "date_tables": ("/file/sheet",),
}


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
    client.send(client.form("/settings"), k="20")
    return client, lambda: [len(each.drafts) for each in client.site.extensions["desks"].values()]


def a_club(add_problems):
    shutil.rmtree("c", ignore_errors=True)
    two_months()
    update()
    games("mar", "2026-03-14,Bo Vidal,Ada Soto,1-0")
    client = Client()
    client.post("/club/open", folder="c")
    add_problems()
    client.go("Publish")
    return client, lambda: contents("c")


def control_in(card, address, field=None):
    """The link or form, as far as it matters to what it does."""
    for each in card.iter("a", "form"):
        target = each.get("href") or each.get("action")
        fits = (
            address in target
            if "=" in address
            else target.partition("?")[0].endswith(address) or target.endswith(address)
        )
        if fits and (field is None or (each.tag == "form" and field in each.fields)):
            return each
    return None


def use(client, state, control, field):
    if control.tag == "a":
        address, _, part = control.get("href").partition("#")
        with client.ask(address) as response:
            assert response.status_code == 200 and (not part or f'id="{part}"' in response.text), address
        return
    before = state()
    values = {name: SAMPLES[name] for name in ([field] if field else control.xpath(".//*[@required]/@name"))}
    client.send(control, [EXAMPLES / "international.csv"] if "files" in control.inputs else [], **values)
    assert state() != before, control.action


@pytest.mark.parametrize(
    ("screen", "file", "controls", "elsewhere"),
    [
        (a_desk, "t.csv", ON_A_DESK, ONLY_IN_A_CLUB),
        (a_club, "results/jan.csv", IN_A_CLUB, ONLY_ON_A_DESK),
    ],
    ids=["rate", "club"],
)
def test_every_problem_has_a_working_control_for_each_remedy(monkeypatch, screen, file, controls, elsewhere):
    findings = [finding_of(key, file) for key in sorted(MESSAGES.keys() - elsewhere - NEVER)]
    gathered, added = Findings.gathered, []
    monkeypatch.setattr(Findings, "gathered", lambda self, **options: gathered(self, **options) + added)

    def showing(shown):
        added.clear()
        client, state = screen(lambda: added.extend(shown))
        cards = {card.get("data-problem"): card for card in client.page.xpath("//*[@data-problem]")}
        return client, state, cards

    *_, cards = showing(findings)
    lacking, first_with = [], {}
    for finding in findings:
        typed = {*finding.remedies, *finding.actions}
        named = {name for name, words in NAMED_BY.items() if re.search(words, text_of(finding.key), re.I)}
        lacking += [f"{finding.key} names {name}, which is not among its remedies" for name in named - typed]
        for name in typed:
            if name in controls and control_in(cards[finding.key], *controls[name]) is not None:
                first_with.setdefault(name, finding)
            else:
                lacking.append(f"{finding.key} has no control for {name}")
    assert lacking == [], "\n".join(lacking)
    assert len(findings) > 200 and len(first_with) > 15
    for name, finding in first_with.items():
        client, state, cards = showing([finding])
        address, *field = controls[name]
        use(client, state, control_in(cards[finding.key], address, *field), next(iter(field), None))


def test_actions_are_listed_only_for_problems_that_exist():
    assert ACTIONS.keys() <= MESSAGES.keys() | {key.partition(".")[0] for key in MESSAGES}
