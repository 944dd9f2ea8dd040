import errno
import hashlib
import re
import sys
import zipfile
from pathlib import Path

import pytest
from lxml import etree
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

import elobatch
from elobatch.engine import standings
from elobatch.render.workbook import event_book, formulas
from tests.read.test_trf_and_pgn import PAIR, game
from tests.support import (
    EXAMPLES,
    LIST_HEADING,
    SWISS,
    SWISS_CHANGES,
    Answer,
    run,
    run_apart,
    write,
    write_workbook,
)


def rated(arguments, *more):
    return Answer(f"rate -o out.xlsx {arguments}", *more), load_workbook("out.xlsx", data_only=True)


def records(sheet, heading_row=4):
    headings, *rows = sheet.iter_rows(min_row=heading_row)
    return [{heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows]


def values(sheet, *headings):
    return [tuple(row[heading].value for heading in headings) for row in records(sheet)]


def follow(workbook, cell):
    title, _, address = cell.hyperlink.location.rpartition("!")
    return workbook[title.removeprefix("'").removesuffix("'").replace("''", "'")][address]


@pytest.fixture
def month():
    return rated("", *(EXAMPLES / name for name in ("open.xlsx", "round-robin.csv", "games.csv")))


def test_the_figures_are_those_of_the_json(month):
    answer, workbook = month
    assert workbook.sheetnames == [
        *("Rating changes", "Rating changes, Rapid", "Events", "By event"),
        *("Riverside Spring Open 2026", "Riverside Masters 2026", "Thursday Rapid"),
        *("Games", "Summary", "Problems", "Method", "Table 8.1.2"),
    ]
    fields = ("name", "rating", "k", "games", "score", "expected", "change", "new_rating")
    headings = ("Player", "Rating", "K", "Games", "Score", "Expected", "Change", "New rating")
    assert values(workbook.active, *headings) == [
        tuple(map(each.get, fields)) for each in answer.json["players"] if each["pool"] == "standard"
    ]
    assert set(values(workbook.worksheets[1], "Player", "Change")) == {
        (each["name"], each["change"]) for each in answer.json["players"] if each["pool"] == "rapid"
    }
    fields = ("player", "opponent", "opponent_rating", "score", "expected", "k", "change_exact")
    headings = ("Player", "Opponent", "Opponent rating", "Score", "Expected", "K", "Change")
    assert values(workbook["Games"], *headings) == [
        tuple(map(each.get, fields)) for each in answer.json["games"]
    ]


@pytest.mark.parametrize(
    ("sheet", "heading", "pool"), [(0, "Games", "Standard"), (1, "Rated games", "Rapid")]
)
def test_the_count_of_games_links_to_them(month, sheet, heading, pool):
    _, workbook = month
    for row in records(workbook.worksheets[sheet]):
        target = follow(workbook, row[heading])
        assert (target.value, target.offset(0, 1).value) == (row["Player"].value, pool)


def test_every_sheet_is_one_page_wide_and_tables_keep_their_headings(month):
    _, workbook = month
    for sheet in workbook:
        assert (sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToWidth or 1) == (True, 1)
        assert sheet.title in ("Summary", "Method") or sheet.freeze_panes
    assert (
        workbook.active.print_title_rows
        and workbook.active.auto_filter.ref
        and workbook["Games"].auto_filter.ref
    )


def test_summary_and_method(month):
    answer, workbook = month
    best = max(answer.json["players"], key=lambda each: each["change"] or 0)
    assert [cell.value for cell in workbook["Summary"][6]][1:4] == [
        best["rating"],
        best["change"],
        best["new_rating"],
    ]
    assert [type(chart).__name__ for chart in workbook["Summary"]._charts] == ["BarChart", "ScatterChart"]
    method = " ".join(str(value) for row in workbook["Method"].values for value in row)
    checksum = hashlib.sha256((EXAMPLES / "open.xlsx").read_bytes()).hexdigest()
    assert all(
        text in method for text in (checksum, elobatch.__version__, "2025-10-01", "not FIDE's official")
    )


def test_the_charts_hold_their_values_for_previews(month):
    answer, workbook = month
    bars, dots = (chart.series[0] for chart in workbook["Summary"]._charts)
    best = max(answer.json["players"], key=lambda each: each["change"] or 0)
    assert bars.cat.strRef.strCache.pt[0].v == best["name"]
    assert float(bars.val.numRef.numCache.pt[0].v) == best["change"]
    scores = [float(point.v) for point in dots.yVal.numRef.numCache.pt]
    assert scores == [each["score"] for each in answer.json["players"] if each["pool"] == "standard"]


def test_an_events_table_says_that_the_new_rating_is_from_all_events(month):
    assert month[1]["Riverside Masters 2026"][4][-1].value == "New rating, all events"


def test_a_long_sheet_name_is_cut_between_words():
    _, workbook = rated(write("t.csv", "Riverside Circuit Open - May 2026\n" + SWISS))
    assert workbook.sheetnames[2] == "Riverside Circuit Open - May"


def test_the_remark_says_why_games_with_no_points_bring_no_first_rating():
    _, workbook = rated(write("t.csv", LIST_HEADING + "2026-03-07,Cy,,Di,1800,0-1\n" * 6))
    remark = dict(values(workbook.active, "Player", "Remark"))["Cy"]
    assert remark == "first event with no points left out; 5 more games needed"


def test_the_users_table_keeps_its_addresses_and_explains_each_result():
    write("t.csv", "Hill Open\n\n" + SWISS.replace("2.5", "3", 1))
    _, workbook = rated("t.csv --k 20")
    sheet = workbook["Hill Open"]
    assert (sheet["A1"].value, sheet["B4"].value, sheet["C4"].value, sheet["F4"].value) == (
        "Hill Open",
        "Ada",
        2100,
        "4w1",
    )
    assert {row["Name"].value: row["Change in event"].value for row in records(sheet, 3)} == SWISS_CHANGES
    assert sheet["F4"].comment.text.splitlines() == [
        "Ada against Di (1650)",
        "Difference: +450, clamped to +400",
        "Score 1, expected 0.92: the change is K × +0.08.",
    ]
    assert "Does not count: forfeit" in sheet["F5"].comment.text
    assert (sheet["F5"].fill.fill_type, sheet["F4"].fill.fill_type) == ("solid", None)
    assert follow(workbook, records(workbook["Problems"])[0]["Where"]).coordinate == "G4"


def test_a_game_lists_note_has_both_sides():
    _, workbook = rated(f"{write('t.csv', LIST_HEADING + '2026-03-07,Ada,1900,Bo,1800,0-1')} --k 20")
    assert [cell.value for cell in workbook["t"][2]][6:10] == [0.64, -12.8, 0.36, 12.8]
    assert workbook["t"]["F2"].comment.text.count("the change is K") == 2


@pytest.mark.parametrize(
    "text", ["012 Cup\n" + PAIR, game(Round=1) + game(Round=2, White="Bo", Black="Ada", Result="1/2-1/2")]
)
def test_trf_and_pgn_get_a_crosstable(text):
    _, workbook = rated(f"{write('t.txt', text)} --k 20")
    assert [cell.value for cell in workbook["Cup"][4]][:6] == [1, "Ada", 1800, "2w1", "2b½", 1.5]
    assert "K × +0.50" in workbook["Cup"]["D4"].comment.text


def test_remarks():
    games = (
        "2026-03-07,Ada,1800,Bo,1800,1-0\n" * 20
        + "2026-03-07,Cy,,Di,1800,1-0\n" * 3
        + "2026-03-07,Ed,,Di,1800,1-0\n" * 5
    )
    write("p.csv", "Name,K\nAda,40\nDi,20")
    _, workbook = rated(f"{write('t.csv', LIST_HEADING + games)} --players p.csv")
    assert dict(values(workbook.active, "Player", "Remark")) == {
        "Ada": "K 35: 40 capped for 20 games",
        "Bo": None,
        "Cy": "2 more games needed",
        "Di": "no games that count",
        "Ed": "first rating",
    }
    assert dict(values(workbook.active, "Player", "Change if K is 40"))["Bo"] == -350
    marked = {row["Player"].value for row in records(workbook["Games"]) if "?" in row["K"].number_format}
    assert marked == {"Bo"}
    gain, loss = (row["Change"] for row in records(workbook.active)[:2])
    assert gain.number_format.startswith("+")
    assert gain.font.color.rgb != loss.font.color.rgb


def test_spanish():
    _, workbook = rated(f"{write('t.csv', SWISS)} --lang es")
    assert workbook.sheetnames == [
        *("Variaciones de Elo", "Clasificación", "t", "Partidas"),
        *("Resumen", "Incidencias", "Método", "Tabla 8.1.2"),
    ]
    assert {"Variación", "Esperados en partidas válidas"} <= records(workbook.active)[0].keys()
    assert "incomparecencia" in workbook["t"]["F3"].comment.text


@pytest.mark.parametrize(
    "title", ["A/B: [x]?*\\", "'Quoted'", "O'Dale & <Sons>", "Games", "History", "🦉" * 40, "=SUM(A1)"]
)
def test_users_text_stays_text(title):
    names = {"Ada": "=1+1", "Bo": "@Bo\x07", "Cy": "-Cy<b>", "Di": "+Di&"}
    text = SWISS.replace("2.5", "3", 1)
    for old, new in names.items():
        text = text.replace(old, new)
    _, workbook = rated(f"{write('t.csv', f'{title}{chr(10)}{text}')} --k 20")
    assert values(workbook.active, "Player") == [("=1+1",), ("@Bo",), ("-Cy<b>",), ("+Di&",)]
    assert workbook.active["A1"].value == title
    assert all(len(name.encode("utf-16-le")) <= 62 for name in workbook.sheetnames)
    assert follow(workbook, records(workbook["Problems"])[0]["Where"]).value == 3
    with zipfile.ZipFile("out.xlsx") as archive:
        parts = {name: etree.fromstring(archive.read(name)) for name in archive.namelist()}
    written = [
        each.text for name, part in parts.items() if "worksheets/" in name for each in part.iter("{*}f")
    ]
    assert written and not [each for each in written if re.search(r"1\+1|Bo|Cy|\+Di|SUM\(A1", each)]
    run("rate t.csv -o out.csv")
    content = Path("out.csv").read_text(encoding="utf-8")
    assert content.startswith("\ufeffkey,name,")
    assert all(f",'{start}" in content for start in "=@-+")


def test_a_large_period_leaves_out_the_games_and_says_so(monkeypatch):
    for module in (event_book, standings):
        monkeypatch.setattr(module, "MOST_GAMES_IN_DETAIL", 5)
    monkeypatch.setattr(formulas, "MOST_GAMES_IN_FORMULAS", 5)
    _, workbook = rated(f"{write('t.csv', SWISS)} --k 20 --date 2026-03-07")
    assert workbook.sheetnames == ["Rating changes", "Summary", "Method"]
    assert "left out" in workbook.active["A2"].value


def test_a_marked_copy_shows_the_faults_and_is_ordinary_input():
    write_workbook("t.xlsx", Open=SWISS.replace("3w1", "3q1"), Players="Name,K\nAda,20")
    assert run("check t.xlsx -o marked.xlsx").exit_code == 1
    workbook = load_workbook("marked.xlsx")
    cell = workbook["Open"]["D2"]
    assert (cell.value, cell.fill.fill_type, "3q1" in cell.comment.text) == ("3q1", "solid", True)
    cell.value = "3w1"
    workbook.save("marked.xlsx")
    answer = Answer("rate marked.xlsx")
    assert (answer.column("change_exact"), answer.fields("Ada", "k_source")) == (SWISS_CHANGES, ("players",))


def test_an_output_that_is_open_in_excel_is_left_whole(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "in use")

    write("t.csv", SWISS)
    write("t-rated.xlsx", "old")
    monkeypatch.setattr(Path, "replace", refuse)
    result = run("rate t.csv --force")
    assert (result.exit_code, "Close it" in result.stderr) == (3, True)
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == {
        "t.csv": SWISS,
        "t-rated.xlsx": "old",
    }


@pytest.mark.skipif(sys.platform == "win32", reason="fills the disk with setrlimit")
@pytest.mark.parametrize(
    ("output", "room"),
    [("out.xlsx", 100), ("out.xlsx", 9000), ("out.xlsx", 20_000), ("out.csv", 100), ("out.json", 100)],
)
@pytest.mark.slow
def test_a_full_disk_leaves_the_old_file_whole(output, room):
    import resource

    write(output, "old")
    done = run_apart(
        "rate",
        EXAMPLES / "open.xlsx",
        "-o",
        output,
        "--force",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, len(done.stderr.splitlines()), "disk is full" in done.stderr) == (3, 1, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {output: "old"}


def test_upsets_are_wins_by_the_lower_rated_side_from_the_widest_gap_down():
    games = ["Ada,2100,Bo,1500,1-0", "Cy,1700,Di,1750,1-0", "Ed,2000,Flo,1650,0-1", "Gus,1500,Hal,2100,½-½"]
    _, workbook = rated(write("t.csv", LIST_HEADING + "".join(f"2026-03-07,{each}\n" for each in games)))
    first_column = [cell.value for cell in workbook["Summary"]["A"]]
    assert list(filter(None, first_column[first_column.index("Winner") + 1 :])) == ["Flo", "Cy"]


@pytest.mark.parametrize(
    "name", ["=1+1", "https://example.org/x", "_x0041_ Soto", "<r><t>Ada</t></r>", "{=A1}"]
)
def test_a_name_is_written_as_it_stands(name):
    run(f"rate {write('t.csv', SWISS.replace('Ada', name))} -o out.xlsx")
    sheets = CalamineWorkbook.from_path("out.xlsx")
    assert name in [
        value for row in sheets.get_sheet_by_index(0, load_merged_cells=False).to_python() for value in row
    ]
    cells = [cell for row in load_workbook("out.xlsx")["t"].iter_rows(max_col=7) for cell in row]
    assert [cell for cell in cells if cell.data_type == "f" or cell.hyperlink] == []
