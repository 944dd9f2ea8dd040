"""Files that are read right, and so must get no warning."""

import pytest

from tests.support import Answer, rate, rate_as_answered, write_workbook

ELO = "--system elo --k 20 --date 2026-03-07"
TEAMS = ["Owls", "Bats", "Foxes", "Hares"]
MEETINGS = [(one, other) for one in TEAMS for other in TEAMS if one != other]


def league(heading, row):
    rows = (row.format(*pair, at % 4 + 2, at % 3 + 1) for at, pair in enumerate(MEETINGS))
    return "\n".join([heading, *rows])


@pytest.mark.parametrize(
    "text",
    [
        league("Date,Match", "2026-03-07,{0} {2} - {3} {1}"),
        league("Player1,Player2,T1Score,T2Score", "{0},{1},{2},{3}"),
        league("White,Black,Result,Game", "{0},{1},1-0,Queen's Gambit Declined {2}"),
        league("Home,Away,Score,stadium_id", "{0},{1},{2}-{3},") + "44",
    ],
)
def test_a_plain_list_gets_no_warning(text):
    answer = rate(text, ELO)
    assert (answer.codes, answer.fields("Owls", "games")) == (set(), (6,))


def test_under_elo_the_order_of_a_newcomers_events_needs_no_warning():
    text = "Date,Event,White,Black,Result\n2026-03-07,A,Ana,Bo,1-0\n2026-03-07,B,Bo,Ana,1-0"
    assert rate(text, ELO).codes == set()


def test_a_column_of_home_and_away_is_no_side():
    rows = (
        f"{one},{('Em casa', 'Visitante')[at % 2]},{other},{at % 3 + 2}-{at % 4 + 2}"
        for at, (one, other) in enumerate(MEETINGS)
    )
    answer = rate("\n".join(["Time,Local,Oponente,Resultado", *rows]), ELO)
    assert answer.column("games") == dict.fromkeys(TEAMS, 6)


@pytest.mark.parametrize(("one", "other"), [("Owls", "Owls U11"), ("Mrs B Hughes", "Mrs H Brunker")])
def test_names_that_are_not_short_for_each_other(one, other):
    assert rate(f"Home,Away,Score\n{one},Bats,3-1\n{other},Bats,2-0", ELO).codes == set()


def test_an_earlier_season_is_no_slip_in_the_year():
    days = [f"2015-0{month}-07" for month in (1, 2, 3, 5)] + 2 * [f"2025-01-{day}" for day in range(10, 32)]
    rows = (f"{day},{','.join(MEETINGS[at % 12])},{at % 5}-2" for at, day in enumerate(days))
    assert "odd-date" not in rate("\n".join(["Date,Home,Away,Score", *rows]), "--system elo").codes


def test_one_warning_does_for_the_order_of_many_undated_events():
    rows = (f"Cup {at},Ana,{1800 + 10 * at},Bo,1700,1-0" for at in range(5))
    answer = rate("\n".join(["Event,White,White rating,Black,Black rating,Result", *rows]), "--system elo")
    assert [each["code"] for each in answer.problems].count("event-order-assumed") == 1


def test_a_round_with_a_day_but_no_year_is_a_caption():
    text = "White,Black,Result\n1. Runde am 19.09.\nAna,Bo,1-0\n2. Runde am 26.09.\nBo,Ana,0-1"
    answer = rate(text, ELO)
    assert (answer.codes, answer.games("Ana", "round")) == (set(), [(1,), (2,)])


def test_win_or_draw_between_the_names():
    answer = rate("Ana,win,Bo\nBo,draw,Cy\nCy,win,Ana", ELO)
    assert (answer.codes, answer.column("score")) == (set(), {"Ana": 1, "Bo": 0.5, "Cy": 1.5})


def test_games_with_other_moves_are_no_repeats():
    game = '[White "Ana"]\n[Black "Bo"]\n[Result "1-0"]\n\n1. {} 1-0\n\n'
    assert rate(game.format("e4") + game.format("d4"), ELO, "t.pgn").codes == set()


def test_a_shoot_out_is_no_unfinished_set():
    text = (
        "Home,Away,Home goals,Away goals,Home penalties,Away penalties\nOwls,Bats,4,4,4,2\nBats,Owls,1,1,2,3"
    )
    assert rate_as_answered(text, ELO).codes == set()


def test_each_rounds_colours_beside_the_standings_are_no_games():
    names = ["Ada Soto", "Jo Vidal", "Cy Marsh", "Di Novak"]
    games = [["White", "Black", "Result"], [*names[:2], "1-0"], [*names[2:], "0-1"]]
    colours = [["Б", "Ц", 1], ["Ц", "Б", 0], ["Б", "Ц", 0], ["Ц", "Б", 1]]
    write_workbook("t.xlsx", Games=games, Colours=colours)
    assert set(Answer("rate t.xlsx --system elo").column("score")) == set(names)


@pytest.mark.parametrize("line", ["* {} point for a win", "Ada W{} D1 L1", "Di won {} and lost 1 *"])
def test_notes_under_a_list_are_no_crosstable(line):
    notes = "\n".join(map(line.format, range(1, 5)))
    assert rate(f"White,Black,Result\nAda,Jo,1-0\nJo,Cy,0-1\n\n{notes}", "--system elo").errors == []
