"""Every game in its own month, on the ratings given for it or left by the month before."""

import pytest
from openpyxl import load_workbook

import elobatch
from tests.club.support import club, games, update
from tests.identity.test_fide_list import combined, entry, figures
from tests.support import LIST_HEADING, SWISS, Answer, rate, run, write

ELO = "--system elo --k 20"
LOG = "Date,White,Black,Result\n2026-01-10,Ana,Ben,1-0\n2026-02-10,Ana,Ben,1-0\n"


def months(answer, name, *fields):
    assert answer.errors == []
    return [tuple(each[field] for field in fields) for each in answer.json["months"] if each["name"] == name]


def listed(*rows):
    return LIST_HEADING + "\n".join(rows)


def test_a_later_rating_holds_the_changes_before_it():
    answer = rate(listed("2026-01-10,Ana,1800,Ben,1800,1-0", "2026-03-07,Ana,1790,Eva,1790,0-1"))
    assert months(answer, "Ana", "month", "rating", "new_rating") == [
        ("2026-01", 1800, 1810),
        ("2026-03", 1790, 1780),
    ]
    assert answer.fields("Ana", "rating", "games", "change", "new_rating") == (1800, 2, 0, 1780)
    assert answer.games("Ana", "month", "colour", "rating") == [
        ("2026-01", "white", 1800),
        ("2026-03", "white", 1790),
    ]
    assert answer.codes == set()


def test_the_same_rating_again_stands_for_the_games_and_the_changes_add_up():
    answer = rate(listed(*(f"2026-0{month}-10,Ana,1800,Ben,1820,½-½" for month in (1, 2, 3))))
    assert answer.fields("Ana", "change_exact", "change", "new_rating", "performance") == (1.8, 3, 1803, 1820)


def test_a_rating_that_is_not_given_again_is_carried_on():
    answer = rate(listed("2026-01-10,Ana,1800,Ben,1800,1-0", "2026-02-10,Ana,,Ben,,1-0"))
    assert answer.games("Ana", "rating", "opponent_rating") == [(1800, 1800), (1810, 1790)]
    write("p.csv", "Name,Rating\nAna,1800\nBen,1800")
    assert rate(LOG, "--k 20 --players p.csv").column("new_rating") == {"Ana": 1819, "Ben": 1781}


def test_the_cap_applies_to_each_month_and_the_count_of_games_is_carried():
    write("p.csv", "Name,Rating,Previous games,Birth year\nAna,1800,12,1980\nBen,1800,100,1980")
    rows = [f"2026-0{month}-{day:02},Ana,Ben,½-½" for month in (1, 2) for day in range(1, 19)]
    answer = rate("Date,White,Black,Result\n" + "\n".join(rows), "--players p.csv")
    assert months(answer, "Ana", "k") == [(38,), (20,)]


def fide_list(name, rating):
    rows = (
        entry(11, "Soto, Ana", "ESP", figures(rating, 20)),
        entry(12, "Vidal, Ben", "ESP", figures(1800, 20)),
    )
    return f"--fide-list {write(name, combined(*rows))}"


def test_each_month_uses_its_own_fide_list():
    lists = f"{fide_list('players_mar26.txt', 1900)} {fide_list('players_jan26.txt', 1800)}"
    rows = (f"2026-0{month}-10,Ana Soto,Ben Vidal,1-0" for month in (1, 2, 3))
    answer = rate("Date,White,Black,Result\n" + "\n".join(rows), lists)
    assert answer.games("Ana Soto", "rating") == [(1800,), (1810,), (1900,)]
    assert answer.codes == set()


@pytest.mark.parametrize(
    ("second", "status"), [("2026-10", "first-rating"), ("2028-10", "first-rating"), ("2028-11", "unrated")]
)
def test_games_towards_a_first_rating_are_carried_for_26_months(second, status):
    rows = [f"2026-09-0{day},Fay,0,Rival {day},1600,{'1-0' if day < 3 else '0-1'}" for day in (1, 2, 3)]
    rows += [f"{second}-08,Fay,0,Eli,1600,1-0", f"{second}-15,Fay,0,Gus,1600,0-1"]
    answer = rate(listed(*rows), f"--k 20 --period {second}")
    assert answer.fields("Fay", "games", "status") == (2, status)
    assert {each["month"] for each in answer.json["months"]} == {second}


def test_elo_is_carried_unrounded_unless_all_is_one_period():
    assert months(rate(LOG, ELO), "Ana", "rating", "change", "new_rating") == [
        (1500, 10, 1510),
        (1510, 9, 1519),
    ]
    assert rate(LOG, f"{ELO} --one-period").fields("Ana", "change", "new_rating") == (20, 1520)
    assert rate(LOG, f"{ELO} --period 2026-02").fields("Ana", "rating", "new_rating") == (1510, 1519)
    assert run("rate t.csv --one-period --period 2026-02").exit_code == 2


def test_an_event_with_no_date_goes_into_the_last_month():
    write("cup.csv", "White,Black,Result\nAna,Cy,1-0")
    answer = rate(LOG, f"cup.csv {ELO}")
    assert (answer.problem("undated-event")["file"], months(answer, "Cy", "month")) == (
        "cup.csv",
        [("2026-02",)],
    )


@pytest.mark.parametrize(
    ("count", "options", "is_one_sum"),
    [
        (35, "", True),
        (36, "", False),
        (36, "--update month", True),
        (36, "--one-period", True),
        (3, "--update game", False),
    ],
)
def test_a_long_list_with_no_dates_goes_game_by_game(count, options, is_one_sum):
    text = "Player 1,Player 2,Result\n" + "".join(f"Ana,Ben,99-{at + 10}\n" for at in range(count))
    answer, lead = rate(text, f"{ELO} --strict {options}"), 0
    for _ in range(count):
        lead += 10 if is_one_sum else 20 / (1 + 10 ** (2 * lead / 400))
    assert answer.fields("Ana", "change_exact") == (pytest.approx(lead),)
    assert answer.codes == ({"long-period"} if count == 36 and not options else set())


def test_a_mistyped_year_is_one_warning_and_no_empty_months():
    rows = [f"2026-03-0{day},Ana,Ben,1-0" for day in (1, 2, 3, 4, 5)] + ["1926-03-06,Ana,Ben,1-0"]
    answer = rate("Date,White,Black,Result\n" + "\n".join(rows), "--system glicko2")
    assert (len(answer.problems), months(answer, "Ana", "month")) == (1, [("1926-03",), ("2026-03",)])


def test_a_rating_that_is_carried_into_march_2024_is_raised():
    write("p.csv", "Name,Rating\nAna,1500\nBen,1500\nCy,1200\nDi,2100")
    text = "Date,White,Black,Result\n2024-02-10,Ana,Ben,1-0\n2024-04-10,Ana,Cy,½-½\n2024-04-10,Ben,Di,½-½"
    answer = rate(text, "--k 20 --players p.csv")
    assert answer.games("Ana", "rating", "opponent_rating") == [(1500, 1500), (1706, 1520)]
    assert answer.games("Di", "rating", "opponent_rating") == [(2100, 1694)]


@pytest.mark.parametrize(
    ("born", "k", "source"),
    [("2001-05-08", 40, "derived"), ("2001-05-07", 20, "derived"), ("2001", 20, "assumed")],
)
def test_before_2022_a_junior_was_one_until_the_birthday(born, k, source):
    write("p.csv", f"Name,Birth date,Previous games\nAna,{born},100")
    answer = rate(listed("2019-05-07,Ana,1800,Ben,1800,1-0"), "--players p.csv")
    assert answer.fields("Ana", "k", "k_source") == (k, source)


def test_rules_that_we_lack_are_said_in_every_heading():
    write("t.csv", "Date : 2014/06/30\n" + SWISS)
    note = "Not the figures of the time"
    assert note in run("rate t.csv -o out.xlsx").stdout
    assert note in run("rate t.csv --explain Ada -o out.csv").stdout
    assert note in load_workbook("out.xlsx").worksheets[0]["A2"].value
    grid = "Date : 2021/05/07\nName,Elo,1,2,3\nAda,2000,*,1,1\nBo,1900,0,*,1\nCy,0,0,0,*"
    assert "round robin" in rate(grid).problem("earlier-rules")["message"]
    assert rate(grid.replace("2021", "2022")).codes == set()


def test_the_months_are_in_every_output():
    result = run(f"rate {write('t.csv', LOG)} {ELO} --explain Ana -o out.xlsx")
    assert "February 2026" in result.stdout
    assert "2026-02    1510  20       1    1.0  0.53      +9  1519  ################" in result.stdout
    workbook = load_workbook("out.xlsx")
    rows = list(workbook["Month by month"].iter_rows(min_row=5, max_row=6, values_only=True))
    assert [(row[0], f"{row[1]:%Y-%m}", row[8]) for row in rows] == [
        ("Ana", "2026-01", 1510),
        ("Ana", "2026-02", 1519),
    ]
    report = elobatch.rate("t.csv", system="elo", k=20)
    assert (
        list(report.months)
        == ["month", *report.players]
        == list(Answer(f"rate t.csv {ELO}").json["months"][0])
    )


def test_a_clubs_whole_history_has_each_game_once():
    club('system = "elo"\nk = 20', members="")
    games(
        "jan",
        "2026-01-10,Ben,Ana,3-1",
        "2026-01-10,Ana,Ben,2-2",
        "2026-01-10,Ana,Ben,0-1",
        "2026-01-11,Cy,bye,1",
    )
    games("feb", "2026-02-10,Eva / Ana,Cy / Ben,6-4 6-4")
    update()
    history = elobatch.Club("c").games()
    assert sorted(history[["period", "player", "score"]].to_numpy().tolist()) == [
        ["2026-01", "Ana", 0],
        ["2026-01", "Ana", 0.5],
        ["2026-01", "Ben", 1],
        ["2026-02", "Eva", 1],
    ]
    assert (history["change_exact"] + history["opponent_change"]).abs().max() == pytest.approx(0)
    lines = elobatch.Club("c").months()
    assert lines.loc[lines["name"] == "Ben", ["period", "games"]].to_numpy().tolist() == [
        ["2026-01", 3],
        ["2026-02", 1],
    ]


def test_a_list_that_stood_in_for_earlier_months_is_still_its_own_months_base():
    rows = "\n".join(f"2026-0{month}-10,Ana Soto,Ben Vidal,1-0" for month in (1, 2, 3))
    answer = rate(
        f"Date,White,Black,Result\n{rows}", f"{fide_list('players_mar26.txt', 1800)} --period 2026-03"
    )
    assert (answer.fields("Ana Soto", "rating", "new_rating"), answer.codes) == (
        (1800, 1810),
        {"games-left-out"},
    )


def test_a_leagues_old_rating_wipes_out_no_gain_from_an_event_between():
    write("open.csv", listed("2026-02-10,Ana,1810,Cy,1810,1-0"))
    answer = rate(
        listed("2026-01-10,Ana,1800,Ben,1800,1-0", "2026-03-10,Ana,1800,Ben,1800,1-0"), "open.csv --k 20"
    )
    assert months(answer, "Ana", "new_rating") == [(1810,), (1820,), (1830,)]


def test_a_first_rating_is_followed_by_a_newcomers_k():
    rows = [f"2026-01-0{day},Fay,0,Rival {day},1600,1-0" for day in range(1, 6)]
    answer = rate(listed(*rows, "2026-02-08,Fay,,Eli,1600,1-0"), "")
    assert months(answer, "Fay", "k", "k_source")[1] == (40, "derived")


def test_a_tables_k_gives_way_to_a_later_list_and_to_2400():
    rows = "\n".join(f"2026-0{month}-10,Ana Soto,Ben Vidal,1-0" for month in (1, 2, 3))
    write("p.csv", "Name,Rating,K\nAna Soto,2395,40\nBen Vidal,2395,20")
    assert months(rate(f"Date,White,Black,Result\n{rows}", "--players p.csv"), "Ana Soto", "k") == [
        (40,),
        (10,),
        (10,),
    ]
    write("p.csv", "Name,Rating,K\nAna Soto,1800,40\nBen Vidal,1800,20")
    answer = Answer(f"rate t.csv --players p.csv {fide_list('players_mar26.txt', 1900)}")
    assert months(answer, "Ana Soto", "k") == [(40,), (40,), (20,)]


@pytest.mark.parametrize("options", ["", "--period 2026-02"])
def test_a_current_rating_is_for_the_last_month(options):
    write("p.csv", "Name,Rating,Current rating\nAna,1800,1850\nBen,1800,")
    assert rate(LOG, f"--k 20 --players p.csv {options}").column("new_rating") == {"Ana": 1859, "Ben": 1781}


def test_an_event_that_runs_into_march_2024_is_added_to_the_raised_rating():
    answer = rate("Date : 2024/02/27 to 2024/03/02\n" + SWISS)
    assert answer.fields("Cy", "rating", "change", "new_rating") == (1880, -7, 1873)


def test_a_jump_between_months_is_explained():
    write("t.csv", listed("2026-01-10,Ana,1800,Ben,1800,1-0", "2026-03-07,Ana,1850,Eva,1850,0-1"))
    assert "the rating also moved between months" in run("rate t.csv -o out.csv").stdout
    assert "begins from 1850, not from the 1810" in run("rate t.csv -o out.csv --explain Ana").stdout


def test_a_long_undated_list_beside_dated_games_leaves_the_earlier_months_as_sums():
    write("u.csv", "Player 1,Player 2,Result\n" + "".join(f"Cy,Di,99-{at + 10}\n" for at in range(40)))
    answer = rate(LOG.replace("02-10", "01-20") + "2026-02-10,Eva,Flo,1-0", f"u.csv {ELO}")
    assert (answer.fields("Ana", "change"), answer.fields("Cy", "change")) == ((20,), (184,))


@pytest.mark.parametrize(("day", "new"), [("02-26", 1810), ("02-27", 1820)])
def test_an_event_that_just_missed_a_list_is_rated_with_the_next_months(day, new):
    text = f"Event,{LIST_HEADING}A,2026-{day},Ana,1800,Ben,1800,1-0\nB,2026-03-07,Ana,1820,Cy,1820,0-1"
    assert rate(text).fields("Ana", "new_rating") == (new,)


def test_a_blank_in_a_later_event_is_no_loss_of_the_rating():
    text = f"Event,{LIST_HEADING}A,2026-01-10,Ana,1800,Ben,1800,1-0\nB,2026-03-07,Ana,,Ben,1790,1-0"
    assert rate(text).column("new_rating") == {"Ana": 1819, "Ben": 1781}


def test_a_long_crosstable_with_no_round_dates_holds_no_later_change():
    write("open.csv", listed("2026-02-10,Bo,1960,Eva,1960,1-0"))
    answer = rate("Date : 2026/01/10 to 2026/03/20\n" + SWISS, "open.csv --k 20")
    assert months(answer, "Bo", "month", "new_rating") == [("2026-02", 1970), ("2026-03", 1977)]


def test_a_list_of_a_month_with_no_games_gives_the_next_rating_and_k():
    write("p.csv", "Name,Rating,K\nAna Soto,1800,40\nBen Vidal,1800,20")
    rows = "\n".join(f"2026-0{month}-10,Ana Soto,Ben Vidal,½-½" for month in (1, 4, 5))
    answer = rate(
        f"Date,White,Black,Result\n{rows}", f"--players p.csv {fide_list('players_mar26.txt', 1900)}"
    )
    assert months(answer, "Ana Soto", "rating", "k") == [(1800, 40), (1900, 20), (1897, 20)]


def test_a_blank_rating_during_a_long_event_that_shows_one_gets_a_warning():
    write("open.csv", listed("2026-02-10,Bo,,Eva,1960,1-0"))
    assert "rated-then-unrated" in rate("Date : 2026/01/10 to 2026/03/20\n" + SWISS, "open.csv --k 20").codes


def test_a_whole_event_that_is_dated_years_ahead_is_named():
    first = write("a.csv", listed("2026-01-10,Ana,1800,Ben,1800,1-0"))
    second = write("b.csv", listed("2062-02-10,Ana,1810,Eva,1790,0-1"))
    assert Answer(f"rate {first} {second}").problem("odd-date")["file"] == "b.csv"
    assert "odd-date" in Answer(f"rate {second}").codes
