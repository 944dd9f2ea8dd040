"""Tables that look like a plain one, and mean something else."""

from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from elobatch.model.inputs.corrections import CellAddress, corrected
from elobatch.model.inputs.grid import Grid
from elobatch.read.recipes.editing import recipes_in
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
    ("corner", "first"), [("Häviäjä \\ Voittaja", BY_ROW), ("Black \\ White", BY_COLUMN)]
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
    grid = Grid.from_rows("t", None, [["Ado", "a"], ["", "b"], ["", "c"]]).fill_merged([(0, 0, 2, 0)])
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
