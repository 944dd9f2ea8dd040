"""Titles, federations, teams and an event's details, from each format."""

from pathlib import Path

import pytest

from elobatch.read.values import personal, time_control
from tests.read.test_trf_and_pgn import game
from tests.support import Answer, rate, write

FIELDS = ("title", "federation", "team")


@pytest.mark.parametrize(
    "text",
    [
        "No.,,Name,Rtg,FED,Team,1.Rd\n1,WGM,Ada Soto,2300,esp,Owls,2w1\n2,,Bo Vidal,1900,ARG,Bats,1b0\n",
        "No.,Título,Nombre,Elo,País,Equipo,1.Rd\n1,gmf,Ada Soto,2300,ESP,Owls,2w1\n"
        "2,-,Bo Vidal,1900,ARG,Bats,1b0\n",
        "No.,Name,Rtg,FED,Team,1.Rd\n1,WGM Ada Soto,2300,ESP,Owls,2w1\n2,Bo Vidal,1900,ARG,Bats,1b0\n",
        "Bo.,,White,Rtg,FED,Team,Result,,Black,Rtg,FED,Team\n"
        "1,WGM,Ada Soto,2300,ESP,Owls,1-0,,Bo Vidal,1900,ARG,Bats\n",
        "Bo.,,Owls,Rtg,-,,Bats,Rtg,2 : 0\n1,WGM,Ada Soto,2300,-,,Bo Vidal,1900,1-0\n"
        "2,,Cy,1800,-,,Di,1700,1-0\n",
        "012 Open\n013 Owls                               1\n013 Bats                               2\n"
        f"001    1 w wg {'Ada Soto':33} 2300 ESP{'':38}2 w 1\n"
        f"001    2 m    {'Bo Vidal':33} 1900 ARG{'':38}1 b 0\n",
    ],
)
def test_each_format_gives_its_players_details(text):
    answer = rate(text, "--k 20 --date 2026-03-07")
    federations = ("ESP", "ARG") if "ARG" in text else (None, None)
    assert answer.fields("Ada Soto", *FIELDS) == ("WGM", federations[0], "Owls")
    assert answer.fields("Bo Vidal", *FIELDS) == (None, federations[1], "Bats")
    assert answer.problems == []


def test_pgn_tags():
    tags = {"WhiteElo": 2300, "BlackElo": 1900, "WhiteTitle": "IM", "BlackTeam": "Bats", "EventRounds": 9}
    answer = rate(game(**tags), name="t.pgn")
    assert [tuple(each[field] for field in FIELDS) for each in answer.json["players"]] == [
        ("IM", None, None),
        (None, None, "Bats"),
    ]
    assert answer.json["events"][0]["rounds"] == 9


def test_a_heading_is_no_team():
    text = "Board,Home player,Home rating,Result,Away player,Away rating\n1,Ada,2000,1-0,Bo,1900\n"
    assert rate(text).column("team") == {"Ada": None, "Bo": None}


def test_a_home_team_is_not_taken_for_whites():
    text = "Home team,Away team,White,White Elo,Black,Black Elo,Result\nOwls,Bats,Ada,2000,Bo,1900,1-0\n"
    assert rate(text).column("team") == {"Ada": None, "Bo": None}


def test_a_players_table_corrects_the_event_and_fides_list_fills_in():
    write("p.csv", "Name,Federation\nAda Soto,RUS\n")
    entry = (
        "<player><fideid>{}</fideid><name>{}</name><country>GER</country><sex>F</sex>"
        "<title>{}</title><w_title>{}</w_title><rating>2000</rating></player>"
    )
    players = entry.format(1, "Ada Soto", "FM", "WGM") + entry.format(2, "Bo Vidal", "", "")
    write("standard.xml", f"<playerslist>{players}</playerslist>")
    text = "No.,Name,FideID,Rtg,FED,1.Rd\n1,Ada Soto,1,2000,FID,2w1\n2,Bo Vidal,2,2000,,1b0\n"
    answer = rate(text, "--players p.csv --fide-list standard.xml")
    assert (answer.column("federation"), answer.column("title")) == (
        {"Ada Soto": "RUS", "Bo Vidal": "GER"},
        {"Ada Soto": "WGM", "Bo Vidal": None},
    )


def test_an_unknown_title_is_a_warning_at_its_cell_but_an_arena_title_is_just_none():
    answer = rate("No.,Name,Title,Rtg,1.Rd\n1,Ada,AGM,2000,2w1\n2,Bo,GN,1900,1b0\n")
    assert (answer.problem("unknown-title")["cell"], answer.column("title")) == (
        "C3",
        {"Ada": None, "Bo": None},
    )


@pytest.mark.parametrize(
    ("title", "group", "rating", "born", "expected"),
    [
        ("GM", "", 2350, "", (10, "assumed")),
        ("IM", "U18", 2290, "", (10, "assumed")),
        ("WGM", "", 2350, "", (20, "assumed")),
        ("", "U08", 1500, "", (40, "assumed")),
        ("", "Sub-18", 2299, "", (40, "assumed")),
        ("", "U18", 2300, "", (20, "assumed")),
        ("", "U20", 1900, "", (20, "assumed")),
        ("", "S50", 1900, "", (20, "assumed")),
        ("", "U1800", 1700, "", (20, "assumed")),
        ("", "U14", 1900, 1980, (20, "assumed")),
        ("IM", "", 2400, "", (10, "derived")),
    ],
)
def test_the_guess_at_k(title, group, rating, born, expected):
    answer = rate(
        f"No.,Title,Name,Typ,Born,Rtg,1.Rd\n1,{title},Ada,{group},{born},{rating},2w1\n2,,Bo,,,1900,1b0\n", ""
    )
    assert answer.fields("Ada", "k", "k_source") == expected
    assert (answer.players["Ada"]["change_if_k40"] is not None) == (expected[0] == 20)


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (["M", "F", ""], ["m", "w", None]),
        (["w", ""], ["w", ""]),
        (["H", "M"], ["m", "w"]),
        (["V", "M"], [None, None]),
    ],
)
def test_sex_is_read_by_its_column(column, expected):
    assert list(personal.sexes(column).values()) == expected


@pytest.mark.parametrize(
    ("text", "minutes", "periods"),
    [
        ("90+30", 120, [(0, 5400, 30)]),
        ("1 h 30 min + 30 s", 120, [(0, 5400, 30)]),
        (
            "100'x40mm + 50'x20mm + 15' + 30\" from move 1",
            195,
            [(40, 6000, 30), (20, 3000, 30), (0, 900, 30)],
        ),
        ("40/6000+30:900+30", 145, [(40, 6000, 30), (0, 900, 30)]),
        ("90 min + 30 min + 30 sec", 150, []),
        ("90'/40 + 30' + 30''/move", 150, [(40, 5400, 30), (0, 1800, 30)]),
        ("120 min for 40 moves, 30 min, 30 sec from move 41", 180, []),
    ],
)
def test_a_clock_has_periods_only_where_they_are_plain(text, minutes, periods):
    assert time_control.clock_of(text) == (minutes, tuple(periods))


def test_teams_stay_text_in_csv():
    rate("No.,Name,Team,FED,Rtg,1.Rd\n1,Ada,=1+1,@x,2000,2w1\n2,Bo,,,1900,1b0\n")
    Answer("rate t.csv -o out.csv")
    assert Path("out.csv").read_text("utf-8").splitlines()[1].endswith(",'@x,'=1+1,,")
