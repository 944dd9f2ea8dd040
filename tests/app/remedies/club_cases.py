"""Problems that a club's Publish screen shows."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from elobatch.model import days
from tests.app.remedies.case import IN_TWO_SPELLINGS, REPORTS, Case, to, upload
from tests.app.remedies.reading_cases import HEADING_THE_COLUMNS, NAMING_THE_COLUMNS, UNRECOGNISED
from tests.club.support import MEMBERS, update
from tests.club.test_faults import misread_club
from tests.support import SWISS, write

HEADING = "Date,White,Black,Result\n"
JANUARY = HEADING + "2026-01-10,Ada Soto,Bo Vidal,1-0\n"
FEBRUARY = HEADING + "2026-02-14,Bo Vidal,Ada Soto,1-0\n"
UNDATED = "White,Black,Result\nAda Soto,Bo Vidal,0-1"
USUAL = {"club.toml": "format = 1\nk = 20", "members.csv": MEMBERS, "results/jan.csv": JANUARY}
NEXT_WEEK = days.today() + timedelta(7)
HIDDEN = "Name,Rating,Hidden\nAda Soto,1800,yes\nBo Vidal,1800,"
POLISH = JANUARY.replace("Ada Soto", "Paweł Wrona").encode("cp1250")


def club(key, files, /, *, history=lambda: None, query="", **uses):
    return Case(key, USUAL | files, uses, in_a_club=True, tab="Publish", query=query, history=history)


def january(*rows):
    return {"results/jan.csv": JANUARY + "\n".join(rows)}


def published_before(changes):
    """Return a history in which January is published, and these files then change. None deletes one."""

    def history():
        assert update("2026-01").errors == []
        for name, text in changes.items():
            Path("c", name).unlink() if text is None else write(f"c/{name}", text)

    return history


def published_by_a_later_release():
    update("2026-01")
    with closing(sqlite3.connect("c/ledger.sqlite")) as ledger:
        ledger.execute("PRAGMA user_version = 99")


def published_by_an_earlier_release():
    shutil.rmtree("c")
    misread_club(saved="2026-02-01")


def replacing(name, content):
    return upload(name, content, replace="1")


FILES = [
    club("rows-disagree.log", {"results/jan.csv": REPORTS}, correct=to("loss"), rematch={}),
    club("repeated-games.mirrored", {"results/jan.csv": IN_TWO_SPELLINGS}, reports={}),
    club(
        "recipe-outdated.sheet",
        {"recipe.toml": "[[table]]\nfile = 'jan.csv'\nsheet = 'Old'\nlayout = 'skip'"},
        forget_answer="Remove",
    ),
    club(
        "ambiguous-date.club",
        {"results/jan.csv": JANUARY.replace("2026-01-10", "01/02/2026")},
        date_order={"date_order": "mdy"},
    ),
    club("encoding-guessed.club", {"results/jan.csv": POLISH}, encoding={"encoding": "cp1250"}),
    club(
        "unknown-result.chess",
        january("2026-01-11,Ada Soto,Bo Vidal,3-1"),
        correct=to("0-1"),
        system={"system": "elo"},
    ),
    club(
        "damaged-file",
        {"results/feb.xlsx": b"PK\3\4 and no more"},
        other_file=replacing("feb.xlsx", {"Games": FEBRUARY}),
    ),
    club(
        "no-games.unknown",
        {"results/2026-02.csv": UNRECOGNISED},
        column=NAMING_THE_COLUMNS,
        correct=HEADING_THE_COLUMNS,
    ),
    club("unknown-column", {"club.toml": 'format = 1\n[columns]\nwhite = "Uno"'}, forget_answer="Uno"),
    club(
        "duplicate-event",
        {"results/2026-02 a.csv": UNDATED, "results/2026-02 b.csv": UNDATED + "\n"},
        date_tables={"day": "2026-02-07"},
        remove_file=[],
        correct={"C2": "1-0"},
    ),
    club(
        "pool-assumed.club",
        {"club.toml": "format = 1\nseparate_pools = true", "results/rapid.csv": FEBRUARY},
        file_pool=[],
    ),
    club(
        "no-month",
        {"results/night.csv": UNDATED},
        month={"month": "2026-02"},
        correct={"D1": "Date", "D2": "2026-02-07"},
    ),
    club(
        "bad-adjustment",
        {"adjustments.csv": "Date,Name,Rating,Change\n2026-01-01,Ada Soto,1700,5"},
        correct={"D2": ""},
    ),
    club("bad-history", {"history.csv": "Who,2025-12\nAda Soto,1800"}, correct={"A1": "Name"}),
    club("bad-rounds-table", {"rounds.csv": "What,Round,Date\njan.csv,1,2026-01-10"}, correct={"A1": "File"}),
    club(
        "rounds-file-missing", {"rounds.csv": "File,Round,Date\ngone.csv,1,2026-01-10"}, correct=to("jan.csv")
    ),
    club(
        "undated-rounds",
        {"results/cup.csv": "Date : 2026/01/10 to 2026/02/20\n" + SWISS},
        correct={"A1": "Date : 2026/01/10"},
    ),
    club("future-game", january(f"{NEXT_WEEK},Ada Soto,Bo Vidal,0-1"), correct=to("2026-01-11")),
]
MEMBERS_CASES = [
    club(
        "bad-yes-no",
        {"members.csv": "Name,Rating,Guest\nAda Soto,1800,perhaps\nBo Vidal,1800,"},
        correct=to("no"),
    ),
    club("hidden-unclear", {"members.csv": HIDDEN.replace("Hidden", "Hiden")}, correct=to("Hidden")),
    club(
        "name-close-to-member",
        january("2026-01-11,Ada Sotto,Bo Vidal,0-1"),
        same_person=[],
        members={"name": "Ada Sotto"},
        correct=to("Ada Soto"),
    ),
    club(
        "new-member",
        january("2026-01-11,Cy Tan,Bo Vidal,0-1"),
        members={"name": "Cy Tan"},
        correct=to("Ada Soto"),
    ),
    club("several-members-tables", {"members.xlsx": {"Juniors": "Name,Rating\nCy Tan,1500"}}, remove_file=[]),
    club(
        "still-hidden",
        {"members.csv": HIDDEN},
        history=published_before({"members.csv": HIDDEN.replace("yes", "")}),
        correct={"C2": "no"},
        members=["Ada Soto", {"hidden": ""}],
    ),
    club("table-copy", {"members (1).csv": MEMBERS + "Cy Tan,1500"}, remove_file=[]),
    club(
        "unknown-member.decision",
        {"adjustments.csv": "Date,Name,Change\n2026-01-01,Zoe Wren,5"},
        members={"name": "Zoe Wren"},
        correct=to("Ada Soto"),
    ),
    club(
        "unrated-guest",
        {"club.toml": 'format = 1\nnon_members = "guest"', **january("2026-01-11,Cy Tan,Bo Vidal,0-1")},
        members={"name": "Cy Tan"},
    ),
]
PUBLISHING = [
    club("clock-doubted", {"results/jan.csv": JANUARY.replace("2026", "2020")}, through=[]),
    club("damaged-ledger", {}, history=published_before({"ledger.sqlite": "rubbish"}), restate=[]),
    club("missing-ledger", {}, history=published_before({"ledger.sqlite": None}), restate=[]),
    club(
        "empty-month",
        {"results/mar.csv": FEBRUARY.replace("02-14", "03-14")},
        add_results=upload("feb.csv", FEBRUARY),
    ),
    club(
        "fewer-games",
        {"results/feb.csv": FEBRUARY},
        history=published_before({"results/jan.csv": None}),
        restate=[],
        add_results=upload("jan.csv", JANUARY),
    ),
    club("later-release", {}, history=published_by_a_later_release),
    club(
        "past-would-move",
        {},
        history=published_before({"club.toml": "format = 1\nk = 40"}),
        restate=[],
        settings={"k": "20"},
        adjustments=[{"member": "Ada Soto", "change": "10"}, "Settings", {"k": "20"}],
    ),
    club("reading-corrected", {}, history=published_by_an_earlier_release),
    club(
        "future-game.through",
        {},
        history=update,
        query=f"through={days.month_of(days.today()) + days.months(1)}",
    ),
]
CASES = [*FILES, *MEMBERS_CASES, *PUBLISHING]
