"""Tables that look like a plain one, and mean something else."""

from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from elobatch.model.inputs.corrections import CellAddress, corrected
from elobatch.model.inputs.grid import Grid
from elobatch.read.recipes.editing import recipes_in
from tests.app.client import Client
from tests.support import Answer, rate, rate_as_answered, run, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"


def wins(answer):
    """How often each player won a rated game."""
    assert answer.errors == []
    games = answer.json["games"]
    return dict(Counter(each["player"] for each in games if each["score"] == 1 and not each["reason"]))


def played(answer):
    return sum(answer.column("games").values()) // 2


def as_answered(command, nth=0):
    asked = next(each for each in Answer(command).problems if each["answers"])
    return Answer(f"{command} --recipe {write('r.toml', asked['answers'][nth]['recipe'])}")


GRID = ",Ada,Bo,Cy\nAda,,1,1\nBo,0,,1\nCy,0,0,"
BY_ROW, BY_COLUMN = {"Ada": 2, "Bo": 1}, {"Cy": 2, "Bo": 1}


@pytest.mark.parametrize(
    ("corner", "expected"),
    [
        ("Winner \\ Loser", BY_ROW),
        ("Loser \\ Winner", BY_COLUMN),
        ("Verlierer / Sieger", BY_COLUMN),
        ("Perdedor", BY_COLUMN),
        ("Player \\ Winner", BY_COLUMN),
        (",Winner\nName", BY_COLUMN),
        ("Player \\ Opponent", BY_ROW),
        ("White \\ Black", BY_ROW),
    ],
)
def test_a_grids_corner_says_whom_the_cells_speak_for(corner, expected):
    assert wins(rate(corner + GRID, ELO)) == expected


@pytest.mark.parametrize(
    ("corner", "first"), [("Przegrany \\ Wygrany", BY_ROW), ("Black \\ White", BY_COLUMN)]
)
def test_an_unclear_corner_is_a_question(corner, first):
    assert rate(corner + GRID, ELO).errors == [("side-assumed", "A1")]
    answers = [wins(rate_as_answered(corner + GRID, ELO, nth)) for nth in (0, 1)]
    assert answers == [first, BY_COLUMN if first == BY_ROW else BY_ROW]


def test_a_grid_of_winners_and_losers_counts_wins():
    counts = "Loser \\ Winner,Ada,Bo,Cy\nAda,,1,0\nBo,3,,1\nCy,0,1,"
    assert wins(rate(counts, ELO)) == {"Ada": 3, "Bo": 2, "Cy": 1}


@pytest.mark.parametrize(("games", "expected"), [(2, 3), (4, 6)])
def test_a_count_of_games_tells_points_from_sums(games, expected):
    text = f"Name,1,2,3,Games\nAda,X,2,1,{games}\nBo,0,X,2,{games}\nCy,1,0,X,{games}"
    assert played(rate(text, ELO)) == expected


MATCHES = [("Ada", "Bo", 0), ("Bo", "Cy", 1), ("Cy", "Ada", 0), ("Bo", "Ada", 1)]
"""Each with the winner's place."""


def with_bold_winners(kind, score):
    rows = [[*sides, score] for *sides, _ in MATCHES]
    heading = ["Home", "Away", "Score" if score else ""]
    if kind == "xlsx":
        write_workbook("t.xlsx", Games=[heading, *rows])
        book = load_workbook("t.xlsx")
        for number, (*_, winner) in enumerate(MATCHES, 2):
            book.active.cell(number, winner + 1).font = Font(bold=True)
        book.save("t.xlsx")
        return "t.xlsx"
    for row, (*_, winner) in zip(rows, MATCHES, strict=True):
        row[winner] = ("**{}**" if kind == "md" else "<b>{}</b>").format(row[winner])
    if kind == "md":
        return write("t.md", "\n".join(f"|{'|'.join(row)}|" for row in [heading, ["---"] * 3, *rows]))
    lines = (f"<tr><td>{'<td>'.join(row)}" for row in [heading, *rows])
    return write("t.html", f"<table>{''.join(lines)}</table>")


@pytest.mark.parametrize("kind", ["xlsx", "md", "html"])
@pytest.mark.parametrize("score", ["", "11-7"])
def test_a_winner_in_bold_type_is_a_question(kind, score):
    command = f"rate {with_bold_winners(kind, score)} {ELO}"
    assert "bold" in Answer(command).problem("result-columns")["message"]
    assert wins(as_answered(command)) == {"Ada": 2, "Cy": 2}


def test_bold_type_that_agrees_with_the_scores_needs_no_word():
    text = "|Home|Away|Score|\n|-|-|-|\n|**Ada**|Bo|2-1|\n|Bo|**Cy**|0-3|\n|Cy|Ada|1-1|"
    answer = rate(text, ELO, "t.md")
    assert (wins(answer), played(answer), answer.codes) == ({"Ada": 1, "Cy": 1}, 3, set())


OWN_LOGS = {
    "Ada": "Date,Opponent,Result\n2026-03-01,Bo,win\n2026-03-02,Cy,loss\n2026-03-09,Bo,win",
    "Bo": "Date,Opponent,Result\n2026-03-02,Ada,loss\n2026-03-03,Di,win\n2026-03-09,Ada,loss",
    "Cy": "Date,Opponent,Result\n2026-03-02,Ada,win",
}
OWN_LISTS = {
    "Ada": "White,Black,Result\nAda,Bo,1-0\nCy,Ada,1-0\nBo,Ada,0-1",
    "Bo": "White,Black,Result\nAda,Bo,1-0\nBo,Di,1-0\nBo,Ada,0-1",
    "Cy": "White,Black,Result\nCy,Ada,1-0",
}


@pytest.mark.parametrize("sheets", [OWN_LOGS, OWN_LISTS])
def test_a_game_on_both_players_sheets_counts_once(sheets):
    write_workbook("t.xlsx", **sheets)
    answer = Answer(f"rate t.xlsx {ELO}")
    assert (wins(answer), played(answer)) == ({"Ada": 2, "Bo": 1, "Cy": 1}, 4)
    run(f"check t.xlsx {ELO} --save-recipe r.toml")
    assert wins(Answer(f"rate t.xlsx {ELO} --recipe r.toml")) == wins(answer)


def test_two_players_sheets_must_agree():
    write_workbook("t.xlsx", **OWN_LOGS | {"Cy": OWN_LOGS["Cy"].replace("win", "draw")})
    assert [code for code, _ in Answer(f"rate t.xlsx {ELO}").errors] == ["rows-disagree"]


def test_sheets_of_home_matches_have_different_games():
    write_workbook(
        "t.xlsx", Ada="Home,Away,Score\nAda,Bo,1-1\nAda,Cy,2-0", Bo="Home,Away,Score\nBo,Ada,1-1\nBo,Cy,2-0"
    )
    assert played(Answer(f"rate t.xlsx {ELO}")) == 4


def doubled(count, numbered):
    rows = (
        f"{number if numbered else ''},P{'abc'[number % 3]},P{'bca'[number % 3]},{number}-5,{line_up}"
        for number in range(count)
        for line_up in ("x y", "y z")
    )
    return "\n".join(["Key,Home,Away,Score,Line-up", *rows])


def test_rows_with_one_games_number_and_score_are_one_game():
    assert played(rate(doubled(12, numbered=True), ELO)) == 12


def test_rows_that_all_stand_twice_are_a_question():
    text = doubled(4, numbered=False)
    assert rate(text, ELO).errors == [("repeated-games", "B1")]
    assert [played(rate_as_answered(text, ELO, nth)) for nth in (0, 1)] == [4, 8]


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score,Penalties\nAda,Bo,1-1,3-4\nCy,Ada,2-0,",
        "Home,Home goals,Home shootout,Away,Away goals,Away shootout\nAda,1,3,Bo,1,4\nCy,2,,Ada,0,",
        "Home,Away,Score\nAda,Bo,1-1 (3-4 pens)\nCy,Ada,2-0 (1-0)",
        "Home,Away,Score\nAda,Bo,1-1 (3-4)\nCy,Ada,2-0",
    ],
)
def test_a_shoot_out_is_a_question(text):
    assert "shoot-out" in rate(text, ELO).problem("result-columns")["message"]
    assert [wins(rate_as_answered(text, ELO, nth)) for nth in (0, 1)] == [{"Bo": 1, "Cy": 1}, {"Cy": 1}]


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score,Penalties\nAda,Bo,1-1,\nCy,Ada,2-0,1-0",
        "Home,Away,Score\nAda,Bo,1-1 (0-1)\nCy,Ada,2-0",
    ],
)
def test_penalties_in_play_and_a_half_time_score_decide_nothing(text):
    assert wins(rate(text, ELO)) == {"Cy": 1}


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,2,3\nAda,*,1,0\nBo,0,*,0\nCy,0,0,*",
        "Name,1,2,3,Note\nAda,*,1,0,\nBo,0,*,,\nCy,0,,*,withdrawn",
        "Home,Away,Score,Note\nAda,Bo,2-1,\nAda,Cy,0-0,withdrawn",
    ],
)
def test_a_withdrawn_players_nil_all_is_no_game(text):
    assert rate(text, ELO).column("change") == {"Ada": 10, "Bo": -10, "Cy": 0}


@pytest.mark.parametrize(
    ("cells", "is_provisional"), [("cancelled,", False), ("1-0,cancelled", False), ("postponed,", True)]
)
def test_a_cancelled_game_leaves_nothing_to_wait_for(cells, is_provisional):
    file = write("t.csv", f"White,Black,Result,Note\nAda,Bo,1-0,\nCy,Di,{cells}")
    assert ("Provisional" in run(f"rate {file} {ELO}").output) is is_provisional


@pytest.mark.parametrize(("result", "at_stake"), [("cancelled", None), ("postponed", 10)])
def test_a_cancelled_game_has_nothing_at_stake(result, at_stake):
    answer = rate(f"White,Black,Result\nAda,Bo,1-0\nCy,Di,{result}", ELO)
    assert answer.games("Cy", "if_win") == [(at_stake,)]


SKIPPING = '[[table]]\nskip_rows = [3]\nrow_texts = { 3 = "Cy | Di | 1-0" }'


@pytest.mark.parametrize(("row", "warned_at"), [("Cy,Di,0-1", ["A3"]), ("Ed,Flo,0-1", [])])
def test_a_skipped_row_that_has_changed_is_pointed_out(row, warned_at):
    text, options = f"White,Black,Result\nAda,Bo,1-0\n{row}", f"{ELO} --recipe {write('s.toml', SKIPPING)}"
    answer = rate(text, options)
    assert (played(answer), [each["cell"] for each in answer.problems]) == (2, warned_at)
    for problem in answer.problems:
        again = [
            rate(text, f"{ELO} --recipe {write('r.toml', each['recipe'])}") for each in problem["answers"]
        ]
        assert [(played(each), each.codes) for each in again] == [(2, set()), (1, set())]


def test_a_skipped_table_that_has_changed_is_pointed_out():
    recipe = write("r.toml", '[[table]]\nlayout = "skip"\nrows = "1:"\nrow_texts = { 1 = "Old" }')
    assert rate("New\nWhite,Black,Result\nAda,Bo,1-0", f"{ELO} --recipe {recipe}").codes == {
        "recipe-outdated"
    }


def test_a_recipe_corrects_a_cell_while_it_has_the_mistake():
    recipe = write("r.toml", '[[table]]\nfile = "t.csv"\ncorrections = { C2 = ["1-O", "1-0"] }')
    options = f"{ELO} --recipe {recipe}"
    answer = rate("White,Black,Result\nAda,Bo,1-O", options)
    assert (wins(answer), answer.codes) == ({"Ada": 1}, set())
    run(f"check t.csv {options} --save-recipe saved.toml")
    assert recipes_in(Path("saved.toml").read_text("utf-8"))[0].corrections == (("C2", "1-O", "1-0", ""),)
    assert rate("White,Black,Result\nAda,Bo,1-0", options).codes == set()
    answer = rate("White,Black,Result\nAda,Bo,0-1", options)
    assert (wins(answer), answer.problem("recipe-outdated")["cell"]) == ({"Bo": 1}, "C2")


def test_a_merged_cell_is_corrected_in_all_its_rows():
    grid = Grid.from_rows("t", None, [["Ado", "a"], ["", "b"], ["", "c"]]).fill_merged([(0, 2, 0)])
    whole, parted = (corrected(grid, {CellAddress(None, row, 0): "Ada"}) for row in (0, 2))
    assert ([whole.text(row, 0) for row in range(3)], whole.repeated) == (["Ada"] * 3, {(1, 0), (2, 0)})
    assert parted.repeated == {(1, 0)}


def test_partners_may_stand_on_the_next_row():
    marked = "Home,Away,Score\nAna &,Ben &,3-10\nEva,Leo,\nAna,Ben,10-2"
    assert wins(rate(marked, ELO)) == {"Ben": 1, "Leo": 1, "Ana": 1}
    bare = "Home,Away,Score\nAna,Ben,3-10\nEva,Leo,\nAna,Eva,10-2\nLeo,Ben,"
    assert rate(bare, ELO).errors == [("unused-names", "A1")]
    assert wins(rate_as_answered(bare, ELO)) == {"Ben": 1, "Leo": 2, "Ana": 1}


@pytest.mark.parametrize("form", ["{colour}{rival} {total}", "{rival}{colour} {total}", "{rival} {total}"])
def test_rounds_may_have_running_totals(form):
    rounds = {
        "Ada": [("W", 3, 1), ("B", 2, 1.5), ("W", 4, 2.5)],
        "Bo": [("B", 4, 1), ("W", 1, 1.5), ("B", 3, 1.5)],
        "Cy": [("B", 1, 0), ("W", 4, 1), ("W", 2, 2)],
        "Di": [("W", 2, 0), ("B", 3, 0), ("B", 1, 0)],
    }
    rows = (
        ",".join(
            [name, *(form.format(colour=colour, rival=rival, total=total) for colour, rival, total in own)]
        )
        for name, own in rounds.items()
    )
    answer = rate("\n".join(["Name,R1,R2,R3", *rows]), ELO)
    assert (wins(answer), played(answer)) == ({"Ada": 2, "Bo": 1, "Cy": 2}, 6)


def test_a_players_card_has_its_owner_above_it():
    card = "Name:,Ada Soto\nRating:,1800\n\nRd.,Name,Rtg,Res.\n1,Bo Vidal,1700,w 1\n2,Cy Marsh,1900,s 0"
    assert wins(rate(card, ELO)) == {"Ada Soto": 1, "Cy Marsh": 1}


def test_words_are_cells_above_a_footer():
    text = "Ada Bo 11 7\nBo Cy 9 11\nCy Ada 11 3\n\nStrength of the field: 1970.44"
    assert wins(rate(text, ELO, "t.txt")) == {"Ada": 1, "Cy": 2}


def test_a_wall_chart_needs_no_columns():
    chart = """
        1. Soto, Ada (1) ....... TX 2000 W3 W2 W4 3.0
        2. Vidal, Bo Jay (2)..... TX 1900 W4 L1 W3 2.0
        3. Marsh, Cy (4) ...... TX nnnn L1 W4 L2 1.0
        4. Okafo, Di (3) ...... TX 900 L2 L3 L1 0.0
    """
    assert sorted(wins(rate(chart, ELO, "t.txt")).values()) == [1, 2, 3]


@pytest.mark.parametrize("table", ["White,Black,Result\nAda,Bo,1-0", "Ada,Bo,1-0\nBo,Cy,0-1", f"Name{GRID}"])
def test_the_order_of_tie_breaks_is_no_heading(table):
    assert wins(rate(f"Tie-breaks: DE, WIN, SB\n{table}", ELO)) == wins(rate(table, ELO))


def test_naming_one_sides_rating_keeps_the_others():
    answer = rate("White,Grade,Black,Grade,Result\nAda,1800,Bo,1600,1-0", f"{ELO} --column white-rating=B")
    assert [answer.games(name, "opponent_rating") for name in ("Ada", "Bo")] == [[(1600,)], [(1800,)]]


def test_a_retirement_has_no_odd_set():
    text = "Home,Away,Score,Winner\nAda,Bo,6-3 6-4,Ada\nAda,Cy,6-3 2-1 ret.,Ada"
    assert rate(text, ELO).codes == set()


def test_return_games_may_have_a_square_of_their_own():
    text = "Name,1,2,3,4,5,6\nAda,*,1,1,*,0,1\nBo,0,*,1,1,*,1\nCy,0,0,*,0,0,*"
    assert wins(rate(text, ELO)) == {"Ada": 3, "Bo": 3}


def test_grids_below_each_other_stay_apart_when_their_layout_is_said():
    text = "A\n,Pt,1,2\nAda,1,*,1\nBo,0,0,*\n\nB\n,Pt,1,2\nCy,0,*,0\nDi,1,1,*"
    recipe = write("r.toml", '[[table]]\nlayout = "grid"')
    assert wins(rate(text, f"{ELO} --recipe {recipe}")) == {"Ada": 1, "Di": 1}


def test_a_page_that_drops_empty_cells_is_still_a_grid():
    rows = [
        "1,2,3,4,=",
        "Ada,IM,Spain,x,1,1,1,3",
        "Bo,Peru,0,x,1,1,2",
        "Cy,FM,Chad,0,0,x,1,1",
        "Di,Oman,0,0,0,x,0",
    ]
    page = "".join(f"<tr><td>{row.replace(',', '<td>')}" for row in rows)
    assert wins(rate(f"<table>{page}</table>", ELO, "t.html")) == {"Ada": 3, "Bo": 2, "Cy": 1}


def test_grids_may_follow_each_other_with_no_gap():
    text = "Upper,AS,BV,CM\nAda,X,1,1\nBo,0,X,1\nCy,0,0,X\nLower,DO,EL,FP\nDi,X,0,0\nEd,1,X,0\nFlo,1,1,X"
    assert wins(rate(text, ELO)) == {"Ada": 2, "Bo": 1, "Flo": 2, "Ed": 1}


def test_a_grids_own_marks():
    assert wins(rate("Table,Ada,Bo,Cy\nAda,x,ww,bd\nBo,bl,x,wl\nCy,wd,bw,x", ELO)) == {"Ada": 1, "Cy": 1}
    assert wins(rate_as_answered(",Ada,Bo,Cy\nAda,x,S,R\nBo,N,x,N\nCy,R,S,x", ELO)) == {"Ada": 1, "Cy": 1}


@pytest.mark.parametrize(("bos", "expected"), [("7,11", {"Ada": 1}), ("11,4", {"Ada": 1, "Bo": 1})])
def test_a_grids_score_may_take_two_columns(bos, expected):
    assert wins(rate(f"Name,Ada,,Bo,\nAda,,,11,7\nBo,{bos},,", ELO)) == expected


def test_players_may_head_the_columns_of_their_scores():
    text = "Date,Ada goals,Bo goals,Cy goals\n2026-03-01,3,1,\n2026-03-02,,2,5\n2026-03-03,4,,0"
    assert wins(rate_as_answered(text, ELO)) == {"Ada": 2, "Cy": 1}


def test_a_grids_first_players_may_have_no_games_yet():
    mail = "somebody at a long address dot example 555-0100"
    text = f"Box,,AS,BV,CM,\n1,Ada,X,,,{mail}\n2,Bo,,X,1,bo at home\n3,Cy,,0,X,cy at home"
    assert wins(rate(text, ELO)) == {"Bo": 1}


def test_pairs_of_columns_that_go_to_eleven_are_sets():
    text = "Ada,Bo,11,6,7,11,9,11\nBo,Cy,11,3,11,9,,\nCy,Ada,11,8,5,11,4,11\nAda,Bo,2,11,11,7,11,5"
    assert wins(rate(text, ELO)) == {"Bo": 2, "Ada": 2}


def test_whole_games_in_two_columns_are_all_read():
    lines = ["Owls - Bats 2-1,Elks - Hens 1-2", "Ada - Bo 1-0,Ed - Flo 0-1", "Cy - Di 1-0,Gus - Hal 0-1"]
    text = "\n".join([*lines, "Ida - Jo 0-1,Kim - Lu 1-0"])
    assert wins(rate(text, ELO)) == dict.fromkeys(["Ada", "Cy", "Jo", "Flo", "Hal", "Kim"], 1)


def test_colons_may_part_the_cells():
    text = "Ada:Bo:W\nBo:Cy:B\nCy:Ada:D\nBo:Ada:B"
    assert wins(rate_as_answered(text, ELO)) == {"Ada": 2, "Cy": 1}


def test_opponents_may_go_by_a_code_beside_the_number():
    rows = ["1,7,Ada,9,W1,4,B½,1.5", "2,4,Bo,5,B1,7,W½,1.5", "3,9,Cy,7,B0,5,W1,1", "4,5,Di,4,W0,9,B0,0"]
    assert wins(rate("\n".join(["No,Code,Name,Opp.,Sc,Opp.,Sc,Pts", *rows]), ELO)) == {
        "Ada": 1,
        "Bo": 1,
        "Cy": 1,
    }


FRENCH_GRID = "No,Nom,1,2,3,Pts,Ka.\n1,Ana,*,1,X,{},20\n2,Bo,0,*,1,1,10\n3,Cy,X,0,*,{},10"


@pytest.mark.parametrize(("points", "scores"), [((1.5, 0.5), [(1,), (0.5,)]), ((1, 0), [(1,)])])
def test_the_points_tell_whether_a_cross_in_a_grid_is_a_draw(points, scores):
    answer = rate(FRENCH_GRID.format(*points), "--system elo --k 32")
    assert answer.games("Ana", "score") == scores and answer.fields("Ana", "k") == (32,)


def test_a_cross_in_a_grid_with_no_points_is_a_question():
    assert rate("Nom,1,2,3\nAna,*,1,X\nBo,0,*,1\nCy,X,0,*", ELO).errors == [("unknown-result", "B1")]


def test_a_first_game_with_points_in_brackets_is_no_heading():
    rows = "1,[2],Ana Soto,X,X,Bo Vidal,[2]\n2,[1],Cy Marsh,0,1,Di Park,[1]\n3,[0],Ed Oak,1,0,Fay Lowe,[0]"
    assert rate(f"Ech,,Ronde 6,,,,\n{rows}", ELO).games("Ana Soto", "score") == [(0.5,)]


@pytest.mark.parametrize("lower", ["", "Day,Left,Right,Left,Right,Set 1,Set 2,Set 3\n"])
def test_a_heading_that_spans_the_sets_gives_them_all(lower):
    rows = "2026-03-07,Ana,Eva,Ben,Leo,3-6,7-6,6-3\n2026-03-14,Ben,Ana,Leo,Eva,6-3,0-6,3-6"
    text = f"Date,Pair 1,,Pair 2,,Sets,,\n{lower}{rows}"
    answer = rate(text, ELO) if lower else rate_as_answered(text, ELO)
    assert answer.games("Eva", "score") == [(1,), (1,)]
    assert answer.games("Ben", "score") == [(0,), (0,)]


@pytest.mark.parametrize(("headings", "score"), [("won,def", 1), ("vs,won", 0)])
def test_names_under_won_are_the_winners(headings, score):
    assert rate(f"{headings}\nAna,Bo\nBo,Cy\nCy,Di\nDi,Bo", ELO).games("Ana", "score") == [(score,)]


def test_markdown_keeps_escaped_signs_and_bars_within_code():
    rows = ["Name|\\#1|\\#2|\\#3", "-|-|-|-", "a\\_b||`1|·`|`·|½`", "Bo|`·|0`||`1|·`", "Cy|`½|·`|`·|0`|"]
    assert rate("\n".join(f"|{row}|" for row in rows), ELO, "t.md").games("a_b", "score") == [(1,), (0.5,)]


def test_a_word_after_a_lines_last_rating_is_a_remark():
    lines = [
        "Ana (1800) 1-0 Bo (1700) replayed",
        "Bo (1700) 0-1 Cy (1600)",
        "Cy (1600) 1-0 Ana (1800) forfeit",
    ]
    answer = rate("\n".join(lines), ELO, "t.txt")
    assert list(answer.players) == ["Ana", "Bo", "Cy"]
    assert answer.games("Ana", "opponent", "rated") == [("Bo", True), ("Cy", False)]


@pytest.mark.parametrize(
    ("more", "cells", "error"),
    [("Player 5,Player 6,Result", "Ed,Fay,3-1", "E1"), ("Score 1,Score 2,Score 3,Score 4", "7,3,9,1", "G1")],
)
def test_more_than_two_a_side_are_not_rated_as_doubles(more, cells, error):
    answer = rate(f"Player 1,Player 2,Player 3,Player 4,{more}\nAna,Bo,Cy,Di,{cells}", ELO)
    assert answer.errors == [("name-columns", error)] and not answer.problem("name-columns")["answers"]


def test_lists_side_by_side_with_headings_of_their_own_are_not_doubles():
    heading = "Gol L,Local,Visitante,Gol V,Día,Gol L.1,Local.1,Visitante.1,Gol V.1"
    text = f"{heading}\n4,Ana,Bo,2,J1,3,Cy,Di,2\n3,Ed,Fay,5,J1,6,Gus,Hal,7\n2,Bo,Ed,0,J1,1,Di,Gus,4"
    answer = rate(text, ELO)
    assert answer.games("Ana", "opponent", "score") == [("Bo", 1)]
    assert answer.games("Gus", "opponent", "score") == [("Hal", 0), ("Di", 1)]


@pytest.mark.parametrize("line", ["*****,**,*****", "-----,,", "=====,=====,====="])
def test_a_ruled_line_is_no_game(line):
    answer = rate(f"White,Result,Black\nAna,1-0,Bo\n{line}\nBo,0-1,Cy", ELO)
    assert answer.problems == [] and list(answer.players) == ["Ana", "Bo", "Cy"]


def test_two_points_for_a_win_are_no_slip():
    assert rate("No,Name,1.Rd,Pts\n1,Ana,2w1,2\n2,Bo,1b0,0\n3,Cy,4w½,1\n4,Di,3b½,1", ELO).problems == []


def test_a_teams_total_may_have_a_remark_beside_it():
    boards = "Ana,1,0,Bo\nCy,0,1,Di\nEd,1,0,Fay\nGus,0,1,Hal"
    answer = rate(f"White,Score,Score,Black\n{boards}\nWon on board count,2,2,", ELO)
    assert answer.errors == [] and len(answer.players) == 8


def test_a_grid_whose_rows_were_sorted_anew_is_read_by_its_stars():
    rows = ["1,Ana,*,1,1,½", "2,Di,½,1,1,*", "3,Bo,0,*,1,0", "4,Cy,0,0,*,0"]
    answer = rate("\n".join(["No,Name,1,2,3,4", *rows]), ELO)
    assert answer.games("Di", "opponent", "score") == [("Ana", 0.5), ("Bo", 1), ("Cy", 1)]


def test_a_misspelt_winner_is_not_offered_a_side_for_good():
    text = "Player 1,Player 2,Winner\nAna,Fredrik,Fredric\nFredrik,Bo,Fredric\nAna,Bo,Ana"
    client = Client()
    client.rate(write("t.csv", text))
    assert "Fredric" in client.text("problems") and not client.page.xpath("//select[@name='meant']")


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


def test_only_a_game_whose_day_has_come_is_missing_its_result():
    text = "Date,Home,Away,Score\n2026-03-07,Owls,Bats,3-1\n2026-03-14,Bats,Owls,\n2099-03-14,Owls,Bats,"
    assert [each["cell"] for each in rate(text, ELO).problems if each["code"] == "not-played"] == ["D3"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Winner,Loser,,\nAna,Bo,White,Blitz\nCy,Ed,Black,Blitz\nEd,Ana,White,Blitz", [("Bo", 1), ("Ed", 0)]),
        ("White,,Black,,Result\nName,School,Name,School,\nAna,Oak,Bo,Elm,1-0", [("Bo", 1)]),
        (
            "Pairing,Result\nAna - Hull (1904) B,0-1\nAna - Hull (1904) A,1-0",
            [("Hull B", 0), ("Hull A", 1)],
        ),
    ],
)
def test_what_only_resembles_a_lower_heading_or_a_remark_is_read_as_it_stands(text, games):
    assert rate(text, ELO).games("Ana", "opponent", "score") == games


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,1,2,3,4\n1,Ana,*,1,1,(1)\n2,Bo,0,*,½,(1)\n3,Cy,0,½,*,(1)\n4,Di,(0),(0),(0),*",
        "Home,Away,Sets,\nAna,Bo,3-2,48-50\nCy,Di,2-3,51-47\nAna,Di,3-0,33-12",
        "Home,Score,Score,Away\nAna,1,0,Bo\nCy,0,1,Di\nEd,1,1,\nBo,0,1,Cy",
    ],
    ids=["marks of forfeits", "points beside the sets", "a forgotten name"],
)
def test_what_only_resembles_colours_sets_or_a_total_is_not_rated_unasked(text):
    assert rate(text, ELO).errors


def test_a_backtick_within_a_name_opens_no_code():
    answer = rate("|White|Black|Result|\n|-|-|-|\n|O`Neil|D`Arcy|1-0|", ELO, "t.md")
    assert answer.games("ONeil", "opponent", "score") == [("DArcy", 1)]


def box(*names):
    rows = [
        [name, *("X" if a == b else "3-1" if a < b else "1-3" for b in range(4))]
        for a, name in enumerate(names)
    ]
    return "\n".join(map(",".join, [["Player", *(each.split()[0] for each in names)], *rows]))


def test_grids_below_each_other_that_are_headed_by_first_names_are_all_read():
    boxes = [
        box("Pat Okoro", "Lena Voss", "Ray Pike", "Rob Gray"),
        box("Max Kerr", "Tim Best", "Ann Hill", "Dot Marsh"),
        box("Nik Sandu", "Wei Chang", "Ian Rudge", "Sue Cole"),
    ]
    answer = rate("\n\n\n".join(f"Division {at}\n{each}" for at, each in enumerate(boxes, 1)), ELO)
    assert list(answer.column("games").values()) == [3] * 12


def test_rows_of_scores_against_unknown_opponents_are_a_question():
    games = "White,Black,Result\nAna,Bo,1-0\nBo,Cy,0-1\nCy,Ana,1-0"
    write_workbook("t.xlsx", Games=games, Box="Player,P,Q,R,S\nEd,3-1,3-2,0-3,3-1\nFay,1-3,3-0,3-1,2-3")
    assert Answer(f"rate t.xlsx {ELO}").errors == [("results-not-read", "A1")]


def test_skipped_rows_do_not_cut_a_form_up_to_spare_it_a_question():
    names = ["Ana", "Bo", "Cy", "Di"]
    rows = [f"2026-03-{10 + at},{names[at % 4]},{names[(at + 1) % 4]},6-{at % 5} 6-1" for at in range(12)]
    rows += ["2026-03-30,Ana,Cy,6-2 6-1", "2026-03-30,Cy,Ana,2-6 1-6"]
    write(
        "r.toml",
        '[[table]]\nskip_rows = [5, 9]\ncolumns = { player = "Me", opponent = "Foe", result = "It" }',
    )
    answer = rate("\n".join(["When,Me,Foe,It", *rows]), f"{ELO} --recipe r.toml")
    assert [code for code, _ in answer.errors] == ["repeated-games"]


def test_a_forms_own_date_wins_over_its_timestamp():
    text = "Timestamp,When was the date?,White,Black,Result\n2026-04-01 20:15,2026-03-31,Ana,Bo,1-0"
    assert rate(text, ELO).games("Ana", "date") == [("2026-03-31",)]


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


@pytest.mark.parametrize(("score", "is_warned"), [("6-7 4-6", True), ("3-1", False)])
def test_a_match_that_repeats_the_last_in_every_set_gets_a_warning(score, is_warned):
    answer = rate("Date,Home,Away,Score" + f"\n2026-03-07,Ana,Bo,{score}" * 2, ELO)
    assert ("repeated-games" in answer.codes) is is_warned
