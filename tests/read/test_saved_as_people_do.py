"""Each example gives the same ratings however it was saved."""

import csv
import io
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.support import EXAMPLES, Answer, rate


def example_rows(name):
    if name.endswith(".csv"):
        return list(csv.reader((EXAMPLES / name).read_text(encoding="utf-8").splitlines()))
    sheet = load_workbook(EXAMPLES / name).active
    return [["" if value is None else str(value) for value in row] for row in sheet.values]


def cells(change):
    return {"change": lambda rows: [[change(text) for text in row] for row in rows]}


WAYS = {
    "semicolons": {"delimiter": ";"},
    "tabs": {"delimiter": "\t"},
    "bom": {"encoding": "utf-8-sig"},
    "utf-16": {"encoding": "utf-16"},
    "utf-16 without a mark": {"encoding": "utf-16-be"},
    "windows": {"encoding": "cp1252"},
    "old mac": {"lineterminator": "\r"},
    "all quoted": {"quoting": csv.QUOTE_ALL},
    "upper case": cells(str.upper),
    "lower case": cells(str.lower),
    "padded": cells(lambda text: f"\u00a0{text} "),
    "decimal commas": cells(lambda text: re.sub(r"^(\d)\.5$", r"\1,5", text).replace("½", "0,5")),
    "thousands": cells(lambda text: re.sub(r"^(\d)(\d{3})$", r"\1.\2", text)),
    "dashes": cells(lambda text: text if re.search(r"\d{4}", text) else text.replace("-", "–")),
    "dotted dates": cells(lambda text: re.sub(r"(\d{4})[-/](\d\d)[-/](\d\d)", r"\3.\2.\1", text)),
    "title rows": {"change": lambda rows: [["Results"], ["Printed by", "the arbiter"], [], *rows]},
    "empty rows": {"change": lambda rows: [each for row in rows for each in (row, [""] * len(row))]},
    "empty columns": {"change": lambda rows: [["", *row[:1], "", *row[1:]] for row in rows]},
}


def rated(rows, change=list, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(change(rows))
    Path("t.csv").write_bytes(text.getvalue().encode(encoding))
    answer = Answer("rate t.csv")
    figures = {name.lower(): figure for name, figure in answer.column("new_rating").items()}
    return figures, [event[1:] for event in answer.events]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["open.xlsx", "round-robin.csv", "games.csv"])
def test_the_ratings_are_the_same(name, way):
    rows = example_rows(name)
    assert rated(rows, **WAYS[way]) == rated(rows)


def test_cells_that_a_program_has_guarded_from_excel_are_read_as_excel_shows_them():
    answer = rate('White;Black;Result\n="Ada";Bo;="1 - 0"\nBo;Ada;="1/2"', "--system elo")
    assert answer.column("score") == {"Ada": 1.5, "Bo": 0.5}


def test_a_question_mark_is_no_rating_as_in_a_pgn():
    text = "White,WhiteElo,Black,BlackElo,Result\nAda,1800,Bo,{},1-0\nCy,1700,Ada,1800,0-1"
    assert rate(text.format("?")).column("change") == rate(text.format("")).column("change")
