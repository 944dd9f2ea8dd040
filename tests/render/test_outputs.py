"""An output replaces only an empty file, or one that elobatch wrote."""

import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

import elobatch
from tests.support import SWISS, run, write, write_workbook

OTHERS = {
    "april.csv": "Date,White,Black,Result\n2026-04-04,Ada,Bo,1-0\n",
    "keys.csv": "key,name,door\n1,Ada,front\n",
    "data.json": json.dumps({"format": 1, "entries": []}),
    "april.trf": "012 Hill Open\n",
    "broken.xlsx": "no workbook",
}


@pytest.mark.parametrize("name", OTHERS)
def test_somebody_elses_file_is_replaced_only_by_force(name):
    write("t.csv", SWISS), write(name, OTHERS[name])
    refused = run(f"rate t.csv -o {name}")
    assert (refused.exit_code, "--force" in refused.stderr, Path(name).read_text()) == (2, True, OTHERS[name])
    assert run(f"rate t.csv -o {name} --force").exit_code == 0
    assert Path(name).read_bytes() != OTHERS[name].encode()


@pytest.mark.parametrize(
    "command",
    [
        *(f"rate t.csv -o out.{suffix}" for suffix in ("xlsx", "csv", "json", "trf")),
        *(f"check t.csv -o out.{suffix}" for suffix in ("xlsx", "json")),
        "calc --page out.html",
    ],
)
def test_an_empty_file_and_our_own_are_replaced(command):
    write("t.csv", SWISS)
    output = write(command.split()[-1], "")
    assert [run(command).exit_code, run(command).exit_code] == [0, 0]
    assert output.stat().st_size


def test_the_default_name_the_calculator_and_the_library_are_as_careful():
    write("t.csv", SWISS), write("index.html", "<html>Our club</html>")
    write_workbook("t-rated.xlsx", Mine="a,b")
    assert [run(each).exit_code for each in ("rate t.csv", "calc --page index.html")] == [2, 2]
    with pytest.raises(ValueError, match="did not write it"):
        elobatch.rate("t.csv").write("t-rated.xlsx")
    assert load_workbook("t-rated.xlsx").sheetnames == ["Mine"]
    elobatch.rate("t.csv").write("t-rated.xlsx", force=True)
    assert load_workbook("t-rated.xlsx").sheetnames[0] == "Rating changes"
    assert run("calc --page index.html --force").exit_code == 0


@pytest.mark.parametrize("command", ["template mine.xlsx", "check t.csv -o mine.xlsx"])
def test_a_filled_template_and_a_mended_copy_are_the_users(command):
    write("t.csv", SWISS)
    run(command)
    workbook = load_workbook("mine.xlsx")
    workbook.active["B4"] = "typed by hand"
    workbook.save("mine.xlsx")
    assert [run(f"{each} t.csv -o mine.xlsx").exit_code for each in ("rate", "check")] == [2, 2]


def test_a_trf_with_records_added_by_hand_is_the_users():
    run(f"rate {write('t.csv', SWISS)} -o report.trf")
    Path("report.trf").write_bytes(b"182 Pairing program\r\n" + Path("report.trf").read_bytes())
    assert run("rate t.csv -o report.trf").exit_code == 2


def test_a_csv_file_with_a_column_of_the_users_own_is_kept():
    command = f"rate {write('t.csv', SWISS)} -o out.csv"
    assert (run(command).exit_code, run(command).exit_code) == (0, 0)
    edited = Path("out.csv").read_bytes().replace(b"\r\n", b",paid\r\n")
    Path("out.csv").write_bytes(edited)
    assert (run(command).exit_code, Path("out.csv").read_bytes()) == (2, edited)


def test_not_even_force_replaces_an_input():
    assert run(f"rate {write('t.csv', SWISS)} -o t.csv --force").exit_code == 2
    assert Path("t.csv").read_text() == SWISS


def test_a_rated_workbook_that_somebody_has_saved_since_is_theirs():
    run(f"rate {write('t.csv', SWISS)} -o out.xlsx")
    assert run("rate t.csv -o out.xlsx").exit_code == 0
    book = load_workbook("out.xlsx")
    book.create_sheet("My prizes")
    book.save("out.xlsx")
    assert run("rate t.csv -o out.xlsx").exit_code == 2
    assert "My prizes" in load_workbook("out.xlsx").sheetnames
