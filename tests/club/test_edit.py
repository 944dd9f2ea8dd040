"""What the app writes into a club reads back as it was meant."""

from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from elobatch.club.edit import adjustments, games, members, people, results, settings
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
from elobatch.model.problems.messages import EncodingQuestion, UsageError
from tests.club.support import club, update
from tests.support import Answer, contents, write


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
    adjustments.save(editor(), adjustments.EnteredAdjustment(member(label), day, **figures))


@pytest.mark.parametrize("system", ["fide", "elo"])
@pytest.mark.parametrize("language", list(Language))
def test_every_heading_that_is_written_is_read_back(language, system, monkeypatch):
    chess = system == "fide"
    club(f'lang = "{language}"\nsystem = "{system}"\nk = 20\nseparate_pools = {str(chess).lower()}', "Name")
    Path("c/members.csv").unlink()
    for name, id in (("Ada", "a1"), ("Ada", "a2"), ("Bo", ""), ("Cy", "")):
        with monkeypatch.context() as patch:
            patch.setattr(days, "today", lambda: date(2026, 1, 1))
            members.add(editor(), Member(name, id, rating=1800, birth_year=1990))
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
    assert [each["reason"] for each in adjustments.register(editor()).records().values()] == ["Prize"]


def test_namesakes_are_told_apart_or_refused():
    club('system = "elo"', "Name,Rating\nJo Lee,1800\nJo Lee,1400\nBo,1500\nCy,1500\nDi,1500")
    first, second = (each for each in people.all_members(editor()) if each.has_namesake)
    with pytest.raises(UsageError, match="give each an ID"):
        play(second.label, "Bo")
    members.change(editor(), first, first._replace(id="A1"))
    second = member("Jo Lee (members.csv A3)")
    members.change(editor(), second, second._replace(id="A2", name="Jo Lee Jr"))
    with pytest.raises(UsageError, match="For doubles"):
        play("Jo Lee (A1)+Bo", "Cy+Di")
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
    members.add(editor(), Member("Cy Tan", "A2"))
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
