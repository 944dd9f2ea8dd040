"""LibreOffice recalculates the workbook, and must get the engine's figures."""

import os
import random
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.render.test_workbook import rated, records, values
from tests.support import EXAMPLES, LIST_HEADING, SWISS, Answer, run, write

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivo", "=Jo*", "Kit", "Lu"]
EXCEL_2010 = {
    "ABS",
    "IF",
    "INDEX",
    "INT",
    "LOOKUP",
    "MATCH",
    "MAX",
    "MID",
    "MIN",
    "ROUND",
    "SIGN",
    "SUM",
    "SUMIF",
}
ONLY_AS_WRITTEN = ("Summary", "Problems", "Method")


@pytest.fixture
def libreoffice(tmp_path):
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("needs LibreOffice on PATH")

    def convert(kind, *files):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", "converted", *files],
            check=True,
            capture_output=True,
        )
        return [Path("converted", Path(each).with_suffix(f".{kind}").name) for each in files]

    return convert


def month_of_games(seed, year, is_elo):
    """Two events, with wide gaps, busy players, some near the floor, an unrated one and games to come."""
    chance, floor = random.Random(seed), 1400 if year > 2024 else 1000
    ratings = [2700, 2390, 2105, 1900, 1815, 1800, 1750, 1500, floor + 30, floor + 3, floor - 20, ""]
    lines = ["Event,Date,White,White rating,White team,Black,Black rating,Black team,Result"]
    for number in range(70):
        pair = [3, 4] if number % 4 == 0 else chance.sample(range(len(NAMES)), 2)
        sides = ",".join(f"{NAMES[each]},{ratings[each]},{'Owls' if each % 3 else 'Bats'}" for each in pair)
        result = chance.choice(
            ["3-0", "1-2", "2-2", "0-5"] if is_elo else ["1-0", "0-1", "½-½"] * 4 + ["+:-"]
        )
        day = f"{year}-05-{1 + number // 3:02}"
        # The player just above the floor loses every game, and must fall below it.
        result = {0: "0-1", 1: "1-0"}[pair.index(9)] if 9 in pair else result
        lines.append(f"{'Cup' if number % 3 else 'Open'},{day},{sides},{'*' if number > 66 else result}")
    return "\n".join(lines)


def players_with(k):
    return write("p.csv", "Name,K\n" + "".join(f"{name},{each}\n" for name, each in k.items()))


def typed_into(path, target, k):
    """openpyxl keeps the formulas and drops their values, so that they must be worked out afresh."""
    workbook = load_workbook(path)
    for row in records(workbook.active):
        name = (row.get("Player") or row["Name"]).value
        if row["K"].value and name in k:
            row["K"].value = k[name]
    workbook.save(target)
    return target


def figures(path, *, but=()):
    """Every sheet's cells, with equal numbers made equal."""

    def plain(value):
        return round(value, 6) + 0.0 if isinstance(value, int | float) else value or None

    sheets = {}
    for sheet in load_workbook(path, data_only=True):
        if sheet.title not in but:
            rows = [list(map(plain, row)) for row in sheet.iter_rows(values_only=True)]
            sheets[sheet.title] = [row for row in rows if any(row)]
    return sheets


def without_k(sheets):
    """The first sheet shows a typed K as it is, where the engine shows it capped."""
    headings = next(row for row in sheets["Rating changes"] if "K" in row)
    kept = [
        at for at, each in enumerate(headings) if each in ("Player", "Name", "Rating", "Change", "New rating")
    ]
    return sheets | {"Rating changes": [[row[at] for at in kept] for row in sheets["Rating changes"][3:]]}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("year", "options"),
    [
        (2026, ""),
        (2023, ""),
        (2016, ""),
        (2026, "--system elo"),
        (2026, "--system elo --margin --home-advantage 60"),
    ],
)
def test_recalculated_figures_are_the_engines_also_after_k_is_typed(libreoffice, year, options):
    pairs, players = [], []
    for seed in range(4):
        chance = random.Random(seed)
        first, second = ({name: chance.choice([10, 20, 25, 40, 50]) for name in NAMES} for _ in range(2))
        write("t.csv", month_of_games(seed, year, bool(options)))
        for name, k in (("first", first), ("second", second)):
            answer = Answer(f"rate t.csv {options} --players {players_with(k)} -o {name}{seed}.xlsx")
            players += answer.json["players"]
            assert answer.errors == []
        pairs.append(
            (
                typed_into(f"first{seed}.xlsx", f"same{seed}.xlsx", {}),
                typed_into(f"first{seed}.xlsx", f"typed{seed}.xlsx", second),
            )
        )
    libreoffice("xlsx", *(name for pair in pairs for name in pair))
    for seed, (same, typed) in enumerate(pairs):
        assert figures(f"converted/{same}") == figures(f"first{seed}.xlsx")
        followed, wanted = (
            figures(each, but=ONLY_AS_WRITTEN) for each in (f"converted/{typed}", f"second{seed}.xlsx")
        )
        assert without_k(followed) == without_k(wanted)
        changes = {row[0]: row[2:] for row in without_k(wanted)["Rating changes"]}
        movers = figures(f"converted/{typed}")["Summary"][4:8]
        assert [row[2:4] for row in movers] == [changes[row[0]] for row in movers]
    if not options:
        assert "clamped to 400" in {row[-3] for row in wanted["Games"]}
        assert any(each["k"] not in (None, 10, 20, 25, 40, 50) for each in players) == (year > 2016)
        assert {each["change_exact"] > 0 for each in players if (each["change_exact"] or 0) % 1 == 0.5} == {
            True,
            False,
        }
        assert any(each["status"] == "below-floor" for each in players)


@pytest.mark.slow
def test_a_crosstable_follows_a_typed_k_even_when_the_first_sheet_is_sorted(libreoffice):
    write("t.csv", SWISS.replace("1650", "1402"))
    run("rate t.csv -o out.xlsx")
    workbook = load_workbook(typed_into("out.xlsx", "typed.xlsx", {"Di": 100, "Bo": 400}))
    for row, target in ((5, 20), (8, 5), (20, 8)):
        workbook.active.move_range(f"A{row}:Z{row}", rows=target - row, translate=True)
    workbook.save("typed.xlsx")
    (converted,) = libreoffice("xlsx", "typed.xlsx")
    workbook = load_workbook(converted, data_only=True)
    # Di scores ½ and expects 0.08 three times. Bo scores 1½ and expects 0.92 + 0.30, on a K capped at 350.
    assert values(workbook.active, "Player", "Change", "New rating")[:2] == [
        ("Di", 26, 1428),
        ("Bo", 98, 2048),
    ]
    assert [(row["K"].value, row["New rating"].value) for row in records(workbook["t"], 1)][1::2] == [
        (350, 2048),
        (100, 1428),
    ]


@pytest.mark.slow
def test_remarks_follow_the_cap_and_the_floor(libreoffice):
    write("t.csv", LIST_HEADING + "2026-03-07,Ada,1800,Bo,1450,1-0\n" * 20)
    run("rate t.csv --k 10 -o out.xlsx")
    (converted,) = libreoffice("xlsx", typed_into("out.xlsx", "typed.xlsx", {"Bo": 40}))
    assert values(load_workbook(converted, data_only=True).active, "Change", "New rating", "Remark")[1] == (
        -77,
        None,
        "below 1400: now unrated; K is capped for so many games",
    )


@pytest.mark.slow
def test_a_round_robin_template_fills_in_its_pairings_and_prints_three_pages(libreoffice):
    run("template t.xlsx --round-robin 6")
    workbook = load_workbook("t.xlsx")
    for row, name in enumerate(NAMES[:6], 2):
        workbook["Players"].cell(row, 2, name)
    for row in range(2, 17):
        workbook["Games"].cell(row, 7, "1-0")
    workbook["Event"]["B5"], workbook["Event"]["B15"], workbook["Prizes"]["A2"] = (
        "2026-11-03",
        "DE, SB",
        "Cup",
    )
    workbook.save("t.xlsx")
    (filled,) = libreoffice("xlsx", "t.xlsx")
    games = [
        (NAMES.index(row[2]) + 1, NAMES.index(row[4]) + 1)
        for row in list(load_workbook(filled, data_only=True)["Games"].values)[1:]
    ]
    assert (
        " ".join(f"{white}-{black}" for white, black in games)
        == "1-6 2-5 3-4 6-4 5-3 1-2 2-6 3-1 4-5 6-5 1-4 2-3 3-6 4-2 5-1"
    )
    answer, result = rated(f"{filled} --strict")
    assert (len(answer.json["standings"]), result.sheetnames[:3]) == (
        6,
        ["Standings", "Crosstable", "Prizes"],
    )
    assert pages_of(libreoffice, "out.xlsx") == 3


def pages_of(libreoffice, path):
    return len(re.findall(rb"/Type\s*/Page\b", libreoffice("pdf", path)[0].read_bytes()))


@pytest.mark.slow
def test_an_open_prints_its_changes_its_standings_and_its_crosstable(libreoffice):
    run("rate -o out.xlsx", EXAMPLES / "open.xlsx")
    assert pages_of(libreoffice, "out.xlsx") == 3


def test_formulas_are_stored_with_their_values_and_use_only_old_functions():
    answer, workbook = rated(write("t.csv", month_of_games(0, 2026, False)))
    assert dict(values(workbook.active, "Player", "New rating")) == answer.column("new_rating")
    with zipfile.ZipFile("out.xlsx") as archive:
        formulas = re.findall(
            "<f>(.*?)</f>", "".join(archive.read(name).decode() for name in archive.namelist())
        )
    assert set(re.findall(r"([A-Z]+)\(", " ".join(formulas))) == EXCEL_2010
    assert not [each for each in formulas if "Jo" in each]


def test_an_assumed_k_is_a_number_whose_mark_goes_when_another_is_typed():
    cell = records(rated(write("t.csv", SWISS))[1].active)[0]["K"]
    assert (cell.value, cell.number_format.startswith('[=20]0"?";')) == (20, True)


@pytest.mark.parametrize(
    ("second_day", "options"),
    [("2026-04-07", ""), ("2026-03-08", "--system glicko2"), ("2026-03-08", "--system elo --update game")],
)
def test_where_formulas_do_not_fit_there_are_values_and_method_says_so(second_day, options):
    games = f"{LIST_HEADING}2026-03-07,Ada,1800,Bo,1700,1-0\n{second_day},Bo,,Ada,,1-0\n"
    rated(f"{write('t.csv', games)} {options}")
    workbook = load_workbook("out.xlsx")
    assert [
        cell for sheet in workbook for row in sheet.iter_rows() for cell in row if cell.data_type == "f"
    ] == []
    assert "The figures are values" in dict(workbook["Method"].values)["Formulas"]


def test_a_swiss_given_as_a_list_gets_a_crosstable():
    games = "Round,White,Black,Result\n1,Ada,Bo,0-1\n1,Cy,Di,½-½\n1,Ed,bye,1-0\n2,Bo,Ed,+:-\n2,Di,Ada,0-1\n"
    rows = list(rated(f"{write('t.csv', games)} --system elo --tiebreaks BH")[1]["Crosstable"].values)
    assert [row[:5] for row in rows[3:6]] == [
        ("No.", "Name", "Rd 1", "Rd 2", "Points"),
        (1, "Bo", "2b1", "3w+", 2),
        (2, "Ada", "1w0", "4b1", 1),
    ]
