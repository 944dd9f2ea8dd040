"""An update stops where going on could do lasting harm, and leaves every list as it was."""

from datetime import date
from pathlib import Path

import pytest

from elobatch.club.checks.safeguards import Safeguards
from elobatch.model import days
from tests.club.support import club, games, two_months, update
from tests.support import Answer, contents, write, write_workbook

MEMBERS = "Name,Rating\nAda Soto,1800\nBo Vidal,1800\nCy Marsh,1800\nDi Novak,1800\n"
FEBRUARY = (
    "2026-02-05,Ada Soto,Cy Marsh,1-0",
    "2026-02-05,Di Novak,Bo Vidal,1-0",
    "2026-02-12,Bo Vidal,Cy Marsh,0-1",
    "2026-02-12,Ada Soto,Di Novak,1-0",
)
CORRECTED = (*FEBRUARY[:3], "2026-02-12,Ada Soto,Di Novak,0-1")


def with_february():
    club(members=MEMBERS)
    games("feb", *FEBRUARY)


def error_codes(answer):
    return [code for code, _ in answer.errors]


@pytest.mark.parametrize("name", ["feb (1).csv", "feb (conflicted copy).csv", "feb.bak", "old/games.csv"])
@pytest.mark.parametrize("options", ["", "--restate"])
def test_a_copy_that_differs_stops_the_update(name, options):
    with_february()
    update()
    before = contents("c/lists")
    games("copy", *CORRECTED).rename(write(f"c/results/{name}", ""))
    assert error_codes(update(options=options)) == ["shared-games"]
    assert contents("c/lists") == before


def test_an_exact_copy_counts_once():
    with_february()
    games("feb (1)", *FEBRUARY)
    assert update().fields("Ada Soto", "games") == (2,)


def test_the_same_pairings_on_other_days_are_no_copy():
    with_february()
    games("blitz", *(each.replace("-05", "-06").replace("-12", "-13") for each in CORRECTED))
    assert update().fields("Ada Soto", "games") == (4,)


def test_rate_stops_at_such_a_copy_too():
    with_february()
    games("feb (1)", *CORRECTED)
    assert error_codes(Answer("rate c/results --system elo")) == ["shared-games"]


def test_a_copy_that_was_published_only_warns_and_goes_without_restating(monkeypatch):
    with_february()
    copy = games("feb (1)", *CORRECTED)
    with monkeypatch.context() as before_the_safeguard:
        before_the_safeguard.setattr(Safeguards, "check", lambda self: None)
        assert update().fields("Ada Soto", "games") == (4,)
    assert update().problem("shared-games")["severity"] == "warning"
    copy.unlink()
    assert update().fields("Ada Soto", "games", "rating") == (2, 1820)


@pytest.mark.parametrize("day", ["2025-02-19", "2027-02-19", "2026-08-19"])
def test_a_date_far_from_the_others_of_its_file_stops_the_first_update_too(day):
    club(members=MEMBERS)
    games("games", *FEBRUARY, f"{day},Cy Marsh,Ada Soto,1-0")
    assert update().errors == [("odd-date", "A6")]
    assert not Path("c/lists").exists() or contents("c/lists") == {}


def test_a_far_date_that_was_confirmed_stops_no_later_update():
    club(members=MEMBERS)
    games("games", *FEBRUARY, "2025-02-19,Cy Marsh,Ada Soto,1-0")
    assert update(options="--restate").errors == []
    games("march", "2026-03-05,Ada Soto,Bo Vidal,1-0")
    assert update("2026-03").errors == []


def test_a_file_may_go_on_after_a_long_break():
    club(members=MEMBERS)
    games("games", *FEBRUARY, "2026-10-01,Cy Marsh,Ada Soto,1-0", "2026-10-08,Bo Vidal,Ada Soto,1-0")
    assert "odd-date" not in update("2026-10").codes


def test_at_most_three_empty_months_are_published_with_one_warning(monkeypatch):
    two_months()
    monkeypatch.setattr(days, "today", lambda: date(2027, 11, 3))
    answer = Answer("club update c")
    assert (answer.json["period"], answer.fields("Ada Soto", "active")) == ("2026-05", (True,))
    assert "2026-03" in answer.problem("empty-month")["message"]
    games("later", "2027-10-10,Ada Soto,Bo Vidal,1-0")
    answer = Answer("club update c")
    assert (answer.json["period"], "2027-09" in answer.problem("empty-month")["message"]) == ("2027-10", True)


@pytest.mark.parametrize(
    "name", ["members (1).csv", "Copy of members.csv", "members.csv.bak", "members-PC.csv"]
)
def test_a_copy_of_the_members_table_stops_the_update(name):
    with_february()
    update()
    copy = write(f"c/{name}", MEMBERS)
    assert error_codes(update()) == ["table-copy"]
    copy.unlink()
    assert update().errors == []


def test_a_name_of_two_pools_stops_only_a_club_that_keeps_pools():
    club(members=MEMBERS)
    games("rapid and blitz", *FEBRUARY)
    assert update(options="--dry-run").errors == []
    club("separate_pools = true", MEMBERS)
    assert error_codes(update()) == ["pool-assumed"]


def test_a_copied_sheet_stops_the_update_too():
    club(members=MEMBERS)
    sheets = {"Feb": FEBRUARY, "Feb (2)": CORRECTED}
    Path("c/results").mkdir()
    write_workbook(
        "c/results/feb.xlsx",
        **{name: "\n".join(["Date,White,Black,Result", *rows]) for name, rows in sheets.items()},
    )
    assert update().problem("shared-games")["sheet"] == "Feb (2)"
    assert error_codes(update()) == ["shared-games"]


@pytest.mark.parametrize(("title", "last"), [("Afternoon", ("1", "0")), ("Morning", ("0", "1"))])
def test_the_same_players_may_have_two_events_on_one_day(title, last):
    grid = (
        "{}\nDate: 2026-02-07\nName,1,2,3\nAda Soto,*,{win},{win}\nBo Vidal,{loss},*,{}\nCy Marsh,{loss},{},*"
    )
    club(members=MEMBERS)
    write("c/results/a.csv", grid.format("Morning", "0", "1", win="1", loss="0"))
    write("c/results/b.csv", grid.format(title, *last, win=last[0], loss=last[1]))
    assert update().fields("Ada Soto", "games") == (4,)


def test_one_evening_with_a_mistyped_year_stops_the_update():
    club(members=MEMBERS)
    games("games", *FEBRUARY, "2025-02-19,Cy Marsh,Ada Soto,1-0", "2025-02-19,Bo Vidal,Di Novak,1-0")
    assert update().errors == [("odd-date", "A6"), ("odd-date", "A7")]


def test_only_new_games_before_the_start_get_a_warning():
    club('start = "2026-01"', MEMBERS)
    games("feb", *FEBRUARY)
    games("history", "2024-05-02,Ada Soto,Bo Vidal,1-0")
    assert "games-left-out" not in update().codes
    games("march", "2025-03-05,Ada Soto,Bo Vidal,1-0")
    assert update().problem("games-left-out")["file"] == "results/march.csv"


def test_a_list_of_fees_is_no_copy_of_the_members_table():
    with_february()
    write("c/members-fees.csv", "Name,Paid\nAda Soto,yes")
    assert update().errors == []


def test_a_newcomer_starts_on_the_earliest_of_ratings_that_move():
    club(members=MEMBERS)
    rows = (
        "2026-02-05,Ed Quist,1800,Ada Soto,,½-½",
        *(f"2026-02-1{day},Ed Quist,1830,Bo Vidal,,½-½" for day in (2, 9)),
    )
    games("feb", *rows, heading="Date,White,White rating,Black,Black rating,Result")
    assert update().fields("Ed Quist", "rating") == (1800,)
