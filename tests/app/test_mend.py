"""A file that is refused is put right on screen."""

from pathlib import Path

from tests.support import EXAMPLES, LIST_HEADING, Answer, run, write, write_workbook

GAMES = LIST_HEADING + "2026-03-07,Ana Torvel,1800,Bo Lind,1800,1-0\n"


def cell(user, name):
    return user.page.locator(f"[data-cell={name}]")


def changes(user):
    user.go("Rating changes")
    return user.column("+/−")


def test_cells_are_corrected_one_after_another_by_keyboard(user):
    write_workbook("t.xlsx", Notes="Tea,2", Blank=[], Games=GAMES + "2026-03-07,Cy,18000,Di,1800,1-O!")
    before = Path("t.xlsx").read_bytes()
    user.choose("t.xlsx")
    assert "2 things must be put right" in user.text("#verdict")
    assert user.text("#cells .error") == "18000 1-O!"
    cell(user, "C3").click()
    assert "is not a rating" in user.text("#cell-problem")
    user.type("1800\n")
    user.type("0-1\n")
    user.page.reload()
    assert user.text("#cells .corrected") == "1800 0-1"
    user.click("Blank")
    assert user.page.locator("#cells .at").inner_text() == ""
    corrected = Answer("rate", user.download("Download the corrected table"))
    assert corrected.column("change") == {"Ana Torvel": 10, "Bo Lind": -10, "Cy": -10, "Di": 10}
    assert changes(user) == {"Ana Torvel": "+10", "Di": "+10", "Bo Lind": "-10", "Cy": "-10"}
    assert Path("t.xlsx").read_bytes() == before


def test_one_correction_serves_all_like_it_and_leaving_a_cell_enters_it(user):
    user.choose(write("t.csv", GAMES + "2026-03-08,Cy,1800,Di,1800,x?\n2026-03-09,Ed,1800,Fay,1800,x?"))
    user.fill(value="0-1")
    user.click("Correct all 2 like it")
    cell(user, "F2").click()
    user.type("½-½")
    cell(user, "B3").click()
    user.type("Cyd\n")
    user.type("oops")
    user.page.keyboard.press("Escape")
    cell(user, "A2").click()
    user.wait()
    assert user.text("#cells .corrected") == "½-½ Cyd 0-1 0-1"


def test_a_row_is_emptied_and_that_is_undone(user):
    user.choose(write("t.csv", GAMES + "2026-03-07,Cy,1800,Di,1800,later?"))
    user.click("Empty this row")
    assert "Everything could be read" in user.text("#verdict")
    user.click("Undo")
    assert user.text("#cells .error") == "later?"


def test_a_menu_says_what_a_column_holds(user):
    user.choose(write("t.csv", "Date,White,Black,Result,Was,Had\n2026-03-07,Ana,Bo,1-0,1800,1900"))
    assert all(
        each in user.text("#problems") for each in ("no rating column", 'Column "Had": Black\'s rating')
    )
    for column, role in (("E", "White's rating"), ("F", "Black's rating")):
        user.page.get_by_label(f"What column {column} holds").select_option(label=role)
        user.wait()
    assert changes(user) == {"Ana": "+13", "Bo": "-13"}


def test_a_suggestion_is_one_click(user):
    user.choose(write("t.csv", GAMES.replace("Date", "Upshot")))
    user.go("Check and mend")
    user.page.get_by_role("button", name='Column "Upshot": Date').click()
    user.wait()
    assert "Upshot" not in user.text("#problems")
    assert changes(user) == {"Ana Torvel": "+10", "Bo Lind": "-10"}


def test_the_same_person_or_two(user):
    user.choose(write("t.csv", GAMES + "2026-03-08,Ana Torvell,1800,Cy,1800,1-0"))
    user.go("Check and mend")
    user.click("No, two people")
    assert "one person" not in user.text("#problems")
    assert "Ana Torvel and Ana Torvell are two people" in user.text("#said")
    user.click("Remove", "#said")
    user.click("Yes: Ana Torvel")
    assert changes(user) == {"Ana Torvel": "+20", "Bo Lind": "-10", "Cy": "-10"}


def test_each_problem_brings_its_control(user):
    user.choose(write("t.csv", "White,Black,Result\nAna,Bo,1-0"))
    user.choose(write("players.csv", "Name,Rating,K\nAna,1800,40\nBo,1800,10"), label="Add a players table")
    user.fill("#problems", date="2026-03-07")
    user.click("Apply", "#problems")
    assert user.text("#problems") == "No problems were found."
    assert changes(user) == {"Ana": "+20", "Bo": "-5"}


def test_match_scores_lead_to_plain_elo_and_a_bad_k_keeps_what_was_typed(user):
    user.choose(write("t.csv", "Date,Home,Away,Score\n2026-03-07,Owls,Bats,3-1"))
    user.click("Not chess? Rate by plain Elo")
    user.go("Check and mend")
    user.fill(".grid", k="-4", start_rating="1200")
    user.click("Apply", ".grid")
    assert user.notice.startswith("K must be above 0")
    user.fill(".grid", k="32")
    user.click("Apply", ".grid")
    user.go("Rating changes")
    assert user.column("New") == {"Owls": "1216", "Bats": "1184"}


def test_a_line_of_a_trf_is_corrected(user):
    run("rate -o t.trf", EXAMPLES / "international.csv")
    good = Path("t.trf").read_text("utf-8")
    line = next(each for each in good.splitlines() if "Ravindrel" in each)
    user.choose(write("t.trf", good.replace(line, line.replace("2590", "25x0"))))
    assert "25x0" in user.text("#cells .error")
    user.fill(value=line)
    user.click("Correct")
    assert user.download("Download the corrected table").read_text("utf-8") == good
    assert changes(user)["Ravindrel, Kiran"] == "+3"


def test_a_problem_far_down_is_brought_into_view(user):
    rows = "".join(f"2026-03-07,W{n},1800,B{n},1800,{'x?' if n == 400 else '1-0'}\n" for n in range(500))
    user.choose(write("t.csv", LIST_HEADING + rows))
    assert user.text("#cells .at") == "x?" and "White rating" in user.text("#cells .heading")
    user.click("Later rows")
    assert "W470" in user.text("#cells")


def test_a_question_is_answered_with_a_button_and_the_answer_can_be_kept(user):
    ladder = write("ladder.csv", "Dia,Uno,Otro\n2026-03-07,Ana,Ben\n2026-03-08,Ben,Eva\n2026-03-09,Ana,Eva")
    user.choose(ladder)
    assert "Ben – Ana 1-0" in user.text()
    user.page.get_by_role("button", name='Column "Uno": Winner').click()
    user.wait()
    kept = Answer("rate ladder.csv --system elo --recipe", user.download("Download the answers"))
    assert kept.column("score") == {"Ana": 2, "Ben": 1, "Eva": 0}


def test_a_word_is_explained_and_a_row_and_a_sheet_are_skipped(user):
    rows = "2026-03-07,Cy,1800,Di,1800,hurrah\n2026-03-07,Ed,1800,Flo,1800,1-0"
    write_workbook("t.xlsx", Games=GAMES + rows, Trial=GAMES.replace("Bo Lind", "Gus"))
    user.choose("t.xlsx")
    user.fill(meant="0-1")
    user.click("Apply")
    cell(user, "B4").click()
    user.click("Skip this row, or read it again")
    user.click("Trial")
    user.click("Do not read this sheet")
    assert changes(user) == {"Ana Torvel": "+10", "Di": "+10", "Bo Lind": "-10", "Cy": "-10"}


def test_a_cell_that_is_clicked_while_a_step_is_saved_stays_chosen(user):
    user.choose(write("t.csv", GAMES + "2026-03-08,Cy,1800,Di,1800,1-0"))
    user.go("Check and mend")
    held = []
    user.page.route("**/mend/recipe", lambda route: held.append(route))
    cell(user, "B2").click()
    with user.page.expect_request("**/mend/recipe"):
        user.page.get_by_role("button", name="Skip this row").click()
    cell(user, "F3").click()
    held[0].continue_()
    user.page.wait_for_selector("tr.skipped")
    assert user.page.locator("#cells .at").get_attribute("data-cell") == "F3"
