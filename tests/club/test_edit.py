"""What the app writes into a club reads back as it was meant."""

from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from elobatch import Club
from elobatch.club import hiding
from elobatch.club.edit import (
    adjustments,
    games,
    member_changes,
    member_import,
    members,
    people,
    results,
    rounds,
    settings,
    undo,
)
from elobatch.club.edit.editor import Editor
from elobatch.club.edit.file_names import safe_name
from elobatch.club.edit.people import Member
from elobatch.club.settings import load
from elobatch.club.store.folder import Folder
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model import days
from elobatch.model.choices import Pool
from elobatch.model.inputs.source import Source
from elobatch.model.problems.messages import EncodingQuestion, OutputError, UsageError
from tests.club.support import all_that_is_published, club, update
from tests.club.support import games as results_file
from tests.support import Answer, contents, write, write_workbook


def editor():
    folder = Folder(Path("c"))
    known = load(folder)
    return Editor(folder, known, Words(sport=known.options.sport.name, in_app=True))


def member(label):
    return people.find(editor(), label, people.all_members(editor()))


def play(white, black, result="1-0"):
    sides = ([member(each) for each in side.split("+")] for side in (white, black))
    games.add(editor(), games.EnteredGame(date(2026, 1, 5), *sides, result))


def adjust(label, day=date(2026, 1, 5), **figures):
    adjustments.add(editor(), adjustments.EnteredAdjustment(member(label), day, **figures))


@pytest.mark.parametrize("system", ["fide", "elo"])
@pytest.mark.parametrize("language", list(Language))
def test_every_heading_that_is_written_is_read_back(language, system, monkeypatch):
    chess = system == "fide"
    club(f'lang = "{language}"\nsystem = "{system}"\nk = 20\nseparate_pools = {str(chess).lower()}', "Name")
    Path("c/members.csv").unlink()
    for name, id in (("Ada", "a1"), ("Ada", "a2"), ("Bo", ""), ("Cy", "")):
        with monkeypatch.context() as patch:
            patch.setattr(days, "today", lambda: date(2026, 1, 1))
            members.add(editor(), Member(name, id, rating=1800, birth_year=1990, joined=date(2026, 1, 1)))
    members.change(editor(), member("Bo"), member("Bo")._replace(name="Bob", group="Old", hidden=True))
    members.change(editor(), member("Cy"), member("Cy")._replace(left=date(2026, 3, 1)))
    pool = Pool.RAPID if chess else None
    for white, black in (("Ada (a1)", "Ada (a2)"), ("Cy", "Bo")):
        games.add(
            editor(), games.EnteredGame(date(2026, 1, 5), [member(white)], [member(black)], "1-0", pool=pool)
        )
    adjust("Ada (a2)", date(2026, 1, 31), change=5, reason="Prize", pool=pool)

    assert update("2026-01").problems == []
    listed = Answer("club list c").json["players"]
    ratings = {each["id"] or each["name"]: round(each["rating"]) for each in listed if each["games"]}
    assert ratings == {"a1": 1810, "a2": 1795, "Cy": 1810, "Bob": 1790}
    assert member("Bo")[:7] == ("Bob", "", "", ("Bo",), "Old", True, None)
    assert member("Cy").left == date(2026, 3, 1)
    assert [each.white for each in games.of_month(editor(), "2026-01").values()] == [("Ada (a1)",), ("Cy",)]
    assert [
        each["reason"] for each in adjustments.tables(editor())["adjustments.csv/"].records().values()
    ] == ["Prize"]


def test_namesakes_are_told_apart_or_refused():
    club('system = "elo"', "Name,Rating\nJo Lee,1800\nJo Lee,1400\nBo,1500\nCy,1500\nDi,1500")
    first, second = (each for each in people.all_members(editor()) if each.has_namesake)
    with pytest.raises(UsageError, match="give each an ID"):
        play(second.label, "Bo")
    members.change(editor(), first, first._replace(id="A1"))
    second = member("Jo Lee (members.csv A3)")
    members.change(editor(), second, second._replace(id="A2", name="Jo Lee Jr"))
    play("Jo Lee (A1)", "Bo")
    play("Jo Lee Jr", "Cy")
    ratings = update("2026-01").column("rating")
    assert (round(ratings["Jo Lee"]), round(ratings["Jo Lee Jr"])) == (1803, 1413)


def test_a_new_member_goes_under_the_headings_of_the_last_table():
    club(members="Name,Rating\nAda,1800\nBo,1700\n\nJuniors\nName,Birth year,Rating\nCy,2015,1400\n")
    members.add(editor(), Member("Ed", rating=1950))
    assert Path("c/members.csv").read_text("utf-8-sig").endswith("\nEd,,1950\n")


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: members.add(editor(), Member("Ada Soto")), "already has this name"),
        (lambda: members.add(editor(), Member("Carl Berg")), "Surname, First name"),
        (lambda: members.add(editor(), Member("Total")), "would not be read back"),
        (lambda: members.add(editor(), Member("Ed", "S1")), "already has this ID"),
        (lambda: members.add(editor(), Member("Ed", rating=18000)), "is not a rating"),
        (lambda: members.add(editor(), Member("Ed", birth_year=98)), "year of birth"),
        (lambda: play("Soto", "Bye"), "would not be read back"),
        (lambda: play("Soto", "Soto"), "picked twice"),
        (lambda: adjust("Soto", change=1700), "type it as the new rating"),
        (lambda: adjust("Soto", change=-5000), "more than 1000 points"),
        (lambda: adjust("Soto", change=2.5), "whole under FIDE"),
        (lambda: settings.name_columns(editor(), [("black", "White")]), "all the club's files"),
        (lambda: results.add(editor(), [Source("c/club.toml", b"k = 1")], replace=False), "whole club"),
    ],
)
def test_what_an_update_would_misread_is_refused(attempt, cause):
    club(members="Surname;First name;ID\nSoto;Ada;S1\nBye;;S2\n")
    before = contents("c")
    with pytest.raises(UsageError, match=cause):
        attempt()
    assert contents("c") == before


def test_names_that_windows_refuses():
    assert list(map(safe_name, ["A/B: c?", "nul.csv", "Hill.", ".."])) == [
        "A_B_ c_",
        "_nul.csv",
        "Hill_",
        "_",
    ]


@pytest.mark.parametrize("old", ["GM Ana Ruiz", "Ana Ruiz (1850)"])
def test_old_games_follow_a_member_whose_name_had_a_decoration(old):
    club(members=f"Name\n{old}\nBo")
    play(old, "Bo")
    members.change(editor(), member(old), member(old)._replace(name="Ana Gomez"))
    assert update("2026-01").column("rating") == {"Ana Gomez": 1510, "Bo": 1490}


@pytest.mark.parametrize("language", list(Language))
def test_a_namesake_who_is_added_later_gets_none_of_the_earlier_games(language):
    club(f'k = 20\nlang = "{language}"', "Name,ID\nCy Tan,A1\nBo,B1")
    play("Cy Tan", "Bo")
    members.add(editor(), Member("Cy Tan", "A2", joined=date.today()))
    assert update("2026-01").fields("Cy Tan", "id", "rating") == ("A1", 1510)


@pytest.mark.parametrize("language", list(Language))
def test_members_may_be_numbered_from_one(language):
    club(f'lang = "{language}"', "Name\nAda")
    members.change(editor(), member("Ada"), member("Ada")._replace(id="1"))
    members.add(editor(), Member("Bo", "2"))
    assert [(each.name, each.id) for each in people.all_members(editor())] == [("Ada", "1"), ("Bo", "2")]


def test_a_namesake_who_joined_by_playing_is_not_taken_for_the_member():
    club(members="Name,FIDE ID\nCy Tan,2200038")
    listed = [SimpleNamespace(name="Cy Tan", id=None, fide_id=each) for each in ("2200038", "2200046")]
    assert [each.label for each in people.all_members(editor(), listed)] == [
        "Cy Tan (2200038)",
        "Cy Tan (2200046)",
    ]


def test_a_game_before_the_first_month_is_refused_as_it_would_never_count():
    club('start = "2026-02"')
    with pytest.raises(UsageError, match="2026-01-05 is before the club's first month, 2026-02"):
        play("Ada Soto", "Bo Vidal")
    assert not games.files_of(editor())
    games.add(
        editor(), games.EnteredGame(date(2026, 2, 1), [member("Ada Soto")], [member("Bo Vidal")], "1-0")
    )
    assert len(games.of_month(editor(), "2026-02")) == 1


def test_a_guessed_encoding_is_asked_about_before_a_name_forces_another():
    club(members=None)
    original = write("c/members.csv", "Name,Rating\nPaweł Nowak,1800\n", "cp1250").read_bytes()
    with pytest.raises(EncodingQuestion) as asked:
        members.add(editor(), Member(name="Łukasz Wrona"))
    assert asked.value.readings["cp1250"] == "Paweł Nowak"
    assert Path("c/members.csv").read_bytes() == original
    settings.change(editor(), {"encoding": "cp1250"})
    members.add(editor(), Member(name="Łukasz Wrona"))
    assert Path("c/members.csv").read_bytes().decode("cp1250").split()[1:4] == [
        "Paweł",
        "Nowak,1800",
        "Łukasz",
    ]


def test_the_last_five_versions_of_a_table_are_kept():
    club()
    for name in ("Cy Marsh", "Di Novak", "Ed Quist", "Flo Berg", "Gus Dahl", "Hal Ito", "Ivo Jung"):
        members.add(editor(), Member(name=name))
    kept = [content.count(b"\n") for _, content in sorted(contents("c/set-aside").items())]
    assert kept == [5, 6, 7, 8, 9]


def test_the_question_shows_the_names_that_tell_the_encodings_apart():
    club(members=None)
    write("c/members.csv", "Name\nJosé Ruiz\nRené Berg\nZoé Dahl\nAndré Ito\nPaweł Nowak\n", "cp1250")
    with pytest.raises(EncodingQuestion) as asked:
        members.add(editor(), Member(name="Łukasz Wrona"))
    assert [page for page, names in asked.value.readings.items() if "Paweł" in names] == ["cp1250"]


@pytest.mark.parametrize("language", list(Language))
@pytest.mark.parametrize("score", ["6-3 2-1", "3-1", ""])
def test_the_side_that_retires_loses_whatever_the_score(language, score):
    club(f'system = "elo"\nlang = "{language}"', "Name\nAna\nBea\nCleo\nDora")
    play("Cleo", "Dora", "6-0 6-0")
    retired = games.Ending.WHITE_RETIRED
    games.add(
        editor(), games.EnteredGame(date(2026, 1, 5), [member("Ana")], [member("Bea")], score, ending=retired)
    )
    assert update("2026-01").column("rating") == {"Ana": 1490, "Bea": 1510, "Cleo": 1510, "Dora": 1490}
    assert [each.ending for each in games.of_month(editor(), "2026-01").values()] == [None, retired]


def test_a_game_entered_while_there_is_one_list_stays_standard():
    club("k = 20\nseparate_pools = true")
    sides = [member("Ada Soto")], [member("Bo Vidal")]
    for pool in (Pool.BLITZ, None):
        games.add(editor(), games.EnteredGame(date(2026, 1, 5), *sides, "1-0", pool=pool))
    played = {(each["pool"], each["games"]) for each in update("2026-01").json["players"]}
    assert played == {("standard", 1), ("blitz", 1)}


@pytest.mark.parametrize("language", list(Language))
def test_every_detail_of_a_list_of_members_is_taken_in(language):
    club(f'lang = "{language}"', None)
    details = {
        **{"Rating": 1800, "Birth year": 1990, "Member no.": "A1", "FIDE ID": "2200038", "Aliases": "Addy"},
        **{"Group": "Old", "Hidden": "yes", "Guest": "yes", "Joined": "2020-01-05", "Left": "2026-01-05"},
        **{"K": 30, "Previous games": 0, "Rapid rating": 1700, "Blitz rating": 1600, "Peak": 1900},
    }
    source = Source("x.csv", f"Name,{','.join(details)}\nAda,{','.join(map(str, details.values()))}".encode())
    assert member_import.take_in(editor(), source, overwrite=False).added == ["Ada"]
    inputs = editor().inputs()
    for each in (source, *editor().folder.tables("members")):
        inputs.read_players(each, members=True)
    given, kept = (table.drop(columns="place") for table in inputs.players)
    assert kept.equals(given)
    again = member_import.take_in(editor(), source, overwrite=True)
    assert again.added == again.completed == again.differing == []


def test_a_workbook_with_a_sheet_that_may_be_games_is_no_mere_list_of_members():
    club()
    book = Workbook()
    for row in (["Name", "Rating"], ["Ada Soto", 1800], ["Bo Vidal", 1700]):
        book.active.append(row)
    book.save("list.xlsx")
    ladder = book.create_sheet("Ladder")
    for row in (["Uno", "Otro"], *[["Ada Soto", "Bo Vidal"], ["Bo Vidal", "Ada Soto"]] * 2):
        ladder.append(row)
    book.save("both.xlsx")
    files = Path("list.xlsx"), write("names.csv", "Name\nAda\nBo"), Path("both.xlsx")
    read = (results.read_alone(editor(), Source.of(each)) for each in files)
    assert list(map(member_import.is_a_members_list, read)) == [True, True, False]


def test_games_and_adjustments_follow_a_namesake_through_a_new_id_and_a_merger():
    club()
    play("Ada Soto", "Bo Vidal")
    adjust("Ada Soto", change=5)
    member_changes.add_namesake(editor(), Member("Ada Soto", rating=1400, joined=date.today()))
    member_changes.change(editor(), member("Ada Soto (A1)"), member("Ada Soto (A1)")._replace(id="B7"))
    assert update("2026-01").fields("Ada Soto", "id", "rating") == ("B7", 1815)
    play("Ada Soto (A2)", "Bo Vidal", "½-½")
    member_changes.merge(editor(), member("Ada Soto (A2)"), member("Ada Soto (B7)"))
    answer = update("2026-01")
    assert (answer.problems, answer.fields("Ada Soto", "games", "rating")) == ([], (2, 1815))


def test_hiding_a_namesake_or_one_who_joined_by_playing_hides_just_them():
    club(members="Name,Rating,Member no.\nJo Lee,1801,A1\nJo Lee,1403,A2")
    play("Jo Lee (A1)", "Jo Lee (A2)", "+:-")
    results_file("jan", "2026-01-10,Cyrus Tan,Dinah Quist,1-0")
    update("2026-01")
    for each in (member("Jo Lee (A2)"), Member("Cyrus Tan")):
        members.change(editor(), each, each._replace(hidden=True))
    hiding.hide(editor().folder, editor().settings)
    latest = Path("c/lists/latest.csv").read_text("utf-8")
    assert "cyrus" not in all_that_is_published() and "1801" in latest and "1403" not in latest


def test_a_game_that_cannot_leave_its_old_month_does_not_reach_the_new_one():
    club()
    play("Ada Soto", "Bo Vidal")
    write("c/results/entered/~$2026-01.csv", "")
    before, editing = contents("c/results"), editor()
    moved = games.EnteredGame(date(2026, 2, 5), [member("Ada Soto")], [member("Bo Vidal")], "1-0")
    with pytest.raises(OutputError), undo.all_or_nothing(editing):
        games.change(editing, "2026-01", 1, moved)
    assert contents("c/results") == before


@pytest.mark.parametrize("language", list(Language))
def test_a_round_is_dated_and_dated_again(language):
    club(f'k = 20\nlang = "{language}"')
    results_file("2026-03 cup", "1,Ada Soto,Bo Vidal,1-0", heading="Round,White,Black,Result")
    for month in (2, 1):
        rounds.set_date(editor(), "results/2026-03 cup.csv", 1, date(2026, month, 10))
    assert update("2026-01").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1790}


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_name_shown_for_an_untitled_event_does_not_move_it_among_the_days_others(language):
    club(f'k = 20\nlang = "{language}"')
    heading = "Event,Date,White,Black,Black rating,Result"
    results_file("Afternoon", "2026-01-10,Ada Soto,Zed New,1900,1-0", heading=heading.removeprefix("Event,"))
    results_file("cup", "Club Cup,2026-01-10,Bo Vidal,Zed New,1500,1-0", heading=heading)
    assert update("2026-01").players["Zed New"]["rating"] > 1800


@pytest.mark.parametrize(
    ("sheet", "event"), [(None, "Games"), ("Sheet1", "Games"), ("Winter cup", "Winter cup")]
)
def test_an_untitled_event_is_not_called_after_its_file(sheet, event):
    club()
    path = results_file("Responses (3)", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    if sheet:
        write_workbook(Path(path).with_suffix(".xlsx"), **{sheet: Path(path).read_text("utf-8")})
        Path(path).unlink()
    update("2026-01")
    assert list(Club("c").games()["event"].unique()) == [event]


def test_the_month_of_an_adjustment_is_published_long_after_the_last_game(monkeypatch):
    monkeypatch.setattr(days, "today", lambda: date(2026, 9, 1))
    club()
    play("Ada Soto", "Bo Vidal")
    adjust("Bo Vidal", date(2026, 8, 1), change=5)
    assert Answer("club update c").column("rating") == {"Ada Soto": 1810, "Bo Vidal": 1795}
