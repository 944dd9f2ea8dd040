"""Tables whose headings are missing or unknown, and the user's own word on their columns."""

import pytest
from openpyxl import load_workbook

import elobatch
from tests.club.support import club, games, update
from tests.support import SWISS, SWISS_CHANGES, Answer, rate, run, write, write_workbook

ELO = "--system elo --k 20"
RATED = "--k 20 --date 2026-03-07"
HOME_MADE = "GA,GB,PA,PB,Tantos,Dia\nAna,Eva,Ben,Leo,7,2026-03-07\nAna,Ben,Eva,Leo,4,2026-03-08\n"
GOALS = "Owls,3,x,Bats,1\nBats,2,x,Foxes,2\n"


@pytest.mark.parametrize("heading", ["", "Nro;Pelaaja;Selo;K1;K2;K3;Pisteet\n"])
def test_a_table_whose_games_mirror_each_other_is_a_crosstable(heading):
    answer = rate(heading + SWISS.partition("\n")[2].replace(",", ";"), RATED)
    assert answer.column("change_exact") == SWISS_CHANGES
    assert answer.codes == ({"columns-assumed"} if heading else set())


def test_ratings_that_may_be_years_get_a_warning():
    answer = rate("Ada,1990,Bo,2004,1-0\nCy,1987,Ada,1990,0-1", RATED)
    assert "first-rating = B" in answer.problem("columns-assumed")["message"]


def test_player_over_numbers_is_no_side():
    assert rate("Player,Name,AS,BV,Score\n1,Ada,*,1,1\n2,Bo,0,*,0", ELO).column("change") == {
        "Ada": 10,
        "Bo": -10,
    }


@pytest.mark.parametrize("headings", ["Grid,AS,BV,CM", "Name,K,NR,ID"])
def test_a_grid_is_found_by_its_diagonal_whatever_heads_it(headings):
    answer = rate(f"{headings}\nAda,×,1>1,½\nBo,0>0,×,\nCy,½,,×", ELO)
    assert answer.column("change") == {"Ada": 20, "Bo": -20, "Cy": 0}


def test_two_columns_of_names_beside_results_are_a_list():
    text = "Round 1\n1;1.;Ada;ESP;2000;–;3.;Cy;ENG;1800;1 – 0\n2;4.;Ed;NOR;1700;–;2.;Bo;ESP;1900;0 – 1\n"
    answer = rate(text, RATED)
    assert answer.column("change_exact") == {"Ada": 4.8, "Cy": -4.8, "Bo": 4.8, "Ed": -4.8}
    assert answer.codes == set()


def test_a_list_without_headings_between_tables_that_have_them():
    standings = "Rank,Name,Club,Wins,Pts\n1,Ada,Hill,1,1\n2,Bo,Dale,0,0\n"
    assert rate(f"{standings}Round 1\n1,Ada,,Bo,1-0\n{standings}", ELO).column("games") == {"Ada": 1, "Bo": 1}


def test_each_sides_score_under_an_unknown_heading():
    assert rate("wit,zwart,wr,zr\nAda,Bo,1,0\nCy,Di,0.5,0.5", ELO).column("score") == {
        "Ada": 1,
        "Bo": 0,
        "Cy": 0.5,
        "Di": 0.5,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Soto, Ada - Bo 1 - 0\nBo - Cy ½ - ½\n",
        "1. Soto, Ada vs Bo: 3-1\n2. Bo vs Cy: 2-2\n",
        "Soto, Ada 3-1 Bo\nBo 0 - 0 Cy\n",
        "Date;Match;Result\n2026-03-07;Soto, Ada – Bo;1-0\n2026-03-07;Bo – Cy;½-½\n",
    ],
)
def test_both_sides_in_one_cell(text):
    answer = Answer(f"rate {write('t.txt', text)} {ELO} -o out.xlsx")
    assert answer.column("change") == {"Soto, Ada": 10, "Bo": -10, "Cy": 0}
    assert answer.problem("columns-assumed")["cell"] in ("A1", "B1")


def test_clubs_beside_names_are_no_opponents():
    text = "Name,Where,Result\nAda,Hill,1-0\nBo,Hill,0-1\nCy,Dale,1-0"
    assert rate(text, ELO).errors == [("no-games", "A1")]


def rate_as_proposed(text):
    (problem,) = rate(text, ELO).problems
    return rate(text, f"{ELO} {problem['message'].partition('To take the first answer, give')[2]}")


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (HOME_MADE, {"Ana": 20, "Eva": 0, "Ben": 0, "Leo": -20}),
        (GOALS, {"Owls": 10, "Bats": -10, "Foxes": 0}),
    ],
)
def test_the_one_error_proposes_options_that_read_the_table(text, changes):
    answer = rate_as_proposed(text)
    assert (answer.problems, answer.column("change")) == ([], changes)


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR", "{home},{away},{goals},{conceded},{letter},0,3,A"),
        (
            "Code,Match,Home team,Away team,Score,Result",
            "M-{n},{home} at {n},{home},{away},{goals}-2,{letter}x",
        ),
        (
            "Code,Match,Home team,Away team,For,Conceded",
            "M-{n},{home} at {n},{home},{away},{goals},{conceded}",
        ),
    ],
)
def test_the_sides_that_the_headings_name_are_kept(heading, row):
    matches = [("Owls", "Bats", 5, "H"), ("Bats", "Foxes", 4, "H"), ("Foxes", "Owls", 0, "A")] * 4
    rows = (
        row.format(n=n, home=home, away=away, goals=goals + n % 2, conceded=2 + n % 4 // 3, letter=letter)
        for n, (home, away, goals, letter) in enumerate(matches)
    )
    text = "\n".join([heading, *rows])
    assert rate(text, ELO).column("score") == {"Owls": 8, "Bats": 4, "Foxes": 0}


def test_a_proposal_holds_nothing_that_a_shell_would_run():
    message = rate("$(a),b c,x;y,z\nOwls,Bats,3,4\nBats,Foxes,2,2", ELO).problem("side-assumed")["message"]
    assert message.endswith(
        '--column first=A --column second="b c" --column first-score=C --column second-score=z'
    )


def test_the_users_word_wins_over_headings():
    text = "White,Black,Result,Corrected,Rtg,Rtg\nAda,Bo,1-0,0-1,1800,1900"
    answer = rate(
        text, f"{RATED} --column result=corrected --column black-rating=Rtg --column white-rating=Rtg"
    )
    assert (answer.codes, answer.fields("Ada", "rating", "score")) == (set(), (1900, 0))
    assert rate(SWISS.replace("Pts.", "K"), f"{RATED} --column ignore=K").codes == set()


def test_letters_for_games_leave_the_players_sheet_alone():
    write_workbook("t.xlsx", Games=GOALS, Ratings="Name,Rating,Club,Town,Note\nOwls,1600,a,b,c")
    options = "--column white=A --column white-score=B --column black=D --column black-score=E"
    assert Answer(f"rate t.xlsx {ELO} {options}").fields("Owls", "rating", "games") == (1600, 1)


def test_over_nothing_but_names_the_heading_is_a_guess():
    options = f"{ELO} --column winner=A --column loser=B"
    assert rate("Ed,Flo\nAda,Bo\nBo,Ada", options).problem("columns-assumed")["cell"] == "A1"
    assert rate("Ada,Bo\nBo,Ada", options).fields("Ada", "games") == (2,)


def test_columns_of_a_players_table():
    write("p.csv", "Who,Strength,Best\nAda,2300,2410\nBo,2300,2300")
    answer = rate(
        "White,Black,Result\nAda,Bo,1-0",
        "--players p.csv --column name=Who --column rating=B --column peak=Best",
    )
    assert answer.column("change") == {"Ada": 5, "Bo": -10}


def test_a_column_that_no_table_has_is_an_error():
    assert rate(SWISS, "--column rating=Strength").errors == [("unknown-column", None)]
    write("a.csv", "A,Foe,Result\nAda,Bo,1-0")
    write("b.csv", "Date,White,Black,Result\n2026-03-07,Cy,Di,1-0")
    assert "unknown-column" in Answer(f"rate a.csv b.csv {ELO} --column white=A --column black=Foe").codes


@pytest.mark.parametrize("option", ["shade=B", "white", "white="])
def test_a_wrong_option_lists_the_roles(option):
    result = run(f"rate t.csv --column {option}")
    assert (result.exit_code, "white-score" in result.stderr) == (2, True)


def test_columns_from_python():
    report = elobatch.rate(
        write("t.csv", HOME_MADE), system="elo", columns={"winner": ["GA", "GB"], "loser": ("C", "D")}
    )
    assert report.players.set_index("name")["change"]["Ana"] == 20
    with pytest.raises(ValueError, match="shade"):
        elobatch.rate("t.csv", columns={"shade": "A"})


def test_a_club_is_told_what_to_set_and_reads_the_rest_as_usual():
    club('system = "elo"', members="")
    write("c/results/t.csv", HOME_MADE)
    games("usual", "2026-03-09,Mia,Tom,1-0")
    recipe = update("2026-03").problem("no-games")["answers"][0]["recipe"]
    assert 'winner = ["GA", "GB"], loser = ["PA", "PB"], date = "Dia"' in recipe
    club('system = "elo"\n[columns]\nwinner = ["GA", "GB"]\nloser = ["PA", "PB"]\ndate = "Dia"', members="")
    assert update("2026-03").column("rating") == {
        "Ana": 1520,
        "Mia": 1510,
        "Eva": 1500,
        "Ben": 1500,
        "Tom": 1490,
        "Leo": 1480,
    }


@pytest.mark.parametrize(
    "setting", ["columns = 3", "[columns]\nwhite = 3", '[columns]\nwhit = "A"', '[columns]\nlang = "es"']
)
def test_a_clubs_wrong_columns(setting):
    club(setting)
    assert update().errors == [("bad-setting", 2)]


def test_check_and_the_method_sheet_say_how_each_table_was_read():
    write("t.csv", SWISS.replace("Pts.", "Xyz") + "\nArbiter,Jo Bell,2026\n")
    said = 'Swiss crosstable, 4 rows. Read: number = A "No."; name = B "Name"; rating = C "Rtg"; round = D-F.'
    said += ' Not used: G "Xyz". Rows skipped: 7.'
    assert said in " ".join(run("check t.csv").stdout.split())
    run("rate t.csv -o out.xlsx")
    assert ("t.csv, A1", said) in load_workbook("out.xlsx")["Method"].values


@pytest.mark.parametrize(
    ("cells", "code", "option"),
    [
        (("1850", "1720"), "rating-columns", "white-rating=Xyz"),
        (("20", "40"), "rating-columns", "k=Xyz"),
    ],
)
def test_an_unused_column_that_looks_important(cells, code, option):
    write("p.csv", "Name,Rating\nAda,1800\nBo,1800")
    text = "White,Black,Result,Xyz\nAda,Bo,1-0,{}\nBo,Ada,1-0,{}".format(*cells)
    assert f"--column {option}" in rate(text, f"{RATED} --players p.csv").problem(code)["message"]
    assert rate(text, f"{RATED} --players p.csv --column ignore=Xyz").codes == set()


@pytest.mark.parametrize("heading", ["Rp", "TB3", "Rating after", "EloAfter", "Rtg +/-"])
def test_a_performance_is_no_forgotten_rating(heading):
    assert rate(f"No.,Name,Rtg,1.Rd,{heading}\n1,Ada,1800,2w1,2600\n2,Bo,1800,1b0,1000", RATED).codes == set()


def test_a_column_that_mostly_fails_is_one_error():
    answer = rate("White,Black,Result,Date\n" + "Ada,Bo,1-0,wk 16/b\n" * 30, ELO)
    assert answer.errors == [("bad-date", "D2")]
    assert answer.problems[0]["message"].endswith("--column ignore=Date")


def test_a_teams_line_up_is_one_error_for_all_its_tables():
    team = "Bo.,Name,Rtg,1,2,Pts.\n1,Ada,2000,1,1,2\n2,Bo,1900,0,½,0.5\n"
    (problem,) = rate(f"1. Hill\n{team}2. Dale\n{team}").problems
    assert "no opponents" in problem["message"]


def test_the_terminal_shows_five_of_a_kind_for_each_file():
    for name in "ab":
        write(f"{name}.csv", "White,Black,Result\n" + f"Ada,{name},maybe\nAda,{name},1\n" * 8)
    said = run(f"rate a.csv b.csv {ELO}").stderr
    assert (said.count('"maybe"'), said.count("and 3 more like it")) == (10, 2)
    assert run(f"check a.csv {ELO}").stderr.count('"maybe"') == 8
