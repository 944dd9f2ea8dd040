"""What the app writes into a club reads back as it was meant."""

from datetime import date
from pathlib import Path

import pytest

from elobatch.club import settings
from elobatch.club.edit import adjustments, games, members
from elobatch.club.edit.editor import Editor
from elobatch.club.store.folder import Folder
from elobatch.locales import Language
from elobatch.locales.words import Words
from elobatch.model.choices import Pool
from tests.club.support import club, update
from tests.support import Answer


def editor():
    folder = Folder(Path("c"))
    known = settings.load(folder)
    return Editor(folder, known, Words(sport=known.options.sport.name, in_app=True))


def member(label):
    return members.find(editor(), label, members.everybody(editor()))


@pytest.mark.parametrize("system", ["fide", "elo"])
@pytest.mark.parametrize("language", list(Language))
def test_every_heading_that_is_written_is_read_back(language, system):
    chess = system == "fide"
    club(f'lang = "{language}"\nsystem = "{system}"\nk = 20\nseparate_pools = {str(chess).lower()}', "Name")
    Path("c/members.csv").unlink()
    for name, id in (("Ada", "a1"), ("Ada", "a2"), ("Bo", ""), ("Cy", "")):
        members.add(editor(), name, {"rating": 1800.0, "birth-year": 1990.0, "id": id})
    members.change(editor(), member("Bo"), member("Bo")._replace(name="Bob", group="Old", hidden=True))
    members.change(editor(), member("Cy"), member("Cy")._replace(left=date(2026, 3, 1)))
    pool = Pool.RAPID if chess else None
    for white, black in (("Ada (a1)", "Ada (a2)"), ("Cy", "Bo")):
        games.add(editor(), games.Game(date(2026, 1, 5), [member(white)], [member(black)], "1-0", pool=pool))
    adjustment = {"date": date(2026, 1, 31), "name": "Ada", "id": "a2", "change": 5.0, "reason": "Prize"}
    adjustments.register(editor()).add(adjustment | {"pool": editor().clubs_words("pool.rapid") * chess})

    assert update("2026-01").problems == []
    listed = Answer("club list c").json["players"]
    ratings = {each["id"] or each["name"]: round(each["rating"]) for each in listed if each["games"]}
    assert ratings == {"a1": 1810, "a2": 1795, "Cy": 1810, "Bob": 1790}
    assert member("Bo")[:7] == ("Bob", "", "", ("Bo",), "Old", True, None)
    assert member("Cy").left == date(2026, 3, 1)
    assert [each["white-id"] for each in games.of_month(editor(), "2026-01").values()] == ["a1", ""]
    assert [each["reason"] for each in adjustments.register(editor()).records().values()] == ["Prize"]
