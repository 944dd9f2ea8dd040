from pathlib import Path

import pytest

from tests.club.support import MEMBERS, club, games, listed, two_months, update
from tests.support import SWISS, Answer, write, write_workbook

RATED = "Date,White,White rating,Black,Black rating,Result"


def test_games_are_rated_on_the_clubs_own_list():
    club()
    games(
        "a",
        "2026-01-10,Ada Soto,2500,Bo Vidal,1500,1-0",
        "2026-01-20,Ada Soto,2400,Cy Marsh,1900,1-0",
        heading=RATED,
    )
    answer = update("2026-01")
    assert answer.column("rating") == {"Cy Marsh": 1887, "Ada Soto": 1823, "Bo Vidal": 1790}
    assert answer.codes == {"new-member"}


def test_k_follows_the_clubs_count_its_peak_and_the_members_table():
    club(
        "", "Name,Rating,Previous games,K,Birth year\nAda,2395,,,\nBo,2395,29,,\nCy,2000,,15,\nDi,2000,,,2010"
    )
    games("a", *(f"2026-0{month}-10,{pair},1-0" for month in (1, 2) for pair in ("Ada,Bo", "Cy,Di")))
    update()
    assert listed("2026-01").column("change") == {"Ada": 10, "Bo": -20, "Cy": 8, "Di": -20}
    assert listed("2026-02").column("change") == {"Ada": 5, "Bo": -9, "Cy": 7, "Di": -18}


def test_elo_is_carried_unrounded():
    club('system = "elo"\nk = 1', members=None)
    games("a", "2026-01-10,Owls,Bats,2-1", "2026-02-10,Owls,Bats,2-1")
    assert update().fields("Owls", "rating") == pytest.approx((1500.5 + 1 / (1 + 10 ** (1 / 400)),))


def test_game_by_game_goes_by_date_then_round_then_file():
    club('system = "elo"\nupdate = "game"\nk = 800', members=None)
    heading = "Date,Round,Home,Away,Result"
    games("a", "2026-01-20,1,Owls,Bats,0-1", heading=heading)
    games("b", "2026-01-10,2,Owls,Rams,1-1", "2026-01-10,1,Owls,Bats,1-0", heading=heading)
    owls = 1900 + 800 * (0.5 - 10 / 11)
    assert update("2026-01").fields("Owls", "rating") == pytest.approx(
        (owls - 800 / (1 + 10 ** ((1100 - owls) / 400)),)
    )


@pytest.mark.parametrize(
    "text",
    [
        "No.,Name,1,2\n1,Ada,*,1 0\n2,Bo,0 1,*",
        "No.,Name,R1,R2\n1,Ada,2w1,2b0\n2,Bo,1b0,1w1",
        "Home,Away,Result\nAda / Cy,Bo / Di,6-0\nCy / Ada,Di / Bo,0-6",
    ],
)
def test_game_by_game_moves_all_of_a_games_players_at_once(text):
    club('system = "elo"\nupdate = "game"\nk = 400', members=None)
    write("c/results/2026-01.csv", text)
    ratings = update("2026-01").column("rating")
    assert (ratings["Ada"], ratings["Bo"]) == pytest.approx((1700 - 4000 / 11, 1300 + 4000 / 11))


def test_dated_changes_leave_the_past():
    two_months()
    update("2026-01")
    club('k = 20\n[[changes]]\nfrom = "2026-02"\nk = 40\nstart_rating = 1200')
    games("more", "2026-02-20,Cy Marsh,Di Okafo,½-½")
    answer = update()
    assert (answer.column("rating"), answer.json["corrections"]) == (
        {"Bo Vidal": 1811, "Ada Soto": 1789, "Cy Marsh": 1200, "Di Okafo": 1200},
        [],
    )


@pytest.mark.parametrize(("second", "rating"), [("2025-02", 1800), ("2025-03", None)])
def test_games_towards_a_first_rating_last_26_months(second, rating):
    club('newcomers = "fide"')
    games("a", *["2023-01-10,Zed,Ada Soto,½-½"] * 3, *[f"{second}-10,Zed,Bo Vidal,½-½"] * 2)
    assert update(second, "--dry-run").fields("Zed", "rating") == (rating,)


def test_only_the_very_first_event_is_dropped_for_scoring_zero():
    club('newcomers = "fide"')
    games(
        "a",
        "2026-01-10,Zed,Ada Soto,0-1",
        "2026-02-10,Zed,Ada Soto,0-1",
        *["2026-03-10,Zed,Bo Vidal,½-½"] * 4,
    )
    assert update("2026-03").fields("Zed", "rating") == (1750,)


@pytest.mark.parametrize(("newcomers", "rating"), [("start", 1395), ("fide", None)])
def test_the_floor_needs_fide_newcomers(newcomers, rating):
    club(f'k = 20\nnewcomers = "{newcomers}"', MEMBERS.replace("1800", "1405"))
    games("a", "2026-01-10,Ada Soto,Bo Vidal,0-1")
    assert update("2026-01").fields("Ada Soto", "rating") == (rating,)


def test_a_guest_plays_on_each_events_rating_and_is_never_listed():
    club('k = 20\nnon_members = "guest"')
    games(
        "a",
        "2026-01-10,Ada Soto,,Zed,1900,1-0",
        "2026-02-10,Bo Vidal,,Zed,1700,1-0",
        "2026-02-11,Bo Vidal,,Yan,,1-0",
        heading=RATED,
    )
    answer = update()
    assert (answer.column("rating"), answer.codes) == (
        {"Ada Soto": 1813, "Bo Vidal": 1807},
        {"unrated-guest"},
    )


def test_separate_pools():
    club(
        "k = 20\nseparate_pools = true",
        "Name,Standard rating,Rapid rating\nAda,1800,1700\nBo,1700,\nCy,1600,",
    )
    games("a", "2026-01-10,Ada,Bo,1-0,rapid", heading="Date,White,Black,Result,Pool")
    assert [
        (each["pool"], each["rank"], each["name"], each["rating"])
        for each in update("2026-01").json["players"]
    ] == [
        *(("standard", 1, "Ada", 1800), ("standard", 2, "Bo", 1700), ("standard", 3, "Cy", 1600)),
        *(("rapid", 1, "Ada", 1710), ("rapid", 2, "Bo", 1690)),
    ]


def test_who_is_listed_and_ranked():
    club(
        "k = 20\ninactive_after_months = 2",
        "Name,Rating,Joined,Left,Guest\nAda,1800,,,\nBo,1800,,,\nCy,1900,,,\nDi,1700,2026-02-15,,\nEd,1600,,2026-01-31,\nFlo,2000,,,yes",
    )
    games("a", "2026-01-10,Ada,Bo,½-½", "2026-03-10,Ada,Bo,½-½")
    update("2026-03")
    assert listed("2026-01").column("rank") == {"Cy": 1, "Ada": 2, "Bo": 2, "Ed": 4}
    assert listed("2026-02").column("rank") == {"Cy": 1, "Ada": 2, "Bo": 2, "Di": 4}
    assert listed("2026-03").column("rank") == {"Ada": 1, "Bo": 1, "Di": 3, "Cy": None}


def test_a_games_month():
    club(members=None)
    write("c/results/cup.csv", SWISS)
    assert update().errors == [("no-month", None)]
    write("c/results/cup.csv", "Date : 2026/01/10 to 2026/02/20\n" + SWISS)
    assert "rounds.csv" in update("2026-02", "--dry-run").problem("undated-rounds")["message"]
    write(
        "c/rounds.csv",
        "File,Round,Date\ncup.csv,1,2026-01-10\ncup.csv,2,2026-01-17\ncup.csv,3,2026-02-20\ngone.csv,1,2026-01-10",
    )
    assert update().codes == {"new-member", "rounds-file-missing"}
    assert [listed(period).fields("Ada", "games") for period in ("2026-01", "2026-02")] == [(2,), (1,)]


def test_a_month_in_a_path_is_a_date_that_tells_two_events_apart():
    club(members=None)
    for name in ("2026-01/cup.csv", "2026-01/copy.csv", "2025-12/cup 2026-02.csv"):
        write(f"c/results/{name}", SWISS)
    assert "duplicate-event" in update().codes
    assert [listed(period).fields("Ada", "games") for period in ("2026-01", "2026-02")] == [(3,), (3,)]


def test_a_workbooks_players_sheet_rates_its_newcomers_and_makes_no_members():
    club()
    games("a", "2026-01-10,Ada Soto,Bo Vidal,½-½")
    write_workbook(
        "c/results/b.xlsx",
        Games="Date,White,Black,Result\n2026-01-11,Zed,Ada Soto,½-½",
        Players="Name,Rating\nZed,1800\nYan,1900\nAda Soto,2200",
    )
    assert update("2026-01").column("rating") == {"Ada Soto": 1800, "Bo Vidal": 1800, "Zed": 1800}


@pytest.mark.parametrize("name", ["Ada Sotto", "A. Soto", "Ada", "Ada Maria Soto"])
def test_a_close_name_is_an_error_until_it_has_a_row_or_an_alias(name):
    club()
    games("a", f"2026-01-10,{name},Bo Vidal,1-0")
    assert "Ada Soto" in update().problem("name-close-to-member")["message"]
    club(members=f"Name,Rating,Aliases\nAda Soto,1800,{name}\nBo Vidal,1800,")
    assert update("2026-01", "--dry-run").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}
    club(members=MEMBERS + f"{name},1800")
    assert update("2026-01").fields(name, "rating") == (1810,)


def test_a_close_name_in_the_same_game_is_somebody_else_and_newcomers_count_too():
    club()
    games("a", "2026-01-10,Ana Soto,Ada Soto,1-0")
    assert update().errors == []
    games("b", "2026-02-10,Zoltan Kerek,Bo Vidal,1-0", "2026-02-11,Zoltan Kerekk,Bo Vidal,1-0")
    assert update().errors == [("name-close-to-member", "B3")]


def test_future_games_and_empty_months_are_warnings():
    club()
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0", "2099-01-10,Ada Soto,Bo Vidal,1-0")
    assert update().codes == {"future-game", "empty-month"}


@pytest.mark.parametrize(
    ("settings", "code", "named"),
    [
        ("start_ratng = 1200", "unknown-setting", "start_rating"),
        ('system = "eol"', "bad-setting", '"elo"'),
        ('k = "20"', "bad-setting", "without quotes"),
        ("k = true", "bad-setting", "`k`"),
        ("start = 2026-01-01", "bad-setting", '"2026-09"'),
        ('update = "game"', "bad-setting", "elo"),
        ("lang = []", "bad-setting", '"es"'),
        ("[[changes]]\nk = 30", "bad-setting", "from"),
        ('[[changes]]\nfrom = "2026-01"\nlang = "es"', "unknown-setting", "Move it"),
        ("name = Hill Club", "bad-setting", "line 2"),
    ],
)
def test_a_bad_setting_is_named(settings, code, named):
    club(settings)
    assert named in Answer("club update c").problem(code)["message"]


def test_a_forfeit_keeps_nobody_active():
    club("k = 20\ninactive_after_months = 2")
    games("night", "2026-01-10,Ada Soto,Bo Vidal,1-0", "2026-03-14,Ada Soto,Bo Vidal,+:-")
    assert update("2026-03").column("active") == {"Ada Soto": False, "Bo Vidal": False}


def test_the_games_of_a_dropped_first_event_do_not_count_towards_30():
    club('newcomers = "fide"', "Name,Rating,Birth year\nAda Soto,,1980\nBo Vidal,1800,1980\n")
    games("jan", *["2026-01-10,Ada Soto,Bo Vidal,0-1"] * 25)
    games("feb", *["2026-02-14,Ada Soto,Bo Vidal,½-½"] * 5)
    games("mar", "2026-03-14,Ada Soto,Bo Vidal,1-0")
    # Five games give her 1800. They are all that came before, so K is 40.
    assert update("2026-03").fields("Ada Soto", "rating") == (1820,)


def test_members_play_on_the_clubs_own_rating_not_fides():
    club(members="Name,FIDE,Rating\nAda Soto,2010,1800\nBo Vidal,,1800\n\nUpdated 3 March")
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}


def test_files_among_the_results_that_may_not_do_what_was_meant():
    club("separate_pools = true")
    games("Blitz night", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    games("bonus", "2026-01-20,Bo Vidal,100", heading="Date,Name,Bonus")
    files = {each["code"]: each["file"] for each in update("2026-01").problems}
    assert files == {"pool-assumed": "results/Blitz night.csv", "no-games": "results/bonus.csv"}


@pytest.mark.parametrize("slip", ["Bartolomew Quincy", "Bartholomew Quincy Adams", "B. Quincy"])
def test_a_large_club_still_catches_a_close_name(slip):
    others = "".join(f"Member {number},1500\n" for number in range(1500))
    club(members=f"Name,Rating\nBartholomew Quincy,1800\n{others}")
    games("jan", f"2026-01-10,{slip},Member 7,1-0")
    assert update("2026-01").errors == [("name-close-to-member", "B2")]


def test_a_pool_from_a_name_is_given_in_the_clubs_language_and_reads_back():
    club('separate_pools = true\nlang = "es"')
    games("Rapid night", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    assert "cuenta como Rápidas" in update("2026-01", "--dry-run").problem("pool-assumed")["message"]
    games(
        "Rapid night",
        "2026-01-10,Ada Soto,Bo Vidal,1-0",
        heading="Modalidad: Rápidas\nDate,White,Black,Result",
    )
    assert {each["pool"] for each in update("2026-01").json["players"] if each["games"]} == {"rapid"}


@pytest.mark.parametrize(("sheet", "period"), [("Jan 2026", "2026-01"), ("2011-12", "2026-02")])
def test_a_sheet_that_is_called_by_a_month_is_of_that_month(sheet, period):
    club()
    Path("c/results").mkdir()
    write_workbook("c/results/export 2026-02-20.xlsx", **{sheet: "White,Black,Result\nAda Soto,Bo Vidal,1-0"})
    assert update().errors == [] and listed(period).fields("Ada Soto", "games") == (1,)
