import errno
import tempfile
import zipfile
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from elobatch.locales import Language
from elobatch.locales.words import Words
from tests.support import ROOT, SWISS, SWISS_CHANGES, Answer, rows_of, run


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith("xl/")}


def fill(sheet, rows):
    for number, row in enumerate(rows, 2):
        for column, value in enumerate(row, 1):
            sheet.cell(number, column, value)


def test_the_committed_file_is_what_the_code_writes():
    """Renew it with `elobatch template templates/tournament.xlsx`, after deleting the old one."""
    run("template")
    assert parts("tournament.xlsx") == parts(ROOT / "templates/tournament.xlsx")


def test_untouched_it_has_no_games_yet_and_is_not_overwritten():
    run("template")
    (problem,) = Answer("rate tournament.xlsx").problems
    assert "no games yet" in problem["message"]
    assert run("template").exit_code == 2


def test_results_are_typed_as_text():
    run("template")
    workbook = load_workbook("tournament.xlsx")
    assert {workbook["Crosstable"]["E2"].number_format, workbook["Games"]["G2"].number_format} == {"@"}
    assert workbook["Games"].column_dimensions["G"].number_format == "@"


@pytest.mark.parametrize("lang", list(Language))
def test_a_filled_crosstable(lang):
    run(f"template t.xlsx --lang {lang}")
    workbook = load_workbook("t.xlsx")
    event, crosstable, _, players, _ = workbook.worksheets
    event["B4"], event["B5"], event["B7"] = "Hill Open: 2026", date(2026, 3, 7), "15+10"
    fill(crosstable, [[*row[:3], None, *row[3:6]] for row in rows_of(SWISS)[1:]])
    fill(players, [[name, None, None, None, 1980, 99] for name in SWISS_CHANGES])
    workbook.save("t.xlsx")
    answer = Answer("rate t.xlsx --strict")
    assert (answer.events, answer.column("change_exact")) == (
        [("Hill Open: 2026", "rapid", "2026-03-07")],
        SWISS_CHANGES,
    )


@pytest.mark.parametrize("lang", list(Language))
def test_a_filled_games_sheet_with_ratings_among_the_players(lang):
    pool, bye = Words(lang)("pool.blitz"), Words(lang)("reason.bye")
    run(f"template t.xlsx --lang {lang}")
    workbook = load_workbook("t.xlsx")
    event, _, games, players, _ = workbook.worksheets
    event["B8"] = pool
    fill(
        games,
        [
            [date(2026, 3, 7), 1, "Ada", None, "Bo", None, "0-1"],
            [date(2026, 3, 7), 2, "Ada", None, bye, None, "1-0"],
        ],
    )
    fill(players, [["Ada", "77", 1900, 20], ["Bo", None, 1800, 40]])
    workbook.save("t.xlsx")
    answer = Answer("rate t.xlsx --strict")
    assert (answer.events[0][1:], answer.column("change")) == (
        ("blitz", "2026-03-07"),
        {"Ada": -13, "Bo": 26},
    )


@pytest.mark.parametrize("lang", list(Language))
def test_filled_whole_it_has_all_that_a_report_needs(lang):
    kind = Words(lang)("format.swiss")
    run(f"template t.xlsx --lang {lang}")
    workbook = load_workbook("t.xlsx")
    event, crosstable, _, players, _ = workbook.worksheets
    days = date(2026, 3, 7), date(2026, 3, 8)
    facts = [
        "Hill Open",
        *days,
        "90+30",
        None,
        "2",
        "2026-03-07, 2026-03-08",
        kind,
        "Villaficta",
        "ESP",
        "Jo Bell",
    ]
    for row, fact in enumerate(facts, 4):
        event.cell(row, 2, fact)
    fill(crosstable, [[1, "Ada", 2000, 20, "2w=", "2b="], [2, "Bo", 1900, 20, "1b=", "1w="]])
    fill(
        players,
        [
            [
                "Ada",
                "71",
                None,
                None,
                date(1990, 8, 23),
                *[None] * 3,
                "FM",
                "WGM",
                "f",
                "ESP",
                None,
                "Owls",
                2,
            ],
            ["Bo", "72", None, None, 2011, *[None] * 5, "m", "ARG", "U16", "Bats", 1],
        ],
    )
    workbook.save("t.xlsx")
    assert Answer("rate t.xlsx --strict -o t.trf").fields("Ada", "title", "team") == ("WGM", "Owls")
    assert Path("t.trf").read_text().splitlines()[-2][53:89] == "ESP          71 1990/08/23  1.0    2"


def test_no_room_for_temporary_files_is_a_full_disk(monkeypatch):
    def nowhere():
        raise FileNotFoundError(errno.ENOENT, "No usable temporary directory found")

    monkeypatch.setattr(tempfile, "gettempdir", nowhere)
    assert "the disk is full" in run("template").stderr
