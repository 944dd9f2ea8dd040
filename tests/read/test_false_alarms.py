"""Files that are read right, and so must get no warning."""

import pytest

from tests.support import rate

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
