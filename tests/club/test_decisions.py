"""Adjustments, seasons, hidden members, groups and withdrawals."""

from pathlib import Path

import pytest
from openpyxl import load_workbook

import elobatch
from elobatch.locales import Language
from elobatch.locales.words import Words
from tests.club.support import all_that_is_published, club, games, listed, two_months, update
from tests.support import Answer, contents, run, write, write_workbook


def adjust(*rows, heading="Date,Name,Rating,Change,Reason"):
    write("c/adjustments.csv", "\n".join([heading, *rows]))


def test_an_adjustment_comes_as_its_month_begins_and_is_shown_with_its_reason():
    # 1890 against 1790 expects .64.
    two_months()
    adjust("2026-02-20,ada soto,1890,,Back from abroad")
    assert update().fields("Ada Soto", "rating", "change", "adjustment") == (1877, -13, 80)
    assert "2026-02-20 +80: Back from abroad" in run("club history c Ada").stdout
    assert "Back from abroad" in [row[-1] for row in load_workbook("c/lists/2026-02.xlsx").active.values]
    assert update().json["changed"] is False


def test_a_late_adjustment_is_a_correction_but_a_lost_file_of_them_stops_the_update():
    two_months()
    update()
    adjust("2026-02-01,Bo Vidal,–,−50,Penalty")
    assert {each["name"] for each in update().json["corrections"]} == {"Ada Soto", "Bo Vidal"}
    Path("c/adjustments.csv").unlink()
    assert "adjustments.csv" in update().problem("past-would-move")["message"]


def test_game_by_game_it_comes_before_that_days_games():
    club('system = "elo"\nk = 20\nupdate = "game"')
    games("a", "2026-01-05,Ada Soto,Bo Vidal,1-0", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    adjust("2026-01-10,Ada Soto,1790,,", "2026-01-25,Bo Vidal,,+5,")
    answer = update("2026-01")
    assert answer.fields("Ada Soto", "rating", "change", "adjustment") == (1800, 20, -20)
    assert answer.fields("Bo Vidal", "rating", "change", "adjustment") == (1785, -20, 5)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("2026-02-01,Ada Sotto,1900,,", ("unknown-member", "B2")),
        ("2026-02-01,Ada,1900,,", ("unknown-member", "B2")),
        ("2026-02-30,Ada Soto,1900,,", ("bad-date", "A2")),
        (",Ada Soto,1900,,", ("bad-adjustment", "A2")),
        ("2026-02-01,Ada Soto,1900,5,", ("bad-adjustment", "C2")),
        ("2026-02-01,Ada Soto,,,Why not", ("bad-adjustment", "C2")),
        ("2026-02-01,Ada Soto,,lots,", ("bad-adjustment", "D2")),
        ("2026-02-01,Ada Soto,,-1900,", ("bad-adjustment", "B2")),
        ("2026-02-01,Ada Soto,19000,,", ("bad-rating", "C2")),
    ],
)
def test_a_bad_adjustment_is_an_error_at_its_cell(row, expected):
    two_months()
    adjust(row)
    assert (update().errors, Path("c/lists").exists()) == ([expected], False)


def test_adjustments_in_a_spanish_workbook_and_in_one_pool():
    club("k = 20\nseparate_pools = true")
    games("a", "2026-01-10,Ada Soto,Bo Vidal,½-½")
    write_workbook(
        "c/Adjustments.xlsx",
        Hoja1="Ajustes\nFecha,Nombre,Variación,Modalidad\n15/01/2026,Ada Soto,30,Rápidas",
    )
    found = {
        (each["pool"], each["rating"])
        for each in update("2026-01").json["players"]
        if each["name"] == "Ada Soto"
    }
    assert found == {("standard", 1800), ("rapid", 1830)}


@pytest.mark.parametrize(("system", "ratings"), [("fide", (1651, 1651)), ("elo", (1650.5, 1650.5))])
def test_a_new_season_pulls_ratings_back_once(system, ratings):
    club(
        f'system = "{system}"\n[[changes]]\nfrom = "2026-02"\nregress = 0.5',
        "Name,Rating\nAda Soto,1801\nBo Vidal,1801",
    )
    games("a", "2026-01-10,Ada Soto,Bo Vidal,½-½")
    assert tuple(update("2026-03").column("rating").values()) == ratings
    assert listed("2026-02").fields("Ada Soto", "adjustment") == (ratings[0] - 1801,)
    club("regress = 0.5")
    assert "[[changes]]" in update().problem("unknown-setting")["message"]


def test_a_season_and_its_awards():
    club("k = 20\nseason_starts = 9", "Name,Rating\nAda Soto,1800\nBo Vidal,1800\nCy Marsh,1500")
    games("old", "2025-08-10,Ada Soto,Bo Vidal,½-½")
    games(
        "new",
        *["2025-09-10,Ada Soto,Bo Vidal,1-0"] * 5,
        "2025-09-11,Cy Marsh,Bo Vidal,1-0",
        "2026-01-10,Cy Marsh,Ada Soto,+:-",
    )
    update("2026-01")
    season = Answer("club season c")
    assert (season.json["first"], season.json["period"]) == ("2025-09", "2026-01")
    assert season.fields("Ada Soto", "change", "games", "wins", "draws", "losses", "peak") == (
        50,
        5,
        5,
        0,
        0,
        1850,
    )
    assert [(each["award"], each["name"], each["value"]) for each in season.json["awards"]] == [
        ("most-improved", "Ada Soto", 50),
        ("most-active", "Bo Vidal", 6),
        ("biggest-upset", "Cy Marsh", 300),
    ]
    assert "Biggest upset: Cy Marsh beat Bo Vidal, rated 300 higher" in run("club season c").stdout
    assert elobatch.Club("c").season(period="2025-01").players["draws"].sum() == 2
    latest = elobatch.Club("c").season()
    assert (latest.first, latest.period) == ("2025-09", "2026-01")
    assert Answer("club season c --period 2020-01").errors == [("not-published", None)]


@pytest.mark.parametrize(("players", "awarded"), [(5, 5), (6, 0)])
def test_up_to_five_who_tie_share_an_award(players, awarded):
    names = ["Ana", "Bo", "Cleo", "Dirk", "Eva", "Fu"][:players]
    club(members="\n".join(["Name", *names]))
    games("a", *(f"2026-01-10,{name},{names[at - 1]},½-½" for at, name in enumerate(names)))
    update("2026-01")
    assert [each["award"] for each in Answer("club season c").json["awards"]] == ["most-active"] * awarded


def test_a_hidden_member_is_in_no_file_under_any_name_that_they_had():
    members = "Name,Rating,Aliases,Hidden\nAna Ruiz,1500\nEva Lund,1500\nLeo Mora,1500\n"
    club('system = "elo"', members + "Bo Vidal,1600")
    rows = (
        "2026-01-10,Ana Ruiz / Bo Vidal,Eva Lund / Leo Mora,6-4,Doubles",
        "2026-02-10,Bo Vidal,Eva Lund,6-1,Vidal challenge",
    )
    games("a", *rows, heading="Date,Home,Away,Result,Event")
    adjust("2026-02-01,Eva Lund,,10,Vidal cheated", "2026-02-01,Bo Vidal,,-10,")
    before = update().column("rating")
    club('system = "elo"', members + "Bo Quintero,1600,Bo Vidal,yes")
    answer = update()
    assert (answer.json["changed"], list(answer.column("rating").values())) == (False, list(before.values()))
    text = all_that_is_published()
    assert ("vidal" in text, "quintero" in text, "ana ruiz / a member" in text) == (False, False, True)
    assert Path("c/lists/latest.csv").read_text("utf-8").splitlines()[1].startswith("1,ana-ruiz")
    club('system = "elo"', members + "Bo Vidal,1600,,no")
    update()
    assert "bo vidal" in all_that_is_published()


@pytest.mark.parametrize(
    ("name", "event", "shown"),
    [
        ("Renée Müllner", "Rene\u0301e Mu\u0308llner Cup", "… … Cup"),
        ("Renée Müllner", "Müllners Blitz", "… Blitz"),
        ("Renée Müllner", "Müllnerpokal", "…"),
        ("Renée Müllner", "Muellner Cup", "… Cup"),
        ("Ian Hall", "Halls Cup", "… Cup"),
        ("Ian Hall", "Halloween Cup", "Halloween Cup"),
        ("Renée Müllner", "reneemullner2026", "…2026"),
        ("Зоя Ветрова", "Кубок Ветровой", "Кубок …"),
        ("林小雨", "2026 林小雨杯", "2026 …"),
        ("김도윤", "2026 김도윤배", "2026 …"),
        ("राहुल वर्मा", "वर्मा Cup", "… Cup"),
        ("Jian Wu", "Jian Wu Memorial", "… … Memorial"),
        ("Ana", "Banana Cup", "Banana Cup"),
        ("Ana del Río", "Copa del Norte", "Copa del Norte"),
        ("Eva Vidali", "Vidal Cup", "Vidal Cup"),
    ],
)
def test_a_hidden_name_is_blanked_in_any_script(name, event, shown):
    club(members=f"Name,Rating,Hidden\nAda Soto,1800\nBo Vidal,1800\n{name},1800,yes")
    rows = "2026-01-03,Ada Soto,Bo Vidal,1-0,League", f"2026-01-10,Ada Soto,{name},1-0,{event}"
    games("a", *rows, heading="Date,White,Black,Result,Event")
    update("2026-01")
    assert any(shown in row for row in load_workbook("c/lists/2026-01.xlsx")["Games"].values)
    assert (event in Path("c/lists/index.html").read_text("utf-8")) == (event == shown)


@pytest.mark.parametrize("non_members", ["join", "guest"])
@pytest.mark.parametrize("written", ["Cy Müllner", "MUELLNER Cy", "Cy Quintero"])
def test_a_mistyped_id_does_not_publish_a_hidden_member(non_members, written):
    members = "Name,Rating,ID,Hidden,Aliases\nAda Soto,1800,A1\nCy Müllner,1800,A2,yes,Cy Quintero"
    club(f'non_members = "{non_members}"', members)
    heading = "Date,White,White ID,Black,Black ID,Result"
    games("a", f"2026-01-10,Ada Soto,A1,{written},A7,1-0", heading=heading)
    assert "new-member" in update("2026-01").codes
    published = all_that_is_published()
    assert [each in published for each in ("soto", "llner", "quintero")] == [True, False, False]
    games("a", f"2026-01-10,Ada Soto,A1,{written},A2,1-0", heading=heading)
    assert update("2026-01").fields("Cy Müllner", "rating") == (1790,)


def test_deleting_a_hidden_members_row_does_not_bring_them_back():
    club(members="Name,Rating,Hidden\nAda Soto,1800\nBo Vidal,,yes")
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update()
    club(members="Name,Rating\nAda Soto,1800")
    assert update("2026-03").errors == []
    assert "vidal" not in all_that_is_published()


def test_a_changed_name_shows_at_the_next_update_and_leaves_the_past():
    two_months()
    update()
    january = contents("c/lists")["2026-01.xlsx"]
    club(members="Name,Rating,Aliases\nAda Quintero,1800,Ada Soto\nBo Vidal,1800")
    assert "Ada Quintero" in update().players.keys() & Answer("club list c").players.keys()
    assert all(
        "Ada Quintero" in Path("c/lists", name).read_text("utf-8") for name in ("latest.csv", "index.html")
    )
    assert (contents("c/lists")["2026-01.xlsx"], "Ada Soto" in listed("2026-01").players) == (january, True)


def test_groups_and_the_noticeboard():
    club(members="Name,Rating,Group\nAda Soto,1800\nBo Vidal,1700,Juniors\nCy Marsh,1600,Juniors | Women")
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update()
    workbook = load_workbook("c/lists/latest.xlsx")
    assert [(row[0], row[2]) for row in workbook["Juniors"].iter_rows(5, values_only=True)] == [
        (1, "Bo Vidal"),
        (2, "Cy Marsh"),
    ]
    assert workbook.sheetnames == ["Ranking list", "Juniors", "Women", "All months"]
    assert (workbook.active["C5"].font.sz >= 16, len(workbook.active._charts[0].series)) == (True, 3)


def test_withdrawn_months_go_and_can_be_published_afresh():
    two_months()
    update("2026-05")
    games("broken", "2026-02-14,Bo Vidal,Ada Soto,maybe")
    answer = Answer("club withdraw c --after 2026-01")
    assert (answer.json["period"], answer.json["changed"], answer.fields("Ada Soto", "rating")) == (
        "2026-01",
        True,
        (1810,),
    )
    assert sorted(contents("c/lists")) == [
        "2026-01.xlsx",
        "calculator.html",
        "index.html",
        "latest.csv",
        "latest.xlsx",
    ]
    assert "1810" in Path("c/lists/latest.csv").read_text("utf-8")
    assert elobatch.Club("c").withdraw(after="2026-01").changed is False
    Path("c/results/broken.csv").unlink()
    assert run("club update c --through 2026-02").stdout == "Published 2026-02.\n"
    assert Answer("club withdraw c --after 2020-01").json["period"] is None
    assert (contents("c/lists"), update().json["period"]) == ({}, "2026-02")


@pytest.mark.parametrize("first_id", ["", "7"])
def test_a_later_namesake_leaves_old_games_alone(first_id):
    members = f"Name,Rating,Member no,Joined\nAda Soto,1800,{first_id}\nBo Vidal,1800\n"
    club(members=members)
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update()
    club(members=members + "Ada Soto,1200,99,2026-03-01")
    answer = update("2026-03")
    found = [
        (each["id"] or "", each["rating"]) for each in answer.json["players"] if each["name"] == "Ada Soto"
    ]
    assert (answer.json["corrections"], found) == ([], [(first_id, 1810), ("99", 1200)])
    games("apr", "2026-04-10,Ada Soto,Bo Vidal,1-0")
    assert update("2026-04").codes == {"ambiguous-name"}


def two_adas(members, settings):
    club(settings, members)
    rows = "2026-01-10,Ada Soto,1,Bo Vidal,1-0\n2026-01-11,Ada Soto,2,Bo Vidal,0-1"
    write("c/results/jan.csv", f"Date,White,White ID,Black,Result\n{rows}")
    return update("2026-01")


def ratings_by_id(answer):
    return {each["id"]: each["rating"] for each in answer.json["players"] if each["name"] == "Ada Soto"}


def test_namesakes_numbered_one_and_two_do_not_take_the_games_of_those_start_numbers():
    club(members="Name,Rating,ID,Joined\nAda Soto,1800,1\nBo,1500\nCy,1500\nAda Soto,1600,2,2026-02-01")
    write("c/results/jan.csv", "Date,White ID,White,Black ID,Black,Result\n2026-01-10,1,Bo,2,Cy,1-0")
    assert update("2026-01").column("rating") == {"Ada Soto": 1800, "Bo": 1510, "Cy": 1490}


@pytest.mark.parametrize("language", list(Language))
def test_ids_that_count_the_rows_are_named_as_the_cause_and_the_remedy_works(language):
    rows, settings = "\nAda Soto,1800,1\nAda Soto,1800,2\nBo Vidal,1800,3", f'k = 20\nlang = "{language}"'
    heading = Words(language, in_app=True)("heading.id")
    assert heading in two_adas("Name,Rating,ID" + rows, settings).json["problems"][0]["message"]
    assert ratings_by_id(two_adas(f"Name,Rating,{heading}" + rows, settings)) == {"1": 1810, "2": 1790}


@pytest.mark.parametrize("non_members", ["join", "guest"])
@pytest.mark.parametrize("written", ["Ada Soto", "SOTO Ada", "Ada Quintero"])
@pytest.mark.parametrize(("heading", "own", "typed"), [("ID", "A1", "A7"), ("FIDE ID", "2200038", "2200083")])
def test_a_members_name_with_a_mistyped_id_is_not_taken_silently(non_members, written, heading, own, typed):
    members = f"Name,Rating,{heading},Aliases\nAda Soto,1800,{own},Ada Quintero\nBo Vidal,1800,"
    club(f'non_members = "{non_members}"', members)
    row = f"Date,White,White {heading},Black,Black {heading},Result\n2026-01-10,{written},{{}},Bo Vidal,,1-0"
    write("c/results/jan.csv", row.format(typed))
    [warning] = (each for each in update("2026-01").problems if each["code"] == "new-member")
    assert warning["cell"] == "B2"
    assert f"has the ID {typed} here, and the member of that name has {own}," in warning["message"]
    write("c/results/jan.csv", row.format(own))
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}


def test_doubts_about_the_members_table():
    two_months()
    club(members="Name,National rating,FIDE rating\nAda Soto,1800,1900\nBo Vidal,1800,1700")
    assert "National rating" in update(options="--dry-run").problem("rating-columns")["message"]
    Path("c/members.csv").unlink()
    write_workbook(
        "c/members.xlsx", Adults="Name,Rating\nAda Soto,1800", Juniors="Name,Rating\nBo Vidal,1800"
    )
    assert "Juniors" in update().problem("several-members-tables")["message"]


def test_a_corrected_score_is_a_correction():
    club('system = "elo"\nk = 20\nmargin = true')
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0", heading="Date,Home,Away,Result")
    assert update("2026-01").fields("Ada Soto", "rating") == (1810,)
    games("a", "2026-01-10,Ada Soto,Bo Vidal,2-0", heading="Date,Home,Away,Result")
    assert update("2026-01").fields("Ada Soto", "rating") == (1815,)


@pytest.mark.parametrize(("options", "result"), [("", "1-0"), ("--system glicko2 --lang es", "3-1")])
def test_a_new_club_has_a_workbook_to_fill_in_and_a_note(options, result):
    assert "update 'Club $A'" in run(f"club init 'Club $A' {options}").stderr
    assert Answer("club update 'Club $A' --strict").problems == []
    (note,), (results,) = Path("Club $A").glob("*E*.txt"), Path("Club $A/results").iterdir()
    assert "adjustments.csv" in note.read_text("utf-8")
    workbook = load_workbook(results)
    for column, value in enumerate(["2026-01-10", "Ada Soto", "Bo Vidal", result], 1):
        workbook.active.cell(2, column, value)
    workbook.save(results)
    assert Answer("club update 'Club $A' --through 2026-01").fields("Ada Soto", "rank", "games") == (1, 1)


def test_a_spanish_league_speaks_of_matches_and_not_of_fide():
    club('system = "elo"\nlang = "es"')
    games("a", "2026-01-10,Ada Soto,Bo Vidal,3-1")
    assert "no es un mes" in run("club update c --through enero").stderr
    update("2026-01")
    text = all_that_is_published()
    assert ("partidos" in text, "partidas" in text, "la fide" in text) == (True, False, False)


def test_a_newcomer_is_adjusted_from_the_rating_that_their_event_gives():
    club()
    games("a", "2026-01-10,Ada Soto,,Di Lund,1790,½-½", heading="Date,White,White Elo,Black,Black Elo,Result")
    adjust("2026-01-20,Di Lund,,+10,")
    assert update("2026-01").fields("Di Lund", "rating", "adjustment") == (1800, 10)


def test_every_sheet_of_adjustments_counts():
    two_months()
    sheets = {
        month: f"Date,Name,Change\n2026-0{number}-01,Ada Soto,5"
        for number, month in ((3, "March"), (4, "April"))
    }
    write_workbook("c/adjustments.xlsx", Notes="Minutes of the meeting", **sheets)
    answer = update("2026-04")
    assert (answer.fields("Ada Soto", "rating"), answer.problem("bad-adjustment")["sheet"]) == (
        (1809,),
        "Notes",
    )


def test_an_impossible_rating_is_refused_between_games_too():
    club('system = "elo"\nupdate = "game"')
    games("a", "2026-01-05,Ada Soto,Bo Vidal,1-0")
    adjust("2026-01-10,Ada Soto,,-1900,")
    assert update("2026-01").errors == [("bad-adjustment", "B2")]


@pytest.mark.parametrize(
    ("members", "errors"),
    [
        ("Name,Rating\nAda Soto,1500", []),
        (
            "Name,Rating,Aliases,Hiden\nAda Soto,1500\nZelda Quist,1500,Z. Quist,yes",
            [("hidden-unclear", "D1")],
        ),
    ],
)
def test_a_hidden_member_stays_so_under_an_alias_and_a_mistyped_heading(members, errors):
    club(members="Name,Rating,Aliases,Hidden\nAda Soto,1500\nZelda Quist,1500,Z. Quist,yes")
    games("a", "2026-01-10,Ada Soto,Z. Quist,0-1")
    update()
    club(members=members)
    assert update().errors == errors
    assert "quist" not in all_that_is_published()


@pytest.mark.parametrize(
    ("hidden", "written", "shown"),
    [
        ("Li Na,1500,", "Appeal against Li Na upheld", "Appeal against … … upheld"),
        ("Robert Quist,1500,Bobby Q", "Bobby Q challenge RobertQuist2026", "… … challenge …2026"),
        ("Ada del Río,1500,", "Ada Soto ganó el torneo del club", "Ada Soto ganó el torneo del club"),
    ],
)
def test_a_hidden_name_is_blanked_in_prose_and_other_words_are_not(hidden, written, shown):
    club(members=f"Name,Rating,Aliases,Hidden\nAda Soto,1800\nBo Vidal,1800\n{hidden},yes")
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    adjust(f"2026-01-01,Ada Soto,,5,{written}")
    update("2026-01")
    assert shown in Path("c/lists/index.html").read_text("utf-8")


def test_a_new_ledger_leaves_no_months_of_the_old_behind():
    two_months()
    update("2026-03")
    write("c/ledger.sqlite", "junk")
    update("2026-02", "--restate")
    assert "2026-03.xlsx" not in contents("c/lists")


def test_a_juniors_k_is_in_no_workbook():
    club("", "Name,Rating,Birth year\nAda Soto,1800,2014\nBo Vidal,1800")
    games("a", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update("2026-01")
    headings = [cell.value for cell in load_workbook("c/lists/2026-01.xlsx")["Games"][4]]
    assert ("Expected" in headings, {"K", "Change"} & set(headings)) == (True, set())
