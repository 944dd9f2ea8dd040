from itertools import zip_longest

import pytest

from elobatch.read.values.yearless import likely_first_months
from tests.support import SWISS, Answer, rate, write, write_workbook

ELO = "--system elo --k 20"
LIST = "Date,White,Black,Result\n2026-03-01,Ada,Bo,1-0\n"
BY_NUMBER = "Name,Elo,1,2\nAda,2000,*,1\nCy,1900,0,*\n"
BY_NAME = "Name,Elo,Ada,Cy\nAda,2000,*,1\nCy,1900,0,*\n"


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("2026-03-01,Ed,Flo,1-0\n\n" + SWISS, "A1"),
        (LIST + ",,,2026-03-01,Cy,Di,1-0", "D3"),
        (LIST + "\nPlayoff\n,,,,,Cy,Di,6-4 7-6(5)", "F5"),
        ("Date,Round,Board,White,Black,Result\n2026-03-01,1,1,Ada,Bo,1-0\nCy,Di,½-½", "A3"),
    ],
)
def test_a_game_outside_the_table_is_not_lost_silently(text, cell):
    assert rate(text, ELO).problem("results-not-read")["cell"] == cell


@pytest.mark.parametrize(
    "sheet",
    [
        "Vann,Förlorade\nEd,Flo\nFlo,Gus\nGus,Ed",
        "Nr,Nimi,Elo,1,2\n1,Ed,2000,*,1\n2,Flo,1900,1,*",
        "No,Pelaaja,Elo,R1,R2\n1,Ed,2000,+W7,-B9\n2,Flo,1900,-B8,+W5",
    ],
)
def test_a_sheet_of_results_under_unknown_headings_is_not_lost_silently(sheet):
    write_workbook("t.xlsx", Open=SWISS, Other=sheet)
    answer = Answer(f"rate t.xlsx {ELO}")
    assert [each["sheet"] for each in answer.problems if each["answers"]] == ["Other"]
    assert answer.exit_code == 1


@pytest.mark.parametrize(
    ("sheet", "severity"),
    [
        ("Kto,Kim,Aa,Bb\nEd,Flo,10,5\nEd,Flo,3,10", "warning"),
        ("Ed,EDW,Flo,FLO,41,87,14\nGus,GUS,Hal,HAL,33,78,6", "warning"),
        ("Kto,Kim,Aa,Bb\nAda,Cy,10,5\nAda,Cy,3,10", "error"),
    ],
)
def test_a_sheet_with_the_shape_of_games_is_named_though_nobody_changes_sides(sheet, severity):
    write_workbook("t.xlsx", Games=LIST + "2026-03-02,Bo,Cy,0-1", Other=sheet)
    found = Answer(f"rate t.xlsx {ELO}").problem("results-not-read")
    assert (found["sheet"], found["severity"]) == ("Other", severity)
    skip = next(each["recipe"] for each in found["answers"] if "skip" in each["recipe"])
    assert Answer(f"rate t.xlsx {ELO} --recipe {write('r.toml', skip)}").problems == []


@pytest.mark.parametrize(
    "sheet",
    [
        "Post,Holder\nChair,Ada\nTreasurer,Bo",
        "Who,Paid\nAda,20\nBo,15",
        "Player,Called,Squad\nAda,Ads,A\nBo,Bobo,B\nCy,Cyc,A",
    ],
)
def test_a_sheet_without_that_shape_is_only_listed(sheet):
    write_workbook("t.xlsx", Games=LIST, Other=sheet)
    assert Answer(f"rate t.xlsx {ELO}").problems == []


def test_games_with_no_known_headings_are_read_above_a_table_and_on_another_sheet():
    write_workbook(
        "t.xlsx",
        Open="2026-03-01,Gus,Di,1-0\n\n" + SWISS,
        Other="Valkea,Musta,Maalit,Vastaan\nEd,Flo,3,1\nFlo,Gus,0,4\nGus,Ed,2,2",
    )
    scores = Answer(f"rate t.xlsx {ELO}").column("score")
    assert (scores["Gus"], scores["Ed"], scores["Ada"]) == (2.5, 1.5, 2.5)


@pytest.mark.parametrize(
    "other",
    [
        "Rk,Name,Club,Pts\n1-2,Ada,Hill Club,1\n1-2,Cy,Dale Club,1",
        "Pos,Team,Played,Goals,Pts\n1,Owls,3,12-5,9",
        "Round 1,Saturday,10:00\nRound 2,Sunday,16:30",
        "Name,Paid,Licensed,Teams\nAda,yes,no,1\nBo,no,yes,0",
        "Name,Group,Club\nAda,W12,Hill Club",
    ],
)
def test_standings_and_timetables_are_no_results(other):
    write_workbook("t.xlsx", Games=LIST, Other=other)
    assert Answer(f"rate t.xlsx {ELO}").codes == set()


@pytest.mark.parametrize("table", [SWISS, BY_NUMBER, BY_NAME, "White,Black,Result\nAda,Cy,1"])
def test_tables_side_by_side_are_both_read(table):
    second = table.replace("Ada", "Ed").replace("Cy", "Flo")
    text = "\n".join(map(",,".join, zip(table.splitlines(), second.splitlines(), strict=True)))
    alone, scores = rate(table, ELO).column("score"), rate(text, ELO).column("score")
    assert [scores[name] for name in ("Ada", "Cy", "Ed", "Flo")] == [alone["Ada"], alone["Cy"]] * 2


@pytest.mark.parametrize("count", [2, 4])
def test_a_list_that_goes_on_beside_itself_without_headings_is_not_lost(count):
    pairs = ["Ada,Bo", "Cy,Di", "Bo,Cy", "Di,Ada"]
    left = [f"2026-03-07,{each},1-0" for each in pairs]
    right = [f",,2026-03-14,{each},0-1" for each in pairs[:count]]
    text = "Date,White,Black,Result\n" + "\n".join(map("".join, zip_longest(left, right, fillvalue="")))
    answer = rate(text, ELO)
    if answer.errors:
        assert answer.errors == [("results-not-read", "F2")]
        recipe = write("r.toml", answer.problem("results-not-read")["answers"][0]["recipe"])
        answer = rate(text, f"{ELO} --recipe {recipe}")
    assert sum(answer.column("games").values()) == 2 * (4 + count)


NIGHT = "Winner,Loser,Sets\nAda,Bo,3-1\nAda,Cy,3-0\nBo,Cy,3-2\nAda,Bo,3-2"


@pytest.mark.parametrize(
    ("night", "box", "errors"),
    [
        (NIGHT, "Ada,X,2-0,1-0,3\nBo,0-2,X,1-0,1\nCy,0-1,0-1,X,0", []),
        (NIGHT, "Ada,X,2-3,3-1,1\nBo,3-2,X,3-1,2\nCy,1-3,1-3,X,0", ["shared-games"]),
        (
            f"{NIGHT}\nDi,Ada,3-0\nDi,Bo,3-1",
            "Ada,X,3-2,3-1,2\nBo,2-3,X,3-1,1\nCy,1-3,1-3,X,0",
            ["shared-games"],
        ),
    ],
)
def test_a_box_with_a_column_of_wins_is_a_summary_only_if_it_sums_up_the_games(night, box, errors):
    write_workbook("t.xlsx", Night=night, Box=f",Ada,Bo,Cy,Wins\n{box}")
    assert [code for code, _ in Answer(f"rate t.xlsx {ELO}").errors] == errors


def test_partners_who_change_may_be_joined_by_and():
    text = "Home,Away,Score\nAda and Bo,Cy and Di,6-4\nAda and Cy,Bo & Di,6-4"
    assert rate(text, ELO).column("score") == {"Ada": 2, "Bo": 1, "Cy": 1, "Di": 0}
    teams = "Home,Away,Score\nHill and Dale,Rose and Crown,6-4\nRose and Crown,Hill and Dale,6-4"
    assert rate(teams, ELO).column("games") == {"Hill and Dale": 2, "Rose and Crown": 2}


def test_notes_beside_a_list_are_no_further_games():
    text = "White,Black,Result\nAda,Bo,1-0,,Sicilian,Main hall,1-0\nBo,Cy,0-1,,French,Side room,0-1"
    assert rate(text, f"{ELO} --column ignore=G").column("games") == {"Ada": 1, "Bo": 2, "Cy": 1}


def test_a_schools_classes_do_not_make_its_members_a_ranking():
    members = "Name,Class,Rating\nAda,5A,1100\nBo,5B,1300"
    write_workbook("t.xlsx", Members=members, Games="White,Black,Result\nAda,Bo,1-0")
    assert Answer(f"rate t.xlsx {ELO}").column("rating") == {"Ada": 1100, "Bo": 1300}


def test_standings_beside_a_grid_are_no_second_table():
    text = "Name,Elo,1,2,,Name,Place\nAda,2000,*,1,,Ada,1\nCy,1900,0,*,,Cy,2"
    assert rate(text).column("change") == {"Ada": 7, "Cy": -7}


@pytest.mark.parametrize("beside", ["Name,Points", "Name,Rating"])
def test_a_table_that_starts_lower_down_beside_a_list_does_not_cut_it_short(beside):
    answer = rate(f"White,Black,Result\nAda,Bo,1\nAda,Cy,1,,{beside}\nAda,Di,1,,Ed,1500\nAda,Flo,1", ELO)
    assert (answer.codes, answer.fields("Ada", "games")) == (set(), (4,))


def test_a_date_that_is_written_once_a_night_holds_though_one_night_has_it_twice():
    nights = "".join(f"2026-0{month}-07,Ada,Bo,1-0\n,Cy,Di,1-0\n,Ada,Cy,1-0\n" for month in (1, 2))
    answer = rate(f"Date,White,Black,Result\n{nights}2026-03-07,Bo,Ada,1-0\n2026-03-07,Di,Cy,1-0", ELO)
    assert answer.games("Di", "date") == [("2026-01-07",), ("2026-02-07",), ("2026-03-07",)]


def test_an_entry_that_gives_way_to_another_on_every_sheet_is_no_mistake():
    write_workbook("t.xlsx", Games=LIST, Members="Name,Rating\nAda,1800\nBo,1700")
    entry = '[[table]]\nfile = "t.xlsx"\ncolumns = { date = "Date" }\n'
    recipe = write("r.toml", f'{entry}sheet = "Games"\n{entry}')
    assert Answer(f"rate t.xlsx {ELO} --recipe {recipe}").errors == []


@pytest.mark.parametrize("mark", ['"', "〃", "ditto"])
def test_a_ditto_mark_stands_for_the_date_above(mark):
    rows = [("2026-01-07", "Ada", "Bo"), (mark, "Cy", "Di"), ("2026-02-07", "Ada", "Cy"), (mark, "Bo", "Di")]
    write_workbook("t.xlsx", Games=[["Date", "White", "Black", "Result"], *([*each, "1-0"] for each in rows)])
    answer = Answer(f"rate t.xlsx {ELO}")
    assert (answer.codes, answer.games("Di", "date")) == (set(), [("2026-01-07",), ("2026-02-07",)])


@pytest.mark.parametrize(
    ("title", "written", "meant"),
    [
        ("Results 2024/25", ["17 Sep", "", "14 Jan"], ["2024-09-17", "2024-09-17", "2025-01-14"]),
        ("Results 2024/25", ["14.01.", "21.01.", "25.03."], ["2025-01-14", "2025-01-21", "2025-03-25"]),
        ("Autumn 2025", ["Tue 21st October", "14 Oct", "Sep 30"], ["2025-09-30", "2025-10-14", "2025-10-21"]),
    ],
)
def test_dates_with_no_year_are_offered_that_of_their_title(title, written, meant):
    rows = [f"{day},Ada,{rival},1-0" for day, rival in zip(written, ["Bo", "Cy", "Di"], strict=True)]
    text = "\n".join([title, "Date,White,Black,Result", *rows])
    recipe = write("r.toml", rate(text, ELO).problem("unread-date")["answers"][0]["recipe"])
    answer = rate(text, f"{ELO} --recipe {recipe}")
    assert (answer.codes, sorted(day for (day,) in answer.games("Ada", "date"))) == (set(), meant)


@pytest.mark.parametrize(
    ("written", "first"),
    [(["3 Sep", "5 Jan"], "2025-09"), (["3 Sep", "5 May"], "2025-05"), (["3 Feb"], "2026-02")],
)
def test_with_no_year_anywhere_the_latest_that_is_over_is_offered(written, first):
    assert likely_first_months(written, "Ladder", "2026-03", None)[0] == first


def test_one_sheets_first_month_does_not_pass_to_the_next():
    night = "Date,White,Black,Result\n17 Sep,Ada,Bo,1-0"
    write_workbook("t.xlsx", Old=night, New=night.replace("Bo", "Cy"))
    recipe = write("r.toml", '[[table]]\nsheet = "Old"\nfirst_month = "2024-09"')
    answer = Answer(f"rate t.xlsx {ELO} --recipe {recipe}")
    assert (answer.games("Bo", "date"), answer.problem("unread-date")["sheet"]) == ([("2024-09-17",)], "New")


@pytest.mark.parametrize(
    ("written", "errors"),
    [
        (["17 Sep", "3 Dec", "14 May", "16 Sep"], [("bad-date", "A5")]),
        (["17 Sep", "3 Dec", "14 May", "16 Sep 2025"], []),
        (["14 May", "3 Dec", "5 Nov", "17 Sep"], []),
    ],
)
def test_a_list_that_runs_into_its_second_year_is_not_dated_back(written, errors):
    text = "\n".join(["Date,White,Black,Result", *(f"{each},Ada,Bo,1-0" for each in written)])
    recipe = write("r.toml", '[[table]]\nfirst_month = "2024-09"')
    assert rate(text, f"{ELO} --recipe {recipe}").errors == errors
