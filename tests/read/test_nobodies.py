"""Names that pass for no opponent."""

import pytest

from tests.support import rate, rate_as_answered

ELO = "--system elo --k 20 --date 2026-03-07"
GAMES = "White,Black,Result\nSoto,Vidal,1-0\nVidal,Marsh,1/2-1/2\n"


@pytest.mark.parametrize("name", ["Pauza", "VOLNO", "Libre"])
def test_a_player_who_is_called_like_a_bye_loses_no_games(name):
    text = f"{GAMES}Soto,{name},1-0\n{name},Vidal,1-0"
    assert rate(text, ELO).errors == [("missing-name", "A5")]
    assert rate_as_answered(text, ELO).fields(name, "games", "score") == (2, 1)
    assert name not in rate_as_answered(text, ELO, 1).column("games")


@pytest.mark.parametrize(
    "row",
    [
        "Soto,Pauza,1-0",
        "Soto,Pauza,1/2-1/2",
        "Soto,pauza,0-1",
        "Soto,Bye,0-1",
        "Soto,N.N.,1-0",
        "Soto,?,",
        "Soto,N.N.,-:-",
    ],
)
def test_a_bye_raises_no_doubt(row):
    answer = rate(GAMES + row, ELO)
    assert (answer.fields("Soto", "games"), answer.codes) == ((1,), set())


@pytest.mark.parametrize("row", ["Soto,??,1-0", "Soto,N.N.,0-1", "Soto,NN,1/2-1/2"])
def test_a_game_against_somebody_unknown_is_not_dropped_in_silence(row):
    answer = rate(GAMES + row, ELO)
    assert (answer.fields("Soto", "games"), answer.problem("missing-name")["cell"]) == ((1,), "B4")


def test_several_strangers_do_not_become_one_player_in_silence():
    text = f"{GAMES}Soto,Unknown,1-0\nUnknown,Vidal,1-0"
    assert rate(text, ELO).problem("missing-name")["cell"] == "B4"
    assert set(rate_as_answered(text, ELO).column("games")) == {"Soto", "Vidal", "Marsh"}
