"""Recipes: what each key says, which entry fits, their mistakes, and a club's."""

from pathlib import Path

import pytest

import elobatch
from elobatch.model.inputs.recipe import Layout, Recipe
from elobatch.read.recipes.editing import recipes_in, with_entry, without_entry
from tests.club.support import club, games, update
from tests.support import SWISS, Answer, rate, run, write, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"
LADDER = "Dia,Uno,Otro\n2026-03-07,Ana,Ben\n2026-03-08,Ben,Eva\n2026-03-09,Ana,Eva\n"
WINNER_FIRST = 'columns = { date = "Dia", winner = "Uno", loser = "Otro" }'


def recipe(*entries):
    return write("r.toml", "".join(f"[[table]]\n{each}\n" for each in entries))


def scores(text, *entries):
    return rate(text, f"{ELO} --recipe {recipe(*entries)}").column("score")


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("White,Black,Result\nAna,Ben,Hurrah", 'words = { hurrah = "1-0" }'),
        ("White,Black,Result\nAna,Ben,1-0\nAna,Ben,0-1", "skip_rows = [3]"),
        ("Ana,Ben", 'heading_row = 0\ncolumns = { winner = "A", loser = "B" }'),
        ("x,y\nB,A\nBen,Ana", 'heading_row = 2\ncolumns = { winner = "$B", loser = "$A" }'),
        ("Against,Result\nBen,win", 'owner = "Ana"\ncolumns = { opponent = "Against" }'),
        ("White,Black,Result\nBen,Ana,win", 'owner = "Ana"'),
        ("White,Black,Winner\nAna,Ben,Ana", 'words = { "" = "1/2-1/2" }'),
        ("Player,Opponent,Result\nAna,Ben,*\n,Ben,1-0", 'fill_down = ["player"]'),
        ("Who\nAna - Ben 3-1", 'columns = { pairing = "Who" }'),
        (
            "No,Who,Got\n7,Ben,2\n7,Ana,5",
            'layout = "games"\ncolumns = { game = "No", name = "Who", score = "Got" }',
        ),
        ("Name,Ana,Ben\nAna,,21\nBen,17,", 'cells = "scores"'),
        ("Name,Ana,Ben\nAna,,3-1\nBen,,", 'cells = "games"'),
        (
            "Name,One\nAna,2up\nBen,1down",
            'layout = "swiss"\ncolumns = { round = "One" }\nwords = { "#up" = "#1", "#down" = "#0" }',
        ),
    ],
)
def test_each_key_is_obeyed(text, entry):
    assert scores(text, entry) == {"Ana": 1, "Ben": 0}


def test_rows_mark_out_one_of_several_tables():
    text = "Ana,Ben,,Cy,Di\nEd,Flo,,Gus,Hal"
    left = 'rows = "A1:B2"\nheading_row = 0\ncolumns = { winner = "A", loser = "B" }'
    right = 'rows = "D1:E1"\nheading_row = 0\ncolumns = { loser = "D", winner = "E" }'
    read = scores(text, left, right, 'rows = "2:"\nlayout = "skip"')
    assert read == {"Ana": 1, "Ben": 0, "Ed": 1, "Flo": 0, "Cy": 0, "Di": 1}


def test_fill_down_can_be_turned_off():
    text = "Date,White,Black,Result\n2026-03-07,Ana,Ben,1-0\n,Ben,Ana,1-0\n2026-03-08,Ana,Ben,1-0"
    assert rate(text, "--system elo").codes == set()
    assert rate(text, f"--system elo --recipe {recipe('fill_down = []')}").codes == {"undated-games"}


def test_the_first_entry_that_fits_wins():
    other_file = 'file = "other*"\nlayout = "skip"'
    other_headings = 'columns = { white = "Hvit", black = "Svart" }'
    turned = 'file = "T.*"\ncolumns = { loser = "Uno", winner = "Otro" }'
    assert scores(LADDER, other_file, other_headings, turned, WINNER_FIRST) == {"Ana": 0, "Ben": 1, "Eva": 2}


@pytest.mark.parametrize(
    ("later", "outcome"),
    [("2026-03-10,Ben,Ana,loss", 1), ("2026-03-11,Ben,Ana,loss", 2), ("2026-03-07,Ana,Ben,win", 2)],
)
def test_two_players_reports_within_three_days_are_one_game(later, outcome):
    text = f"Date,Player,Opponent,Result\n2026-03-07,Ana,Ben,win\n{later}"
    assert scores(text, "reports = true")["Ana"] == outcome


def test_reports_must_agree():
    text = "Date,Player,Opponent,Result\n2026-03-07,Ana,Ben,win\n2026-03-08,Ben,Ana,win"
    assert rate(text, f"{ELO} --recipe {recipe('reports = true')}").errors == [("rows-disagree", "D3")]


def test_sheets_are_skipped_and_a_hidden_one_is_read_by_name():
    write_workbook("t.xlsx", ["Old"], Open=SWISS, Old="White,Black,Result\nEd,Flo,1-0")
    entries = 'sheet = "O*n"\nlayout = "skip"', 'sheet = "Old"'
    assert Answer(f"rate t.xlsx {ELO} --recipe {recipe(*entries)}").column("score") == {"Ed": 1, "Flo": 0}


def test_skipping_everything_does_not_end_well():
    assert rate(SWISS, f"{ELO} --recipe " + str(recipe('layout = "skip"'))).exit_code == 1


@pytest.mark.parametrize(
    ("line", "code", "advice"),
    [
        ('colums = { white = "Uno" }', "bad-recipe", 'Did you mean "columns"?'),
        ('columns = { whyte = "Uno" }', "bad-recipe", 'Did you mean "white"?'),
        ('layout = "gird"', "bad-recipe", 'Did you mean "grid"?'),
        ('rows = "9:3"', "bad-recipe", 'rows = "3:40"'),
        ("skip_rows = [0]", "bad-recipe", "skip_rows = [7, 12]"),
        ('reports = "yes"', "bad-recipe", "reports = true"),
        ('words = { won = "a lot" }', "bad-recipe", "such as 1-0"),
        ("layout = games", "bad-recipe", "straight quotes"),
        ('columns = { winner = "Unno", loser = "Otro" }', "unknown-column", 'Did you mean "Uno"?'),
    ],
)
def test_a_mistake_is_an_error_at_its_line(line, code, advice):
    path = recipe('file = "other.csv"', f"# a comment\n{line}")
    problem = rate(LADDER, f"{ELO} --recipe {path}").problem(code)
    assert (problem["file"], problem["line"], problem["severity"]) == ("r.toml", 5, "error")
    assert advice in problem["message"]


def test_a_saved_question_is_answered_by_removing_comment_signs():
    assert run(f"check {write('t.csv', LADDER)} {ELO} --save-recipe r.toml").exit_code == 1
    assert Answer(f"rate t.csv {ELO} --recipe r.toml").errors == [("no-games", "A1")]
    first = Path("r.toml").read_text("utf-8").split("# [[table]]")[1].split("\n\n")[0].splitlines()[1:]
    entry = "\n".join(line.removeprefix("# ") for line in first if " = " in line)
    assert scores(LADDER, entry) == {"Ana": 2, "Ben": 1, "Eva": 0}


def test_saving_a_recipe_replaces_none_that_the_user_wrote():
    before = recipe(WINNER_FIRST).read_bytes()
    assert run(f"check {write('t.csv', SWISS)} --save-recipe r.toml").exit_code == 2
    assert Path("r.toml").read_bytes() == before


def test_from_python():
    with pytest.raises(elobatch.InputError) as error:
        elobatch.rate(write("t.csv", LADDER), system="elo")
    write("r.toml", error.value.problems[0].answers[0].recipe)
    players = elobatch.rate("t.csv", system="elo", recipe="r.toml").players
    assert players.set_index("name")["score"].to_dict() == {"Ana": 2, "Ben": 1, "Eva": 0}


def test_a_clubs_recipe_covers_its_members_and_its_results():
    club('system = "elo"\nk = 20', members="Quien,Fuerza\nAna,1600\nBen,1600\nEva,1600")
    write("c/results/ladder.csv", LADDER)
    games("usual", "2026-03-09,Eva,Ben,1-0")
    assert update("2026-03").exit_code == 1
    recipe(WINNER_FIRST, 'file = "members.csv"\ncolumns = { name = "Quien", rating = "Fuerza" }').rename(
        "c/recipe.toml"
    )
    assert update("2026-03").column("rating") == {"Ana": 1620, "Ben": 1590, "Eva": 1590}


def test_a_recipe_that_changes_a_clubs_past_is_a_correction():
    club()
    games("jan", "2026-01-10,Ada Soto,Bo Vidal,1-0")
    update()
    recipe('words = { "1-0" = "0-1" }').rename("c/recipe.toml")
    answer = update()
    assert (answer.column("rating")["Ada Soto"], answer.json["corrections"][0]["period"]) == (1790, "2026-01")


def test_editing_keeps_comments_and_puts_the_narrower_entry_first():
    text = f"# Ask Jo before you change this.\n[[table]]\n{WINNER_FIRST}\n"
    skip = Recipe(file='a "b".csv', sheet="Old", layout=Layout.SKIP)
    changed = with_entry(text, skip)
    assert recipes_in(changed) == [skip, *recipes_in(text)]
    assert recipes_in(with_entry(changed, skip)) == recipes_in(changed)
    assert without_entry(changed, skip).split() == text.split()


def test_the_answer_for_one_table_leaves_those_that_are_marked_out_alone():
    text = f"White,Black,Result\nCy,Di,1-0\n\n{LADDER}\nWhite,Black,Result\nEd,Flo,1-0"
    marked = 'rows = "1:2"', 'rows = "9:"'
    asked = rate(text, f"{ELO} --recipe {recipe(*marked)}").problem("results-not-read")
    assert 'rows = "3:8"' in asked["answers"][0]["recipe"]


def test_a_skipped_row_is_followed_when_it_moves_and_no_other_is_skipped():
    entry = 'skip_rows = [3]\nrow_texts = { 3 = "Cy | Di | 1-0" }'
    heading, first, skipped, last = "White,Black,Result", "Ana,Ben,1-0", "Cy,Di,1-0", "Ben,Ana,0-1"
    for rows in ([first, skipped, last], [skipped, first, last], [first, last]):
        assert scores("\n".join([heading, *rows]), entry) == {"Ana": 2, "Ben": 0}


def test_games_do_not_slide_into_a_skipped_table():
    top, scratch = "White,Black,Result\nCy,Di,1-0\n", "\nName,1,2,3\nAl,X,2,2\nBo,0,X,2\nJo,0,0,X"
    skip = 'rows = "4:"\nlayout = "skip"\nrow_texts = { 4 = "Name | 1 | 2 | 3" }'
    grown = top + "Di,Cy,1-0\nCy,Ed,1-0\nEd,Di,1-0\n" + scratch
    assert rate(grown, f"{ELO} --recipe {recipe(skip)}").column("score") == {
        "Cy": 2,
        "Di": 1,
        "Ed": 1,
    }


def test_an_answer_replaces_no_entry_that_is_for_other_tables():
    general, narrow = Recipe(reports=False), Recipe(columns=(("cancelled", "Xyz"),))
    wider = Recipe(columns=(("ignore", "Xyz"), ("ignore", "Abc")))
    text = with_entry(with_entry(with_entry(f"{general.as_toml()}\n# Keep this.", wider), narrow), wider)
    assert (recipes_in(text), "# Keep this." in text) == ([wider, narrow, general], True)
    assert recipes_in(with_entry("table = [{ reports = false }]", narrow)) == [narrow, general]


@pytest.mark.parametrize(
    "text",
    [
        "White,Black,Result\nAna,Ben,1-0\nBen,Ana,0-1\nAna,Ben,1-0",
        "White,Black,Result\nAna,Ben,1-0\nBen,Ana,0-1",
        "Board,White,Black,Result\n1,Ana,Ben,1-0\n2,Ben,Ana,0-1\n3,Ana,Ben,1-0",
    ],
    ids=["as it was", "the copy is gone", "a column is added"],
)
def test_only_the_copy_of_a_game_is_skipped(text):
    assert scores(text, 'skip_rows = [4]\nrow_texts = { 4 = "Ana | Ben | 1-0 ×2" }')["Ana"] == 2


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            "Home,Away\nAna - 44,Ben - 5\nSmith - Jones - 3,Ana - 3\nAna,Ben",
            '"{first} - {first-score}" = "Home", "{second} - {second-score}" = "Away"',
        ),
        (
            "Who,Game\nx,Ana44+Ben5\ny,Smith - Jones3+Ana3",
            '"{first}{first-score}+{second}{second-score}" = "Game"',
        ),
        (
            "Game\nNo_1 Ana v Ben: 1-0\nno_2 Smith - Jones V Ana: ½-½",
            '"no_{board} {white} v {black}: {result}" = "Game"',
        ),
    ],
)
def test_a_pattern_splits_a_cell_into_roles(text, columns):
    write("t.csv", text)
    for given in (recipe(f"columns = {{ {columns} }}"), "saved.toml"):
        answer = Answer(f"rate t.csv {ELO} --recipe {given}")
        assert answer.games("Ana", "opponent", "score")[:2] == [("Ben", 1), ("Smith - Jones", 0.5)]
        run(f"check t.csv {ELO} --recipe {given} --save-recipe saved.toml")


@pytest.mark.parametrize("pattern", ["{first} {scoer}", "{first} {second} {date} {event} {remark}"])
def test_a_faulty_pattern_is_an_error_at_its_line(pattern):
    given = recipe(f'columns = {{ "{pattern}" = "A" }}')
    assert rate("Ana Ben,1-0", f"{ELO} --recipe {given}").errors[0] == ("bad-recipe", 2)


def test_a_games_number_that_a_recipe_names_tells_a_rematch_from_a_doubled_row():
    rows = ["1,Ana,Ben,1-0", "1,Ana,Ben,1-0", "2,Ana,Ben,1-0", "2,Ana,Ben,1-0"]
    assert (
        scores("\n".join(["Id,White,Black,Result", *rows]), 'doubled = true\ncolumns = { game = "Id" }')[
            "Ana"
        ]
        == 2
    )


def test_a_pattern_cuts_no_name_and_leaves_remarks_their_meaning():
    rows = ["David v Ivan,0-1,", "Jean-Luc v Eva,1-0,forfeit", "Eva v Ivan,1-0,cancelled"]
    given = recipe('columns = { "{white} v {black}" = "Game", result = "Result" }')
    answer = rate("\n".join(["Game,Result,Remark", *rows]), f"{ELO} --recipe {given}")
    assert [(each["player"], each["opponent"]) for each in answer.json["games"] if each["rated"]] == [
        ("David", "Ivan"),
        ("Ivan", "David"),
    ]


@pytest.mark.parametrize("skipped", [2, 4])
def test_a_skipped_game_still_gives_its_date_to_those_below(skipped):
    rows = ["2026-03-07,Ana,Ben,1-0", ",Cy,Di,1-0", "2026-04-04,Ben,Ana,1-0", ",Di,Cy,1-0"]
    answer = rate(
        "\n".join(["Date,White,Black,Result", *rows]), f"{ELO} --recipe {recipe(f'skip_rows = [{skipped}]')}"
    )
    assert answer.games("Cy", "date") == [("2026-03-07",), ("2026-04-04",)]


def test_a_skipped_game_still_gives_its_name_to_those_below():
    given = recipe('skip_rows = [3]\nfill_down = ["white"]')
    answer = rate("White,Black,Result\nAna,Ben,1-0\nCy,Ben,1-0\n,Di,1-0", f"{ELO} --recipe {given}")
    assert answer.games("Di", "opponent") == [("Cy",)]


def test_a_skipped_total_gives_no_date_to_those_below():
    rows = ["2026-03-07,Ana,Ben,1-0", "Total,1,0,1", ",Cy,Di,1-0"]
    answer = rate(
        "\n".join(["Date,White,Black,Result", *rows]), f"{ELO} --recipe {recipe('skip_rows = [3]')}"
    )
    assert answer.games("Cy", "date") == [("2026-03-07",)]


GOALS = "Ana,Bo,{0}3,1{1}\nBo,Cy,{0}0,2{1}\nCy,Ana,{0}4,2{1}"


@pytest.mark.parametrize(
    ("before", "later", "is_moved"),
    [
        (GOALS.format("", ""), GOALS.format("2,", ""), True),
        (GOALS.format("", ",7"), "Ana,Bo,1,7\nBo,Cy,2,7\nCy,Ana,2,7", True),
        (GOALS.format("", ""), GOALS.format("", ",rain"), False),
        (GOALS.format("", ""), GOALS.format("", "").replace("Bo", "Di"), False),
    ],
)
def test_saved_letters_do_not_read_columns_that_have_moved(before, later, is_moved):
    given = recipe('columns = { first = "A", second = "B", first-score = "C", second-score = "D" }')
    run(f"check {write('t.csv', before)} --system elo --recipe {given} --save-recipe saved.toml")
    answer = rate(later, f"{ELO} --recipe saved.toml", name="t.csv")
    assert answer.errors == [("unknown-column", "A1")] * is_moved
    assert is_moved or answer.games("Ana", "score") == [(1,), (0,)]


def test_a_pattern_may_hold_the_winner_beside_two_other_sides():
    text = "White,Black,End\nAda,Bo,Over: Bo won on time\nCy,Ada,Over: drawn by agreement"
    columns = '{ white = "White", black = "Black", "Over: {winner} won {ignore}" = "End" }'
    recipe = write("r.toml", f"[[table]]\ncolumns = {columns}")
    answer = rate(text, f"--system elo --recipe {recipe}")
    assert answer.column("score") == {"Ada": 0.5, "Bo": 1, "Cy": 0.5}


def test_a_name_of_figures_may_be_confirmed_as_a_player():
    text = "White,Black,Result\nAda,8019,1-0\n08-15,Bo,1-0\nAda,Bo,0-1\nCy,Di,1-0"
    assert rate(text, "--system elo").exit_code == 1
    recipe = write("r.toml", '[[table]]\nwords = { "8019" = "player", "08-15" = "player" }')
    assert rate(text, f"--system elo --recipe {recipe}").fields("08-15", "score") == (1,)


def test_lines_that_only_a_pattern_can_split_are_no_titles():
    text = "Ada Soto-Bo Vidal 1-0\nCy Marsh-Di Okafo 0-1\nBo Vidal - Cy Marsh 1-0\nDi Okafo - Ada Soto 0-1"
    recipe = write("r.toml", '[[table]]\ncolumns = { "{first}-{second} {first-score}-{second-score}" = "A" }')
    assert set(rate(text, f"--system elo --recipe {recipe}").column("games").values()) == {2}


@pytest.mark.parametrize(("heading", "column"), [("Match,Venue\n", "Match"), ("", "A")])
def test_a_title_apart_from_the_table_is_no_game_though_it_fits_a_pattern(heading, column):
    text = f"Hill Club - Spring Ladder\n\n{heading}Ada - Bo,Hall\nCy - Ada,Hall\nBo - Cy,Annex"
    recipe = write("r.toml", f'[[table]]\ncolumns = {{ "{{winner}} - {{loser}}" = "{column}" }}')
    assert rate(text, f"--system elo --recipe {recipe}").column("games").keys() == {"Ada", "Bo", "Cy"}


def rate_by(entry, text):
    return rate(text, f"{ELO} --recipe {recipe(entry)}")


def test_a_pattern_may_give_the_name_in_a_list_with_a_row_for_each_side():
    text = "Team,Goals\nHome: Owls,2\nAway: Bats,1\nHome: Bats,0\nAway: Cats,3"
    answer = rate_by('columns = { "{ignore}: {name}" = "A", score = "B" }', text)
    assert answer.column("score") == {"Owls": 1, "Bats": 0, "Cats": 1}


@pytest.mark.parametrize("draws", ["Draws", "Halved"])
def test_counts_of_wins_do_not_lose_their_draws(draws):
    text = f"Player 1,Player 2,Wins 1,Wins 2,{draws}\nAda,Jo,1,3,6\nAda,Cy,0,7,3\nJo,Cy,2,3,5"
    asked = rate_by('cells = "wins"', text).problem("result-columns")
    assert (asked["cell"], [each["games"] for each in asked["answers"]]) == ("E1", [30, 16])


def test_two_opponents_in_a_log_do_not_play_each_other_in_place_of_its_owner():
    columns = 'ignore = "A", opponent = ["B", "C"], player-score = "D", opponent-score = "E"'
    text = "With,Foe one,Foe two,For,Against\nEva,Jo,Cy,3,0\nDi,Jo,Eva,1,3"
    assert rate_by(f'owner = "Ada"\ncolumns = {{ {columns} }}', text).errors == [("name-columns", "B1")]


def test_a_pattern_is_refused_for_a_grid():
    text = "Who,1,2\nAda (1800),*,1\nJo (1700),0,*"
    answer = rate_by('layout = "grid"\ncolumns = { "{name} ({rating})" = "Who" }', text)
    assert [code for code, _ in answer.errors] == ["bad-recipe"]


def test_a_word_with_a_dash_fits_a_score_in_two_columns():
    text = "Home,Away,Home score,Away score\nOwls,Bats,7,0\nBats,Owls,21,15"
    assert rate_by('words = { "7-0" = "+:-" }', text).column("games") == {"Owls": 1, "Bats": 1}


def test_a_logs_owner_is_found_under_a_title_or_with_the_surname_first():
    text = 'White,Black,Result\n"Soto, Ada",Jo Vidal,win\nCy Marsh,"Soto, Ada",win'
    assert rate_by('owner = "Ada Soto"', text).column("score") == {
        "Soto, Ada": 2,
        "Jo Vidal": 0,
        "Cy Marsh": 0,
    }
