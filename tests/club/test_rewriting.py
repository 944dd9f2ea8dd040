"""A few cells of a user's table change, and nothing else in the file."""

from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.styles import Font

from elobatch.club.store.rewriting import rewritten
from elobatch.model.inputs.corrections import CellAddress
from elobatch.model.inputs.source import Source
from elobatch.read.containers.encodings import Encodings
from tests.support import write_workbook


@pytest.mark.parametrize(
    ("before", "after", "encoding", "new_encoding"),
    [
        ("Name,Rating\nAda,1\nBo,2", "Name,Rating\nZoë,1\nBo,2\n", "ascii", "utf-8-sig"),
        (
            'Name;Note\r\nÁda;1\r\n"Bo";"a\nb"\r\n',
            'Name;Note\r\nZoë;1\r\n"Bo";"a\nb"\r\n',
            "cp1252",
            "cp1252",
        ),
        ("Name\tRating\nAda\t007\n", "Name\tRating\nZoë\t007\n", "utf-16", "utf-16"),
        ("sep=;\nName;A,B\nAda;1,5\n", "sep=;\nName;A,B\nZoë;1,5\n", "utf-8-sig", "utf-8-sig"),
    ],
)
def test_a_text_file_keeps_its_separator_encoding_and_other_rows(before, after, encoding, new_encoding):
    source = Source("members.csv", before.encode(encoding))
    assert rewritten(source, Encodings(), {CellAddress(None, 1, 0): "Zoë"}) == after.encode(new_encoding)


def test_a_name_that_the_code_page_lacks_makes_the_file_unicode():
    source = Source("members.csv", "Name,Rating\nJosé,1\n".encode("cp1252"))
    changed = rewritten(source, Encodings("cp1252"), {CellAddress(None, 2, 0): "Łucja"})
    assert changed.decode("utf-8-sig") == "Name,Rating\nJosé,1\nŁucja\n"


def test_a_workbook_keeps_its_other_sheets_and_formats_and_takes_text_as_text():
    write_workbook("m.xlsx", Members="Name,Left\nAda,", Fees="Ada,20")
    workbook = load_workbook("m.xlsx")
    workbook["Members"]["A1"].font = Font(bold=True)
    workbook.save("m.xlsx")
    cells = {CellAddress("Members", 1, 0): "=1+1", CellAddress("Members", 1, 1): date(2026, 3, 7)}
    changed = load_workbook(BytesIO(rewritten(Source.of(Path("m.xlsx")), Encodings(), cells)))
    heading, name, left = (changed["Members"][each] for each in ("A1", "A2", "B2"))
    assert (heading.font.bold, name.value, name.data_type, left.value.date()) == (
        True,
        "=1+1",
        "s",
        date(2026, 3, 7),
    )
    assert list(changed["Fees"].values) == [("Ada", "20")]


@pytest.mark.parametrize(
    "adorn",
    [
        lambda sheet: sheet.add_chart(BarChart(), "D1"),
        lambda sheet: sheet.cell(9, 9, "=1+1"),
        lambda sheet: setattr(sheet["A1"], "comment", Comment("Paid", "Ada")),
    ],
    ids=["chart", "formula", "note"],
)
def test_a_workbook_that_would_be_harmed_is_left_to_its_user(adorn):
    write_workbook("m.xlsx", Members="Name\nAda")
    workbook = load_workbook("m.xlsx")
    adorn(workbook.active)
    workbook.save("m.xlsx")
    assert rewritten(Source.of(Path("m.xlsx")), Encodings(), {CellAddress("Members", 1, 0): "Bo"}) is None
