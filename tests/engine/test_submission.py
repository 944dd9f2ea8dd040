from datetime import date

import pytest

from elobatch.model import days
from tests.support import Answer, run, write

EVENT = """\
Spring Open
Date : 2026/03/07 to 2026/03/07
Federation : Spain ( ESP )
Location : Villaficta
Chief Arbiter : Jo Bell
Time control : 90 min + 30 sec
No.,Name,FideID,Rtg,K,FED,Sex,Born,1.Rd
1,Ada,900000001,2000,20,ESP,f,1990,2w1
2,Bo,900000002,1700,20,ARG,m,1991,1b0
3,Cy,900000003,1600,20,ARG,m,1992,4w½
4,Di,900000004,1500,20,ARG,f,1993,3b½
"""


@pytest.fixture(autouse=True)
def just_after_the_event(monkeypatch):
    monkeypatch.setattr(days, "today", lambda: date(2026, 3, 9))


def check(text, options=""):
    return Answer(f"check {write('t.csv', text)} --submission {options}")


def match(results, control="90+30", rating=1900, start="2026/03/07"):
    head = (
        "".join(EVENT.splitlines(True)[:5]).replace("2026/03/07 to", f"{start} to")
        + f"Time control: {control}\n"
    )
    rows = (f"{at},Ada,2000,1,Bo,{rating},2,{each}\n" for at, each in enumerate(results, 1))
    return head + "Round,White,White Elo,White FIDE ID,Black,Black Elo,Black FIDE ID,Result\n" + "".join(rows)


def test_a_whole_report_passes_and_promises_nothing():
    assert check(EVENT, "--strict").problems == []
    assert "Only FIDE can say" in run("check t.csv --submission").stdout
    assert "not whether FIDE would accept" in run("check t.csv").stdout
    assert run("rate t.csv --submission").exit_code == 2


@pytest.mark.parametrize(
    ("line", "named"),
    [(0, "name"), (2, "host federation"), (3, "city"), (4, "chief arbiter"), (5, "time control")],
)
def test_each_required_detail(line, named):
    lines = EVENT.splitlines(True)
    del lines[line]
    problem = check("".join(lines)).problem("missing-detail")
    assert (problem["severity"], named in problem["message"]) == ("error", True)
    assert Answer("check t.csv --strict").problems == []


def test_a_missing_id_is_an_error_at_its_player():
    assert check(EVENT.replace("900000003", "")).errors == [("missing-fide-id", "B10")]


@pytest.mark.parametrize(
    ("top", "control", "needed"),
    [
        (2400, "90+30", []),
        (2400, "89+30", [120]),
        (2399, "60+30", []),
        (1800, "59+30", [90]),
        (1799, "45+15", []),
        (2400, "45+10", [120, 60]),
    ],
)
def test_the_time_is_tested_game_by_game(top, control, needed):
    answer = check(EVENT.replace("2000", str(top)).replace("90 min + 30 sec", control), "--pool standard")
    assert [each["code"] for each in answer.problems] == ["time-control-too-short"] * len(needed)
    assert all(
        f" {minutes} " in each["message"] for minutes, each in zip(needed, answer.problems, strict=True)
    )


@pytest.mark.parametrize(
    ("control", "options", "codes"),
    [
        ("3+0", "", {"time-control-too-short"}),
        ("3+1", "", set()),
        ("10+0", "--pool rapid", {"time-control-too-short"}),
        ("15+10", "--pool blitz", {"time-control-too-long"}),
        ("20/60+30:30+30", "", {"first-period-short"}),
    ],
)
def test_other_time_controls(control, options, codes):
    assert check(EVENT.replace("90 min + 30 sec", control), options).codes == codes


@pytest.mark.parametrize(
    ("rounds", "control", "start", "too_many"),
    [
        (3, "90+30", "2026/03/07", False),
        (4, "90+30", "2026/03/07", True),
        (6, "90+30", "2026/03/06", False),
        (7, "90+30", "2026/03/06", True),
        (15, "15+10", "2026/03/07", False),
        (16, "15+10", "2026/03/07", True),
    ],
)
def test_rounds_a_day(rounds, control, start, too_many):
    assert ("too-many-rounds-a-day" in check(match(["½-½"] * rounds, control, start=start)).codes) is too_many


def test_matches_long_events_and_late_reports():
    assert "match-not-rated" not in check(match(["1-0", "½-½"])).codes
    assert "unrated" in check(match(["1-0", "½-½"], rating="")).problem("match-not-rated")["message"]
    assert "had won" in check(match(["1-0", "1-0", "0-1"])).problem("match-not-rated")["message"]
    assert "report-monthly" in check(EVENT.replace("2026/03/07 to", "2026/01/07 to")).codes
    assert check(EVENT.replace("2026/03", "2025/12")).codes == {"report-late"}
    assert check(EVENT, "--rounds 2").codes == {"event-unfinished"}
