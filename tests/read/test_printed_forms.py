"""Sheets that are laid out for printing: narrow merged columns, and tables beside or below each other."""

import pytest
import xlwt

from tests.support import Answer, rate, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"
TEAMS = ["Owls", "Bats", "Foxes", "Hares", "Moles", "Stoats", "Crows", "Voles"]


def test_a_heading_spans_a_score_in_narrow_columns():
    text = "Home,Away,Result,,,,\nOwls,Bats,3,,:,,1\nBats,Foxes,2,,:,,2\nFoxes,Owls,0,,:,,4"
    answer = rate(text, ELO)
    assert (answer.codes, answer.games("Owls", "result")) == (set(), [("3-1",), ("4-0",)])


def test_the_standings_of_two_groups_side_by_side_are_no_games():
    rows = [f"{at + 1}.,{TEAMS[at]},{9 - 3 * at},,{at + 1}.,{TEAMS[at + 4]},{7 - 2 * at}" for at in range(4)]
    assert rate("\n".join([",Group A,Pts,,,Group B,Pts", *rows]), ELO).json["games"] == []


def test_what_a_merged_cell_covers_is_not_read():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Games", cell_overwrite_ok=True)
    for row, texts in enumerate([["Home", "Away", "Result", "Note"], ["Owls", "Bats", "3-1"]]):
        for column, text in enumerate(texts):
            sheet.write(row, column, text)
    sheet.merge(1, 1, 2, 3)
    sheet.write(1, 2, "3-1")
    sheet.write(1, 3, "cancelled")
    book.save("t.xls")
    assert Answer(f"rate t.xls {ELO}").fields("Owls", "games") == (1,)


def test_a_wide_title_belongs_to_the_grid_below_it():
    def division(number, names):
        squares = [["*", 1, 1], [0, "*", 1], [0, 0, "*"]]
        rows = [[at + 1, name, *squares[at]] for at, name in enumerate(names)]
        return [[], ["", "", "DIVISION", number, "LAST ROUND"], ["No", "Name", 1, 2, 3], *rows]

    write_workbook("t.xlsx", Ladder=division(1, TEAMS[:3]) + division(2, TEAMS[3:6]))
    assert set(Answer(f"rate t.xlsx {ELO}").column("games").values()) == {2}


def test_a_player_with_no_games_keeps_the_others_in_their_columns():
    text = ",Name,1,2,3,4\n1,Ana,,,1,1\n2,Bo,,,,\n3,Cy,0,,,½\n4,Di,0,,½,"
    assert rate(text, ELO).games("Cy", "opponent", "score") == [("Ana", 0), ("Di", 0.5)]


def test_teams_with_a_slash_that_meet_each_other_are_no_doubles():
    rows = [f"Hill/Dale {1 + at % 2},{team},2-1" for at, team in enumerate(TEAMS)]
    answer = rate("\n".join(["Home,Away,Score", *rows, "Hill/Dale 1,Hill/Dale 2,0-3"]), ELO)
    assert answer.fields("Hill/Dale 1", "games") == (5,)


def test_a_board_that_neither_team_filled_is_no_game():
    answer = rate("Board,White,Black,Result\n1,Ana,Bo,1-0\n2,Cy,Di,0-1\n3,,,0-0", ELO)
    assert (answer.codes, len(answer.column("games"))) == (set(), 4)


@pytest.mark.parametrize(
    ("ours", "theirs", "games", "code"),
    [("1", "0", 1, "double-forfeit-assumed"), ("+", "-", 2, "score-below-one")],
)
def test_nil_against_nil_is_played_only_in_a_grid_that_marks_its_forfeits(ours, theirs, games, code):
    answer = rate(f"Name,1,2,3\nAna,*,0,{ours}\nBo,0,*,1\nCy,{theirs},0,*", ELO)
    assert (answer.fields("Bo", "games"), answer.codes) == ((games,), {code})


def test_a_grid_with_a_few_slips_is_not_offered_as_two_games_for_each_pair():
    rows = [[name, *("*" if a == b else str(int(a < b)) for b in range(8))] for a, name in enumerate(TEAMS)]
    rows[7][1:3] = "1", "1"
    answer = rate("\n".join(map(",".join, [["Name", *"12345678"], *rows])), ELO)
    assert [code for code, _ in answer.errors] == ["rows-disagree"] * 2


def test_two_matches_side_by_side_are_no_doubles():
    rows = ["1,Ana,Bo,0,1,,1,Gus,Hal,1,0", "2,Cy,Di,1,0,,2,Ida,Jo,½,½", "3,Ed,Flo,0,1,,3,Kit,Lu,0,1"]
    answer = rate("\n".join(rows), ELO)
    assert [answer.games(name, "opponent", "score") for name in ("Ana", "Gus")] == [[("Bo", 0)], [("Hal", 1)]]
