import io
import pickle
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

import elobatch
from tests.support import SWISS, SWISS_CHANGES, Answer, write


def test_the_public_names_are_kept_for_good():
    names = [
        "Club",
        "ClubHistory",
        "ClubList",
        "ClubSeason",
        "InputError",
        "OutputError",
        "Problem",
        "Report",
        "rate",
    ]
    assert [getattr(elobatch, name).__name__ for name in elobatch.__all__] == names


def test_the_tables_are_those_of_the_json():
    report = elobatch.rate(write("t.csv", SWISS), k=20, date=date(2026, 3, 7))
    answer = Answer("rate t.csv --k 20 --date 2026-03-07")
    for name in ("events", "players", "games"):
        table = getattr(report, name)
        assert table.astype(object).where(table.notna(), None).to_dict("records") == answer.json[name]
    assert report.problems == []


def test_data_frames_of_games_and_players():
    games = pd.DataFrame(
        {
            "Date": pd.to_datetime(["2026-03-07"] * 2),
            "White": ["NA", "Bo"],
            "Black": ["Bo", "Cy"],
            "Result": [1, 0.5],
        }
    )
    players = pd.DataFrame({"Name": ["NA", "Bo", "Cy"], "Rating": [1800, 1800, None]}).set_index("Name")
    report = elobatch.rate(games, players=players, k=20)
    assert report.players.set_index("name")["change"].dropna().to_dict() == {"NA": 10, "Bo": -10}
    report.write("out.xlsx")
    assert Path("out.xlsx").exists()


def test_lists_of_paths():
    players = elobatch.rate([write("t.csv", SWISS)], players=[write("p.csv", "Name,K\nAda,20")]).players
    assert dict(zip(players["name"], players["change_exact"], strict=True)) == SWISS_CHANGES


def test_errors_carry_every_problem():
    with pytest.raises(elobatch.InputError, match="3q1") as raised:
        elobatch.rate(write("t.csv", SWISS.replace("3w1", "3q1")), "gone.csv", k=20, date="2026-03-07")
    assert [(each.code, each.cell) for each in pickle.loads(pickle.dumps(raised.value)).problems] == [
        ("unknown-result", "D2"),
        ("missing-file", None),
    ]


@pytest.mark.parametrize("options", [{"system": "glicko"}, {"k": -1}, {"period": "March"}])
def test_a_wrong_option_is_a_value_error(options):
    with pytest.raises(ValueError, match=r"glicko|--k|March"):
        elobatch.rate("t.csv", **options)


def test_writing():
    report = elobatch.rate(write("t.csv", SWISS))
    with pytest.raises(ValueError, match="also an input"):
        report.write("t.csv")
    with pytest.raises(elobatch.OutputError):
        report.write("gone/out.csv")


def test_a_stream_is_read_as_a_file_of_its_name():
    with write("t.csv", SWISS).open("rb") as file:
        report = elobatch.rate(file, players=io.StringIO("Name,K\nAda,10"))
    assert (report.events["source"][0], report.players["k"].tolist()) == ("t.csv", [10, 20, 20, 20])
    upload = io.BytesIO(SWISS.replace("3w1", "3q1").encode())
    upload.name = "upload.csv"
    with pytest.raises(elobatch.InputError, match=r"upload\.csv, D2"):
        elobatch.rate(upload)


def test_texts_that_are_all_missing_are_still_texts():
    games = elobatch.rate(write("t.csv", SWISS)).games
    assert (games["date"][0], games["partner"].str.len().count(), games["round"].dtype) == (None, 0, float)


@pytest.mark.parametrize("system", ["fide", "elo"])
def test_a_report_can_be_pickled(system):
    report = elobatch.rate(write("t.csv", SWISS), system=system)
    assert pickle.loads(pickle.dumps(report)).games.equals(report.games)


def test_an_open_file_is_an_input_that_is_never_overwritten():
    with write("t.csv", SWISS).open("rb") as file, pytest.raises(ValueError, match="also an input"):
        elobatch.rate(file).write("t.csv")
