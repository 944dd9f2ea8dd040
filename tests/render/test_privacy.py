"""The rated workbook is handed round, so it has no contact details, birth dates or folders."""

from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.support import SWISS, all_text_in, run, write, write_workbook

NOTICE = "are left out of this copy"


def with_column(heading, first, second=""):
    return (
        f"Hill Open\nDate : 2026/08/03\nNo.;Name;Rtg;Club;{heading};1.Rd\n"
        f"1;Ada Soto;1600;Northside;{first};2w1\n2;Bo Vidal;1500;Southside;{second};1b0\n"
    )


def rated(text, *more):
    assert run(f"rate {write('t.csv', text)} -o out.xlsx", *more).exit_code == 0
    return all_text_in("out.xlsx")


def copied_cells():
    return [value for row in load_workbook("out.xlsx")["Hill Open"].values for value in row]


@pytest.mark.parametrize(
    ("heading", "cell", "secret"),
    [
        ("Email", "ada@example.org", "example.org"),
        ("Notes", "write to ada@example.org first", "example.org"),
        ("", "ada (at) example.org", "example.org"),
        ("Parent's phone", "555 0142", "0142"),
        ("Telefonnummer", "4417", "4417"),
        ("Móvil", "612345678", "612345678"),
        ("Mum", "07700 900123", "900123"),
        ("Notes", "call +34 612 345 678 if late", "345 678"),
        ("Remarque", "06 12 34 56 78", "34 56"),
        ("Address", "Rosebank, Littleham", "Rosebank"),
        ("Lives at", "12 Quince Road", "Quince"),
        ("Wohnt", "Quittenstraße 12", "Quitten"),
        ("Wohnort", "Quittenweg 4", "Quitten"),
        ("Home", "12 Quince Gardens", "Quince"),
        ("Casa", "C/ Membrillo 5 2ºB", "Membrillo"),
        ("Guardian", "555-0142", "0142"),
        ("Notes", "call 2345 6789", "6789"),
        ("Postcode", "ZQ1 9XX", "ZQ1"),
        ("Birth date", "2014-02-03", "02-03"),
        ("Geburtstag", "03.02.2014", "03.02."),
        ("F. nac.", "03/02/14", "03/02"),
        ("Born", "2014-02-31x", "02-31"),
        ("Born", "3rd Feb", "3rd Feb"),
        ("Notes", "junior, 3 Feb 2014", "3 Feb"),
    ],
)
def test_a_private_cell_is_left_out_and_the_copy_says_so(heading, cell, secret):
    workbook = rated(with_column(heading, cell))
    assert secret not in workbook
    assert (NOTICE in workbook, "Northside" in workbook) == (True, True)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Notes", "arrives 2026-08-03 10:00"),
        ("Notes", "6-4 3-6 10-8 7-5 6-4"),
        ("FideID", "900000001"),
        ("Born", "2014"),
        ("City", "St Ives"),
        ("Notes", "Mobile"),
        ("Band", "1400-1599"),
    ],
)
def test_other_cells_stay(heading, cell):
    assert NOTICE not in rated(with_column(heading, cell))
    assert cell in [str(each).removesuffix(".0") for each in copied_cells()]


def test_a_birth_date_keeps_its_year_and_still_gives_the_k():
    rows = [["Hill Open"], ["Date : 2026/08/03"], ["No.", "Name", "Rtg", "DOB", "1.Rd"]]
    rows += [[1, "Ada Soto", 1600, date(2014, 2, 3), "2w1"], [2, "Bo Vidal", 1600, date(1980, 5, 6), "1b0"]]
    write_workbook("t.xlsx", Sheet=rows)
    run("rate t.xlsx -o out.xlsx")
    assert next(load_workbook("out.xlsx", data_only=True)["Hill Open"].iter_rows(4, 4, values_only=True))[
        3:6
    ] == (
        2014,
        "2w1",
        40,
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Club night\nContact: Jo, 555 0142\n{table}",
        "Phone;555 0142\n{table}",
        "{table}\nQuestions to jo0142@example.org",
        "{table}\n\nHelper;Role;Mobile\nJo Bell;arbiter;555 0142",
    ],
)
def test_contacts_above_and_below_the_table(lines):
    assert "0142" not in rated(lines.format(table=with_column("Notes", "")))


@pytest.mark.parametrize(
    ("old", "new", "secret"),
    [
        ("Hill Open", "Hill Open, entries to jo@example.org", "example.org"),
        ("Hill Open", "Hill Open, ring 07700 900123", "900123"),
        ("Ada Soto", "Ada Soto (03.04.2015)", "03.04."),
        ("Ada Soto", "Ada Soto <ada@example.org>", "example.org"),
        ("Ada Soto", "ada@example.org", "example.org"),
    ],
)
def test_details_in_a_title_or_a_name_are_on_no_sheet(old, new, secret):
    assert secret not in rated(with_column("Notes", "").replace(old, new))


def test_the_marked_copy_stays_whole():
    run(f"check {write('t.csv', with_column('Email', 'ada@example.org'))} -o marked.xlsx")
    assert "ada@example.org" in all_text_in("marked.xlsx")


def test_files_are_named_without_their_folders():
    events = [write(f"home/secretary/{month}/open.csv", SWISS).resolve() for month in ("march", "april")]
    players = write("home/secretary/players.csv", "Name,Born\nAda,31 Feb\nBo,1990").resolve()
    run("rate -o out.xlsx --players", players, *events)
    workbook = all_text_in("out.xlsx")
    assert "duplicate-event" in workbook
    assert [each for each in ("secretary", "march", Path.cwd().name, "31 Feb") if each in workbook] == []
    assert "open.csv [2]" in workbook
    assert load_workbook("out.xlsx").properties.subject.startswith("open.csv")


@pytest.mark.slow
def test_a_stray_cell_is_kept_but_not_printed():
    write("t.csv", with_column("Email", "ada@example.org") + "\n" * 50_000 + "x\n")
    run("rate t.csv -o out.xlsx")
    sheet = load_workbook("out.xlsx")["Hill Open"]
    assert (sheet["A50006"].value, sheet.print_area.endswith("$7")) == ("x", True)


def test_a_number_that_is_left_out_keeps_its_brackets():
    rated(f"Hill Open\nArbiter : Jo Wren (900000100)\n{SWISS}")
    assert "Arbiter : Jo Wren (…)" in copied_cells()
