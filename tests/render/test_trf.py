from itertools import combinations
from pathlib import Path

import pytest
import trf

import elobatch
from elobatch.model.events.round_robins import berger
from tests.standings.support import by_number, from_text, swiss
from tests.standings.support import trf as trf_of
from tests.support import EXAMPLES, LIST_HEADING, SWISS, Answer, run, write

OPEN = """\
Spring Open
Date : 2026/03/07 to 2026/03/08
Round dates : 2026-03-07 2026-03-08
Federation : ESP
Location : Villaficta
Chief Arbiter : Jo Bell
Tournament type : Swiss-System
Time control : 90 minutes for 40 moves + 30 minutes + 30 seconds from move 1
Rk.,No.,,Name,FideID,Rtg,FED,Sex,Born,1.Rd,2.Rd
1,2,WGM,"Soto, Ada",900000001,2300,ESP,f,1990-08-23,1w1,3b+
2,3,,"Marsh, Cy",900000003,,ENG,m,2011,-1,2w-
3,1,IM,"Vidal, Bo",900000002,2400,ARG,m,,2b0,-½
"""


def exported(arguments):
    answer = Answer(f"rate {arguments} -o out.trf")
    return answer, Path("out.trf").read_text("utf-8").splitlines()


def test_every_field_stands_in_the_columns_that_fide_gives():
    answer, lines = exported(f"{write('t.csv', OPEN)} --k 20")
    assert answer.problems == []
    assert Path("out.trf").read_bytes().count(b"\r\n") == len(lines)
    assert [line for line in lines if line[:3] not in ("001", "132", "###")] == [
        *(
            "012 Spring Open",
            "022 Villaficta",
            "032 ESP",
            "042 2026/03/07",
            "052 2026/03/08",
            "062 3",
            "072 2",
        ),
        *("082 0", "092 Individual: Swiss-System", "102 Jo Bell"),
        "122 90 minutes for 40 moves + 30 minutes + 30 seconds from move 1",
        *("142 2", "222 40/5400+30:1800+30"),
    ]
    (days,) = (line for line in lines if line.startswith("132"))
    assert (days[91:99], days[101:109]) == ("26/03/07", "26/03/08")
    columns = [
        (5, 8),
        (10, 10),
        (11, 13),
        (15, 47),
        (49, 52),
        (54, 56),
        (58, 68),
        (70, 79),
        (81, 84),
        (86, 89),
    ]
    columns += [(92, 95), (97, 97), (99, 99), (102, 105), (107, 107), (109, 109)]
    assert ["|".join(line[first - 1 : last].strip() for first, last in columns) for line in lines[-3:]] == [
        "1|m|IM|Vidal, Bo|2400|ARG|900000002||0.5|3|2|b|0|0000|-|H",
        "2|w|WGM|Soto, Ada|2300|ESP|900000001|1990/08/23|2.0|1|1|w|1|3|b|+",
        "3|m||Marsh, Cy||ENG|900000003|2011|1.0|2|0000|-|U|2|w|-",
    ]
    Path("out.trf").rename("first.trf")
    assert exported("first.trf --k 20")[1] == lines


@pytest.mark.parametrize("name", ["open.xlsx", "round-robin.csv", "games.csv"])
def test_each_layout_reads_back_the_same_here_and_in_another_parser(name):
    before, lines = exported(f"{EXAMPLES / name} --k 20")
    after = Answer("rate out.trf --k 20")
    for field in ("rating", "points", "games", "change_exact", "title", "pool", "fide_id"):
        assert after.column(field) == before.column(field)
    # That parser knows only the titles of two letters.
    theirs = trf.loads(
        "\n".join(line[:10] + " " + line[11:] if line[:3] == "001" else line for line in lines)
    )
    names = {player.startrank: player.name for player in theirs.players}
    for player in theirs.players:
        played = [
            (names[game.startrank], "0=1".find(game.result) / 2)
            for game in player.games
            if game.result in "0=1"
        ]
        ours = before.games(player.name, "opponent", "score", "reason")
        assert sorted(played) == sorted(
            game[:2] for game in ours if game[2] not in ("bye", "forfeit", "not-played")
        )
        assert (player.rating or None, player.points) == before.fields(player.name, "rating", "points")


@pytest.mark.parametrize(
    ("players", "table"),
    [
        (4, "1-4 2-3, 4-3 1-2, 2-4 3-1"),
        (6, "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1"),
        (5, "2-5 3-4, 5-3 1-2, 3-1 4-5, 1-4 2-3, 4-2 5-1"),
    ],
)
def test_the_berger_tables(players, table):
    for number, games in enumerate(table.split(", "), 1):
        for white, black in (map(int, game.split("-")) for game in games.split()):
            assert (berger(white, black, players), berger(black, white, players)) == (
                (number, True),
                (number, False),
            )


def test_a_double_round_robin_changes_colours():
    answer, lines = exported(write("t.csv", "Name,Elo,1,2\nAda,2000,*,1 ½\nBo,1900,0 ½,*\n"))
    assert (lines[-2][89:], "rounds-assumed" in answer.codes) == ("     2 w 1     2 b =", True)


def test_a_list_takes_the_first_free_rounds_and_no_colours_are_invented():
    games = (
        "Player 1,Rating 1,Player 2,Rating 2,Result\nAda,2000,Bo,1900,1-0\nAda,2000,Cy,1800,0-1\n"
        "Cy,1800,Di,1700,½-½\n"
    )
    answer, lines = exported(write("t.csv", games))
    assert [line[85:] for line in lines[-4:]] == [
        "   2     2 - 1     3 - 0",
        "   4     1 - 0  0000 - Z",
        "   1     4 - =     1 - 1",
        "   3     3 - =  0000 - Z",
    ]
    assert {"rounds-assumed", "missing-fide-id"} <= answer.codes
    assert any("colours" in each["message"] for each in answer.problems)
    assert Answer("rate out.trf").column("change") == answer.column("change")


def test_users_text_cannot_break_a_column_or_a_line():
    name = "Ångström\n001 9 and a name that goes on for much too long"
    text = '"Open\n001 x"\nChief arbiter: Jo\u2028Bell\n' + SWISS.replace("Ada", f'"{name}"').replace(
        "Bo", "李\tBo"
    )
    answer, lines = exported(write("t.csv", text))
    assert answer.problem("name-cut")["cell"] == "B4"
    assert {len(line) for line in lines if line.startswith("001")} == {119}
    assert list(Answer("rate out.trf").column("change").values()) == list(answer.column("change").values())


def test_teams_are_written_in_both_records():
    games = (
        "Round,White,White Elo,White team,Black,Black Elo,Black team,Result\n"
        "1,Ada,2000,Owls,Bo,1900,Bats,1-0\n1,Cy,1800,Bats,Di,1700,Owls,½-½\n"
    )
    _, lines = exported(write("t.csv", games))
    assert lines[-4:] == [
        f"013 {'Owls':32}   1    4",
        f"013 {'Bats':32}   2    3",
        f"310   1 {'Owls':46}   2.0    1.5   1     1    4",
        f"310   2 {'Bats':46}   0.0    0.5   2     2    3",
    ]
    assert Answer("rate out.trf").column("team") == {"Ada": "Owls", "Bo": "Bats", "Cy": "Bats", "Di": "Owls"}


def test_what_a_trf_cannot_hold_and_what_it_lacks():
    write("t.csv", SWISS)
    write("u.csv", LIST_HEADING + "2026-03-07,Eva,1900,Flo,1800,0-1")
    assert run("rate t.csv u.csv -o out.trf").exit_code == 2
    assert run("rate t.csv --k 20 --date 2026-03-07 --strict -o out.trf").exit_code == 1
    assert not Path("out.trf").exists()
    report = elobatch.rate("t.csv", k=20, date="2026-03-07")
    report.write("out.trf")
    assert {each.code for each in report.problems} == {"missing-detail", "missing-fide-id"}
    assert "102 \n" in Path("out.trf").read_text()


def test_commas_in_a_line_above_a_csv_table_are_kept():
    above = "Chief arbiter: Bell, Jo 900000009\nTime control: 90 min, 30 sec increment\n"
    _, lines = exported(write("t.csv", above + SWISS))
    assert {"102 Bell, Jo 900000009", "222 5400+30"} <= set(lines)


def test_a_double_round_robin_gives_nobody_one_colour_three_times_running():
    for players in range(6, 17, 2):
        for player in range(1, players + 1):
            rivals = set(range(1, players + 1)) - {player}
            games = sorted(berger(player, rival, players, cycle, 2) for rival in rivals for cycle in (0, 1))
            colours = "".join("wb"[is_white] for _, is_white in games)
            assert [number for number, _ in games] == list(range(1, 2 * players - 1))
            assert "www" not in colours and "bbb" not in colours


def test_a_round_robin_given_as_a_list_takes_bergers_rounds_and_keeps_its_colours():
    players = [f"{name},{2000 - 10 * at}" for at, name in enumerate(("Ada", "Bo", "Cy", "Di", "Ed", "Flo"))]
    games = "".join(f"2026-03-07,{white},{black},1-0\n" for white, black in combinations(players, 2))
    answer, lines = exported(write("t.csv", LIST_HEADING + games))
    assert lines[-6][89:] == "     6 w 1     2 w 1     3 w 1     4 w 1     5 w 1"
    assert "Berger" in answer.problem("rounds-assumed")["message"]


RECORDS = ["152 W", "182 Pairer 1.0", "250      01.0 001 001 0001 0002", "260 001 002 0001 0004", "XXP 1 4"]
FOUR = from_text("2w1 3b1", "1b0 4w1", "4w1 1w0", "3b0 2b0")


@pytest.mark.parametrize(
    "penalty", ["299          -0.5  002 0003", "299        -0.5   2    3", "299              -0.5  002 0003"]
)
@pytest.mark.parametrize("stated", [0.5, 1])
def test_a_penalty_counts_in_the_points_and_other_records_are_written_back(penalty, stated):
    answer, lines = exported(
        write("t.trf", trf_of(FOUR, *RECORDS, penalty, "202 BH", points=[2, 1, stated, 0]))
    )
    assert [(row["points"], row["tiebreaks"]["BH"]) for row in answer.json["standings"]] == [
        (2, 1.5),
        (1, 2),
        (0.5, 2),
        (0, 1.5),
    ]
    assert ("points-differ" in answer.codes) == (stated == 1)
    assert {*RECORDS, penalty, "202 BH"} <= set(lines)


def test_a_result_may_be_given_other_points():
    text = trf_of(from_text("2w+", "1b-", "4w+", "3b-"), "299 +         0.5  001 0003", points=[1, 0, 0.5, 0])
    answer = Answer(f"rate {write('t.trf', text)} --k 20")
    assert (answer.problems, [row["points"] for row in answer.json["standings"]]) == ([], [1, 0.5, 0, 0])


@pytest.mark.parametrize("record", ["299 a lot", "310   x Alder", "330 +-   2"])
def test_a_record_that_cannot_be_read_is_an_error_at_its_line(record):
    text = trf_of(FOUR, record, *[f"013 {'Alder':32}   1    2"] * record.startswith("330"))
    assert Answer(f"rate {write('t.trf', text)}").errors == [("unreadable-row", 8)]


def test_the_order_in_use_is_written_with_its_places():
    lines = exported(f"{write('t.trf', trf_of(FOUR, '212 PTS,BH'))} --tiebreaks 'Buchholz cut 1, TPN/R'")[1]
    assert [line for line in lines if line[:3] in ("202", "212")] == ["202 BH/C1,TPN/R"]
    assert [line[85:89].strip() for line in lines[-4:]] == ["1", "3", "2", "4"]


def test_one_month_of_a_long_event_keeps_only_what_is_still_true():
    days = f"{'132':89}  26/09/10  26/10/08"
    text = (
        trf_of(FOUR, *RECORDS, days).replace("2026/04/06", "2026/09/10").replace("2026/04/12", "2026/10/30")
    )
    lines = exported(f"{write('t.trf', text)} --period 2026-10")[1]
    assert [line for line in lines if line in RECORDS] == RECORDS[:2]
    assert [line[89:] for line in lines if line.startswith("132")] == [f"{'':12}26/10/08"]


@pytest.mark.parametrize("points", [[1.5, 0.5, 1, 0], [1, 0, 1, 0]])
def test_a_game_with_no_result_yet_is_a_question_mark(points):
    answer, lines = exported(
        write(
            "t.trf",
            trf_of(
                from_text("2w1 3b?", "1b0 4w?", "4w1 1w?", "3b0 2b?"),
                points=[*points[:2], points[0], points[1]],
            ),
        )
    )
    assert (lines[-4][89:], answer.json["events"][0]["provisional"]) == ("     2 w 1     3 b ?", True)
    assert (
        f"162  W 1.0    D 0.5    L 0.0    X{points[1]:4.1f}" in lines,
        "points-differ" in answer.codes,
    ) == (True, False)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("order", ["", "--tiebreaks DE,BH/C1,SB"])
def test_exported_and_read_again_an_event_keeps_its_points_places_and_records(seed, order):
    before, lines = exported(f"{write('t.trf', trf_of(swiss(seed), '092 Swiss', *RECORDS))} --k 20 {order}")
    Path("out.trf").rename("first.trf")
    after, again = exported("first.trf --k 20")
    assert (by_number(after, "place"), by_number(after, "points"), again) == (
        by_number(before, "place"),
        by_number(before, "points"),
        lines,
    )
    assert set(RECORDS) <= set(lines) and "places-differ" not in after.codes


def test_three_points_for_a_win_are_kept():
    lines = exported(
        write("t.csv", "No,Name,Rtg,1.Rd,2.Rd,Pts\n1,Ada,1900,2w1,2b½,4\n2,Bo,1800,1b0,1w½,1\n")
    )[1]
    assert ("162  W 3.0    D 1.0    L 0.0" in lines, lines[-2][80:84]) == (True, " 4.0")


def test_a_bye_that_only_the_total_shows_is_written():
    table = "No,Name,Rtg,1.Rd,2.Rd,Pts\n1,Ada,1900,2w1,3w0,1\n2,Bo,1800,1b0,-1,1\n3,Cy,1700,,1b1,1.5\n"
    assert exported(write("t.csv", table))[1][-1][80:] == " 1.5    1  0000 - H     1 b 1"


def test_a_trfs_blank_bye_is_written_as_its_total_has_it():
    table = "No,Name,Rtg,1.Rd,2.Rd,Pts\n1,Ada,1900,2w1,3w0,1\n2,Bo,1800,1b0,-1,1\n3,Cy,1700,,1b1,1.5\n"
    lines = exported(write("t.csv", table))[1]
    blank = write("blank.trf", "\n".join(lines).replace("0000 - H", "0000 -  "))
    assert exported(blank)[1][-1][80:] == " 1.5    1  0000 - H     1 b 1"
