"""Moving in with the command, and adding a newer version of a file."""

import csv
import random
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from elobatch.cli import app
from elobatch.model import days
from tests.club import workbooks
from tests.club.support import all_that_is_published, club, games, listed, update
from tests.support import Answer, run, write, write_workbook

HEADING = "Timestamp,White,Black,Result"


def answering(answers, command):
    typed = "".join(f"{each}\n" for each in answers)
    return CliRunner().invoke(app, shlex.split(command), input=typed, catch_exceptions=False)


def table(name):
    lines = Path(f"c/{name}.csv").read_text("utf-8-sig").splitlines()
    return {row["Name"]: row for row in csv.DictReader(lines)}


def live(field):
    return Answer("club list c --live").column(field)


def test_three_seasons_go_on_from_the_clubs_own_ratings():
    last = workbooks.rookery()
    original = Path("Rookery.xlsx").read_bytes()
    said = run("club init c --from Rookery.xlsx --yes").stdout
    assert all(each in said for each in ("Ladder: a summary", "15 Sep 22: 4 games", "Gita -> Gita Hall"))
    aliases = {name: row["Aliases"] for name, row in table("members").items() if row["Aliases"]}
    assert aliases == workbooks.NICKNAMES

    first = update("2025-06")
    assert first.problems == []
    assert first.column("rating").items() > last.items()
    assert all(first.column("rank").values())  # They joined long ago, and their games keep them active.
    past = table("history")["Gita Hall"]
    assert abs(int(past["2022-09"]) - 1850) < 40 and int(past["2025-05"]) == last["Gita Hall"]
    assert Path("Rookery.xlsx").read_bytes() == original


def test_rating_all_the_games_equals_a_club_that_was_kept_by_hand():
    workbooks.rookery(nights=6)
    assert answering([1, 1, 2], "club init c --from Rookery.xlsx").exit_code == 0
    rows = (
        f"{name},{rating},{workbooks.NICKNAMES.get(name, '')}" for name, rating in workbooks.ROOKERY.items()
    )
    club("", "\n".join(["Name,Rating,Aliases", *rows]), "by-hand")
    run("club add by-hand Rookery.xlsx")
    assert update("2023-02").column("rating") == update("2023-02", folder="by-hand").column("rating")
    assert not Path("c/history.csv").exists()


def test_doubles_with_ratings_by_month_keep_those_as_history():
    last = workbooks.padel()
    run("club init c --system elo --from Liga.xlsx --yes")
    listed = update("2025-05").column("rating")
    assert listed == {", ".join(name.split()[::-1]): rating for name, rating in last.items()}
    assert len(table("history")["Valdrino, Irene"]) == 1 + 28
    assert "start_rating = 1020" in Path("c/club.toml").read_text("utf-8")


def test_questions_are_asked_once_and_a_month_that_is_not_over_goes_on():
    last = workbooks.springer()
    command = "club init c --from Vereinsturnier.xlsx"
    stopped = run(f"{command} --yes")
    assert stopped.exit_code == 1 and "run the same command again" in stopped.stderr
    assert answering([3, 1], command).exit_code == 1  # It is cut off at the third word.
    assert answering([6, 1, 1, 1, 1], command).exit_code == 0
    assert '"Schwarz siegt" = "0-1"' in Path("c/recipe.toml").read_text("utf-8")
    assert live("rating") == last
    games("later", f"{days.today()},Uta Brenneis,Ilka Fahrun,1-0")
    assert live("rating")["Uta Brenneis"] > last["Uta Brenneis"]


def test_ratings_that_may_be_todays_are_not_taken_for_the_first():
    write_workbook(
        "own.xlsx",
        Members="Name,Elo\nAda Soto,1900\nBo Vidal,1700",
        Games=f"{HEADING}\n2026-01-10,Ada Soto,Bo Vidal,1-0",
    )
    answering([1, 2], "club init c --k 20 --from own.xlsx")
    assert live("rating") == {"Ada Soto": 1510, "Bo Vidal": 1490}


def test_the_column_that_a_club_goes_on_from_is_not_called_unread():
    us = "Name,Opening,Rating now\nAda Soto,1890,1900\nBo Vidal,1710,1700"
    write_workbook("own.xlsx", Members=us, Games=f"{HEADING}\n2026-01-10,Ada Soto,Bo Vidal,1-0")
    run("club init c --from own.xlsx --yes")
    first = update("2026-01")
    assert (first.problems, first.column("rating")) == ([], {"Ada Soto": 1900, "Bo Vidal": 1700})


def test_several_files_and_a_hidden_member():
    write("people.csv", "Name,Start rating,Hidden\nAda Soto,1800,\nMina Quorn,1800,yes")
    write("log.csv", f"{HEADING}\n2026-01-10,Ada Soto,Mina,1-0")
    run("club init c --k 20 --from people.csv log.csv --yes")
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Mina Quorn": 1790}
    assert "mina" not in all_that_is_published()


def test_without_a_members_sheet_the_fuller_name_is_the_member():
    played = ("Gita Hall,Bo Vidal", "Gita,Cy Marsh", "G. Hall,Bo Vidal", "Team 1,Team 12", "Bo,Bo Vidal")
    write("log.csv", "\n".join([HEADING, *(f"2026-01-10,{each},1-0" for each in played)]))
    run("club init c --from log.csv --yes")
    aliases = {name: row["Aliases"] for name, row in table("members").items()}
    assert aliases.pop("Gita Hall") == "G. Hall | Gita"
    assert aliases == dict.fromkeys(["Bo", "Bo Vidal", "Cy Marsh", "Team 1", "Team 12"], "")


@pytest.mark.parametrize("name", ["missing.xlsx", "report.pdf"])
def test_a_file_that_cannot_be_opened_leaves_no_club(name):
    write("report.pdf", "%PDF-1.7")
    assert run(f"club init c --from {name}").exit_code == 1
    assert not Path("c").exists()


def test_the_workbook_goes_on_being_where_results_are_typed():
    last = workbooks.rookery(nights=6)
    run("club init c --from Rookery.xlsx --yes")
    update("2023-03")
    workbooks.rookery("Rookery 2023.xlsx", nights=8, newcomer="Wren Adeyemi")
    said = run("club add c", "Rookery 2023.xlsx").stdout
    assert "8 new results" in said and "New members: Wren Adeyemi" in said
    assert [each.name for each in Path("c/results").iterdir()] == ["Rookery.xlsx"]
    after = update("2023-04")
    assert after.fields("Wren Adeyemi", "rating") == (2010,)
    assert after.fields("Gita Hall", "rating") != (last["Gita Hall"],)

    workbooks.rookery(nights=7)
    assert "lacks results" in run("club add c Rookery.xlsx").stdout
    assert update("2023-04").json["changed"] is False


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("window", [None, 9, 5])
def test_a_forms_export_adds_only_its_new_games_each_week(window, newest_first):
    chance, rows = random.Random(window), []
    club('system = "elo"')
    for week in range(1, 6):
        sides = (",".join(chance.sample(["Ada Soto", "Bo Vidal"], 2)) for _ in range(5))
        rows += [
            f"2026-01-{5 * week + at:02} 20:00,{each},{chance.choice(['1-0', '0-1'])}"
            for at, each in enumerate(sides)
        ]
        exported = rows[-(window or 0) :][:: -1 if newest_first else 1]
        name = "Responses.csv" if window == 5 else f"Responses ({week}).csv"
        for _ in range(2):
            assert run("club add c", write(name, "\n".join([HEADING, *exported]))).exit_code == 0
            assert live("games")["Ada Soto"] == len(rows)


@pytest.mark.parametrize("name", ["form.csv", "form (1).csv"])
def test_an_export_that_raises_its_first_question_is_known_again(name):
    club('system = "elo"')
    rows = ["Timestamp,Your name,Opponent,Result"]
    rows += [f"2026-01-{day} 20:00,Ada Soto,Bo Vidal,I won" for day in (10, 15, 20)]
    run("club add c", write("form.csv", "\n".join(rows)))
    rows += ["2026-01-20 21:00,Bo Vidal,Ada Soto,I lost", "2026-01-28 20:00,Bo Vidal,Ada Soto,I won"]
    assert "something to put right" in run("club add c", write(name, "\n".join(rows))).stdout
    assert update("2026-01").errors == [("repeated-games", "D1")]
    write("c/recipe.toml", "[[table]]\nfile = 'form.csv'\nreports = true")
    assert live("games")["Ada Soto"] == 4


def test_a_workbook_with_a_new_question_is_not_taken_for_an_older_one():
    club('system = "elo"')
    form = "Date,Player,Opponent,Result\n" + "".join(
        f"2026-01-{day},Ada Soto,Bo Vidal,win\n" for day in (10, 20)
    )
    cup = f"{HEADING}\n2026-01-03,Ada Soto,Bo Vidal,1-0\n2026-01-04,Ada Soto,Bo Vidal,0-1"
    write_workbook("w.xlsx", Cup=cup, Form=form)
    run("club add c w.xlsx")
    write_workbook("w.xlsx", Cup=cup, Form=form + "2026-01-20,Bo Vidal,Ada Soto,loss")
    assert "something to put right" in run("club add c w.xlsx").stdout
    assert update("2026-01").errors == [("repeated-games", "D1")]


@pytest.mark.parametrize(
    ("beside", "given", "said"),
    [
        (None, "form.csv", "replace it with --replace"),
        (None, "club.toml", "a whole club's folder"),
        ("c/results/~$form.csv", "form.csv --replace", "is open in Excel"),
    ],
)
def test_a_file_that_cannot_be_added_is_refused_in_words(beside, given, said):
    club()
    games("form", "2026-01-10,Ada Soto,Bo Vidal,1-0", heading=HEADING)
    write(given.split()[0], "White,Black,Result\nBo Vidal,Ada Soto,1-0")
    if beside:
        write(beside, "")
    result = run(f"club add c {given}")
    assert result.exit_code > 0 and said in " ".join(result.output.split())


def test_rows_that_the_next_export_lacks_or_has_late_are_named():
    club('start = "2026-01"')
    rows = [f"2026-01-1{day},Ada Soto,Bo Vidal,1-0" for day in range(6)]
    games("form", *rows[:5], heading=HEADING)
    late = ["2026-01-03,Bo Vidal,Ada Soto,1-0", "2025-12-20,Bo Vidal,Ada Soto,1-0"]
    write("form (1).csv", "\n".join([HEADING, *rows[:2], *rows[3:], *late]))
    said = " ".join(run("club add c", "form (1).csv").stdout.split())
    assert "3 new results. Some are of earlier days: 2026-01-03." in said
    assert "so are not rated: 2025-12-20." in said
    assert "The club has 2026-01-12 | Ada Soto | Bo Vidal | 1-0, which this version lacks." in said
    assert live("games")["Ada Soto"] == 7


def test_what_was_said_of_a_sheet_follows_it_to_a_new_name():
    club()
    night = "White,Black,Result\nAda Soto,Bo Vidal,1-0\nBo Vidal,Ada Soto,1/2-1/2"
    cup = f"{HEADING}\n2026-01-03,Ada Soto,Bo Vidal,1-0\n2026-01-04,Bo Vidal,Ada Soto,1-0"
    write_workbook("w.xlsx", Cup=cup, Night=night)
    run("club add c w.xlsx")
    write("c/rounds.csv", "File,Round,Date\nw.xlsx/Night,,2026-01-20")
    correction = 'corrections = { C2 = ["1-0", "0-1"] }'
    write("c/recipe.toml", f'[[table]]\nfile = "results/w.xlsx"\nsheet = "Night"\n{correction}')
    before = live("rating")
    write_workbook("w.xlsx", Cup=cup, Tuesday=night)
    assert run("club add c w.xlsx").stdout == "w.xlsx is a file that the club has, with no new result.\n"
    assert (update("2026-01").codes, listed("2026-01").column("rating")) == (set(), before)
    assert before["Ada Soto"] == 1790


def test_a_member_whom_the_workbook_renames_is_named_beside_the_newcomer():
    played = f"{HEADING}\n2026-01-10,Ada Soto,Bo Vidal,1-0\n2026-01-11,Bo Vidal,Ada Soto,1-0"
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1800\nBo Vidal,1700\nCy Hall,1600", Games=played)
    run("club init c --from w.xlsx --yes")
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1800\nBo Vidal,1700\nCy Moor,1600", Games=played)
    said = " ".join(run("club add c w.xlsx").stdout.split())
    assert "New members: Cy Moor (1600). No longer on the members' sheet: Cy Hall." in said


def test_a_workbook_of_undated_sheets_is_known_by_them_under_another_name():
    club()
    weeks = {
        f"Week {n}": f"White,Black,Result\nAda Soto,Bo Vidal,{each}"
        for n, each in enumerate(["1-0", "0-1", "½"])
    }
    write_workbook("w.xlsx", **dict(list(weeks.items())[:2]))
    write_workbook("w (1).xlsx", **weeks)
    run("club add c w.xlsx")
    assert "w.xlsx is a file that the club has, with 1 new result." in run("club add c", "w (1).xlsx").stdout


@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [
        # The newest comes first, and the club has corrected it.
        (
            ["19,Cy,Di,0-1", "12,Ada,Cy,1-0", "05,Ada,Bo,1-0"],
            ["26,Bo,Ada,½", "19,Cy,Di,1-0", "12,Ada,Cy,1-0", "05,Ada,Bo,1-0"],
            4,
        ),
        # The export has moved on to later games of the same players.
        (["05,Ada,Bo,1-0", "06,Cy,Di,1-0"], ["20,Ada,Di,1-0", "21,Cy,Di,1-0"], 4),
        # Each has another game of the last night.
        (
            ["05,Ada,Bo,1-0", "06,Cy,Di,1-0", "26,Cy,Bo,1-0"],
            ["05,Ada,Bo,1-0", "06,Cy,Di,1-0", "26,Ada,Di,1-0"],
            4,
        ),
        # The club has corrected both a name and the result.
        (
            ["05,Ada,Bo,1-0", "06,Cy,Di,1-0", "07,Cy,Bo,0-1"],
            ["05,Ada,Bo,1-0", "06,Cy,Di,1-0", "07,Cy,Ada,1-0", "08,Di,Bo,1-0"],
            4,
        ),
    ],
)
def test_each_game_of_the_club_and_of_its_next_export_counts_once(ours, theirs, count):
    club(members="Name\nAda\nBo\nCy\nDi")
    for name, rows in (("c/results/form.csv", ours), ("form.csv", theirs)):
        write(name, "\n".join([f"Event,{HEADING}", *(f"Club night,2026-01-{each}" for each in rows)]))
    assert run("club add c form.csv").exit_code == 0
    assert sum(live("games").values()) == 2 * count


def test_a_page_of_later_games_does_not_replace_one_of_its_name():
    club()

    def page(name, day):
        row = f"<tr><td>2026-01-{day}<td>Ada Soto<td>Bo Vidal<td>1-0"
        write(name, f"<html><table><tr><th>Date<th>White<th>Black<th>Result{row}</table>")

    page("c/results/g.html", 10)
    page("g.html", 20)
    assert run("club add c g.html").exit_code == 2
    assert "2026-01-10" in Path("c/results/g.html").read_text()


def test_a_sheets_day_goes_with_its_games_when_its_name_is_used_again():
    club()
    cup = f"{HEADING}\n2026-01-03,Ada Soto,Bo Vidal,1-0\n2026-01-04,Bo Vidal,Ada Soto,1-0"
    night = "White,Black,Result\nAda Soto,Bo Vidal,1-0\nBo Vidal,Ada Soto,1/2-1/2"
    write_workbook("w.xlsx", Cup=cup, Current=night)
    run("club add c w.xlsx")
    write("c/rounds.csv", "File,Round,Date\nw.xlsx/Current,,2026-01-20")
    write_workbook("w.xlsx", Cup=cup, Old=night, Current="White,Black,Result\nCy Marsh,Ada Soto,1-0")
    run("club add c w.xlsx")
    assert update("2026-01").problem("no-month")["sheet"] == "Current"
    assert "w.xlsx/Old,,2026-01-20" in Path("c/rounds.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(("bos", "rating"), [(1690, 1600), (1700, 1613)])
def test_a_new_members_last_rating_includes_their_games_if_the_others_have_moved(bos, rating):
    played = f"{HEADING}\n2026-01-10,Ada Soto,Bo Vidal,1-0\n2026-01-11,Bo Vidal,Ada Soto,1-0"
    write_workbook("w.xlsx", Members="Name,Rating\nAda Soto,1800\nBo Vidal,1700", Games=played)
    run("club init c --from w.xlsx --yes --system elo")
    write("c/members.csv", "Name,Rating\nAda Soto,1820\nBo Vidal,1700")  # A correction here is no such move.
    members = f"Name,Rating\nAda Soto,1800\nBo Vidal,{bos}\nCy Moor,1600"
    write_workbook("w.xlsx", Members=members, Games=f"{played}\n2026-02-10,Cy Moor,Bo Vidal,1-0")
    run("club add c w.xlsx")
    assert round(live("rating")["Cy Moor"]) == rating


def test_the_clubs_own_corrections_outlast_the_next_export():
    club()
    rows = [f"2026-01-1{day},Ada Soto,Bo Vidal,1-0" for day in range(6)]
    games("form", rows[0], rows[1].replace("1-0", "0-1"), ",,,", *rows[3:5], heading=HEADING)
    write("form (1).csv", "\n".join([HEADING, *rows]))
    said = run("club add c", "form (1).csv").stdout
    assert "1 new result." in said and "2 earlier rows differ" in said
    assert "Row 3 has 1-0, where the club has 0-1. Row 4 has 2026-01-12 | Ada Soto |" in said
    assert (live("games")["Ada Soto"], live("change")["Ada Soto"]) == (5, 30)
    run("club add c --replace", "form (1).csv")
    assert (live("games")["Ada Soto"], live("change")["Ada Soto"]) == (6, 60)


@pytest.mark.parametrize(
    "corrected", ["2026-01-09,Ada Soto,Bo Vidal,1-0", "2026-01-10,Bo Vidal,Ada Soto,1-0"]
)
def test_a_correction_of_the_oldest_game_does_not_bring_it_in_again(corrected):
    club()
    rows = [f"2026-01-1{day},Ada Soto,Bo Vidal,1-0" for day in range(4)]
    games("form", corrected, *rows[1:3], heading=HEADING)
    said = run("club add c", write("form.csv", "\n".join([HEADING, *rows]))).stdout
    assert ("1 new result." in said, "Row 2 has" in said, live("games")["Ada Soto"]) == (True, True, 4)


def test_the_same_results_without_dates_are_other_games():
    club()
    for month in ("2026-01", "2026-02"):
        run(
            "club add c",
            write(f"{month}.csv", "White,Black,Result\nAda Soto,Bo Vidal,1-0\nBo Vidal,Ada Soto,0-1"),
        )
    assert len(list(Path("c/results").iterdir())) == 2


def test_a_stored_club_with_games_before_its_start_keeps_its_past():
    """An earlier release published two months, in which Cy was inactive and had no K on record."""
    shutil.copytree(Path(__file__).parent / "moved-in-by-hand", "c")
    again = update("2026-02")
    assert (again.exit_code, again.json["changed"], again.column("rank")["Cy Marsh"]) == (0, False, None)
    games("march", "2026-03-10,Ada Soto,Bo Vidal,1-0")
    assert run("club update c --through 2026-03").stdout.startswith("Published 2026-03.")
    assert [listed(month).column("rank")["Cy Marsh"] for month in ("2026-01", "2026-03")] == [None, 3]


def test_a_longer_name_than_a_members_is_not_taken_for_theirs_unasked():
    write("people.csv", "Name,Start rating\nAda,1800\nBo Vidal,1800")
    write("log.csv", f"{HEADING}\n2026-01-10,Ada Quorn,Bo Vidal,1-0")
    assert "Ada Quorn -> ?" in run("club init c --from people.csv log.csv --yes").stdout
    assert not table("members")["Ada"]["Aliases"]


@pytest.mark.parametrize(
    ("last", "is_a_member"),
    [
        *(
            (each, False)
            for each in ("Total subs,,", "TOTAL SUBS,,45", "Club average,1790,", "Club Average,1750,")
        ),
        *(
            (each, True)
            for each in ("Total Football,,20", "Sum Yung,,", "Finn Total,1600,", "Ivo van Sum,1600,")
        ),
        *(
            (each, False)
            for each in ("Highest,1800,", "Lowest Rating,1700,", "Number of members,2,", ",,\nMax,1800,")
        ),
        *(
            (each, True)
            for each in (
                "Max,1800,",
                ",,\nMax,1650,",
                "Old Players,1700,",
                "Mean Machine,1700,",
                "Maximum Effort,1800,",
            )
        ),
    ],
)
def test_a_row_of_totals_is_no_member(last, is_a_member):
    club(members=f"Name,Rating,Subs\nAda Soto,1800,20\nBo Vidal,1700,25\n{last}")
    games("night", "2026-01-10,Ada Soto,Bo Vidal,1-0", heading=HEADING)
    assert len(live("rating")) == 2 + is_a_member


MARCH, APRIL = "2026-03-07,Ana,Ben,1-0\n,Cy,Di,1-0\n", "2026-04-04,Ben,Ana,1-0\n,Ed,Flo,0-1\n"


@pytest.mark.parametrize(
    ("own", "new", "days"),
    [
        (MARCH + APRIL, APRIL + "2026-05-02,Cy,Di,1-0\n,Ana,Ed,1-0", ["2026-03-07", "2026-05-02"]),
        (MARCH + APRIL.replace("0-1", "1-0"), f"{MARCH},Cy,Gus,1-0\n{APRIL}", ["2026-03-07"] * 2),
        (MARCH + APRIL.replace("0-1", "1-0"), f"{MARCH}〃,Cy,Gus,1-0\n{APRIL}", ["2026-03-07"] * 2),
        (MARCH + APRIL, APRIL + "2026-05-02,Di,Ed,1-0\n,Cy,Di,1-0", ["2026-03-07", "2026-05-02"]),
        (
            MARCH + ",Cy,Gus,\n" + APRIL,
            APRIL + "2026-05-02,Di,Ed,1-0\n,Cy,Gus,1-0",
            ["2026-03-07", "2026-05-02"],
        ),
        (
            APRIL.replace("0-1", "1-0") + "2026-05-02,Cy,Ed,\n,Ana,Flo,",
            APRIL + "2026-05-02,Ana,Flo,1-0\n,Cy,Ed,1-0",
            ["2026-05-02"],
        ),
    ],
    ids=[
        "the export has moved on",
        "a late game",
        "a ditto mark",
        "a rematch",
        "an old fixture",
        "fixtures in another order",
    ],
)
def test_added_games_keep_the_night_that_is_written_once_above_them(own, new, days):
    club(members="")
    write("c/results/l.csv", f"Date,White,Black,Result\n{own}")
    run("club add c", write("l.csv", f"Date,White,Black,Result\n{new}"))
    answer = Answer("rate c/results/l.csv --system elo")
    assert [day for day, is_rated in answer.games("Cy", "date", "rated") if is_rated] == days
