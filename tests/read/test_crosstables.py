from datetime import datetime

import pytest

from tests.support import SWISS, SWISS_CHANGES, Answer, rate, rows_of, write, write_workbook

GRID = "No.,Name,Rtg,1,2,3\n1,Ada,1800,*,½,1\n2,Bo,1800,½,*,0\n3,Cy,1800,0,1,*\n"


def changed(*replacements, text=SWISS):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def test_the_lines_above_give_the_event():
    titles = (
        "From the Tournament-Database of Chess-Results\nHill Open : Group A\nTime control (Rapid) : 60 min\n"
    )
    dates = "Date : 2026/08/03 to 2026/08/09\nLast update 01.01.2027 10:00\n\n"
    answer = rate(titles + dates + SWISS + "\nPrinted by the arbiter\n,Average,1875")
    assert answer.events == [("Hill Open : Group A", "rapid", "2026-08-03")]
    assert answer.column("change_exact") == SWISS_CHANGES
    assert answer.problems == []


@pytest.mark.parametrize(
    "line", ["Fecha:,3 de agosto de 2026", "Datum : 03.08.2026", "3 Aug 2026", "Dates: 3-9 August 2026"]
)
def test_other_ways_to_write_the_date(line):
    assert rate(f"Hill Open\n{line}\n{SWISS}").events == [("Hill Open", "standard", "2026-08-03")]


@pytest.mark.parametrize("title", ["19th Hill Open", "3rd Open", "5th Round Robin", "9. Gedenkturnier"])
def test_a_numbered_title_is_not_the_caption_of_a_round(title):
    assert rate(f"{title}\n{SWISS}").events == [(title, "standard", None)]


def test_an_upload_time_or_a_lone_short_date_is_no_date():
    assert rate("Last update 01.02.2026\n" + SWISS).events == [("t", "standard", None)]
    answer = rate("Date : 26/09/22\n" + SWISS)
    assert answer.events == [("t", "standard", None)]
    assert "--date" in answer.problem("ambiguous-date")["message"]


@pytest.mark.parametrize(
    ("replacements", "errors"),
    [
        (("3w1", "3q1"), [("unknown-result", "D2")]),
        (("3w1", "W3"), [("unknown-result", "D2")]),
        (("1b0", "1b1"), [("rows-disagree", "D2")]),
        (("1b0", "1b-"), [("rows-disagree", "D2")]),
        (("1b0", "1b"), [("rows-disagree", "D2")]),
        (("1b0", ""), [("rows-disagree", "D2")]),
        (("3w1", "4w1"), [("rows-disagree", "D2"), ("rows-disagree", "D4")]),
        (("3w1", "1w1", "1b0", "0"), [("self-pairing", "D2")]),
        (("3w1", "9w1", "1b0", "0"), [("unknown-opponent", "D2")]),
        (("2100", "21OO", "1650", "3501"), [("bad-rating", "C2"), ("bad-rating", "C5")]),
        (("1950", "#N/A", "Cy", "#REF!"), [("error-cell", "B4"), ("error-cell", "C3")]),
        (("Bo", ""), [("missing-name", "B3")]),
    ],
)
def test_errors_are_located(replacements, errors):
    answer = rate(changed(*replacements))
    assert (answer.exit_code, answer.errors, answer.players) == (1, errors, {})


@pytest.mark.parametrize(
    ("replacements", "code", "cell"),
    [
        (("3w1", "3w0", "2.5", "1.5"), "score-below-one", "D2"),
        (("1b0", "1w0"), "same-colour", "D2"),
        (("2.5", "3"), "points-differ", "G2"),
        (("3w1", "3w", "1b0", "1b", "2.5", "1.5"), "not-played", "D2"),
        (("Rtg", "RtgN"), "national-rating", "C1"),
    ],
)
def test_warnings_are_located(replacements, code, cell):
    answer = rate(changed(*replacements), "--k 20 --date 2026-03-07")
    assert [(each["severity"], each["code"], each["cell"]) for each in answer.problems] == [
        ("warning", code, cell)
    ]


def test_three_points_for_a_win_changes_nothing():
    answer = rate(SWISS.replace("2.5", "7").replace("0.5", "1"))
    assert "points-differ" not in answer.codes
    assert answer.column("change_exact") == SWISS_CHANGES


def test_a_page_cut_at_150_rows_is_one_error():
    rows = "".join(f"{number},Player {number},1800,{number + 150}w1\n" for number in range(1, 151))
    answer = rate("No.,Name,Rtg,1.Rd\n" + rows)
    assert answer.errors == [("table-cut-off", "D2")]
    assert "150 rows" in answer.problem("table-cut-off")["message"]


def test_a_round_under_an_unknown_heading_is_not_dropped():
    assert rate(changed("2.Rd", "2. Kolo")).column("change_exact") == SWISS_CHANGES
    assert rate(SWISS.replace(".Rd", ".Turno")).column("change_exact") == SWISS_CHANGES


def test_a_column_of_age_groups_is_no_round():
    assert (
        rate(SWISS.replace("\n", ",W12\n").replace("Pts.,W12", "Pts.,Cat")).column("change_exact")
        == SWISS_CHANGES
    )


def test_two_tables_on_a_sheet_are_two_events():
    second = SWISS.replace("Ada", "Ed").replace("Bo", "Flo").replace("Cy", "Gus").replace("Di", "Hal")
    answer = rate(f"Group A\nDate : 2026-03-07\n{SWISS}\nGroup B\n{second}")
    assert answer.events == [("Group A", "standard", "2026-03-07"), ("Group B", "standard", "2026-03-07")]
    assert answer.fields("Flo", "change") == (7,)


def test_a_heading_repeated_at_a_page_break_continues_the_table():
    assert rate(changed("3,Cy", SWISS.splitlines()[0] + "\n3,Cy")).column("change_exact") == SWISS_CHANGES


def test_two_readings_that_both_mirror_are_not_silent():
    answer = rate("No.,Name,Rtg,1.Rd\n2,Ada,1800,3w1\n1,Bo,1800,4w1\n4,Cy,1800,1b0\n3,Di,1800,2b0")
    assert "numbering-assumed" in answer.codes
    assert answer.games("Ada", "opponent") == [("Di",)]


def test_a_name_in_two_columns_is_one_name():
    answer = rate("Nº;Nombre;Apellidos;Elo;R1\n1;Ana;Soto;1800;2b1\n2;Ana;Vidal;1800;1n0")
    assert answer.column("change") == {"Soto, Ana": 10, "Vidal, Ana": -10}


def test_a_column_called_fide_is_a_rating_or_an_id_by_its_cells():
    assert rate("Name,FIDE,Rtg,R1\nAda,1900,1500,2w1\nBo,,1500,1b0").column("rating") == {
        "Ada": 1900,
        "Bo": None,
    }
    assert rate("Name,FIDE,Rtg,R1\nAda,2200345,1500,2w1\nBo,,1500,1b0").fields(
        "Ada", "rating", "fide_id"
    ) == (1500, "2200345")


def test_a_row_called_bye_is_no_player():
    answer = rate(GRID.replace("Cy,1800,0,1", "spielfrei,,0,0").replace("*,0\n", "*,1\n"))
    assert answer.column("points") == {"Ada": 1.5, "Bo": 1.5}
    assert answer.games("Ada", "reason") == [(None,), ("bye",)]


def test_a_player_with_no_games_is_listed():
    assert rate(SWISS + "5,Ed,1500,,,,").fields("Ed", "games", "change", "new_rating") == (0, 0, 1500)


@pytest.mark.parametrize(
    ("replacements", "errors"),
    [
        (("0,1,*", "1,1,*"), [("rows-disagree", "F2")]),
        (("0,1,*", ",1,*"), [("rows-disagree", "F2")]),
        (("*,½", "1,½"), [("self-pairing", "D2")]),
        (("0,1,*", "0,2,*"), [("unknown-result", "E4")]),
        (("0,1,*\n", "0,1,*\n4,Di,1800,,,\n"), [("missing-column", "B5")]),
        (("3,Cy,1800,0,1,*\n", ""), [("unknown-opponent", "F2"), ("unknown-opponent", "F3")]),
    ],
)
def test_errors_in_a_grid(replacements, errors):
    assert rate(changed(*replacements, text=GRID)).errors == errors


@pytest.mark.parametrize(
    ("other", "accepted"),
    [("½", True), (datetime(2026, 2, 1), True), ("1", False), ("", False), (datetime(2026, 1, 2), False)],
)
def test_a_half_that_excel_made_a_date_needs_the_opponents_cell(other, accepted):
    rows = rows_of(GRID)
    rows[1][4], rows[2][3] = datetime(2026, 2, 1), other
    write_workbook("t.xlsx", Grid=rows)
    answer = Answer("rate t.xlsx --k 20")
    assert ("excel-date", "E2", "warning" if accepted else "error") in [
        (p["code"], p["cell"], p["severity"]) for p in answer.problems
    ]
    assert answer.players.get("Ada", {}).get("score") == (1.5 if accepted else None)


@pytest.mark.parametrize(
    ("text", "seems"),
    [
        ("Rk.,Name,Rtg,Pts.\n1,Ada,1800,3", "standings"),
        ("No.,Name,Rtg\n1,Ada,1800", "list of players"),
        ("No.,Name,Rtg,1.Rd\n1,Ada,1800,", "no games yet"),
        ("Who,Whom\nAda,Bo\nBo,Cy\nCy,Ada", "The headings are: Who, Whom"),
        ("Minutes of the meeting", "no games here"),
    ],
)
def test_a_file_with_no_games_says_what_it_seems(text, seems):
    write("t.csv", text)
    assert seems in Answer("rate t.csv").problem("no-games")["message"]


def test_a_column_of_rating_changes_is_no_rating():
    text = "Name,rtg+/-,Rtg,R1\nAda,10,1800,2w1\nBo,-10,1800,1b0"
    assert rate(text, "--k 20 --date 2026-03-07 --strict").column("rating") == {"Ada": 1800, "Bo": 1800}


def test_a_date_in_other_words_is_not_the_events():
    assert rate("Cup\nPrinted 25.12.2026\n" + SWISS).events == [("Cup", "standard", None)]


def test_opponents_may_go_by_the_clubs_own_numbers():
    rows = [
        "27,Ada,1,L392,L189,W264",
        "264,Bo,1,L189,W392,L27",
        "392,Cy,2,W27,L264,W189",
        "189,Di,2,W264,W27,L392",
    ]
    answer = rate("\n".join(["ID,Name,Points,Rnd1,Rnd2,Rnd3", *rows]), "--system elo")
    assert answer.games("Ada", "opponent", "score") == [("Cy", 0), ("Di", 0), ("Bo", 1)]
