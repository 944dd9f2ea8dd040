"""Publishing, correcting and restating."""

import csv
import os
import random
import shutil
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

import elobatch
from elobatch.locales import Language
from elobatch.model import days
from tests.club.support import MEMBERS, club, games, listed, two_months, update
from tests.support import Answer, contents, run, write


def test_init_never_overwrites():
    write("c/members.csv", MEMBERS)
    assert run("club init c --name 'Torre \"Blanca\"' --system elo --k 32.5 --lang es").exit_code == 0
    before = contents("c")
    assert (run("club init c").exit_code, contents("c")) == (2, before)
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    assert update("2026-01").fields("Ada Soto", "rating") == (1816.25,)
    assert run("club list c").stdout.startswith('Torre "Blanca" · Clasificación')


@pytest.mark.parametrize("lang", list(Language))
def test_every_setting_that_init_suggests_is_valid(lang):
    run(f"club init c --system elo --lang {lang}")
    lines = Path("c/club.toml").read_text("utf-8").splitlines()
    write(
        "c/club.toml",
        "\n".join(
            line[2:] if line.startswith("# [") or (line.split()[2:3] == ["="] and line[0] == "#") else line
            for line in lines
        ),
    )
    assert "\nfrom =" in Path("c/club.toml").read_text("utf-8")
    assert update("2026-09").errors == []


def test_by_default_the_last_complete_month_is_published(monkeypatch):
    two_months()
    monkeypatch.setattr(days, "today", lambda: date(2026, 2, 21))
    assert Answer("club update c").json["period"] == "2026-01"
    assert Answer("club list c --live").fields("Ada Soto", "rating") == (1799,)
    assert listed("2026-02").errors == [("not-published", None)]


def test_a_run_with_nothing_new_is_silent_and_changes_no_file():
    two_months()
    games("new", "2026-02-15,Zed,Bo Vidal,1-0")
    assert "new-member" in run("club update c --through 2026-02 --quiet").stderr
    before = contents("c/lists")
    Path("c/results/jan.csv").rename("c/results/renamed.csv")
    Path("c").rename("moved")
    assert run("club update moved --through 2026-02 --quiet --strict").output == ""
    assert contents("moved/lists") == before
    assert "new-member" in run("club log moved").stdout


def test_a_warning_repeats_until_a_run_that_met_it_succeeds():
    two_months()
    games("new", "2026-02-15,Zed,Bo Vidal,1-0")
    assert [update(options=each).codes for each in ("--dry-run", "--strict", "", "")] == [
        {"new-member"}
    ] * 3 + [set()]


def test_a_dry_run_writes_nothing():
    two_months()
    before = contents("c")
    assert (update(options="--dry-run").json["changed"], contents("c")) == (True, before)


def test_a_correction_republishes_from_its_month_and_says_who_moved():
    two_months()
    games("dec", "2025-12-10,Ada Soto,Bo Vidal,½-½")
    update()
    december = Path("c/lists/2025-12.xlsx").read_bytes()
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,0-1")
    assert "Ada Soto 1810 -> 1790" in run("club update c --through 2026-01 --quiet").stdout
    assert "Ada Soto 1799 -> 1781" in run("club log c").stdout
    assert [listed("2026-02", f"--revision {n}").fields("Ada Soto", "rating") for n in (1, 2)] == [
        (1799,),
        (1781,),
    ]
    assert listed("2025-12", "--revision 2").errors == [("not-published", None)]
    assert Path("c/lists/2025-12.xlsx").read_bytes() == december


def test_a_corrected_name_or_a_new_id_is_no_change_to_the_past():
    two_months()
    key = update().fields("Ada Soto", "key")
    club(
        members="Name,Rating,Aliases,FIDE ID\nAdela Soto Ruiz,1800,Ada Soto,77\n"
        "Bo Vidal,1800,,\nCy Marsh,2000,,"
    )
    assert update().json["changed"] is False
    answer = update("2026-03")
    assert (answer.fields("Adela Soto Ruiz", "key"), answer.json["corrections"]) == (key, [])
    assert "Cy Marsh" in answer.players
    update("2026-03", "--restate")
    assert set(listed("2026-01").players) == {"Adela Soto Ruiz", "Bo Vidal"}


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda: Path("c/results/jan.csv").unlink(), "fewer-games"),
        (lambda: shutil.rmtree("c/results"), "fewer-games"),
        (lambda: club('k = 20\nstart = "2026-02"'), "fewer-games"),
        (lambda: club("k = 30"), "past-would-move"),
        (lambda: club('k = 20\nsystem = "elo"'), "past-would-move"),
        (lambda: club(members=MEMBERS.replace("1800", "1700")), "past-would-move"),
        (lambda: (club("k = 30"), games("late", "2026-02-20,Ada Soto,Bo Vidal,1-0")), "past-would-move"),
    ],
)
def test_the_past_moves_only_when_restated(edit, code):
    two_months()
    update()
    before = contents("c/lists")
    edit()
    message = next(each["message"] for each in update().problems if each["code"] == code)
    assert "Ada Soto" in message and "--restate" in message
    assert (contents("c/lists"), listed("2026-02").fields("Ada Soto", "rating")) == (before, (1799,))
    assert message in Path("c/last-run.txt").read_text("utf-8")
    assert update(options="--restate").json["corrections"]
    assert update().json["changed"] is False


def test_a_game_before_the_first_list_needs_restating():
    two_months()
    update()
    games("late", "2016-01-10,Ada Soto,Bo Vidal,1-0")
    assert update().errors == [("past-would-move", "A2")]
    games("late", "2025-12-10,Ada Soto,Bo Vidal,1-0")
    assert update().errors == [("past-would-move", "A2")]
    assert update(options="--restate").json["changed"] is True
    assert listed("2025-12").fields("Ada Soto", "rating") == (1810,)


def test_what_is_published():
    club("k = 20\ninactive_after_months = 24", "Name,Rating\n=1+1,1800\nBo Vidal,1805")
    games("a", "2025-01-10,=1+1,Bo Vidal,½-½", "2026-02-10,=1+1,Bo Vidal,1-0")
    update()
    month, latest = load_workbook("c/lists/2026-02.xlsx"), load_workbook("c/lists/latest.xlsx")
    assert month.sheetnames == ["Ranking list", "Games", "Last 12 months", "Method"]
    assert [row[:6] for row in list(month.active.values)[4:]] == [
        (1, 1, "=1+1", 1810, 10, 1),
        (2, -1, "Bo Vidal", 1795, -10, 1),
    ]
    assert month.active["C5"].data_type == "s"
    assert list(month["Last 12 months"].values)[4] == ("=1+1", *[1800] * 11, 1810)
    assert list(latest["All months"].values)[5] == ("Bo Vidal", *[1805] * 13, 1795)
    rows = csv.DictReader(Path("c/lists/latest.csv").read_text("utf-8-sig").splitlines())
    assert [(row["rank"], row["name"], row["rating"]) for row in rows] == [
        ("1", "'=1+1", "1810"),
        ("2", "Bo Vidal", "1795"),
    ]
    assert {
        Answer(f"rate c/lists/{name}").errors[0][0] for name in ("latest.csv", "latest.xlsx", "index.html")
    } == {"own-output"}


def test_a_new_language_rewrites_the_files_but_no_list():
    two_months()
    update()
    club('k = 20\nlang = "es"')
    assert update().json["changed"] is False
    assert load_workbook("c/lists/2026-01.xlsx").sheetnames[0] == "Clasificación"


def test_history():
    two_months()
    update()
    output = " ".join(run("club history c 'soto, ada'").stdout.split())
    assert all(
        text in output
        for text in ("2026-02: 1799, -11, rank 2", "Bo Vidal 1790 +20 0.0 0.53 -10.60", "K is 20")
    )
    result = run("club history c 'Ada Sotto'")
    assert (result.exit_code, "Ada Soto" in result.stderr) == (1, True)


def test_from_python():
    made = elobatch.Club.init("c", k=20)
    two_months()
    result = made.update(through="2026-02")
    assert (result.period, result.changed, result.players["rating"].tolist()) == (
        "2026-02",
        True,
        [1801, 1799],
    )
    assert made.list(period="2026-01").players.to_dict("records")[0]["rating"] == 1810
    history = made.history("Ada Soto")
    assert (history.ratings["rating"].tolist(), history.games["change_exact"].tolist()) == (
        [1810, 1799],
        [10, -10.6],
    )
    assert made.log()["outcome"].tolist() == ["published"]
    assert "--quiet" in made.schedule("windows")
    if os.name != "nt":
        assert made.schedule("cron").endswith("--quiet")
    with pytest.raises(elobatch.InputError, match=r"club\.toml"):
        elobatch.Club("elsewhere").update()


@pytest.mark.parametrize(
    "settings",
    ["", 'newcomers = "fide"', "separate_pools = true", 'system = "elo"', 'system = "elo"\nupdate = "game"'],
)
@pytest.mark.slow
def test_month_by_month_at_once_and_corrected_later_all_end_alike(settings):
    chance = random.Random(settings)
    names = ["Ada", "Bo", "Cyrus", "Dagny", "Emil", "Flo", "Gustav"]
    members = "Name,Rating\n" + "".join(f"{name},{chance.randint(1400, 2450)}\n" for name in names[:5])
    months = {
        f"2026-0{month}": [
            f"2026-0{month}-{chance.randint(10, 28)},{chance.choice(['rapid', 'standard'])},"
            f"{','.join(chance.sample(names, 2))},{chance.choice(['1-0', '0-1', '½-½'])}"
            for _ in range(chance.randint(3, 12))
        ]
        for month in range(1, 5)
    }

    def put(folder, period, rows):
        games(period, *rows, heading="Date,Pool,White,Black,Result", folder=folder)

    mistaken = chance.choice(list(months))
    for folder in ("monthly", "once", "corrected"):
        club(settings, members, folder)
        for period, rows in months.items():
            wrong = folder == "corrected" and period == mistaken
            put(folder, period, [rows[0].rpartition(",")[0] + ",+:-", *rows[2:]] if wrong else rows)
            if folder != "once":
                assert update(period, folder=folder).errors == []
    put("corrected", mistaken, months[mistaken])
    ends = []
    for folder in ("monthly", "once", "corrected"):
        assert update("2026-04", folder=folder).json["changed"] == (folder != "monthly")
        ends.append([listed(period, folder=folder).json["players"] for period in months])
    assert ends[0] == ends[1] == ends[2]


@pytest.mark.parametrize("heading", ["Strength", "Points"])
def test_ratings_under_an_unknown_heading_get_a_warning(heading):
    club(members=f"Name,Phone,{heading}\nAda Soto,600123456,1900\nBo Vidal,,1750")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    assert update("2026-01").problem("rating-columns")["cell"] == "C1"


def test_a_mistyped_year_publishes_no_decades():
    two_months()
    assert update("2099-02").errors == [("future-game", None)]
    assert not Path("c/lists").exists()


def test_a_name_that_fits_two_members_is_one_error():
    club(members=MEMBERS + "Ada Soto,1700")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    assert update().errors == [("ambiguous-name", "B2")]


def test_a_warning_stays_seen_in_another_language():
    two_months()
    games("new", "2026-02-15,Zed,Bo Vidal,1-0")
    assert update().codes == {"new-member"}
    club('k = 20\nlang = "es"')
    assert update().codes == set()


def test_settings_that_are_not_unicode_are_read_as_they_say_or_with_a_warning():
    two_months()
    write("c/club.toml", 'name = "Šachy Přerov"\nk = 20', "cp1250")
    assert update().problem("encoding-guessed")["file"] == "club.toml"
    write("c/club.toml", 'name = "Šachy Přerov"\nk = 20\nencoding = "cp1250"', "cp1250")
    assert run("club list c").stdout.startswith("Šachy Přerov")


def test_two_rows_of_history_for_one_member_give_one_rating_a_month():
    club(members="Name,Rating,Aliases\nAda Soto,1800,Adi\nBo Vidal,1800,")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    write("c/history.csv", "Name,2025-05,2025-06\nAda Soto,1771,1782\nAdi,1451,1462")
    assert update("2026-01").errors == []
    page = Path("c/lists/index.html").read_text("utf-8")
    assert "1782" in page and "1462" not in page
