"""Grids and crosstables as clubs lay them out: with their own marks, sorted anew, or several to a sheet."""

import pytest

from tests.support import Answer, rate, rate_as_answered, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"


FRENCH_GRID = "No,Nom,1,2,3,Pts,Ka.\n1,Ana,*,1,X,{},20\n2,Bo,0,*,1,1,10\n3,Cy,X,0,*,{},10"


@pytest.mark.parametrize(("points", "scores"), [((1.5, 0.5), [(1,), (0.5,)]), ((1, 0), [(1,)])])
def test_the_points_tell_whether_a_cross_in_a_grid_is_a_draw(points, scores):
    answer = rate(FRENCH_GRID.format(*points), "--system elo --k 32")
    assert answer.games("Ana", "score") == scores and answer.fields("Ana", "k") == (32,)


def test_a_cross_in_a_grid_with_no_points_is_a_question():
    assert rate("Nom,1,2,3\nAna,*,1,X\nBo,0,*,1\nCy,X,0,*", ELO).errors == [("unknown-result", "B1")]


def test_markdown_keeps_escaped_signs_and_bars_within_code():
    rows = ["Name|\\#1|\\#2|\\#3", "-|-|-|-", "a\\_b||`1|·`|`·|½`", "Bo|`·|0`||`1|·`", "Cy|`½|·`|`·|0`|"]
    assert rate("\n".join(f"|{row}|" for row in rows), ELO, "t.md").games("a_b", "score") == [(1,), (0.5,)]


def test_two_points_for_a_win_are_no_slip():
    assert rate("No,Name,1.Rd,Pts\n1,Ana,2w1,2\n2,Bo,1b0,0\n3,Cy,4w½,1\n4,Di,3b½,1", ELO).problems == []


def test_a_grid_whose_rows_were_sorted_anew_is_read_by_its_stars():
    rows = ["1,Ana,*,1,1,½", "2,Di,½,1,1,*", "3,Bo,0,*,1,0", "4,Cy,0,0,*,0"]
    answer = rate("\n".join(["No,Name,1,2,3,4", *rows]), ELO)
    assert answer.games("Di", "opponent", "score") == [("Ana", 0.5), ("Bo", 1), ("Cy", 1)]


def test_a_grid_that_cannot_be_read_is_not_taken_for_standings():
    sound = "Open A\nNo,Name,1,2,3\n1,Ana,*,1,1\n2,Bo,0,*,1\n3,Cy,0,0,*"
    shuffled = "Open B\nNo,Name,1,2,3,4\n1,Ed,,1,1,½\n2,Di,½,1,1,\n3,Fay,0,,1,0\n4,Gus,0,0,,0"
    assert rate(f"{sound}\n\n{shuffled}", ELO).errors == [("results-not-read", "A8")]


BOX = "Name,A,B,C,D\nAna,X,0-3,{},2-1 ret\nBo,3-0,X,w/o,3-1\nCy,{},-,X,1-3\nDi,1-2 ret,1-3,3-1,X"


@pytest.mark.parametrize("scores", [("3-0", "0-3"), ("2-0 ret", "0-2 ret")])
def test_a_box_with_retirements_has_errors_at_just_those_cells(scores):
    answer = rate(BOX.format(*scores), ELO)
    assert {cell for _, cell in answer.errors} == {"E2", "B5", *(["D2", "B4"] if "ret" in scores[0] else [])}
    assert not any(each["answers"] for each in answer.problems)


def test_a_walkover_in_a_box_is_a_forfeit():
    answer = rate(BOX.format("3-0", "0-3").replace(" ret", ""), ELO)
    assert answer.games("Bo", "opponent", "score", "rated") == [
        ("Ana", 1, True),
        ("Cy", 1, False),
        ("Di", 1, True),
    ]


def box(*names):
    rows = [
        [name, *("X" if a == b else "3-1" if a < b else "1-3" for b in range(4))]
        for a, name in enumerate(names)
    ]
    return "\n".join(map(",".join, [["Player", *(each.split()[0] for each in names)], *rows]))


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n\n"])
def test_grids_below_each_other_that_are_headed_by_first_names_are_all_read(gap):
    boxes = [
        box("Pat Okoro", "Lena Voss", "Ray Pike", "Rob Gray"),
        box("Max Kerr", "Tim Best", "Ann Hill", "Dot Marsh"),
        box("Nik Sandu", "Wei Chang", "Ian Rudge", "Sue Cole"),
    ]
    answer = rate(gap.join(f"Division {at}\n{each}" for at, each in enumerate(boxes, 1)), ELO)
    assert list(answer.column("games").values()) == [3] * 12


def test_rows_of_scores_against_unknown_opponents_are_a_question():
    games = "White,Black,Result\nAna,Bo,1-0\nBo,Cy,0-1\nCy,Ana,1-0"
    write_workbook("t.xlsx", Games=games, Box="Player,P,Q,R,S\nEd,3-1,3-2,0-3,3-1\nFay,1-3,3-0,3-1,2-3")
    assert Answer(f"rate t.xlsx {ELO}").errors == [("results-not-read", "A1")]


def test_opponents_and_results_in_turn_are_rounds_and_not_doubles():
    heading = "Name,Opponent 1,Result 1,Opponent 2,Result 2,Opponent 3,Result 3"
    rows = ["Ana,Bo,1,Cy,0.5,Di,1", "Bo,Ana,0,Di,1,Cy,0", "Cy,Di,1,Ana,0.5,Bo,1", "Di,Cy,0,Bo,0,Ana,0"]
    answer = rate("\n".join([heading, *rows]), ELO)
    assert answer.games("Ana", "opponent", "score") == [("Bo", 1), ("Cy", 0.5), ("Di", 1)]


def boxes_of_scores(*titles):
    lines = "{0},A,B,C\n{0} Ana,X,3,2\n{0} Bo,0,X,3\n{0} Cy,3,1,X"
    return "\n\n\n".join(map(lines.format, titles))


def test_an_answer_for_a_lower_grid_does_not_make_titles_of_the_one_above():
    entry = '[[table]]\nlayout = "grid"\ncells = "scores"\n'
    entry += 'columns = {{ name = "{}", result = ["A", "B", "C"] }}\n'
    text = boxes_of_scores("Red", "Blue")
    both = rate(text, f"{ELO} --recipe {write('r.toml', entry.format('Blue') + entry.format('Red'))}")
    assert list(both.column("games").values()) == [2] * 6
    assert [
        cell for _, cell in rate(text, f"{ELO} --recipe {write('r.toml', entry.format('Blue'))}").errors
    ] == ["B1"]


def test_a_grid_among_the_titles_is_a_question():
    write("r.toml", '[[table]]\nlayout = "games"\nheading_row = 6')
    answer = rate(f"{boxes_of_scores('Red')}\n\nUno,Dos,Fin\nEd,Fay,1-0", f"{ELO} --recipe r.toml")
    assert answer.errors == [("results-not-read", "A2")]


def test_opponents_and_scores_in_turn_are_never_two_sides():
    rows = ["Ana,Bo,11,Cy,7", "Bo,Ana,5,Di,11", "Cy,Di,11,Ana,11", "Di,Cy,3,Bo,9"]
    answer = rate("\n".join(["Name,Opponent 1,Score 1,Opponent 2,Score 2", *rows]), ELO)
    assert answer.errors == [("no-games", "A1")] and not answer.problem("no-games")["answers"]


MATCHES_OF_THREE = "Name,1,2,3,4\nAna,,2.5,3,1\nBo,{},,1.5,2\nCy,0,1.5,,3\nDi,2,1,0,"


def test_the_points_of_longer_matches_can_be_read_game_by_game():
    answer = rate_as_answered(MATCHES_OF_THREE.format(0.5), "--system elo")
    assert [answer.fields(each, "games", "score") for each in ("Ana", "Bo")] == [(9, 6.5), (9, 4)]


def test_a_draw_among_counted_wins_must_stand_in_both_rows():
    recipe = write("r.toml", '[[table]]\ncells = "wins"')
    assert rate(MATCHES_OF_THREE.format(1), f"--system elo --recipe {recipe}").errors == [
        ("rows-disagree", "C2")
    ]


def test_a_grid_of_white_against_black_has_a_game_in_each_cell():
    answer = rate("White \\ Black,Ana,Bo,Cy\nAna,X,1-0,\nBo,1-0,X,0-1\nCy,½-½,,X", ELO)
    assert (answer.codes, answer.fields("Ana", "games", "score")) == (set(), (3, 1.5))


def test_a_boxs_letters_are_no_names():
    answer = rate("Box 1,,A,B,C\nA,Ana,X,1,1\nB,Bo,0,X,½\nC,Cy,0,½,X", ELO)
    assert answer.fields("Ana", "games", "score") == (2, 2)


def test_many_double_zeros_are_games_that_were_not_played():
    def cell(a, b):
        return "X" if a == b else "0" if a // 2 == b // 2 else str(int(a < b))

    names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]
    rows = [",".join([name, *(cell(a, b) for b in range(6))]) for a, name in enumerate(names)]
    assert rate("\n".join(["Name,1,2,3,4,5,6", *rows]), ELO).fields("Ana", "games", "score") == (4, 4)


def test_two_who_both_lost_by_their_sets_are_no_double_forfeit():
    rows = [
        "Ada,*,6-1 6-2,2-6 3-6,6-0 6-0",
        "Bo,1-6 2-6,*,6-4 6-4,6-3 6-3",
        "Cy,4-6 4-6,4-6 4-6,*,7-5 6-2",
        "Di,0-6 0-6,3-6 3-6,5-7 2-6,*",
    ]
    assert rate("\n".join(["Name,1,2,3,4", *rows]), "--system elo").errors == [("rows-disagree", "D2")]
