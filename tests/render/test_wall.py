"""The first sheet, the teams, and a month's index."""

import pytest

from elobatch.render.workbook.sheet_titles import distinct_titles
from tests.render.test_workbook import follow, rated, records, values
from tests.support import LIST_HEADING, SWISS, run, write

RANKED = """\
Rk.,No.,,Name,Rtg,FED,1.Rd,2.Rd,Pts.
1,3,,Cy,1400,ENG,-1,2w1,2
2,1,FM,Ada,2100,ESP,2w1,-0,1
3,2,,Bo,1950,ARG,1b0,3b0,0
"""


def test_one_event_stands_in_its_final_order_with_its_own_points():
    _, workbook = rated(write("t.csv", RANKED))
    wall = workbook.active
    assert values(
        wall, "Place", "Title", "Player", "Fed.", "Points", "Score in rated games", "Performance"
    ) == [
        (1, None, "Cy", "ENG", 2, 1, 2750),
        (2, "FM", "Ada", "ESP", 1, 1, 2750),
        (3, None, "Bo", "ARG", 0, 0, None),
    ]
    row = records(wall)[0]
    assert (row["Player"].font.color.rgb, row["Player"].font.u, row["Player"].hyperlink) == (
        "FF000000",
        None,
        None,
    )
    assert "?" in row["K"].number_format
    assert sum("assumed" in str(value) for line in wall.values for value in line) == 1


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (SWISS, [(1, "Ada"), (1, "Bo"), (3, "Cy"), (3, "Di")]),
        ("Rank,Name,Rtg,1.Rd\n1,Ada,2000,2w0\n2,Bo,1900,1b1\n", [(1, "Bo"), (2, "Ada")]),
        ("Rk,Name,Rtg,1.Rd\n1,Bo,1900,2w½\n2,Ada,2000,1b½\n", [(1, "Bo"), (2, "Ada")]),
        ("Rk,Name,Rtg,1.Rd\n1,Bo,1900,2w½\n,Ada,2000,1b½\n", [(1, "Bo"), (1, "Ada")]),
    ],
)
def test_places_are_the_files_if_they_follow_the_points(text, places):
    assert values(rated(write("t.csv", text))[1].active, "Place", "Player") == places


def test_teams_have_their_players_and_their_total():
    text = (
        "No.,Name,Team,Rtg,1.Rd\n1,Ada,Owls,1800,2w1\n2,Bo,Bats,1800,1b0\n3,Cy,Bats,1800,4w0\n"
        "4,Di,Owls,1800,3b1\n"
    )
    _, workbook = rated(f"{write('t.csv', text)} --k 20")
    assert values(workbook["Teams"], "Team and players", "Points", "Change") == [
        *(("Owls", 2, 20), ("Ada", 1, 10), ("Di", 1, 10)),
        *(("Bats", 0, -20), ("Bo", 0, -10), ("Cy", 0, -10)),
    ]


def test_a_month_has_an_index_and_each_players_change_by_event():
    name = "XXV Villaficta International Chess Festival - Group"
    write("a.csv", f"{name} A\n{LIST_HEADING}2026-03-07,Ada,1800,Bo,1800,1-0\n2026-03-08,Bo,1800,Cy,1800,*\n")
    write("b.csv", f"{name} B\n{LIST_HEADING}2026-03-14,Ada,1800,Di,1900,½-½\n")
    _, workbook = rated("a.csv b.csv --k 20")
    assert values(workbook["Events"], "Event", "Players", "Rated games", "Warnings") == [
        (f"{name} A", 3, 1, 1),
        (f"{name} B", 2, 1, 0),
    ]
    assert follow(workbook, records(workbook["Events"])[1]["Event"]).parent.title == "XXV Villaficta… Group B"
    by_event = values(workbook["By event"], "Player", "Change in event", "Change, all events")
    assert [row[1:] for row in by_event if row[0] == "Ada"] == [(10, None), (2.8, 13)]


def test_titles_keep_what_tells_them_apart():
    long = "The Great Villaficta International Chess Festival of the year 2026"
    names = [f"{long} {each}" for each in ("Masters", "Amateur Open A", "Amateur Open B")]
    titles = distinct_titles(
        [*((name, ()) for name in names), ("Blitz", ["", "03-07"]), ("Blitz", ["", "03-14"])]
    )
    assert [title.split("… ")[-1] for title in titles] == [
        "Masters",
        "Amateur Open A",
        "Amateur Open B",
        "Blitz 03-07",
        "Blitz 03-14",
    ]


def test_no_players_games_are_split_over_two_pages():
    games = "".join(
        f"2026-03-07,P{at}x,1800,P{(at + step) % 40}x,1800,1-0\n" for at in range(40) for step in (1, 2, 3)
    )
    sheet = rated(write("t.csv", LIST_HEADING + games))[1]["Games"]
    ends = [each.id for each in sheet.row_breaks.brk]
    assert all(sheet.cell(row, 1).value != sheet.cell(row + 1, 1).value for row in ends)
    assert all(40 < end - start < 75 for start, end in zip([0, *ends], ends, strict=False))
    assert sheet.max_row - ends[-1] < 75


def test_games_towards_a_first_rating_do_not_look_like_forfeits():
    _, workbook = rated(write("t.csv", "No.,Name,Rtg,1.Rd,2.Rd\n1,Ada,1800,2w1,2b+\n2,Bo,,1b0,1w-\n"))
    played, forfeit = (row["Score"].fill.fgColor.rgb for row in records(workbook["Games"])[2:])
    assert played != forfeit
    assert (workbook["t"]["D3"].fill.fgColor.rgb, workbook["t"]["E3"].fill.fgColor.rgb) == (played, forfeit)


def test_a_long_name_gets_a_line_of_its_own_in_the_terminal():
    name = "Fernández de la Vega y Montenegro-Castellanos, María de los Ángeles"
    lines = run(
        f"rate {write('t.csv', SWISS.replace('Bo', f'{chr(34)}{name}{chr(34)}'))}"
    ).stdout.splitlines()
    own = lines.index(f"   {name}")
    assert lines[own + 1].index("1950") == lines[own - 1].index("2100")
    assert max(map(len, lines)) <= 80
